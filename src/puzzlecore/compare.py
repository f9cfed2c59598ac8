"""Run the kernels and the plain references on the same seeded cases."""

import random
import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from puzzlecore import cube, debruijn, tromino
from puzzlecore._core import progress
from puzzlecore._core.arguments import integer
from puzzlecore.errors import InputError, UntileableError

__all__ = ["FAMILIES", "Comparison", "run"]

FAMILIES = ("tromino", "cube", "debruijn")


@dataclass(frozen=True)
class Comparison:
    """The outcome for one family.

    Attributes
    ----------
    family : str
        One of `FAMILIES`.
    cases : int
        How many were run.
    mismatches : tuple of (str, str)
        For each case that differed, the source of the kernel's call and of the reference's.
    kernel_seconds, reference_seconds : float
        The time that each side took.
    """

    family: str
    cases: int
    mismatches: tuple[tuple[str, str], ...]
    kernel_seconds: float
    reference_seconds: float

    @property
    def speed_up(self) -> float:
        """The reference's time over the kernels', on these small cases."""
        return self.reference_seconds / self.kernel_seconds


def run(family: str, cases: int = 200, *, seed: int | None = 0) -> Comparison:
    """Compare a family's kernels with its reference.

    Parameters
    ----------
    family : str
        One of `FAMILIES`.
    cases : int
        How many to run.
    seed : int or None
        Chooses the cases.

    Returns
    -------
    Comparison

    Examples
    --------
    >>> run("debruijn", 20).mismatches
    ()
    """
    if family not in FAMILIES:
        raise InputError(f"the family must be one of {', '.join(FAMILIES)}, not {family!r}")
    cases = integer(cases, "cases", 1)
    chance = random.Random(None if seed is None else integer(seed, "seed", 0))
    makers = _MAKERS[family]
    mismatches, seconds = [], [0.0, 0.0]
    with progress.task(f"comparing {family}", cases) as advance:
        for number in range(cases):
            calls = makers[number % len(makers)](chance)
            results = []
            for side, call in enumerate(calls):
                started = time.perf_counter()
                results.append(_outcome(call.run))
                seconds[side] += time.perf_counter() - started
            if not np.array_equal(*results):
                mismatches.append((calls[0].source, calls[1].source))
            advance(1)
    return Comparison(family, cases, tuple(mismatches), *seconds)


class _Call(NamedTuple):
    source: str
    run: Callable[[], Any]


def _outcome(call: Callable[[], Any]) -> Any:
    try:
        return call()
    except UntileableError:
        return "untileable"
    except Exception:  # a crash is a mismatch too: this equals nothing
        return object()


def _square(chance: random.Random) -> tuple[_Call, _Call]:
    side = 2 ** chance.randint(0, 8)
    return _board(side, (chance.randrange(side), chance.randrange(side)))


def _rectangle(chance: random.Random) -> tuple[_Call, _Call]:
    rows, cols = (chance.randint(1, chance.choice((7, 30, 120))) for _ in range(2))
    # Mostly a hole where the area calls for one, but refusals must agree as well.
    with_hole = (rows * cols % 3 == 1) != (chance.random() < 0.1)
    hole = (chance.randrange(rows), chance.randrange(cols)) if with_hole else None
    return _board((rows, cols), hole)


def _board(size: int | tuple[int, int], hole: tuple[int, int] | None) -> tuple[_Call, _Call]:
    return (
        _Call(f"tromino.tile({size}, {hole})", lambda: tromino.tile(size, hole)),
        _Call(
            f"tromino.reference.tile({size}, {hole})", lambda: tromino.reference.tile(size, hole)
        ),
    )


def _board_verdict(chance: random.Random) -> tuple[_Call, _Call]:
    """A board with its labels reused, which may or may not make tiles run together."""
    shape, labels = (6 * chance.randint(1, 3), chance.randint(2, 140)), chance.randint(2, 400)
    source = f"tromino.tile({shape}) % {labels}"
    return (
        _Call(
            f"tromino.verify({source}).valid",
            lambda: tromino.verify(tromino.tile(shape) % labels).valid,
        ),
        _Call(
            f"tromino.reference.verify(({source}).tolist())",
            lambda: tromino.reference.verify((tromino.tile(shape) % labels).tolist()),
        ),
    )


