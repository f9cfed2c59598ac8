"""Check anybody's sequence against the definition, with one bit per window."""

from dataclasses import replace
from typing import Any

from numpy.typing import ArrayLike

from puzzlecore._core.arguments import integer
from puzzlecore._core.memory import require_memory
from puzzlecore._core.threads import thread_count
from puzzlecore._core.words import counted, spell
from puzzlecore._io.any_array import stored_content
from puzzlecore.debruijn._alphabet import MAX_N, Symbols
from puzzlecore.debruijn._lengths import likely_n
from puzzlecore.debruijn._verifier.faults import first_fault, has_every_window
from puzzlecore.debruijn._verifier.hints import dash_hint, stray_symbol_hint
from puzzlecore.debruijn._verifier.symbols import Candidate
from puzzlecore.debruijn.reading import SavedSequence
from puzzlecore.debruijn.sequence import DeBruijnSequence
from puzzlecore.verdict import Verdict

__all__ = ["verify"]


def verify(
    sequence: ArrayLike | DeBruijnSequence[Any] | SavedSequence,
    n: int | None = None,
    *,
    alphabet: Symbols | None = None,
    threads: int | None = None,
) -> Verdict:
    """Check that every window of `n` symbols occurs exactly once.

    Parameters
    ----------
    sequence : str, bytes, list, array, DeBruijnSequence or SavedSequence
        Cyclic or linear. A lazy or stored array is read a piece at a time.
    n : int, optional
        By default what a file says of itself, or else what best fits the length.
    alphabet : int, str or bytes, optional
        By default what a file says of itself, or else the symbols that occur.
    threads : int, optional
        By default, as many as the process has cores.

    Returns
    -------
    Verdict
        If invalid, it names a window that is repeated or missing. Its `assumed` gives k, n and
        the form.

    Examples
    --------
    >>> verify("0001011100").assumed
    'k = 2, n = 3, linear'
    >>> print(verify("00011011"))
    invalid: the window '011' at position 5 has occurred before
    """
    symbols, own_n, own_alphabet = _unpacked(sequence)
    n, alphabet = own_n if n is None else n, own_alphabet if alphabet is None else alphabet
    n = None if n is None else integer(n, "n", 1, MAX_N)
    candidate = Candidate(symbols, alphabet, thread_count(threads))
    length = candidate.length
    require_memory(length // 8, f"checking {length} windows", "use a larger machine")
    candidate.find_letters()

    k = len(candidate.letters)
    n = likely_n(length, k) if n is None else n
    linear = n > 1 and 2 * (length - k**n) >= n  # a wrong length gets the form that it is nearer to
    verdict = _judge(candidate, n, linear)
    hint = stray_symbol_hint(candidate) if not verdict and alphabet is None else ""
    return replace(
        verdict, hint=hint, assumed=f"k = {k}, n = {n}, {'linear' if linear else 'cyclic'}"
    )


def _unpacked(sequence: Any) -> tuple[Any, int | None, Symbols | None]:
    """Return the symbols, and the n and the alphabet that come with them, if any do."""
    if isinstance(sequence, DeBruijnSequence):
        return sequence.symbols, sequence.n, sequence.k
    if isinstance(sequence, SavedSequence):
        return sequence.symbols, sequence.n, sequence.alphabet
    content = stored_content(sequence)
    return sequence, content.get("n"), content.get("k")


def _judge(candidate: Candidate, n: int, linear: bool) -> Verdict:
    k, length = len(candidate.letters), candidate.length
    if length == 0:
        return Verdict(False, "the sequence is empty")
    has_right_length = length == (k**n + n - 1 if linear else k**n)
    if has_right_length and has_every_window(candidate, n):
        return Verdict(True)

    fault = first_fault(candidate, n, linear)
    reasons = [] if fault is None else [fault.reason]
    if not has_right_length:
        reasons.append(
            f"{counted(k, 'symbol')} with n = {n} {'needs' if k == 1 else 'need'} a length of "
            f"{spell(k**n)}, or {spell(k**n + n - 1)} if linear, not {length}"
        )
    if not reasons:
        reasons.append("the sequence changed while it was being checked")
    reasons.append(dash_hint(candidate.text or ""))
    return Verdict(False, "; ".join(filter(None, reasons)), None if fault is None else fault.where)
