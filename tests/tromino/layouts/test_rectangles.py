import hashlib
import re
from itertools import product

import pytest

from puzzlecore import UntileableError
from puzzlecore.tromino import is_tileable, reference, tile, verify
from tests.support import vectors
from tests.tromino import naive


def holes(rows, cols):
    return [None, *product(range(rows), range(cols))]


def outcome(tiler, size, hole):
    try:
        return [list(row) for row in tiler(size, hole)]
    except UntileableError:
        return None


@pytest.mark.parametrize("case", vectors("rectangles"), ids=lambda c: f"{c['rows']}x{c['cols']}")
def test_tileability_matches_exhaustive_search(case):
    size, bad = (case["rows"], case["cols"]), case["bad_holes"]
    for hole in holes(*size):
        possible = bad != "all" and list(hole) not in bad if hole else case["no_hole"]
        assert bool(is_tileable(size, hole)) == possible
        assert bool(is_tileable(size[::-1], hole and hole[::-1])) == possible


@pytest.mark.parametrize("case", vectors("rectangles"), ids=lambda c: f"{c['rows']}x{c['cols']}")
def test_the_stored_answers_are_those_of_a_search(case):
    rows, cols = case["rows"], case["cols"]
    assert naive.can_tile(rows, cols, None) == case["no_hole"]
    # A hole and its mirror images fare alike, and a wrong area needs no search.
    quarter = product(range((rows + 1) // 2), range((cols + 1) // 2))
    good = {hole for hole in quarter if rows * cols % 3 == 1 and naive.can_tile(rows, cols, hole)}
    bad = [
        [r, c]
        for r, c in product(range(rows), range(cols))
        if (min(r, rows - 1 - r), min(c, cols - 1 - c)) not in good
    ]
    assert case["bad_holes"] == (bad if good else "all")


@pytest.mark.parametrize("rows", range(1, 21))
def test_every_hole_of_every_board_is_tiled_or_refused(rows):
    for cols in range(1, 21):
        for hole in holes(rows, cols):
            if verdict := is_tileable((rows, cols), hole):
                assert verify(tile((rows, cols), hole), hole=hole, numbered=True)
            else:
                with pytest.raises(UntileableError) as refusal:
                    tile((rows, cols), hole)
                assert str(refusal.value) == verdict.reason


@pytest.mark.parametrize("size", [(5, 14), (17, 5), (2, 14), (13, 16), (14, 17), (3, 9), (15, 13)])
def test_the_reference_agrees_on_numbers_and_refusals(size):
    for hole in holes(*size):
        assert outcome(tile, size, hole) == outcome(reference.tile, size, hole)


def test_the_numbering_never_changes():
    digest = hashlib.sha256()
    for size in product(range(1, 18), repeat=2):
        for hole in holes(*size):
            if is_tileable(size, hole):
                digest.update(tile(size, hole).astype("<u4").tobytes())
    assert digest.hexdigest()[:16] == "5dedb1f45b57cb26"


@pytest.mark.parametrize(
    ("size", "hole", "words"),
    [
        ((4, 5), None, "4x5 has 20 cells: neither 20 nor 19 is a multiple of 3"),
        (5, (1, 1), "row and column are both 0, 2 or 4"),
        ((8, 5), (1, 2), "every hole but (1, 2) and (6, 2) works"),
        ((2, 8), (0, 2), "move it to column 1 or 3"),
        ((8, 2), (5, 0), "move it to row 4 or 6"),
        (6, (0, 0), "leave the hole out"),
        (7, None, "needs a hole"),
        ((3, 7), None, "even length; try 3x8"),
        ((1, 9), None, "one cell wide"),
    ],
)
def test_a_refusal_says_why(size, hole, words):
    assert words in is_tileable(size, hole).reason


def test_the_suggested_board_can_be_tiled():
    sides, suggestions = [*range(1, 12), 2**32 - 1, 2**32], 0
    for size in product(sides, repeat=2):
        if match := re.search(r"try (\d+)x(\d+) (with|without) ", is_tileable(size).reason):
            hole = (0, 0) if match[3] == "with" else None
            assert is_tileable((int(match[1]), int(match[2])), hole)
            suggestions += 1
    assert suggestions > 50
