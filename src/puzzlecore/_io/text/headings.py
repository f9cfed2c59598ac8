"""The headings of a table: a row that names the columns, and a column that numbers the rows.

Three labels that count up can neither start a tiling nor run down its side, and a mask has only
two. So no right answer loses a cell here.
"""

import re
from string import ascii_uppercase

from puzzlecore._io.text import prose

_NUMBERED_NAME = re.compile(r"(\D*)([01])")  # the first of 0, 1, 2 or of V1, V2, V3


def name_columns(names: list[str], below: list[list[str]], may_count: bool) -> bool:
    """Whether a first row names the columns of those `below`, of which a few will do.

    If the cells `may_count` up as well, that takes words, or a corner left for row numbers.
    """
    width = max(map(len, below))
    filled = [name for name in names if name]
    is_numbered = count_up([next(filter(None, row)) for row in below])
    if len(filled) < 2 or len(filled) not in (width - 2, width - 1, width):
        return False
    if len(set(filled)) == len(filled) and all(map(prose.is_a_word, filled)):
        return not any(prose.words_in(cell) for row in below for cell in row[: prose.LONGEST])
    if is_numbered and len(filled) < max(sum(map(bool, row)) for row in below):
        return count_up(filled)
    if may_count or len(filled) < 3 or len(names) != width:
        return False
    return count_up(filled) or (is_numbered and count_up(filled[1:]))


def count_up(names: list[str]) -> bool:
    """Whether the names are numbers from 0 or 1 behind one prefix, or a spreadsheet's letters."""
    if first := _NUMBERED_NAME.fullmatch(names[0]):
        prefix, start = first[1], int(first[2])
        return all(name == f"{prefix}{number}" for number, name in enumerate(names, start))
    return all(name.upper() == _letters(number) for number, name in enumerate(names))


def _letters(number: int) -> str:
    """Name a column as spreadsheets do: A to Z, then AA."""
    rounds, letter = divmod(number, len(ascii_uppercase))
    return (_letters(rounds - 1) if rounds else "") + ascii_uppercase[letter]
