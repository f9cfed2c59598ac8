import math
import random
from functools import partial
from string import ascii_lowercase

import numpy as np
import pytest

from benchmarks.harness import (
    COMPILED,
    LIMIT,
    OTHER,
    PEER,
    REFERENCE,
    THREADS,
    Rival,
    command,
    memset,
    peer,
)
from puzzlecore import debruijn
from puzzlecore.debruijn import DeBruijnSequence, Torus
from puzzlecore.debruijn._least import big_ranking
from puzzlecore.debruijn._least.cut_cycle import CutCycle
from puzzlecore.debruijn._least.cycle import LeastCycle


def pwntools(function, *arguments, **options):
    def prepare():
        import pwnlib.update

        pwnlib.update.disabled = True
        from pwnlib.util import cyclic

        return partial(getattr(cyclic, function), *arguments)

    return peer("pwnlib", "pwntools", prepare, **options)


def python_rivals(k, n):
    """The reference and the peers, on the order at which they take a fraction of a second."""
    small = min(n, int(math.log(500_000, k)))
    ours = debruijn.generate(k, small).tolist()
    options = {"check": lambda result: list(result) == ours, "share": float(k) ** (small - n)}

    def lyndon_words():
        from lyndon_words import de_bruijn

        return partial(de_bruijn, alphabet_size=k, length=small)

    return [
        Rival("reference", REFERENCE, partial(debruijn.reference.generate, k, small), **options),
        pwntools("cyclic", None, bytes(range(k)), small, **options),
        peer("lyndon_words", "lyndon-words", lyndon_words, **options),
    ]


def plain_loop(compiled, k, n, out=None, **options):
    def run():
        result = np.empty(k**n, np.uint8) if out is None else out
        return compiled("de_bruijn", result, k, n, result=result)

    return Rival("FKM loop", COMPILED, run, **options)


