"""Anybody's sequence, of any type, as pieces of indices into its alphabet."""

from collections.abc import Iterator
from contextlib import closing, suppress
from typing import Any

import numpy as np

from puzzlecore._core import progress
from puzzlecore._core.arguments import Array
from puzzlecore._core.threads import map_ordered
from puzzlecore._core.words import spell
from puzzlecore._io import any_array
from puzzlecore._io.labels import plain_label
from puzzlecore.debruijn._symbols.alphabet import MAX_SIZE, Symbols, as_alphabet, code_points
from puzzlecore.errors import InputError, TooLargeError
from puzzlecore.verdict import Verdict

PIECE = 1 << 22  # symbols
_COUNTABLE = 1 << 21  # values below this are told apart by counting, which beats sorting


class Candidate:
    """A sequence to judge. Its *values* are integers: its own, code points, or words' numbers.

    `letters` is the values of its alphabet, sorted; a symbol's *index* is its place among them.
    """

    def __init__(self, sequence: Any, alphabet: Symbols | None, threads: int) -> None:
        self.text = sequence if isinstance(sequence, str) else None
        self.threads = threads
        self._is_bytes = isinstance(sequence, bytes | bytearray)
        self._words: list[Any] | None = None  # what each value stands for, if not for itself
        symbols = None if alphabet is None else as_alphabet(alphabet).symbols
        self._has_words = isinstance(symbols, tuple)
        self._values = self._as_values(sequence, isinstance(symbols, str | bytes | tuple))
        self.length: int = self._values.shape[0]
        if self.length > any_array.MAX_VERIFIED:
            raise TooLargeError(f"{spell(self.length)} symbols are more than can be verified, 2^42")
        self._alphabet = alphabet
        self.letters = np.empty(0, np.int64)

    def find_letters(self) -> None:
        """Take the given alphabet, or else read the whole sequence for the symbols that occur."""
        self.letters = self._occurring() if self._alphabet is None else self._given(self._alphabet)

    def values(self, start: int, stop: int) -> Array:
        """Return the values from `start` to `stop`, which may be round the end."""
        values = any_array.read_piece(self._values, (slice(start, min(stop, self.length)),))
        if (beyond := stop - self.length) <= 0:
            return values
        return np.concatenate([values, np.resize(self.values(0, min(beyond, self.length)), beyond)])

    def pieces(self) -> Iterator[Array]:
        """Yield all the values in order, read ahead on threads."""

        def read(start: int) -> Array:
            return self.values(start, min(start + PIECE, self.length))

        with closing(map_ordered(read, range(0, self.length, PIECE), self.threads)) as pieces:
            yield from pieces

    def indices(self, values: Array) -> Array | None:
        """Return the indices of some values as a new array, or None if one of them is foreign."""
        k, low, high = len(self.letters), int(self.letters[0]), int(self.letters[-1])
        kind = np.uint8 if k <= 256 else np.uint16
        if values.dtype == np.uint8 and k < 256 and 0 <= low <= high < 256:
            if high - low + 1 == k:
                indices = values - np.uint8(low)
            else:
                table = np.full(256, k, np.uint8)
                table[self.letters] = np.arange(k)
                indices = np.frombuffer(values.tobytes().translate(table.tobytes()), np.uint8)
        elif high - low + 1 == k and low <= int(values.min()) and int(values.max()) <= high:
            indices = values.astype(kind)
            indices -= kind(low % (np.iinfo(kind).max + 1))  # both wrap, so the difference is true
        else:
            indices = np.minimum(np.searchsorted(self.letters, values), k - 1).astype(kind)
            if (self.letters[indices] != values).any():
                return None
        return indices if int(indices.max()) < k else None  # on the copy, which nobody can change

    def first_foreign(self, values: Array) -> int:
        return int(np.isin(values, self.letters).argmin())

    def foreign_symbol(self, values: Array, start: int) -> Verdict:
        """Name the first foreign one of some values that begin at `start`."""
        at = self.first_foreign(values)
        reason = f"{self.show(values[at : at + 1])} at position {start + at} is not in the alphabet"
        return Verdict(False, reason, (start + at,))

    def labels(self) -> list[Any]:
        """Return the `label_of` each index's symbol."""
        letters = self.letters.tolist()
        if self._words is not None:
            return [self.label_of(self._words[value]) for value in letters]
        if self.text is not None or self._is_bytes:
            return [plain_label(chr(value)) for value in letters]
        if self._alphabet is None:
            return list(letters)
        return list(map(self.label_of, as_alphabet(self._alphabet).names))

    def label_of(self, symbol: Any) -> Any:
        """Make "1" and 1 alike. So is "01", unless an alphabet of words says how each is spelt."""
        if self._has_words:
            return str(plain_label(symbol, text_may_be_a_number=False))
        return plain_label(symbol)

    def show(self, values: Array) -> str:
        """Write some values for a message, as the sequence itself has them."""
        if self.text is not None:
            return repr("".join(map(chr, values.tolist())))
        if self._is_bytes:
            return repr(bytes(values.tolist()))
        return repr([self._words[value] for value in values] if self._words else values.tolist())

    def _as_values(self, sequence: Any, has_letters: bool) -> Any:
        """Return something that slices like a row of integers."""
        if isinstance(sequence, str | bytes | bytearray):
            return code_points(sequence)
        row = _as_row(sequence)
        if row.dtype.kind in "iu":
            return row
        row = np.asarray(row)
        if row.dtype.kind == "b":
            return row.astype(np.uint8)

        numbers: dict[Any, int] = {}
        try:
            values = np.array(
                [numbers.setdefault(item, len(numbers)) for item in row.tolist()], int
            )
        except TypeError:
            raise InputError("a sequence is one row of symbols, not a list of lists") from None
        # Beside an alphabet of letters, "1" is a letter. Anywhere else it is the number.
        words = [plain_label(item, text_may_be_a_number=not has_letters) for item in numbers]
        if all(isinstance(word, int) for word in words):
            with suppress(OverflowError):
                return np.array(words, np.int64)[values]
        self._words = list(dict.fromkeys(words))
        place_of = {word: place for place, word in enumerate(self._words)}
        return np.array([place_of[word] for word in words])[values]

    def _occurring(self) -> Array:
        found: set[int] = set()
        with progress.task("reading", self.length) as advance:
            for values in self.pieces():
                found |= _distinct(values, known=found)
                if len(found) > MAX_SIZE:
                    raise InputError(f"the sequence has more than {MAX_SIZE} distinct symbols")
                advance(len(values))
        return np.array(sorted(found), self._values.dtype)

    def _given(self, symbols: Symbols) -> Array:
        alphabet = as_alphabet(symbols)
        letters, is_size = alphabet.letters.tolist(), isinstance(alphabet.symbols, int)
        if self._words is not None:
            wanted = letters if is_size else alphabet.names
            place_of = {word: place for place, word in enumerate(self._words)}
            letters = [place_of.setdefault(word, len(place_of)) for word in wanted]
            self._words = list(place_of)
        elif isinstance(alphabet.symbols, tuple) and (self.text is not None or self._is_bytes):
            raise TypeError("with an alphabet of words, a sequence is a list of them, not text")
        elif is_size and alphabet.size <= 10 and self._is_written_in_digits():
            letters = [ord("0") + digit for digit in letters]
        elif not is_size and self.text is None and not self._is_bytes:
            letters = list(range(alphabet.size))  # an array holds indices, as `symbols` does
        return np.sort(np.array(letters, np.int64))

    def _is_written_in_digits(self) -> bool:
        return self.text is not None or (self._is_bytes and self._values[:1].tobytes().isdigit())


