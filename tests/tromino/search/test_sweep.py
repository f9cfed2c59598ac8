"""Regions that are searched whole: tilings, refusals with their proofs, and giving up."""

import numpy as np
import pytest

from benchmarks import masks
from puzzlecore import InputError, UndecidedError, UntileableError, tromino
from puzzlecore._grids.keys import rows_and_cols
from puzzlecore.tromino import Region, reference
from puzzlecore.tromino._search.proofs.windows import Problem, Refuted
from puzzlecore.tromino._search.sweep import repair, stages
from tests.support import ROOT, linux_only, python, vectors
from tests.tromino import naive


def outcome(mask, **options):
    """Return whether a mask has a tiling, having checked the tiling or the refusal's window."""
    try:
        ids = Region(mask).tile(**options).ids[:]
    except UntileableError as error:
        window = error.window
    else:
        assert naive.covers_exactly(ids, mask)
        return True
    assert not naive.can_cover(mask, window)
    return False


def random_mask(rng, longest):
    shape = rng.integers(2, longest + 1, 2)
    mask = rng.random(shape) > rng.choice([0.02, 0.06, 0.12])
    mask[:2, :2] = True
    cells = np.argwhere(mask)
    mask[tuple(rng.permutation(cells)[: len(cells) % 3].T)] = False
    return mask


def test_the_independent_search_tells_both_answers():
    mask = np.ones((3, 3), bool)
    assert not naive.can_cover(mask, np.s_[:, :])
    assert naive.can_cover(mask, np.s_[:2, :])


@pytest.mark.parametrize("case", vectors("regions"), ids=lambda case: case["name"])
def test_verdicts_agree_with_a_sat_solver(case):
    assert outcome(Region(case["mask"]).mask()) == case["tileable"]


@pytest.mark.parametrize("seed", range(4))
def test_small_regions_agree_with_the_reference_and_the_count(seed):
    rng, found = np.random.default_rng(seed), []
    for _ in range(120):
        mask = random_mask(rng, 9)
        found.append(outcome(mask, seed=seed or None))
        assert found[-1] == (Region(mask).count() > 0)
        if found[-1]:
            assert naive.covers_exactly(reference.tile_region(mask.tolist()), mask)
        else:
            with pytest.raises(UntileableError):
                reference.tile_region(mask.tolist())
    assert 30 < sum(found) < 110


@pytest.mark.parametrize("seed", [0, pytest.param(1, marks=pytest.mark.slow)])
def test_a_tiling_with_a_cell_moved_is_never_undecided(seed):
    rng, found = np.random.default_rng(seed), []
    for number in range(3000 if seed else 150):
        ids = Region.rectangle((12, 13)).tile(seed=number).ids[:]
        mask = rng.permutation(52)[ids - 1] >= rng.integers(4, 14)  # less some tiles
        taken, given = (rng.choice(np.flatnonzero(cells)) for cells in (mask, ~mask))
        mask.flat[taken], mask.flat[given] = False, True
        found.append(outcome(mask))
        assert found[-1] == (Region(mask).count() > 0)
    assert 0.1 < np.mean(found) < 0.9


@pytest.mark.parametrize(
    "make",
    [
        lambda: masks.disc(401),
        lambda: masks.aztec(300),
        lambda: masks.staircase(300),
        lambda: masks.spaced(500, 0.001),
        lambda: masks.spaced(300, 0.03),
        lambda: masks.caves(400),
        lambda: masks.rooms(400),
        lambda: masks.planted(400, 0.1),
        lambda: masks.planted(400, 0.3),
        lambda: masks.packing(200),
    ],
)
def test_large_regions_get_the_same_tiling_on_any_number_of_threads(make, monkeypatch):
    monkeypatch.setattr(stages, "_BAND_CELLS", 5000)
    monkeypatch.setattr(stages, "_WORTH_THREADS", 0)
    region = Region(mask := make())
    tiling = region.tile(threads=1)
    assert naive.covers_exactly(tiling.ids[:], mask)
    assert np.array_equal(region.tile(threads=3).codes[:], tiling.codes[:])


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(10))
def test_dense_planted_boards_are_solved(seed):
    mask = masks.planted(1024, 0.3, seed)
    assert naive.covers_exactly(Region(mask).tile().ids[:], mask)


def test_a_seed_gives_another_tiling_and_repeats():
    for region in Region(masks.disc(60)), Region.rectangle(16, [(3, 5)]), Region.rectangle(30):
        tilings = [region.tile(seed=seed) for seed in (None, 0, 1, 2)]
        assert len({tiling.codes[:].tobytes() for tiling in tilings}) == 4
        assert all(naive.covers_exactly(tiling.ids[:], region.mask()) for tiling in tilings)
        assert region.tile(seed=1) == tilings[2] != tilings[3]


