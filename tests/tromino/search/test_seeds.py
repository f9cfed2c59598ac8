"""What a seed gives is fair."""

import numpy as np
import pytest

from puzzlecore.tromino import Region
from tests.tromino.test_shuffle import assert_uniform


@pytest.mark.parametrize(
    "region", [Region.rectangle(6), Region.rectangle((6, 8), [(0, 0), (1, 2), (5, 4)])], ids=repr
)
def test_a_small_region_gets_each_tiling_equally_often(region):
    count = region.count()
    assert_uniform([region.tile(seed=seed).codes[:] for seed in range(12 * count)], count)


@pytest.mark.parametrize("job", [Region.rectangle(96).tile, Region.rectangle(97).cover])
def test_no_orientation_is_favoured(job):
    codes = np.array([job(seed=seed).codes[:] for seed in range(8)])
    shares = np.bincount(codes[codes > 0] // 4) / np.count_nonzero(codes)
    assert shares == pytest.approx([0.25] * 4, abs=0.01)


def test_a_seeded_cover_repeats():
    region = Region.rectangle(40, [(0, 1), (1, 0)])
    assert region.cover(seed=1, threads=1) == region.cover(seed=1, threads=3)
    assert region.cover(seed=1) != region.cover(seed=2)
