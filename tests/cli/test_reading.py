"""The options that say how to read a file, and folders of answers."""

import json
import os
import shutil
from pathlib import Path

import pytest
from PIL import Image

from puzzlecore import tromino
from tests.support import cli, linux_only

pytestmark = pytest.mark.usefixtures("folder")

BOARD = "2 0 3 3\n2 2 1 3\n4 1 1 5\n4 4 5 5\n"  # with the hole (0, 1)
MASK = "#.##\n####\n####\n####\n"
FAULTY = "1 1\n2 2\n"


def write(name, text):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_text(text)


@pytest.mark.parametrize(
    ("command", "text", "lines", "printed"),
    [
        ("tromino tile --region a.txt", f"##\n#.\n\n{MASK}", "4-7", BOARD),
        ("tromino count --region a.txt", f"##\n#.\n\n{MASK}", "4:7", "1\n"),
        ("tromino tile 4 --holes a.txt", "4\n0 1\n1 2 3\n", "2", BOARD),
        ("tromino count 4 --holes a.txt", "4\n0 1\n1 2 3\n", "2-2", "1\n"),
        ("tromino at 4 0,1 --holes a.txt", "4\n0 1\n1 2 3\n", "2", "(0, 1) is the hole\n"),
        ("tromino verify a.txt --size 4", f"7 7 7 7 7\n{BOARD}9 9 9\n", "2-5", "\nvalid\n"),
        ("debruijn verify a.txt -k 2 -n 3", "Expected: 00010111\nGot: 000101\n", "1", "\nvalid\n"),
        ("debruijn verify a.txt --block 2x2", "01\n0001\n0010\n1011\n0111\n", "2-5", "\nvalid\n"),
    ],
)
def test_lines_settle_a_file_that_is_refused(command, text, lines, printed):
    write("a.txt", text)
    assert "--lines" in cli(command, code=2).stderr
    assert cli(f"{command} --lines {lines}").stdout.endswith(printed)


def test_the_lines_that_are_chosen_get_the_verdict():
    text = "Expected: 00010111\nGot: 000101\n"
    assert "invalid" in cli("debruijn verify - -k 2 -n 3 --lines 2", stdin=text, code=1).stdout
    faulty = cli("tromino verify - --lines 6-7", stdin=f"{BOARD}\n{FAULTY}", code=1).stdout
    assert faulty.startswith("read a 2x2 board")


@pytest.mark.parametrize(
    ("flag", "text", "lines"),
    [("--region", f"##\n#.\n\n{MASK}", "4-7"), ("--holes", "4\n0 1\n1 2 3\n", "2")],
)
def test_the_task_and_the_answer_each_have_their_lines(flag, text, lines):
    write("task.txt", text)
    write("a.txt", f"7 7 7 7 7\n{BOARD}")
    command = f"tromino verify a.txt {flag} task.txt"
    assert "--region-lines" in cli(f"{command} --lines 2-5", code=2).stderr
    assert " --lines" in cli(f"{command} --region-lines {lines}", code=2).stderr
    cli(f"{command} --lines 2-5 --region-lines {lines}")


@pytest.mark.parametrize(("name", "mark"), [("a.txt", "."), ("a.png", "light")])
def test_inside_names_the_cells(name, mark):
    write("a.txt", ".#..\n....\n....\n....\n")
    picture = Image.new("L", (4, 4), 255)
    picture.putpixel((1, 0), 0)
    picture.save("a.png")
    region = f"--region {name} --inside {mark}"
    assert cli(f"tromino tile {region}").stdout == BOARD
    assert cli(f"tromino count {region}").stdout == "1\n"
    cli(f"tromino verify - {region}", stdin=BOARD)


@pytest.mark.parametrize("command", ["tile", "count", "verify board.txt"])
def test_a_board_that_marks_its_holes_is_not_a_tiny_region(command):
    write("board.txt", BOARD)
    write("a.txt", ".#..\n....\n....\n....\n")
    assert "--inside" in cli(f"tromino {command} --region a.txt", code=2).stderr


