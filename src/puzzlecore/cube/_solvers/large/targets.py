"""The pieces that are solved together, and the small cubes on which their moves are worked out.

A *target* is an orbit of wings, or an orbit of centres with its mirror image. Only the faces and
the slices at one or two depths move it, so every target of a kind behaves as one on a miniature
cube of order 4, 5 or 6 does. Its *cells* are its 24 or 48 places.
"""

from functools import cache
from typing import NamedTuple

import numpy as np

from puzzlecore._core.arguments import Array
from puzzlecore._native import simd
from puzzlecore.cube import _pieces
from puzzlecore.cube._engine.batch.gathers import Gatherer
from puzzlecore.cube._geometry import across
from puzzlecore.cube._solvers.large.sequences import gathers
from puzzlecore.cube._solvers.large.turns import packed


class Kind:
    """A kind of target: the stickers at `places` on a cube of order `n`."""

    def __init__(self, n: int, places: Array, is_wings: bool = False) -> None:
        self.n, self.places, self.is_wings = n, places.reshape(-1), is_wings
        self._cell_at = np.zeros(6 * n * n, np.uint8)
        self._cell_at[self.places] = np.arange(len(self.places))

    def turns(self, *layers: int) -> Array:
        """List every turn of these layers, about each axis."""
        turns = [packed(a, layer, q) for a in range(3) for layer in layers for q in (1, 2, 3)]
        return np.array(turns, np.uint8)

    def tables(self, sequences: Array) -> Array:
        """Return the table of cells that each row of turns makes."""
        return self._cell_at.take(self._stickers_after(sequences).take(self.places, axis=1))

    def turn_tables(self) -> Array:
        """Return the table of each packed turn."""
        return self.tables(np.arange(packed(0, self.n, 0))[:, None])

    def cells_moved(self, sequences: Array) -> Array:
        """Count the cells that each row of turns moves."""
        return _moved(self.tables(sequences))

    def is_pure(self, sequences: Array) -> Array:
        """Say whether each row of turns moves some of the target, and nothing else."""
        after = self._stickers_after(sequences)
        moved = np.count_nonzero(after[:, self.places] != self.places, axis=1)
        is_pure: Array = (moved > 0) & (moved == _moved(after))
        return is_pure

    def _stickers_after(self, sequences: Array) -> Array:
        stickers = np.tile(np.arange(6 * self.n**2, dtype=np.uint8), (len(sequences), 1))
        _gatherer(self.n).apply(stickers, sequences, stickers, streaming=False)
        return stickers


WINGS = Kind(4, _pieces.wings(4)[0, :, 0], is_wings=True)
DIAGONAL = Kind(4, _pieces.orbits(4)[1, 1])  # centres on the diagonals of the faces
MIDDLE = Kind(5, _pieces.orbits(5)[1, 2])  # those in the middle layers of an odd cube
OBLIQUE = Kind(6, _pieces.orbits(6)[[1, 2], [2, 1]])  # all others


class Target(NamedTuple):
    kind: Kind
    depths: tuple[int, ...]  # of the slices that move it
    homes: Array  # for each cell, where its piece belongs: a cell for a wing, a face for a centre


def unsolved_wings(faces: Array) -> list[Target]:
    """List the orbits of wings that are not home. A wing's two colours, in order, name its cell."""
    cell_of = np.zeros((6, 6), np.uint8)
    for frame in range(24):
        cell_of[frame // 4, across(frame) // 4] = frame
    colours = faces.reshape(-1)[_pieces.wings(faces.shape[1])]
    orbits = np.ascontiguousarray(cell_of[colours[..., 0], colours[..., 1]])
    return [
        Target(WINGS, (depth,), homes)
        for depth, homes in enumerate(orbits, 1)
        if (homes != np.arange(24)).any()
    ]


def centres_of(faces: Array) -> Array:
    """Return the centres by cell, row and column: as in `_pieces.orbits`, but from depth 1."""
    n = faces.shape[1]
    spun = (np.rot90(face, -quarters) for face in faces for quarters in range(4))
    return np.ascontiguousarray([face[1 : n // 2, 1 : (n + 1) // 2] for face in spun])


def wrong_centres(centres: Array) -> Array:
    """Count the centres that are on a wrong face, for each orbit."""
    counts = np.zeros(centres.shape[1:], np.uint8)
    for cell, colours in enumerate(centres):
        counts += colours != cell // 4
    return counts


def unsolved_centres(centres: Array) -> list[Target]:
    """List the targets that are not solved. Those that share a depth come together."""
    is_wrong = wrong_centres(centres) > 0
    square = is_wrong[:, : len(is_wrong)]  # without the middle column, which is its own mirror
    square[:] = np.tril(square | square.T)
    return [_centre_target(centres, *place) for place in np.argwhere(is_wrong).tolist()]


def _centre_target(centres: Array, row: int, col: int) -> Target:
    if col < row:
        kind, orbits = OBLIQUE, [centres[:, col, row], centres[:, row, col]]
    else:
        kind, orbits = DIAGONAL if col == row else MIDDLE, [centres[:, row, col]]
    return Target(kind, (row + 1, col + 1), np.concatenate(orbits))


def _moved(tables: Array) -> Array:
    moved: Array = np.count_nonzero(tables != np.arange(tables.shape[1], dtype=np.uint8), axis=1)
    return moved


@cache
def _gatherer(n: int) -> Gatherer:
    return Gatherer(gathers(n), simd.level())
