import hashlib
import pickle
from functools import cache
from itertools import islice, product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_array_equal

from puzzlecore import InputError, TooLargeError
from puzzlecore._core import memory
from puzzlecore.debruijn import DeBruijnSequence, generate, lyndon_words, reference
from puzzlecore.debruijn._least import big_ranking, ranking
from puzzlecore.debruijn._symbols.blank_text import BlankText
from tests.support import guarded, vectors

SMALL = [(k, n) for k in range(1, 8) for n in range(1, 12) if k**n <= 2500]
MEDIUM = [
    (2, 18),
    (2, 17),
    (3, 11),
    (4, 9),
    (7, 6),
    (26, 4),
    (60, 3),
    (256, 2),
    (300, 2),
    (9000, 1),
]
HUGE = [(2, 33), (2, 64), (2, 65), (256, 8), (65536, 4), (65536, 5), (26, 13), (26, 20), (3, 90)]

plain = cache(lambda k, n: np.array(reference.generate(k, n)))


@pytest.mark.parametrize("case", vectors("debruijn"), ids=lambda c: f"{c['op']} {c['k']},{c['n']}")
def test_known_answers(case):
    sequence = DeBruijnSequence(case["k"], case["n"])
    if case["op"] == "sequence":
        assert hashlib.sha256(generate(case["k"], case["n"])).hexdigest() == case["sha256"]
    else:
        assert sequence.find(case["window"]) == case["position"]
        assert sequence.find_many([case["window"]]).tolist() == [case["position"]]
        assert sequence.window(case["position"]).tolist() == case["window"]


@pytest.mark.parametrize(("k", "n"), SMALL)
def test_every_window_of_a_small_sequence(k, n):
    sequence, length = DeBruijnSequence(k, n), k**n
    assert_array_equal(generate(k, n), plain(k, n))
    assert_array_equal(generate(k, n, linear=True), np.resize(plain(k, n), length + n - 1))
    windows = np.lib.stride_tricks.sliding_window_view(np.resize(plain(k, n), length + n - 1), n)
    assert sequence.find_many(windows).tolist() == list(range(length))
    for position, window in enumerate(windows.tolist()):
        assert sequence.find(window) == position
        assert sequence.window(position).tolist() == window
        if k > 1:
            assert big_ranking.find(k, window) == position
            assert big_ranking.seek(k, n, position) == ranking.seek(k, n, position)


@pytest.mark.parametrize(("k", "n"), [(k, n) for k, n in SMALL if k**n <= 260])
def test_shorter_and_longer_windows_match_a_scan(k, n):
    text = bytes(np.resize(plain(k, n), k**n + n + 1).tolist())
    for length in range(n + 2):
        for window in map(bytes, product(range(k), repeat=length)):
            assert DeBruijnSequence(k, n).find(window) == text.find(window)


@given(order=st.sampled_from(MEDIUM), data=st.data())
def test_a_short_window_is_found_at_its_first_occurrence(order, data):
    k, n = order
    window = data.draw(st.lists(st.integers(0, k - 1) | st.just(k - 1), min_size=1, max_size=n))
    text = "".join(map(chr, np.resize(plain(k, n), k**n + n).tolist()))
    assert DeBruijnSequence(k, n).find(window) == text.find("".join(map(chr, window)))


@given(
    order=st.sampled_from(MEDIUM), threads=st.integers(1, 4), whole=st.booleans(), data=st.data()
)
def test_slices_at_any_offset(simd, as_if_large, monkeypatch, order, threads, whole, data):
    monkeypatch.setattr("puzzlecore.lazy._PIECE_BYTES", 1 << 24 if whole else 7000)
    symbols, wanted = DeBruijnSequence(*order).symbols, plain(*order)
    start = data.draw(st.integers(0, len(wanted)))
    stop = data.draw(st.integers(start, len(wanted)) | st.just(len(wanted)))
    with guarded((stop - start,), symbols.dtype, data.draw(st.integers(0, 63))) as out:
        symbols.read(slice(start, stop), out=out, threads=threads)
    assert_array_equal(out, wanted[start:stop])


@pytest.mark.parametrize(("k", "n"), [*HUGE, (2, 256), (300, 70)])
def test_the_start_of_a_huge_sequence_is_its_lyndon_words(simd, k, n):
    wanted, word = [], [0]
    while len(wanted) < 300_000:
        wanted += word if n % len(word) == 0 else []
        word = (word * n)[:n]
        while word[-1] == k - 1:
            word.pop()
        word[-1] += 1
    assert DeBruijnSequence(k, n).symbols[: len(wanted)].tolist() == wanted


@given(order=st.sampled_from(HUGE), data=st.data())
def test_find_inverts_window_at_any_size(order, data):
    sequence = DeBruijnSequence(*order)
    last = sequence.length - 1
    position = data.draw(st.integers(0, last) | st.integers(last - 3000, last))
    stretch = sequence.window(position, 2000 + sequence.n)
    for shift in 0, 1, 1999:
        assert sequence.find(stretch[shift : shift + sequence.n]) == (position + shift) % (last + 1)
    assert sequence.find(stretch) == position


@pytest.mark.parametrize("alphabet", ["cba", "éa\0", "αβ🙂", "\ud800xy", b"\xff\0\n"])
def test_text_alphabets_keep_their_type_and_order(simd, alphabet):
    letters = [alphabet[i : i + 1] for i in range(3)]
    for n in 2, 11:
        wanted = alphabet[:0].join(letters[i] for i in plain(3, n))
        assert generate(alphabet, n) == wanted
        assert DeBruijnSequence(alphabet, n).find(wanted[-n - 2 :]) == 3**n - n - 2


