"""Find the first window of a sequence that is repeated or missing."""

import threading
from contextlib import closing

from puzzlecore._core import progress
from puzzlecore._core.arguments import Array
from puzzlecore._core.memory import fits_in_memory
from puzzlecore._core.threads import map_ordered, run_all
from puzzlecore.debruijn._verifier import symbols
from puzzlecore.debruijn._verifier.symbols import Candidate
from puzzlecore.debruijn._verifier.windows import MARKER_BYTES, Bitmap, Marker
from puzzlecore.verdict import Verdict

# A sequence that is far too short for its n is refused for its length, without a larger bitmap.
_ALWAYS_SEARCHED = 1 << 24
_MOST_THREADS = 16  # each has buckets of its own, and by then memory is the limit


class _ForeignSymbolError(Exception):
    pass


def has_every_window(candidate: Candidate, n: int) -> bool:
    """Say quickly whether the first k**n windows are all different. There must be so many."""
    k, count = len(candidate.letters), len(candidate.letters) ** n
    bitmap = Bitmap(k, n)
    threads = min(candidate.threads, _MOST_THREADS)
    if count > symbols.PIECE and not fits_in_memory(count // 8 + threads * MARKER_BYTES):
        threads = 1
    markers: dict[int, Marker] = {}  # by thread

    def mark(start: int) -> None:
        windows = min(symbols.PIECE, count - start)
        indices = candidate.indices(candidate.values(start, start + windows + n - 1))
        if indices is None:
            raise _ForeignSymbolError
        if (thread := threading.get_ident()) not in markers:
            markers[thread] = Marker(bitmap)
        markers[thread].mark(indices)
        advance(windows)

    try:
        with progress.task("verifying", count) as advance:
            run_all(mark, range(0, count, symbols.PIECE), threads)
    except _ForeignSymbolError:
        return False
    run_all(Marker.flush, markers.values(), threads)
    return bitmap.first_clear() is None


def first_fault(candidate: Candidate, n: int, linear: bool) -> Verdict | None:
    """Go through the windows in order, and name a foreign symbol, a repeat or a missing window."""
    k, length = len(candidate.letters), candidate.length
    end = length if linear else length + n - 1  # of the symbols that windows are read from
    bitmap = Bitmap(k, n) if k**n <= max(2 * length, _ALWAYS_SEARCHED) else None

    def read(new: int) -> tuple[int, Array]:
        """Return a piece of new symbols, with the n - 1 before it, and where that starts."""
        start = max(0, new - n + 1)
        return start, candidate.values(start, min(new + symbols.PIECE, end))

    with (
        progress.task("looking for the fault", length) as advance,
        closing(map_ordered(read, range(0, end, symbols.PIECE), candidate.threads)) as pieces,
    ):
        for start, values in pieces:
            indices = candidate.indices(values)
            if indices is None:
                at = candidate.first_foreign(values)
                symbol = candidate.show(values[at : at + 1])
                reason = f"{symbol} at position {start + at} is not in the alphabet"
                return Verdict(False, reason, (start + at,))
            repeat = bitmap.first_repeat(indices) if bitmap and len(indices) >= n else None
            if repeat is not None:
                window = candidate.show(values[repeat : repeat + n])
                reason = f"the window {window} at position {start + repeat} has occurred before"
                return Verdict(False, reason, (start + repeat,))
            advance(len(values))

    number = bitmap.first_clear() if bitmap else None
    if number is None:
        return None
    missing = [number // k**place % k for place in reversed(range(n))]
    return Verdict(False, f"the window {candidate.show(candidate.letters[missing])} is missing")
