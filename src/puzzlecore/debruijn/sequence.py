"""The lexicographically least de Bruijn sequence of each alphabet, whole or cut to a length."""

from collections.abc import Iterator, Sequence
from functools import lru_cache, partial
from typing import TYPE_CHECKING, Any, Generic, SupportsIndex, TypeVar, overload

import numpy as np
from numpy.typing import ArrayLike, NDArray

from puzzlecore._core.arguments import Array, integer, integer_array
from puzzlecore._core.threads import thread_count
from puzzlecore._core.words import spell
from puzzlecore._io.files import PathLike
from puzzlecore.debruijn._formats.writing import is_fasta, save_stretch
from puzzlecore.debruijn._least import lyndon
from puzzlecore.debruijn._least.cut_cycle import CutCycle
from puzzlecore.debruijn._least.cycle import LeastCycle
from puzzlecore.debruijn._symbols.alphabet import (
    MAX_N,
    Alphabet,
    Indices,
    Symbols,
    Words,
    as_alphabet,
)
from puzzlecore.debruijn._symbols.lengths import least_n
from puzzlecore.debruijn._symbols.stretch import IndexedCycle, Stretch, spelt_stretch
from puzzlecore.errors import InputError, OutOfRangeError
from puzzlecore.lazy import LazyArray

if TYPE_CHECKING:
    from distributed import Client

__all__ = ["DeBruijnSequence", "generate", "lyndon_words"]

Spelt = TypeVar("Spelt", covariant=True)  # what an alphabet spells its symbols as
Text = TypeVar("Text", str, bytes)

_LYNDON_WORDS_PER_BATCH = 1024
# Cutting takes milliseconds, and a worker is sent the same cycle with each of its tasks.
_cut_cycle = lru_cache(maxsize=16)(CutCycle)


@overload
def generate(
    alphabet: Text,
    n: int,
    *,
    length: int | None = ...,
    linear: bool = ...,
    out: None = ...,
    threads: int | None = ...,
) -> Text: ...
@overload
def generate(
    alphabet: int,
    n: int,
    *,
    length: int | None = ...,
    linear: bool = ...,
    out: Array | None = ...,
    threads: int | None = ...,
) -> Indices: ...
@overload
def generate(
    alphabet: Words,
    n: int,
    *,
    length: int | None = ...,
    linear: bool = ...,
    out: None = ...,
    threads: int | None = ...,
) -> list[str]: ...
def generate(
    alphabet: Symbols,
    n: int,
    *,
    length: int | None = None,
    linear: bool = False,
    out: Array | None = None,
    threads: int | None = None,
) -> Indices | str | bytes | list[str]:
    """Make the least cycle in which every window of `n` symbols occurs once.

    Parameters
    ----------
    alphabet : int, str, bytes or list of str
        A number k for the symbols 0..k-1, or the letters or words in order.
    n : int
        The length of a window.
    length : int, optional
        Cut the cycle to this length, at most k**n. Some windows are then missing, and none repeats.
    linear : bool
        Whether to append the first n - 1 symbols, so that no window wraps round the end.
    out : numpy.ndarray, optional
        Where to write the result, if `alphabet` is a number.
    threads : int, optional
        By default, as many as the process has cores.

    Returns
    -------
    numpy.ndarray, str, bytes or list of str
        In the type of the alphabet. An array is uint8, or uint16 for more than 256 symbols.

    Examples
    --------
    >>> generate(2, 3).tolist()
    [0, 0, 0, 1, 0, 1, 1, 1]
    >>> generate("abc", 2, linear=True)
    'aabacbbcca'
    >>> generate("01", 4, length=11)
    '00110101111'
    """
    letters = as_alphabet(alphabet)
    cycle = _cycle_of(letters.size, n, length)
    size = cycle.length + cycle.n - 1 if linear else cycle.length
    result: Indices | str | bytes | list[str] = spelt_stretch(cycle, letters, 0, size, out, threads)
    return result


def _cycle_of(k: int, n: int, length: int | None) -> IndexedCycle:
    whole = LeastCycle(k, integer(n, "n", 1, MAX_N))
    if length is None or (length := integer(length, "length", 1)) == whole.length:
        return whole
    if length > whole.length:
        advice = (
            f"use n = {least_n(length, k)}" if k > 1 and length <= 2**64 else "use more symbols"
        )
        raise InputError(
            f"a cycle of {spell(length)} would repeat a window, since {whole} has only "
            f"{spell(whole.length)}: {advice}"
        )
    return _cut_cycle(k, whole.n, length)


