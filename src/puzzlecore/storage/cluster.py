"""Dask: lazy arrays as Dask arrays, and writes spread over a cluster."""

from collections.abc import Callable
from typing import Any

from puzzlecore._core import slicing
from puzzlecore._core.arguments import spell
from puzzlecore._core.progress import Advance
from puzzlecore._core.slicing import Ranges, Window
from puzzlecore.errors import InputError, PuzzleError, TooLargeError
from puzzlecore.lazy import LazyArray
from puzzlecore.storage._chunks import Grid
from puzzlecore.storage._extra import require

__all__ = ["to_dask"]

MAX_CHUNKS = 2**16  # Dask's graphs get slow beyond this
_CHUNK_BYTES = 64 << 20
_MAX_TASKS = 4096
_CHUNKS_PER_TASK = 8  # enough to pay for opening the store, and little to lose with a worker
_WORKER_WAIT_SECONDS = 30


def to_dask(lazy: LazyArray, chunks: Any = "auto", *, window: Window | None = None) -> Any:
    """Return a Dask array whose chunks are computed where they are needed.

    `chunks` is as in `dask.array.from_array`, but may give at most 65,536 of them; "auto" grows
    them to fit. To work on a part of a board too large for that, pass a `window`.
    """
    if not isinstance(lazy, LazyArray):
        raise TypeError(f"to_dask takes a lazy array such as Tiling.ids, not {type(lazy).__name__}")
    dask_array = require("dask.array")
    source = _Window(lazy, slicing.resolve(window, lazy.shape))
    if max(source.shape) >= 2**53:  # Dask does some of its arithmetic in floats
        raise TooLargeError(f"{spell(max(source.shape))} is too long for Dask: pass a window")
    if isinstance(chunks, str) and chunks == "auto":
        chunks = Grid.of(source.shape, _CHUNK_BYTES // lazy.dtype.itemsize, MAX_CHUNKS).chunk
    elif (count := _chunk_count(chunks, source)) > MAX_CHUNKS:
        raise InputError(
            f"chunks={chunks} makes {count} chunks, more than {MAX_CHUNKS}: "
            "use larger ones, or a window"
        )
    token = require("dask.base").tokenize(lazy._recipe(), lazy.shape, source.ranges, chunks)
    meta = lazy.read((slice(0),) * lazy.ndim)
    return dask_array.from_array(source, chunks, name=f"puzzlecore-{token}", meta=meta)


def _chunk_count(chunks: Any, source: "_Window") -> int:
    """Count the chunks without listing them, as Dask would, however many there are."""
    if isinstance(chunks, str):
        return int(slicing.size_of(source.ranges) * source.dtype.itemsize) // int(
            require("dask.utils").parse_bytes(chunks)
        )
    if isinstance(chunks, dict):
        chunks = [chunks.get(axis, -1) for axis in range(source.ndim)]
    sides = chunks if isinstance(chunks, tuple | list) else [chunks] * source.ndim
    count = 1
    for size, side in zip(source.shape, sides, strict=False):
        if isinstance(side, tuple | list):
            count *= len(side)
        elif side is not None and not isinstance(side, str) and side > 0:
            count *= -(-size // int(side))
    return count


class _Window:
    """A window of a lazy array that reads on one thread, since Dask brings its own."""

    def __init__(self, lazy: LazyArray, ranges: Ranges) -> None:
        self.lazy, self.ranges = lazy, ranges
        self.shape, self.dtype, self.ndim = slicing.shape_of(ranges), lazy.dtype, lazy.ndim

    def __getitem__(self, key: Any) -> Any:
        part, squeeze = slicing.split_key(key, self.shape)
        window = slicing.as_slices(slicing.within(self.ranges, part))
        return self.lazy.read(window, threads=1)[squeeze]


def spread(client: Any, work: Callable[[range], int], count: int, advance: Advance) -> None:
    """Run `work` on the cluster over disjoint runs of ``range(count)``. It may be run twice."""
    distributed = require("distributed")
    try:
        client.wait_for_workers(1, timeout=_WORKER_WAIT_SECONDS)
    except TimeoutError:
        raise PuzzleError("the cluster has no workers: start one with `dask worker`") from None
    step = max(min(_CHUNKS_PER_TASK, count // 16), -(-count // _MAX_TASKS))
    runs = [range(start, min(start + step, count)) for start in range(0, count, step)]
    futures = client.map(work, runs, pure=False)
    try:
        for future in distributed.as_completed(futures, loop=client.loop):
            advance(future.result())
    except (distributed.KilledWorker, distributed.CancelledError) as error:
        raise PuzzleError(f"the cluster gave up, and saving again will resume: {error}") from error
    finally:
        client.cancel(futures)
