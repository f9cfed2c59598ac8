"""Cubes of order 4 and more. Every solution is replayed, on the reference where that is quick."""

import pickle
import random
import re
from itertools import groupby

import numpy as np
import pytest

from puzzlecore import InputError, TooLargeError, UndecidedError, cube
from puzzlecore._core import memory
from puzzlecore.cube import Algorithm, Cube, _pieces, _stickers, reference
from puzzlecore.cube._notation import parser, script
from puzzlecore.cube._solvers.general import search
from puzzlecore.cube._solvers.large import method, tuning
from tests.support import cli

HOLDS = [f"{tilt} y{q}" for tilt in ("", "x", "x2", "x'", "z", "z'") for q in range(4)]


def solved(state, **options):
    """Solve a cube, check the solution, and return its length."""
    before = state.copy()
    solution = cube.solve(state, **options)
    assert state == before
    assert before.apply(solution).is_solved()
    return solution.count("layers", state.n)


def as_reference(state):
    plain = reference.Cube(state.n)
    for surface, colours in zip(plain.surfaces, state.surfaces(), strict=True):
        for (y, x), colour in np.ndenumerate(colours):
            surface.blocks[y][x].colour = reference.COLOURS[colour]
    return plain


def with_cycled(n, places):
    """Return the solved cube, but for the stickers in each row of `places` moving to the next."""
    stickers = Cube(n).stickers
    stickers[places] = np.roll(stickers[places], 1, axis=0)
    return Cube.from_stickers(stickers)


@pytest.fixture(params=["insertions", "network"])
def either_way(request, monkeypatch):
    """Solve the centres of small cubes in each of the two ways."""
    if request.param == "network":
        monkeypatch.setattr(tuning, "MOST_WRONG_CENTRES", 0)


@pytest.mark.parametrize("n", range(4, 13))
def test_random_states_on_the_reference(either_way, n):
    for seed in range(2):
        state = cube.random_state(n, seed=seed)
        after = as_reference(state).apply(str(cube.solve(state)))
        assert all(len(np.unique(surface)) == 1 for surface in after.colour_indices())


@pytest.mark.parametrize(
    ("n", "most"),
    [
        *[(4, 100), (5, 170), (6, 270), (7, 390), (10, 800), (32, 8_500), (100, 65_000)],
        *[(47, 20_000), (201, 225_000)],
        pytest.param(1000, 3_600_000, marks=pytest.mark.slow),
        pytest.param(2001, 12_000_000, marks=pytest.mark.slow),
    ],
)
def test_random_states_take_few_moves(n, most):
    assert solved(cube.random_state(n, seed=7)) <= most


@pytest.mark.slow
@pytest.mark.parametrize("n", range(4, 13))
def test_many_random_states(either_way, n):
    states = [cube.random_state(n, seed=seed) for seed in range(100, 160)]
    for state, solution in zip(states, cube.solve_many(states), strict=True):
        assert state.apply(solution).is_solved()


@pytest.mark.parametrize("n", [4, 5])
@pytest.mark.parametrize("hold", HOLDS)
def test_every_orientation(n, hold):
    assert solved(Cube(n).apply(hold)) == 0
    assert solved(Cube(n).apply(f"{hold} 2R U")) == 2
    solved(cube.random_state(n, seed=n).apply(hold))


@pytest.mark.parametrize("n", [4, 5, 6, 9, 50, 301])
def test_outer_layers_alone_take_about_twenty_moves(n):
    for seed in range(3):
        assert solved(Cube(n).apply(f"{HOLDS[7 * seed]} {cube.scramble(3, seed=seed)}")) <= 20


@pytest.mark.parametrize("n", [4, 7, 200])
@pytest.mark.parametrize(
    ("moves", "length"),
    [("", 0), ("L", 1), ("2B2", 1), ("Rw U", 3), ("m", 2), ("[2R, U R U']", 8)],
)
def test_short_scrambles_get_short_solutions(n, moves, length):
    assert solved(Cube(n).apply(moves)) == length


def test_a_turn_of_the_middle_is_undone_by_one():
    assert cube.solve(Cube(9).apply("M E2")) == Algorithm("5U2 5R")


@pytest.mark.parametrize("n", [4, 5, 6, 8, 9])
def test_two_swapped_wings(either_way, n):
    """With frames 2 and 8, which are the two wings of the edge UF, this is the "flipped edge"."""
    for orbit in _pieces.wings(n):
        for frames in [2, 8], [0, 13]:
            solved(with_cycled(n, orbit[frames]))


