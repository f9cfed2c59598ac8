"""Write a stretch of a sequence as a stream of text."""

from collections.abc import Iterator
from typing import Any

from puzzlecore._core.slicing import Ranges
from puzzlecore._io.any_array import read_ranges
from puzzlecore._io.bands import encode_bands
from puzzlecore._io.digits import format_rows
from puzzlecore.debruijn._alphabet import Alphabet, as_alphabet
from puzzlecore.debruijn._stretch import Cycle, Stretch

DIGITS = "0123456789"

_BAND_SYMBOLS = 1 << 22


def text_bands(
    cycle: Cycle, alphabet: Alphabet, start: int, length: int, threads: int | None
) -> Iterator[Any]:
    """Yield UTF-8: the alphabet's letters, digits for k <= 10, or else numbers between spaces."""
    if isinstance(alphabet.symbols, int) and alphabet.size <= len(DIGITS):
        alphabet = as_alphabet(DIGITS[: alphabet.size])
    stretch = Stretch(cycle, start, length, alphabet.letters)
    is_bytes_already = isinstance(alphabet.symbols, bytes) or str(alphabet.symbols).isascii()

    def encode(where: Ranges) -> Any:
        letters = read_ranges(stretch, where)
        if isinstance(alphabet.symbols, int):
            text = format_rows(letters[None], 1, ord(" "), ord(" "))
            return text[:-1] if where[0].stop == length else text
        return letters.data if is_bytes_already else alphabet.spell(letters).encode()

    return encode_bands(encode, (range(length),), _BAND_SYMBOLS, threads)
