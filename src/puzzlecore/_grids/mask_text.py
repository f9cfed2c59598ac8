"""Read a mask from text: a drawing in two characters, or a table of 0 and 1."""

import re
from collections.abc import Mapping, Sized

import numpy as np

from puzzlecore._core.arguments import Array
from puzzlecore._core.words import counted, quoted
from puzzlecore._io.decoding import whole_number
from puzzlecore.errors import InputError

# What stands for a cell, the likeliest first, and for a gap. A mask may use one of the first kind.
_CELLS = ("#", "█", "■", "1", "X", "x", "*", "@", "O", "o", "True", "true", "TRUE")
_GAPS = frozenset({"", " ", "\xa0", ".", "·", "0", "-", "_", "□", "False", "false", "FALSE"})
_BRACKETS = re.compile(r"\s*\]\s*,?\s*\[\s*")
_SEPARATORS = (";", "\t", ",")  # the comma last, since it may be a decimal one
_EXCEL_HINT = re.compile("sep=.")
_EMPTY = "the mask is empty: draw its cells with #"


def parse_rows(text_lines: list[str]) -> tuple[Array, list[str]]:
    """Return a mask, and notes on how it was understood."""
    lines = {n: line for n, line in enumerate(text_lines, 1) if not _EXCEL_HINT.fullmatch(line)}
    filled = [line.strip() for line in lines.values() if line.strip()]
    if not filled:
        raise InputError(_EMPTY)
    if filled[0].startswith("["):
        filled = _rows_of_lists(" ".join(" ".join(filled).split()))
        lines = dict(enumerate(filled, 1))
    separator = next((mark for mark in _SEPARATORS if any(mark in line for line in filled)), None)
    if separator or _is_spaced(filled):
        return _from_table(lines, separator)
    return _from_drawing(lines)


def _rows_of_lists(text: str) -> list[str]:
    """Take nested lists, or a list of strings, as Python, NumPy or JSON writes them."""
    if text.count("[") != text.count("]"):
        raise InputError("the mask is cut short: its brackets do not pair up")
    if text.count("[") == 1 and (strings := re.findall(r"""(["'])(.*?)\1""", text)):
        return [row for _, row in strings]
    if "..." in text:
        raise InputError("the mask has ... where NumPy left some of it out: save it with np.save")
    return _BRACKETS.split(text.strip("[] "))


def _from_table(lines: dict[int, str], separator: str | None) -> tuple[Array, list[str]]:
    rows = {
        number: [word.strip(' "') for word in line.split(separator)]
        for number, line in lines.items()
        if line.strip(" ")
    }
    _require_even(rows)
    meanings = {word: _plain(word) for word in set().union(*rows.values())}
    mark = _cell_mark(set(meanings.values()))
    mask = np.array([[meanings[word] == mark for word in row] for row in rows.values()])
    return mask, [f"a table in which {mark} is a cell"]


def _plain(word: str) -> str:
    number = whole_number(word)
    return word if number is None else str(number)


def _is_spaced(filled: list[str]) -> bool:
    """Whether spaces part the cells, and are not gaps: between numbers, or beside other gaps."""
    if " " not in filled[0]:
        return False
    if re.search(r"\d\.\d|true|false", filled[0], re.IGNORECASE):
        return True
    marks = set().union(*filled) - {" "}
    stand_apart = not any(re.search(r"\S\S", line) for line in filled)
    return stand_apart and (len(marks) > 1 or marks == {"1"})


def _from_drawing(lines: dict[int, str]) -> tuple[Array, list[str]]:
    marks = set().union(*lines.values())
    mark, notes = _cell_mark(marks), []
    gaps_are_spaces = marks - {"\xa0"} == {mark, " "}
    if not gaps_are_spaces:
        lines = {number: line.rstrip() for number, line in lines.items()}
    drawn = [number for number, line in lines.items() if line]
    lines = {number: line for number, line in lines.items() if drawn[0] <= number <= drawn[-1]}
    width = max(map(len, lines.values()))
    if not gaps_are_spaces:
        _require_even(lines)
    elif min(map(len, lines.values())) < width:  # editors drop the spaces at the ends of lines
        notes.append("short lines end in gaps")
    mask = np.zeros((len(lines), width), bool)
    for row, line in zip(mask, lines.values(), strict=True):
        row[: len(line)] = np.frombuffer(line.encode("utf-32-le", "replace"), "<u4") == ord(mark)
    return mask, [f"text in which {mark} is a cell", *notes]


def _cell_mark(marks: set[str]) -> str:
    others = marks - _GAPS
    if not others:
        raise InputError(_EMPTY)
    mark = next((mark for mark in _CELLS if mark in others), None)
    # Beside #, any one other character will do for the gaps.
    if mark and (others == {mark} or (mark == "#" and len(marks) == 2)):
        return mark
    strange = ", ".join(quoted(word) for word in sorted(others - {mark})[:4])
    raise InputError(
        f"cannot tell what {strange} means in a mask: use # for a cell and . for a gap"
    )


def _require_even(rows: Mapping[int, Sized]) -> None:
    first = min(rows)
    for number, row in rows.items():
        if len(row) != len(rows[first]):
            raise InputError(
                f"the mask is ragged: line {number} has {counted(len(row), 'place')}, "
                f"but line {first} has {len(rows[first])}; fill the gaps with ."
            )
