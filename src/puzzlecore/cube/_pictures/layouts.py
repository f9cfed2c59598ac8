"""Where the faces of a cube lie in each view."""

import math
from typing import NamedTuple, TypeAlias

from puzzlecore.cube._geometry import NET, B, F, L, R, U

_COS_30 = 0.866  # the 3d view is isometric
_SIDE_SHARE = 0.45  # of a side sticker's height that the top view shows, so that U stands out


class Panel(NamedTuple):
    """A face in the picture. Points are x + iy in pixels; the steps span one sticker."""

    face: int
    corner: complex
    across: complex
    down: complex
    strip: float = 0  # if not 0, only the top row is shown, cut down to this share of its height


_Layout: TypeAlias = tuple[list[Panel], tuple[int, int]]  # with the width and the height


def net(n: int, cell: int, margin: int) -> _Layout:
    pitch = n * cell + margin
    panels = [
        Panel(face, complex(margin + col * pitch, margin + row * pitch), cell, cell * 1j)
        for row, (first_col, band) in enumerate(NET)
        for col, face in enumerate(band, first_col)
    ]
    return panels, (4 * pitch + margin, 3 * pitch + margin)


def from_a_corner(n: int, cell: int, margin: int) -> _Layout:
    side = n * cell
    rising, falling = cell * complex(_COS_30, -0.5), cell * complex(_COS_30, 0.5)
    left = complex(margin, margin + side / 2)
    panels = [
        Panel(U, left + n * rising, falling, -rising),
        Panel(F, left, falling, cell * 1j),
        Panel(R, left + n * falling, rising, cell * 1j),
    ]
    return panels, (round(2 * _COS_30 * side) + 2 * margin, 2 * side + 2 * margin)


def from_the_top(n: int, cell: int, margin: int) -> _Layout:
    """Fold the top row of each side outwards, flat beside the edge of U that it touches."""
    side, thickness = n * cell, math.ceil(cell * _SIDE_SHARE)
    size = side + 2 * (thickness + margin)
    middle = complex(size, size) / 2
    panels = [Panel(U, middle - complex(side, side) / 2, cell, cell * 1j)]
    # F lies below U. The other sides are F turned about the middle, by multiplying.
    for face, turn in (F, 1), (R, -1j), (B, -1), (L, 1j):
        corner = middle + turn * complex(-side, side) / 2
        panels.append(Panel(face, corner, turn * cell, turn * cell * 1j, thickness / cell))
    return panels, (size, size)
