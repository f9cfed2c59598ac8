"""The textbook generator and a search by scanning, in plain Python."""

from collections.abc import Sequence

from puzzlecore.errors import InputError

__all__ = ["find", "generate"]


def generate(k: int, n: int) -> list[int]:
    """Join the Lyndon words whose length divides `n`, in order (Fredricksen, Kessler, Maiorana).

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
    """Return where `window` first starts in the cyclic sequence of order `n`, or -1.

    `n` defaults to the window's length.

    >>> find(2, [1, 1, 0])
    6
    """
    sequence = generate(k, len(window) if n is None else n)
    for start in range(len(sequence)):
        if all(sequence[(start + i) % len(sequence)] == s for i, s in enumerate(window)):
            return start
    return -1