@pytest.mark.parametrize("n", [4, 6, 8])
def test_the_parities_of_even_cubes(n):
    """Two corners alone may be swapped, or two whole edges; or one whole edge flipped."""
    wings = _pieces.wings(n).swapaxes(0, 1)  # by frame: UF is 2 and 8, and UB is 0 and 20
    for places in _pieces.corners(n)[:2], wings[[[2, 8], [0, 20]]], wings[[2, 8]]:
        state = with_cycled(n, places)
        assert not state.is_solved()
        solved(state)


@pytest.mark.parametrize("n", [4, 5, 7, 12])
def test_three_cycled_centres(n):
    rng = np.random.default_rng(n)
    for orbit in _pieces.orbits(n)[1:, 1:].reshape(-1, 24):
        cells = 4 * rng.choice(6, 3, replace=False) + rng.integers(4, size=3)
        assert 0 < solved(with_cycled(n, orbit[cells])) <= 12


def test_three_cycled_centres_of_a_huge_cube():
    assert solved(with_cycled(600, _pieces.orbits(600)[17, 250, [0, 5, 10]])) <= 12


def test_a_regular_pattern_takes_far_fewer_moves_than_a_random_state():
    n = 120
    rows = " ".join(f"{layer}R" for layer in range(2, n, 2))
    assert solved(Cube(n).apply(f"[{rows}, {rows.replace('R', 'U')}]")) < 20_000


@pytest.mark.parametrize("n", [4, 9, 60])
def test_no_layer_turns_twice_in_a_same_axis_block(n):
    moves = cube.solve(cube.random_state(n, seed=1)).moves()
    for _, block in groupby(moves, key=lambda move: "URFDLB".index(move.strip("0123456789'")) % 3):
        layers = [move.removesuffix("2").removesuffix("'") for move in block]
        assert len(set(layers)) == len(layers)


def test_effort_shortens_solutions():
    states = [cube.random_state(6, seed=seed) for seed in range(3)]
    assert sum(solved(state, effort=4) for state in states) < sum(map(solved, states))


def test_many_cubes_get_the_moves_that_each_gets_alone():
    states = [cube.random_state(5, seed=seed) for seed in range(4)]
    alone = [cube.solve(state.facelets(), threads=1) for state in states]
    assert cube.solve_many(states, threads=3) == alone
    assert pickle.loads(pickle.dumps(alone)) == alone


def test_max_length_is_met_or_undecided(monkeypatch):
    monkeypatch.setattr(search, "EFFORT_WORK", 10**6)
    state = cube.random_state(4, seed=0)
    length = solved(state)
    assert solved(state, max_length=length) == length
    with pytest.raises(UndecidedError, match=f"within {length - 1} moves"):
        cube.solve(state, max_length=length - 1)


def random_turns(n, count, rng):
    """Wide turns, slices and blocks of slices, from any face."""
    spans = (sorted(rng.randint(1, n) for _ in range(2)) for _ in range(count))
    forms = (rng.choice([f"{a}-{b}{{}}w", f"{b}{{}}w", f"{b}{{}}"]) for a, b in spans)
    return " ".join(
        form.format(rng.choice("URFDLB")) + rng.choice(["", "2", "'"]) for form in forms
    )


@pytest.mark.parametrize(("n", "turns"), [(4, 5), (5, 5), (6, 3), (7, 3), (12, 3), (101, 3)])
def test_a_near_cube_turns_no_more_layers_than_its_scramble(n, turns):
    rng = random.Random(n)
    for hold in HOLDS[::2]:
        moves = Algorithm(random_turns(n, turns, rng))
        assert solved(Cube(n).apply(hold + moves)) <= moves.count("layers", n)


@pytest.mark.parametrize(
    ("n", "moves", "layers"), [(4, "Rw U Fw", 5), (6, "4U2", 1), (100, "30Rw U 20Fw", 51)]
)
def test_near_cubes_get_near_answers(n, moves, layers):
    assert solved(Cube(n).apply(moves)) == layers
    assert cube.solve(Cube(n).apply(moves), metric="htm").count("htm", n) <= 3


def test_the_shortest_in_layers_or_in_wide_turns():
    state = Cube(4).apply("Rw U 2F L' 2D2 B")
    assert solved(state, optimal=True) == solved(state, max_length=7) == 7 < solved(state)
    with pytest.raises(cube.NoSolutionError, match="more than 6"):
        cube.solve(state, max_length=6)
    wide = cube.solve(Cube(5).apply("Rw U Fw' Lw2 D B"), optimal=True, metric="htm")
    assert wide == Algorithm("B' D' Lw2 Fw U' Rw'")


