"""Tilings as PNG, streamed at any size, and as SVG."""

import io
from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property
from typing import TYPE_CHECKING, BinaryIO

import numpy as np

from puzzlecore._core import slicing
from puzzlecore._core.arguments import Array, integer
from puzzlecore._core.slicing import Ranges, Window
from puzzlecore._draw import png
from puzzlecore._draw.colours import BLACK, WHITE, Colour, css, ink_on
from puzzlecore._draw.drawing import Drawing
from puzzlecore._io.bands import encode_bands
from puzzlecore.errors import InputError
from puzzlecore.tromino._pictures.colouring import HOLE, PALETTE, colour_cells
from puzzlecore.tromino._shapes import is_classic

if TYPE_CHECKING:
    from puzzlecore.tromino.tiling import Tiling

__all__ = ["Picture"]

MAX_SVG_CELLS = 512 * 512  # about 3 MB of paths; browsers crawl beyond
MAX_NUMBERED_PIXELS = 8192 * 8192  # a PNG with numbers is drawn in memory
MAX_ROW_PIXELS = 1 << 25  # a row of cells is the least that a streamed PNG holds
MAX_CELL = 256

_OUTLINED_FROM = 6
_BAND_PIXELS = 1 << 22
_OUTLINE: Colour = (40, 40, 40)
_INKS = [*PALETTE, _OUTLINE, WHITE]
# The L with each corner missing, as a path from the top left of its box.
_SVG_SHAPES = ["m1 0h1v2h-2v-1h1z", "h1v1h1v1h-2z", "h2v2h-1v-1h-1z", "h2v1h-1v1h-1z"]


