"""Tile or cover with dominoes alone, by a maximum matching."""

import numpy as np

from puzzlecore._core.arguments import Array
from puzzlecore._core.words import counted
from puzzlecore._cover.matching import Matching
from puzzlecore._grids import refusals
from puzzlecore._grids.shapes import grown
from puzzlecore.errors import UntileableError
from puzzlecore.polyomino._problem import Problem
from puzzlecore.polyomino._shapes import SIDES

_ACROSS, _DOWN = ((0, 0), (0, 1)), ((0, 0), (1, 0))
_CELLS_TRIED = 16  # without a mate, for the smallest proof


def suit(problem: Problem) -> bool:
    """A matching cannot limit the dominoes across apart from those that go down."""
    tiles = problem.tiles
    if sorted(tiles.shapes) != [_ACROSS, _DOWN]:
        return False
    return bool(tiles.kinds[0] == tiles.kinds[1]) or not len(problem.limited)


def cover(problem: Problem) -> Array:
    return _codes(problem, Matching(problem.mask))


def tile(problem: Problem, base: int) -> Array:
    codes = _codes(problem, matching := Matching(problem.mask))
    if np.count_nonzero(codes) == problem.area:
        return codes
    left = np.argwhere(problem.mask & (codes == 0))
    tried = left[:: 1 + len(left) // _CELLS_TRIED].tolist()
    raise _refusal(problem, min((matching.hall_violator(*cell) for cell in tried), key=len), base)


def _codes(problem: Problem, matching: Matching) -> Array:
    across, down = (2 * problem.tiles.shapes.index(shape) + 1 for shape in (_ACROSS, _DOWN))
    return matching.coded(bytes([down + 1, across + 1, across, down]))


def _refusal(problem: Problem, cells: Array, base: int) -> UntileableError:
    (top, left), (bottom, right) = cells.min(axis=0).tolist(), (cells.max(axis=0) + 1).tolist()
    window = rows, cols = grown((slice(top, bottom), slice(left, right)), 1, problem.shape)
    reason = (
        f"{len(cells)} cells of one colour of the chessboard, in {refusals.spans(window, base)}, "
        f"have only {counted(len(cells) - 1, 'neighbour')} between them"
    )
    if max(problem.mask[window].shape) <= refusals.LARGEST_DRAWN:
        marks = np.pad(np.where(problem.mask[window], "#", "."), 1, constant_values=".")
        places = cells + np.array([1 - rows.start, 1 - cols.start])
        beside = tuple((places[:, None] + SIDES).reshape(-1, 2).T)
        marks[beside] = np.where(marks[beside] == "#", "o", ".")
        marks[tuple(places.T)] = "X"
        reason += refusals.drawn(marks[1:-1, 1:-1], "X is such a cell, o a neighbour, . no cell")
    return refusals.untileable(reason, window)
