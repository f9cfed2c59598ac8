"""Limits on the number of tiles of each kind."""

from typing import NamedTuple

import numpy as np

from puzzlecore._core.arguments import Array


class Tallies(NamedTuple):
    """Counters for the limited kinds, packed in a state. Each has a guard bit above it."""

    steps: Array  # what each placement adds
    guards: int
    past_most: int  # added to a state, it sets the guard of each counter that is too high
    at_least: int  # and this, of each that is high enough
    bits: int


class Quotas(NamedTuple):
    """The kind of each placement; and for each kind, its cells and the least and most to lay."""

    kinds: Array
    sizes: Array
    least: Array
    most: Array
    limited: Array  # the kinds whose number matters

    def tallies(self, lowest_bit: int) -> Tallies | None:
        """Pack the counters from a bit upwards, if they fit in a state."""
        steps, bit = np.zeros(len(self.sizes), np.uint64), lowest_bit
        guards = past_most = at_least = 0
        for kind in self.limited.tolist():
            least, most = int(self.least[kind]), int(self.most[kind])
            guard = 1 << max(1, most.bit_length())
            if guard << bit >> 63:
                return None
            steps[kind] = 1 << bit
            guards += guard << bit
            past_most += guard - 1 - most << bit
            at_least += guard - least << bit
            bit += guard.bit_length()
        return Tallies(steps[self.kinds], guards, past_most, at_least, bit - lowest_bit)
