import pickle
import random
import signal
import subprocess
import sys
from collections import deque
from contextlib import contextmanager
from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from puzzlecore import InputError, TooLargeError, UndecidedError, cube
from puzzlecore._core import progress
from puzzlecore.cube import Algorithm, Cube, NoSolutionError, reference
from puzzlecore.cube._solvers import branches, driver
from tests.support import linux_only, vectors

FACE_TURNS = [face + amount for face in "URFDLB" for amount in ("", "2", "'")]
HOLDS = [f"{tilt} y{q}" for tilt in ("", "x", "x2", "x'", "z", "z'") for q in range(4)]
SUPERFLIP = "U R2 F B R B2 R U2 L B2 R U' D' R2 F R' L B2 U2 F2"
# Cubes with symmetries, or whose inverses are their conjugates.
PATTERNS = [
    "M E M' E'",
    "R2 E R2 E'",
    "U F2 M F2 M' U'",
    "F2 M F2 M'",
    "M2 U M2 U2 M2 U M2",
    "R U R' U' R' F R2 U' R' U' R U R' F'",
    "U2 D2 F B' R L' U D' F2 B2",
    "F B' U D' R L' F B' U2 D2",
    "R L U2 F' B D2 R' L' U D",
]


@pytest.fixture(autouse=True)
def _large_tables(use_tables):
    use_tables("large")


def length(moves):
    return len(str(moves).split())


def solves_on_the_reference(n, scramble, solution):
    faces = reference.Cube(n).apply(scramble).apply(str(solution)).colour_indices()
    return all(len(np.unique(face)) == 1 for face in faces)


def is_tidy(moves):
    """Whether they are face turns, and no face turns twice without another axis in between."""
    words = str(moves).split()
    faces = ["URFDLB".index(word[0]) for word in words]
    return (
        set(words) <= set(FACE_TURNS)
        and all(a != b for a, b in pairwise(faces))
        and all(len({f % 3 for f in faces[i : i + 3]}) > 1 for i in range(len(faces) - 2))
    )


def random_rows(n, count, seed=0):
    rng = np.random.default_rng(seed)
    return np.array([cube.random_state(n, seed=rng).stickers for _ in range(count)])


@pytest.mark.parametrize(
    "row",
    [
        pytest.param(row, marks=[pytest.mark.slow] * (row["optimal"] > 15))
        for row in vectors("optimal")
    ],
    ids=lambda row: f"{row['n']}-{row['optimal']}",
)
def test_known_shortest_lengths(row):
    state = Cube(row["n"]).apply(row["moves"])
    solution = cube.solve(state, optimal=row["n"] == 3)
    assert length(solution) == row["optimal"]
    assert solves_on_the_reference(row["n"], row["moves"], solution)
    if 0 < row["optimal"] < 15:
        assert length(cube.solve(state, max_length=row["optimal"])) == row["optimal"]
        with pytest.raises(NoSolutionError, match=f"more than {row['optimal'] - 1} move"):
            cube.solve(state, max_length=row["optimal"] - 1)


@pytest.mark.parametrize("row", [row for row in vectors("optimal") if row["optimal"] <= 7])
def test_the_reference_finds_known_lengths_too(row):
    plain = reference.Cube(row["n"]).apply(row["moves"])
    assert reference.distance(plain, 7) == row["optimal"]
    assert reference.distance(plain, row["optimal"] - 1) is None


@settings(max_examples=30)
@given(st.sampled_from([2, 3]), st.lists(st.sampled_from(FACE_TURNS), max_size=7))
def test_a_near_cube_gets_its_shortest_solution(n, words):
    moves = " ".join(words)
    distance = reference.distance(reference.Cube(n).apply(moves), 7)
    assert length(cube.solve(Cube(n).apply(moves), max_length=25)) == distance


@pytest.mark.parametrize("depth", [7, 8, 9, 10])
def test_ten_moves_are_still_near(depth):
    cubes = [Cube(3).apply(cube.scramble(3, depth, seed=seed)) for seed in range(200)]
    assert list(map(length, cube.solve_many(cubes))) == cube.Solver().distances(cubes).tolist()


def test_either_engine_gives_a_near_cube_the_same_moves(monkeypatch):
    cubes = [Cube(3).apply(cube.scramble(3, 4 + seed % 9, seed=seed)) for seed in range(27)]
    cubes += [Cube(3).apply(f"y {moves}") for moves in [*PATTERNS[:5], "(R2 U2)3", "M2 E2 S2"]]
    monkeypatch.setattr(driver, "_NEAR_WORK", 2**60)
    expected = cube.solve_many(cubes)
    monkeypatch.setattr(driver, "_NEAR_WORK", -1)
    assert cube.solve_many(cubes, threads=2) == expected


