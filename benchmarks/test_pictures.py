"""Overviews, against a plain picture of as many pixels."""

import pytest

from benchmarks import masks
from benchmarks.harness import LIMIT, Rival
from puzzlecore.tromino import Region, Tiling


@pytest.fixture
def plain():
    return Rival("1024² cells, a pixel each", LIMIT, Tiling(1024, (3, 5)).picture().png)


def test_overview_of_the_largest_board(race, plain):
    race("Overview of 2^32 a side", Tiling(2**32, (3, 5)).picture(max_side=1024).png, [plain])


@pytest.mark.parametrize("colour_by", ["neighbours", "orientation"])
def test_overview_of_a_map(race, scaled, plain, colour_by):
    side = scaled(4096, 512)
    picture = Region(masks.caves(side)).tile().picture(max_side=1024, colour_by=colour_by)
    race(f"Overview of {side}² caves, by {colour_by}", picture.png, [plain])
