"""Whatever a command does, Python does too, with the same result."""

import json
from pathlib import Path

import pytest

from puzzlecore import InputError, WrongSizeError, cube, debruijn, storage, tromino
from puzzlecore.cli._flags import with_flags
from tests.cli.test_inputs import run
from tests.support import cli, vectors


def contents(path):
    files = [path] if path.is_file() else [file for file in path.rglob("*") if file.is_file()]
    assert files
    return {file.relative_to(path): file.read_bytes() for file in files}


@pytest.mark.parametrize("suffix", [".npy", ".zarr", ".txt", ".csv", ".png", ".svg", ".gif"])
@pytest.mark.parametrize(
    ("flags", "options"),
    [
        ("", {}),
        ("--codes --window 2:9,3:", {"codes": True, "window": (slice(2, 9), slice(3, None))}),
    ],
)
def test_saving_a_tiling(folder, suffix, flags, options):
    if suffix in (".png", ".svg", ".gif"):  # for which the command refuses it
        flags = flags.replace("--codes", "")
    cli(f"tromino tile 10x13 --hole 4,5 -o a{suffix} {flags}")
    tromino.Tiling((10, 13), (4, 5)).save(f"b{suffix}", **options)
    assert contents(Path(f"a{suffix}")) == contents(Path(f"b{suffix}"))


@pytest.mark.parametrize("suffix", [".npy", ".zarr", ".txt"])
def test_saving_a_sequence(folder, suffix):
    cli(f"debruijn generate -a abc -n 4 --start 70 --length 30 -o a{suffix}")
    debruijn.DeBruijnSequence("abc", 4).save(f"b{suffix}", start=70, length=30)
    assert contents(Path(f"a{suffix}")) == contents(Path(f"b{suffix}"))


@pytest.mark.parametrize(
    ("command", "call"),
    [
        ("tromino tile 8 --hole 2,5", lambda: tromino.Tiling(8, (2, 5)).text()),
        ("tromino tile 2x3 --codes", lambda: tromino.Tiling((2, 3)).text(codes=True)),
        ("cube apply 4 Rw", lambda: cube.Cube(4).apply("Rw").net()),
        ("cube order 5 r.U --lowercase slice", lambda: cube.order(5, "r U", lowercase="slice")),
        ("cube scramble 4x4 --seed 3", lambda: cube.scramble(4, seed=3)),
        (
            "debruijn generate -a xyz -n 3 --linear",
            lambda: debruijn.generate("xyz", 3, linear=True),
        ),
        ("debruijn find -a xyz -n 3 zyx", lambda: debruijn.DeBruijnSequence("xyz", 3).find("zyx")),
    ],
)
def test_printing(command, call):
    assert cli(command).stdout == f"{call()}\n"


@pytest.mark.parametrize("endian", ["little", "big"])
@pytest.mark.parametrize(
    "value", [0x61616162, 0x6161616162, 0x616161616162, 0x6261616163616161, 0x6161617A, 0xDEADBEEF]
)
def test_looking_up_a_number(endian, value):
    offset = debruijn.cyclic_find(value, endian=endian)
    assert cli(f"cyclic -l {value:#x} -c {endian}", code=int(offset < 0)).stdout == f"{offset}\n"


def test_a_number_cut_as_pwntools_cuts_it_gets_a_hint():
    assert "b'aaaa', are at 0" in cli("cyclic -l 0x6161616162 -c big", code=1).stderr


@pytest.mark.parametrize("codes", [False, True])
@pytest.mark.parametrize("window", [None, (slice(50), slice(99, 200))])
def test_checking_a_store(folder, codes, window):
    tromino.Tiling(256, (0, 0)).save("a.zarr", window=window, codes=codes)
    assert json.loads(cli("tromino verify a.zarr --json").stdout)["valid"]
    for board in storage.load("a.zarr"), tromino.read("a.zarr"), tromino.read("a.zarr").labels:
        assert tromino.verify(board)


def in_python(family, flags):
    """Do what ``verify`` does with some flags, and return the facts of its JSON."""

    def value(flag):
        return flags[flags.index(flag) + 1] if flag in flags else None

    try:
        if family == "cube":
            verdict = cube.verify(Path("input.txt").read_text(), faces=value("--faces") or "URFDLB")
        elif family == "debruijn":
            verdict = debruijn.verify(debruijn.read("input.txt").symbols)
        else:
            size = value("--size") and (2 * [*map(int, value("--size").split("x"))])[:2]
            lines = value("--lines") and tuple(map(int, value("--lines").split("-")))
            board = tromino.read("input.txt", size=size, lines=lines, strict="--strict" in flags)
            verdict = tromino.verify(
                board.labels,
                hole=value("--hole") and tuple(map(int, value("--hole").split(","))),
                hole_label=-1 if "--hole-label=-1" in flags else None,
                numbered="--numbered" in flags,
                one_based="--one-based" in flags,
            )
    except WrongSizeError as error:
        return {"valid": False, "reason": str(error)}
    except InputError as error:
        return {"error": str(error)}
    return {"valid": verdict.valid, "reason": verdict.reason, "hint": verdict.hint or None}


@pytest.mark.parametrize(
    "case",
    [case for case in vectors("inputs") if case["args"][1] == "verify"],
    ids=lambda c: c["name"],
)
def test_checking_a_file(folder, case):
    printed = json.loads(run(case, "--json").stdout)
    facts = in_python(case["args"][0], case["args"][3:])
    if "reason" in facts:  # an array holds each blank as NaN
        facts["reason"] = facts["reason"].replace("labelled nan", "labelled ''")
    for key, fact in facts.items():
        assert printed.get(key) == (with_flags(fact) if isinstance(fact, str) else fact)
