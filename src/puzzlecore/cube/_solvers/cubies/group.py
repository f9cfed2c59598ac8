"""Cubes, face turns and symmetries, all as permutations of the 48 stickers that move.

The corners are pieces 0 to 7, the edges of U and D are 8 to 15, and those of the E slice between
them are 16 to 19. Sticker k of piece p is number ``20 * k + p``. A cube lists the sticker that is
at each place, so ``a[b]`` is a followed by b. Its first 20 entries, its *cubies*, say which piece
is at each place and how it is oriented.

Move ``3 * face + i`` turns a face of URFDLB clockwise by i + 1 quarters.
"""

from functools import cache
from itertools import permutations, product

import numpy as np

from puzzlecore._core.arguments import Array
from puzzlecore.cube import _pieces
from puzzlecore.cube._engine.single.tables import table_of
from puzzlecore.cube._geometry import FACES, D, U, opposite
from puzzlecore.cube._notation.moves import Move

CORNERS, PIECES, STICKERS, MOVES = 8, 20, 48, 18
SOLVED = np.arange(STICKERS, dtype=np.uint8)
FACE_TURNS = [Move(FACES[face], face, (1, 1), amount) for face in range(6) for amount in (1, 2, -1)]
INVERSE_MOVES = [move + 2 - 2 * (move % 3) for move in range(MOVES)]
PHASE_2_MOVES = [move for move in range(MOVES) if move // 3 in (U, D) or move % 3 == 1]

# The symmetries are listed so that the first 8 keep every axis, and the first 16 that of U and D.
KEEPING_AXES, UD_SYMMETRIES = 8, 16
# Three symmetries, each of which takes another axis to that of U and D.
TO_EACH_AXIS = [0, UD_SYMMETRIES, 2 * UD_SYMMETRIES]


def may_follow(move: int, earlier: int) -> bool:
    """Whether a search need try `move` next. Opposite faces commute, so they come in one order."""
    return earlier // 3 not in (move // 3, move // 3 + 3)


def inverse(cubes: Array) -> Array:
    return np.argsort(cubes, axis=-1).astype(np.uint8)


@cache
def places() -> Array:
    """Return where each sticker lies among the 54 of a 3x3x3."""
    corners, edges = _pieces.corners(3), _pieces.edges(3)
    return np.concatenate([corners[:, 0], edges[:, 0], corners[:, 1], edges[:, 1], corners[:, 2]])


@cache
def gathers(n: int) -> Array:
    """Return the table of each move on all the stickers of a cube of order `n`."""
    turns = np.array([move.turn(n) for move in FACE_TURNS[::3]], np.int32)
    quarters = [table_of([np.array([face], np.uint32)], turns, n) for face in range(6)]
    return np.array([table for q in quarters for table in (q, q[q], q[q][q])], np.uint8)


@cache
def moves() -> Array:
    """Return the cube that each move makes."""
    numbers = np.zeros(54, np.uint8)
    numbers[places()] = SOLVED
    return np.ascontiguousarray(numbers[gathers(3)[:, places()]])


@cache
def symmetries() -> Array:
    """Return the 48 rotations and reflections. Each permutes the axes and reverses some."""
    homes = _pieces.homes("corner") + _pieces.homes("edge")
    # A sticker is known by its own face and by all the faces of its piece.
    stickers = [(homes[s % PIECES][s // PIECES], homes[s % PIECES]) for s in range(STICKERS)]
    numbers = {(face, frozenset(piece)): s for s, (face, piece) in enumerate(stickers)}
    found = []
    for axes, signs in product(permutations(range(3)), product((0, 3), repeat=3)):
        to = [axis + sign for axis, sign in zip(axes, signs, strict=True)]
        to += [opposite(face) for face in to]
        found.append([numbers[to[own], frozenset(to[f] for f in piece)] for own, piece in stickers])
    return np.array(found, np.uint8)


def conjugates(cube: Array) -> Array:
    """Return the conjugate of `cube` by each symmetry."""
    return np.take_along_axis(_inverse_symmetries(), cube[symmetries()], axis=1)


@cache
def move_conjugates() -> Array:
    """Return, by symmetry and move, the move that is its conjugate."""
    return _indices(np.stack([conjugates(move) for move in moves()], axis=1), among=moves())


@cache
def symmetry_products() -> Array:
    """Return, for two UD symmetries, the one that is the first followed by the second."""
    ud = symmetries()[:UD_SYMMETRIES]
    return _indices(ud[:, ud], among=ud)


@cache
def _inverse_symmetries() -> Array:
    return inverse(symmetries())


def _indices(cubes: Array, among: Array) -> Array:
    matches = (cubes[..., None, :] == among).all(axis=-1)
    return np.ascontiguousarray(matches.argmax(axis=-1), np.uint8)
