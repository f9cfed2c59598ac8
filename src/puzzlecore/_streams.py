"""Turn a window of a lazy array into a stream, a band at a time."""

from collections.abc import Callable, Generator
from contextlib import closing
from typing import TypeVar

from puzzlecore import _progress, _windows
from puzzlecore._arguments import Array
from puzzlecore._threads import map_ordered, thread_count
from puzzlecore._windows import Ranges
from puzzlecore.lazy import LazyArray

Encoded = TypeVar("Encoded")


def encode_bands(
    lazy: LazyArray,
    ranges: Ranges,
    encode: Callable[[Array, Ranges], Encoded],
    cells: int,
    threads: int | None,
) -> Generator[Encoded, None, None]:
    """Yield ``encode(values, where)`` for consecutive runs of at most `cells`, made on threads."""

    def work(part: tuple[slice, ...]) -> tuple[Encoded, int]:
        where = _windows.within(ranges, part)
        values = lazy.read(_windows.as_slices(where), threads=1)
        return encode(values, where), values.size

    parts = _windows.bands(_windows.shape_of(ranges), cells)
    with (
        _progress.task("writing", _windows.size_of(ranges)) as advance,
        closing(map_ordered(work, parts, thread_count(threads))) as results,
    ):
        for encoded, size in results:
            yield encoded
            advance(size)
