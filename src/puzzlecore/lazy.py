"""Arrays that compute any piece of themselves on demand."""

import math
from abc import ABC, abstractmethod
from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import DTypeLike

from puzzlecore._core import progress, slicing
from puzzlecore._core.arguments import Array, checked_out, spell
from puzzlecore._core.memory import allocate, worth_streaming
from puzzlecore._core.slicing import Ranges, Window
from puzzlecore._core.threads import run_all, thread_count
from puzzlecore.errors import InputError

__all__ = ["LazyArray"]

# Long enough to hide the Python between two kernel calls, short enough for Ctrl-C.
_PIECE_BYTES = 16 << 20
# With steps, computing everything and keeping a part wins until the part is this rare.
_DENSE_RATIO = 256
# Stepped windows cost up to a seek per cell, so their pieces are counted in cells.
_STEPPED_PIECE_CELLS = 1 << 10


class LazyArray(ABC):
    """A read-only array of any size. Index it like a NumPy array, or `read` a window.

    >>> from puzzlecore.tromino import Tiling
    >>> ids = Tiling(2**32, hole=(0, 0)).ids
    >>> ids[0, :4].tolist()
    [0, 32, 33, 33]
    """

    shape: tuple[int, ...]
    dtype: np.dtype[Any]

    @property
    def ndim(self) -> int:
        return len(self.shape)

    @property
    def size(self) -> int:
        return math.prod(self.shape)

    @property
    def nbytes(self) -> int:
        return self.size * self.dtype.itemsize

    def read(
        self, window: Window | None = None, *, out: Array | None = None, threads: int | None = None
    ) -> Array:
        """Compute a window (a slice or a tuple of slices; None for everything) as an array.

        `out` must have the window's shape and this array's dtype, and be C-contiguous.
        `threads` defaults to the cores that this process may use.
        """
        ranges = slicing.resolve(window, self.shape)
        shape = slicing.shape_of(ranges)
        workers = thread_count(threads)
        if out is not None:
            result = checked_out(out, shape, self.dtype)
        elif shape == self.shape:
            result = allocate(shape, self.dtype, str(self), "read a window, or save it to .zarr")
        else:
            advice = "read a smaller one, or save it to .zarr"
            result = allocate(shape, self.dtype, f"this window of {self}", advice)

        if any(axis.step != 1 for axis in ranges):
            self._read_stepped(result, ranges, workers)
        elif result.nbytes > _PIECE_BYTES:
            self._read_solid(result, ranges, workers, worth_streaming(out))
        elif result.size:
            self._fill(result, [axis.start for axis in ranges], streaming=False)
        return result

    def __getitem__(self, key: Any) -> Any:
        window, squeeze = slicing.split_key(key, self.shape)
        return self.read(window)[squeeze]

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> Array:
        if copy is False:
            raise InputError("a lazy array has no memory to share: it can only be copied")
        return np.asarray(self.read(), dtype)

    def __len__(self) -> int:
        return self.shape[0]

    def __bool__(self) -> bool:
        return True  # otherwise Python would ask len(), which stops at 2**63 - 1

    def __iter__(self) -> Iterator[Any]:
        step = max(1, (1 << 16) // math.prod(self.shape[1:]))
        for start in range(0, self.shape[0], step):
            yield from self.read(slice(start, start + step))

    def __repr__(self) -> str:
        shape = " x ".join(map(spell, self.shape))
        return f"<LazyArray: {self}, {shape}, {self.dtype}>"

    @abstractmethod
    def __str__(self) -> str:
        """Name the array as a message would: "a 2^20 board of ids"."""

    @abstractmethod
    def _recipe(self) -> dict[str, Any]:
        """Return JSON data that is equal for two arrays exactly when their contents are."""

    @abstractmethod
    def _fill(self, out: Array, origin: list[int], streaming: bool) -> None:
        """Write the window that starts at `origin` into `out`, which is valid and not empty."""

    def _sample(self, out: Array, ranges: Ranges) -> None:
        """Write cells that lie far apart. Subclasses with a cheap point lookup override this."""
        cell = np.empty((1,) * self.ndim, self.dtype)
        for index in np.ndindex(out.shape):
            self._fill(cell, [axis[i] for axis, i in zip(ranges, index, strict=True)], False)
            out[index] = cell.item()

    def _read_solid(self, out: Array, ranges: Ranges, workers: int, streaming: bool) -> None:
        def fill(part: tuple[slice, ...]) -> None:
            piece = out[part]
            self._fill(piece, [axis.start for axis in slicing.within(ranges, part)], streaming)
            advance(piece.size)

        with progress.task("computing", out.size) as advance:
            run_all(fill, slicing.bands(out.shape, _PIECE_BYTES // out.itemsize), workers)

    def _read_stepped(self, out: Array, ranges: Ranges, workers: int) -> None:
        def fill(part: tuple[slice, ...]) -> None:
            wanted = slicing.within(ranges, part)
            hull = tuple(range(min(a[0], a[-1]), max(a[0], a[-1]) + 1) for a in wanted)
            if slicing.size_of(hull) <= _DENSE_RATIO * slicing.size_of(wanted):
                solid = self.read(slicing.as_slices(hull), threads=1)
                out[part] = solid[tuple(slice(None, None, axis.step) for axis in wanted)]
            else:
                self._sample(out[part], wanted)

        if out.size:
            run_all(fill, slicing.bands(out.shape, _STEPPED_PIECE_CELLS), workers)
