"""The lines of a file that are still in question, and the record of those that were skipped."""

import re
from array import array
from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from puzzlecore._core.arguments import integer
from puzzlecore._core.words import counted, quoted
from puzzlecore._io.decoding import name_of, read_text
from puzzlecore._io.files import PathLike
from puzzlecore.errors import InputError

Sorter: TypeAlias = Callable[[str], str]  # says what a line of prose is, or "" of a line of data

MOST_PROSE = 100_000  # lines; each is looked at in Python

_MOST_SPANS = 3  # of line numbers, in one message
_FILLED = re.compile(r'[^\s,;"]')  # a line with more than empty cells
_TRACEBACK = "Traceback (most recent call last):"


class Remark(NamedTuple):
    """Some prose, which may say something of the data, such as its size."""

    line: int
    text: str


class Passage:
    """Some `text` that holds one `noun`, such as a board. It shrinks as prose is skipped."""

    def __init__(self, text: str, noun: str, lines: Any = None, strict: bool = False) -> None:
        self.text, self.noun, self.first_line = text, noun, 1
        self.is_chosen = lines is not None  # then the user has said that it is one candidate
        self.remarks: list[Remark] = []
        self._strict = strict
        self._skipped: dict[str, array[int]] = {}
        self._skipped_parts: list[str] = []
        if lines is not None:
            self._choose(*_checked_lines(lines))
        if (crash := self.text.find(_TRACEBACK)) >= 0:
            raise self.refusal(f"no {noun}: line {self.line_at(crash)} starts a crash's traceback")

    @classmethod
    def read(
        cls, path: PathLike, noun: str, limit: int, lines: Any, strict: bool = False
    ) -> "Passage":
        return cls(read_text(path, limit, f"save the {noun} as .npy"), noun, lines, strict)

    # Lines

    def spans(self, start: int = 0, stop: int | None = None) -> Iterator[tuple[int, int]]:
        """Yield where each line starts and stops."""
        stop = len(self.text) if stop is None else stop
        while (end := self.text.find("\n", start, stop)) >= 0:
            yield start, end
            start = end + 1
        yield start, stop

    def _spans_from_the_end(self) -> Iterator[tuple[int, int]]:
        stop = len(self.text)
        while stop >= 0:
            start = self.text.rfind("\n", 0, stop) + 1
            yield start, stop
            stop = start - 1

    def filled_spans(self, start: int = 0, stop: int | None = None) -> Iterator[tuple[int, int]]:
        return self._filled(self.spans(start, stop), _FILLED)

    def _filled(
        self, spans: Iterator[tuple[int, int]], filled: re.Pattern[str]
    ) -> Iterator[tuple[int, int]]:
        for count, span in enumerate(span for span in spans if filled.search(self.text, *span)):
            if count > MOST_PROSE:
                raise self.nothing()
            yield span

    def line_at(self, offset: int) -> int:
        return self.first_line + self.text.count("\n", 0, offset)

    def _choose(self, first: int, last: int) -> None:
        if last > (count := self.text.count("\n") + (not self.text.endswith("\n"))):
            raise InputError(
                f"`lines=({first}, {last})` runs past the end: there are {counted(count, 'line')}"
            )
        start = 0
        for number, span in enumerate(self.spans(), 1):
            start = span[0] if number == first else start
            if number == last:
                self.text, self.first_line = self.text[start : span[1]], first
                return

    # Skipping

    def skip_prose(self, sort: Sorter, symbols: str = "") -> None:
        """Skip the prose at both ends. A line that has any of the `symbols` is never blank."""
        filled = re.compile(f"{_FILLED.pattern}|[{re.escape(symbols)}]") if symbols else _FILLED
        start, stop, above = 0, len(self.text), ""
        for begin, end in self._filled(self.spans(), filled):
            line = self.text[begin:end]
            if not (sort(line) or line == "=" * len(above)):  # a title may be underlined
                break
            start, above = min(end + 1, stop), line
        else:
            raise self.nothing()
        for begin, end in self._filled(self._spans_from_the_end(), filled):
            if begin <= start or not sort(self.text[begin:end]):
                break
            stop = begin
        self.keep(start, stop, lambda line: sort(line) or "text")

    def keep(self, start: int, stop: int, sort: Sorter) -> None:
        """Keep a part of the text. Whatever lies round it must be prose."""
        prose = []
        for offset, end_of_side in (0, start), (stop, len(self.text)):
            number = self.line_at(offset) if offset < end_of_side else 0
            for begin, end in self.filled_spans(offset, end_of_side):
                number, offset = number + self.text.count("\n", offset, begin), begin
                line = self.text[begin:end]
                if not (kind := sort(line)):
                    raise self.refusal(
                        f"line {number} has {quoted(line.strip())}, which is cut short or astray",
                        (self.line_at(start), self.line_at(stop)),
                    )
                prose.append((Remark(number, line), kind))
        for remark, kind in prose:
            self.skip_line(remark.line, kind)
            self.remarks.append(remark)
        self.text, self.first_line = self.text[start:stop], self.line_at(start)

    def skip_line(self, number: int, taken_for: str) -> None:
        self._refuse_if_strict(f"line {number} looks like {taken_for}")
        self._skipped.setdefault(taken_for, array("i")).append(number)

    def skip_part(self, what: str) -> None:
        """Record that something other than a whole line was skipped."""
        self._refuse_if_strict(f"the file has {what}")
        self._skipped_parts.append(f"{what} skipped")

    def notes(self) -> list[str]:
        """Return a short note for each kind of thing that was skipped, however much there was."""
        lines = [f"{_listed(found)} skipped as {kind}" for kind, found in self._skipped.items()]
        return lines + self._skipped_parts

    def _refuse_if_strict(self, problem: str) -> None:
        if self._strict:
            raise InputError(f"{problem}, and `strict=True` skips nothing")

    # Refusing

    def nothing(self) -> InputError:
        """Return the error for a file without data."""
        if self.text.count("\n") > MOST_PROSE:
            return InputError(f"more than {MOST_PROSE:,} lines are no part of a {self.noun}")
        only_text = ", only text" if re.search(r"\w", self.text) else ""
        return InputError(f"the file holds no {self.noun}{only_text}")

    def refusal(self, problem: str, *candidates: tuple[int, int]) -> InputError:
        """Return the error for data that is not one candidate. Each is a first and a last line."""
        shown = [_span(*lines) for lines in candidates[:_MOST_SPANS]]
        listed = " or ".join(shown) + (" or others" if len(candidates) > _MOST_SPANS else "")
        return InputError(
            f"{problem}: mend the file, or say which lines hold the {self.noun} with "
            f"`lines=(a, b)`{f' (perhaps {listed})' if listed else ''}"
        )


