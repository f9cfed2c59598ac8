"""Tell what the symbols are in text that holds nothing else: characters, numbers or words."""

import re

import numpy as np

from puzzlecore._core.arguments import Array
from puzzlecore._core.memory import require_memory
from puzzlecore._io.decoding import whole_number
from puzzlecore.debruijn._formats.pieces import SEPARATORS, splitter
from puzzlecore.debruijn._symbols.alphabet import Words
from puzzlecore.debruijn._symbols.lengths import likely_n, misfit
from puzzlecore.errors import InputError

ADVICE = "save the sequence as .npy or .zarr"
CHARACTERS = "one character each"

_BYTES_PER_TOKEN = 80  # as a Python string in a list


def symbols_in(text: str, letters: str | None) -> tuple[str | Array, str]:
    """Return the symbols, and a note on how they were told apart."""
    if letters is not None:
        for separator in set(SEPARATORS) - set(letters):
            text = text.replace(separator, "")
        return text, CHARACTERS

    if " ... " in text or " ..., " in text or "\n...\n" in text:
        raise InputError(f"the text has '...' where symbols were left out: {ADVICE}")
    _require_room(text)
    tokens = _Tokens(text)
    if tokens.are_numbers():
        return np.array([tokens.numbers[token] for token in tokens.all]), "separate numbers"
    if tokens.are_words():
        return np.array(tokens.all, object), "separate words"
    return "".join(tokens.all), CHARACTERS


def words_in(text: str, alphabet: Words) -> tuple[Array, str]:
    """Do as `symbols_in`, for an alphabet of words."""
    _require_room(text)
    return np.array(splitter(alphabet)(text), object), "separate words"


def _require_room(text: str) -> None:
    separators = sum(map(text.count, SEPARATORS))
    require_memory(_BYTES_PER_TOKEN * separators, "reading this sequence", ADVICE)


class _Tokens:
    """The pieces between separators. Each is a symbol, or else a *group* of characters.

    Groups, such as wrapped lines, are seldom alike. Taken for symbols, they would pass as a
    sequence with n = 1. So tokens are symbols only on good evidence.
    """

    def __init__(self, text: str) -> None:
        self.all = text.replace(",", " ").replace(";", " ").split()
        if all(map(_is_quoted, set(self.all))):
            self.all = [token[1:-1] for token in self.all]
        self._distinct = set(self.all)
        self._have_commas = bool(re.search(r"[,;][ \t]*\S", text)) if len(self.all) > 1 else False
        self.numbers = {token: whole_number(token) for token in self._distinct}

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
        return len(self.all) > 1 and any(len(token) > 1 for token in self._distinct)

    def _are_all_numeric(self) -> bool:
        return all(number is not None and abs(number) < 2**63 for number in self.numbers.values())

    def _are_padded(self) -> bool:
        """Whether any has a leading zero, as both the number 07 and the group 0010 have."""
        return any(re.match(r"0\d", token) for token in self._distinct)

    def _are_listed(self) -> bool:
        """Whether commas part them within a line, and one of them comes twice."""
        return self._have_commas and len(self._distinct) < len(self.all)

    def _recur(self) -> bool:
        """Whether there are enough of them for a sequence with n >= 2, less one symbol."""
        return 1 < len(self._distinct) ** 2 <= len(self.all) + 1

    def _recur_without_stutter(self) -> bool:
        """Whether there are just enough for the pairs of two different ones, cyclic or linear."""
        k = len(self._distinct)
        return k > 2 and len(self.all) - k * (k - 1) in (0, 1)

    def _count_up(self) -> bool:
        """Whether they are about the numbers from 0 or 1 on."""
        values = {number or 0 for number in self.numbers.values()}
        return max(values) <= len(values)

    def _fit_better_than_characters(self) -> bool:
        def least_misfit(length: int, k: int) -> float:
            return misfit(length, k, likely_n(length, k))

        as_characters = sum(map(len, self.all)), len(set("".join(self._distinct)))
        return least_misfit(len(self.all), len(self._distinct)) < least_misfit(*as_characters)

    def _look_like_groups(self) -> bool:
        """Whether they are equally long but for the last, and spelt with only a few letters."""
        same_width = len({len(token) for token in self.all[:-1]}) == 1
        return same_width and len(set("".join(self._distinct))) < len(self._distinct)


def _is_quoted(token: str) -> bool:
    quote = token[0]
    return len(token) > 2 and quote in "'\"" and token.find(quote, 1) == len(token) - 1
