"""Duplicates, layers and walks, against sets in plain Python and the published counts."""

from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_array_equal

from puzzlecore import InputError, TooLargeError
from puzzlecore._core import memory
from puzzlecore.cube import Cube, MoveTable, Permutation, duplicates, reference, unique
from puzzlecore.cube._engine.explore import breadth_first, walks
from tests.support import guarded

HALF, QUARTER = ("", "2", "'"), ("", "'")


def turns(faces, amounts):
    return [face + amount for face in faces for amount in amounts]


def first_places(rows):
    places = {}
    for place, row in enumerate(rows):
        places.setdefault(row.tobytes(), place)
    return list(places.values())


@given(
    count=st.integers(0, 300),
    width=st.integers(1, 70),
    dtype=st.sampled_from(["u1", "i1", ">u2", "i8"]),
    seed=st.integers(0, 99),
)
def test_unique_keeps_first_occurrences_in_order(monkeypatch, count, width, dtype, seed):
    monkeypatch.setattr(duplicates, "_PIECE_BYTES", 3000)
    random = np.random.default_rng(seed)
    rows = np.zeros((count, width), dtype)  # which differ in one place, or in none
    rows[np.arange(count), random.integers(width, size=count)] = random.integers(3, size=count) * 63
    for given_rows in rows, np.asfortranarray(rows), rows[::-2, ::-1]:
        distinct, index = unique(given_rows, return_index=True)
        assert index.tolist() == first_places(given_rows)
        assert distinct.dtype == rows.dtype
        assert_array_equal(distinct, given_rows[index])
        assert_array_equal(unique(given_rows), distinct)


def test_unique_is_exact_where_tags_collide():
    """With four million rows, a slot has only 10 bits to spare for a tag."""
    numbers = np.random.default_rng(0).integers(1 << 22, size=4_000_000, dtype=np.uint32)
    assert_array_equal(
        np.sort(unique(numbers[:, None])[:, 0]), np.flatnonzero(np.bincount(numbers))
    )


@pytest.mark.parametrize(
    ("n", "moves", "counts"),
    [
        (3, turns("URFDLB", HALF), [1, 18, 243, 3240, 43239, 574908]),
        (3, turns("URFDLB", QUARTER), [1, 12, 114, 1068, 10011, 93840, 878880]),
        pytest.param(
            3,
            turns("URFDLB", HALF),
            [1, 18, 243, 3240, 43239, 574908, 7618438],
            marks=pytest.mark.slow,
        ),
        pytest.param(
            3,
            turns("URFDLB", QUARTER),
            [1, 12, 114, 1068, 10011, 93840, 878880, 8221632],
            marks=pytest.mark.slow,
        ),
    ],
)
def test_the_published_layers_of_the_3x3x3(n, moves, counts):
    assert [len(layer) for layer in MoveTable(n, moves).layers(len(counts) - 1)] == counts


@pytest.mark.parametrize(
    ("amounts", "counts"),
    [
        (HALF, "1 9 54 321 1847 9992 50136 227536 870072 1887748 623800 2644"),
        (QUARTER, "1 6 27 120 534 2256 8969 33058 114149 360508 930588 1350852 782536 90280 276"),
    ],
)
def test_the_published_layers_of_the_whole_2x2x2(amounts, counts):
    layers = MoveTable(2, turns("URF", amounts)).layers(10**9)
    assert " ".join(str(len(layer)) for layer in layers) == counts


def plain_layers(table, starts, depth):
    layer, seen = {row.tobytes() for row in starts}, set()
    for _ in range(depth + 1):
        if layer:
            yield sorted(layer)
        seen |= layer
        rows = (np.frombuffer(state, np.uint8) for state in layer)
        layer = {row[gather].tobytes() for row in rows for gather in table.tables} - seen


@pytest.mark.parametrize("estimate", [None, 0], ids=["estimated", "underestimated"])
@pytest.mark.parametrize(
    ("n", "moves", "depth"),
    [
        (1, ["x", "y"], 9),
        (2, ["R", "U"], 9),  # which cannot be undone in one move
        (2, ["R U"], 30),
        (3, ["R2", "U2", "", "R2"], 9),
        (4, ["2R", "2R'", "U2", "Fw", "Fw'"], 4),
    ],
)
def test_layers_match_a_plain_search(monkeypatch, simd, n, moves, depth, estimate):
    monkeypatch.setattr(breadth_first, "_SMALL_LAYER", 0)
    monkeypatch.setattr(breadth_first, "_PIECE_BYTES", 2000)
    if estimate is not None:
        monkeypatch.setattr(breadth_first.BreadthFirstSearch, "_estimate", lambda *_: estimate)
    table = MoveTable(n, moves)
    starts = np.random.default_rng(n).integers(256, size=(2, 6 * n * n), dtype=np.uint8)[[0, 1, 0]]
    for start, rows in (None, Cube(n).stickers[None]), (starts, starts):
        found = [sorted(map(bytes, layer)) for layer in table.layers(depth, start)]
        assert found == list(plain_layers(table, rows, depth))


def test_a_start_may_be_a_cube_or_its_stickers():
    start = Cube(3).apply("R U")
    for form in start, start.stickers, start.stickers.tolist(), [start.stickers.tolist()]:
        first, _, third = MoveTable(3).layers(2, form)
        assert_array_equal(first, [start.stickers])
        assert Cube(3).stickers.tobytes() in map(bytes, third)


def test_a_layer_cannot_be_spoilt_under_the_search():
    layer = next(MoveTable(3).layers(2))
    with pytest.raises(ValueError, match="WRITEABLE"):
        layer.flags.writeable = True


