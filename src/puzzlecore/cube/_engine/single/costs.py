"""Rough costs, in nanoseconds, by which a repeated group is either turned out or *powered*.

To power a group is to raise its table to a power. That takes much the same time for any count,
but the time grows with the square of the number of layers that the group tells apart. The
figures were measured on one machine; only their ratios matter, and only to a factor of a few.
"""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from puzzlecore._core.arguments import Array
from puzzlecore.cube._notation import tree
from puzzlecore.cube._notation.tree import Node

TURN = 25  # of any size
STRIP_CELL = 3  # for each of the N cells along a layer that turns
NUMPY_CALLS = 30_000  # that compose or power a table of any size
COMPOSED_STICKER = 100  # for each sticker of a table that is composed or raised to a small power
POWERED_STICKER = 300  # the same for any power, with finding the period
MINIATURE = 500_000  # to set one up, and carry its table over to the real cube
REARRANGED_STICKER = 2  # for each sticker of the real cube that this passes over


class Turning:
    """What it costs to make moves one by one on a cube of order `n`."""

    def __init__(self, turns: Array, n: int) -> None:
        self._turns, self._n = turns, n

    def cost(self, nodes: Sequence[Node]) -> int:
        return tree.total(nodes, lambda run: int(self._of_token[run].sum()))

    @cached_property
    def _of_token(self) -> Array:
        _, first, last, _ = self._turns.astype(np.int64).T
        layers = np.minimum(last - first + 1, self._n - (last - first + 1))  # the fewer are turned
        costs: Array = TURN + STRIP_CELL * self._n * layers
        return costs
