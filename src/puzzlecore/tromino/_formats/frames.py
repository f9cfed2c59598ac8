"""Data frames: a heading that numbers or letters the columns, and a column that numbers the rows.

Three labels in a row that all differ cannot start a tiling, nor can they run down its side. So
such a count is never a part of a valid board.
"""

import re
from string import ascii_uppercase

import numpy as np

from puzzlecore._core.arguments import Array

_NUMBERED_NAME = re.compile(r"(\D*)([01])")  # the first of 0, 1, 2 or of V1, V2, V3


def column_names(line: str) -> list[str]:
    return re.findall(r"""[^\s,;|"']+""", line)


def count_up(names: list[str]) -> bool:
    """Whether the names are numbers from 0 or 1 behind one prefix, or a spreadsheet's letters."""
    if first := _NUMBERED_NAME.fullmatch(names[0]):
        prefix, start = first[1], int(first[2])
        return all(name == f"{prefix}{number}" for number, name in enumerate(names, start))
    return all(name.upper() == _letters(number) for number, name in enumerate(names))


def is_an_index(column: Array) -> bool:
    return bool(column[0] in (0, 1) and (np.diff(column) == 1).all())


def _letters(number: int) -> str:
    """Name a column as spreadsheets do: A to Z, then AA."""
    rounds, letter = divmod(number, len(ascii_uppercase))
    return (_letters(rounds - 1) if rounds else "") + ascii_uppercase[letter]
