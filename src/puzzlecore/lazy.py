"""Arrays that compute any piece of themselves on demand."""

from abc import abstractmethod
from typing import Any

import numpy as np

from puzzlecore._core import progress, slicing
from puzzlecore._core.arguments import Array, checked_out
from puzzlecore._core.memory import allocate, worth_streaming
from puzzlecore._core.slicing import Ranges, Window
from puzzlecore._core.threads import run_all, thread_count
from puzzlecore._core.virtual_array import VirtualArray
from puzzlecore._core.words import spell

__all__ = ["LazyArray"]

# Long enough to hide the Python between two kernel calls, short enough for Ctrl-C.
_PIECE_BYTES = 16 << 20
# Looking up one cell costs as much as filling this many. So a window with steps is computed
# solid and then thinned, unless it keeps fewer than one cell in this many.
_DENSE_RATIO = 256
# Stepped windows cost up to a seek per cell, so their pieces are counted in cells.
_STEPPED_PIECE_CELLS = 1 << 10


class LazyArray(VirtualArray):
    """A read-only array of any size, computed where it is read.

    Index it with integers and slices, compare it, or `read` a window into a buffer.

    Attributes
    ----------
    shape : tuple of int
        The length of each axis, which may be past 2**64.
    dtype : numpy.dtype
        The type of the values.

    Examples
    --------
    >>> from puzzlecore.tromino import Tiling
    >>> Tiling(2**32, hole=(0, 0)).ids[0, :4].tolist()
    [0, 32, 33, 33]
    >>> (Tiling(2, hole=(0, 1)).ids == 0).tolist()
    [[False, True], [False, False]]
    """

    def read(
        self, window: Window | None = None, *, out: Array | None = None, threads: int | None = None
    ) -> Array:
        """Compute a window as an array.

        Parameters
        ----------
        window : slice or tuple of slices, optional
            The part to compute; by default, everything.
        out : numpy.ndarray, optional
            Where to write it: a C-contiguous array of the window's shape and this array's dtype.
        threads : int, optional
            By default, as many as the process has cores.

        Returns
        -------
        numpy.ndarray
            `out`, or else a new array.

        Raises
        ------
        TooLargeError
            If a new array would not fit in memory.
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

    def _fetch(self, window: tuple[slice, ...]) -> Array:
        return self.read(window)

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
            ends = (sorted((axis[0], axis[-1])) for axis in wanted)
            hull = tuple(range(lowest, highest + 1) for lowest, highest in ends)
            if slicing.size_of(hull) <= _DENSE_RATIO * slicing.size_of(wanted):
                solid = self.read(slicing.as_slices(hull), threads=1)
                out[part] = solid[tuple(slice(None, None, axis.step) for axis in wanted)]
            else:
                self._sample(out[part], wanted)

        if out.size:
            run_all(fill, slicing.bands(out.shape, _STEPPED_PIECE_CELLS), workers)
