"""Paint a scene as a PNG: streamed at any size, or in memory if it has labels."""

import io
from typing import TYPE_CHECKING, BinaryIO

import numpy as np

from puzzlecore._core.arguments import Array
from puzzlecore._core.slicing import Ranges
from puzzlecore._draw import png
from puzzlecore._draw.colours import WHITE
from puzzlecore._io.bands import encode_bands
from puzzlecore.errors import InputError
from puzzlecore.tromino._pictures import colouring
from puzzlecore.tromino._pictures.colouring import INKS, colour_cells
from puzzlecore.tromino._pictures.scene import Circle, Scene

if TYPE_CHECKING:
    from PIL.Image import Image

MAX_LABELLED_PIXELS = 8192 * 8192
MAX_ROW_PIXELS = 1 << 25  # a row of cells is the least that a streamed PNG holds

_BAND_PIXELS = 1 << 22
_WHITE = INKS.index(WHITE)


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
    stamps, circle = _stamps(scene.cell, scene.line), scene.circle()

    def encode(where: Ranges) -> png.Band:
        codes = scene.read_codes(where)
        pixels = colour_cells(codes, where, scene.colouring)
        if scene.cell > 1:
            pixels = stamps[pixels, codes].swapaxes(1, 2).reshape(-1, scene.size[0])
        if circle:
            _draw_circle(pixels, (where[0].start - scene.ranges[0].start) * scene.cell, circle)
        return png.encode_band(pixels)

    cells = max(scene.shape[1], _BAND_PIXELS // scene.cell**2)
    png.write(file, *scene.size, INKS, encode_bands(encode, scene.ranges, cells, threads))


def _stamps(side: int, line: int) -> Array:
    """Return a cell's pixels for each ink and code."""
    stamps = np.empty((len(INKS), 16, side, side), np.uint8)
    stamps[:] = np.arange(len(INKS)).reshape(-1, 1, 1, 1)
    if not line:
        return stamps
    for missing, own in np.ndindex(4, 4):
        if missing != own:
            outline = _outline_of_box(missing, side, line)[own // 2 * side :, own % 2 * side :]
            stamps[:, 4 * missing + own, outline[:side, :side]] = INKS.index(colouring.OUTLINE)

    distance = np.arange(side) - (side - 1) / 2
    stamps[:, colouring.HOLE_CODE, np.hypot(distance, distance[:, None]) <= side / 5] = _WHITE
    stamps[:, colouring.UNLAID_CODE] = INKS.index(colouring.GRID)
    stamps[:, colouring.UNLAID_CODE, line:, line:] = _WHITE
    frame = max(1, side // 10)
    stamps[:, colouring.FAULTY_CODE, frame:-frame, frame:-frame] = _WHITE
    return stamps


def _outline_of_box(missing: int, side: int, line: int) -> Array:
    """Mask the outline of a tile within its 2x2 box."""
    box = np.ones((2 * side, 2 * side), bool)
    box[line:-line, line:-line] = False
    # The missing corner, grown by a line, makes the inner outline.
    near_and_far = slice(side + line), slice(side - line, None)
    box[near_and_far[missing // 2], near_and_far[missing % 2]] = True
    return box


def _draw_circle(band: Array, top: int, circle: Circle) -> None:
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
        part[off_circle <= circle.thickness] = _WHITE
        part[off_circle <= circle.thickness / 2] = INKS.index(circle.colour)
