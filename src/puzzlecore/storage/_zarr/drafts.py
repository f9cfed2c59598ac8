"""Files that are still being written, and the folder in which one save keeps its own.

A chunk enters a store only by being moved out of that folder. So once the folder is gone, a worker
that has outlived its save can put nothing in the store, or in one that has taken its place.
"""

import re
import shutil
import uuid
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from puzzlecore._io.files import copy_mode


@contextmanager
def folder_in(store: Path) -> Iterator[Path]:
    """Give a new folder for drafts. Those of earlier saves are taken away first."""
    clear(store)
    folder = store / _new_name()
    folder.mkdir()
    copy_mode(store, folder)  # workers may run as other members of the store's group
    try:
        yield folder
    finally:
        _remove(folder)


def put(data: memoryview, folder: Path, file: Path) -> None:
    """Make `file` appear whole, by way of a draft in `folder`."""
    draft = folder / _new_name()
    draft.write_bytes(data)
    file.parent.mkdir(parents=True, exist_ok=True)
    draft.replace(file)


def clear(store: Path) -> None:
    for leftover in list(filter(is_draft, store.rglob("*.partial"))):
        _remove(leftover)


def is_draft(entry: Path) -> bool:
    """Whether this is named as Zarr names its drafts, which is how ours are named too."""
    return bool(re.fullmatch(r"(zarr|(c|\d+)(\.\d+)*)\.[0-9a-f]{32}\.partial", entry.name))


def _new_name() -> str:
    return f"zarr.{uuid.uuid4().hex}.partial"


def _remove(draft: Path) -> None:
    with suppress(FileNotFoundError):
        if draft.is_dir() and not draft.is_symlink():
            # Under another name, no worker can add to it while it is being emptied.
            shutil.rmtree(draft.rename(draft.with_name(_new_name())), ignore_errors=True)
        else:
            draft.unlink()
