"""Alphabets of words, FASTA and `write`."""

import pickle

import numpy as np
import pytest

from puzzlecore import InputError, OutputExistsError, debruijn, storage
from puzzlecore.debruijn import DeBruijnSequence
from puzzlecore.debruijn._formats import writing

WORDS = ["face", "house", "car"]


def test_an_alphabet_of_words_gives_lists():
    sequence = DeBruijnSequence(WORDS, 2)
    assert debruijn.generate(WORDS, 2) == [WORDS[i] for i in debruijn.reference.generate(3, 2)]
    assert sequence.window(sequence.find(["car", "face"])) == ["car", "face"]
    assert DeBruijnSequence(np.array(WORDS), 2) == sequence
    assert sequence.find(["car", "dog"]) == -1
    assert list(debruijn.lyndon_words(WORDS[:2], 2)) == [["face", "house"]]
    assert pickle.loads(pickle.dumps(sequence)) == sequence == DeBruijnSequence(tuple(WORDS), 2)
    assert "['car'] is missing" in debruijn.verify(WORDS[:2], 1, alphabet=WORDS).reason


@pytest.mark.parametrize(
    ("call", "error", "words"),
    [
        (lambda: debruijn.generate([], 2), InputError, "empty"),
        (lambda: debruijn.generate(["a", "a"], 2), InputError, "repeats 'a'"),
        (lambda: debruijn.generate(["a", ""], 2), InputError, "cannot be a word"),
        (lambda: debruijn.generate(["a", "b\nc"], 2), InputError, "cannot be a word"),
        (lambda: debruijn.generate([1, 2], 2), TypeError, "must be str"),
        (lambda: DeBruijnSequence(WORDS, 2).find("car"), TypeError, "a list of words"),
        (lambda: debruijn.verify("ab", alphabet=["a", "b"]), TypeError, "a list of them"),
        (lambda: DeBruijnSequence(WORDS, 2).save("a.fa"), InputError, "one character"),
        (lambda: DeBruijnSequence("a>", 2).save("a.fa"), InputError, "one character"),
        (lambda: debruijn.write("ab", "a.fa", title="x\ny"), InputError, "one line"),
        (lambda: debruijn.write("abx", "a.txt", alphabet="ab"), InputError, "'x' is not in"),
        (lambda: debruijn.write([0, -1], "a.txt"), InputError, "-1 is not in"),
        (lambda: debruijn.write(["a", 1], "a.txt"), TypeError, "must be str"),
        (lambda: debruijn.write(DeBruijnSequence(2, 2), "a.txt"), TypeError, "text, a list or"),
        (lambda: debruijn.write("a\ud800", "a.txt"), InputError, "UTF-8 has no"),
        (lambda: debruijn.Torus(["a", "\udcff"], (1, 3)).save("a.txt"), InputError, "UTF-8 has no"),
        (lambda: debruijn.write("ab", "a.txt", title="x"), InputError, "only FASTA"),
        (lambda: debruijn.write("ab", "a.fa", wrap=-1), InputError, "at least 0"),
        (lambda: DeBruijnSequence(2, 2).save("a.npy", newline=False), InputError, "only plain"),
        (lambda: debruijn.write("", "a.txt"), InputError, "empty"),
    ],
)
def test_bad_words_and_files(folder, call, error, words):
    with pytest.raises(error, match=words):
        call()
    assert not list(folder.iterdir())


@pytest.mark.parametrize(
    "words",
    [
        WORDS,
        ["happy face", "happy", "face"],
        ["a,b", "c;d", "it's"],
        ["1", "01", "10"],
        ["é", "中"],
    ],
)
def test_words_read_back(folder, monkeypatch, words):
    monkeypatch.setattr(writing, "BAND_SYMBOLS", 4)
    DeBruijnSequence(words, 3).save("a.txt")
    found = debruijn.read("a.txt", alphabet=words)
    assert list(found.symbols) == debruijn.generate(words, 3)
    assert debruijn.verify(found)


@pytest.mark.parametrize(("alphabet", "length"), [("ACGT", 1024), ("-XO", 240), (b"ab", 8)])
def test_fasta_has_a_title_and_lines_of_60(folder, monkeypatch, alphabet, length):
    monkeypatch.setattr(writing, "BAND_SYMBOLS", 130)
    sequence = DeBruijnSequence(alphabet, 5, length=length)
    sequence.save("a.fa")
    title, *lines, last, end = (folder / "a.fa").read_text().split("\n")
    assert title.startswith(">B(4,5)" if length == 4**5 else f">de Bruijn cycle cut to {length}")
    assert ({len(line) for line in lines} <= {60}, 0 < len(last) <= 60, end) == (True, True, "")
    found = debruijn.read("a.fa")
    assert found.symbols == "".join(lines) + last
    assert debruijn.verify(found, partial=True)
    assert [ord(c) for c in found.symbols] == [
        ord(alphabet[i : i + 1]) for i in sequence.stretch(0, length + 4)[:].tolist()
    ]


@pytest.mark.parametrize("name", ["a.txt", "a.npy", "a.zarr"])
@pytest.mark.parametrize("alphabet", [3, 12, "TGA", b"xy", WORDS])
def test_write_saves_what_save_does(folder, alphabet, name):
    debruijn.write(debruijn.generate(alphabet, 2), name, alphabet=alphabet)
    DeBruijnSequence(alphabet, 2).save(f"b{name}")
    assert list(debruijn.read(name).symbols) == list(debruijn.read(f"b{name}").symbols)


@pytest.mark.parametrize(
    ("sequence", "options", "letters"),
    [
        ("AAACACCC", {}, "AAACACCCAA"),
        ("AAACACCC", {"wrap": 0}, "AAACACCC"),
        ("AAACCCCC", {}, "AAACCCCC"),
        ("AACACC", {"wrap": 2}, "AACACCAA"),
        (debruijn.shortest(["AAC", "ACC"]), {}, "AACC"),
        (debruijn.shortest(["AAAA"], cyclic=True), {}, "AAAA"),
    ],
)
def test_write_makes_a_cycle_linear_for_fasta(folder, sequence, options, letters):
    debruijn.write(sequence, "a.fa", **options)
    assert (folder / "a.fa").read_text() == f">sequence\n{letters}\n"


def test_a_given_length_holds_in_fasta_too(folder):
    DeBruijnSequence("AC", 3).save("a.fa", start=2, length=4)
    assert (folder / "a.fa").read_text().endswith("\nACAC\n")


def test_write_with_its_arguments_swapped(folder):
    with pytest.raises(TypeError, match="PathLike"):
        debruijn.write("a.zarr", debruijn.generate(2, 3))


def test_a_store_knows_a_listed_sequence_by_its_contents(folder):
    for _ in range(2):
        debruijn.write(debruijn.sample(2, 6, seed=1), "a.zarr")
    with pytest.raises(OutputExistsError):
        debruijn.write(debruijn.sample(2, 6, seed=2), "a.zarr")
    assert debruijn.verify(storage.load("a.zarr"))
