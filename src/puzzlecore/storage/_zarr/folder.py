"""A store as a folder: locking it, replacing it, and never deleting what is not ours."""

import json
import os
import re
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from puzzlecore._io.files import copy_mode
from puzzlecore.errors import OutputExistsError, WriteError
from puzzlecore.storage._extra import require
from puzzlecore.storage._zarr import drafts, record
from puzzlecore.storage._zarr.record import Content

_LONGEST_LOCKED_NAME = 240  # bytes, so that the lock's own name is within the usual 255


@contextmanager
def locked(store: Path) -> Iterator[None]:
    """Keep other saves out. The system itself releases the lock when a process is killed."""
    filelock = require("filelock")
    # The lock lies beside the store, which may be replaced. Where that cannot be, neither can this.
    is_fixed = store.is_dir() and not os.access(store.parent, os.W_OK)
    name = os.fsdecode(os.fsencode(store.name)[:_LONGEST_LOCKED_NAME])
    path = store / ".lock" if is_fixed else store.with_name(f".{name}.lock")
    lock = filelock.FileLock(path, timeout=0)
    try:
        lock.acquire()
    except filelock.Timeout:
        raise WriteError(f"another save is writing {store}: wait for it, or stop it") from None
    try:
        yield
    finally:
        with suppress(OSError):
            path.unlink()  # while it is held: whoever has opened it meanwhile sees that it is gone
        lock.release()


@contextmanager
def place_for(store: Path, content: Content, overwrite: bool) -> Iterator[Path]:
    """Give the folder in which to write or resume `content`, and leave it at `store` in the end.

    A replacement is built beside the old store, which stays whole until the new one is.
    """
    partial = store.with_name(store.name + ".partial")
    if not _holds_other(store, content, overwrite):
        _clear_away(partial, store, content, overwrite)
        yield store
        return
    if _holds_other(partial, content, overwrite=True):
        empty(partial)
    partial.mkdir(exist_ok=True)
    if hasattr(os, "chown"):  # Windows has no groups
        with suppress(OSError):  # nor have some mounts, and only its members may give to a group
            os.chown(partial, -1, store.stat().st_gid)
    copy_mode(store, partial)
    yield partial
    _remove(store)
    partial.rename(store)


def empty(store: Path) -> None:
    """Delete all that is in a store. zarr.json goes last, so what a kill leaves is still known."""
    _require_only_ours(store)
    drafts.clear(store)
    for entry in sorted(store.iterdir(), key=lambda entry: entry.name == "zarr.json"):
        if entry.is_dir() and not entry.is_symlink():
            shutil.rmtree(entry)
        elif entry.name != ".lock":
            entry.unlink()


def _clear_away(partial: Path, store: Path, content: Content, overwrite: bool) -> None:
    """Deal with a replacement that was killed: take it up if it is what is wanted, or delete it."""
    if not os.path.isdir(partial) or partial.is_symlink():
        return
    with suppress(OutputExistsError):  # it is somebody else's, or finished, and stays
        is_finished = (record.read(partial) or {}).get("complete")
        if _holds_other(partial, content, overwrite or not is_finished) or record.read(store):
            _remove(partial)
        else:
            drafts.clear(store)
            partial.replace(store)


def _remove(store: Path) -> None:
    empty(store)
    store.rmdir()


def _holds_other(store: Path, content: Content, overwrite: bool) -> bool:
    """Whether a store of something else is in the way. Raise if it may not be replaced."""
    if not store.exists():
        return False
    found = record.read(store)
    if found is None:
        if store.is_dir() and all(drafts.is_draft(e) or e.name == ".lock" for e in store.iterdir()):
            return False
        raise OutputExistsError(
            f"{store} exists and is not a puzzlecore store: choose another name"
        )
    if found["content"] == content:
        return False
    if not overwrite:
        raise OutputExistsError(
            f"{store} holds something else ({json.dumps(found['content'])}): "
            "replace it with `overwrite=True`"
        )
    _require_only_ours(store)
    return True


def _require_only_ours(store: Path) -> None:
    # Chunks are named like c/0/1 or c.0.1, or without the c in a copy with Zarr 2's keys.
    keys = str((record.metadata(store) or {}).get("chunk_key_encoding"))
    chunk = r"\d+([./]\d+)*" if "v2" in keys else r"c([./]\d+)*"
    for entry in store.rglob("*"):
        name = entry.relative_to(store).as_posix()
        if not re.fullmatch(rf"zarr\.json|\.lock|{chunk}", name) and not drafts.is_draft(entry):
            raise OutputExistsError(f"{store} also holds {name}, which is not ours to delete")
