"""Easy regions are decided, however they are turned."""

import numpy as np
import pytest

from benchmarks import masks
from puzzlecore import UntileableError, tromino
from puzzlecore.tromino import Region
from puzzlecore.tromino._search.sweep import repair
from tests.data import stalls
from tests.tromino import naive


def turned(size, holes):
    shape = np.broadcast_to(size, 2)
    for flips in np.ndindex(2, 2):
        places = np.where(flips, shape - 1 - holes, holes)
        for step in 1, -1:
            yield Region.rectangle(tuple(shape[::step].tolist()), places[:, ::step])


def round_a_hole(region):
    row, col = region._cells.first_gap()
    return np.s_[max(0, row - 60) : row + 60, max(0, col - 60) : col + 60]


@pytest.mark.parametrize("side", [202, 1000, 5002, 2**32])
def test_a_ragged_wall_is_tiled(side):
    for region in turned(side, stalls.ragged_wall()):
        assert tromino.verify(region.tile(), window=round_a_hole(region))


def test_a_board_that_is_cut_in_two_leaves_each_sides_surplus():
    (rows, cols), holes = stalls.cut_in_two()
    best = rows * holes[0][1] % 3 + rows * (cols - holes[0][1] - 1) % 3
    for region in turned((rows, cols), holes):
        cover = region.cover()
        assert cover.cells_left == cover.least_left == best
        assert tromino.verify(cover, window=round_a_hole(region))


@pytest.mark.parametrize("side", [99, 299])
def test_a_snake_is_refused(side):
    for mask in naive.orientations(stalls.snake(side)):
        with pytest.raises(UntileableError):
            Region(mask).tile()


def test_clusters_are_covered():
    side, holes = stalls.clusters()
    cover = Region.rectangle(side, holes).cover()
    assert 0 < cover.cells_left == cover.least_left
    for row, col in holes[::2000].tolist():
        assert tromino.verify(cover, window=np.s_[row - 40 : row + 40, col - 40 : col + 40])


@pytest.mark.parametrize("loops", [0, 20])
def test_mazes_are_decided_as_they_are_counted(loops):
    for seed in range(6):
        region = Region(mask := masks.maze(100, loops=loops, seed=seed))
        try:
            assert naive.covers_exactly(region.tile().ids[:], mask)
            assert region.count() > 0
        except UntileableError:
            assert region.count() == 0


def test_restarts_alone_repair_a_stuck_cell(monkeypatch):
    restarts, by_restart = [], repair.Repairs._by_restart

    def recorded(*arguments):
        restarts.append(by_restart(*arguments))
        return restarts[-1]

    monkeypatch.setattr(repair.Repairs, "_by_cdcl", lambda *_, **__: None)
    monkeypatch.setattr(repair.Repairs, "_by_frontier", lambda *_: False)
    monkeypatch.setattr(repair.Repairs, "_by_restart", recorded)
    mask = masks.planted(300, 0.25)
    tiling = Region(mask).tile(threads=1)
    assert naive.covers_exactly(tiling.ids[:], mask)
    assert any(restarts)
    assert Region(mask).tile(threads=2) == tiling
