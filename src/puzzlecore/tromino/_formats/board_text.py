"""Read a board from text, as a person or another program saved it."""

import csv
import re
from collections import Counter
from dataclasses import dataclass, field
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from puzzlecore._core.arguments import Array
from puzzlecore._core.memory import require_memory
from puzzlecore._io.decoding import whole_number
from puzzlecore.errors import InputError

MAX_BYTES = 256 << 20
ADVICE = "save the board as .npy"

# These mark a cell that no tile covers, so they never join up into one.
_BLANKS = {"", ".", "·", "_", "-", "None", "null", "nan", "NaN", "NA"}
_RULE = re.compile(r"(?=.*(?:--|==|[\u2500-\u257f]))[-=+|:\s\u2500-\u257f]*")
_CAPTION = re.compile(r"[^\W\d] ?[=:] ?\(?\d|^\W*\d+[x×]\d+\W*$")  # n = 4, or 4x4
_WORD = re.compile(r"[^\W\d_]{2}")
_NUMPY_NOISE = re.compile(
    r"np\.\w+\(([^()\[\]]*)\)|\barray(?=\()|,\s*shape=\([\d, ]*\)|,\s*dtype=[\w'<>|]+"
)
_NESTED = re.compile(r"[\[({]\s*[\[({]")
_CELL = re.compile(r"'[^']*'|\"[^\"]*\"|[^\s,;]+")
_CELL_OUTSIDE = re.compile(r"[^\s,;\[\](){}]+")
_ABBREVIATED = f"has '...' where NumPy left cells out: {ADVICE}"
_INNERMOST = re.compile(r"[\[({]([^\[\](){}]*)[\])}]")
_LOOKALIKES = {"\u2212": "-", "\u2013": "-", "\u00a0": " ", "\u200b": "", "\u2502": "|"}


class Row(NamedTuple):
    line: int
    cells: list[str]


@dataclass
class TextBoard:
    """The labels of a board, and notes on how the file was understood."""

    labels: Array
    notes: list[str] = field(default_factory=list)


def parse_board(text: str) -> TextBoard:
    """Find the board in `text`, or raise an `InputError` that names the line in the way."""
    require_memory(32 * len(text), "reading this board", ADVICE)
    for lookalike, plain in _LOOKALIKES.items():
        text = text.replace(lookalike, plain)
    lines = {
        number: line
        for number, line in enumerate(text.split("\n"), 1)
        if line.strip(' \t,;"') and not _RULE.fullmatch(line)
    }
    notes: list[str] = []
    while len(lines) > 1 and _CAPTION.search(lines[first := next(iter(lines))]):
        notes.append(f"line {first} skipped as text")
        del lines[first]
    if bracketed := _bracketed_rows(text):
        rows, notes = bracketed, ["rows in brackets"]
    else:
        rows = _delimited_rows(lines, notes)
        notes += _empty_rows(text, rows)
    rows = _without_prose(rows, notes)
    rows = _without_empty_edges(rows)
    rows = _with_blank_hole(rows, lines, notes)
    rows = _without_headings(rows, notes)

    width = _usual_width(rows)
    for row in rows:
        if len(row.cells) != width:
            model = next(other for other in rows if len(other.cells) == width)
            raise InputError(
                f"line {row.line} has {len(row.cells)} cells, but line {model.line} has {width}: "
                "every row needs as many, with a mark such as 0 or X on the hole"
            )
    return TextBoard(_labels(rows), notes)


def _bracketed_rows(text: str) -> list[Row]:
    """Read the innermost brackets of a Python or NumPy print-out as rows, however they wrap."""
    text = _NUMPY_NOISE.sub(lambda match: match[1] or "\n" * match[0].count("\n"), text)
    # A nested list is the board, even if a title above it has brackets of its own.
    if nested := _NESTED.search(text):
        start, stop = nested.start(), _end_of_list(text, nested.start())
        if second := _NESTED.search(text, stop):
            raise InputError(f"line {_line_at(text, second.start())} starts a second board")
    elif first_row := re.search(r"^[ \t]*[\[({]", text, re.MULTILINE):
        start, stop = first_row.start(), len(text)
    else:
        return []

    line, position = _line_at(text, start), start
    rows: list[Row] = []
    for group in _INNERMOST.finditer(text, start, stop):
        _require_nothing_between(text, position, group.start())
        line += text.count("\n", position, group.start())
        cells = [cell.strip("'\" ") for cell in _CELL.findall(group[1])]
        if "..." in cells:
            raise InputError(f"line {line} {_ABBREVIATED}")
        rows.append(Row(line, cells))
        line, position = line + group[0].count("\n"), group.end()
    # Brackets round single cells, or only in a title, do not mark rows.
    if not nested and (len(rows) < 2 or _usual_width(rows) < 2):
        return []
    _require_nothing_between(text, position, stop if nested else position)
    if more := re.compile(r"^[ \t]*[\[({][ \t]*[^\s\])}]", re.MULTILINE).search(text, position):
        raise InputError(f"line {_line_at(text, more.end())} has a row that is cut short or astray")
    return rows


