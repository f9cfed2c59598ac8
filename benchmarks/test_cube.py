import random
from functools import partial

import numpy as np
import pytest

from benchmarks.harness import COMPILED, LIMIT, OTHER, PEER, REFERENCE, THREADS, Rival, peer
from puzzlecore import cube
from puzzlecore._core.threads import run_all
from puzzlecore._native import simd
from puzzlecore.cube import Algorithm, Cube, MoveTable

BEST = simd.NAMES[simd.level()]


class Batch:
    """Scrambled states with a move each, and the rivals for that job."""

    def __init__(self, n, count):
        self.n, self.table = n, MoveTable(n)
        self.states, _ = self.table.random_walks(count, 10, seed=0)
        self.moves = np.random.default_rng(1).integers(18, size=count)
        self.wanted = self.table.apply(self.states, self.moves)

    def part(self, name, role, run, count, convert=np.asarray, **options):
        """A rival that is given only the first `count` states."""

        def check(result):
            return np.array_equal(convert(result), self.wanted[:count])

        return Rival(name, role, run, check, count / len(self.states), **options)

    def numpy(self, **options):
        count = min(len(self.states), 100_000)
        states, moves, tables = self.states[:count], self.moves[:count], self.table.tables
        wide, out = tables.astype(np.intp), np.empty_like(states)

        def by_move():
            for move, table in enumerate(wide):
                rows = np.flatnonzero(moves == move)
                out[rows] = states[rows].take(table, axis=1)
            return out

        def along_axis():
            return np.take_along_axis(states, wide[moves], axis=1)

        return [
            self.part("take_along_axis", PEER, along_axis, count, **options),
            self.part("NumPy, grouped by move", PEER, by_move, count, **options),
        ]

    def reference(self, count):
        cubes = [cube.reference.Cube(self.n) for _ in range(count)]
        for model, state in zip(cubes, self.states, strict=False):
            for surface, colours in zip(
                model.surfaces, Cube.from_stickers(state).surfaces(), strict=True
            ):
                for (y, x), colour in np.ndenumerate(colours):
                    surface.blocks[y][x].colour = cube.reference.COLOURS[colour]
        names = [self.table.names[move] for move in self.moves[:count]]

        def run():
            return [model.apply(name) for model, name in zip(cubes, names, strict=True)]

        def stickers(models):
            return [Cube.from_facelets(model.facelets()).stickers for model in models]

        return self.part("reference", REFERENCE, run, count, stickers)

    def scalar(self, compiled, out=None):
        def run():
            result = np.empty_like(self.states) if out is None else out
            arrays = self.states, self.table.tables, self.moves, result
            return compiled("gather", *arrays, *self.states.shape, result=result)

        return Rival("scalar gather", COMPILED, run)

    def rapidcube(self, **options):
        """It turns its own packed cubes in place, and knows only the twelve quarter turns."""
        table = MoveTable(self.n, [face + amount for face in "UDRLFB" for amount in ("", "'")])
        moves, some = self.moves.astype(np.uint64) % 12, min(len(self.moves), 1000)

        def prepare():
            from rapidcube import CubeBatch

            first, cubes = CubeBatch(some, self.n), CubeBatch(len(moves), self.n)
            first.apply_move_indexes(moves[:some])
            return lambda: cubes.apply_move_indexes(moves) or first

        def check(first):
            solved = np.tile(Cube(self.n).stickers, (some, 1))
            return np.array_equal(first.to_sticker_array(), table.apply(solved, moves[:some]))

        return peer("rapidcube", "rapidcube", prepare, check=check, **options)

    def copy(self, out, threads, **options):
        pairs = list(zip(*(np.array_split(a, threads) for a in (out, self.states)), strict=True))
        run = partial(run_all, lambda pair: np.copyto(*pair), pairs, threads)
        return Rival("np.copyto", LIMIT, run, **options)


@pytest.mark.parametrize(
    ("n", "level", "threads"),
    [
        *[(3, level, 1) for level in reversed(simd.supported())],
        *[(3, BEST, THREADS)] * (THREADS > 1),
        *[(n, BEST, 1) for n in (2, 4, 5, 7)],
    ],
)
def test_batch(race, compiled, scaled, monkeypatch, n, level, threads):
    batch = Batch(n, count := scaled(10**6, 10**4))
    out = np.ones_like(batch.states)
    monkeypatch.setenv("PUZZLECORE_SIMD", level)
    is_headline = n == 3 and level != "portable" and threads == 1
    rivals = [
        batch.reference(200),
        *batch.numpy(faster=None if n == 3 else 10),
        batch.scalar(compiled, np.ones_like(out)),
        batch.copy(out, threads, at_most=1 if is_headline else 2 if n == 7 else None),
        *([batch.rapidcube(faster=1 if is_headline else None)] if n <= 3 else []),
    ]
    case = f"{count:,} {n}×{n}×{n} states, {level}, {threads} thread{'s' * (threads > 1)}"
    ours = partial(batch.table.apply, batch.states, batch.moves, out=out, threads=threads)
    race(case, ours, rivals, headline=n in (3, 7) and level == BEST and threads == 1)


