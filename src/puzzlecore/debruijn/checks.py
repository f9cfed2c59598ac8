"""Check anybody's sequence against the definition, with one bit per window."""

from collections.abc import Iterator
from contextlib import closing
from typing import Any

import numpy as np

from puzzlecore._core import progress
from puzzlecore._core.arguments import Array, integer, spell
from puzzlecore._core.memory import require_memory
from puzzlecore._core.threads import map_ordered, thread_count
from puzzlecore._io import any_array
from puzzlecore.debruijn._alphabet import MAX_SIZE, Symbols, as_alphabet, code_points
from puzzlecore.debruijn.sequence import MAX_N, DeBruijnSequence
from puzzlecore.errors import InputError, TooLargeError
from puzzlecore.verdict import Verdict

__all__ = ["verify"]

_PIECE = 1 << 22
_DASHES = "‐‑‒–—―−"


def verify(sequence: Any, n: int | None = None, *, alphabet: Symbols | None = None) -> Verdict:
    """Check that every window of `n` symbols occurs exactly once; if not, name one that does not.

    `sequence` is text, bytes, a list, an array or a lazy array, cyclic or linear. The alphabet
    defaults to the symbols that occur, and `n` to what best fits the length.

    >>> bool(verify("00010111")), bool(verify("0001011100"))
    (True, True)
    >>> print(verify("00011011"))
    invalid: the window '011' at position 5 has occurred before
    """
    return Candidate(sequence, n, alphabet).verdict()


