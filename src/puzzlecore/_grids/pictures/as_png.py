"""Paint a scene as a PNG: streamed at any size, or in memory if it has labels."""

import io
from collections.abc import Sequence
from itertools import product
from typing import TYPE_CHECKING, BinaryIO

import numpy as np

from puzzlecore._core.arguments import Array
from puzzlecore._core.slicing import Ranges
from puzzlecore._draw import png
from puzzlecore._draw.colours import WHITE, Colour
from puzzlecore._grids.pictures.scene import Circle, Scene
from puzzlecore._grids.pictures.style import GRID, OUTLINE, RED, Mark, Part, Style
from puzzlecore._grids.shapes import Cell
from puzzlecore._io.bands import encode_bands
from puzzlecore.errors import InputError

if TYPE_CHECKING:
    from PIL.Image import Image

MAX_LABELLED_PIXELS = 8192 * 8192
MAX_ROW_PIXELS = 1 << 25  # a row of cells is the least that a streamed PNG holds

_BAND_PIXELS = 1 << 22


def paint(scene: Scene, file: BinaryIO, threads: int | None) -> None:
    width, height = scene.size
    if max(width, height) > png.MAX_SIDE or width * scene.cell > MAX_ROW_PIXELS:
        raise InputError(
            f"a PNG of {width}x{height} pixels is past the limit of {png.MAX_SIDE} a side "
            f"and {MAX_ROW_PIXELS} in a row of cells: choose a `window=`, or smaller cells"
        )
    if scene.read_labels is None:
        _stream(scene, file, threads)
    elif width * height <= MAX_LABELLED_PIXELS:
        image_of(scene, threads).save(file, "PNG")
    else:
        raise InputError(
            f"a PNG of {width}x{height} pixels is too large for numbers, which need it "
            "within 8192x8192: choose a `window=`, or leave them out"
        )


def image_of(scene: Scene, threads: int | None) -> "Image":
    """Paint a scene in memory, with its labels."""
    from PIL import Image, ImageDraw, ImageFont

    _stream(scene, cells := io.BytesIO(), threads)
    image = Image.open(cells).convert("RGB")
    if scene.read_labels is not None:
        pen, font = ImageDraw.Draw(image), ImageFont.load_default(scene.font_size)
        for row, col, text, ink in scene.labels():
            pen.text(
                ((col + 0.5) * scene.cell, (row + 0.5) * scene.cell), text, ink, font, anchor="mm"
            )
    return image


def _stream(scene: Scene, file: BinaryIO, threads: int | None) -> None:
    inks, circle = scene.style.inks, scene.circle()
    stamps, stamp_of_code = _stamps(scene.style, scene.cell, scene.line)
    cut_rows, cut_cols = (_cut_pixels(scene, axis) for axis in scene.ranges)

    def encode(where: Ranges) -> png.Band:
        codes = scene.read_codes(where)
        pixels = scene.style.colour_cells(codes, where)
        if scene.line:
            pixels = stamps[pixels, stamp_of_code.take(codes)]
            pixels = pixels.swapaxes(1, 2).reshape(-1, scene.size[0])
        elif scene.cell > 1:
            pixels = pixels.repeat(scene.cell, axis=1).repeat(scene.cell, axis=0)
        top = (where[0].start - scene.ranges[0].start) * scene.cell
        if scene.cuts:
            pixels[cut_rows[top : top + len(pixels)]] = pixels[:, cut_cols] = inks.index(RED)
        if circle:
            _draw_circle(pixels, top, circle, inks)
        return png.encode_band(pixels, inks)

    cells = max(scene.shape[1], _BAND_PIXELS // scene.cell**2)
    png.write(file, *scene.size, inks, encode_bands(encode, scene.ranges, cells, threads))


def _cut_pixels(scene: Scene, axis: range) -> Array:
    """Mask the rows, or the columns, of pixels on which cuts lie."""
    is_cut = np.zeros(len(axis) * scene.cell, bool)
    for cut in scene.cuts:
        for line in cut.along(axis):
            is_cut[line * scene.cell - cut.reach : line * scene.cell + cut.reach] = True
    return is_cut


def _stamps(style: Style, side: int, line: int) -> tuple[Array, Array]:
    """Return a cell's pixels by ink and stamp, and the stamp of each code.

    Parts of tiles that have the same neighbours share a stamp, so there are few for any legend.
    """
    looks = [look.neighbours if isinstance(look, Part) else look for look in style.legend]
    distinct = list(dict.fromkeys(looks))
    stamps = np.empty((len(style.inks), len(distinct), side, side), np.uint8)
    stamps[:] = np.arange(len(style.inks)).reshape(-1, 1, 1, 1)
    white = style.inks.index(WHITE)
    for look, stamp in zip(distinct, stamps.swapaxes(0, 1), strict=True):
        if isinstance(look, frozenset):
            stamp[:, _outline(look, side, line)] = style.inks.index(OUTLINE)
        elif look is Mark.HOLE:
            distance = np.arange(side) - (side - 1) / 2
            stamp[:, np.hypot(distance, distance[:, None]) <= side / 5] = white
        elif look is Mark.UNLAID:
            stamp[:, :line] = stamp[:, :, :line] = style.inks.index(GRID)
        elif look is Mark.FAULTY:
            frame = max(1, side // 10)
            stamp[:, frame:-frame, frame:-frame] = white
    return stamps, np.array([distinct.index(look) for look in looks], np.uint16)


def _outline(neighbours: frozenset[Cell], side: int, line: int) -> Array:
    """Mask the pixels of a cell that are within `line` of a cell outside its tile."""
    towards = {-1: slice(line), 0: slice(side), 1: slice(side - line, side)}
    outline = np.zeros((side, side), bool)
    for down, right in set(product(towards, towards)) - neighbours - {(0, 0)}:
        outline[towards[down], towards[right]] = True
    return outline


def _draw_circle(band: Array, top: int, circle: Circle, inks: Sequence[Colour]) -> None:
    """Draw the part of a circle that lies in a band whose first row of pixels is `top`."""
    reach = circle.radius + circle.thickness
    rows = range(top, top + len(band))[
        max(0, int(circle.y - reach) - top) : max(0, int(circle.y + reach) + 1 - top)
    ]
    cols = range(band.shape[1])[max(0, int(circle.x - reach)) : int(circle.x + reach) + 1]
    if rows and cols:
        distance = np.hypot(
            np.array(rows)[:, None] + 0.5 - circle.y, np.array(cols) + 0.5 - circle.x
        )
        off_circle = np.abs(distance - circle.radius)
        part = band[rows.start - top : rows.stop - top, cols.start : cols.stop]
        part[off_circle <= circle.thickness] = inks.index(WHITE)
        part[off_circle <= circle.thickness / 2] = inks.index(circle.colour)