def cubing_algs(text, **options):
    def prepare():
        from cubing_algs.vcube import VCube

        return lambda: VCube().rotate(text, history=False)

    return peer("cubing_algs", "cubing-algs", prepare, **options)


def rapidcube(text, **options):
    def prepare():
        from rapidcube import Cube3x3

        def run():
            model = Cube3x3()
            model.do_moves(text)
            return "".join("URFDLB"[colour] for colour in model.to_sticker_array())

        return run

    return peer("rapidcube", "rapidcube", prepare, **options)


def reference(n, moves, count):
    """The reference on the first `count` moves."""
    text, model = " ".join(moves[:count]), cube.reference.Cube(n)
    wanted = Cube(n).apply(text).facelets()
    run = partial(model.apply, text)
    return Rival("reference", REFERENCE, run, lambda c: c.facelets() == wanted, count / len(moves))


def test_moves_as_text(race, scaled):
    moves = random.Random(0).choices(MoveTable(3).names, k=scaled(10**6, 10**4))
    text = " ".join(moves)
    rivals = [reference(3, moves, 2000), cubing_algs(text, faster=3), rapidcube(text, faster=2.5)]
    case = f"{len(moves):,} face turns as text"
    race(case, lambda: Cube(3).apply(text).facelets(), rivals, headline=True)


def test_small_call(race):
    ours, plain = Cube(3), cube.reference.Cube(3)
    wanted = Cube(3).apply("R").facelets()
    run = partial(plain.apply, "R")
    rival = Rival("reference", REFERENCE, run, lambda c: c.facelets() == wanted, at_most=1)
    race("one move", lambda: ours.apply("R"), [rival], calls=200)


def slice_turns(n, count):
    axes, layers = np.random.default_rng(0).integers((0, 1), (3, n - 1), (count, 2)).T.copy()
    return (
        axes,
        layers,
        [f"{layer + 1}{'URF'[axis]}" for axis, layer in zip(axes, layers, strict=True)],
    )


def magiccube(n, moves, count):
    text = " ".join(moves[:count])
    wanted = Cube(n).apply(text).facelets()

    def prepare():
        from magiccube import Cube as MagicCube

        model = MagicCube(n, hist=False)
        return lambda: model.rotate(text) or model

    def check(model):
        return model.get_kociemba_facelet_positions() == wanted

    return peer("magiccube", "magiccube", prepare, check=check, share=count / len(moves))


@pytest.mark.parametrize("n", [20, 64, 100, 1000, 1024, 10_000])
def test_slice_turns(race, compiled, scaled, n):
    if n > scaled(10_000, 1024):
        pytest.skip("quick mode")
    axes, layers, moves = slice_turns(n, count := scaled(10**7 // min(n, 2500) // 2, 100))
    if n == 1024:  # the same turns as on the cube that it is compared with
        axes, layers, moves = slice_turns(1000, count := scaled(5000, 100))
    algorithm, ours, stickers = Algorithm(" ".join(moves)), Cube(n), Cube(n).stickers

    def is_right(result):
        return np.array_equal(result, Cube(n).apply(algorithm).stickers)

    run = partial(compiled, "turn_slices", stickers, n, axes, layers, count, result=stickers)
    rivals = [Rival("four-strip loop", COMPILED, run, is_right, faster=1.5)]
    if n == 100:  # neither fits a larger cube in reasonable time and memory
        rivals += reference(n, moves, 50), magiccube(n, moves, 5)
    if n == 1024:
        rivals += [
            Rival(
                "N = 1000", OTHER, partial(Cube(1000).apply, algorithm), cube.verify, at_most=1.15
            )
        ]
    race(
        f"{count:,} slice turns, N = {n:,}",
        lambda: ours.apply(algorithm),
        rivals,
        headline=n in (20, 1000),
    )


def test_repeat(race, scaled):
    n = scaled(1500, 100)
    once = " ".join(f"{layer}{'RUF'[layer % 3]}" for layer in range(1, n))

    def turning(text):
        return lambda: Cube(n).apply(text).stickers

    rival = Rival("written twice", OTHER, turning(f"{once} {once}"), at_most=1.5)
    race(f"a repeat of {n - 1:,} slice turns, N = {n:,}", turning(f"({once})2"), [rival])


def test_memory(weigh, scaled):
    n = scaled(10_000, 1000)
    source = "from puzzlecore.cube import Cube; Cube({}).apply('R 2U x (R U)1000000').is_solved()"
    case = f"a cube of order {n:,}, above the interpreter"
    weigh(case, source.format(n), 1.1 * 6 * n * n, baseline=source.format(4))


@pytest.mark.parametrize("power", range(8))
def test_scaling(race, compiled, scaled, power):
    if power > scaled(7, 3):
        pytest.skip("quick mode")
    batch = Batch(3, 10**power)
    rivals = [batch.scalar(compiled), *([batch.reference(10**power)] if power <= 3 else [])]
    curve = ["A move on each 3×3×3", "states", 10**power]
    race(
        None, lambda: batch.table.apply(batch.states, batch.moves), rivals, curve=curve, seconds=0.1
    )
