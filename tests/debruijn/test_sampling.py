import math
import signal
import tracemalloc
from collections import Counter
from itertools import pairwise, product

import numpy as np
import pytest

from puzzlecore import InputError, TooLargeError
from puzzlecore.debruijn import count, reference, sample
from puzzlecore.debruijn._random import graph, tours


def wanted_windows(k, n, repeats, stutter):
    windows = product(range(k), repeat=n)
    return {w: repeats for w in windows if stutter or all(a != b for a, b in pairwise(w))}


def all_strings(k, n, repeats=1, stutter=True):
    """Find them by backtracking, which owes nothing to trees or tours."""
    wanted = wanted_windows(k, n, repeats, stutter)

    def grown(string, left):
        if len(string) == repeats * len(wanted):
            if Counter(reference.windows(string, n)) == wanted:
                yield string
            return
        for symbol in range(k):
            if left.get(window := (*string, symbol)[-n:]):
                yield from grown((*string, symbol), {**left, window: left[window] - 1})

    return {string for first in wanted for string in grown(first, {**wanted, first: repeats - 1})}


def is_uniform(draws, strings):
    """Pearson's test, at five standard deviations of chi squared."""
    seen, expected, freedom = Counter(draws), len(draws) / len(strings), len(strings) - 1
    assert set(seen) <= strings
    chi_squared = sum((seen[string] - expected) ** 2 / expected for string in strings)
    return chi_squared < freedom + 5 * math.sqrt(2 * freedom)


@pytest.mark.parametrize(
    ("k", "n", "repeats", "stutter", "has_queues"),
    [
        (2, 4, 1, True, True),
        (3, 2, 1, True, False),
        (2, 2, 2, True, True),
        (3, 3, 1, False, True),
        (3, 2, 2, False, False),
        (4, 1, 1, True, True),
    ],
)
def test_every_string_is_equally_likely(monkeypatch, k, n, repeats, stutter, has_queues):
    if not has_queues:
        monkeypatch.setattr(graph, "_WIDEST_QUEUE", 0)
    strings, rng = all_strings(k, n, repeats, stutter), np.random.default_rng(0)
    options = {"seed": rng, "repeats": repeats, "stutter": stutter}
    draws = [tuple(sample(k, n, **options).tolist()) for _ in range(25 * len(strings))]
    assert is_uniform(draws, strings)


def test_the_reference_is_uniform_too():
    draws = [tuple(reference.sample(2, 4, seed=seed)) for seed in range(6400)]
    assert is_uniform(draws, all_strings(2, 4))


def test_the_test_catches_hierholzers_algorithm_on_shuffled_exits():
    rng = np.random.default_rng(0)

    def naive():
        exits = [[0, 1] if bit else [1, 0] for bit in rng.integers(2, size=8)]
        stack, tour = [int(rng.integers(8))], []
        while stack:
            if exits[stack[-1]]:
                stack.append((2 * stack[-1] + exits[stack[-1]].pop()) % 8)
            else:
                tour.append(stack.pop() % 2)
        return tuple(tour[-2::-1])

    assert not is_uniform([naive() for _ in range(6400)], all_strings(2, 4))


@pytest.mark.parametrize("stutter", [True, False])
@pytest.mark.parametrize(
    ("k", "n", "repeats"),
    [
        *((k, 3, 1) for k in (2, 3, 4, 5, 8, 9, 16, 17, 18)),
        *((2, 4, repeats) for repeats in (4, 5, 32, 33, 300)),
        (2, 12, 1),
        (3, 7, 2),
        (7, 1, 1),
        (129, 2, 1),
        (257, 2, 1),
    ],
)
def test_each_window_occurs_as_often_as_asked(monkeypatch, k, n, repeats, stutter):
    monkeypatch.setattr(graph, "_STEPS_PER_PIECE", 1000)
    drawn = sample(k, n, seed=k, repeats=repeats, stutter=stutter)
    assert drawn.dtype == (np.uint8 if k <= 256 else np.uint16)
    assert Counter(reference.windows(drawn.tolist(), n)) == wanted_windows(k, n, repeats, stutter)


def test_a_seed_gives_one_order_in_any_alphabet_form_and_size_of_piece(monkeypatch):
    indices = sample(3, 3, seed=5).tolist()
    assert indices != sample(3, 3, seed=6).tolist()
    monkeypatch.setattr(graph, "_STEPS_PER_PIECE", 2)
    assert sample("αβγ", 3, seed=5) == "".join("αβγ"[i] for i in indices)
    assert sample(b"xyz", 3, seed=5) == bytes(b"xyz"[i] for i in indices)
    words = ["face", "house", "car"]
    assert sample(words, 3, seed=5, linear=True) == [words[i] for i in indices + indices[:2]]


def test_cycles_shorter_than_their_windows():
    assert sample("a", 4, repeats=2, linear=True) == "aaaaa"
    assert sample("ab", 200, stutter=False, linear=True) in ("ab" * 100 + "a", "ba" * 100 + "b")


@pytest.mark.parametrize(("k", "n"), [(2, 18), (4, 9), (17, 4)])
def test_memory_stays_within_three_bytes_a_symbol(k, n):
    sample(2, 2)  # which loads NumPy's generators
    tracemalloc.start()
    sample(k, n)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert k**n < peak <= 3 * k**n


@pytest.mark.parametrize(("k", "n"), [(1, 1), (2, 1), (2, 3), (2, 4), (3, 2), (4, 1)])
def test_count_is_that_of_the_strings_less_their_rotations(k, n):
    assert count(k, n) * k**n == len(all_strings(k, n))


def test_large_counts():
    assert count("01", 20) == 2 ** (2**19 - 20)
    assert count(1, 256) == 1
    assert count(6, 3) == 720**36 // 216


@pytest.mark.parametrize(
    ("call", "error", "words"),
    [
        (lambda: sample(1, 2, stutter=False), InputError, "must follow itself"),
        (lambda: sample(3, 1, stutter=False, repeats=2), InputError, "use n = 2"),
        (lambda: sample(2, 2, repeats=0), InputError, "repeats must be at least 1"),
        (lambda: sample(2, 2, seed=-1), InputError, "seed"),
        (lambda: sample(4, 40), TooLargeError, "random sequence of 1208925819614629174706176"),
        (lambda: sample(2, 2, repeats=10**30), TooLargeError, "fewer repeats"),
        (lambda: count(4, 40), TooLargeError, "too long"),
        (lambda: count(65536, 256), TooLargeError, "too long"),
    ],
)
def test_what_cannot_be_had_is_refused(call, error, words):
    with pytest.raises(error, match=words):
        call()


@pytest.mark.skipif(not hasattr(signal, "setitimer"), reason="needs a timer that sends signals")
def test_ctrl_c_stops_the_shuffle_of_one_vertex_with_many_repeats():
    repeats, unwritten = 1 << 24, 255
    exits = np.full((1, 2 * repeats), unwritten, np.uint8)

    def interrupt_once_begun(*_):
        if exits[0, 0] != unwritten:
            signal.setitimer(signal.ITIMER_VIRTUAL, 0)
            raise KeyboardInterrupt

    tour = tours.Tour(1, 1, 2, repeats, root=(0, 0, 0), seed=(1, 2, 3))
    before = signal.signal(signal.SIGVTALRM, interrupt_once_begun)
    try:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0.001, 0.001)
        with pytest.raises(KeyboardInterrupt):
            tour.shuffle_rows(np.ones(1, np.uint8), exits)
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        signal.signal(signal.SIGVTALRM, before)
    assert exits[0, -1] == unwritten
