"""Tile a region that fits in memory. docs/algorithms-tromino.md explains the stages.

Each stage gives the same board on any number of threads.
"""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial

import numpy as np

from puzzlecore._core import progress
from puzzlecore._core.arguments import Array
from puzzlecore._core.memory import require_memory
from puzzlecore._core.threads import run_all
from puzzlecore._core.words import with_article
from puzzlecore._grids.shapes import Cell, board_name, box_round, box_shape
from puzzlecore.tromino._search import bricks, learning
from puzzlecore.tromino._search.board import PADDING, Board
from puzzlecore.tromino._search.ordering import Order
from puzzlecore.tromino._search.proofs import Problem, Refuted
from puzzlecore.tromino._search.pruning import prune
from puzzlecore.tromino._search.sweep import Sweep

# Two for the board, two for its order, one for the answer, and less than one for blocks.
_BYTES_PER_CELL = 6
_BAND_CELLS = 1 << 21  # which a thread takes at a time, in the stages that go row by row
_PLAIN_TO_SEE = 8  # cells a side of a window that refutes
_WORTH_THREADS = 1 << 13  # cells in a round of visits; fewer take less time than a thread's start

# A search in a window either succeeds soon or wanders off, and which window is the lucky one cannot
# be told. So a stuck cell gets passes over many radii, each pass wider and more patient.
_FIRST_RADIUS, _RADIUS_GROWTH = 14, 1.25
_FIRST_WIDEST, _WIDEST_GROWTH = 40, 1.5
_FIRST_CONFLICTS, _CONFLICTS_GROWTH = 1000, 3
_CONFLICTS_PER_EFFORT = 81_000  # in the last pass, for each window


@dataclass(frozen=True)
class Settings:
    """How to search. A `seed` of 0 stands for none, and an `effort` of 0 for a single pass."""

    seed: int = 0
    effort: int = 1
    threads: int = 1


class Stalled(Exception):
    """The effort ran out at `cell`."""

    def __init__(self, cell: Cell) -> None:
        self.cell = cell


def solve(problem: Problem, settings: Settings) -> Array:
    """Return the codes of a tiling, or raise `Refuted` or `Stalled`."""
    board = _loaded(problem, settings.threads)
    if stranded := prune(board):
        problem.refute_from(box_round(stranded))
        raise AssertionError("what pruning finds in the board, it finds in the widest window")
    order = _ordered(board, problem, settings)
    if order.surplus:
        problem.refute_by_area()
        raise AssertionError("bricks and corridors change no component's area modulo 3")
    try:
        _sweep(order, settings, partial(_cover_stuck_cell, board, problem, settings.effort))
    except Refuted as refuted:
        if refuted.focus and not refuted.neck and max(box_shape(refuted.window)) > _PLAIN_TO_SEE:
            problem.try_neck(refuted.focus)  # which is easier for a person to check
        raise
    return _codes(board, settings.threads)


def cover_most(problem: Problem, settings: Settings) -> tuple[Array, int]:
    """Return the codes of tiles on most cells, and a number of cells that any tiles must leave.

    Pruning assumes that all cells get covered, so it is left out.
    """
    board = _loaded(problem, settings.threads)
    order = _ordered(board, problem, settings)
    _sweep(order, settings, None)
    return _codes(board, settings.threads), order.surplus


