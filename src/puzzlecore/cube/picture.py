"""A cube as SVG or PNG: unfolded into a net, seen from a corner, or as a last-layer diagram."""

import math
from collections.abc import Iterator
from typing import Any, BinaryIO, Literal, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from puzzlecore._core.arguments import integer
from puzzlecore._core.threads import map_ordered, thread_count
from puzzlecore._draw import png
from puzzlecore._draw.colours import WHITE, Colour, css
from puzzlecore._draw.drawing import Drawing
from puzzlecore.cube._facelets import SCHEMES, WESTERN, checked_scheme
from puzzlecore.cube._geometry import NET, B, F, L, R, U
from puzzlecore.cube._stickers import checked_stickers
from puzzlecore.errors import InputError

__all__ = ["Picture"]

_COLOURS: dict[str, Colour] = {
    "W": WHITE,
    "R": (196, 30, 58),
    "G": (0, 158, 96),
    "Y": (255, 213, 0),
    "O": (255, 120, 0),
    "B": (0, 81, 186),
}
MAX_SVG_ORDER = 200
MAX_CELL = 256

_PLASTIC: Colour = (24, 24, 24)
_PAPER: Colour = (240, 240, 240)
_OUTLINED_FROM = 6  # pixels a sticker
_DEFAULT_FACE_PIXELS, _LARGEST_DEFAULT_CELL = 320, 48
_BAND_PIXELS = 1 << 18
_COS_30 = 0.866  # the 3d view is isometric
_SIDE_SHARE = 0.45  # of a side sticker's height that the top view shows, so that U stands out


def palette(scheme: str | None) -> list[Colour]:
    """Return the colours of U R F D L B in a scheme."""
    letters = WESTERN if scheme is None else checked_scheme(scheme)
    if set(letters) != set(_COLOURS):
        raise InputError(
            f"a scheme to draw in must be {' or '.join(SCHEMES)}, or the letters {WESTERN} in the "
            f"order of the colours on U R F D L B, not {scheme!r}"
        )
    return [_COLOURS[letter] for letter in letters]


class _Panel(NamedTuple):
    """A face in the picture. Points are x + iy in pixels; the steps span one sticker."""

    face: int
    corner: complex
    across: complex
    down: complex
    strip: float = 0  # if not 0, only the top row is shown, cut down to this share of its height


_Layout: TypeAlias = tuple[list[_Panel], tuple[int, int]]  # with the width and the height


def _net(n: int, cell: int, margin: int) -> _Layout:
    pitch = n * cell + margin
    panels = [
        _Panel(face, complex(margin + col * pitch, margin + row * pitch), cell, cell * 1j)
        for row, (first_col, band) in enumerate(NET)
        for col, face in enumerate(band, first_col)
    ]
    return panels, (4 * pitch + margin, 3 * pitch + margin)


def _from_a_corner(n: int, cell: int, margin: int) -> _Layout:
    side = n * cell
    rising, falling = cell * complex(_COS_30, -0.5), cell * complex(_COS_30, 0.5)
    left = complex(margin, margin + side / 2)
    panels = [
        _Panel(U, left + n * rising, falling, -rising),
        _Panel(F, left, falling, cell * 1j),
        _Panel(R, left + n * falling, rising, cell * 1j),
    ]
    return panels, (round(2 * _COS_30 * side) + 2 * margin, 2 * side + 2 * margin)


def _from_the_top(n: int, cell: int, margin: int) -> _Layout:
    """Fold the top row of each side outwards, flat beside the edge of U that it touches."""
    side, thickness = n * cell, math.ceil(cell * _SIDE_SHARE)
    size = side + 2 * (thickness + margin)
    middle = complex(size, size) / 2
    panels = [_Panel(U, middle - complex(side, side) / 2, cell, cell * 1j)]
    # F lies below U. The other sides are F turned about the middle, by multiplying.
    for face, turn in (F, 1), (R, -1j), (B, -1), (L, 1j):
        corner = middle + turn * complex(-side, side) / 2
        panels.append(_Panel(face, corner, turn * cell, turn * cell * 1j, thickness / cell))
    return panels, (size, size)


_LAYOUTS = {"net": _net, "3d": _from_a_corner, "top": _from_the_top}


