"""Square up the rows of a table: skip its headings and margins, and refuse what is astray."""

import re
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from puzzlecore._core.arguments import Array
from puzzlecore._core.words import counted
from puzzlecore._io.text import headings, prose
from puzzlecore._io.text.layouts import BARS, SPACES
from puzzlecore._io.text.passage import Passage
from puzzlecore._io.text.rows import Rows
from puzzlecore._io.text.sheet import Sheet

_LONGEST_LOOK = 1 << 16  # cells of a row, in which Python looks for headings or for gaps
_MOST_GAPPED = 1000  # rows of aligned columns that may have gaps
_GAP = "\x7f"  # stands in for an empty cell between spaces


class Kind(NamedTuple):
    """What is known of a table's cells.

    Attributes
    ----------
    has_empty_edges : whether empty rows and columns at the edges belong to it
    may_count : whether a row or a column of it may count up, as headings do
    are_joined : says whether two rows, one above the other, are plainly of one table
    """

    has_empty_edges: bool = False
    may_count: bool = False
    are_joined: Callable[[Array, Array], bool] | None = None


class Table:
    """A rectangle of `keys`, which `sheet` spells.

    A given `size` never skips a line. It keeps those that would be taken for headings or margins.
    """

    def __init__(
        self, passage: Passage, rows: Rows, kind: Kind, size: tuple[int, int] | None = None
    ) -> None:
        self.sheet, self._passage, self._kind, self._size = rows.sheet, passage, kind, size
        self._is_row = self.sheet.extents > 0
        if not self._is_row.any():
            raise passage.nothing()
        self._has_cells = bool(self.sheet.layout.separators)
        has_names = self._has_cells and not rows.is_bracketed and self._skip_column_names()
        self._has_gaps = self.sheet.layout.name == SPACES.name and self._read_gaps_as_cells()
        self._settle_empty_rows()
        self.keys = self._rectangle()
        if self._size != self.keys.shape:
            self._skip_margins()
            if has_names or (self._has_cells and not (rows.is_bracketed or kind.may_count)):
                self._skip_row_numbers(has_names)
        if not (rows.is_bracketed or passage.is_chosen or self._size == self.keys.shape):
            self._refuse_several(rows.has_prompt)

    @property
    def notes(self) -> list[str]:
        return self._passage.notes() + ["gaps in the columns are cells"] * self._has_gaps

    def line_of(self, row: int) -> int:
        return self.sheet.number(int(np.flatnonzero(self._is_row)[row]))

    def _skip_column_names(self) -> bool:
        sheet, lines = self.sheet, np.flatnonzero(self._is_row)
        shape = len(lines), int(sheet.extents.max())
        if len(lines) < 3 or shape == self._size or shape[1] > _LONGEST_LOOK:
            return False
        names, *below = map(sheet.line, lines[:4].tolist())
        names = names[0].split() if len(names) == 1 else names  # over cells between bars
        if are_names := headings.name_columns(names, below, self._kind.may_count):
            self._passage.skip_line(sheet.number(int(lines[0])), "column names")
            sheet.drop_through(int(lines[0]))
            self._is_row[lines[0]] = False
        return are_names

    def _read_gaps_as_cells(self) -> bool:
        """In aligned columns, a row that is short may show its empty cells as gaps."""
        sheet, text, full = self.sheet, self._passage.text, int(self.sheet.counts.argmax())
        is_short = self._is_row & (sheet.counts < sheet.counts[full])
        if not 0 < is_short.sum() <= _MOST_GAPPED or sheet.counts[full] > _LONGEST_LOOK:
            return False
        wanted = {full, *np.flatnonzero(is_short).tolist()}
        spans = {line: span for line, span in enumerate(self._passage.spans()) if line in wanted}
        columns = [cell.span() for cell in re.finditer(r"\S+", text[slice(*spans.pop(full))])]
        places = []
        for line, (start, stop) in spans.items():
            row = text[start:stop]
            gaps = [start + left for left, right in columns if row[left:right].isspace()]
            if len(gaps) + sheet.counts[line] != len(columns):
                return False
            places += gaps
        pieces = (text[a:b] for a, b in zip([0, *places], [*places, None], strict=True))
        self.sheet = Sheet(f" {_GAP} ".join(pieces), sheet.layout, sheet.number)
        self.sheet.spellings[-1 - self.sheet.key_of(_GAP)] = ""
        return True

    def _settle_empty_rows(self) -> None:
        """A line of empty cells is a row if the table is known to have such; else it is skipped."""
        sheet = self.sheet
        is_empty = (sheet.extents == 0) & (sheet.counts > 0)
        as_wide = is_empty & (sheet.counts >= sheet.extents.max())
        rows = np.count_nonzero(self._is_row | as_wide)
        if self._kind.has_empty_edges or (self._size and self._size[0] == rows):
            self._is_row |= as_wide
        for line in np.flatnonzero(is_empty & ~self._is_row) if self._has_cells else ():
            self._passage.skip_line(sheet.number(int(line)), "empty cells")

    def _rectangle(self) -> Array:
        """Return the rows, which must be equally long, but for empty cells at their ends."""
        extents, counts = self.sheet.extents[self._is_row], self.sheet.counts[self._is_row]
        if extents.max() <= counts.min():
            return self.sheet.block(self._is_row)[:, : counts.min()]
        widths, times = np.unique(extents, return_counts=True)
        width = widths[::-1][times[::-1].argmax()]
        fits = (extents <= width) & (width <= counts)
        stray, model = int(fits.argmin()), int(fits.argmax())
        runs = np.flatnonzero(np.diff(fits, prepend=False, append=False))[:8].reshape(-1, 2)
        raise self._passage.refusal(
            f"line {self.line_of(stray)} has {counted(int(extents[stray]), 'cell')}, "
            f"but line {self.line_of(model)} has {width}",
            *((self.line_of(start), self.line_of(stop - 1)) for start, stop in runs),
        )

    def _skip_margins(self) -> None:
        """Skip the columns at the sides that hold nothing."""
        border = self.sheet.layout.name == BARS.name
        if "" in self.sheet.spellings and (border or not self._kind.has_empty_edges):
            is_used = (self.keys != self.sheet.key_of("")).any(axis=0)
            left, right = int(is_used.argmax()), int(is_used[::-1].argmax())
            self.keys = self.keys[:, left : len(is_used) - right]
            if self._has_cells and (left > border or right > 1):  # one may just end each cell
                self._passage.skip_part("empty columns at the sides")

    def _skip_row_numbers(self, has_names: bool) -> None:
        column = self.keys[:, 0]
        if min(self.keys.shape) < 3 - has_names or not (has_names or column[0] >= 0):
            return
        is_counted = headings.count_up(self.sheet.spelt(column[:_LONGEST_LOOK]))
        if is_counted and (column[0] < 0 or (np.diff(column) == 1).all()):
            self._passage.skip_part("row numbers")
            self.keys = self.keys[:, 1:]

    def _refuse_several(self, has_prompt: bool) -> None:
        """Refuse rows that a gap, or a row that reads as prose, may part into several tables."""
        keys, are_joined = self.keys, self._kind.are_joined
        is_parted = np.diff(np.flatnonzero(self._is_row).astype(np.int32)) > 1
        if len(keys) > 2 and is_parted.all():  # so that is how its rows are spaced
            is_parted[:] = False
        if are_joined and len(keys) > 1:
            is_parted[0] |= has_prompt or self._reads_as_prose(keys[0])
            is_parted[-1] |= self._reads_as_prose(keys[-1])
        for row in map(int, np.flatnonzero(is_parted)):
            if not (are_joined and are_joined(keys[row], keys[row + 1])):
                above = self.line_of(0), self.line_of(row)
                below = self.line_of(row + 1), self.line_of(-1)
                problem = f"line {below[0]} may not belong with line {above[1]}"
                raise self._passage.refusal(problem, above, below, (above[0], below[1]))

    def _reads_as_prose(self, row: Array) -> bool:
        line = (" " * self._has_cells).join(self.sheet.spelt(row[: prose.LONGEST]))
        return prose.is_sentence(line) or (not self._has_cells and line.istitle())
