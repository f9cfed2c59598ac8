import io
import pprint
from decimal import Decimal
from itertools import product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_array_equal

from puzzlecore import InputError, Verdict, WrongSizeError, tromino
from puzzlecore._io.text import sheet
from puzzlecore.tromino import Tiling, is_tileable, reference, verify
from puzzlecore.tromino._formats import board_text
from tests.support import saved_as
from tests.tromino import naive

BOARD = [[2, 0, 3, 3], [2, 2, 1, 3], [4, 1, 1, 5], [4, 4, 5, 5]]


def text_of(separator=" ", hole="0", board=BOARD, end="\n"):
    return "".join(separator.join(str(cell or hole) for cell in row) + end for row in board)


def savetxt(**options):
    np.savetxt(buffer := io.StringIO(), BOARD, **options)
    return buffer.getvalue()


def parse_board(content, size=None, **options):
    with saved_as(content) as path:
        return tromino.read(path, size=size, **options)


def read(content):
    return parse_board(content).labels


FORMS = {
    **{
        f"separated by {s!r}": text_of(s) for s in [" ", "   ", "\t", ",", ", ", ";", " | ", "\xa0"]
    },
    **{f"hole {h!r}": text_of(hole=h) for h in ["-1", "X", ".", "#", "*", "None", "\u22121"]},
    **{f"empty hole with {s!r}": text_of(s, hole="") for s in ",;\t"},
    **{
        f"saved as {e}": text_of().encode(e) for e in ["utf-8-sig", "utf-16", "utf-16-be", "utf-32"]
    },
    "a gap for the hole": text_of(hole=" "),
    "a Markdown fence": f"```text\n{text_of()}```\n",
    "a Markdown fence in prose": f"My answer:\n```\n{text_of()}```\nI hope that helps.\n",
    "full-width digits": text_of().replace("2 0", "２ 0"),
    "CRLF": text_of(end="\r\n"),
    "CR": text_of(end="\r"),
    "blank lines": "\n\n" + text_of(end="\n \n"),
    "trailing commas": text_of(",", end=",,\n") + ",,,,,\n",
    "trailing tabs": text_of(end="\t\n"),
    "a title": "My tiling\n=========\n" + text_of(),
    "a title of four words": "Board of size 4\n" + text_of(),
    "a title with commas": "Tiling 4x4, hole at (0, 1):\n\n" + text_of(),
    "a title in a sheet": "Tiling;;;\n;;;\n" + text_of(";"),
    "a title in Windows-1252": ("Lösung\n" + text_of(",")).encode("cp1252"),
    **{f"the caption {c}": f"{c}\n{text_of()}" for c in ["4x4", "N = 4", "k=2", "# n: 4"]},
    "a remark below": text_of() + "5 tiles used\n",
    "the size first": "4\n" + text_of(),
    "both sizes first": "4 4\n" + text_of(),
    "quotes": text_of('","', end='"\n').replace("\n", '\n"').join('""')[:-2],
    "a data frame": ",0,1,2,3\n" + text_of(",", board=[[str(i), *r] for i, r in enumerate(BOARD)]),
    "column numbers": "0,1,2,3\n" + text_of(","),
    "a tight table": "+-+-+\n" + "".join(f"|{r}|\n+-+-+\n" for r in text_of("|").splitlines()),
    "a drawn table": "+---+---+\n"
    + "".join(f"| {r} |\n+---+\n" for r in text_of(" | ").splitlines()),
    "a Python list": str(BOARD),
    "an assignment": f"Hole (0, 1)\nboard = {pprint.pformat(BOARD, width=20)}\nDone [ok]",
    "printed rows": "".join(f"{row}\n" for row in BOARD),
    "printed rows under a title": "Board [4x4]\n" + "".join(f"{row}\n" for row in BOARD),
    "tuples": str(tuple(map(tuple, BOARD))),
    "braces": str(BOARD).replace("[", "{").replace("]", "}"),
    "NumPy str": str(np.array(BOARD)),
    "NumPy repr": repr(np.array(BOARD, np.uint32)),
    "NumPy floats": str(np.array(BOARD, float)),
    "NumPy wrapped": np.array2string(np.array(BOARD), max_line_width=8),
    "NumPy scalars": str([list(row) for row in np.array(BOARD)]),
    "a list of arrays": str(list(np.array(BOARD))),
    "a list of typed arrays": str(list(np.array(BOARD, np.uint32))),
    "savetxt": savetxt(header="my board"),
    "decimal commas": savetxt(fmt="%.1f", delimiter=";").replace(".", ","),
    "brackets round cells": "".join("".join(f"[{c:2}]" for c in row) + "\n" for row in BOARD),
    "letters": "b X c c\nb b a c\nd a a e\nd d e e\n",
    "quoted letters": str([list(row) for row in ["b cc", "bbac", "daae", "ddee"]]),
    "reused letters": "A . B B\nA A C B\nB C C A\nB B A A\n",
    "words": "red hole tan tan\nred red sky tan\ntan sky sky red\ntan tan red red\n",
    "letters run together": "My board\nB.CC\nBBAC\nDAAE\nDDEE\n",
    "run together with a gap": "B CC\nBBAC\nDAAE\nDDEE\n",
    "digits run together": text_of(""),
}


