"""Read text as people's editors, shells and spreadsheets save it."""

import codecs
import os
import re
import sys
from contextlib import nullcontext

from puzzlecore._core.memory import format_bytes
from puzzlecore._io.files import PathLike
from puzzlecore.errors import InputError

# UTF-32's little-endian mark begins with UTF-16's, so it is tried first.
_MARKS = [
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
]
_NUMBER = re.compile(r"[-+]?\d{1,25}(?:[.,]\d{0,25})?(?:[eE][-+]?\d{1,2})?")


def read_text(path: PathLike, limit: int, advice: str) -> str:
    """Return the text of a file of at most `limit` bytes; "-" is standard input."""
    name = "standard input" if path == "-" else os.fspath(path)
    too_long = InputError(f"{name} is longer than the limit of {format_bytes(limit)}: {advice}")
    data = bytearray()
    try:
        if path != "-" and os.path.getsize(path) > limit:
            raise too_long
        with nullcontext(sys.stdin.buffer) if path == "-" else open(path, "rb") as file:
            while block := file.read(1 << 20):
                data += block
                if len(data) > limit:
                    raise too_long
    except OSError as error:
        raise InputError(f"cannot read {name}: {error.strerror}") from None
    return decode(data, name)


def decode(data: bytes | bytearray, name: str) -> str:
    """Decode UTF-8, UTF-16, UTF-32 or Windows-1252, and end every line in a plain newline."""
    for encoding in _encodings(data):
        try:
            text = data.decode(encoding)
        except UnicodeDecodeError:
            continue
        if "\0" not in text:
            text = text.replace("\ufeff", "").replace("\r\r\n", "\n").replace("\r\n", "\n")
            text = text.replace("\r", "\n").removesuffix("\x1a")  # DOS's end-of-file mark
            return _unfenced(text)
    if data.startswith(b"\x93NUMPY"):
        raise InputError(f"{name} is a .npy file, which cannot be read as a stream: give its name")
    raise InputError(f"{name} is not text: save it as UTF-8")


def whole_number(text: str) -> int | None:
    """Read ``7``, ``07``, ``7.0``, ``7,0`` and ``7.000e+00`` alike; anything else is None."""
    if not _NUMBER.fullmatch(text):
        return None
    if text.isdecimal():
        return int(text)
    from decimal import Decimal

    number = Decimal(text.replace(",", "."))
    return int(number) if number == int(number) else None


def _unfenced(text: str) -> str:
    """Take off the Markdown fence round a pasted block, and keep the numbers of its lines."""
    opening = re.match(r"(\s*)```\w*(?=\n)", text)
    if opening and text[-100:].rstrip().endswith("\n```"):
        return opening[1] + text[opening.end() :].rstrip().removesuffix("```")
    return text


def _encodings(data: bytes | bytearray) -> list[str]:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return [encoding]
    head = data[:1024]
    even, odd = head[::2].count(0), head[1::2].count(0)
    if max(even, odd) > len(head) // 4 and not min(even, odd):  # UTF-16 without its mark
        return ["utf-16-be" if even else "utf-16-le"]
    return ["utf-8", "cp1252"]
