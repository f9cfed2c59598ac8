"""What every command shares: errors, JSON and help."""

import json
import re
import shlex

import pytest
from PIL import Image

from puzzlecore import tromino
from tests.released.record import commands
from tests.support import cli

COMMANDS = [words.removeprefix("puzzlecore") for words in commands()]
LEAVES = [
    words for words in COMMANDS if not any(other.startswith(words + " ") for other in COMMANDS)
]


@pytest.mark.parametrize("error", [IndexError, ImportError, TypeError, KeyError, ValueError])
@pytest.mark.parametrize("command", ["tromino tile 2x3", "tromino verify a.txt a.txt"])
def test_a_bug_looks_like_a_bug(monkeypatch, command, error):
    def broken(*arguments, **options):
        raise error("oops")

    monkeypatch.setattr(tromino.Region, "tile", broken)
    monkeypatch.setattr(tromino, "read", broken)
    result = cli(f"{command} --json", code=70)
    assert "Traceback" in result.stderr
    errors = [json.loads(line)["error"] for line in result.stdout.splitlines()]
    assert len(errors) == max(1, command.count("a.txt"))
    assert all("a bug in puzzlecore" in error for error in errors)


@pytest.mark.parametrize(
    ("command", "code", "words"),
    [
        ("tromino tile 8", 1, "needs a hole"),
        ("tromino at 8 9,9 --hole 0,0", 2, "off the 8x8 board"),
        ("tromino verify missing.txt", 2, "No such file"),
        ("cube apply 3 Q", 2, "not a move"),
        ("cube order 3x4 R", 2, "equal sides"),
        ("cube scramble 0", 2, "at least 1"),
        ("cube verify UUU", 2, "no cube has"),
        ("debruijn generate -k 2 -n 0", 2, "at least 1"),
        ("debruijn find -k 2 -n 3 abc", 2, "numbers"),
        ("debruijn verify missing.txt", 2, "No such file"),
        ("debruijn sprite -o a -n 50", 2, "at most"),
        ("cyclic 5 -a aab", 2, "repeats"),
        ("compare sudoku", 2, "family"),
        ("cube verify --bogus", 2, "--bogus"),
        ("debruijn generate -k 2", 2, "-n"),
    ],
)
def test_with_json_an_error_is_json(folder, command, code, words):
    assert words in json.loads(cli(f"{command} --json", code=code).stdout)["error"]


@pytest.mark.parametrize(
    ("command", "facts"),
    [
        ("tromino tile 2x3", {"board": [[1, 1, 2], [1, 2, 2]]}),
        ("cube scramble 3 --length 0", {"moves": ""}),
        ("debruijn generate -a ab -n 2 --verify", {"sequence": "aabb", "valid": True}),
        ("debruijn sprite -o a", {"cells": 27, "rows": 27}),
        ("cyclic 5", {"pattern": "aaaab"}),
        ("cyclic -l baaa", {"offset": 4}),
    ],
)
def test_json_holds_the_result(folder, command, facts):
    assert facts.items() <= json.loads(cli(f"{command} --json").stdout).items()


@pytest.mark.parametrize("words", sorted(set(COMMANDS) - set(LEAVES)))
def test_no_summary_is_cut_short(words):
    assert "..." not in cli(f"{words} --help").stdout.partition("Commands:")[2]


@pytest.mark.parametrize("words", LEAVES)
def test_each_command_has_examples_that_work(folder, words):
    tromino.Tiling(8, (2, 5)).save("board.txt")
    (folder / "answers").mkdir()
    tromino.Tiling(8, (2, 5)).save("answers/a.txt")
    (folder / "answer.txt").write_text("0011")
    (folder / "shape.txt").write_text("##.\n###\n.#.\n")
    (folder / "answer.csv").write_text("1,1,0\n1,2,2\n0,2,0\n")
    Image.new("L", (5, 4)).save("logo.png")
    (folder / "words.txt").write_text("GAT\nATT\n")
    (folder / "grid.txt").write_text("0001\n0010\n1011\n0111\n")
    cli("debruijn generate -a ACGT -n 8 -o dna.fa.txt")
    (folder / "dna.fa.txt").rename("dna.fa")
    examples = re.findall(r"^ +puzzlecore (.*)", cli(f"{words} --help").stdout, re.MULTILINE)
    assert examples
    for example in examples:
        assert example.startswith(words.strip())
        cli(*shlex.split(example))


@pytest.mark.parametrize(
    ("command", "flags"),
    [
        ("compare tromino", "--cases --seed"),
        ("tromino tile 6 -o a.png", "--seed --shuffle --effort --cell --max-side --threads"),
        ("polyomino tile 4 --tiles dominoes", "--seed --shuffle --effort --threads"),
        ("polyomino list 4 --tiles dominoes -o a.png", "--limit --effort --columns --cell"),
        ("cube solve --scramble R", "--max-length --effort --threads"),
        ("cube scramble 3", "--length --count --seed"),
        ("debruijn generate -k 2 -n 3 --random", "-n --seed --repeats --threads"),
    ],
)
def test_a_number_out_of_range_is_blamed_on_its_flag(folder, command, flags):
    for flag in flags.split():
        assert cli(f"{command} {flag} -1", code=2).stderr.startswith(f"error: {flag} must be at ")


def test_an_argument_is_not_taken_for_the_flag_of_its_name():
    assert cli("cube scramble 0", code=2).stderr.startswith("error: n must be at least 1")
