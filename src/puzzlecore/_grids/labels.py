"""The labels of anybody's board, of any type, as integers that the kernels can compare."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np

from puzzlecore._core.arguments import Array
from puzzlecore._io import any_array
from puzzlecore._io.labels import plain_label
from puzzlecore.errors import InputError

# In a file, these mark a cell that no tile covers, so they never join up into one.
BLANKS = frozenset({"", ".", "·", "_", "-", "None", "null", "nan", "NaN", "NA"})

_TEXT_MARKS = BLANKS | {"#", "X", "x", "*"}
_LONGEST_NAME = 40  # characters of a label in a message


@dataclass(frozen=True, eq=False)
class Labels:
    """A board or a block of one, as `keys`: integers that are equal where neighbours' labels are.

    Without `names`, each key is the label itself. With them, a negative key stands for the label
    ``names[-1 - key]``. A blank has two such keys, laid like a chessboard, so it links to nothing.
    """

    keys: Array
    names: tuple[Any, ...] = ()

    @property
    def shape(self) -> tuple[int, ...]:
        return self.keys.shape

    @property
    def dtype(self) -> np.dtype[Any]:
        return np.dtype(object) if self.names else self.keys.dtype

    def __getitem__(self, window: tuple[slice, ...]) -> "Labels":
        return Labels(self.keys[window], self.names)

    def label(self, cell: tuple[int, int]) -> Any:
        key = int(self.keys[cell])
        return self.names[-1 - key] if self.names and key < 0 else key

    def spelt(self, cell: tuple[int, int]) -> str:
        """Write a cell's label for a message."""
        return spell_label(self.label(cell))

    def where(self, label: Any) -> Array:
        """Return a mask of the cells that have a label, which has been through `plain_label`."""
        keys = [-1 - index for index, name in enumerate(self.names) if same_label(name, label)]
        if isinstance(label, int) and (label >= 0 or not self.names):
            keys.append(label)
        found = np.zeros(self.shape, bool)
        for key in keys:
            found |= self.keys == key
        return found


def same_label(name: Any, label: Any) -> bool:
    """Whether a cell's label is the one asked for. NaN is how an array holds any blank."""
    if is_nan(name):
        return is_nan(label) or (isinstance(label, str) and label in BLANKS)
    return bool(name == label) or (name is None and label == "None")


def as_mark(label: Any) -> Any:
    """Return a label if it is one that people mark the outside of a region with, or else None."""
    if isinstance(label, int):
        return label if label <= 0 else None
    return "None" if label is None else label if is_nan(label) or label in _TEXT_MARKS else None


def spell_label(label: Any) -> str:
    text = str(label)
    if len(text) > _LONGEST_NAME:
        text = text[:_LONGEST_NAME] + "..."
    return text if text and text.isprintable() else repr(text)


def as_board(labels: Any) -> Any:
    """Return something with two axes that can be sliced: an array of any kind, or `Labels`."""
    if not any_array.is_array(labels):
        if isinstance(labels, str | bytes) or not hasattr(labels, "__len__"):
            raise TypeError(f"a board is an array or a list of rows, not {type(labels).__name__}")
        labels = _from_rows(labels)
    if len(labels.shape) != 2 or 0 in labels.shape:
        raise InputError(f"a board needs rows and columns, but this has shape {labels.shape}")
    if labels.dtype.kind == "V":
        raise InputError("a board holds one label per cell, not records")
    return labels


def read_block(board: Any, window: tuple[slice, ...]) -> Labels:
    """Return a block of a board. Its keys are native and aligned, and each row is contiguous."""
    if isinstance(board, Labels):
        block = board[window]
    else:
        block = _as_labels(any_array.read_piece(board, window))
    keys = block.keys
    if keys.dtype.isnative and keys.flags.aligned and keys.strides[1] == keys.itemsize:
        return block
    return Labels(np.array(keys, keys.dtype.newbyteorder("="), order="C"), block.names)


def with_names(keys: Array, spellings: list[Any], blanks: frozenset[str]) -> Labels:
    """Make `Labels` of keys in which ``-1 - i`` stands for ``spellings[i]``. `keys` is used up.

    Spellings of one label, such as 7.0 and 07, get one key.
    """
    names: list[Any] = []
    key_of: dict[Any, int] = {}
    table = np.empty((2, len(spellings)), np.int64)  # for the two colours of a chessboard
    for index, label in enumerate(map(plain_label, spellings)):
        is_blank = is_nan(label) or (isinstance(label, str) and label in blanks)
        if isinstance(label, int) and 0 <= label < 2**63:
            table[:, index] = label
            continue
        label = math.nan if is_nan(label) else label  # one object, which a dict can find
        if label not in key_of:
            key_of[label] = -1 - len(names)
            names += [label, label] if is_blank else [label]
        table[:, index] = key_of[label], key_of[label] - is_blank

    if all(
        isinstance(name, int) and -(2**63) <= name < 0 for name in names
    ):  # such as a hole of -1
        table = np.where(table < 0, np.array([0, *names])[np.maximum(-table, 0)], table)
        names = []
    if table.size:
        needed = np.min_scalar_type(min(int(table.min()), -1 - int(table.max())))
        keys = keys.astype(np.promote_types(keys.dtype, needed), copy=False)
        _translate(keys, table)
    return Labels(keys, tuple(names))


def _translate(keys: Array, table: Array) -> None:
    step = max(1, (1 << 16) // keys.shape[1])  # rows at a time, so that the indices stay small
    for top in range(0, len(keys), step):
        band = keys[top : top + step]
        rows, cols = np.nonzero(band < 0)
        band[rows, cols] = table[(top + rows + cols) % 2, -1 - band[rows, cols]]


def _as_labels(values: Array) -> Labels:
    kind = values.dtype.kind
    if kind in "iu":
        return Labels(values)
    if kind == "b":
        return Labels(values.astype(np.uint8))
    if (
        kind == "f"
        and (np.abs(values) < np.float64(2**63)).all()
        and (values == np.floor(values)).all()
    ):
        return Labels(values.astype(np.int64))
    if kind == "O":
        numbers: dict[Any, int] = {}
        try:
            places = np.array([numbers.setdefault(value, len(numbers)) for value in values.flat])
        except TypeError:
            raise InputError("a board holds one label per cell, not lists") from None
        distinct = list(numbers)
    else:
        unique, places = np.unique(values, return_inverse=True)
        distinct = unique.tolist()
    return with_names(-1 - places.reshape(values.shape), distinct, blanks=frozenset())


def _from_rows(rows: Any) -> Array:
    if not isinstance(rows, list | tuple):
        return np.asarray(rows)
    rows = [list(row) if isinstance(row, str) else row for row in rows]
    try:
        board = np.array(rows)
    except ValueError:
        raise InputError("the rows of the board differ in length") from None
    # NumPy makes floats of integers on both sides of 2**63, which would merge distinct labels.
    is_inexact = board.dtype.kind == "f" and board.size and np.abs(board).max() >= 2**53
    return np.array(rows, object) if is_inexact else board


def is_nan(label: Any) -> bool:
    return isinstance(label, float) and math.isnan(label)
