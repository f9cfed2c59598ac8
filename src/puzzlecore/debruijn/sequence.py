"""The lexicographically least de Bruijn sequence of each alphabet and window length."""

from collections.abc import Iterator, Sequence
from itertools import chain
from typing import TYPE_CHECKING, Any, Generic, SupportsIndex, TypeVar, overload

import numpy as np
from numpy.typing import ArrayLike, NDArray

from puzzlecore import storage
from puzzlecore._core.arguments import Array, first_outside, integer, integer_array
from puzzlecore._core.threads import thread_count
from puzzlecore._core.words import spell
from puzzlecore._io import files
from puzzlecore._io.files import PathLike
from puzzlecore.debruijn._alphabet import MAX_N, Alphabet, Indices, Symbols, as_alphabet
from puzzlecore.debruijn._formats.writing import text_bands
from puzzlecore.debruijn._least import lyndon
from puzzlecore.debruijn._least.cycle import LeastCycle
from puzzlecore.debruijn._stretch import Cycle, Stretch, spelt_stretch
from puzzlecore.errors import InputError, OutOfRangeError
from puzzlecore.lazy import LazyArray

if TYPE_CHECKING:
    from distributed import Client

__all__ = ["DeBruijnSequence", "generate", "lyndon_words"]

Spelt = TypeVar("Spelt", covariant=True)  # what an alphabet spells its symbols as
Text = TypeVar("Text", str, bytes)

_LYNDON_WORDS_PER_BATCH = 1024


@overload
def generate(
    alphabet: Text, n: int, *, linear: bool = ..., out: None = ..., threads: int | None = ...
) -> Text: ...
@overload
def generate(
    alphabet: int, n: int, *, linear: bool = ..., out: Array | None = ..., threads: int | None = ...
) -> Indices: ...
def generate(
    alphabet: Symbols,
    n: int,
    *,
    linear: bool = False,
    out: Array | None = None,
    threads: int | None = None,
) -> Indices | str | bytes:
    """Make the least cycle in which every window of `n` symbols occurs once.

    Parameters
    ----------
    alphabet : int, str or bytes
        A number k for the symbols 0..k-1, or the letters in order.
    n : int
        The length of a window.
    linear : bool
        Whether to append the first n - 1 symbols, so that no window wraps round the end.
    out : numpy.ndarray, optional
        Where to write the result, if `alphabet` is a number.
    threads : int, optional
        By default, as many as the process has cores.

    Returns
    -------
    numpy.ndarray, str or bytes
        In the type of the alphabet. An array is uint8, or uint16 for more than 256 symbols.

    Examples
    --------
    >>> generate(2, 3).tolist()
    [0, 0, 0, 1, 0, 1, 1, 1]
    >>> generate("abc", 2, linear=True)
    'aabacbbcca'
    """
    letters = as_alphabet(alphabet)
    cycle = LeastCycle(letters.size, integer(n, "n", 1, MAX_N))
    length = cycle.length + cycle.n - 1 if linear else cycle.length
    result: Indices | str | bytes = spelt_stretch(cycle, letters, 0, length, out, threads)
    return result