def refuse_lines(path: PathLike, lines: Any) -> None:
    """Refuse a choice of lines from a file that has none."""
    if lines is not None:
        raise InputError(f"{name_of(path)} is not text, so it has no lines: leave out `lines=`")


def _checked_lines(lines: Any) -> tuple[int, int]:
    if not isinstance(lines, tuple | list) or len(lines) != 2:
        raise TypeError(f"lines must be (first, last), not {lines!r:.40}")
    first, last = (integer(number, "lines") for number in lines)
    if not 1 <= first <= last:
        raise InputError("`lines=(a, b)` counts from 1, and goes from the first line to the last")
    return first, last


def _listed(numbers: Sequence[int]) -> str:
    """Write line numbers briefly.

    >>> _listed([9, 1, 2, 3, 7, 20, 21]), _listed([4])
    ('lines 1-3, 7, 9 and 2 more', 'line 4')
    """
    lines = np.unique(numbers)
    starts = np.flatnonzero(np.diff(lines) > 1)[:_MOST_SPANS] + 1
    runs = np.split(lines, starts)
    listed = ", ".join(_span(run[0], run[-1]) for run in runs[:_MOST_SPANS])
    more = f" and {len(runs[-1]):,} more" if len(runs) > _MOST_SPANS else ""
    return f"line {listed}" if len(lines) == 1 else f"lines {listed}{more}"


def _span(first: int, last: int) -> str:
    return f"{first}-{last}" if first < last else str(first)
