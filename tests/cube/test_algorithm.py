"""The tools on an Algorithm: +, moves, count, mirror and simplify."""

import pickle
import re
from itertools import product

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from puzzlecore import InputError, TooLargeError
from puzzlecore.cube import Algorithm, Cube, NotationError, Permutation, reference
from puzzlecore.cube._notation.moves import Turn
from puzzlecore.cube._notation.simplifier import _fewest_turns
from puzzlecore.cube.notation import from_packed
from tests.cube import strategies

METRICS = ["htm", "qtm", "stm", "etm", "layers"]

# Random text may have x2 after a bracket, and here that does mean a rotation.
pytestmark = pytest.mark.filterwarnings("ignore:.*rotates the whole cube")


def texts(n):
    """Moves in every form, in brackets of every kind."""
    names = [*"rufdlbxyzXYZ", "Rw", "2l", "[d]"] if n > 1 else ["x"]
    names += [*"MESmes"] if n in (3, 4, 5) else []
    amounts = st.sampled_from(["", "'", "2", "2'", "4", "7"])
    move = strategies.moves(n) | st.builds(str.__add__, st.sampled_from(names), amounts)
    brackets = st.sampled_from(["{} {}", "({} {})2'", "[{}, {}]", "[{}: {}]3", "({})0 {}"])
    return st.recursive(
        st.lists(move, max_size=8).map(" ".join),
        lambda part: st.builds(str.format, brackets, part, part),
        max_leaves=4,
    ).map(lambda text: re.sub(r"\](?= +[xX][47])", "]1", text))  # ] x4 is ambiguous


@st.composite
def cases(draw, count=1):
    n = draw(st.integers(1, 6))
    return n, *(Algorithm(draw(texts(n))) for _ in range(count))


def with_twins(algorithm):
    return algorithm, Algorithm(str(algorithm)), pickle.loads(pickle.dumps(algorithm))


@given(cases(2))
def test_a_sum_is_one_algorithm_and_then_the_other(case):
    n, a, b = case
    for total in *with_twins(a + b), a + str(b), str(a) + b:
        assert Permutation(n, total) == Permutation(n, a) * Permutation(n, b)
        assert total.moves() == a.moves() + b.moves()
    assert Permutation(n, (a + b).inverse()) == Permutation(n, b.inverse() + a.inverse())


def test_a_sum_keeps_brackets_and_each_meaning_of_lower_case():
    total = Algorithm("r [R, U]", lowercase="slice") + "r (F)1000000000000"
    assert str(total) == "2R [R, U] r (F)1000000000000"


@pytest.mark.parametrize("other", [1, None, ["R"]])
def test_only_moves_can_be_added(other):
    with pytest.raises(TypeError):
        Algorithm("R") + other
    with pytest.raises(TypeError):
        other + Algorithm("R")


def test_an_algorithm_is_truthy_and_has_no_length():
    assert Algorithm("")
    with pytest.raises(TypeError):
        len(Algorithm("R"))


def test_an_error_in_a_derived_algorithm_points_into_its_own_text():
    derived = (Algorithm("U") + "3Rw 2-3R 3R").mirror()
    with pytest.raises(NotationError, match="column 4: 3Lw' turns layer 3") as caught:
        Cube(2).apply(derived)
    assert str(derived)[caught.value.column - 1 :].startswith("3Lw'")


def test_what_was_ambiguous_on_a_large_cube_stays_so():
    glued = Algorithm("R2U2")
    for derived in glued + "F", "F" + glued, glued.mirror():
        assert Permutation(3, derived) == Permutation(3, str(derived))
        with pytest.raises(NotationError, match="ambiguous"):
            derived.count(n=4)
    with pytest.raises(NotationError, match="column 7: 4F turns layer 4"):
        (glued + "4F").count()


def test_a_solvers_closing_count_never_becomes_a_move():
    answer = Algorithm("U R (2f)")
    assert (answer.moves(), answer.count("etm")) == (["U", "R"], 2)
    for derived, plain in [
        (answer + "F", "U R F"),
        ("F" + answer, "F U R"),
        (answer + answer, "U R U R"),
        (answer.mirror("z"), "U' R'"),
        (("U" + answer + "U").simplify(), "U2 R U"),
    ]:
        assert str(derived) == plain
        assert Permutation(3, derived) == Permutation(3, plain)
        assert derived.count("layers") == len(plain.split())
    for derived in answer, answer + "F", answer.inverse(), answer.mirror("z"):
        with pytest.raises(InputError, match=r"\(2f\) is ambiguous on a 4x4x4"):
            derived.simplify(4)


