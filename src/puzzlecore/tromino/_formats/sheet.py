"""Text cut into lines of cells, all in flat arrays, so that no Python has to see every line."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from puzzlecore._core.arguments import Array
from puzzlecore.tromino._formats.cells import Splitter

_BATCH_CELLS, _BATCH_LINES = 1 << 17, 1 << 15


class Format(NamedTuple):
    """How the cells of a line are told apart. The fields after `name` are those of `Splitter`."""

    name: str
    separators: bytes
    merge: bool = False


class Sheet:
    """The lines of `text`, indexed from 0, and their cells (see cells.pyx).

    `line_numbers` gives each line's number in the file, if it is not simply its index plus 1.
    """

    def __init__(self, text: str, format: Format, line_numbers: list[int] | None = None) -> None:
        self.format, self._text, self._line_numbers = format, text, line_numbers
        splitter = Splitter(text, format.separators, format.merge)
        self.cells, lines = _read_all(splitter)
        self.spellings = splitter.spellings
        self._offsets, self.counts, self.leading, trailing = lines.T
        self.extents = self.counts - trailing  # the cells up to the last that is not empty
        self._starts = np.cumsum(self.counts, dtype=np.int32) - self.counts

    def number(self, line: int) -> int:
        return int(line) + 1 if self._line_numbers is None else self._line_numbers[line]

    def span(self, line: int) -> tuple[int, int]:
        """Return where a line starts and stops in the text."""
        is_last = line + 1 == len(self._offsets)
        return int(self._offsets[line]), len(self._text) if is_last else int(
            self._offsets[line + 1]
        ) - 1

    def text(self, line: int) -> str:
        start, stop = self.span(line)
        return self._text[start:stop]

    def keys(self, line: int) -> list[int]:
        start = self._starts[line]
        keys: list[int] = self.cells[start : start + self.counts[line]].tolist()
        return keys

    def labels(self, line: int) -> list[str]:
        """Return the cells of a line that are not empty, with numbers in their plain spelling."""
        labels = (str(key) if key >= 0 else self.spellings[-1 - key] for key in self.keys(line))
        return [label for label in labels if label]

    def count_per_line(self, is_counted: Callable[[str], object]) -> Array:
        """Count on each line the cells, other than numbers, whose spelling passes a test."""
        counts = np.zeros(len(self.counts), np.int32)
        passes = np.array([False, *(bool(is_counted(spelling)) for spelling in self.spellings)])
        for start in range(0, len(self.cells) if passes.any() else 0, _BATCH_CELLS):
            batch = self.cells[start : start + _BATCH_CELLS].astype(np.intp)
            places = start + np.flatnonzero(passes[np.maximum(-batch, 0)])
            lines = np.searchsorted(self._starts, places.astype(np.int32), side="right") - 1
            if len(lines):
                counts[lines[0] : lines[-1] + 1] += np.bincount(lines - lines[0]).astype(np.int32)
        return counts

    def insert_empty_cell(self, line: int, place: int) -> None:
        if "" not in self.spellings:
            self.spellings.append("")
        key = -1 - self.spellings.index("")
        cells = self.cells.astype(
            np.promote_types(self.cells.dtype, np.min_scalar_type(key)), copy=False
        )
        self.cells = np.insert(cells, self._starts[line] + place, key)
        self._starts[line + 1 :] += 1
        self.counts[line] += 1
        self.extents[line] += 1

    def block(self, lines: Array, left: int, right: int) -> Array:
        """Return a copy of some columns of some lines, which must all be that long."""
        runs = np.lib.stride_tricks.sliding_window_view(self.cells, right - left)
        block: Array = runs[self._starts[lines] + left]
        return block


def _read_all(splitter: Splitter) -> tuple[Array, Array]:
    """Return all the cells, in the narrowest type that holds them, and the table of lines."""
    cells, lines = np.empty(_BATCH_CELLS, np.int64), np.empty((_BATCH_LINES, 4), np.int32)
    cell_batches, line_batches = [], []
    while not splitter.finished:
        if (longest := splitter.next_line_bytes() + 1) > len(cells):
            cells = np.empty(2 * longest, np.int64)
        cell_count, line_count = splitter.read(cells, lines)
        batch = cells[:cell_count]
        furthest = min(int(batch.min(initial=-1)), -1 - int(batch.max(initial=0)))
        cell_batches.append(batch.astype(np.min_scalar_type(furthest)))
        line_batches.append(lines[:line_count].copy())
    return np.concatenate(cell_batches), np.concatenate(line_batches)
