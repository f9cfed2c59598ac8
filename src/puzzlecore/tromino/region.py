"""Any set of cells: tile it, cover most of it, count its tilings, or draw one at random."""

from __future__ import annotations  # naming np.random in a signature would import it

import copyreg
import zlib
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import chain
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from puzzlecore import storage
from puzzlecore._core import slicing
from puzzlecore._core.arguments import Array, generator, integer
from puzzlecore._core.memory import require_memory
from puzzlecore._core.slicing import Ranges, Window
from puzzlecore._core.threads import thread_count
from puzzlecore._core.words import counted
from puzzlecore._cover.backtracking.first_cell import Listed, each_row
from puzzlecore._grids import footprints, masks, shapes
from puzzlecore._grids.footprints import Bitmap, Footprint
from puzzlecore._grids.pictures import overview
from puzzlecore._grids.shapes import Cell, Size
from puzzlecore._io.files import PathLike
from puzzlecore.errors import UntileableError
from puzzlecore.storage.files import is_stored
from puzzlecore.tromino._layouts.tileable import why_untileable
from puzzlecore.tromino._pictures.colouring import OUTSIDE_CODE, Colouring
from puzzlecore.tromino._verifier.stores import recorded_region
from puzzlecore.tromino.tiling import Tiling

if TYPE_CHECKING:
    from puzzlecore.tromino._search.listing import Batch

__all__ = ["Region", "RegionTiling"]


