"""A square picture for each symbol: built in, or from the user's files."""

import colorsys
import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any, TypeAlias

from PIL import Image, ImageDraw, ImageFont, ImageOps

from puzzlecore._draw.colours import Colour
from puzzlecore._io.files import PathLike
from puzzlecore.errors import InputError

Art: TypeAlias = PathLike | Mapping[Any, Image.Image | PathLike]

BLANKS = "-_. "
_OVERSAMPLING = 4  # Pillow draws lines without smoothing
_PAPER: Colour = (250, 250, 247)
_RULE: Colour = (70, 70, 70)
_CROSS: Colour = (213, 94, 0)
_RING: Colour = (0, 114, 178)
_SUFFIXES = (".png", ".jpg", ".jpeg", ".gif", ".bmp", ".webp")


def cells_for(names: list[str], side: int, art: Art | None) -> list[Image.Image]:
    """Return an RGBA square for each symbol, in the alphabet's order."""
    if art is None:
        # One blank only: two symbols must never look the same.
        blank = next((name for name in names if name in BLANKS), None)
        return [_drawn(name, name == blank, i / len(names), side) for i, name in enumerate(names)]
    if isinstance(art, Mapping):
        given = {chr(key[0]) if isinstance(key, bytes) else str(key): art[key] for key in art}
        if missing := [name for name in names if name not in given]:
            raise InputError(f"art has no picture for {missing[0]!r}")
        return [_fitted(given[name], side) for name in names]
    return [_fitted(_find(Path(art), name, names), side) for name in names]


def _find(folder: Path, name: str, names: list[str]) -> Path:
    if not folder.is_dir():
        raise InputError(f"the art folder {folder} does not exist")
    files = {f.stem: f for f in sorted(folder.iterdir()) if f.suffix.lower() in _SUFFIXES}
    stems = [name]
    if len(name) == 1:
        stems.append(f"U+{ord(name):04X}")
    if name in BLANKS:
        stems.append("blank")
    if name.swapcase() not in names:
        stems.append(name.swapcase())
    for stem in stems:
        if stem in files:
            return files[stem]
    choices = " or ".join(f"{stem}.png" for stem in dict.fromkeys(stems) if os.sep not in stem)
    raise InputError(f"{folder} has no picture for {name!r}: add {choices}")


def _fitted(source: Image.Image | PathLike, side: int) -> Image.Image:
    if isinstance(source, Image.Image):
        image = source.convert("RGBA")
    else:
        try:
            with Image.open(source) as opened:
                image = ImageOps.exif_transpose(opened).convert("RGBA")
        except (OSError, ValueError, SyntaxError, Image.DecompressionBombError) as error:
            raise InputError(f"cannot read the picture {source}: {error}") from None
    # Small art is pixel art, which should stay sharp.
    method = Image.Resampling.NEAREST if max(image.size) <= side // 2 else Image.Resampling.LANCZOS
    return ImageOps.pad(image, (side, side), method, color=(0, 0, 0, 0))


def _drawn(name: str, blank: bool, hue: float, cell: int) -> Image.Image:
    side = cell * _OVERSAMPLING
    red, green, blue = (round(255 * part) for part in colorsys.hls_to_rgb(hue, 0.85, 0.7))
    paper = _PAPER if blank or name in ("X", "O") else (red, green, blue)
    image = Image.new("RGBA", (side, side), paper)
    pen, near, far, stroke = ImageDraw.Draw(image), side * 0.24, side * 0.76, max(1, side // 10)
    if name == "X":
        pen.line((near, near, far, far), _CROSS, stroke)
        pen.line((near, far, far, near), _CROSS, stroke)
    elif name == "O":
        pen.ellipse((side * 0.2, side * 0.2, side * 0.8, side * 0.8), None, _RING, stroke)
    elif not blank:
        text, font = _lettering(name, side)
        pen.text((side / 2, side / 2), text, (20, 20, 20), font, anchor="mm")
    pen.rectangle((0, 0, side - 1, side - 1), None, _RULE, max(_OVERSAMPLING, side // 64))
    return image.reduce(_OVERSAMPLING)


def _lettering(name: str, side: int) -> tuple[str, Any]:
    """Return the symbol in a font that has it, or else its code point."""
    size = side * (0.6 if len(name) < 3 else 1.4 / len(name))
    fonts = [ImageFont.load_default(size)]
    for file in "DejaVuSans.ttf", "Arial Unicode.ttf", "seguisym.ttf":
        if not name.isascii():
            try:
                fonts.append(ImageFont.truetype(file, size))
            except OSError:
                continue
    for font in fonts if name.isprintable() else []:
        glyph = bytes(font.getmask(name))
        missing_glyph = bytes(font.getmask("\uffff"))  # no font has this one
        if any(glyph) and glyph != missing_glyph:
            return name, font
    return f"{ord(name):04X}", ImageFont.load_default(side * 0.26)