@pytest.mark.parametrize(
    ("command", "words"),
    [
        ("tromino tile 4 --hole 0,1 --lines 1-2", "add --region FILE or --holes FILE"),
        ("tromino at 4 0,0 --hole 0,1 --lines 1-2", "--holes FILE"),
        ("tromino count 6 --inside x", "add --region FILE"),
        ("tromino tile --region mask.txt --inside x", "--inside x marks no cell"),
        ("tromino verify a.txt --region-lines 1-2", "--region-lines chooses lines of a file"),
        ("tromino verify a.txt --lines two", "such as 7-10"),
        ("tromino verify a.txt --lines 0-3", "lines"),
        ("tromino verify a.txt --lines 3-2", "lines"),
        ("tromino verify a.txt --lines 1-9", "4 lines"),
        ("tromino verify a.txt --region mask.txt --region-lines 1-9", "--region-lines"),
        ("debruijn verify a.txt --lines 9", "4 lines"),
    ],
)
def test_refusals(command, words):
    write("a.txt", BOARD)
    write("mask.txt", MASK)
    assert words in cli(command, code=2).stderr


def graded(words, code=0):
    """Return each file's name, and whether it is valid."""
    lines = cli(f"tromino verify {words} --json", code=code).stdout.splitlines()
    return [(Path(facts["file"]).as_posix(), facts["valid"]) for facts in map(json.loads, lines)]


def test_a_folder_is_graded_at_every_depth_in_order_of_name():
    write("class/zoe.txt", BOARD)
    write("class/bob/late/answer", FAULTY)
    write("class/amy.txt", BOARD)
    os.mkdir("class/absent")
    wanted = [("class/amy.txt", True), ("class/bob/late/answer", False), ("class/zoe.txt", True)]
    assert graded("class", code=1) == wanted
    assert graded("class/zoe.txt class/bob", code=1) == [wanted[2], wanted[1]]
    assert [valid for _, valid in graded("class --hole 0,0", code=1)] == [False] * 3


def test_hidden_files_are_passed_over():
    write("class/amy.txt", BOARD)
    for name in ".DS_Store", ".git/HEAD", "__MACOSX/amy.txt", "Thumbs.db", "desktop.ini":
        write(f"class/{name}", FAULTY)
    assert graded("class") == [("class/amy.txt", True)]


@pytest.mark.parametrize("name", ["amy.zarr", "amy"])
def test_a_store_is_one_answer_whatever_its_name(name):
    tromino.Tiling(4, (0, 1)).save("a.zarr")
    shutil.copytree("a.zarr", f"class/{name}")
    assert graded("class") == graded(f"class/{name}") == [(f"class/{name}", True)]
    assert cli(f"tromino verify class/{name}").stdout.startswith("read a 4x4 board")


def test_the_only_file_of_a_folder_is_named():
    write("class/amy.txt", BOARD)
    assert cli("tromino verify class").stdout.startswith(f"{Path('class/amy.txt')}: valid; read")
    assert "give one file" in cli("tromino verify class -o fault.png", code=2).stderr


@pytest.mark.parametrize("words", ["class", "amy.txt class"])
def test_a_folder_without_answers_is_no_pass(words):
    write("amy.txt", BOARD)
    write("class/.hidden", BOARD)
    facts = json.loads(cli(f"tromino verify {words} --json", code=2).stdout)
    assert facts == {"error": "the folder class has no files to check"}


def test_a_file_that_cannot_be_read_costs_no_other_its_verdict():
    write("class/amy.txt", "")
    write("class/bob.txt", BOARD)
    amy, bob = map(json.loads, cli("tromino verify class --json", code=2).stdout.splitlines())
    assert "no board" in amy["error"]
    assert bob["valid"]


@linux_only
def test_a_link_back_up_is_not_followed():
    write("class/amy.txt", BOARD)
    os.symlink(".", "class/again")
    assert graded("class") == [("class/amy.txt", True)]
