"""The lexicographically least de Bruijn sequence of each alphabet and order."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from puzzlecore._core.arguments import Array, first_outside, integer, integer_array, spell
from puzzlecore._core.memory import allocate, require_memory
from puzzlecore._core.threads import run_all, thread_count
from puzzlecore.debruijn._alphabet import Alphabet, Symbols, as_alphabet
from puzzlecore.debruijn._least import big_ranking, lyndon, ranking
from puzzlecore.errors import InputError
from puzzlecore.lazy import LazyArray

__all__ = ["DeBruijnSequence", "generate", "lyndon_words"]

MAX_N = 256
_WINDOWS_PER_PIECE = 1 << 14


def generate(
    alphabet: Symbols,
    n: int,
    *,
    linear: bool = False,
    out: Array | None = None,
    threads: int | None = None,
) -> Any:
    """Return the sequence in which every window of `n` symbols occurs once, read cyclically.

    An integer alphabet k gives an array of 0..k-1, and `out` may receive it; `str` and `bytes`
    give their own type. `linear` appends the first n - 1 symbols, so that no window wraps.

    >>> generate(2, 3).tolist()
    [0, 0, 0, 1, 0, 1, 1, 1]
    >>> generate("abc", 2, linear=True)
    'aabacbbcca'
    """
    sequence = DeBruijnSequence(alphabet, n)
    length = sequence.length + (sequence.n - 1 if linear else 0)
    return sequence._read(0, length, out, threads)


def lyndon_words(alphabet: Symbols, n: int) -> Iterator[Any]:
    """Iterate, in order, over the words of length `n` that are less than all their rotations.

    >>> list(lyndon_words("01", 4))
    ['0001', '0011', '0111']
    """
    return _lyndon_words(as_alphabet(alphabet), integer(n, "n", 1, MAX_N))


def _lyndon_words(alphabet: Alphabet, n: int) -> Iterator[Any]:
    word, batch = np.zeros(n, np.uint16), np.empty((1024, n), np.uint16)
    if n == 1:  # the one length at which the first prenecklace is itself a Lyndon word
        yield alphabet.spell(alphabet.letters[word])
    while count := lyndon.next_lyndon_words(word, alphabet.size - 1, batch):
        letters = alphabet.spell(alphabet.letters[batch[:count].reshape(-1)])
        yield from (letters[start : start + n] for start in range(0, count * n, n))


class DeBruijnSequence:
    """A sequence of any length, up to 65536 symbols and n = 256. Making one is instant.

    >>> sequence = DeBruijnSequence("abcdefghijklmnopqrstuvwxyz", 8)
    >>> sequence.find("waagxaag")
    625375044
    >>> sequence.window(625375044)
    'waagxaag'
    """

    def __init__(self, alphabet: Symbols, n: int) -> None:
        self._alphabet = as_alphabet(alphabet)
        self._n = integer(n, "n", 1, MAX_N)
        self._length: int = self._alphabet.size**self._n
        self._ranker = ranking if self._length <= 2**64 else big_ranking

    @property
    def alphabet(self) -> Symbols:
        return self._alphabet.symbols

    @property
    def k(self) -> int:
        return self._alphabet.size

    @property
    def n(self) -> int:
        return self._n

    @property
    def length(self) -> int:
        """k to the power n. There is no `len`, which would stop at 2**63 - 1."""
        return self._length

    @property
    def symbols(self) -> LazyArray:
        """The indices 0..k-1 of the symbols: uint8, or uint16 for more than 256."""
        return Stretch(self, 0, self._length)

    def window(self, position: int, length: int | None = None) -> Any:
        """Read `length` symbols, n by default, in the alphabet's type and round the end."""
        position = integer(position, "position")
        if not -self._length <= position < self._length:
            raise IndexError(
                f"position {spell(position)} is outside {self._name}, "
                f"whose length is {spell(self._length)}"
            )
        length = self._n if length is None else integer(length, "length", 0)
        if length >= self._length + self._n:
            raise InputError(
                f"length {spell(length)} is more than {self._name} has: {spell(self._length)} "
                f"symbols, and {self._n - 1} more in its linear form"
            )
        return self._read(position % self._length, length)

    def find(self, window: Any) -> int:
        """Return where a window starts, or -1, without scanning. It may wrap round the end.

        For a window shorter than n, this is its first occurrence.
        """
        symbols = self._alphabet.read(window)
        if symbols is None:
            return -1
        k, spare = self._alphabet.size, self._n - len(symbols)
        if spare > 0:  # the first occurrence is among zeros, since blocks come in order
            padded = ([0] * lead + symbols + [0] * (spare - lead) for lead in range(spare + 1))
            starts = (self._ranker.find(k, word) + lead for lead, word in enumerate(padded))
            return int(min(start % self._length for start in starts))
        position: int = self._ranker.find(k, symbols[: self._n] if spare else symbols)
        if spare and Stretch(self, position, len(symbols)).read().tolist() != symbols:
            return -1
        return position

    def find_many(self, windows: Any, *, threads: int | None = None) -> Array:
        """Find each row of a (B, n) array of symbol indices.

        Positions are uint64, or Python integers in an object array if k**n exceeds 2**64. There
        is no -1 among them, so an index outside the alphabet is an error.
        """
        rows, workers = integer_array(windows, "windows"), thread_count(threads)
        if rows.shape == (0,):
            rows = rows.reshape(0, self._n)
        if rows.ndim != 2 or rows.shape[1] != self._n:
            raise InputError(f"windows must have shape (B, {self._n}), not {rows.shape}")
        if (bad := first_outside(rows, self.k)) is not None:
            raise InputError(
                f"symbol {bad} is not in the alphabet: indices run from 0 to {self.k - 1}"
            )
        if self._ranker is big_ranking:
            return np.array([big_ranking.find(self.k, row) for row in rows.tolist()], object)

        what = f"finding {len(rows)} windows"
        positions = allocate((len(rows),), np.dtype(np.uint64), what, "find fewer at a time")

        def find_piece(start: int) -> None:
            part = slice(start, start + _WINDOWS_PER_PIECE)
            ranking.find_many(self.k, rows[part].astype(np.uint16, order="C"), positions[part])

        run_all(find_piece, range(0, len(rows), _WINDOWS_PER_PIECE), workers)
        return positions

    def __reduce__(self) -> tuple[Any, ...]:
        return DeBruijnSequence, (self.alphabet, self._n)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, DeBruijnSequence):
            return NotImplemented
        return (self.alphabet, self._n) == (other.alphabet, other._n)

    def __hash__(self) -> int:
        return hash((self.alphabet, self._n))

    def __repr__(self) -> str:
        return f"DeBruijnSequence({self.alphabet!r}, {self._n})"

    @property
    def _name(self) -> str:
        return f"B({self.k},{self._n})"

    def _read(
        self, start: int, length: int, out: Array | None = None, threads: int | None = None
    ) -> Any:
        letters = self._alphabet.letters
        if length <= 4096 and out is None and threads is None:  # skip what a long read needs
            out = np.empty(length, letters.dtype)
            self._write(out, start, letters, streaming=False)
            return self._alphabet.spell(out)
        stretch = Stretch(self, start, length, letters)
        if not isinstance(self.alphabet, int):
            if out is not None:
                raise InputError("out needs an integer alphabet: text cannot be written in place")
            what = f"{stretch} as text"
            require_memory(2 * stretch.nbytes, what, "read a window, or stream it with the command")
        return self._alphabet.spell(stretch.read(out=out, threads=threads))

    def _write(self, out: Array, start: int, letters: Array, streaming: bool) -> None:
        while size := min(len(out), self._length - start):
            necklace, skip = (
                self._ranker.seek(self.k, self._n, start) if start else ([0] * self._n, 0)
            )
            lyndon.generate(out[:size], letters, necklace, skip, streaming)
            out, start = out[size:], 0


class Stretch(LazyArray):
    """`length` symbols from `start` on, round the end if need be: indices, or else `letters`."""

    def __init__(
        self, sequence: DeBruijnSequence, start: int, length: int, letters: Array | None = None
    ) -> None:
        # Indices need no more than the alphabet's size, which keeps a pickle small.
        self._sequence = (
            sequence if letters is not None else DeBruijnSequence(sequence.k, sequence.n)
        )
        self._start, self._letters = start, letters
        self.shape = (length,)
        self.dtype = (sequence._alphabet.indices if letters is None else letters).dtype

    def __str__(self) -> str:
        whole = self._start == 0 and self.shape[0] >= self._sequence.length
        return ("the sequence " if whole else "a stretch of ") + self._sequence._name

    def _recipe(self) -> dict[str, Any]:
        sequence = self._sequence
        return {"kind": "de Bruijn symbols", "k": sequence.k, "n": sequence.n, "start": self._start}

    def _fill(self, out: Array, origin: list[int], streaming: bool) -> None:
        sequence = self._sequence
        letters = sequence._alphabet.indices if self._letters is None else self._letters
        sequence._write(out, (self._start + origin[0]) % sequence.length, letters, streaming)
