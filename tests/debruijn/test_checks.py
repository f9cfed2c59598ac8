from itertools import product

import numpy as np
import pytest

from puzzlecore import InputError, TooLargeError
from puzzlecore.debruijn import DeBruijnSequence, generate, reference, verify
from puzzlecore.debruijn._verifier import symbols as candidates
from puzzlecore.debruijn._verifier.windows import Bitmap, Marker


@pytest.fixture(params=[1 << 22, 3], ids=["whole", "in pieces"])
def pieces(request, monkeypatch):
    monkeypatch.setattr(candidates, "PIECE", request.param)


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


@pytest.mark.parametrize(("k", "n"), [(2, 22), (5, 10), (1500, 2)])
@pytest.mark.parametrize("threads", [1, 3])
def test_long_sequences_fill_many_buckets(simd, monkeypatch, k, n, threads):
    monkeypatch.setattr(candidates, "PIECE", 300_001)
    symbols = np.roll(generate(k, n)[::-1], 12345)
    assert verify(symbols, threads=threads)
    place = 1_000_000 + int((symbols[1_000_000:] != symbols[1_000_000]).argmax())
    symbols[place - 1 : place + 1] = symbols[place], symbols[place - 1]
    assert "has occurred before" in verify(symbols, threads=threads).reason


@pytest.mark.parametrize("wide", [False, True])
@pytest.mark.parametrize(("k", "n"), [(2, n) for n in range(1, 23)] + [(3, 13), (1, 256), (300, 2)])
def test_the_kernel_sets_exactly_the_bits_of_the_windows(simd, k, n, wide):
    symbols = np.random.default_rng(n).integers(k, size=min(k**n, 5000) + n - 1).astype(np.uint16)
    windows = np.lib.stride_tricks.sliding_window_view(symbols, n)
    bitmap = Bitmap(k, n)
    marker = Marker(bitmap, wide)
    marker.mark(symbols)
    marker.flush()
    assert all(bitmap.first_repeat(window) == 0 for window in windows)
    numbers = set((windows @ k ** np.arange(n)[::-1]).tolist())
    assert bitmap.first_clear() == next((i for i in range(k**n) if i not in numbers), None)


@pytest.mark.parametrize("dtype", ["U1", "S1", "f4", "?", "O"])
@pytest.mark.parametrize("alphabet", [None, 2])
@pytest.mark.parametrize("symbols", [[0, 0, 1, 1], [0, 1, 0, 1], [0, 0, 1]])
def test_whole_numbers_get_one_verdict_in_any_type(dtype, alphabet, symbols):
    assert verify(np.array(symbols).astype(dtype), alphabet=alphabet) == verify(
        symbols, alphabet=alphabet
    )


@pytest.mark.parametrize("dtype", ["U1", "S1"])
@pytest.mark.parametrize("alphabet", ["ACGT", b"ACGT", "0123"])
def test_arrays_of_letters_match_an_alphabet(dtype, alphabet):
    text = generate(alphabet if isinstance(alphabet, str) else alphabet.decode(), 2)
    assert verify(np.array(list(text), dtype), alphabet=alphabet)
    assert "position 16" in verify(np.array([*text, "N"], dtype), alphabet=alphabet).reason


def test_a_stray_symbol_gets_a_hint():
    text = generate("ACGT", 4)
    assert "'N' at position 70 occurs once" in verify(text[:70] + "N" + text[70:]).hint
    assert verify(text[:70] + "A" + text[70:]).hint == ""
