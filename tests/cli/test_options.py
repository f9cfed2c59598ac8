"""No option is ever ignored: in every mode of every command, it works or it is refused.

A *mode* takes one of a command's `inputs`, and one choice from each of its `axes`. An input lists
several jobs of one kind, since no one job shows every option: --numbered needs a valid board, and
--one-based a fault. In every mode, each option must change the outcome of some job.
"""

import itertools
import json
import os
import random
import re
import shutil
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pytest
import typer
from PIL import Image

from puzzlecore import cube, debruijn, tromino
from puzzlecore.cli.app import app_for

ROOT = typer.main.get_command(app_for())
REFUSED = 2


class Case(NamedTuple):
    inputs: list[str]  # the jobs of each are parted by |
    options: str  # values to try, parted by |
    axes: tuple[list[str], ...] = ()


def outputs(suffixes):
    return ["", "-o -", *(f"-o out.{suffix}" for suffix in suffixes.split())]


ALPHABETS = "-k 3 | -a cba | --words c,b,a"
SLOW = "xrr'L2R2F2L'D'R2F2R2F2R2F2"  # which two phases do not solve in the fewest moves
TURNED = cube.Cube(3).apply(SLOW).facelets()
COLOURED = TURNED.translate(str.maketrans("URFDLB", "WRGYOB"))
POLYOMINO = (
    "--tiles I1 | --each 1 | --no-rotate | --no-reflect | --hole 1,2 | --holes holes.txt"
    " | --region mask.txt | --inside . | --lines 2-3 | --one-based"
)
POLYOMINO_LOOKS = "--cell 9 | --names | --palette red,tan"
CASES = {
    "tromino tile": Case(
        [
            "6 | 4",
            "4 --hole 1,1 | 5 --hole 1,1",
            "8 --holes holes.txt | 6 --holes holes.txt",
            "--region mask.txt | --region untileable.txt",
        ],
        "--hole 2,2 | --holes holes.txt | --region mask.txt | --inside . | --lines 2-3 | --seed 1"
        " | --partial | --window 1:2,1:3 | --one-based | --codes | -o out.txt | --verify | --cell 9"
        " | --numbers | --ring | --no-ring | --steps | --by-level | --shuffle 0 | --shuffle 3"
        " | --colour-by orientation | --palette red,tan,teal,navy,gold,pink,gray,lime"
        " | --max-side 40",
        ([*outputs("txt npy zarr png svg gif"), "--partial"],),
    ),
    "tromino at": Case(
        ["2x3 1,1", "4 2,2 --hole 1,1", "4 2,2 --holes holes.txt", "2,2 --region mask.txt"],
        "--hole 2,2 | --holes holes.txt | --region mask.txt | --inside . | --lines 2-3"
        " | --one-based",
    ),
    "tromino count": Case(
        [
            "6",
            "5 --hole 2,2",
            "4 --holes holes.txt | 7 --holes holes.txt",
            "--region mask.txt | --region block.txt",
        ],
        "--hole 1,2 | --holes holes.txt | --region mask.txt | --inside . | --lines 2-3"
        " | --one-based | --distinct",
    ),
    "tromino list": Case(
        [
            "4x6",
            "5 --hole 2,2",
            "4 --holes holes.txt | 7 --holes holes.txt",
            "--region mask.txt | --region block.txt",
        ],
        "--hole 1,2 | --holes holes.txt | --region mask.txt | --inside . | --lines 2-3"
        " | --one-based | --distinct | --limit 1 | -o out.txt",
        (outputs("txt npy"),),
    ),
    "polyomino tile": Case(
        [
            "4 --tiles L4,J4,O4 | 3x4 --tiles T4 | 6 --tiles I2,L4 --seed 1",
            "--region mask.txt --tiles I2,L3 --seed 1 | --region untileable.txt --tiles L4,I3"
            " | --region ell.txt --tiles J4",
        ],
        f"{POLYOMINO} | {POLYOMINO_LOOKS} | --seed 1 | --uniform | --shuffle 9 | --partial"
        " | -o out.txt | --verify",
        ([*outputs("txt npy png svg"), "--partial"],),
    ),
    "polyomino count": Case(
        ["4 --tiles L4,O4", "--region mask.txt --tiles L3,I3,L4 | --region block.txt --tiles I2"],
        f"{POLYOMINO} | --distinct",
    ),
    "polyomino list": Case(
        ["4 --tiles L4,O4", "--region mask.txt --tiles L3,I3,L4 | --region block.txt --tiles I2"],
        f"{POLYOMINO} | {POLYOMINO_LOOKS} | --distinct | --limit 1 | --columns 1 | -o out.txt",
        (outputs("txt npy png"),),
    ),
    "polyomino verify": Case(
        [
            "board.txt --tiles L3 --hole 1,1 | faulty.txt --tiles L3 | ells.txt --tiles J4",
            "answers --tiles L3,I1,J4",
            "board.npy --tiles L3 --region mask.txt | faulty.npy --tiles L3 --region mask.txt"
            " | ell.npy --tiles J4 --region ell.txt",
        ],
        f"{POLYOMINO} | --size 5 | --region-lines 1-2 | --strict",
    ),
    "tromino verify": Case(
        [
            "board.txt | faulty.txt | codes.txt | notched.txt",
            "board.npy | faulty.npy | codes.npy | notched.npy",
            "board.txt faulty.txt codes.txt notched.txt",
            "answers",
        ],
        "--size 5 | --hole 2,2 | --holes holes.txt | --region mask.txt | --inside . | --numbered"
        " | --region-lines 2-3 | --hole-label 3 | --one-based | --codes | --lines 2-3 | --strict"
        " | -o out.png",
        (["", "--codes", "-o out.svg", "--hole 1,1", "--holes holes.txt", "--region mask.txt"],),
    ),
    "cube apply": Case(
        ["3 rU", "3", f"3 rU --from {TURNED}", f"3 --from {COLOURED}", "65 rU"],
        f"--from {TURNED} | --faces ULFRBD | --scheme YOGWRB | --facelets | --by-centres"
        " | -o out.txt | --view top | --cell 3 | --lowercase slice",
        ([*outputs("txt png svg"), "--facelets", "--by-centres"],),
    ),
    "cube order": Case(["3 rU"], "--lowercase slice"),
    "cube verify": Case([TURNED, COLOURED], "--faces ULFRBD | --scheme japanese"),
    "cube alg": Case(
        ["[r,U]FF"],
        "-n 4 | --simplify | --invert | --mirror | --axis y | --expand | --lowercase slice",
        (["", "--simplify", "--mirror", "--expand"],),
    ),
    "cube solve": Case(
        [
            TURNED,
            COLOURED,
            "".join(TURNED[9 * face : 9 * face + 9] for face in (0, 4, 2, 1, 5, 3))
            + " --faces ULFRBD",
            TURNED.translate(str.maketrans("URFDLB", "WRGBOY")) + " --scheme japanese",
            f"--scramble {SLOW} | --scramble rU",
            "--scramble scrambles.txt",
            "--scramble rU -n 2 | --scramble R2U2R2 -n 2",
            "--scramble rU -n 4 | --scramble padded.txt -n 4",
            "--scramble rUF --step cross --all | --scramble (R2F2)3 --step cross --all",
        ],
        "--scramble R | -n 5 | --max-length 0 | --optimal | --verify | --faces ULFRBD"
        " | --scheme japanese | --lowercase slice | -o out.txt | --step eo | --pieces DFR | --all"
        f" | --mask {'U' * 9 + '.' * 45} | --to {TURNED} | --moves R | --metric htm | --extra 2",
        (["", "-o out.txt", "-o out.svg", "--optimal"],),
    ),
    "cube scramble": Case(
        ["2", "4", "2 --random-state", "3 --keep oll"],
        "--length 3 | --random-state | --keep f2l | --count 2 | --seed 2 | -o out.txt"
        " | --scheme japanese",
        (["--seed 1"], outputs("txt svg")),
    ),
    "debruijn generate": Case(
        ["-n 3 -k 3", "-n 3 -a abc", "-n 3 --words a,b,c"],
        f"-n 2 | {ALPHABETS} | --cycle 20 | --random | --seed 2 | --repeats 2 | --no-stutter"
        " | --start 2 | --length 5 | --linear | -o out.txt | --verify",
        (["", "--random", "--seed 1", "--cycle 20", "--length 5"], outputs("fa npy zarr")),
    ),
    "debruijn find": Case(
        ["-n 3 -k 3 221", "-n 3 -a abc ccb", "-n 3 --words a,b,c c,c,b"],
        f"-n 2 | {ALPHABETS} | --cycle 20",
    ),
    "debruijn count": Case(["-n 3 -k 2", "-n 3 -a ab", "-n 3 --words a,b"], f"-n 2 | {ALPHABETS}"),
    "debruijn shortest": Case(
        ["words.txt", "phrases.txt --words c,b,a"],
        "--cyclic | -a cba | -a ab | --words c,b,a | -o out.txt | --verify",
        (["", "--cyclic"], outputs("txt fa npy zarr")),
    ),
    "debruijn torus": Case(
        ["--block 2x2 -k 2", "--block 2x2 -a 01", "--block 2x2 --words 0,1"],
        f"--block 2x3 | {ALPHABETS} | --flat | --find 0,1/1,1 | --window 1:2,1:3 | -o out.txt"
        " | --cell 3 | --verify",
        ([*outputs("txt npy zarr png"), "--find 0,1/1,1"],),
    ),
    "debruijn verify": Case(
        [
            "sequence.txt | linear.txt",
            "sequence.npy | linear.npy",
            "sequence.zarr | linear.zarr",
            "sequence.txt --holds bits.txt",
            "grid.txt --block 2x2 | flat.txt --block 2x2",
            "grid.png --block 2x2 | flat.png --block 2x2",
            "grid.npy --block 2x2 | flat.npy --block 2x2",
        ],
        f"-n 2 | {ALPHABETS} | --partial | --repeats 2 | --no-stutter | --holds bits.txt"
        " | --block 2x2 | --linear | --cyclic | --lines 2-3 | --strict",
        (["", "--partial"],),
    ),
    "debruijn sprite": Case(
        ["", "--rows rows.txt", "--block 1x2", "-a XO -n 2 --sequence XOOX"],
        "-o out | -a OX- | --words O,X,- | -n 2 | --rows rows.txt | --block 1x2 | --art art"
        " | --sequence --X--O-XX-XO-OX-OOXXXOXOOO- | --cell 5 | --linear | --fold",
        (["-o out --cell 4"], ["", "--linear", "--fold"]),
    ),
    "cyclic": Case(
        ["30", "-l baaa", "-l 0x61616162"], "-a bacd | -n 3 | -c big | -l caaa"
    ),
    "compare": Case(["debruijn --cases 1"], "--cases 2 | --seed 1"),
}  # fmt: skip

