"""Run the kernels and the plain references on the same seeded cases."""

import random
import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from puzzlecore._comparisons import boards, cubes, polyominoes, sequences
from puzzlecore._core import progress
from puzzlecore._core.arguments import integer
from puzzlecore.errors import InputError, UntileableError

__all__ = ["FAMILIES", "Comparison", "run"]

FAMILIES = ("tromino", "polyomino", "cube", "debruijn")

_MAKERS = {
    "tromino": boards.MAKERS,
    "polyomino": polyominoes.MAKERS,
    "cube": cubes.MAKERS,
    "debruijn": sequences.MAKERS,
}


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
        The time that each side took, on the cases in which both do the same work.
    """

    family: str
    cases: int
    mismatches: tuple[tuple[str, str], ...]
    kernel_seconds: float
    reference_seconds: float

    @property
    def speed_up(self) -> float:
        """The reference's time over the kernels', on these small cases."""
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
        Chooses the cases.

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
    makers = _MAKERS[family]
    mismatches, seconds = [], [0.0, 0.0]
    with progress.task(f"comparing {family}", cases) as advance:
        for number in range(cases):
            case = makers[number % len(makers)](rng)
            results = []
            for side, expression in enumerate((case.kernel, case.reference)):
                started = time.perf_counter()
                results.append(_outcome(expression.run))
                if case.is_timed:
                    seconds[side] += time.perf_counter() - started
            if not np.array_equal(*results):
                mismatches.append((case.kernel.source, case.reference.source))
            advance(1)
    return Comparison(family, cases, tuple(mismatches), *seconds)


def _outcome(call: Callable[[], Any]) -> Any:
    try:
        return call()
    except UntileableError:
        return "untileable"
    except Exception:  # a crash is a mismatch too: this equals nothing
        return object()
