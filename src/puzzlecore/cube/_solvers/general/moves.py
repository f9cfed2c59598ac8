"""The moves of a search, their costs, and their canonical sequences.

A sequence is *canonical* if, among neighbouring moves about one axis, each block of layers turns
at most once, and the blocks come in the order in which they were listed.
"""

from collections.abc import Iterable, Sequence
from itertools import product

import numpy as np

from puzzlecore._core.arguments import Array
from puzzlecore.cube._engine.single.tables import identity, table_of
from puzzlecore.cube._notation.metrics import PRICES
from puzzlecore.cube._notation.moves import Move, Turn, usual_move_for
from puzzlecore.cube._notation.script import Script
from puzzlecore.cube._notation.tree import run_of
from puzzlecore.cube._solvers.general.traversal import MAX_LENGTH
from puzzlecore.errors import InputError

_COUNTLESS = 1e30


class MoveSet:
    """Every turn of the blocks that `named` turn, or only the half turn where they make that.

    In quarter turns, a half turn is searched as a quarter turn and then that turn *again*. The
    number after the last move, `none`, does nothing, and any move may follow it.
    """

    def __init__(self, named: Iterable[Move], n: int, metric: str) -> None:
        self._names: list[Move | None] = []
        turns, blocks, is_again = [], [], []
        for block, (move, amounts) in enumerate(_blocks(named, n)):
            for quarters in amounts:
                is_again.append(metric == "qtm" and quarters == 2 and len(amounts) > 1)
                self._names.append(move._replace(amount=quarters))
                turns.append(move._replace(amount=1 if is_again[-1] else quarters).turn(n))
                blocks.append(block)
        self.none, self.turns, self._is_again = len(turns), np.array(turns, np.int32), is_again
        self.costs = np.array([*(PRICES[metric](turn, n) for turn in turns), 0], np.uint8)
        tables = (table_of([np.array([i], np.uint32)], self.turns, n) for i in range(self.none))
        self.gathers = np.array([*tables, identity(n)], np.intp)

        axes, order, again = self.turns[:, 0], np.array(blocks), np.flatnonzero(is_again)
        self.follows = np.zeros((self.none + 1, self.none + 1), bool)  # by last move, then next
        self.follows[:-1, :-1] = (axes[:, None] != axes) | (order[:, None] < order)
        self.follows[-1, :-1] = True
        self.follows[:, again] = False
        self.follows[again - 1, again] = True
        self._counts = self._count_sequences()

    def sequences(self, cost: int) -> Array:
        """Count, by the move before them, the canonical sequences of at most this cost."""
        return self._counts[min(max(cost, 0), len(self._counts) - 1)]

    def script(self, path: Array) -> Script:
        """Write a path with its half turns, and without its padding."""
        moves: list[int] = []
        for move in path.tolist():
            if move != self.none:
                moves[len(moves) - self._is_again[move] :] = [move]
        used = list(set(moves))
        indices = np.array([used.index(move) for move in moves], np.uint32)
        return Script([self._names[move] for move in used], [run_of(indices)], None)

    def _count_sequences(self) -> list[Array]:
        counts = [np.ones(self.none + 1)]
        while len(counts) <= MAX_LENGTH and counts[-1][-1] < _COUNTLESS:
            onward = np.zeros(self.none + 1)
            for cost, earlier in enumerate(counts[: -self.costs.max().item() - 1 : -1], 1):
                onward += earlier * (self.costs == cost)
            counts.append(1 + np.einsum("ij,j", self.follows, onward))
        return counts


def default_moves(n: int, metric: str, any_hold: bool) -> list[Move]:
    """Name the faces and the wide turns of up to half the cube, and in slice turns the slices.

    Where the hold does not matter, turning one half of an even cube will do for the other half.
    """
    spans = [span for k in range(n // 2) for span in ((0, k), (n - 1 - k, n - 1))]
    if any_hold and n % 2 == 0:
        spans.pop()
    if metric == "stm":
        spans += [(first, last) for first in range(1, n - 1) for last in range(first, n - 1)]
    return named_blocks(spans, n)


def named_blocks(spans: Sequence[tuple[int, int]], n: int) -> list[Move]:
    """Name a quarter turn of the same layers about each axis."""
    return [usual_move_for(Turn(axis, *span, 1), n) for span, axis in product(spans, range(3))]


def _blocks(named: Iterable[Move], n: int) -> list[tuple[Move, tuple[int, ...]]]:
    """Return each block under its first name, with the amounts by which it may turn."""
    blocks: dict[tuple[int, ...], tuple[Move, tuple[int, ...]]] = {}
    for move in named:
        turn = move.turn(n)
        if not PRICES["stm"](turn, n):
            raise InputError(f"{move.spelt()} turns no layer against another: leave it out")
        name, amounts = blocks.get(turn.span, (move, (2,)))
        blocks[turn.span] = name, (1, 2, -1) if turn.quarters % 2 else amounts
    if not blocks:
        raise InputError("no move is named: list the layers that may turn, like 'R U M'")
    return list(blocks.values())
