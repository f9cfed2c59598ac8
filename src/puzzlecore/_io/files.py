"""Files that appear whole or not at all."""

import os
import shutil
import sys
from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO, TypeAlias

from puzzlecore._core.memory import format_bytes
from puzzlecore.errors import InputError, OutputExistsError, TooLargeError, WriteError

PathLike: TypeAlias = str | os.PathLike[str]


def suffix_among(path: PathLike, known: Collection[str]) -> str:
    """Return the suffix that picks the format of `path`."""
    suffix = Path(path).suffix.lower()
    if suffix not in known:
        raise InputError(f"cannot tell the format of {path}: end it in {', '.join(known)}")
    return suffix


def real_path(path: PathLike) -> Path:
    """Follow links, so that replacing a file keeps the links to it."""
    real = Path(os.path.realpath(path))
    if real.is_symlink():
        raise InputError(f"cannot write {path}: it is a link that leads back to itself")
    return real


def check_output(path: PathLike, overwrite: bool) -> None:
    """Refuse a path where a file cannot or may not be put."""
    if os.path.exists(path) and not os.path.isfile(path):
        raise OutputExistsError(f"{path} exists and is not a file: choose another name")
    if os.path.exists(path) and not overwrite:
        raise OutputExistsError(f"{path} exists: replace it with --force (overwrite=True)")
    check_folder(path)


def check_folder(path: PathLike) -> None:
    """Refuse a path whose folder is missing."""
    if not (folder := Path(path).parent).is_dir():
        raise InputError(f"cannot write {path}: there is no folder {folder}")


def require_disk(path: PathLike, needed: int, advice: str = "save a part of it") -> None:
    """Raise `TooLargeError` unless the disk that will hold `path` has `needed` bytes free."""
    free = shutil.disk_usage(real_path(path).parent).free
    if needed > free:
        raise TooLargeError(
            f"{path} needs at least {format_bytes(needed)} and the disk has "
            f"{format_bytes(free)} free: {advice}"
        )


@contextmanager
def write_errors(path: PathLike) -> Iterator[None]:
    """Turn what the system says of a failed write into a `WriteError` that names `path`."""
    try:
        yield
    except (OutputExistsError, WriteError):
        raise
    except OSError as error:
        raise WriteError(f"could not write {path}: {error.strerror or error}") from error


@contextmanager
def whole_file(path: PathLike, overwrite: bool) -> Iterator[BinaryIO]:
    """Give a file to write, and put it at `path` only once the block has succeeded."""
    with write_errors(path):
        check_output(path, overwrite)
        final = real_path(path)
        draft = final.with_name(f".puzzlecore-{os.urandom(6).hex()}.partial")
        try:
            nameless = _open_nameless(final.parent)
            with nameless or open(draft, "xb") as file:
                yield file
                if nameless:
                    file.flush()
                    _give_name(file, draft)
            check_output(path, overwrite)  # again: a long write gives a rival time
            with suppress(FileNotFoundError):
                shutil.copymode(final, draft)
            os.replace(draft, final)
        finally:
            with suppress(OSError):
                draft.unlink()


def _open_nameless(folder: Path) -> BinaryIO | None:
    """Open a file that vanishes even on ``kill -9``, where the system has such files."""
    if sys.platform == "linux" and os.path.isdir("/proc/self/fd"):
        with suppress(OSError):
            return open(os.open(folder, os.O_TMPFILE | os.O_WRONLY, 0o666), "wb")
    return None


def _give_name(file: BinaryIO, path: Path) -> None:
    descriptors = os.open("/proc/self/fd", os.O_RDONLY)
    try:
        os.link(str(file.fileno()), path, src_dir_fd=descriptors, follow_symlinks=True)
    finally:
        os.close(descriptors)
