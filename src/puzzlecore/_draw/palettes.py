"""Users' own colours, and gradients through them."""

from collections.abc import Sequence
from typing import TypeAlias

import numpy as np

from puzzlecore._core.arguments import Array
from puzzlecore._draw.colours import Colour
from puzzlecore.errors import InputError

Palette: TypeAlias = Sequence[str | Sequence[float]] | Array


def checked_palette(palette: Palette) -> list[Colour]:
    """Take CSS names, "#rrggbb", or red, green and blue: integers to 255, or floats to 1."""
    if isinstance(palette, str) or not isinstance(palette, Sequence | np.ndarray):
        raise TypeError(f"palette must be a list of colours, not {type(palette).__name__}")
    if not len(palette):
        raise InputError("`palette=` has no colours")
    return [_named(colour) if isinstance(colour, str) else _mixed(colour) for colour in palette]


def _named(name: str) -> Colour:
    from PIL import ImageColor

    try:
        red, green, blue, *_ = ImageColor.getrgb(name)
    except ValueError:
        red = green = blue = -1
    if not all(0 <= level <= 255 for level in (red, green, blue)):
        raise InputError(f"{name!r} is not a colour: give a CSS name such as teal, or #rrggbb")
    return red, green, blue


def _mixed(colour: Sequence[float]) -> Colour:
    levels = np.asarray(colour)
    full = 1 if levels.dtype.kind == "f" else 255
    is_mix = levels.shape in ((3,), (4,)) and levels.dtype.kind in "iuf"  # opacity is dropped
    if not (is_mix and ((levels >= 0) & (levels <= full)).all()):
        raise InputError(
            f"{colour!r} is not a colour: give red, green and blue, as integers from 0 to 255 or "
            "floats from 0 to 1"
        )
    red, green, blue = (round(level * 255 / full) for level in levels[:3].tolist())
    return red, green, blue


def gradient(colours: Sequence[Colour], steps: int) -> list[Colour]:
    """Return evenly spaced blends, from the first colour through the others to the last."""
    places = np.linspace(0, len(colours) - 1, steps)
    channels = (np.interp(places, range(len(colours)), levels) for levels in np.transpose(colours))
    return [(round(r), round(g), round(b)) for r, g, b in zip(*channels, strict=True)]
