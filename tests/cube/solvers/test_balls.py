"""The optimal search's tables: that they change no answer, and when they are built."""

import math
import shutil
import threading
from contextlib import contextmanager
from functools import cache, partial

import numpy as np
import pytest

from puzzlecore import TooLargeError, cube
from puzzlecore._core import memory, progress
from puzzlecore._io import cache as disk
from puzzlecore.cube import Cube
from puzzlecore.cube._solvers.branches import BranchedSearch
from puzzlecore.cube._solvers.cubies import group, partitions
from puzzlecore.cube._solvers.states import read
from puzzlecore.cube._solvers.tables import ball_cache, balls, large_tables, table_cache
from puzzlecore.cube._solvers.tables.balls import Shape
from puzzlecore.cube._solvers.tables.lookups import Ball
from tests.support import cli, vectors

[DEFAULT] = balls.within(table_cache.DEFAULT_MEMORY)


@cache
def bytes_of(shape):
    return balls.build(shape, threads=2)


def search_of(state, tables):
    return BranchedSearch(read(state.stickers[None], 3)[0], tables, math.inf, threads=1)


@pytest.mark.parametrize("size", [35, 70, 315])
def test_a_partition_follows_the_corners(size):
    tables, rng = partitions.partition(size), np.random.default_rng(size)

    def value(cubies):
        return tables.of_code[partitions.diagonals()[cubies[:8] % 20] @ 4 ** np.arange(8)]

    state, seen = group.SOLVED, set()
    assert tables.move_table[tables.solved, [0, 9]].tolist() == [tables.solved] * 2  # U and D
    for move in rng.integers(18, size=5000):
        before, state = value(state), state[group.moves()[move]]
        assert value(state) == tables.move_table[before, move]
        assert (
            value(group.conjugates(state)[move % 16]) == tables.conjugates[value(state), move % 16]
        )
        seen.add(before)
    assert len(seen) == len(tables.move_table) == size


@pytest.mark.parametrize(
    "shape",
    [
        Shape(35, 3, 7, 1),
        Shape(70, 2, 5, 1),
        pytest.param(Shape(315, 4, 6, 1), marks=pytest.mark.slow),
        pytest.param(DEFAULT, marks=pytest.mark.slow),
    ],
    ids=str,
)
def test_a_ball_changes_no_solution(large_memory, shape):
    ball, large = Ball(shape, bytes_of(shape)), table_cache.large(large_memory)
    known = [row for row in vectors("optimal") if row["n"] == 3 and 0 < row["optimal"] <= 12]
    scrambles = [row["moves"] for row in known] + [cube.scramble(3, 10, seed=s) for s in range(60)]
    for moves in scrambles:
        state = Cube(3).apply(moves)
        length = cube.solve(state, optimal=True).count()
        expected = search_of(state, large).optimal(length, "")
        assert len(expected) == length
        assert search_of(state, large).optimal(length, "", ball) == expected
    assert search_of(state, table_cache.small()).optimal(length, "", ball) == expected


@pytest.mark.slow
def test_the_default_ball_halves_the_work(large_memory):
    state, large = cube.random_state(3, seed=1), table_cache.large(large_memory)
    without, within = search_of(state, large), search_of(state, large)
    assert (
        without.optimal(14, "") is within.optimal(14, "", Ball(DEFAULT, bytes_of(DEFAULT))) is None
    )
    assert 2 * within.work < without.work


def test_threads_build_the_same_ball():
    shape = Shape(35, 3, 7, 1)
    assert np.array_equal(balls.build(shape, threads=1), bytes_of(shape))


def test_the_sizes(large_memory):
    assert large_memory.nbytes == large_tables.SIZE
    megabytes = [round(shape.memory() / 1e6) for shape in balls.SHAPES]
    assert megabytes == [308, 710, 1323, 2548]
    assert large_tables.SIZE + DEFAULT.memory_to_build() <= 512e6
    assert not balls.within(307e6)


@pytest.fixture
def builds(tmp_path, monkeypatch, use_tables):
    """Start with an empty cache, small balls and instant searches, and list the builds."""
    calls, shapes = [], [Shape(35, 1, 9, 3), Shape(35, 2, 9, 30)]

    def build(shape, threads):
        calls.append(shapes.index(shape))
        return np.full(shape.size(), 255, np.uint8)

    use_tables("large")
    monkeypatch.setenv(disk.VARIABLE, str(tmp_path))
    monkeypatch.setattr(balls, "SHAPES", shapes)
    monkeypatch.setattr(balls, "build", build)
    monkeypatch.setattr(ball_cache, "_BYTES_BUILT", shapes[0].size())
    monkeypatch.setattr(table_cache, "DEFAULT_MEMORY", shapes[0].memory())
    monkeypatch.setattr(BranchedSearch, "optimal", lambda *_: None)
    monkeypatch.setattr(BranchedSearch, "two_phase", lambda *_: None)
    restart()
    yield calls
    shutil.rmtree(tmp_path)


