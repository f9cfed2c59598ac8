"""Deal out a cube's pieces uniformly among the ways that meet a goal.

Each orbit is dealt by itself. Its places are filled in turn, the most constrained first, and a
piece is chosen in proportion to the number of ways to finish the deal after it. The rules that tie
corners and edges together are then met by dealing those again, about twelve times.
"""

from __future__ import annotations

from functools import cache, lru_cache

import numpy as np

from puzzlecore._core.arguments import Array
from puzzlecore.cube import _pieces
from puzzlecore.cube._geometry import FACES
from puzzlecore.cube._pieces import Colours
from puzzlecore.cube._targets import ANY_COLOUR, HOLDS, Target
from puzzlecore.cube._verifier.rules import broken_rule


def random_stickers_meeting(target: Target, rng: np.random.Generator) -> Array:
    """Return (6, N, N) colours. The fixed centres are home, unless the target rules that out."""
    n, hold = target.n, _hold_of(target)
    faces = np.repeat(hold, n * n).reshape(6, n, n)
    stickers, solved = faces.reshape(-1), faces.flatten()

    def deal(orbits: list[Array]) -> None:
        for orbit in orbits:
            wanted, pieces = (
                tuple(map(tuple, a[orbit].tolist())) for a in (target.allowed, solved)
            )
            stickers[orbit] = _dealer(wanted, pieces, _pieces.orientations(orbit)).deal(rng)

    orbits = _pieces.movable(n)
    tied, free = orbits[: 1 + n % 2], orbits[1 + n % 2 :]
    deal(tied)
    while broken_rule(faces, FACES, threads=1):
        deal(tied)
    deal(free)
    return np.argsort(hold).astype(np.uint8)[faces] if target.any_hold else faces


def _hold_of(target: Target) -> Array:
    """Return the colours of the faces of the solved cube that is most like the target."""
    n = target.n
    fits = target.allowed.reshape(6, n * n) >> HOLDS[:, :, None] & 1
    centres_fit = fits[:, :, n * n // 2].all(axis=1) if n % 2 else True
    return np.asarray(HOLDS[np.argmax(fits.sum(axis=(1, 2)) * centres_fit)])


class _Dealer:
    """Deals the pieces of an orbit to places that allow each sticker a set of colours."""

    def __init__(
        self, wanted: tuple[Colours, ...], pieces: tuple[Colours, ...], orientations: int
    ) -> None:
        turned = {p: [p[k:] + p[:k] for k in range(orientations)] for p in pieces}
        # For each place and piece, the ways in which the piece may lie there.
        self._lies = [
            {piece: [lie for lie in lies if _fits(lie, sets)] for piece, lies in turned.items()}
            for sets in wanted
        ]
        is_free = [set(sets) == {ANY_COLOUR} for sets in wanted]
        choices = [sum(map(len, lies.values())) for lies in self._lies]
        self._places = sorted(range(len(wanted)), key=lambda i: (is_free[i], choices[i], wanted[i]))
        self._pieces, self._free = tuple(sorted(pieces)), sum(is_free)
        self._ways = cache(self._count_ways)

    def deal(self, rng: np.random.Generator) -> list[Colours]:
        left, dealt = self._pieces, {}
        for place, (share, turn) in zip(self._places, rng.random((len(left), 2)), strict=True):
            ways = np.cumsum(self._ways_after_each(left), dtype=float)
            i = int(ways.searchsorted(share * ways[-1], side="right"))
            lies = self._lies[place][left[i]]
            dealt[place], left = lies[int(turn * len(lies))], left[:i] + left[i + 1 :]
        return [dealt[place] for place in sorted(dealt)]

    def _ways_after_each(self, left: tuple[Colours, ...]) -> list[float]:
        """Count the deals of the pieces that are left, by which of them takes the next place."""
        lies = self._lies[self._places[-len(left)]]
        return [
            len(lies[piece]) and len(lies[piece]) * self._ways(left[:i] + left[i + 1 :])
            for i, piece in enumerate(left)
        ]

    def _count_ways(self, left: tuple[Colours, ...]) -> float:
        # The free places take any pieces in equally many ways, which may as well count as one.
        return 1.0 if len(left) <= self._free else sum(self._ways_after_each(left))


_dealer = lru_cache(maxsize=32)(_Dealer)


def _fits(colours: Colours, sets: Colours) -> bool:
    return all(bits >> colour & 1 for colour, bits in zip(colours, sets, strict=True))
