from itertools import product

import numpy as np
import pytest

from puzzlecore import InputError, TooLargeError
from puzzlecore._io.decoding import decode
from puzzlecore.debruijn import DeBruijnSequence, checks, reference, verify
from puzzlecore.debruijn._formats.sequence_text import parse_sequence


@pytest.fixture(params=[1 << 22, 3], ids=["whole", "in pieces"])
def pieces(request, monkeypatch):
    monkeypatch.setattr(checks, "_PIECE", request.param)


@pytest.mark.parametrize(("length", "count"), [(7, 0), (8, 16), (9, 0), (10, 16)])
def test_exactly_the_binary_sequences_of_order_three_pass(pieces, length, count):
    valid = [text for text in map("".join, product("01", repeat=length)) if verify(text)]
    assert len(valid) == count
    for text in valid:
        assert len({(text * 2)[i : i + 3] for i in range(8)}) == 8


@pytest.mark.parametrize(("k", "n"), [(1, 1), (1, 4), (5, 1), (2, 7), (3, 4), (300, 1), (17, 2)])
def test_any_container_in_either_form(pieces, k, n):
    for length in k**n, k**n + n - 1:
        symbols = np.resize(reference.generate(k, n)[::-1], length)
        text = "".join(chr(0x3B1 + symbol) for symbol in symbols)
        words = [f"word {symbol}" for symbol in symbols]
        for given in symbols, symbols.tolist(), symbols * 1000 - 7, symbols / 2, text, words:
            assert bool(verify(given)) == (k > 1 or length == 1)
            assert verify(given, n)
        assert verify(symbols, n, alphabet=k)


def test_bytes_and_lazy_arrays():
    assert verify(b"aabb")
    assert verify(np.arange(-128, 128, dtype=np.int8))
    assert verify(DeBruijnSequence(4, 12).symbols)
    assert verify(np.array([-128, -128, 127, 127], np.int8))
    assert verify(np.array([2**64 - 1, 2**64 - 1, 2**64 - 2, 2**64 - 2], np.uint64))


@pytest.mark.parametrize(
    ("sequence", "options", "words"),
    [
        ("00011011", {}, "window '011' at position 5 has occurred before"),
        ("0001011", {}, "window '111' is missing"),
        ("0001011", {}, "need a length of 8, or 10 if linear, not 7"),
        ([0, 0, 1, 1], {"alphabet": 3, "n": 2}, "window [0, 2] is missing"),
        (b"abab", {}, "window b'ab' at position 2"),
        ("aabx", {"alphabet": "ab"}, "'x' at position 3 is not in the alphabet"),
        ("0011", {"n": 200}, "not 4"),
        ("", {}, "empty"),
        ("O-OOX-O—X-XXX–OXO-XOXXOO", {}, "word processor"),
    ],
)
def test_the_fault_is_named(pieces, sequence, options, words):
    verdict = verify(sequence, **options)
    assert not verdict
    assert words in verdict.reason


def test_what_cannot_be_checked_is_refused():
    with pytest.raises(InputError, match="one row"):
        verify([[0, 1], [1, 0]])
    with pytest.raises(InputError, match="records"):
        verify(np.zeros(4, [("a", "i4", 2)]))
    with pytest.raises(TypeError):
        verify(8)
    with pytest.raises(TooLargeError):
        verify(DeBruijnSequence(2, 64).symbols)


def spelt(k, n, separator, wrap=None):
    symbols = list(map(str, reference.generate(k, n)))
    lines = [symbols[i : i + (wrap or 10**9)] for i in range(0, len(symbols), wrap or 10**9)]
    return "\r\n".join(map(separator.join, lines)) + "\r\n"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize(
    ("k", "n", "separator", "wrap"),
    [
        (k, n, s, wrap)
        for k, n in [(2, 8), (3, 2), (10, 2)]
        for s in ["", " ", ",", ", "]
        for wrap in [None, 1, 2, 4, 7]
    ]
    + [(k, n, s, wrap) for k, n in [(12, 2), (30, 1)] for s in " ,;\t" for wrap in [None, 1, 7]],
)
def test_files_as_people_save_them(encoding, k, n, separator, wrap):
    symbols, _ = parse_sequence(decode(spelt(k, n, separator, wrap).encode(encoding), "it"))
    assert list(map(int, symbols)) == reference.generate(k, n)


@pytest.mark.parametrize(
    ("text", "symbols"),
    [
        ("[0, 0, 1, 1]", "0011"),
        ("[0 0 1 1]", "0011"),
        ("array([0, 0, 1, 1], dtype=uint8)", "0011"),
        ("['a', 'a', 'b', 'b']", "aabb"),
        ("B(2,2), least:\n\n0011\n", "0011"),
        ("Report,mine\nMade,2026-01-01\n\n0,0,1,1\n", "0011"),
        ("```\n0011\n```\n", "0011"),
        ("0.0, 0, 1.0e+00, １", [0, 0, 1, 1]),
        ("0000 1001 1010 1111", "0000100110101111"),
        ("red,red,tan,tan", ["red", "red", "tan", "tan"]),
        ("red red blue blue", ["red", "red", "blue", "blue"]),
    ],
)
def test_print_outs_groups_and_words(text, symbols):
    assert list(parse_sequence(decode(text.encode(), "it"))[0]) == list(symbols)


@pytest.mark.parametrize(
    "text", ["B(2,3)\n00000000\n", "k=2, n=3\n00000000\n", "Mine, order 2\naaaa\n", "1011,1001"]
)
def test_pieces_that_all_differ_do_not_pass_for_order_one(text):
    assert not verify(parse_sequence(text)[0])


@pytest.mark.parametrize("text", ["[0, 0, 1, 1]", "['0', '0', '1', '1']", "B(2,2)\n0011\n"])
def test_layout_is_layout_with_a_given_alphabet_too(text):
    assert parse_sequence(text, "01")[0] == "0011"


def test_a_given_alphabet_may_hold_separators():
    assert parse_sequence("  ,,\n", " ,")[0] == "  ,,"
