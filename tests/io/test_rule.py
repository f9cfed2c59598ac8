"""The one rule of the readers: data is never skipped, and what is unclear is refused."""

import gzip
import json
import tracemalloc

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from puzzlecore import InputError, TooLargeError, debruijn, tromino
from puzzlecore._core import memory
from tests.support import saved_as

BOARD = [[2, 2, 3, 3], [2, 0, 1, 3], [4, 1, 1, 5], [4, 4, 5, 5]]
MASK = [[0, 1, 1, 0], [1, 1, 1, 1], [1, 1, 1, 1], [1, 1, 0, 0]]
TORUS = [[0, 0, 0, 1], [0, 0, 1, 0], [1, 0, 1, 1], [0, 1, 1, 1]]
HOLES = [[0, 7], [30, 5], [2, 2]]
SEQUENCE = [[0, 0, 0, 1, 0, 1, 1, 1]]


def between(separator, cell=str, ends="{}"):
    return lambda rows: "\n".join(ends.format(separator.join(map(cell, row))) for row in rows)


def letter(number):
    return "ABCDEFGHIJ"[number]


SEPARATED = [between(separator) for separator in (" ", ",", ", ", ";", "\t")]
BRACKETED = [str, lambda rows: str(np.array(rows)), between(", ", ends="[{}]")]
TABLES = [*SEPARATED, *BRACKETED, between(""), between(" | ", ends="| {} |")]
LETTERED = [between("", letter), between(" ", letter)]


def is_the_board(path, **options):
    return tromino.verify(tromino.read(path, **options), hole=(1, 1)).valid


def is_the_mask(path, **options):
    return tromino.Region.read(path, **options) == tromino.Region(np.array(MASK, bool))


def are_the_holes(path, **options):
    return tromino.read_holes(path, **options).tolist() == HOLES


def is_the_torus(path, **options):
    return debruijn.verify(debruijn.read(path, grid=True, **options), block=(2, 2)).valid


def is_the_sequence(path, **options):
    return debruijn.verify(debruijn.read(path, **options)).valid


def passes(check, text, **options):
    with saved_as(text) as path:
        try:
            return check(path, **options)
        except InputError:
            return False


# A check, the rows that pass it, their forms, and options that must not make it more lenient.
KINDS = [
    (is_the_board, BOARD, TABLES + LETTERED, {"size": 4}),
    (is_the_mask, MASK, [*TABLES, between("", ".#".__getitem__)], {}),
    (are_the_holes, HOLES, SEPARATED + BRACKETED, {}),
    (is_the_torus, TORUS, TABLES + LETTERED, {}),
    (is_the_sequence, SEQUENCE, [*SEPARATED, *BRACKETED, *LETTERED, between("")], {"n": 3}),
]
CASES = [(check, rows, form, given) for check, rows, forms, given in KINDS for form in forms]
TITLES = ["", "My answer\n", "Output:\n\n"]
PARTINGS = ["\n", "\n\n", "\nAnd then:\n", "\n-----\n"]
pytestmark = pytest.mark.filterwarnings("ignore:.*skipped as")


@pytest.mark.parametrize("title", TITLES)
@pytest.mark.parametrize(("check", "rows", "form", "options"), CASES)
def test_each_form_passes_alone(check, rows, form, options, title):
    text = f"{title}{form(rows)}\nFinished in no time.\n"
    assert passes(check, text)
    assert passes(check, text, **options)


@settings(max_examples=1500)
@given(st.sampled_from(CASES), st.sampled_from(TITLES), st.sampled_from(PARTINGS), st.data())
def test_no_stray_row_or_second_candidate_leaves_a_file_valid(case, title, parting, data):
    check, rows, form, options = case
    labels = st.sampled_from(sorted({label for row in rows for label in row}))
    # Up to two labels may be a true size, and two or three may lengthen a sequence rightly.
    stray = st.lists(labels, min_size=3 + (rows is SEQUENCE), max_size=9).map(lambda row: [row])
    extra = form(data.draw(stray | st.just(rows) | st.just(rows[::-1])))
    parts = data.draw(st.permutations([form(rows), extra]))
    text = title + parting.join(parts) + "\n"
    assert not passes(check, text, **data.draw(st.sampled_from([{}, options])))


