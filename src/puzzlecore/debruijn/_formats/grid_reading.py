"""Find a grid of symbols in text or in a picture. docs/verifying.md states the formats."""

import re

import numpy as np

from puzzlecore._core.arguments import Array
from puzzlecore._core.memory import require_memory
from puzzlecore._core.words import counted, quoted
from puzzlecore._io.files import PathLike
from puzzlecore._io.skipped import Skipped
from puzzlecore.debruijn._formats import remarks
from puzzlecore.debruijn._formats.pieces import SEPARATORS, letters_of, refuse_empty_cells, splitter
from puzzlecore.debruijn._formats.tokens import ADVICE, CHARACTERS
from puzzlecore.debruijn._symbols.alphabet import Symbols
from puzzlecore.errors import InputError

_BYTES_PER_CHARACTER = 16  # if every other one is a cell, and a string in a list
_BYTES_PER_PIXEL = 24  # as colours, and while they are sorted
_OUTER_LIST = re.compile(r"""\[\s*\[|\[\s*(['"])[^'"\s]{2,}\1""")  # of lists, or of strings
_STRING = re.compile(r"""['"]([^'"]*)['"]""")
_INNER_LIST = re.compile(r"\[([^\[\]]*)\]")
_ROWS_ON_A_LINE = re.compile(r"\w[ ,]+\w+ *(?:;|[})] *,) *\S")  # 0 1; 1 0 or {0, 1}, {1, 0}


def parse_grid(
    text: str, alphabet: Symbols | None, strict: bool
) -> tuple[list[str] | Array, list[str]]:
    """Return rows of characters, or an array of numbers or words, and notes on the reading."""
    require_memory(_BYTES_PER_CHARACTER * len(text), "reading this grid", ADVICE)
    letters, skipped, split = letters_of(alphabet), Skipped(strict), splitter(alphabet)
    text, may_have_brackets = text.replace("\u200b", ""), "[" not in (letters or "")
    if may_have_brackets and (opening := _OUTER_LIST.search(text)):
        listed = _listed_rows(text, opening.start(), skipped)
        lines = [(f"row {number}", row) for number, row in enumerate(listed)]
    else:
        body, first_line, _ = remarks.peel(text, letters, skipped)
        if may_have_brackets:  # a list on each line
            body = re.sub(r"(?m)^ *\[(.*)\],? *$", r"\1", body)
        lines = [(f"line {n}", line) for n, line in enumerate(body.split("\n"), first_line)]
    named = [(name, pieces) for name, line in lines if (pieces := split(line))]
    if not named:
        raise InputError("the file holds no grid")
    filled = [(name, line) for name, line in lines if line.strip(SEPARATORS)]
    for name, line in filled:
        refuse_empty_cells(line, name, alphabet)
    if len(filled) == 1 and _ROWS_ON_A_LINE.search(filled[0][1]) and ";" not in (letters or ""):
        raise InputError(f"{filled[0][0]} seems to hold several rows: put each on its own line")

    has_long_symbols = isinstance(alphabet, list | tuple) or (
        isinstance(alphabet, int) and alphabet > 10
    )
    is_characters = not has_long_symbols and (
        letters is not None
        or all(len(pieces) == 1 for _, pieces in named)
        or all(len(piece) == 1 for _, pieces in named for piece in pieces)
    )
    rows = ["".join(pieces) if is_characters else pieces for _, pieces in named]
    for (name, _), row in zip(named, rows, strict=True):
        if len(row) != len(rows[0]):
            first = f"{named[0][0]} has {counted(len(rows[0]), 'cell')}"
            raise InputError(f"{first} and {name} has {len(row)}: a grid's rows are equally long")
    if is_characters:
        return list(map(str, rows)), [CHARACTERS, *skipped.notes()]
    return np.array(rows, object), ["separate cells", *skipped.notes()]


def _listed_rows(text: str, start: int, skipped: Skipped) -> list[str]:
    """Return the rows of the list that opens at `start`, and report the lines round it."""
    stop = text.rfind("]") + 1
    body = text[start:stop]
    if not body or body.count("[") != body.count("]"):
        raise InputError("the grid's brackets do not match: is the file cut short?")
    if re.search(r"\s\.\.\.[\s,]", body):
        raise InputError(f"the text has '...' where cells were left out: {ADVICE}")
    first, last = text.count("\n", 0, start), text.count("\n", 0, stop)
    for index, line in enumerate(text.split("\n")):
        if line.strip() and not first <= index <= last:
            skipped.line(index + 1, "text")
    row, inside = _STRING if body.count("[") == 1 else _INNER_LIST, body[1:-1]
    if stray := row.sub("", inside).strip(SEPARATORS):
        raise InputError(
            f"the list has {quoted(stray.split()[0])} outside its rows: "
            "a file holds one grid, as a list of lists or of strings"
        )
    return row.findall(inside)


def read_picture(path: PathLike) -> tuple[Array, list[str]]:
    """Return a cell for each square of pixels, numbered by colour, and a note on the reading."""
    from PIL import Image

    try:
        with Image.open(path) as image:
            require_memory(_BYTES_PER_PIXEL * image.width * image.height, f"reading {path}", ADVICE)
            if len(image.getbands()) == 1 and image.mode != "P":
                colours = np.asarray(image)
            else:
                colours = np.asarray(image.convert("RGBA")).view(">u4")[..., 0]
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError) as error:
        raise InputError(f"cannot read the picture {path}: {error}") from None
    # A cell is the largest square on whose grid all changes of colour lie.
    row_edges = np.flatnonzero((colours[1:] != colours[:-1]).any(axis=1)) + 1
    col_edges = np.flatnonzero((colours[:, 1:] != colours[:, :-1]).any(axis=0)) + 1
    side = int(np.gcd.reduce(np.concatenate([row_edges, col_edges, colours.shape])))
    cells = colours[::side, ::side]
    numbers = np.searchsorted(distinct := np.unique(cells), cells)
    note = f"a picture with a symbol for each colour, and cells of {counted(side, 'pixel')}"
    return numbers.astype(np.min_scalar_type(len(distinct) - 1)), [note]