# These cannot show in a result, so a command proves that it uses them by refusing a bad value.
UNSEEN = {"--threads": "0", "--effort": "0", "--memory": "much", "--scheduler": "nowhere://"}

# In these modes the result is already what the option asks for.
ALREADY_SO = {
    "-o": "-o -",
    "-c": "-l baaa",  # no number, so no byte order
    "-k": "--holds",  # the words have their own symbols
    "--by-centres": r"apply (3 -(?!-from)|3$|65)",  # the centres are home
    "--cyclic": "--block.*--partial",  # a partial grid wraps unless told otherwise
    "--expand": "--simplify",
    "--facelets": "--json|--by-centres|-o -",
    "--linear": r"out.fa|--length|--fold|--rows|--holds",
    "--lowercase": "apply 65 rU$",  # which says only that it is not solved
    "--one-based": r"(tile|count|list) (6|4x6|4 --tiles|--region)",  # no cell is named
    "--metric": "solve (?!.*-n 4)",  # htm is the default
    "--optimal": "-n 2|--all",
    "--random": "--seed",
    "--random-state": "--keep",
    "--ring": "tile (6|8 --holes)",  # there is no lone hole
    "--scheme": "--by-centres",
    "--seed": "compare",  # all cases match
    "--steps": "out.gif",
    "--strict": r"\.(npy|zarr|png)",  # only text has anything to skip
}

