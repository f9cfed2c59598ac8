"""Draw the cells of a strip or a sheet, at a size that programs can show."""

import io
import warnings

import numpy as np
from PIL import Image

from puzzlecore._core.arguments import Array, integer
from puzzlecore._core.memory import require_memory
from puzzlecore._draw import png
from puzzlecore._draw.drawing import MAX_SHOWN_SIDE
from puzzlecore.debruijn._sprites.art import Art, cells_for
from puzzlecore.errors import InputError

_DEFAULT_CELL, _SMALLEST_CELL, _LARGEST_CELL = 96, 4, 1024  # pixels
_LEGIBLE_CELL = 16
_SHOWN_CELL = 32  # in a notebook
_SAFE_SIDE = 8192  # the largest texture that phones and game engines can be relied on to take
_LARGE = 1 << 22  # pixels, from which a palette saves seconds and hundreds of megabytes
_PALETTE = 256  # colours
_CALLER = 3  # frames up from `cell_side`, past the public method


def cell_side(cells: Array, cell: int | None) -> int:
    """Check a cell's side in pixels, or choose it, and warn if the image will be hard to use."""
    longest = max(cells.shape)
    fold = "fold it with `fold=True`" if len(cells) == 1 else ""
    if (widest := png.MAX_SIDE // longest) < _SMALLEST_CELL:
        raise InputError(f"{longest} cells in a line are too many for a picture: {fold}")
    if cell is None:
        side = max(_SMALLEST_CELL, min(_DEFAULT_CELL, _SAFE_SIDE // longest))
    else:
        side = integer(cell, "cell", _SMALLEST_CELL, min(_LARGEST_CELL, widest))
    if side * longest > _SAFE_SIDE:
        problem = (
            f"the image is {side * longest} pixels long, and many phones and game engines "
            f"stop at {_SAFE_SIDE}"
        )
        warnings.warn(f"{problem}: {fold or 'use smaller cells'}", stacklevel=_CALLER)
    elif cell is None and side < _LEGIBLE_CELL:
        problem = f"cells are only {side} pixels wide, to keep the image within {_SAFE_SIDE}"
        warnings.warn(f"{problem}: {fold or 'ask for larger ones'}", stacklevel=_CALLER)
    return side


def draw(cells: Array, names: list[str], side: int, art: Art | None) -> Image.Image:
    """Return an RGBA image."""
    return _assembled(cells, _tiles(cells, names, side, art))


def encode(cells: Array, names: list[str], side: int, art: Art | None) -> bytes:
    """Return the same image as a PNG file."""
    tiles = _tiles(cells, names, side, art)
    palette = None
    if cells.size * side * side >= _LARGE:
        colours, numbers = np.unique(tiles.view(np.uint32), return_inverse=True)
        if len(colours) <= _PALETTE:
            palette, tiles = colours.tobytes(), numbers.astype(np.uint8).reshape(tiles.shape[:3])
    image = _assembled(cells, tiles)
    if palette:
        image.putpalette(palette, "RGBA")
    image.save(file := io.BytesIO(), "PNG")
    return file.getvalue()


def for_notebook(cells: Array, names: list[str]) -> bytes | None:
    side = min(_SHOWN_CELL, MAX_SHOWN_SIDE // max(cells.shape))
    return encode(cells, names, side, None) if side >= _SMALLEST_CELL else None


def _tiles(cells: Array, names: list[str], side: int, art: Art | None) -> Array:
    pixels = side * side * (cells.size + 2 * len(names))
    require_memory(4 * pixels, "this image", "use smaller cells")
    return np.stack([np.asarray(tile) for tile in cells_for(names, side, art)])


def _assembled(cells: Array, tiles: Array) -> Image.Image:
    (rows, cols), (_, side, _, *channels) = cells.shape, tiles.shape
    pixels = np.empty((rows, side, cols, side, *channels), np.uint8)
    for line in range(side):  # of every cell at once
        pixels[:, line] = tiles[:, line][cells]
    return Image.fromarray(pixels.reshape(rows * side, cols * side, *channels))
