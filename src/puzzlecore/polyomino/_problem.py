"""A puzzle as the searches take it.

A *kind* is one of the puzzle's tiles, and a *shape* one orientation of a kind. A *part* is one cell
of a shape. In a board of *codes*, each covered cell has 1 more than the number of its part.
"""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from puzzlecore._core.arguments import Array
from puzzlecore._core.memory import require_memory
from puzzlecore._cover.frontier.decomposition import Decomposition
from puzzlecore._cover.frontier.planning import decompose
from puzzlecore._cover.quotas import Quotas
from puzzlecore._cover.symmetry import symmetries
from puzzlecore.errors import TooLargeError
from puzzlecore.polyomino._shapes import Shape, turns

UNLIMITED = 1 << 40
_BYTES_PER_PLACED_CELL = 40  # as placements are listed, and then decomposed


class TileSet:
    """Kinds, each with its shapes, and the least and the most copies of it."""

    def __init__(
        self, names: Sequence[str], shapes: Sequence[list[Shape]], bounds: Sequence[tuple[int, int]]
    ) -> None:
        self.names, self.by_kind, self.bounds = list(names), list(shapes), list(bounds)
        self.least, self.most = np.array(bounds, np.int64).T.copy()
        self.sizes = np.array([len(own[0]) for own in shapes], np.int64)
        self.has_limits = any(pair != (0, UNLIMITED) for pair in bounds)

        usable = [
            (kind, shape) for kind, own in enumerate(shapes) if bounds[kind][1] for shape in own
        ]
        self.shapes = [shape for _, shape in usable]
        self.kinds = np.array([kind for kind, _ in usable], np.int32)
        self.first_parts = np.cumsum([0, *map(len, self.shapes)], dtype=np.int32)
        self.shape_of_part = np.repeat(
            np.arange(len(usable), dtype=np.int32), self.sizes[self.kinds]
        )
        # From the first cell of its shape to each part, down and across.
        self.steps = np.array([(r, c - shape[0][1]) for shape in self.shapes for r, c in shape])
        self.reach = max(max(map(max, shape)) for shape in self.shapes)

    def offsets(self, stride: int) -> Array:
        offsets: Array = self.steps @ (stride, 1)
        return offsets

    def first_cells(self, codes: Array) -> Array:
        """Return the flat index of the first cell of each tile on a board."""
        is_first = np.zeros(len(self.steps) + 1, bool)
        is_first[self.first_parts[:-1] + 1] = True
        return np.flatnonzero(is_first[codes])

    def kinds_at(self, codes: Array) -> Array:
        """Return each cell's kind, or -1."""
        kinds: Array = np.append(np.int32(-1), self.kinds[self.shape_of_part])[codes]
        return kinds

    def tally(self, codes: Array) -> Array:
        return (
            np.bincount(self.kinds_at(codes).ravel() + 1, minlength=len(self.sizes) + 1)[1:]
            // self.sizes
        )

    @cached_property
    def motions(self) -> list[int]:
        """The turns and flips that take each kind to one with the same bounds."""
        images = {shape: turns(shape) for shape in self.shapes}
        kinds = {
            (frozenset(own), pair)
            for own, pair in zip(self.by_kind, self.bounds, strict=True)
            if pair[1]
        }
        return [
            motion
            for motion in range(8)
            if kinds
            == {(frozenset(images[shape][motion] for shape in own), pair) for own, pair in kinds}
        ]


class Problem:
    """A mask, and the tiles for it. Its cells are numbered in reading order.

    If it `has_holes`, pictures show its gaps as holes in a rectangle, and not as blank paper.
    """

    def __init__(self, mask: Array, tiles: TileSet, has_holes: bool = False) -> None:
        self.has_holes = has_holes
        self.mask, self.tiles, self.area = mask, tiles, int(np.count_nonzero(mask))
        self.shape = mask.shape[0], mask.shape[1]
        # The kinds whose number matters.
        self.limited = np.flatnonzero(
            (tiles.most > 0) & ((tiles.least > 0) | (tiles.most < self.area // tiles.sizes))
        )

    @cached_property
    def _placed(self) -> tuple[Array, Array]:
        tiles, (rows, cols) = self.tiles, self.shape
        width = int(tiles.sizes[tiles.kinds].max())
        what, entries = "listing every place for a tile", self.area * len(tiles.shapes) * width
        if entries >> 31:
            raise TooLargeError(f"{what} is past the limit: choose a smaller region")
        require_memory(_BYTES_PER_PLACED_CELL * entries, what, "choose a smaller region")
        numbers = np.full((rows + tiles.reach + 1, cols + tiles.reach), -1, np.int32)
        numbers[:rows, :cols][self.mask] = np.arange(self.area, dtype=np.int32)
        parts = np.minimum(
            tiles.first_parts[:-1, None] + np.arange(width), tiles.first_parts[1:, None] - 1
        )
        firsts = np.flatnonzero(numbers >= 0)
        cells = numbers.take(firsts[:, None] + tiles.offsets(numbers.shape[1])[parts].T[:, None])
        fitting = np.flatnonzero(cells.min(axis=0) >= 0)
        placements = np.ascontiguousarray(cells.reshape(width, -1).take(fitting, axis=1).T)
        return placements, (fitting % len(tiles.shapes)).astype(np.int32)

    @property
    def placements(self) -> Array:
        return self._placed[0]

    @property
    def placed_shapes(self) -> Array:
        return self._placed[1]

    @cached_property
    def quotas(self) -> Quotas:
        tiles = self.tiles
        most = np.minimum(tiles.most, np.maximum(1, self.area // tiles.sizes))
        return Quotas(tiles.kinds[self.placed_shapes], tiles.sizes, tiles.least, most, self.limited)

    @cached_property
    def plan(self) -> Decomposition:
        return decompose(self.placements, *np.nonzero(self.mask))

    @cached_property
    def upright_box(self) -> tuple[Array, int, int]:
        """Each cell's index in a box, and its height and width.

        It is the bounding box with its short side across, and one more column.
        """
        across, down = sorted((axis - axis.min() for axis in np.nonzero(self.mask)), key=np.max)
        height, width = int(down.max()) + 1, int(across.max()) + 2
        return (down * width + across).astype(np.int32), height, width

    @cached_property
    def group(self) -> Array:
        return symmetries(self.mask, self.tiles.motions)

    def codes(self, chosen: Array) -> Array:
        """Lay some placements, among which -1 stands for none."""
        chosen, codes = chosen[chosen >= 0], np.zeros(self.area, np.int32)
        cells, shapes = self.placements[chosen], self.placed_shapes[chosen, None]
        first_parts = self.tiles.first_parts
        codes[cells] = np.minimum(
            first_parts[shapes] + 1 + np.arange(cells.shape[1]), first_parts[shapes + 1]
        )
        board = np.zeros(self.shape, np.int32)
        board[self.mask] = codes
        return board

    def chosen(self, codes: Array) -> Array:
        """Undo `codes`."""
        first_codes = self.tiles.first_parts[self.placed_shapes] + 1
        is_laid = codes[self.mask][self.placements[:, 0]] == first_codes
        return np.flatnonzero(is_laid).astype(np.int32)
