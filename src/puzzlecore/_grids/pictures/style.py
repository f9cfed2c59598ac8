"""What a family's codes look like."""

from collections.abc import Callable, Sequence
from enum import Enum
from typing import NamedTuple

from puzzlecore._core.arguments import Array
from puzzlecore._core.slicing import Ranges
from puzzlecore._draw.colours import BLACK, WHITE, Colour
from puzzlecore._grids.shapes import Cell

# Okabe and Ito's palette for colour-blind readers, with a light grey added and the blue
# darkened (protanopes see theirs as close to the purple).
PALETTE: list[Colour] = [
    (86, 180, 233),
    (240, 228, 66),
    (213, 94, 0),
    (0, 158, 115),
    (230, 159, 0),
    (0, 92, 165),
    (204, 121, 167),
    (236, 236, 236),
]
RED: Colour = (230, 0, 35)
OUTLINE: Colour = (40, 40, 40)
GRID: Colour = (205, 205, 205)
FIXED_INKS = [BLACK, WHITE, RED, OUTLINE, GRID]  # for all but the tiles themselves


class Mark(Enum):
    """A cell that shows no tile."""

    HOLE = "a white dot on black"
    UNLAID = "an empty square of the grid"
    FAULTY = "a red frame"
    OUTSIDE = "blank paper"

    @property
    def colour(self) -> Colour:
        return {Mark.HOLE: BLACK, Mark.FAULTY: RED}.get(self, WHITE)


class Part(NamedTuple):
    """One cell of a tile. Cells are counted from the top left of the tile's bounding box."""

    tile: tuple[Cell, ...]
    own: Cell

    @property
    def neighbours(self) -> frozenset[Cell]:
        """The steps to those of the eight cells round it that are in its tile."""
        steps = ((row - self.own[0], col - self.own[1]) for row, col in self.tile)
        return frozenset(step for step in steps if max(map(abs, step)) == 1)

    @property
    def bears_label(self) -> bool:
        """Whether it is the nearest to the middle of its tile, as the elbow of an L is."""
        return self.own == min(
            self.tile, key=lambda at: sum((at[0] - r) ** 2 + (at[1] - c) ** 2 for r, c in self.tile)
        )


class Style(NamedTuple):
    legend: Sequence[Part | Mark]  # what each code shows; every mark has a code
    inks: Sequence[Colour]  # 256 at most, with the FIXED_INKS among them
    # Given the codes of a window, and where it is, return each cell's index into `inks` as a
    # byte. A mark's ink is that of its `colour`.
    colour_cells: Callable[[Array, Ranges], Array]

    def code_of(self, mark: Mark) -> int:
        return self.legend.index(mark)
