"""Plan the quickest way to carry out an algorithm on one cube, as steps that can be taken back.

A step keeps no more than its part of the algorithm's tree, so memory follows the text. What it
works out is dropped, and worked out again if the step has to be reverted.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import Protocol

import numpy as np

from puzzlecore._core.arguments import Array
from puzzlecore._core.memory import fits_in_memory
from puzzlecore.cube._engine.batch.gathers import CHAIN_BYTES, chain
from puzzlecore.cube._engine.single import costs, tables
from puzzlecore.cube._engine.single.faces import Faces
from puzzlecore.cube._engine.single.miniature import Miniature, rearrange, reduced
from puzzlecore.cube._engine.single.runs import Run
from puzzlecore.cube._notation import tree
from puzzlecore.cube._notation.tree import Group, Node

# From this many moves, composing them in vector registers repays the making of their tables.
_CHAIN_FROM = 8192
# A group whose table does not fit in memory is turned out instead, if that takes under an hour.
_PATIENCE = 3600 * 10**9


class Step(Protocol):
    def perform(self, faces: Faces) -> None: ...

    def revert(self, faces: Faces) -> None:
        """Undo as much as was performed. If this is interrupted, it is called again."""


def plan(nodes: Sequence[Node], turns: Array, n: int) -> Iterable[Step]:
    if len(nodes) == 1 and not isinstance(nodes[0], Group) and len(nodes[0]) < _CHAIN_FROM:
        return [Run(nodes, turns)]  # the usual call, which must not pay for any planning
    return _Planner(turns, n).steps(nodes)


class _Planner:
    """Each group is turned move by move, powered, or *unrolled*: planned again repeat by repeat.

    Unrolling wins when a group is long only because of a group inside it.
    """

    def __init__(self, turns: Array, n: int) -> None:
        self._turns, self._n, self._turning = turns, n, costs.Turning(turns, n)
        self._rearranging = costs.REARRANGED_STICKER * 6 * n * n

    def steps(self, nodes: Sequence[Node]) -> Iterator[Step]:
        waiting: list[Node] = []
        for node in nodes:
            turning = self._turning.cost([node]) if isinstance(node, Group) else 0
            if isinstance(node, Group) and turning > costs.MINIATURE:
                powering, unrolling = self._costs_of(node)
                if min(powering, unrolling) < turning:
                    yield self._move_by_move(waiting)
                    waiting = []
                    yield from self._powered(node) if powering < unrolling else self._unrolled(node)
                    continue
            waiting.append(node)
        yield self._move_by_move(waiting)

    def _move_by_move(self, nodes: list[Node]) -> Step:
        if 6 * self._n**2 <= CHAIN_BYTES and tree.length(nodes) >= _CHAIN_FROM:
            return _Chain(nodes, self._turns, self._n)
        return Run(nodes, self._turns)

    def _powered(self, group: Group) -> list[Step]:
        once = self._turning.cost([group._replace(repeats=1)])
        return [_Power(group, self._turns, self._n, self._rearranging // max(1, once))]

    def _unrolled(self, group: Group) -> Iterator[Step]:
        once = group.once()
        for _ in range(abs(group.repeats)):
            yield from self.steps(once)

    def _costs_of(self, group: Group) -> tuple[int, int]:
        """Return a group's cost if powered, short of the pass over the cube, and if unrolled."""
        first, second = self._least_cost(group.first), self._least_cost(group.second)
        unrolling = group.total(first, second)
        small_n = Miniature([group], self._turns, self._n).n
        powering = costs.MINIATURE + costs.POWERED_STICKER * 6 * small_n**2 + first + second
        if powering < unrolling <= _PATIENCE and not fits_in_memory(tables.working_bytes(small_n)):
            return unrolling, unrolling
        return powering, unrolling

    def _least_cost(self, nodes: Sequence[Node]) -> int:
        total = 0
        for node in nodes:
            cost = self._turning.cost([node])
            if isinstance(node, Group) and cost > costs.MINIATURE:
                powering, unrolling = self._costs_of(node)
                cost = min(cost, powering + self._rearranging, unrolling)
            total += cost
        return total


class _Power:
    """A group reduced modulo its period, and then turned out or carried out in one pass.

    The pass is the quicker of the two for more than `most_turned` repeats.
    """

    def __init__(self, group: Group, turns: Array, n: int, most_turned: int) -> None:
        self._group, self._turns, self._n, self._most_turned = group, turns, n, most_turned
        self._run: Run | None = None
        self._done, self._undone = np.zeros((2, 1), np.intp)  # set by the kernel itself

    def perform(self, faces: Faces) -> None:
        miniature, table, repeats = reduced(self._group, self._turns, self._n)
        if abs(repeats) <= self._most_turned:
            self._run = Run([self._group._replace(repeats=repeats)], self._turns)
            self._run.perform(faces)
        else:
            miniature.carry_out(tables.power(table, repeats), faces, self._done)

    def revert(self, faces: Faces) -> None:
        if self._run is not None:
            self._run.revert(faces)
        elif self._done[0] and not self._undone[0]:
            miniature, table, repeats = reduced(self._group, self._turns, self._n)
            miniature.carry_out(tables.power(table, -repeats), faces, self._undone)


class _Chain:
    """Many moves of a cube that fits in vector registers, composed there into one table."""

    def __init__(self, nodes: list[Node], turns: Array, n: int) -> None:
        self._nodes, self._turns, self._n = nodes, turns, n
        self._done, self._undone = np.zeros((2, 1), np.intp)  # set by the kernel itself

    def perform(self, faces: Faces) -> None:
        self._carry_out(self._nodes, faces, self._done)

    def revert(self, faces: Faces) -> None:
        if self._done[0] and not self._undone[0]:
            self._carry_out(tree.inverted(self._nodes), faces, self._undone)

    def _carry_out(self, nodes: list[Node], faces: Faces, done: Array) -> None:
        n = self._n
        of_token = np.array([_padded_table(n, *turn) for turn in self._turns.tolist()])
        table = np.arange(CHAIN_BYTES, dtype=np.uint8)
        for tokens in tree.written_out(nodes):
            chain(table, of_token, tokens)
        rearrange(table[: 6 * n * n].astype(np.uint32), n, np.arange(n + 1), faces, done)


@lru_cache
def _padded_table(n: int, *turn: int) -> Array:
    table = np.arange(CHAIN_BYTES, dtype=np.uint8)
    table[: 6 * n * n] = tables.table_of([np.zeros(1, np.uint32)], np.array([turn], np.int32), n)
    return table
