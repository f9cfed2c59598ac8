"""Sequences of packed turns: build many at once, each as a row of an array, and apply them."""

from functools import cache, lru_cache

import numpy as np

from puzzlecore._core.arguments import Array
from puzzlecore.cube._engine.single.faces import Faces
from puzzlecore.cube._engine.single.runs import Run
from puzzlecore.cube._engine.single.strips import write_face
from puzzlecore.cube._solvers.large.turns import inverted, packed, unpacked


def every_choice(*options: Array) -> list[Array]:
    """Return a column for each list of turns, such that the rows hold every combination."""
    return [grid.reshape(-1, 1) for grid in np.meshgrid(*options, indexing="ij")]


def conjugates(set_ups: Array, sequences: Array) -> Array:
    """Return [A: B], row by row."""
    return np.hstack([set_ups, sequences, inverted(set_ups)])


def commutators(firsts: Array, seconds: Array) -> Array:
    """Return [A, B], row by row."""
    return np.hstack([conjugates(firsts, seconds), inverted(seconds)])


def applied(turns: Array, stickers: Array) -> Array:
    """Return (6, N, N) stickers as they are after some turns."""
    n = stickers.shape[1]
    faces = Faces.empty(n)
    for face in range(6):
        write_face(*faces, face, stickers[face])
    Run([turns], _every_turn(n)).perform(faces)
    return faces.read(np.empty(stickers.size, np.uint8)).reshape(stickers.shape)


@cache
def gathers(n: int) -> Array:
    """Return the table of each packed turn, on a cube of up to 256 stickers."""
    places = np.arange(6 * n * n, dtype=np.uint8).reshape(6, n, n)
    turns = np.arange(packed(0, n, 0), dtype=np.uint32)[:, None]
    return np.array([applied(turn, places).reshape(-1) for turn in turns], np.uint32)


def numbered(turns: Array, n: int) -> tuple[Array, Array]:
    """Return the distinct turns as rows of `Turn`, and the row of each of `turns`."""
    is_used = np.zeros(packed(0, n, 0), bool)
    is_used[turns] = True
    return _every_turn(n)[is_used], (np.cumsum(is_used) - 1).astype(np.uint32)[turns]


@lru_cache(maxsize=8)
def _every_turn(n: int) -> Array:
    """Return the `Turn` of each packed turn. Those of the fourth axis turn nothing."""
    axis, layer, quarters = unpacked(np.arange(packed(0, n, 0), dtype=np.int32))
    return np.column_stack([axis % 3, layer, layer, quarters * (axis < 3)])
