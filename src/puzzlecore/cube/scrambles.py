"""Scrambles: random moves, and uniformly random states."""

from __future__ import annotations

from functools import lru_cache

import numpy as np

from puzzlecore._core.arguments import generator, integer
from puzzlecore.cube._notation.moves import Turn, move_for
from puzzlecore.cube._random_states import random_stickers
from puzzlecore.cube._solvers.cubies.group import FACE_TURNS
from puzzlecore.cube._solvers.optimal import pocket
from puzzlecore.cube._solvers.states import read
from puzzlecore.cube._stickers import MAX_ORDER
from puzzlecore.cube.goal import Goal, target_of
from puzzlecore.cube.notation import Algorithm
from puzzlecore.cube.solving import solve
from puzzlecore.cube.state import Cube
from puzzlecore.errors import InputError

__all__ = ["random_state", "scramble"]

MAX_LENGTH = 4_000_000  # so that any scramble is within the limit on move text

# By order, the fewest moves that a competition's state may need: the WCA's regulation 4b3.
_FEWEST_MOVES = {1: 0, 2: 4, 3: 2, 4: 2, 5: 2, 6: 2, 7: 2}
_POCKET_MOVES = 11  # every state of the 2x2x2 has a scramble of just this length
_MOST_DRAWS = 200  # that may all be too easy, before the goal is blamed


def random_state(
    n: int, *, seed: int | np.random.Generator | None = None, goal: Goal | None = None
) -> Cube:
    """Choose a cube uniformly from those that turning can reach.

    An odd cube is held with its fixed centres home, unless the `goal` puts them elsewhere.

    Parameters
    ----------
    n : int
        The order of the cube.
    seed : int or numpy.random.Generator, optional
        The same integer gives the same cube.
    goal : Goal, optional
        Choose only among the cubes that meet it. With ``Goal.step("f2l")``, the last layer is left.

    Returns
    -------
    Cube

    Examples
    --------
    >>> random_state(5, seed=1).facelets()[12::25]
    'URFDLB'
    """
    n, rng = integer(n, "n", 1, MAX_ORDER), generator(seed)
    if goal is None:
        return Cube.from_stickers(random_stickers(n, rng))
    from puzzlecore.cube._goal_states import random_stickers_meeting

    return Cube.from_stickers(random_stickers_meeting(target_of(goal, n), rng))


def scramble(
    n: int,
    length: int | None = None,
    *,
    seed: int | np.random.Generator | None = None,
    uniform: bool = False,
    goal: Goal | None = None,
) -> str:
    """Choose random face and wide turns, of which no two cancel or merge.

    Turns about one axis commute, so a block of layers is not turned again until the axis has
    changed. Random moves make some states likelier than others, unless `uniform` is set.

    Parameters
    ----------
    n : int
        The order of the cube.
    length : int, optional
        The number of moves: by default 11 for order 2, 25 for order 3, and 20 (n - 2) above.
    seed : int or numpy.random.Generator, optional
        The same integer gives the same scramble.
    uniform : bool
        Whether to choose a state uniformly, as competitions do, and return moves in the WCA's
        notation that lead to it. For orders up to 7, without a `length`. States that the WCA calls
        too easy are left out, and a 2x2x2 always gets 11 moves. A seed fixes the state, but a later
        release may reach it by other moves.
    goal : Goal, optional
        Choose uniformly among the states that meet it, to practise what comes next.

    Returns
    -------
    str

    Examples
    --------
    >>> len(scramble(3, seed=7).split())
    25
    """
    n = integer(n, "n", 1, MAX_ORDER)
    if uniform or goal is not None:
        if length is not None:
            raise InputError("the state decides how long a uniform scramble is: give no length")
        return _moves_to_random_state(n, generator(seed), goal)
    default = {1: 3, 2: 11, 3: 25}.get(n, min(20 * (n - 2), MAX_LENGTH))
    length = integer(default if length is None else length, "length", 0, MAX_LENGTH)
    rng = generator(seed)

    # Each axis has a block for each of the n - 1 cuts between layers, named from the nearer face.
    cuts = max(1, n - 1)
    moves: list[str] = []
    last_axis, turned = -1, set[int]()
    while len(moves) < length:
        draws = rng.integers((3, cuts, 3), size=(length - len(moves), 3))
        for axis, cut, amount in draws.tolist():
            if axis != last_axis:
                last_axis, turned = axis, set()
            if cut not in turned:
                turned.add(cut)
                moves.append(_block_name(n, axis, cut + 1) + ("", "2", "'")[amount])
    return " ".join(moves)


def _moves_to_random_state(n: int, rng: np.random.Generator, goal: Goal | None) -> str:
    if n not in _FEWEST_MOVES:
        raise InputError(
            f"uniform scrambles are for cubes up to order {max(_FEWEST_MOVES)}, not {n}: use "
            "random moves, or cube.random_state for the stickers alone"
        )
    for _ in range(_MOST_DRAWS):
        state = random_state(n, seed=rng, goal=goal)
        # An easy state always gets its shortest solution, so the length shows it up.
        solution = solve(state, metric="htm")
        if solution.count("htm", n) >= _FEWEST_MOVES[n]:
            if n == 2:
                moves = pocket.solve_in_exactly(read(state.stickers[None], 2)[0], _POCKET_MOVES)
                solution = Algorithm(" ".join(FACE_TURNS[move].spelt() for move in moves))
            return str(solution.inverse()).replace("2'", "2")  # a half turn has no direction here
    raise InputError("the goal leaves nothing to scramble: its states are solved, or nearly")


@lru_cache(maxsize=1 << 16)
def _block_name(n: int, axis: int, depth: int) -> str:
    """Name the smaller of the two blocks that a cut `depth` layers below U, R or F leaves."""
    first, last = (0, depth - 1) if 2 * depth <= n or n == 1 else (depth, n - 1)
    return move_for(Turn(axis, first, last, quarters=1), n).name
