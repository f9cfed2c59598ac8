"""What a picture of a board shows, whether it is painted as a PNG or as an SVG."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from puzzlecore._core import slicing
from puzzlecore._core.arguments import Array
from puzzlecore._core.slicing import Ranges
from puzzlecore._draw.colours import WHITE, Colour, ink_on
from puzzlecore._grids.pictures.style import Mark, Part, Style
from puzzlecore._grids.shapes import Cell

MAX_CELL = 256  # pixels
OUTLINED_FROM = 6
SMALLEST_FONT = 6
DEFAULT_SIDE = 1024

_LARGEST_DEFAULT_CELL = 32
_DIGIT_WIDTH = 0.64  # as a share of the font's size
_LABEL_MARGIN = 4  # pixels, on both sides together


class Ring(NamedTuple):
    """A circle that draws the eye to one cell."""

    cell: Cell
    colour: Colour


class Circle(NamedTuple):
    """Where a ring is, in pixels. It has a white edge half as thick on either side."""

    x: float
    y: float
    radius: float
    thickness: float
    colour: Colour


class Cut(NamedTuple):
    """Lines across the board both ways, at each multiple of `spacing` cells."""

    spacing: int
    reach: int  # pixels to either side

    def along(self, axis: range) -> range:
        """Say how many cells into a window each line is. None is on its edge."""
        return range(self.spacing - axis.start % self.spacing, len(axis), self.spacing)


@dataclass(frozen=True)
class Scene:
    """A window of a board, with cells `cell` pixels a side."""

    ranges: Ranges
    cell: int
    read_codes: Callable[[Ranges], Array]  # of any part of the window
    style: Style
    read_labels: Callable[[Ranges], Callable[[Cell], str]] | None = None
    label_length: int = 1  # characters, at most
    ring: Ring | None = None
    cuts: Sequence[Cut] = ()

    @property
    def shape(self) -> tuple[int, ...]:
        return slicing.shape_of(self.ranges)

    @property
    def size(self) -> tuple[int, int]:
        rows, cols = self.shape
        return cols * self.cell, rows * self.cell

    @property
    def line(self) -> int:
        """The pixels of outline on each side of a border."""
        return max(1, self.cell // 32) if self.cell >= OUTLINED_FROM else 0

    @property
    def font_size(self) -> int:
        return font_size(self.cell, self.label_length)

    def circle(self) -> Circle | None:
        """Place the ring, if its cell is in view."""
        rows, cols = self.ranges
        if self.ring is None or self.ring.cell[0] not in rows or self.ring.cell[1] not in cols:
            return None
        place = self.ring.cell[0] - rows.start, self.ring.cell[1] - cols.start
        return circle_round(place, self.cell, self.size, self.ring.colour)

    def cells(self) -> Iterator[tuple[int, int, Part | Mark, Colour]]:
        """Yield the row, column, look and colour of each cell of a small window."""
        codes = self.read_codes(self.ranges)
        inks = self.style.colour_cells(codes, self.ranges)
        for (row, col), code in np.ndenumerate(codes):
            yield row, col, self.style.legend[code], self.style.inks[inks.item(row, col)]

    def labels(self) -> Iterator[tuple[int, int, str, Colour]]:
        """Yield the row, column, text and ink of each label: one to a tile or a faulty cell."""
        if self.read_labels is None:
            return
        label_at = self.read_labels(self.ranges)
        bearers = {
            look for look in self.style.legend if isinstance(look, Part) and look.bears_label
        }
        for row, col, look, colour in self.cells():
            if look is Mark.FAULTY:
                yield row, col, label_at((row, col)), ink_on(WHITE)
            elif look in bearers:
                yield row, col, label_at((row, col)), ink_on(colour)


def circle_round(place: Cell, cell: int, size: tuple[int, int], colour: Colour) -> Circle:
    """Ring a cell of a picture, so that it shows even when that is scaled down."""
    radius = max(0.62 * cell, 8, max(size) / 50)
    return Circle((place[1] + 0.5) * cell, (place[0] + 0.5) * cell, radius, radius / 5, colour)


def font_size(cell: int, label_length: int) -> int:
    return min(cell // 2, int((cell - _LABEL_MARGIN) / (_DIGIT_WIDTH * label_length)))


def default_cell(ranges: Ranges, label_length: int | None) -> int:
    """Choose cells that make a picture of about 1024 pixels, or larger ones to hold labels."""
    return max(fitting_cell(ranges, DEFAULT_SIDE), _legible_cell(label_length))


def fitting_cell(ranges: Ranges, max_side: int, label_length: int | None = None) -> int:
    """Choose cells that keep a picture within `max_side` pixels, or 0 if none do."""
    largest = max(_LARGEST_DEFAULT_CELL, _legible_cell(label_length))
    return min(largest, max_side // max(slicing.shape_of(ranges)))


def _legible_cell(label_length: int | None) -> int:
    return 1 if label_length is None else 7 * label_length + 10  # for a font of 11 pixels


def around(centre: Cell, side: int, shape: tuple[int, ...]) -> tuple[slice, ...]:
    """Return a window of at most `side` cells each way, as nearly round `centre` as can be."""
    starts = (
        max(0, min(at - side // 2, size - side)) for at, size in zip(centre, shape, strict=True)
    )
    return tuple(slice(start, start + side) for start in starts)
