"""Repeats cost what they should, and mean the same however they are carried out."""

import tracemalloc

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from puzzlecore import TooLargeError
from puzzlecore._core import memory
from puzzlecore.cube import Algorithm, Cube, Permutation, reference
from puzzlecore.cube._engine.single import costs, miniature, runs, tables
from puzzlecore.cube._notation import tree
from tests.cube.strategies import sequences


def every_layer(n):
    return " ".join(f"{layer + 1}{'URF'[layer % 3]}" for layer in range(n))


@pytest.fixture
def tabled(monkeypatch):
    """List the orders of the cubes whose tables are made."""
    orders, real = [], tables.identity
    monkeypatch.setattr(tables, "identity", lambda n: orders.append(n) or real(n))
    return orders


def test_a_few_repeats_of_many_layers_are_turned_out(tabled):
    moves = every_layer(400)
    assert Cube(400).apply(f"({moves})2") == Cube(400).apply(f"{moves} {moves}")
    assert tabled == []


def test_only_the_inner_group_is_powered_if_it_is_the_long_one(tabled):
    moves = every_layer(400)
    assert Cube(400).apply(f"({moves} (R U)420000001)2") == Cube(400).apply(f"{moves} R U " * 2)
    assert tabled
    assert max(tabled) <= 4


def test_short_groups_make_no_tables_of_their_own(tabled):
    assert Permutation(100, "(R U)2 [F, 7R] " * 20) == Permutation(100, "R U R U F 7R F' 7R' " * 20)
    assert tabled == [100, 100]


def test_a_table_that_does_not_fit_is_done_without_or_refused(monkeypatch):
    moves = every_layer(30)
    wanted = Cube(30).apply(f"({moves})50000")
    monkeypatch.setattr(memory, "_WORTH_ASKING", 100_000)
    monkeypatch.setattr(memory, "free_memory", lambda: 100_000)
    cube = Cube(30).apply(f"({moves})50000")
    assert cube == wanted
    with pytest.raises(TooLargeError, match="layers that these moves tell apart"):
        cube.apply(f"R ({moves}){10**15}")
    assert cube == wanted


@pytest.mark.parametrize("n", [3, 4])
def test_memory_follows_the_text(n):
    algorithm, cube = Algorithm("(R U)512 " * 5000), Cube(n)
    tracemalloc.start()
    cube.apply(algorithm)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 5 << 20  # written out, the moves would take 20 MB
    assert cube == Cube(n).apply("R U " * (512 * 5000 % 420))


def undo(moves):
    return " ".join(move[:-1] if move.endswith("'") else move + "'" for move in moves.split()[::-1])


@pytest.mark.parametrize("cost", [0, 2000, 10**12], ids=["powered", "mixed", "turned"])
@given(n=st.integers(1, 5), inner=st.integers(0, 5), outer=st.integers(0, 3), data=st.data())
def test_every_way_agrees_with_the_reference(monkeypatch, cost, n, inner, outer, data):
    monkeypatch.setattr(tree, "_BATCH_MOVES", 7)
    for name in "MINIATURE", "NUMPY_CALLS":
        monkeypatch.setattr(costs, name, cost)
    for name in "POWERED_STICKER", "COMPOSED_STICKER":
        monkeypatch.setattr(costs, name, min(cost, 1))
    a, b, c = (data.draw(sequences(n, 3)) for _ in range(3))
    text, repeated = f"{c} [{a} ({b}){inner}, {c}]{outer}'", " ".join([a, *[b] * inner])
    plain = " ".join([c, *[c, repeated, undo(c), undo(repeated)] * outer])
    wanted = reference.Cube(n).apply(plain).facelets()
    assert Cube(n).apply(text).facelets() == wanted
    assert Cube.from_stickers(Cube(n).stickers[Permutation(n, text).table]).facelets() == wanted


@pytest.mark.parametrize(
    ("n", "moves"),
    [
        (5, "R (U 2F x)40 [R, 3U]9 (F 2D)77"),
        (3, "F (R U M)3001 (R U2)1000000 D"),
        (9, "(R 2U (3F 4R)100001 D)2"),
    ],
)
def test_ctrl_c_after_any_kernel_call_and_again_while_undoing(monkeypatch, n, moves):
    monkeypatch.setattr(tree, "_BATCH_MOVES", 50 if n > 3 else 5000)
    calls_left = np.array(0)

    def interrupting(real):
        def call(*arguments):
            real(*arguments)
            calls_left[()] -= 1
            if calls_left in (0, -2):
                raise KeyboardInterrupt

        return call

    monkeypatch.setattr(runs, "run_turns", interrupting(runs.run_turns))
    monkeypatch.setattr(miniature, "permute_orbits", interrupting(miniature.permute_orbits))
    calls_left[()] = -9
    Cube(n).apply(moves)
    calls_made = -9 - int(calls_left)
    assert calls_made >= 3
    for calls in range(1, min(calls_made, 4) + 1):
        calls_left[()] = -9
        cube = Cube(n).apply("B 2L")
        before, calls_left[()] = cube.facelets(), calls
        with pytest.raises(KeyboardInterrupt):
            cube.apply(moves)
        try:
            after = cube.facelets()
        except KeyboardInterrupt:
            after = cube.facelets()
        assert after == before
