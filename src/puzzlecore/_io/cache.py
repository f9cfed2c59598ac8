"""Keep tables that are slow to compute in the user's cache folder, and map them from there.

A file holds a table's bytes, and then a seal made from them and from their recipe. Whatever is
wrong with a file or with the folder, the caller is only told that there is no table. But a file
that is cut short while it is mapped kills the process, so files are only ever replaced.

Checking the seal reads the whole file. So a huge one that is known to be sound gets a *stamp*, made
from the recipe, the seal and samples of the table, as the fraction of a second in its time of last
change. Any write sets another time, and the seal is then checked again.
"""

import mmap
import os
import time
import zlib
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path

import numpy as np

from puzzlecore._core import progress
from puzzlecore._core.arguments import Array
from puzzlecore._io.files import DRAFTS, replacing, require_disk

VARIABLE = "PUZZLECORE_CACHE"

_SEAL_BYTES = 4
_HUGE = 512 * 10**6  # bytes: no default makes a table this large
_SAMPLES, _SAMPLE_BYTES = 16, 4096
_SECOND, _TICK = 10**9, 100  # in nanoseconds: NTFS keeps no finer time
_PIECE_BYTES = 32 << 20
_ABANDONED_AFTER_SECONDS = 600  # without a write


def folder() -> Path:
    if chosen := os.environ.get(VARIABLE):
        return Path(os.path.expanduser(chosen))
    import platformdirs

    return platformdirs.user_cache_path("puzzlecore", appauthor=False)


def load(name: str, recipe: str, size: int) -> Array | None:
    """Map the `size` bytes that were stored with this name and recipe, if they are intact."""
    # A RuntimeError means that there is no home folder, and a ValueError an empty file.
    with suppress(OSError, RuntimeError, ValueError):
        path = folder() / name
        if not path.is_file():  # opening a pipe would wait for ever
            return None
        with open(path, "rb") as file:
            mapped = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
            changed = os.fstat(file.fileno()).st_mtime_ns
        if len(mapped) != size + _SEAL_BYTES:
            return None
        _ask_for_huge_pages(mapped)
        table, seal = np.frombuffer(mapped, np.uint8, size), mapped[size:]
        if size > _HUGE and changed % _SECOND == _stamp(recipe, table, seal):
            return table
        if seal == _seal(recipe, _pieces(table, "checking a table")):
            _set_stamp(path, recipe, table, seal)
            return table
    return None


def store(name: str, recipe: str, table: Array) -> bool:
    """Save a table, if the folder allows. It appears whole, so others may be loading or storing."""
    with suppress(OSError, RuntimeError):
        path = folder() / name
        path.parent.mkdir(parents=True, exist_ok=True)
        _remove_abandoned_drafts(path.parent)
        with replacing(path) as file:

            def written(piece: Array) -> Array:
                file.write(piece.data)
                if len(table) > _HUGE:  # a stamp must not outlast a power cut that the bytes do not
                    file.flush()
                    os.fsync(file.fileno())
                return piece

            file.write(seal := _seal(recipe, map(written, _pieces(table, "saving a table"))))
        _set_stamp(path, recipe, table, seal)
        return True
    return False


def has(name: str, size: int) -> bool:
    with suppress(OSError, RuntimeError):
        return (folder() / name).stat().st_size == size + _SEAL_BYTES
    return False


def require_room(name: str, size: int, advice: str) -> None:
    """Raise `TooLargeError` if the folder's disk is too full for a table."""
    with suppress(OSError, RuntimeError):
        folder().mkdir(parents=True, exist_ok=True)
        require_disk(folder() / name, size, f"{advice}, or set {VARIABLE} to another folder")


def _pieces(table: Array, label: str) -> Iterator[Array]:
    with progress.task(label, len(table)) as advance:
        for first in range(0, len(table), _PIECE_BYTES):
            yield table[first : first + _PIECE_BYTES]
            advance(_PIECE_BYTES)


def _seal(recipe: str, pieces: Iterable[Array]) -> bytes:
    checksum = zlib.crc32(recipe.encode())
    for piece in pieces:
        checksum = zlib.crc32(piece.data, checksum)
    return checksum.to_bytes(_SEAL_BYTES, "little")


def _stamp(recipe: str, table: Array, seal: bytes) -> int:
    samples = (part[-_SAMPLE_BYTES:] for part in np.array_split(table, _SAMPLES))
    checksum = zlib.crc32(seal + _seal(recipe, samples))
    return (1 + checksum % (_SECOND // _TICK - 1)) * _TICK  # never 0, which a coarse clock gives


def _set_stamp(path: Path, recipe: str, table: Array, seal: bytes) -> None:
    if len(table) > _HUGE:
        moment = (int(time.time()) - 1) * _SECOND + _stamp(recipe, table, seal)
        with suppress(OSError):
            os.utime(path, ns=(moment, moment))


def _ask_for_huge_pages(mapped: mmap.mmap) -> None:
    """A table is read at random, so with small pages nearly every read also misses the TLB."""
    if hasattr(mmap, "MADV_HUGEPAGE"):
        with suppress(OSError):
            mapped.madvise(mmap.MADV_HUGEPAGE)


def _remove_abandoned_drafts(folder: Path) -> None:
    for draft in folder.glob(DRAFTS):
        with suppress(OSError):
            if time.time() - draft.stat().st_mtime > _ABANDONED_AFTER_SECONDS:
                draft.unlink()