@pytest.mark.parametrize("n", [1, 2, 3])
@pytest.mark.parametrize("hold", HOLDS)
def test_held_in_any_way(n, hold):
    assert cube.solve(Cube(n).apply(hold)) == Algorithm("")
    rng = random.Random(hold)
    layers = (f"{rng.randint(1, n)}{rng.choice('URFDLB')}" for _ in range(40))
    scramble = f"{hold} " + " ".join(layer + rng.choice(["", "w", "w2"]) for layer in layers)
    solution = cube.solve(Cube(n).apply(scramble))
    assert solves_on_the_reference(n, scramble, solution)
    assert length(solution) <= {1: 0, 2: 11, 3: 20}[n]


@pytest.mark.parametrize(
    ("max_length", "count"), [(19, 10), (None, 1500), (21, 300), (10**30, 300)]
)
def test_random_cubes(max_length, count):
    rows = random_rows(3, count)
    for row, solution in zip(rows, cube.solve_many(rows, max_length=max_length), strict=True):
        assert length(solution) <= (max_length or 20)
        assert is_tidy(solution)
        assert Cube.from_stickers(row).apply(solution).is_solved()


@pytest.mark.parametrize("moves", ["U D R2 L2 F2 B2", "U2 D2 R2 L2 F2 B2", "R U", "M U"])
def test_cubes_of_a_subgroup(moves):
    rows, _ = cube.MoveTable(3, moves.split()).random_walks(12, 101, seed=1)
    for row, solution in zip(rows, cube.solve_many(rows), strict=True):
        assert length(solution) <= 20
        assert is_tidy(solution)
        assert Cube.from_stickers(row).apply(solution).is_solved()


def test_the_superflip():
    solution = cube.solve(Cube(3).apply(SUPERFLIP))
    assert length(solution) == 20
    assert solves_on_the_reference(3, SUPERFLIP, solution)


def answers(threads=1):
    rows = random_rows(3, 40)
    patterns = [Cube(3).apply(moves) for moves in PATTERNS]
    deep = [Cube(3).apply(cube.scramble(3, 11, seed=seed)) for seed in range(3)]
    return [
        *(cube.solve_many(rows, max_length=most, threads=threads) for most in (20, 21)),
        *(cube.solve_many(patterns, max_length=most, threads=threads) for most in (12, 20)),
        cube.solve_many(patterns + deep, optimal=True, threads=threads),
    ]


def test_the_answers_do_not_depend_on_tables_or_threads(use_tables):
    expected = answers()
    assert answers(threads=3) == expected
    use_tables("small")
    assert answers() == expected


