"""Find the board in a text file. docs/verifying.md states the formats."""

import re
from string import punctuation

import numpy as np

from puzzlecore._core.arguments import Array
from puzzlecore._core.words import quoted
from puzzlecore._grids.labels import BLANKS, Labels, with_names
from puzzlecore._grids.shapes import Cell
from puzzlecore._grids.stated_size import check_stated_size
from puzzlecore._io.text.passage import Passage
from puzzlecore._io.text.rows import find_rows
from puzzlecore._io.text.table import Kind, Table
from puzzlecore.errors import InputError
from puzzlecore.tromino._verifier.hints import LIST_OF_TILES

_NARROW_FROM = 1 << 20  # cells; a smaller board is int64, on which arithmetic holds no surprises
_MARKS_OF_TILES = 3  # beside so many other marks, a dot or a dash is a label too
_PAIR = r"[(\[]\s*\d+,\s*\d+\s*[)\]]"
# Three cells on a line, or lines that each give a few numbers between words.
_TILES = re.compile(
    rf"(?:{_PAIR}[^\d\n]{{0,5}}){{3}}|^(?:(?:[^\d\n]*[a-z][^\d\n]*\d++){{3}}.*\n){{3}}",
    re.MULTILINE,
)


def parse_board(passage: Passage, size: Cell | None = None) -> tuple[Labels, list[str]]:
    """Return a board, and notes on its format and on what was skipped.

    Whether it has the given `size` is for the caller to see.
    """
    start = passage.text[:2000]
    try:
        table = Table(passage, find_rows(passage), Kind(are_joined=_share_a_tile), size)
    except InputError as error:
        if _TILES.search(start):
            raise InputError(f"{error}; {LIST_OF_TILES}") from None
        raise
    keys, spellings = table.keys, table.sheet.spellings
    if len(keys) == 1 and not table.sheet.layout.separators:  # such as -1, which is one label
        keys, spellings = np.array([[-1]]), ["".join(table.sheet.spelt(keys[0, :100]))]
    labels = _labels(keys, spellings)
    if size is None:
        check_stated_size(passage.remarks, (keys.shape[0], keys.shape[1]), "board", "`size=`")
        _refuse_a_message(labels)
    return labels, [table.sheet.layout.name, *table.notes]


def _share_a_tile(above: Array, below: Array) -> bool:
    return bool((above == below).any())


def _labels(keys: Array, spellings: list[str]) -> Labels:
    """Make the labels of a table's cells, with only the spellings that it uses."""
    keys = np.ascontiguousarray(keys, np.int64 if keys.size < _NARROW_FROM else None)
    is_used = np.zeros(len(spellings) + 1, bool)
    for start in range(0, keys.size if spellings else 0, _NARROW_FROM):
        band = keys.ravel()[start : start + _NARROW_FROM]
        is_used[band[band < 0]] = True
    if not is_used.any():
        return Labels(keys)
    spellings = [text if is_used[-1 - index] else "0" for index, text in enumerate(spellings)]
    marks = set(spellings).intersection(punctuation)
    are_tiles = len(marks - BLANKS) >= _MARKS_OF_TILES  # as when a program prints chr(33 + id)
    return with_names(keys, spellings, BLANKS - marks if are_tiles else BLANKS)


def _refuse_a_message(labels: Labels) -> None:
    """Refuse ``Impossible`` or ``-1``, which would pass for a board that is all hole."""
    if labels.shape == (1, 1) and labels.label((0, 0)) != 0:
        raise InputError(
            f"{quoted(str(labels.label((0, 0))))} alone looks like a message "
            "and not like a board: if it is a 1x1 board, give `size=1`"
        )
