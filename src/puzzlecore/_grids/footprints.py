"""Which cells of a board are in a region: a bit for each, or a rectangle and a list of its holes.

Searches and the verifier both read these, and so they know nothing of tiles.
"""

import base64
import math
import zlib
from abc import ABC, abstractmethod
from functools import cached_property
from typing import Any

import numpy as np

from puzzlecore._core.arguments import Array
from puzzlecore._core.slicing import divide_up
from puzzlecore._grids.keys import index_of, keys_of, rows_and_cols, united
from puzzlecore._grids.shapes import Box, Cell, box_shape, whole_box
from puzzlecore.errors import InputError


class Footprint(ABC):
    """A set of cells that never changes. Indexing it with a `Box` gives a new bool array."""

    shape: Cell
    area: int

    @property
    def gap_count(self) -> int:
        return math.prod(self.shape) - self.area

    def has_same_cells(self, other: "Footprint") -> bool:
        if (self.shape, self.area) != (other.shape, other.area):
            return False
        if isinstance(self, Punctured) and isinstance(other, Punctured):
            return np.array_equal(self.holes, other.holes)
        return np.array_equal(self[whole_box(self.shape)], other[whole_box(self.shape)])

    @abstractmethod
    def __getitem__(self, box: Box, /) -> Array: ...

    @abstractmethod
    def holds(self, keys: Array) -> Array:
        """Mask those of some cells of the board that are in the region."""

    @abstractmethod
    def first_gap(self) -> Cell | None:
        """Return the first cell of the board, in reading order, that is not in the region."""

    @abstractmethod
    def bounds(self) -> Box:
        """Return a box that holds all the cells, with no more round them than is cheap to tell."""

    @property
    @abstractmethod
    def record(self) -> dict[str, str]:
        """The cells as stores and pickles hold them: see docs/storage.md."""


class Bitmap(Footprint):
    """Any region. Each row of `bits` is a row of cells, packed as by `np.packbits`."""

    def __init__(self, bits: Array, cols: int) -> None:
        self._bits, self.shape = bits, (len(bits), cols)
        self.area = int(np.bitwise_count(bits).sum(dtype=np.uint64))

    @classmethod
    def of(cls, mask: Array) -> "Bitmap":
        return cls(np.ascontiguousarray(np.packbits(mask, axis=1)), mask.shape[1])

    def __getitem__(self, box: Box, /) -> Array:
        rows, cols = box
        cells = np.unpackbits(self._bits[rows, cols.start // 8 : divide_up(cols.stop, 8)], axis=1)
        return cells[:, cols.start % 8 :][:, : cols.stop - cols.start].view(bool)

    def holds(self, keys: Array) -> Array:
        rows, cols = rows_and_cols(keys)
        found = self._bits.reshape(-1).take(rows * self._bits.shape[1] + (cols >> 3))
        is_inside: Array = found << (cols & 7).astype(np.uint8) >= 128
        return is_inside

    def first_gap(self) -> Cell | None:
        if not self.gap_count:
            return None
        row = int((np.bitwise_count(self._bits).sum(axis=1) < self.shape[1]).argmax())
        return row, int(np.unpackbits(self._bits[row]).argmin())

    def bounds(self) -> Box:
        if not self.area:
            return whole_box(self.shape)
        rows = np.flatnonzero(self._bits.any(axis=1))
        cols = np.flatnonzero(np.unpackbits(np.bitwise_or.reduce(self._bits, axis=0)))
        return slice(int(rows[0]), int(rows[-1]) + 1), slice(int(cols[0]), int(cols[-1]) + 1)

    @cached_property
    def record(self) -> dict[str, str]:
        return {"mask": _packed(self._bits)}


class Punctured(Footprint):
    """A rectangle less some holes, whose `keys` are sorted and distinct."""

    def __init__(self, shape: Cell, keys: Array) -> None:
        self.shape, self.keys, self.area = shape, keys, math.prod(shape) - len(keys)
        self.holes = np.stack(rows_and_cols(keys), axis=1)

    def holes_in(self, box: Box) -> Array:
        rows, cols = box
        first, last = keys_of(*np.array([(rows.start, rows.stop - 1), (0, self.shape[1] - 1)]))
        near = self.holes[self.keys.searchsorted(first) : self.keys.searchsorted(last, "right")]
        holes: Array = near[(cols.start <= near[:, 1]) & (near[:, 1] < cols.stop)]
        return holes

    def __getitem__(self, box: Box, /) -> Array:
        mask = np.ones(box_shape(box), bool)
        if mask.size:
            rows, cols = self.holes_in(box).T
            mask[rows - box[0].start, cols - box[1].start] = False
        return mask

    def holds(self, keys: Array) -> Array:
        return index_of(keys, self.keys) < 0

    def first_gap(self) -> Cell | None:
        return (int(self.holes[0, 0]), int(self.holes[0, 1])) if self.gap_count else None

    def bounds(self) -> Box:
        return whole_box(self.shape)

    def less(self, keys: Array) -> "Punctured":
        return Punctured(self.shape, united(self.keys, keys))

    @cached_property
    def record(self) -> dict[str, str]:
        return {"holes": _packed(self.holes.astype("<u4"))}


def from_record(shape: Cell, record: Any) -> Footprint:
    """Undo `Footprint.record`, which may have been damaged in a file."""
    try:
        [(kind, text)] = record.items()
        data = zlib.decompress(base64.b64decode(text, validate=True))
        if kind == "mask":
            bits = np.frombuffer(data, np.uint8).reshape(shape[0], divide_up(shape[1], 8))
            return Bitmap(bits, shape[1])
        holes = np.frombuffer(data, "<u4").reshape(-1, 2)
        keys = keys_of(*holes.T)
        if kind == "holes" and (holes < shape).all() and (keys[1:] > keys[:-1]).all():
            return Punctured(shape, keys)
    except (AttributeError, TypeError, ValueError, zlib.error):
        pass
    raise InputError("the record of the region is damaged: save the tiling again")


def _packed(values: Array) -> str:
    return base64.b64encode(zlib.compress(values.tobytes(), 1)).decode()