class Region:
    """The cells to be tiled, on a board of rows and columns.

    Parameters
    ----------
    mask : array_like or str
        A 2-D array that is true on the cells, or rows of text in which ``#`` is a cell.

    Examples
    --------
    >>> region = Region(["##..", "####"])
    >>> region
    <Region: 6 cells of 2x4>
    >>> print(Region(["##..#", "#..##"]).tile().text())
    1 1 0 0 2
    1 0 0 2 2
    """

    def __init__(self, mask: ArrayLike | str | Sequence[str]) -> None:
        self._cells: Footprint = masks.footprint_of(mask)
        self._notes: tuple[str, ...] = ()

    @classmethod
    def _of(cls, cells: Footprint, notes: tuple[str, ...] = ()) -> Region:
        region = cls.__new__(cls)
        region._cells, region._notes = cells, notes
        return region

    @classmethod
    def rectangle(
        cls, size: Size, holes: ArrayLike | Iterable[Cell] = (), *, one_based: bool = False
    ) -> Region:
        """Make a rectangle with holes. It holds no array, so its sides may reach 2**32.

        Parameters
        ----------
        size : int or (int, int)
            The side, or the rows and the columns.
        holes : iterable of (int, int), or array_like
            The row and the column of each cell to leave open.
        one_based : bool
            Whether `holes` count from 1.

        Returns
        -------
        Region

        Examples
        --------
        >>> Region.rectangle((2**32, 5), [(0, 0), (2**31, 4)])
        <Region: 21474836478 cells of 4294967296x5>
        """
        return cls._of(masks.punctured(shapes.checked_shape(size), holes, int(one_based)))

    @classmethod
    def from_cells(cls, cells: ArrayLike | Iterable[Cell], *, one_based: bool = False) -> Region:
        """Make a region from a list of its cells. The board ends at their last row and column.

        Parameters
        ----------
        cells : iterable of (int, int), or array_like
            The row and the column of each cell, in any order.
        one_based : bool
            Whether they count from 1.

        Returns
        -------
        Region

        Examples
        --------
        >>> Region.from_cells([(0, 0), (0, 1), (1, 0)])
        <Region: 3 cells of 2x2>
        """
        return cls._of(masks.of_cells(cells, int(one_based)))

    @classmethod
    def read(
        cls,
        path: PathLike,
        *,
        inside: str | float | None = None,
        lines: tuple[int, int] | None = None,
    ) -> Region:
        """Read a region from text, a .npy file, a Zarr store or a picture.

        Parameters
        ----------
        path : str or path-like
            The file, or "-" for text on standard input. In a picture, each dark pixel is a cell.
        inside : str or number, optional
            The character or the value that is a cell; any other is a gap. For a picture, it is
            "dark", "light" or a level of grey.
        lines : (int, int), optional
            The first and the last line to read, from 1. They settle a file that is unclear.

        Returns
        -------
        Region
            Its `notes` say what was taken for a cell.
        """
        from puzzlecore._grids.mask_files import read_mask  # slow to load

        stored = storage.load(path) if is_stored(path) else None
        if inside is None and lines is None and (recorded := recorded_region(stored)):
            return cls._of(recorded, ("the region of a stored tiling",))
        return cls._of(*read_mask(path, stored, inside, lines))

    @property
    def shape(self) -> Cell:
        """The rows and the columns of the board that the region lies on."""
        return self._cells.shape

    @property
    def area(self) -> int:
        """The number of cells."""
        return self._cells.area

    @property
    def notes(self) -> tuple[str, ...]:
        """How `read` understood the file."""
        return self._notes

    def mask(self, window: Window | None = None) -> NDArray[np.bool_]:
        """Show which cells of the board are in the region.

        Parameters
        ----------
        window : tuple of slices, optional
            By default, the whole board.

        Returns
        -------
        numpy.ndarray
            A new bool array.
        """
        ranges = slicing.resolve_solid(window, self.shape, "mask")
        require_memory(slicing.size_of(ranges), "this mask", "choose a window")
        return self._cells[shapes.as_box(ranges)]

    def tile(
        self,
        *,
        seed: int | np.random.Generator | None = None,
        effort: int = 1,
        threads: int | None = None,
        one_based: bool = False,
    ) -> RegionTiling:
        """Find a tiling, or prove that there is none.

        The same arguments give the same tiling on any number of threads, but another release may
        find another. A rectangle with one hole or none, and no seed, gets that of `Tiling`.

        Parameters
        ----------
        seed : int or numpy.random.Generator, optional
            Makes the tiling random: close to uniform on up to 2**20 cells. `sample` is exact.
        effort : int
            How hard to try before giving up: each unit allows some seconds at a difficult place.
        threads : int, optional
            By default, as many as the process has cores.
        one_based : bool
            Whether messages count rows and columns from 1.

        Returns
        -------
        RegionTiling

        Raises
        ------
        UntileableError
            If there is no tiling. It gives the reason, and has the obstacle's `window`.
        UndecidedError
            If the effort ran out first.

        Examples
        --------
        >>> Region.rectangle(5, [(0, 0), (0, 4), (4, 0), (4, 4)]).tile().tile_count
        7
        """
        effort, threads, cells = _checked_effort(effort), thread_count(threads), self._cells
        is_plain = seed is None and cells.gap_count <= 1
        if is_plain and not why_untileable(cells.shape, cells.first_gap()):
            return RegionTiling(self, cells, {}, 0)
        from puzzlecore.tromino._search import answers  # slow to load

        settings = answers.Settings(_seed_number(seed), effort, threads)
        return RegionTiling(self, *answers.tile(cells, settings, int(one_based)))

    def cover(
        self,
        *,
        seed: int | np.random.Generator | None = None,
        effort: int = 1,
        threads: int | None = None,
    ) -> RegionTiling:
        """Tile the region if that can be done, or else as much of it as can be found.

        Parameters
        ----------
        seed, threads
            As for `tile`.
        effort : int
            How hard to try for a better cover, or for a proof that there is none.

        Returns
        -------
        RegionTiling
            Its `region` is the covered part. If its `cells_left` equals its `least_left`, no tiles
            cover more.

        Examples
        --------
        >>> most = Region.rectangle((4, 5)).cover()
        >>> most.region.area, most.cells_left, most.least_left
        (18, 2, 2)
        """
        from puzzlecore.tromino._search import answers

        effort, threads = _checked_effort(effort), thread_count(threads)
        settings = answers.Settings(_seed_number(seed), effort, threads)
        return RegionTiling(self, *answers.cover(self._cells, settings))

    def count(self, *, distinct: bool = False, threads: int | None = None) -> int:
        """Count the tilings exactly. The time doubles with each cell of the region's width.

        Parameters
        ----------
        distinct : bool
            Whether to count as one those that the region's rotations and reflections relate.
        threads : int, optional
            By default, as many as the process has cores.

        Returns
        -------
        int
            The number of tilings.

        Raises
        ------
        TooLargeError
            If the region is somewhere over 24 cells wide, or is so long as to take hours,
            unless its area or `is_tileable` shows that the count is 0.

        Examples
        --------
        >>> Region.rectangle(6).count()
        162
        >>> Region.rectangle(6).count(distinct=True)
        25
        """
        from puzzlecore.tromino._search import answers

        return answers.count(self._cells, distinct, thread_count(threads))

    def sample(
        self, *, seed: int | np.random.Generator | None = None, one_based: bool = False
    ) -> RegionTiling:
        """Draw a tiling at random, each as likely as any other to within rounding.

        Parameters
        ----------
        seed : int or numpy.random.Generator, optional
            Makes the draw repeatable.
        one_based : bool
            As for `tile`.

        Returns
        -------
        RegionTiling

        Raises
        ------
        UntileableError
            If there is no tiling.
        TooLargeError
            If the region is too wide to `count`, or its counts do not fit in memory.
        """
        from puzzlecore.tromino._search import answers

        return RegionTiling(self, *answers.sample(self._cells, generator(seed), int(one_based)))

    def tilings(self, *, distinct: bool = False, effort: int = 1) -> Iterator[RegionTiling]:
        """List every tiling once, as it is found, in bounded memory.

        Parameters
        ----------
        distinct : bool
            Whether to give only one of each set that the region's rotations and reflections relate.
        effort : int
            As for `tile`.

        Returns
        -------
        iterator of RegionTiling
            Empty if there is no tiling. The order is always the same, but may change in a release.

        Raises
        ------
        UndecidedError
            If `tile` cannot decide the region, or what is left of it at some point.
        TooLargeError
            If the search, which holds the region whole, does not fit in memory.

        Examples
        --------
        >>> sum(1 for tiling in Region.rectangle(6).tilings(distinct=True))
        25
        """
        batches = self._batches(distinct, effort)
        return chain.from_iterable(
            each_row(_ListedTiling, (self, batch), len(batch.chosen)) for batch in batches
        )

    def tiling_stacks(
        self, *, distinct: bool = False, effort: int = 1
    ) -> Iterator[NDArray[np.uint32]]:
        """List the ids of the same tilings as `tilings`, many to an array, for work in bulk.

        Parameters
        ----------
        distinct, effort
            As for `tilings`.

        Returns
        -------
        iterator of numpy.ndarray
            Each has the shape (tilings, rows, columns).

        Examples
        --------
        >>> np.concatenate(list(Region.rectangle(6).tiling_stacks())).shape
        (162, 6, 6)
        """
        return chain.from_iterable(batch.stacks() for batch in self._batches(distinct, effort))

    def _batches(self, distinct: bool, effort: int) -> Iterator[Batch]:
        from puzzlecore.tromino._search import listing

        try:
            first = self.tile(effort=effort)
        except UntileableError:
            return iter(())
        return listing.batches(self._cells, first.codes, distinct, _checked_effort(effort))

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Region):
            return NotImplemented
        return self._cells.has_same_cells(other._cells)

    def __hash__(self) -> int:
        return hash((self.shape, self.area))

    def __getstate__(self) -> dict[str, Any]:
        return {"shape": self.shape, "cells": self._cells.record, "notes": self._notes}

    def __setstate__(self, state: dict[str, Any]) -> None:
        self._cells = footprints.from_record(state["shape"], state["cells"])
        self._notes = state["notes"]

    def __repr__(self) -> str:
        return f"<Region: {counted(self.area, 'cell')} of {shapes.board_name(self.shape)}>"

    def _repr_png_(self) -> bytes:
        return overview.png_of(self._cells)


