"""A cube as the search sees it: a byte for each piece, which says where it is going.

Places that ask for the same colours share a *label*, from 1. A piece's byte holds the label of its
destination and, above that, its twist. It is 0 if the piece does not matter. The goal is then one
state, and each orbit lies within one vector, so that a move is a shuffle and an add.

A cube may have several ways to meet a goal: one for each hold, times one for each choice among
pieces that would fit the same place. Each way labels it differently, and is a *root* of the search.
"""

import math
from collections.abc import Iterator
from itertools import combinations, islice

import numpy as np

from puzzlecore._core.arguments import Array
from puzzlecore.cube import _pieces
from puzzlecore.cube._targets import ANY_COLOUR, Target
from puzzlecore.errors import InputError

TWIST = 32  # what one step adds to a byte
VECTOR = 32
_MOST_WAYS = 5000


class Orbit:
    """Places among which pieces move. Each is a row of stickers, which twisting rolls."""

    def __init__(self, places: Array, twists: int, target: Target) -> None:
        self.twists = twists
        # Rolled alike, places that ask for the same colours have the same row in `allowed`.
        rolls = np.array([np.roll(places, -roll, axis=1) for roll in range(twists)])
        codes = _packed(target.allowed[rolls], ANY_COLOUR + 1)
        self.places = rolls[codes.argmin(axis=0), np.arange(len(places))]
        _, firsts, classes = np.unique(codes.min(axis=0), return_index=True, return_inverse=True)
        matters = (target.allowed[self.places] != ANY_COLOUR).any(axis=1)
        self.goal = ((classes + 1) * matters).astype(np.uint8)

        colours = rolls // target.n**2  # by roll and piece
        fits = (target.allowed[self.places[firsts]][:, None, None] >> colours & 1).all(axis=-1)
        self._piece_at = np.zeros(6 ** places.shape[1], np.intp)  # by the colours that it shows
        self._piece_at[_packed(colours, 6)] = np.arange(twists * len(places)).reshape(twists, -1)
        self._are_alike = places.shape == (24, 1)
        wanted = {label: int((self.goal == label).sum()) for label in set(self.goal.tolist()) - {0}}
        ways = _assignments(wanted, fits, np.zeros((twists, len(places)), np.uint8))
        self.ways = np.array(list(islice(ways, _MOST_WAYS + 1)))

    def read(self, rows: Array) -> Array:
        """Return the bytes of reachable cubes, by cube, way and place."""
        codes = _packed(rows[:, self.places], 6)
        if self._are_alike:  # four centres share each colour, and are numbered as they come
            pieces = codes.argsort(axis=1, kind="stable").argsort(axis=1)
        else:
            pieces = self._piece_at[codes]
        return np.asarray(self.ways[:, pieces].swapaxes(0, 1))

    def moved(self, gathers: Array) -> tuple[Array, Array]:
        """Return for each move and place whence its piece comes, and the twist that it gains."""
        index = np.zeros(gathers.shape[1], np.intp)
        index[self.places] = np.arange(self.places.size).reshape(self.places.shape)
        sources, rolls = np.divmod(index[gathers[:, self.places[:, 0]]], self.places.shape[1])
        return sources, -rolls % self.twists