@overload
def lyndon_words(alphabet: Text, n: int) -> Iterator[Text]: ...
@overload
def lyndon_words(alphabet: int, n: int) -> Iterator[Indices]: ...
@overload
def lyndon_words(alphabet: Words, n: int) -> Iterator[list[str]]: ...
def lyndon_words(alphabet: Symbols, n: int) -> Iterator[Indices | str | bytes | list[str]]:
    """Iterate, in order, over the words that are less than all their rotations.

    Parameters
    ----------
    alphabet : int, str, bytes or list of str
        As for `generate`.
    n : int
        The length of the words.

    Returns
    -------
    iterator of numpy.ndarray, str, bytes or list of str

    Examples
    --------
    >>> list(lyndon_words("01", 4))
    ['0001', '0011', '0111']
    """
    return _lyndon_words(as_alphabet(alphabet), integer(n, "n", 1, MAX_N))


def _lyndon_words(alphabet: Alphabet, n: int) -> Iterator[Any]:
    word, batch = np.zeros(n, np.uint16), np.empty((_LYNDON_WORDS_PER_BATCH, n), np.uint16)
    if n == 1:  # the kernel lists what follows the word of zeros, which is a Lyndon word only here
        yield alphabet.spell(alphabet.letters[word])
    while count := lyndon.next_lyndon_words(word, alphabet.size - 1, batch):
        letters = alphabet.spell(alphabet.letters[batch[:count].reshape(-1)])
        yield from (letters[start : start + n] for start in range(0, count * n, n))


