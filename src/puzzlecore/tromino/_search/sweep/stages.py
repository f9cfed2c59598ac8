"""Tile a region that fits in memory. docs/algorithms-tromino.md explains the stages.

Each stage gives the same board on any number of threads.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from itertools import pairwise, takewhile

import numpy as np

from puzzlecore._core import progress
from puzzlecore._core.arguments import Array
from puzzlecore._core.memory import require_memory
from puzzlecore._core.threads import run_all, run_graph
from puzzlecore._core.words import with_article
from puzzlecore._grids.shapes import Cell, board_name, box_round, box_shape
from puzzlecore.tromino._search.board import PADDING, Board
from puzzlecore.tromino._search.proofs.windows import Problem, Refuted
from puzzlecore.tromino._search.pruning import prune, prune_seam
from puzzlecore.tromino._search.sweep import bricks
from puzzlecore.tromino._search.sweep.links import Links
from puzzlecore.tromino._search.sweep.ordering import Order
from puzzlecore.tromino._search.sweep.repair import Repairs, Stalled, repair_briefly
from puzzlecore.tromino._search.sweep.visits import Sweep

# Two for the board, up to three for its order and then the answer, and less than one for blocks.
_BYTES_PER_CELL = 6
_BAND_CELLS = 1 << 21  # which a thread takes at a time, in the stages that go row by row
_LOWEST_BAND = 16  # rows, for pruning, whose seams take three
_PLAIN_TO_SEE = 8  # cells a side of a window that refutes
_WORTH_THREADS = 1 << 16  # cells to sweep; on fewer, another thread would gain nothing


@dataclass(frozen=True)
class Settings:
    """How to search. A `seed` of 0 stands for none, and an `effort` of 0 for a single pass."""

    seed: int = 0
    effort: int = 1
    threads: int = 1


def solve(problem: Problem, settings: Settings) -> Array:
    """Return the codes of a tiling, or raise `Refuted` or `Stalled`."""
    board = _loaded(problem, settings.threads)
    if stranded := _prune(board, settings.threads):
        problem.refute_from(box_round(stranded))
        raise AssertionError("what pruning finds in the board, it finds in the widest window")
    order = _ordered(board, problem.secondary is not None, settings)
    if order.surplus:
        problem.refute_by_area()
        raise AssertionError("bricks and corridors change no component's area modulo 3")
    try:
        _sweep(order, settings, Repairs(board, problem, settings.effort, _restart))
    except Refuted as refuted:
        if refuted.focus and not refuted.cut and max(box_shape(refuted.window)) > _PLAIN_TO_SEE:
            problem.try_cut(refuted.focus)  # which is easier for a person to check
        raise
    del order  # whose memory then serves for the codes
    return codes_of(board, settings.threads)


def cover_most(
    problem: Problem, settings: Settings, is_hasty: bool = False, used: Board | None = None
) -> tuple[Board, int]:
    """Lay tiles on most cells. Also return a number of cells that any tiles must leave.

    Pruning assumes that all cells get covered, so it is left out. A `used` board of the same shape
    is overwritten, since new memory can cost more than the sweep.
    """
    board = _loaded(problem, settings.threads, used)
    order = _ordered(board, problem.secondary is not None, settings)
    _sweep(order, settings, None, is_hasty)
    return board, order.surplus


def _restart(board: Board, seed: int) -> Array | None:
    """Sweep a window with other choices. Return its codes, unless it gets stuck too."""
    if _prune(board, 1) or (order := _ordered(board, True, Settings(seed))).surplus:
        return None
    try:
        _sweep(order, Settings(seed), partial(repair_briefly, board))
    except Stalled:
        return None
    return codes_of(board, 1)


def _in_bands(work: Callable[[int, int], None], rows: int, row_cells: int, threads: int) -> None:
    step = max(1, _BAND_CELLS // row_cells)
    if rows <= step:
        work(0, rows)
    else:
        run_all(lambda top: work(top, min(rows, top + step)), range(0, rows, step), threads)


def _new_board(shape: Cell) -> Board:
    rows, cols = shape
    needed = _BYTES_PER_CELL * rows * cols + 2 * PADDING * (rows + cols)
    what = f"searching {with_article(board_name(shape))} board"
    require_memory(needed, what, "choose a smaller one")
    return Board(rows, cols)


def _loaded(problem: Problem, threads: int, used: Board | None = None) -> Board:
    (rows, cols), board = problem.shape, used or _new_board(problem.shape)
    if used:
        used.reset()

    def load(top: int, bottom: int) -> None:
        band = slice(top, bottom), slice(0, cols)
        secondary = None if problem.secondary is None else problem.secondary[band]
        board.load(top, problem.inside[band], secondary)

    _in_bands(load, rows, cols, threads)
    _in_bands(board.find_placements, rows, cols, threads)
    return board


def _prune(board: Board, threads: int) -> Cell | None:
    tops = range(0, board.rows, max(_LOWEST_BAND, _BAND_CELLS // board.cols))
    stranded: list[Cell] = []

    def prune_band(band: tuple[int, int]) -> None:
        if cell := prune(board, *band):
            stranded.append(cell)

    # Bands are taken in order, so the first that strands a cell is reached on any threads.
    run_all(prune_band, takewhile(lambda _: not stranded, pairwise([*tops, board.rows])), threads)
    in_seams = filter(None, (prune_seam(board, top) for top in tops[1:]))
    return min(stranded) if stranded else next(in_seams, None)


def _ordered(board: Board, has_secondary: bool, settings: Settings) -> Order:
    if not settings.seed:  # bricks would look the same for every seed
        rows, row_cells = board.block_rows, board.rows * board.cols // board.block_rows
        _in_bands(partial(bricks.classify, board), rows, row_cells, settings.threads)
        bricks.open_corridors(board)
        _in_bands(partial(bricks.lay, board), rows, row_cells, settings.threads)
    links = Links(board)
    _in_bands(links.find, links.rows, board.rows * board.cols // links.rows, settings.threads)
    return Order(links, has_secondary, settings.seed)


def _sweep(
    order: Order,
    settings: Settings,
    when_stuck: Callable[[Cell], None] | None,
    is_hasty: bool = False,
) -> None:
    """Sweep every visit. Without `when_stuck`, a cell that is hard to cover is left."""
    sweep = Sweep(order, settings.seed, when_stuck is None, is_hasty)

    def advance(visit: int) -> list[int]:
        cells, now_ready = sweep.advance(visit)
        report(cells)
        return now_ready

    ready = sweep.first_ready
    with progress.task("searching", order.length) as report:
        while ready:
            run_graph(advance, ready, settings.threads if order.length >= _WORTH_THREADS else 1)
            ready = []
            while when_stuck and sweep.stuck:  # one at a time, since wide windows reach far
                sweep.stuck.sort()
                visit, cell = sweep.stuck.pop()
                when_stuck(cell)
                ready.append(visit)


def codes_of(board: Board, threads: int) -> Array:
    codes = np.empty((board.rows, board.cols), np.uint8)

    def read(top: int, bottom: int) -> None:
        board.read_codes(top, codes[top:bottom])

    _in_bands(read, board.rows, board.cols, threads)
    return codes
