"""A cube as SVG or PNG: unfolded into a net, or seen from above its front right corner."""

from collections.abc import Iterator
from typing import Any, BinaryIO, Literal, NamedTuple, TypeAlias

import numpy as np

from puzzlecore._core.arguments import Array, integer
from puzzlecore._core.threads import map_ordered, thread_count
from puzzlecore._draw import png
from puzzlecore._draw.colours import WHITE, Colour, css
from puzzlecore._draw.drawing import Drawing
from puzzlecore.cube._geometry import NET, F, R, U
from puzzlecore.errors import InputError

__all__ = ["Picture"]

View: TypeAlias = Literal["net", "3d"]

COLOURS: list[Colour] = [
    WHITE,
    (196, 30, 58),
    (0, 158, 96),
    (255, 213, 0),
    (255, 120, 0),
    (0, 81, 186),
]
MAX_SVG_ORDER = 200
MAX_CELL = 256

_PLASTIC: Colour = (24, 24, 24)
_PAPER: Colour = (240, 240, 240)
_OUTLINED_FROM = 6  # pixels a sticker
_DEFAULT_FACE_PIXELS, _LARGEST_DEFAULT_CELL = 320, 48
_BAND_PIXELS = 1 << 18
_COS_30 = 0.866  # the 3d view is isometric


class _Panel(NamedTuple):
    """A face in the picture. Points are x + iy in pixels; the steps span one sticker."""

    face: int
    corner: complex
    across: complex
    down: complex


class Picture(Drawing):
    """A cube as it was when `Cube.picture` made this, ready to be drawn.

    Parameters
    ----------
    faces : numpy.ndarray
        The colours, with shape (6, N, N).
    view, cell
        As for `Cube.picture`.

    Examples
    --------
    >>> from puzzlecore.cube import Cube
    >>> Cube(3).picture("3d", cell=10)
    <Picture of a cube of order 3 (3d): 56 x 64 pixels>
    """

    def __init__(self, faces: Array, view: View, cell: int | None) -> None:
        n = faces.shape[1]
        self._faces, self._view = faces, view
        default = max(1, min(_LARGEST_DEFAULT_CELL, _DEFAULT_FACE_PIXELS // n))
        self._cell = cell = integer(default if cell is None else cell, "cell", 1, MAX_CELL)
        side, margin = n * cell, max(2, n * cell // 24)
        if view == "net":
            pitch = side + margin
            self._panels = [
                _Panel(face, complex(margin + col * pitch, margin + row * pitch), cell, cell * 1j)
                for row, (first_col, band) in enumerate(NET)
                for col, face in enumerate(band, first_col)
            ]
            self._size = 4 * pitch + margin, 3 * pitch + margin
        elif view == "3d":
            rising, falling = cell * complex(_COS_30, -0.5), cell * complex(_COS_30, 0.5)
            left = complex(margin, margin + side / 2)
            self._panels = [
                _Panel(U, left + n * rising, falling, -rising),
                _Panel(F, left, falling, cell * 1j),
                _Panel(R, left + n * falling, rising, cell * 1j),
            ]
            self._size = round(2 * _COS_30 * side) + 2 * margin, 2 * side + 2 * margin
        else:
            raise InputError(f'view must be "net" or "3d", not {view!r}')

    @property
    def size(self) -> tuple[int, int]:
        """The width and the height in pixels."""
        return self._size

    def __reduce__(self) -> tuple[Any, ...]:
        return Picture, (self._faces, self._view, self._cell)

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
        side = f"{1 - 2 * self._inset:.3g}"
        yield f'<g transform="matrix({matrix})">'
        yield f'<rect width="{n}" height="{n}" fill="{css(_PLASTIC)}"/>'
        for colour in np.unique(face):
            corners = np.argwhere(face == colour) + self._inset
            path = "".join(f"M{x:.6g} {y:.6g}h{side}v{side}h-{side}z" for y, x in corners)
            yield f'<path fill="{css(COLOURS[colour])}" d="{path}"/>'
        yield "</g>"

    def _write_png(self, file: BinaryIO) -> None:
        width, height = self.size
        if width > png.MAX_SIDE:
            raise InputError(f"a PNG holds {png.MAX_SIDE} pixels a side at most: use smaller cells")
        step = max(1, _BAND_PIXELS // width)
        rows = (range(top, min(top + step, height)) for top in range(0, height, step))
        bands = map_ordered(self._band, rows, thread_count(None))
        png.write(file, width, height, [*COLOURS, _PLASTIC, _PAPER], bands)

    def _band(self, rows: range) -> png.Band:
        """Find for each pixel's centre the sticker that lies under it."""
        n, plastic, paper = self._faces.shape[1], len(COLOURS), len(COLOURS) + 1
        pixels = np.full((len(rows), self.size[0]), paper, np.uint8)
        for face, corner, across, down in self._panels:
            corners = corner + n * np.array([0, across, down, across + down])
            if corners.imag.max() < rows.start or corners.imag.min() > rows.stop:
                continue
            cols = slice(int(corners.real.min()), int(corners.real.max()) + 1)
            x = np.arange(cols.start, cols.stop) + 0.5 - corner.real
            y = np.array(rows)[:, None] + 0.5 - corner.imag
            # Solve x + iy = col * across + row * down, by Cramer's rule.
            area = across.real * down.imag - across.imag * down.real
            col = (x * down.imag - y * down.real) / area
            row = (y * across.real - x * across.imag) / area
            inside = (np.minimum(row, col) >= 0) & (np.maximum(row, col) < n)
            row, col = row[inside], col[inside]
            colours = self._faces[face][row.astype(np.intp), col.astype(np.intp)]
            if self._inset:
                off_centre = np.maximum(abs(row % 1 - 0.5), abs(col % 1 - 0.5))
                colours[off_centre > 0.5 - self._inset] = plastic
            pixels[:, cols][inside] = colours
        return png.encode_band(pixels)
