"""The shortest string or cycle that holds some given words of one length."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Generic, TypeVar, overload

import numpy as np
from numpy.typing import NDArray

from puzzlecore._core.arguments import Array
from puzzlecore._core.memory import allocate, require_memory
from puzzlecore.debruijn._superstrings import walks
from puzzlecore.debruijn._superstrings.hierarchical import best_order
from puzzlecore.debruijn._superstrings.paths import find_paths
from puzzlecore.debruijn._symbols.word_list import AnyWords, WordList
from puzzlecore.errors import TooLargeError

__all__ = ["Superstring", "shortest"]

Spelt = TypeVar("Spelt", covariant=True)  # the type of the words

_MAX_WORDS = 1 << 28  # which leaves room in int32 for the arcs between them
_BYTES_PER_WORD = 150  # of tables, if no two words overlap fully


@dataclass(frozen=True, eq=False)
class Superstring(Generic[Spelt]):
    """What `shortest` found.

    Attributes
    ----------
    sequence : str, bytes, list of str or numpy.ndarray
        Holds every word. Where two are joined it may spell others too.
    n : int
        The length of the words.
    cyclic : bool
        Whether words may wrap round the end. A cycle may be shorter than they are.
    lower_bound : int
        A length that no answer can be below.
    positions : numpy.ndarray
        Where each word starts, in the order in which they were given.
    """

    sequence: Spelt
    n: int
    cyclic: bool
    lower_bound: int
    positions: NDArray[np.int64] = field(repr=False)

    @property
    def optimal(self) -> bool:
        """Whether it is proved that nothing shorter holds the words. If not, it may still be so."""
        sequence: Any = self.sequence
        return len(sequence) == self.lower_bound

    @property
    def repeated(self) -> int:
        """How many of the given words were dropped, as repeats of earlier ones."""
        return len(self.positions) - int(np.count_nonzero(np.bincount(self.positions)))

    @property
    def offsets(self) -> dict[Any, int]:
        """Where each word starts. A word that is not text is looked up as a tuple."""
        return self._offsets

    @cached_property
    def _offsets(self) -> dict[Any, int]:
        text: Any = self.sequence
        if not isinstance(text, str | bytes):
            text = tuple(text.tolist() if isinstance(text, np.ndarray) else text)
        text += (text[: self.n] * self.n)[: self.n]  # so that words can wrap round the end
        return {text[start : start + self.n]: start for start in self.positions.tolist()}


@overload
def shortest(words: Iterable[str], *, cyclic: bool = ...) -> Superstring[str]: ...  # type: ignore[overload-overlap]
@overload
def shortest(words: Iterable[bytes], *, cyclic: bool = ...) -> Superstring[bytes]: ...  # type: ignore[overload-overlap]
@overload
def shortest(words: Iterable[Sequence[str]], *, cyclic: bool = ...) -> Superstring[list[str]]: ...
@overload
def shortest(
    words: Iterable[Sequence[int]] | Array, *, cyclic: bool = ...
) -> Superstring[Array]: ...
def shortest(words: AnyWords, *, cyclic: bool = False) -> Superstring[Any]:
    """Find a shortest string that holds each of some words.

    It is the shortest there is if the words are connected: if each can be reached from each by
    overlaps of all but one symbol, in either direction. Otherwise the problem is NP-hard, and the
    result says how far from the shortest it can be. Which string it is may change between releases.

    Parameters
    ----------
    words : iterable or numpy.ndarray
        All of one length, at most 256: strings, bytes, lists of strings that are a symbol each, or
        rows of integers. Repeats count once.
    cyclic : bool
        Whether words may wrap round the end.

    Returns
    -------
    Superstring

    Raises
    ------
    InputError
        If there are no words, or their lengths differ.

    Examples
    --------
    >>> found = shortest(["TTA", "GAT", "ACA", "ATT", "TAC"])
    >>> found.sequence, found.offsets["TTA"], found.optimal
    ('GATTACA', 2, True)
    >>> shortest(["abab"], cyclic=True).sequence
    'ab'
    """
    listed = WordList(words)
    count, n = listed.rows.shape
    what, advice = f"overlapping {count} words", "give fewer at a time"
    if count > _MAX_WORDS:
        raise TooLargeError(f"{what} is past the limit of {_MAX_WORDS}: {advice}")
    require_memory(_BYTES_PER_WORD * count + listed.rows.nbytes, what, advice)
    paths = find_paths(listed.rows)
    order, lower_bound = best_order(paths, cyclic)

    later_words = paths.sizes[order.paths] - 1
    layout = np.empty((len(order.paths), 2), np.int64)
    layout[order.paths, 0] = np.cumsum(order.added + later_words) - later_words
    layout[order.paths, 1] = order.added
    text = allocate((order.length,), listed.rows.dtype, what, advice)
    positions = walks.spell(listed.rows, paths.words, paths.places, layout, text)
    # A cycle's first word began before the end, so the text is turned to begin with all of it.
    positions -= order.added[0]
    if cyclic:
        text = np.roll(text, n - order.added[0])
    return Superstring(
        listed.spell(text), n, bool(cyclic), lower_bound, positions[paths.word_of_row]
    )
