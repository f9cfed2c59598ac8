"""How much memory is free, and refusing work that needs more."""

import math
import sys
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

import numpy as np

from puzzlecore._core.arguments import Array, spell
from puzzlecore.errors import TooLargeError

# A result this large will not stay in cache.
_STREAMING_BYTES = 32 << 20
# Asking the system takes a fraction of a millisecond, which only shows beside smaller requests.
_WORTH_ASKING = 32 << 20

# Per cgroup version: where memory is mounted, then its limit, usage and statistics prefix.
_CGROUP_V1 = ("sys/fs/cgroup/memory", "memory.limit_in_bytes", "memory.usage_in_bytes", "total_")
_CGROUP_V2 = ("sys/fs/cgroup", "memory.max", "memory.current", "")


def allocate(shape: tuple[int, ...], dtype: np.dtype[Any], what: str, advice: str) -> Array:
    """Return an uninitialised array, or say that `what` is too large and give `advice`."""
    needed = math.prod(shape) * dtype.itemsize
    require_memory(needed, what, advice)
    try:
        return np.empty(shape, dtype)
    except (MemoryError, ValueError):
        message = f"{what} needs {format_bytes(needed)}, which the system refused: {advice}"
        raise TooLargeError(message) from None


def worth_streaming(out: Array | None) -> bool:
    """Whether to write past the cache. Not a new array: zeroing a page has just cached it."""
    return out is not None and out.nbytes >= _STREAMING_BYTES


def require_memory(needed: int, what: str, advice: str) -> None:
    """Raise `TooLargeError` unless `needed` bytes are free."""
    if needed >= _WORTH_ASKING and needed > (free := free_memory()):
        raise TooLargeError(
            f"{what} needs {format_bytes(needed)} and {format_bytes(free)} is free: {advice}"
        )


def free_memory() -> int:
    """Return the bytes left under the tightest of the machine, its containers and `ulimit`."""
    import psutil

    headrooms = [psutil.virtual_memory().available, *_cgroup_headrooms(Path("/"))]
    if sys.platform == "linux":
        import resource

        used = psutil.Process().memory_info()
        for kind, taken in (resource.RLIMIT_AS, used.vms), (resource.RLIMIT_DATA, used.data):
            limit, _ = resource.getrlimit(kind)
            if limit != resource.RLIM_INFINITY:
                headrooms.append(limit - taken)
    return max(0, min(headrooms))


def _cgroup_headrooms(root: Path) -> Iterator[int]:
    """Yield the room left in this process's memory cgroup and in each one above it."""
    try:
        memberships = (root / "proc/self/cgroup").read_text().splitlines()
    except OSError:
        return
    for membership in memberships:
        _, controllers, path = membership.split(":", 2)
        if controllers and "memory" not in controllers.split(","):
            continue
        mount, limit_file, usage_file, prefix = _CGROUP_V1 if controllers else _CGROUP_V2
        own = Path(path.lstrip("/"))
        for group in own, *own.parents:
            folder = root / mount / group
            with suppress(OSError, ValueError):  # not mounted here, or the limit is "max"
                limit = int((folder / limit_file).read_text())
                usage = int((folder / usage_file).read_text())
                stats = dict(map(str.split, (folder / "memory.stat").read_text().splitlines()))
                # Cached files count as usage, but the kernel drops them on demand.
                cache = sum(int(stats.get(f"{prefix}{s}_file", 0)) for s in ("active", "inactive"))
                yield limit - usage + cache


def format_bytes(count: int) -> str:
    """Write a size as people read it.

    >>> format_bytes(8 << 40), format_bytes(22 << 30), format_bytes(54)
    ('8.0 TiB', '22 GiB', '54 bytes')
    """
    units = ["KiB", "MiB", "GiB", "TiB", "PiB", "EiB"]
    power = (count.bit_length() - 1) // 10
    if not 1 <= power <= len(units):
        return f"{spell(count)} bytes"
    size = count / 1024**power
    return f"{size:.{int(size < 10)}f} {units[power - 1]}"
