import json

import pytest

from puzzlecore import cube
from puzzlecore.cube import Cube
from puzzlecore.cube._solvers import driver
from puzzlecore.cube._solvers.general import search
from tests.support import cli, vectors

AFTER_R = Cube(3).apply("R").facelets()
TWISTED = "UUUUUUUUFURRRRRRRRFFRFFFFFFDDDDDDDDDLLLLLLLLLBBBBBBBBB"


def lines_of(states):
    return "".join(f"{state.facelets()}\n" for state in states)


def test_letters_or_a_scramble():
    assert cli(f"cube solve {AFTER_R}").stdout == cli("cube solve --scramble R").stdout == "R'\n"
    assert cli("cube solve -n 2x2 --scramble", "L U").stdout == "U' R'\n"
    assert json.loads(cli("cube solve --json --scramble", "R U").stdout) == {
        "solutions": [{"moves": "U' R'", "length": 2}]
    }


@pytest.mark.parametrize(
    "text",
    [
        "R U\nF2 D\nx",
        "# mine\r\n\r\nR U // easy\r\n/* and\r\nthen */ F2 D (2f)\r\nx\r\n\r\n",
        "1. R U\n2) F2 D\n(3) x\n",
        '"R";"U"\n"F2 D";""\n"x";\n',
        "R,U,\n,,\nF2,D,\nx,,\n",
    ],
)
def test_a_scramble_on_each_line(folder, text):
    (folder / "scrambles.txt").write_bytes(text.encode())
    for source, stdin in ("scrambles.txt", None), ("-", text):
        assert cli("cube solve --scramble", source, stdin=stdin).stdout == "U' R'\nD' F2\n\n"
    facts = json.loads(cli("cube solve --scramble scrambles.txt --json --verify -o -").stdout)
    assert [solution["moves"] for solution in facts["solutions"]] == ["U' R'", "D' F2", ""]
    assert facts["verified"]


def test_the_lines_may_be_in_the_argument():
    assert cli("cube solve --scramble", "R U\nF2 D").stdout == "U' R'\nD' F2\n"


def test_each_printed_scramble_is_solved():
    scrambles = cli("cube scramble 4 --count 3 --seed 1").stdout
    solutions = cli("cube solve -n 4 --scramble -", stdin=scrambles).stdout
    for there, back in zip(scrambles.splitlines(), solutions.splitlines(), strict=True):
        assert Cube(4).apply(there).apply(back).is_solved()


@pytest.mark.parametrize(
    ("options", "line", "code", "words"),
    [
        ("", "3. R Q", 2, "error: line 3, column 6: Q is not"),
        ("", 'R" U"', 2, "error: line 3, column 2: "),
        ("", "[R; U]", 2, "error: line 3, column 6: "),
        ("", "R 4U", 2, "error: line 3, column 3: 4U turns"),
        ("", "(R U", 2, "error: line 3, column 1: this ( is never"),
        ("", "(R U) x2", 0, "warning: line 3, column 7: x2 rotates"),
        ("--max-length 1", "R U", 1, "no solution: line 3: "),
        ("-n 4 --max-length 20", cube.scramble(4, seed=1), 3, "undecided: line 3: "),
        ("--moves F", "R", 1, "no solution: line 3: these moves cannot"),
        ("--all --max-length 1", "R U", 1, "no solution: line 3: this cube needs more"),
        ("--metric qtm", cube.scramble(3, seed=1), 3, "undecided: line 3: "),
    ],
)
def test_a_scrambles_line_is_named(monkeypatch, options, line, code, words):
    monkeypatch.setattr(search, "EFFORT_WORK", 10**5)
    result = cli(f"cube solve --scramble - {options}", stdin=f"x\n\n{line}\nF\n", code=code)
    assert result.stderr.startswith(words)


def test_a_blank_line_is_no_scramble():
    assert "empty" in cli("cube solve --scramble -", stdin="\n", code=2).stderr
    assert "empty" in cli("cube solve --scramble", "", code=2).stderr


@pytest.mark.parametrize("command", ["solve", "verify", "apply 3 R --from"])
def test_moves_in_place_of_facelets_get_a_hint(command):
    assert "look like moves" in cli(f"cube {command}", "R U F", code=2).stderr


