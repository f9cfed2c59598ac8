"""Drive the sweep and the shuffle of board.pyx."""

from puzzlecore._core import progress
from puzzlecore._core.arguments import Array
from puzzlecore._grids.shapes import Cell
from puzzlecore.polyomino._problem import Problem, TileSet
from puzzlecore.polyomino._search.board import Board

_BRIEF_PIECES = 8  # of work, each of which takes some milliseconds


def sweep(problem: Problem, seed: int, level: int, lenient: bool) -> tuple[Array, Cell | None]:
    """Return codes, and any cell at which the sweep stuck. It may break the limits.

    Each `level` allows wider repairs, and four times the work in each.
    """
    board, stuck = Board(problem.mask, problem.tiles, seed), None
    radius, nodes = problem.tiles.reach + 3 + level, 256 << 2 * level
    with progress.task("searching", problem.area) as advance:
        while (before := board.unswept) and not stuck:
            stuck = board.sweep(radius, nodes, lenient)
            advance(before - board.unswept)
    return board.codes, stuck


def shuffled(
    codes: Array,
    tiles: TileSet,
    seed: int,
    steps: int,
    until_valid: bool = False,
    brief: bool = False,
) -> Array:
    """Take heat-bath steps, which also mend the numbers of the tiles if they are wrong."""
    if not codes.any():
        return codes
    board = Board(codes != 0, tiles, seed, codes)
    with progress.task("balancing" if until_valid else "shuffling", steps) as advance:
        for _ in range(_BRIEF_PIECES if brief else steps):
            if not (done := board.shuffle(steps, until_valid)):
                break
            steps -= done
            advance(done)
    return board.codes