@overload
def lyndon_words(alphabet: Text, n: int) -> Iterator[Text]: ...
@overload
def lyndon_words(alphabet: int, n: int) -> Iterator[Indices]: ...
def lyndon_words(alphabet: Symbols, n: int) -> Iterator[Indices | str | bytes]:
    """Iterate, in order, over the words that are less than all their rotations.

    Parameters
    ----------
    alphabet : int, str or bytes
        As for `generate`.
    n : int
        The length of the words.

    Returns
    -------
    iterator of numpy.ndarray, str or bytes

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
    alphabet : int, str or bytes
        A number k for the symbols 0..k-1, or the letters in order: at most 65,536.
    n : int
        The length of a window: at most 256.

    Examples
    --------
    >>> sequence = DeBruijnSequence("abcdefghijklmnopqrstuvwxyz", 8)
    >>> sequence.find("waagxaag")
    625375044
    >>> sequence.window(625375044)
    'waagxaag'
    """

    @overload
    def __init__(self: "DeBruijnSequence[Indices]", alphabet: int, n: int) -> None: ...
    @overload
    def __init__(self: "DeBruijnSequence[str]", alphabet: str, n: int) -> None: ...
    @overload
    def __init__(self: "DeBruijnSequence[bytes]", alphabet: bytes, n: int) -> None: ...
    def __init__(self, alphabet: Symbols, n: int) -> None:
        self._alphabet = as_alphabet(alphabet)
        self._cycle: Cycle = LeastCycle(self._alphabet.size, integer(n, "n", 1, MAX_N))

    @property
    def alphabet(self) -> Symbols:
        """The alphabet, as it was given."""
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
        """k to the power n. There is no `len`, which would stop at 2**63 - 1."""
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

    def window(self, position: int, length: int | None = None) -> Spelt:
        """Read some symbols, round the end if need be.

        Parameters
        ----------
        position : int
            Where they start; a negative one counts from the end.
        length : int, optional
            By default n. At most that of the linear form, ``self.length + n - 1``.

        Returns
        -------
        numpy.ndarray, str or bytes
            In the type of the alphabet.
        """
        span = self._span(position, self.n if length is None else length)
        window: Spelt = spelt_stretch(self._cycle, self._alphabet, *span)
        return window

    def find(self, window: str | bytes | Sequence[SupportsIndex] | Array) -> int:
        """Find where some symbols stand, without scanning. They may wrap round the end.

        Parameters
        ----------
        window : str, bytes or sequence of int
            Symbols in the type of the alphabet: n of them, or any other number.

        Returns
        -------
        int
            The first position, or -1 if there is none.
        """
        symbols, cycle = self._alphabet.read(window), self._cycle
        if symbols is None:
            return -1
        if len(symbols) <= cycle.n:
            return cycle.find(symbols)
        position = cycle.find(symbols[: cycle.n])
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
            Positions as uint64, or as Python integers if k**n exceeds 2**64.

        Raises
        ------
        InputError
            If an index is outside the alphabet: uint64 has no -1 with which to say so.
        """
        rows, workers = integer_array(windows, "windows"), thread_count(threads)
        if rows.shape == (0,):
            rows = rows.reshape(0, self.n)
        if rows.ndim != 2 or rows.shape[1] != self.n:
            raise InputError(f"windows must have shape (B, {self.n}), not {rows.shape}")
        if (bad := first_outside(rows, self.k)) is not None:
            raise InputError(
                f"symbol {bad} is not in the alphabet: indices run from 0 to {self.k - 1}"
            )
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
            A .txt file, or "-" for standard output, gets letters; for an alphabet that is a
            number, digits or numbers between spaces. A .npy file or .zarr store gets indices.
        start : int
            The first position.
        length : int, optional
            By default, up to the end. More wraps round: n - 1 more is the linear form.
        newline : bool
            Whether text ends in one.
        threads, client, overwrite
            As for `puzzlecore.storage.save`.
        """
        start, _ = self._span(start, 0)
        start, length = self._span(start, self.length - start if length is None else length)
        suffix = files.output_suffix(path, (".txt", ".npy", ".zarr"), client)
        if suffix == ".txt":
            bands = text_bands(self._cycle, self._alphabet, start, length, thread_count(threads))
            files.write_stream(chain(bands, [b"\n"] if newline else []), path, overwrite, length)
        else:
            indices = self.stretch(start, length)
            storage.save(indices, path, threads=threads, client=client, overwrite=overwrite)

    def __reduce__(self) -> tuple[Any, ...]:
        return DeBruijnSequence, (self.alphabet, self.n)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, DeBruijnSequence):
            return NotImplemented
        return (self.alphabet, self.n) == (other.alphabet, other.n)

    def __hash__(self) -> int:
        return hash((self.alphabet, self.n))

    def __repr__(self) -> str:
        return f"DeBruijnSequence({self.alphabet!r}, {self.n})"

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

    def __reduce__(self) -> tuple[Any, ...]:
        # Indices need no more of the alphabet than its size, which keeps the pickle small.
        sequence = DeBruijnSequence(self.cycle.k, self.cycle.n)
        return DeBruijnSequence.stretch, (sequence, self.start, self.shape[0])
