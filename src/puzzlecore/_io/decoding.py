"""Read text as people's editors, shells and spreadsheets save it."""

import json
import os
import re
import sys
import zlib
from contextlib import nullcontext
from typing import Any

from puzzlecore._core.memory import require_memory
from puzzlecore._core.words import format_bytes
from puzzlecore._io.files import PathLike, refuse_url
from puzzlecore.errors import InputError

_COPIES = 4  # of a file, while it is decoded and its prose is skipped
_BLOCK_BYTES = 1 << 20
_DOS_END_OF_FILE = "\x1a"
_TERMINAL_CODE = re.compile(r"\x1b\[[0-9;?]{0,40}[A-Za-z]")  # such as a colour
_FENCE = re.compile(r"^[^\S\n]*+```(?P<language>\w{0,20})[^\S\n]*+$", re.MULTILINE)
_NUMBER = re.compile(r"[-+]?\d{1,25}(?:[.,]\d{0,25})?(?:[eE][-+]?\d{1,2})?")


def name_of(path: PathLike) -> str:
    return "standard input" if path == "-" else os.fspath(path)


def read_text(path: PathLike, limit: int, advice: str) -> str:
    """Return the text of a file of at most `limit` bytes, once unzipped; "-" is standard input."""
    name = name_of(path)
    refuse_url(path)

    def admit(size: int) -> None:
        if size > limit:
            raise InputError(f"{name} is longer than the limit of {format_bytes(limit)}: {advice}")
        require_memory(_COPIES * size, f"reading {name}", advice)

    try:
        admit(size := 0 if path == "-" else os.path.getsize(path))  # a pipe says 0
        with _opened(path) as file:
            blocks = [file.read(size)]
            size = len(blocks[0])
            while block := file.read(max(_BLOCK_BYTES, size // 8)):
                blocks.append(block)
                admit(size := size + len(block))
    except (OSError, EOFError, zlib.error) as error:
        raise InputError(f"cannot read {name}: {getattr(error, 'strerror', '') or error}") from None
    blocks[:] = [b"".join(blocks)]  # each step lets go of the one before
    return _tidied(_decoded(blocks.pop(), name))


def _opened(path: PathLike) -> Any:
    if path == "-":
        return nullcontext(sys.stdin.buffer)
    if os.fspath(path).lower().endswith(".gz"):
        import gzip

        return gzip.open(path)
    return open(path, "rb")


def whole_number(text: str) -> int | None:
    """Read ``7``, ``07``, ``7.0``, ``7,0`` and ``7.000e+00`` alike; anything else is None."""
    if not _NUMBER.fullmatch(text):
        return None
    if text.lstrip("+-").isdecimal():
        return int(text)
    from decimal import Decimal

    number = Decimal(text.replace(",", "."))
    return int(number) if number == int(number) else None


def _decoded(data: bytes, name: str) -> str:
    from charset_normalizer import from_bytes

    # The first of these that fits. Chunks of 0 turn off the guess at which reads best as a
    # language, since a drawing such as "# # #" reads best as something else.
    encodings = [json.detect_encoding(data).removesuffix("-sig"), "cp1252"]
    match = from_bytes(
        data, steps=1, chunk_size=0, cp_isolation=encodings, preemptive_behaviour=False
    ).best()
    if match is not None and "\0" not in (text := str(match)):
        return text
    if data.startswith(b"\x93NUMPY"):
        raise InputError(f"{name} is a .npy file, which cannot be read as a stream: give its name")
    if data.startswith((b"\x89PNG", b"\xff\xd8\xff")):
        raise InputError(
            f"{name} is not text but a picture; where one will do, give its file's name"
        )
    raise InputError(f"{name} is not text: save it as UTF-8")


def _tidied(text: str) -> str:
    """Take out what came with saving, pasting or printing the text. Lines keep their numbers."""
    text = text.replace("\ufeff", "").removesuffix(_DOS_END_OF_FILE)
    if "\r" in text:
        text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    if "\x1b" in text:
        text = _TERMINAL_CODE.sub("", text)
    return _without_fences(text) if "```" in text else text


def _without_fences(text: str) -> str:
    """Blank the lines that open and close blocks of Markdown.

    Backticks may be data too. They are taken for that unless they pair up round other lines.
    """
    fences = _FENCE.finditer(text)
    for opening in fences:
        closing = next(fences, None)
        if closing is None or closing["language"] or closing.start() == opening.end() + 1:
            return text
    return _FENCE.sub("", text)
