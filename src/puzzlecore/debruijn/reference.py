"""The textbook methods, scans and exhaustive searches, in plain Python."""

import random
from collections.abc import Iterable, Sequence
from itertools import accumulate, pairwise, permutations, product

from puzzlecore.errors import InputError

__all__ = ["find", "generate", "sample", "shortest_length", "torus", "verify", "windows"]


def generate(k: int, n: int) -> list[int]:
    """Join the Lyndon words whose length divides `n`, in order (Fredricksen, Kessler, Maiorana).

    Parameters
    ----------
    k : int
        The symbols are 0..k-1.
    n : int
        The length of a window.

    Returns
    -------
    list of int

    Examples
    --------
    >>> generate(2, 3)
    [0, 0, 0, 1, 0, 1, 1, 1]
    """
    if k < 1 or n < 1:
        raise InputError(f"k and n must be at least 1, not {k} and {n}")
    sequence, word = [], [0]
    while word:
        if n % len(word) == 0:
            sequence += word
        word = [word[i % len(word)] for i in range(n)]
        while word and word[-1] == k - 1:
            word.pop()
        if word:
            word[-1] += 1
    return sequence


def find(k: int, window: Sequence[int], n: int | None = None) -> int:
    """Scan the cyclic sequence for a window.

    Parameters
    ----------
    k : int
        The symbols are 0..k-1.
    window : sequence of int
        What to look for.
    n : int, optional
        The window length of the sequence; by default, that of `window`.

    Returns
    -------
    int
        Where it first starts, or -1.

    Examples
    --------
    >>> find(2, [1, 1, 0])
    6
    """
    sequence = generate(k, len(window) if n is None else n)
    for start in range(len(sequence)):
        if all(sequence[(start + i) % len(sequence)] == s for i, s in enumerate(window)):
            return start
    return -1


def verify(sequence: Sequence[int], k: int, n: int) -> bool:
    """Say whether each window occurs exactly once, by listing them all.

    Parameters
    ----------
    sequence : sequence of int
        Read as a cycle.
    k : int
        The symbols are 0..k-1.
    n : int
        The length of a window.

    Returns
    -------
    bool

    Examples
    --------
    >>> verify([0, 0, 1, 1], 2, 2), verify([0, 1, 0, 1], 2, 2)
    (True, False)
    """
    return sorted(windows(sequence, n)) == list(product(range(k), repeat=n))


def windows(sequence: Sequence[int], n: int) -> list[tuple[int, ...]]:
    """List the windows of a cycle in order, to count them or to look one up.

    Parameters
    ----------
    sequence : sequence of int
        Read as a cycle.
    n : int
        The length of a window.

    Returns
    -------
    list of tuple of int

    Examples
    --------
    >>> windows([0, 0, 1], 2)
    [(0, 0), (0, 1), (1, 0)]
    """
    length = len(sequence)
    return [tuple(sequence[(start + i) % length] for i in range(n)) for start in range(length)]


def sample(
    k: int, n: int, *, seed: int | None = None, repeats: int = 1, stutter: bool = True
) -> list[int]:
    """Draw a uniformly random sequence: a tree of last exits by Wilson's algorithm, then a tour.

    Parameters
    ----------
    k : int
        The symbols are 0..k-1.
    n : int
        The length of a window.
    seed : int, optional
        It gives another sequence here than in `puzzlecore.debruijn.sample`.
    repeats, stutter
        As there.

    Returns
    -------
    list of int

    Examples
    --------
    >>> verify(sample(3, 2), 3, 2)
    True
    """
    rng = random.Random(seed)
    exits: dict[tuple[int, ...], list[int]] = {}
    for window in product(range(k), repeat=n):
        if stutter or all(one != other for one, other in pairwise(window)):
            exits.setdefault(window[:-1], []).extend([window[-1]] * repeats)
    if not exits:
        raise InputError(f"there is no such sequence of {k} symbols")
    root = rng.choice(list(exits))
    last_exit = {root: rng.choice(exits[root])}
    for start in exits:
        vertex, latest = start, {}
        while vertex not in last_exit:
            latest[vertex] = rng.choice(exits[vertex])
            vertex = (*vertex, latest[vertex])[1:]
        vertex = start
        while vertex not in last_exit:
            last_exit[vertex] = latest[vertex]
            vertex = (*vertex, latest[vertex])[1:]

    for vertex, symbols in exits.items():  # which are taken from the back
        symbols.remove(last_exit[vertex])
        rng.shuffle(symbols)
        symbols.insert(0, last_exit[vertex])
    sequence, vertex = [], root
    while exits[vertex]:
        sequence.append(exits[vertex].pop())
        vertex = (*vertex, sequence[-1])[1:]
    return sequence


def shortest_length(words: Iterable[str], *, cyclic: bool = False) -> int:
    """Try the words in every order, each overlapping the one before as far as it can.

    Parameters
    ----------
    words : iterable of str
        Of one length. More than eight take long.
    cyclic : bool
        Whether the first also overlaps the last.

    Returns
    -------
    int
        The length of the shortest string that holds them all.

    Examples
    --------
    >>> shortest_length(["aab", "abb", "bba"]), shortest_length(["abab"], cyclic=True)
    (5, 2)
    """
    distinct = sorted(set(words))
    n = len(distinct[0])
    added = {
        (one, other): next(step for step in range(1, n + 1) if other.startswith(one[step:]))
        for one, other in product(distinct, repeat=2)
    }
    return min(
        (added[order[-1], order[0]] if cyclic else n) + sum(map(added.__getitem__, pairwise(order)))
        for order in permutations(distinct)
    )


def torus(k: int, rows: int, cols: int) -> list[list[int]]:
    """Make Cock's grid: each column is one de Bruijn cycle, turned by the running sum of another.

    Parameters
    ----------
    k : int
        The symbols are 0..k-1.
    rows, cols : int
        Of a block.

    Returns
    -------
    list of list of int
        The flat image, in which no block wraps.

    Examples
    --------
    >>> torus(2, 1, 2)
    [[0, 0, 1], [1, 1, 0]]
    """
    column = generate(k, rows)
    steps = generate(len(column), cols - 1) if cols > 1 else [0]
    shifts = list(accumulate((steps * cols)[: len(steps) + cols - 2], initial=0))
    return [
        [column[(row + shift) % len(column)] for shift in shifts]
        for row in range(len(column) + rows - 1)
    ]