def test_nor_on_how_a_search_is_divided_or_on_symmetry(monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(driver, "_QUICK_WORK", 2**60)
        patch.setattr(branches, "_symmetries_of", lambda cube, conjugates: [0])
        undivided = answers()
    monkeypatch.setattr(driver, "_QUICK_WORK", 0)
    monkeypatch.setattr(branches, "_TWO_PHASE_CHOICES", 9)
    monkeypatch.setattr(branches, "_OPTIMAL_CHOICES", 9)
    monkeypatch.setattr(branches, "_BRANCH_WORK", 5000)
    assert answers(threads=2) == undivided


@pytest.mark.parametrize("n", [1, 2, 3])
def test_every_form_of_state_gives_the_same_moves(n):
    state = cube.random_state(n, seed=5)
    before, expected = state.copy(), cube.solve(state)
    forms = [state, state.facelets(), state.net(), state.stickers.tolist()]
    forms.append(state.stickers.reshape(6, n, n).astype(np.int64))
    assert [cube.solve(form) for form in forms] == cube.solve_many(forms) == [expected] * 5
    assert cube.solve_many(np.asfortranarray([state.stickers] * 2)) == [expected] * 2
    assert state == before


@pytest.mark.parametrize("moves", ["", "R", "F2 D' L"])
def test_a_solution_is_an_algorithm_like_any_other(moves):
    solution = cube.solve(Cube(3).apply(moves))
    assert pickle.loads(pickle.dumps(solution)) == solution == Algorithm(str(solution))
    assert Cube(5).apply(solution.inverse()) == Cube(5).apply(moves)


def test_many_pocket_cubes_on_threads():
    rows, _ = cube.MoveTable(2).random_walks(9000, 30, seed=1)
    solutions = cube.solve_many(rows, threads=2)
    assert solutions[::500] == [cube.solve(row) for row in rows[::500]]
    assert max(map(length, solutions)) == 11


@pytest.mark.parametrize(
    "gathered",
    [
        iter,
        deque,
        lambda cubes: np.array(cubes, object),
        lambda cubes: np.array([state.facelets() for state in cubes]),
        lambda cubes: (state.facelets() for state in cubes),
        lambda cubes: (state.stickers for state in cubes),
        lambda cubes: [state.stickers.reshape(6, 3, 3) for state in cubes],
    ],
)
def test_many_cubes_in_any_collection(gathered):
    cubes = [Cube(3).apply("R"), Cube(3).apply("F2 U")]
    assert cube.solve_many(gathered(cubes)) == [Algorithm("R'"), Algorithm("U' F2")]


@pytest.mark.parametrize(
    "moves",
    [
        "R",
        "R U F",
        "R U R' U'",
        "RUR'U'",
        "(R U)3",
        "Rw M x",
        "R U R U R U",
        "R U' " * 12,
        "R2 " * 99,
    ],
)
def test_moves_in_place_of_a_cube_get_a_hint(moves):
    with pytest.raises(InputError, match="look like moves"):
        cube.solve(moves)


@pytest.mark.parametrize(
    "letters", ["", "UUU", "U" * 53, "U " * 53, "U " * 54, "U" * 53 + "2", "UUUU RRRR FFFF"]
)
def test_mistyped_facelets_are_not_called_moves(letters):
    with pytest.raises(InputError) as caught:
        cube.solve(letters)
    assert "moves" not in str(caught.value)


def test_no_states():
    assert cube.solve_many(iter([])) == []
    assert cube.solve_many([]) == cube.solve_many(np.empty((0, 54), np.uint8)) == []


@settings(max_examples=400)
@given(st.sampled_from([1, 2, 3]), st.integers(0, 99), st.data())
def test_a_cube_is_refused_exactly_when_it_breaks_a_rule(n, seed, data):
    stickers = cube.random_state(n, seed=seed).apply(HOLDS[seed % 24]).stickers
    places = data.draw(st.lists(st.integers(0, 6 * n * n - 1), max_size=4, unique=True))
    stickers[places] = np.roll(stickers[places], 1)
    if verdict := cube.verify(stickers):
        assert Cube.from_stickers(stickers).apply(cube.solve(stickers)).is_solved()
    else:
        with pytest.raises(InputError) as caught:
            cube.solve(stickers)
        assert verdict.reason in str(caught.value)


@pytest.mark.parametrize(
    ("n", "cycles", "rule"),
    [
        (3, [[8, 9, 20]], "twisted corner"),
        (3, [[7, 19]], "flipped edge"),
        (3, [[7, 5], [19, 10]], "parity"),
        (3, [[9, 20]], "mirror image"),
        (3, [[22, 49]], "wrong centres"),
        (2, [[3, 4, 9]], "twisted corner"),
    ],
)
def test_each_rule_is_named(n, cycles, rule):
    rows = np.array([Cube(n).stickers] * 3)
    for cycle in cycles:
        rows[2, cycle] = np.roll(rows[2, cycle], 1)
    with pytest.raises(InputError, match=f"^state 2: .*{rule}"):
        cube.solve_many(rows)


def test_misread_letters_get_a_hint():
    faces = cube.random_state(3, seed=1).stickers.reshape(6, 9)[[0, 4, 2, 1, 5, 3]]
    with pytest.raises(InputError, match="ULFRBD"):
        cube.solve(Cube.from_stickers(faces.reshape(-1)).facelets())


@pytest.mark.parametrize(
    ("call", "error", "words"),
    [
        (lambda: cube.solve(Cube(17), optimal=True), TooLargeError, "up to order 16"),
        (lambda: cube.solve(Algorithm("R")), TypeError, "not moves"),
        (lambda: cube.solve(None), TypeError, "integers"),
        (lambda: cube.solve([6] * 54), InputError, "0 to 5"),
        (lambda: cube.solve(random_rows(3, 2)), InputError, "batch"),
        (lambda: cube.solve(Cube(3), max_length=-1), InputError, "max_length"),
        (lambda: cube.solve(Cube(3), max_length=20.0), TypeError, "max_length"),
        (lambda: cube.solve(Cube(3), effort=0), InputError, "effort"),
        (lambda: cube.solve(Cube(3), optimal="no"), TypeError, "optimal"),
        (lambda: cube.solve(Cube(3), memory="512"), InputError, "such as 500MB"),
        (lambda: cube.solve(Cube(3), threads=0), InputError, "threads"),
        (lambda: cube.solve_many(Cube(3)), TypeError, "use solve"),
        (lambda: cube.solve_many(Cube(3).stickers), InputError, "shape"),
        (lambda: cube.solve_many([[256] * 54]), InputError, "not 256"),
        (lambda: cube.solve_many([[0] * 50]), InputError, "no cube has 50"),
        (lambda: cube.solve_many([Cube(3), Cube(2)]), InputError, "mixed orders.*3.*1 has order 2"),
        (lambda: cube.solve_many([Cube(2).stickers, Cube(4).stickers]), InputError, "mixed orders"),
        (lambda: cube.solve_many(np.array(["U" * 54, "U" * 24])), InputError, "mixed orders"),
        (lambda: cube.solve_many([Algorithm("R")]), TypeError, "not moves"),
        (lambda: cube.solve_many(Cube(3).stickers.tolist()), InputError, "shape"),
        (lambda: cube.solve_many([Cube(3), "UUU"]), InputError, "state 1: no cube"),
        (lambda: cube.solve_many(random_rows(3, 3), max_length=9), NoSolutionError, "state 0"),
    ],
)
def test_refusals(call, error, words):
    with pytest.raises(error, match=words):
        call()


def test_effort_buys_an_answer(monkeypatch):
    monkeypatch.setattr(driver, "EFFORT_WORK", 1000)
    state = cube.random_state(3, seed=1)
    with pytest.raises(UndecidedError, match="effort"):
        cube.solve(state, max_length=14)
    with pytest.raises(NoSolutionError):
        cube.solve(state, max_length=14, effort=10**5)
    with pytest.raises(NoSolutionError):
        cube.solve(state, max_length=14, optimal=True)


@pytest.mark.parametrize("n", [2, 3])
def test_a_wrong_solution_is_never_returned(monkeypatch, n):
    solver = {2: cube.solving.pocket, 3: driver}[n]
    real = solver.solve

    def one_move_short(*arguments):
        found = real(*arguments)
        return found._replace(lengths=found.lengths - 1)

    monkeypatch.setattr(solver, "solve", one_move_short)
    with pytest.raises(AssertionError, match="does not solve"):
        cube.solve(cube.random_state(n, seed=1))


def test_progress_shows_the_lengths_ruled_out():
    finished = {}

    @contextmanager
    def listen(label, total):
        units = []
        yield units.append
        finished[label] = sum(units) / total

    token = progress.listener.set(listen)
    try:
        with pytest.raises(NoSolutionError):
            cube.solve(cube.random_state(3, seed=1), optimal=True, max_length=15)
    finally:
        progress.listener.reset(token)
    assert finished["14 moves are too few; trying 15"] == pytest.approx(1)
    assert finished["10 moves are too few; trying 11"] == pytest.approx(1)


def test_a_search_fits_a_small_stack():
    source = (
        "import threading; from puzzlecore import cube; threading.stack_size(256 * 1024)\n"
        "state = cube.Cube(3).apply(cube.scramble(3, 12, seed=1))\n"
        "threading.Thread(target=lambda: print(cube.solve(state, optimal=True).count())).start()"
    )
    assert subprocess.check_output([sys.executable, "-c", source]).strip() == b"12"


@linux_only
def test_ctrl_c_stops_a_search_of_many_minutes():
    source = """
import contextlib, signal, threading
from puzzlecore import cube
from puzzlecore._core import progress

@contextlib.contextmanager
def listen(label, total):
    yield lambda units: label.endswith("trying 16") and print(flush=True)

signal.signal(signal.SIGINT, signal.default_int_handler)
progress.listener.set(listen)
try:
    cube.solve_many([cube.random_state(3, seed=1)] * 9, optimal=True, memory="98MB", threads=2)
except KeyboardInterrupt:
    print("threads:", threading.active_count())
"""
    with subprocess.Popen([sys.executable, "-c", source], stdout=subprocess.PIPE) as process:
        try:
            for _ in range(10):  # branches, by when every thread has started
                process.stdout.readline()
            process.send_signal(signal.SIGINT)
            assert process.communicate(timeout=60)[0].strip() == b"threads: 1"
        finally:
            process.kill()
