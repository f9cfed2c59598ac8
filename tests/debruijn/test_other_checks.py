"""`verify` with partial, repeats, stutter, holds and block, each against a plain listing."""

from collections import Counter
from itertools import pairwise, product

import numpy as np
import pytest

from puzzlecore import InputError
from puzzlecore.debruijn import DeBruijnSequence, Torus, reference, sample, shortest, verify


def listed(symbols, n, linear):
    return reference.windows(symbols, n)[: max(0, len(symbols) - n + 1) if linear else None]


@pytest.mark.parametrize("linear", [False, True])
@pytest.mark.parametrize("n", [3, 70])
def test_partial_passes_exactly_those_without_a_repeat(n, linear):
    stem = tuple(np.random.default_rng(0).integers(2, size=n - 3).tolist())
    for length in range(3, 8):
        for ending in product((0, 1), repeat=length):
            for symbols in {stem + ending, (stem + ending) * 2}:
                windows = listed(symbols, n, linear)
                repeats = [at for at, window in enumerate(windows) if window in windows[:at]]
                verdict = verify(symbols, n, alphabet=2, partial=True, linear=linear)
                assert (verdict.valid, verdict.where) == (not repeats, tuple(repeats[:1]) or None)


@pytest.mark.parametrize(
    ("k", "length", "repeats", "stutter", "linear"),
    [
        (2, 8, 2, True, False),
        (2, 9, 2, True, True),
        (3, 6, 1, False, False),
        (2, 5, 2, False, True),
    ],
)
def test_repeats_and_stutter_pass_exactly_the_right_strings(k, length, repeats, stutter, linear):
    wanted = {(a, b): repeats for a, b in product(range(k), repeat=2) if stutter or a != b}
    strings = list(product(range(k), repeat=length))
    right = [symbols for symbols in strings if Counter(listed(symbols, 2, linear)) == wanted]
    passed = [s for s in strings if verify(s, 2, alphabet=k, repeats=repeats, stutter=stutter)]
    assert passed == right != []


@pytest.mark.parametrize("linear", [False, True])
def test_n_and_the_form_are_told_from_the_length(linear):
    drawn = sample(["a", "bb", "cc", "d"], 3, seed=0, repeats=3, stutter=False, linear=linear)
    verdict = verify(drawn, repeats=3, stutter=False)
    form = "linear" if linear else "cyclic"
    assert verdict
    assert verdict.assumed == f"k = 4, n = 3, {form}, each window 3 times, without stutter"


def test_our_own_objects_say_what_they_are():
    assert verify(DeBruijnSequence("ab", 40, length=360))
    assert not verify(DeBruijnSequence("ab", 9, length=360).symbols)
    assert verify(Torus(2, (2, 2), flat=True)).assumed == "k = 2, 2x2 blocks, flat"
    assert verify(shortest(["abab"], cyclic=True), holds=["abab"])


@pytest.mark.parametrize("linear", [False, True])
def test_holds_finds_exactly_the_words_that_are_there(linear):
    for text in "GATTACA", "AT":
        for word in map("".join, product("ACGT", repeat=3)):
            is_there = word in (text if linear else text * 3)
            assert verify(text, holds=[word], linear=linear).valid == is_there


def test_holds_compares_long_words_and_mixed_types():
    text = "".join(np.random.default_rng(0).choice(list("ACGT"), 200))
    assert verify(text, holds=[text[:100], text[100:]])
    assert not verify(text, holds=["N" + text[1:100]])
    assert verify([0, 1, 1], holds=["01", "11"])
    assert verify(np.array([0, 1, 1]), alphabet="ab", holds=[b"ab", b"bb"])
    assert verify(["go", "stop", "go"], holds=[("stop", "go")])
    assert not verify("011", holds=[[1, 0]])


@pytest.mark.parametrize(("shape", "flat"), [((2, 2), False), ((4, 1), False), ((2, 3), True)])
def test_exactly_the_right_small_grids_pass(shape, flat):
    passed = 0
    for cells in product((0, 1), repeat=shape[0] * shape[1]):
        grid = np.reshape(cells, shape)
        rows = grid.tolist() if flat else np.hstack([grid, grid[:, :1]]).tolist()
        blocks = [pair for row in rows for pair in pairwise(row)]
        verdict = verify(grid, alphabet=2, block=(1, 2), linear=flat)
        assert verdict.valid == (len(set(blocks)) == 4)
        passed += verdict.valid
    assert bool(passed) == flat


