"""Refute a region at a *neck*: a few cells that are the only way into some part of it.

The tiles that cover the neck take some of that part's cells, and must leave it a multiple of 3. If
they cannot, there is no tiling, however large the part is. A door one cell wide is the usual case.
"""

from collections.abc import Callable
from functools import cache
from itertools import product

import numpy as np

from puzzlecore._core.arguments import Array
from puzzlecore._grids.shapes import Box, Cell
from puzzlecore.tromino._search.runs import Part, Parts


def part_behind(
    neck: Box, near: Array, origin: Cell, parts_without: Callable[[Box], Parts]
) -> Part | None:
    """Return the smallest part that the cells in `neck` cannot leave a multiple of 3, if any.

    `near` masks the region in the neck and one cell round it, and begins at `origin`.
    """
    inside = {(origin[0] + row, origin[1] + col) for row, col in np.argwhere(near).tolist()}
    rows, cols = (range(span.start, span.stop) for span in neck)
    in_neck = [cell for cell in product(rows, cols) if cell in inside]
    parts = parts_without(neck)
    sides: dict[int, set[Cell]] = {}
    for cell in sorted(inside.difference(in_neck)):
        sides.setdefault(parts.number_at(cell), set()).add(cell)
    if len(sides) < 2:  # the one side's area is then right whenever the whole's is
        return None
    for number in sorted(sides, key=parts.area):
        if not _can_take(in_neck, inside, sides[number], parts.area(number) % 3):
            return parts.part(number)
    return None


def _can_take(neck: list[Cell], inside: set[Cell], side: set[Cell], surplus: int) -> bool:
    """Whether tiles can cover the neck, and with it `surplus` cells of `side`, modulo 3."""

    @cache
    def search(done: int, covered: frozenset[Cell], surplus: int) -> bool:
        if done == len(neck):
            return surplus == 0
        row, col = cell = neck[done]
        passed = set(neck[: done + 1])
        ahead = frozenset(other for other in covered - passed if other >= (row - 1, col - 1))
        if cell in covered:
            return search(done + 1, ahead, surplus)
        free = inside - covered - passed
        return any(
            search(done + 1, ahead | others, (surplus - len(others & side)) % 3)
            for others in _partners(cell)
            if others <= free
        )

    return search(0, frozenset(), surplus)


def _partners(cell: Cell) -> list[set[Cell]]:
    """List the twelve pairs of cells that make a tile with this one."""
    row, col = cell
    boxes = (
        {(row + down, col), (row, col + across), (row + down, col + across)}
        for down, across in product((-1, 1), repeat=2)
    )
    return [others - {missing} for others in boxes for missing in sorted(others)]
