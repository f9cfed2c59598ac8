"""A region, and the polyominoes to tile it with."""

from __future__ import annotations  # naming np.random in a signature would import it

import copyreg
import math
from collections.abc import Iterable, Iterator, Mapping
from typing import TYPE_CHECKING, Any, TypeAlias

import numpy as np

from puzzlecore._core.arguments import flag, generator, integer
from puzzlecore._core.memory import require_memory
from puzzlecore._core.threads import thread_count
from puzzlecore._core.words import counted, quoted
from puzzlecore._grids import footprints, masks, shapes
from puzzlecore._grids.footprints import Footprint, Punctured
from puzzlecore._grids.shapes import Cell
from puzzlecore.errors import InputError, TooLargeError, UntileableError
from puzzlecore.polyomino._problem import UNLIMITED, Problem, TileSet
from puzzlecore.polyomino._shapes import Shape, by_names, orientations
from puzzlecore.polyomino.tiles import Tile
from puzzlecore.polyomino.tiling import Tiling
from puzzlecore.verdict import Verdict

if TYPE_CHECKING:
    from puzzlecore.polyomino._search.finding import Settings

__all__ = ["Puzzle"]

_Number: TypeAlias = int | tuple[int, int | None] | None

_MAX_CELLS = 1 << 28  # of a board, so that 32 bits can number them with a margin
_MAX_PARTS = 1 << 15  # cells of all the tiles, in all their orientations
_BYTES_PER_CELL = 40


