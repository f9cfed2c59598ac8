"""Tile a region that fits in memory. docs/algorithms-tromino.md explains the stages.

Each stage gives the same board on any number of threads.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import numpy as np

from puzzlecore._core import progress
from puzzlecore._core.arguments import Array
from puzzlecore._core.memory import require_memory
from puzzlecore._core.threads import run_all
from puzzlecore._core.words import with_article
from puzzlecore._grids.shapes import Cell, board_name, box_round, box_shape
from puzzlecore.tromino._search.board import PADDING, Board
from puzzlecore.tromino._search.proofs.windows import Problem, Refuted
from puzzlecore.tromino._search.pruning import prune
from puzzlecore.tromino._search.sweep import bricks
from puzzlecore.tromino._search.sweep.ordering import Order
from puzzlecore.tromino._search.sweep.repair import repair
from puzzlecore.tromino._search.sweep.visits import Sweep

# Two for the board, two for its order, one for the answer, and less than one for blocks.
_BYTES_PER_CELL = 6
_BAND_CELLS = 1 << 21  # which a thread takes at a time, in the stages that go row by row
_PLAIN_TO_SEE = 8  # cells a side of a window that refutes
_WORTH_THREADS = 1 << 13  # cells in a round of visits; fewer take less time than a thread's start


@dataclass(frozen=True)
class Settings:
    """How to search. A `seed` of 0 stands for none, and an `effort` of 0 for a single pass."""

    seed: int = 0
    effort: int = 1
    threads: int = 1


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
        _sweep(order, settings, partial(repair, board, problem, settings.effort))
    except Refuted as refuted:
        if refuted.focus and not refuted.cut and max(box_shape(refuted.window)) > _PLAIN_TO_SEE:
            problem.try_cut(refuted.focus)  # which is easier for a person to check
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
        secondary = None if problem.secondary is None else problem.secondary[band]
        board.load(top, problem.inside[band], secondary)

    _in_bands(load, rows, cols, threads)
    _in_bands(board.find_placements, rows, cols, threads)
    return board


def _ordered(board: Board, problem: Problem, settings: Settings) -> Order:
    if not settings.seed:  # bricks would look the same for every seed
        rows, row_cells = board.block_rows, board.rows * board.cols // board.block_rows
        _in_bands(partial(bricks.classify, board), rows, row_cells, settings.threads)
        bricks.open_corridors(board)
        _in_bands(partial(bricks.lay, board), rows, row_cells, settings.threads)
    return Order(board, has_secondary=problem.secondary is not None)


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


def _codes(board: Board, threads: int) -> Array:
    codes = np.empty((board.rows, board.cols), np.uint8)

    def read(top: int, bottom: int) -> None:
        board.read_codes(top, codes[top:bottom])

    _in_bands(read, board.rows, board.cols, threads)
    return codes
