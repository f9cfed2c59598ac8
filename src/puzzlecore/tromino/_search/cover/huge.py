"""Cover a rectangle with holes in time and memory that go with the holes alone.

Cells are left out until nothing stands in the way of a tiling by patches: first where holes crowd,
and then in each component as many as make its area a multiple of 3.
"""

from itertools import product

import numpy as np

from puzzlecore._core.arguments import Array
from puzzlecore._grids.footprints import Punctured
from puzzlecore._grids.keys import NO_KEYS, keys_of, repeated, rows_and_cols, united
from puzzlecore._grids.runs import Components
from puzzlecore._grids.shapes import Cell, box_round, grown, middle_of, within_box
from puzzlecore.tromino._layouts.holes import BLOCK
from puzzlecore.tromino._search.cover.allowance import Allowance
from puzzlecore.tromino._search.cover.parts import LEVELS, Parts
from puzzlecore.tromino._search.proofs.windows import Problem, Refuted
from puzzlecore.tromino._search.sparse import patches
from puzzlecore.tromino._search.sweep.repair import Stalled
from puzzlecore.tromino._search.sweep.stages import Settings, cover_most

_PLOT, _MARGIN = 32, 6  # cells a side, and round that. The outermost ones are secondary.
_PITCH = _PLOT + 2 * _MARGIN + 1
_PLOTS_AT_ONCE = 1024
_STATES_PER_HOLE = 1 << 12


def cover(
    board: Punctured, settings: Settings, most_given_up: int
) -> tuple[Punctured, dict[str, Array], int] | None:
    """Return the covered cells, their layout's arrays, and how many cells any tiles must leave.

    An obstacle that is too large for a plot costs a cell and a new plan, `most_given_up` times.
    """
    rest, holes = _cleared(board, settings)
    components = Components.of_rectangle(board.shape, board.holes)
    least = components.tally(holes)
    least += (components.surpluses - least) % 3
    for _ in range(most_given_up + 1):
        evened = rest.less(_surplus_cells(rest))
        try:
            return evened, patches.plan(evened, settings), int(least.sum())
        except Refuted as proof:
            blamed = proof.component.first_cell if proof.component else middle_of(proof.window)
        except Stalled as stalled:
            blamed = stalled.cell
        rest = rest.less(_keys(Problem(evened).cells_near(blamed, 2 * BLOCK)[:1]))
    return None


def _cleared(board: Punctured, settings: Settings) -> tuple[Punctured, Array]:
    """Leave out cells until every plot can be covered. Also return the parts' holes among them."""
    allowance = Allowance(_STATES_PER_HOLE * board.gap_count, settings)
    parts, rest = Parts(board, allowance), board
    left = _left_in(repeated(_plots_near(board.keys)), board, settings)
    for level in LEVELS:
        before = parts.holes
        if len(left) and allowance.left > 0 and parts.grow(left, level):
            rest, changed = board.less(parts.holes), np.setxor1d(before, parts.holes)
            left = _left_in(united(_plots_near(united(left, changed))), rest, settings)
    while len(left):
        rest = rest.less(left)
        left = _left_in(united(_plots_near(left)), rest, settings)
    return rest, parts.holes


def _plots_near(keys: Array) -> Array:
    """Return for each cell the plots that have it, if only in their margins."""
    rows, cols = rows_and_cols(keys)
    firsts = [np.maximum(places - _MARGIN, 0) // _PLOT for places in (rows, cols)]
    plots = []
    for down, across in product((0, 1), repeat=2):
        row, col = firsts[0] + down, firsts[1] + across
        is_near = (row * _PLOT <= rows + _MARGIN) & (col * _PLOT <= cols + _MARGIN)
        plots.append(keys_of(row[is_near], col[is_near]))
    return np.concatenate(plots)


def _left_in(plots: Array, board: Punctured, settings: Settings) -> Array:
    """Sweep each plot alone, and return the cells that are left."""
    found = [NO_KEYS]
    for first in range(0, len(plots), _PLOTS_AT_ONCE):
        corners = _PLOT * np.stack(rows_and_cols(plots[first : first + _PLOTS_AT_ONCE])) - _MARGIN
        inside = np.zeros((corners.shape[1], _PITCH, _PITCH), bool)
        for canvas, (top, left) in zip(inside, corners.T.tolist(), strict=True):
            window = slice(top, top + _PITCH - 1), slice(left, left + _PITCH - 1)
            on_board = grown(window, 0, board.shape)
            canvas[within_box(on_board, window)] = board[on_board]
        secondary = inside.copy()
        secondary[:, 1:-2, 1:-2] = False
        problem = Problem(inside.reshape(-1, _PITCH), secondary.reshape(-1, _PITCH))
        rows, cols = rows_and_cols(cover_most(problem, settings)[0].cells_left())
        plot, rows = np.divmod(rows, _PITCH)
        found.append(keys_of(corners[0, plot] + rows, corners[1, plot] + cols))
    return united(*found)


def _surplus_cells(board: Punctured) -> Array:
    """Choose each component's area modulo 3 in open country: at a corner, if that is clear."""
    components, cells = Components.of_rectangle(board.shape, board.holes), []
    for number, (rows, cols) in components.largest_runs_with_surplus():
        row, col = rows.stop - 1, cols.stop - 1
        if not board[grown(box_round((row, col)), BLOCK, board.shape)].all():
            row, col = (rows.start + rows.stop) // 2, (cols.start + cols.stop) // 2
        cells += [(row, col - i) for i in range(components.surpluses[number])]
    return _keys(cells)


def _keys(cells: list[Cell]) -> Array:
    return keys_of(*np.reshape(cells, (-1, 2)).T)
