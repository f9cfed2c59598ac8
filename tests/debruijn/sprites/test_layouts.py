"""Strips of some rows, folded strips, sheets, and the sizes of their images."""

import json
import pickle
from itertools import product

import numpy as np
import pytest
from numpy.testing import assert_array_equal
from PIL import Image

from puzzlecore import InputError
from puzzlecore.debruijn import SpriteSheet, SpriteStrip, reference
from puzzlecore.debruijn._sprites import picture

pytestmark = pytest.mark.filterwarnings("error")


def saved_views(sprites, folder, alphabet, **options):
    """Save with a grey for each symbol. Check the picture at each offset, and return those."""
    art = {symbol: Image.new("L", (4, 4), index) for index, symbol in enumerate(alphabet)}
    sprites.save(folder, cell=4, art=art, **options)
    facts, [image] = json.loads((folder / "offsets.json").read_text()), folder.glob("*.png")
    cells = np.array(list(alphabet))[np.array(Image.open(image).convert("L"))[::4, ::4]]
    assert list(cells.shape) == facts["shape"]
    rows, cols = facts["block"]
    for name, (row, col) in facts["offsets"].items():
        assert "".join(cells[row : row + rows, col : col + cols].flat) == name
    return facts["offsets"]


@pytest.mark.parametrize(
    ("alphabet", "block"),
    [
        ("-XO", (3, 3)),
        ("ab", (2, 2)),
        ("ab", (3, 2)),
        ("ab", (7, 1)),
        ("abc", (1, 4)),
        ("a", (2, 5)),
    ],
)
def test_a_sheet_shows_every_block(tmp_path, alphabet, block):
    sheet, (rows, cols) = SpriteSheet(alphabet, block), block
    offsets = saved_views(sheet, tmp_path, alphabet)
    assert set(offsets) == set(map("".join, product(alphabet, repeat=rows * cols)))
    name = max(offsets)
    assert (
        list(sheet.offset([name[i : i + cols] for i in range(0, len(name), cols)])) == offsets[name]
    )


def test_all_tic_tac_toe_boards_fit_in_8192_pixels():
    cells = SpriteSheet().layout()
    assert (cells.shape, picture.cell_side(cells, None)) == ((145, 148), 55)


def test_a_folded_strip_is_nearly_square_and_shows_every_row(tmp_path):
    strip = SpriteStrip("0123456789", 4)
    assert len(saved_views(strip, tmp_path, "0123456789", fold=True)) == 10_000
    assert strip.layout(fold=True).shape == (102, 102)


def test_long_strips_shrink_and_then_warn():
    assert SpriteStrip("ab", 7).image().size == (8192, 64)
    with pytest.warns(UserWarning, match="only 8 pixels wide.*`fold=True`"):
        assert SpriteStrip(10, 3).image().size == (8000, 8)
    with pytest.warns(UserWarning, match="40000 pixels long.*`fold=True`"):
        SpriteStrip(10, 4).image()
    with pytest.warns(UserWarning, match="12288 pixels long"):
        SpriteStrip("ab", 7).image(96)


def test_a_large_image_saved_with_a_palette_has_the_same_pixels(folder, monkeypatch):
    monkeypatch.setattr(picture, "_LARGE", 0)
    art = {"a": Image.new("RGBA", (4, 4), (9, 8, 7, 100)), "b": Image.new("RGB", (4, 2), "red")}
    SpriteStrip("ab", 3).save(folder, cell=8, art=art)
    with Image.open(next(folder.glob("strip.*.png"))) as saved:
        assert saved.mode == "P"
        assert_array_equal(saved.convert("RGBA"), SpriteStrip("ab", 3).image(8, art=art))


@pytest.mark.parametrize(
    "rows", [["XXO", "XO-", "O-X", "O--", "XO-"], ["XO-X"], ["-XO" * 20, "XO-" * 20], ["OO", "XX"]]
)
def test_a_strip_of_some_rows_is_the_shortest_in_either_form(tmp_path, rows):
    strip = SpriteStrip("-XO", len(rows[0]), rows=rows)
    assert len(strip.sequence) == reference.shortest_length(rows, cyclic=True)
    assert strip.layout(linear=True).size == reference.shortest_length(rows)
    assert all((strip.sequence * 30).startswith(row, strip.offset(row)) for row in rows)
    assert set(saved_views(strip, tmp_path, "-XO", fold=True)) == set(rows)
    for copy in pickle.loads(pickle.dumps(strip)), eval(repr(strip)):
        assert list(map(copy.offset, rows)) == list(map(strip.offset, rows))


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: SpriteStrip(rows=[]), "no rows"),
        (lambda: SpriteStrip(rows=["XO-", "XO"]), "'XO' is not a row of 3"),
        (lambda: SpriteStrip(rows=["XO-"]).offset("O-X"), "not one of the rows"),
        (lambda: SpriteStrip(rows=["XO-", "XXX"], sequence="XO-X"), "'XXX' is missing"),
        (lambda: SpriteSheet("-XO", (4, 4)), "65536 at most"),
    ],
)
def test_bad_rows_and_blocks(call, words):
    with pytest.raises(InputError, match=words):
        call()