class Picture(Drawing):
    """A cube as it was when `Cube.picture` made this, ready to be drawn.

    Parameters
    ----------
    faces : Cube or array_like
        A cube, or its stickers: flat, or of shape (6, N, N).
    view, cell, scheme
        As for `Cube.picture`.

    Examples
    --------
    >>> from puzzlecore.cube import Cube
    >>> Cube(3).picture("3d", cell=10)
    <Picture of a cube of order 3 (3d): 56 x 64 pixels>
    """

    def __init__(
        self,
        faces: ArrayLike,
        view: Literal["net", "3d", "top"],
        cell: int | None,
        scheme: str | None = None,
    ) -> None:
        faces = checked_stickers(faces, "faces")
        n = faces.shape[1]
        if not isinstance(view, str) or view not in _LAYOUTS:
            raise InputError(f'view must be "net", "3d" or "top", not {view!r}')
        self._faces, self._view = faces, view
        self._scheme, self._colours = scheme, palette(scheme)
        default = max(1, min(_LARGEST_DEFAULT_CELL, _DEFAULT_FACE_PIXELS // n))
        self._cell = cell = integer(default if cell is None else cell, "cell", 1, MAX_CELL)
        margin = max(2, n * cell // 24)
        self._panels, self._size = _LAYOUTS[view](n, cell, margin)

    @property
    def size(self) -> tuple[int, int]:
        """The width and the height in pixels."""
        return self._size

    def __reduce__(self) -> tuple[Any, ...]:
        return Picture, (self._faces, self._view, self._cell, self._scheme)

    def __setstate__(self, old: dict[str, Any]) -> None:
        from puzzlecore import _old_pickles  # only those have a state

        _old_pickles.restore_cube_picture(self, old)

    def __repr__(self) -> str:
        what = f"a cube of order {self._faces.shape[1]} ({self._view})"
        return f"<Picture of {what}: {self._size[0]} x {self._size[1]} pixels>"

    def svg(self) -> str:
        """Draw the picture as an SVG.

        Returns
        -------
        str
            The text of the file.
        """
        n, (width, height) = self._faces.shape[1], self.size
        if n > MAX_SVG_ORDER:
            raise InputError(f"an SVG holds a cube of order {MAX_SVG_ORDER} at most: save a .png")
        parts = [
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
            f'viewBox="0 0 {width} {height}">',
            f'<rect width="{width}" height="{height}" fill="{css(_PAPER)}"/>',
        ]
        for panel in self._panels:
            parts += self._svg_panel(panel)
        return "\n".join([*parts, "</svg>\n"])

    @property
    def _inset(self) -> float:
        """The share of a sticker's side that is plastic at each end."""
        return max(0.05, 1 / self._cell) if self._cell >= _OUTLINED_FROM else 0

    def _svg_panel(self, panel: _Panel) -> Iterator[str]:
        face, n = self._faces[panel.face], self._faces.shape[1]
        points = panel.across, panel.down, panel.corner
        matrix = " ".join(f"{point.real:g} {point.imag:g}" for point in points)
        if panel.strip:
            face = face[:1]
        wide, high = (f"{side - 2 * self._inset:.3g}" for side in (1, panel.strip or 1))
        yield f'<g transform="matrix({matrix})">'
        yield f'<rect width="{n}" height="{panel.strip or n:g}" fill="{css(_PLASTIC)}"/>'
        for colour in np.unique(face):
            corners = np.argwhere(face == colour) + self._inset
            path = "".join(f"M{x:.6g} {y:.6g}h{wide}v{high}h-{wide}z" for y, x in corners)
            yield f'<path fill="{css(self._colours[colour])}" d="{path}"/>'
        yield "</g>"

    def _write_png(self, file: BinaryIO) -> None:
        width, height = self.size
        if width > png.MAX_SIDE:
            raise InputError(f"a PNG holds {png.MAX_SIDE} pixels a side at most: use smaller cells")
        step = max(1, _BAND_PIXELS // width)
        rows = (range(top, min(top + step, height)) for top in range(0, height, step))
        bands = map_ordered(self._band, rows, thread_count(None))
        png.write(file, width, height, self._palette, bands)

    @property
    def _palette(self) -> list[Colour]:
        return [*self._colours, _PLASTIC, _PAPER]

    def _band(self, rows: range) -> png.Band:
        """Find for each pixel's centre the sticker that lies under it."""
        n, plastic, paper = self._faces.shape[1], len(_COLOURS), len(_COLOURS) + 1
        pixels = np.full((len(rows), self.size[0]), paper, np.uint8)
        for face, corner, across, down, strip in self._panels:
            height, sticker_height = strip or n, strip or 1
            corners = corner + np.array([0, n * across, height * down, n * across + height * down])
            if corners.imag.max() < rows.start or corners.imag.min() > rows.stop:
                continue
            cols = slice(int(corners.real.min()), int(corners.real.max()) + 1)
            x = np.arange(cols.start, cols.stop) + 0.5 - corner.real
            y = np.array(rows)[:, None] + 0.5 - corner.imag
            # Solve x + iy = col * across + row * down, by Cramer's rule.
            area = across.real * down.imag - across.imag * down.real
            col = (x * down.imag - y * down.real) / area
            row = (y * across.real - x * across.imag) / area
            inside = (np.minimum(row, col) >= 0) & (row < height) & (col < n)
            row, col = row[inside], col[inside]
            colours = self._faces[face][row.astype(np.intp), col.astype(np.intp)]
            if self._inset:
                for position, half in (row, sticker_height / 2), (col, 0.5):
                    colours[abs(position % 1 - half) > half - self._inset] = plastic
            pixels[:, cols][inside] = colours
        return png.encode_band(pixels, self._palette)