@pytest.mark.parametrize("shape", [(1, 1), (3, 5), (40, 41), (9, 1100)])
@pytest.mark.parametrize("optional", [0, 0.2])
def test_a_lenient_sweep_lists_the_cells_that_it_leaves(shape, optional):
    rng = np.random.default_rng(0)
    inside = rng.random(shape) > 0.3
    secondary = inside & (rng.random(shape) < optional)
    board, surplus = stages.cover_most(Problem(inside, secondary), stages.Settings())
    codes, left = stages.codes_of(board, 1), board.cells_left()
    assert np.array_equal(rows_and_cols(left), np.nonzero(inside & ~secondary & (codes == 0)))
    assert surplus <= len(left)


def test_a_used_board_is_swept_as_a_new_one_is():
    maps, settings = [Problem(masks.coasts(200, seed)) for seed in range(4)], stages.Settings()
    used = None
    for problem in maps:
        used, surplus = stages.cover_most(problem, settings, used=used)
        new, expected = stages.cover_most(problem, settings)
        assert surplus == expected
        assert np.array_equal(stages.codes_of(used, 1), stages.codes_of(new, 1))


def refusal(region, **options):
    with pytest.raises(UntileableError) as caught:
        region.tile(**options)
    return caught.value


def test_a_wrong_area_is_the_first_reason():
    error = refusal(Region(["....", ".##.", ".##."]))
    assert str(error).startswith("the region has 4 cells, which is not a multiple of 3")
    assert error.window == np.s_[1:3, 1:3]


def test_the_smallest_component_with_a_wrong_area_is_named():
    mask = np.ones((300, 502), bool)
    mask[:, 200] = mask[0, 0] = mask[9, 300] = mask[20, 400] = False
    error = refusal(Region(mask), one_based=True)
    assert "(1, 2), in rows 1 to 300 and columns 1 to 200" in str(error)
    assert "has 59999 cells" in str(error)
    assert error.window == np.s_[0:300, 0:200]


def test_a_small_obstacle_in_a_large_board_is_drawn():
    mask = np.ones((600, 600), bool)
    mask[1, 300:303] = False
    error = refusal(Region(mask))
    assert error.window == np.s_[0:1, 301:302]
    assert str(error).startswith("no tile fits on the cell (0, 301)")
    assert str(error).endswith(":\n    + # +\n    . . .")


@pytest.mark.parametrize("threads", [1, 2, 5])
def test_the_first_of_several_obstacles_is_named_on_any_number_of_threads(threads, monkeypatch):
    monkeypatch.setattr(stages, "_BAND_CELLS", 5000)
    mask = np.ones((600, 600), bool)
    for row in 110, 113, 128, 145, 400, 590:  # a cell with no neighbour, in a ring of six gaps
        col = 580 - row % 100
        mask[row - 1 : row + 2, col - 1 : col + 2] = np.eye(3)
    assert refusal(Region(mask), threads=threads).window == np.s_[110:111, 570:571]


def test_rooms_that_no_tile_can_link_are_refused():
    """Each cell of the passage must go with its own room, which leaves both a wrong area."""
    mask = np.zeros((60, 92), bool)
    mask[:, :60] = mask[:30, 62:] = mask[10, 60:62] = True
    mask[5, 5] = mask[9, 9] = False
    error = refusal(Region(mask))
    assert error.window == np.s_[0:30, 61:92]
    assert "rows 0 to 29 and columns 61 to 91 cannot all be covered" in str(error)


def test_doors_one_cell_wide_are_decided_whatever_the_size_of_the_rooms():
    """Such a door goes with the room on one side or the other, so it cannot hand on two cells."""
    for holes_on_the_left, is_tileable in (0, True), (1, True), (2, False):
        mask = np.ones((30, 61), bool)
        mask[:, 30] = np.arange(30) == 12
        mask[4, [4, 9][:holes_on_the_left]] = False
        mask[4, [40, 45][: (1 - holes_on_the_left) % 3]] = False
        if is_tileable:
            assert naive.covers_exactly(Region(mask).tile().ids[:], mask)
        else:
            error = refusal(Region(mask))
            assert "is through row 12 and column 30. That part has 898 cells" in str(error)
            assert error.window in (np.s_[0:30, 0:31], np.s_[0:30, 30:61])


def test_a_door_refutes_a_room_too_large_for_any_window():
    mask = np.ones((2400, 4804), bool)
    mask[:, 2400] = np.arange(2400) == 1200
    mask[9, [9, 99, 3000, 3009][: 2 + (mask.sum() - 2) % 3]] = False
    assert "That part has 5759998 cells" in str(refusal(Region(mask)))