@pytest.mark.parametrize("form", FORMS)
def test_each_form_is_the_same_board(form):
    labels = read(FORMS[form])
    assert naive.groups(labels) == naive.groups(BOARD)
    assert verify(labels, hole=(0, 1))


@pytest.mark.parametrize("separator", [",", "\t", ";"])
@pytest.mark.parametrize("hole", [(0, 0), (0, 1), (1, 0), (1, 1)])
def test_an_empty_hole_in_any_corner(separator, hole):
    assert verify(read(text_of(separator, "", reference.tile(2, hole))), hole=hole)
    far = (3 * hole[0], 3 * hole[1])
    assert verify(read(text_of(separator, "", reference.tile(4, far))), hole=far)


@pytest.mark.parametrize("blank", ["", "."])
def test_three_blanks_are_not_a_tile(blank):
    assert not verify(read(f"1,1,2\n1,2,2\n{blank},{blank},4\n{blank},4,4\n"))


def test_a_row_of_dots_is_a_row():
    assert read("1 1 2\n1 2 2\n. . .\n").shape == (3, 3)
    assert read("1 1 2\n1 2 2\n- - -\n").shape == (3, 3)


def test_a_straight_tile_of_words_is_no_remark():
    assert not verify(read("red red sky\nred sky sky\ntan tan tan\n"))


def test_a_skipped_row_of_empty_cells_is_reported():
    assert "line 2" in parse_board("1,1,2\n,,\n1,2,2\n").notes[-1]


@pytest.mark.parametrize("gap", ["", ",,", "-----"])
def test_a_gap_that_no_tile_crosses_may_part_two_boards(gap):
    text = f"1,1,2\n1,2,2\n{gap}\n3,3,4\n3,4,4\n"
    with pytest.raises(InputError, match=r"lines=.*1-2 or 4-5 or 1-5"):
        parse_board(text)
    assert parse_board(text, lines=(4, 5)).labels.tolist() == [[3, 3, 4], [3, 4, 4]]
    assert parse_board(text, lines=(1, 5)).shape == parse_board(text, (4, 3)).shape == (4, 3)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("2 0 3 3\n2 2 1 3\n4 1 1\n4 4 5 5\n", "line 3 has 3 cells, but line 1 has 4"),
        ("2 3 3\n2 2 1 3\n4 1 1 5\n4 4 5 5\n", "line 1 has 3 cells"),
        ("title\n\n2,0,3,3\n2,2,1,3\n4,1,1,5,5\n4,4,5,5\n", "line 5 has 5 cells"),
        ("[[1, 1, 2],\n [1, 2, 2],\n [3, 3]]", "line 3 has 2 cells"),
        ("AAB\nABB\nCCDD\nCDD\n", "line 3 has 4 cells"),
        ("1 1 2\n1 2 2\nand another one here\n1 1 2\n1 2 2\n", "line 3 has 4 cells"),
        (str(np.ones((64, 64), int)), r"line 1 has '\.\.\.'"),
        ("[[1 1]\n ...\n [1 1]]", r"line 2 has '\.\.\.'"),
        ("[[0, 1], [1, 1]]\n[[1, 1], [1, 1]]\n", "line 2 starts a second"),
        ("[[1, 1, 2],\n [1, 2, 2],\n [3, 3", "line 3 .* never closed"),
        ("[1, 1, 2]\n[1, 2, 2]\n[3, 3, 3\n", "line 3 .* cut short"),
        ("[[0 1]\n [1 1]]\n[5 5]\n", "line 3 .* astray"),
        ("AAB\nABB\nCC\n", "line 3 has 2 cells"),
        ("", "no board"),
        (" \n,,\n", "no board"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "not text"),
    ],
)
def test_an_unclear_file_is_refused_by_line(text, message):
    with pytest.raises(InputError, match=message):
        read(text)


