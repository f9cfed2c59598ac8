"""Files that appear whole or not at all."""

import os
import re
import shutil
import sys
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, BinaryIO, TypeAlias

from puzzlecore._core.words import format_bytes
from puzzlecore.errors import InputError, OutputExistsError, TooLargeError, WriteError

PathLike: TypeAlias = str | os.PathLike[str]

DRAFTS = ".puzzlecore-*.partial"


def suffix_among(path: PathLike, known: Collection[str]) -> str:
    """Return the suffix that picks the format of `path`."""
    refuse_url(path)
    suffix = Path(path).suffix.lower()
    if suffix not in known:
        raise InputError(f"cannot tell the format of {path}: end it in {', '.join(known)}")
    return suffix


def output_suffix(path: PathLike, known: Collection[str], client: object) -> str:
    """Return an output's format. "-" is text, and only a store may have a `client`."""
    refuse_url(path)  # and anything that is no path
    suffix = ".txt" if path == "-" else suffix_among(path, known)
    if client is not None and suffix != ".zarr":
        raise InputError(f"a cluster cannot share one {suffix} file: save to .zarr")
    return suffix


def refuse_url(path: PathLike) -> None:
    """Refuse ``s3://bucket/name`` and the like, which would otherwise pass for a missing folder."""
    if re.match(r"[a-zA-Z][\w+.-]+(::\w+)*://", os.fspath(path)):
        raise InputError(
            f"{path} is a URL, and URLs are not supported: use a local or mounted path"
        )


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
        raise OutputExistsError(f"{path} exists: replace it with `overwrite=True`")
    check_folder(path)


def check_folder(path: PathLike) -> None:
    """Refuse a path whose folder is missing."""
    refuse_url(path)
    if not (folder := Path(path).parent).is_dir():
        raise InputError(f"cannot write {path}: there is no folder {folder}")


def require_disk(path: PathLike, needed: int, advice: str = "save a part of it") -> None:
    """Raise `TooLargeError` unless the disk that will hold `path` has `needed` bytes free."""
    total, _, free = shutil.disk_usage(real_path(path).parent)
    if total and needed > free:  # a FUSE mount that does not know its size reports 0
        raise TooLargeError(
            f"{path} needs at least {format_bytes(needed)} and the disk has "
            f"{format_bytes(free)} free: {advice}"
        )


def copy_mode(source: PathLike, target: PathLike) -> None:
    """Copy permissions, if there are any to copy: a share such as SMB sets them for all files."""
    with suppress(OSError):
        shutil.copymode(source, target)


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
    """Give a file to write, and put it at a user's `path` only once the block has succeeded."""
    with write_errors(path):
        check_output(path, overwrite)
        final = real_path(path)
        with replacing(final) as file:
            yield file
            file.flush()
            check_output(path, overwrite)  # again: a file may have appeared meanwhile
            copy_mode(final, file.name)


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """Give a draft to write, which replaces whatever is at `path` if the block succeeds."""
    draft = path.with_name(DRAFTS.replace("*", os.urandom(6).hex()))
    try:
        nameless = _open_nameless(path.parent)
        with nameless or open(draft, "xb") as file:
            yield file
            if nameless:
                file.flush()
                _give_name(file, draft)
        os.replace(draft, path)
    finally:
        with suppress(OSError):
            draft.unlink()


def write_stream(pieces: Iterable[Any], path: PathLike, overwrite: bool, least_size: int) -> None:
    """Write buffers to a file, whole or not at all, or to standard output if `path` is "-"."""
    if path != "-":
        check_output(path, overwrite)
        require_disk(path, least_size)
        with whole_file(path, overwrite) as file:
            file.writelines(pieces)
    elif hasattr(sys.stdout, "buffer"):
        sys.stdout.flush()
        sys.stdout.buffer.writelines(pieces)
        sys.stdout.buffer.flush()
    else:  # a notebook takes only text
        sys.stdout.writelines(str(piece, "utf-8", "replace") for piece in pieces)


def _open_nameless(folder: Path) -> BinaryIO | None:
    """Open a file that vanishes even on ``kill -9``, where the system has such files."""
    if sys.platform == "linux" and os.path.isdir("/proc/self/fd"):
        with suppress(OSError):
            return open(os.open(folder, os.O_TMPFILE | os.O_WRONLY, 0o666), "wb")
    return None


def _give_name(file: BinaryIO, path: Path) -> None:
    """Link a nameless file into its folder, by way of its entry under /proc."""
    descriptors = os.open("/proc/self/fd", os.O_RDONLY)
    try:
        os.link(str(file.fileno()), path, src_dir_fd=descriptors, follow_symlinks=True)
    finally:
        os.close(descriptors)