@pytest.mark.parametrize("width", [2, 3, 4])
def test_long_strips_are_always_decided(width, monkeypatch):
    monkeypatch.setattr(repair, "_FIRST_CONFLICTS", 3)  # so that the count must often decide
    rng, found = np.random.default_rng(width), []
    for _ in range(20):
        ids = tromino.tile((width, 300))
        mask = ~np.isin(ids, rng.integers(1, ids.max(), 2))
        if rng.random() < 0.5:  # move a gap
            mask.flat[[rng.choice(np.flatnonzero(cells)) for cells in (mask, ~mask)]] ^= True
        found.append(outcome(mask))
        assert found[-1] == (Region(mask).count() > 0)
    assert 0 < sum(found) < 20


@pytest.mark.parametrize("room", [5, 200])
def test_a_door_is_a_cut_whether_its_room_is_near_or_reaches_far(room):
    """The door's tile takes two cells of the room, whose area is 1 modulo 3."""
    mask = np.zeros((400, 700), bool)
    mask[:, :300] = mask[100 : 100 + room, 302 : 302 + room] = mask[102, 300:302] = True
    mask[-1, : mask.sum() % 3] = False
    with pytest.raises(Refuted) as caught:
        Problem(mask).try_cut((102, 301))
    assert caught.value.window == np.s_[100 : 100 + room, 302 : 302 + room]
    assert refusal(Region(mask)).window == np.s_[100 : 100 + room, 301 : 302 + room]


def test_a_cut_in_a_porous_board_is_judged_by_its_surroundings(monkeypatch):
    labelled, without = [], Problem._without
    monkeypatch.setattr(Problem, "_without", lambda *given: labelled.append(1) or without(*given))
    problem = Problem(masks.planted(300, 0.25))
    for cell in np.random.default_rng(0).integers(0, 300, (100, 2)).tolist():
        problem.try_cut(tuple(cell))
    assert 0 < len(labelled) < 20


@pytest.mark.slow
def test_a_vertex_cut_refutes_only_what_has_no_tiling():
    rng, refuted = np.random.default_rng(0), 0
    for _ in range(150):
        mask = np.ones((7, 13), bool)
        mask[:, 5:8] = rng.random((7, 3)) < 0.45
        mask[0, : mask.sum() % 3] = False
        try:
            Problem(mask).try_cut((3, 6))
        except Refuted as proof:
            window = proof.window
        else:
            continue
        refuted += 1
        assert not naive.can_cover(mask, window)
    assert 20 < refuted < 150


@pytest.mark.parametrize("seed", range(3))
def test_small_rooms_agree_with_the_count(seed):
    rng, found = np.random.default_rng(seed), []
    for _ in range(25):
        mask = np.ones((14, 22), bool)
        mask[7] = mask[:, [7, 15]] = False
        for _ in range(8):  # doors, which may form loops
            across, along = rng.integers(22), rng.integers(14)
            mask[(7, across) if rng.random() < 0.4 else (along, rng.choice([7, 15]))] = True
        mask[2, [2, 10][: mask.sum() % 3]] = False
        try:
            found.append(naive.covers_exactly(Region(mask).tile().ids[:], mask))
        except UntileableError:
            found.append(False)
        assert found[-1] == (Region(mask).count() > 0)
    assert 0 < sum(found) < 25


def test_a_long_obstacle_is_found():
    mask = np.zeros((5, 301), bool)
    mask[1:4] = True
    assert not outcome(mask)
    assert outcome(mask[:, :300])


def test_running_out_of_effort_is_no_refusal(monkeypatch):
    monkeypatch.setattr(repair, "_CONFLICTS_PER_EFFORT", 1)
    region = Region(mask := masks.packing(200))
    with pytest.raises(UndecidedError, match=r"round \(\d+, \d+\).*raise the effort from 1"):
        region.tile()
    assert naive.covers_exactly(region.tile(effort=10_000).ids[:], mask)
    with pytest.raises(InputError, match="effort must be at least 1"):
        region.tile(effort=0)


@linux_only
@pytest.mark.parametrize("job", ["Region(masks.packing(2048)).tile", "Region.rectangle(24).count"])
def test_ctrl_c_stops_a_search_and_its_threads(job):
    source = f"""
import signal, threading
from benchmarks import masks
from puzzlecore.tromino import Region
job = {job}
signal.signal(signal.SIGALRM, signal.default_int_handler)
signal.setitimer(signal.ITIMER_REAL, 0.4)
try:
    job(threads=2)
except KeyboardInterrupt:
    print("stopped", threading.active_count())
"""
    assert python(source, cwd=ROOT) == "stopped 1\n"
