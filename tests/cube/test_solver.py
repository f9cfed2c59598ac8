"""The general engine, against twsearch's answers, breadth-first layers and the plain reference."""

import pickle
import random
import signal
import subprocess
import sys
import tracemalloc
from contextlib import contextmanager
from itertools import groupby, islice, permutations, product

import numpy as np
import pytest

from puzzlecore import InputError, TooLargeError, UndecidedError, cube
from puzzlecore._core import progress
from puzzlecore._io import cache
from puzzlecore.cube import Algorithm, Cube, Goal, NoSolutionError, Solver, reference
from puzzlecore.cube._solvers.general import pruning, search
from puzzlecore.cube._solvers.general.reachability import StabiliserChain
from puzzlecore.cube._solvers.tables import table_cache
from tests.support import linux_only, vectors

SUNE, T_PERM = "R U R' U R U2 R'", "R U R' U' R' F R2 U' R' U' R U R' F'"


def turns_of(blocks):
    return [block + amount for block in blocks.split() for amount in ("", "2", "'")]


def axis_of(move):
    return "URFDLB".index(next(letter for letter in move if letter.isupper())) % 3


def in_blocks(moves):
    """Return the same thing for sequences that differ in the order of moves that commute."""
    return tuple(frozenset(block) for _, block in groupby(str(moves).split(), axis_of))


@pytest.mark.parametrize("suite", vectors("goals"), ids=lambda suite: suite["name"])
def test_known_lengths_and_numbers_of_solutions(suite):
    n, metric, cases = suite["n"], suite["metric"], suite["cases"]
    goal = suite["goal"] and Goal.pieces(suite["goal"])
    solver = Solver(n, goal=goal, moves=suite["moves"], metric=metric)
    states = [Cube(n).apply(case["scramble"]) for case in cases]
    assert solver.distances(states).tolist() == [case["length"] for case in cases]
    for state, case in zip(states, cases, strict=True):
        solutions = list(solver.solutions(state))
        assert len(set(map(in_blocks, solutions))) == len(solutions) == case["solutions"]
        assert {moves.count(metric, n) for moves in solutions} == {case["length"]}