class DeBruijnSequence(Generic[Spelt]):
    """The sequence that `generate` makes, of any length. Making one is instant.

    Parameters
    ----------
    alphabet : int, str, bytes or list of str
        A number k for the symbols 0..k-1, or the letters or words in order: at most 65,536.
    n : int
        The length of a window: at most 256.
    length : int, optional
        Cut the cycle to this length, at most k**n. Some windows are then missing, and none repeats.

    Examples
    --------
    >>> sequence = DeBruijnSequence("abcdefghijklmnopqrstuvwxyz", 8)
    >>> sequence.find("waagxaag")
    625375044
    >>> sequence.window(625375044)
    'waagxaag'
    """

    @overload
    def __init__(
        self: "DeBruijnSequence[Indices]", alphabet: int, n: int, *, length: int | None = ...
    ) -> None: ...
    @overload
    def __init__(
        self: "DeBruijnSequence[str]", alphabet: str, n: int, *, length: int | None = ...
    ) -> None: ...
    @overload
    def __init__(
        self: "DeBruijnSequence[bytes]", alphabet: bytes, n: int, *, length: int | None = ...
    ) -> None: ...
    @overload
    def __init__(
        self: "DeBruijnSequence[list[str]]", alphabet: Words, n: int, *, length: int | None = ...
    ) -> None: ...
    def __init__(self, alphabet: Symbols, n: int, *, length: int | None = None) -> None:
        self._alphabet = as_alphabet(alphabet)
        self._cycle = _cycle_of(self._alphabet.size, n, length)

    @property
    def alphabet(self) -> Symbols:
        """The alphabet, as it was given; words as a tuple."""
        return self._alphabet.symbols

    @property
    def k(self) -> int:
        """The number of symbols in the alphabet."""
        return self._cycle.k

    @property
    def n(self) -> int:
        """The length of a window."""
        return self._cycle.n

    @property
    def length(self) -> int:
        """k**n, unless it was cut. There is no `len`, which would stop at 2**63 - 1."""
        return self._cycle.length

    @property
    def symbols(self) -> LazyArray:
        """The indices 0..k-1 of the symbols: uint8, or uint16 for more than 256."""
        return self.stretch(0, self.length)

    def stretch(self, position: int, length: int) -> LazyArray:
        """Take a part of `symbols` that may wrap round the end, without computing it.

        Parameters
        ----------
        position : int
            Where it starts; a negative one counts from the end.
        length : int
            At most that of the linear form, ``self.length + n - 1``.

        Returns
        -------
        LazyArray
            The indices of the symbols.

        Examples
        --------
        >>> DeBruijnSequence("ab", 3).stretch(-2, 4)[:].tolist()
        [1, 1, 0, 0]
        """
        return _Symbols(self._cycle, *self._span(position, length), self._alphabet.indices)

    def window(
        self, position: int, length: int | None = None, *, threads: int | None = None
    ) -> Spelt:
        """Read some symbols, round the end if need be.

        Parameters
        ----------
        position : int
            Where they start; a negative one counts from the end.
        length : int, optional
            By default n. At most that of the linear form, ``self.length + n - 1``.
        threads : int, optional
            By default, as many as the process has cores.

        Returns
        -------
        numpy.ndarray, str, bytes or list of str
            In the type of the alphabet.
        """
        span = self._span(position, self.n if length is None else length)
        window: Spelt = spelt_stretch(self._cycle, self._alphabet, *span, threads=threads)
        return window

    def find(self, window: str | bytes | Words | Sequence[SupportsIndex] | Array) -> int:
        """Find where some symbols stand, without scanning. They may wrap round the end.

        Parameters
        ----------
        window : str, bytes, list of str or sequence of int
            Symbols in the type of the alphabet: n of them, or any other number.

        Returns
        -------
        int
            The first position, or -1 if there is none.

        Raises
        ------
        InputError
            If the cycle is cut, and the window is so short that it has over 2**20 endings to try.
        """
        symbols, cycle = self._alphabet.read(window), self._cycle
        if symbols is None:
            return -1
        if len(symbols) <= cycle.n:
            return cycle.find(symbols)
        if (position := cycle.find(symbols[: cycle.n])) < 0:
            return -1
        there = Stretch(cycle, position, len(symbols), self._alphabet.indices)
        return position if there.read().tolist() == symbols else -1

    def find_many(
        self, windows: ArrayLike, *, threads: int | None = None
    ) -> NDArray[np.uint64 | np.object_]:
        """Find many windows at once.

        Parameters
        ----------
        windows : array_like
            Indices of symbols, with shape (B, n).
        threads : int, optional
            By default, as many as the process has cores.

        Returns
        -------
        numpy.ndarray
            Positions as uint64, or as Python integers if the length exceeds 2**64. A window that
            a cut cycle lacks gets 2**64 - 1, which is -1 as int64.

        Raises
        ------
        InputError
            If an index is outside the alphabet.
        """
        rows, workers = integer_array(windows, "windows"), thread_count(threads)
        if rows.shape == (0,):
            rows = rows.reshape(0, self.n)
        if rows.ndim != 2 or rows.shape[1] != self.n:
            raise InputError(f"windows must have shape (B, {self.n}), not {rows.shape}")
        self._alphabet.check_indices(rows)
        return self._cycle.find_many(rows, workers)

    def save(
        self,
        path: PathLike,
        *,
        start: int = 0,
        length: int | None = None,
        newline: bool = True,
        threads: int | None = None,
        client: "Client | str | None" = None,
        overwrite: bool = False,
    ) -> None:
        """Stream the sequence, or a stretch of it, to a file.

        Parameters
        ----------
        path : str or path-like
            A .txt file, or "-" for standard output, gets letters, digits, or numbers or words
            between spaces. A .fa or .fasta file is FASTA. A .npy file or .zarr store gets indices.
        start : int
            The first position.
        length : int, optional
            By default, up to the end. More wraps round: n - 1 more is the linear form, and the
            default for FASTA, whose readers do not wrap.
        newline : bool
            Whether plain text ends in one.
        threads, client, overwrite
            As for `puzzlecore.storage.save`.
        """
        start, _ = self._span(start, 0)
        end = self.length + self.n - 1 if is_fasta(path) else self.length
        start, length = self._span(start, end - start if length is None else length)
        title = f"{self._cycle} de Bruijn sequence"
        if self._is_cut:  # "B(k,n)" would tell a reader to expect every window
            title = f"de Bruijn cycle cut to {self.length} symbols, n = {self.n}"
        save_stretch(
            _Symbols(self._cycle, start, length, self._alphabet.indices),
            self._alphabet,
            path,
            title=f"{title} from position {start}" if start else title,
            newline=newline,
            threads=threads,
            client=client,
            overwrite=overwrite,
        )

    def __reduce__(self) -> tuple[Any, ...]:
        make = partial(DeBruijnSequence, length=self.length) if self._is_cut else DeBruijnSequence
        return make, (self.alphabet, self.n)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, DeBruijnSequence):
            return NotImplemented
        return (self.alphabet, self.n, self.length) == (other.alphabet, other.n, other.length)

    def __hash__(self) -> int:
        return hash((self.alphabet, self.n, self.length))

    def __repr__(self) -> str:
        length = f", length={self.length}" if self._is_cut else ""
        return f"DeBruijnSequence({self.alphabet!r}, {self.n}{length})"

    @property
    def _is_cut(self) -> bool:
        return isinstance(self._cycle, CutCycle)

    def _span(self, position: int, length: int) -> tuple[int, int]:
        """Check a position and a length, and return them with the position counted from 0."""
        cycle, position = self._cycle, integer(position, "position")
        if not -cycle.length <= position < cycle.length:
            raise OutOfRangeError(
                f"position {spell(position)} is outside {cycle}, "
                f"whose length is {spell(cycle.length)}"
            )
        length = integer(length, "length", 0)
        if length >= cycle.length + cycle.n:
            raise InputError(
                f"length {spell(length)} is more than {cycle} has: {spell(cycle.length)}, "
                f"and {cycle.n - 1} more in its linear form"
            )
        return position % cycle.length, length


class _Symbols(Stretch):
    """A stretch of indices, as users get it: it pickles as the call that makes it."""

    cycle: IndexedCycle

    def __reduce__(self) -> tuple[Any, ...]:
        # Indices need no more of the alphabet than its size, which keeps the pickle small.
        sequence = DeBruijnSequence(self.cycle.k, self.cycle.n, length=self.cycle.length)
        return DeBruijnSequence.stretch, (sequence, self.start, self.shape[0])
