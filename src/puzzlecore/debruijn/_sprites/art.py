"""A square picture for each symbol: built in, or from the user's files."""

import colorsys
import math
import warnings
from collections.abc import Iterator, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeAlias

from PIL import Image, ImageDraw, ImageFont

from puzzlecore._draw.colours import Colour
from puzzlecore._io.files import PathLike
from puzzlecore.debruijn._sprites.art_files import BLANKS, find_all, fitted
from puzzlecore.errors import InputError

Art: TypeAlias = PathLike | Mapping[Any, Image.Image | PathLike]

_OVERSAMPLING = 4  # Pillow draws lines without smoothing
_PAPER: Colour = (250, 250, 247)
_RULE: Colour = (70, 70, 70)
_CROSS: Colour = (213, 94, 0)
_RING: Colour = (0, 114, 178)
_LARGEST_TEXT, _ROOM_FOR_TEXT = 0.6, 0.84  # a font's size and a text's width, in cells
_UNICODE_FONTS = "DejaVuSans.ttf", "Arial Unicode.ttf", "seguisym.ttf"
_CALLER = 6  # frames up from the warning, past `image`


def roles(names: list[str]) -> dict[str, str | None]:
    """Choose the symbols of tic-tac-toe. One has each role: two must never look the same."""
    return {
        "blank": next((name for name in names if name in BLANKS), None),
        "cross": next((name for name in "Xx" if name in names), None),
        "ring": next((name for name in "Oo" if name in names), None),
    }


def cells_for(names: list[str], side: int, art: Art | None) -> list[Image.Image]:
    """Return an RGBA square for each symbol, in the alphabet's order."""
    if art is None:
        role_of = {name: role for role, name in roles(names).items()}
        return [
            _drawn(name, role_of.get(name), i / len(names), side) for i, name in enumerate(names)
        ]
    if isinstance(art, Mapping):
        given = {chr(key[0]) if isinstance(key, bytes) else str(key): art[key] for key in art}
        if missing := [name for name in names if name not in given]:
            raise InputError(f"art has no picture for {missing[0]!r}")
        cells = [fitted(given[name], side) for name in names]
    else:
        cells = [fitted(file, side) for file in find_all(Path(art), names)]
    _warn_of_twins(names, cells)
    return cells


def _warn_of_twins(names: list[str], cells: list[Image.Image]) -> None:
    first_with: dict[bytes, str] = {}
    for name, cell in zip(names, cells, strict=True):
        if (twin := first_with.setdefault(cell.tobytes(), name)) != name:
            message = f"{twin!r} and {name!r} have the same picture, so they cannot be told apart"
            warnings.warn(message, stacklevel=_CALLER)


def _drawn(name: str, role: str | None, hue: float, cell: int) -> Image.Image:
    side = cell * _OVERSAMPLING
    red, green, blue = (round(255 * part) for part in colorsys.hls_to_rgb(hue, 0.85, 0.7))
    paper = _PAPER if role else (red, green, blue)
    image = Image.new("RGBA", (side, side), paper)
    pen, near, far, stroke = ImageDraw.Draw(image), side * 0.24, side * 0.76, max(1, side // 10)
    if role == "cross":
        pen.line((near, near, far, far), _CROSS, stroke)
        pen.line((near, far, far, near), _CROSS, stroke)
    elif role == "ring":
        pen.ellipse((side * 0.2, side * 0.2, side * 0.8, side * 0.8), None, _RING, stroke)
    elif role is None:
        text, font = _lettering(name, side)
        pen.text((side / 2, side / 2), text, (20, 20, 20), font, anchor="mm")
    pen.rectangle((0, 0, side - 1, side - 1), None, _RULE, max(_OVERSAMPLING, side // 64))
    return image.reduce(_OVERSAMPLING)


def _lettering(name: str, side: int) -> tuple[str, Any]:
    """Return the symbol, or its code points if no font has it, and a font in which that fits."""
    size = side * _LARGEST_TEXT
    font: Any = next((font for font in _fonts(name, size) if _can_draw(font, name)), None)
    if font is None:
        name = " ".join(f"{ord(character):04X}" for character in name)
        font = ImageFont.load_default(size)
    # Hinting keeps a text's width from being in proportion to its size, so measure again.
    while size > 1 and (excess := _extent(font, name) / (side * _ROOM_FOR_TEXT)) > 1:
        size = max(1, math.floor(size / excess))
        font = font.font_variant(size=size)
    return name, font


def _fonts(name: str, size: float) -> Iterator[Any]:
    yield ImageFont.load_default(size)
    for file in () if name.isascii() else _UNICODE_FONTS:
        with suppress(OSError):
            yield ImageFont.truetype(file, size)


def _can_draw(font: Any, name: str) -> bool:
    if not name.isprintable():
        return False
    glyphs = [bytes(font.getmask(character)) for character in name]
    missing_glyph = bytes(font.getmask("\uffff"))  # no font has this one
    return any(map(any, glyphs)) and missing_glyph not in filter(any, glyphs)


def _extent(font: Any, text: str) -> float:
    """Return the side of the least square that holds the text, if they have one centre."""
    return float(2 * max(map(abs, font.getbbox(text, anchor="mm"))))
