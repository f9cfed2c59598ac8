import pickle
import re

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from puzzlecore import InputError
from puzzlecore.cube import Algorithm, Cube, NotationError, Permutation, reference, scramble
from puzzlecore.cube._notation import parser
from puzzlecore.cube.notation import from_packed
from tests.support import vectors


@pytest.mark.parametrize(
    ("n", "typed", "plain"),
    [
        *[(3, f"R{prime} U{prime}", "R' U'") for prime in "’′`´ʼ‘"],
        *[
            (4, f"R2{space}U2", "R2 U2")
            for space in ["\t", "\r\n", "\xa0", "\u200b", "\u2009", "."]
        ],
        (3, "\ufeffR\u200b' U\u200b2", "R' U2"),
        (3, "R // note\u2028U \u200b2F", "R U 2F"),
        (3, "RUR'U'", "R U R' U'"),
        (3, "R2U2Rw2F", "R2 U2 Rw2 F"),
        (3, "[R,U][R,U]", "R U R' U' R U R' U'"),
        (3, "[R: U2]'", "R U2 R'"),
        (3, "F'2", "F2"),
        (3, "R0 U5 D3'", "U D"),
        (3, "M", "R L' x'"),
        (3, "E S", "U D' y' F' B z"),
        (4, "M", "2L 3L"),
        (6, "m", "2-5Lw"),
        (3, "X Y' Z2", "x y' z2"),
        (3, "y3Rw", "y' Rw"),
        (17, "10Rw", " ".join(f"{layer}R" for layer in range(1, 11))),
        (5, "2-3r 2–3Uw 2-3F", "2R 3R 2U 3U 2F 3F"),
        (5, "5Rw", "x"),
        (3, "(R U)*3 (F)×2 (D) * 3", "R U R U R U F2 D'"),
        (3, "(R U)2' (F)0", "U' R' U' R'"),
        (3, "(R U) x2", "R U x x"),
        (3, "(R U)x", "R U x"),
        (3, "(R U) x3' R x3 (x3 U)2 x3", "R U x R x' x' U x' U x'"),
        (3, "D2, F, U'", "D2 F U'"),
        (3, "R, U", "R U"),
        (4, ",R2,U2,,2F,\n,,", "R2 U2 2F"),
        (3, "R U F,", "R U F"),
        (3, "[R, U], (F D)2, [r], L", "R U R' U' F D F D x L"),
        (3, "R /* U\n( */ F // it’s [done\nD", "R F D"),
        (3, "((R)1000000000000000000000)0 ()99999999999999999999", ""),
    ],
)
@pytest.mark.filterwarnings("ignore:.*rotates the whole cube")
def test_moves_as_people_type_them(n, typed, plain):
    assert Permutation(n, typed) == Permutation(n, plain)
    assert Cube(n).apply(typed) == Cube(n).apply(plain)


def test_lowercase_as_slices():
    parity = "r2 B2 U2 l U2 r' U2 r U2 F2 r F2 l' B2 r2"
    changed = {
        mode: np.count_nonzero(Cube(4).apply(parity, lowercase=mode).stickers != Cube(4).stickers)
        for mode in ("slice", "wide")
    }
    assert changed == {"slice": 4, "wide": 14}
    assert str(Algorithm("r 3l' Rw", lowercase="slice")) == "2R 3L' Rw"


