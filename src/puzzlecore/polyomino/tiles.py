"""Tiles of one's own, from Python or from a file."""

import re
from collections.abc import Sequence
from itertools import groupby
from textwrap import dedent
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from puzzlecore._core.words import quoted
from puzzlecore._grids.shapes import Cell
from puzzlecore._io.decoding import name_of, read_text
from puzzlecore._io.files import PathLike
from puzzlecore.errors import InputError
from puzzlecore.polyomino._shapes import MAX_CELLS, is_connected, normalised

__all__ = ["Tile", "read_tiles"]

_MAX_BYTES = 1 << 20
_CELLS, _GAPS = "#█■", ".·_- "
_ROW = re.compile(f"[{re.escape(_CELLS + _GAPS)}]+")


class Tile:
    """A polyomino: up to 64 cells that are joined by their edges.

    Parameters
    ----------
    drawing : str, sequence of str or array_like
        Rows of text in which ``#`` is a cell, or a 2-D array that is true on the cells.
    name : str, optional
        What `each`, messages and pictures call it. In a `Puzzle`, a tile without one is named by
        its place in the list, from 1.

    Examples
    --------
    >>> Tile(["#.", "##"], name="corner").cells
    ((0, 0), (1, 0), (1, 1))
    """

    def __init__(self, drawing: str | Sequence[str] | ArrayLike, name: str | None = None) -> None:
        if name is not None and not isinstance(name, str):
            raise TypeError(f"a tile's name must be text, not {type(name).__name__}")
        if name is not None and not (name.strip() and name.isprintable()):
            raise InputError(f"a tile's name must be printable text, not {quoted(name)}")
        what = "the tile" if name is None else f"the tile {quoted(name)}"
        mask = _mask_of(drawing, what)
        if not (size := np.count_nonzero(mask)):
            raise InputError(f"{what} is empty: draw its cells with #")
        if size > MAX_CELLS:
            raise InputError(f"{what} has {size} cells, and the limit is {MAX_CELLS}")
        self._cells, self._name = normalised((r, c) for r, c in np.argwhere(mask).tolist()), name
        if not is_connected(self._cells):
            raise InputError(f"{what} is not connected: its cells must be joined by their edges")

    @property
    def name(self) -> str | None:
        """What the tile is called."""
        return self._name

    @property
    def cells(self) -> tuple[Cell, ...]:
        """The row and the column of each cell in the tile's bounding box, in reading order."""
        return self._cells

    @property
    def drawing(self) -> list[str]:
        """The rows of the bounding box, with ``#`` for a cell."""
        rows, cols = (range(max(places) + 1) for places in zip(*self._cells, strict=True))
        return ["".join(".#"[(row, col) in self._cells] for col in cols) for row in rows]

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Tile):
            return NotImplemented
        return (self._cells, self._name) == (other._cells, other._name)

    def __hash__(self) -> int:
        return hash((self._cells, self._name))

    def __reduce__(self) -> tuple[Any, ...]:
        return Tile, (self.drawing, self._name)

    def __repr__(self) -> str:
        return f"Tile({self.drawing}, name={self._name!r})"


def _mask_of(drawing: Any, what: str) -> np.ndarray[Any, Any]:
    rows = drawing.splitlines() if isinstance(drawing, str) else drawing
    if isinstance(rows, list | tuple) and all(isinstance(row, str) for row in rows):
        if stray := set("".join(rows)).difference(_CELLS, _GAPS):
            raise InputError(f"{what} has {min(stray)!r} in it: use # for a cell, and . for a gap")
        width = max(map(len, rows), default=0)
        return np.array([[mark in _CELLS for mark in row.ljust(width)] for row in rows])
    try:
        mask = np.asarray(rows)
    except ValueError:
        raise InputError(f"the rows of {what} differ in length") from None
    if mask.dtype.kind not in "biuf":
        raise TypeError(f"a tile is rows of text or an array, not {type(drawing).__name__}")
    if mask.size and (mask.ndim != 2 or not np.isin(mask, (0, 1)).all()):
        raise InputError(f"{what} must be rows and columns of 0 and 1, and not a list of cells")
    return mask


def read_tiles(path: PathLike) -> list[Tile]:
    """Read drawings with ``#`` for a cell, and a blank line between them.

    Parameters
    ----------
    path : str or path-like
        A text file, or "-" for standard input. A line of other text names the drawing under it.

    Returns
    -------
    list of Tile

    Examples
    --------
    >>> import pathlib
    >>> _ = pathlib.Path("tiles.txt").write_text("corner\\n#.\\n##\\n\\n###\\n")
    >>> read_tiles("tiles.txt")
    [Tile(['#.', '##'], name='corner'), Tile(['###'], name=None)]
    """
    text, tiles = read_text(path, _MAX_BYTES, "give fewer tiles"), []
    lines = enumerate((line.expandtabs().rstrip() for line in text.split("\n")), 1)
    names: list[tuple[int, str]] = []  # since the last drawing
    for kind, group in groupby(lines, lambda line: line[1] and bool(_ROW.fullmatch(line[1]))):
        numbers, rows = zip(*group, strict=True)
        if kind is False:
            names += zip(numbers, rows, strict=True)
        elif kind and len(names) < 2 and not any(set(name) & set(_CELLS) for _, name in names):
            name = names.pop()[1].strip().removesuffix(":") if names else None
            try:
                tiles.append(Tile(_unspaced(rows), name))
            except InputError as error:
                raise InputError(f"{name_of(path)}, line {numbers[0]}: {error}") from None
    if names:
        raise InputError(
            f"{name_of(path)}, line {names[0][0]}: {quoted(names[0][1])} is not a row of # and ., "
            "nor a name with a drawing under it"
        )
    if not tiles:
        raise InputError(f"{name_of(path)} has no tiles: draw their cells with #")
    return tiles


def _unspaced(rows: Sequence[str]) -> list[str]:
    """Read ``# # #`` as three cells in a row."""
    lines = dedent("\n".join(rows)).split("\n")
    return lines if any(line[1::2].strip() for line in lines) else [line[::2] for line in lines]
