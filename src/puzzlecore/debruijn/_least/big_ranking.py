"""What _rank.pyx does, in Python integers, for sequences longer than 2^64."""

from collections.abc import Sequence
from operator import mul


def find(k: int, window: Sequence[int]) -> int:
    word, n = list(window), len(window)
    tops = next((i for i, symbol in enumerate(word) if symbol != k - 1), n)
    if tops and not any(word[tops:]):
        return int(k**n - tops)
    shift = min(range(n), key=lambda shift: word[shift:] + word[:shift])
    if shift <= tops:
        return _start(k, n, _lyndon_prefix(word[shift:])) - shift
    block = _lyndon_prefix(word[shift:] + word[:shift])
    return _start(k, n, block) + len(block) - shift


def seek(k: int, n: int, position: int) -> tuple[list[int], int]:
    word: list[int] = []
    period, start, stop = 1, 0, k**n  # the blocks of the symbols still in question
    for i in range(n):
        least = low = word[i - period] if i else 0
        high, interpolate = k - 1, False
        while low < high:
            # Each count is dear. Symbols above the least have nearly equal shares, so a straight
            # line guesses well; early in the word, halving every other time bounds its misses.
            if low == least:
                symbol = low + 1
            elif interpolate:
                symbol = max(low + 1, low + (position - start) * (high + 1 - low) // (stop - start))
            else:
                symbol = (low + high + 1) // 2
            if (found := _start(k, n, [*word, symbol])) <= position:
                low, start = symbol, found
            else:
                high, stop = symbol - 1, found
            interpolate = not interpolate or 2 * i > n
        word.append(low)
        if low > least:
            period = i + 1
    return word, position - start


def _lyndon_prefix(prenecklace: list[int]) -> list[int]:
    period = 1
    for i in range(1, len(prenecklace)):
        if prenecklace[i] > prenecklace[i - period]:
            period = i + 1
    return prenecklace[:period]


def _start(k: int, n: int, lyndon: list[int]) -> int:
    """Count the symbols before the blocks that begin with a Lyndon word.

    Its extension is periodic, so the recurrence needs one period's terms, with the last one
    raised to stand for all that follow.
    """
    larger = [k - 1 - symbol for symbol in lyndon]
    larger[-1] += 1
    chains = [1]  # newest first
    for _ in range(n - 1):
        chains.insert(0, sum(map(mul, larger, chains)))
    return int(k**n - sum((j + 1) * count * chains[j] for j, count in enumerate(larger)))
