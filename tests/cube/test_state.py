import copy
import pickle
import random
from concurrent.futures import ThreadPoolExecutor, wait

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_array_equal

from puzzlecore import InputError, TooLargeError
from puzzlecore.cube import Cube, Permutation, order, reference, scramble, verify
from puzzlecore.cube._engine.single import miniature, runs, steps
from tests.cube.strategies import sequences
from tests.support import linux_only, python, vectors


@pytest.mark.parametrize("case", vectors("cube"), ids=lambda c: f"{c['n']}: {c['alg'][:24]!r}")
def test_known_answers(case):
    n, moves = case["n"], case["alg"]
    assert Cube(n).apply(moves).facelets() == case["facelets"]
    assert Permutation(n, moves).order() == order(n, moves) == case["order"]
    assert verify(case["facelets"])


@pytest.mark.parametrize("n", range(1, 10))
@settings(max_examples=25)
@given(data=st.data())
def test_strips_match_the_surface_model(n, data):
    moves = data.draw(sequences(n))
    fast, plain = Cube(n).apply(moves), reference.Cube(n).apply(moves)
    assert fast.facelets() == plain.facelets()
    assert fast.surfaces().tolist() == plain.colour_indices()
    assert Cube.from_surfaces(plain.colour_indices()) == fast


@pytest.mark.parametrize("n", [39, 40, 64, 100, 128, 131, 133, 134, 135])
def test_padded_cubes_match_the_surface_model(n):
    moves = scramble(n, 12, seed=n) + " x R 7F' y D2"
    wanted = reference.Cube(n).apply(moves).facelets()
    assert Cube(n).apply(moves).facelets() == wanted == Cube.from_facelets(wanted).facelets()
    assert Cube(n).apply(" ".join(f"{layer}R" for layer in range(1, n + 1))).is_solved()


@pytest.mark.parametrize("n", [1, 2, 3])
def test_a_long_run_in_registers_matches_the_strips(simd, n):
    names = ["x", "y'", "R", "U2", "F'", "D", "L", "B2", f"{n}Rw", f"{n}F", "M" if n == 3 else "z"]
    moves = random.Random(n).choices(names, k=steps._CHAIN_FROM + 1)
    stepwise = Cube(n).apply("x U")
    for start in range(0, len(moves), 1000):
        stepwise.apply(" ".join(moves[start : start + 1000]))
    assert Cube(n).apply("x U").apply(" ".join(moves)) == stepwise


@given(
    n=st.integers(1, 14) | st.sampled_from([100, 133]),
    count=st.integers(-(10**15), 10**15),
    data=st.data(),
)
def test_a_huge_repeat_matches_the_table_path(n, count, data):
    before, body, after = (data.draw(sequences(n, 5)) for _ in range(3))
    text = f"{before} ({body}){abs(count)}{chr(39) * (count < 0)} {after}"
    whole = Permutation(n, before) * Permutation(n, body) ** count * Permutation(n, after)
    assert_array_equal(Cube(n).apply(text).stickers, Cube(n).stickers[whole.table])
    assert order(n, text) == whole.order()


def test_a_trillion_repeats_and_a_hundred_nested_commutators():
    assert Cube(3).apply("(R U)1000000000000") == Cube(3).apply("R U " * (10**12 % 105))
    assert Cube(2000).apply("(R U)1000000000000") == Cube(2000).apply("R U " * (10**12 % 420))
    wanted = Permutation(5, "R")
    for _ in range(100):
        wanted *= Permutation(5, "2U") * wanted.inverse() * Permutation(5, "2U'")
    turned = Cube(5).apply("[" * 100 + "R" + ", 2U]" * 100)
    assert_array_equal(turned.stickers, Cube(5).stickers[wanted.table])


@pytest.mark.slow
def test_a_cube_of_twenty_thousand_layers():
    cube = Cube(20_000).apply("R 9999U' x 17-20Fw2")
    assert not cube.is_solved()
    assert cube.apply("17-20Fw2 x' 9999U R' y").is_solved()


@pytest.mark.parametrize("n", [1, 2, 100, 127, 128, *range(224, 260), 1000, 1024, 1025, 1537, 4096])
def test_padding_stays_within_a_tenth(n):
    assert 6 * n * n <= Cube(n)._faces.memory.nbytes <= 1.1 * 6 * n * n


def test_a_smaller_cube_is_padded_by_a_few_kilobytes():
    for n in range(1, 224):
        assert 0 <= Cube(n)._faces.memory.nbytes - 6 * n * n < 32 * 1024


def test_solved_means_one_of_the_24_rotations():
    held = {Cube(3).apply(f"x{a} y{b} z{c}").facelets() for a, b, c in np.ndindex(4, 4, 4)}
    assert len(held) == 24
    assert all(Cube.from_facelets(facelets).is_solved() for facelets in held)
    assert not Cube.from_facelets("W" * 54).is_solved()
    assert not Cube.from_facelets("".join(face * 9 for face in "ULFDRB")).is_solved()  # a mirror
    assert not Cube(3).apply("M2").is_solved()


def test_a_failed_apply_changes_nothing():
    cube = Cube(3).apply("F")
    for moves in "R U 4L2", "R U (", "R ?":
        with pytest.raises(InputError):
            cube.apply(moves)
    assert cube == Cube(3).apply("F")


