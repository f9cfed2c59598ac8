"""Tables in brackets, as Python, NumPy, JSON, C, MATLAB and Julia write them."""

import re
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from puzzlecore._core.words import quoted
from puzzlecore._io.text.passage import Passage
from puzzlecore._io.text.sheet import SPACE, Layout
from puzzlecore.errors import InputError

ROWS = Layout("rows in brackets", SPACE + b",;", SPACE + b",;")
STRINGS = Layout("a list of strings, one character per cell", b"")

_OPEN, _CLOSE, _GAP = r"[\[({]", r"[\])}]", r"[\s,;]*+"
_ROW = re.compile(rf"{_OPEN}[^\[\](){{}}]*+{_CLOSE}")
_STRING = re.compile(r"""'([^'\n]{2,})'|"([^"\n]{2,})\"""")
_MATRIX_ROW = re.compile(r"[^;\s][^;\n]*+")

# The three forms. A line such as [Finished in 0.1s] is no row.
_LIST_OF_ROWS = re.compile(rf"{_OPEN}\s*+(?={_OPEN})(?:{_GAP}{_ROW.pattern})*+{_GAP}")
_LOOSE_ROWS = re.compile(rf"(?:{_GAP}(?![^\n,'\"]{{0,40}}[a-z]{{2}} [a-z]{{2}}){_ROW.pattern})++")
_ONE_LIST = re.compile(r"(?:^|[=:])[ \t]*+(\[\s*+(?=[^\[\]]*?[;\n'\"])[^\[\]]*+\])", re.MULTILINE)
_STRINGS = re.compile(rf"\[(?:{_GAP}(?:{_STRING.pattern})){{2,}}+{_GAP}")

_CALL = re.compile(r"\b[\w.]++\((?=\s*\[)|(?<=\])(?:,\s*(?:shape=\([\d, ]*\)|dtype=[\w'<>|.]+))*\)")
_SCALAR = re.compile(r"np\.\w+\(([^()\[\]]*)\)")
_DOTS = re.compile(r"[^\s.]\s+(\.\.\.),?\s+[^\s.]")
_BLANK_LINE = re.compile(r"[\])}][ \t,;]*+\n\s*\n")
_AS_LINES = str.maketrans("[({\n])}", "    \n\n\n")


class Bracketed(NamedTuple):
    """A table that lies from `start` to `stop` in a passage. `row` matches each of its rows."""

    start: int
    stop: int
    row: re.Pattern[str]
    margin: int  # 1 if there are brackets round all the rows

    @property
    def layout(self) -> Layout:
        return STRINGS if self.row is _STRING else ROWS

    def rows(self, text: str) -> Iterator[re.Match[str]]:
        return self.row.finditer(text, self.start + self.margin, self.stop - self.margin)

    def as_lines(self, text: str) -> str:
        """Return the table with a row on each line, and no brackets."""
        if self.row is _ROW:
            return text[self.start + self.margin : self.stop - self.margin].translate(_AS_LINES)
        return "\n".join(row[row.lastindex or 0] for row in self.rows(text))

    def at(self, row: int, text: str) -> int:
        """Return where a row starts."""
        match = next(islice(self.rows(text), row, None), None)
        return match.start() if match else self.stop


def find(passage: Passage, first_row: int | None) -> Bracketed | None:
    """Find a table in brackets. `first_row` is the first line that is plainly data."""
    if not any(bracket in passage.text for bracket in "[({"):
        return None
    text = passage.text
    if "np." in text:
        text = _SCALAR.sub(r"\1", text)
    if re.search(r"\w\(\s*\[", text):  # such as array([...], dtype=uint8)
        text = _CALL.sub(lambda call: "\n" * call[0].count("\n"), text)
    passage.text = text
    found = _list_of_rows(passage) or _loose_rows(passage, first_row) or _one_list(passage, 0)
    if found is None:
        return None
    dots = "..." in text and found.row is not _STRING and _DOTS.search(text, *found[:2])
    if dots:
        raise _fault(passage, dots.start(1))
    if second := _list_of_rows(passage, found.stop) or _one_list(passage, found.stop):
        ends = found.start, found.stop, second.start, second.stop
        a, b, c, d = map(passage.line_at, ends)
        raise passage.refusal(f"line {c} starts a second {passage.noun}", (a, b), (c, d))
    return found


def _list_of_rows(passage: Passage, start: int = 0) -> Bracketed | None:
    match = _LIST_OF_ROWS.search(passage.text, start)
    if match is None:
        return None
    if not passage.text.startswith(tuple("])}"), match.end()):
        dots = _DOTS.search(passage.text, match.start(), match.end() + 5)
        raise _fault(passage, dots.start(1) if dots else match.end())
    return Bracketed(match.start(), match.end() + 1, _ROW, 1)


def _loose_rows(passage: Passage, line: int | None) -> Bracketed | None:
    """Rows that no list holds. One pair of brackets on its own, or round each cell, is not that."""
    if line is None:
        return None
    start, _ = next(islice(passage.spans(), line - passage.first_line, None))
    if not (match := _LOOSE_ROWS.match(passage.text, start)):
        return None
    found = Bracketed(match.start(), match.end(), _ROW, 0)
    first, *others = islice(found.rows(passage.text), 2)
    if not others or not re.search(r"[^\s\[({][\s,;]+[^\s\])}]", first[0][:200]):
        return None
    gaps = sum(1 for _ in _BLANK_LINE.finditer(passage.text, found.start, found.stop))
    if gaps and gaps + 1 < sum(1 for _ in found.rows(passage.text)) and not passage.is_chosen:
        gap = _BLANK_LINE.search(passage.text, found.start)
        lines = passage.line_at(first.start()), passage.line_at(gap.start() if gap else 0)
        raise passage.refusal(f"a gap after line {lines[1]} may part two {passage.noun}s", lines)
    return found


def _one_list(passage: Passage, start: int) -> Bracketed | None:
    """One pair of square brackets round strings, or round rows that semicolons or lines part."""
    if not (match := _ONE_LIST.search(passage.text, start)):
        return None
    strings = _STRINGS.match(passage.text, match.start(1))
    if strings and strings.end() < match.end() - 1:
        raise _fault(passage, strings.end())
    found = Bracketed(*match.span(1), _STRING if strings else _MATRIX_ROW, 1)
    return found if strings or len(list(islice(found.rows(passage.text), 2))) == 2 else None


def _fault(passage: Passage, offset: int) -> InputError:
    """Explain why a list of rows stops making sense at `offset`."""
    rest = passage.text[offset : offset + 200]
    if rest.startswith("..."):
        problem = f"'...' where NumPy left cells out: save the {passage.noun} as .npy"
    elif not re.compile(_CLOSE).search(passage.text, offset):
        offset = len(passage.text.rstrip())
        problem = "a bracket that is never closed: is the file cut short?"
    elif rest[0] in "[({":
        problem = "a list within a row"
    else:
        problem = quoted(re.split(r"[\s,;\[\]({]", rest)[0]) + " between the rows"
    return InputError(f"line {passage.line_at(offset)} has {problem}")
