"""Notice when a sequence is probably invalid because of how it was typed or read."""

import numpy as np

from puzzlecore.debruijn._verifier.symbols import Candidate

_DASHES = "‐‑‒–—―−"
_LONGEST_COUNTED = 1 << 24  # symbols; longer sequences are not typed or pasted
# In a valid sequence all symbols are equally common. One that is this much rarer is suspect.
_RARITY = 4


def dash_hint(text: str) -> str:
    """Explain a typographic dash, if `text` has one."""
    for dash in _DASHES:
        if dash in text:
            return (
                f"it contains {dash} (U+{ord(dash):04X}), which a word processor makes of "
                "one or more hyphens: type them again as plain -"
            )
    return ""


def other_kind_hint(length: int, k: int, n: int) -> str:
    """Name the other kinds, if a length is too far from right to come from a slip at the ends."""
    if k < 2 or length == 0 or abs(length - k**n) <= 2 * n:
        return ""
    return "unless each window must come once, give `partial=True`, `repeats=` or `stutter=False`"


def stray_symbol_hint(candidate: Candidate) -> str:
    """Point to a symbol so rare that it should not have been counted in the alphabet."""
    if not 0 < candidate.length <= _LONGEST_COUNTED:
        return ""
    values = candidate.values(0, candidate.length)
    indices = candidate.indices(values)
    if indices is None:
        return ""
    counts = np.bincount(indices)
    usual = int(np.sort(counts[indices])[len(indices) // 2])  # that of the typical position
    is_rare = (counts * _RARITY <= usual)[indices]
    if not is_rare.any() or (counts * _RARITY > usual).sum() < 2:
        return ""
    at = int(is_rare.argmax())
    times = "once" if counts[indices[at]] == 1 else f"{counts[indices[at]]} times"
    return (
        f"{candidate.show(values[at : at + 1])} at position {at} occurs {times}, and most symbols "
        f"about {usual} times: if it is a stray, remove it, or give the alphabet with `alphabet=`"
    )
