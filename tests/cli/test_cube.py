import json

import pytest
from PIL import Image

from puzzlecore.cube import Algorithm, Cube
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


@pytest.mark.parametrize("text", ["", " \n\n", "\ufeff", "# none\n// yet\n/* at\nall */\n"])
@pytest.mark.parametrize(
    "command",
    ["apply 3", "apply 3 --from", "order 3", "alg", "verify", "solve", "solve --scramble"],
)
def test_an_empty_file_is_refused(folder, command, text):
    (folder / "in.txt").write_text(text, "utf-8")
    assert "in.txt is empty" in cli(f"cube {command} in.txt", code=2).stderr
    assert "standard input is empty" in cli(f"cube {command} -", stdin=text, code=2).stderr


def test_the_solution_of_a_solved_cube_can_be_applied():
    solution = cli("cube solve --scramble x").stdout
    assert json.loads(cli("cube apply 3 - --json", stdin=solution).stdout)["solved"]


def test_comments_in_files():
    moves = "# mine\nR2 /* # */ R' # the rest\n"
    assert cli("cube apply 3 - --facelets", stdin=moves).stdout == AFTER_R + "\n"
    assert "line 3, column 1" in cli("cube order 3 -", stdin=moves + "Q", code=2).stderr
    assert "'#' is not" in cli("cube order 3 -", stdin="R# U", code=2).stderr
    letters = f"# mine\n{AFTER_R} // after R\n"
    assert cli("cube apply 3 --from - --facelets", stdin=letters).stdout == AFTER_R + "\n"
    assert cli("cube verify -", stdin=letters).stdout.endswith("\nvalid\n")


@pytest.mark.parametrize("command", ["verify", "apply 6 --from"])
def test_four_small_cubes_do_not_pass_for_a_large_one(command):
    assert "4 cubes" in cli(f"cube {command} -", stdin=f"{AFTER_R}\n" * 4, code=2).stderr


@pytest.mark.parametrize("more", ["", "--facelets", "--by-centres"])
def test_json_is_all_that_is_printed(more):
    facts = json.loads(cli(f"cube apply 3 R --json -o - {more}").stdout)
    assert facts == {"n": 3, "facelets": AFTER_R, "solved": False}


def test_the_scheme_colours_a_net_on_a_terminal(monkeypatch):
    monkeypatch.setattr("puzzlecore.cli.cube.states.use_colour", lambda: True)
    wanted = Cube(1).net(colour=True, scheme="japanese")
    assert cli("cube apply 1 --scheme japanese").stdout == wanted + "\n"
    assert "--scheme" in cli("cube apply 1 --scheme japanese --facelets", code=2).stderr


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
        ("apply 4 R --by-centres", "no fixed centres"),
        ("apply 3 R --scheme 012345", "colours to draw"),
        ("apply 3 R --scheme japanese", "nothing is drawn in colour"),
        ("apply 3 R --scheme japanese -o a.txt", "nothing is drawn in colour"),
        (f"apply 3 --from {AFTER_R} --scheme japanese --json", "nothing is drawn in colour"),
        ("apply 3 R --force", "add -o FILE"),
        ("apply 3 R --force -o -", "add -o FILE"),
        ("apply 3 --lowercase slice", "MOVES"),
        ("alg U.4L --mirror --invert", "column 3: 4L turns layer 4"),
        ("alg R2U2 -n 4", "ambiguous"),
        ("alg R -n 0", "at least 1"),
        ("alg R --axis y", "--mirror"),
        ("alg (R.U)1000000000000000 --expand", "2000000000000000 moves"),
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


def test_by_centres_holds_wherever_letters_are_written(folder):
    assert cli("cube apply 3 y.x.R --by-centres").stdout == AFTER_R + "\n"
    assert cli("cube apply 3 y.x.R --by-centres -o -").stdout == AFTER_R + "\n"
    assert json.loads(cli("cube apply 3 z.R --by-centres --json").stdout)["facelets"] == AFTER_R
    cli("cube apply 2 R --by-centres -o a.png", code=2)
    assert not list(folder.iterdir())


@pytest.mark.parametrize(
    ("options", "drawn_in"),
    [
        ("--scheme japanese", "japanese"),
        ("--scheme japanese --from WRGBOY", "japanese"),
        ("--scheme japanese --from URFDLB", "japanese"),
        ("--scheme 012345 --from 012345", "western"),
        ("--scheme DRFULB --from DRFULB", "western"),
    ],
)
def test_the_scheme_colours_a_picture(folder, options, drawn_in):
    cli(f"cube apply 1 x --view top -o a.svg {options}")
    assert (folder / "a.svg").read_text() == Cube(1).apply("x").picture(
        "top", scheme=drawn_in
    ).svg()


def test_alg_says_what_moves_do():
    assert cli("cube alg", "M2 U M U2 M' U M2").stdout.splitlines() == [
        "M2 U M U2 M' U M2",
        "length: htm 11, qtm 16, stm 7, etm 7, layers 7",
        "order: 3",
        "edges: (UF UR UL)",
    ]
    assert json.loads(cli("cube alg - -n 2x2 --json", stdin="U").stdout) == {
        "moves": "U",
        "n": 2,
        "counts": dict.fromkeys(["htm", "qtm", "stm", "etm", "layers"], 1),
        "order": 4,
        "cycles": [{"kind": "corner", "pieces": ["UFR", "UFL", "UBL", "UBR"], "twist": 0}],
    }


@pytest.mark.parametrize(
    ("options", "rewritten"),
    [
        ("--invert", "[r: r F]'"),
        ("--mirror", "[l': l' F']"),
        ("--mirror --axis z", "[r': r' B']"),
        ("--expand", "r r F r'"),
        ("--simplify", "r2 F r'"),
        ("--simplify --invert --mirror", "l' F l2"),
        ("--simplify --lowercase slice -n 4", "2R2 F 2R'"),
    ],
)
def test_alg_rewrites(options, rewritten):
    facts = json.loads(cli(f"cube alg --json {options}", "[r: r F]").stdout)
    assert facts["moves"] == rewritten
    assert facts["counts"]["etm"] == len(Algorithm(rewritten).moves())


def test_alg_takes_huge_cubes_and_huge_counts():
    result = cli("cube alg R.U -n 100000 --json")
    assert (json.loads(result.stdout)["order"], json.loads(result.stdout)["cycles"]) == (420, None)
    assert "up to N = 64" in result.stderr
    nested = "(" * 50 + "R" + f"){10**99}" * 50
    assert f"htm 1{'0' * 99 * 50}," in cli("cube alg", nested).stdout
