"""A tiling by polyominoes, and pictures of one or of many."""

from __future__ import annotations  # naming np.random in a signature would import it

import copyreg
from collections.abc import Iterable
from functools import cached_property
from typing import Any, BinaryIO

import numpy as np
from numpy.typing import DTypeLike, NDArray

from puzzlecore._core.arguments import Array, flag, generator, integer
from puzzlecore._core.memory import require_memory
from puzzlecore._core.words import counted
from puzzlecore._draw.colours import WHITE, painted
from puzzlecore._draw.drawing import Drawing
from puzzlecore._draw.palettes import Palette
from puzzlecore._grids.shapes import Cell, board_name
from puzzlecore._io import files
from puzzlecore._io.digits import format_rows
from puzzlecore._io.files import PathLike
from puzzlecore.errors import InputError, TooLargeError
from puzzlecore.polyomino import _pictures
from puzzlecore.polyomino._problem import Problem, TileSet

__all__ = ["Picture", "Tiling"]

_SUFFIXES = ".npy", ".txt", ".csv", ".png", ".svg"
_MOST_ON_A_SHEET = 1 << 22  # cells
_MAX_SWEEPS = 10**9


class Tiling:
    """Tiles on a region, as a `Puzzle` has laid them. A notebook shows it as a picture.

    Examples
    --------
    >>> from puzzlecore.polyomino import Puzzle
    >>> tiling = Puzzle(["###", "#.."], "I1 I3", each=1).tile()
    >>> tiling.ids.tolist(), tiling.kinds.tolist()
    ([[1, 1, 1], [2, 0, 0]], [[1, 1, 1], [0, -1, -1]])
    """

    def __init__(self, _problem: Problem, _laid: Array, _least_left: int = 0) -> None:
        self._problem, self._laid, self._least_left = _problem, _laid, _least_left

    @cached_property
    def _codes(self) -> Array:
        """A listed tiling is only a row of placements until it is used."""
        return self._laid if self._laid.ndim == 2 else self._problem.codes(self._laid)

    @property
    def shape(self) -> Cell:
        """The rows and the columns of the board."""
        return self._problem.shape

    @property
    def ids(self) -> NDArray[np.uint32]:
        """Each cell's tile, numbered from 1 in the order of their first cells; or else 0."""
        tiles, codes = self._problem.tiles, self._codes.ravel()
        firsts, ids = tiles.first_cells(codes), np.zeros(len(codes), np.uint32)
        ids[firsts] = np.arange(1, len(firsts) + 1)
        offsets = np.append(0, tiles.offsets(self.shape[1]))
        board: NDArray[np.uint32] = ids.take(np.arange(len(codes)) - offsets[codes])
        return board.reshape(self.shape)

    @property
    def kinds(self) -> NDArray[np.int32]:
        """Each cell's kind of tile, as an index into `names` and `Puzzle.tiles`; or else -1."""
        return self._problem.tiles.kinds_at(self._codes)

    @property
    def names(self) -> tuple[str, ...]:
        """The name of each kind."""
        return tuple(self._problem.tiles.names)

    @property
    def tile_count(self) -> int:
        """The number of tiles."""
        return len(self._problem.tiles.first_cells(self._codes))

    @property
    def cells_left(self) -> int:
        """How many cells `Puzzle.cover` has left without a tile."""
        return self._problem.area - int(np.count_nonzero(self._codes))

    @property
    def least_left(self) -> int:
        """How many cells at least, as has been proved, any tiles must leave."""
        return self._least_left

    def shuffle(self, sweeps: int = 64, *, seed: int | np.random.Generator | None = None) -> Tiling:
        """Make a random tiling of the same cells, by retiling small windows again and again.

        Each step keeps the uniform distribution, and the limits on the tiles. But steps may not
        reach every tiling, least of all where each tile is laid once. `Puzzle.sample` is exact.

        Parameters
        ----------
        sweeps : int
            The steps for each cell.
        seed : int or numpy.random.Generator, optional
            Makes the result repeatable.

        Returns
        -------
        Tiling
        """
        from puzzlecore.polyomino._search import local

        steps = integer(sweeps, "sweeps", 0, _MAX_SWEEPS) * self._problem.area
        number = int(generator(seed).integers(2**63))
        codes = local.shuffled(self._codes, self._problem.tiles, number, steps)
        return Tiling(self._problem, codes, self._least_left)

    def text(self, *, colour: bool = False) -> str:
        """Write the ids in aligned columns.

        Parameters
        ----------
        colour : bool
            Whether to paint each kind for a terminal.

        Returns
        -------
        str
        """
        ids, width = self.ids, len(str(self.tile_count))
        if not flag(colour, "colour"):
            return format_rows(ids, width, ord(" "), ord("\n")).decode().removesuffix("\n")
        colours = _pictures.colours_for(len(self.names))
        return "\n".join(
            "".join(
                painted(f" {id:>{width}} ", colours[kind % len(colours)] if id else WHITE)
                for id, kind in zip(*row, strict=True)
            )
            for row in zip(ids.tolist(), self.kinds.tolist(), strict=True)
        )

    def picture(
        self, *, cell: int | None = None, names: bool = False, palette: Palette | None = None
    ) -> Picture:
        """Draw the board.

        Parameters
        ----------
        cell, names, palette
            As for `Picture`.

        Returns
        -------
        Picture
        """
        return Picture([self], cell=cell, names=names, palette=palette)

    def save(
        self,
        path: PathLike,
        *,
        cell: int | None = None,
        names: bool = False,
        palette: Palette | None = None,
        overwrite: bool = False,
    ) -> None:
        """Write the ids or a picture to a file, whole or not at all.

        Parameters
        ----------
        path : str or path-like
            Its suffix picks the format: .npy, .txt, .csv, .png or .svg. "-" is text on standard
            output.
        cell, names, palette
            For pictures, as for `Picture`.
        overwrite : bool
            Whether to replace a file that is there.
        """
        suffix = files.output_suffix(path, _SUFFIXES, None)
        if suffix in (".png", ".svg"):
            self.picture(cell=cell, names=names, palette=palette).save(path, overwrite=overwrite)
        elif names or cell is not None or palette is not None:
            raise InputError("cell, names and palette are for pictures: save a .png or .svg")
        elif suffix == ".npy":
            with files.whole_file(path, overwrite) as file:
                np.save(file, self.ids)
        else:
            width, separator = (1, ",") if suffix == ".csv" else (len(str(self.tile_count)), " ")
            text = format_rows(self.ids, width, ord(separator), ord("\n"))
            files.write_stream([text], path, overwrite, len(text))

    def _repr_png_(self) -> bytes | None:
        return self.picture()._repr_png_()

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> Array:
        return np.asarray(self.ids, dtype)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Tiling):
            return NotImplemented
        return np.array_equal(self.ids, other.ids)

    def __hash__(self) -> int:
        return hash((self.shape, self.ids.tobytes()))

    def __reduce__(self) -> tuple[Any, ...]:
        problem, tiles = self._problem, self._problem.tiles
        state = {
            "mask": problem.mask.tobytes(),
            "has_holes": problem.has_holes,
            "shape": self.shape,
            "tiles": (tiles.names, tiles.by_kind, tiles.bounds),
            "codes": self._codes.astype("<i4").tobytes(),
            "least_left": self._least_left,
        }
        return copyreg.__newobj__, (Tiling,), state  # type: ignore[attr-defined]

    def __setstate__(self, state: dict[str, Any]) -> None:
        mask = np.frombuffer(state["mask"], bool).reshape(state["shape"])
        codes = np.frombuffer(state["codes"], "<i4").astype(np.int32).reshape(mask.shape)
        problem = Problem(mask, TileSet(*state["tiles"]), state["has_holes"])
        Tiling.__init__(self, problem, codes, state["least_left"])

    def __repr__(self) -> str:
        left = f", {counted(self.cells_left, 'cell')} left" if self.cells_left else ""
        return f"<Tiling: {counted(self.tile_count, 'tile')} on {board_name(self.shape)}{left}>"


