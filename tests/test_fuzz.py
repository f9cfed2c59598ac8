"""Whatever a reader is given, it answers or raises `InputError`.

For a long run: pytest tests/test_fuzz.py --hypothesis-profile=fuzz
"""

import io
from contextlib import suppress

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from puzzlecore import InputError, cube, debruijn, storage, tromino
from puzzlecore._io.decoding import decode
from puzzlecore.debruijn._formats.sequence_text import parse_sequence
from puzzlecore.tromino._formats.board_text import parse_board


def texts(*fragments):
    pieces = st.sampled_from(fragments)
    return st.lists(st.one_of(pieces, pieces, pieces, st.characters()), max_size=40).map("".join)


def files(*fragments):
    encodings = st.sampled_from(["utf-8", "utf-16", "utf-16-le", "cp1252"])
    return st.builds(str.encode, texts(*fragments), encodings, st.just("replace")) | st.binary()


SEPARATORS = [" ", " ", ",", ";", "\t", "\n", "\n", "\r", "[", "]", "(", ")", '"', "'", "...", "\0"]
MOVES = [*"RUFrxMmw234'()[],:-*/. \n’×\u200b", "//", "/*", "*/", "0", "99999999999999"]


@given(
    n=st.integers(1, 6),
    text=texts(*MOVES) | st.lists(st.sampled_from(MOVES), max_size=6).map("".join),
)
def test_moves(n, text):
    with suppress(InputError):
        algorithm = cube.Algorithm(text)
        turned = cube.Cube(n).apply(algorithm)
        assert cube.verify(turned)
        assert turned == cube.Cube(n).apply(str(algorithm))
        assert turned.apply(algorithm.inverse()) == cube.Cube(n)


@given(
    texts(*"URFDLBwrgyob \n\x1c\xa0")
    | st.sampled_from([1, 2, 3, 4])
    .flatmap(lambda n: st.permutations("URFDLB" * n * n))
    .map("".join)
)
def test_facelets(text):
    with suppress(InputError):
        state = cube.Cube.from_facelets(text)
        assert cube.verify(text) == cube.verify(state.apply("x x'"))


@given(files(*SEPARATORS, *"0112AB.-|{}", "1e99", "nan", "Title", "9" * 30, "np.int64(", "array("))
def test_board_files(data):
    with suppress(InputError):
        labels = parse_board(decode(data, "the file")).labels
        for numbered in False, True:
            verdict = tromino.verify(labels, numbered=numbered)
            assert labels.size % 3 != 2 if verdict else verdict.reason


@given(files(*SEPARATORS, *"0011ab–", "12", "-3", "red", "9" * 30), st.none() | st.integers(1, 70))
def test_sequence_files(data, n):
    with suppress(InputError):
        symbols, _ = parse_sequence(decode(data, "the file"))
        verdict = debruijn.verify(symbols, n)
        assert len(symbols) >= len(set(symbols)) ** (n or 1) if verdict else verdict.reason


@given(
    st.lists(st.tuples(st.integers(0, 190), st.sampled_from(b"\0\xff019-(),' OUVSf<>")), max_size=3)
)
def test_npy_files(tmp_path, changes):
    np.save(buffer := io.BytesIO(), tromino.tile(4, (0, 0)))
    data = bytearray(buffer.getvalue())
    for place, byte in changes:
        data[place] = byte
    (tmp_path / "a.npy").write_bytes(data)
    with suppress(InputError):
        verdict = tromino.verify(storage.load(tmp_path / "a.npy"))
        assert verdict or changes
