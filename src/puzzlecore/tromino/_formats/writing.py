"""Boards as text: aligned columns, comma-separated values, or colours on a terminal."""

from puzzlecore._core import slicing
from puzzlecore._core.arguments import Array
from puzzlecore._core.slicing import Ranges
from puzzlecore._draw.colours import painted
from puzzlecore._io.any_array import read_ranges
from puzzlecore._io.bands import encode_bands
from puzzlecore._io.digits import format_rows
from puzzlecore._io.files import PathLike, write_stream
from puzzlecore.lazy import LazyArray
from puzzlecore.tromino._pictures.colouring import INKS

_BAND_CELLS = 1 << 18


def save_text(
    cells: LazyArray,
    ranges: Ranges,
    path: PathLike,
    separator: str,
    width: int,
    threads: int | None,
    overwrite: bool,
) -> None:
    """Stream the text of a window, with numbers right-aligned to `width`."""

    def encode(where: Ranges) -> bytes:
        end = "\n" if where[1].stop == ranges[1].stop else separator
        return format_rows(read_ranges(cells, where), width, ord(separator), ord(end))

    least_size = slicing.size_of(ranges) * (width + 1)
    write_stream(encode_bands(encode, ranges, _BAND_CELLS, threads), path, overwrite, least_size)


def grid(values: Array, inks: Array | None) -> str:
    """Return values in aligned columns, each painted in its ink if there are any."""
    width = len(str(values.max()))
    if inks is None:
        return format_rows(values, width, ord(" "), ord("\n")).decode().removesuffix("\n")
    return "\n".join(
        "".join(painted(f" {value:>{width}} ", INKS[ink]) for value, ink in zip(*row, strict=True))
        for row in zip(values.tolist(), inks.tolist(), strict=True)
    )
