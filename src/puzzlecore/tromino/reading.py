"""Read anybody's board from a file, and say how it was understood; or read a list of holes."""

import math
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

from puzzlecore import storage
from puzzlecore._core.arguments import Array
from puzzlecore._core.words import with_article
from puzzlecore._grids.labels import BLANKS, Labels, as_board
from puzzlecore._grids.shapes import Cell, Size, board_name, checked_shape
from puzzlecore._io.files import PathLike
from puzzlecore._io.text.passage import Passage, refuse_lines
from puzzlecore.errors import WrongSizeError
from puzzlecore.storage import StoredArray
from puzzlecore.storage.files import is_stored
from puzzlecore.tromino._verifier.hints import LIST_OF_TILES, looks_like_a_list_of_tiles
from puzzlecore.tromino._verifier.stores import is_a_window

__all__ = ["SavedBoard", "read", "read_holes"]

MAX_BYTES = 256 << 20


class SavedBoard:
    """A board that `read` found in a file. Pass it to `verify` or `draw`.

    Parameters
    ----------
    labels : numpy.ndarray or StoredArray
        Each cell's label.
    notes : tuple of str
        The format that was recognised, and then whatever was skipped.
    """

    def __init__(self, labels: Array | StoredArray | Labels, notes: tuple[str, ...]) -> None:
        self._board, self._notes = as_board(labels), notes

    @property
    def shape(self) -> Cell:
        """The number of rows and of columns."""
        return self._board.shape[0], self._board.shape[1]

    @property
    def notes(self) -> tuple[str, ...]:
        """The format that was recognised, and then whatever was skipped."""
        return self._notes

    @property
    def labels(self) -> Array | StoredArray:
        """Each cell's label: integers if they all are, or else objects, with NaN for a blank.

        A .npy file or a store stays on disk. Large boards get the narrowest type that fits.
        """
        return self._as_array

    @cached_property
    def _as_array(self) -> Array | StoredArray:
        if not isinstance(self._board, Labels):
            board: Array | StoredArray = self._board
            return board
        keys, names = self._board.keys, self._board.names
        if not names:
            return keys
        labels = keys.astype(object)
        blanks = {name for name in BLANKS if names.count(name) > 1}  # each of which has two keys
        table = np.array([math.nan if name in blanks else name for name in names], object)
        labels[keys < 0] = table[-1 - keys[keys < 0]]
        return labels

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> Array:
        return np.array(self.labels, dtype, copy=copy)

    def __reduce__(self) -> tuple[Any, ...]:
        return SavedBoard, (self.labels, self._notes)

    def __repr__(self) -> str:
        return f"<SavedBoard: {board_name(self.shape)}, {'; '.join(self._notes)}>"


def read(
    path: PathLike,
    *,
    size: Size | None = None,
    lines: tuple[int, int] | None = None,
    strict: bool = False,
) -> SavedBoard:
    """Read a board from text, a .npy file or a Zarr store, as ``tromino verify`` does.

    Parameters
    ----------
    path : str or path-like
        The file, or "-" for standard input.
    size : int or (int, int), optional
        The size that the board must have.
    lines : (int, int), optional
        The first and the last line to read, from 1. They settle a file that is unclear.
    strict : bool
        Whether to refuse a file with anything in it that would be skipped.

    Returns
    -------
    SavedBoard

    Raises
    ------
    WrongSizeError
        If the board has another size than `size`.
    InputError
        If the file holds no board, is unclear, or says that it holds another one.

    Examples
    --------
    >>> import pathlib
    >>> _ = pathlib.Path("answer.txt").write_text("My answer\\n1,1,2\\n1,2,2\\n")
    >>> board = read("answer.txt")
    >>> board.labels.tolist(), board.notes
    ([[1, 1, 2], [1, 2, 2]], ('cells separated by commas', 'line 1 skipped as text'))
    """
    shape = None if size is None else checked_shape(size)
    board = _read_stored(path, lines) if is_stored(path) else _read_text(path, shape, lines, strict)
    if shape is not None and board.shape != shape:
        found, wanted = (with_article(board_name(sides)) for sides in (board.shape, shape))
        hint = f"; {LIST_OF_TILES}" if looks_like_a_list_of_tiles(board_in(board)) else ""
        skipped = "".join(f" ({note})" for note in board.notes[1:])
        raise WrongSizeError(f"this is {found} board{skipped}, not {wanted} one{hint}")
    return board


def read_holes(path: PathLike, *, lines: tuple[int, int] | None = None) -> NDArray[np.int64]:
    """Read a list of cells, for `Region.rectangle`.

    Parameters
    ----------
    path : str or path-like
        Text with a row and a column on each line, a JSON list of pairs, or a .npy file; or "-" for
        standard input. A warning reports any title that is skipped.
    lines : (int, int), optional
        The first and the last line to read, from 1. They settle a file that is unclear.

    Returns
    -------
    numpy.ndarray
        A row and a column for each hole, as the file has them.

    Examples
    --------
    >>> import pathlib
    >>> _ = pathlib.Path("holes.csv").write_text("row,col\\n0,0\\n3,5\\n")
    >>> read_holes("holes.csv").tolist()
    [[0, 0], [3, 5]]
    """
    from puzzlecore._grids import hole_lists  # slow to load

    return hole_lists.read(path, lines)


def board_in(labels: Any) -> Any:
    """Return a `SavedBoard`'s labels in the form quickest to check, or anything else as it is."""
    return labels._board if isinstance(labels, SavedBoard) else labels


def _read_stored(path: PathLike, lines: Any) -> SavedBoard:
    refuse_lines(path, lines)
    stored = storage.load(path)
    notes = [stored.content.get("kind", str(stored.dtype))]
    if is_a_window(stored):
        notes.append("a window: the two outermost cells along its cuts are not checked")
    return SavedBoard(stored, tuple(notes))


def _read_text(path: PathLike, shape: Cell | None, lines: Any, strict: bool) -> SavedBoard:
    from puzzlecore.tromino._formats.board_text import parse_board  # slow to load

    labels, notes = parse_board(Passage.read(path, "board", MAX_BYTES, lines, strict), shape)
    return SavedBoard(labels, tuple(notes))
