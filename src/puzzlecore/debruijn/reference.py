"""The textbook generator and a search by scanning, in plain Python."""

from collections.abc import Sequence
from itertools import product

from puzzlecore.errors import InputError

__all__ = ["find", "generate", "verify"]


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
    length = len(sequence)
    windows = [tuple(sequence[(start + i) % length] for i in range(n)) for start in range(length)]
    return sorted(windows) == list(product(range(k), repeat=n))
