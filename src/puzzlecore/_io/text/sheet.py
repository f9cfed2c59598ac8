"""Text cut into lines of cells, all in flat arrays, so that no Python has to see every line."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from puzzlecore._core.arguments import Array
from puzzlecore._core.memory import require_memory
from puzzlecore._io.text.cells import Splitter

SPACE = b" \t\v\f"

_BATCH_CELLS = 1 << 16
_BYTES_PER_CHARACTER, _BYTES_PER_LINE = 4, 32  # at the peak of making a table
_BYTES_PER_SPELLING = 256  # as a Python string in a dict or two


class Layout(NamedTuple):
    """How the cells of a line are told apart. The fields after `name` are those of `Splitter`."""

    name: str
    separators: bytes
    padding: bytes = SPACE
    quotes: bool = True
    numbers: bool = True


class Sheet:
    """The lines of `text`, indexed from 0, and their cells. `number` gives a line's in its file.

    Attributes
    ----------
    cells : all the keys, line after line, in the narrowest type that holds them (see cells.pyx)
    spellings : the text of the key ``-1 - i``, for each i
    counts, extents : each line's cells, and those up to the last that is not empty
    """

    def __init__(
        self,
        text: str,
        layout: Layout,
        number: Callable[[int], int] = int,
        most_spellings: int | None = None,
    ) -> None:
        self.layout, self.number = layout, number
        lines = text.count("\n") + 1
        needed = _BYTES_PER_CHARACTER * len(text) + _BYTES_PER_LINE * lines
        require_memory(needed, "cutting this text into cells", "save it as .npy")
        self.counts, self.extents = np.zeros((2, lines), np.int32)
        splitter = Splitter(text, *layout[1:])
        buffer, batches = np.empty(min(len(text) + 1, _BATCH_CELLS), np.int64), []
        while not splitter.finished and len(splitter.keys) <= (most_spellings or len(text) + 1):
            batch = buffer[: splitter.read(buffer, self.counts, self.extents)]
            furthest = min(int(batch.min(initial=-1)), -1 - int(batch.max(initial=0)))
            batches.append(batch.astype(np.min_scalar_type(furthest)))
            needed = _BYTES_PER_SPELLING * len(splitter.keys)
            require_memory(needed, "reading so many different labels", "number them")
        self.cells, self.spellings = np.concatenate(batches), list(splitter.keys)

    def key_of(self, spelling: str) -> int:
        """Return a spelling's key, which is a new one if no cell has it."""
        if spelling not in self.spellings:
            self.spellings.append(spelling)
        return -1 - self.spellings.index(spelling)

    def spelt(self, keys: Array) -> list[str]:
        """Write some keys out, with numbers in their plain spelling."""
        return [str(key) if key >= 0 else self.spellings[-1 - key] for key in keys.tolist()]

    def line(self, line: int, most: int = 1 << 16) -> list[str]:
        """Return the first cells of a line, up to the last that is not empty."""
        start = int(self.counts[:line].sum())
        return self.spelt(self.cells[start : start + min(most, int(self.extents[line]))])

    def drop_through(self, line: int) -> None:
        """Leave a line, and those above it, without cells."""
        self.cells = self.cells[self.counts[: line + 1].sum() :]
        self.counts[: line + 1] = self.extents[: line + 1] = 0

    def block(self, is_row: Array) -> Array:
        """Return some lines as the rows of an array. Short ones end in empty cells."""
        counts, cells = self.counts[is_row], self.cells
        if counts.sum() < len(cells):
            cells = cells[np.repeat(is_row, self.counts)]
        rows, width = len(counts), int(counts.max())
        if rows * width == len(cells):
            return cells.reshape(rows, width)
        empty = self.key_of("")
        dtype = np.promote_types(cells.dtype, np.min_scalar_type(empty))
        needed = rows * width * (dtype.itemsize + 2)  # with a mask here, and one for the caller
        require_memory(needed, f"padding {rows} lines to {width} cells", "even out the lines")
        block = np.full((rows, width), empty, dtype)
        block[np.arange(width, dtype=np.int32) < counts[:, None]] = cells
        return block
