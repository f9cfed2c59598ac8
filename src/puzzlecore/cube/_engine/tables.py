"""The gather table of an algorithm. Repeats are powers, so no count is too large."""

import math

import numpy as np

from puzzlecore._core.arguments import Array, integer
from puzzlecore._core.memory import require_memory
from puzzlecore.cube._engine.faces import Faces
from puzzlecore.cube._engine.strips import run_turns
from puzzlecore.cube._notation import tree
from puzzlecore.cube._notation.tree import Group, Node

MAX_ORDER = 26_754  # the largest N whose 6 N^2 stickers can be numbered in uint32
# Every sticker's orbit has 24 places at most, so this power of any table is the identity.
_EXPONENT = math.lcm(*range(1, 25))
_WORKING_BYTES = 32  # per sticker: a few tables, and NumPy's own wide copy of an index


def checked_order(n: int) -> int:
    n = integer(n, "n", 1, MAX_ORDER)
    advice = "Cube.apply and cube.order need no table"
    require_memory(6 * n * n * _WORKING_BYTES, f"a table for a {n}x{n}x{n} cube", advice)
    return n


def identity(n: int) -> Array:
    return np.arange(6 * n * n, dtype=np.uint32)


def table_of(nodes: list[Node], turns: Array, n: int) -> Array:
    """Return the table of `nodes`, in which a token stands for ``turns[token]``."""
    table = identity(n)
    for node in nodes:
        if isinstance(node, Group):
            table = table[_table_of_group(node, turns, n)]
        else:
            table = _turned(table, node, turns, n)
    return table


def inverse(table: Array) -> Array:
    result = np.empty_like(table)
    result[table] = np.arange(len(table), dtype=table.dtype)
    return result


def power(table: Array, exponent: int) -> Array:
    if exponent < 0:
        table = inverse(table)
    result = np.arange(len(table), dtype=table.dtype)
    for bit in f"{abs(exponent) % _EXPONENT:b}":
        result = result[result]
        if bit == "1":
            result = result[table]
    return result


def order(table: Array) -> int:
    """Return the least common multiple of the lengths of the cycles."""
    start = np.flatnonzero(table != np.arange(len(table), dtype=table.dtype))
    at, length, result = table[start], 1, 1
    while len(start):
        at, length = table[at], length + 1
        if (back := at == start).any():
            start, at, result = start[~back], at[~back], math.lcm(result, length)
    return result


def _table_of_group(group: Group, turns: Array, n: int) -> Array:
    table = first = table_of(group.first, turns, n)
    if group.operator:
        second = table_of(group.second, turns, n)
        table = first[second][inverse(first)]
        if group.operator == ",":
            table = table[inverse(second)]
    return table if group.repeats == 1 else power(table, group.repeats)


def _turned(labels: Array, tokens: Array, turns: Array, n: int) -> Array:
    """Turn a cube whose stickers are `labels`, which are used up, and return them straight."""
    faces, done = Faces.over(labels, n), np.zeros(1, np.intp)
    while done[0] < len(tokens):
        run_turns(*faces, turns, tokens, done)
    return faces.read(np.empty_like(labels))


class Miniature:
    """The smallest cube on which some moves act as they do on one of order `n`.

    Layers that the moves never separate stay together, so one layer can stand for them all.
    `edges` cut the first half of the large cube's layers into such bundles.
    """

    def __init__(self, nodes: list[Node], turns: Array, n: int) -> None:
        used = np.zeros(len(turns), bool)
        for run in tree.runs_in(nodes):
            used[run] = True
        bounds = np.concatenate([turns[used, 1], turns[used, 2] + 1, [0, n // 2]])
        cuts = np.unique(np.concatenate([bounds, n - bounds]))
        self.n = checked_order(len(cuts) - 1)
        self.edges = cuts[: (self.n + 1) // 2 + 1].astype(np.intp)
        small = turns.copy()
        small[:, 1] = np.searchsorted(cuts, turns[:, 1])
        small[:, 2] = np.searchsorted(cuts, turns[:, 2] + 1) - 1
        self.table = table_of(nodes, small, self.n)


def orbit_sources(table: Array, n: int) -> tuple[Array, Array]:
    """Return a table as the `sources` and `centres` that `permute_orbits` takes."""
    faces = identity(n).reshape(6, n, n)
    spun = [np.rot90(face, -q)[: n // 2, : (n + 1) // 2] for face in faces for q in range(4)]
    orbits = np.stack(spun, axis=-1)
    place = np.empty(faces.size, np.uint8)
    place[orbits] = np.arange(24)
    return np.ascontiguousarray(place[table[orbits]]), table[n * n // 2 :: n * n] // (n * n)
