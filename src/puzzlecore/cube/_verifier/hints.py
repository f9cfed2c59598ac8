"""Notice when facelets that are no cube would be one, if read in another way."""

from collections.abc import Iterator
from itertools import islice, permutations

import numpy as np

from puzzlecore._core.arguments import Array
from puzzlecore.cube import _facelets, _pieces
from puzzlecore.cube._facelets import SCHEMES, Facelets
from puzzlecore.cube._geometry import FACES, ROTATIONS
from puzzlecore.cube._verifier.rules import broken_rule

# Several readings may fit a cube that is nearly solved, so those in common use come first.
_USUAL_ORDERS = ["ULFRBD", "UDFBLR", "UDLRFB", "UFRBLD", "FRBLUD", "FBUDLR"]
_MOST_FULL_CHECKS = 8


def hint_for(read: Facelets, faces: str) -> str:
    """Return advice on another order of faces or colour scheme that makes a valid cube, or ""."""
    outline = _outline(read.stickers)
    if _has_real_pieces(outline):  # which a misreading would have scrambled
        return ""
    if np.ptp(np.bincount(outline.ravel(), minlength=6)):  # no reading evens out the colours
        return ""
    for order, scheme, colours in islice(_plausible(read, outline), _MOST_FULL_CHECKS):
        stickers = colours[_facelets.reordered(read.stickers, order)]
        if broken_rule(np.ascontiguousarray(stickers), FACES, threads=1):
            continue
        if order != FACES:
            listed = "".join(order[FACES.index(face)] for face in faces.upper())
            advice = f"use `faces={listed!r}`"
            return f"it is valid if its faces come in the order {listed}: {advice}"
        name = next((name for name, letters in SCHEMES.items() if letters == scheme), scheme)
        return f"it is valid in another colour scheme: use `scheme={name!r}`"
    return ""


def _plausible(read: Facelets, outline: Array) -> Iterator[tuple[str, str, Array]]:
    """Yield the readings with real corners, as an order of faces, a scheme and a map of colours."""
    named_schemes = [scheme for scheme in SCHEMES.values() if set(scheme) == set(read.letters)]
    other_schemes = map("".join, permutations(read.letters)) if read.letters != FACES else ()
    usual_orders = [] if read.names_faces else _USUAL_ORDERS
    other_orders = () if read.names_faces else map("".join, permutations(FACES))
    readings = [
        *((order, read.letters) for order in usual_orders),
        *((FACES, scheme) for scheme in named_schemes),
        *((order, read.letters) for order in other_orders),
        *((FACES, scheme) for scheme in other_schemes),
    ]
    for order, scheme in dict.fromkeys(readings):
        colours = np.array([scheme.index(letter) for letter in read.letters], np.uint8)
        if _has_real_pieces(colours[_facelets.reordered(outline, order)]):
            yield order, scheme, colours


def _outline(stickers: Array) -> Array:
    """Return the cube of order 3 or less that has these corners, middle edges and fixed centres."""
    n = stickers.shape[1]
    layers = sorted({0, n // 2 * (n % 2), n - 1})
    return stickers[:, layers][:, :, layers]


def _has_real_pieces(outline: Array) -> bool:
    n, stickers = outline.shape[1], outline.reshape(-1)
    if n % 2 and tuple(stickers[_pieces.fixed_centres(n)].tolist()) not in ROTATIONS:
        return False
    corners = stickers[_pieces.corners(n)].tolist() if n > 1 else []
    return all(tuple(colours) in _pieces.identities("corner") for colours in corners)
