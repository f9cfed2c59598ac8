import hashlib
import pickle
import random
from itertools import product

import numpy as np
import pytest

from puzzlecore import InputError, OutputExistsError, storage
from puzzlecore.debruijn import DeBruijnSequence, generate, reference, verify
from puzzlecore.debruijn._least import cutting
from puzzlecore.debruijn._least.cycle import LeastCycle

ABSENT = 2**64 - 1


def assert_agrees_with_a_scan(k, n, lengths):
    every_window = list(product(range(k), repeat=n))
    as_array = np.array(every_window)
    for length in lengths:
        sequence = DeBruijnSequence(k, n, length=length)
        windows = reference.windows(sequence.symbols[:].tolist(), n)
        places = {window: place for place, window in enumerate(windows)}
        assert len(places) == length == sequence.length
        found = sequence.find_many(as_array).tolist()
        assert found == [places.get(window, ABSENT) for window in every_window]


@pytest.mark.parametrize(("k", "n"), [(1, 3), (2, 8), (3, 5), (4, 4), (5, 3), (12, 2), (40, 1)])
def test_every_length_against_a_scan(k, n):
    assert_agrees_with_a_scan(k, n, range(1, k**n + 1))


@pytest.mark.slow
@pytest.mark.parametrize(("k", "n"), [(2, 12), (3, 7), (4, 5), (6, 4), (10, 3)])
def test_every_greater_length_against_a_scan(k, n):
    assert_agrees_with_a_scan(k, n, range(k ** (n - 1), k**n + 1))


@pytest.mark.parametrize(("k", "n", "length"), [(2, 6, 45), (2, 6, 11), (3, 3, 20), (2, 4, 2)])
def test_windows_of_any_size_are_found_where_they_first_occur(k, n, length):
    sequence = DeBruijnSequence(k, n, length=length)
    for size in range(n + 3):
        windows = reference.windows(sequence.symbols[:].tolist(), size)
        for window in product(range(k), repeat=size):
            assert sequence.find(window) == (windows.index(window) if window in windows else -1)


@pytest.mark.parametrize(("k", "n"), [(2, 64), (2, 41), (3, 40), (4, 32), (10, 19), (65536, 4)])
def test_huge_cycles_are_read_and_searched_anywhere(k, n):
    rng = random.Random(n)
    for length in k**n - 1, k ** (n - 1) + 1, *(rng.randrange(k**n) for _ in range(4)):
        sequence = DeBruijnSequence(k, n, length=length)
        # The seams are at both ends, among the greatest windows.
        for start in 0, length - 300, rng.randrange(length):
            symbols = sequence.window(start, 400 + n - 1)
            found = sequence.find_many(np.lib.stride_tricks.sliding_window_view(symbols, n))
            assert found.tolist() == [(start + i) % length for i in range(400)]


def test_pieces_on_threads_make_the_same_cycle(simd, as_if_large):
    sequence = DeBruijnSequence(2, 17, length=100_003)
    symbols = sequence.symbols.read(out=np.empty(100_003, np.uint8), threads=3)
    assert len(set(reference.windows(symbols.tolist(), 17))) == 100_003


def test_the_output_never_changes():
    """Encoders are made from these. The hashes must never be updated."""
    small, huge = hashlib.sha256(), hashlib.sha256()
    for k, n in (2, 9), (3, 5), (4, 4), (10, 2):
        for length in range(1, k**n + 1):
            small.update(generate(k, n, length=length))
    for k, n, length in (2, 64, 10**19), (3, 40, 10**19), (26, 8, 10**11), (2, 24, 10**7):
        sequence = DeBruijnSequence(k, n, length=length)
        for start in 0, length // 3, length - 2000:
            huge.update(sequence.window(start, 2000).astype("<u2"))
    assert (small.hexdigest()[:16], huge.hexdigest()[:16]) == (
        "ee45498eacf2c629",
        "083a23f625a5e33f",
    )


def test_the_whole_length_is_the_least_sequence():
    assert DeBruijnSequence(3, 3, length=27) == DeBruijnSequence(3, 3)
    assert generate("01", 5, length=8) == generate("01", 3)
    assert generate("01", 5, length=3, linear=True) == "0110110"


@pytest.mark.parametrize(
    "spoil",
    [
        lambda chain: [chain[0], *chain[:0:-1]],
        lambda chain: chain * 2,
        lambda chain: [range(chain[0].start + 1, chain[0].stop), *chain[1:]],
    ],
)
def test_a_faulty_construction_is_caught_when_it_is_built(monkeypatch, spoil):
    merged = cutting._merged
    monkeypatch.setattr(cutting, "_merged", lambda chain: spoil(merged(chain)))
    with pytest.raises(AssertionError, match="faulty"):
        cutting.cut(LeastCycle(2, 9), 360)


def test_it_is_a_value():
    sequence = DeBruijnSequence("ab", 9, length=360)
    assert eval(repr(sequence)) == pickle.loads(pickle.dumps(sequence)) == sequence
    assert sequence not in (DeBruijnSequence("ab", 9), DeBruijnSequence("ab", 9, length=361))
    assert (pickle.loads(pickle.dumps(sequence.symbols)) == sequence.symbols).all()


def test_a_store_has_a_recipe_of_its_own(folder):
    DeBruijnSequence(2, 9, length=360).save("a.zarr")
    stored = storage.load("a.zarr")
    assert (stored.content["kind"], stored.content["length"]) == ("de Bruijn cut cycle", 360)
    assert verify(stored).assumed == "k = 2, n = 9, cyclic, each window at most once"
    assert verify(stored)
    for other in DeBruijnSequence(2, 9), DeBruijnSequence(2, 9, length=361):
        with pytest.raises(OutputExistsError):
            other.save("a.zarr", length=360)
    DeBruijnSequence(2, 9, length=360).save("b.zarr", length=100)
    assert not verify(storage.load("b.zarr"))


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: generate(2, 8, length=360), "only 256: use n = 9"),
        (lambda: generate(1, 8, length=2), "more symbols"),
        (lambda: generate(2, 8, length=0), "at least 1"),
        (lambda: DeBruijnSequence(2, 70, length=2**64), "at most 18446744073709551615"),
        (lambda: DeBruijnSequence(10, 30, length=10**19 + 1), "at most 10000000000000000000,"),
        (lambda: DeBruijnSequence(2, 64, length=10**19).find([1, 0]), "give at least 44"),
    ],
)
def test_what_cannot_be_had_is_refused(call, words):
    with pytest.raises(InputError, match=words):
        call()