TEXTS = {
    "mask.txt": "####\n#.##\n####\n####\n",
    "untileable.txt": "#.##\n.###\n####\n###.\n",
    "block.txt": "###\n###\n",
    "holes.txt": "0,0\n0,1\n1,0\n1,1\n",
    "board.txt": "Mine\n2 2 3 3\n2 0 1 3\n4 1 1 9\n4 4 9 9\n",
    "faulty.txt": "Mine\n2 2 3 3\n2 0 1 3\n4 1 1 9\n4 4 9 8\n",
    "notched.txt": "Mine\n0 0 1 1\n0 0 2 1\n3 2 2 9\n3 3 9 9\n",
    "ells.txt": "1 1 1 2\n1 2 2 2\n",
    "ell.txt": "#.\n#.\n##\n",
    "scrambles.txt": f"{SLOW}\nrF\n",
    "padded.txt": "Rw U 2F L' 2D2 B (R2 U2)6\n",
    "words.txt": "abc\nbca\n",
    "phrases.txt": "a b c\nb c a\n",
    "bits.txt": "001\n110\n",
    "rows.txt": "XO-\n-XO\nOOX\nXXX\n",
    "sequence.txt": "Mine\n0001\n0111\n",
    "grid.txt": "Mine\n0001\n0010\n1011\n0111\n",
}


