"""An alphabet: how symbol indices become an array, bytes or a string, and back."""

from collections import Counter
from collections.abc import Sequence
from functools import cached_property, lru_cache
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from puzzlecore._core.arguments import Array, integer, integer_array
from puzzlecore.errors import InputError

Symbols: TypeAlias = int | str | bytes
Indices: TypeAlias = NDArray[np.uint8 | np.uint16]  # what an alphabet of a given size spells with

MAX_SIZE = 65536
MAX_N = 256  # symbols in a window; ranking.pxd has the same limit
_ENCODINGS = {1: "latin-1", 4: "utf-32-le" if np.little_endian else "utf-32-be"}


class Alphabet:
    """`letters` is what a kernel writes for each symbol; `indices` is just 0..k-1."""

    def __init__(self, symbols: Symbols) -> None:
        self.symbols = symbols
        self.size = symbols if isinstance(symbols, int) else len(symbols)
        if not 1 <= self.size <= MAX_SIZE:
            problem = "is empty" if self.size < 1 else f"has more than {MAX_SIZE} symbols"
            raise InputError(f"the alphabet {problem}: it needs from 1 to {MAX_SIZE}")
        self.letters = self.indices = np.arange(self.size, dtype="u1" if self.size <= 256 else "u2")
        if not isinstance(symbols, int):
            check_distinct([symbols[i : i + 1] for i in range(self.size)])
            self.letters = code_points(symbols)

    def spell(self, letters: Array) -> Any:
        """Turn what a kernel wrote into the alphabet's own type."""
        if isinstance(self.symbols, str):
            return str(letters.data, _ENCODINGS[letters.itemsize], "surrogatepass")
        return letters.tobytes() if isinstance(self.symbols, bytes) else letters

    def read(self, window: Any) -> list[int] | None:
        """Return the indices of a window's symbols, or None if one is foreign."""
        if isinstance(self.symbols, int):
            return self._read_indices(window)
        kind = str if isinstance(self.symbols, str) else bytes | bytearray
        if not isinstance(window, kind):
            raise TypeError(
                f"the window must be {type(self.symbols).__name__} like the alphabet, "
                f"not {type(window).__name__}"
            )
        try:
            return list(map(self._index_of.__getitem__, window))
        except KeyError:
            return None

    def _read_indices(self, window: Any) -> list[int] | None:
        if isinstance(window, list | tuple | bytes | bytearray | range):
            indices = [s if type(s) is int else integer(s, "a symbol") for s in window]
        elif (array := integer_array(window, "the window")).ndim == 1:
            indices = array.tolist()
        else:
            raise InputError(f"a window is a row of symbols, not of shape {array.shape}")
        is_foreign = bool(indices) and (min(indices) < 0 or max(indices) >= self.size)
        return None if is_foreign else indices

    @cached_property
    def _index_of(self) -> dict[Any, int]:
        assert not isinstance(self.symbols, int)
        return {symbol: index for index, symbol in enumerate(self.symbols)}


def as_alphabet(symbols: Any) -> Alphabet:
    if isinstance(symbols, str | bytes):
        return _remembered(symbols)
    if isinstance(symbols, bytearray):
        return _remembered(bytes(symbols))
    try:
        return _remembered(integer(symbols, "alphabet"))
    except TypeError:
        kind = type(symbols).__name__
        raise TypeError(f"the alphabet must be a size, a str or bytes, not {kind}") from None


_remembered = lru_cache(maxsize=64, typed=True)(Alphabet)


def check_distinct(symbols: Sequence[Any]) -> None:
    for symbol, count in Counter(symbols).items():
        if count > 1:
            raise InputError(f"the alphabet repeats {symbol!r}, so windows would repeat too")


def code_points(text: str | bytes | bytearray) -> Array:
    """Return text as an array: of bytes if it fits Latin-1, else of uint32."""
    if not isinstance(text, str):
        return np.frombuffer(text, np.uint8)
    try:
        return np.frombuffer(text.encode("latin-1"), np.uint8)
    except UnicodeEncodeError:
        return np.frombuffer(text.encode(_ENCODINGS[4], "surrogatepass"), np.uint32)
