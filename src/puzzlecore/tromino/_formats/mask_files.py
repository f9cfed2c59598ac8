"""Read a mask from a file of any kind, going by its contents."""

import os
import warnings
from typing import TYPE_CHECKING

import numpy as np

from puzzlecore import storage
from puzzlecore._core.arguments import Array
from puzzlecore._grids.footprints import Footprint
from puzzlecore._grids.mask_text import parse_rows
from puzzlecore._grids.masks import of_array
from puzzlecore._io.decoding import name_of, read_text
from puzzlecore._io.files import PathLike
from puzzlecore.errors import InputError, TooLargeError
from puzzlecore.storage.files import is_stored
from puzzlecore.tromino._verifier.stores import recorded_region

if TYPE_CHECKING:
    from PIL.Image import Image

MAX_BYTES = 256 << 20
MAX_PIXELS = 8192 * 8192

_FORMATS = ("PNG", "JPEG", "GIF", "BMP", "TIFF", "WEBP", "PPM")
_MAGIC = (b"\x89PNG", b"\xff\xd8\xff", b"GIF8", b"BM", b"II*\0", b"MM\0*", b"RIFF")
_NETPBM_MAGIC = tuple(b"P%d" % kind for kind in range(1, 7))
_HALF = 128  # of the brightness or the opacity that a byte holds
_NEARLY_WHITE = 245  # pure yellow, the lightest ink, is 226


def read_mask(path: PathLike) -> tuple[Footprint, tuple[str, ...]]:
    if is_stored(path):
        stored = storage.load(path)
        if recorded := recorded_region(stored):
            return recorded, ("the region of a stored tiling",)
        if stored.dtype.kind not in "biuf":
            raise InputError(
                f"{name_of(path)} holds {stored.dtype}; a mask needs bools, or 0 and 1"
            )
        cells, mark = of_array(stored)
        return cells, (f"an array in which {mark} is a cell",)
    if _is_picture(path):
        mask, notes = _read_picture(path)
    else:
        text = read_text(path, MAX_BYTES, "save the mask as .npy")
        if "<svg" in text[:1024]:
            raise InputError(f"{name_of(path)} is an SVG, which has no pixels: export it as a PNG")
        mask, notes = parse_rows(text.split("\n"))
    return of_array(mask)[0], tuple(notes)


def _is_picture(path: PathLike) -> bool:
    if path == "-" or not os.path.isfile(path):  # looking into a pipe would use it up
        return False
    try:
        with open(path, "rb") as file:
            return file.read(4).startswith(_MAGIC + _NETPBM_MAGIC)
    except OSError:
        return False  # reading it as text will say why


def _read_picture(path: PathLike) -> tuple[Array, list[str]]:
    from PIL import Image, ImageOps

    too_large = TooLargeError(
        f"{name_of(path)} has more than the {MAX_PIXELS} pixels (8192x8192) that are decoded: "
        "scale it down, or save the mask as .npy"
    )
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # of large pictures, and of damage that does no harm
        try:
            with Image.open(path, formats=_FORMATS) as image:
                if image.width * image.height > MAX_PIXELS:
                    raise too_large
                return _cells_of(ImageOps.exif_transpose(image) or image)
        except Image.DecompressionBombError:
            raise too_large from None
        except InputError:
            raise
        except (OSError, ValueError, SyntaxError, EOFError) as error:
            raise InputError(f"{name_of(path)} is a damaged picture: {error}") from None


def _cells_of(image: "Image") -> tuple[Array, list[str]]:
    if image.mode.startswith("I") or image.mode == "F":  # grey in more bits than Pillow converts
        return _dark_pixels(np.asarray(image), white=1 if image.mode == "F" else 65535)
    grey, opacity = map(np.asarray, image.convert("RGBA").convert("LA").split())
    if (opaque := opacity >= _HALF).all():
        return _dark_pixels(grey, white=255)
    if (inked := opaque & (grey < _NEARLY_WHITE)).any():
        return inked, ["a picture in which each opaque pixel that is not white is a cell"]
    return opaque, ["a white picture in which each opaque pixel is a cell"]


def _dark_pixels(grey: Array, white: int) -> tuple[Array, list[str]]:
    dark = grey < white / 2
    if not dark.any():
        raise InputError("the mask is empty: the picture has no dark pixel")
    if dark.all() and grey.min() != grey.max():
        raise InputError(
            f"every pixel is dark, from {grey.min()} to {grey.max()} where white is {white}: "
            "make the outside white, or save the mask as .npy"
        )
    return dark, ["a picture in which each dark pixel is a cell"]