def test_a_solved_cube_gets_an_empty_line():
    result = cli("cube solve --scramble x")
    assert (result.stdout, result.stderr) == ("\n", "the cube is already solved\n")


def test_other_colours_and_orders_of_faces():
    letters = AFTER_R.translate(str.maketrans("URFDLB", "123456"))
    swapped = letters[9:18] + letters[:9] + letters[18:]
    assert cli(f"cube solve {swapped} --faces RUFDLB --scheme 123456").stdout == "R'\n"


@pytest.mark.parametrize("n", [2, 3])
@pytest.mark.parametrize("width", [1, 3, 4, 6, 9, 24])
def test_one_cube_over_several_lines(n, width):
    state = cube.random_state(n, seed=width)
    text = state.facelets()
    wrapped = "\n".join(text[start : start + width] for start in range(0, len(text), width))
    for layout in wrapped, state.net():
        assert cli("cube solve -", stdin=layout).stdout == f"{cube.solve(state)}\n"


# Four 3x3x3s have the letters of one 6x6x6, and four 2x2x2s those of a 4x4x4.
@pytest.mark.parametrize("orders", [[3] * 4, [2] * 4, [3, 2, 2, 1, 3]])
def test_a_cube_on_each_line(folder, orders):
    states = [cube.random_state(n, seed=seed) for seed, n in enumerate(orders)]
    expected = "".join(f"{cube.solve(state)}\n" for state in states)
    assert cli("cube solve -", stdin=lines_of(states)).stdout == expected
    saved = "# mine\n\n" + lines_of(states).replace("\n", " // one more\r\n")
    (folder / "cubes.txt").write_bytes(saved.encode("utf-16"))
    assert cli("cube solve cubes.txt -o moves.txt").stdout == ""
    assert (folder / "moves.txt").read_text() == expected
    assert "--force" in cli("cube solve cubes.txt -o moves.txt", code=2).stderr


@pytest.mark.parametrize("options", ["", "--optimal"])
@pytest.mark.parametrize(("bad", "words"), [(TWISTED, "twisted"), (AFTER_R[1:], "53 stickers")])
def test_a_bad_line_is_named_before_anything_is_printed(options, bad, words):
    result = cli(
        f"cube solve - {options}", stdin=f"{AFTER_R}\n\n{bad}\n" + f"{AFTER_R}\n" * 2, code=2
    )
    assert (result.stdout, "line 3: " in result.stderr, words in result.stderr) == ("", True, True)


def test_a_proved_no_and_an_undecided_search(folder, monkeypatch):
    text = lines_of([Cube(3).apply("R"), cube.random_state(3, seed=1)])
    result = cli("cube solve - --max-length 9", stdin=text, code=1)
    assert result.stdout == "R'\n"
    assert result.stderr == "no solution: line 2: this cube needs more than 9 moves\n"
    result = cli("cube solve - --max-length 9 -o moves.txt --json", stdin=text, code=1)
    assert "more than 9" in json.loads(result.stdout)["error"]
    assert not list(folder.iterdir())
    monkeypatch.setattr(driver, "EFFORT_WORK", 1000)
    assert "undecided: line 2" in cli("cube solve - --max-length 17", stdin=text, code=3).stderr


def test_effort_is_taken_where_it_has_a_use():
    assert cli("cube solve --scramble R --effort 2 --max-length 19").stdout == "R'\n"
    assert Cube(4).apply("R " + cli("cube solve --scramble R --effort 2 -n 4").stdout).is_solved()


def test_optimal():
    t_perm = "R U R' U' R' F R2 U' R' U' R U R' F'"
    assert len(cli("cube solve --optimal --scramble", t_perm).stdout.split()) == 11


def test_a_file_of_crosses():
    [suite] = [suite for suite in vectors("goals") if suite["name"] == "cross"]
    text = "\n".join(case["scramble"] for case in suite["cases"])
    lines = cli("cube solve --scramble - --step cross --verify", stdin=text).stdout.splitlines()
    assert [len(line.split()) for line in lines] == [case["length"] for case in suite["cases"]]
    lists = cli("cube solve --scramble - --all --pieces DF,DR,DB,DL", stdin=text).stdout
    counts = [len(solutions.splitlines()) for solutions in lists.split("\n\n")]
    assert counts == [case["solutions"] for case in suite["cases"]]