def write_inputs():
    for name, text in TEXTS.items():
        Path(name).write_text(text)
    for name in "board", "faulty", "notched":
        np.save(name, np.loadtxt(f"{name}.txt", int, skiprows=1))
    np.save("ell", [[1, 0], [1, 0], [1, 1]])
    for suffix in "txt", "npy":
        tromino.Tiling(4, (1, 1)).save(f"codes.{suffix}", codes=True)
    for suffix in "npy", "zarr":
        debruijn.DeBruijnSequence(2, 3).save(f"sequence.{suffix}")
    for suffix in "txt", "npy", "zarr":
        debruijn.DeBruijnSequence(2, 3).save(f"linear.{suffix}", length=10)
    for suffix in "txt", "npy", "png":
        debruijn.Torus(2, (2, 2), flat=True).save(f"flat.{suffix}")
    for suffix in "npy", "png":
        debruijn.Torus(2, (2, 2)).save(f"grid.{suffix}")
    os.mkdir("answers")
    for name in "board.txt", "faulty.txt", "codes.txt", "notched.txt", "ells.txt":
        shutil.copy(name, "answers")
    os.mkdir("art")
    for shade, name in enumerate(["blank", "X", "O"]):
        Image.new("L", (4, 4), shade).save(f"art/{name}.png")


def leaves(command=ROOT, words=()):
    if not hasattr(command, "commands"):
        return {" ".join(words): command}
    below = (leaves(child, (*words, name)) for name, child in command.commands.items())
    return {name: leaf for found in below for name, leaf in found.items()}


def split(text):
    return [part.split() for part in text.split("|")]


def without(option, words):
    for at, word in enumerate(words):
        if word in option.opts + option.secondary_opts:
            return words[:at] + words[at + (1 if option.is_flag else 2) :]
    return words


