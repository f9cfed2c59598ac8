import json
import shlex
from string import ascii_lowercase

import pytest

from puzzlecore.debruijn import reference
from puzzlecore.debruijn._formats import writing
from tests.support import cli


@pytest.mark.parametrize(
    ("options", "text"),
    [
        ("-k 2 -n 3", "00010111"),
        ("-k 2 -n 3 --linear", "0001011100"),
        ("-k 2 -n 3 --start 6", "11"),
        ("-k 2 -n 3 --start 6 --length 4", "1100"),
        ("-k 2 -n 3 --length 0", ""),
        ("-k 12 -n 1", "0 1 2 3 4 5 6 7 8 9 10 11"),
        ("-a αé🙂 -n 2", "ααéα🙂éé🙂🙂"),
        ("-a éa -n 2", "ééaa"),
        ("-a ab -n 100 --start 1267650600228229401496703205375 --length 3", "baa"),
    ],
)
def test_generate(monkeypatch, options, text):
    monkeypatch.setattr(writing, "BAND_SYMBOLS", 5)
    assert cli(f"debruijn generate {options}").stdout == text + "\n"


@pytest.mark.parametrize("name", ["a.txt", "a.npy", "a.zarr"])
@pytest.mark.parametrize("options", ["-k 12 -n 3", "-a abc -n 5 --linear"])
def test_what_is_saved_verifies(folder, name, options):
    assert cli(f"debruijn generate {options} -o {name} --verify").stdout == "valid\n"
    result = cli(f"debruijn verify {name}")
    assert ("k = 12, n = 3, cyclic" if "-k" in options else "k = 3, n = 5, linear") in result.stdout


def test_verify_says_no():
    assert "'011' at position 5" in cli("debruijn verify -", stdin="00011011\n", code=1).stdout
    assert "missing" in cli("debruijn verify - -n 2 -a 012", stdin="0011", code=1).stdout


def test_find():
    assert cli("debruijn find -k 2 -n 3 110").stdout == "6\n"
    assert cli("debruijn find -k 12 -n 2 11,3").stdout == f"{reference.find(12, [11, 3])}\n"
    assert json.loads(cli("debruijn find -a αβγ -n 2 βα --json").stdout) == {"position": 2}
    result = cli("debruijn find -a abc -n 2 ax", code=1)
    assert (result.stdout, result.stderr) == ("-1\n", "'x' is not in the alphabet\n")


@pytest.mark.parametrize("command", [f"debruijn find -a {ascii_lowercase} -n 8", "cyclic -n 8 -l"])
def test_a_value_from_another_pattern_gets_a_hint(command):
    result = cli(command, "waagxaag")
    assert result.stdout == "625375044\n"
    assert "n = 4, the offset is 688" in result.stderr
    assert cli(command, "faaaaaaa").stderr == ""


@pytest.mark.parametrize(
    ("options", "text"),
    [
        ("20", "aaaabaaacaaadaaaeaaa"),
        ("0x8 -n 2 -a ABC", "AABACBBC"),
        ("-l 0x6161616c", "44\n"),
        ("-o laaa", "44\n"),
        ("--offset 1633771874", "4\n"),
        ("-l 0x6161616361616162", "4\n"),
        ("-l 0x61616162 -c big", "1\n"),
        ("-l 0x61616162 -c powerpc", "1\n"),
        ("-l 0x61616162 -c little -c powerpc -c linux", "4\n"),
        ("-l 0x61616162 -c amd64", "4\n"),
        ("-a 0123456789 -l 1000", "4\n"),
        ("-a 0123456789 -l 0x30303031", "4\n"),
        ("-a αβγ -n 2 -l βα", "2\n"),
    ],
)
def test_cyclic(options, text):
    assert cli(f"cyclic {options}").stdout == text


