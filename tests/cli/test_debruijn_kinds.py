"""The commands for random and cut sequences, superstrings, tori and their sprites."""

import json
import shlex

import pytest

from puzzlecore import debruijn
from tests.support import cli

WORDS = ["face", "house", "car"]


def run(command, **options):
    return cli("debruijn", *shlex.split(command), **options)


def test_random_sequences_are_those_of_python():
    command = "generate --words 'face, house, car' -n 2 --random --repeats 2 --no-stutter --linear"
    facts = json.loads(run(f"{command} --json --verify").stdout)
    drawn = debruijn.sample(WORDS, 2, seed=facts["seed"], repeats=2, stutter=False, linear=True)
    assert facts["sequence"] == drawn == run(f"{command} --seed {facts['seed']}").stdout.split()


@pytest.mark.parametrize("name", ["a.txt", "a.fa", "a.npy", "a.zarr"])
@pytest.mark.parametrize(
    ("made", "checked"),
    [
        ("--seed 1", ""),
        ("--random --repeats 4", "--repeats 4"),
        ("--random --no-stutter --linear", "--no-stutter"),
        ("--cycle 50", "--partial"),
        ("--cycle 50 --linear", "--partial --linear"),
    ],
)
def test_each_kind_is_saved_and_verifies(folder, name, made, checked):
    assert run(f"generate -a ACGT -n 3 {made} -o {name} --verify").stdout == "valid\n"
    assert "k = 4, n = 3" in run(f"verify {name} {checked}").stdout


@pytest.mark.parametrize(
    ("made", "checked"),
    [
        ("-n 3", ""),
        ("-n 3 --seed 1", ""),
        ("-n 3 --seed 1 --repeats 2 --no-stutter", "--repeats 2 --no-stutter"),
        ("-n 3 --cycle 50", "--partial"),
        ("-n 6 --cycle 50", "--partial"),
    ],
)
def test_fasta_is_the_linear_form(folder, made, checked):
    cycle, n = run(f"generate -a ACGT {made}").stdout.strip(), int(made.split()[1])
    facts = json.loads(run(f"generate -a ACGT {made} -o a.fa --verify --json").stdout)
    _, *lines = (folder / "a.fa").read_text().splitlines()
    assert "".join(lines) == cycle + cycle[: n - 1]
    assert (facts["length"], facts["valid"]) == (len(cycle) + n - 1, True)
    assert f"n = {n}, linear" in run(f"verify a.fa {checked}").stdout


def test_a_shortest_cycle_in_fasta_holds_its_words_unwrapped(folder):
    run("shortest - --cyclic -o a.fa", stdin="ACAC\nCACA\n")
    assert (folder / "a.fa").read_text().split()[-1] in ("ACACA", "CACAC")


@pytest.mark.parametrize("alphabet", ["-a XO", "--words on,off"])
def test_json_holds_the_grid_that_would_be_written(alphabet):
    command = f"torus {alphabet} --block 2x3 --window 1:,2:9 -o -"
    lines = run(command).stdout.splitlines()
    rows = json.loads(run(f"{command} --json").stdout)["rows"]
    assert rows == (lines if "-a" in alphabet else [line.split() for line in lines])


def test_find_in_a_cut_cycle_and_among_words():
    track = run("generate -k 2 -n 9 --cycle 360").stdout.strip()
    assert run(f"find -k 2 -n 9 --cycle 360 {track[-4:]}{track[:5]}").stdout == "356\n"
    assert "does not occur" in run("find -k 2 -n 9 --cycle 360 000000000", code=1).stderr
    assert run("find --words face,house,car -n 2 car,face").stdout == "8\n"
    assert "'dog' is not in" in run("find --words face,car -n 2 'car dog'", code=1).stderr


def test_a_file_of_another_kind_gets_a_hint(folder):
    run("generate -k 2 -n 9 --cycle 360 -o a.npy")
    assert "--partial" in run("verify a.npy", code=1).stderr
    assert "give the alphabet" in run("verify a.npy --holds -", stdin="abb", code=1).stderr
    run("verify a.npy --holds - -a ab", stdin="abb")


def test_count():
    assert run("count -k 2 -n 5").stdout == "2048\n"
    assert run("count -k 2 -n 20").stdout.endswith("e157820\n")


