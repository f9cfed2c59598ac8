"""Words of one length, given in any of the usual types, as the rows of an array."""

from collections.abc import Iterable, Sequence
from itertools import chain
from typing import Any, TypeAlias

import numpy as np

from puzzlecore._core.arguments import Array, integer_array
from puzzlecore._core.memory import require_memory
from puzzlecore._core.words import counted, quoted
from puzzlecore.debruijn._symbols.alphabet import MAX_N, MAX_SIZE, code_points, text_of
from puzzlecore.errors import InputError

AnyWords: TypeAlias = (
    Iterable[str] | Iterable[bytes] | Iterable[Sequence[str]] | Iterable[Sequence[int]] | Array
)

_COPIES_OF_TEXT = 2  # joined, and then encoded


class WordList:
    """`rows` is C-contiguous uint8 or uint16, and equal numbers in it stand for equal symbols.

    A word is a str, bytes, a row of integers, or a list of strings that are a symbol each.
    """

    def __init__(self, words: AnyWords, name: str = "words") -> None:
        if isinstance(words, str | bytes) or not isinstance(words, Iterable):
            raise TypeError(f"{name} must be a list of words, not {type(words).__name__}")
        is_table = isinstance(words, np.ndarray) and words.dtype.kind in "iu"
        listed: Any = words if is_table or isinstance(words, list) else list(words)
        if len(listed) == 0:
            raise InputError(f"there are no {name}: give at least one")
        self._kind = _kind_of(listed[0], name)
        n = listed.shape[1] if is_table else _common_length(listed, name)
        if not 1 <= n <= MAX_N:
            raise InputError(f"{name} must have from 1 to {MAX_N} symbols each, not {n}")
        values = self._values(listed, n, name)
        if values.ndim > 2:
            raise InputError(f"each of the {name} must be one row of symbols")
        self._symbols: Array | None = None  # what the numbers stand for, if not for themselves
        if values.dtype not in (np.uint8, np.uint16):
            self._symbols, values = _numbered(values.reshape(-1), name)
        self.rows: Array = np.ascontiguousarray(values).reshape(len(listed), n)

    def names(self) -> list[Any]:
        """Return the character, integer or string for each number up to the greatest."""
        symbols = self._symbols_of(np.arange(int(self.rows.max()) + 1)).tolist()
        return list(map(chr, symbols) if self._kind in (str, bytes) else symbols)

    def spell(self, numbers: Array) -> Any:
        """Return a row of numbers in the type of the words."""
        symbols = self._symbols_of(numbers)
        if self._kind is str:
            return text_of(symbols)
        if self._kind is bytes:
            return symbols.tobytes()
        return symbols.tolist() if self._kind is list else symbols

    def _symbols_of(self, numbers: Array) -> Array:
        return numbers if self._symbols is None else self._symbols[numbers]

    def _values(self, words: Any, n: int, name: str) -> Array:
        if self._kind is np.ndarray:
            return integer_array(words, name)
        require_memory(_COPIES_OF_TEXT * n * len(words), f"this list of {name}", "give fewer")
        if self._kind is not list:
            try:
                return code_points(self._kind().join(words))
            except TypeError:
                raise TypeError(f"the {name} must all be {self._kind.__name__}") from None
        symbols = list(chain.from_iterable(words))
        if not all(isinstance(symbol, str) for symbol in symbols):
            raise TypeError(f"the symbols of the {name} must be all strings or all integers")
        return np.array(symbols, object)


def _kind_of(word: Any, name: str) -> Any:
    """Return the type in which a text of such words is given back."""
    if isinstance(word, str):
        return str
    if isinstance(word, bytes | bytearray):
        return bytes
    if not isinstance(word, Sequence | np.ndarray):
        raise TypeError(f"each of the {name} must be text or a list, not {type(word).__name__}")
    return list if len(word) and isinstance(word[0], str) else np.ndarray


def _common_length(words: list[Any], name: str) -> int:
    try:
        lengths = set(map(len, words))
    except TypeError:
        raise TypeError(f"the {name} must all be {type(words[0]).__name__}") from None
    if len(lengths) > 1:
        odd = next(word for word in words if len(word) != len(words[0]))
        shown = [quoted(w) if isinstance(w, str) else repr(w) for w in (words[0], odd)]
        raise InputError(
            f"the {name} must all have one length, but {shown[0]} has "
            f"{counted(len(words[0]), 'symbol')} and {shown[1]} has {len(odd)}"
        )
    return lengths.pop()


def _numbered(values: Array, name: str) -> tuple[Array, Array]:
    """Return the distinct values, and the place of each value among them."""
    if values.dtype.kind in "iu" and values.min() >= 0 and (top := int(values.max())) < MAX_SIZE:
        return np.arange(top + 1).astype(values.dtype), values.astype(np.min_scalar_type(top))
    distinct, numbers = np.unique(values, return_inverse=True)
    if len(distinct) > MAX_SIZE:
        raise InputError(f"the {name} have more than {MAX_SIZE} distinct symbols")
    return distinct, numbers.astype(np.uint16)
