import unicodedata

import numpy as np
import pytest
from PIL import Image

from puzzlecore import InputError
from puzzlecore.debruijn import SpriteStrip

pytestmark = pytest.mark.filterwarnings("error")


def greys_shown(alphabet, art):
    return np.array(SpriteStrip(alphabet, 1).image(8, art=art))[4, 4::8, 0].tolist()


def draw(folder, **greys):
    for stem, grey in greys.items():
        Image.new("L", (8, 8), grey).save(folder / f"{stem}.png")


def test_16_bit_greys_keep_their_shade_and_their_transparency(folder):
    Image.fromarray(np.full((8, 8), 0x4000, np.uint16)).save("a.png")
    Image.fromarray(np.full((8, 8), 0xC000, np.uint16)).save("b.png", transparency=0xC000)
    image = SpriteStrip("ab", 1).image(8, art=folder)
    assert (image.getpixel((4, 4)), image.getpixel((12, 4))[3]) == ((64, 64, 64, 255), 0)


def test_names_match_in_any_case_and_form_of_accent(folder):
    apart = unicodedata.normalize("NFD", "é")
    draw(folder, Blank=10, **{apart: 20, unicodedata.normalize("NFD", "Ñ"): 30, "u+003c": 40})
    assert greys_shown("-éñ<", folder) == [10, 20, 30, 40]
    draw(folder, Face=50, è=60)
    assert greys_shown(["face", unicodedata.normalize("NFD", "è")], folder) == [50, 60]


def test_one_symbols_file_is_not_taken_for_its_other_case(folder):
    draw(folder, x=10)
    with pytest.raises(InputError, match="no picture for 'X'"):
        greys_shown("xX", folder)
    draw(folder, **{"U+0058": 20})
    assert greys_shown("xX", folder) == [10, 20]


def test_symbols_that_share_a_picture_get_a_warning(folder):
    draw(folder, blank=10, a=20, b=20)
    for alphabet in "-_", "ab":
        with pytest.warns(UserWarning, match=f"'{alphabet[0]}' and '{alphabet[1]}' have the same"):
            greys_shown(alphabet, folder)


@pytest.mark.parametrize(
    "alphabet", ["xXoO-", ["face", "a house", "-_", "中文", "中字", "x" * 500]]
)
def test_built_in_art_tells_cases_and_words_apart(alphabet):
    cells = np.split(np.array(SpriteStrip(alphabet, 1).image(64)), len(alphabet), axis=1)
    assert len({cell.tobytes() for cell in cells}) == len(alphabet)


@pytest.mark.parametrize("cell", [32, 96])
@pytest.mark.parametrize("word", ["DOWN", "WWW", "WW", "W", "iiii", "ЖЖЖ", "MMMMMMMM", "\x01"])
def test_a_word_fills_its_cell_and_stays_inside(word, cell):
    greys = np.array(SpriteStrip([word], 1).image(cell).convert("L"))[2:-2, 2:-2]
    ink = greys < greys[0, 0] - 30
    assert ink.sum() == ink[1:-1, 1:-1].sum()
    assert np.ptp(np.flatnonzero(ink.any(axis=0))) > 0.4 * cell