@pytest.mark.parametrize("last", ["z", "é", "β", "\udc00", "😀"])
@pytest.mark.parametrize("first", ["a", "ß", "\ud800"])
def test_long_text_in_letters_of_every_width(as_if_large, first, last):
    alphabet = first + "0123456789" + last
    sequence = DeBruijnSequence(alphabet, 4)
    for start, length in (0, 20_000), (sequence.length - 9000, 10_000):
        indices = sequence.stretch(start, length)[:]
        assert sequence.window(start, length) == "".join(alphabet[i] for i in indices)


@pytest.mark.parametrize("last", ["é", "β", "😀"])
@pytest.mark.parametrize("first", ["a", "ß"])
def test_long_text_without_the_widest_letter(first, last):
    """Python takes a string that is stored too wide to differ from its equal."""
    blank = BlankText(5000, ord(last))
    np.frombuffer(memoryview(blank), f"u{blank.width}")[:] = ord(first)
    assert blank.finished() == first * 5000


def test_long_text_that_the_system_refuses(monkeypatch):
    monkeypatch.setattr(memory, "free_memory", lambda: 1 << 100)
    for n in 60, 70:
        with pytest.raises(TooLargeError, match="which the system refused: read a window"):
            generate("ab", n)


def test_a_narrower_copy_of_long_text_must_fit_too(monkeypatch):
    monkeypatch.setattr(memory, "_WORTH_ASKING", 1)
    sequence = DeBruijnSequence("abcdefghijklmnopqrstuvwxyzβ", 256)

    def window_with_room_for_one_copy(start):
        monkeypatch.setattr(memory, "free_memory", iter([10**6, 0]).__next__)
        return sequence.window(start, 5000)

    assert "β" in window_with_room_for_one_copy(sequence.length - 5000)
    with pytest.raises(TooLargeError, match=r"a copy of .* as text needs"):
        window_with_room_for_one_copy(0)


def test_lookups_that_other_tools_get_wrong():
    assert DeBruijnSequence("abcdefghijklmnopqrstuvwxyz", 8).find("waagxaag") == 625375044
    assert DeBruijnSequence("αβγ", 2).find("βα") == 2
    assert [DeBruijnSequence("01", 3).find(window) for window in ("110", "100")] == [6, 7]


def test_a_foreign_symbol_is_not_found():
    assert DeBruijnSequence("ab", 200).find("a!") == -1
    assert [DeBruijnSequence(2, 3).find([0, s, 1]) for s in (2, -1, 2**70)] == [-1] * 3


def test_find_many_on_threads():
    starts = np.arange(26**4 - 3)
    windows = plain(26, 4)[starts[:, None] + np.arange(4)]
    positions = DeBruijnSequence(26, 4).find_many(windows, threads=3)
    assert positions.dtype == np.uint64
    assert_array_equal(positions, starts)
    assert DeBruijnSequence(2, 70).find_many([[1] * 70]).tolist() == [2**70 - 70]


@pytest.mark.parametrize(("k", "n"), [(1, 1), (1, 3), (3, 1), (2, 6), (2, 15), (4, 5)])
def test_lyndon_words_are_those_below_their_rotations(k, n):
    words = product(range(k), repeat=n)
    wanted = [w for w in words if all(w < w[i:] + w[:i] for i in range(1, n))]
    assert [tuple(word) for word in lyndon_words(k, n)] == wanted


def test_lyndon_words_are_lazy():
    assert list(islice(lyndon_words(b"ab", 200), 2)) == [b"a" * 199 + b"b", b"a" * 198 + b"bb"]


def test_symbols_pickle_small():
    symbols = DeBruijnSequence("".join(map(chr, range(5000))), 9).symbols
    pickled = pickle.dumps(symbols)
    assert len(pickled) < 500
    assert_array_equal(pickle.loads(pickled)[-20:], symbols[-20:])


@pytest.mark.parametrize(
    ("call", "error", "words"),
    [
        (lambda: generate(2, 0), InputError, "n must be at least 1"),
        (lambda: generate(2, 257), InputError, "at most 256"),
        (lambda: generate("", 2), InputError, "empty"),
        (lambda: generate(0, 2), InputError, "empty"),
        (lambda: generate(65537, 1), InputError, "65536"),
        (lambda: generate("aba", 2), InputError, "repeats 'a'"),
        (lambda: generate(2.0, 2), TypeError, "float"),
        (lambda: generate(True, 2), TypeError, "bool"),
        (lambda: generate(2, 64), TooLargeError, r"B\(2,64\) needs 16 EiB"),
        (lambda: generate("ab", 256), TooLargeError, "window"),
        (lambda: generate("ab", 2, out=np.empty(4, "u1")), InputError, "integer alphabet"),
        (lambda: generate(2, 2, out=np.empty(5, "u1")), InputError, "shape"),
        (lambda: lyndon_words(2, 0), InputError, "n must"),
        (lambda: DeBruijnSequence(2, 3).window(0, 11), InputError, "more than"),
        (lambda: DeBruijnSequence(2, 3).window(8), IndexError, "outside"),
        (lambda: DeBruijnSequence("ab", 3).find(b"aab"), TypeError, "str"),
        (lambda: DeBruijnSequence(2, 3).find([0.0, 1, 1]), TypeError, "float"),
        (lambda: DeBruijnSequence(2, 3).find_many([[0, 1]]), InputError, "shape"),
        (lambda: DeBruijnSequence(2, 3).find_many([[0, 1, 2]]), InputError, "symbol 2"),
    ],
)
def test_bad_input_is_refused(call, error, words):
    with pytest.raises(error, match=words):
        call()