@pytest.mark.parametrize(("home", "kernel"), [(runs, "run_turns"), (miniature, "permute_orbits")])
def test_an_interrupted_apply_changes_nothing(monkeypatch, home, kernel):
    cube, real = Cube(7).apply("F 2R"), getattr(home, kernel)

    def interrupted(*arguments):
        real(*arguments)
        monkeypatch.undo()
        raise KeyboardInterrupt

    monkeypatch.setattr(home, kernel, interrupted)
    with pytest.raises(KeyboardInterrupt):
        cube.apply("R x 3U (R 2U M F)1000001 D")
    assert cube == Cube(7).apply("F 2R")


def test_copies_are_independent():
    cube = Cube(4).apply("Rw U")
    for twin in cube.copy(), copy.copy(cube), copy.deepcopy(cube), pickle.loads(pickle.dumps(cube)):
        assert twin == cube
        assert twin.apply("F") != cube


def test_facelets_as_people_write_them():
    cube = Cube(3).apply("R U F'")
    letters = cube.facelets()
    colours = letters.translate(str.maketrans("URFDLB", "WRGYOB"))
    spaced = "\r\n".join(" ".join(colours[i : i + 9]) for i in range(0, 54, 9))
    for text in letters.lower(), colours, spaced, "\ufeff" + "\xa0".join(letters), str(cube):
        assert Cube.from_facelets(text) == cube


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("U" * 53, "order 3 has 54"),
        ("", "no cube has 0"),
        ("\x1c", "no cube has 0"),
        ("U U é" + "U" * 51, r"facelet 3 \(top face, top right\) is 'é'"),
        ("U" * 53 + "W", "mix"),
        ("U R' F D L B", "look like moves"),
    ],
)
def test_bad_facelets_are_refused(text, message):
    with pytest.raises(InputError, match=message):
        Cube.from_facelets(text)


def test_bad_orders_and_arrays_are_refused():
    for n, error in (0, InputError), (3.0, TypeError), (10**7, TooLargeError), (2**70, InputError):
        with pytest.raises(error):
            Cube(n)
    for surfaces in np.full((6, 2, 2), 6), np.zeros((6, 1, 4), int), np.zeros(24, int):
        with pytest.raises(InputError):
            Cube.from_surfaces(surfaces)


@pytest.mark.parametrize("read", [Cube.is_solved, Cube.copy, Cube.facelets, repr])
@pytest.mark.parametrize("on_another_thread", [True, False])
def test_reading_during_an_apply_changes_nothing(monkeypatch, read, on_another_thread):
    moves = "R 2U (R 2U F)1000001 D 2F"
    cube, wanted, real, readers = Cube(4), Cube(4).apply(moves), runs.run_turns, []

    def turn_and_be_read(*arguments):
        real(*arguments)
        if on_another_thread:
            readers.append(pool.submit(read, cube))
            wait(readers[-1:], timeout=0.02)
        else:  # as a debugger or a signal handler would
            read(cube)

    with ThreadPoolExecutor(1) as pool, monkeypatch.context() as patch:
        patch.setattr(runs, "run_turns", turn_and_be_read)
        cube.apply(moves)
    assert cube == wanted
    assert [reader.result() for reader in readers] == [read(wanted)] * len(readers)


def test_threads_that_turn_one_cube_take_turns():
    cube, moves = Cube(300), scramble(300, 50, seed=1)
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(cube.apply, [moves] * 8))
    assert cube == Cube(300).apply(" ".join([moves] * 8))


@linux_only
@pytest.mark.parametrize("use", ["apply(moves)", "copy()"])
def test_a_child_gets_a_whole_cube_while_another_thread_uses_it(use):
    program = f"""
import os, signal, threading
from puzzlecore.cube import Algorithm, Cube, scramble

there = Algorithm(scramble(200, 200, seed=1))
shared, moves, is_running = Cube(200), there + there.inverse(), threading.Event()

def keep_using():
    while True:
        shared.{use}
        is_running.set()

threading.Thread(target=keep_using, daemon=True).start()
for _ in range(10):
    is_running.clear()
    is_running.wait()
    if not os.fork():
        signal.alarm(60)
        seen = []
        reader = threading.Thread(target=lambda: seen.append(shared.is_solved()))
        reader.start()
        reader.join()
        os._exit(seen != [True] or shared.apply("R") != Cube(200).apply("R"))
    assert os.wait()[1] == 0
print("whole")
"""
    assert python(program) == "whole\n"


@pytest.mark.parametrize("n", [1, 3, 5])
def test_facelets_by_centres_do_not_depend_on_how_the_cube_was_held(n):
    moves = "R U F' D2" if n > 1 else ""
    for first in "", "x", "x2", "x'", "z", "z'":
        for second in "", "y", "y2", "y'":
            turned = Cube(n).apply(f"{first} {second} {moves}")
            assert turned.facelets(by_centres=True) == Cube(n).apply(moves).facelets()


def test_by_centres_a_slice_is_two_face_turns():
    assert Cube(3).apply("M").facelets(by_centres=True) == Cube(3).apply("R L'").facelets()


def test_by_centres_needs_six_different_fixed_centres():
    with pytest.raises(InputError, match="order 4 has no fixed centres"):
        Cube(4).facelets(by_centres=True)
    with pytest.raises(InputError, match="six different colours, not URFDLL"):
        Cube.from_facelets("URFDLL").facelets(by_centres=True)
