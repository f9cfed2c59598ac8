"""Keep tables that are slow to compute in the user's cache folder, and map them from there.

A file holds a table's bytes, and then a seal made from them and from their recipe. Whatever is
wrong with a file or with the folder, the caller is only told that there is no table. But a file
that is cut short while it is mapped kills the process, so files are only ever replaced.
"""

import mmap
import os
import time
import zlib
from contextlib import suppress
from pathlib import Path

import numpy as np

from puzzlecore._core.arguments import Array
from puzzlecore._io.files import DRAFTS, replacing

VARIABLE = "PUZZLECORE_CACHE"

_SEAL_BYTES = 4
_ABANDONED_AFTER_SECONDS = 600  # writing a table takes about one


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
        if len(mapped) == size + _SEAL_BYTES:
            _ask_for_huge_pages(mapped)
            table = np.frombuffer(mapped, np.uint8, size)
            return table if mapped[size:] == _seal(recipe, table) else None
    return None


def store(name: str, recipe: str, table: Array) -> None:
    """Save a table, if the folder allows. It appears whole, so others may be loading or storing."""
    with suppress(OSError, RuntimeError):
        path = folder() / name
        path.parent.mkdir(parents=True, exist_ok=True)
        _remove_abandoned_drafts(path.parent)
        with replacing(path) as file:
            file.writelines([table.data, _seal(recipe, table)])


def _seal(recipe: str, table: Array) -> bytes:
    return zlib.crc32(table.data, zlib.crc32(recipe.encode())).to_bytes(_SEAL_BYTES, "little")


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
