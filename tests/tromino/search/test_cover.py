"""Covers are valid and best, and their bounds are true."""

import numpy as np
import pytest

from benchmarks import masks
from puzzlecore import UndecidedError, tromino
from puzzlecore.tromino import Region, reference
from puzzlecore.tromino._search import answers
from puzzlecore.tromino._search.cover import allowance
from puzzlecore.tromino._search.sweep import stages
from tests.data import stalls
from tests.support import vectors
from tests.tromino import naive

HUGE = 2**32


def checked_cover(region, **options):
    cover, mask = region.cover(**options), region.mask()
    covered = cover.region.mask()
    assert naive.covers_exactly(cover.ids[:], covered)
    assert not (covered & ~mask).any()
    assert cover.least_left <= cover.cells_left == mask.sum() - covered.sum()
    return cover


@pytest.mark.parametrize("row", vectors("covers"), ids=lambda row: row["name"])
def test_known_covers_are_found_and_proved_in_every_orientation(row):
    for mask in naive.orientations(Region(row["mask"]).mask()):
        cover = checked_cover(Region(mask))
        assert cover.cells_left == cover.least_left == row["left"]


@pytest.mark.parametrize("seed", [None, 1])
def test_small_covers_are_those_of_the_reference(seed):
    rng = np.random.default_rng(0)
    for _ in range(150):
        mask = rng.random((7, 6)) > 0.25
        cover = checked_cover(Region(mask), seed=seed)
        assert cover.cells_left == cover.least_left == reference.fewest_left(mask.tolist())


def test_a_bound_is_true_when_the_work_runs_out(monkeypatch):
    rng, gaps = np.random.default_rng(1), 0
    for _ in range(60):
        region = Region(rng.random((14, 14)) > 0.3)
        best = checked_cover(region)
        assert best.cells_left == best.least_left
        with monkeypatch.context() as patch:
            patch.setattr(allowance, "_STATES", int(rng.integers(1, 20_000)))
            hurried = checked_cover(region)
        assert hurried.least_left <= best.cells_left <= hurried.cells_left
        gaps += hurried.least_left < hurried.cells_left
    assert gaps > 10


def test_nearly_all_maps_are_proved():
    covers = [checked_cover(Region(masks.coasts(40, seed))) for seed in range(30)]
    assert sum(cover.cells_left == cover.least_left for cover in covers) >= 27


def fewest_left_in_strip(mask):
    """Go column by column, and keep the fewest cells left for each set of covered ones ahead."""
    gaps, w = (~np.pad(mask.T, [(0, 3), (0, 1)])).ravel().tolist(), len(mask) + 1
    tiles = [3 | 1 << w, 3 | 2 << w, 1 | 3 << w, 1 | 3 << w - 1]
    states = {sum(gap << i for i, gap in enumerate(gaps[: w + 2])): 0}
    for gap in gaps[w + 2 :]:
        before, states = states, {}
        for state, left in before.items():
            laid = [(state | tile, left) for tile in tiles if not state & tile]
            for after, total in [(state, left + 1 - state % 2), *laid]:
                after = after >> 1 | gap << w + 1
                states[after] = min(total, states.get(after, total))
    return min(states.values())


def test_a_thin_region_is_proved_though_its_cells_are_lost_inland():
    mask = np.random.default_rng(50).random((6, 129)) > 0.1
    cover = checked_cover(Region(mask))
    assert cover.cells_left == cover.least_left == fewest_left_in_strip(mask)


@pytest.mark.parametrize(
    "holes",
    [
        [(1, 7577), (1, 11084), (1, 11219)],
        [(0, 793), (0, 1966), (0, 3611), (0, 12949), (0, 14775), (1, 8534), (1, 14574), (2, 8829)],
    ],
)
def test_a_long_corridor_is_proved_alone_and_from_a_room(holes):
    corridor = Region.rectangle((3, 16000), holes).mask()
    alone = checked_cover(Region(corridor))
    assert alone.cells_left == alone.least_left == fewest_left_in_strip(corridor)
    mask = np.pad(corridor, [(99, 99), (200, 0)])
    mask[:, :200] = True
    joined = checked_cover(Region(mask))
    assert joined.cells_left == joined.least_left <= alone.cells_left