def test_a_layer_is_refused_only_if_it_will_not_fit(monkeypatch):
    """The 574,908 states at distance 5 take 31 MB, and all 778,302 children would take 42."""
    monkeypatch.setattr(breadth_first, "_SMALL_LAYER", 0)
    monkeypatch.setattr(memory, "_WORTH_ASKING", 0)
    monkeypatch.setattr(memory, "free_memory", lambda: 47_000_000)
    layers = MoveTable(3).layers(9)
    assert [len(next(layers)) for _ in range(6)][-1] == 574908
    with pytest.raises(TooLargeError, match=r"room for 8,\d{3},\d{3} states at distance 6"):
        next(layers)


@pytest.mark.parametrize(
    ("table", "successors"),
    [
        (MoveTable(3), 15),
        (MoveTable.all_layers(4), 33),
        (MoveTable(3, turns("URFDLB", QUARTER)), 11),  # R R is no move of this table
    ],
)
def test_onward_walks_are_uniform_over_the_moves_that_neither_undo_nor_merge(
    monkeypatch, table, successors
):
    monkeypatch.setattr(walks, "_DRAWN_AT_ONCE", 1001)
    singles = [Permutation(table.n, name) for name in table.names]
    short = {move.table.tobytes() for move in [*singles, Permutation(table.n, "")]}
    is_allowed = np.array(
        [[(a * b).table.tobytes() not in short for b in singles] for a in singles]
    )
    assert (is_allowed.sum(axis=1) == successors).all()

    _, moves = table.random_walks(20_000, 12, seed=1, backtrack=False)
    pairs = np.zeros(is_allowed.shape)
    np.add.at(pairs, (moves[:, :-1], moves[:, 1:]), 1)
    assert not pairs[~is_allowed].any()
    for counts in pairs[is_allowed], np.bincount(moves[:, 0]):
        assert np.abs(counts - counts.mean()).max() < 5 * counts.mean() ** 0.5


def test_merging_is_judged_by_what_moves_do_and_not_by_their_names():
    table = MoveTable(3, ["R", "U", "R U", "R3"])
    _, moves = table.random_walks(50, 50, seed=0, backtrack=False)
    met = {pair for walk in moves.tolist() for pair in pairwise(walk)}
    assert set(np.ndindex(4, 4)) - met == {(0, 1), (0, 3), (3, 0), (3, 2)}


@pytest.mark.parametrize("backtrack", [True, False])
@pytest.mark.parametrize(("count", "depth"), [(0, 3), (3, 0), (3, 1), (7, 70)])
def test_a_trajectory_holds_each_state_of_the_same_walk(monkeypatch, simd, count, depth, backtrack):
    monkeypatch.setattr(walks, "_CACHED_BYTES", 150)
    table, options = MoveTable(3), {"seed": 5, "backtrack": backtrack}
    states, moves = table.random_walks(count, depth, trajectory=True, threads=2, **options)
    ends, same_moves = table.random_walks(count, depth, **options)
    assert states.shape == (count, depth + 1, 54)
    assert_array_equal(moves, same_moves)
    assert_array_equal(states[:, -1], ends)
    for along, walk in zip(states, moves, strict=True):
        plain = reference.Cube(3)
        for state, name in zip(along, ["", *(table.names[move] for move in walk)], strict=True):
            assert Cube.from_stickers(state).facelets() == plain.apply(name).facelets()


@pytest.mark.parametrize("shift", [0, 1])
def test_expand_writes_into_out(simd, as_if_large, shift):
    table = MoveTable(3)
    states, _ = table.random_walks(1200, 9, seed=0)
    with guarded((1200, 18, 54), np.uint8, shift) as out:
        assert table.expand(states, out=out) is out
        assert_array_equal(out, states[:, table.tables])
        inside = out.reshape(-1, 54)[600:1800]
        wanted = inside[:, table.tables]
        assert_array_equal(table.expand(inside, out=out), wanted)


TABLE, ROWS = MoveTable(2), Cube(2).stickers[None]


@pytest.mark.parametrize(
    ("call", "error", "words"),
    [
        (lambda: unique(ROWS[0]), InputError, "rows of stickers"),
        (lambda: unique(TABLE.expand(ROWS)), InputError, "reshape"),
        (lambda: unique(np.empty((3, 0), np.uint8)), InputError, "rows of stickers"),
        (lambda: unique([[0.5]]), TypeError, "integers"),
        (lambda: unique(ROWS, return_index="no"), TypeError, "True or False"),
        (lambda: unique(np.broadcast_to(ROWS, (10**13, 24))), TooLargeError, "smaller batches"),
        (lambda: TABLE.layers(-1), InputError, "at least 0"),
        (lambda: TABLE.layers(1, Cube(3)), InputError, "order 3"),
        (lambda: TABLE.layers(1, [1, 2]), InputError, "shape"),
        (lambda: TABLE.layers(1, "R U"), TypeError, "apply"),
        (lambda: TABLE.expand(ROWS, out=ROWS), InputError, "shape"),
        (lambda: TABLE.random_walks(1, 1, backtrack=0), TypeError, "True or False"),
        (lambda: TABLE.random_walks(10**8, 10**4, trajectory=True), TooLargeError, "walks"),
        (
            lambda: MoveTable(2, turns("R", HALF)).random_walks(1, 2, backtrack=False),
            InputError,
            "every move undoes 'R'",
        ),
    ],
)
def test_bad_arguments(call, error, words):
    with pytest.raises(error, match=words):
        call()


def test_a_bad_start_is_called_by_its_name():
    with pytest.raises(InputError, match=r"^start must have shape \(B, 54\)"):
        MoveTable(3).layers(1, Cube(2).stickers)
