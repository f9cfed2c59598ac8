"""Whatever takes stickers takes a Cube."""

import numpy as np
import pytest
from numpy.testing import assert_array_equal, assert_equal

from puzzlecore import InputError, cube
from puzzlecore.cube import Cube, MoveTable, Picture

MOVES = MoveTable(2, ["R", "U"])
OF_ONE = {
    "asarray": np.asarray,
    "from_stickers": lambda state: Cube.from_stickers(state).facelets(),
    "is_solved": cube.is_solved,
    "layers": lambda state: list(MOVES.layers(2, state)),
    "Picture": lambda state: Picture(state, "net", 8).svg(),
    "solve": lambda state: str(cube.solve(state)),
    "verify": lambda state: cube.verify(state).valid,
}
OF_A_BATCH = {
    "apply": lambda states: MOVES.apply(states, 1),
    "expand": MOVES.expand,
    "is_solved": cube.is_solved,
    "layers": lambda states: list(MOVES.layers(2, states)),
    "solve_many": lambda states: list(map(str, cube.solve_many(states))),
    "unique": cube.unique,
}


@pytest.mark.parametrize("name", OF_ONE)
@pytest.mark.parametrize("moves", ["x", "R U"])
def test_a_cube_is_its_stickers(name, moves):
    state = Cube(2).apply(moves)
    assert_equal(OF_ONE[name](state), OF_ONE[name](state.stickers))
    assert state == Cube(2).apply(moves)


@pytest.mark.parametrize("name", OF_A_BATCH)
def test_cubes_are_a_batch(name):
    cubes = [Cube(2).apply(moves) for moves in ("x", "R U", "x")]
    wanted = OF_A_BATCH[name](np.stack([state.stickers for state in cubes]))
    for batch in cubes, tuple(cubes), np.array(cubes), np.fromiter(cubes, object):
        assert_equal(OF_A_BATCH[name](batch), wanted)


@pytest.mark.parametrize("name", ["apply", "expand", "unique"])
def test_a_cube_is_a_batch_of_one(name):
    state = Cube(2).apply("F")
    assert_array_equal(OF_A_BATCH[name](state), OF_A_BATCH[name](state.stickers[None]), strict=True)


def test_cubes_of_another_order_are_refused():
    with pytest.raises(InputError, match="states has order 3, and the moves are for 2"):
        MOVES.expand(Cube(3))
    with pytest.raises(InputError, match="same length"):
        cube.is_solved([Cube(2), Cube(3)])


def test_numpy_gets_a_copy():
    state = Cube(1)
    np.asarray(state)[:] = 0
    assert np.asarray(state, float).tolist() == [0, 1, 2, 3, 4, 5]
    with pytest.raises(ValueError, match="copy"):
        state.__array__(copy=False)
