"""Find a grid of symbols in text or in a picture. docs/verifying.md states the formats."""

import numpy as np

from puzzlecore._core.arguments import Array
from puzzlecore._core.memory import require_memory
from puzzlecore._core.words import counted
from puzzlecore._io.files import PathLike
from puzzlecore._io.text.layouts import CHARACTERS, SPACES, TABS, usual_layout
from puzzlecore._io.text.passage import Passage
from puzzlecore._io.text.rows import find_rows
from puzzlecore._io.text.sheet import SPACE, Layout
from puzzlecore._io.text.table import Kind, Table
from puzzlecore.debruijn._formats.pieces import EMPTY_CELL, letters_of, shared
from puzzlecore.debruijn._symbols.alphabet import Symbols
from puzzlecore.errors import InputError

_BYTES_PER_PIXEL = 24  # as colours, and while they are sorted


def parse_grid(passage: Passage, alphabet: Symbols | None) -> tuple[list[str] | Array, list[str]]:
    """Return rows of characters, or an array of numbers or words, and notes on the reading."""
    letters = letters_of(alphabet) or ""
    has_words = isinstance(alphabet, list | tuple)
    has_long_symbols = has_words or (isinstance(alphabet, int) and alphabet > 10)
    has_blanks = " " in letters and not has_words

    def layout_of(sample: list[str]) -> Layout:
        if letters and not has_words and any(set(line) <= set(letters) for line in sample):
            return CHARACTERS._replace(padding=bytes(set(SPACE) - set(letters.encode())))
        if has_words and set(letters) & set(" ,;|'\""):  # as `Torus.save` writes such words
            return (TABS if " " in letters else SPACES)._replace(quotes=False)
        layout = usual_layout(sample)
        return SPACES if has_long_symbols and layout == CHARACTERS else layout

    table = Table(
        passage, find_rows(passage, layout_of, letters, False), Kind(has_blanks, may_count=True)
    )
    keys, spellings = table.keys, table.sheet.spellings
    if not has_blanks and (is_empty := (keys == table.sheet.key_of("")).any(axis=1)).any():
        raise InputError(f"line {table.line_of(int(is_empty.argmax()))} has {EMPTY_CELL}")
    symbols = np.array([text or " " for text in reversed(spellings)], object)  # key -1 is the last
    if has_long_symbols or any(len(symbols[key]) > 1 for key in np.unique(keys)):
        return symbols[keys], ["separate cells", *table.notes]
    return shared("".join(symbols[row]) for row in keys), ["one character each", *table.notes]


def read_picture(path: PathLike) -> tuple[Array, list[str]]:
    """Return a cell for each square of pixels, numbered by colour, and a note on the reading."""
    from PIL import PngImagePlugin

    try:  # not by Image.open, whose cap on pixels is below what `Torus.save` writes
        with PngImagePlugin.PngImageFile(path) as image:
            require_memory(
                _BYTES_PER_PIXEL * image.width * image.height // (4 if image.mode == "L" else 1),
                f"reading {path}",
                "save the grid as .npy",
            )
            if len(image.getbands()) == 1 and image.mode != "P":
                colours = np.asarray(image)
            else:
                colours = np.asarray(image.convert("RGBA")).view(">u4")[..., 0]
    except (OSError, ValueError, SyntaxError) as error:
        raise InputError(f"cannot read the picture {path}: {error}") from None
    # A cell is the largest square on whose grid all changes of colour lie.
    row_edges = np.flatnonzero((colours[1:] != colours[:-1]).any(axis=1)) + 1
    col_edges = np.flatnonzero((colours[:, 1:] != colours[:, :-1]).any(axis=0)) + 1
    side = int(np.gcd.reduce(np.concatenate([row_edges, col_edges, colours.shape])))
    cells = colours[::side, ::side]
    numbers = np.searchsorted(distinct := np.unique(cells), cells)
    note = f"a picture with a symbol for each colour, and cells of {counted(side, 'pixel')}"
    return numbers.astype(np.min_scalar_type(len(distinct) - 1)), [note]
