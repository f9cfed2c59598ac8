"""The pieces of a cube, each as the places of its stickers in the flat array of all 6 N^2.

- The eight *corners* have three stickers.
- An odd cube has twelve middle *edges* of two stickers, and six *fixed centres*.
- The other pieces along the edges are *wings*, of two stickers.
- The other stickers are *centres*.

Turns keep each wing and centre within an *orbit* of 24 places, one in each frame (see
_geometry.py).
"""

from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import combinations
from typing import Any, NamedTuple

import numpy as np

from puzzlecore._core.arguments import Array
from puzzlecore.cube._geometry import (
    B,
    D,
    F,
    L,
    R,
    U,
    across,
    edge_of,
    face_of,
    frame_of,
    frame_under,
)

# One frame for each corner and edge, on the face from which its twist or flip is counted.
_CORNER_FRAMES = [frame_of(face, edge) for face in (U, D) for edge in range(4)]
_EDGE_FRAMES = _CORNER_FRAMES + [
    frame_under(side, face) for face, side in ((F, R), (F, L), (B, L), (B, R))
]

Colours = tuple[int, ...]


class Cubie(NamedTuple):
    """Which corner or edge a piece is, and how it lies."""

    home: int  # its place on the solved cube, as an index into `corners` or `edges`
    orientation: int  # the steps by which its stickers have moved on clockwise


@lru_cache
def corners(n: int) -> Array:
    """Return the (8, 3) places of the corners' stickers, clockwise from the one on U or D."""
    return np.array(
        [[_place(n, frame, 0, 0) for frame in _round_corner(f)] for f in _CORNER_FRAMES]
    )


@lru_cache
def edges(n: int) -> Array:
    """Return the (12, 2) places of the stickers of an odd cube's middle edges."""
    return np.array([_along_edge(n, frame, n // 2) for frame in _EDGE_FRAMES])


def wings(n: int) -> Array:
    """Return the wings' places, by orbit, frame and sticker. Orbit i is i + 1 from a corner."""
    cols = np.arange(1, n // 2)
    return np.array([_along_edge(n, frame, cols) for frame in range(24)]).transpose(2, 0, 1)


def fixed_centres(n: int) -> Array:
    """Return the places of the middles of an odd cube's six faces."""
    return np.arange(6) * n * n + n * n // 2


def orbits(n: int) -> Array:
    """Return, for each cell of the top left quarter of a face, its 24 places in `permute_orbits`.

    The quarter has n // 2 rows and (n + 1) // 2 columns, so four of them and the middle of an odd
    cube make up the face. Place ``4 * face + q`` is that cell of the face spun q times clockwise.
    """
    faces = np.arange(6 * n * n, dtype=np.uint32).reshape(6, n, n)
    spun = [np.rot90(face, -q)[: n // 2, : (n + 1) // 2] for face in faces for q in range(4)]
    return np.stack(spun, axis=-1)


def movable(n: int) -> list[Array]:
    """Return every orbit but the fixed centres, corners first, as places by piece and sticker."""
    if n == 1:
        return []
    centres = orbits(n)[1:, 1:].reshape(-1, 24, 1).astype(np.intp)
    return [corners(n), *([edges(n)] if n % 2 else []), *wings(n), *centres]


def orientations(orbit: Array) -> int:
    """Count the ways in which a piece can lie in a place. A wing or a centre has only one."""
    pieces, sides = orbit.shape
    return 1 if pieces == 24 else int(sides)


@cache
def homes(kind: str) -> list[Colours]:
    """Return the faces on which each "corner" or "edge" has its stickers when it is solved."""
    places = corners(3) if kind == "corner" else edges(3)
    return [tuple(faces) for faces in (places // 9).tolist()]


@cache
def identities(kind: str) -> dict[Colours, Cubie]:
    """Map each way in which a real "corner" or "edge" can show its colours to what it is."""
    return {
        colours[-steps:] + colours[:-steps]: Cubie(home, steps)
        for home, colours in enumerate(homes(kind))
        for steps in range(len(colours))
    }


def is_odd(permutation: Sequence[int]) -> bool:
    """Whether it takes an odd number of swaps to sort `permutation`."""
    return sum(first > second for first, second in combinations(permutation, 2)) % 2 == 1


def _place(n: int, frame: int, row: Any, col: Any) -> Any:
    """Return the place of a frame's cell. `row` and `col` may be arrays."""
    for _ in range(edge_of(frame)):
        row, col = col, n - 1 - row
    return (face_of(frame) * n + row) * n + col


def _along_edge(n: int, frame: int, col: Any) -> list[Any]:
    """Return the two places of the piece in a column of a frame's top row."""
    return [_place(n, frame, 0, col), _place(n, across(frame), 0, n - 1 - col)]


def _round_corner(frame: int) -> list[int]:
    """Return the three frames, clockwise, that have this one's top left corner at top left."""
    frames = [frame]
    while len(frames) < 3:
        left_uppermost = frame_of(face_of(frames[-1]), edge_of(frames[-1]) - 1)
        frames.append(across(left_uppermost))
    return frames
