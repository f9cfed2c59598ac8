"""The limits that Linux's control groups, and so containers, put on memory and processors."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import TypeAlias

from puzzlecore._core.slicing import divide_up

# Reads a limit from a group's folder. It raises OSError or ValueError if the group has none.
_Reader: TypeAlias = Callable[[Path], int]


def memory_headrooms(root: Path = Path("/")) -> list[int]:
    """Return the bytes left under each limit on this process's memory."""
    return list(_limits(root, "memory", _headroom_v1, _headroom_v2))


def cpu_quotas(root: Path = Path("/")) -> list[int]:
    """Return each quota on this process's CPU time, in cores, rounded up."""
    return list(_limits(root, "cpu", _quota_v1, _quota_v2))


def _limits(root: Path, controller: str, read_v1: _Reader, read_v2: _Reader) -> Iterator[int]:
    """Yield a controller's limit in this process's group, and in each group above it."""
    try:
        memberships = (root / "proc/self/cgroup").read_text(errors="surrogateescape").splitlines()
    except OSError:
        return
    for membership in memberships:
        _, controllers, path = membership.split(":", 2)
        if not controllers:
            mount, read = root / "sys/fs/cgroup", read_v2
        elif controller in controllers.split(","):
            mount, read = root / "sys/fs/cgroup" / controller, read_v1
        else:
            continue
        own = Path(path.lstrip("/"))
        for group in own, *own.parents:
            with suppress(OSError, ValueError):  # not mounted here, or without a limit
                yield read(mount / group)


def _headroom_v1(group: Path) -> int:
    stats = _memory_stats(group)
    limit = int((group / "memory.limit_in_bytes").read_text())
    # This one covers the groups above, which a container cannot see.
    limit = min(limit, stats.get("hierarchical_memory_limit", limit))
    reclaimable = sum(stats.get(name, 0) for name in ("total_active_file", "total_inactive_file"))
    return limit - int((group / "memory.usage_in_bytes").read_text()) + reclaimable


def _headroom_v2(group: Path) -> int:
    stats = _memory_stats(group)
    files = group / "memory.max", group / "memory.high"  # past the second, a process only crawls
    limits = [file.read_text().strip() for file in files if file.exists()]
    limit = min(int(limit) for limit in limits if limit != "max")
    # These count as usage, but the kernel drops them on demand.
    reclaimable = sum(
        stats.get(name, 0) for name in ("active_file", "inactive_file", "slab_reclaimable")
    )
    return limit - int((group / "memory.current").read_text()) + reclaimable


def _memory_stats(group: Path) -> dict[str, int]:
    lines = (group / "memory.stat").read_text().splitlines()
    return {name: int(value) for name, value in map(str.split, lines)}


def _quota_v1(group: Path) -> int:
    return _cores(*((group / f"cpu.cfs_{name}_us").read_text() for name in ("quota", "period")))


def _quota_v2(group: Path) -> int:
    quota, period = (group / "cpu.max").read_text().split()
    return _cores(quota, period)


def _cores(quota: str, period: str) -> int:
    if quota.strip() in ("max", "-1"):
        raise ValueError("no quota")
    return divide_up(int(quota), int(period))
