import json

import numpy as np
import pytest
from PIL import Image

from puzzlecore.polyomino import Puzzle
from tests.support import cli

pytestmark = pytest.mark.usefixtures("folder")


def test_a_tiling_is_printed_saved_and_verified():
    printed = cli("polyomino tile 6x10 --tiles pentominoes --each 1").stdout
    assert printed == Puzzle((6, 10), "pentominoes", each=1).tile().text() + "\n"
    assert "valid" in cli("polyomino verify - --tiles pentominoes --each 1", stdin=printed).stdout
    assert (
        "must have 2"
        in cli("polyomino verify - --tiles pentominoes --each F5=2", stdin=printed, code=1).stdout
    )


def test_the_mutilated_chessboard_gets_its_classic_answer():
    result = cli("polyomino tile 8 --hole 0,0 --hole 7,7 --tiles dominoes", code=1)
    assert "30 black cells and 32 white" in result.stderr


def test_a_cover_says_what_it_left():
    result = cli("polyomino tile 10 --tiles I4 --partial --verify -o a.png")
    assert result.stderr == "left 4 cells; no cover leaves fewer\nvalid\n"


@pytest.mark.parametrize(
    ("each", "count"), [("I1=0", 3), ("I1=2", 11), ("i1=0-2,I2=1-", 14), ("1-", 18), ("2", 11)]
)
def test_numbers_of_tiles(each, count):
    assert cli(f"polyomino count 2x3 --tiles I1,I2 --each {each}").stdout == f"{count}\n"


def test_a_list_goes_to_text_an_array_or_a_sheet(folder):
    (folder / "tiles.txt").write_text("##\n")
    job = "polyomino list 4 --tiles tiles.txt"
    boards = [json.loads(line)["board"] for line in cli(f"{job} --json").stdout.splitlines()]
    assert cli(f"{job} -o a.npy").stdout == "saved 36 tilings to a.npy\n"
    assert np.load("a.npy").tolist() == boards
    assert cli(f"{job} --distinct").stdout.count("\n\n") == 9 - 1
    cli(f"{job} --limit 6 --columns 3 --cell 10 -o a.png")
    assert Image.open("a.png").size == (140, 90)


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("tile 4 --tiles Q9", "no tile or set named"),
        ("tile 4 --tiles missing.txt", "cannot read missing.txt"),
        ("tile 4 --tiles I2 --each many", "--each must be like"),
        ("tile 4 --tiles I2 --each I2=1,I2=2", "names a tile twice"),
        ("tile 4 --tiles I2 --each I3=1", "--each names 'I3'"),
        ("tile 4 --tiles I2 --names", "--names is for pictures"),
        ("count 40 --tiles pentominoes", "too wide"),
        ("list 16 --tiles I2 -o a.txt", "give a --limit"),
    ],
)
def test_bad_input(words, message):
    assert message in cli(f"polyomino {words}", code=2).stderr
