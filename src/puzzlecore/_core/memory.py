"""How much memory is free, and refusing work that needs more."""

import math
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import numpy as np

from puzzlecore._core import cgroups
from puzzlecore._core.arguments import Array
from puzzlecore._core.words import format_bytes
from puzzlecore.errors import TooLargeError

# A result this large will not stay in cache.
_STREAMING_BYTES = 32 << 20
# Asking the system how much is free takes a fraction of a millisecond, so small requests do not.
_WORTH_ASKING = 32 << 20


def allocate(shape: tuple[int, ...], dtype: np.dtype[Any], what: str, advice: str) -> Array:
    """Return an uninitialised array, or say that `what` is too large and give `advice`."""
    with allocating(math.prod(shape) * dtype.itemsize, what, advice):
        return np.empty(shape, dtype)


@contextmanager
def allocating(needed: int, what: str, advice: str) -> Iterator[None]:
    """Guard one allocation: raise `TooLargeError` if the bytes are not free, or are refused."""
    require_memory(needed, what, advice)
    try:
        yield
    except (MemoryError, OverflowError, ValueError):
        message = f"{what} needs {format_bytes(needed)}, which the system refused: {advice}"
        raise TooLargeError(message) from None


def worth_streaming(out: Array | None) -> bool:
    """Whether to write past the cache.

    That pays only for a caller's `out`. The system zeroes each page of a new array just before
    its first use, which leaves that page in the cache anyway.
    """
    return out is not None and out.nbytes >= _STREAMING_BYTES


def require_memory(needed: int, what: str, advice: str) -> None:
    """Raise `TooLargeError` unless `needed` bytes are free."""
    if needed >= _WORTH_ASKING and needed > (free := free_memory()):
        raise TooLargeError(
            f"{what} needs {format_bytes(needed)} and {format_bytes(free)} is free: {advice}"
        )


def fits_in_memory(needed: int) -> bool:
    return needed < _WORTH_ASKING or needed <= free_memory()


def free_memory() -> int:
    """Return the bytes left under the tightest of the machine, its containers and `ulimit`."""
    import psutil

    headrooms = [psutil.virtual_memory().available, *cgroups.memory_headrooms()]
    if sys.platform == "linux":
        import resource

        used = psutil.Process().memory_info()
        for kind, taken in (resource.RLIMIT_AS, used.vms), (resource.RLIMIT_DATA, used.data):
            limit, _ = resource.getrlimit(kind)
            if limit != resource.RLIM_INFINITY:
                headrooms.append(limit - taken)
    return max(0, min(headrooms))
