"""A board from afar: where its cells are, and not how they are tiled, which would be moiré.

Each *block* of cells is one spot of colour. It is tinted if it is full and white if it is empty.
Any gap in it makes it clearly lighter, and any hole darker, however large the block is.
"""

import base64
import io
from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, BinaryIO

import numpy as np

from puzzlecore._core import progress, slicing
from puzzlecore._core.arguments import Array
from puzzlecore._core.slicing import Ranges, divide_up
from puzzlecore._core.threads import map_ordered, thread_count
from puzzlecore._draw.colours import BLACK, WHITE, Colour
from puzzlecore._draw.drawing import MAX_SHOWN_SIDE
from puzzlecore._grids.footprints import Bitmap, Footprint, Punctured
from puzzlecore._grids.pictures import scene
from puzzlecore._grids.pictures.scene import Circle, Scene
from puzzlecore._grids.pictures.style import GRID, PALETTE
from puzzlecore._grids.shapes import Cell, as_box

if TYPE_CHECKING:
    from PIL.Image import Image

TILES_SHOWN_FROM = 3  # pixels a cell
MAX_AVERAGED = 1 << 28  # cells, whose colours take some seconds to read

_PIECE_CELLS = 1 << 21
_LEAST_SIDE = 16  # blocks; a thinner board is stretched, if it has the cells
# How far one cell takes its block towards white or black, and how far all but one do.
_LEAST_BLEND, _MOST_BLEND = 0.35, 0.75
_DOTS_UP_TO = 0.01  # as a share of the blocks; more dots of 3x3 would hide the rest