def _seed_number(seed: int | np.random.Generator | None) -> int:
    return 0 if seed is None else int(generator(seed).integers(1, 2**63))


def _checked_effort(effort: int) -> int:
    return integer(effort, "effort", 1, shapes.MAX_EFFORT)


def footprint(region: Region | ArrayLike) -> Footprint:
    """Return the cells of a region, or of anything that could make one."""
    return region._cells if isinstance(region, Region) else masks.footprint_of(region)


class RegionTiling(Tiling):
    """A `Tiling` that a method of `Region` has made. Ids are 0 outside its region.

    A pickle holds the tiles themselves, so it opens as the same tiling in any release.

    Parameters
    ----------
    asked : Region
        What was to be tiled.
    """

    def __init__(
        self, asked: Region, _cells: Footprint, _arrays: dict[str, Array], _least_left: int
    ) -> None:
        self._asked, self._cells = asked, _cells
        self._arrays, self._least_left = _arrays, _least_left
        hole = _cells.first_gap() if _cells.gap_count == 1 else None
        if not _arrays:
            super().__init__(_cells.shape, hole)
            return
        from puzzlecore.tromino._layouts.holes import HolesLayout  # slow to load
        from puzzlecore.tromino._layouts.searched import SearchedLayout

        self._shape, self._hole, self._area = _cells.shape, hole, _cells.area
        if "codes" in _arrays:
            self._layout = SearchedLayout(_arrays["codes"])
        else:
            self._layout = HolesLayout(_cells.shape, _arrays)

    @property
    def region(self) -> Region:
        """The cells that the tiles cover."""
        return Region._of(self._cells) if self.cells_left else self._asked

    @property
    def cells_left(self) -> int:
        """How many cells `Region.cover` has left without a tile."""
        return self._asked.area - self._cells.area

    @property
    def least_left(self) -> int:
        """How many cells at least, as has been proved, any tiles must leave."""
        return self._least_left

    @property
    def _is_a_shape(self) -> bool:
        """Whether cells that were not asked for are drawn as blank paper, rather than as holes."""
        return bool(self._arrays) and isinstance(footprint(self._asked), Bitmap)

    @property
    def _colouring(self) -> Colouring:
        return "shape" if self._is_a_shape else "any" if self._arrays else super()._colouring

    @property
    def _footprints(self) -> tuple[Footprint, Footprint | None]:
        return self._cells, footprint(self._asked) if self._is_a_shape else None

    def _shown_codes(self, where: Ranges) -> Array:
        codes = super()._shown_codes(where)
        if self._is_a_shape:
            codes[~footprint(self._asked)[shapes.as_box(where)]] = OUTSIDE_CODE
        return codes

    def _recipe(self, name: str) -> dict[str, Any]:
        if not self._arrays:
            return super()._recipe(name)
        kind = f"tromino region {name}"
        return {"kind": kind, "region": self._cells.record, "tiling": self._digest}

    @cached_property
    def _digest(self) -> str:
        import hashlib

        digest = hashlib.sha256()
        for _, values in sorted(self._arrays.items()):
            digest.update(values.astype(values.dtype.newbyteorder("<"), copy=False).data)
        return digest.hexdigest()

    def __reduce__(self) -> tuple[Any, ...]:
        state = {
            "asked": self._asked,
            "covered": self.region,
            "arrays": {name: _deflated(values) for name, values in self._arrays.items()},
            "least_left": self._least_left,
        }
        return copyreg.__newobj__, (RegionTiling,), state  # type: ignore[attr-defined]

    def __setstate__(self, state: dict[str, Any]) -> None:
        arrays = {name: _inflated(*packed) for name, packed in state["arrays"].items()}
        cells = footprint(state["covered"])
        RegionTiling.__init__(self, state["asked"], cells, arrays, state["least_left"])

    def __repr__(self) -> str:
        left = f", {counted(self.cells_left, 'cell')} left" if self.cells_left else ""
        name = shapes.board_name(self._shape)
        return f"<RegionTiling: {counted(self.tile_count, 'tile')} on {name}{left}>"


