import json
import random
from functools import partial
from types import SimpleNamespace

import numpy as np
import pytest

from puzzlecore import compare, cube, debruijn, polyomino, tromino
from tests.support import cli

NAMESPACE = {"tromino": tromino, "polyomino": polyomino, "cube": cube, "debruijn": debruijn}


def test_kernels_and_references_agree(simd):
    results = json.loads(cli("compare --cases 40 --seed 3 --json").stdout)
    assert {name: (r["cases"], r["mismatches"]) for name, r in results.items()} == {
        name: (40, []) for name in NAMESPACE
    }


@pytest.mark.parametrize(
    ("family", "owner", "name", "spoil"),
    [
        ("tromino", tromino, "tile", lambda board: board.T),
        ("cube", cube.Cube, "facelets", lambda text: text[::-1]),
        ("debruijn", debruijn.DeBruijnSequence, "find", lambda position: position + 1),
    ],
)
def test_a_planted_mismatch_is_reported_with_its_calls(monkeypatch, family, owner, name, spoil):
    real = getattr(owner, name)
    monkeypatch.setattr(owner, name, lambda *arguments: spoil(real(*arguments)))
    lines = cli(f"compare {family} --cases 12", code=1).stdout.splitlines()
    assert int(lines[1].split()[2]) > 0
    calls = [line.strip() for line in lines if line.startswith("  ")]
    for kernel, reference in zip(calls[::2], calls[1::2], strict=True):
        assert not np.array_equal(eval(kernel, NAMESPACE), eval(reference, NAMESPACE))
    monkeypatch.undo()
    for kernel, reference in zip(calls[::2], calls[1::2], strict=True):
        assert np.array_equal(eval(kernel, NAMESPACE), eval(reference, NAMESPACE))


def test_each_side_is_timed_on_the_large_case_alone(monkeypatch):
    clock = SimpleNamespace(now=0)

    def ticking(owner, ticks):
        real = owner.apply

        def apply(self, moves):
            clock.now += ticks * len(str(moves).split())
            return real(self, moves)

        monkeypatch.setattr(owner, "apply", apply)

    ticking(cube.Cube, 1)
    ticking(cube.reference.Cube, 7)
    monkeypatch.setattr(compare, "time", SimpleNamespace(perf_counter=lambda: clock.now))
    result = compare.run("cube", 14)
    assert (result.kernel_seconds, result.reference_seconds) == (12_000, 7 * 12_000)
    shown = cli("compare cube --cases 1").stdout.splitlines()[1]
    assert shown.split()[3:8] == ["12000000.00", "ms", "84000000.00", "ms", "7x"]


def test_a_crash_counts_as_a_mismatch(monkeypatch):
    monkeypatch.setattr(tromino, "tile", lambda size, hole: 1 / 0)
    assert len(compare.run("tromino", 4).mismatches) == 4


def test_an_unknown_family_is_refused():
    assert "tromino, polyomino, cube, debruijn" in cli("compare sudoku", code=2).stderr


def test_every_option_counts(monkeypatch):
    monkeypatch.setattr(compare, "_outcome", lambda call: object())  # so that each case is shown

    def cases(options):
        results = json.loads(cli(f"compare --json {options}", code=1).stdout)
        return {family: result["mismatches"] for family, result in results.items()}

    three = cases("--cases 3 --seed 1")
    for family in compare.FAMILIES:
        assert cases(f"{family} --cases 2 --seed 1") == {family: three[family][:2]}
        assert cases(f"{family} --cases 3 --seed 2") != {family: three[family]}


@pytest.mark.parametrize("family", compare.FAMILIES)
def test_what_is_shown_is_what_was_run(family):
    rng = random.Random(5)
    cases = compare._CASES[family]
    for case in cases.LARGE, *(make(rng) for make in cases.MAKERS * 2):
        for side in case:
            pasted = compare._outcome(partial(eval, side.source, NAMESPACE))
            assert np.array_equal(pasted, compare._outcome(side.run)), side.source
