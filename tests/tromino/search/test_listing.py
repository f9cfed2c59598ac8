import copy
import pickle
from itertools import islice

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from puzzlecore import InputError, TooLargeError
from puzzlecore._core import memory
from puzzlecore._cover.backtracking import listing
from puzzlecore._cover.frontier import counting as general
from puzzlecore.tromino import Region, RegionTiling, reference, verify
from puzzlecore.tromino._search.count import counting
from tests.tromino import naive


@pytest.fixture(params=[None, 2], ids=["alone", "steered"])
def patience(request, monkeypatch):
    if request.param:
        monkeypatch.setattr(listing, "_PATIENCE", request.param)
        monkeypatch.setattr(listing, "_PATIENCE_PER_CELL", 0)


def boards(region, **options):
    return [board for stack in region.tiling_stacks(**options) for board in stack.tolist()]


def shape_of(board):
    """Return what a tiling has in common with just its rotations and reflections."""
    board = np.array(board)
    board = board[board.any(axis=1)][:, board.any(axis=0)]
    images = (np.rot90(side, turns) for side in (board, board.T) for turns in range(4))
    return min([tile for tile in naive.groups(image) if image[tile[0]]] for image in images)


def disc(side):
    square = (2 * np.arange(side) - side + 1) ** 2
    return Region(square[:, None] + square <= side * side).cover().region


@given(rows=st.integers(2, 6), cols=st.integers(2, 6), seed=st.integers(0, 10**6))
def test_the_tilings_are_those_of_the_reference(patience, rows, cols, seed):
    random, mask = np.random.default_rng(seed), np.ones((rows, cols), bool)
    mask.flat[random.choice(mask.size, mask.size % 3 + 3 * (seed % 2) * (mask.size > 8), False)] = 0
    assert sorted(boards(Region(mask))) == sorted(reference.tilings(mask.tolist()))


@pytest.mark.parametrize(
    "region",
    [
        Region.rectangle(6),
        Region.rectangle((4, 6)),
        Region.rectangle(5, [(2, 2)]),
        Region.rectangle(7, [(1, 1)]),
        Region.rectangle(7, [(0, 3)]),
        Region.rectangle((6, 5), [(0, 0), (0, 1), (1, 0)]),
        Region.rectangle(6, [(0, 0), (0, 1), (1, 0), (5, 5), (5, 4), (4, 5)]),
        Region(np.pad(np.ones((6, 6), bool), ((1, 0), (0, 4)))),
        Region(["###..###", "###..###"]),
    ],
)
def test_distinct_gives_one_of_each_shape(patience, region):
    every, distinct = reference.tilings(region.mask().tolist()), boards(region, distinct=True)
    assert all(board in every for board in distinct)
    shapes = {str(shape_of(board)) for board in every}
    assert sorted(str(shape_of(board)) for board in distinct) == sorted(shapes)
    assert len(reference.tilings(region.mask().tolist(), distinct=True)) == len(shapes) > 0
    assert region.count(distinct=True) == len(shapes)


