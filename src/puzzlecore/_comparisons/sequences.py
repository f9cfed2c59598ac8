"""Cases for de Bruijn sequences: each is a call of the kernels, and one of the reference."""

import random

import puzzlecore.debruijn
from puzzlecore._comparisons.cases import Case, named

debruijn = named(puzzlecore.debruijn)


def _k_and_n(rng: random.Random) -> tuple[int, int]:
    k = rng.choice((1, 2, 2, 3, 4, 5, 10, 26, 200, 300))
    return k, rng.choice([n for n in range(1, 17) if k**n <= 100_000])


def _sequence(rng: random.Random) -> Case:
    k, n = _k_and_n(rng)
    return Case(debruijn.generate(k, n), debruijn.reference.generate(k, n))


def _lookup(rng: random.Random) -> Case:
    k, n = _k_and_n(rng)
    window = [rng.randrange(k) for _ in range(rng.choice((n, rng.randint(1, n + 1))))]
    return Case(debruijn.DeBruijnSequence(k, n).find(window), debruijn.reference.find(k, window, n))


def _sequence_verdict(rng: random.Random) -> Case:
    """A sequence that is turned round, and half the time has two neighbours swapped."""
    k = rng.randint(2, 5)
    n = rng.randint(2, 9 - k)
    symbols = debruijn.reference.generate(k, n).run()
    start = rng.randrange(len(symbols))
    symbols = symbols[start:] + symbols[:start]
    if rng.random() < 0.5:
        symbols[:2] = symbols[1], symbols[0]
    return Case(
        debruijn.verify(symbols, n, alphabet=k).valid, debruijn.reference.verify(symbols, k, n)
    )


def _random_sequence(rng: random.Random) -> Case:
    """The two draw different sequences, which must have the same windows as often."""
    k = rng.choice((2, 3, 4, 5, 9, 20))
    n = rng.choice([n for n in range(2, 11) if k**n <= 2000])
    options = {
        "seed": rng.randrange(1000),
        "repeats": rng.choice((1, 1, 2, 9)),
        "stutter": rng.random() < 0.5,
    }
    drawn = debruijn.sample(k, n, **options).tolist(), debruijn.reference.sample(k, n, **options)
    ours, plain = (named(sorted)(debruijn.reference.windows(symbols, n)) for symbols in drawn)
    return Case(ours, plain)


def _cut_cycle(rng: random.Random) -> Case:
    """Each window, as the reference lists them, must be found in its own place."""
    k = rng.choice((2, 2, 3, 4, 10))
    n = rng.choice([n for n in range(1, 13) if k**n <= 5000])
    length = rng.randint(1, k**n)
    windows = debruijn.reference.windows(debruijn.generate(k, n, length=length).tolist(), n)
    found = debruijn.DeBruijnSequence(k, n, length=length).find_many(windows)
    return Case(found, named(list)(named(range)(length)))


def _superstring(rng: random.Random) -> Case:
    """The words of one text are connected, so the result must be the shortest."""
    n, cyclic = rng.randint(1, 6), rng.random() < 0.5
    text = "".join(rng.choices("abc"[: rng.randint(1, 3)], k=n + rng.randrange(7)))
    words = sorted({text[start : start + n] for start in range(len(text) - n + 1)})
    return Case(
        named(len)(debruijn.shortest(words, cyclic=cyclic).sequence),
        debruijn.reference.shortest_length(words, cyclic=cyclic),
    )


def _torus(rng: random.Random) -> Case:
    k = rng.choice((2, 2, 3, 4, 5))
    blocks = [(r, c) for r in range(1, 6) for c in range(1, 6) if k ** (r * c) <= 20_000]
    rows, cols = rng.choice(blocks)
    cells = debruijn.Torus(k, (rows, cols), flat=True).cells[...]
    if cols == 2 != rows and k % 2 == 0:  # which wraps only the other way round
        return Case(cells.T, debruijn.reference.torus(k, cols, rows))
    return Case(cells, debruijn.reference.torus(k, rows, cols))


MAKERS = (_sequence, _lookup, _sequence_verdict, _random_sequence, _cut_cycle, _superstring, _torus)
LARGE = Case(debruijn.generate(4, 10), debruijn.reference.generate(4, 10))
