"""Polyominoes, against xcover, a hashed frontier in C, and SciPy's matching."""

from functools import partial

import numpy as np
import pytest

from benchmarks import masks
from benchmarks.harness import COMPILED, OTHER, THREADS, Rival, peer
from benchmarks.test_listing import length
from puzzlecore.polyomino import Puzzle, Tile
from puzzlecore.tromino import Region

CALENDAR = ["######.", "######.", "#######", "#######", "#######", "#######", "###...."]
PIECES = ["L5 N5 P5 U5 V5 Y5 Z5", Tile(["###", "###"], "O6")]


def without(rows, *cells):
    mask = Region(rows).mask()
    mask[tuple(np.transpose(cells))] = False
    return mask


def xcover(puzzle, **options):
    """It is given the same placements, and an item for each tile."""

    def prepare():
        from xcover import covers

        next(covers([[1]]))  # compiles it
        problem = puzzle._problem
        kinds = (problem.quotas.kinds + problem.area).tolist()
        rows = [
            [*set(row), kind] for row, kind in zip(problem.placements.tolist(), kinds, strict=True)
        ]
        return lambda: length(covers(rows))

    return peer("xcover", "xcover", prepare, **options)


def test_count_a_box(race, scaled):
    shape = scaled((6, 10), (3, 20))
    count = lambda: Puzzle(shape, "pentominoes", each=1).count(threads=1)  # noqa: E731
    rival = xcover(Puzzle(shape, "pentominoes", each=1), faster=50)
    race("Count the pentomino tilings of {}×{}".format(*shape), count, [rival], headline=True)


def test_count_on_threads(race, scaled):
    if THREADS < 2:
        pytest.skip("needs two cores")
    count = Puzzle(shape := scaled((6, 10), (3, 20)), "pentominoes", each=1).count
    rival = Rival("one thread", OTHER, partial(count, threads=1))
    race("Count those of {}×{}, 2 threads".format(*shape), partial(count, threads=2), [rival])


@pytest.mark.parametrize(
    ("name", "region", "tiles"),
    [
        ("the pentominoes on 5×12", (5, 12), "pentominoes"),
        (
            "the pentominoes on 8×8 less its centre",
            without(["#" * 8] * 8, (3, 3), (3, 4), (4, 3), (4, 4)),
            "pentominoes",
        ),
        ("a calendar puzzle", without(CALENDAR, (0, 0), (2, 0)), PIECES),
    ],
    ids=["box", "ring", "calendar"],
)
def test_list(race, scaled, name, region, tiles):
    if tiles == "pentominoes" and scaled(False, True):
        pytest.skip("is too long for a quick run")
    puzzle = Puzzle(region, tiles, each=1)
    race(
        f"List the tilings of {name}", lambda: length(puzzle.tilings()), [xcover(puzzle, faster=20)]
    )


@pytest.mark.parametrize(
    ("tiles", "sides", "bits"), [("tetrominoes", (10, 6), 21), ("dominoes", (20, 8), 19)]
)
def test_frontier(race, scaled, compiled, tiles, sides, bits):
    """The rival's tables are made beforehand, at the size that suits them."""
    side = scaled(*sides)
    steps = [np.subtract(shape, shape[0]) for shape in Puzzle(1, tiles)._problem.tiles.shapes]
    shapes = [
        [sum(1 << (own @ (side, 1))), -own[:, 1].min(), own[:, 1].max(), own[:, 0].max()]
        for own in steps
    ]
    shapes, total = np.array(shapes, np.uint64), np.zeros(3, "<u8")
    tables, lists = np.zeros((2 << bits, 4), np.uint64), np.zeros(2 << bits, np.uint32)

    def loop():
        compiled(
            "count_by_frontier", side, shapes, len(shapes), tables, lists, bits, total, result=None
        )
        return int.from_bytes(total.tobytes(), "little")

    rival = Rival("C loop", COMPILED, loop, faster=2)
    race(
        f"Count the tilings of {side}×{side} by {tiles}",
        lambda: Puzzle(side, tiles).count(),
        [rival],
    )


def chessboard_graph(mask):
    """Return the black end and the white end of each edge, each colour numbered from 0."""
    is_black = np.indices(mask.shape).sum(axis=0) % 2 == 0
    blacks, whites = (np.cumsum(mask & own).reshape(mask.shape) for own in (is_black, ~is_black))
    numbers = np.pad((np.where(is_black, blacks, whites) * mask).astype(np.int32), 1) - 1
    rows, cols = np.nonzero(np.pad(mask & is_black, 1))
    beside = numbers[rows[:, None] + (-1, 0, 0, 1), cols[:, None] + (0, -1, 1, 0)]
    return np.nonzero(beside >= 0)[0].astype(np.int32), beside[beside >= 0]


def by_matching(mask):
    from scipy.sparse import csgraph, csr_array

    ends = chessboard_graph(mask)
    graph, area = csr_array((np.ones(len(ends[0]), bool), ends)), mask.sum()
    return lambda: area - 2 * np.count_nonzero(csgraph.maximum_bipartite_matching(graph) >= 0)


def by_flow(mask):
    from scipy.sparse import csgraph, csr_array

    blacks, whites = chessboard_graph(mask)
    blacks, whites = blacks + 2, whites + blacks.max() + 3  # after the source and the sink
    each_black, each_white = np.unique(blacks), np.unique(whites)
    tails = np.concatenate([np.zeros_like(each_black), blacks, each_white])
    heads = np.concatenate([each_black, whites, np.ones_like(each_white)])
    graph = csr_array((np.ones_like(tails), (tails, heads)), shape=(whites.max() + 1,) * 2)
    return lambda: mask.sum() - 2 * csgraph.maximum_flow(graph, 0, 1).flow_value


@pytest.mark.parametrize(
    ("name", "sides", "rival"), [("disc", (2048, 256), by_matching), ("caves", (512, 64), by_flow)]
)
def test_dominoes(race, scaled, name, sides, rival):
    """SciPy's matching stalls on caves, even of 128², so there its maximum flow stands in."""
    mask = getattr(masks, name)(side := scaled(*sides))
    scipy = peer("scipy", "SciPy", partial(rival, mask), faster=3)
    puzzle = Puzzle(mask, "dominoes")
    race(f"Cover {side}² {name} with dominoes", lambda: puzzle.cover().cells_left, [scipy])


@pytest.mark.parametrize(
    ("tiles", "size"), [("trominoes", 3), ("tetrominoes", 4), ("pentominoes", 5)]
)
def test_large_discs(race, scaled, tiles, size):
    def disc(side):
        mask = masks.disc(side)
        mask.flat[np.flatnonzero(mask)[: mask.sum() % size]] = False
        return mask

    def tile(mask):
        return Puzzle(mask, tiles).tile(threads=1)

    mask, small = disc(side := scaled(1024, 64)), disc(side // 2)
    assert Puzzle(mask, tiles).verify(tile(mask))
    per_cell = Rival(
        f"{side // 2}², per cell",
        OTHER,
        partial(tile, small),
        Puzzle(small, tiles).verify,
        1 / 4,
        2,
    )
    race(f"Tile a {side}² disc with {tiles}", partial(tile, mask), [per_cell])
