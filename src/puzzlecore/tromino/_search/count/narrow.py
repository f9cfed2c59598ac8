"""A narrow region as transfer.pyx takes it, for counting and for sampling."""

from collections.abc import Iterator

import numpy as np

from puzzlecore._core.arguments import Array
from puzzlecore._grids.shapes import Cell, board_name
from puzzlecore.errors import TooLargeError

MAX_WIDTH = 24  # the states then take 256 MiB
LEAST_STEP_WORK = 16  # a step on fewer states costs as much as on so many
_PIECE_WORK = 1 << 24  # updates between two looks at Ctrl-C


def check_width(shape: Cell, done: str) -> None:
    if min(shape) > MAX_WIDTH:
        raise TooLargeError(
            f"the region spans {board_name(shape)}, and tilings can be {done} only if the "
            f"shorter side is at most {MAX_WIDTH}, or if it is thin all over"
        )


class Narrow:
    """A mask with its shorter side across, and the steps that go down it."""

    def __init__(self, mask: Array) -> None:
        self.is_transposed = mask.shape[1] > mask.shape[0]
        upright = mask.T if self.is_transposed else mask
        self.rows, self.width = upright.shape
        self.inside = np.zeros((self.rows + 1, self.width), np.uint8)
        self.inside[:-1] = upright
        self.steps, self.size = (self.rows - 1) * self.width, 2 << self.width

    def start(self, dtype: type) -> Array:
        cells = [self.inside[1, 0], *self.inside[0]]
        counts: Array = np.zeros(self.size, dtype)
        counts[sum(1 << bit for bit, is_inside in enumerate(cells) if not is_inside)] = 1
        return counts

    def pieces(self) -> Iterator[tuple[int, int]]:
        length = max(1, _PIECE_WORK // max(LEAST_STEP_WORK, self.size))
        for first in range(0, self.steps, length):
            yield first, min(self.steps, first + length)
