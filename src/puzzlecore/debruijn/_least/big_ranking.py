"""Rank and unrank windows in Python integers, for sequences longer than 2^64.

This is the method of ranking.pyx; docs/algorithms-debruijn.md derives it and defines its words. In
short, the sequence is the Lyndon factors of all necklaces in order, and `_start_of` counts the
symbols that come before the factors with a given prefix.
"""

from collections.abc import Sequence
from operator import mul


def find(k: int, window: Sequence[int]) -> int:
    """Return the position of a window of n valid symbols."""
    word, n = list(window), len(window)
    leading_tops = next((i for i, symbol in enumerate(word) if symbol != k - 1), n)
    if leading_tops and not any(word[leading_tops:]):  # the sequence's last symbols, then its first
        return int(k**n - leading_tops)

    # The window is the last `shift` symbols of one factor, and the start of what follows it.
    shift = min(range(n), key=lambda shift: word[shift:] + word[:shift])
    if shift <= leading_tops:  # many factors end in top symbols, so go by what follows
        return _start_of(k, n, lyndon_prefix(word[shift:])) - shift
    factor = lyndon_prefix(word[shift:] + word[:shift])
    return _start_of(k, n, factor) + len(factor) - shift


def seek(k: int, n: int, position: int) -> tuple[list[int], int]:
    """Return the necklace whose factor covers `position`, and how far into the factor that is.

    Its symbols are chosen one by one: each is the greatest whose factors start by `position`.
    """
    word: list[int] = []
    period = 1
    start, stop = 0, k**n  # where the factors lie that are still in question
    for i in range(n):
        least = word[i - period] if i else 0  # with a smaller symbol, it would be no prenecklace
        low, high, interpolate = least, k - 1, False
        while low < high:
            # A count takes n**2 big-integer products, so guess before bisecting.
            if low == least:  # the least symbol has far the largest share of the factors
                guess = low + 1
            elif interpolate:  # and the others have nearly equal shares
                guess = max(low + 1, low + (position - start) * (high + 1 - low) // (stop - start))
            else:
                guess = (low + high + 1) // 2
            if (guess_start := _start_of(k, n, [*word, guess])) <= position:
                low, start = guess, guess_start
            else:
                high, stop = guess - 1, guess_start
            # Early in the word the shares are less even, so every other step there bisects.
            is_late = 2 * i > n
            interpolate = is_late or not interpolate
        word.append(low)
        if low > least:
            period = i + 1
    return word, position - start


def lyndon_prefix(prenecklace: list[int]) -> list[int]:
    period = 1
    for i in range(1, len(prenecklace)):
        if prenecklace[i] > prenecklace[i - period]:
            period = i + 1
    return prenecklace[:period]


def ways_to_fill(segments: list[int], n: int) -> list[int]:
    """Return f[n - 1] down to f[0], given b: the number of segments of each length from 1."""
    ways = [1]
    for _ in range(n - 1):
        ways.insert(0, sum(map(mul, segments, ways)))
    return ways


def _start_of(k: int, n: int, lyndon: list[int]) -> int:
    """Count the symbols before the factors that begin with a Lyndon word.

    `larger` and `ways` are b and f in the formula. That has a term for each of the n symbols
    of the word's extension, but the extension only repeats the word. So the terms of one period
    are enough, with the last one raised by 1 to stand for all those that follow.
    """
    larger = [k - 1 - symbol for symbol in lyndon]
    larger[-1] += 1
    ways = ways_to_fill(larger, n)
    return int(k**n - sum((j + 1) * count * ways[j] for j, count in enumerate(larger)))
