"""What must hold of the insertion search, whatever its heuristics and its tuning."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from puzzlecore import cube
from puzzlecore.cube._solvers.large import targets
from puzzlecore.cube._solvers.large.insertion import algs
from puzzlecore.cube._solvers.large.insertion.search import solve_target
from puzzlecore.cube._solvers.large.sequences import applied
from puzzlecore.cube._solvers.large.turns import packed


@pytest.mark.parametrize("name", ["WINGS", "DIAGONAL", "MIDDLE", "OBLIQUE"])
def test_the_last_resort_has_every_three_cycle(name):
    kind = getattr(targets, name)
    *_, tier = (algs._wing_tiers if kind.is_wings else algs._centre_tiers)(kind)
    tables = kind.tables(tier.algs)
    assert (kind.cells_moved(tier.algs) == 3).all()
    assert len(set(map(bytes, tables))) == 24 * 23 * 22 // 3 * len(kind.places) // 24
    assert kind.is_wings or kind.is_pure(tier.algs).all()


@pytest.mark.parametrize("is_wings", [True, False])
@given(
    seed=st.integers(0, 999),
    length=st.integers(0, 30),
    window=st.integers(0, 40),
    width=st.integers(1, 4),
    slack=st.integers(0, 2),
)
def test_insertions_solve_their_target_and_spare_the_rest(
    is_wings, seed, length, window, width, slack
):
    n, rng = 7, np.random.default_rng(seed)
    start = cube.random_state(n, seed=rng).stickers.reshape(6, n, n)
    turns = packed(*rng.integers((0, 0, 1), (3, n, 4), (length, 3)).T).astype(np.uint32)

    def unsolved(faces):
        centres = [] if is_wings else targets.unsolved_centres(targets.centres_of(faces))
        found = targets.unsolved_wings(faces) + centres
        return [(kind, depths, homes.tobytes()) for kind, depths, homes in found]

    before = applied(turns, start)
    choices = [target for target in unsolved(before) if target[0].is_wings == is_wings]
    kind, depths, homes = chosen = choices[rng.integers(len(choices))]
    layers = np.unique([(depth, n - 1 - depth) for depth in (0, *depths)]).astype(np.int32)
    longer = solve_target(turns, algs.library_for(kind), layers, homes, window, width, slack)
    after = applied(longer, start)
    assert unsolved(after) == [target for target in unsolved(before) if target != chosen]
    assert (after[:, ::3, ::3] == before[:, ::3, ::3]).all()  # corners and middles
