import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from puzzlecore._cover.backtracking.first_cell import Backtracker, Representatives
from puzzlecore._cover.symmetry import symmetries


def padded(tiles):
    return np.array([[*tile, *tile, *tile, *tile][:4] for tile in tiles], np.int32).reshape(-1, 4)


def covers(tiles, cells):
    """Yield the exact covers, branching on the last cell where the engine takes the first."""
    if not cells:
        yield frozenset()
        return
    for number, tile in enumerate(tiles):
        if max(cells) in tile and cells.issuperset(tile):
            for rest in covers(tiles, cells.difference(tile)):
                yield rest | {number}


def random_tiles(seed, cell_count, spread):
    """Make tiles of 1 to 4 cells that lie near each other, among which there is a cover."""
    random = np.random.default_rng(seed)
    cuts = np.cumsum(random.integers(1, 5, cell_count))
    tiles = [part.tolist() for part in np.split(np.arange(cell_count), cuts[cuts < cell_count])]
    for _ in range(min(2 * cell_count, 40)):
        cells = random.integers(cell_count) + random.integers(0, spread, random.integers(1, 5))
        tiles.append(list(dict.fromkeys((cells % cell_count).tolist())))
    return tiles


def all_batches(search, steps=1 << 20):
    while not search.is_done:
        yield search.next_batch(steps)


def as_sets(batches):
    return [frozenset(row) - {-1} for batch in batches for row in batch.tolist()]


@given(seed=st.integers(0, 10**6), cell_count=st.integers(1, 14), steps=st.sampled_from([1, 999]))
def test_each_cover_comes_once_with_tiles_of_any_size(seed, cell_count, steps):
    tiles = random_tiles(seed, cell_count, 5)
    found = as_sets(all_batches(Backtracker(padded(tiles), cell_count), steps))
    assert len(found) == len(set(found)) > 0
    assert set(found) == set(covers(tiles, frozenset(range(cell_count))))


@pytest.mark.parametrize("gap", [62, 63, 64, 65, 66, 130])
def test_states_that_differ_only_far_ahead_are_told_apart(gap):
    """Cell 0 may take the last cell with it. If it does not, the cell before that must."""
    last = gap + 1
    tiles = [[0], [0, last], [gap], [gap, last], *([cell] for cell in range(1, gap))]
    found = as_sets(all_batches(Backtracker(padded(tiles), last + 1)))
    assert sorted(sorted(cover)[:2] for cover in found) == [[0, 3], [1, 2]]


@given(seed=st.integers(0, 10**6), cell_count=st.integers(1, 12), steps=st.integers(1, 4))
def test_steering_at_any_moment_loses_and_repeats_nothing(seed, cell_count, steps):
    tiles = random_tiles(seed, cell_count, 5)
    expected = list(covers(tiles, frozenset(range(cell_count))))
    search, batches = Backtracker(padded(tiles), cell_count), []
    for batch in all_batches(search, steps):
        batches.append(batch)
        if not len(batch) and (laid := search.barren_branch()) is not None:
            rests = [cover.difference(laid) for cover in expected if cover.issuperset(laid)]
            if rests:
                search.follow(np.array(list(rests[seed % len(rests)])))
            else:
                search.abandon()
    assert sorted(map(sorted, as_sets(batches))) == sorted(map(sorted, expected))


def test_far_more_covers_than_the_log_holds():
    """Cutting a line into ones and twos: the count is a Fibonacci number."""
    tiles = [[cell] for cell in range(27)] + [[cell, cell + 1] for cell in range(26)]
    found = np.concatenate(list(all_batches(Backtracker(padded(tiles), 27))))
    cells = np.array([sum(1 << cell for cell in tile) for tile in tiles] + [0])
    assert (cells[found].sum(axis=1) == 2**27 - 1).all()
    twos = np.where(found >= 27, 1 << (found - 27).clip(0), 0).sum(axis=1)
    assert len(found) == len(np.unique(twos)) == 317_811


def test_no_placements():
    assert as_sets(all_batches(Backtracker(padded([]), 0))) == [frozenset()]
    assert as_sets(all_batches(Backtracker(padded([]), 3))) == []


def test_one_of_each_mirrored_pair_is_picked_and_the_first_always():
    tiles = [[cell] for cell in range(7)] + [[cell, cell + 1] for cell in range(6)]
    found = np.concatenate(list(all_batches(Backtracker(padded(tiles), 7))))
    for first in found:
        picked = Representatives(padded(tiles), symmetries(np.ones((1, 7), bool)), first)
        sizes = [[len(tiles[n]) for n in row if n >= 0] for row in picked.among(found)]
        assert len(sizes) == len({tuple(min(row, row[::-1])) for row in sizes}) == (21 + 3) // 2
        assert len(picked.among(first[None])) == 1


@pytest.mark.parametrize(
    ("rows", "count"),
    [("##/##", 8), ("###/###", 4), ("##./.##", 2), ("###/.#.", 2), ("#./##", 2), ("###/#..", 1),
     (".#../.###/###./..#.", 4)],
)  # fmt: skip
def test_symmetries_keep_all_distances_wherever_the_cells_lie(rows, count):
    mask = np.pad([[mark == "#" for mark in row] for row in rows.split("/")], ((1, 4), (3, 0)))
    cells, group = np.argwhere(mask), symmetries(mask)
    distances = ((cells[:, None] - cells) ** 2).sum(axis=2)
    assert group[0].tolist() == list(range(len(cells)))
    assert len(group) == len(np.unique(group, axis=0)) == count
    assert all((distances[images][:, images] == distances).all() for images in group)
