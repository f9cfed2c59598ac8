"""The commands on regions, and on boards with several holes."""

import json
from decimal import Decimal

import numpy as np
import pytest

from benchmarks import masks
from puzzlecore.tromino import Region
from puzzlecore.tromino._search.sweep import repair
from tests.support import cli
from tests.tromino import naive

HOLES = [(0, 0), (2, 5), (7, 3), (4, 4)]
FLAGS = " ".join(f"--hole {row},{col}" for row, col in HOLES)


def test_every_hole_counts(folder):
    (folder / "holes.txt").write_text("2,5\n7,3\n4,4\n")
    region = Region.rectangle(8, HOLES)
    printed = cli(f"tromino tile 8 {FLAGS}").stdout
    assert naive.covers_exactly(np.loadtxt(printed.splitlines(), int), region.mask())
    assert cli("tromino tile 8 --hole 0,0 --holes holes.txt").stdout == printed
    assert cli(f"tromino count 8 {FLAGS}").stdout == f"{region.count()}\n"
    assert cli(f"tromino at 8 2,5 {FLAGS}").stdout == "(2, 5) is a hole\n"
    cli(f"tromino verify - {FLAGS}", stdin=printed)
    assert (
        "outside the region"
        in cli(f"tromino verify - {FLAGS} --hole 1,1", stdin=printed, code=1).stdout
    )


@pytest.mark.parametrize("suffix", ["npy", "zarr", "txt", "csv", "png", "svg", "gif"])
def test_a_region_goes_to_every_format(folder, suffix):
    np.save("disc.npy", mask := masks.disc(30))
    result = cli(f"tromino tile --region disc.npy --seed 4 --verify -o a.{suffix}")
    assert f"read a region of {mask.sum()} cells on 30x30" in result.stderr
    assert "verify  valid" in result.stdout
    if suffix in ("npy", "zarr", "txt", "csv"):
        cli(f"tromino verify a.{suffix} --region disc.npy --numbered -o b.png")
        cli(f"tromino verify a.{suffix}", code=0 if suffix == "zarr" else 1)


def test_a_window_of_a_huge_board_with_holes():
    result = cli(f"tromino tile 2^32 {FLAGS} --window 0:9,0:9 --verify --json")
    facts = json.loads(result.stdout)
    assert (facts["valid"], facts["tile_count"]) == (True, (2**64 - 4) // 3)
    assert np.argwhere(np.array(facts["board"]) == 0).tolist() == sorted(map(list, HOLES))


def test_the_three_outcomes_have_their_exit_codes(folder, monkeypatch):
    stderr = cli("tromino tile 6 --hole 1,2 --hole 2,1 --hole 6,6 --one-based", code=1).stderr
    assert stderr.startswith("no tiling: no tile fits on the cell (1, 1)")
    facts = json.loads(cli("tromino tile 6 --hole 0,1 --hole 1,0 --hole 5,5 --json", code=1).stdout)
    assert facts["window"] == [[0, 1], [0, 1]]
    np.save("hard.npy", masks.packing(200))
    monkeypatch.setattr(repair, "_CONFLICTS_PER_EFFORT", 1)
    assert "raise the effort" in cli("tromino tile --region hard.npy", code=3).stderr
    cli("tromino tile --region hard.npy --effort 10000 --verify")


def test_partial_says_what_is_left():
    assert "hint: --partial" in cli("tromino tile --region -", stdin="####\n####\n", code=1).stderr
    result = cli("tromino tile --region - --partial --verify", stdin="####\n####\n")
    assert "left 2 cells, the fewest possible" in result.stderr
    facts = json.loads(cli("tromino tile 101x103 --partial --json").stdout)
    assert (facts["cells_left"], facts["least_left"], facts["tile_count"]) == (2, 2, 3467)


def test_a_count_of_any_length_is_printed():
    assert Decimal(json.loads(cli("tromino count 2x45000 --json").stdout)["count"]) == 2**15000


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("tile", "give a SIZE"),
        ("tile 8 --hole 1,1 --hole 1,1", "hole (1, 1) is given twice"),
        ("tile 8 --hole 1,1 --hole 0,1 --one-based", "hole (0, 1) is off the 8x8 board"),
        ("tile 8 --region a.txt", "leave out SIZE"),
        ("count --region a.txt --hole 0,0", "leave out --hole"),
        ("tile --region missing.txt", "cannot read missing.txt"),
        ("count 27", "at most 24"),
    ],
)
def test_bad_input(folder, words, message):
    assert message in cli(f"tromino {words}", code=2).stderr
