"""Colours that mean something, and divide and conquer a level at a time."""

import pickle
import re
from xml.etree import ElementTree

import numpy as np
import pytest
from numpy.testing import assert_array_equal
from PIL import Image, ImageSequence

from puzzlecore import InputError
from puzzlecore._grids.pictures import as_png
from puzzlecore.tromino import Region, Tiling, reference
from tests.support import cli
from tests.tromino import naive
from tests.tromino.test_picture import SVG, assert_colours_show_the_tiles, pixels

BLUES = [(0, 0, blue) for blue in range(1, 41)]  # so a pixel's value is its place, from 1
WHITE, RED, GREY = 0xFFFFFF, 0xE60023, 0xCDCDCD


def drawn(tiling, window=None, **options):
    return pixels(tiling.picture(window, cell=1, **options).png())


def levels_by_id(side, level=1):
    return [level, *levels_by_id(side // 2, level + 1) * 4] if side > 1 else []


def test_orientation_is_the_missing_corner():
    tiling = Tiling((13, 10), (4, 4)).shuffle(seed=1)
    codes = naive.codes_of(tiling.ids[:])
    wanted = np.where(codes, codes // 4 + 1, 0)
    assert_array_equal(drawn(tiling, colour_by="orientation", palette=BLUES), wanted)
    assert len(np.unique(drawn(tiling, colour_by="orientation"))) == 5


@pytest.mark.parametrize("side", [1, 2, 32])
def test_level_is_the_depth_of_the_recursion(side):
    hole = side // 3, side - 1
    levels = np.array([0, *levels_by_id(side)])[reference.tile(side, hole)]
    assert_array_equal(drawn(Tiling(side, hole), colour_by="level", palette=BLUES), levels)
    repeating = np.where(levels, 2 - levels % 2, 0)
    assert_array_equal(drawn(Tiling(side, hole), colour_by="level", palette=BLUES[:2]), repeating)


def test_levels_at_the_centre_of_the_largest_board():
    window = (slice(2**31 - 2, 2**31 + 2),) * 2
    levels = drawn(Tiling(2**32, (0, 0)), window, colour_by="level", palette=BLUES)
    assert levels[2:].tolist() == [[32, 1, 1, 32], [32, 32, 32, 32]]


@pytest.mark.parametrize("dtype", [np.int8, np.uint64, bool])
def test_integers_pick_from_the_palette(dtype):
    tiling, window = Tiling((7, 10), (2, 3)), (slice(1, 6), slice(2, 9))
    values = np.arange(-3, 20).astype(dtype)
    wanted = np.array([0, *(int(value) % 7 + 1 for value in values)])[tiling.ids[window]]
    assert_array_equal(drawn(tiling, window, colour_by=values, palette=BLUES[:7]), wanted)


def test_floats_are_spread_along_the_palette():
    tiling, palette = Tiling((2, 9)), [(0, 0, 0), (0, 0, 254)]

    def colours(values):
        image = drawn(tiling, colour_by=values, palette=palette)
        return [image[tiling.ids[:] == id][0] for id in range(1, 7)]

    assert colours([10, 137, 11, np.nan, np.inf, -np.inf]) == [0, 254, 2, GREY, 254, 0]
    assert colours([-1e308, 1e308] * 3) == [0, 254] * 3
    assert colours([5.0] * 6) == [0] * 6
    assert colours([np.nan] * 6) == [GREY] * 6


@pytest.mark.parametrize("tiling", [Tiling(16, (3, 5)), Tiling(18).shuffle(seed=1)], ids=repr)
def test_a_palette_keeps_neighbours_apart(tiling):
    image = drawn(tiling, palette=BLUES)
    assert_colours_show_the_tiles(image, tiling.ids[:])
    assert image.max() <= 8


def test_a_shape_keeps_its_paper_and_its_bare_cells():
    image = drawn(Region(["##.#", "#..."]).cover(), colour_by=[0], palette=BLUES)
    assert image.tolist() == [[1, 1, WHITE, 0], [1, WHITE, WHITE, WHITE]]


@pytest.mark.parametrize(
    "colour", ["teal", "#008080", (0, 128, 128), np.array([0, 0.502, 0.502, 1])], ids=str
)
def test_the_ways_to_write_a_colour(colour):
    picture = Tiling((2, 3)).picture(cell=1, colour_by=[0, 0], palette=[colour])
    assert (pixels(picture.png()) == 0x008080).all()
    assert 'fill="#008080"' in picture.svg()


def test_a_picture_keeps_the_values_that_it_was_given():
    values = np.arange(12)
    picture = Tiling(6).picture(colour_by=values, palette=BLUES, max_side=50)
    before = picture.png()
    values[:] = 0
    assert picture.png() == pickle.loads(pickle.dumps(picture)).png() == before


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"colour_by": "size"}, "must be neighbours, orientation, level"),
        ({"colour_by": "level"}, "only divide and conquer has levels"),
        ({"upto_level": 1}, "only divide and conquer has levels"),
        ({"colour_by": range(11)}, r"12 values, .* shape \(11,\)"),
        ({"colour_by": [1j] * 12}, "real numbers, not complex"),
        ({"colour_by": [[1], [2, 3]]}, "one row of numbers"),
        ({"palette": []}, "has no colours"),
        ({"palette": BLUES[:7]}, "needs 8 colours"),
        ({"palette": BLUES[:3], "colour_by": "orientation"}, "needs 4 colours"),
        ({"palette": BLUES * 7, "colour_by": range(12)}, "may have 250 colours, not 280"),
        ({"palette": ["blew"]}, "'blew' is not a colour"),
        ({"palette": ["rgb(300,0,0)"]}, "is not a colour"),
        ({"palette": [(0, 0, 256)]}, "integers from 0 to 255"),
        ({"palette": [(0, 0, 2.0)]}, "floats from 0 to 1"),
        ({"palette": [1, 2, 3]}, "1 is not a colour"),
    ],
)
def test_bad_colours(options, message):
    with pytest.raises(InputError, match=message):
        Tiling(6).picture(**options)


