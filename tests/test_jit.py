import math
import tomllib
from functools import partial
from itertools import product

import numba
import numpy as np
import pytest
from numpy.testing import assert_array_equal
from packaging.requirements import Requirement

from puzzlecore import InputError, cube, debruijn, jit, tromino
from tests.support import ROOT, python

STATE = np.array([7, 8, 9], np.uint8)
COMPILED = {
    "tile_id_at": numba.njit(lambda k, a, b, c, d: jit.tile_id_at(k, a, b, c, d)),
    "gather": numba.njit(lambda state, table, out: jit.gather(state, table, out)),
    "debruijn_find": numba.njit(lambda k, window: jit.debruijn_find(k, window)),
}


@pytest.fixture(params=["python", "njit"])
def call(request):
    return lambda name, *args: (COMPILED[name] if request.param == "njit" else getattr(jit, name))(
        *args
    )


def test_tile_ids(call):
    board = tromino.reference.tile(8, (2, 5))
    for row, col in product(range(8), repeat=2):
        assert call("tile_id_at", 3, 2, 5, row, col) == board[row][col]
    assert call("tile_id_at", 32, 0, 0, 2**32 - 1, 2**32 - 1) == (4**32 - 1) // 3
    assert call("tile_id_at", 0, 0, 0, 0, 0) == 0


def test_cells_can_count_from_1():
    compiled = numba.njit(lambda k, a, b, c, d: jit.tile_id_at(k, a, b, c, d, one_based=True))
    for id_at in compiled, partial(jit.tile_id_at, one_based=True):
        ids = [[id_at(2, 1, 2, row, col) for col in range(1, 5)] for row in range(1, 5)]
        assert ids == tromino.reference.tile(4, (0, 1))
        assert id_at(32, 1, 1, 2**32, 2**32) == (4**32 - 1) // 3
        for off in 0, 5:
            with pytest.raises(InputError, match="hole is off"):
                id_at(2, off, 1, 1, 1)
            with pytest.raises(IndexError, match="cell is off"):
                id_at(2, 1, 1, 1, off)


def test_gather(call):
    table, state = cube.Permutation(3, "R U").table, np.arange(54, dtype=np.uint8)
    for given in table, table.astype(np.int64), np.repeat(table, 2)[::2]:
        assert_array_equal(call("gather", state, given, np.empty_like(state)), table)
        twin = state.copy()
        assert_array_equal(call("gather", twin, given, twin), table)


def test_find(call):
    for window in product(range(3), repeat=3):
        assert call("debruijn_find", 3, np.array(window)) == debruijn.reference.find(3, window)
    assert call("debruijn_find", 256, np.array([255] + [0] * 7, np.uint8)) == 2**64 - 1


def test_the_float_test_of_the_length_is_exact():
    for n in range(1, 257):
        root = int(2 ** (64 / n))
        for k in {min(65536, max(1, k)) for k in (root - 1, root, root + 1)}:
            assert (n * math.log2(k) > 64 + 1e-9) == (k**n > 2**64)


@pytest.mark.parametrize(
    ("name", "arguments", "error"),
    [
        ("tile_id_at", (33, 0, 0, 0, 0), InputError),
        ("tile_id_at", (-1, 0, 0, 0, 0), InputError),
        ("tile_id_at", (3, 8, 0, 0, 0), InputError),
        ("tile_id_at", (3, 0, 0, 0, -1), IndexError),
        ("tile_id_at", (3, 0, 0, 1.0, 0), (TypeError, numba.TypingError)),
        ("gather", (STATE, np.array([0, 1, 3], np.uint32), STATE), IndexError),
        ("gather", (STATE, np.array([0, 1, -1]), STATE), IndexError),
        ("gather", (STATE, np.array([0, 1, 2**32]), STATE), IndexError),
        ("gather", (STATE, np.array([0, 1], np.uint32), STATE), InputError),
        ("gather", (STATE, np.array([0, 1, 2], np.uint32), STATE[:2]), InputError),
        ("debruijn_find", (2, np.array([0, 2])), InputError),
        ("debruijn_find", (2, np.array([0, -1])), InputError),
        ("debruijn_find", (2, np.zeros(65, int)), InputError),
        ("debruijn_find", (1, np.zeros(257, int)), InputError),
        ("debruijn_find", (2, np.zeros(0, int)), InputError),
        ("debruijn_find", (0, np.zeros(2, int)), InputError),
    ],
)
def test_bad_arguments_raise_with_nothing_written(call, name, arguments, error):
    with pytest.raises(error):
        call(name, *arguments)
    assert STATE.tolist() == [7, 8, 9]


def test_a_cached_parallel_caller_works_in_a_second_process(folder):
    (folder / "mine.py").write_text("""
import numba, numpy as np
from puzzlecore import jit

@numba.njit(cache=True, parallel=True)
def work(table):
    out = np.empty((64, 3), np.uint8)
    for i in numba.prange(64):
        out[i, 0] = jit.tile_id_at(3, 2, 5, i // 8, i % 8)
        out[i, 1] = jit.debruijn_find(8, np.array([np.int64(i) // 8, np.int64(i) % 8]))
        out[i, 2] = 0
        jit.gather(out[i], table, out[i])
    return out
""")
    source = """
import numpy as np, mine
print(mine.work(np.array([1, 0, 2], np.uint32)).T.tolist(), len(mine.work.stats.cache_hits))
"""
    positions = [debruijn.reference.find(8, divmod(i, 8)) for i in range(64)]
    wanted = [positions, np.ravel(tromino.reference.tile(8, (2, 5))).tolist(), [0] * 64]
    assert [python(source) for _ in range(2)] == [f"{wanted} {hits}\n" for hits in (0, 1)]


@pytest.mark.parametrize("missing", ["numba", "llvmlite"])
def test_without_numba_the_error_says_what_to_install(missing):
    source = f"""
import sys, puzzlecore
sys.modules[{missing!r}] = None
try:
    from puzzlecore import jit
except puzzlecore.MissingExtraError as error:
    print(error)
"""
    assert "puzzlecore.jit needs Numba" in python(source)


@pytest.mark.parametrize(
    ("platform", "machine", "wanted"),
    [("darwin", "x86_64", False), ("darwin", "arm64", True), ("linux", "x86_64", True)],
)
def test_numba_is_installed_wherever_it_has_wheels(platform, machine, wanted):
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    [marker] = [r.marker for r in map(Requirement, project["dependencies"]) if r.name == "numba"]
    assert marker.evaluate({"sys_platform": platform, "platform_machine": machine}) == wanted
