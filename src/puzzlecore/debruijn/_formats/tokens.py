"""Tell what the symbols are in text that holds nothing else: characters, numbers or words."""

import re
from collections.abc import Iterable
from functools import cached_property
from typing import Any

import numpy as np

from puzzlecore._core.arguments import Array
from puzzlecore._core.memory import require_memory
from puzzlecore._io.decoding import whole_number
from puzzlecore._io.text.sheet import SPACE, Layout, Sheet
from puzzlecore.debruijn._formats.pieces import SEPARATORS, shared, splitter
from puzzlecore.debruijn._symbols.alphabet import Words
from puzzlecore.debruijn._symbols.lengths import likely_n, misfit
from puzzlecore.errors import InputError

ADVICE = "save the sequence as .npy or .zarr"
CHARACTERS = "one character each"

_PIECES = Layout("", SPACE + b",;", SPACE + b",;", quotes=False, numbers=False)
_MOST_SYMBOLS = 1 << 17  # twice the largest alphabet; more pieces than that are groups


def symbols_in(text: str, letters: str | None) -> tuple[str | Array, str]:
    """Return the symbols, and a note on how they were told apart."""
    if letters is not None:
        return characters_in(text, set(SEPARATORS) - set(letters)), CHARACTERS
    if " ... " in text or " ..., " in text or "\n...\n" in text:
        raise InputError(f"the text has '...' where symbols were left out: {ADVICE}")
    text = text.strip()
    if not any(separator in text for separator in SEPARATORS):
        return text[1:-1] if _is_quoted(text) else text, CHARACTERS
    tokens = _Tokens(text)
    if tokens.are_numbers():
        return tokens.as_array(tokens.numbers, np.int64), "separate numbers"
    if tokens.are_words():
        return tokens.as_array(tokens.distinct, object), "separate words"
    if tokens.are_quoted:
        return "".join(tokens.as_array(tokens.distinct, object)), CHARACTERS
    return characters_in(text, SEPARATORS + "\v\f"), CHARACTERS


def characters_in(text: str, separators: Iterable[str]) -> str:
    for separator in separators:
        text = text.replace(separator, "")
    return text


def words_in(text: str, alphabet: Words) -> tuple[Array, str]:
    """Do as `symbols_in`, for an alphabet of words."""
    require_memory(16 * len(text), "reading this sequence", ADVICE)
    return np.array(shared(splitter(alphabet)(text)), object), "separate words"


class _Tokens:
    """The pieces between separators. Each is a symbol, or else a *group* of characters.

    Groups, such as wrapped lines, are seldom alike. Taken for symbols, they would pass as a
    sequence with n = 1. So tokens are symbols only on good evidence.
    """

    def __init__(self, text: str) -> None:
        sheet = Sheet(text.replace("\u00a0", " "), _PIECES, most_spellings=_MOST_SYMBOLS)
        self._keys, self._count, self.distinct = sheet.cells, len(sheet.cells), sheet.spellings
        self._are_few = len(self.distinct) <= _MOST_SYMBOLS
        self.are_quoted = self._are_few and all(map(_is_quoted, self.distinct))
        if self.are_quoted:
            self.distinct = [token[1:-1] for token in self.distinct]
        self._have_commas = bool(re.search(r"[,;][ \t]*\S", text))

    @cached_property
    def numbers(self) -> list[int | None]:
        return [whole_number(token) for token in self.distinct]

    def as_array(self, values: list[Any], dtype: type) -> Array:
        """Return all the pieces, each as its value among those of the distinct ones."""
        require_memory(8 * self._count, "reading this sequence", ADVICE)
        pieces: Array = np.array(values[::-1], dtype)[self._keys]  # the first has the key -1
        return pieces

    def are_numbers(self) -> bool:
        if not self._may_be_symbols() or not self._are_all_numeric():
            return False
        if self._are_padded():
            return self._count_up() and self._fit_better_than_characters()
        return self._are_listed() or self._recur() or self._count_up()

    def are_words(self) -> bool:
        if not self._may_be_symbols() or (self._are_all_numeric() and not self._are_padded()):
            return False
        are_many = self._recur() or self._recur_without_stutter()
        return (self._are_listed() or are_many) and not self._look_like_groups()

    def _may_be_symbols(self) -> bool:
        """Whether it would make any difference."""
        return self._are_few and self._count > 1 and any(len(token) > 1 for token in self.distinct)

    def _are_all_numeric(self) -> bool:
        return all(number is not None and abs(number) < 2**63 for number in self.numbers)

    def _are_padded(self) -> bool:
        """Whether any has a leading zero, as both the number 07 and the group 0010 have."""
        return any(re.match(r"0\d", token) for token in self.distinct)

    def _are_listed(self) -> bool:
        """Whether commas part them within a line, and one of them comes twice."""
        return self._have_commas and len(self.distinct) < self._count

    def _recur(self) -> bool:
        """Whether there are enough of them for a sequence with n >= 2, less one symbol."""
        return 1 < len(self.distinct) ** 2 <= self._count + 1

    def _recur_without_stutter(self) -> bool:
        """Whether there are just enough for the pairs of two different ones, cyclic or linear."""
        k = len(self.distinct)
        return k > 2 and self._count - k * (k - 1) in (0, 1)

    def _count_up(self) -> bool:
        """Whether they are about the numbers from 0 or 1 on."""
        values = {number or 0 for number in self.numbers}
        return max(values) <= len(values)

    def _fit_better_than_characters(self) -> bool:
        def least_misfit(length: int, k: int) -> float:
            return misfit(length, k, likely_n(length, k))

        as_characters = (
            int(self.as_array([*map(len, self.distinct)], np.int32).sum()),
            len(set("".join(self.distinct))),
        )
        return least_misfit(self._count, len(self.distinct)) < least_misfit(*as_characters)

    def _look_like_groups(self) -> bool:
        """Whether they are equally long but for the last, and spelt with only a few letters."""
        widths = self.as_array([*map(len, self.distinct)], np.int32)[:-1]
        same_width = bool(widths.min() == widths.max())
        return same_width and len(set("".join(self.distinct))) < len(self.distinct)


def _is_quoted(token: str) -> bool:
    quote = token[:1]
    return len(token) > 2 and quote in "'\"" and token.find(quote, 1) == len(token) - 1
