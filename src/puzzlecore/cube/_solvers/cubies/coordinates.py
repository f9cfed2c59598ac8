"""The move tables and conjugation tables of the coordinates, and their symmetry classes."""

from __future__ import annotations

import math
from functools import cache
from typing import NamedTuple

import numpy as np

from puzzlecore._core.arguments import Array
from puzzlecore.cube._geometry import B, F
from puzzlecore.cube._solvers.cubies import group
from puzzlecore.cube._solvers.cubies.group import (
    MOVES,
    PHASE_2_MOVES,
    PIECES,
    SOLVED,
    UD_SYMMETRIES,
)
from puzzlecore.cube._solvers.cubies.ranking import Aspect, examples, tabulate

PERMS_OF_8 = math.factorial(8)


class Coordinate(NamedTuple):
    """What becomes of each value of a coordinate."""

    moves: list[int]
    move_table: Array  # by value and index into `moves`
    conjugates: Array  # by value and UD symmetry


class SymClasses(NamedTuple):
    """Values that a symmetry makes alike are equally far from solved, and share a table's row."""

    sym_coordinates: Array  # by value: see `sym_coordinate`
    representatives: Array  # by class: its least value


class Coordinates(NamedTuple):
    """The three coordinates that phase 1 solves, and the three that phase 2 does."""

    twist: Coordinate
    flip: Coordinate
    ud_slice: Coordinate
    corners: Coordinate
    edges: Coordinate
    slice_perm: Coordinate
    # A symmetry that swaps the axes of R and F also flips edges, according to where the E slice's
    # are. So the flip's conjugate is ``flip.conjugates[flip] ^ extra_flips[ud_slice]``.
    extra_flips: Array


@cache
def of_3x3x3() -> Coordinates:
    every_move = list(range(MOVES))
    never_flipping = [m for m in every_move if m // 3 not in (F, B) or m in PHASE_2_MOVES]
    ud_slices = examples(Aspect.UD_SLICE, group.moves()[never_flipping], math.comb(12, 4))
    flips = examples(Aspect.FLIP, _flips_of_two_edges(), 2**11)
    return Coordinates(
        twist=reached_by(every_move, Aspect.TWIST, 3**7),
        flip=_tabulated(every_move, Aspect.FLIP, flips),
        ud_slice=_tabulated(every_move, Aspect.UD_SLICE, ud_slices),
        corners=reached_by(PHASE_2_MOVES, Aspect.CORNER_PERM, PERMS_OF_8),
        edges=reached_by(PHASE_2_MOVES, Aspect.EDGE_PERM, PERMS_OF_8),
        slice_perm=reached_by(PHASE_2_MOVES, Aspect.SLICE_PERM, math.factorial(4)),
        extra_flips=_conjugates(Aspect.FLIP, ud_slices),
    )


def reached_by(moves: list[int], aspect: Aspect, size: int) -> Coordinate:
    """Tabulate the `size` values of a coordinate that `moves` can reach."""
    one_of_each_face = list({move // 3: move for move in moves}.values())
    return _tabulated(moves, aspect, examples(aspect, group.moves()[one_of_each_face], size))


def after_each(turns: Array, aspect: Aspect, cubes: Array) -> Array:
    """Return a coordinate of each of `cubes` followed by each of `turns`."""
    return tabulate(aspect, np.tile(SOLVED, (len(turns), 1)), cubes, turns)


def sym_coordinate(row: Array, symmetry: Array | int) -> Array:
    """Pack a value's class with the symmetry that takes the value to the class's representative."""
    return (UD_SYMMETRIES * row.astype(np.uint32, copy=False) + symmetry).astype(
        np.uint32, copy=False
    )


def class_and_symmetry(sym_coordinates: Array) -> tuple[Array, Array]:
    return divmod(sym_coordinates, UD_SYMMETRIES)


def classes(conjugates: Array) -> SymClasses:
    """Sort values into classes, given their conjugates by a group of the first few symmetries."""
    symmetry = conjugates.argmin(axis=1)
    values = np.arange(len(conjugates))
    is_representative = symmetry == 0
    row = (np.cumsum(is_representative) - 1)[conjugates[values, symmetry]]
    return SymClasses(sym_coordinate(row, symmetry), values[is_representative])


def _tabulated(moves: list[int], aspect: Aspect, cubes: Array) -> Coordinate:
    return Coordinate(
        moves, after_each(group.moves()[moves], aspect, cubes), _conjugates(aspect, cubes)
    )


def _conjugates(aspect: Aspect, cubes: Array) -> Array:
    symmetries = group.symmetries()[:UD_SYMMETRIES]
    return tabulate(aspect, group.inverse(symmetries), cubes, symmetries)


def _flips_of_two_edges() -> Array:
    """Return the cubes that have the first edge and one other flipped in place."""
    first, *others = range(8, PIECES)
    cubes = np.tile(SOLVED, (len(others), 1))
    for cube, other in zip(cubes, others, strict=True):
        stickers = np.array([[first, other], [first + PIECES, other + PIECES]])
        cube[stickers] = stickers[::-1]
    return cubes
