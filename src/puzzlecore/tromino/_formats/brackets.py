"""Boards in brackets, as Python, NumPy, JSON, C, MATLAB and Julia write them."""

import re
from typing import NamedTuple

from puzzlecore._core.words import quoted
from puzzlecore.errors import InputError
from puzzlecore.tromino._formats.captions import Remark, is_sentence
from puzzlecore.tromino._formats.sheet import Format, Sheet

ADVICE = "save the board as .npy"

_START_OF_A_LINE = 200  # characters
_ROWS = Format("rows in brackets", b" \t,;", merge=True)
_STRINGS = Format("a list of strings, one character per cell", b"")

_NESTED = re.compile(r"[\[({]\s*(?:array\()?[\[({]")
_ROW_START = re.compile(r"^[ \t]*[\[({]", re.MULTILINE)
_INNERMOST = re.compile(r"[\[({]([^\[\](){}]*)[\])}]")
_ONE_LIST = re.compile(r"^(?:[ \t]*[\w.]+ ?=)?[ \t]*\[([^\[\]]*)\];?[ \t]*$", re.MULTILINE)
_STRING = re.compile(r"""'([^'\n]{2,})'|"([^"\n]{2,})\"""")
_MATRIX_ROW = re.compile(r"[^;\s][^;\n]*")
_NUMPY_NOISE = re.compile(
    r"np\.\w+\(([^()\[\]]*)\)|\b(?:np\.)?array(?=\()|,\s*shape=\([\d, ]*\)|,\s*dtype=[\w'<>|.]+"
)
_NOT_PUNCTUATION = re.compile(r"[^\s,;\[\](){}]+")
_DOTS = re.compile(r"[^\s.],? \.\.\.,? +\S[^\n\]]{0,200}\]")  # within a row
_ASSIGNMENT = re.compile(r"[\w .\[\]*]*=\s*")
_ABBREVIATED = f"has '...' where NumPy left cells out: {ADVICE}"


class Bracketed(NamedTuple):
    sheet: Sheet  # of the rows alone
    outside: list[Remark]  # the lines round them that hold more than punctuation
    declaration: Remark  # the likes of ``int board[8][8] =``, or nothing


class _Rows(NamedTuple):
    texts: list[str]
    lines: list[int]
    start: int  # of them all in the text
    stop: int
    format: Format = _ROWS


def read(text: str, sample: str) -> Bracketed | None:
    """Read the rows in brackets, if `sample`, from the two ends of the text, has any."""
    if not any(bracket in sample for bracket in "[({"):
        return None
    if not (
        _NESTED.search(sample) or _ROW_START.search(sample) or "= [" in sample or "=[" in sample
    ):
        return None
    if "np." in text or "array(" in text:
        text = _NUMPY_NOISE.sub(lambda match: match[1] or "\n" * match[0].count("\n"), text)
    if abbreviated := _DOTS.search(text) if "..." in text else None:
        raise InputError(f"line {_line_at(text, abbreviated.end())} {_ABBREVIATED}")
    rows = _nested_list(text) or _row_by_row(text) or _one_list(text)
    if rows is None:
        return None
    joined = "\n".join(row.replace("\n", " ") for row in rows.texts)
    return Bracketed(Sheet(joined, rows.format, rows.lines), *_lines_outside(text, rows))


def _nested_list(text: str) -> _Rows | None:
    """A list of lists is the board, however it wraps, and whatever brackets a title has."""
    nested = _NESTED.search(text)
    if nested is None:
        return None
    start, stop = nested.start(), _end_of_list(text, nested.start())
    if second := _NESTED.search(text, stop):
        raise InputError(f"line {_line_at(text, second.start())} starts a second board")
    rows = _innermost(text, start, stop)
    _require_nothing_between(text, rows.stop, stop)
    _refuse_a_further_row(text, rows.stop)
    return rows._replace(start=start, stop=stop)


