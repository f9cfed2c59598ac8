"""Write a stretch of a sequence as text, as FASTA, or to a store."""

import re
from collections.abc import Iterator
from itertools import chain
from pathlib import Path
from typing import Any

import numpy as np

from puzzlecore import storage
from puzzlecore._core.arguments import Array
from puzzlecore._core.slicing import Ranges
from puzzlecore._core.threads import thread_count
from puzzlecore._io import files
from puzzlecore._io.any_array import read_ranges
from puzzlecore._io.bands import encode_bands
from puzzlecore._io.digits import format_rows
from puzzlecore._io.files import PathLike
from puzzlecore.debruijn._symbols.alphabet import Alphabet, as_alphabet
from puzzlecore.debruijn._symbols.stretch import Stretch
from puzzlecore.errors import InputError

DIGITS = "0123456789"
BAND_SYMBOLS = 1 << 22

_FASTA_SUFFIXES = (".fa", ".fasta")
_FASTA_LINE = 60  # letters, as most programs write


def is_fasta(path: PathLike) -> bool:
    return Path(path).suffix.lower() in _FASTA_SUFFIXES


def save_stretch(
    indices: Stretch,
    alphabet: Alphabet,
    path: PathLike,
    *,
    title: str,
    newline: bool = True,
    threads: int | None = None,
    client: Any = None,
    overwrite: bool,
) -> None:
    """Save in the format that the suffix picks. Only FASTA has a title."""
    suffix = files.output_suffix(path, (".txt", *_FASTA_SUFFIXES, ".npy", ".zarr"), client)
    if not newline and suffix != ".txt":
        raise InputError(
            f"only plain text can leave out its last newline: save to .txt, not {suffix}"
        )
    if suffix in (".npy", ".zarr"):
        storage.save(indices, path, threads=threads, client=client, overwrite=overwrite)
        return
    alphabet, workers, [length] = as_written(alphabet), thread_count(threads), indices.shape
    letters = Stretch(indices.cycle, indices.start, length, alphabet.letters)
    if suffix in _FASTA_SUFFIXES:
        _check_fasta(alphabet, title)
        pieces = chain([f">{title}\n".encode()], _fasta_bands(letters, workers))
    else:
        pieces = chain(_text_bands(letters, alphabet, workers), [b"\n"] if newline else [])
    files.write_stream(pieces, path, overwrite, length)


def as_written(alphabet: Alphabet) -> Alphabet:
    """Return digits in place of up to ten numbers, and any other alphabet that text can hold."""
    if isinstance(alphabet.symbols, str | tuple) and (
        surrogate := re.search("[\ud800-\udfff]", "".join(alphabet.symbols))
    ):
        raise InputError(f"UTF-8 has no {surrogate[0]!r}: change that symbol, or save to .npy")
    is_digits = isinstance(alphabet.symbols, int) and alphabet.size <= len(DIGITS)
    return as_alphabet(DIGITS[: alphabet.size]) if is_digits else alphabet


def separator_of(alphabet: Alphabet, between_phrases: str) -> str:
    """Return nothing for letters and a space for numbers or words, unless a word has one."""
    if isinstance(alphabet.symbols, tuple) and any(" " in word for word in alphabet.symbols):
        return between_phrases
    return "" if alphabet.is_text else " "


def encode_rows(letters: Array, alphabet: Alphabet, separator: str, end: str) -> bytes:
    """Return each row as UTF-8, followed by `end`."""
    if isinstance(alphabet.symbols, int):
        return format_rows(letters, 1, ord(separator), ord(end))
    if _is_bytes_already(alphabet):
        return _with_endings(letters, end.encode())
    if alphabet.is_text:
        return "".join(alphabet.spell(row) + end for row in letters).encode()
    return "".join(separator.join(alphabet.spell(row)) + end for row in letters).encode()


def _is_bytes_already(alphabet: Alphabet) -> bool:
    symbols = alphabet.symbols
    return isinstance(symbols, bytes) or (isinstance(symbols, str) and symbols.isascii())


def _with_endings(rows: Array, end: bytes) -> bytes:
    endings = np.broadcast_to(np.frombuffer(end, np.uint8), (len(rows), len(end)))
    return np.hstack([rows, endings]).tobytes()


def _text_bands(stretch: Stretch, alphabet: Alphabet, threads: int) -> Iterator[Any]:
    [length], separator = stretch.shape, separator_of(alphabet, between_phrases="\n")

    def encode(where: Ranges) -> Any:
        letters = read_ranges(stretch, where)
        if _is_bytes_already(alphabet):
            return letters.data
        text = encode_rows(letters[None], alphabet, separator, separator)
        return text.removesuffix(separator.encode()) if where[0].stop == length else text

    return encode_bands(encode, (range(length),), BAND_SYMBOLS, threads)


def _check_fasta(alphabet: Alphabet, title: str) -> None:
    letters = "".join(map(chr, alphabet.letters.tolist())) if alphabet.is_text else ""
    if not re.fullmatch(r"[A-Za-z0-9*-]+", letters):
        raise InputError(
            "FASTA has one character for each symbol, of A to Z, a to z, 0 to 9, * and -: "
            "use such an alphabet, or save to .txt"
        )
    if "\n" in title or "\r" in title:
        raise InputError("a FASTA title is one line: take out the line break")


def _fasta_bands(stretch: Stretch, threads: int) -> Iterator[bytes]:
    def encode(where: Ranges) -> bytes:
        letters = read_ranges(stretch, where)
        lines, rest = np.split(letters, [len(letters) // _FASTA_LINE * _FASTA_LINE])
        last_line = rest.tobytes() + b"\n" if len(rest) else b""
        return _with_endings(lines.reshape(-1, _FASTA_LINE), b"\n") + last_line

    whole_lines = BAND_SYMBOLS // _FASTA_LINE * _FASTA_LINE
    return encode_bands(encode, (range(stretch.shape[0]),), whole_lines, threads)