@pytest.mark.parametrize(
    ("n", "text", "place", "words"),
    [
        (3, "U 4L2", (1, 3), "4L2 turns layer 4"),
        (3, "R U 2'", (1, 5), "2' belongs to no move"),
        (3, "R’ U\n\tF Q", (2, 4), "Q is not a move"),
        (3, "R\rU\r\nQ", (3, 1), "Q is not a move"),
        (6, "F y3Rw", (1, 3), "without a space: write y3 Rw or y 3Rw"),
        (4, "R2U2", (1, 1), "R2 U or R 2U"),
        (4, "(R U)2R", (1, 5), ")2 R or ) 2R"),
        (3, "R2-3r", (1, 1), "space"),
        (3, "(R U)x2", (1, 5), ")2 to repeat the group, or ) x2"),
        (6, "R M", (1, 3), "write m"),
        (2, "m", (1, 1), "has none"),
        (5, "3-2Rw", (1, 1), "write 2-3Rw"),
        (5, "0R", (1, 1), "layer 0"),
        (5, "2x", (1, 1), "no layer number"),
        (5, "1-2-3R", (1, 1), "range"),
        (3, "R''", (1, 1), "one prime"),
        (3, "R2'2", (1, 1), "one number"),
        (3, "R '", (1, 3), "belongs to no move"),
        (3, "F (R [U, F]", (1, 3), "never closed"),
        (3, "R U)", (1, 4), "no opening bracket"),
        (3, "(R]", (1, 3), "no opening bracket"),
        (3, "[R U]", (1, 5), "comma or a colon"),
        (3, "[R, U, F]", (1, 6), "once"),
        (3, "(R, U)", (1, 3), "inside square brackets"),
        (3, "R: U", (1, 2), "inside square brackets"),
        (3, "R U R', D", (1, 7), "[A, B] for a commutator"),
        (3, "(R U) x3", (1, 7), "(...)3 to repeat moves, or x' to rotate"),
        (3, "F\n[R, U] X10 D", (2, 8), "(...)10 to repeat moves, or x2 to rotate"),
        (3, "(R U)' x4", (1, 8), "ambiguous"),
        (3, "R U (x6)", (1, 6), "ambiguous"),
        (3, "(R U) x3 (3f)", (1, 7), "ambiguous"),
        (3, "U R (3f)", (1, 5), "(3f) follows 2 moves, so it is ambiguous"),
        (5, "U R F (2f)", (1, 7), "(2f) follows 3 moves, so it is ambiguous"),
        (3, "U R (3f*)", (1, 5), "(3f*) follows 2 moves"),
        (4, "U R (2f)", (1, 5), "ambiguous on a 4x4x4"),
        (2, "U R (2f)", (1, 5), "ambiguous on a 2x2x2"),
        (3, "U R (2f)\nF D", (1, 5), "ambiguous at the end of a line"),
        (3, "F (R U) (6)", (1, 9), "write )6 for a repeat"),
        (3, "F (R U) (2)", (1, 9), "write )2 for a repeat"),
        (3, "R (1) U", (1, 4), "belongs to no move"),
        (3, "(R)*", (1, 3), "number must follow"),
        (3, "R /* U", (1, 3), "never closed"),
        (3, "R\u200b2U", (1, 2), "invisible"),
        (3, "R 🙂", (1, 3), "not part of move notation"),
        (3, "R \0 U", (1, 3), "not part of move notation"),
        pytest.param(3, "(" * 100_000, (1, 101), "100 deep", id="open brackets"),
        pytest.param(3, "R" + "9" * 5000, (1, 1), "limit is 100", id="long number"),
    ],
)
def test_errors_point_at_the_fault(n, text, place, words):
    with pytest.raises(NotationError) as caught:
        Cube(n).apply(text)
    assert (caught.value.line, caught.value.column) == place
    problem, shown, caret = str(caught.value).split("\n")
    assert problem.startswith("line {}, column {}: ".format(*place))
    assert words in problem
    character = (
        text.replace("\r\n", "\n").replace("\r", "\n").split("\n")[place[0] - 1][place[1] - 1]
    )
    assert shown[caret.index("^")] == (character if character.isprintable() else " ")


@pytest.mark.parametrize(
    ("limit", "text"),
    [
        ("parser.MAX_CHARACTERS", "R U F"),
        ("words.MAX_WORDS", "R R2 R3 R4 R5"),
        ("parser.MAX_BRACKETS", "(R)(U)(F)"),
    ],
)
def test_limits_are_enforced(monkeypatch, limit, text):
    monkeypatch.setattr(f"puzzlecore.cube._notation.{limit}", 4)
    with pytest.raises(InputError, match=" 4"):
        Algorithm(text)


@given(st.sampled_from(vectors("cube")))
def test_printing_and_inverting_keep_the_meaning(case):
    n, algorithm = case["n"], Algorithm(case["alg"])
    assert Cube(n).apply(str(algorithm)).facelets() == case["facelets"]
    for inverse in algorithm.inverse(), str(algorithm.inverse()):
        assert Cube(n).apply(algorithm).apply(inverse) == Cube(n)


def test_more_distinct_words_than_the_scanner_caches():
    words = [f"{layer}{face}{layer}" for layer in range(2, 3000) for face in "RUF"] * 2
    assert str(Algorithm(" ".join(words))).split() == words


@pytest.mark.parametrize("seed", range(20))
def test_long_text_is_cut_as_its_words_are(seed):
    """Familiar moves are cut a block at a time, and anything else among them must stop that."""
    random = np.random.default_rng(seed)
    usual = ["R ", "U' ", "F2 ", "2Rw' ", "12-14Rw ", "12-14Rw' ", "x\n"]
    rare = ["R  ", "U'\r\n", "RU ", "R.", "F2/* R */", "// U\n", "(R U ) * 3 ", "[r] ", "[R , U ] "]
    pieces = [*usual * 30, *rare, " " * 70, "R" + "0" * 70 + "1 "]
    pieces = random.choice(pieces, 1000).tolist()
    wanted = [move for piece in pieces for move in Algorithm(piece).moves()]
    assert Algorithm("".join(pieces)).moves() == wanted


@pytest.mark.parametrize("fault", ["R\0", "R\x01", "R\x1f", "R\x7f", "Ré", "R)", "R 2 ", "R2U"])
def test_a_fault_is_found_at_any_place_in_long_text(fault):
    with pytest.raises(NotationError) as alone:
        Cube(4).apply(fault)
    for before in range(40, 110):
        lead = "R U' "[before % 2 * 2 :] + "R " * before
        with pytest.raises(NotationError) as caught:
            Cube(4).apply(lead + fault + " R" * 100)
        assert caught.value.column == len(lead) + alone.value.column


