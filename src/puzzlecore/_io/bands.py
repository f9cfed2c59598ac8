"""Turn a window of a large array into a stream, a band at a time."""

from collections.abc import Callable, Generator
from contextlib import closing
from typing import TypeVar

from puzzlecore._core import progress, slicing
from puzzlecore._core.slicing import Ranges
from puzzlecore._core.threads import map_ordered, thread_count

Encoded = TypeVar("Encoded")


def encode_bands(
    encode: Callable[[Ranges], Encoded], ranges: Ranges, cells: int, threads: int | None
) -> Generator[Encoded, None, None]:
    """Yield ``encode(where)`` for consecutive bands of at most `cells`, made on threads."""

    def work(part: tuple[slice, ...]) -> tuple[Encoded, int]:
        where = slicing.within(ranges, part)
        return encode(where), slicing.size_of(where)

    parts = slicing.bands(slicing.shape_of(ranges), cells)
    with (
        progress.task("writing", slicing.size_of(ranges)) as advance,
        closing(map_ordered(work, parts, thread_count(threads))) as results,
    ):
        for encoded, size in results:
            yield encoded
            advance(size)