def restart():
    """Forget all but the large tables, as a new process would."""
    tables, table_cache.shared = table_cache.shared.tables, table_cache.TableCache()
    table_cache.shared.tables = tables


def rule_out(length, **options):
    with pytest.raises(cube.NoSolutionError):
        cube.solve(cube.random_state(3, seed=1), max_length=length, **{"optimal": True, **options})


def test_a_ball_is_built_once_it_is_earned_and_is_then_loaded(builds, tmp_path):
    rule_out(14)
    rule_out(17, optimal=False)
    assert builds == list(tmp_path.iterdir()) == []
    rule_out(16)
    restart()
    assert table_cache.shared.ball(13, 1, None) is None
    assert table_cache.shared.ball(15, 1, None).radius == 9
    assert builds == [0]


def test_only_memory_that_is_asked_for_builds_more(builds):
    rule_out(18, memory="100MB")
    assert builds == []
    rule_out(18)
    assert builds == [0]
    rule_out(18, memory="2GB")
    assert builds == [0, 1]


def test_a_smaller_ball_serves_until_a_larger_one_is_earned(builds):
    cube.prepare()
    restart()
    assert table_cache.shared.ball(16, 1, 2 * 10**9) is not None
    assert builds == [0]


def test_a_build_that_runs_out_of_memory_is_tried_once(builds, monkeypatch):
    def fail(shape, threads):
        builds.append(None)
        raise MemoryError

    monkeypatch.setattr(balls, "build", fail)
    cube.prepare()
    rule_out(18)
    assert builds == [None]


def test_a_ball_that_cannot_be_saved_is_used_and_mentioned(builds, tmp_path, monkeypatch, caplog):
    (tmp_path / "file").touch()
    monkeypatch.setenv(disk.VARIABLE, str(tmp_path / "file" / "folder"))
    cube.prepare()
    assert table_cache.shared.ball(11, 1, None) is not None
    assert "could not be saved" in caplog.text


def test_other_solves_go_on_during_a_build(builds, monkeypatch):
    build, solved = balls.build, []

    def solve_meanwhile(shape, threads):
        other = threading.Thread(target=lambda: solved.append(tables(1)))
        other.start()
        other.join(30)
        assert solved
        return build(shape, threads)

    tables = partial(table_cache.TableCache.tables, table_cache.shared)
    monkeypatch.setattr(balls, "build", solve_meanwhile)
    rule_out(16)
    assert builds == [0]


def test_prepare_sets_the_default(builds):
    cube.prepare(memory="2GB")
    rule_out(18)
    assert builds == [1]
    cube.prepare(memory="100MB")
    assert table_cache.shared.ball(18, 1, None) is None


def test_a_long_search_says_once_what_more_memory_would_gain(builds, caplog):
    rule_out(16)
    assert not caplog.messages
    rule_out(18)
    assert caplog.messages == [
        "`memory='0.2GB'` would make long optimal searches about 10 times as fast"
    ]


def test_but_not_to_whoever_has_given_enough(builds, caplog):
    rule_out(20, memory="2GB")
    assert not caplog.messages


def test_and_names_the_flag_on_the_command_line(builds, caplog):
    cli("cube solve --optimal --max-length 17", cube.random_state(3, seed=1).facelets(), code=1)
    assert caplog.messages[0].startswith("--memory 0.2GB would make")


def test_too_little_memory_or_disk_is_refused_at_once(builds, monkeypatch):
    monkeypatch.setattr(memory, "_WORTH_ASKING", 0)
    with monkeypatch.context() as patch:
        patch.setattr(memory, "free_memory", lambda: 20_000_000)
        with pytest.raises(TooLargeError, match=r"is free: lower `memory=`"):
            cube.solve(Cube(3), optimal=True, memory="2GB")
    monkeypatch.setattr(shutil, "disk_usage", lambda path: (10**9, 0, 10**6))
    with pytest.raises(TooLargeError, match=r"the disk has .* PUZZLECORE_CACHE"):
        cube.prepare(memory="2GB")
    assert builds == []


@pytest.mark.parametrize("step", ["building", "saving"])
def test_ctrl_c_leaves_nothing_half_written(tmp_path, monkeypatch, use_tables, step):
    @contextmanager
    def listen(label, total):
        def advance(units):
            if label.startswith(step):
                raise KeyboardInterrupt

        yield advance

    use_tables("large")
    monkeypatch.setenv(disk.VARIABLE, str(tmp_path))
    monkeypatch.setattr(balls, "SHAPES", [Shape(35, 3, 2, 1)])
    token = progress.listener.set(listen)
    try:
        with pytest.raises(KeyboardInterrupt):
            cube.prepare()
    finally:
        progress.listener.reset(token)
    assert list(tmp_path.iterdir()) == []
