"""Counts, lists, tilings, covers and samples, against known answers and the reference."""

from collections import Counter
from itertools import islice

import numpy as np
import pytest

from benchmarks import masks
from puzzlecore import TooLargeError, UndecidedError, UntileableError, tromino
from puzzlecore._cover.frontier import counting as frontier
from puzzlecore.polyomino import Puzzle, Tile, reference
from puzzlecore.polyomino._search import counting, exhaustive, finding
from tests.support import ROOT, linux_only, python, vectors

RING = ["#" * 8] * 3 + ["###..###"] * 2 + ["#" * 8] * 3
SETS = ["I2", "I1 L3", "I3 L3", "I2 L3", "L4 O4", "L4 J4", "tetrominoes", "I2 T4 P5", "I2 X5 U5"]


def random_puzzles(count, seed):
    """Yield a puzzle, and the arguments and the options of the reference."""
    rng = np.random.default_rng(seed)
    while count:
        inside = rng.random(rng.integers(2, 5, 2)) < rng.choice([0.85, 1])
        mask, names = ["".join(".#"[int(cell)] for cell in row) for row in inside], rng.choice(SETS)
        options = {
            "each": [None, None, 1, 2, (0, 1), (0, 2), (1, 3)][rng.integers(7)],
            "rotate": bool(rng.random() < 0.8),
            "reflect": names != "L4 J4" and bool(rng.random() < 0.7),
        }
        try:
            puzzle = Puzzle(mask, str(names), **options)
        except ValueError:
            continue
        count -= 1
        yield puzzle, (mask, [tile.drawing for tile in puzzle.tiles]), options


def outcome(call, otherwise):
    try:
        return call()
    except UntileableError:
        return otherwise


@pytest.mark.parametrize("row", vectors("polyominoes"), ids=lambda row: row["tiles"][:8])
def test_known_counts(row):
    puzzle = Puzzle(row["mask"], row["tiles"], each=row["each"])
    assert puzzle.count() == row["count"]
    if row["count"] < 10_000:
        assert len(set(puzzle.tilings())) == row["count"]
    assert bool(outcome(lambda: puzzle.verify(puzzle.tile()), False)) == (row["count"] > 0)


@pytest.mark.parametrize(
    ("region", "count"),
    [((6, 10), 2339), ((5, 12), 1010), ((4, 15), 368), ((3, 20), 2), (RING, 65)],
)
def test_published_pentomino_counts(region, count):
    puzzle = Puzzle(region, "pentominoes", each=1)
    assert puzzle.count(distinct=True) == count
    assert puzzle.count(threads=3) == count * (8 if region is RING else 4)


@pytest.mark.parametrize("order", [1, 2, 5, 12])
def test_the_aztec_diamond(order):
    reach = np.abs(2 * np.arange(2 * order) - 2 * order + 1)
    assert Puzzle(reach[:, None] + reach <= 2 * order, "I2").count() == 2 ** (
        order * (order + 1) // 2
    )


@pytest.mark.parametrize("engine", ["any", "frontier", "Algorithm X", "bitboard"])
def test_counts_and_lists_are_those_of_the_reference(monkeypatch, engine):
    if engine != "any":
        monkeypatch.setattr(counting, "_suits_the_frontier", lambda _: engine == "frontier")
        monkeypatch.setattr(exhaustive, "_LEAST_FILL", 0 if engine == "bitboard" else 2)
    counts = []
    for puzzle, arguments, options in random_puzzles(400, 0):
        boards = reference.tilings(*arguments, **options)
        assert outcome(puzzle.count, 0) == len(boards)
        listed = outcome(lambda: [tiling.ids.tolist() for tiling in puzzle.tilings()], [])  # noqa: B023
        assert sorted(listed) == sorted(boards)
        assert outcome(lambda: puzzle.sample(seed=1).ids.tolist(), None) in (boards or [None])  # noqa: B023
        counts.append(len(boards))
    assert np.count_nonzero(counts) > 60