def _moves(chance: random.Random, n: int) -> str:
    moves = []
    for _ in range(chance.randint(1, 60)):
        first, last = sorted(chance.randint(1, n) for _ in range(2))
        face = chance.choice("URFDLB")
        forms = (
            face,
            f"{last}{face}",
            f"{last}{face}w",
            f"{first}-{last}{face}w",
            chance.choice("xyz"),
        )
        moves.append(chance.choice(forms) + chance.choice(("", "2", "'")))
    return " ".join(moves)


def _reference_cube(n: int, moves: str) -> _Call:
    return _Call(
        f"cube.reference.Cube({n}).apply({moves!r}).facelets()",
        lambda: cube.reference.Cube(n).apply(moves).facelets(),
    )


def _strips(chance: random.Random) -> tuple[_Call, _Call]:
    moves = _moves(chance, n := chance.randint(1, 9))
    source = f"cube.Cube({n}).apply({moves!r}).facelets()"
    return _Call(source, lambda: cube.Cube(n).apply(moves).facelets()), _reference_cube(n, moves)


def _gathers(chance: random.Random) -> tuple[_Call, _Call]:
    moves = _moves(chance, n := chance.randint(1, 9))

    def walk() -> str:
        states, _ = cube.MoveTable(n, [moves]).random_walks(1, 1)
        return cube.Cube.from_stickers(states[0]).facelets()

    states = f"cube.MoveTable({n}, [{moves!r}]).random_walks(1, 1)[0]"
    return _Call(f"cube.Cube.from_stickers({states}[0]).facelets()", walk), _reference_cube(
        n, moves
    )


def _k_and_n(chance: random.Random) -> tuple[int, int]:
    k = chance.choice((1, 2, 2, 3, 4, 5, 10, 26, 200, 300))
    return k, chance.choice([n for n in range(1, 17) if k**n <= 100_000])


def _sequence(chance: random.Random) -> tuple[_Call, _Call]:
    k, n = _k_and_n(chance)
    return (
        _Call(f"debruijn.generate({k}, {n})", lambda: debruijn.generate(k, n)),
        _Call(f"debruijn.reference.generate({k}, {n})", lambda: debruijn.reference.generate(k, n)),
    )


def _lookup(chance: random.Random) -> tuple[_Call, _Call]:
    k, n = _k_and_n(chance)
    window = [chance.randrange(k) for _ in range(chance.choice((n, chance.randint(1, n + 1))))]
    return (
        _Call(
            f"debruijn.DeBruijnSequence({k}, {n}).find({window})",
            lambda: debruijn.DeBruijnSequence(k, n).find(window),
        ),
        _Call(
            f"debruijn.reference.find({k}, {window}, {n})",
            lambda: debruijn.reference.find(k, window, n),
        ),
    )


def _sequence_verdict(chance: random.Random) -> tuple[_Call, _Call]:
    """A sequence that is turned round, and half the time has two neighbours swapped."""
    k = chance.randint(2, 5)
    n = chance.randint(2, 9 - k)
    symbols = debruijn.reference.generate(k, n)
    start = chance.randrange(len(symbols))
    symbols = symbols[start:] + symbols[:start]
    if chance.random() < 0.5:
        symbols[:2] = symbols[1], symbols[0]
    return (
        _Call(
            f"debruijn.verify({symbols}, {n}, alphabet={k}).valid",
            lambda: debruijn.verify(symbols, n, alphabet=k).valid,
        ),
        _Call(
            f"debruijn.reference.verify({symbols}, {k}, {n})",
            lambda: debruijn.reference.verify(symbols, k, n),
        ),
    )


_MAKERS = {
    "tromino": (_square, _rectangle, _board_verdict),
    "cube": (_strips, _gathers),
    "debruijn": (_sequence, _lookup, _sequence_verdict),
}
