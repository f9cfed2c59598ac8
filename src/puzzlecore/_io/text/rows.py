"""Find the rows of a table among the prose, and cut them into cells."""

import re
from collections.abc import Callable
from itertools import islice
from typing import NamedTuple

import numpy as np

from puzzlecore._io.text import brackets, layouts, prose
from puzzlecore._io.text.likeness import Likeness
from puzzlecore._io.text.passage import Passage, Remark
from puzzlecore._io.text.sheet import Layout, Sheet
from puzzlecore.errors import InputError

_LOOKALIKES = {"\u2212": "-", "\u2013": "-", "\u00a0": " ", "\u200b": "", "\u2502": "|"}
_ROW_NUMBER = re.compile(r"^[ \t]*(?:row ?)?(\d{1,9}) ?:[ \t]", re.IGNORECASE | re.MULTILINE)
_R_HEADINGS = re.compile(r"\[,(\d+)\]|\[(\d+),\]")  # R prints [,1] over a column, [1,] by a row
_SIZE = re.compile(r"\s*\(?(\d{1,10})(?:[ \t,;]+(\d{1,10}))?\)?[\s,;]*")
_PROMPT = re.compile(r"(?=.*[^\W\d_]{2}).*[:>?] ?")
_DECLARATION = re.compile(r"[\w .\[\]*]*=\s*")  # int board[8][8] =
_WORTH_A_LOOK = 3  # rows, if they are long


class Rows(NamedTuple):
    sheet: Sheet
    is_bracketed: bool = False
    has_prompt: bool = False  # whether words were taken off the front of the first


def find_rows(
    passage: Passage,
    layout_of: Callable[[list[str]], Layout] = layouts.usual_layout,
    symbols: str = "",
    numbers: bool = True,
) -> Rows:
    """Skip what is no row. `symbols` are known to be cells; `numbers` is as for a `Layout`."""
    _make_plain(passage, symbols)
    spans = prose.plain_lines(passage, lambda line: bool(symbols) and set(line) <= set(symbols))
    if len(spans) > 2 and _SIZE.fullmatch(passage.text, *spans[0]):
        spans = spans[1:]
    first = passage.line_at(spans[0][0]) if spans else None
    if spans and spans[-1][1] - spans[-1][0] > prose.LONGEST:
        spans = spans[-_WORTH_A_LOOK:]
    plain = [passage.text[start:stop] for start, stop in spans]
    sample = [line[: prose.LONGEST] for line in plain]
    if not set(symbols) & set("[](){}"):
        try:
            if found := brackets.find(passage, first):
                return _in_brackets(passage, found, numbers)
        except InputError:
            if not layouts.is_drawn(sample):
                raise
    if not plain:
        raise passage.nothing()
    layout = layout_of(sample)._replace(numbers=numbers)
    likeness = Likeness(plain, layout, symbols)
    passage.skip_prose(likeness.sort, symbols)
    has_prompt = _skip_prompt(passage, likeness)
    if layout.separators:
        _skip_rules(passage)
    sheet = Sheet(passage.text, layout, passage.first_line.__add__)
    _skip_size(passage, sheet)
    return Rows(sheet, has_prompt=has_prompt)


def _make_plain(passage: Passage, symbols: str) -> None:
    """Take out typographic marks, and the row numbers that would pass for prose."""
    if not passage.text.isascii():
        for lookalike in _LOOKALIKES.keys() - set(symbols):
            passage.text = passage.text.replace(lookalike, _LOOKALIKES[lookalike])
    if "[,1]" in passage.text[: 10 * prose.LONGEST]:
        passage.text = _R_HEADINGS.sub(r"\1\2", passage.text)
    if ":" in passage.text:
        numbers = [int(row[1]) for row in islice(_ROW_NUMBER.finditer(passage.text), 100)]
        if len(numbers) > 1 and numbers in ([*range(n, n + len(numbers))] for n in (0, 1)):
            passage.skip_part("row numbers")
            passage.text = _ROW_NUMBER.sub("", passage.text)


def _in_brackets(passage: Passage, found: brackets.Bracketed, numbers: bool) -> Rows:
    text, first_line = passage.text, passage.first_line
    layout, lines = found.layout._replace(numbers=numbers), found.as_lines(text)
    sheet = Sheet(lines, layout, lambda row: first_line + text.count("\n", 0, found.at(row, text)))
    likeness = Likeness([lines[: lines.find("\n")]], layout)
    shape = int(np.count_nonzero(sheet.counts)), likeness.width
    is_json = bool(re.match(r'\s*\{\s*"[^"]*"\s*:', text))

    def sort(line: str) -> str:
        if is_json:
            return "other parts of a JSON object"
        is_first = text[: prose.LONGEST].lstrip().startswith(line.strip())
        return "the size" if is_first and _size_in(line) == shape else likeness.sort(line)

    start = text.rfind("\n", 0, found.start) + 1
    declaration = _DECLARATION.fullmatch(text, start, found.start)
    passage.keep(start if declaration else found.start, found.stop, sort)
    if declaration:
        passage.remarks.append(Remark(passage.first_line, declaration[0]))
    return Rows(sheet, is_bracketed=True)


def _skip_prompt(passage: Passage, likeness: Likeness) -> bool:
    """Take the likes of ``Enter k:`` off the front of the first row."""
    start, stop = next(passage.filled_spans(), (0, 0))
    prompt = _PROMPT.match(passage.text, start, min(stop, start + prose.LONGEST))
    if not prompt or not likeness.is_as_wide(passage.text[prompt.end() : stop]):
        return False
    passage.skip_part(f"a prompt on line {passage.line_at(start)}")
    passage.text = passage.text[:start] + passage.text[prompt.end() :]
    return True


def _skip_rules(passage: Passage) -> None:
    """Blank the ruled lines between rows. Like blank lines, they may also part two tables."""
    if any(mark in passage.text for mark in "-=_*~#") or not passage.text.isascii():
        number, offset = passage.first_line, 0
        for rule in prose.RULE.finditer(passage.text):
            number, offset = number + passage.text.count("\n", offset, rule.start()), rule.start()
            passage.skip_line(number, "a rule")
        if offset:
            passage.text = prose.RULE.sub("", passage.text)


def _skip_size(passage: Passage, sheet: Sheet) -> None:
    """Skip a first line that gives the true size of the rest, and is no whole row itself."""
    start, stop = next(passage.filled_spans(), (0, 0))
    line = passage.line_at(start) - passage.first_line
    size, below = _size_in(passage.text[start:stop][:100]), sheet.extents[line + 1 :]
    if size in (None, (1, 1)) or not below.any():
        return
    rows, widths = np.count_nonzero(below), {int(below.max())}
    if sheet.layout.separators:
        is_a_row = sheet.extents[line] == below.max()
    else:  # a drawing may have spaces between its cells, or at the ends of its lines
        widths |= {int(below.max() + 1) // 2, int(sheet.counts[line + 1 :].max())}
        is_a_row = sheet.extents[line] == below.max() and passage.text[start:stop].isdecimal()
    if size[0] == rows and size[1] in widths and not is_a_row:
        passage.skip_line(sheet.number(line), "the size")
        sheet.drop_through(line)


def _size_in(line: str) -> tuple[int, int] | None:
    size = _SIZE.fullmatch(line)
    return size and (int(size[1]), int(size[2] or size[1]))
