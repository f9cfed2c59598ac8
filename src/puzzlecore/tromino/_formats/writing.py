"""Boards as text: aligned columns, comma-separated values, or colours on a terminal."""

from collections.abc import Iterator

from puzzlecore._core import slicing
from puzzlecore._core.arguments import Array
from puzzlecore._core.slicing import Ranges
from puzzlecore._draw.colours import painted
from puzzlecore._io.bands import encode_bands
from puzzlecore._io.digits import format_rows
from puzzlecore.lazy import LazyArray
from puzzlecore.tromino._pictures.colouring import PALETTE, colour_cells
from puzzlecore.tromino._shapes import is_classic
from puzzlecore.tromino.tiling import Tiling

_BAND_CELLS = 1 << 18


def text_bands(
    cells: LazyArray, ranges: Ranges, width: int, separator: str, threads: int | None
) -> Iterator[bytes]:
    """Yield the text of a window, with numbers right-aligned to `width`."""

    def encode(values: Array, where: Ranges) -> bytes:
        end = "\n" if where[1].stop == ranges[1].stop else separator
        return format_rows(values, width, ord(separator), ord(end))

    return encode_bands(cells, ranges, encode, _BAND_CELLS, threads)


def small_grid(tiling: Tiling, values: Array, ranges: Ranges, colour: bool) -> str:
    """Return the text of a window that fits on a screen."""
    width = len(str(values.max()))
    if not colour:
        return format_rows(values, width, ord(" "), ord("\n")).decode()
    codes = tiling.codes.read(slicing.as_slices(ranges))
    colours = colour_cells(codes, ranges, is_classic(tiling.shape))
    return "".join(
        "".join(painted(f" {v:>{width}} ", PALETTE[c]) for v, c in zip(*row, strict=True)) + "\n"
        for row in zip(values.tolist(), colours.tolist(), strict=True)
    )
