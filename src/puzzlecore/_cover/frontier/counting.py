"""Count exact covers by the frontier engine, or refuse at once."""

import math
from collections import Counter

import numpy as np

from puzzlecore._core import progress
from puzzlecore._core.memory import free_memory, require_memory
from puzzlecore._cover.frontier.decomposition import Decomposition
from puzzlecore._cover.frontier.engine import Frontier
from puzzlecore._cover.quotas import Tallies
from puzzlecore.errors import TooLargeError

MOST_WORK = 1 << 36  # estimated states: about an hour

_CELLS_PER_LIMB = 100  # of open country, that add about 32 bits to a count
_LIMBS_PER_STATE = 20  # that take as long to add as a state takes to look up
_ADVICE = "choose a shorter or narrower region"


def work_of(plan: Decomposition) -> float:
    limbs = np.bincount(plan.components) / _CELLS_PER_LIMB
    return float((plan.estimates * (1 + limbs / _LIMBS_PER_STATE)).sum())


def check(plan: Decomposition, what: str) -> None:
    if work_of(plan) > MOST_WORK:
        raise TooLargeError(f"{what} would take hours: {_ADVICE}")
    # Two tables of the mean length, in which an entry has a state, two slots and a number.
    areas = np.bincount(plan.components)
    table_bytes = plan.estimates / areas * (16 + 4 * areas / _CELLS_PER_LIMB)
    require_memory(2 * int(table_bytes.max(initial=0)), what, _ADVICE)


def count(plan: Decomposition, what: str, tallies: Tallies | None = None) -> int:
    """Multiply the counts of a plan's components."""
    counts = []
    with progress.task("counting", len(plan.components)) as advance:
        frontier = Frontier(plan, free_memory(), tallies, advance)
        for component in frontier.estimates.argsort():
            if (found := frontier.count(component, math.inf)) is None:
                raise TooLargeError(f"{what} needs more memory than is free: {_ADVICE}")
            if not found:
                return 0
            counts.append(found)
    return math.prod(number**times for number, times in Counter(counts).items())
