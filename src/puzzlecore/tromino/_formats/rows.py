"""Decide which lines of a sheet are the rows of the board.

A line is skipped, and reported, only if it is plainly something else: text, a ruled line, the
size, a heading. Any other line is a row. A given size decides instead, and `strict` skips nothing.
"""

import re
from functools import lru_cache

import numpy as np

from puzzlecore._core.arguments import Array
from puzzlecore._core.words import counted
from puzzlecore._grids.shapes import Cell
from puzzlecore._io.skipped import Skipped
from puzzlecore.errors import InputError
from puzzlecore.tromino._formats import captions, delimiters, frames
from puzzlecore.tromino._formats.captions import Remark
from puzzlecore.tromino._formats.sheet import Sheet

_MOST_REMARKS = 100_000  # lines of text round a board; each is looked at in Python
_PROMPT = re.compile(r".*[^\W\d_]{2}.*[:>?]")


class NoRowsError(InputError):
    pass


class Rows:
    """The rows of the board among the lines of `sheet`.

    Attributes
    ----------
    lines : the indices of the rows
    left, right : the columns of the sheet that the board takes up
    remarks : the lines of text that were skipped
    doubtful : the rows at either end that have words in them, and so may be text after all
    """

    def __init__(self, sheet: Sheet, size: Cell | None, skipped: Skipped) -> None:
        self._sheet, self._size, self._skipped = sheet, size, skipped
        self.remarks: list[Remark] = []
        self.doubtful: list[int] = []
        self.notes: list[str] = []
        self._has_index = False
        self._labels_on = lru_cache(maxsize=4)(lambda line: set(sheet.labels(line)))

        self._is_filler = self._find_filler()
        self.lines = np.flatnonzero((sheet.extents > 0) & ~self._is_filler)
        if len(self.lines) == 0:
            raise NoRowsError("the file holds no board")
        self._words = sheet.count_per_line(captions.is_word)
        self.right = self._usual_extent()
        as_wide = self.lines[sheet.extents[self.lines] == self.right]
        self._usually_filled = self.right - commonest(sheet.leading[as_wide])

    def settle(self) -> None:
        """Skip what is no row, and require that the rest be equally long."""
        self._skip_ends()
        self._read_a_gap_as_the_hole()
        self._skip_heading()
        self._skip_filler()
        self._require_equal_widths()
        self._skip_margins()

    def prompt(self) -> tuple[int, int] | None:
        """Find ``Enter k:`` before the first row. Returns its line, and where on it it stops."""
        sheet = self._sheet
        for line, below in zip(self.lines[:100].tolist(), self.lines[1:101].tolist(), strict=False):
            prompt = _PROMPT.match(sheet.text(line)[: captions.LONGEST_REMARK // 10])
            is_last = below == self.lines[-1]  # then the prompt's own line may have set the width
            width = int(sheet.extents[below]) if is_last else self.right
            is_a_row = width >= 2 if is_last else width >= 3 and self._has_the_width(below)
            if prompt and is_a_row and not self._words[below]:
                rest = Sheet(sheet.text(line)[prompt.end() :].lstrip(" "), sheet.format)
                labels = rest.labels(0)
                in_row_below = set(labels) & set(sheet.labels(below))
                if rest.extents[0] == width and 2 * len(in_row_below) >= len(set(labels)):
                    return line, len(sheet.text(line)) - len(rest.text(0))
        return None

    # What a line is

    def _find_filler(self) -> Array:
        """Mark the ruled lines, and the lines of nothing but empty cells."""
        sheet = self._sheet
        is_filler: Array = np.zeros(len(sheet.counts), bool)
        all_strokes = sheet.count_per_line(delimiters.may_be_in_a_rule) == sheet.counts
        for line in np.flatnonzero(all_strokes & (sheet.counts > 0)).tolist():
            text = sheet.text(line)
            is_empty = sheet.extents[line] == 0
            is_filler[line] = bool(text.strip()) if is_empty else delimiters.is_rule(text)
        if sheet.format is delimiters.CHARACTERS:  # in which + and = may well be labels
            for line in np.flatnonzero(is_filler).tolist():
                beside = (other for other in (line - 1, line + 1) if 0 <= other < len(is_filler))
                rows = (sheet.text(other) for other in beside if not is_filler[other])
                is_filler[line] = not any(set(sheet.text(line)) <= set(row) for row in rows)
        return is_filler

    def _usual_extent(self) -> int:
        """Return the length of a row: that of most lines, leaving out sentences if it can."""
        sheet, lines = self._sheet, self.lines
        plain = lines[(self._words[lines] == 0) & (sheet.extents[lines] > 1)]
        # Two short lines may be no more than the size and the hole.
        is_a_pair = len(plain) == 2 and (sheet.extents[plain].max() > 2 or self._size == (2, 2))
        if len(plain) > 2 or is_a_pair:
            lines = plain
        return commonest(sheet.extents[lines], by_area=self._size is not None)

    def _has_the_width(self, line: int) -> bool:
        return bool(self._sheet.extents[line] <= self.right <= self._sheet.counts[line])

    def _is_full(self, line: int) -> bool:
        """Whether a line has a label for every cell of a row, but perhaps the hole."""
        sheet = self._sheet
        filled = sheet.extents[line] - sheet.leading[line]
        return self._has_the_width(line) and bool(filled >= self._usually_filled - 1)

    def _strange_words(self, line: int, neighbour: int) -> set[str]:
        """Return a line's words that are not in the next row, as all but the hole's would be."""
        sheet = self._sheet
        if sheet.format is delimiters.CHARACTERS:
            letters = self._labels_on(line)
            strange = letters - self._labels_on(neighbour)
            is_writing = len(letters) > 3 and 2 * len(strange) > len(letters)
            return strange if is_writing and captions.is_word(sheet.text(line)) else set()
        if not self._words[line]:
            return set()
        return set(filter(captions.is_word, self._labels_on(line))) - self._labels_on(neighbour)

    def _is_text(self, line: int, neighbour: int) -> bool:
        sheet, text = self._sheet, self._sheet.text(line)
        is_full = self._is_full(line)
        if is_full and self._is_needed():
            return False
        if captions.is_caption(text):
            return True
        strange = self._strange_words(line, neighbour)
        if not is_full:
            return bool(strange)
        # As wide as a row. It is one if its words are labels, as those that recur are.
        words = list(filter(captions.is_word, sheet.labels(line)))
        if (
            self._labels_are_words
            or sheet.format is delimiters.CHARACTERS
            or len(strange) < len(words)
        ):
            return False
        is_a_heading = line == self.lines[0]
        if sheet.format is delimiters.SPACES:
            return len(strange) > 1
        return any(" " in word for word in strange) or (len(strange) > 1 and is_a_heading)

    # Skipping

    def _skip_ends(self) -> None:
        sheet = self._sheet
        as_wide = self.lines[sheet.extents[self.lines] == self.right]
        self._labels_are_words = bool(2 * self._words[as_wide].sum() > len(as_wide) * self.right)
        typical = int(as_wide[len(as_wide) // 2])
        for end, inward in (0, 1), (-1, -1):
            while len(self.lines):
                line = int(self.lines[end])
                inner = int(self.lines[end + inward]) if len(self.lines) > 1 else line
                neighbour = inner if self._has_the_width(inner) else typical
                if end == 0 and self._heads_a_frame():
                    break
                if self._is_text(line, neighbour):
                    self._refuse_a_row_with_text(line)
                    self._skip(line, "text")
                elif self._size and not self._has_the_width(line) and not self._is_needed():
                    self._skip(line, "no row of this board")
                else:
                    if self._strange_words(line, neighbour) and not self._has_a_tile(line):
                        self.doubtful.append(line)
                    break
                self.lines = self.lines[1:] if end == 0 else self.lines[:-1]
        if len(self.lines) == 0:
            raise NoRowsError("the file holds no board, only text")

    def _refuse_a_row_with_text(self, line: int) -> None:
        text = self._sheet.text(line)
        if not self._size and captions.may_hold_a_row(text, self.right):
            raise InputError(
                f"line {self._sheet.number(line)} has both text and what may be cells: "
                + captions.DECIDE
            )

    def _has_a_tile(self, line: int) -> bool:
        labels = self._sheet.labels(line)
        return any(map(str.__eq__, labels, labels[1:]))

    def _skip(self, line: int, taken_for: str) -> None:
        if len(self.remarks) == _MOST_REMARKS:
            raise NoRowsError(f"more than {_MOST_REMARKS:,} lines are no rows of a board")
        self._skipped.line(self._sheet.number(line), taken_for)
        self.remarks.append(Remark(self._sheet.number(line), self._sheet.text(line)))

    def _is_needed(self) -> bool:
        """Whether the given size needs every line that is left, even one of the wrong length."""
        return self._size == (len(self.lines), self.right)

    def _heads_a_frame(self) -> bool:
        """Whether the first line names the columns. Notes whether the rows are numbered too."""
        sheet, body = self._sheet, self.lines[1:]
        if len(body) < 2 or self._skipped.strict or self._is_needed():
            return False
        names = frames.column_names(sheet.text(int(self.lines[0])))
        if len(names) < 2 or not (frames.count_up(names) or frames.count_up(names[1:])):
            return False
        body = body[(sheet.extents[body] <= self.right) & (self.right <= sheet.counts[body])]
        body = body[self._words[body] <= 1] if not self._labels_are_words else body
        if len(body) < 2:
            return False
        left = int(sheet.leading[body].min())
        width = self.right - left
        has_index = frames.is_an_index(sheet.block(body, left, left + 1)[:, 0])
        if has_index and len(names) == width - 1 and frames.count_up(names):
            self._has_index = True
        elif has_index and len(names) == width and len(body) >= 3 and width > 3:
            self._has_index = True  # and the corner has a name of its own
        else:
            return len(names) == width >= 3 and frames.count_up(names)
        return True

    def _skip_heading(self) -> None:
        first, rest = int(self.lines[0]), self.lines[1:]
        if self._heads_a_frame():
            self._skipped.line(self._sheet.number(first), "column names")
            self.lines = rest
        elif len(rest) >= 2 and not self._is_full(first):
            width = self.right - int(self._sheet.leading[rest].min())
            if captions.is_the_size(self._sheet.text(first), (len(rest), width)):
                self._skipped.line(self._sheet.number(first), "the size")
                self.lines = rest

    def _skip_filler(self) -> None:
        """Skip ruled and empty lines, unless they make up the rows that the given size asks for."""
        sheet, filler = self._sheet, np.flatnonzero(self._is_filler)
        as_wide = filler[
            (sheet.extents[filler] <= self.right) & (self.right <= sheet.counts[filler])
        ]
        if self._skipped.strict or self._size == (len(self.lines) + len(as_wide), self.right):
            self.lines = np.sort(np.concatenate([self.lines, as_wide]))
            self._is_filler[as_wide] = False
        for line in np.flatnonzero(self._is_filler).tolist():
            self._skipped.line(
                sheet.number(line), "a rule" if sheet.extents[line] else "empty cells"
            )

    def _skip_margins(self) -> None:
        """Skip the columns at the sides that hold nothing, or the numbers of the rows."""
        sheet = self._sheet
        self.left = int(sheet.leading[self.lines].min())
        trailing = int(sheet.counts[self.lines].min()) - self.right
        is_indented = sheet.format is delimiters.CHARACTERS
        border = 1 if sheet.format is delimiters.BARS else 0
        if not is_indented and (self.left > border or trailing > 1):  # one may just end each cell
            self._skipped.part("empty columns at the sides")
        if self._has_index:
            self._skipped.part("row numbers")
            self.left += 1

    # Widths

    def _read_a_gap_as_the_hole(self) -> None:
        """In aligned columns, the one row that is a cell short may show the hole as a gap."""
        sheet = self._sheet
        short = self.lines[sheet.counts[self.lines] == self.right - 1]
        whole = self.lines[sheet.counts[self.lines] == self.right]
        if sheet.format is not delimiters.SPACES or len(short) != 1 or len(whole) == 0:
            return
        line = int(short[0])
        if line == self.lines[0] and self._heads_a_frame():
            return
        columns = (match.span() for match in re.finditer(r"\S+", sheet.text(int(whole[0]))))
        text = sheet.text(line)
        shown = [text[start:stop] for start, stop in columns]
        gaps = [place for place, cell in enumerate(shown) if not cell.strip()]
        if len(gaps) == 1 and shown[gaps[0]]:  # a line that merely ends early shows nothing
            sheet.insert_empty_cell(line, gaps[0])
            self.notes.append(f"the gap on line {sheet.number(line)} is a cell")

    def _require_equal_widths(self) -> None:
        sheet = self._sheet
        extents, counts = sheet.extents[self.lines], sheet.counts[self.lines]
        if extents.max() <= counts.min():  # so the empty cells at the ends even them out
            self.right = int(extents.max())
            return
        is_ragged = (extents > self.right) | (counts < self.right)
        if is_ragged.all():
            is_ragged = extents != extents[0]
        line, model = (int(self.lines[index]) for index in (is_ragged.argmax(), is_ragged.argmin()))
        error = ragged_rows(sheet, line, model, margin=int(sheet.leading[self.lines].min()))
        if self._size or line not in (self.lines[0], self.lines[-1]):
            raise error
        raise InputError(f"{error}; {captions.DECIDE}")


def commonest(lengths: Array, by_area: bool = False) -> int:
    """Return the length that the most lines have; of equals, the longest.

    `by_area` favours lines that make a large block, so that many short ones do not outvote a board.
    """
    counts = np.bincount(lengths)
    weights = counts * np.minimum(counts, np.arange(len(counts))) if by_area else counts
    return int(len(weights) - 1 - weights[::-1].argmax())


def ragged_rows(sheet: Sheet, line: int, model: int, margin: int) -> InputError:
    length, wanted = (int(sheet.extents[index]) - margin for index in (line, model))
    return InputError(
        f"line {sheet.number(line)} has {counted(length, 'cell')}, but line {sheet.number(model)} "
        f"has {wanted}: every row needs as many, with a mark such as 0 or X on the hole"
    )
