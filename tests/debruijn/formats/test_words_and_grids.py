"""The readers of words, word lists and grids."""

import json

import numpy as np
import pytest

from puzzlecore import InputError, debruijn

WORDS = ["face", "house", "car"]
GRID = ["0001", "0010", "1011", "0111"]


def saved(folder, text, encoding="utf-8"):
    (folder / "a.txt").write_bytes(text.encode(encoding))
    return folder / "a.txt"


@pytest.mark.parametrize(
    "dress", [str, json.dumps, "\r\n".join, lambda s: f"Order: {', '.join(s)}"]
)
def test_words_are_read_as_people_save_them(folder, dress):
    drawn = debruijn.sample(WORDS, 2, seed=0)
    assert list(debruijn.read(saved(folder, dress(drawn)), alphabet=WORDS).symbols) == drawn


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
@pytest.mark.parametrize(
    "text",
    [
        "XO-\nOOX",
        "\r\n XO- \r\n\r\nOOX,\r\n",
        "XO-, OOX\n",
        '"XO-"\n"OOX"\n',
        "X;O;-\nO;O;X\n;;\n",
        "['XO-', 'OOX']",
        '[\n ["X", "O", "-"],\n ["O", "O", "X"]\n]',
        ">first\nXO\n-\n>second one\nOOX\n",
    ],
)
def test_lists_of_words(folder, text, encoding):
    assert debruijn.read_words(saved(folder, text, encoding)) == ["XO-", "OOX"]


def test_a_space_is_a_symbol_in_quotes_or_in_the_alphabet(folder):
    assert debruijn.read_words(saved(folder, '"X O",\n"XX "\n')) == ["X O", "XX "]
    assert debruijn.read_words(saved(folder, '"X" "O"\n"O" "O"\n')) == ["XO", "OO"]
    assert debruijn.read_words(saved(folder, "\tXO\n\tOO\n")) == ["XO", "OO"]
    path = saved(folder, '[["X"," "],[" ","O"]]')
    assert debruijn.read(path, alphabet=" XO", grid=True).symbols == ["X ", " O"]


def test_an_alphabet_decides_what_a_line_holds(folder):
    assert debruijn.read_words(saved(folder, " XO\nX  \n"), alphabet=" XO") == [" XO", "X  "]
    path = saved(folder, "face car\ncar,house\n")
    assert debruijn.read_words(path, alphabet=WORDS) == [["face", "car"], ["car", "house"]]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("\n\n", "no words"),
        ("[]", "no words"),
        ("kmer\nACG\n", "'kmer' on line 1 has 4 symbols and 'ACG' on line 2 has 3"),
        ("\n>a\nACG\n>b\nAC\n", "'AC' on line 4"),
        ("ACG 12\nCGT 3\n", "'ACG 12' on line 1 is not one word"),
        ("X,O,\nX,,O\n", "line 2 has an empty cell"),
        (",X,O\nO,X,\n", "line 1 has an empty cell"),
        ("X\tO\t\nX\t\tO\n", "line 2 has an empty cell"),
        ('"X"," ","O"\n"O","X"," "\n', "line 1 has an empty cell"),
        ("X O\nXO \n OX\n", "line 1 has gaps between its symbols and line 2 has none"),
        ("X O X\n", "may be one word"),
        ("['ab', 'bc'", "not JSON"),
        ('["ab", null]', "not a word"),
    ],
)
def test_unclear_lists_are_refused(folder, text, words):
    with pytest.raises(InputError, match=words):
        debruijn.read_words(saved(folder, text))


@pytest.mark.parametrize(
    "text",
    [
        "\r\n".join(GRID),
        "My torus:\n\n" + "\n".join(map(" ".join, GRID)) + "\n",
        "\n".join(map(",".join, GRID)),
        json.dumps(GRID),
        "[" + "; ".join(map(" ".join, GRID)) + "]",
        "{{" + "},{".join(map(",".join, GRID)) + "}}",
        json.dumps([list(map(int, row)) for row in GRID], indent=1),
        str(np.array([list(row) for row in GRID], int)),
        repr(np.array([list(row) for row in GRID], int)),
        "\n".join(" ".join(f"{int(cell):.3e}" for cell in row) for row in GRID),
    ],
)
def test_grids(folder, text):
    grid = debruijn.read(saved(folder, text), grid=True)
    assert ["".join(str(int(float(cell))) for cell in row) for row in grid.symbols] == GRID
    assert debruijn.verify(grid, block=(2, 2))


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("", "no grid"),
        ("0011\n001\n", "line 2 has 3 cells, but line 1 has 4"),
        ("[[0 ... 1]]", "left"),
        ("0,,1\n1,0,\n", "line 1 has an empty cell"),
        ("X\t\tO\n\tX\tO\n", "line 1 has an empty cell"),
        ('[["X", " ", "O"], [" ", "X", "O"]]', "line 1 has an empty cell"),
        ("[[0,0,0,1],[0,0,1,0]]\n[[1,0,1,1],[0,1,1,1]]", "line 2 starts a second grid"),
        ("[[[0,1],[1,1]],[[0,0],[1,0]]]", "a list within a row"),
        ("[[0,1],1,[1,0]]", "'1' between the rows"),
        ("['0001', '0010', 1011]", "'1011' between the rows"),
    ],
)
def test_unclear_grids_are_refused(folder, text, words):
    with pytest.raises(InputError, match=words):
        debruijn.read(saved(folder, text), grid=True)