PLAIN, RUN_TOGETHER = text_of(), "B.CC\nBBAC\nDAAE\nDDEE\n"
LISTS = "".join(f"{row}\n" for row in BOARD)
DRESSED = [
    PLAIN + "Process returned 0 (0x0)   execution time : 0.031 s\nPress any key to continue.\n",
    *(
        f"{title}\n{PLAIN}"
        for title in (
            "Missing 1x1 square at (0,1)",
            "Tiling with 2x2 L-trominoes",
            "Size: 4, hole 1x1",
            "Tile size: 3",
            "Board size: 16 cells",
            "size = 2**2",
            "2^2 x 2^2 board",
            "hole = [0, 1]",
            "Tiling 4 x 4",
            "# rows: 4\n# columns: 4",
            "     [,1] [,2] [,3] [,4]",
        )
    ),
    "".join(f"laid tile {i} at row {i}, column 7\n" for i in range(30)) + PLAIN,
    "Enter k: " + PLAIN,
    "Enter k: " + text_of(","),
    "Enter k: " + RUN_TOGETHER,
    "Tiling of the board\n" + RUN_TOGETHER + "Process finished with exit code 0\n",
    LISTS + "[Finished in 0.1s]\n",
    f"{BOARD}\nNone\n",
    f"(4, 4)\n{BOARD}\n",
    f'{{"size": 4, "board": {BOARD}}}',
    "int board[4][4] = " + str(BOARD).replace("[", "{").replace("]", "}") + ";",
    "b = [2 0 3 3\n 2 2 1 3\n 4 1 1 5\n 4 4 5 5];\n",
    text_of(end=";\n"),
    "".join(f"Row {i}: {row}\n" for i, row in enumerate(PLAIN.splitlines())),
    "  [,1] [,2] [,3] [,4]\n"
    + "".join(f"[{i},] {row}\n" for i, row in enumerate(PLAIN.splitlines(), 1)),
    "   0  1  2  3\n"
    + "".join(f"{i}  {row}\n" for i, row in enumerate(text_of("  ").splitlines())),
    "first,second,third,fourth\n" + text_of(","),
    text_of(" | ", "hole", [[cell and f"Tile {cell}" for cell in row] for row in BOARD]),
]


@pytest.mark.parametrize("size", [None, (4, 4)])
@pytest.mark.parametrize("text", DRESSED)
def test_what_programs_print_round_a_board(text, size):
    assert naive.groups(parse_board(text, size).labels) == naive.groups(BOARD)


@pytest.mark.parametrize("size", [None, (32, 32)])
def test_labels_that_spell_words_by_chance(size):
    board = reference.tile(32, (0, 0))
    text = "".join(" ".join(f"{cell:02x}" for cell in row) + "\n" for row in board)
    assert naive.groups(parse_board(text, size, strict=True).labels) == naive.groups(board)


@pytest.mark.parametrize(
    "text",
    [
        "1 1 2\n1 2 2\nAA AA AB\n",
        "1,1,2\n1,2,2\nERR,N/A,#DIV/0!\n",
        "1 1 2\n1 2 2\n3 3 3 Time taken: 2 ms\n",
        PLAIN + "6 6 7 7 Segmentation fault\n",
        PLAIN + "6 6 undefined\n",
        PLAIN + "6 7 8 undefined\n",
        "Result: 9 9 9 9\n" + PLAIN,
        "[['A','A','B'],['A','B','B']]\nCCC\n",
        *(f"{title}\n{PLAIN}" for title in ("8x8", "k = 3", "Size of board: 8", "rows=4 cols=8")),
        f'{{"size": 8, "board": {BOARD}}}',
        "int b[8][8] = {{1, 1, 2}, {1, 2, 2}};",
        *("No solution", "null", "404", "[[None]]", "[[]]", "[[\x0c]]", "Enter k: 3\n-1\n"),
    ],
)
def test_no_failure_passes_for_a_board(text):
    try:
        verdict = verify(read(text))
    except InputError as error:
        verdict = Verdict(False, str(error))
    assert not verdict


def test_a_line_that_could_be_a_row_is_one_whatever_the_size():
    text = "red,red,sky\nred,sky,sky\ngreen,pink,green\n"
    assert parse_board(text).shape == parse_board(text, strict=True).shape == (3, 3)
    with pytest.raises(WrongSizeError, match="a 3x3 board"):
        parse_board(text, size=(2, 3))
    assert verify(parse_board(text, size=(2, 3), lines=(1, 2)))