def _end_of_list(text: str, start: int) -> int:
    opened = []
    for bracket in re.compile(r"[\[\](){}]").finditer(text, start):
        if bracket[0] in "[({":
            opened.append(bracket.start())
        elif opened.pop() == start:
            return bracket.end()
    raise InputError(f"line {_line_at(text, opened[-1])} has a bracket that is never closed")


def _require_nothing_between(text: str, start: int, stop: int) -> None:
    if stray := _CELL_OUTSIDE.search(text, start, stop):
        problem = _ABBREVIATED if stray[0] == "..." else f"has {stray[0][:20]!r} between the rows"
        raise InputError(f"line {_line_at(text, stray.start())} {problem}")


def _line_at(text: str, offset: int) -> int:
    return text.count("\n", 0, offset) + 1


def _delimited_rows(lines: dict[int, str], notes: list[str]) -> list[Row]:
    if not lines:
        raise InputError("the file holds no board")
    names = {";": "semicolons", "|": "bars", ",": "commas", "\t": "tabs"}
    for delimiter, name in names.items():
        using = sum(delimiter in line.strip(" ") for line in lines.values())
        inside = any(delimiter in line.strip().strip(delimiter) for line in lines.values())
        if inside and (using > len(lines) / 2 or using >= 2 >= len(lines) - using > 0):
            notes.append(f"cells separated by {name}")
            return [Row(n, _split(line, delimiter, n)) for n, line in lines.items()]

    rows = [Row(n, re.findall(r"[^\s\[\]]+", line)) for n, line in lines.items()]
    unbroken = sum(len(row.cells) == 1 and len(row.cells[0]) > 1 for row in rows)
    if len(rows) > 1 and unbroken >= len(rows) / 2:
        notes.append("one character per cell")
        return _character_rows(lines, notes)
    notes.append("cells separated by spaces")
    return [Row(row.line, [cell.strip("'\"") for cell in row.cells]) for row in rows]


def _empty_rows(text: str, rows: list[Row]) -> list[str]:
    """Own up to rows of empty cells inside the board, which were taken for blank lines."""
    inside = enumerate(text.split("\n")[rows[0].line : rows[-1].line], rows[0].line + 1)
    empty = [str(number) for number, line in inside if line.strip() and not line.strip(' \t,;"')]
    return [f"empty cells on line {', '.join(empty[:3])} skipped as a blank line"] if empty else []


def _split(line: str, delimiter: str, number: int) -> list[str]:
    try:
        cells = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))
    except csv.Error as error:
        raise InputError(f"line {number} cannot be split into cells: {error}") from None
    return [cell.strip().strip("'") for cell in cells]


