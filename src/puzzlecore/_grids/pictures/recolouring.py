"""Styles in which a tile's colour says something of it: its kind, or a user's value."""

from collections.abc import Callable, Sequence

import numpy as np
from numpy.typing import ArrayLike

from puzzlecore._core.arguments import Array
from puzzlecore._core.slicing import Ranges
from puzzlecore._core.words import counted
from puzzlecore._draw.colours import Colour
from puzzlecore._draw.palettes import gradient
from puzzlecore._grids.pictures.style import FIXED_INKS, GRID, PALETTE, Mark, Part, Style
from puzzlecore._io.any_array import read_ranges
from puzzlecore.errors import InputError
from puzzlecore.lazy import LazyArray

MAX_COLOURS = 250  # which leaves room for the fixed inks in a PNG's palette

# It grows steadily lighter, so it can be read in grey and by the colour-blind.
_DARK_TO_LIGHT: list[Colour] = [(60, 40, 130), (30, 120, 165), (70, 185, 130), (250, 230, 80)]
_SHADES = 128


def recoloured(
    legend: Sequence[Part | Mark],
    colours: Sequence[Colour],
    choose: Callable[[Array, Ranges], Array],
) -> Style:
    """Make a style. Given codes and their place, `choose` gives each cell of a tile its colour."""
    if len(colours) > MAX_COLOURS:
        raise InputError(f"`palette=` may have {MAX_COLOURS} colours, not {len(colours)}")
    inks = [*colours, *FIXED_INKS]
    is_tile = np.array([isinstance(look, Part) for look in legend])
    marks = [inks.index(look.colour) if isinstance(look, Mark) else 0 for look in legend]
    ink_of_mark = np.array(marks, np.uint8)

    def colour_cells(codes: Array, where: Ranges) -> Array:
        chosen = choose(codes, where).astype(np.uint8, copy=False)
        return np.where(is_tile.take(codes), chosen, ink_of_mark.take(codes))

    return Style(legend, inks, colour_cells)


def checked_values(values: ArrayLike, tile_count: int) -> Array:
    """Return a copy of a number for each tile."""
    try:
        numbers = np.array(values)
    except ValueError:
        raise InputError("`colour_by=` must be one row of numbers") from None
    if numbers.dtype.kind not in "biuf":
        raise InputError(f"`colour_by=` must hold real numbers, not {numbers.dtype}")
    if numbers.shape != (tile_count,):
        raise InputError(
            f"`colour_by=` needs a row of {counted(tile_count, 'value')}, one for each tile in "
            f"the order of their ids, but has the shape {numbers.shape}"
        )
    return numbers


def by_values(
    legend: Sequence[Part | Mark], ids: LazyArray, values: Array, palette: Sequence[Colour] | None
) -> Style:
    """Let integers count round the palette, and spread floats along a gradient through it."""
    if values.dtype.kind == "f":
        colours, chosen = [*gradient(palette or _DARK_TO_LIGHT, _SHADES), GRID], _shades(values)
    else:
        colours = [*(palette or PALETTE)]
        chosen = values % np.array(len(colours), np.uint32)
    of_id = np.pad(chosen.astype(np.uint8), (1, 0))
    return recoloured(legend, colours, lambda _, where: of_id[read_ranges(ids, where)])


def _shades(values: Array) -> Array:
    """Number the shades from the least value to the greatest. After those comes one for NaN."""
    halves = values.astype(np.float64) / 2  # whose differences cannot overflow
    finite = halves[np.isfinite(halves)]
    least, most = (finite.min(), finite.max()) if finite.size else (0, 0)
    shares = np.clip((halves - least) / (most - least or 1), 0, 1)
    return np.where(np.isnan(shares), _SHADES, np.rint(shares * (_SHADES - 1)))