class Picture(Drawing):
    """A window of a tiling, ready to be drawn. Made by `Tiling.picture`.

    >>> from puzzlecore.tromino import Tiling
    >>> Tiling((6, 9)).picture(cell=10).size
    (90, 60)
    """

    def __init__(
        self,
        tiling: "Tiling",
        window: Window | None,
        cell: int | None,
        numbers: bool,
        threads: int | None,
    ) -> None:
        self._tiling, self._numbers, self._threads = tiling, numbers, threads
        self._ranges = slicing.resolve_solid(window, tiling.shape, "draw")
        self._rows, self._cols = slicing.shape_of(self._ranges)
        self._digits = len(str(tiling.tile_count))
        if cell is None:
            fitting = min(32, 1024 // max(self._rows, self._cols))
            cell = max(fitting, 7 * self._digits + 10 if numbers else 1)
        self._cell = integer(cell, "cell", 1, MAX_CELL)
        if numbers and self._font_size < 6:
            least = max(12, 4 * self._digits + 4)
            raise InputError(f"numbers do not fit cells of {cell} pixels: use {least} or more")

    @property
    def size(self) -> tuple[int, int]:
        """The width and the height in pixels."""
        return self._cols * self._cell, self._rows * self._cell

    def svg(self) -> str:
        """Return the text of the SVG file."""
        if self._rows * self._cols > MAX_SVG_CELLS:
            raise InputError(
                f"{self._rows}x{self._cols} cells are too many for an SVG, which holds "
                f"{MAX_SVG_CELLS} (512x512): save a .png, or choose a --window"
            )
        width, height = self.size
        stroke = 2 * self._line / self._cell
        parts = [
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
            f'viewBox="0 0 {self._cols} {self._rows}">',
            f'<g stroke="{css(_OUTLINE)}" stroke-width="{stroke:.4g}" '
            'shape-rendering="crispEdges">',
            *self._svg_tiles(),
            "</g>",
            *self._svg_hole(),
            *self._svg_numbers(),
            "</svg>\n",
        ]
        return "\n".join(parts)

    def _repr_png_(self) -> bytes | None:
        return self.png() if max(self.size) <= 4096 else None

    def __repr__(self) -> str:
        return f"<Picture of {self._tiling}: {self.size[0]} x {self.size[1]} pixels>"

    @property
    def _line(self) -> int:
        """The pixels of outline on each side of a border."""
        return max(1, self._cell // 32) if self._cell >= _OUTLINED_FROM else 0

    @property
    def _font_size(self) -> int:
        return min(self._cell // 2, int((self._cell - 4) / (0.64 * self._digits)))

    def _colours(self, codes: Array, where: Ranges) -> Array:
        return colour_cells(codes, where, is_classic(self._tiling.shape))

    def _cells(self) -> Iterator[tuple[int, int, int, Colour]]:
        """Yield the row, column, code and colour of each cell of a small window."""
        codes = self._tiling.codes.read(slicing.as_slices(self._ranges))
        colours = self._colours(codes, self._ranges)
        for (row, col), code in np.ndenumerate(codes):
            yield row, col, int(code), PALETTE[colours[row, col]]

    def _labels(self) -> Iterator[tuple[int, int, int, Colour]]:
        """Yield the row, column, id and ink of each number. They stand on the tiles' elbows."""
        if self._numbers:
            ids = self._tiling.ids.read(slicing.as_slices(self._ranges))
            for row, col, code, colour in self._cells():
                if code // 4 + code % 4 == 3:
                    yield row, col, int(ids[row, col]), ink_on(colour)

    def _svg_tiles(self) -> Iterator[str]:
        paths: dict[Colour, dict[str, None]] = defaultdict(dict)  # ordered sets
        for row, col, code, colour in self._cells():
            if code:
                missing, own = divmod(code, 4)
                paths[colour][f"M{col - own % 2} {row - own // 2}{_SVG_SHAPES[missing]}"] = None
        for colour, tiles in paths.items():
            yield f'<path fill="{css(colour)}" d="{"".join(tiles)}"/>'

    def _svg_hole(self) -> Iterator[str]:
        hole, (rows, cols) = self._tiling.hole, self._ranges
        if hole and hole[0] in rows and hole[1] in cols:
            x, y = hole[1] - cols.start, hole[0] - rows.start
            yield f'<rect x="{x}" y="{y}" width="1" height="1" fill="{css(BLACK)}"/>'
            yield f'<circle cx="{x + 0.5}" cy="{y + 0.5}" r="0.2" fill="{css(WHITE)}"/>'

    def _svg_numbers(self) -> Iterator[str]:
        if self._numbers:
            # Scaled back to pixels: browsers lay out fonts of a fraction of a unit badly.
            yield (
                f'<g transform="scale({1 / self._cell:.9g})" font-family="sans-serif" '
                f'font-size="{self._font_size}" text-anchor="middle">'
            )
            for row, col, id, ink in self._labels():
                x, y = (col + 0.5) * self._cell, (row + 0.5) * self._cell + 0.35 * self._font_size
                yield f'<text x="{x}" y="{y:.1f}" fill="{css(ink)}">{id}</text>'
            yield "</g>"

    def _write_png(self, file: BinaryIO) -> None:
        width, height = self.size
        if max(width, height) > png.MAX_SIDE or width * self._cell > MAX_ROW_PIXELS:
            raise InputError(
                f"a PNG of {width}x{height} pixels is past the limit of {png.MAX_SIDE} a side "
                f"and {MAX_ROW_PIXELS} in a row of cells: choose a --window, or smaller cells"
            )
        if not self._numbers:
            self._stream_tiles(file)
        elif width * height <= MAX_NUMBERED_PIXELS:
            self._draw_numbers(file)
        else:
            raise InputError(
                f"a PNG of {width}x{height} pixels is too large for numbers, which need it "
                "within 8192x8192: choose a --window, or leave them out"
            )

    def _stream_tiles(self, file: BinaryIO) -> None:
        def encode(codes: Array, where: Ranges) -> png.Band:
            pixels = self._colours(codes, where)
            if self._cell > 1:
                pixels = self._stamps[pixels, codes].swapaxes(1, 2).reshape(-1, self.size[0])
            return png.encode_band(pixels)

        cells = max(self._cols, _BAND_PIXELS // self._cell**2)
        bands = encode_bands(self._tiling.codes, self._ranges, encode, cells, self._threads)
        png.write(file, *self.size, _INKS, bands)

    @cached_property
    def _stamps(self) -> Array:
        """A cell's pixels for each colour and code."""
        side, line = self._cell, self._line
        stamps = np.empty((len(PALETTE), 16, side, side), np.uint8)
        stamps[:] = np.arange(len(PALETTE)).reshape(-1, 1, 1, 1)
        if line:
            for missing, own in np.ndindex(4, 4):
                box = np.ones((2 * side, 2 * side), bool)
                box[line:-line, line:-line] = False
                # The missing corner, grown by a line, takes the inner outline.
                ends = slice(side + line), slice(side - line, None)
                box[ends[missing // 2], ends[missing % 2]] = True
                outline = box[own // 2 * side :, own % 2 * side :][:side, :side]
                stamps[:HOLE, 4 * missing + own, outline] = _INKS.index(_OUTLINE)
            distance = np.arange(side) - (side - 1) / 2
            dot = np.hypot(distance, distance[:, None]) <= side / 5
            stamps[HOLE, 0, dot] = _INKS.index(WHITE)
        return stamps

    def _draw_numbers(self, file: BinaryIO) -> None:
        from PIL import Image, ImageDraw, ImageFont

        tiles = io.BytesIO()
        self._stream_tiles(tiles)
        image = Image.open(tiles).convert("RGB")
        pen, font = ImageDraw.Draw(image), ImageFont.load_default(self._font_size)
        for row, col, id, ink in self._labels():
            centre = (col + 0.5) * self._cell, (row + 0.5) * self._cell
            pen.text(centre, str(id), ink, font, anchor="mm")
        image.save(file, "PNG")
