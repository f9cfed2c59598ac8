import json
import tracemalloc

import numpy as np
import pytest
from numpy.testing import assert_array_equal
from PIL import Image

from puzzlecore._core import memory
from puzzlecore.tromino import Region, reference, tiling
from puzzlecore.tromino._formats import writing
from tests.support import cli


def test_a_small_board_prints_as_a_grid():
    assert cli("tromino tile 4 --hole 0,1").stdout == "2 0 3 3\n2 2 1 3\n4 1 1 5\n4 4 5 5\n"
    assert cli("tromino tile 2x3 --codes --verify").stdout == "12 13  1\n14  2  3\nvalid\n"
    assert cli("tromino tile 2^32 --hole 0,0 --window :1,:4").stdout == " 0 32 33 33\n"
    assert len(cli("tromino tile 64 --hole 0,0").stdout.splitlines()) == 64


def test_a_large_board_prints_a_summary():
    text = cli("tromino tile 128 --hole 3,5 --verify").stdout
    for words in "128x128", "5,461", "time", "cells per second", "valid":
        assert words in text
    facts = json.loads(cli("tromino tile 7×10 --hole (2,3) --json --verify").stdout)
    assert (facts["shape"], facts["tile_count"], facts["valid"]) == ([7, 10], 23, True)


@pytest.mark.parametrize("name", ["a.npy", "a.zarr", "a.txt", "a.CSV"])
@pytest.mark.parametrize("codes", ["", "--codes"])
def test_what_is_saved_verifies(folder, name, codes):
    cli(f"tromino tile 70x100 --hole 9,9 -o {name} --verify {codes}")
    result = cli(f"tromino verify {name} --hole 9,9 {codes or '--numbered'}")
    assert result.stdout.startswith("read a 70x100 board")
    assert result.stdout.endswith("\nvalid\n")


def test_text_is_whole_even_when_rows_are_written_in_parts(folder, monkeypatch):
    monkeypatch.setattr(writing, "_BAND_CELLS", 7)
    wanted = np.array(reference.tile(32, (9, 9)))[3:9, 5:30]
    cli("tromino tile 32 --hole 9,9 --window 3:9,5:-2 -o a.csv")
    assert_array_equal(np.loadtxt("a.csv", delimiter=","), wanted)
    text = cli("tromino tile 32 --hole 9,9 --window 3:9,5:30 -o - --verify").stdout
    assert_array_equal(np.loadtxt(text.splitlines()), wanted)


def test_pictures(folder):
    cli("tromino tile 7x10 --hole 2,3 -o a.png --cell 30 --numbers")
    cli("tromino tile 2^30 --hole 2,3 --window 0:9,0:9 -o a.svg")
    assert Image.open("a.png").size == (300, 210)
    assert 'viewBox="0 0 9 9"' in (folder / "a.svg").read_text()


def test_a_stored_window_is_verified_inside_its_cuts(folder):
    cli("tromino tile 2^30 --hole 0,0 --window 0:50,999:1100 -o a.zarr --verify")
    assert "a window" in cli("tromino verify a.zarr").stdout


def test_verify_streams_a_board_that_does_not_fit(monkeypatch):
    monkeypatch.setattr(memory, "free_memory", lambda: 40 << 20)
    assert "needs 64 MiB" in cli("tromino tile 4096 --hole 0,0", code=2).stderr
    assert "valid" in cli("tromino tile 4096 --hole 0,0 --verify").stdout


def test_verify_notices_a_broken_kernel(monkeypatch):
    monkeypatch.setattr(tiling._Cells, "_fill", lambda self, out, *_, **__: out.fill(1))
    assert "invalid" in cli("tromino tile 128 --hole 0,0 --verify", code=1).stdout


def test_at():
    assert cli("tromino at 4 2,1 --hole 0,1").stdout == "tile 1 covers (1, 2) (2, 1) (2, 2)\n"
    assert cli("tromino at 4 0,1 --hole 0,1").stdout == "(0, 1) is the hole\n"
    assert json.loads(cli("tromino at 2x3 1,1 --json").stdout)["id"] == 2


def test_verify_names_the_first_fault():
    result = cli("tromino verify -", stdin="Mine\n1,1,2\n1,3,2\n", code=1)
    assert result.stdout.splitlines() == [
        "read a 2x3 board (cells separated by commas; line 1 skipped as text)",
        "invalid: the tile labelled 2 at row 0, column 2 has only two cells",
    ]
    assert json.loads(cli("tromino verify - --json", stdin="1 1\n2 2", code=1).stdout)["where"] == [
        0,
        0,
    ]
    assert "--codes" in cli("tromino verify -", stdin="0 1\n2 3", code=1).stderr


@pytest.mark.parametrize(
    ("command", "code", "words"),
    [
        ("tile 8", 1, "needs a hole"),
        ("tile 4x5", 1, "neither 20 nor 19"),
        ("tile 8 --hole 8,0", 2, "off the 8x8 board"),
        ("tile 8 --hole -1,0", 2, "off the 8x8 board"),
        ("tile 8 --hole 3", 2, "ROW,COL"),
        ("tile 0", 2, "from 1 to 2^32"),
        ("tile 2^33 --hole 0,0", 2, "from 1 to 2^32"),
        ("tile 9^999^9", 2, "SIZE must be"),
        ("tile 2^20 --hole 0,0", 2, "8.0 TiB"),
        ("tile 2^32 --hole 0,0 --verify", 2, "window"),
        ("tile 2^32 --hole 0,0 -o a.txt", 2, "the disk has"),
        ("tile 8 --hole 0,0 --window 5:3,0:3", 2, "no cells"),
        ("tile 8 --hole 0,0 --window 1:2", 2, "R0:R1,C0:C1"),
        ("tile 8 --hole 0,0 --threads 0", 2, "threads must be at least 1"),
        ("tile 8 --hole 0,0 -o a.doc", 2, ".npy"),
        ("tile 8 --hole 0,0 --numbers", 2, "pictures"),
        ("tile 8 --hole 0,0 --scheduler x", 2, ".zarr"),
        ("tile 8 --hole 0,0 -o a.zarr --scheduler foo://127.0.0.1:1", 2, "no Dask scheduler"),
        ("at 8 8,8 --hole 0,0", 2, "off the 8x8 board"),
        ("verify missing.txt", 2, "No such file"),
        ("verify missing.zarr", 2, "No such file"),
        ("verify .", 2, "has no files to check"),
    ],
)
def test_refusals(folder, command, code, words):
    result = cli(f"tromino {command}", code=code)
    assert words in result.stderr
    assert result.stdout == ""
    assert list(folder.iterdir()) == []