@pytest.mark.parametrize(
    ("n", "moves", "metric", "turns", "depth"),
    [
        (2, None, "htm", turns_of("U R F"), 6),
        (3, None, "qtm", [face + way for face in "URFDLB" for way in ("", "'")], 5),
        (3, "R2 U2 F2", "htm", ["R2", "U2", "F2"], 20),
        (3, "M U", "stm", turns_of("M U"), 9),
        (5, "R Uw 2F", "stm", turns_of("R Uw 2F"), 5),
        (7, "3Rw U 2-3Fw", "stm", turns_of("3Rw U 2-3Fw"), 4),
    ],
)
def test_distances_are_those_of_breadth_first_layers(simd, n, moves, metric, turns, depth):
    solver = Solver(n, goal=Goal.pattern(Cube(n)), moves=moves or " ".join(turns), metric=metric)
    for distance, layer in enumerate(cube.MoveTable(n, turns).layers(depth)):
        assert set(solver.distances(layer[:: 1 + len(layer) // 300])) == {distance}


def test_pocket_cubes_are_as_far_as_their_own_table_says():
    rows, _ = cube.MoveTable(2).random_walks(2000, 30, seed=1)
    assert Solver(2).distances(rows).tolist() == [m.count() for m in cube.solve_many(rows)]


@pytest.mark.parametrize("seed", range(24))
def test_any_mask_moves_and_metric_against_the_reference(seed):
    """The masks show single stickers, so that several pieces fit a place."""
    rng = random.Random(seed)
    n, metric = 2 + seed % 4, ("htm", "qtm", "stm")[seed % 3]
    blocks = rng.sample(["U", "R", "F", "L", "D2", *["Rw", "2U", "2F2"] * (n > 2)], 3)
    turns = [turn for b in blocks for turn in ([b] if b[-1] == "2" else turns_of(b))]
    shown = rng.sample(range(6 * n * n), 4)
    mask = "".join(c if i in shown else "." for i, c in enumerate(Cube(n).facelets()))
    scramble = " ".join(rng.choices(turns, k=4))
    costs = {turn: Algorithm(turn).count(metric, n) for turn in turns}
    expected = reference.solutions(reference.Cube(n).apply(scramble), mask, costs, 16)
    solver = Solver(n, goal=Goal.mask(mask), moves=" ".join(blocks), metric=metric)
    found = list(solver.solutions(Cube(n).apply(scramble)))
    tidy = {in_blocks(Algorithm(moves).simplify(n)) for moves in expected}
    assert {in_blocks(moves.simplify(n)) for moves in found} == tidy
    assert set(map(str, found)) <= set(expected)


@pytest.mark.parametrize("step", ["cross", "eo", "first-block", "oll", "dr"])
@pytest.mark.parametrize("metric", ["htm", "qtm"])
def test_longer_solutions_are_all_listed_and_none_ends_early(step, metric):
    goal, state = Goal.step(step), Cube(3).apply("y F U")
    expected, met = set(), {}
    for count in range(5):
        for words in product(turns_of("U D F"), repeat=count):
            moves, runs = " ".join(words), [tuple(run) for _, run in groupby(words, axis_of)]
            if any(len({word[0] for word in run}) < len(run) for run in runs):
                continue
            met[words] = goal.is_met(state.copy().apply(moves))
            if met[words] and Algorithm(moves).count(metric) <= 4:
                orders = (sum(order, ()) for order in product(*map(permutations, runs)))
                if not any(met[order[:k]] for order in orders for k in range(count)):
                    expected.add(in_blocks(moves))
    solver = Solver(goal=goal, moves="U D F", metric=metric)
    found = list(solver.solutions(state, extra=9, max_length=4))
    assert expected
    assert (set(map(in_blocks, found)), len(found)) == (expected, len(expected))


@pytest.mark.parametrize("step", ["cross", "xcross", "eo", "eocross", "first-block", "dr"])
def test_each_step_of_a_random_cube_however_it_is_held(step):
    goal, state = Goal.step(step), cube.random_state(3, seed=2).apply("x y")
    moves = cube.solve(state, goal=goal)
    assert cube.solve(state.facelets(by_centres=True), goal=goal) == moves
    assert not goal.is_met(state)
    assert goal.is_met(state.apply(moves))


def test_slices_may_leave_the_cube_in_any_hold():
    assert cube.solve(Cube(3).apply("R L' U"), metric="stm") == Algorithm("U' M'")
    assert cube.solve(Cube(4).apply("Lw"), moves="Rw") == Algorithm("Rw'")


def test_answers_depend_on_neither_memory_nor_threads_nor_branches(monkeypatch):
    state = Cube(3).apply("F2 D' L B2 R' U F")

    def answers(memory, threads):
        solver = Solver(goal=Goal.step("cross"), memory=memory)
        listed = list(solver.solutions(state, extra=1, threads=threads))
        assert solver.solve(state, threads=threads) == listed[0]
        rows, _ = cube.MoveTable(3).random_walks(20, 6, seed=1)
        return listed, solver.distances(rows, threads=threads).tolist()

    expected = answers(None, 1)
    assert answers("100KB", 3) == expected
    monkeypatch.setattr(pruning, "_PIECE_WORK", 100)
    monkeypatch.setattr(search, "_MOST_PATHS", 2)
    monkeypatch.setattr(search, "_ROOT_BYTES", 200)
    assert answers("1MB", 2) == expected


def test_solutions_are_streamed():
    solutions = Solver(goal=Goal.step("cross")).solutions(Cube(3).apply("F R"), extra=50)
    assert len(set(islice(solutions, 300))) == 300


def test_the_tables_stay_within_memory():
    tracemalloc.start()
    try:
        solver = Solver(memory="1MB")
        assert solver.solve(Cube(3).apply(T_PERM), threads=1).count() == 11
        arrays = tracemalloc.DomainFilter(inclusive=True, domain=np.lib.tracemalloc_domain)
        held = tracemalloc.take_snapshot().filter_traces([arrays]).traces
        assert 0.9e6 < sum(array.size for array in held) < 1.05e6  # with the moves' own arrays
    finally:
        tracemalloc.stop()


def test_two_phase_keeps_to_memory_too(monkeypatch):
    monkeypatch.setattr(table_cache, "shared", table_cache.TableCache())
    monkeypatch.setattr(table_cache.shared, "_try_for_large", None)
    table_cache.shared.spend(table_cache.BUILD_WORK)
    state = cube.random_state(3, seed=1)
    assert cube.solve(state, memory="90MB").count() <= 20
    with pytest.raises(TypeError, match="not callable"):
        cube.solve(state, memory="100MB")


def test_only_large_tables_are_stored_and_any_processor_can_read_them(monkeypatch, tmp_path, simd):
    monkeypatch.setenv(cache.VARIABLE, str(tmp_path))
    state = Cube(3).apply("R U F L D B R U")
    expected = Solver().solve(state)
    assert not list(tmp_path.iterdir())
    monkeypatch.setattr(pruning, "_WORTH_A_FILE", 50_000)
    with monkeypatch.context() as patch:
        patch.setattr(cache, "load", lambda *_: None)
        assert Solver().solve(state) == expected
    [file] = tmp_path.iterdir()
    assert file.read_bytes()[-4:].hex() == "a25b922e"  # other bytes need another recipe
    assert Solver(metric="qtm").solve(state) == expected  # which must not take that file
    filled, fill = [], pruning.PruningTable._fill
    monkeypatch.setattr(pruning.PruningTable, "_fill", lambda *a: filled.append(a[2]) or fill(*a))
    assert Solver().solve(state) == expected
    assert filled == [0, 1, 2, 3]


@pytest.mark.parametrize(
    ("n", "scramble", "options"),
    [
        (3, "F", {"moves": "R U"}),  # a still piece is wrong
        (3, "F R U R' U' F'", {"moves": "R U"}),  # edges are flipped
        (3, T_PERM, {"moves": "R U"}),  # the corners are in a wrong order
        (3, "U", {"moves": "U2 D2 R2 L2 F2 B2"}),
        (3, "R U' R U R U R U' R' U' R2", {"moves": "U2 D2 R2 L2 F2 B2"}),
        (3, "F", {"moves": "R U L D", "goal": Goal.step("eo")}),
        (3, "R", {"moves": "U D R2 L2 F2 B2", "goal": Goal.step("dr")}),
        (3, "x", {"goal": Goal.pattern(Cube(3))}),
        (4, "2R", {"moves": "U R F D L B"}),
        (4, "[2R, 2U]", {"moves": "2R2 2U2"}),
    ],
)
def test_a_goal_that_cannot_be_reached_is_proved_so(n, scramble, options):
    solver, state = Solver(n, **options), Cube(n).apply(scramble)
    for call in solver.solve, solver.solutions:
        with pytest.raises(NoSolutionError, match="cannot take this cube to the goal"):
            call(state)
    with pytest.raises(NoSolutionError, match=r"^state 1: "):
        solver.distances([Cube(n), state])


@pytest.mark.parametrize(
    ("n", "moves", "goal"),
    [(3, "R U", None), (3, "R2 U F", Goal.step("f2l")), (5, "Rw U 2F", None)],
)
def test_what_the_moves_reach_is_never_called_impossible(monkeypatch, n, moves, goal):
    monkeypatch.setattr(search, "EFFORT_WORK", 10)
    turns = [turn for b in moves.split() for turn in ([b] if b[-1] == "2" else turns_of(b))]
    solver = Solver(n, moves=moves, goal=goal)
    for row in cube.MoveTable(n, turns).random_walks(30, 200, seed=1)[0]:
        with pytest.raises(UndecidedError):
            solver.solve(row)


def test_schreier_sims_finds_the_order_of_the_cube_group():
    chain = StabiliserChain(list(range(54)))
    for face in "URFDLB":
        chain.add(bytes([*cube.Permutation(3, face).table.tolist(), *range(54, 256)]))
    assert np.prod([len(t) for t in chain._transversals], dtype=object) == 43252003274489856000


def test_effort_and_max_length(monkeypatch):
    monkeypatch.setattr(search, "EFFORT_WORK", 100_000)
    solver, state = Solver(), Cube(3).apply(T_PERM)
    with pytest.raises(UndecidedError, match=r"more than 8 moves.*`effort=` from 1"):
        solver.solve(state)
    assert solver.solve(state, effort=100).count() == 11
    with pytest.raises(UndecidedError):  # however deep the table now is
        solver.solve(state, max_length=11)
    with pytest.raises(NoSolutionError, match="more than 10 moves"):
        solver.solve(state, max_length=10, effort=100)
    assert list(solver.solutions(state, max_length=5)) == []


@pytest.mark.parametrize("seed", range(6))
def test_any_3x3x3_gets_to_any_pattern_in_twenty_moves(seed):
    state = cube.random_state(3, seed=seed).apply(["", "x", "y z"][seed % 3])
    pattern = cube.random_state(3, seed=seed + 9).apply(["", "M"][seed % 2])
    moves = cube.solve(state, goal=Goal.pattern(pattern))
    assert moves.count() <= 20
    assert state.apply(moves) == pattern


@pytest.mark.parametrize("n", [2, 3, 4, 5])
def test_a_near_pattern_gets_the_shortest_way(n):
    state = cube.random_state(n, seed=n)
    goal = Goal.pattern(state.copy().apply("R U2 L'"))
    assert cube.solve(state, goal=goal) == Algorithm("R U2 L'")


def test_a_wrong_solution_is_never_returned(monkeypatch):
    solver = Solver(moves="R U")
    monkeypatch.setattr(solver._search.moves, "gathers", solver._search.moves.gathers[::-1])
    for call in solver.solve, lambda state: list(solver.solutions(state)):
        with pytest.raises(AssertionError, match="does not solve"):
            call(Cube(3).apply(SUNE))


def test_a_solver_pickles_without_its_tables():
    solver = Solver(moves="R U", metric="qtm")
    moves = solver.solve(Cube(3).apply(SUNE))
    assert len(saved := pickle.dumps(solver)) < 500
    assert pickle.loads(saved).solve(Cube(3).apply(SUNE)) == moves
    assert repr(solver) == "Solver(3, moves='R U', metric='qtm')"


def test_a_goal_that_is_met_has_one_empty_solution():
    for goal in None, Goal.step("cross"), Goal.mask("." * 54):
        assert list(Solver(goal=goal).solutions(Cube(3), extra=9)) == [Algorithm("")]
    assert Solver().distances([]).shape == (0,)


@pytest.mark.parametrize(
    ("call", "error", "words"),
    [
        (lambda: Solver(1), InputError, "no layer"),
        (lambda: cube.solve(Cube(1), goal=Goal.mask("R.....")), InputError, "no layer"),
        (lambda: Solver(17), TooLargeError, "up to order 16"),
        (lambda: Solver(moves="R Q"), InputError, "Q is not a move"),
        (lambda: Solver(moves="R 4U"), InputError, "layer 4"),
        (lambda: Solver(moves="R y"), InputError, "y turns no layer"),
        (lambda: Solver(moves=""), InputError, "no move"),
        (lambda: cube.solve(Cube(3), moves=""), InputError, "no move"),
        (lambda: Solver(moves=["R"]), TypeError, "text"),
        (lambda: Solver(metric="etm"), InputError, "htm, qtm or stm"),
        (lambda: Solver(goal="cross"), TypeError, "Goal.step"),
        (lambda: cube.solve(Cube(3), goal="cross"), TypeError, "Goal.step"),
        (lambda: Solver(4, goal=Goal.step("eo")), InputError, "order 3"),
        (lambda: Solver(6, goal=Goal.mask("U." * 18 + "R." * 18 + "." * 144)), InputError, "ways"),
        (lambda: Solver(memory="2 gigs"), InputError, "such as 500MB"),
        (lambda: Solver(memory="900TB"), TooLargeError, "is free"),
        (lambda: Solver().solve(Cube(2)), InputError, "order 3, and this has order 2"),
        (lambda: Solver().solve("U" * 54), InputError, "colour count"),
        (lambda: Solver(4).distances([Cube(4), "U" * 96]), InputError, "state 1: .*colour count"),
        (lambda: Solver().solutions(Cube(3), extra=-1), InputError, "extra"),
    ],
)
def test_refusals(call, error, words):
    with pytest.raises(error, match=words):
        call()


def test_progress_shows_tables_and_lengths():
    finished = {}

    @contextmanager
    def listen(label, total):
        units = []
        yield units.append
        finished[label] = sum(units) / total

    token = progress.listener.set(listen)
    try:
        Solver(memory="2MB").solve(Cube(3).apply(cube.scramble(3, 12, seed=1)))
    finally:
        progress.listener.reset(token)
    assert finished["10 moves are too few; trying 11"] == pytest.approx(1)
    assert finished["building a table of depth 5"] == 1


@linux_only
def test_ctrl_c_stops_a_search_and_the_solver_still_works():
    source = """
import contextlib, signal, threading
from puzzlecore import cube
from puzzlecore._core import progress

@contextlib.contextmanager
def listen(label, total):
    yield lambda units: label.endswith("trying 12") and print(flush=True)

signal.signal(signal.SIGINT, signal.default_int_handler)
progress.listener.set(listen)
solver = cube.Solver(memory="1MB")
try:
    solver.solve(cube.random_state(3, seed=1), effort=10**9, threads=2)
except KeyboardInterrupt:
    print(threading.active_count(), solver.solve(cube.Cube(3).apply("R U")))
"""
    with subprocess.Popen([sys.executable, "-c", source], stdout=subprocess.PIPE) as process:
        try:
            for _ in range(5):
                process.stdout.readline()
            process.send_signal(signal.SIGINT)
            assert process.communicate(timeout=60)[0].strip() == b"1 U' R'"
        finally:
            process.kill()
