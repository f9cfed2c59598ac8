"""Decide whether turning can reach a cube, from the rules alone. See docs/algorithms.md.

A *frame* is a face with one of its four edges uppermost: frame ``4 * face + q`` has on top the
edge that is q steps clockwise from the top edge of the usual net.
"""

from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import Any

import numpy as np

from puzzlecore._core.arguments import Array
from puzzlecore.cube._stickers import COLOUR_NAMES, checked_stickers, parse_facelets
from puzzlecore.cube.state import Cube
from puzzlecore.verdict import Verdict

__all__ = ["verify"]

_FACES = "URFDLB"
# Each face's neighbours in the usual net, clockwise from the top.
_AROUND = dict(zip(_FACES, ["BRFL", "UBDF", "URDL", "FRBL", "UFDB", "ULDR"], strict=True))
# The frame on the other side of each frame's top edge.
_ACROSS = [
    4 * _FACES.index(near) + _AROUND[near].index(face) for face in _FACES for near in _AROUND[face]
]
# One frame per corner and per edge, on the face from which twists and flips are counted.
_CORNER_FRAMES = [*range(4), *range(12, 16)]
_EDGE_FRAMES = [*_CORNER_FRAMES, 9, 11, 21, 23]


def verify(facelets: Any) -> Verdict:
    """Say whether a cube, held in any way, can be solved; if not, name the rule that it breaks.

    Takes facelet text, an array of stickers, or a `Cube`.

    >>> bool(verify(Cube(4).apply("Rw U x").facelets()))
    True
    >>> print(verify("W" * 54))
    invalid: wrong colour count: 54 stickers are white (U), not 9
    """
    if isinstance(facelets, str):
        faces = parse_facelets(facelets)
    else:
        given = facelets.stickers if isinstance(facelets, Cube) else facelets
        faces = checked_stickers(given, "stickers")
    faces = np.ascontiguousarray(faces).view()
    faces.flags.writeable = False  # one type of array, so one compilation
    reason = next(_faults(faces), "")
    return Verdict(not reason, reason)


def _faults(faces: Array) -> Iterator[str]:
    from puzzlecore.cube._verifier import loops

    n = faces.shape[1]
    for colour, count in enumerate(loops.count_colours(faces)):
        if count != n * n:
            name = f"{COLOUR_NAMES[colour]} ({_FACES[colour]})"
            yield f"wrong colour count: {count} stickers are {name}, not {n * n}"

    centres = faces[:, n // 2, n // 2].tolist()
    if n % 2 and not _is_rotation(centres):
        yield f"wrong centres: no way of holding the cube puts {_colours(centres)} on U R F D L B"
    if n == 1:
        return

    corners = _Pieces(faces, "corner", [_corner(frame) for frame in _CORNER_FRAMES])
    yield from corners.faults()
    if twist := sum(corners.turns) % 3:
        way = "clockwise" if twist == 1 else "anticlockwise"
        yield f"twisted corner: the corners' twists add up to a third of a turn {way}"

    if n % 2:
        places = [[(frame, n // 2), (_ACROSS[frame], n // 2)] for frame in _EDGE_FRAMES]
        edges = _Pieces(faces, "edge", places)
        yield from edges.faults()
        if sum(edges.turns) % 2:
            yield "flipped edge: an odd number of the twelve middle edges are flipped"
        if (_swaps(corners.homes) + _swaps(edges.homes) + _swaps(centres)) % 2:
            yield "parity: two pieces are swapped, and turns cannot swap only two"

    if n > 3:
        col, frame = loops.first_bad_wing(faces, np.array(_ACROSS))
        if col >= 0:
            edge = _FACES[frame // 4] + _FACES[_ACROSS[frame] // 4]
            yield (
                f"flipped or wrong wing: the piece {col} from the corner on edge {edge} "
                "is no real wing, or shows the same as another"
            )
        for top in range(1, n // 2, 64):
            row, col = loops.first_bad_centre(faces, top, min(top + 64, n // 2))
            if row >= 0:
                yield (
                    f"wrong centres: the 24 places that row {row}, column {col} of a face can "
                    "reach do not hold four of each colour"
                )


class _Pieces:
    """The corners or the middle edges: where each belongs, and how far it is turned."""

    def __init__(self, faces: Array, kind: str, places: list[list[tuple[int, int]]]) -> None:
        """Each place lists its stickers, clockwise, as (frame, column in the top row)."""
        self.kind = kind
        self.solved = [tuple(frame // 4 for frame, _ in place) for place in places]
        self.shown = [
            tuple(int(np.rot90(faces[frame // 4], frame % 4)[0, col]) for frame, col in place)
            for place in places
        ]
        self.homes: list[int] = []
        self.turns: list[int] = []

    def faults(self) -> Iterator[str]:
        known = {
            piece[-turn:] + piece[:-turn]: (home, turn)
            for home, piece in enumerate(self.solved)
            for turn in range(len(piece))
        }
        for place, piece in zip(self.solved, self.shown, strict=True):
            name = f"the {self.kind} at {''.join(_FACES[face] for face in place)}"
            if piece not in known:
                problem = "a mirror image" if piece[::-1] in known else "which no piece is"
                yield f"impossible {self.kind}: {name} is {_colours(piece)}, {problem}"
            elif known[piece][0] in self.homes:
                yield f"repeated {self.kind}: {name} is a second {_colours(piece)}"
            else:
                self.homes.append(known[piece][0])
                self.turns.append(known[piece][1])


def _corner(frame: int) -> list[tuple[int, int]]:
    """The stickers of a frame's top left corner, clockwise; each is top left in its own frame."""
    second = _ACROSS[frame - frame % 4 + (frame - 1) % 4]
    third = _ACROSS[second - second % 4 + (second - 1) % 4]
    return [(frame, 0), (second, 0), (third, 0)]


def _is_rotation(centres: list[int]) -> bool:
    up, right, front = (_FACES[colour] for colour in centres[:3])
    opposite = all((centres[face] + 3) % 6 == centres[face + 3] for face in range(3))
    return opposite and right + front in 2 * _AROUND[up]


def _swaps(permutation: Sequence[int]) -> int:
    return sum(first > second for first, second in combinations(permutation, 2))


def _colours(colours: Sequence[int]) -> str:
    return "-".join(COLOUR_NAMES[colour] for colour in colours)
