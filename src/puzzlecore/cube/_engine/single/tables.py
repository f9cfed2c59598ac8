"""The gather table of an algorithm. Long repeats are powers, so no count is too large."""

import math
from collections.abc import Sequence

import numpy as np

from puzzlecore._core.arguments import Array, integer
from puzzlecore._core.memory import require_memory
from puzzlecore._core.words import with_article
from puzzlecore.cube._engine.single import costs
from puzzlecore.cube._engine.single.faces import Faces
from puzzlecore.cube._engine.single.runs import Run
from puzzlecore.cube._notation.tree import Group, Node

MAX_ORDER = 26_754  # the largest N whose 6 N^2 stickers can be numbered in uint32
# Every sticker's orbit has 24 places at most, so this power of any table is the identity.
_EXPONENT = math.lcm(*range(1, 25))
_WORKING_BYTES = 32  # per sticker: a few tables, and NumPy's own wide copy of an index


def checked_order(n: int) -> int:
    n = integer(n, "n", 1, MAX_ORDER)
    what = f"a table for {with_article(f'{n}x{n}x{n}')} cube"
    require_memory(working_bytes(n), what, "Cube.apply and cube.order need no table of this size")
    return n


def working_bytes(n: int) -> int:
    return 6 * n * n * _WORKING_BYTES


def identity(n: int) -> Array:
    return np.arange(6 * n * n, dtype=np.uint32)


def table_of(nodes: Sequence[Node], turns: Array, n: int) -> Array:
    """Return the table of `nodes`, in which a token stands for ``turns[token]``."""
    return _Tabulator(turns, n).table_of(nodes)


def inverse(table: Array) -> Array:
    result = np.empty_like(table)
    result[table] = np.arange(len(table), dtype=table.dtype)
    return result


def power(table: Array, exponent: int) -> Array:
    """Raise a table to any power, by repeated squaring."""
    if exponent < 0:
        table = inverse(table)
    result = np.arange(len(table), dtype=table.dtype)
    for bit in f"{abs(exponent) % _EXPONENT:b}":
        result = result[result]
        if bit == "1":
            result = result[table]
    return result


def period(table: Array) -> int:
    """Return the least common multiple of the lengths of the cycles."""
    # Follow all the moved stickers at once, and drop each when it is back where it started.
    start = np.flatnonzero(table != np.arange(len(table), dtype=table.dtype))
    at, length, result = table[start], 1, 1
    while len(start):
        at, length = table[at], length + 1
        if (back := at == start).any():
            start, at, result = start[~back], at[~back], math.lcm(result, length)
    return result


class _Tabulator:
    def __init__(self, turns: Array, n: int) -> None:
        self._turns, self._n, self._turning = turns, n, costs.Turning(turns, n)
        self._composing = costs.NUMPY_CALLS + costs.COMPOSED_STICKER * 6 * n * n

    def table_of(self, nodes: Sequence[Node]) -> Array:
        table = identity(self._n)
        waiting: list[Node] = []
        for node in nodes:
            if isinstance(node, Group) and self._turning.cost([node]) > self._composing:
                table = self._turned(table, waiting)[self._table_of_group(node)]
                waiting = []
            else:
                waiting.append(node)
        return self._turned(table, waiting)

    def _table_of_group(self, group: Group) -> Array:
        table = first = self.table_of(group.first)
        if group.operator:
            second = self.table_of(group.second)
            table = first[second][inverse(first)]
            if group.operator == ",":
                table = table[inverse(second)]
        return table if group.repeats == 1 else power(table, group.repeats)

    def _turned(self, labels: Array, nodes: list[Node]) -> Array:
        """Turn a cube whose stickers are `labels`, and return them. `labels` is overwritten."""
        if not nodes:
            return labels
        faces = Faces.over(labels, self._n)
        Run(nodes, self._turns).perform(faces)
        return faces.read(np.empty_like(labels))