class Puzzle:
    """A region, and the tiles for it.

    Parameters
    ----------
    region : (int, int), array_like, rows of text or tromino.Region
        A size; or a mask that is true on the cells, or has ``#`` for them.
    tiles : str, Tile or iterable of those
        Names, as in ``"I3 L3"``; or a set, from ``"dominoes"`` to ``"hexominoes"``. Tiles of one
        shape are copies of the first of them, and their numbers add up.
    each : int, (int, int) or dict, optional
        The number of each tile, or the least and the most. None is any number, or as the most, no
        limit. A dict gives those by name, and any number of the tiles that it leaves out.
    rotate, reflect : bool
        Whether tiles may be turned, and flipped.

    Examples
    --------
    >>> Puzzle((3, 20), "pentominoes", each=1).count(distinct=True)
    2
    >>> Puzzle((8, 8), "dominoes").count()
    12988816
    """

    def __init__(
        self,
        region: Any,
        tiles: str | Tile | Iterable[str | Tile],
        *,
        each: _Number | Mapping[str, _Number] = None,
        rotate: bool = True,
        reflect: bool = True,
    ) -> None:
        self._cells, self._motions = (
            _footprint(region),
            (flag(rotate, "rotate"), flag(reflect, "reflect")),
        )
        tile_set = _tile_set(_named_shapes(tiles), each, *self._motions)
        rows, cols = self._cells.shape
        if max(rows, 2 * tile_set.reach) * max(cols, tile_set.reach) > _MAX_CELLS:
            name = shapes.board_name((rows, cols))
            raise TooLargeError(f"a board of {name} is past the limit of 2^28 cells")
        require_memory(_BYTES_PER_CELL * rows * cols, "this puzzle", "choose a smaller region")
        mask = self._cells[shapes.whole_box((rows, cols))]
        self._problem = Problem(mask, tile_set, isinstance(self._cells, Punctured))
        owed = sum(
            least * len(own[0])
            for (least, _), own in zip(tile_set.bounds, tile_set.by_kind, strict=True)
        )
        if owed > self.area:
            raise UntileableError(
                f"the tiles that `each=` demands have {counted(owed, 'cell')}, "
                f"but the region has only {self.area}"
            )

    @property
    def shape(self) -> Cell:
        """The rows and the columns of the board that the region lies on."""
        return self._problem.shape

    @property
    def area(self) -> int:
        """The number of cells in the region."""
        return self._problem.area

    @property
    def tiles(self) -> tuple[Tile, ...]:
        """One tile of each kind."""
        tiles = self._problem.tiles
        return tuple(
            _tile(own[0], name) for own, name in zip(tiles.by_kind, tiles.names, strict=True)
        )

    def tile(
        self,
        *,
        seed: int | np.random.Generator | None = None,
        effort: int = 1,
        threads: int | None = None,
        one_based: bool = False,
    ) -> Tiling:
        """Find a tiling, or prove that there is none.

        The same arguments give the same tiling on any number of threads.

        Parameters
        ----------
        seed : int or numpy.random.Generator, optional
            Varies the tiling. For a uniformly random one, see `sample`.
        effort : int
            How hard to try before giving up: each unit allows some seconds.
        threads : int, optional
            By default, as many as the process has cores.
        one_based : bool
            Whether messages count rows and columns from 1.

        Returns
        -------
        Tiling

        Raises
        ------
        UntileableError
            If there is no tiling. It gives the reason.
        UndecidedError
            If the effort ran out first.
        """
        from puzzlecore.polyomino._search import finding  # slow to load

        settings = _settings(seed, effort, threads, one_based)
        codes = finding.tile(self._problem, settings)
        return Tiling(self._problem, finding.varied(self._problem, codes, settings))

    def cover(self, *, seed: int | np.random.Generator | None = None, effort: int = 1) -> Tiling:
        """Cover as much of the region as can be found, within the numbers that `each` allows.

        Parameters
        ----------
        seed, effort
            As for `tile`.

        Returns
        -------
        Tiling
            If its `cells_left` equals its `least_left`, no tiles cover more.

        Raises
        ------
        UntileableError, UndecidedError
            If the tiles that are demanded do not fit, or no way was found to fit them.

        Examples
        --------
        >>> Puzzle((10, 10), "I4").cover().cells_left
        4
        """
        from puzzlecore.polyomino._search import covering, finding

        codes, least_left = covering.cover(self._problem, settings := _settings(seed, effort))
        return Tiling(self._problem, finding.varied(self._problem, codes, settings), least_left)

    def tilings(self, *, distinct: bool = False, effort: int = 1) -> Iterator[Tiling]:
        """List every tiling once, as it is found, in bounded memory.

        Parameters
        ----------
        distinct : bool
            Whether to give only one of each set that the puzzle's rotations and reflections relate.
        effort : int
            As for `tile`, which steers the list where tiles are unlimited.

        Returns
        -------
        iterator of Tiling
            Empty if there is no tiling. The order is always the same, but may change in a release.
        """
        from puzzlecore.polyomino._search import counting

        problem = self._checked()
        batches = counting.batches(problem, flag(distinct, "distinct"), _settings(None, effort))
        return (Tiling(problem, chosen) for batch in batches for chosen in batch)

    def count(self, *, distinct: bool = False, threads: int | None = None) -> int:
        """Count the tilings exactly.

        Parameters
        ----------
        distinct : bool
            Whether to count as one those that the puzzle's rotations and reflections relate.
        threads : int, optional
            By default, as many as the process has cores.

        Returns
        -------
        int

        Raises
        ------
        TooLargeError
            If the count would outgrow memory, or take hours.
        """
        from puzzlecore.polyomino._search import counting

        return counting.count(self._checked(), flag(distinct, "distinct"), thread_count(threads))

    def sample(
        self, *, seed: int | np.random.Generator | None = None, one_based: bool = False
    ) -> Tiling:
        """Draw a tiling at random, each as likely as any other to within rounding.

        Parameters
        ----------
        seed : int or numpy.random.Generator, optional
            Makes the draw repeatable.
        one_based : bool
            As for `tile`.

        Returns
        -------
        Tiling

        Raises
        ------
        UntileableError
            If there is no tiling.
        TooLargeError
            If the tilings cannot be counted, or their counts do not fit in memory.
        """
        from puzzlecore.polyomino._search import counting

        return Tiling(
            self._problem, counting.sample(self._problem, generator(seed), int(one_based))
        )

    def verify(self, labels: Any, *, one_based: bool = False) -> Verdict:
        """Check anybody's board: each connected group of equal labels must be one of the tiles.

        Parameters
        ----------
        labels : array_like, rows of text, Tiling, or what `tromino.read` returns
            A label in each cell. Outside the region it is 0, negative, blank or ``#``, or else
            unlike its neighbours'.
        one_based : bool
            Whether the reason counts rows and columns from 1.

        Returns
        -------
        Verdict

        Examples
        --------
        >>> print(Puzzle((2, 3), "I2").verify(["AAB", "CCC"]))
        invalid: the group labelled B at row 0, column 2 has 1 cell, and is none of the tiles
        """
        from puzzlecore._grids.labels import as_board, read_block
        from puzzlecore.polyomino._verifier.judge import Rule, judge

        board = as_board(
            labels.ids if isinstance(labels, Tiling) else getattr(labels, "_board", labels)
        )
        if tuple(board.shape) != self.shape:
            found = shapes.board_name((board.shape[0], board.shape[1]))
            return Verdict(
                False, f"the board is {found}, but the region is {shapes.board_name(self.shape)}"
            )
        require_memory(
            2 * _BYTES_PER_CELL * math.prod(self.shape),
            "checking this board",
            "choose a smaller one",
        )
        tiles = self._problem.tiles
        rules = [
            Rule(name, own[0], *bounds)
            for name, own, bounds in zip(tiles.names, tiles.by_kind, tiles.bounds, strict=True)
        ]
        block = read_block(board, shapes.whole_box(self.shape))
        return judge(block, self._problem.mask, rules, *self._motions, int(one_based))

    def _checked(self) -> Problem:
        """Numbers of tiles that cannot match the area are a slip, and get no count of 0."""
        from puzzlecore.polyomino._search import rules

        if self._problem.tiles.has_limits:
            rules.check_area(self._problem)
        return self._problem

    def __reduce__(self) -> tuple[Any, ...]:
        bounds = dict(zip(self._problem.tiles.names, self._problem.tiles.bounds, strict=True))
        state = {
            "shape": self.shape,
            "cells": self._cells.record,
            "tiles": self.tiles,
            "each": bounds,
            "motions": self._motions,
        }
        return copyreg.__newobj__, (Puzzle,), state  # type: ignore[attr-defined]

    def __setstate__(self, state: dict[str, Any]) -> None:
        cells, (rotate, reflect) = (
            footprints.from_record(state["shape"], state["cells"]),
            state["motions"],
        )
        Puzzle.__init__(
            self, cells, state["tiles"], each=state["each"], rotate=rotate, reflect=reflect
        )

    def __repr__(self) -> str:
        kinds = counted(len(self._problem.tiles.names), "kind")
        cells = f"{counted(self.area, 'cell')} of {shapes.board_name(self.shape)}"
        return f"<Puzzle: {cells}, {kinds} of tile>"