@pytest.mark.parametrize("name", ["a.npy", "a.txt", "a.png", "a.svg"])
def test_a_file_is_replaced_only_with_force(folder, name):
    (folder / name).write_text("mine")
    assert "--force" in cli(f"tromino tile 8 --hole 0,0 -o {name}", code=2).stderr
    assert (folder / name).read_bytes() == b"mine"
    cli(f"tromino tile 8 --hole 0,0 -o {name} --force")
    assert (folder / name).read_bytes() != b"mine"


def test_many_files_get_a_line_each_and_the_worst_code(folder):
    files = {
        "good": "Mine\n1 1\n1 0\n",
        "bad": "1 1\n2 2\n",
        "large": "1 1 2\n1 2 2\n",
        "empty": "",
    }
    for name, text in files.items():
        (folder / name).write_text(text)
    lines = cli("tromino verify good empty bad large --size 2", code=2).stdout.splitlines()
    assert [line.split(";")[0] for line in lines] == [
        "good: valid",
        "empty: error: the file holds no board",
        "bad: invalid: the tile labelled 1 at row 0, column 0 has only two cells",
        "large: invalid: this is a 2x3 board, not a 2x2 one",
    ]
    assert "line 1 skipped as text" in lines[0]
    objects = list(
        map(json.loads, cli("tromino verify bad good --json", code=1).stdout.splitlines())
    )
    assert [(facts["file"], facts["valid"]) for facts in objects] == [
        ("bad", False),
        ("good", True),
    ]
    assert objects[1]["notes"][1:] == ["line 1 skipped as text"]
    cli("tromino verify good large")


def test_counting_from_one():
    assert (
        cli("tromino tile 4 --hole 1,2 --one-based").stdout
        == cli("tromino tile 4 --hole 0,1").stdout
    )
    assert cli("tromino tile 4 --hole 1,2 --window 1:2,2:4 --one-based").stdout == "0 3 3\n2 1 3\n"
    assert (
        cli("tromino at 4 3,2 --hole 1,2 --one-based").stdout
        == "tile 1 covers (2, 3) (3, 2) (3, 3)\n"
    )
    assert json.loads(cli("tromino tile 4 --hole 4,4 --one-based --json").stdout)["hole"] == [4, 4]
    assert json.loads(cli("tromino verify - --one-based --json", stdin="1 1\n2 2", code=1).stdout)[
        "where"
    ] == [1, 1]


@pytest.mark.parametrize(
    ("command", "code", "words"),
    [
        ("tile 4 --hole 0,1", 2, "from 1 to 4"),
        ("at 4 0,1 --hole 1,1", 2, "from 1 to 4"),
        ("tile 4 --hole 1,1 --window 0:2,1:2", 2, "from 1 up"),
        ("tile 4", 1, "such as (1, 1)"),
        (
            "tile 5 --hole 2,2",
            1,
            "hole (2, 2): only the nine holes whose row and column are both 1, 3 or 5",
        ),
        ("tile 2x8 --hole 1,3", 1, "column 2 or 4"),
        ("tile 5x8 --hole 3,2", 1, "but (3, 2) and (3, 7)"),
    ],
)
def test_refusals_count_from_one_too(command, code, words):
    assert words in cli(f"tromino {command} --one-based", code=code).stderr


def test_messages_are_grammatical():
    assert (
        "read an 8x8 board"
        in cli("tromino verify -", stdin=cli("tromino tile 8 --hole 0,0").stdout).stdout
    )
    assert "line 3 has 1 cell," in cli("tromino verify -", stdin="1 1\n1 0\n1\n", code=2).stderr


def test_shuffle_is_that_of_python():
    printed = cli("tromino tile 7 --hole 1,2 --shuffle 5 --seed 3 --verify").stdout
    start = Region.rectangle(7, [(1, 2)]).tile(seed=3)
    assert printed == start.shuffle(5, seed=3).text() + "\nvalid\n"


def test_at_takes_a_region_in_place_of_a_size():
    mask = "oo..o\no..oo\n"
    assert cli("tromino at 1,3 --region - --inside o", stdin=mask).stdout == (
        "tile 2 covers (0, 4) (1, 3) (1, 4)\n"
    )
    assert "outside the region" in cli("tromino at 1,1 --region - --inside o", stdin=mask).stdout
    assert "leave out SIZE" in cli("tromino at 4 1,1 --region -", stdin=mask, code=2).stderr
    for words in "", "4", "--region -":
        assert "ROW,COL" in cli(f"tromino at {words}", code=2).stderr


def test_a_board_that_is_only_verified_is_never_held():
    tracemalloc.start()
    try:
        assert "verify  valid" in cli("tromino tile 8192 --hole 0,0 --verify --threads 1").stdout
        assert tracemalloc.get_traced_memory()[1] < 8192**2
    finally:
        tracemalloc.stop()
