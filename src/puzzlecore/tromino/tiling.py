"""A tiled board of any size, computed piece by piece on demand."""

from __future__ import annotations  # naming np.random in a signature would import it

from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple, Self

import numpy as np
from numpy.typing import DTypeLike, NDArray

from puzzlecore import storage
from puzzlecore._core import slicing
from puzzlecore._core.arguments import Array, generator, integer
from puzzlecore._core.memory import require_memory
from puzzlecore._core.slicing import Ranges, Window
from puzzlecore._core.threads import thread_count
from puzzlecore._core.words import spell
from puzzlecore._draw.palettes import Palette
from puzzlecore._grids import masks, shapes
from puzzlecore._grids.footprints import Footprint
from puzzlecore._grids.pictures.scene import around
from puzzlecore._grids.shapes import Cell, Size
from puzzlecore._io import files
from puzzlecore._io.any_array import read_ranges
from puzzlecore._io.files import PathLike
from puzzlecore.errors import InputError, OutOfRangeError, UntileableError
from puzzlecore.lazy import LazyArray
from puzzlecore.tromino._cells import AnyLayout, Cells, cells_of_tiles
from puzzlecore.tromino._formats import writing
from puzzlecore.tromino._layouts.bricks import plan
from puzzlecore.tromino._layouts.rectangle import RectangleLayout
from puzzlecore.tromino._layouts.square import SquareLayout
from puzzlecore.tromino._layouts.tileable import why_untileable
from puzzlecore.tromino._pictures.colouring import Colouring, style_of
from puzzlecore.tromino._pictures.of_tiling import ColourBy, Options, is_default, save_gif
from puzzlecore.tromino.picture import Picture
from puzzlecore.verdict import Verdict

if TYPE_CHECKING:
    from distributed import Client

__all__ = ["Tile", "Tiling", "is_tileable", "tile"]

SUFFIXES = (".npy", ".zarr", ".txt", ".csv", ".png", ".svg", ".gif")

_UINT8, _UINT32, _UINT64 = map(np.dtype, ("uint8", "uint32", "uint64"))
_TEXT_BYTES_PER_CELL = 100  # at most, with colours, while the text is joined
_LISTING_BYTES_PER_CELL = 48  # a third of that is the result
_SHUFFLING_BYTES_PER_CELL = 4  # codes before and after, boxes, and the index of ids
_MOST_SWEEPS = 2**32
# A notebook shows the whole of a board up to this side, and so much of a larger one.
_SHOWN_WHOLE, _SHOWN_PART = 128, 64


def tile(
    size: Size,
    hole: Cell | None = None,
    *,
    out: Array | None = None,
    threads: int | None = None,
    one_based: bool = False,
) -> NDArray[np.uint32 | np.uint64]:
    """Tile a board with L-trominoes. For one that is larger than memory, see `Tiling`.

    Parameters
    ----------
    size : int or (int, int)
        The side, or the rows and the columns.
    hole : (int, int), optional
        The row and the column of a cell to leave open.
    out : numpy.ndarray, optional
        Where to write the result.
    threads : int, optional
        By default, as many as the process has cores.
    one_based : bool
        Whether `hole` and the messages count rows and columns from 1.

    Returns
    -------
    numpy.ndarray
        Each cell's tile number, from 1; the hole is 0.

    Raises
    ------
    UntileableError
        If there is no tiling, with the reason.

    Examples
    --------
    >>> tile(4, hole=(0, 1)).tolist()
    [[2, 0, 3, 3], [2, 2, 1, 3], [4, 1, 1, 5], [4, 4, 5, 5]]
    >>> tile((2, 3)).tolist()
    [[1, 1, 2], [1, 2, 2]]
    """
    return Tiling(size, hole, one_based=one_based).ids.read(out=out, threads=threads)


def is_tileable(size: Size, hole: Cell | None = None, *, one_based: bool = False) -> Verdict:
    """Say whether L-trominoes can cover a board.

    Parameters
    ----------
    size, hole, one_based
        As for `tile`.

    Returns
    -------
    Verdict
        If they cannot, why not, and what would work.

    Examples
    --------
    >>> bool(is_tileable((5, 9)))
    True
    >>> print(is_tileable((4, 5)).reason)
    4x5 has 20 cells: neither 20 nor 19 is a multiple of 3; try 4x6 without a hole
    """
    shape, base = shapes.checked_shape(size), int(one_based)
    reason = why_untileable(shape, shapes.checked_hole(hole, shape, base), base)
    return Verdict(not reason, reason)


class Tile(NamedTuple):
    """One tromino.

    Attributes
    ----------
    id : int
        Its number.
    cells : tuple of (int, int)
        Its three cells, in reading order.
    """

    id: int
    cells: tuple[Cell, ...]