def _settings(
    seed: int | np.random.Generator | None,
    effort: int,
    threads: int | None = 1,
    one_based: bool = False,
) -> Settings:
    from puzzlecore.polyomino._search.finding import Settings

    number = 0 if seed is None else int(generator(seed).integers(1, 2**62))
    return Settings(
        number,
        integer(effort, "effort", 1, shapes.MAX_EFFORT),
        thread_count(threads),
        int(one_based),
    )


def _footprint(region: Any) -> Footprint:
    if isinstance(cells := getattr(region, "_cells", region), Footprint):  # of a tromino.Region
        return cells
    sides = region if isinstance(region, tuple | list) and len(region) == 2 else [region]
    if all(isinstance(side, int | np.integer) for side in sides):
        return masks.punctured(shapes.checked_shape(region), (), 0)
    return masks.footprint_of(region)


def _tile(shape: Shape, name: str) -> Tile:
    mask = np.zeros(np.max(shape, axis=0) + 1, bool)
    mask[tuple(np.transpose(shape))] = True
    return Tile(mask, name)


def _named_shapes(tiles: Any) -> list[tuple[str, Shape]]:
    if not isinstance(tiles, str | Tile | Iterable):
        raise TypeError(f"tiles must be names or Tiles, not {type(tiles).__name__}")
    found: list[tuple[str, Shape]] = []
    for tile in [tiles] if isinstance(tiles, str | Tile) else tiles:
        if isinstance(tile, Tile):
            found.append((tile.name or str(len(found) + 1), tile.cells))
        elif isinstance(tile, str) and "#" not in tile:
            found += by_names(tile)
        else:
            raise InputError("`tiles` holds names and Tiles: for a drawing, give Tile(drawing)")
    if not found:
        raise InputError("there are no tiles: name some, such as I3 L3, or pentominoes")
    return found


def _tile_set(tiles: list[tuple[str, Shape]], each: Any, rotate: bool, reflect: bool) -> TileSet:
    """Merge the tiles that have one shape."""
    by_name = _by_name(each, [name for name, _ in tiles]) if isinstance(each, Mapping) else None
    kinds: dict[frozenset[Shape], tuple[str, list[Shape]]] = {}
    bounds: dict[frozenset[Shape], tuple[int, int]] = {}
    shape_of: dict[str, frozenset[Shape]] = {}
    for name, shape in tiles:
        key = frozenset(own := orientations(shape, rotate, reflect))
        is_repeated = name in shape_of
        if shape_of.setdefault(name, key) != key:
            raise InputError(f"two different tiles are named {quoted(name)}")
        if by_name is None or not is_repeated:
            least, most = _bounds(each if by_name is None else by_name.get(name))
            kinds.setdefault(key, (name, own))
            before = bounds.get(key, (0, 0))
            bounds[key] = before[0] + least, min(before[1] + most, UNLIMITED)
    if not any(most for _, most in bounds.values()):
        raise InputError("`each=` allows no tile at all")
    if (parts := sum(len(own) * len(own[0]) for _, own in kinds.values())) > _MAX_PARTS:
        raise TooLargeError(
            f"in all their orientations the tiles have {parts} cells: the limit is {_MAX_PARTS}"
        )
    names, shapes_of_kinds = zip(*kinds.values(), strict=True)
    return TileSet(names, shapes_of_kinds, list(bounds.values()))


def _by_name(each: Mapping[Any, Any], names: list[str]) -> dict[str, Any]:
    found = {}
    for given, number in each.items():
        name = next((name for name in (str(given), str(given).upper()) if name in names), None)
        if name is None:
            raise InputError(
                f"`each=` names {quoted(str(given))}, "
                f"but the tiles are {', '.join(dict.fromkeys(names))}"
            )
        found[name] = number
    return found


def _bounds(number: Any) -> tuple[int, int]:
    if isinstance(number, tuple | list) and len(number) != 2:
        raise InputError(f"a range in `each=` is a least and a most, not {number}")
    least, most = number if isinstance(number, tuple | list) else (number, number)
    least = 0 if least is None else integer(least, "each", 0)
    most = UNLIMITED if most is None else integer(most, "each", 0)
    if most < least and most != UNLIMITED:
        raise InputError(f"`each=` asks for at least {least} of a tile, but at most {most}")
    return min(least, UNLIMITED), min(most, UNLIMITED)