class Picture(Drawing):
    """One tiling, or a contact sheet of several, with a colour for each kind of tile.

    Parameters
    ----------
    tilings : iterable of Tiling
        Of one puzzle.
    columns : int, optional
        The boards in a row. By default the sheet is a little wider than it is high.
    cell : int, optional
        A cell's side in pixels: by default 32, or less to keep the whole near 1024. From 6 up,
        tiles get outlines.
    names : bool
        Whether to write each tile's name on it.
    palette : sequence of colours, optional
        For the kinds in turn. Each is a CSS name, "#rrggbb", or red, green and blue.

    Examples
    --------
    >>> from puzzlecore.polyomino import Puzzle
    >>> Picture(Puzzle((2, 3), "I2").tilings(), columns=3, cell=10).size
    (110, 20)
    """

    def __init__(
        self,
        tilings: Iterable[Tiling],
        *,
        columns: int | None = None,
        cell: int | None = None,
        names: bool = False,
        palette: Palette | None = None,
    ) -> None:
        self._tilings = _few(tilings)
        self._options = {"columns": columns, "cell": cell, "names": names, "palette": palette}
        problem = self._tilings[0]._problem
        is_hole = problem.mask | problem.has_holes
        require_memory(24 * is_hole.size * len(self._tilings), "this picture", "save the ids")
        boards = [_pictures.shown(tiling._codes, is_hole) for tiling in self._tilings]
        board = _pictures.sheet(boards, columns)
        self._scene = _pictures.scene_of(board, problem.tiles, cell, flag(names, "names"), palette)

    @property
    def tilings(self) -> tuple[Tiling, ...]:
        """Those that it shows."""
        return tuple(self._tilings)

    @property
    def size(self) -> tuple[int, int]:
        """The width and the height in pixels."""
        return self._scene.size

    def svg(self) -> str:
        """Draw the picture as an SVG, which holds 512x512 cells at most.

        Returns
        -------
        str
            The text of the file.
        """
        from puzzlecore._grids.pictures import as_svg  # slow to load

        return as_svg.paint(self._scene)

    def _write_png(self, file: BinaryIO) -> None:
        from puzzlecore._grids.pictures import as_png

        as_png.paint(self._scene, file, None)

    def __getstate__(self) -> dict[str, Any]:
        return {"tilings": self._tilings, **self._options}

    def __setstate__(self, state: dict[str, Any]) -> None:
        Picture.__init__(self, **state)

    def __repr__(self) -> str:
        subject = counted(len(self._tilings), "tiling")
        return f"<Picture of {subject}: {self.size[0]} x {self.size[1]} pixels>"


def _few(tilings: Iterable[Tiling]) -> list[Tiling]:
    """Take no more of a list than a sheet holds, since it may have no end."""
    taken: list[Tiling] = []
    for tiling in tilings:
        if not isinstance(tiling, Tiling):
            raise TypeError(f"a picture shows polyomino tilings, not {type(tiling).__name__}")
        first = taken[0] if taken else tiling
        if (tiling.shape, tiling._problem.tiles.shapes) != (
            first.shape,
            first._problem.tiles.shapes,
        ):
            raise InputError("the tilings on a sheet must be of one puzzle")
        if taken and (len(taken) + 1) * tiling._problem.mask.size > _MOST_ON_A_SHEET:
            raise TooLargeError(f"a sheet holds {len(taken)} of these tilings at most: give fewer")
        taken.append(tiling)
    if not taken:
        raise InputError("there are no tilings to draw")
    return taken
