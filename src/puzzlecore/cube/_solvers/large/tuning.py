"""The figures, chosen by trial, that trade a large cube's moves against time.

None of them decides whether a solution is right. Nor do the rules in insertion/heuristics.pxd.
"""

from typing import NamedTuple

# Insertions take many times as long as the sorting network, for two thirds of the moves. They solve
# the centres if no more are wrong than this for each unit of effort: as at order 40, scrambled.
MOST_WRONG_CENTRES = 7_400


class Budget(NamedTuple):
    """What a unit of effort buys, to be shared among the targets of one step."""

    width: int  # beam states for each distance
    window: int  # turns among which algs may be inserted

    def share(self, effort: int, targets: int) -> tuple[int, int, int]:
        """Return the window, the width and the slack of one target's search."""
        window = min(max(_SHORTEST_WINDOW, effort * self.window // targets), _LONGEST_WINDOW)
        width = min(max(1, effort * self.width // targets), _WIDEST)
        return window, width, width.bit_length() - 1  # a wider beam has room for states that lag


# Each step then takes tens of milliseconds on a small cube, and tenths of a second on a large one.
WINGS = Budget(width=32, window=2_400)
CENTRES = Budget(width=32, window=40_000)
LAST_CENTRES = Budget(width=1, window=4_000)  # those that the sorting network leaves
# A search that is this wide, over this many turns, takes seconds and tens of megabytes.
_WIDEST, _LONGEST_WINDOW = 512, 1000
_SHORTEST_WINDOW = 4  # so that the ends of an alg still have something to cancel with


class Estimate(NamedTuple):
    """A good insertion from a tier of algs adds `cost` moves, and lowers the distance by `gain`.

    The tier is tried only until something as good is found. So a lower cost or a higher gain has
    it tried for longer.
    """

    cost: int
    gain: int


# The distance of wings falls by 2 for each three-cycle that is spared.
SLICE_TURN = Estimate(cost=1, gain=4)  # its four-cycle may spare two
SET_UP_SLICE_TURN = Estimate(cost=3, gain=2)
WING_COMMUTATOR = Estimate(cost=5, gain=2)  # of 8 moves, of which cancelling takes back 3
ANY_WING_CYCLE = Estimate(cost=8, gain=2)  # with no set-up, and nothing cancelled
# That of centres falls by 1 for each that is solved. A commutator of 4 moves cycles six of them.
CANCELLING_SLICES = Estimate(cost=2, gain=5)
MERGING_SLICES = Estimate(cost=3, gain=3)
CENTRE_COMMUTATOR = Estimate(cost=5, gain=3)  # as for wings
ANY_CENTRE_CYCLE = Estimate(cost=8, gain=3)

# There are a million switches. A stage of the network draws some, and compares them in rounds of
# (masks sampled, switches kept). Five times the draws would save one move in 200.
SWITCHES_DRAWN = 2000
SWITCH_ROUNDS = ((256, 64), (8192, 1))

# A sweep's band does best if a column constrains this share of log2(columns / 2) rows of each
# group. Mirrored stages can afford more patterns, since theirs cost no face turns.
CONSTRAINED_ROWS, MIRRORED_CONSTRAINED_ROWS = 0.7, 0.86
# The largest band is slow to try, and can win only if the columns are this few, or if they agree
# with one another so well that patterns add next to nothing to their two moves each.
FEW_COLUMNS, MOVES_IF_AGREED = 128, 2.1