class Labelling:
    """The orbits that matter to a target, packed into vectors."""

    def __init__(self, target: Target, gathers: Array) -> None:
        self._target = target
        orbits = (Orbit(places, twists, target) for places, twists in _orbits(target.n))
        self.orbits = [orbit for orbit in orbits if orbit.goal.any()]
        self._ways = math.prod(len(orbit.ways) for orbit in self.orbits)
        if self._ways > _MOST_WAYS:
            raise InputError(
                f"pieces can fill this goal in more than {_MOST_WAYS:,} ways: ask for all the "
                "stickers of each piece, and for all four centres of a kind and colour"
            )
        self.spans, self.width = _packed_in_vectors([len(orbit.places) for orbit in self.orbits])
        self.goal, self.moduli = np.zeros((2, self.width), np.uint8)
        self.sources, self.twists = np.zeros((2, len(gathers), self.width), np.uint8)
        self.sources[:] = np.arange(self.width) % VECTOR
        for orbit, span in zip(self.orbits, self.spans, strict=True):
            sources, twists = orbit.moved(gathers)
            self.goal[span], self.moduli[span] = orbit.goal, orbit.twists * TWIST
            self.sources[:, span] = sources + span.start % VECTOR
            self.twists[:, span] = twists * TWIST
        self._still = np.flatnonzero((gathers == gathers[-1]).all(axis=0))
        # Still stickers of one face leave four holds, and those of two neighbours leave one.
        still_axes = len(set((self._still // target.n**2 % 3).tolist()))
        self.most_roots = self._ways * min(len(target.holds), (24, 4, 1, 1)[still_axes])

    def roots(self, rows: Array) -> tuple[Array, Array]:
        """Return the roots of some reachable cubes, and the row of each, in order.

        A hold is left out if it is wrong in a sticker that no move moves.
        """
        holds, allowed = self._target.holds, self._target.allowed
        suits = np.ones((len(rows), len(holds)), bool)
        for place in self._still:
            suits &= (allowed[place] >> holds.T & 1).astype(bool)[rows[:, place]]
        owners, hold = suits.nonzero()
        recoloured = holds[hold[:, None], rows[owners]]
        roots = np.zeros((len(owners), self._ways, self.width), np.uint8)
        choices = np.arange(self._ways)
        for orbit, span in zip(self.orbits, self.spans, strict=True):
            choices, way = np.divmod(choices, len(orbit.ways))
            roots[:, :, span] = orbit.read(recoloured)[:, way]
        return roots.reshape(-1, self.width), owners.repeat(self._ways)


def _orbits(n: int) -> Iterator[tuple[Array, int]]:
    """Yield each orbit's places, and the ways in which a piece can lie in one. Large ones first."""
    yield from ((wings, 1) for wings in _pieces.wings(n))
    yield from ((centres, 1) for centres in _pieces.orbits(n)[1:, 1:].reshape(-1, 24, 1))
    if n % 2:
        yield _pieces.edges(n), 2
    yield _pieces.corners(n), 3
    if n % 2:
        yield _pieces.fixed_centres(n)[:, None], 1


def _assignments(wanted: dict[int, int], fits: Array, given: Array) -> Iterator[Array]:
    """Yield each way to give every label to as many more pieces as are `wanted`.

    `fits` is by label less 1, roll and piece. A way has the byte for each roll of each piece.
    """
    if not wanted:
        yield given.flatten()
        return
    free = fits.any(axis=1) & (given[0] == 0)
    spare = free.sum(axis=1).tolist()
    label = min(wanted, key=lambda label: spare[label - 1] - wanted[label])
    others = {other: count for other, count in wanted.items() if other != label}
    twists = (fits[label - 1].argmax(axis=0) - np.arange(len(given))[:, None]) % len(given)
    for chosen in combinations(np.flatnonzero(free[label - 1]), wanted[label]):
        way = given.copy()
        way[:, chosen] = label + TWIST * twists[:, chosen]
        yield from _assignments(others, fits, way)


def _packed(digits: Array, base: int) -> Array:
    """Read the last axis as a number."""
    number = digits[..., 0].astype(np.int32)
    for i in range(1, digits.shape[-1]):
        number = number * base + digits[..., i]
    return number


def _packed_in_vectors(sizes: list[int]) -> tuple[list[slice], int]:
    """Put each orbit in the first vector that has room. Returns their bytes, and the width."""
    spans, used = [], [0]
    for size in sizes:
        if min(used) + size > VECTOR:
            used.append(0)
        vector = next(i for i, taken in enumerate(used) if taken + size <= VECTOR)
        start = vector * VECTOR + used[vector]
        spans.append(slice(start, start + size))
        used[vector] += size
    return spans, len(used) * VECTOR