@pytest.mark.parametrize("piece_work", [7, 1 << 21])
def test_the_bitboard_and_algorithm_x_find_the_same_tilings(monkeypatch, piece_work):
    monkeypatch.setattr(exhaustive, "_PIECE_WORK", piece_work)
    far_apart = np.zeros((40, 4), bool)  # by more than the bitboard's word
    far_apart[:3] = far_apart[-2:] = True
    puzzles = [
        Puzzle(far_apart, "I1 I2 I3 L4 P5 U5", each=1),
        Puzzle((3, 10), "pentominoes", each=(0, 1)),
        Puzzle((5, 4), "L5 P5 U5 V5 Y5 I5", each={"U5": 1} | {f"{k}5": (0, 1) for k in "LPVYI"}),
        Puzzle(["###", ".#."], "T4", each=1),
        Puzzle((8, 7), [Tile(["#" * 6] * 7), Tile(["#" * 7] + ["#"] * 7)], each=1),  # spans a word
    ]
    for puzzle in puzzles:
        found = {}
        for fill in 0, 2:
            monkeypatch.setattr(exhaustive, "_LEAST_FILL", fill)
            engine = type(exhaustive._fastest_search(puzzle._problem)).__name__
            found[engine] = sorted(tiling.ids.tolist() for tiling in puzzle.tilings())
            assert puzzle.count(threads=2) == len(found[engine]) > 0
        assert found["Bitboard"] == found["Search"]


def test_a_demanded_tile_that_fits_nowhere_leaves_no_tiling():
    puzzle = Puzzle((1, 4), "I4 S4", each={"I4": (0, 1), "S4": 1})
    assert puzzle.count() == len(list(puzzle.tilings())) == 0


def partition(board):
    board = np.asarray(board)
    rows, cols = np.nonzero(board)
    board = board[rows.min() : rows.max() + 1, cols.min() : cols.max() + 1]
    return frozenset(
        frozenset(map(tuple, np.argwhere(board == id).tolist())) for id in set(board[board > 0])
    )


def test_distinct_takes_one_of_each_set_of_images():
    reduced = 0
    for puzzle, arguments, options in random_puzzles(500, 1):
        if not (options["rotate"] and options["reflect"]) and puzzle.tiles[-1].name != "J4":
            continue
        if not options["rotate"] or not (boards := reference.tilings(*arguments, **options)):
            continue

        def images(board):
            return frozenset(
                partition(np.rot90(b, k)) for b in (board, np.transpose(board)) for k in range(4)
            )

        classes = set(map(images, boards))
        listed = [images(tiling.ids) for tiling in puzzle.tilings(distinct=True)]
        assert puzzle.count(distinct=True) == len(listed) == len(classes) == len(set(listed))
        reduced += len(classes) < len(boards)
    assert reduced > 20


def test_only_motions_that_keep_the_tiles_relate_tilings():
    assert Puzzle((2, 4), "L4").count(distinct=True) == 1
    assert Puzzle((4, 4), "L4", reflect=False).count(distinct=True) == 2
    assert Puzzle((2, 4), "L4 J4", reflect=False).count(distinct=True) == 1
    assert Puzzle((2, 4), "L4 J4", each={"L4": (0, 5)}, reflect=False).count(distinct=True) == 2


@pytest.mark.parametrize("method", [None, "_by_sweep", "_by_frontier", "_by_backtracking"])
def test_each_method_tiles_as_the_reference_decides(monkeypatch, method):
    for other in (
        {"_by_sweep", "_by_frontier", "_by_backtracking", "_by_blocks"} - {method} if method else ()
    ):
        monkeypatch.setattr(finding, other, lambda *_: None)
    monkeypatch.setattr(finding, "_STATES_PER_EFFORT", 1 << 16)
    decided = Counter()
    for puzzle, arguments, options in random_puzzles(300, 2):
        boards = reference.tilings(*arguments, **options)
        try:
            assert outcome(lambda: puzzle.tile().ids.tolist(), None) in (boards or [None])  # noqa: B023
            decided[bool(boards)] += 1
        except UndecidedError:
            assert method == "_by_sweep"  # which proves nothing
    assert min(decided[True], decided[False]) > 40


@pytest.mark.parametrize("has_frontier", [True, False])
def test_covers_are_best_and_proved(monkeypatch, has_frontier):
    if not has_frontier:
        monkeypatch.setattr(finding, "frontier_for", lambda *_: None)
    for puzzle, arguments, options in random_puzzles(250, 3):
        fewest, cover = reference.fewest_left(*arguments, **options), outcome(puzzle.cover, None)
        assert (cover and (cover.cells_left, cover.least_left)) == (
            None if fewest is None else (fewest, fewest)
        )
        if cover and cover.tile_count:
            assert not (cover.ids > 0)[~tromino.Region(arguments[0]).mask()].any()
            assert Puzzle(cover.ids > 0, puzzle.tiles, **options).verify(cover)


