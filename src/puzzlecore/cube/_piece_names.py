"""Name pieces as cubers do, and follow them through a permutation.

A name starts with the face of one sticker. The piece's other faces follow in capitals, and then
the inner layers in which it lies, in lower case and counted from the nearer face: UFR and FUR are
one corner, UFr is a wing in the second layer from R, and U3fr is a centre. A middle layer goes
unnamed, so UF is a middle edge and U is a fixed centre.
"""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple, TypeAlias

from puzzlecore.cube import _pieces
from puzzlecore.cube._geometry import AROUND, FACES
from puzzlecore.errors import InputError

Kind: TypeAlias = Literal["corner", "edge", "wing", "centre"]

_KINDS: tuple[Kind, ...] = ("corner", "edge", "wing", "centre")
_NAMING_ORDER = "UDFBRL"  # cubers write UFR and FR, not URF and RF


class _Layer(NamedTuple):
    depth: int  # from 1 at its face
    face: int  # an index into _NAMING_ORDER

    def __str__(self) -> str:
        letter = _NAMING_ORDER[self.face]
        return {1: letter, 2: letter.lower()}.get(self.depth, f"{self.depth}{letter.lower()}")


class _Sticker(NamedTuple):
    """Stickers sort by kind, then by orbit, then by name."""

    kind: int  # an index into _KINDS
    depths: tuple[int, ...]
    layers: tuple[_Layer, ...]  # in the order of its name

    @property
    def piece(self) -> frozenset[_Layer]:
        return frozenset(self.layers)

    def __str__(self) -> str:
        return "".join(map(str, self.layers))


def cycles(onward: dict[int, int], n: int) -> Iterator[tuple[Kind, tuple[str, ...], int]]:
    """Yield each cycle of pieces as its kind, its names and its twist.

    `onward` maps the place of each sticker that moves to the place where it goes.
    """
    stickers = {place: _sticker_at(place, n) for place in onward}
    seen: set[frozenset[_Layer]] = set()
    for start in sorted(stickers, key=stickers.__getitem__):
        names, place = [], start
        while (piece := stickers[place].piece) not in seen:
            seen.add(piece)
            names.append(str(stickers[place]))
            place = onward[place]
        if names:
            kind = _KINDS[stickers[start].kind]
            yield kind, tuple(names), _twist(kind, start, place, n)


def places_of(names: list[str], n: int) -> list[int]:
    """Return the places of the stickers of some pieces, whose layers may be named in any order."""
    pieces: dict[tuple[str, ...], list[int]] = {}
    for place in range(6 * n * n):
        pieces.setdefault(tuple(sorted(map(str, _sticker_at(place, n).layers))), []).append(place)
    places = []
    for name in names:
        layers = tuple(sorted(re.findall(r"\d*.", name)))
        if layers not in pieces:
            examples = ["UFR", *["UF"] * (n % 2), *["UFr", "Ufr"] * (n > 3)]
            raise InputError(
                f"a cube of order {n} has no piece {name!r}: name a piece by its faces, like "
                + " or ".join(examples)
            )
        places += pieces[layers]
    return places


def _sticker_at(place: int, n: int) -> _Sticker:
    face, cell = divmod(place, n * n)
    row, col = divmod(cell, n)
    above, right, below, left = AROUND[face]
    depths = {above: row + 1, below: n - row, left: col + 1, right: n - col}
    beside = [_layer(side, depth) for side, depth in depths.items() if 2 * depth <= n]
    beside.sort(key=lambda layer: (layer.depth > 1, layer.face))

    other_faces = sum(layer.depth == 1 for layer in beside)
    kind: Kind = "centre"
    if other_faces == 2:
        kind = "corner"
    elif other_faces == 1:
        kind = "edge" if len(beside) == 1 else "wing"
    orbit = tuple(sorted(layer.depth for layer in beside))
    return _Sticker(_KINDS.index(kind), orbit, (_layer(face, 1), *beside))


def _layer(face: int, depth: int) -> _Layer:
    return _Layer(depth, _NAMING_ORDER.index(FACES[face]))


def _twist(kind: Kind, start: int, end: int, n: int) -> int:
    """Say how a piece has turned if its sticker at `start` has come back to it at `end`."""
    if start == end:
        return 0
    if kind == "edge":
        return 1
    clockwise = next(places for places in _pieces.corners(n).tolist() if start in places)
    return 1 if clockwise[clockwise.index(end) - 1] == start else -1