def _as_row(sequence: Any) -> Any:
    if not any_array.is_array(sequence):
        if not isinstance(sequence, list | tuple | range):
            raise TypeError(
                f"a sequence is text, a list or an array, not {type(sequence).__name__}"
            )
        try:
            sequence = np.array(sequence)
        except ValueError:
            raise InputError("a sequence is one row of symbols, not a list of lists") from None
    if len(sequence.shape) != 1:
        advice = ": for a grid, give `block=`" if len(sequence.shape) == 2 else ""
        raise InputError(f"a sequence is one row of symbols, not of shape {sequence.shape}{advice}")
    if sequence.dtype.kind == "V":
        raise InputError("a sequence holds one symbol per place, not records")
    return sequence


def _distinct(values: Array, known: set[int]) -> set[int]:
    """Return the values that occur. Those that are `known` may be left out, which is quicker."""
    low, high = int(values.min()), int(values.max())
    if high - low < len(known) and known.issuperset(range(low, high + 1)):
        return set()
    if values.dtype == np.uint8:
        unknown = values.tobytes().translate(None, bytes(known))
        return {value for value in range(low, high + 1) if value in unknown}
    if low >= 0 and high < _COUNTABLE:
        return set(np.flatnonzero(np.bincount(values.astype(np.intp))).tolist())
    return set(np.unique(values).tolist())