@pytest.mark.parametrize("parting", PARTINGS)
@pytest.mark.parametrize(("check", "rows", "form", "options"), CASES)
def test_lines_settle_it(check, rows, form, options, parting):
    above = form([row[::-1] for row in rows]) + parting
    first = above.count("\n") + 1
    lines = first, first + form(rows).count("\n")
    assert passes(check, above + form(rows) + parting + above, lines=lines, **options)


@pytest.mark.parametrize("check", [kind[0] for kind in KINDS])
@pytest.mark.parametrize(
    ("lines", "error", "message"),
    [
        ((0, 1), InputError, "counts from 1"),
        ((2, 1), InputError, "from the first line to the last"),
        ((1, 3), InputError, "there are 2 lines"),
        ("1-2", TypeError, "first, last"),
    ],
)
def test_bad_lines_are_refused(check, lines, error, message):
    with saved_as("0 1\n1 1\n") as path, pytest.raises(error, match=message):
        check(path, lines=lines)


@pytest.mark.parametrize(("check", "rows"), [kind[:2] for kind in KINDS])
def test_a_crash_is_no_answer(check, rows):
    text = between(" ")(rows) + '\nTraceback (most recent call last):\n  File "a.py", line 1\n'
    with saved_as(text) as path, pytest.raises(InputError, match=r"no .*crash"):
        check(path)


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
@pytest.mark.parametrize(("check", "rows"), [kind[:2] for kind in KINDS])
def test_any_documented_encoding_zipped_or_not(folder, check, rows, encoding):
    data = f"Meine schöne Lösung\r\n{between(' ')(rows)}\r\n".encode(encoding)
    (folder / "a.txt").write_bytes(data)
    (folder / "a.txt.gz").write_bytes(gzip.compress(data))
    assert check("a.txt")
    assert check("a.txt.gz")


@pytest.mark.parametrize("data", [b"1 1\n1 0\n", gzip.compress(b"1 1\n1 0\n", mtime=0)[:-9]])
def test_a_damaged_zip_is_refused(folder, data):
    (folder / "a.gz").write_bytes(data)
    with pytest.raises(InputError, match=r"cannot read a\.gz"):
        tromino.read("a.gz")


MANY = 200_000


@pytest.mark.parametrize(
    ("read", "text"),
    [
        (tromino.Region.read, lambda: "###\n" * MANY),
        (tromino.Region.read, lambda: "#" * 4 * MANY),
        (tromino.Region.read, lambda: "1,1\n" * MANY),
        (tromino.read, lambda: "###\n" * 2 * MANY),  # a board of under 2**20 cells is int64
        (tromino.read, lambda: "1 1 2 " * MANY),
        (tromino.read, lambda: json.dumps([[1, 1]] * MANY)),
        (tromino.read_holes, lambda: "1,2\n" * MANY),
        (tromino.read_holes, lambda: "".join(f"{i} {i}\n" for i in range(MANY))),
        (tromino.read_holes, lambda: json.dumps([[1, 2]] * MANY)),
        (debruijn.read, lambda: "0011" * MANY),
        (debruijn.read, lambda: "0\n1\n" * MANY),
        (debruijn.read, lambda: "10,11," * MANY),
        (debruijn.read, lambda: "red tan " * MANY),
        (debruijn.read_words, lambda: "XO-\n" * MANY),
        (lambda path: debruijn.read(path, grid=True), lambda: "011\n" * MANY),
    ],
)
def test_reading_takes_at_most_16_times_the_file(read, text):
    with saved_as(text()) as path:
        read(path)  # which loads the reader
        tracemalloc.start()
        try:
            read(path)
            assert tracemalloc.get_traced_memory()[1] <= 16 * path.stat().st_size
        finally:
            tracemalloc.stop()


def test_padding_that_will_not_fit_is_refused_beforehand(monkeypatch):
    monkeypatch.setattr(memory, "free_memory", lambda: 1 << 30)
    text = "# " + "#" * MANY + "\n" + "#\n" * MANY
    with saved_as(text) as path, pytest.raises(TooLargeError, match="padding 200001 lines"):
        tromino.Region.read(path)