@dataclass(frozen=True)
class Overview:
    """A window of a board, in at most `max_side` pixels each way."""

    ranges: Ranges
    max_side: int
    covered: Footprint
    shape: Footprint | None  # outside which there is blank paper; other bare cells are holes
    fill: Colour | Scene  # a tint, or the tiles whose colours are to be averaged
    ringed: Cell | None = None

    @property
    def cell(self) -> int:
        """The side of a block in pixels."""
        return scene.fitting_cell(self.ranges, min(self.max_side, MAX_SHOWN_SIDE)) or 1

    @property
    def block(self) -> Cell:
        """The rows and columns of cells in a block."""
        (rows, cols), most = slicing.shape_of(self.ranges), min(self.max_side, MAX_SHOWN_SIDE)
        side, least = divide_up(max(rows, cols), most), min(_LEAST_SIDE, most)
        return min(side, divide_up(rows, least)), min(side, divide_up(cols, least))

    @property
    def size(self) -> tuple[int, int]:
        rows, cols = self._blocks
        return cols * self.cell, rows * self.cell

    def write_png(self, file: BinaryIO, threads: int | None) -> None:
        self._image(thread_count(threads)).save(file, "PNG")

    def svg(self, threads: int | None) -> str:
        self.write_png(png := io.BytesIO(), threads)
        size = 'width="{}" height="{}"'.format(*self.size)
        source = f"data:image/png;base64,{base64.b64encode(png.getvalue()).decode()}"
        image = f'<image {size} href="{source}"/>'
        return f'<svg xmlns="http://www.w3.org/2000/svg" {size}>{image}</svg>\n'

    @property
    def _blocks(self) -> Cell:
        rows, cols = map(divide_up, slicing.shape_of(self.ranges), self.block)
        return rows, cols

    def _image(self, threads: int) -> "Image":
        from PIL import Image, ImageDraw

        cell = self.cell
        pixels = self._colours(threads).repeat(cell, axis=0).repeat(cell, axis=1)
        if cell >= scene.OUTLINED_FROM:
            pixels[::cell] = pixels[:, ::cell] = pixels[-1] = pixels[:, -1] = GRID
        image = Image.fromarray(pixels)
        if circle := self._circle():
            for colour, width in (WHITE, 2 * circle.thickness), (BLACK, circle.thickness):
                reach = circle.radius + width / 2
                box = circle.x - reach, circle.y - reach, circle.x + reach, circle.y + reach
                ImageDraw.Draw(image).ellipse(box, outline=colour, width=round(width))
        return image

    def _circle(self) -> Circle | None:
        rows, cols = self.ranges
        if self.ringed is None or self.ringed[0] not in rows or self.ringed[1] not in cols:
            return None
        row, col = self.ringed[0] - rows.start, self.ringed[1] - cols.start
        place = row // self.block[0], col // self.block[1]
        return scene.circle_round(place, self.cell, self.size, BLACK)

    def _colours(self, threads: int) -> Array:
        """Return the red, green and blue of each block."""
        heights, widths = (
            np.diff([*range(0, length, side), length]).astype(float)
            for length, side in zip(slicing.shape_of(self.ranges), self.block, strict=True)
        )
        areas = np.outer(heights, widths)
        bare = self._gaps(self.covered, threads)
        blank = np.zeros_like(bare) if self.shape is None else self._gaps(self.shape, threads)
        colours = np.empty((*areas.shape, 3), np.uint8)
        if isinstance(self.fill, Scene):
            sums = self._colour_sums(self.fill, threads)
            colours[:] = np.rint(sums / (areas - bare).clip(1)[..., None])
        else:
            colours[:] = self.fill
        holes = bare - blank
        _blend(colours, WHITE, blank / areas)
        _blend(colours, BLACK, holes / areas)
        if self.cell < TILES_SHOWN_FROM:
            _dot(colours, WHITE, (blank > 0) & (_neighbourhoods(blank > 0) == 1))
            _dot(colours, BLACK, holes > 0)
        return colours

    def _gaps(self, cells: Footprint, threads: int) -> Array:
        """Count the cells of each block that a footprint lacks."""

        def column_sums(where: Ranges) -> Array:
            return np.array([(~cells[as_box(where)]).sum(0, np.uint32)])

        if not isinstance(cells, Punctured):
            return self._sums(column_sums, 1, threads)[..., 0]
        holes = cells.holes - [axis.start for axis in self.ranges]
        holes = holes[((holes >= 0) & (holes < slicing.shape_of(self.ranges))).all(axis=1)]
        counts = np.zeros(self._blocks)
        np.add.at(counts, tuple((holes // self.block).T), 1)
        return counts

    def _colour_sums(self, tiles: Scene, threads: int) -> Array:
        channels = np.array([*tiles.style.inks, BLACK], np.uint8).T

        def column_sums(where: Ranges) -> Array:
            inks = tiles.style.colour_cells(tiles.read_codes(where), where).astype(np.intp)
            inks[~self.covered[as_box(where)]] = -1
            return np.array([levels.take(inks).sum(0, np.uint32) for levels in channels])

        return self._sums(column_sums, 3, threads)

    def _sums(self, column_sums: Callable[[Ranges], Array], count: int, threads: int) -> Array:
        """Add up `count` quantities over each block, from their sums down a piece's columns."""
        (rows, cols), (height, width) = self.ranges, self.block
        sums = np.zeros((*self._blocks, count))

        def add_up(where: Ranges) -> tuple[Ranges, Array]:
            blocks = (np.arange(len(where[1])) + (where[1].start - cols.start)) // width
            totals = [np.bincount(blocks, row, sums.shape[1]) for row in column_sums(where)]
            return where, np.transpose(totals)

        strips = ((rows[top : top + height], cols) for top in range(0, len(rows), height))
        pieces = (
            slicing.within(strip, part)
            for strip in strips
            for part in slicing.bands(slicing.shape_of(strip), _PIECE_CELLS)
        )
        with progress.task("drawing", slicing.size_of(self.ranges)) as advance:
            for where, totals in map_ordered(add_up, pieces, threads):
                sums[(where[0].start - rows.start) // height] += totals
                advance(slicing.size_of(where))
        return sums


def png_of(cells: Footprint) -> bytes:
    """Picture any footprint for a notebook. The gaps of a mask are white, and holes are black."""
    shape = cells if isinstance(cells, Bitmap) else None
    whole = slicing.resolve(None, cells.shape)
    png = io.BytesIO()
    Overview(whole, scene.DEFAULT_SIDE, cells, shape, PALETTE[0]).write_png(png, None)
    return png.getvalue()


def _blend(colours: Array, towards: Colour, shares: Array) -> None:
    """Show what share of each block's cells has another colour."""
    some = shares > 0
    shares = shares[some][:, None]
    blends = np.where(shares == 1, 1, _LEAST_BLEND + (_MOST_BLEND - _LEAST_BLEND) * shares)
    colours[some] = np.rint(colours[some] * (1 - blends) + blends * towards)


def _dot(colours: Array, colour: Colour, blocks: Array) -> None:
    """Enlarge some blocks, if they are few."""
    if blocks.mean() <= _DOTS_UP_TO:
        colours[_neighbourhoods(blocks) > 0] = colour


def _neighbourhoods(marked: Array) -> Array:
    """Count the marked blocks among the 3x3 round each."""
    padded = np.pad(marked, 1).view(np.uint8)
    columns = padded[:-2] + padded[1:-1] + padded[2:]
    counts: Array = columns[:, :-2] + columns[:, 1:-1] + columns[:, 2:]
    return counts