def test_only_pictures_take_colours(folder):
    for options in {"colour_by": "level"}, {"palette": BLUES}, {"max_side": 9}:
        with pytest.raises(InputError, match="are for pictures"):
            Tiling(6).save("a.npy", **options)
    with pytest.raises(InputError, match=r"save a \.gif"):
        Tiling(4, (0, 0)).save("a.png", by_level=True)
    with pytest.raises(TypeError, match="a list of colours, not str"):
        Tiling(6).picture(palette="viridis")
    assert not list(folder.iterdir())


@pytest.mark.parametrize(
    ("level", "lines"),
    [(0, []), (1, [8]), (2, [4, 8, 12]), (3, range(2, 16, 2)), (4, []), (99, [])],
)
@pytest.mark.parametrize("start", [0, 3, 4])
def test_the_first_levels_are_laid_between_their_lines(level, lines, start, monkeypatch):
    monkeypatch.setattr(as_png, "_BAND_PIXELS", 1000)
    window = slice(start, None), slice(start, None)
    picture = Tiling(16, (3, 6)).picture(window, cell=10, upto_level=level)
    image, lines = pixels(picture.png()), [line - start for line in lines if line > start]
    levels = np.array([0, *levels_by_id(16)])[reference.tile(16, (3, 6))][window]
    assert_array_equal(image[2::10, 2::10] == WHITE, levels > level)
    for axis in 0, 1:
        assert np.flatnonzero((image == RED).all(axis)[::10]).tolist() == lines
    paths = ElementTree.fromstring(picture.svg()).iter(f"{SVG}path")
    cuts = "".join(path.get("d") for path in paths if path.get("stroke") == f"#{RED:x}")
    for pattern in r"M0 (\d+)h", r"M(\d+) 0v":
        assert sorted({*map(int, re.findall(pattern, cuts))}) == lines


def test_an_animation_has_a_frame_for_each_level(folder):
    cli("tromino tile 16 --hole 3,6 --steps --by-level --colour-by level --cell 9 -o a.gif")
    with Image.open("a.gif") as gif:
        frames = [np.array(f.convert("RGB")) @ [65536, 256, 1] for f in ImageSequence.Iterator(gif)]
    assert len(frames) == 5
    for level, frame in enumerate(frames):
        picture = Tiling(16, (3, 6)).picture(cell=9, colour_by="level", upto_level=level)
        assert_array_equal(frame, pixels(picture.png()))
    assert "power of 2" in cli("tromino tile 6 --by-level -o b.gif", code=2).stderr


def test_the_command_reads_values_from_a_file(folder):
    np.save("values.npy", [1, 0])
    cli("tromino tile 2x3 --colour-by values.npy --cell 1 -o a.png --palette", "#000001, #000002")
    assert pixels((folder / "a.png").read_bytes()).tolist() == [[2, 2, 1], [2, 1, 1]]
    assert (
        "--colour-by needs" in cli("tromino tile 6 --colour-by values.npy -o b.png", code=2).stderr
    )
