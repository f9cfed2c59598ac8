"""Run the kernels and the plain references on the same seeded cases."""

import random
import time
from collections.abc import Callable
from dataclasses import dataclass
from itertools import cycle, islice
from typing import Any

import numpy as np

from puzzlecore._comparisons import boards, cubes, polyominoes, sequences
from puzzlecore._comparisons.cases import Expression
from puzzlecore._core import progress
from puzzlecore._core.arguments import integer
from puzzlecore.errors import InputError, UntileableError

__all__ = ["FAMILIES", "Comparison", "run"]

FAMILIES = ("tromino", "polyomino", "cube", "debruijn")

_CASES = dict(zip(FAMILIES, (boards, polyominoes, cubes, sequences), strict=True))
_TIMED_SECONDS, _TIMED_RUNS = 0.2, 5


@dataclass(frozen=True)
class Comparison:
    """The outcome for one family.

    Attributes
    ----------
    family : str
        One of `FAMILIES`.
    cases : int
        How many were run.
    mismatches : tuple of (str, str)
        For each case that differed, the source of the kernel's call and of the reference's.
    kernel_seconds, reference_seconds : float
        The best time of each side on the first case, which is a large one.
    timed : str
        The source of the kernel's call in that case.
    """

    family: str
    cases: int
    mismatches: tuple[tuple[str, str], ...]
    kernel_seconds: float
    reference_seconds: float
    timed: str = ""

    @property
    def speed_up(self) -> float:
        """The reference's time over the kernels', on the large case."""
        return self.reference_seconds / self.kernel_seconds


def run(family: str, cases: int = 200, *, seed: int | None = 0) -> Comparison:
    """Compare a family's kernels with its reference.

    Parameters
    ----------
    family : str
        One of `FAMILIES`.
    cases : int
        How many to run.
    seed : int or None
        Chooses the cases after the first.

    Returns
    -------
    Comparison

    Examples
    --------
    >>> run("debruijn", 20).mismatches
    ()
    """
    if family not in FAMILIES:
        raise InputError(f"the family must be one of {', '.join(FAMILIES)}, not {family!r}")
    cases = integer(cases, "cases", 1)
    rng = random.Random(None if seed is None else integer(seed, "seed", 0))
    large, makers = _CASES[family].LARGE, _CASES[family].MAKERS
    (ours, our_seconds), (plain, plain_seconds) = _timed(large.kernel), _timed(large.reference)
    mismatches = [] if np.array_equal(ours, plain) else [large]
    with progress.task(f"comparing {family}", cases - 1) as advance:
        for make in islice(cycle(makers), cases - 1):
            case = make(rng)
            if not np.array_equal(_outcome(case.kernel.run), _outcome(case.reference.run)):
                mismatches.append(case)
            advance(1)
    sources = tuple((case.kernel.source, case.reference.source) for case in mismatches)
    return Comparison(family, cases, sources, our_seconds, plain_seconds, large.kernel.source)


def _timed(expression: Expression) -> tuple[Any, float]:
    """Return an outcome, and the best time of the runs that begin within a moment."""
    times: list[float] = []
    while sum(times) < _TIMED_SECONDS and len(times) < _TIMED_RUNS:
        started = time.perf_counter()
        outcome = _outcome(expression.run)
        times.append(time.perf_counter() - started)
    return outcome, min(times)


def _outcome(call: Callable[[], Any]) -> Any:
    try:
        return call()
    except UntileableError:
        return "untileable"
    except Exception:  # a crash is a mismatch too: this equals nothing
        return object()
