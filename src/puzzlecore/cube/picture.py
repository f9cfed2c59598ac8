"""A cube as SVG or PNG: unfolded into a net, seen from a corner, or as a last-layer diagram."""

from collections.abc import Iterator
from typing import Any, BinaryIO, Literal

import numpy as np
from numpy.typing import ArrayLike

from puzzlecore._core.arguments import integer
from puzzlecore._core.threads import map_ordered, thread_count
from puzzlecore._draw import png
from puzzlecore._draw.colours import Colour, css
from puzzlecore._draw.drawing import Drawing
from puzzlecore.cube._pictures import layouts
from puzzlecore.cube._pictures.palettes import PLASTIC, palette
from puzzlecore.cube._stickers import checked_stickers
from puzzlecore.errors import InputError

__all__ = ["Picture"]

MAX_SVG_ORDER = 200
MAX_CELL = 256

_PAPER: Colour = (240, 240, 240)
_OUTLINED_FROM = 6  # pixels a sticker
_DEFAULT_FACE_PIXELS, _LARGEST_DEFAULT_CELL = 320, 48
_BAND_PIXELS = 1 << 18

_LAYOUTS = {"net": layouts.net, "3d": layouts.from_a_corner, "top": layouts.from_the_top}
_Panel = layouts.Panel  # released pickles name it here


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
        yield f'<rect width="{n}" height="{panel.strip or n:g}" fill="{css(PLASTIC)}"/>'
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
        return [*self._colours, PLASTIC, _PAPER]

    def _band(self, rows: range) -> png.Band:
        """Find for each pixel's centre the sticker that lies under it."""
        n, plastic, paper = self._faces.shape[1], len(self._colours), len(self._colours) + 1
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