def test_shortest_claims_only_what_is_proved(folder):
    (folder / "w.txt").write_text("ATT\nGAT\nTTA\nGAT\n")
    result = run("shortest w.txt")
    assert result.stdout == "GATTA\n"
    assert result.stderr == "dropped 1 repeated word\n3 words in 5 symbols: optimal\n"
    facts = json.loads(run("shortest w.txt --json").stdout)
    assert (facts["offsets"]["TTA"], facts["words"], facts["repeated"]) == (2, 3, 1)
    assert run("shortest w.txt -o a.fa --verify").stdout == "valid\n"
    run("verify a.fa --holds w.txt")
    assert "'GAT' is missing" in run("verify - --holds w.txt", stdin="ATTAG", code=1).stdout
    run("verify - --holds w.txt --cyclic", stdin="ATTAG")
    apart = run("shortest - --cyclic", stdin="aaa\nbbb\n")
    assert apart.stderr == "2 words in 6 symbols: the lower bound is 4\n"
    assert run("shortest - --words a,bb", stdin="bb a\nbb bb\n").stdout == "bb bb a\n"


@pytest.mark.parametrize(
    "block", ["010/111/011", "010,111,011", "010111011", "0 1 0; 1 1 1; 0 1 1"]
)
def test_a_block_is_found_however_it_is_typed(block):
    row, col = map(int, run(f"torus -k 2 --block 3x3 --find '{block}'").stdout.split(","))
    lines = run("torus -k 2 --block 3x3 --flat").stdout.split()
    assert [line[col : col + 3] for line in lines[row : row + 3]] == ["010", "111", "011"]


@pytest.mark.parametrize("name", ["a.txt", "a.png", "a.npy", "a.zarr"])
def test_a_torus_is_saved_and_verifies(folder, name):
    assert run(f"torus -a -XO --block 2x3 -o {name} --verify").stdout == "valid\n"
    assert "read a 9x81 grid" in run(f"verify {name} --block 2x3").stdout
    run(f"verify {name} --block 3x2", code=1)


def test_sprites_of_rows_and_blocks(folder):
    (folder / "r.txt").write_text("0011\n0110\n1100\n")
    assert "4 cells show all 3 rows" in run("sprite -o a --rows r.txt").stdout
    assert "145x148 cells show all 19683 blocks" in run("sprite -o b --block 3x3 --cell 4").stdout
    assert "--fold" in run("sprite -o c -a 0123456789 -n 4").stderr
    assert run("sprite -o d --words on,off -n 6 --fold --cell 8").stderr == ""


@pytest.mark.parametrize(
    ("command", "words"),
    [
        ("generate -k 2 -n 3 --cycle 9", "use n = 4"),
        ("generate -k 2 -n 3 --random --cycle 5", "made whole"),
        ("generate -k 2 -n 3 --repeats 2", "add --random"),
        ("generate -k 2 -n 60 --random", "is free"),
        ("generate -k 1 -n 3 --random --no-stutter", "follow itself"),
        ("generate -k 2 --words a,b -n 3", "one way"),
        ("generate --words a,,b -n 3", "cannot be a word"),
        ("generate -a face,car -n 3", "--words"),
        ("generate -k 20 -n 2 -o a.fa", "FASTA"),
        ("generate -k 2 -n 60 --random -o missing/a.txt", "no folder"),
        ("generate -k 2 -n 60 --random -o a.png", "cannot tell the format"),
        ("shortest -", "no words"),
        ("shortest a.npy", "not text"),
        ("torus -k 2 --block 3", "ROWSxCOLS"),
        ("torus -k 2 --block 3x3 --find 01/10", "3 rows of 3"),
        ("torus -k 2 --block 9x9 --json", "read a window"),
        ("verify - --linear --cyclic", "not both"),
        *(
            (f"sprite -o a --block 2x2 {flag}", "leave out")
            for flag in ("-n 3", "--linear", "--fold")
        ),
        ("torus -k 2 --block 2x2 --json --cell 4", "-o NAME.png"),
        ("torus -k 2 --block 2x2 --find 00/01 --threads 2", "writes no grid"),
        ("torus -k 2 --block 2x2 --force", "add -o"),
        ("generate -k 2 -n 3 --force", "add -o"),
        ("sprite -o - --json", "name a folder"),
        ("shortest - --force", "add -o"),
        ("generate -k 2 -n 3 --json --threads 0", "threads"),
        ("generate -k 2 -n 3 --random --threads 0", "threads"),
        ("generate -k 2 -n 3 --random --json --threads 2", "one thread"),
    ],
)
def test_bad_input(folder, command, words):
    assert words in run(command, stdin="", code=2).stderr
    assert not list(folder.iterdir())


@pytest.mark.parametrize(
    ("command", "words"),
    [
        ("sprite -o a -n 3 --rows -", "not a row of 3"),
        ("sprite -o a -a \udcffXO --rows -", "not text"),
        ("shortest - -a \udcffXO", "not text"),
    ],
)
def test_options_that_contradict_the_listed_words(folder, command, words):
    assert words in run(command, stdin="XOOX\nOOXX\n", code=2).stderr
    assert not list(folder.iterdir())