@given(cases())
def test_the_listed_moves_do_the_same(case):
    n, algorithm = case
    assert Permutation(n, " ".join(algorithm.moves())) == Permutation(n, algorithm)
    assert len(algorithm.moves()) == algorithm.count("etm", n)


def test_moves_are_listed_as_written():
    assert Algorithm("(r U2)2' R R'").moves() == ["U2'", "r'", "U2'", "r'", "R", "R'"]
    assert Algorithm("()1000000000000").moves() == []


def test_too_many_moves_to_write_out_are_refused():
    nested = Algorithm("[R, " * 90 + "U" + "]" * 90)
    for write_out in nested.moves, nested.simplify, Algorithm(f"(R){10**18}").moves:
        with pytest.raises(TooLargeError, match="moves needs"):
            write_out()


@pytest.mark.parametrize(
    ("n", "text", "counts"),
    [
        (3, "", [0, 0, 0, 0, 0]),
        (3, "R L' D3", [3, 3, 3, 3, 3]),
        (3, "B2'", [1, 2, 1, 1, 1]),
        (3, "r", [1, 1, 1, 1, 2]),
        (3, "M", [2, 2, 1, 1, 1]),
        (3, "E2", [2, 4, 1, 1, 1]),
        (3, "y2", [0, 0, 0, 1, 3]),
        (3, "R4 M0", [0, 0, 0, 2, 0]),
        (3, "3Rw", [0, 0, 0, 1, 3]),
        (4, "3Rw", [1, 1, 1, 1, 3]),
        (3, "3R", [1, 1, 1, 1, 1]),
        (4, "3R", [2, 2, 1, 1, 1]),
        (7, "m2", [2, 4, 1, 1, 5]),
        (1, "R", [0, 0, 0, 1, 1]),
        (3, "[R2: [M, U]]3'", [24, 30, 18, 18, 18]),
        (2**30, "x x x x", [0, 0, 0, 4, 2**32]),
    ],
)
def test_counts(n, text, counts):
    assert [Algorithm(text).count(metric, n) for metric in METRICS] == counts


def test_huge_repeats_are_counted_exactly():
    assert Algorithm(f"((R U2){10**50} M){10**50}").count("QTM") == (3 * 10**50 + 2) * 10**50


def test_a_packed_algorithm_has_every_tool():
    turns = np.array([[0, 0, 0, 1], [1, 400, 409, 2], [1, 999, 999, 3]])
    indices = np.random.default_rng(0).integers(3, size=1_000_003, dtype=np.uint16)
    algorithm, times = from_packed(turns, indices, 1000), np.bincount(indices)
    assert algorithm.count("layers", 1000) == algorithm.count("layers") == times @ [1, 10, 1]
    assert (algorithm + algorithm.mirror()).count("qtm", 1000) == times @ [2, 8, 2]
    assert algorithm.moves()[-9:] == [["U", "401-410Rw2", "L"][i] for i in indices[-9:]]
    short = from_packed(turns, indices[:5000], 1000)
    assert Cube(1000).apply(short.simplify(1000)) == Cube(1000).apply(short)
    with pytest.raises(NotationError, match="layer 410, but a 3x3x3 cube has 3"):
        short.count("htm")


@pytest.mark.parametrize(
    ("call", "error", "words"),
    [
        (lambda a: a.count("btm"), InputError, "htm, qtm, stm, etm, layers"),
        (lambda a: a.count(4), TypeError, "metric"),
        (lambda a: a.count(n=0), InputError, "at least 1"),
        (lambda a: a.count(n=2), NotationError, "column 3"),
        (lambda a: a.simplify(3.0), TypeError, "integer"),
        (lambda a: a.simplify(2), NotationError, "column 3"),
        (lambda a: a.mirror("xz"), InputError, "axis"),
        (lambda a: a.mirror(""), InputError, "axis"),
        (lambda a: a.mirror(0), TypeError, "axis"),
    ],
)
def test_bad_arguments(call, error, words):
    with pytest.raises(error, match=words):
        call(Algorithm("R M"))


def reflection(n, axis):
    """Return the table of a mirror, from the stickers' places in space."""
    points = [np.array(point) for point in strategies.sticker_points(n)]
    place_of = {tuple(point): place for place, point in enumerate(points)}
    flip = [-1 if name == axis else 1 for name in "xyz"]
    return np.array([place_of[tuple(point * flip)] for point in points])


@given(cases(), st.sampled_from("xyz"))
def test_a_mirror_image_does_the_reflected_permutation(case, axis):
    n, algorithm = case
    mirror = reflection(n, axis)
    for image in with_twins(algorithm.mirror(axis)):
        assert np.array_equal(
            Permutation(n, image).table, mirror[Permutation(n, algorithm).table[mirror]]
        )
        assert image.mirror(axis) == algorithm


