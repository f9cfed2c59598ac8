"""Solve the 2x2x2 optimally, by walking downhill in a table of all its states' distances.

One corner is held still, and U, R and F turn the other seven.
"""

from functools import cache

import numpy as np

from puzzlecore._core import progress
from puzzlecore._core.arguments import Array
from puzzlecore._core.threads import run_all
from puzzlecore.cube._solvers.cubies import coordinates
from puzzlecore.cube._solvers.cubies.coordinates import Coordinate, sym_coordinate
from puzzlecore.cube._solvers.cubies.group import SOLVED
from puzzlecore.cube._solvers.cubies.ranking import Aspect
from puzzlecore.cube._solvers.states import Solutions
from puzzlecore.cube._solvers.tables import pruning
from puzzlecore.cube._solvers.tables.lookups import NO_SOLUTION
from puzzlecore.cube._solvers.tables.pruning import Graph, Scale

_MOVES = list(range(9))  # of U, R and F
# The 2,644 states that this leaves blank are the furthest, and count as 11.
_SCALE = Scale(deepest=10)
_PIECE_CUBES = 4096


def solve(cubes: Array, max_length: int, threads: int) -> Solutions:
    """Return the shortest solution of each cube, or NO_SOLUTION if that is too long."""
    solutions = Solutions.none_yet(len(cubes))
    table()  # before any thread needs it

    def solve_piece(first: int) -> None:
        rows = slice(first, first + _PIECE_CUBES)
        _walk_downhill(cubes[rows], solutions.moves[rows], solutions.lengths[rows])
        advance(_PIECE_CUBES)

    with progress.task("solving", len(cubes)) as advance:
        run_all(solve_piece, range(0, len(cubes), _PIECE_CUBES), threads)
    solutions.lengths[solutions.lengths > max_length] = NO_SOLUTION
    return solutions


def solve_in_exactly(cube: Array, length: int) -> Array:
    """Return a solution of this length, with no face twice running. Unsolved cubes have one of 11.

    All such sequences grow together, for as long as the table says that they can end in time.
    """
    perms, twists = _coordinates()
    perm, twist = start = _coordinates_of(cube[None])
    paths, faces = np.empty((1, 0), np.uint8), np.array(_MOVES) // 3
    for left in reversed(range(length)):
        perm, twist = perms.move_table[perm], twists.move_table[twist]
        is_new_face = (paths[:, -1:, None] // 3 != faces).all(axis=1)
        rows, moves = np.nonzero(is_new_face & (table()[perm, twist] <= left))
        paths = np.column_stack([paths[rows], moves])
        perm, twist = perm[rows, moves], twist[rows, moves]
    return np.asarray(paths[int(start[0][0]) % len(paths)])  # the first nearly always turns U first


@cache
def table() -> Array:
    """Return the distance of each state, by the permutation of its corners and by their twist."""
    perms, twists = _coordinates()
    entries = pruning.table(Graph(sym_coordinate(perms.move_table, 0), twists), _SCALE)
    return np.stack([entries & 15, entries >> 4], axis=-1).reshape(len(entries), -1)[:, : 3**6]


@cache
def _coordinates() -> tuple[Coordinate, Coordinate]:
    # The still corner is the most significant digit of both, and is 0.
    return (
        coordinates.reached_by(_MOVES, Aspect.CORNER_PERM, 5040),
        coordinates.reached_by(_MOVES, Aspect.TWIST, 3**6),
    )


def _coordinates_of(cubes: Array) -> tuple[Array, Array]:
    return (
        coordinates.after_each(SOLVED[None], Aspect.CORNER_PERM, cubes)[:, 0],
        coordinates.after_each(SOLVED[None], Aspect.TWIST, cubes)[:, 0],
    )


def _walk_downhill(cubes: Array, moves: Array, lengths: Array) -> None:
    """Write each cube's distance and moves. Past its solution, a cube's walk means nothing."""
    perms, twists = _coordinates()
    perm, twist = _coordinates_of(cubes)
    lengths[:] = table()[perm, twist]
    for step in range(lengths.max()):
        neighbours = table()[perms.move_table[perm], twists.move_table[twist]]
        moves[:, step] = move = neighbours.argmin(axis=1)
        perm, twist = perms.move_table[perm, move], twists.move_table[twist, move]