def test_a_size_does_not_pick_a_part_of_a_larger_answer():
    large = text_of(board=reference.tile(16, (0, 0)))
    with pytest.raises(WrongSizeError, match="a 16x16 board"):
        parse_board(large, size=(4, 4))
    for text in PLAIN + large, large + "\n" + PLAIN:
        with pytest.raises(InputError, match=r"has 4 cells, but .*lines="):
            parse_board(text, size=(4, 4))


def test_beside_other_marks_a_dot_or_a_dash_is_a_label():
    board = reference.tile(8, (5, 1))
    text = "".join(" ".join(chr(32 + cell) for cell in row) + "\n" for row in board)
    assert verify(parse_board(text), hole=(5, 1))
    assert verify(read(text), hole=(5, 1))
    assert not verify(read("1 1 # #\n1 . # #\n. . * *\n"), region=["##..", "##..", "##.."])


@pytest.mark.parametrize(
    "line",
    [
        "{id}: ({0}, {1}) ({2}, {3}) ({4}, {5})",
        "[({0}, {1}), ({2}, {3}), ({4}, {5})]",
        "Tile {id} covers [{0},{1}], [{2},{3}] and [{4},{5}]",
        "({0},{1}) ({2},{3}) ({4},{5})",
        "{0} {1} {2} {3} {4} {5}",
        "{id},{0},{1},{2},{3},{4},{5}",
    ],
)
@pytest.mark.parametrize("side", [4, 8, 32])
@pytest.mark.parametrize("is_sized", [False, True])
def test_a_list_of_tiles_gets_a_hint(line, side, is_sized):
    board = np.array(reference.tile(side, (0, 1)))
    tiles = {id: np.argwhere(board == id).ravel() for id in range(1, board.max() + 1)}
    text = "".join(line.format(*cells, id=id) + "\n" for id, cells in tiles.items())
    try:
        said = verify(parse_board(text, side if is_sized else None)).hint
    except InputError as error:
        said = str(error)
    assert "list of tiles" in said


def test_notes_stay_short_however_much_is_skipped():
    ruled = text_of(" | ", board=reference.tile((300, 2)), end="\n--+--\n")
    assert parse_board("Some words\n" * 5000 + ruled).notes[1:] == (
        "lines 1-5000 skipped as text",
        "lines 5002, 5004, 5006 and 297 more skipped as a rule",
    )
    with pytest.raises(InputError, match="list of tiles"):
        parse_board("tile=1 row=2 col=3\n" * 2000)
    with pytest.raises(InputError, match=r"more than 100,000 lines.*list of tiles"):
        parse_board("tile=1 row=2 col=3\n" * 200_000)


@pytest.mark.parametrize("suffix", [".txt", ".csv"])
@pytest.mark.parametrize("codes", [False, True])
def test_every_small_tiling_reads_back(folder, suffix, codes):
    for shape in product(range(1, 9), repeat=2):
        for hole in None, (0, 0), (shape[0] - 1, shape[1] - 1), (0, min(1, shape[1] - 1)):
            if is_tileable(shape, hole):
                tiling = Tiling(shape, hole)
                tiling.save("a" + suffix, codes=codes, overwrite=True)
                board = tromino.read("a" + suffix, strict=True)
                assert_array_equal(tromino.read("a" + suffix).labels, board.labels)
                assert_array_equal(board.labels, tiling.codes if codes else tiling.ids)


@pytest.mark.parametrize("hole", ["0", "-1", "X", ""])
def test_a_board_of_many_batches(monkeypatch, hole):
    monkeypatch.setattr(sheet, "_BATCH_CELLS", 300)
    monkeypatch.setattr(board_text, "_NARROW_FROM", 500)
    board = np.array(reference.tile((40, 100), (30, 50)))
    saved = parse_board("Größe\n" + text_of(",", hole, board.tolist()))
    assert_array_equal(saved.labels[board > 0], board[board > 0])
    assert verify(saved, hole=(30, 50), hole_label=hole, numbered=True)


@given(
    st.from_regex(r"\d{1,20}([.,]\d{0,20})?([eE][-+]?\d\d?)?", fullmatch=True).filter(str.isascii)
)
def test_any_spelling_of_a_number_has_its_value(spelling):
    number = Decimal(spelling.replace(",", "."))
    wanted = int(number) if number == int(number) else spelling
    assert parse_board(f"{spelling};1\n1;1\n").labels[0, 0] == wanted


@pytest.mark.parametrize(
    ("text", "rows"),
    [("1 1 2\n1 2 2\n", [[1, 1, 2], [1, 2, 2]]), ("1 0\n1 1\n", [[1, 0], [1, 1]])],
)
def test_a_prompt_keeps_the_first_of_only_two_rows(text, rows):
    assert parse_board("Enter k: " + text).labels.tolist() == rows