@pytest.mark.parametrize("threads", sorted({1, THREADS}))
@pytest.mark.parametrize(("k", "n"), [(2, 28), (4, 14), (26, 6), (256, 3)])
def test_generate(race, compiled, scaled, k, n, threads):
    n = scaled(n, (n + 1) // 2)
    out, alone = np.ones(k**n, np.uint8), threads == 1
    rivals = [
        *python_rivals(k, n),
        plain_loop(compiled, k, n, np.ones_like(out), faster=3 if alone else None),
        memset(out, threads, faster=(0.8 if k == 2 else 0.5) if alone else None),
    ]
    case = f"B({k},{n}), reused buffer, {threads} thread{'s' * (threads > 1)}"
    race(
        case,
        lambda: debruijn.generate(k, n, out=out, threads=threads),
        rivals,
        headline=alone and k in (2, 26),
    )


def test_generate_text(race, scaled):
    n = scaled(6, 4)
    check = debruijn.generate(ascii_lowercase, 4).__eq__
    rival = pwntools("cyclic", None, ascii_lowercase, 4, check=check, share=26.0 ** (4 - n))
    ours = partial(debruijn.generate, ascii_lowercase, n, threads=1)
    array = Rival("a fresh array", LIMIT, partial(debruijn.generate, 26, n, threads=1), at_most=1.5)
    race(f"B(26,{n}) as a `str`, 1 thread", ours, [rival, array])


@pytest.mark.parametrize(
    ("where", "share", "faster"),
    [("halfway through", 0.5, None), ("near the end of", 0.99999, 100_000)],
)
def test_find(race, scaled, where, share, faster):
    """The rivals scan, so the end is their worst case. `bytes.find` has the pattern already."""
    n = scaled(5, 3)
    window = DeBruijnSequence(ascii_lowercase.encode(), n).window(int(share * (26**n - n)))
    scan = Rival("bytes.find", PEER, partial(debruijn.cyclic(n=n).find, window))
    rivals = [pwntools("cyclic_find", window, None, n, faster=faster), scan]
    ours = partial(debruijn.cyclic_find, window, n=n)
    race(f"`find` {where} B(26,{n})", ours, rivals, calls=scaled(1000, 1), headline=not faster)


def test_find_many(race, scaled):
    windows = np.random.default_rng(0).integers(26, size=(scaled(10**6, 10**4), 8), dtype=np.uint8)
    sequence, some = DeBruijnSequence(26, 8), windows[:2000].tolist()
    rival = Rival(
        "the same ranking in Python",
        REFERENCE,
        lambda: [big_ranking.find(26, window) for window in some],
        sequence.find_many(some).tolist().__eq__,
        len(some) / len(windows),
        faster=100,
    )
    case = f"`find_many`, {len(windows):,} windows of B(26,8), 1 thread"
    race(case, lambda: sequence.find_many(windows, threads=1), [rival])


@pytest.mark.parametrize(
    ("case", "ours", "plain"),
    [
        ("B(3,3)", lambda: debruijn.generate(3, 3), lambda: debruijn.reference.generate(3, 3)),
        (
            "one `find` in B(3,3)",
            lambda: DeBruijnSequence(3, 3).find([1, 0, 1]),
            lambda: debruijn.reference.find(3, [1, 0, 1]),
        ),
    ],
    ids=["generate", "find"],
)
def test_small_call(race, case, ours, plain):
    race(case, ours, [Rival("reference", REFERENCE, plain, at_most=1)], calls=200)


def test_stream(weigh, long, scaled):
    n = scaled(34, 24)
    weigh(f"B(2,{n}) to a pipe", command(f"debruijn generate -k 2 -n {n}"), 300e6)


@pytest.mark.parametrize("n", range(3, 15))
def test_scaling(race, compiled, scaled, n):
    if n > scaled(14, 6):
        pytest.skip("quick mode")
    plain = Rival("reference", REFERENCE, partial(debruijn.reference.generate, 4, n))
    rivals = [plain_loop(compiled, 4, n), *([plain] if n <= 10 else [])]
    curve = ["Generating B(4,n)", "symbols", 4**n]
    race(None, lambda: debruijn.generate(4, n), rivals, curve=curve, seconds=0.1)


def test_sample(race, r, scaled):
    n = scaled(12, 6)
    race(f"`sample`, B(4,{n})", lambda: debruijn.sample(4, n, seed=0), [r(at_most=20)])


def test_sample_against_the_reference(race, scaled):
    n = scaled(8, 4)
    plain = partial(debruijn.reference.sample, 4, n, seed=0)
    rival = Rival("reference", REFERENCE, plain, partial(is_valid, n=n), faster=100)
    race(
        f"`sample`, B(4,{n})",
        lambda: debruijn.sample(4, n, seed=0),
        [rival],
        calls=10,
        headline=True,
    )


def is_valid(sequence, n):
    return debruijn.verify(sequence, n, alphabet=4).valid


def test_sample_memory(weigh, scaled):
    n, program = scaled(12, 10), "from puzzlecore import debruijn; debruijn.sample(4, {})".format
    weigh(f"`sample`, B(4,{n})", program(n), 3 * 4**n, baseline=program(2))


def test_cutting(race, r):
    # The most that can be taken out of a block, 63 windows, is about the most work.
    lengths = (random.Random(seed).randrange(2**63, 2**64) for seed in range(1000))
    whole = LeastCycle(2, 64)
    length = next(length for length in lengths if whole.seek(2**64 - length)[1] == 63)
    # Not through `DeBruijnSequence`, which remembers the latest cycles.
    race(
        "set-up of a cycle cut from B(2,64)",
        lambda: CutCycle(2, 64, length),
        [r(at_most=1)],
    )


def test_generate_cut(race, scaled):
    n = scaled(28, 16)
    out = np.ones(2**n * 3 // 4 + 5, np.uint8)
    cut, whole = DeBruijnSequence(2, n, length=len(out)), DeBruijnSequence(2, n)
    as_many = partial(whole.symbols.read, slice(len(out)), out=out, threads=1)
    case = f"B(2,{n}) cut to {len(out):,}, reused buffer, 1 thread"
    rival = Rival("as much of the whole sequence", LIMIT, as_many, at_most=2)
    race(case, lambda: cut.symbols.read(out=out, threads=1), [rival])


@pytest.mark.parametrize(("k", "n"), [(2, 64), (26, 8)])
def test_find_many_cut(race, scaled, k, n):
    count = scaled(2**21 // n, 100)
    windows = np.random.default_rng(0).integers(k, size=(count, n), dtype=np.uint8)
    cut, whole = DeBruijnSequence(k, n, length=k**n * 3 // 4 + 5), DeBruijnSequence(k, n)
    in_whole = partial(whole.find_many, windows, threads=1)
    case = f"`find_many`, {count:,} windows of B({k},{n}) cut to three quarters, 1 thread"
    rival = Rival("in the whole sequence", LIMIT, in_whole, at_most=2)
    race(case, lambda: cut.find_many(windows, threads=1), [rival])


def kmers(count):
    """The 31-mers of a random genome, shuffled, as strings."""
    rng = np.random.default_rng(0)
    genome = "".join(rng.choice(list("ACGT"), count + 30).tolist())
    return [genome[start : start + 31] for start in rng.permutation(count).tolist()]


def test_shortest(race, r, scaled):
    count = scaled(2_000_000, 20_000)
    words, tenth = kmers(count), kmers(count // 10)
    smaller = Rival(
        "a tenth as many, per word",
        OTHER,
        lambda: debruijn.shortest(tenth),
        lambda found: found.optimal,
        share=0.1,
        at_most=2,
    )
    case = f"`shortest`, {count:,} shuffled 31-mers of a genome"
    race(case, lambda: debruijn.shortest(words), [r(at_most=30), smaller], headline=True)


def test_shortest_of_unrelated_words(race, r, scaled):
    words = np.random.default_rng(0).integers(4, size=(scaled(2_000_000, 5000), 31), dtype=np.uint8)
    case = f"`shortest`, {len(words):,} unrelated 31-mers"
    race(case, lambda: debruijn.shortest(words), [r()], rounds=2)


def test_torus(race, r, scaled):
    side = scaled(5, 4)
    case = f"the binary {side}×{side} torus, 1 thread"
    race(case, lambda: Torus(2, (side, side)).cells.read(threads=1), [r(at_most=1)])