def _in_bands(work: Callable[[int, int], None], rows: int, row_cells: int, threads: int) -> None:
    step = max(1, _BAND_CELLS // row_cells)
    if rows <= step:
        work(0, rows)
    else:
        run_all(lambda top: work(top, min(rows, top + step)), range(0, rows, step), threads)


def _loaded(problem: Problem, threads: int) -> Board:
    rows, cols = problem.shape
    needed = _BYTES_PER_CELL * rows * cols + 2 * PADDING * (rows + cols)
    what = f"searching {with_article(board_name(problem.shape))} board"
    require_memory(needed, what, "choose a smaller one")
    board = Board(rows, cols)

    def load(top: int, bottom: int) -> None:
        band = slice(top, bottom), slice(0, cols)
        spare = None if problem.spare is None else problem.spare[band]
        board.load(top, problem.inside[band], spare)

    _in_bands(load, rows, cols, threads)
    _in_bands(board.find_placements, rows, cols, threads)
    return board


def _ordered(board: Board, problem: Problem, settings: Settings) -> Order:
    if not settings.seed:  # bricks would look the same for every seed
        rows, row_cells = board.block_rows, board.rows * board.cols // board.block_rows
        _in_bands(partial(bricks.survey, board), rows, row_cells, settings.threads)
        bricks.open_corridors(board)
        _in_bands(partial(bricks.lay, board), rows, row_cells, settings.threads)
    return Order(board, has_spare=problem.spare is not None)


def _sweep(order: Order, settings: Settings, when_stuck: Callable[[Cell], None] | None) -> None:
    """Sweep every visit. Without `when_stuck`, a cell that is hard to cover is left."""
    with progress.task("searching", order.length) as advance:
        for visits in order.rounds():
            sweeps = [Sweep(order, visit, settings.seed, when_stuck is None) for visit in visits]
            while left := sum(sweep.cells_left for sweep in sweeps):
                if len(sweeps) > 1 and left >= _WORTH_THREADS:
                    run_all(Sweep.advance, sweeps, settings.threads)
                else:
                    for sweep in sweeps:
                        sweep.advance()
                for sweep in sweeps:  # one at a time, since wide windows reach other districts
                    if sweep.stuck and when_stuck:
                        when_stuck(sweep.stuck)
                sweeps = [sweep for sweep in sweeps if sweep.cells_left]
                advance(left - sum(sweep.cells_left for sweep in sweeps))


def _passes(effort: int) -> Iterator[tuple[float, int]]:
    """Yield the widest radius of each pass, and the conflicts that it allows a window."""
    widest, conflicts = float(_FIRST_WIDEST), _FIRST_CONFLICTS
    while conflicts < _CONFLICTS_PER_EFFORT * effort:
        yield widest, conflicts
        widest, conflicts = widest * _WIDEST_GROWTH, conflicts * _CONFLICTS_GROWTH
    yield widest, _CONFLICTS_PER_EFFORT * effort or _FIRST_CONFLICTS


def _cover_stuck_cell(board: Board, problem: Problem, effort: int, cell: Cell) -> None:
    def attempt(radius: int, conflicts: int, seed: int, must_refute: bool) -> bool | None:
        window = problem.round(cell, radius)
        outcome = learning.cover_cell(board, cell, radius, conflicts, seed)
        # With the tiles round it fixed, a window that fails proves nothing. But it is a clue.
        if outcome is False or (outcome is None and must_refute):
            problem.try_to_refute(window, cell, conflicts)
        if outcome is False and window == problem.whole:
            raise Refuted(window, cell)
        return outcome

    def radii(radius: int, growth: float) -> Iterator[int]:
        while math.prod(box_shape(window := problem.round(cell, radius))) <= learning.MAX_CELLS:
            yield radius
            if window == problem.whole:
                return
            radius = int(radius * growth)

    least = _FIRST_RADIUS  # smaller windows are known to be too small
    for seed, (widest, conflicts) in enumerate(_passes(effort)):
        for radius in radii(least, _RADIUS_GROWTH):
            is_last = radius >= widest or problem.round(cell, radius) == problem.whole
            outcome = attempt(radius, conflicts, seed, is_last or radius == least)
            if outcome:
                return
            if outcome is False:
                least = radius + 1
            elif is_last:
                break
        if seed == 0:
            problem.try_neck(cell)
        elif seed == 2:
            # Look far and wide once, since a room's area may settle it at any size. On a large
            # board that takes longer than all the passes so far, so it comes no sooner.
            for radius in radii(2 * int(widest), 2):
                if attempt(radius, _FIRST_CONFLICTS, seed, must_refute=True):
                    return
    raise Stalled(cell)


def _codes(board: Board, threads: int) -> Array:
    codes = np.empty((board.rows, board.cols), np.uint8)

    def read(top: int, bottom: int) -> None:
        board.read_codes(top, codes[top:bottom])

    _in_bands(read, board.rows, board.cols, threads)
    return codes