@pytest.mark.parametrize("n", [1, 2, 3, 4, 5, 8])
def test_scrambles_repeat_by_seed_and_never_cancel(n):
    moves = scramble(n, 300, seed=5).split()
    assert len(moves) == 300
    assert " ".join(moves) == scramble(n, 300, seed=5) != scramble(n, 300, seed=6)
    axis_of = dict(zip("URFDLByxz", [0, 1, 2] * 3, strict=True))
    blocks = [move.rstrip("2'") for move in moves]
    axes = [axis_of[block.strip("0123456789w")] for block in blocks]
    for i, block in enumerate(blocks):
        run = next((j for j in range(i, 300) if axes[j] != axes[i]), 300)
        assert block not in blocks[i + 1 : run]
    assert len(set(blocks)) == 3 * max(1, n - 1)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("[r] [u] [f]", "x y z"),
        ("[l][d'][b2]", "x' y z2"),
        ("[r]2' [[u], R]", "x2 [y, R]"),
        ("[r, u]", "r u r' u'"),
    ],
)
def test_old_rotations(old, new):
    for n in 2, 3, 4:
        assert Permutation(n, old) == Permutation(n, new) == Permutation(n, str(Algorithm(old)))


@pytest.mark.parametrize(
    ("n", "text", "plain"),
    [
        (3, "U3 R3 (2f)", "U' R'"),
        (3, "U R  ( 2f )\n// solved", "U R"),
        (3, "2f [R, U] (R)5 (10f)", "2f [R, U] R"),
        (3, "U R (2f*)", "U R"),
        (3, "(0f)", ""),
        (3, "R " * 21 + "(21f)", "R"),
        (3, "U R2 (2)", "U R2"),
        (4, "U R2 (3q)", "U R2"),
        (3, "U, M2, (2s*),", "U M2"),
        (3, "(F2 B') U' (R' L) (3)", "F2 B' U' R' L"),
        (3, "(F2 B') U' (R' L) (5)", "F2 B' U' R' L"),
        (3, "(0)", ""),
        (3, "U R (2f) F", "U R 2f F"),
        (3, "U R (2f)1", "U R 2f"),
        (3, "U R // (2f)", "U R"),
        (4, "U R (2f*)", "U R"),
        (4, "U R F D L (5f)", "U R F D L"),
        (2, "U R F (3f)", "U R F"),
    ],
)
def test_a_solvers_closing_count_is_a_remark(n, text, plain):
    algorithm, wanted = Algorithm(text), Permutation(n, plain)
    assert Permutation(n, algorithm) == Permutation(n, str(algorithm)) == wanted
    assert Permutation(n, algorithm.inverse()) == wanted.inverse()
    assert Permutation(n, str(algorithm.inverse())) == wanted.inverse()


def test_x2_after_a_group_is_a_rotation_and_is_pointed_out(recwarn):
    assert Algorithm("(R U) x' (R U) y2 R x2 (F)2 x2")
    assert not recwarn
    with pytest.warns(UserWarning, match=r"column 7: x2 rotates.*write \)2") as caught:
        assert Permutation(3, Algorithm("(R U) x2")) == Permutation(3, "R U x x")
    assert caught[0].filename == __file__


def test_a_rotation_is_never_printed_like_a_repeat():
    for algorithm, text in [
        (Algorithm("(R U)") + "x3", "(R U)1 x3"),
        (Algorithm("x13' [R, U]").inverse(), "[R, U]1' x13"),
        (Algorithm("x3' (x4') R").mirror("y"), "x3 (x4)1 R'"),
    ]:
        assert str(algorithm) == text
        assert Permutation(3, text) == Permutation(3, algorithm)


def test_commas_do_not_count_against_the_limit_on_separators(monkeypatch):
    monkeypatch.setattr(parser, "MAX_BRACKETS", 4)
    assert Algorithm("R, U, " * 10 + "[F, D]") == Algorithm("R U " * 10 + "[F, D]")


@pytest.mark.parametrize(
    ("stray", "words"),
    [("+", "'+' is not"), ("🙂", "'🙂' is not"), ("\x07", "invisible character U+0007")],
)
def test_a_stray_character_is_named(stray, words):
    with pytest.raises(NotationError, match=re.escape(words)):
        Algorithm(f"R{stray} U")


@pytest.mark.parametrize("n", range(1, 7))
def test_an_algorithm_from_a_packed_array(n):
    turns = [(a, i, j, q) for a, i, j, q in np.ndindex(3, n, n, 4) if i <= j]
    indices = np.random.default_rng(n).permutation(len(turns))
    algorithm = from_packed(np.array(turns), indices, n)
    plain = reference.Cube(n)
    for axis, first, last, quarters in (turns[index] for index in indices):
        plain.apply(f"{first + 1}-{last + 1}{'URF'[axis]}w{quarters}")
    indices[:] = -1
    for twin in algorithm, str(algorithm), pickle.loads(pickle.dumps(algorithm)):
        assert Cube(n).apply(twin).facelets() == plain.facelets()