def test_json_counts_in_the_metric_and_says_which_cube(folder):
    printed = cli(
        "cube solve --scramble - --all --metric qtm --json -o a.txt", stdin="R2\nU"
    ).stdout
    assert json.loads(printed)["solutions"] == [
        {"moves": "R2", "length": 2, "cube": 0},
        {"moves": "U'", "length": 1, "cube": 1},
    ]
    assert (folder / "a.txt").read_text() == "R2\n\nU'\n"


def test_a_pattern():
    assert cli(f"cube solve --to {AFTER_R} --verify --scramble U").stdout == "U' R\n"


@pytest.mark.parametrize(
    ("n", "options", "metric"),
    [
        (3, "", "htm"),
        (4, "", "layers"),
        (7, "--max-length 45", "layers"),
        (5, "--metric htm", "htm"),
    ],
)
def test_no_answer_is_longer_than_the_scramble(n, options, metric):
    scrambles = [f"Rw {cube.scramble(n, 13, seed=seed)} y F F' U" for seed in range(3)]
    scrambles += [
        cube.scramble(3, 15, seed=1),
        f"{cube.scramble(3, 14, seed=2)} R L U D U' D' L' R' ",
    ]
    command = f"cube solve -n {n} --scramble - {options}"
    lines = cli(command, stdin="\n".join(scrambles)).stdout.splitlines()
    for scramble, line in zip(scrambles, lines, strict=True):
        assert Cube(n).apply(f"{scramble} {line}").is_solved()
        inverse = cube.Algorithm(scramble).inverse().simplify(n)
        assert cube.Algorithm(line).count(metric, n) <= inverse.count(metric, n)
        assert "y" not in line
        assert "w" not in line or "htm" in options


def test_random_state_scrambles():
    lines = cli("cube scramble 3 --random-state --count 3 --seed 1").stdout.splitlines()
    assert (len(set(lines)), lines[0]) == (3, cube.scramble(3, seed=1, uniform=True))
    listed = json.loads(cli("cube scramble 3 --random-state --count 3 --seed 1 --json").stdout)
    assert listed == {"scrambles": lines}
    assert json.loads(cli("cube scramble 5 --seed 1 --json").stdout) == {
        "moves": cube.scramble(5, seed=1)
    }


@pytest.mark.parametrize(
    ("command", "words"),
    [
        ("solve", "either"),
        (f"solve {AFTER_R} --scramble R", "either"),
        (f"solve {TWISTED}", "twisted corner"),
        (f"solve {AFTER_R} -n 2", "order 3, not 2"),
        ("solve R2", "--scramble"),
        ("solve missing.txt", "No such file"),
        ("solve -n 17 --scramble R --optimal", "up to order 16"),
        ("solve --scramble R --step pll", "no step 'pll'"),
        ("solve --scramble R --step eo --pieces DF", "only one goal"),
        ("solve --scramble R --step eo -n 4", "order 3, and this has order 4"),
        ("solve --scramble R --pieces XY", "no piece 'XY'"),
        ("solve --scramble R --mask ....", "4 stickers"),
        ("solve --scramble R --moves Q", "Q is not a move"),
        ("solve --scramble R --extra 1", "add --all"),
        ("solve --scramble R --memory lots", "such as 500MB"),
        ("solve --scramble R --step eo --memory 900TB", "lower --memory"),
        ("solve --scramble Q", "column 1"),
        ("solve --scramble R --scheme japanese", "--scheme"),
        ("solve --scramble R --effort 0", "effort"),
        ("solve --scramble R --effort 2", "--max-length"),
        ("solve --scramble R --effort 2 --max-length 20", "--max-length"),
        ("solve --scramble R --effort 2 --max-length 9 --optimal", "leave out --effort"),
        ("solve --scramble R --effort 2 --max-length 9 -n 2", "leave out --effort"),
        ("solve --scramble R --force", "add -o FILE"),
        (f"solve {AFTER_R} --lowercase slice", "--lowercase"),
        ("solve --scramble R -o a.gif", ".txt"),
        ("scramble 8 --random-state", "up to order 7"),
        ("scramble 3 --random-state --length 9", "no length"),
        ("scramble 3 --count 0", "--count"),
    ],
)
def test_refusals(folder, command, words):
    assert words in cli(f"cube {command}", code=2).stderr