def _with_codes(tiling: Tiling, codes: Array) -> RegionTiling:
    if isinstance(tiling, RegionTiling):
        return RegionTiling(tiling._asked, tiling._cells, {"codes": codes}, tiling.least_left)
    cells, _ = tiling._footprints
    return RegionTiling(Region._of(cells), cells, {"codes": codes}, 0)


Tiling._with_codes = _with_codes


class _ListedTiling(Listed, RegionTiling):
    """A tiling that is laid out when it is first used, since that takes longer than finding it."""

    __class__ = RegionTiling  # type: ignore[assignment]  # so that it is pickled as one

    def __getattr__(self, name: str) -> Any:
        if "_layout" not in vars(self):
            region, batch = self._batch
            RegionTiling.__init__(self, region, region._cells, {"codes": batch.codes(self._row)}, 0)
        return object.__getattribute__(self, name)


def _deflated(values: Array) -> tuple[bytes, str, tuple[int, ...]]:
    return zlib.compress(values.tobytes(), 1), values.dtype.str, values.shape


def _inflated(data: bytes, dtype: str, shape: tuple[int, ...]) -> Array:
    values = np.frombuffer(zlib.decompress(data), dtype).reshape(shape)
    return values.astype(values.dtype.newbyteorder("="), copy=False)