class Tiling:
    """The tiling of a board up to 2**32 a side. Making one is instant at any size.

    NumPy takes it for its `ids`. For several holes or another shape, see `Region`.

    Parameters
    ----------
    size : int or (int, int)
        The side, or the rows and the columns.
    hole : (int, int), optional
        The row and the column of a cell to leave open.
    one_based : bool
        Whether `hole` and the messages count from 1. It does not carry over to the methods.

    Raises
    ------
    UntileableError
        If there is no tiling, with the reason.

    Examples
    --------
    >>> tiling = Tiling(2**20, hole=(3, 5))
    >>> tiling.tile_count
    366503875925
    >>> tiling.ids[2:4, 4:6].tolist()
    [[27, 27], [27, 0]]
    >>> tiling.tile_at(2, 4)
    Tile(id=27, cells=((2, 4), (2, 5), (3, 4)))
    """

    # Makes a `RegionTiling` of the same cells from codes. That imports this module, and so sets it.
    _with_codes: ClassVar[Callable[[Any, Array], Any]]

    def __init__(self, size: Size, hole: Cell | None = None, *, one_based: bool = False) -> None:
        self._shape = shape = shapes.checked_shape(size)
        self._hole = hole = shapes.checked_hole(hole, shape, int(one_based))
        self._area = shape[0] * shape[1]
        self._layout: AnyLayout
        if hole and shapes.is_classic(shape):
            self._layout = SquareLayout(shape[0].bit_length() - 1, *hole)
        elif reason := why_untileable(shape, hole, int(one_based)):
            raise UntileableError(reason)
        else:
            self._layout = RectangleLayout(plan(shape, hole))

    @property
    def shape(self) -> Cell:
        """The number of rows and of columns."""
        return self._shape

    @property
    def hole(self) -> Cell | None:
        """The cell that is left open, counted from 0, if there is just one."""
        return self._hole

    @property
    def tile_count(self) -> int:
        """The number of tiles."""
        return self._area // 3

    @property
    def ids(self) -> LazyArray:
        """Each cell's tile number, from 1, and 0 without a tile: uint32, or uint64 if need be."""
        dtype = _UINT32 if self.tile_count < 2**32 - 1 else _UINT64
        return Cells(self, "ids", dtype, self._layout, self._recipe)

    @property
    def codes(self) -> LazyArray:
        """Each cell's place in its tile, as one byte: ``4 * missing + own``, or 0 if none.

        Both are corners of the tile's 2x2 box: 0 TL, 1 TR, 2 BL, 3 BR.
        """
        return Cells(self, "codes", _UINT8, self._layout, self._recipe)

    def tile_at(self, row: int, col: int, *, one_based: bool = False) -> Tile | None:
        """Find the tile that covers a cell.

        Parameters
        ----------
        row, col : int
            The cell.
        one_based : bool
            Whether that cell and the tile's count from 1.

        Returns
        -------
        Tile or None
            None where there is no tile, as on a hole.
        """
        row, col, base = integer(row, "row"), integer(col, "col"), int(one_based)
        if problem := shapes.why_off_board("cell", row, col, self._shape, base):
            raise OutOfRangeError(problem)
        found = self._tile_over(row - base, col - base, base)
        return found if found.id else None

    def tile_by_id(self, id: int, *, one_based: bool = False) -> Tile:
        """Find a tile by its number.

        Parameters
        ----------
        id : int
            From 1 to `tile_count`.
        one_based : bool
            Whether the tile's cells count from 1.

        Returns
        -------
        Tile
        """
        id = integer(id, "id")
        if not 1 <= id <= self.tile_count:
            raise OutOfRangeError(
                f"there is no tile {spell(id)}: ids run from 1 to {self.tile_count}"
            )
        return self._tile_over(*self._layout.cell_of(id), int(one_based))

    def tiles(self, *, one_based: bool = False) -> Iterator[Tile]:
        """Iterate over the tiles.

        Parameters
        ----------
        one_based : bool
            Whether their cells count from 1.

        Returns
        -------
        iterator of Tile
            In the order of their ids.
        """
        cell_of, base = self._layout.cell_of, int(one_based)
        return (self._tile_over(*cell_of(id), base) for id in range(1, self.tile_count + 1))

    def tile_cells(
        self, window: Window | None = None, *, one_based: bool = False
    ) -> NDArray[np.int64]:
        """List the cells of every tile in one array.

        Parameters
        ----------
        window : tuple of slices, optional
            List only the tiles that touch it, each with all its cells.
        one_based : bool
            Whether those cells count from 1.

        Returns
        -------
        numpy.ndarray
            Of shape (tiles, 3, 2): the tiles in the order of their ids, the cells of each in
            reading order, and the row and the column of each cell.

        Examples
        --------
        >>> Tiling((2, 3)).tile_cells().tolist()
        [[[0, 0], [0, 1], [1, 0]], [[0, 2], [1, 1], [1, 2]]]
        """
        rows, cols = ranges = slicing.resolve_solid(window, self._shape, "list")
        window, base = slicing.as_slices(ranges), int(one_based)
        needed = _LISTING_BYTES_PER_CELL * slicing.size_of(ranges)
        require_memory(needed, "listing these tiles", "choose a window")
        origin = rows.start + base, cols.start + base
        return cells_of_tiles(self.ids.read(window), self.codes.read(window), origin)

    def shuffle(
        self,
        sweeps: int = 64,
        *,
        seed: int | np.random.Generator | None = None,
        threads: int | None = None,
    ) -> Self:
        """Make a random tiling of the same cells, by retiling 5x5 windows again and again.

        On a roomy board the result is close to uniform, though that is not proved. In a cramped
        region some tilings are out of reach, and there `Region.sample` is exact.

        Parameters
        ----------
        sweeps : int
            How often the window round each cell is retiled.
        seed : int or numpy.random.Generator, optional
            Makes the result repeatable, on any number of threads.
        threads : int, optional
            By default, as many as the process has cores.

        Returns
        -------
        RegionTiling
            It is held in memory, with its tiles numbered in the order of their first cells.

        Examples
        --------
        >>> Tiling(64, hole=(3, 5)).shuffle(seed=1)
        <RegionTiling: 1365 tiles on 64x64>
        """
        sweeps, threads = integer(sweeps, "sweeps", 0, _MOST_SWEEPS), thread_count(threads)
        needed = _SHUFFLING_BYTES_PER_CELL * self._shape[0] * self._shape[1]
        require_memory(needed, "shuffling this board", "choose a smaller one")
        number = int(generator(seed).integers(2**63))
        from puzzlecore.tromino._shuffle.sweeps import shuffled  # slow to load

        codes = shuffled(self.codes.read(threads=threads), sweeps, number, threads)
        result: Self = self._with_codes(codes)
        return result

    def text(
        self, window: Window | None = None, *, codes: bool = False, colour: bool = False
    ) -> str:
        """Write a small board, or a window of a large one, in aligned columns.

        Parameters
        ----------
        window : tuple of slices, optional
            By default, the whole board.
        codes : bool
            Whether to show `codes` rather than `ids`.
        colour : bool
            Whether to paint the tiles for a terminal.

        Returns
        -------
        str

        Examples
        --------
        >>> print(Tiling((2, 3)).text())
        1 1 2
        1 2 2
        """
        ranges = slicing.resolve_solid(window, self._shape, "write")
        window = slicing.as_slices(ranges)
        needed = _TEXT_BYTES_PER_CELL * slicing.size_of(ranges)
        require_memory(needed, "this text", "choose a window, or save it")
        inks = None
        if colour:
            inks = style_of(self._colouring).colour_cells(self._shown_codes(ranges), ranges)
        return writing.grid((self.codes if codes else self.ids).read(window), inks)

    def picture(
        self,
        window: Window | None = None,
        *,
        cell: int | None = None,
        numbers: bool = False,
        threads: int | None = None,
        upto: int | None = None,
        ring: bool | None = None,
        colour_by: ColourBy = "neighbours",
        palette: Palette | None = None,
        max_side: int | None = None,
        upto_level: int | None = None,
    ) -> Picture:
        """Draw the board, or a window of it.

        Parameters
        ----------
        window : tuple of slices, optional
            By default, the whole board.
        cell : int, optional
            A cell's side in pixels: by default 32, or less to keep the whole near 1024.
            From 6 up, tiles get outlines.
        numbers : bool
            Whether to write each tile's id on it.
        threads : int, optional
            By default, as many as the process has cores.
        upto : int, optional
            Lay only the tiles 1..upto. On a 2^k square, ids are in divide-and-conquer order.
        ring : bool, optional
            Whether to draw a ring round the hole. By default there is one if `cell` is not given,
            and comes out below 6.
        colour_by : str or array_like
            "neighbours" keeps tiles that touch apart, "orientation" shows the missing corner, and
            "level" that of divide and conquer. An array has a value for each tile, in the order of
            their ids: integers pick from the palette, and floats are spread along it.
        palette : sequence of colours, optional
            Each is a CSS name, "#rrggbb", or red, green and blue: integers to 255 or floats to 1.
        max_side : int, optional
            The most pixels each way, in place of `cell`. If that leaves under 3 for a cell, the
            picture is an overview, which shows the covered part and the holes of any board.
        upto_level : int, optional
            Lay only so many levels of divide and conquer, and draw their quadrants.

        Returns
        -------
        Picture
            `save` it as .png or .svg, or let a notebook show it.
        """
        looks = colour_by, palette, max_side, upto_level
        return Picture(self, window, cell, numbers, threads, upto, ring, *looks)

    def save(
        self,
        path: PathLike,
        *,
        window: Window | None = None,
        codes: bool = False,
        cell: int | None = None,
        numbers: bool = False,
        ring: bool | None = None,
        colour_by: ColourBy = "neighbours",
        palette: Palette | None = None,
        max_side: int | None = None,
        by_level: bool = False,
        threads: int | None = None,
        client: Client | str | None = None,
        overwrite: bool = False,
    ) -> None:
        """Stream the board, or a window of it, to a file.

        Parameters
        ----------
        path : str or path-like
            Its suffix picks the format: .npy, .zarr, .txt, .csv, .png, .svg, or .gif for the tiles
            arriving one by one. "-" is text on standard output.
        window : tuple of slices, optional
            By default, the whole board.
        codes : bool
            Whether an array or text holds `codes` rather than `ids`.
        cell, numbers, ring, colour_by, palette, max_side
            For pictures, as for `picture`.
        by_level : bool
            Whether a .gif has a frame for each level of divide and conquer, with its quadrants.
        threads, client, overwrite
            As for `puzzlecore.storage.save`.
        """
        suffix = files.output_suffix(path, SUFFIXES, client)
        ranges = slicing.resolve_solid(window, self._shape, "save")
        window, threads = slicing.as_slices(ranges), thread_count(threads)
        cells = self.codes if codes else self.ids
        looks = colour_by, palette, max_side
        is_recoloured = palette is not None or not is_default(colour_by)
        if by_level and suffix != ".gif":
            raise InputError("`by_level=True` makes an animation: save a .gif")
        if suffix in (".png", ".svg"):
            picture = Picture(self, window, cell, numbers, threads, None, ring, *looks)
            picture.save(path, overwrite=overwrite)
        elif suffix == ".gif":
            options = Options(window, cell, numbers, None, ring, *looks, None)
            save_gif(self, options, by_level, path, threads, overwrite)
        elif numbers or is_recoloured or (cell, ring, max_side) != (None, None, None):
            raise InputError(
                "cell, numbers, ring, colour_by, palette and max_side are for pictures: "
                "save a .png, .svg or .gif"
            )
        elif suffix == ".csv":
            writing.save_text(cells, ranges, path, ",", 1, threads, overwrite)
        elif suffix == ".txt":
            width = 2 if codes else len(str(self.tile_count))
            writing.save_text(cells, ranges, path, " ", width, threads, overwrite)
        else:
            storage.save(
                cells, path, window=window, threads=threads, client=client, overwrite=overwrite
            )

    @property
    def _colouring(self) -> Colouring:
        return "classic" if shapes.is_classic(self._shape) else "any"

    @property
    def _footprints(self) -> tuple[Footprint, Footprint | None]:
        """The covered cells, and the shape, if there is one, outside which pictures are blank."""
        return masks.punctured(self._shape, [self._hole] if self._hole else [], 0), None

    def _shown_codes(self, where: Ranges) -> Array:
        return read_ranges(self.codes, where)

    def _recipe(self, name: str) -> dict[str, Any]:
        """Say what a store of the "ids" or the "codes" holds."""
        return {"kind": f"tromino {name}", "hole": self._hole and list(self._hole)}

    def _repr_png_(self) -> bytes:
        is_large = max(self._shape) > _SHOWN_WHOLE
        window = around(self._hole or (0, 0), _SHOWN_PART, self._shape) if is_large else None
        return self.picture(window).png()

    def _tile_over(self, row: int, col: int, base: int) -> Tile:
        id, code = self._layout.locate(row, col)
        missing, own = divmod(code, 4)
        top, left = row - own // 2 + base, col - own % 2 + base
        return Tile(id, tuple((top + i // 2, left + i % 2) for i in range(4) if i != missing))

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> Array:
        return self.ids.__array__(dtype, copy)

    def __reduce__(self) -> tuple[Any, ...]:
        return Tiling, (self._shape, self._hole)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Tiling):
            return NotImplemented
        return (self._shape, self._recipe("ids")) == (other._shape, other._recipe("ids"))

    def __hash__(self) -> int:
        return hash((self._shape, self._hole))

    def __repr__(self) -> str:
        return f"Tiling({self._shape}, hole={self._hole})"


_Cells = Cells  # its name in old pickles
