import hashlib
import io
import json
from itertools import product

import numpy as np
import pytest
from numpy.testing import assert_array_equal
from PIL import Image

from puzzlecore import InputError, OutputExistsError
from puzzlecore.debruijn import SpriteSheet, SpriteStrip

OWN = "O-OOX-O---X-XXX--OXO-XOXXOO"
COLOURS = {"-": (1, 2, 3), "X": (200, 0, 0), "O": (0, 0, 200)}


@pytest.mark.parametrize("linear", [False, True])
@pytest.mark.parametrize("sequence", [None, OWN, OWN + OWN[:2]])
def test_each_offset_shows_its_row_in_the_users_art(folder, sequence, linear):
    (folder / "art").mkdir()
    for name, colour in zip(["blank.png", "X.bmp", "o.PNG"], COLOURS.values(), strict=True):
        Image.new("RGB", (30, 30), colour).save(folder / "art" / name)
    strip = SpriteStrip("-XO", 3, sequence=sequence)
    strip.save("out", cell=10, art="art", linear=linear)

    image = Image.open(next(folder.glob("out/strip.*.png"))).convert("RGB")
    offsets = json.loads((folder / "out/offsets.json").read_text())["offsets"]
    assert image.size == (290 if linear else 270, 10)
    for row in map("".join, product("-XO", repeat=3)):
        assert offsets[row] == strip.offset(row)
        shown = [image.getpixel((10 * (offsets[row] + i) % image.width, 5)) for i in range(3)]
        assert shown == [COLOURS[symbol] for symbol in row]
    assert sequence is None or strip.sequence == OWN


@pytest.mark.parametrize("alphabet", ["-XO", '<"&', "-_. ", "αβ中文🙂\n", b"ab", 12])
def test_built_in_art_tells_all_symbols_apart(alphabet):
    strip = SpriteStrip(alphabet, 1)
    cells = np.split(np.array(strip.image(32)), len(strip.sequence), axis=1)
    assert len({cell.tobytes() for cell in cells}) == len(cells)


def test_art_from_a_mapping():
    art = {"a": Image.new("RGB", (4, 4), "red"), "b": Image.new("L", (9, 9), 0)}
    assert_array_equal(
        np.array(SpriteStrip("ab", 2).image(4, art=art))[0, ::4, 0], [255, 255, 0, 0]
    )


@pytest.mark.parametrize(
    ("sequence", "words"),
    [
        (OWN.replace("---", "—").replace("--", "–"), "word processor"),
        (OWN[:-1], "length of 27"),
        (OWN[::-1][1:] + "X", "occurred before"),
        (OWN + "XX", "occurred before"),
    ],
)
def test_a_faulty_strip_is_refused(sequence, words):
    with pytest.raises(InputError, match=words):
        SpriteStrip("-XO", 3, sequence=sequence)


def test_bad_rows_sizes_and_art(folder):
    for row in "XO", "XOZ":
        with pytest.raises(InputError, match="not a row of 3"):
            SpriteStrip().offset(row)
    with pytest.raises(InputError, match="65536 at most"):
        SpriteStrip("abc", 50)
    with pytest.raises(InputError, match=r"blank\.png"):
        SpriteStrip().save("out", art=folder)
    (folder / "blank.png").write_text("not a picture")
    with pytest.raises(InputError, match="cannot read the picture"):
        SpriteStrip().save("out", art=folder)
    assert not (folder / "out").exists()


def test_the_image_is_named_after_its_contents(folder):
    SpriteStrip().save(folder)
    [image] = folder.glob("*.png")
    assert image.name == f"strip.{hashlib.sha256(image.read_bytes()).hexdigest()[:12]}.png"
    assert json.loads((folder / "offsets.json").read_text())["image"] == image.name
    assert f'url("{image.name}")' in (folder / "strip.css").read_text()


def test_overwriting_removes_our_stale_files_and_no_others(folder):
    mine = {"sheet.png", "strip.old.png", "sheet.css"}
    for name in mine:
        (folder / name).write_text('a { background: url("sheet.png") }')
    for sprites, css in [
        (SpriteStrip(), "strip.css"),
        (SpriteStrip(), "strip.css"),
        (SpriteStrip(sequence=OWN), "strip.css"),
        (SpriteSheet("ab", (2, 2)), "sheet.css"),
        (SpriteStrip(), "strip.css"),
    ]:
        sprites.save(folder, overwrite=True)
        mine -= {css}
        image = json.loads((folder / "offsets.json").read_text())["image"]
        ours = {image, css, "offsets.json", "index.html"}
        assert {file.name for file in folder.iterdir()} == ours | mine


def test_overwriting_removes_an_image_without_a_hash_in_its_name(folder):
    (folder / "sheet.png").touch()
    (folder / "sheet.css").write_text(
        "/* Set --row and --col to a pair of numbers in offsets.json.\n */\n"
        '.sprite-block {\n  background-image: url("sheet.png?v=0123456789ab");\n}\n'
    )
    SpriteStrip().save(folder, overwrite=True)
    assert not list(folder.glob("sheet.*"))


def test_one_file_in_the_way_stops_them_all(folder):
    (folder / "index.html").write_text("mine")
    with pytest.raises(OutputExistsError):
        SpriteStrip().save(folder)
    assert [file.read_text() for file in folder.iterdir()] == ["mine"]


@pytest.mark.parametrize(
    "strip", [SpriteStrip(sequence=OWN), SpriteStrip(2, 3), SpriteStrip(b"ab", 2)]
)
def test_a_strip_has_a_repr_and_a_picture(strip):
    assert list(eval(repr(strip)).sequence) == list(strip.sequence)
    assert Image.open(io.BytesIO(strip._repr_png_())).size == (32 * len(strip.sequence), 32)


def test_a_long_strip_shows_as_a_short_line():
    strip = SpriteStrip(10, 4)
    assert (repr(strip), strip._repr_png_()) == (
        "<SpriteStrip of 10000 cells, for rows of 4>",
        None,
    )
