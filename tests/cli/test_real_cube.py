"""Typing a cube in, following its solution and scrambling it, on the command line."""

import json

import pytest

from puzzlecore import cube
from puzzlecore.cube import Cube
from tests.support import cli

TYPED = "ROOBWWWWW OOBRROBGO BBBBGWYYR GGYYYRORY GORGORGBR YYWGBWGYW"
MOVES = "B D' L' U2 R F'"
LABELLED = sorted(f"{face}: {part}" for face, part in zip("URFDLB", TYPED.split(), strict=True))
DIGITS = TYPED.translate(str.maketrans("WRGYOB", "123456"))
SLIPPED = TYPED.replace("BBBBG", "BBYBG")


@pytest.mark.parametrize(
    "words",
    [
        TYPED.split(),
        LABELLED,
        " ".join(LABELLED).split(),
        ["\n".join(LABELLED)],
        [*DIGITS.split(), "--scheme", "123456"],
    ],
)
def test_a_cube_as_people_type_it(words):
    assert cli("cube solve", *words).stdout == f"{MOVES}\n"
    assert cli("cube verify", *words).stdout.endswith("\nvalid\n")


@pytest.mark.parametrize("n", [2, 4, 5])
def test_six_faces_are_one_cube_whatever_their_size(n):
    letters = Cube(n).apply("R").facelets()
    faces = [letters[start : start + n * n] for start in range(0, len(letters), n * n)]
    assert cli("cube verify", *faces).stdout == f"read a cube of order {n}\nvalid\n"


def test_labels_are_not_taken_for_face_letters(folder):
    labelled = "U: W R: R F: G D: B L: O B: Y"
    assert cli("cube apply 1 --facelets --scheme japanese --from", labelled).stdout == "URFDLB\n"
    cli("cube solve -o a.svg", *LABELLED)
    assert (folder / "a.svg").read_text() == cube.guide(TYPED, MOVES).svg()


def test_the_slip_is_named_and_nothing_is_solved():
    slip = "on the front face, the top right sticker is probably blue, not yellow"
    result = cli(f"cube solve {SLIPPED}", code=2)
    assert (result.stdout, slip in result.stderr) == ("", True)
    assert slip in cli(f"cube verify {SLIPPED}", code=1).stderr
    assert slip in json.loads(cli(f"cube verify {SLIPPED} --json", code=1).stdout)["hint"]


def test_only_a_terminal_is_told_how_to_hold_the_cube(monkeypatch):
    assert cli(f"cube solve {TYPED}").stderr == ""
    monkeypatch.setattr("puzzlecore.cli.cube.solve.on_a_terminal", lambda: True)
    result = cli(f"cube solve {TYPED}")
    assert (result.stdout, result.stderr) == (f"{MOVES}\n", f"{cube.hold(TYPED)}\n")
    assert "the 1 centre on top" in cli(f"cube solve {DIGITS} --scheme 123456").stderr
    assert "white (U) centre" in cli("cube solve", Cube(3).apply("R").facelets()).stderr
    assert "the green centre on top" in cli("cube solve --scramble", "x R").stderr
    assert cli(f"cube solve {TYPED} --json").stderr == ""
    assert cli("cube solve --scramble -", stdin="R\nU\n").stderr == ""


def test_a_guide(folder):
    assert cli(f"cube solve {TYPED} -o a.svg").stdout == ""
    assert (folder / "a.svg").read_text() == cube.guide(TYPED, MOVES).svg()
    cli("cube solve --scramble R --scheme japanese -o a.png")
    wanted = cube.guide(Cube(3).apply("R"), "R'", scheme="japanese")
    assert (folder / "a.png").read_bytes() == wanted.png()


def test_a_sheet_and_a_file_have_the_scrambles_that_are_printed(folder):
    command = "cube scramble 3 --keep f2l --count 3 --seed 1"
    lines = cli(command).stdout.splitlines()
    assert len(set(lines)) == 3
    assert all(cube.Goal.step("f2l").is_met(Cube(3).apply(line)) for line in lines)
    assert cli(f"{command} -o a.txt").stdout == ""
    assert (folder / "a.txt").read_text().splitlines() == lines
    facts = json.loads(cli(f"{command} -o a.svg --scheme YOGWRB --json").stdout)
    assert facts == {"scrambles": lines}
    assert (folder / "a.svg").read_text() == cube.Sheet(3, lines, "YOGWRB").svg()


@pytest.mark.parametrize(
    ("command", "words"),
    [
        (f"solve {DIGITS}", "as in --scheme 123456\n"),
        (f"solve {TYPED[1:]}", "the top face has 8, not 9"),
        ("verify a.txt b.txt", "a.txt must be the only argument"),
        ("solve --scramble R U", "in quotes"),
        ("solve --scramble R -n 8 -o a.svg", "order 7 at most"),
        (f"solve {TYPED.replace(' ', '')} {TYPED.replace(' ', '')} -o a.svg", "one cube"),
        ("solve --scramble R --all -o a.svg", "one solution"),
        ("scramble 3 --keep f3l", "there is no step"),
        ("scramble 4 --keep f2l", "order 3"),
        ("scramble 3 --keep f2l --length 5", "no length"),
        ("scramble 3 --scheme japanese", "add -o"),
        ("scramble 3 --scheme 123456 -o a.svg", "a scheme to draw in"),
        ("scramble 3 --count 101 -o a.svg", "--count"),
        ("scramble 8 -o a.svg", "order 7 at most"),
        ("scramble 8 --random-state -o a.txt", "up to order 7"),
    ],
)
def test_refusals(folder, command, words):
    assert words in cli(f"cube {command}", code=2).stderr
    assert not list(folder.iterdir())