def test_bounds_add_up_over_components():
    cover = Region(stalls.squares()).cover()
    assert cover.cells_left == cover.least_left == 3 * 100**2


def test_effort_narrows_a_gap(monkeypatch):
    monkeypatch.setattr(allowance, "_STATES", 1 << 15)
    region = Region(np.random.default_rng(0).random((100, 100)) > 0.3)
    little, more = (checked_cover(region, effort=effort) for effort in (1, 512))
    assert more.cells_left < little.cells_left
    assert more.least_left > little.least_left


def test_a_large_cover_is_proved_and_does_not_depend_on_threads(monkeypatch):
    monkeypatch.setattr(allowance, "_WORTH_THREADS", 0)
    monkeypatch.setattr(stages, "_BAND_CELLS", 5000)
    region = Region(masks.holes(500, 0.1))
    cover = region.cover(threads=1)
    assert 0 < cover.least_left == cover.cells_left
    assert tromino.verify(cover, numbered=True)
    assert region.cover(threads=3) == cover


def test_a_cover_is_whole_if_it_can_be_and_may_be_empty():
    whole = Region(masks.disc(50)).cover()
    assert (whole.cells_left, whole.least_left, whole.region) == (0, 0, Region(masks.disc(50)))
    empty = Region(["#####"]).cover()
    assert (empty.tile_count, empty.cells_left, empty.least_left) == (0, 5, 5)
    assert not empty.ids[:].any()
    assert tromino.verify(empty, numbered=True)


def test_a_cover_of_a_huge_board_stays_lazy():
    cover = Region.rectangle(HUGE, [(0, 0), (HUGE - 1, HUGE - 1)]).cover()
    assert cover.cells_left == cover.least_left == 2
    assert tromino.verify(cover, window=np.s_[-30:, -30:])
    cover = Region.rectangle(HUGE).cover()
    assert (cover.cells_left, cover.least_left, cover.tile_at(HUGE - 1, HUGE - 1)) == (1, 1, None)


def test_a_huge_cover_leaves_out_cells_at_obstacles():
    cover = Region.rectangle(HUGE, [(0, 1), (1, 0), (9, 9)]).cover()
    assert (cover.cells_left, cover.least_left, cover.tile_at(0, 0)) == (1, 1, None)
    cover = Region.rectangle(HUGE, [(HUGE - 1, HUGE - 4), (HUGE - 2, HUGE - 3)]).cover()
    assert cover.cells_left == 2
    assert tromino.verify(cover, window=np.s_[-30:, -30:])


def test_patches_give_as_good_a_cover_as_the_whole_board(monkeypatch):
    monkeypatch.setattr(answers, "_LARGEST_RETRIED", 0)
    monkeypatch.setattr(answers, "_CELLS_PER_HOLE", 0)
    rng, lefts = np.random.default_rng(2), []
    for _ in range(25):
        centres = rng.integers(0, 150, (6, 1, 2))
        holes = (centres + rng.normal(0, 2.5, (6, 20, 2)).round().astype(int)).clip(0, 149)
        region = Region.rectangle(150, np.unique(holes.reshape(-1, 2), axis=0))
        lazy, whole = checked_cover(region), Region(region.mask()).cover()
        assert lazy.least_left <= whole.cells_left == lazy.cells_left
        lefts.append(lazy.cells_left)
    assert np.mean(lefts) > 3


def test_a_huge_cover_gives_up_a_limited_number_of_cells(monkeypatch):
    """A door two cells long lets no tile through, and the room is larger than a plot."""
    wall = [(row, col) for row in range(102) for col in (100, 101) if row != 50]
    room = Region.rectangle(HUGE, wall + [(row, col) for row in (100, 101) for col in range(100)])
    assert tromino.verify(room.cover(), window=np.s_[:120, :120])
    monkeypatch.setattr(answers, "_MOST_GIVEN_UP", 0)
    with pytest.raises(UndecidedError, match="too large to cover whole"):
        room.cover()
