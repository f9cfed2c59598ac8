"""The SAT solver alone. Elsewhere pruning, wider windows and counts could hide its mistakes."""

import numpy as np
import pytest

from benchmarks import masks
from puzzlecore.tromino import Region, verify_codes
from puzzlecore.tromino._search.board import Board
from puzzlecore.tromino._search.cdcl.solver import cover_cell


def solved(mask, conflicts=300_000, seed=0):
    """Solve each component in turn. Return True with the tiling checked, or False, or None."""
    board, codes = Board(*mask.shape), np.zeros(mask.shape, np.uint8)
    board.load(0, mask)
    board.find_placements(0, board.rows)
    board.require_all()
    while uncovered := np.argwhere(mask & (codes == 0)).tolist():
        if not (outcome := cover_cell(board, uncovered[0], max(mask.shape), conflicts, seed)):
            return outcome
        board.read_codes(0, codes)
    assert verify_codes(codes, region=mask)
    return True


def scattered_gaps(rng):
    return rng.random((11, 12)) > 0.05


def rooms_with_doors(rng):
    mask = np.ones((13, 20), bool)
    mask[6] = mask[:, [6, 13]] = False
    for _ in range(9):
        across, along = rng.integers(19), rng.integers(12)
        if rng.random() < 0.4:
            mask[6, across : across + rng.integers(1, 3)] = True
        else:
            mask[along : along + rng.integers(1, 3), rng.choice([6, 13])] = True
    return mask


@pytest.mark.parametrize("make", [scattered_gaps, rooms_with_doors])
def test_both_answers_agree_with_the_count(make):
    rng, found = np.random.default_rng(0), []
    for seed in range(200):
        mask = make(rng)
        mask.flat[rng.permutation(np.flatnonzero(mask))[: mask.sum() % 3]] = False
        found.append(solved(mask, 5000, seed))
        assert found[-1] in (Region(mask).count() > 0, None), seed
    assert min(found.count(True), found.count(False)) > 20 > found.count(None)


def test_a_union_of_tiles_is_solved_through_restarts_and_reductions():
    boards = [masks.packing(64, seed=seed) for seed in range(6)]
    assert all(map(solved, boards))
    assert any(solved(mask, conflicts=5000) is None for mask in boards)  # so they are hard enough