def test_the_l_alone_agrees_with_tromino():
    rng, counts = np.random.default_rng(4), []
    for _ in range(150):
        mask = rng.random(rng.integers(3, 10, 2)) > 0.08
        mask.flat[np.flatnonzero(mask)[: mask.sum() % 3]] = False
        region, puzzle = tromino.Region(mask), Puzzle(mask, "L3")
        counts.append(region.count())
        assert (puzzle.count(), puzzle.count(distinct=True)) == (
            counts[-1],
            region.count(distinct=True),
        )
        assert (outcome(puzzle.tile, None) is None) == (outcome(region.tile, None) is None)
        assert puzzle.cover().cells_left == region.cover().cells_left
        labels = region.cover().ids[:] % rng.integers(3, 30)
        assert puzzle.verify(labels).valid == tromino.verify(labels, region=mask).valid
    assert 30 < np.count_nonzero(counts) < 140


def trimmed(mask, size):
    mask.flat[np.flatnonzero(mask)[: mask.sum() % size]] = False
    return mask


@pytest.mark.parametrize(
    ("region", "tiles", "each"),
    [
        (trimmed(masks.disc(200), 3), "trominoes", None),
        (trimmed(masks.disc(200), 4), "tetrominoes", None),
        (trimmed(masks.disc(200), 5), "pentominoes", None),
        (trimmed(masks.disc(100), 6), "hexominoes", None),
        (trimmed(masks.disc(60), 5), "P5", None),
        (masks.planted(200, 0.1), "L3", None),
        (masks.aztec(200), "dominoes", None),
        ((400, 200), "T4", None),
        ((100, 100), "Y5", None),
        ((99, 100), "I3", None),
        ((40, 50), "tetrominoes", 100),
        ((30, 40), "pentominoes", 20),
        ((14, 15), "hexominoes", (0, 2)),
        ((101, 101), "I1 L3", {"I1": 1}),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_large_regions_are_tiled(region, tiles, each):
    puzzle = Puzzle(region, tiles, each=each)
    assert puzzle.verify(tiling := puzzle.tile(threads=1))
    assert puzzle.tile(threads=3) == tiling


def test_dominoes_across_and_down_may_be_limited_apart():
    tiles = [Tile("##", "across"), Tile(["#", "#"], "down")]
    puzzle = Puzzle(6, tiles, each={"down": 8}, rotate=False)
    assert np.count_nonzero(puzzle.tile().kinds == 1) == 16


def test_a_domino_cover_is_a_maximum_matching():
    rng = np.random.default_rng(5)
    for _ in range(60):
        mask = rng.random((12, 12)) > rng.uniform(0, 0.4)
        cover = Puzzle(mask, "I2").cover()
        problem = Puzzle(mask, "I2")._problem
        engine, budgets = finding.frontier_for(problem, finding.Settings(level=9))
        assert (
            cover.cells_left
            == cover.least_left
            == engine.cheapest(np.ones(problem.area), budgets)[1].sum()
        )
        assert Puzzle(cover.ids > 0, "I2").verify(cover)


@pytest.mark.parametrize(
    ("region", "tiles", "each", "reason"),
    [
        (
            tromino.Region.rectangle(8, [(0, 0), (7, 7)]),
            "I2",
            None,
            "chessboard.* 30 black cells and 32 white, but each tile covers 1 black and 1 white",
        ),
        (10, "T4", None, "each of the 25 tiles covers 1 or 3 black"),
        (10, "I4", None, "modulo 4 black. The region has 26 black cells"),
        (10, "L4", None, "whose row is 0 modulo 2"),
        ((4, 5), "tetrominoes", 1, "chessboard.* 10 black.* from 9 to 11 in steps of 2"),
        (5, "I2", None, "25 cells, which is not a multiple of 2"),
        ((1, 7), "I3 I5", None, "7 cells, which tiles of 3 or 5 cells cannot add up to"),
        (8, "pentominoes", 1, "64 cells, but the tiles have only 60"),
        (["###", "#.#", "##.", "#.."], "O4", None, r"no tile fits on the cell \(0, 0\)"),
        (["###.###"], "I2", None, r"holds \(0, 0\).* cut off"),
        (["#..#", "####", "#..#"], "I2", None, "2 cells of one colour.* only 1 neighbour"),
        ((2, 30), "pentominoes", 1, "every way"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_refusal_gives_its_reason(region, tiles, each, reason):
    with pytest.raises(UntileableError, match=reason):
        Puzzle(region, tiles, each=each).tile()


def test_a_local_obstacle_in_a_large_region_is_found():
    mask = np.pad(np.ones((100, 100), bool), ((0, 3), (0, 0)))
    mask[100:, 50] = mask[101, 49:52] = True
    with pytest.raises(UntileableError, match="cannot all be covered") as refusal:
        Puzzle(trimmed(mask, 3), "trominoes").tile()
    assert refusal.value.window[0].stop > 100


def test_running_out_of_effort_is_no_refusal(monkeypatch):
    monkeypatch.setattr(finding, "_STATES_PER_EFFORT", 1)
    puzzle = Puzzle((3, 20), "pentominoes", each=1)
    with pytest.raises(UndecidedError, match="raise the effort from 1"):
        puzzle.tile()
    assert puzzle.verify(puzzle.tile(effort=10_000))


def assert_uniform(tilings, count):
    seen, fair = Counter(tilings), len(tilings) / count
    assert len(seen) == count
    chi_squared = sum((times - fair) ** 2 / fair for times in seen.values())
    assert abs(chi_squared - (count - 1)) < 4 * (2 * (count - 1)) ** 0.5


@pytest.mark.parametrize(
    "puzzle",
    [
        Puzzle(4, "I2"),
        Puzzle((2, 4), "I1 I2"),
        Puzzle(4, "tetrominoes"),
        Puzzle(3, "I1 I2", each={"I1": 3}),
    ],
    ids=["dominoes", "two sizes", "tetrominoes", "limited"],
)
def test_samples_and_shuffles_are_uniform(puzzle):
    count, start = puzzle.count(), puzzle.tile()
    assert_uniform([puzzle.sample(seed=seed) for seed in range(12 * count)], count)
    assert_uniform([start.shuffle(seed=seed) for seed in range(12 * count)], count)


def test_a_seed_varies_a_large_tiling_repeatably():
    for puzzle in Puzzle(40, "I2"), Puzzle(40, "tetrominoes"):
        one, other = puzzle.tile(seed=1), puzzle.tile(seed=2)
        assert puzzle.tile(seed=1) == one != other
        assert puzzle.verify(one)


def test_an_endless_list_starts_at_once():
    puzzle = Puzzle(40, "tetrominoes")
    first = list(islice(puzzle.tilings(), 2000))
    assert len(set(first)) == 2000
    assert puzzle.verify(first[-1])


def test_large_tiles_are_counted_by_backtracking():
    slab = Tile(np.ones((4, 8), bool))
    assert Puzzle(24, [slab]).count() == Puzzle(6, "I2").count() == 6728


def test_what_is_too_large_is_refused(monkeypatch):
    for job in Puzzle(30, "pentominoes").count, Puzzle(100, "I2").sample:
        with pytest.raises(TooLargeError, match="too wide"):
            job()
    with pytest.raises(TooLargeError, match=f"at most {exhaustive.MAX_CELLS}"):
        Puzzle((40, 50), "tetrominoes", each=100).tilings()
    with pytest.raises(TooLargeError, match="past the limit"):
        Puzzle(2**20, "I2")
    monkeypatch.setattr(frontier, "free_memory", lambda: 1 << 20)
    with pytest.raises(TooLargeError, match="more memory than is free"):
        Puzzle(12, "tetrominoes").count()


@linux_only
@pytest.mark.parametrize(
    "job",
    [
        "Puzzle(24, 'I2').count",
        "Puzzle((5, 18), 'pentominoes', each=(0, 2)).count",
        "Puzzle((4, 17), 'pentominoes O4 I4', each=1).count",
        "Puzzle(200, 'pentominoes').tile().shuffle",
    ],
)
def test_ctrl_c_stops_a_search_and_its_threads(job):
    source = f"""
import signal, threading
from puzzlecore.polyomino import Puzzle
job = {job}
signal.signal(signal.SIGALRM, signal.default_int_handler)
signal.setitimer(signal.ITIMER_REAL, 0.5)
try:
    job()
except KeyboardInterrupt:
    print("stopped", threading.active_count())
"""
    assert python(source, cwd=ROOT) == "stopped 1\n"
