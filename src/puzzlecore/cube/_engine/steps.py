"""How an algorithm is carried out on one cube, in steps that can be taken back.

Each kernel records its own progress in `done`, so no interrupt can fall between the work and
the record of it.
"""

from functools import lru_cache
from typing import TypeAlias

import numpy as np

from puzzlecore._core.arguments import Array
from puzzlecore.cube._engine import tables
from puzzlecore.cube._engine.faces import Faces
from puzzlecore.cube._engine.gathers import chain
from puzzlecore.cube._engine.orbits import permute_orbits
from puzzlecore.cube._engine.strips import run_turns
from puzzlecore.cube._notation import tree
from puzzlecore.cube._notation.tree import Group, Node

# From this length, a run on a cube that fits one register repays the making of its table.
_CHAIN_FROM = 8192
# A table costs about as much as this many turns on a small cube, or 2 N turns on a large one.
_TABLE_TURNS = 1024


def plan(nodes: list[Node], turns: Array, n: int) -> "list[Step]":
    """Write brackets out where that is cheap, and go through a permutation where it is not."""
    if len(nodes) == 1 and not isinstance(nodes[0], Group) and len(nodes[0]) < _CHAIN_FROM:
        return [_Run(nodes[0], turns)]

    steps: list[Step] = []
    short: list[Node] = []
    for node in nodes:
        if isinstance(node, Group) and tree.length([node]) > max(_TABLE_TURNS, 2 * n):
            steps += _straight(tree.written_out(short), turns, n), _shortcut(node, turns, n)
            short = []
        else:
            short.append(node)
    return [*steps, _straight(tree.written_out(short), turns, n)]


def _shortcut(group: Group, turns: Array, n: int) -> "Step":
    """Take a long group as what is left after whole periods, or else as one rearrangement."""
    once = tables.Miniature([group._replace(repeats=1)], turns, n)
    period = tables.order(once.table)
    rest = group._replace(repeats=(group.repeats + period // 2) % period - period // 2)
    if tree.length([rest]) <= 2 * n:
        return _Run(tree.written_out([rest]), turns)
    return _Rearrangement(tables.power(once.table, rest.repeats), once.n, once.edges)


def _straight(tokens: Array, turns: Array, n: int) -> "Step":
    if n > 3 or len(tokens) < _CHAIN_FROM:
        return _Run(tokens, turns)
    padded = np.array([_padded_table(n, *turn) for turn in turns.tolist()])
    table = np.arange(64, dtype=np.uint8)
    chain(table, padded, tokens)
    return _Rearrangement(table[: 6 * n * n].astype(np.uint32), n, np.arange((n + 3) // 2))


@lru_cache
def _padded_table(n: int, *turn: int) -> Array:
    table = np.arange(64, dtype=np.uint8)
    table[: 6 * n * n] = tables.table_of([np.zeros(1, np.uint32)], np.array([turn], np.int32), n)
    return table


class _Run:
    """Turns made one after another."""

    def __init__(self, tokens: Array, turns: Array) -> None:
        self.tokens, self.turns, self.done = tokens, turns, np.zeros(1, np.intp)
        self.undoing: _Run | None = None

    def perform(self, faces: Faces) -> None:
        while self.done[0] < len(self.tokens):
            run_turns(*faces, self.turns, self.tokens, self.done)

    def revert(self, faces: Faces) -> None:
        if self.undoing is None:
            made = self.tokens[: self.done[0]]
            self.undoing = _Run(tree.written_out(tree.inverted([made])), self.turns)
        self.undoing.perform(faces)


class _Rearrangement:
    """The table of a miniature cube, carried out on the real one in a single pass."""

    def __init__(self, table: Array, order: int, edges: Array) -> None:
        self.table, self.order, self.edges = table, order, edges
        self.done, self.undone = np.zeros((2, 1), np.intp)

    def perform(self, faces: Faces) -> None:
        sources = tables.orbit_sources(self.table, self.order)
        permute_orbits(*faces, self.edges, *sources, self.done)

    def revert(self, faces: Faces) -> None:
        if self.done[0] and not self.undone[0]:
            sources = tables.orbit_sources(tables.inverse(self.table), self.order)
            permute_orbits(*faces, self.edges, *sources, self.undone)


Step: TypeAlias = _Run | _Rearrangement