@pytest.mark.parametrize("n", [4, 5, 8, 45])
def test_htm_writes_wide_turns_of_up_to_half_the_cube(n):
    state = cube.random_state(n, seed=n)
    layers, wide = cube.solve(state), cube.solve(state, metric="htm")
    assert state.apply(wide).is_solved()
    for move in set(wide.moves()):
        assert int(re.fullmatch(r"(\d*)[URFDLB]w?[2']?", move)[1] or 2) <= n // 2
    assert len(wide.moves()) == wide.count("htm", n) <= layers.count("htm", n)


@pytest.mark.parametrize("n", [1, 2, 3, 4, 7])
@pytest.mark.parametrize("wide", [False, True])
def test_undoing_a_scramble(n, wide):
    rng, metric = random.Random(n), "htm" if wide or n <= 3 else "layers"
    for count in range(30):
        scramble = random_turns(n, count, rng)
        moves = cube.undo(scramble, n, wide=wide)
        plain = reference.Cube(n).apply(f"{scramble} {moves}")
        assert all(len(np.unique(surface)) == 1 for surface in plain.colour_indices())
        inverse = Algorithm(scramble).inverse().simplify(n)
        assert len(moves.moves()) == moves.count(metric, n) <= inverse.count(metric, n)


def test_an_unreachable_cube_is_refused_with_its_rule():
    flipped = with_cycled(6, _pieces.wings(6)[1, 0])
    with pytest.raises(InputError, match="flipped or wrong wing"):
        cube.solve(flipped)
    with pytest.raises(InputError, match=r"state 1: .* wrong centres"):
        cube.solve_many([Cube(6), with_cycled(6, [7, 36 + 8])])


def test_the_limits_are_refused_at_once(monkeypatch):
    monkeypatch.setattr(method, "check_reachable", None)
    with pytest.raises(TooLargeError, match="up to order 3000"):
        cube.solve(Cube(3001))
    monkeypatch.setattr(memory, "free_memory", lambda: 50_000_000)
    with pytest.raises(TooLargeError, match="solving 1 cube of order 1000 needs"):
        cube.solve(Cube(1000))


def test_an_order_past_the_limit_is_refused_before_stickers_are_made(monkeypatch):
    limit = _stickers.MAX_SOLVED_ORDER
    past = Cube(limit + 1)
    with pytest.raises(TooLargeError, match=f"up to order {limit}"):
        cube.solve(past.stickers)
    monkeypatch.setattr(Cube, "stickers", None)
    for solve_it in (lambda: cube.solve(past), lambda: cube.solve_many([past])):
        with pytest.raises(TooLargeError, match=f"up to order {limit}"):
            solve_it()
    monkeypatch.setattr(cube, "Cube", None)
    assert f"up to order {limit}," in cli(f"cube solve -n {limit + 1} --scramble R", code=2).stderr


def test_a_wrong_solution_is_never_returned(monkeypatch):
    monkeypatch.setattr(method, "merge", lambda turns, n: len(turns) - 1)
    with pytest.raises(AssertionError, match="does not solve"):
        cube.solve(Cube(100).apply("R 2U"))
    assert cli("cube solve -n 101 --scramble", "R 2U").stdout
    with pytest.raises(AssertionError, match="does not solve"):
        cli("cube solve -n 101 --verify --scramble", "R 2U")


def test_the_command_streams_moves_that_apply_reads_back(folder, monkeypatch):
    monkeypatch.setattr(script, "_PIECE_MOVES", 1000)
    state = cube.random_state(49, seed=3)
    (folder / "cube.txt").write_text(state.net())
    assert "replayed" in cli("cube solve cube.txt --verify -o moves.txt").stderr
    assert (folder / "moves.txt").read_text() == " ".join(cube.solve(state).moves()) + "\n"
    assert '"solved": true' in cli("cube apply 49 moves.txt --from cube.txt --json").stdout


@pytest.mark.slow
def test_the_largest_solution_is_within_the_limit_on_text():
    solution = cube.solve(cube.random_state(_stickers.MAX_SOLVED_ORDER, seed=0))
    assert 10**8 < sum(map(len, solution.text_pieces())) < parser.MAX_CHARACTERS
