"""Write a window of a grid as text or as a picture."""

import numpy as np

from puzzlecore._core import slicing
from puzzlecore._core.arguments import integer
from puzzlecore._core.memory import require_memory
from puzzlecore._core.slicing import Ranges
from puzzlecore._core.words import spell
from puzzlecore._draw.png import MAX_SIDE
from puzzlecore._io import files
from puzzlecore._io.any_array import read_ranges
from puzzlecore._io.bands import encode_bands
from puzzlecore._io.files import PathLike
from puzzlecore.debruijn._formats.writing import BAND_SYMBOLS, as_written, encode_rows, separator_of
from puzzlecore.debruijn._symbols.alphabet import Alphabet
from puzzlecore.errors import InputError
from puzzlecore.lazy import LazyArray

_COPIES_OF_A_PICTURE = 3  # its indices, its greys, and Pillow's


def save_text(
    cells: LazyArray,
    ranges: Ranges,
    alphabet: Alphabet,
    path: PathLike,
    threads: int | None,
    overwrite: bool,
) -> None:
    alphabet = as_written(alphabet)
    if alphabet.is_text and {ord("\n"), ord("\r")} & set(alphabet.letters.tolist()):
        raise InputError("rows of text cannot hold a line break as a symbol: save to .npy")
    separator = separator_of(alphabet, between_phrases="\t")

    def encode(where: Ranges) -> bytes:
        end = "\n" if where[1].stop == ranges[1].stop else separator
        return encode_rows(alphabet.letters[read_ranges(cells, where)], alphabet, separator, end)

    bands = encode_bands(encode, ranges, BAND_SYMBOLS, threads)
    files.write_stream(bands, path, overwrite, slicing.size_of(ranges))


def save_png(
    cells: LazyArray,
    ranges: Ranges,
    k: int,
    cell: int | None,
    path: PathLike,
    threads: int | None,
    overwrite: bool,
) -> None:
    from PIL import Image

    cell = 1 if cell is None else integer(cell, "cell", 1)
    height, width = (side * cell for side in slicing.shape_of(ranges))
    if max(height, width) > MAX_SIDE:
        raise InputError(
            f"the picture would be {spell(width)} by {spell(height)} pixels, and programs read "
            f"{MAX_SIDE} a side at most: save a window, or to .npy"
        )
    needed = _COPIES_OF_A_PICTURE * height * width * cells.dtype.itemsize
    require_memory(needed, "this picture", "save a window, or to .npy")
    with files.whole_file(path, overwrite) as file:
        greys = np.linspace(0, np.iinfo(cells.dtype).max, k).round().astype(cells.dtype)
        pixels = greys[cells.read(slicing.as_slices(ranges), threads=threads)]
        Image.fromarray(pixels.repeat(cell, axis=1).repeat(cell, axis=0)).save(file, "PNG")
