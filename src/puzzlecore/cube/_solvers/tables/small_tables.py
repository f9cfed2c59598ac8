"""The 3x3x3's pruning tables that are ready in a moment, each for a pair of coordinates."""

from functools import cache
from typing import NamedTuple

from puzzlecore._core.arguments import Array
from puzzlecore.cube._solvers.cubies import coordinates
from puzzlecore.cube._solvers.cubies.coordinates import PERMS_OF_8, Coordinate, SymClasses
from puzzlecore.cube._solvers.cubies.group import KEEPING_AXES, MOVES, UD_SYMMETRIES
from puzzlecore.cube._solvers.cubies.ranking import Aspect
from puzzlecore.cube._solvers.tables import pruning
from puzzlecore.cube._solvers.tables.pruning import Graph, Scale


class PruningTable(NamedTuple):
    """The fewest moves that solve two coordinates at once."""

    classes: SymClasses  # of the first
    conjugates: Array  # of the second
    entries: Array


class SmallTables(NamedTuple):
    twist_slice: PruningTable
    twist_flip: PruningTable
    slice_flip: PruningTable
    corners_slice: PruningTable
    edges_slice: PruningTable


@cache
def small_tables() -> SmallTables:
    twist, flip, ud_slice, corners, edges, slice_perm, _ = coordinates.of_3x3x3()
    # Few pairs lie beyond 8 moves in phase 1, and phase 2 never looks beyond 12.
    phase_1, phase_2 = Scale(deepest=7), Scale(deepest=12)
    # The flip has conjugates of its own only under the symmetries that keep every axis.
    return SmallTables(
        twist_slice=_table(twist, ud_slice, UD_SYMMETRIES, phase_1),
        twist_flip=_table(twist, flip, KEEPING_AXES, phase_1),
        slice_flip=_table(ud_slice, flip, KEEPING_AXES, phase_1),
        corners_slice=_table(corners, slice_perm, UD_SYMMETRIES, phase_2),
        edges_slice=_table(edges, slice_perm, UD_SYMMETRIES, phase_2),
    )


@cache
def corner_table() -> PruningTable:
    """Return the table of the corners' permutation and twist, for long optimal searches."""
    perms = coordinates.reached_by(list(range(MOVES)), Aspect.CORNER_PERM, PERMS_OF_8)
    twist = coordinates.of_3x3x3().twist
    # A sixth of the states lie beyond 9, nearly all of them at 10.
    return _table(perms, twist, UD_SYMMETRIES, Scale(deepest=9))


def graph_of(classes: SymClasses, rows: Coordinate, columns: Coordinate) -> Graph:
    return Graph(classes.sym_coordinates[rows.move_table[classes.representatives]], columns)


def _table(rows: Coordinate, columns: Coordinate, symmetries: int, scale: Scale) -> PruningTable:
    classes = coordinates.classes(rows.conjugates[:, :symmetries])
    return PruningTable(
        classes, columns.conjugates, pruning.table(graph_of(classes, rows, columns), scale)
    )
