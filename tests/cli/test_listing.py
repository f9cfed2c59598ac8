import json
import os
import subprocess
from pathlib import Path

import numpy as np
import pytest

from puzzlecore.cli.tromino import listing
from puzzlecore.tromino import Region, reference
from tests.support import COMMAND, cli


def boards_in(text):
    return [
        [list(map(int, line.split())) for line in board.splitlines()]
        for board in text.split("\n\n")
    ]


def test_every_format_has_the_same_tilings(folder):
    printed = cli("tromino list 6x9").stdout
    boards = boards_in(printed)
    assert sorted(boards) == sorted(reference.tilings([[True] * 9] * 6))
    assert cli("tromino list 6x9 -o a.txt").stdout == "saved 4312 tilings to a.txt\n"
    assert Path("a.txt").read_text() == printed == cli("tromino list 6x9 -o -").stdout
    facts = json.loads(cli("tromino list 6x9 -o a.npy --json").stdout)
    assert facts == {"shape": [6, 9], "tilings": 4312, "output": "a.npy"}
    assert np.load("a.npy").tolist() == boards
    lines = cli("tromino list 6x9 --json").stdout.splitlines()
    assert [json.loads(line)["board"] for line in lines] == boards


@pytest.mark.parametrize(("limit", "count"), [(1, 1), (7, 7), (25, 25), (10**30, 25)])
def test_a_limit_keeps_the_first(folder, monkeypatch, limit, count):
    tilings = list(Region.rectangle(6).tilings(distinct=True))[:count]
    cli(f"tromino list 6 --distinct --limit {limit} -o a.npy")
    assert np.array_equal(np.load("a.npy"), [tiling.ids[:] for tiling in tilings])
    monkeypatch.setattr(listing, "use_colour", lambda: True)
    painted = "\n\n".join(tiling.text(colour=True) for tiling in tilings)
    assert cli(f"tromino list 6 --distinct --limit {limit}").stdout == painted + "\n"


def test_no_tiling_gets_its_reason_and_no_file(folder):
    result = cli("tromino list 5 --hole 2,2 --one-based -o a.npy", code=1)
    assert result.stderr == cli("tromino tile 5 --hole 2,2 --one-based", code=1).stderr
    assert os.listdir() == []


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("6 --limit 0", "--limit must be at least 1"),
        ("6 -o a.png", ".txt, .npy"),
        ("6 --force", "add -o FILE"),
        ("12x30 -o a.npy", "free: give a --limit"),
        (f"12x30 -o a.txt --limit {10**20}", "free: give a smaller --limit"),
        ("99 -o a.npy", "free: give a --limit"),
        ("24x300 -o a.npy", "free: give a --limit"),  # which would take an hour to count
    ],
)
def test_refusals(folder, words, cause):
    assert cause in cli(f"tromino list {words}", code=2).stderr
    assert os.listdir() == []


def test_a_region_that_is_hollow_in_the_middle_is_weighed_whole(folder):
    np.save("few", np.tile([True] * 3 + [False] * 300 + [True] * 3, (2, 1)))
    saved = cli("tromino list --region few.npy --inside 1 -o a.npy")
    assert saved.stdout == "saved 4 tilings to a.npy\n"
    np.save("many", np.pad(np.zeros((300, 300), bool), 60, constant_values=True))
    assert "fill the disk" in cli("tromino list --region many.npy -o b.npy", code=2).stderr
    assert not Path("b.npy").exists()


@pytest.mark.parametrize("name", ["a.npy", "a.txt"])
def test_an_interrupted_list_leaves_the_older_file(folder, monkeypatch, name):
    def interrupted(region, **options):
        yield np.ones((1, *region.shape), np.uint32)
        raise KeyboardInterrupt

    Path(name).write_text("older")
    assert "--force" in cli(f"tromino list 6 -o {name}", code=2).stderr
    monkeypatch.setattr(Region, "tiling_stacks", interrupted)
    cli(f"tromino list 6 -o {name} --force", code=130)
    assert (os.listdir(), Path(name).read_text()) == ([name], "older")


def test_an_endless_list_ends_quietly_when_its_reader_does():
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([*COMMAND, "tromino", "list", "100x99"], **pipes) as process:
        assert len(process.stdout.readline().split()) == 99
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 0)
