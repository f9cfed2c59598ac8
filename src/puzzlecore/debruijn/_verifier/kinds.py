"""Judge sequences that have only some of the windows, or have them several times."""

from typing import NamedTuple

import numpy as np

from puzzlecore._core.memory import require_memory
from puzzlecore._core.words import counted, spell
from puzzlecore.debruijn._symbols.alphabet import MAX_N
from puzzlecore.debruijn._symbols.lengths import check_constraints, window_count
from puzzlecore.debruijn._verifier.faults import first_repeat
from puzzlecore.debruijn._verifier.keys import BYTES_PER_KEY, first_excess, window_keys
from puzzlecore.debruijn._verifier.symbols import Candidate
from puzzlecore.debruijn._verifier.windows import Bitmap
from puzzlecore.verdict import Verdict


class Kind(NamedTuple):
    """What is asked of a sequence, as in the arguments of `verify`."""

    partial: bool = False
    repeats: int = 1
    stutter: bool = True

    def __str__(self) -> str:
        times = "once" if self.repeats == 1 else f"{spell(self.repeats)} times"
        stutter = "" if self.stutter else ", without stutter"
        return f"each window {'at most ' if self.partial else ''}{times}{stutter}"

    def windows(self, k: int, n: int) -> int:
        return self.repeats * window_count(k, n, self.stutter)

    def length(self, k: int, n: int, linear: bool) -> int:
        return self.windows(k, n) + (n - 1 if linear else 0)

    def likely_n(self, length: int, k: int, linear: bool | None) -> int:
        """Return the least n with room for a partial sequence, or else the one that fits best."""
        choices = range(1 if self.stutter or self.repeats == 1 else 2, MAX_N + 1)
        if self.partial:
            roomy = (n for n in choices if self.length(k, n, bool(linear)) >= length)
            return next(roomy, choices[0])

        def miss(n: int) -> int:
            forms = (False, True) if linear is None else (linear,)
            return min(abs(length - self.length(k, n, form)) for form in forms)

        return min(choices, key=miss) if k > 1 else choices[0]


def judge(candidate: Candidate, n: int, linear: bool, kind: Kind) -> Verdict:
    """If no window is there too often and there are enough of them, all are there often enough."""
    k, length = len(candidate.letters), candidate.length
    if k > 1:  # a run of one symbol is a faulty answer, and not a faulty question
        check_constraints(k, n, kind.repeats, kind.stutter)
    if linear and length < n:
        return Verdict(False, f"{counted(length, 'symbol')} in a line hold no window of {n}")
    fault = _first_fault(candidate, n, linear, kind)
    reasons = [] if fault is None else [fault.reason]
    wanted = kind.windows(k, n)
    if not kind.partial and length != kind.length(k, n, linear):
        reasons.append(
            f"{counted(k, 'symbol')} with n = {n} and {kind} need a length of {spell(wanted)}, "
            f"or {spell(wanted + n - 1)} if linear, not {length}"
        )
    return Verdict(not reasons, "; ".join(reasons), None if fault is None else fault.where)


def _first_fault(candidate: Candidate, n: int, linear: bool, kind: Kind) -> Verdict | None:
    k, length = len(candidate.letters), candidate.length
    what, advice = f"checking {length} windows", "use a larger machine"
    if kind.repeats == 1 and kind.stutter and k**n // 8 <= BYTES_PER_KEY * length:
        require_memory(k**n // 8, what, advice)  # a bit for every window is less than the keys
        return first_repeat(candidate, n, linear, Bitmap(k, n))

    require_memory(BYTES_PER_KEY * length, what, advice)
    values = candidate.values(0, length if linear else length + n - 1)
    if (indices := candidate.indices(values)) is None:
        return candidate.foreign_symbol(values, 0)
    if not kind.stutter and (stutters := np.flatnonzero(indices[1:] == indices[:-1])).size:
        at = int(stutters[0])
        symbol = candidate.show(values[at : at + 1])
        return Verdict(False, f"{symbol} at position {at} is followed by itself", (at,))
    if (start := first_excess(window_keys(indices, k, n), kind.repeats)) is None:
        return None
    window = candidate.show(values[start : start + n])
    times = "" if kind.repeats == 1 else f" {kind.repeats} times"
    reason = f"the window {window} at position {start} has occurred{times} before"
    return Verdict(False, reason, (start,))
