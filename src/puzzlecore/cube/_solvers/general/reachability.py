"""Prove that moves cannot take a root to the goal, from the group that they generate.

The group acts on *points*: a point is a place, with one of the ways to lie in it. Two things must
hold. Each orbit of points has the labels that it has in the goal. And some member of the group
takes home all the pieces that have a label to themselves, which the Schreier-Sims algorithm
decides. If every piece that matters has its own label, that settles the question.
"""

import numpy as np

from puzzlecore._core.arguments import Array
from puzzlecore.cube._solvers.general.labels import TWIST, VECTOR, Labelling

# A permutation is the 256 bytes of its images, so that `a.translate(b)` is a and then b.
_BYTE = 256
_IDENTITY = bytes(range(_BYTE))


class Reachability:
    def __init__(self, labelling: Labelling) -> None:
        # Point (place, twist) is numbered by the place's first point, plus the twist.
        twists = labelling.moduli.astype(np.intp) // TWIST
        self._places = np.repeat(np.arange(labelling.width), twists)
        firsts = np.cumsum(twists) - twists
        self._twists = np.arange(len(self._places)) - firsts[self._places]
        self._moduli = twists[self._places]
        sources = labelling.sources[:, self._places] + self._places // VECTOR * VECTOR
        gained = labelling.twists[:, self._places] // TWIST
        moves = firsts[sources] + (self._twists - gained) % self._moduli

        self._orbits = np.arange(len(self._places))
        while ((least := self._orbits[moves].min(axis=0)) != self._orbits).any():
            self._orbits = least
        goal = self._marks(labelling.goal)
        self._census = np.sort(goal)

        marks, points, counts = np.unique(goal, return_index=True, return_counts=True)
        is_own = (counts == 1) & (marks % _BYTE > 0) & (marks % _BYTE < TWIST)
        homes = points[is_own]
        # Whole orbits are followed, as many as a permutation of bytes can hold.
        orbits = np.unique(self._orbits[homes])
        orbits = orbits[np.bincount(self._orbits)[orbits].cumsum() <= _BYTE]
        self._followed = np.flatnonzero(np.isin(self._orbits, orbits))
        homes = homes[np.isin(homes, self._followed)]
        self._own_marks, base = goal[homes], np.searchsorted(self._followed, homes).tolist()
        base += sorted(set(range(len(self._followed))) - set(base))
        self._chain = StabiliserChain(base)
        for images in np.searchsorted(self._followed, moves[:, self._followed]).tolist():
            self._chain.add(bytes(images) + _IDENTITY[len(images) :])

    def allows(self, root: Array) -> bool:
        marks = self._marks(root)
        if not np.array_equal(np.sort(marks), self._census):
            return False
        images = (marks[self._followed] == self._own_marks[:, None]).nonzero()[1]
        return self._chain.can_map(images.tolist())

    def _marks(self, state: Array) -> Array:
        """Return for each point its orbit and its piece's byte, with the twist counted from it."""
        twists, labels = np.divmod(state[self._places], TWIST)
        pieces = (labels + (self._twists - twists) % self._moduli * TWIST) * (labels > 0)
        return np.asarray(self._orbits * _BYTE + pieces)


class StabiliserChain:
    """Schreier-Sims, in Knuth's form. Level k is the subgroup that fixes the first k of `base`."""

    def __init__(self, base: list[int]) -> None:
        self._base = base
        self._generators: list[list[bytes]] = [[] for _ in base]
        # For each image of a level's point: a member that takes it there, and the inverse.
        self._transversals = [{point: (_IDENTITY, _IDENTITY)} for point in base]

    def can_map(self, images: list[int]) -> bool:
        """Whether some member takes the first points of the base to `images`."""
        return self._sifts(bytes(images), 0)

    def add(self, generator: bytes, level: int = 0) -> None:
        if self._sifts(bytes(self._base[level:]).translate(generator), level):
            return
        generators, transversal = self._generators[level], self._transversals[level]
        generators.append(generator)
        products = [member.translate(generator) for member, _ in transversal.values()]
        for product in products:  # it grows meanwhile
            if (image := product[self._base[level]]) in transversal:
                self.add(product.translate(transversal[image][1]), level + 1)
            else:
                transversal[image] = product, bytes.maketrans(product, _IDENTITY)
                products += map(product.translate, generators)

    def _sifts(self, images: bytes, level: int) -> bool:
        for i, transversal in enumerate(self._transversals[level : level + len(images)]):
            if images[i] not in transversal:
                return False
            images = images.translate(transversal[images[i]][1])
        return True
