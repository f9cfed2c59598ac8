"""Read a mask from a file of any kind, going by its contents."""

import os
import warnings
from functools import partial
from typing import TYPE_CHECKING, Any

import numpy as np

from puzzlecore._core.arguments import Array
from puzzlecore._core.memory import require_memory
from puzzlecore._core.words import counted
from puzzlecore._grids.footprints import Bitmap
from puzzlecore._grids.mask_text import parse_mask
from puzzlecore._grids.masks import of_array
from puzzlecore._grids.pairs import refuse_pairs
from puzzlecore._grids.shapes import whole_box
from puzzlecore._io.decoding import name_of
from puzzlecore._io.files import PathLike
from puzzlecore._io.labels import plain_label
from puzzlecore._io.text.passage import Passage, refuse_lines
from puzzlecore.errors import InputError, TooLargeError
from puzzlecore.storage import StoredArray

if TYPE_CHECKING:
    from PIL.Image import Image

MAX_BYTES = 256 << 20
MAX_SIDE, MAX_PNG_SIDE = 8192, 16384  # of a square with the most pixels that are decoded

_BYTES_PER_PIXEL = 16  # in colour and with opacity, as it is converted
_FORMATS = ("PNG", "JPEG", "GIF", "BMP", "TIFF", "WEBP", "PPM")
_MAGIC = (b"\x89PNG", b"\xff\xd8\xff", b"GIF8", b"BM", b"RIFF")
_TIFF_MAGIC = (b"II*\0", b"MM\0*", b"II+\0", b"MM\0+")  # the last two are BigTIFF's
_NETPBM_MAGIC = tuple(b"P%d" % kind for kind in range(1, 7))
_BOOLS = {"True": 1, "true": 1, "False": 0, "false": 0}
_HALF = 128  # of the opacity that a byte holds
_NEARLY_WHITE = 0.96  # pure yellow, the lightest ink, is 0.89


def read_mask(
    path: PathLike, stored: StoredArray | None, inside: Any, lines: Any
) -> tuple[Bitmap, tuple[str, ...]]:
    """Return the cells, and notes on the reading. `stored` is the file's array, if it is one."""
    if not isinstance(inside, str | int | float | np.generic | None):
        raise TypeError(f"inside must be a character or a number, not {type(inside).__name__}")
    if stored is not None:
        refuse_lines(path, lines)
        cells, notes = _of_stored(stored, inside, name_of(path))
    elif _is_picture(path):
        refuse_lines(path, lines)
        mask, notes = _read_picture(path, inside)
        cells = of_array(mask)[0]
    else:
        passage = Passage.read(path, "mask", MAX_BYTES, lines)
        if "<svg" in passage.text[:1024]:
            raise InputError(f"{name_of(path)} is an SVG, which has no pixels: export it as a PNG")
        mask, notes = parse_mask(passage, inside)
        cells = of_array(mask)[0]
    if inside is None and _may_be_holes(cells):
        raise InputError(
            f"this is {notes[0]}, but those are only {counted(cells.area, 'cell')} of "
            "{}x{}, and may be its holes: say what marks the cells with `inside=`".format(
                *cells.shape
            )
        )
    return cells, tuple(notes)


def _of_stored(stored: StoredArray, inside: Any, name: str) -> tuple[Bitmap, list[str]]:
    if stored.dtype.kind not in "biuf":
        raise InputError(f"{name} holds {stored.dtype}; a mask needs bools, or 0 and 1")
    if inside is None:
        refuse_pairs(stored)
    cells, mark = of_array(stored, None if inside is None else _number(inside, "an array"))
    return cells, [f"an array in which {mark} is a cell"]


def _number(inside: Any, what: str) -> float:
    mark = plain_label(_BOOLS.get(inside, inside))
    try:
        return float(mark) if isinstance(mark, str) else mark
    except ValueError:
        raise InputError(f"`inside={inside!r}` is no value of {what}") from None