@pytest.mark.parametrize(
    ("axis", "image"),
    [
        ("x", "L' r 2-3Lw2 U' F M E' S' x y' z'"),
        ("y", "R' l 2-3Rw2 D' F M' E S' x' y z'"),
        ("Z", "R' l 2-3Rw2 U' B M' E' S x' y' z"),
    ],
)
def test_a_mirror_image_keeps_the_spelling(axis, image):
    assert str(Algorithm("R l' 2-3Rw2 U F' M E S x y z").mirror(axis)) == image


def assert_is_simplified(n, algorithm):
    simple = algorithm.simplify(n)
    for twin in with_twins(simple):
        assert Permutation(n, twin) == Permutation(n, algorithm)
    assert all(simple.count(metric, n) <= algorithm.count(metric, n) for metric in METRICS)
    assert simple.simplify(n) == simple
    assert (algorithm + algorithm.inverse()).simplify(n).moves() == []
    assert (simple + algorithm.inverse()).simplify(n).moves() == []


@settings(max_examples=200)
@given(cases())
def test_simplifying_keeps_the_permutation_and_raises_no_count(case):
    assert_is_simplified(*case)


@settings(max_examples=200)
@given(st.data(), st.integers(2, 8))
def test_so_it_does_with_many_turns_about_one_axis(data, n):
    layers, amounts = st.integers(1, n), st.integers(1, 3)
    turns = data.draw(st.lists(st.tuples(layers, layers, amounts), max_size=12))
    assert_is_simplified(
        n, Algorithm(" ".join(f"{min(t[:2])}-{max(t[:2])}Bw{t[2]}" for t in turns))
    )


@given(st.lists(st.sampled_from(["R", "R'", "L", "L2", "U", "U'", "D"]), max_size=30))
def test_face_turns_stay_face_turns_and_none_is_left_to_merge(moves):
    simple = Algorithm(" ".join(moves)).simplify().moves()
    faces = "".join(move[0] for move in simple)
    assert set(faces) <= set("RLUD")
    assert not any(s in faces for s in ["RR", "LL", "UU", "DD", "RLR", "LRL", "UDU", "DUD"])
    wanted = reference.Cube(3).apply(" ".join(moves)).facelets()
    assert reference.Cube(3).apply(" ".join(simple)).facelets() == wanted


@pytest.mark.parametrize(
    ("n", "text", "simple"),
    [
        (3, "R R R", "R'"),
        (3, "L2' U4 F5", "L2 F"),
        (3, "r L Rw", "r2 L"),
        (3, "U Rw R' M U", "U2"),
        (3, "R M'", "Rw"),
        (3, "u' U f F'", "E S"),
        (3, "R L' M'", "x"),
        (3, "R L'", "R L'"),
        (2, "R L'", "x"),
        (3, "3R L", ""),
        (4, "3R L", "3R L"),
        (6, "R 2R 3R 2L", "3Rw 2L"),
        (3, "R y R", "R y R"),
        (3, "(R U R' U')2", "R U R' U' R U R' U'"),
        (3, "(R U)1050001", "R U"),
        (3, f"F ((R U){105 * 10**40} F){10**90 + 1}", "F2"),
        (10**6, f"(R U){420 * 10**40 - 1}", "U' R'"),
    ],
)
def test_simplified(n, text, simple):
    assert str(Algorithm(text).simplify(n)) == simple


def test_no_fewer_turns_about_one_axis_will_do():
    """Against a breadth-first search through every way in which five layers can be turned."""
    n = 5
    blocks = [Turn(0, i, j, q) for i, j, q in product(range(n), range(n), (1, 2, 3)) if i <= j]

    def after(state, turn):
        return tuple(
            (q + turn.quarters * (turn.first <= i <= turn.last)) % 4 for i, q in enumerate(state)
        )

    distances = {(0,) * n: 0}
    for state in (queue := list(distances)):
        for reached in {after(state, turn) for turn in blocks} - distances.keys():
            distances[reached] = distances[state] + 1
            queue.append(reached)
    assert len(distances) == 4**n
    for state, distance in distances.items():
        fewest = _fewest_turns([Turn(0, i, i, q) for i, q in enumerate(state)], n)
        reached = (0,) * n
        for turn in fewest:
            reached = after(reached, turn)
        assert (reached, len(fewest)) == (state, distance)


def test_layers_that_are_named_are_counted_without_an_order():
    assert Algorithm("70R U2 3-9Fw'").count("layers") == 9
    assert Algorithm("70R U2 3-9Fw'").count("etm") == 3
    for text, metric in ("70R x", "layers"), ("70R", "htm"):  # which depend on the order
        with pytest.raises(NotationError, match="turns layer 70"):
            Algorithm(text).count(metric)