def _row_by_row(text: str) -> _Rows | None:
    """A list on each line. Brackets round single cells, or only in a title, do not mark rows."""
    starts = [match.start() for match in _ROW_START.finditer(text)]
    while starts and _is_a_remark(text, starts[-1]):
        starts.pop()
    first = next(
        (i for i, start in enumerate(starts) if not _is_a_remark(text, start)), len(starts)
    )
    if len(starts) - first < 2:
        return None
    group = _INNERMOST.search(text, starts[first])
    if not group or len(_NOT_PUNCTUATION.findall(group[1][:_START_OF_A_LINE])) < 2:
        return None
    last = _INNERMOST.search(text, starts[-1])
    end_of_line = text.find("\n", last.end()) if last else -1
    rows = _innermost(text, starts[first], len(text) if end_of_line < 0 else end_of_line)
    _refuse_a_further_row(text, rows.stop)
    return rows


def _is_a_remark(text: str, start: int) -> bool:
    """Whether the line from `start` is like ``[Finished in 0.1s]``: words, and no list of them."""
    line = text[start : start + _START_OF_A_LINE].partition("\n")[0]
    tokens = _NOT_PUNCTUATION.findall(line)
    return is_sentence(line) and not re.search("[,'\"]", line) and len(set(tokens)) == len(tokens)


def _one_list(text: str) -> _Rows | None:
    """One pair of square brackets round strings, or round rows that semicolons or lines part."""
    match = _ONE_LIST.search(text)
    if match is None:
        return None
    body, line = match[1], _line_at(text, match.start(1))
    are_strings = not _STRING.sub("", body).strip(" \t\n,")
    texts, lines, position = [], [], 0
    for row in (_STRING if are_strings else _MATRIX_ROW).finditer(body):
        line += body.count("\n", position, row.start())
        position = row.start()
        texts.append(row[row.lastindex or 0])
        lines.append(line)
    if len(texts) < 2:
        return None
    return _Rows(texts, lines, match.start(), match.end(), _STRINGS if are_strings else _ROWS)


def _innermost(text: str, start: int, stop: int) -> _Rows:
    line, position = _line_at(text, start), start
    texts, lines = [], []
    for group in _INNERMOST.finditer(text, start, stop):
        _require_nothing_between(text, position, group.start())
        line += text.count("\n", position, group.start())
        texts.append(group[1])
        lines.append(line)
        line, position = line + group[1].count("\n"), group.end()
    return _Rows(texts, lines, start, position)


def _end_of_list(text: str, start: int) -> int:
    opened = []
    for bracket in re.compile(r"[\[\](){}]").finditer(text, start):
        if bracket[0] in "[({":
            opened.append(bracket.start())
        elif opened.pop() == start:
            return bracket.end()
    raise InputError(f"line {_line_at(text, opened[-1])} has a bracket that is never closed")


def _require_nothing_between(text: str, start: int, stop: int) -> None:
    if stray := _NOT_PUNCTUATION.search(text, start, stop):
        problem = _ABBREVIATED if stray[0] == "..." else f"has {quoted(stray[0])} between the rows"
        raise InputError(f"line {_line_at(text, stray.start())} {problem}")


def _refuse_a_further_row(text: str, position: int) -> None:
    for more in re.compile(r"^[ \t]*[\[({][ \t]*[^\s\])}]", re.MULTILINE).finditer(text, position):
        if not _is_a_remark(text, more.start()):
            raise InputError(
                f"line {_line_at(text, more.end())} has a row that is cut short or astray"
            )


def _lines_outside(text: str, rows: _Rows) -> tuple[list[Remark], Remark]:
    before, after = text[: rows.start].split("\n"), text[rows.stop :].split("\n")
    declaration = Remark(len(before), before.pop() if _ASSIGNMENT.fullmatch(before[-1]) else "")
    lines = [*enumerate(before, 1), *enumerate(after, _line_at(text, rows.stop))]
    return [
        Remark(number, line) for number, line in lines if _NOT_PUNCTUATION.search(line)
    ], declaration


def _line_at(text: str, offset: int) -> int:
    return text.count("\n", 0, offset) + 1
