"""The tables against published counts, and when the large ones are loaded and built."""

import subprocess
import sys

import numpy as np
import pytest

from puzzlecore import TooLargeError, cube
from puzzlecore._io import cache
from puzzlecore.cube._solvers.cubies import coordinates
from puzzlecore.cube._solvers.optimal import pocket
from puzzlecore.cube._solvers.tables import balls, large_tables, small_tables, table_cache


def nibbles(entries):
    return np.stack([entries & 15, entries >> 4], axis=-1).reshape(len(entries), -1)


def test_the_pocket_cubes_distances():
    """OEIS A079761."""
    counts = [1, 9, 54, 321, 1847, 9992, 50136, 227536, 870072, 1887748, 623800, 2644]
    assert np.bincount(pocket.table().reshape(-1)).tolist() == counts


def test_the_corners_distances():
    """The published counts, with the last two taken together."""
    counts = [1, 18, 243, 2874, 28000, 205416, 1168516, 5402628, 20776176, 45391616, 15204352]
    table = small_tables.corner_table()
    weights = np.bincount(table.classes.sym_coordinates // 16)
    rows = [np.bincount(row[:2187], minlength=11) for row in nibbles(table.entries)]
    assert (weights @ rows).tolist() == counts


def test_phase_1s_distances(large_memory):
    """The published counts, with the last three taken together."""
    counts = [1, 4, 50, 592, 7156, 87236, 1043817, 12070278, 124946368, 821605960, 1257331658]
    tables, c = large_tables.held_in(large_memory), coordinates.of_3x3x3()
    twists = small_tables.small_tables().twist_slice.classes
    twist_row, symmetry = np.divmod(twists.sym_coordinates, 16)
    pairs = twist_row * 495 + c.ud_slice.conjugates[:, symmetry]
    weights = np.bincount((tables.sym_coordinates[pairs] // 16).flat)
    found = np.zeros(256, np.int64)
    for weight in np.unique(weights):
        for band in np.array_split(np.flatnonzero(weights == weight), 50):
            found += weight * np.bincount(tables.phase_1[band].reshape(-1), minlength=256)
    by_nibbles = found.reshape(16, 16)
    assert (by_nibbles.sum(axis=0) + by_nibbles.sum(axis=1))[:11].tolist() == counts
    assert large_memory.nbytes <= 100e6


def test_the_recipe_is_that_of_the_files_that_users_have():
    """Tables that really differ take a new `FILE_NAME`."""
    assert (table_cache.FILE_NAME, large_tables.recipe()) == (
        "cube3-tables-1.bin",
        "Scale(deepest=9, floor=0, bits=4) Scale(deepest=11, floor=9, bits=2) "
        "[(68355, 1024), (2768, 10080)] 998117690",
    )


@pytest.fixture
def builds(tmp_path, monkeypatch, large_memory):
    """Start as a new process with an empty cache would, and list the builds."""
    calls = []
    monkeypatch.setenv(cache.VARIABLE, str(tmp_path))
    monkeypatch.setattr(table_cache, "shared", table_cache.TableCache())
    monkeypatch.setattr(large_tables, "build", lambda threads: calls.append(1) or large_memory)
    monkeypatch.setattr(balls, "SHAPES", [])
    yield calls
    (tmp_path / table_cache.FILE_NAME).unlink(missing_ok=True)


def has_large_after(work):
    table_cache.shared = table_cache.TableCache()
    table_cache.shared.spend(work)
    return table_cache.shared.tables(1)[0] is not table_cache.small()


def test_a_few_cubes_build_nothing(builds, tmp_path):
    for seed in range(20):
        cube.solve(cube.random_state(3, seed=seed))
    assert builds == list(tmp_path.iterdir()) == []


def test_many_cubes_build_once_and_later_processes_load(builds):
    assert not has_large_after(table_cache.LOAD_WORK)
    cube.solve_many(cube.MoveTable(3).random_walks(300, 50, seed=1)[0])
    assert len(builds) == 1
    assert has_large_after(table_cache.LOAD_WORK)
    assert not has_large_after(0)
    assert len(builds) == 1


def test_a_search_goes_on_with_the_large_tables(builds, monkeypatch):
    monkeypatch.setattr(table_cache, "BUILD_WORK", 2 * table_cache.LOAD_WORK)
    state = cube.Cube(3).apply("B D R' F R' B' R2 D B D2 R' B2 L2 F2")
    assert len(str(cube.solve(state, optimal=True)).split()) == 14
    assert len(builds) == 1


def test_a_damaged_table_is_built_again(builds, tmp_path):
    assert has_large_after(table_cache.BUILD_WORK)
    with open(tmp_path / table_cache.FILE_NAME, "r+b") as file:
        file.seek(50_000_000)
        file.write(bytes(8))
    assert not has_large_after(table_cache.LOAD_WORK)
    assert has_large_after(table_cache.BUILD_WORK)
    assert has_large_after(table_cache.LOAD_WORK)
    assert len(builds) == 2


def test_after_prepare_no_solve_builds_or_loads(builds, monkeypatch):
    cube.prepare()
    cube.prepare()
    assert len(builds) == 1
    monkeypatch.setattr(cache, "load", None)
    table_cache.shared.spend(table_cache.BUILD_WORK)
    cube.solve(cube.random_state(3, seed=1))
    assert table_cache.shared.tables(1)[0] is not table_cache.small()
    assert len(builds) == 1


def test_prepare_keeps_to_its_memory_until_it_is_given_more(builds):
    cube.prepare(memory="50MB")
    table_cache.shared.spend(table_cache.BUILD_WORK)
    cube.solve(cube.random_state(3, seed=1))
    assert not builds
    cube.prepare(memory="1GB")
    assert len(builds) == 1


def test_an_unwritable_cache_costs_only_time(builds, tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.setenv(cache.VARIABLE, str(tmp_path / "file" / "folder"))
    assert has_large_after(table_cache.BUILD_WORK)


def test_so_does_too_little_memory(builds, monkeypatch):
    def refuse(threads):
        builds.append(1)
        raise TooLargeError

    monkeypatch.setattr(large_tables, "build", refuse)
    assert not has_large_after(table_cache.BUILD_WORK)
    with pytest.raises(cube.NoSolutionError):
        cube.solve(cube.random_state(3, seed=1), max_length=11)
    assert len(builds) == 1


def test_two_processes_build_at_once(builds, tmp_path, large_memory):
    source = (
        "from puzzlecore import cube\n"
        "print(cube.solve_many(cube.MoveTable(3).random_walks(300, 50, seed=1)[0], threads=1))"
    )
    command = [sys.executable, "-c", source]
    processes = [subprocess.Popen(command, stdout=subprocess.PIPE) for _ in range(2)]
    first, second = (process.communicate(timeout=300)[0] for process in processes)
    assert (first.count(b"Algorithm"), first) == (300, second)
    assert [path.name for path in tmp_path.iterdir()] == [table_cache.FILE_NAME]
    stored = cache.load(table_cache.FILE_NAME, large_tables.recipe(), large_tables.SIZE)
    assert np.array_equal(stored, large_memory)
