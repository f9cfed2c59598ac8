"""The verifiers and the board reader, against one pass over the same data."""

import os
from functools import partial

import numpy as np
import pytest

from benchmarks.harness import (
    COMPILED,
    LIMIT,
    OTHER,
    PEER,
    THREADS,
    Rival,
    command,
    import_numpy,
    script,
    unit,
)
from puzzlecore import cube, debruijn, tromino
from puzzlecore.tromino import Tiling

HOLE = (3, 5)
TAPS = {20: 0b1001, 28: 0b1001}  # of the primitive polynomials x^n + x^3 + 1


def one_read(array, **options):
    return Rival("ndarray.max", LIMIT, array.max, **options)


def passing(verify, *arguments, **options):
    assert verify(*arguments, **options)
    return partial(verify, *arguments, **options)


@pytest.mark.parametrize(("numbered", "target"), [(False, 2), (True, 2.5)])
def test_ids(race, scaled, numbered, target):
    board = tromino.tile(side := scaled(16384, 512), HOLE)
    ours = passing(tromino.verify, board, numbered=numbered, threads=1)
    case = f"verify {side}² ids{', numbered' * numbered}, 1 thread"
    race(
        case,
        ours,
        [one_read(board, at_most=target)],
        seconds=scaled(2, 0.01),
        headline=not numbered,
    )


@pytest.mark.skipif(THREADS == 1, reason="needs two cores")
def test_ids_on_threads(race, scaled):
    board = tromino.tile(side := scaled(16384, 512), HOLE)
    ours = passing(tromino.verify, board, numbered=True)
    rivals = [one_read(board), Rival("1 thread", OTHER, partial(ours, threads=1), bool, at_most=1)]
    race(f"verify {side}² ids, numbered, {THREADS} threads", ours, rivals, seconds=scaled(2, 0.01))


def test_codes(race, scaled):
    codes = Tiling(side := scaled(16384, 512), HOLE).codes[:]
    ours = passing(tromino.verify_codes, codes, threads=1)
    race(f"verify {side}² codes, 1 thread", ours, [one_read(codes)])


def test_cube(race, scaled):
    n = scaled(1000, 100)
    stickers = cube.Cube(n).apply(cube.scramble(n, 3 * n, seed=1)).stickers
    ours = passing(cube.verify, stickers, threads=1)
    race(f"verify a cube of order {n:,}, 1 thread", ours, [one_read(stickers)])


@pytest.mark.parametrize("kind", ["least", "shuffled"])
def test_sequence(race, compiled, scaled, kind):
    symbols = debruijn.generate(2, n := scaled(28, 20))
    if kind == "shuffled":
        compiled("shift_register", symbols, n, TAPS[n], result=None)

    def plain_loop():
        seen, valid = np.zeros(2**n // 8, np.uint8), np.zeros(1, bool)
        return compiled("check_windows", symbols, 2, n, 2**n, seen, valid, result=valid)

    rival = Rival("test-and-set loop", COMPILED, plain_loop, np.all, faster=2)
    ours = passing(debruijn.verify, symbols, threads=1)
    race(f"verify B(2,{n}), {kind}, 1 thread", ours, [rival], seconds=scaled(4, 0.01))


@pytest.mark.parametrize(
    ("family", "text"),
    [("tromino", "1 1\n1 0\n"), ("cube", cube.Cube(3).facelets()), ("debruijn", "0011\n")],
    ids=["tromino", "cube", "debruijn"],
)
def test_tiny_file(race, scaled, scratch, family, text):
    (scratch / "tiny.txt").write_text(text)
    ours, rival = script(f"{family} verify {scratch}/tiny.txt"), import_numpy(at_most=2)
    race(f"`puzzlecore {family} verify` of a tiny file", ours, [rival], seconds=scaled(2, 0.01))


def tile_and_verify(side):
    return f"tromino tile {side} --hole 3,5 --verify"


def test_main_command(race, scaled):
    words, rival = tile_and_verify(scaled(16384, 512)), import_numpy(at_most=3.5)
    race(f"`puzzlecore {words}`", script(words), [rival], seconds=scaled(3, 0.01))


def test_main_command_memory(weigh, scaled):
    words = tile_and_verify(scaled(16384, 512))
    weigh(f"`puzzlecore {words}`", command(words), 200e6)


def test_huge_command(race, scaled, long):
    side = scaled(2**17, 4096)
    words, small = tile_and_verify(side), script(tile_and_verify(side // 8))
    rival = Rival(f"{side // 8}², per cell", LIMIT, small, share=1 / 64, at_most=1)
    race(f"`puzzlecore {words}`", script(words), [rival], rounds=1)


def test_huge_command_memory(weigh, scaled, long):
    words = tile_and_verify(scaled(2**17, 4096))
    weigh(f"`puzzlecore {words}`", command(words), 400e6)


def board_file(shape, folder):
    """Return a board as plain text, and the words for its size."""
    Tiling(shape).save(path := folder / "board.txt")
    return path, f"a board of {os.path.getsize(path) / 1e6:.0f} MB as text"


@pytest.mark.parametrize("shape", [(1023, 1024), (3600, 3601)], ids=["small", "large"])
def test_reading(race, scaled, scratch, shape):
    path, described = board_file(scaled(shape, (shape[0] // 36 * 3, 301)), scratch)
    rival = Rival("np.loadtxt", PEER, partial(np.loadtxt, path, np.int64), at_most=1.5)
    race(
        f"reading {described}", lambda: tromino.read(path).labels, [rival], seconds=scaled(2, 0.01)
    )


def test_reading_memory(weigh, scaled, scratch):
    path, described = board_file(scaled((3600, 3601), (300, 301)), scratch)
    start = "from puzzlecore.tromino import read"
    case = f"reading {described}, above the interpreter"
    weigh(case, f"{start}; read({str(path)!r})", 4 * os.path.getsize(path), baseline=start)


@pytest.mark.parametrize("n", [3, 7])
@pytest.mark.parametrize("slip", ["wrong sticker", "turned face"])
def test_diagnose(race, n, slip):
    state = cube.random_state(n, seed=1)
    faces = state.stickers.reshape(6, n, n)
    if slip == "wrong sticker":
        faces[2, 0, -1] = (faces[2, 0, -1] + 1) % 6
    else:
        faces[2] = np.rot90(faces[2].copy())
    ours = partial(cube.diagnose, cube.Cube.from_stickers(faces).facelets())
    assert ours()[0].facelets == state.facelets()
    limit = unit("50 ms", 0.05, at_most=1)
    race(f"diagnose a {slip}, N = {n}", ours, [limit], rounds=5)
