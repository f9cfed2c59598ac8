import pickle

import pytest

from puzzlecore import InputError, cube
from puzzlecore.cube import Cube, Goal

SUNE, T_PERM = "R U R' U R U2 R'", "R U R' U' R' F R2 U' R' U' R U R' F'"
CROSS = "....U.... ....R..R. ....F..F. .D.DDD.D. ....L..L. ....B..B."


@pytest.mark.parametrize(
    ("step", "keeping", "spoiling"),
    [
        ("cross", ["U", "R U R'", "F' U F", "L U L'"], ["D", "R2", "M2"]),
        ("xcross", ["U", "L U L'", "R' U R"], ["D", "R U R'"]),
        ("eo", ["U", "D", "R", "L", "F2", "B2"], ["F", "B'"]),
        ("eocross", ["U", "R U R'", "L' U L"], ["F' U F", "D"]),
        ("first-block", ["U", "R", "F' U F"], ["D", "L", "F", "B"]),
        ("f2l", ["U", SUNE, "F R U R' U' F'"], ["R U R'", "D"]),
        ("oll", ["U", T_PERM], [SUNE, "F R U R' U' F'", "R2 U R2"]),
        ("dr", ["U", "D", "R2", "L2", "F2", "B2"], ["R", "F", SUNE, "M2 U M U2 M' U' M2 R U2 R'"]),
    ],
)
@pytest.mark.parametrize("hold", ["", "x", "z2 y"])
def test_a_step_is_kept_by_its_own_moves_and_spoilt_by_others(step, keeping, spoiling, hold):
    goal = Goal.step(step)
    [state], _ = cube.MoveTable(3, keeping).random_walks(1, 50, seed=1)
    state = Cube.from_stickers(Cube(3).apply(hold).stickers[4::9][state])
    assert goal.is_met(state)
    for moves in spoiling:
        assert not goal.is_met(Cube(3).apply(f"{hold} {moves}"))


def test_one_goal_in_three_forms():
    goals = [Goal.step("Cross"), Goal.pieces(["FD", "DR", "DB", "DL"]), Goal.mask(CROSS)]
    assert len(set(goals)) == 1
    assert goals[0] != Goal.step("xcross")
    for goal in goals:
        assert eval(repr(goal)) == pickle.loads(pickle.dumps(goal)) == goal


def test_without_the_centres_a_mask_means_its_colours():
    white_top = Goal.mask("W" * 9 + "." * 45)
    assert white_top.is_met(Cube(3).apply("y D"))
    assert not white_top.is_met(Cube(3).apply("x"))
    assert Goal.mask(Cube(4).net()).is_met(Cube(4).apply("x"))


def test_pieces_of_larger_cubes():
    goal = Goal.pieces("UFr Ufr", n=4)
    met = [goal.is_met(Cube(4).apply(moves)) for moves in ("R", "2L", "2R", "F", "2F")]
    assert met == [True, True, False, False, False]


def test_a_pattern_is_one_state():
    goal = Goal.pattern(Cube(3).apply("R U"))
    assert [goal.is_met(Cube(3).apply(m)) for m in ("R U", "R U y", "")] == [True, False, False]


@pytest.mark.parametrize(
    ("call", "error", "words"),
    [
        (Goal, TypeError, "Goal.step"),
        (lambda: Goal.step("pll"), InputError, "no step 'pll'.*cross"),
        (lambda: Goal.step(3), TypeError, "text"),
        (lambda: Goal.pieces("DF UD"), InputError, "no piece 'UD'"),
        (lambda: Goal.pieces("UF", n=4), InputError, "no piece 'UF'.*UFr"),
        (lambda: Goal.pieces(""), InputError, "no piece is named"),
        (lambda: Goal.pieces(3), TypeError, "text"),
        (lambda: Goal.mask("." * 53), InputError, "mask.*53 stickers"),
        (lambda: Goal.mask("UUR" + "." * 51), InputError, "impossible.*3 of face U is R"),
        (lambda: Goal.pattern("U" * 54), InputError, "cannot reach.*colour count"),
        (lambda: Goal.step("eo").is_met(Cube(4)), InputError, "order 3, and this has order 4"),
    ],
)
def test_refusals(call, error, words):
    with pytest.raises(error, match=words):
        call()