@pytest.mark.parametrize("flat", [False, True])
def test_any_changed_cell_spoils_a_torus(flat):
    cells = Torus(2, (3, 2), flat=flat).cells[...]
    assert verify(cells, block=(3, 2))
    assert not verify(cells, block=(2, 3))
    for place in np.ndindex(cells.shape):
        spoilt = cells.copy()
        spoilt[place] ^= 1
        assert "has occurred before" in verify(spoilt, block=(3, 2)).reason


def test_grids_of_many_tiles_and_grids_of_large_blocks():
    cells = Torus(2, (7, 3)).cells[...]
    assert verify(np.tile(cells, 2)[:, 5 : 5 + cells.shape[1]], block=(7, 3))
    cells = np.random.default_rng(0).integers(2, size=(30, 30))
    assert verify(cells, block=(9, 9), partial=True)
    cells[20:29, 15:24] = cells[1:10, 2:11]
    assert verify(cells, block=(9, 9), partial=True).where == (20, 15)


@pytest.mark.parametrize(
    ("symbols", "options", "words"),
    [
        ("abcbba", {"stutter": False}, "'b' at position 3 is followed by itself"),
        ("aaaa", {"stutter": False, "n": 2}, "'a' at position 0 is followed by itself"),
        ("aaaabbab", {"repeats": 2}, "'aa' at position 2 has occurred 2 times before"),
        ("aabb", {"repeats": 2, "n": 2}, "need a length of 8, or 9 if linear, not 4"),
        ("abx", {"repeats": 2, "alphabet": "ab"}, "'x' at position 2 is not in the alphabet"),
        ("01100", {"partial": True, "n": 2}, "`linear=True`"),
        ("01", {"partial": True, "n": 3, "linear": True}, "no window of 3"),
        ("0001011100", {"linear": False}, "occurred before"),
        ("", {"partial": True}, "empty"),
        ("abc", {"holds": ["ca", "ab", "cc", "cc"]}, "'ca' is missing, and 1 more"),
        (["01", "0x"], {"block": (1, 2), "alphabet": "01"}, "'x' at row 1, column 1"),
        (["01", "10"], {"block": (2, 2), "linear": True}, "16 2x2 blocks of 2 symbols"),
        (["00", "00"], {"block": (2, 2)}, "only one symbol"),
        ([], {"block": (2, 2)}, "empty"),
    ],
)
def test_a_fault_is_named(symbols, options, words):
    verdict = verify(symbols, **options)
    assert not verdict
    assert words in str(verdict)


@pytest.mark.parametrize(
    ("symbols", "options", "words"),
    [
        (["01", "1"], {"block": (1, 1)}, "from 1 to 2 cells"),
        (np.zeros(4, int), {"block": (1, 1)}, "rows and columns"),
        (np.zeros((4, 4), int), {}, "give `block=`"),
        (["01", "10"], {"block": (1, 1), "repeats": 2}, "leave them out"),
        ("abc", {"holds": ["ab"], "partial": True}, "leave them out"),
        ("abc", {"holds": ["ab"], "n": 3}, "but n is 3"),
        (shortest(["ab"]), {}, "holds="),
    ],
)
def test_what_cannot_be_judged_is_refused(symbols, options, words):
    with pytest.raises(InputError, match=words):
        verify(symbols, **options)


def test_a_lazy_sequence_holds_words_of_its_own_alphabet_round_its_end():
    assert verify(DeBruijnSequence("ACGT", 3), holds=["GAT", "TTA"])
    assert verify(DeBruijnSequence(["on", "off"], 2), holds=[["off", "on"]])
    track = DeBruijnSequence("10", 3, length=3)
    assert track.window(0) == "100"
    assert verify(track, holds=["100", "001"])
    assert not verify(track, holds=["011"])
    assert not verify(track, holds=["001"], linear=True)


@pytest.mark.parametrize("sequence", [["01", "2"], [0, 2]])
def test_words_of_an_alphabet_are_held_only_as_they_are_spelt(sequence):
    alphabet = ["01", "1", "2"]
    assert verify(sequence, alphabet=alphabet, holds=[["01", "2"]])
    assert not verify(sequence, alphabet=alphabet, holds=[["1", "2"]])


@pytest.mark.parametrize(
    ("n", "kind"), [(4, {"partial": True, "linear": True}), (1, {"repeats": 4})]
)
def test_a_run_of_one_symbol_is_of_no_kind_unless_n_is_given(n, kind):
    assert "only one symbol" in verify("0000", **kind).reason
    assert verify("0000", n, **kind)