class Candidate:
    """A sequence to be judged, with the `k`, `n` and form that it is taken to have."""

    def __init__(self, sequence: Any, n: int | None, alphabet: Symbols | None) -> None:
        n = None if n is None else integer(n, "n", 1, MAX_N)
        self._text = sequence if isinstance(sequence, str) else None
        self._names: list[Any] | None = None  # of the values, for a list of words
        self._is_bytes = isinstance(sequence, bytes | bytearray)
        self._values = self._as_values(sequence)
        self.length: int = self._values.shape[0]
        if self.length > any_array.MAX_VERIFIED:
            raise TooLargeError(f"{spell(self.length)} symbols are more than can be verified, 2^42")
        require_memory(self.length // 8, f"checking {self.length} windows", "use a larger machine")

        self._letters = self._occurring() if alphabet is None else self._given(alphabet)
        self.k = len(self._letters)
        self.n = self._likely_order() if n is None else n
        self._windows: int = self.k**self.n
        # A wrong length is read in the form that it is nearer to.
        self.linear = self.n > 1 and 2 * (self.length - self._windows) >= self.n

    def verdict(self) -> Verdict:
        if self.length == 0:
            return Verdict(False, "the sequence is empty")
        wanted = self._windows + (self.n - 1) * self.linear
        fault = self._first_fault()
        if fault is None and self.length == wanted:
            return Verdict(True)
        reasons = [] if fault is None else [fault.reason]
        if self.length != wanted:
            reasons.append(
                f"{self.k} symbols with n = {self.n} need a length of {spell(self._windows)}, "
                f"or {spell(self._windows + self.n - 1)} if linear, not {self.length}"
            )
        reasons.append(dash_hint(self._text or ""))
        return Verdict(
            False, "; ".join(filter(None, reasons)), fault.where if fault is not None else None
        )

    def _first_fault(self) -> Verdict | None:
        from puzzlecore.debruijn._verifier import loops

        # A sequence far too short for its n is refused for its length alone.
        searchable = self._windows <= max(2 * self.length, 1 << 24)
        seen = np.zeros(self._windows // 8 + 1 if searchable else 0, np.uint8)
        with progress.task("verifying", self.length) as advance:
            start, carried = 0, np.empty(0, np.uint16)
            for values in self._pieces(wrap=0 if self.linear else self.n - 1):
                indices = self._indices(values)
                if isinstance(indices, int):
                    position, symbol = start + len(carried) + indices, values[indices : indices + 1]
                    reason = f"{self._show(symbol)} at position {position} is not in the alphabet"
                    return Verdict(False, reason, (position,))
                symbols = np.concatenate([carried, indices])
                done = max(0, len(symbols) - self.n + 1)
                if (
                    searchable
                    and done
                    and (at := loops.mark_windows(symbols, self.k, self.n, seen)) >= 0
                ):
                    window = self._show(self._letters[symbols[at : at + self.n]])
                    reason = f"the window {window} at position {start + at} has occurred before"
                    return Verdict(False, reason, (start + at,))
                start, carried = start + done, symbols[done:]
                advance(len(values))
        if searchable and start < self._windows:
            number = loops.first_unmarked(seen)
            missing = [number // self.k**place % self.k for place in reversed(range(self.n))]
            return Verdict(False, f"the window {self._show(self._letters[missing])} is missing")
        return None

    def _pieces(self, wrap: int = 0) -> Iterator[Array]:
        """Yield the values in order, then the first `wrap` of them again."""

        def read(start: int) -> Array:
            return any_array.read_piece(
                self._values, (slice(start, min(start + _PIECE, self.length)),)
            )

        starts = range(0, self.length, _PIECE)
        with closing(map_ordered(read, starts, min(2, thread_count(None)))) as pieces:
            yield from pieces
        if wrap:
            yield np.resize(
                any_array.read_piece(self._values, (slice(min(wrap, self.length)),)), wrap
            )

    def _indices(self, values: Array) -> Array | int:
        """Return each value's index in the alphabet, or else the place of the first foreign one."""
        low, high = int(self._letters[0]), int(self._letters[-1])
        if high - low + 1 == self.k and low <= int(values.min()) and int(values.max()) <= high:
            return values.astype(np.uint16) - np.uint16(low % 65536)  # wraps to the true difference
        indices = np.minimum(np.searchsorted(self._letters, values), self.k - 1)
        known = self._letters[indices] == values
        return indices.astype(np.uint16) if known.all() else int(known.argmin())

    def _as_values(self, sequence: Any) -> Any:
        """Return something that slices like a row of integers."""
        if isinstance(sequence, DeBruijnSequence):
            return sequence.symbols
        if isinstance(sequence, str | bytes | bytearray):
            return code_points(sequence)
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
            raise InputError(f"a sequence is one row of symbols, not of shape {sequence.shape}")
        if sequence.dtype.kind == "V":
            raise InputError("a sequence holds one symbol per place, not records")
        if sequence.dtype.kind in "iu":
            return sequence
        numbers: dict[Any, int] = {}
        values = [numbers.setdefault(name, len(numbers)) for name in np.asarray(sequence).tolist()]
        self._names = list(numbers)
        return np.array(values, np.int64)

    def _occurring(self) -> Array:
        found = np.empty(0, self._values.dtype)
        with progress.task("reading", self.length) as advance:
            for values in self._pieces():
                low, high = int(values.min()), int(values.max())
                covered = len(found) and found[0] <= low and high <= found[-1]
                if not (covered and int(found[-1]) - int(found[0]) + 1 == len(found)):
                    small = high - low < 1 << 21 and 0 <= low < 1 << 21
                    new = np.flatnonzero(np.bincount(values.astype(np.intp))) if small else values
                    found = np.union1d(found, new.astype(found.dtype))
                if len(found) > MAX_SIZE:
                    raise InputError(f"the sequence has more than {MAX_SIZE} distinct symbols")
                advance(len(values))
        return found

    def _given(self, symbols: Symbols) -> Array:
        alphabet = as_alphabet(symbols)
        letters = alphabet.letters.tolist()
        if self._names is not None:  # words or characters in a list
            names = list(symbols) if isinstance(symbols, str) else letters
            self._names += [name for name in names if name not in self._names]
            letters = [self._names.index(name) for name in names]
        elif isinstance(alphabet.symbols, int) and self._text is not None and alphabet.size <= 10:
            letters = [ord("0") + digit for digit in letters]
        elif not isinstance(alphabet.symbols, int) and self._text is None and not self._is_bytes:
            letters = list(range(alphabet.size))  # an array holds indices, as `symbols` does
        return np.sort(np.array(letters, np.int64))

    def _likely_order(self) -> int:
        if self.k <= 1:  # any run of one symbol fits some n, but a file of zeros is a mistake
            return 1

        def misfit(n: int) -> float:
            lengths = self.k**n, self.k**n + n - 1
            return float(min(max(self.length / length, length / self.length) for length in lengths))

        return min(range(1, 44), key=misfit) if self.length else 1

    def _show(self, values: Array) -> str:
        if self._text is not None:
            return repr("".join(map(chr, values.tolist())))
        if self._is_bytes:
            return repr(bytes(values.tolist()))
        shown = [self._names[value] for value in values] if self._names else values.tolist()
        return repr(shown)


def dash_hint(text: str) -> str:
    """Explain a typographic dash, if `text` has one."""
    for dash in _DASHES:
        if dash in text:
            return (
                f"it contains {dash} (U+{ord(dash):04X}), which a word processor makes of "
                "one or more hyphens: type them again as plain -"
            )
    return ""
