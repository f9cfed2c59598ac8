"""De Bruijn sequences in two dimensions: a grid in which every block occurs once."""

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING, Any, TypeAlias

from puzzlecore import storage
from puzzlecore._core import slicing
from puzzlecore._core.arguments import Array
from puzzlecore._core.slicing import Window
from puzzlecore._io import files
from puzzlecore._io.files import PathLike
from puzzlecore.debruijn._formats import grid_writing
from puzzlecore.debruijn._symbols.alphabet import Symbols, as_alphabet
from puzzlecore.debruijn._symbols.blocks import TORUS_KIND, block_shape, read_block
from puzzlecore.debruijn._tori import cock
from puzzlecore.debruijn._tori.meshing import MeshedTorus
from puzzlecore.errors import InputError
from puzzlecore.lazy import LazyArray

if TYPE_CHECKING:
    from distributed import Client

__all__ = ["Torus"]

_Grid: TypeAlias = cock.CockGrid | cock.TransposedGrid | MeshedTorus


class Torus:
    """A grid, wrapping both ways, that holds every block of a size once. Making one is instant.

    Parameters
    ----------
    k : int, str, bytes or list of str
        The number of symbols, or an alphabet.
    block : tuple of int
        The rows and the columns of a block.
    flat : bool
        Whether to add rows and columns, one fewer than a block has, so that no block wraps.
        For 2x2 blocks of an even k, the flat grid is laid out in another way than the torus.

    Raises
    ------
    InputError
        If both a row and a column of a block can be filled in over 65,536 ways.

    Examples
    --------
    >>> torus = Torus(2, (5, 5))
    >>> torus.shape
    (32, 1048576)
    >>> torus.find(torus.cells[20:25, 1000:1005])
    (20, 1000)
    """

    def __init__(self, k: Symbols, block: tuple[int, int], *, flat: bool = False) -> None:
        self._alphabet, self._block, self._flat = as_alphabet(k), block_shape(block), bool(flat)
        self._grid: _Grid = cock.grid_for(self.k, *self._block)  # which refuses what is too large
        if self._block == (2, 2) and not (self._flat or cock.wraps(self.k, 2)):
            self._grid = MeshedTorus(self.k)

    @property
    def alphabet(self) -> Symbols:
        """The alphabet, or the number that was given for it."""
        return self._alphabet.symbols

    @property
    def k(self) -> int:
        """The number of symbols."""
        return self._alphabet.size

    @property
    def block(self) -> tuple[int, int]:
        """The rows and the columns of a block."""
        return self._block

    @property
    def flat(self) -> bool:
        """Whether every block lies whole within the grid."""
        return self._flat

    @property
    def shape(self) -> tuple[int, int]:
        """The rows and the columns of the grid."""
        height, width = self._grid.shape
        rows, cols = self._block
        return (height + rows - 1, width + cols - 1) if self._flat else (height, width)

    @property
    def cells(self) -> LazyArray:
        """The indices 0..k-1 of the symbols: uint8, or uint16 for more than 256."""
        return _Cells(self, self._grid)

    def find(self, block: Sequence[Any] | Array, *, one_based: bool = False) -> tuple[int, int]:
        """Find where a block lies, without scanning.

        Parameters
        ----------
        block : sequence of rows, or numpy.ndarray
            Each row in the type of the alphabet. An array of integers holds indices.
        one_based : bool
            Whether the result counts from 1.

        Returns
        -------
        tuple of int
            The row and the column of its top left cell. Unless `flat`, it may wrap from there.

        Raises
        ------
        InputError
            If it has another shape, or a symbol that is not in the alphabet.

        Examples
        --------
        >>> Torus("-XO", (3, 3)).find(["X-O", "-X-", "O-X"])
        (22, 220)
        """
        row, col = self._grid.find(read_block(block, self._alphabet, self._block))
        return (row + 1, col + 1) if one_based else (row, col)

    def save(
        self,
        path: PathLike,
        *,
        window: Window | None = None,
        cell: int | None = None,
        threads: int | None = None,
        client: "Client | str | None" = None,
        overwrite: bool = False,
    ) -> None:
        """Write the grid, or a window of it, to a file.

        Parameters
        ----------
        path : str or path-like
            A .txt file, or "-" for standard output, gets a line of symbols for each row. A .npy
            file or .zarr store gets indices, and a .png greys, from black for the first symbol.
        window : slice or tuple of slices, optional
            The part to save; by default, everything.
        cell : int, optional
            A cell's side in a .png, in pixels; by default 1.
        threads, client, overwrite
            As for `puzzlecore.storage.save`.
        """
        suffix = files.output_suffix(path, (".txt", ".npy", ".zarr", ".png"), client)
        if cell is not None and suffix != ".png":
            raise InputError(f"only a picture has a cell size: save to .png, not {suffix}")
        if suffix in (".npy", ".zarr"):
            storage.save(
                self.cells, path, window=window, threads=threads, client=client, overwrite=overwrite
            )
            return
        ranges = slicing.resolve_solid(window, self.shape, "save")
        if suffix == ".png":
            grid_writing.save_png(self.cells, ranges, self.k, cell, path, threads, overwrite)
        else:
            grid_writing.save_text(self.cells, ranges, self._alphabet, path, threads, overwrite)

    def __reduce__(self) -> tuple[Any, ...]:
        return partial(Torus, flat=self._flat), (self.alphabet, self._block)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Torus):
            return NotImplemented
        return (self.alphabet, self.block, self.flat) == (other.alphabet, other.block, other.flat)

    def __hash__(self) -> int:
        return hash((self.alphabet, self._block, self._flat))

    def __repr__(self) -> str:
        return f"Torus({self.alphabet!r}, {self._block}{', flat=True' if self._flat else ''})"


class _Cells(LazyArray):
    def __init__(self, torus: Torus, grid: _Grid) -> None:
        self._torus, self._grid = torus, grid
        self.shape, self.dtype = torus.shape, as_alphabet(torus.k).indices.dtype

    def __str__(self) -> str:
        rows, cols = self._torus.block
        form = "flat image" if self._torus.flat else "torus"
        return f"the {form} of {rows}x{cols} blocks of {self._torus.k} symbols"

    def __reduce__(self) -> tuple[Any, ...]:
        # Indices need no more of the alphabet than its size, which keeps the pickle small.
        return getattr, (Torus(self._torus.k, self._torus.block, flat=self._torus.flat), "cells")

    def _recipe(self) -> dict[str, Any]:
        torus = self._torus
        return {"kind": TORUS_KIND, "k": torus.k, "block": list(torus.block), "flat": torus.flat}

    def _fill(self, out: Array, origin: list[int], streaming: bool) -> None:
        self._grid.fill(out, *origin)
