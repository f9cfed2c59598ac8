"""Exact counts, and uniform samples."""

from collections import Counter

import numpy as np
import pytest

from benchmarks import masks
from puzzlecore import TooLargeError, UntileableError
from puzzlecore.tromino import Region, reference
from puzzlecore.tromino._search.count import narrow
from tests.support import vectors
from tests.tromino import naive


def test_published_counts(simd):
    for case in vectors("counts"):
        region = Region.rectangle((case["rows"], case["cols"]), filter(None, [case["hole"]]))
        assert region.count() == int(case["count"]), case


def test_any_mask_agrees_with_the_reference(simd, monkeypatch):
    monkeypatch.setattr(narrow, "_PIECE_WORK", 500)
    rng, counts = np.random.default_rng(1), []
    for _ in range(200):
        mask = np.pad(rng.random(rng.integers(1, 9, 2)) > 0.06, rng.integers(0, 2))
        if mask.any():
            counts.append(Region(mask).count(threads=2))
            assert counts[-1] == reference.count(mask.tolist())
    assert sum(count > 1 for count in counts) > 20


@pytest.mark.parametrize("threads", [1, 3])
def test_counts_far_past_floating_point_are_exact(threads):
    assert Region.rectangle((2, 9000)).count(threads=threads) == 2**3000
    assert Region.rectangle((9000, 3)).count(threads=threads) == 2**4500


def test_only_the_cells_own_width_matters():
    mask = np.zeros((500, 500), bool)
    mask[100:106, 200:206] = True
    assert Region(mask).count() == 162
    assert naive.covers_exactly(Region(mask).sample().ids[:], mask)


@pytest.mark.parametrize("size", [27, 99, 2**32 - 1, (24, 10_000), (2, 2**32 - 1)])
def test_too_much_is_refused_at_once(size):
    for job in Region.count, Region.sample:
        with pytest.raises(TooLargeError):
            job(Region.rectangle(size))


@pytest.mark.parametrize(
    ("region", "reason"),
    [
        (Region.rectangle(25), "needs a hole"),
        (Region.rectangle(2**32, [(0, 0), (9, 9)]), "not a multiple of 3"),
        (Region(np.tri(100, dtype=bool)), "5050 cells"),
        (Region.rectangle((3, 2**32 - 1)), "three cells wide"),
        (Region.rectangle((2**32 - 1, 1)), "one cell wide"),
        (Region.rectangle((2, 2**31), [(0, 5)]), "neither side"),
        (Region.rectangle((5, 2**31), [(2, 1)]), "every hole but"),
    ],
)
def test_what_area_or_the_rule_forbids_has_no_tiling_at_any_size(region, reason):
    assert region.count() == 0
    with pytest.raises(UntileableError, match=reason):
        region.sample()


def test_a_refused_sample_can_count_from_1():
    with pytest.raises(UntileableError, match="rows 1 to 3 and column 1 "):
        Region(["##..", "##..", "#..#"]).sample(one_based=True)
    with pytest.raises(UntileableError, match=r"around the hole \(1, 2\)"):
        Region.rectangle(5, [(0, 1)]).sample(one_based=True)


@pytest.mark.parametrize(
    "rows", [["######"] * 4, [".####", "#####", "#####", "##.##", "#####", "####."]]
)
def test_samples_are_uniform(rows):
    region, rng = Region(rows), np.random.default_rng(5)
    kinds = reference.count(region.mask().tolist())
    samples = [region.sample(seed=rng) for _ in range(60 * kinds)]
    assert all(naive.covers_exactly(sample.ids[:], region.mask()) for sample in samples[:50])
    seen = np.array(list(Counter(sample.codes[:].tobytes() for sample in samples).values()))
    assert len(seen) == kinds > 5
    chi_squared, freedom = ((seen - 60) ** 2 / 60).sum(), kinds - 1
    assert chi_squared < freedom + 4 * (2 * freedom) ** 0.5


@pytest.mark.parametrize("shape", [(15, 16), (4, 3000), (3000, 3)])
def test_wide_and_long_regions_are_sampled(shape):
    region = Region.rectangle(shape)
    sample = region.sample(seed=1)
    assert naive.covers_exactly(sample.ids[:], region.mask())
    assert np.array_equal(sample.codes[:], naive.codes_of(sample.ids[:]))
    assert sample == region.sample(seed=1) != region.sample(seed=2)


@pytest.mark.parametrize(
    ("rows", "reason"), [(["###"] * 3, "three cells wide"), (["##.", ".##"], "4 cells")]
)
def test_there_is_no_sample_without_a_tiling(rows, reason):
    with pytest.raises(UntileableError, match=reason):
        Region(rows).sample()


def band(rows, width):
    across = np.arange(rows + width) - np.arange(rows)[:, None]
    return (across >= 0) & (across < width)


@pytest.mark.parametrize("width", [3, 4, 5, 6])
def test_a_thin_region_is_counted_whatever_its_bounding_box(width):
    count = reference.count(band(60, width).tolist())
    assert [Region(mask).count() for mask in naive.orientations(band(60, width))] == [count] * 8


def test_the_counts_of_components_multiply():
    assert Region(np.tile(np.pad(np.ones((6, 6), bool), (0, 1)), (30, 30))).count() == 162**900


def test_a_thin_region_is_sampled_uniformly():
    mask = np.zeros((40, 40), bool)
    mask[:4, :6] = mask[-3:, -2:] = True
    seen = Counter(Region(mask).sample(seed=seed).codes[:].tobytes() for seed in range(1440))
    assert len(seen) == 36 == Region(mask).count()
    assert sum((times - 40) ** 2 / 40 for times in seen.values()) < 70
    maze = masks.maze(100, width=4)
    assert naive.covers_exactly(Region(maze).sample(seed=1).ids[:], maze)


@pytest.mark.parametrize("job", [Region.count, Region.sample])
def test_a_wide_mask_is_refused(job):
    for mask in masks.disc(60), masks.planted(600, 0.1):
        with pytest.raises(TooLargeError, match="thin all over"):
            job(Region(mask))
