"""The loops of the verifier. They know what a window is, and nothing of how sequences are made."""

import numpy as np

from puzzlecore._core.arguments import Array
from puzzlecore._numba import verifier


@verifier
def mark_windows(symbols: Array, k: int, n: int, seen: Array) -> int:
    """Set a bit for each window, read as a number in base k. Return the first repeat, or -1."""
    base, leading = np.uint64(k), np.uint64(k ** (n - 1))
    number = np.uint64(0)
    for i in range(n - 1):
        number = number * base + symbols[i]
    for start in range(len(symbols) - n + 1):
        number = number * base + symbols[start + n - 1]
        byte, bit = number >> np.uint64(3), np.uint8(1 << (number & np.uint64(7)))
        if seen[byte] & bit:
            return start
        seen[byte] |= bit
        number -= leading * symbols[start]
    return -1


@verifier
def first_unmarked(seen: Array) -> int:
    for byte in range(len(seen)):
        for bit in range(8 if seen[byte] != 255 else 0):
            if not seen[byte] >> bit & 1:
                return 8 * byte + bit
    return 8 * len(seen)
