"""All the de Bruijn sequences of a size: draw one at random, or count them."""

from __future__ import annotations  # naming np.random in a signature would import it

import math
from typing import TypeVar, overload

import numpy as np

from puzzlecore._core.arguments import generator, integer
from puzzlecore._core.memory import require_memory
from puzzlecore._core.words import spell
from puzzlecore.debruijn._random.graph import MAX_DEGREE, Graph
from puzzlecore.debruijn._symbols.alphabet import MAX_N, Indices, Symbols, Words, as_alphabet
from puzzlecore.debruijn._symbols.lengths import check_constraints
from puzzlecore.errors import InputError, TooLargeError

__all__ = ["count", "sample"]

Text = TypeVar("Text", str, bytes)

_MAX_COUNT_BITS = 1 << 25  # Python takes some seconds to multiply out a number this long


@overload
def sample(
    alphabet: Text,
    n: int,
    *,
    seed: int | np.random.Generator | None = ...,
    repeats: int = ...,
    stutter: bool = ...,
    linear: bool = ...,
) -> Text: ...
@overload
def sample(
    alphabet: int,
    n: int,
    *,
    seed: int | np.random.Generator | None = ...,
    repeats: int = ...,
    stutter: bool = ...,
    linear: bool = ...,
) -> Indices: ...
@overload
def sample(
    alphabet: Words,
    n: int,
    *,
    seed: int | np.random.Generator | None = ...,
    repeats: int = ...,
    stutter: bool = ...,
    linear: bool = ...,
) -> list[str]: ...
def sample(
    alphabet: Symbols,
    n: int,
    *,
    seed: int | np.random.Generator | None = None,
    repeats: int = 1,
    stutter: bool = True,
    linear: bool = False,
) -> Indices | str | bytes | list[str]:
    """Draw a de Bruijn sequence uniformly from all of them, with every rotation of each.

    Parameters
    ----------
    alphabet : int, str, bytes or list of str
        A number k for the symbols 0..k-1, the letters, or words.
    n : int
        The length of a window.
    seed : int or numpy.random.Generator, optional
        The same seed gives the same sequence.
    repeats : int
        How often each window occurs.
    stutter : bool
        If False, the windows in which a symbol follows itself are left out.
    linear : bool
        Whether to append the first n - 1 symbols, so that no window wraps round the end.

    Returns
    -------
    numpy.ndarray, str, bytes or list of str
        In the type of the alphabet, as from `generate`.

    Raises
    ------
    InputError
        If no sequence meets the constraints.
    TooLargeError
        If it would not fit in memory.

    Examples
    --------
    >>> sample("abc", 2, seed=1)
    'acbccaabb'
    >>> sample(["face", "house", "car"], 2, seed=1, stutter=False, linear=True)
    ['car', 'house', 'face', 'car', 'face', 'house', 'car']
    """
    letters, n = as_alphabet(alphabet), integer(n, "n", 1, MAX_N)
    repeats, rng = integer(repeats, "repeats", 1), generator(seed)
    check_constraints(letters.size, n, repeats, stutter)
    graph = Graph(letters.size, n, repeats, stutter)
    length = graph.edges + n - 1 if linear else graph.edges
    width = letters.indices.itemsize
    require_memory(
        length * (width + letters.spelling_bytes) + graph.table_bytes(width),
        f"a random sequence of {spell(length)} symbols",
        "use a smaller n or fewer repeats; only the least sequence can be made in pieces",
    )
    if graph.degree > MAX_DEGREE:
        most = MAX_DEGREE // (graph.degree // repeats)
        raise InputError(f"repeats must be at most {most} for this alphabet, not {repeats}")

    indices = np.empty(length, letters.indices.dtype)
    graph.write_tour(indices[: graph.edges], rng)
    if linear:
        indices[graph.edges :] = np.resize(indices[: min(n, graph.edges)], n - 1)
    result: Indices | str | bytes | list[str] = letters.spell_indices(indices)
    return result


def count(k: Symbols, n: int) -> int:
    """Count the de Bruijn cycles: (k!)^(k^(n-1)) / k^n.

    Parameters
    ----------
    k : int, str, bytes or list of str
        The number of symbols, or an alphabet.
    n : int
        The length of a window.

    Returns
    -------
    int
        Rotations count as one cycle, so `sample` chooses among k**n times as many strings.

    Raises
    ------
    TooLargeError
        If the number has more than 2**25 bits.

    Examples
    --------
    >>> count(2, 4), count("ACGT", 2)
    (16, 20736)
    """
    k, n = as_alphabet(k).size, integer(n, "n", 1, MAX_N)
    orders, vertices = math.factorial(k), k ** (n - 1)
    if k > 1 and vertices > _MAX_COUNT_BITS / math.log2(orders):
        raise TooLargeError(
            f"there are {k}!^({k}^{n - 1}) / {k}^{n} cycles, a number of more than "
            f"{_MAX_COUNT_BITS} bits, which is too long to multiply out"
        )
    twos = (orders & -orders).bit_length() - 1  # a shift is far quicker than their power
    return int(((orders >> twos) ** vertices << twos * vertices) // k**n)