class Outcome(NamedTuple):
    code: int
    stdout: bytes
    stderr: bytes
    files: dict


TIMES = re.compile(
    rb'(?m)^(time|speed) .*|(?:(?<=conds": )|(?<=econd": )|(?<=ed_up": ))[^,}]+| +[\d.]+ ms.*'
)


@pytest.fixture
def run(folder, capsysbinary, monkeypatch):
    """Give a function that runs a command, in a folder with or without older outputs."""
    write_inputs()
    known, seeded = {}, np.random.default_rng
    # Without a seed, a shuffle could now and then end where it began.
    monkeypatch.setattr(
        np.random, "default_rng", lambda seed=None: seeded(7 if seed is None else seed)
    )

    def run(words, occupied=False):
        if (key := (*words, occupied)) in known:
            return known[key]
        if occupied and "-o" in words and (name := words[words.index("-o") + 1]) != "-":
            if name == "out.zarr":
                shutil.copytree("sequence.zarr", name)
            else:
                older = Path("out/index.html" if name == "out" else name)
                older.parent.mkdir(exist_ok=True)
                older.write_text("older")
        random.seed(0)  # for --random
        with pytest.raises(SystemExit) as stop:
            ROOT.main(words, "puzzlecore")
        stdout, stderr = capsysbinary.readouterr()
        assert stop.value.code in (0, 1, 2, 3), (words, stderr)
        files = {}
        for path in folder.glob("out*"):
            found = [path, *path.rglob("*")]
            files |= {file: file.read_bytes() for file in found if file.is_file()}
            shutil.rmtree(path) if path.is_dir() else path.unlink()
        known[key] = Outcome(stop.value.code, TIMES.sub(b"0", stdout), stderr, files)
        return known[key]

    return run


@pytest.mark.parametrize("name", leaves())
def test_no_option_is_ignored(run, name):
    case = CASES[name]
    options = [p for p in leaves()[name].params if p.param_type_name == "option"]
    trials = split(f"{case.options} | --json | --force")
    ignored, working = [], set()
    for jobs, *choices in itertools.product(case.inputs, *case.axes, ["", "--json"]):
        mode = [[*name.split(), *job, *" ".join(choices).split()] for job in split(jobs)]
        if run(mode[0]).code == REFUSED:
            continue
        for option in options:
            flag = option.opts[0]
            is_already_so = re.search(ALREADY_SO.get(flag, "^$"), " ".join(mode[0]))
            if flag in UNSEEN:
                outcome = run([*mode[0], flag, UNSEEN[flag]])
                if outcome.code != REFUSED or flag[2:] not in str(outcome):
                    ignored.append(f"{flag} in {' '.join(mode[0])}")
                working.add(flag)
                continue
            pairs = []
            for job in mode:
                if (bare := without(option, job)) != job:
                    pairs.append((bare, job))
                else:
                    pairs += [
                        (job, job + trial) for trial in trials if without(option, trial) == []
                    ]
            outcomes = [[run(words, flag == "--force") for words in pair] for pair in pairs]
            changes = [after for before, after in outcomes if after != before]
            if is_already_so or any(after.code != REFUSED for after in changes):
                working.add(flag)
            elif not changes:
                ignored.append(f"{flag} in {' '.join(mode[0])}")
    assert not ignored, "\n".join(sorted(ignored))
    assert working == {option.opts[0] for option in options}, "some have no case that is accepted"


@pytest.mark.parametrize("name", leaves())
def test_json_prints_json_wherever_the_result_goes(run, name):
    case, accepted = CASES[name], 0
    for jobs, *choices in itertools.product(case.inputs, *case.axes):
        outcome = run([*name.split(), *split(jobs)[0], *" ".join(choices).split(), "--json"])
        objects = [json.loads(line) for line in outcome.stdout.splitlines()]
        assert objects
        assert all(isinstance(facts, dict) for facts in objects)
        accepted += outcome.code != REFUSED
    assert accepted