def _character_rows(lines: dict[int, str], notes: list[str]) -> list[Row]:
    """Read rows such as ``AABB``, in which a space is a blank cell."""
    rows = [Row(number, [cell.strip() for cell in line]) for number, line in lines.items()]
    width = _usual_width([Row(number, list(line.rstrip())) for number, line in lines.items()])
    for end, inward in (0, 1), (-1, -1):
        while len(rows) > 2 and len(text := lines[rows[end].line].rstrip()) != width:
            shared = set(text) & set(rows[end + inward].cells)
            if len(set(text)) <= max(3, 2 * len(shared), len(text) // 2):
                break
            notes.append(f"line {rows.pop(end).line} skipped as text")
    return rows


def _without_prose(rows: list[Row], notes: list[str]) -> list[Row]:
    """Drop titles above the board and remarks below it.

    Every tile spans two rows, so the labels of a board's first row all recur in its second,
    but for the hole. Words that do not recur are prose.
    """
    if not rows:
        raise InputError("the file holds no board")
    width = _usual_width(rows)
    for end, inward in (0, 1), (-1, -1):
        while len(rows) > 1:
            cells, beside = rows[end].cells, set(rows[end + inward].cells) | _BLANKS
            words = [cell for cell in cells if _WORD.search(cell) and cell not in beside]
            filled = [cell for cell in cells if cell]
            recurring = sum(cell in beside for cell in filled)
            repeating = any(cell == after for cell, after in pairwise(filled))  # as tiles do
            if (
                repeating
                or not words
                or (len(words) == 1 and len(filled) == width and recurring >= width / 2)
            ):
                break
            notes.append(f"line {rows.pop(end).line} skipped as text")
    return rows


def _without_empty_edges(rows: list[Row]) -> list[Row]:
    """Drop what leading and trailing delimiters leave: columns with nothing in them."""
    filled = [[i for i, cell in enumerate(row.cells) if cell] for row in rows if any(row.cells)]
    if not filled:
        raise InputError("the file holds no board")
    first, last = min(places[0] for places in filled), max(places[-1] for places in filled)
    return [Row(row.line, row.cells[first : last + 1]) for row in rows]


def _with_blank_hole(rows: list[Row], lines: dict[int, str], notes: list[str]) -> list[Row]:
    """In aligned columns, a row that is one cell short may show the hole as a gap."""
    width = max(len(row.cells) for row in rows)
    short = [row for row in rows if len(row.cells) == width - 1]
    if len(short) != 1 or "cells separated by spaces" not in notes:
        return rows
    [row] = short
    model = next(other for other in rows if len(other.cells) == width)
    columns = [match.span() for match in re.finditer(r"\S+", lines[model.line])]
    line = lines[row.line]
    shown = [line[start:stop] for start, stop in columns]
    gaps = [i for i, text in enumerate(shown) if not text.strip()]
    if len(gaps) == 1 and shown[gaps[0]]:  # a line that merely ends early shows nothing
        row.cells.insert(gaps[0], "")
        notes.append(f"the gap on line {row.line} is a cell")
    return rows


def _without_headings(rows: list[Row], notes: list[str]) -> list[Row]:
    """Drop a first line that gives the size, or the column and row numbers of a data frame."""
    if len(rows) < 3:
        return rows
    heading, body = [cell for cell in rows[0].cells if cell], rows[1:]
    height, width = len(body), _usual_width(body)
    sizes = [[str(height), str(width)]] + [[str(height)]] * (height == width)
    if heading in sizes and len(heading) < width - 1 + (len(heading) == 1):
        notes.append(f"line {rows[0].line} skipped as the size")
        return body
    # No tiling has three distinct labels as its first row, so a count is not a row.
    if len(heading) >= 3 and _counts(heading) and len(heading) in (width, width - 1):
        if len(heading) == width:
            notes.append(f"line {rows[0].line} skipped as column numbers")
            return body
        if _counts([row.cells[0] if row.cells else "" for row in body]):
            notes.append("row and column numbers skipped")
            return [Row(row.line, row.cells[1:]) for row in body]
    return rows


def _counts(cells: list[str]) -> bool:
    return any(cells == [str(i + base) for i in range(len(cells))] for base in (0, 1))


def _usual_width(rows: list[Row]) -> int:
    widths = Counter(len(row.cells) for row in rows)
    return max(widths, key=lambda width: (widths[width], width))


def _labels(rows: list[Row]) -> Array:
    """Return integers if all the labels are, else strings; each blank is a label of its own."""
    names = {cell: _canonical(cell) for cell in {cell for row in rows for cell in row.cells}}
    if all(isinstance(name, int) and abs(name) < 2**63 for name in names.values()):
        return np.array([[names[cell] for cell in row.cells] for row in rows], np.int64)
    labels = [[_Blank(c) if c in _BLANKS else names[c] for c in row.cells] for row in rows]
    return np.array(labels, object)


def _canonical(cell: str) -> int | str:
    number = whole_number(cell)
    return cell if number is None else number


class _Blank:
    """A label that equals no other."""

    def __init__(self, text: str) -> None:
        self.text = text

    def __str__(self) -> str:
        return self.text
