"""An alphabet: how symbol indices become an array, bytes, a string or words, and back."""

from collections import Counter
from collections.abc import Sequence
from functools import cached_property, lru_cache
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from puzzlecore._core.arguments import Array, first_outside, integer, integer_array
from puzzlecore.errors import InputError

Words: TypeAlias = list[str] | tuple[str, ...]  # an alphabet with a word for each symbol
Symbols: TypeAlias = int | str | bytes | Words
Indices: TypeAlias = NDArray[np.uint8 | np.uint16]  # what an alphabet of a given size spells with

MAX_SIZE = 65536
MAX_N = 256  # symbols in a window; ranking.pxd has the same limit
_BYTES_PER_LISTED_WORD = 16  # a pointer in an array, and then in the list
_ENCODINGS = {1: "latin-1", 4: "utf-32-le" if np.little_endian else "utf-32-be"}


class Alphabet:
    """`letters` is what a kernel writes for each symbol; `indices` is just 0..k-1."""

    def __init__(self, symbols: int | str | bytes | tuple[str, ...]) -> None:
        self.symbols = symbols
        self.is_text = isinstance(symbols, str | bytes)
        self.size = symbols if isinstance(symbols, int) else len(symbols)
        if not 1 <= self.size <= MAX_SIZE:
            problem = "is empty" if self.size < 1 else f"has more than {MAX_SIZE} symbols"
            raise InputError(f"the alphabet {problem}: it needs from 1 to {MAX_SIZE}")
        self.letters = self.indices = np.arange(self.size, dtype="u1" if self.size <= 256 else "u2")
        self.spelling_bytes = 0  # the memory that `spell_indices` takes for each symbol
        if isinstance(symbols, tuple):
            _check_words(symbols)
            self.spelling_bytes = _BYTES_PER_LISTED_WORD
        elif not isinstance(symbols, int):
            check_distinct([symbols[i : i + 1] for i in range(self.size)])
            self.letters = code_points(symbols)
            self.spelling_bytes = 2 * self.letters.itemsize

    @property
    def names(self) -> list[str]:
        """Each symbol as a string."""
        if isinstance(self.symbols, tuple):
            return list(self.symbols)
        return list(map(chr if self.is_text else str, self.letters.tolist()))

    def spell(self, letters: Array) -> Any:
        """Turn what a kernel wrote into the alphabet's own type."""
        if isinstance(self.symbols, str):
            return text_of(letters)
        if isinstance(self.symbols, tuple):
            return self._words[letters].tolist()
        return letters.tobytes() if isinstance(self.symbols, bytes) else letters

    def spell_indices(self, indices: Array) -> Any:
        return self.spell(self.letters[indices] if self.is_text else indices)

    def indices_of(self, sequence: Any) -> Array:
        """Return the indices of a long text or list of words, all of which must be symbols."""
        self._check_type(sequence, "sequence")
        try:
            indices = map(self._index_of.__getitem__, sequence)
            return np.fromiter(indices, self.indices.dtype, len(sequence))
        except KeyError as error:
            raise InputError(f"{error.args[0]!r} is not in the alphabet") from None

    def check_indices(self, indices: Array) -> None:
        if (bad := first_outside(indices, self.size)) is not None:
            raise InputError(
                f"symbol {bad} is not in the alphabet: indices run from 0 to {self.size - 1}"
            )

    def read(self, window: Any) -> list[int] | None:
        """Return the indices of a window's symbols, or None if one is foreign."""
        if isinstance(self.symbols, int):
            return self._read_indices(window)
        self._check_type(window, "window")
        try:
            return list(map(self._index_of.__getitem__, window))
        except KeyError:
            return None

    def _check_type(self, symbols: Any, name: str) -> None:
        if isinstance(self.symbols, tuple):
            is_list = isinstance(symbols, list | tuple | np.ndarray)
            kind, fits = "a list of words", is_list and all(isinstance(s, str) for s in symbols)
        elif isinstance(self.symbols, int):
            kind, fits = "integers", False
        else:
            kind = type(self.symbols).__name__
            fits = isinstance(symbols, str if isinstance(self.symbols, str) else bytes | bytearray)
        if not fits:
            given = type(symbols).__name__
            raise TypeError(f"the {name} must be {kind} like the alphabet, not {given}")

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
    def _words(self) -> Array:
        return np.array(self.symbols, object)

    @cached_property
    def _index_of(self) -> dict[Any, int]:
        assert not isinstance(self.symbols, int)
        return {symbol: index for index, symbol in enumerate(self.symbols)}


def as_alphabet(symbols: Any) -> Alphabet:
    if isinstance(symbols, str | bytes):
        return _remembered(symbols)
    if isinstance(symbols, bytearray):
        return _remembered(bytes(symbols))
    is_array_of_words = isinstance(symbols, np.ndarray) and symbols.dtype.kind in "UOT"
    if isinstance(symbols, list | tuple) or (is_array_of_words and symbols.ndim == 1):
        for word in symbols:
            if not isinstance(word, str):
                raise TypeError(f"an alphabet's words must be str, not {type(word).__name__}")
        return _remembered(tuple(map(str, symbols)))
    try:
        return _remembered(integer(symbols, "alphabet"))
    except TypeError:
        kind = type(symbols).__name__
        raise TypeError(
            f"the alphabet must be a size, a str, bytes or a list of words, not {kind}"
        ) from None


_remembered = lru_cache(maxsize=64, typed=True)(Alphabet)


def check_distinct(symbols: Sequence[Any]) -> None:
    for symbol, count in Counter(symbols).items():
        if count > 1:
            raise InputError(f"the alphabet repeats {symbol!r}, so windows would repeat too")


def _check_words(words: tuple[str, ...]) -> None:
    """Refuse words that could not be told apart in a file."""
    check_distinct(words)
    for word in words:
        if not word or word != word.strip() or any(gap in word for gap in "\t\n\r"):
            raise InputError(
                f"{word!r} cannot be a word of an alphabet: a word is not empty, has no space at "
                "either end, and has no tab or line break"
            )


def text_of(points: Array) -> str:
    """Undo `code_points`."""
    return str(points.data, _ENCODINGS[points.itemsize], "surrogatepass")


def code_points(text: str | bytes | bytearray) -> Array:
    """Return text as an array: of bytes if it fits Latin-1, else of uint32."""
    if not isinstance(text, str):
        return np.frombuffer(text, np.uint8)
    try:
        return np.frombuffer(text.encode("latin-1"), np.uint8)
    except UnicodeEncodeError:
        return np.frombuffer(text.encode(_ENCODINGS[4], "surrogatepass"), np.uint32)
