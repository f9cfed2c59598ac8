"""A cube as polygons for a page: its net, or its view from a corner with a turn marked on it."""

import numpy as np

from puzzlecore._core.arguments import Array
from puzzlecore._draw.colours import Colour
from puzzlecore._draw.page import Polygons
from puzzlecore.cube._geometry import F, R, U
from puzzlecore.cube._notation.moves import Move
from puzzlecore.cube._pictures import layouts
from puzzlecore.cube._pictures.layouts import Panel
from puzzlecore.cube._pictures.palettes import PLASTIC

_SQUARE = np.array([0, 1, 1 + 1j, 1j])
_INSET = 0.06  # the share of a sticker's side that is plastic at each end
_FADING = 0.6  # towards white, of the layers that keep still

# One side of an arrow, from tail to tip. Its real part runs along the layer, in faces from the
# edge that the arrow bends over. Its imaginary part runs across, in layers.
_SHAFT = [-0.85 + 0.14j, 0.14j]
_ONE_HEAD = [0.6 + 0.14j, 0.6 + 0.5j, 0.92]
_TWO_HEADS = [0.3 + 0.14j, 0.3 + 0.5j, 0.6 + 0.06j, 0.6 + 0.5j, 0.92]
_HALO = 0.07  # layers
_VIOLET = (130, 0, 170)  # which no sticker is, nor the plastic


def net(faces: Array, colours: list[Colour], corner: complex, side: int) -> list[Polygons]:
    """Draw (6, N, N) stickers unfolded. Each face is `side` pixels wide."""
    panels, _ = layouts.net(1, side, side // 12)
    return [shape for panel in panels for shape in _face(panel, corner, faces, colours)]


def solid(faces: Array, colours: list[Colour], corner: complex, side: int) -> list[Polygons]:
    """Draw U, F and R from above their corner."""
    panels, _ = layouts.from_a_corner(1, side, 0)
    return [shape for panel in panels for shape in _face(panel, corner, faces, colours)]


def turning(
    faces: Array, colours: list[Colour], corner: complex, side: int, move: Move
) -> list[Polygons]:
    """Draw a `solid` cube on which only the layers that `move` turns are bright, under an arrow.

    Every layer crosses two of the three faces in view, so the arrow shows for a hidden face too.
    """
    n = faces.shape[1]
    axis, first, last, quarters = move.turn(n)
    shapes = [
        shape._replace(colour=_faded(shape.colour)) for shape in solid(faces, colours, corner, side)
    ]
    if not quarters:
        return shapes
    panels, _ = layouts.from_a_corner(1, side, 0)
    row, col = np.indices((n, n))
    layers = {  # of each sticker, counted from U, from R and from F
        U: (0 * row, n - 1 - col, n - 1 - row),
        F: (row, n - 1 - col, 0 * row),
        R: (row, 0 * row, col),
    }
    for panel in panels:
        layer = layers[panel.face][axis]
        shapes += _face(panel, corner, faces, colours, (first <= layer) & (layer <= last))

    # The edges that run in from the nearest corner, away from U, from R and from F.
    _, front, right = panels
    inwards = front.down, -front.across, right.across
    across, to_head, to_tail = (inwards[(axis + step) % 3] for step in range(3))
    goes_as_written = quarters == 2 and (move.amount > 0) == (move.face == axis)
    if not (quarters == 1 or goes_as_written):
        to_head, to_tail = to_tail, to_head
    half = np.array(_SHAFT + (_TWO_HEADS if quarters == 2 else _ONE_HEAD))
    outline = np.concatenate([half, half[-2::-1].conjugate()])
    along = np.where(outline.real > 0, to_head, -to_tail) * outline.real
    thickness = 1 / 3 if n <= 3 else 1 / 4  # a layer's, unless that would make the arrow too thin
    aside = (first + last + 1) / (2 * n) + thickness * outline.imag
    arrow = corner + right.corner + along + across * aside
    return [*shapes, Polygons(arrow[None], _VIOLET, _HALO * thickness * side)]


def _face(
    panel: Panel, corner: complex, faces: Array, colours: list[Colour], shown: Array | None = None
) -> list[Polygons]:
    """Draw a face, or a rectangle of it, on a panel whose steps span the whole face."""
    face, n = faces[panel.face], faces.shape[1]
    rows, cols = np.nonzero(np.ones((n, n)) if shown is None else shown)
    if not len(rows):
        return []

    def placed(points: Array) -> Array:
        steps = points.real * panel.across + points.imag * panel.down
        return np.asarray(corner + panel.corner + steps / n)

    cells = cols + rows * 1j
    width, height = np.ptp(cols) + 1, np.ptp(rows) + 1
    plastic = placed(cells[0] + _SQUARE.real * width + _SQUARE.imag * height * 1j)
    stickers = placed(cells[:, None] + _INSET * (1 + 1j) + (1 - 2 * _INSET) * _SQUARE)
    seen = face[rows, cols]
    return [
        Polygons(plastic[None], PLASTIC),
        *(Polygons(stickers[seen == colour], colours[colour]) for colour in set(seen.tolist())),
    ]


def _faded(colour: Colour) -> Colour:
    red, green, blue = (round(level + (255 - level) * _FADING) for level in colour)
    return red, green, blue
