import json

import pytest
from PIL import Image

from puzzlecore.cube import Cube
from tests.support import cli

AFTER_R = "UUFUUFUUFRRRRRRRRRFFDFFDFFDDDBDDBDDBLLLLLLLLLUBBUBBUBB"


def test_apply_prints_a_net_facelets_or_json():
    assert cli("cube apply 3 R").stdout == f"{Cube(3).apply('R')}\n"
    assert (
        cli("cube apply 3 R --facelets").stdout
        == cli("cube apply 3 R -o -").stdout
        == AFTER_R + "\n"
    )
    assert json.loads(cli(f"cube apply 3 R' --from {AFTER_R} --json").stdout)["solved"]
    assert cli("cube apply 500 x").stdout == "a cube of order 500, solved\n"


def test_moves_and_facelets_from_files_and_stdin(folder):
    (folder / "moves.txt").write_bytes("// mine\r\nR’ R2\r\n".encode("utf-16"))
    cli("cube apply 3 moves.txt -o state.txt")
    assert (folder / "state.txt").read_text() == AFTER_R + "\n"
    assert json.loads(cli("cube apply 3 - --from state.txt --json", stdin="R'").stdout)["solved"]
    assert cli("cube verify state.txt").stdout == "read a cube of order 3\nvalid\n"
    assert cli("cube verify -", stdin=cli("cube apply 4", "Rw U").stdout).stdout.endswith(
        "\nvalid\n"
    )


def test_an_empty_file_of_moves_is_pointed_out():
    assert "standard input is empty" in cli("cube apply 3 -", stdin="\n").stderr


def test_a_file_named_like_a_move_does_not_change_the_move(folder):
    (folder / "R").write_text("U")
    assert cli("cube apply 3 R --facelets").stdout == AFTER_R + "\n"


def test_pictures(folder):
    cli("cube apply 3 R -o a.png --view 3d --cell 10")
    cli("cube apply 3 R -o a.svg")
    assert Image.open("a.png").size == (56, 64)
    assert (folder / "a.svg").read_text().startswith("<svg")


def test_order_and_scramble():
    assert cli("cube order 3", "R U").stdout == "105\n"
    assert (
        cli("cube order 4 r2.u2 --lowercase slice").stdout == cli("cube order 4", "2R2 2U2").stdout
    )
    assert cli("cube scramble 5 --seed 1").stdout == cli("cube scramble 5 --seed 1").stdout
    assert len(cli("cube scramble 3 --length 7").stdout.split()) == 7


def test_an_unreachable_cube_is_a_no():
    assert "wrong colour count" in cli("cube verify " + "W" * 54, code=1).stdout


@pytest.mark.parametrize(
    ("command", "words"),
    [
        ("apply 3 U.4L2", "line 1, column 3"),
        ("apply 0 R", "at least 1"),
        ("apply 3 missing.txt", "No such file"),
        (f"apply 4 R --from {AFTER_R}", "order 3, not 4"),
        ("apply 3 R -o a.gif", ".png"),
        ("apply 3 R --view 3d", "pictures"),
        ("verify UUU", "no cube has 3"),
        ("scramble 3 --seed -1", "seed"),
    ],
)
def test_refusals(folder, command, words):
    assert words in cli(f"cube {command}", code=2).stderr


def test_a_cube_can_be_shown_without_moves():
    assert cli(f"cube apply 3x3x3 --from {AFTER_R}").stdout == cli("cube apply 3 R").stdout


def test_faces_and_scheme():
    assert (
        cli("cube apply 1 --from WOGRYB --faces ULFRBD --scheme japanese --facelets").stdout
        == "URFDLB\n"
    )
    assert "--from" in cli("cube apply 1 --faces ULFRBD", code=2).stderr