def _may_be_holes(cells: Bitmap) -> bool:
    """Whether the marks are no more than a side has cells, or are the fewer and mostly alone."""
    rows, cols = cells.shape
    if cells.area <= min(rows * cols // 8, max(rows, cols)):
        return True
    if 2 * cells.area >= rows * cols or rows * cols > MAX_SIDE**2:
        return False
    mask = cells[whole_box(cells.shape)]
    links = np.count_nonzero(mask[1:] & mask[:-1]) + np.count_nonzero(mask[:, 1:] & mask[:, :-1])
    return bool(2 * links < cells.area)  # even dominoes that lie apart have that many


def _is_picture(path: PathLike) -> bool:
    return _start_of(path).startswith(_MAGIC + _TIFF_MAGIC + _NETPBM_MAGIC)


def _start_of(path: PathLike) -> bytes:
    if path == "-" or not os.path.isfile(path):  # looking into a pipe would use it up
        return b""
    try:
        with open(path, "rb") as file:
            return file.read(4)
    except OSError:
        return b""  # reading it as text will say why


def _read_picture(path: PathLike, inside: Any) -> tuple[Array, list[str]]:
    from PIL import Image, ImageOps, PngImagePlugin

    # Image.open has a lower limit, which can be raised only for the whole process.
    is_png = _start_of(path).startswith(_MAGIC[0])
    opened = PngImagePlugin.PngImageFile if is_png else partial(Image.open, formats=_FORMATS)
    side = MAX_PNG_SIDE if is_png else MAX_SIDE
    too_large = TooLargeError(
        f"{name_of(path)} has more than the {side**2} pixels ({side}x{side}) that are decoded: "
        "scale it down, or save the mask as .npy"
    )
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # of large pictures, and of damage that does no harm
        try:
            with opened(os.fspath(path)) as image:
                if (pixels := image.width * image.height) > side**2:
                    raise too_large
                require_memory(_BYTES_PER_PIXEL * pixels, "decoding this picture", "scale it down")
                ImageOps.exif_transpose(image, in_place=True)
                return _cells_of(image, inside)
        except Image.DecompressionBombError:
            raise too_large from None
        except InputError:
            raise
        except (OSError, ValueError, SyntaxError, EOFError) as error:
            raise InputError(f"{name_of(path)} is a damaged picture: {error}") from None


def _cells_of(image: "Image", inside: Any) -> tuple[Array, list[str]]:
    if image.mode.startswith("I") or image.mode == "F":  # grey in more bits than Pillow converts
        grey, white = np.asarray(image), 1 if image.mode == "F" else 65535
        opaque = grey != image.info.get("transparency", np.nan)
    elif not image.has_transparency_data:
        grey, opaque, white = np.asarray(image.convert("L")), np.asarray(True), 255
    else:
        grey, opacity = map(np.asarray, image.convert("RGBA").convert("LA").split())
        opaque, white = opacity >= _HALF, 255
    if inside in ("dark", "light"):
        cells = opaque & ((grey < white / 2) == (inside == "dark"))
        return cells, [f"a picture in which each {inside} pixel is a cell"]
    if inside is not None:
        level = _number(inside, "a picture, which takes dark, light or a level of grey")
        return opaque & (grey == level), [f"a picture in which each pixel of {level} is a cell"]
    if opaque.all():
        return _dark_pixels(grey, white)
    if (inked := opaque & (grey < _NEARLY_WHITE * white)).any():
        return inked, ["a picture in which each opaque pixel that is not white is a cell"]
    return opaque, ["a white picture in which each opaque pixel is a cell"]


def _dark_pixels(grey: Array, white: int) -> tuple[Array, list[str]]:
    dark = grey < white / 2
    if not dark.any():
        raise InputError("the mask is empty: the picture has no dark pixel")
    if dark.all() and grey.min() != grey.max():
        raise InputError(
            f"every pixel is dark, from {grey.min()} to {grey.max()} where white is {white}: "
            "make the outside white, or give the cells' level as `inside=`"
        )
    return dark, ["a picture in which each dark pixel is a cell"]