def test_a_long_list_has_each_tiling_once():
    region = Region.rectangle((6, 12))
    stack = np.concatenate(list(region.tiling_stacks())).astype(np.uint8)
    assert len({board.tobytes() for board in stack}) == len(stack) == region.count()
    assert verify(stack.reshape(-1, 12) + 100 * (np.arange(6 * len(stack))[:, None] // 6 % 2))


def test_tilings_and_stacks_agree():
    region = Region(["..####", "..####", "######", "######", ".####."])
    for distinct in False, True:
        listed = [tiling.ids[:].tolist() for tiling in region.tilings(distinct=distinct)]
        assert listed == boards(region, distinct=distinct) != []


def test_a_listed_tiling_is_like_any_other():
    region = Region(["##..#", "#..##"])
    found = region.tile()

    def listed():  # a new one each time, that nothing has laid out yet
        [tiling] = region.tilings()
        return tiling

    assert isinstance(listed(), RegionTiling)
    assert listed() == found == copy.deepcopy(listed())
    assert (hash(listed()), repr(listed())) == (hash(found), repr(found))
    assert pickle.dumps(listed()) == pickle.dumps(found)
    assert listed().picture().png() == found.picture().png()
    assert list(listed().tiles()) == list(found.tiles())
    assert (listed().region, listed().cells_left, listed().least_left) == (region, 0, 0)
    assert np.array_equal(listed(), found)
    assert verify(listed(), numbered=True)
    assert not hasattr(listed(), "colour")


def test_tilings_can_be_kept_and_told_apart():
    assert len(set(Region.rectangle(6).tilings())) == 162


def test_a_board_that_is_all_hole_has_one_tiling():
    assert boards(Region.rectangle(1, [(0, 0)]), distinct=True) == [[[0]]]
    assert Region.rectangle(1, [(0, 0)]).count(distinct=True) == 1


def test_a_large_region_without_a_tiling_lists_nothing():
    assert list(Region.rectangle(2**32).tilings()) == []
    assert list(Region.rectangle(300, [(298, 299), (299, 298), (0, 0)]).tilings()) == []


@pytest.mark.parametrize("distinct", [False, True])
@pytest.mark.parametrize("make", [lambda: Region.rectangle((100, 99)), lambda: disc(80)])
def test_the_tilings_of_a_large_region_keep_coming(make, distinct):
    region = make()
    some = list(islice(region.tilings(distinct=distinct), 0, 20_000, 500))
    assert len(set(some)) == 40
    assert np.array_equal(some[0].codes[:], region.tile().codes[:])
    assert all(verify(tiling.ids, region=region, numbered=True) for tiling in some)


def test_a_region_on_which_backtracking_alone_is_lost():
    """The band lies across the order of the search, so a bad choice shows a hundred tiles later."""
    diagonals = np.indices((120, 120)).sum(axis=0)
    region = Region((diagonals >= 115) & (diagonals < 120) | (diagonals >= 237)).cover().region
    some = set(islice(region.tilings(), 8))
    assert len(some) == 8
    assert all(verify(tiling.ids, region=region) for tiling in some)


def test_what_will_not_fit_is_refused_at_the_call():
    with pytest.raises(TooLargeError, match="listing the tilings of a 2\\^20 board"):
        Region.rectangle(2**20, [(0, 0)]).tilings()
    with pytest.raises(InputError, match="effort"):
        Region.rectangle(6).tiling_stacks(effort=0)


def symmetric(mask, image):
    """Cut out of a square mask the images of its holes."""
    for _ in range(3):
        mask = mask & image(mask)
    return mask


SYMMETRIES = {
    "quarter turn": np.rot90,
    "half turn": np.flip,
    "mirror": np.fliplr,
    "diagonal": np.transpose,
    "two mirrors": lambda mask: np.fliplr(mask) & np.flipud(mask),
    "two diagonals": lambda mask: mask.T & np.flip(mask),
    "all": lambda mask: np.rot90(mask) & mask.T,
}


@pytest.mark.parametrize("image", SYMMETRIES.values(), ids=SYMMETRIES)
def test_the_distinct_count_is_the_length_of_the_distinct_list(image):
    random, counts = np.random.default_rng(0), []
    for side in [4, 5, 6, 7, 8] * 30:
        mask = symmetric(random.random((side, side)) > 0.07, image)
        region = Region(np.pad(mask, ((1, 0), (0, 2))))
        counts.append(region.count(distinct=True))
        assert counts[-1] == sum(map(len, region.tiling_stacks(distinct=True)))
    assert len(set(counts)) > 4


def test_the_distinct_count_of_a_long_strip():
    """A tiling of 3 by 2n is a word of n bits, which a symmetry reverses, complements, or both."""
    n = 1000
    expected = (2**n + 2 * 2 ** (n // 2)) // 4
    assert Region.rectangle((3, 2 * n)).count(distinct=True) == expected
    assert Region.rectangle((2 * n, 3)).count(distinct=True) == expected


def test_a_distinct_count_that_a_rule_settles_has_no_limit():
    assert Region.rectangle(2**32).count(distinct=True) == 0
    assert Region.rectangle((3, 2**31 + 1)).count(distinct=True) == 0


@pytest.mark.parametrize(
    ("shape", "cause"),
    [((24, 390), "hours"), (3000, "3000x3000"), ((6, 3 << 20), "past the limit")],
)
def test_a_distinct_count_is_refused_before_anything_is_counted(monkeypatch, shape, cause):
    monkeypatch.delattr(counting, "count")
    with pytest.raises(TooLargeError, match=cause):
        Region.rectangle(shape).count(distinct=True)


@pytest.mark.parametrize(
    ("module", "side", "cause"), [(memory, 24, "and 0 .* is free"), (general, 6, "more memory")]
)
def test_a_distinct_count_that_outgrows_memory(monkeypatch, module, side, cause):
    monkeypatch.setattr(module, "free_memory", lambda: 0)
    with pytest.raises(TooLargeError, match=f"symmetric tilings needs .*{cause}"):
        Region.rectangle(side).count(distinct=True)