def test_sprite(folder):
    assert (
        "27 cells show all 27 rows, which apart would take 81" in cli("debruijn sprite -o a").stdout
    )
    assert len(list((folder / "a").iterdir())) == 4
    assert "--force" in cli("debruijn sprite -o a", code=2).stderr
    cli("debruijn sprite -o a -a -XO -n 2 --force")
    assert len(json.loads((folder / "a/offsets.json").read_text())["offsets"]) == 9


@pytest.mark.parametrize(
    ("command", "code", "words"),
    [
        ("cyclic -l zaaa", 1, "not in the pattern"),
        ("cyclic -l 0xdeadbeef", 1, "alphabet"),
        ("cyclic -l aa", 2, "needs 4"),
        ("cyclic 456977", 2, "456976"),
        ("cyclic 5 -l aaaa", 2, "not both"),
        ("cyclic 5 -a aab", 2, "repeats"),
        ("cyclic 5 -c z80", 2, "architecture"),
        ("cyclic 5 -c amd64", 2, "add -l"),
        ("debruijn generate -n 3", 2, "-k"),
        ("debruijn generate -k 2 -n 0", 2, "at least 1"),
        ("debruijn generate -k 2 -n 3 --length 9", 2, "from 0 to 8"),
        ("debruijn generate -k 2 -n 3 --start 8", 2, "from 0 to 7"),
        ("debruijn generate -k 2 -n 3 --start 1 --verify", 2, "whole"),
        ("debruijn generate -k 2 -n 200 -o a.txt", 2, "the disk has"),
        ("debruijn generate -k 2 -n 200 -o a.npy", 2, "the disk has"),
        ("debruijn find -k 2 -n 3 abc", 2, "numbers"),
    ],
)
def test_refusals(folder, command, code, words):
    assert words in cli(command, code=code).stderr
    assert list(folder.iterdir()) == []


@pytest.mark.parametrize(
    ("command", "code", "hint"),
    [
        ("cyclic -o pattern.txt", 0, "> pattern.txt"),
        ("cyclic 100 -o pattern.txt", 2, "> pattern.txt"),
        ("cyclic 9 -n 2 -a A,B", 0, "-a AB"),
        ("cyclic 9 -n 2 -a a-f", 0, "-a abcdef"),
        ("debruijn generate -n 2 -a A,B,C", 2, "-a ABC\n"),
        ("debruijn find -n 2 -a a-c0-2 ab", 2, "-a abc012\n"),
    ],
)
def test_likely_slips_get_a_hint(folder, command, code, hint):
    assert hint in cli(command, code=code).stderr
    assert list(folder.iterdir()) == []


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("a-f", "-a abcdef;"),
        ("0-3a–c_", "-a 0123abc_;"),
        ("α-δ", "-a 'αβγδ';"),
        ("2-10", "-k,"),
        ("a,b", "-a ab;"),
        ("{0,1}", "-a 01;"),
        ("0 1", "-a 01;"),
        ("on,up", "--words on,up;"),
        ("❤\ufe0f⭐", "--words '❤\ufe0f,⭐';"),
        ("e\u0301a", "--words 'e\u0301,a';"),
        ("👩\u200d🚀x", "--words '👩\u200d🚀,x';"),
        ("🇩🇪🇫🇷", "--words '🇩🇪,🇫🇷';"),
        ("👍🏽👎", "--words '👍🏽,👎';"),
    ],
)
def test_an_alphabet_that_is_not_meant_letter_by_letter_needs_quotes(typed, meant):
    advice = cli("debruijn generate -n 1 -a", typed, code=2).stderr
    assert f"you may want {meant}" in advice
    assert cli("debruijn generate -n 1 -a", shlex.split(advice)[-1]).stdout == f"{typed}\n"
    assert cli("cyclic -n 1 -a", typed).stdout == typed


@pytest.mark.parametrize("letters", ["-XO", "X-O", " XO", "ACGT-", "+-*/", "9-a", "ab,", "é⭐🙂"])
def test_other_alphabets_are_taken_letter_by_letter(letters):
    result = cli("debruijn generate -n 1 -a", letters)
    assert (result.stdout, result.stderr) == (f"{letters}\n", "")
