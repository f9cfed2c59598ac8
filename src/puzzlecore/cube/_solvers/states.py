"""What goes into a solver, and what comes out."""

from __future__ import annotations

from dataclasses import dataclass
from enum import Enum, auto
from functools import cache
from typing import NamedTuple

import numpy as np

from puzzlecore._core.arguments import Array
from puzzlecore.cube import _pieces
from puzzlecore.cube._geometry import FACES, ROTATIONS, R, U
from puzzlecore.cube._solvers.cubies import colours, group
from puzzlecore.cube._solvers.cubies.group import PIECES, STICKERS
from puzzlecore.cube._solvers.tables.lookups import MOST_MOVES, NO_SOLUTION
from puzzlecore.cube._verifier.rules import broken_rule
from puzzlecore.errors import InputError

_STILL_CORNER = 7  # DBL, which turns of U, R and F leave alone


class UnreachableError(Exception):
    """The state in row ``args[0]`` breaks a rule. `verify` can say which."""


class NoSolutionError(InputError):
    """A search has proved that there is no solution, or none as short as `max_length`."""

    __module__ = "puzzlecore.cube.solving"  # its public home, which tracebacks and pickles name


class Reason(Enum):
    NO_WAY = auto()  # there is no solution of any length
    TOO_FAR = auto()  # there is none within the length
    NOT_FOUND = auto()  # none within the length was found, nor ruled out
    GAVE_UP = auto()  # there is none within the length, and the effort pays for no more


@dataclass
class UnsolvedError(Exception):
    """A search ended without a solution for the state in `row`."""

    row: int
    reason: Reason
    length: int


class Solutions(NamedTuple):
    """Moves for each of some cubes, numbered as in cubies/group.py."""

    moves: Array  # uint8, in rows of MOST_MOVES
    lengths: Array  # int8: how many count, or else NO_SOLUTION or OUT_OF_WORK

    @classmethod
    def none_yet(cls, count: int) -> Solutions:
        return cls(np.zeros((count, MOST_MOVES), np.uint8), np.full(count, NO_SOLUTION, np.int8))


def read(states: Array, n: int) -> Array:
    """Turn rows of colours from 0 to 5, of cubes of order 2 or 3, into cubes of cubies/group.py.

    However a 3x3x3 is held, its centres count as solved. So does the DBL corner of a 2x2x2.
    """
    cubes = np.empty((len(states), STICKERS), np.uint8)
    row = colours.read_cubes(states, *_layout(n), _stickers_by_faces(), cubes)
    if row is not None:
        raise UnreachableError(row)
    return cubes


def check_reachable(states: Array, n: int, threads: int) -> None:
    if n in (2, 3):
        read(states, n)  # which is far quicker for a batch
        return
    for row, faces in enumerate(states.reshape(-1, 6, n, n)):
        if broken_rule(faces, FACES, threads):
            raise UnreachableError(row)


def replay(states: Array, n: int, solutions: Solutions) -> None:
    """Make sure that the moves solve the stickers that they were found for."""
    if not colours.all_solved_by(states, group.gathers(n), *solutions):
        raise AssertionError("a solution that was found does not solve its cube")


@cache
def _layout(n: int) -> tuple[Array, Array, Array]:
    """Return the stickers' places, two that never move, and by their colours each colour's face."""
    if n == 3:
        places, anchors = group.places(), _pieces.fixed_centres(n)[[U, R]]
    else:
        places, anchors = np.zeros(STICKERS, int), _pieces.corners(n)[_STILL_CORNER, :2]
        places[np.arange(8)[:, None] + PIECES * np.arange(3)] = _pieces.corners(n)
    first, second = anchors // n**2
    faces = np.zeros((6, 6, 6), np.uint8)
    for held in ROTATIONS:
        faces[held[first], held[second]] = np.argsort(held)
    return places.astype(np.uint8), anchors.astype(np.uint8), faces


@cache
def _stickers_by_faces() -> Array:
    """For corners and for edges: the sticker with a given face, and a given one next to it."""
    stickers = np.full((2, 6, 6), STICKERS, np.uint8)
    for piece, faces in enumerate(_pieces.homes("corner") + _pieces.homes("edge")):
        for k, face in enumerate(faces):
            stickers[int(len(faces) == 2), face, faces[(k + 1) % len(faces)]] = PIECES * k + piece
    return stickers
