"""Anybody's answer, checked against a region."""

import numpy as np
import pytest

from benchmarks import masks
from puzzlecore import InputError, tromino
from puzzlecore.tromino import Region, reference
from puzzlecore.tromino._verifier import pieces

STEPS = Region(["##..", "###.", ".#.."])


@pytest.mark.parametrize(
    "board",
    [
        [[1, 1, 0, 0], [1, 2, 2, 0], [0, 2, 0, 0]],
        [[0, 0, -1, -1], [0, 1, 1, -1], [-1, 1, -1, -1]],
        ["AA..", "ABB.", ".B.."],
        ["AA##", "ABB#", "#B##"],
        [[1, 1, None, None], [1, 2, 2, None], [None, 2, None, None]],
        [[1, 1, np.nan, np.nan], [1, 2, 2, np.nan], [np.nan, 2, np.nan, np.nan]],
        [[1, 1, 3, 4], [1, 2, 2, 5], [6, 2, 7, 8]],
    ],
)
def test_gaps_may_be_marked_as_people_do(board):
    assert tromino.verify(board, region=STEPS)
    assert tromino.verify(board, region=STEPS.mask())


@pytest.mark.parametrize(
    ("board", "reason", "where"),
    [
        (["AA..", "A...", "...."], "is in the region, but in no tile", (1, 1)),
        ([[1, 1, 0, 0], [1, 0, 0, 0], [0, 0, 0, 0]], "is in the region, but in no tile", (1, 1)),
        (["AA..", "ABB.", "..B."], "is in the region, but in no tile", (2, 1)),
        (["AACC", "ABBC", ".B.."], "is outside the region, but is covered", (0, 2)),
        (["AA..", "ABB.", ".C.."], "has only two cells", (1, 1)),
        (["AA.", "ABB", ".B."], "a 3x3 board, but the region lies on a 3x4 one", None),
    ],
)
def test_faults_are_named(board, reason, where):
    verdict = tromino.verify(board, region=STEPS)
    assert not verdict
    assert reason in verdict.reason
    assert verdict.where == where


def test_a_whole_tile_too_many_or_too_few_is_a_fault():
    ids = tromino.tile(6)
    assert not tromino.verify(ids, region=ids != 5)
    assert not tromino.verify(ids * (ids != 5), region=ids != 12)
    assert not tromino.verify(ids * (ids != 5) * (ids != 12), region=ids != 12)
    assert tromino.verify(ids * (ids != 5), region=ids != 5)
    assert tromino.verify(ids, region=ids != 5, hole_label=5)
    assert "`hole_label=`" in tromino.verify(ids, region=ids != 5).hint


def test_numbering_counts_the_tiles_of_the_region():
    assert tromino.verify([[2, 2, 0, 0], [2, 1, 1, 0], [0, 1, 0, 0]], region=STEPS, numbered=True)
    verdict = tromino.verify(
        [[3, 3, 0, 0], [3, 1, 1, 0], [0, 1, 0, 0]], region=STEPS, numbered=True
    )
    assert "not one of 1..2" in verdict.reason
    verdict = tromino.verify(
        [[2, 2, 0, 9], [2, 1, 1, 0], [0, 1, 0, 0]], region=STEPS, numbered=True
    )
    assert verdict.reason.endswith("column 3 is outside the region, so must be labelled 0")


def test_several_holes_without_a_region_get_a_hint():
    ids = Region.rectangle(6, [(0, 0), (0, 5), (5, 0)]).tile().ids[:]
    assert "`region=`" in tromino.verify(ids).hint
    assert "`region=`" in tromino.verify(Region(masks.disc(20)).tile().ids).hint
    with pytest.raises(InputError, match="not both"):
        tromino.verify(ids, region=ids > 0, hole=(0, 0))


@pytest.mark.parametrize("piece_cells", [150, 1 << 19])
def test_any_change_is_judged_as_the_reference_does(simd, monkeypatch, piece_cells):
    monkeypatch.setattr(pieces, "_PIECE_CELLS", piece_cells)
    monkeypatch.setattr(pieces, "_PIECE_WIDTH", piece_cells // 10)
    chance = np.random.default_rng(4)
    good = masks.planted(70, 0.1)
    tiling = Region(good).tile()
    assert tromino.verify(tiling.ids, region=good, numbered=True)
    assert tromino.verify_codes(tiling.codes, region=good)
    for number in range(40):
        ids, codes, mask = tiling.ids[:], tiling.codes[:], good.copy()
        cell, other = map(tuple, chance.integers(0, 70, (2, 2)))
        if number % 2:
            mask[cell] ^= True
        else:
            ids[cell], codes[cell] = ids[other], codes[other]
        verdict = tromino.verify(ids, region=mask, hole_label=0)
        assert verdict.valid == reference.verify(ids.tolist(), mask.tolist())
        assert verdict or np.abs(np.subtract(verdict.where, cell)).max() <= 2
        is_unchanged = np.array_equal(codes, tiling.codes[:]) and np.array_equal(mask, good)
        assert tromino.verify_codes(codes, region=mask).valid == is_unchanged
