"""An overview fits its size, has no moiré, and loses no hole."""

import base64
from xml.etree import ElementTree

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from puzzlecore import InputError
from puzzlecore._grids.pictures import overview
from puzzlecore.tromino import Region, Tiling
from tests.tromino.test_picture import SVG, pixels

TINT, WHITE = 0x56B4E9, 0xFFFFFF


def dots(shape, places):
    wanted = np.full(shape, TINT)
    for row, col in places:
        wanted[max(0, row - 1) : row + 2, max(0, col - 1) : col + 2] = 0
    return wanted


@pytest.mark.parametrize(
    "shape", [(2, 3), (60, 33), (999, 1000), (2, 2**32 - 1), (2**32 - 1, 2**31)]
)
@pytest.mark.parametrize("max_side", [1, 7, 100, 181])
def test_any_board_fits(shape, max_side):
    picture = Tiling(shape).picture(max_side=max_side)
    assert max_side / 2 <= max(picture.size) <= max_side
    assert pixels(picture.png()).shape == picture.size[::-1]


def test_tiles_are_drawn_while_they_can_be_seen():
    tiling = Tiling(60)
    assert tiling.picture(max_side=180).png() == tiling.picture(cell=3).png()
    assert (pixels(tiling.picture(max_side=179).png()) == TINT).all()
    assert (pixels(tiling.picture(max_side=50, palette=["#123456"]).png()) == 0x123456).all()


def test_each_hole_of_a_huge_board_is_a_dot():
    holes = np.array([(0, 0), (2**31, 2**30), (2**32 - 1, 2**32 - 1), (10**9, 3 * 10**9)])
    region = Region.rectangle(2**32, holes)
    tiling = region.tile()
    assert_array_equal(pixels(tiling.picture(max_side=128).png()), dots((128, 128), holes >> 25))
    assert_array_equal(pixels(region._repr_png_()), dots((1024, 1024), holes >> 22))
    window = slice(2**31 - 5000, 2**31 + 5000), slice(2**30 - 900, 2**30 + 4100)
    assert_array_equal(
        pixels(tiling.picture(window, max_side=100).png()), dots((100, 50), [(50, 9)])
    )


def test_a_lone_hole_has_a_ring():
    tiling = Tiling(2**20, (2**19, 2**18))
    black = np.argwhere(pixels(tiling.picture(max_side=512).png()) == 0)
    assert len(black) > 100
    assert_allclose(black.mean(axis=0), (256, 128), atol=1)
    plain = tiling.picture(max_side=512, ring=False)
    assert_array_equal(pixels(plain.png()), dots((512, 512), [(256, 128)]))


@pytest.mark.parametrize("threads", [1, 3])
def test_a_map_shows_its_edge_its_gaps_and_what_a_cover_left(threads, monkeypatch):
    monkeypatch.setattr(overview, "_PIECE_CELLS", 250)
    mask = np.zeros((600, 600), bool)
    mask[:, :305] = True
    mask[100, 100], mask[101, 101:103], mask[400, 500] = False, False, True
    image = pixels(Region(mask).cover().picture(max_side=60, threads=threads).png())
    wanted = dots((60, 60), [])
    wanted[9:12, 9:12] = wanted[:, 31:] = WHITE
    wanted[39:42, 49:52] = 0
    assert_array_equal(np.delete(image, 30, 1), np.delete(wanted, 30, 1))
    assert ((image[:, 30] > TINT) & (image[:, 30] < WHITE)).all()


def test_many_holes_darken_their_own_blocks():
    holes = [(row, col) for row in range(5, 600, 20) for col in range(5, 600, 20)]
    image = pixels(Region.rectangle(600, holes).tile().picture(max_side=60).png())
    is_holed = np.zeros((60, 60), bool)
    is_holed[::2, ::2] = True
    assert_array_equal(image != TINT, is_holed)
    assert 0 < image[0, 0] % 256 < 0.7 * (TINT % 256)


def test_colours_are_averaged_over_each_block(monkeypatch):
    monkeypatch.setattr(overview, "_PIECE_CELLS", 50)
    tiling, window = Tiling(120).shuffle(seed=1), (slice(3, 110), slice(1, 119))
    palette = [(0, 0, 80 * missing) for missing in range(4)]
    picture = tiling.picture(window, max_side=24, colour_by="orientation", palette=palette)
    blues = tiling.codes[window] // 4 * 80
    means = [
        [blues[r : r + 5, c : c + 5].mean() for c in range(0, 118, 5)] for r in range(0, 107, 5)
    ]
    assert_array_equal(pixels(picture.png()), np.rint(means))


def test_an_svg_holds_the_png():
    picture = Tiling(2**32, (0, 0)).picture(max_side=64)
    source = ElementTree.fromstring(picture.svg()).find(f"{SVG}image").get("href")
    assert base64.b64decode(source.removeprefix("data:image/png;base64,")) == picture.png()


def test_a_small_region_shows_each_cell():
    for region, gap in (Region(["#.#", "###"]), WHITE), (Region.rectangle((2, 3), [(0, 1)]), 0):
        image = pixels(region._repr_png_())
        assert image[16::32, 16::32].tolist() == [[TINT, gap, TINT], [TINT] * 3]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"max_side": 0}, "max_side must be at least 1"),
        ({"cell": 2}, "give one"),
        ({"numbers": True}, "single tiles do not show"),
        ({"upto": 3}, "single tiles do not show"),
        ({"upto_level": 3}, "single tiles do not show"),
        ({"colour_by": "level"}, "16384x16384"),
    ],
)
def test_what_an_overview_cannot_show_is_refused(options, message):
    with pytest.raises(InputError, match=message):
        Tiling(2**32, (0, 0)).picture(**{"max_side": 100, **options})


def test_an_overview_is_not_animated(folder):
    with pytest.raises(InputError, match="single tiles do not show"):
        Tiling(600).save("a.gif", max_side=100)
