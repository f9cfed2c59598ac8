"""Refute a region at a vertex *cut*: a few cells without which it falls into components.

The tiles that cover the cut must leave each component a multiple of 3. If they cannot, there
is no tiling, however large the component is. A gap of one cell in a wall is the usual case.
"""

from functools import cache
from itertools import product

import numpy as np

from puzzlecore._core.arguments import Array
from puzzlecore._grids.keys import keys_in, keys_of
from puzzlecore._grids.runs import Component, Components
from puzzlecore._grids.shapes import Box, Cell, grown


def component_behind(
    cut: Box, near: Array, origin: Cell, components: Components
) -> Component | None:
    """Return the smallest component that tiles on `cut` cannot leave a multiple of 3.

    `near` masks the region in the cut and one cell round it, and begins at `origin`.
    """
    in_cut, inside, sides = _sides(cut, near, origin, components)
    if len(sides) < 2:  # the one side's area is then right whenever the whole's is
        return None
    for number in sorted(sides, key=components.area):
        if not _can_take(in_cut, inside, sides[number], components.area(number) % 3):
            return components.component(number)
    return None


def is_harmless(cut: Box, window: Array) -> bool:
    """Whether only one side of a cut leads out of a window, and tiles can suit each of the others.

    That spares labelling all of a large board, as a rule.
    """
    rest, near = window.copy(), grown(cut, 1, (window.shape[0], window.shape[1]))
    rest[cut] = False
    components = Components.of_mask(rest)
    in_cut, inside, sides = _sides(cut, window[near], (near[0].start, near[1].start), components)
    rest[1:-1, 1:-1] = False
    closed = sides.keys() - set(components.numbers_at(keys_in(rest)).tolist())
    return len(sides) - len(closed) <= 1 and all(
        _can_take(in_cut, inside, sides[number], components.area(number) % 3) for number in closed
    )


def _sides(
    cut: Box, near: Array, origin: Cell, components: Components
) -> tuple[list[Cell], set[Cell], dict[int, set[Cell]]]:
    """Return the cells in the cut, all those `near`, and the others of those by component."""
    inside = {(origin[0] + row, origin[1] + col) for row, col in np.argwhere(near).tolist()}
    rows, cols = (range(span.start, span.stop) for span in cut)
    in_cut = [cell for cell in product(rows, cols) if cell in inside]
    sides: dict[int, set[Cell]] = {}
    rim = sorted(inside.difference(in_cut))
    numbers = components.numbers_at(keys_of(*np.reshape(rim, (-1, 2)).T))
    for cell, number in zip(rim, numbers.tolist(), strict=True):
        sides.setdefault(number, set()).add(cell)
    return in_cut, inside, sides


def _can_take(cut: list[Cell], inside: set[Cell], side: set[Cell], surplus: int) -> bool:
    """Whether tiles can cover the cut, and `surplus` cells of `side`, modulo 3."""

    @cache
    def search(done: int, covered: frozenset[Cell], surplus: int) -> bool:
        if done == len(cut):
            return surplus == 0
        row, col = cell = cut[done]
        passed = set(cut[: done + 1])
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
