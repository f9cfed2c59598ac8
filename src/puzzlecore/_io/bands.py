"""Turn a window of a lazy array into a stream, a band at a time."""

from collections.abc import Callable, Generator
from contextlib import closing
from typing import TypeVar

from puzzlecore._core import progress, slicing
from puzzlecore._core.arguments import Array
from puzzlecore._core.slicing import Ranges
from puzzlecore._core.threads import map_ordered, thread_count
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
        where = slicing.within(ranges, part)
        values = lazy.read(slicing.as_slices(where), threads=1)
        return encode(values, where), values.size

    parts = slicing.bands(slicing.shape_of(ranges), cells)
    with (
        progress.task("writing", slicing.size_of(ranges)) as advance,
        closing(map_ordered(work, parts, thread_count(threads))) as results,
    ):
        for encoded, size in results:
            yield encoded
            advance(size)
