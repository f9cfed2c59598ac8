import io
import re
from itertools import combinations, product
from xml.etree import ElementTree

import numpy as np
import pytest
from numpy.testing import assert_array_equal
from PIL import Image

from puzzlecore import InputError, OutputExistsError
from puzzlecore._grids.pictures import as_png
from puzzlecore._grids.pictures.style import PALETTE, Mark
from puzzlecore.tromino import Tiling, is_tileable, reference
from tests.tromino import naive

SVG = "{http://www.w3.org/2000/svg}"


def pixels(png):
    """Decode with Pillow, to one integer per pixel."""
    return np.array(Image.open(io.BytesIO(png)).convert("RGB")).astype(int) @ [65536, 256, 1]


def assert_colours_show_the_tiles(colours, ids):
    assert_array_equal(colours[1:] == colours[:-1], ids[1:] == ids[:-1])
    assert_array_equal(colours[:, 1:] == colours[:, :-1], ids[:, 1:] == ids[:, :-1])
    assert_array_equal(colours == 0, ids == 0)  # black


@pytest.mark.parametrize("size", [(16, 16), (7, 10), (17, 14), (5, 14), (15, 13), (2, 9)])
def test_neighbouring_tiles_differ_for_every_hole(size):
    for hole in [None, *product(*map(range, size))]:
        if is_tileable(size, hole):
            tiling = Tiling(size, hole)
            assert_colours_show_the_tiles(pixels(tiling.picture(cell=1).png()), tiling.ids[:])


@pytest.mark.parametrize("size", [2**32, (2**32 - 3, 2**32)])
def test_a_window_of_a_huge_board_streamed_in_bands(size, monkeypatch):
    monkeypatch.setattr(as_png, "_BAND_PIXELS", 1000)
    tiling = Tiling(size, (10**9, 10**9))
    window = (slice(10**9 - 33, 10**9 + 70), slice(10**9 - 5, 10**9 + 96))
    colours = pixels(tiling.picture(window, cell=1, threads=3).png())
    assert_colours_show_the_tiles(colours, tiling.ids[window])


def test_outlines_run_between_tiles_and_not_through_them():
    ids = np.array(reference.tile((7, 10), (2, 3)))
    image = pixels(Tiling((7, 10), (2, 3)).picture(cell=20).png())
    is_dark = np.isin(image, [0, 0x282828])
    assert_array_equal(is_dark[10::20, 19:-1:20], ids[:, 1:] != ids[:, :-1])
    assert_array_equal(is_dark[19:-1:20, 10::20], ids[1:] != ids[:-1])
    assert_colours_show_the_tiles(image[4::20, 4::20], ids)


def test_numbers_are_drawn_once_on_each_tile():
    tiling = Tiling(8, (1, 2))
    plain, numbered = (pixels(tiling.picture(numbers=n).png()) for n in (False, True))
    inked = (plain != numbered).reshape(8, 32, 8, 32).any(axis=(1, 3))
    assert sorted(tiling.ids[:][inked]) == list(range(1, 22))
    texts = ElementTree.fromstring(tiling.picture(numbers=True).svg()).iter(f"{SVG}text")
    assert sorted(int(text.text) for text in texts) == list(range(1, 22))


def test_svg_paths_enclose_exactly_the_tiles():
    def enclosed(path):
        x, y = map(int, re.match(r"(-?\d+) (-?\d+)", path).groups())
        x += "m1 0" in path
        first, walls = y, []
        for direction, step in re.findall(r"([hv])(-?\d)", path):
            if direction == "v":
                walls.append((x, *sorted((y, y + int(step)))))
            x, y = (x + int(step), y) if direction == "h" else (x, y + int(step))
        walls.append((x, *sorted((y, first))))
        cells = product(range(7), range(10))
        return [(r, c) for r, c in cells if sum(w <= c and a <= r < b for w, a, b in walls) % 2]

    root = ElementTree.fromstring(Tiling((7, 10), (2, 3)).picture().svg())
    tiles = [enclosed(d) for path in root.iter(f"{SVG}path") for d in path.get("d").split("M")[1:]]
    hole = root.find(f"{SVG}rect")
    tiles.append([(int(hole.get("y")), int(hole.get("x")))])
    assert sorted(tiles) == naive.groups(reference.tile((7, 10), (2, 3)))


@pytest.mark.parametrize(
    "vision",  # Viénot, Brettel and Mollon's simulations, on linear RGB
    [
        np.eye(3),
        [[0.11238, 0.88762, 0], [0.11238, 0.88762, 0], [0.00401, -0.00401, 1]],
        [[0.29275, 0.70725, 0], [0.29275, 0.70725, 0], [-0.02234, 0.02234, 1]],
    ],
    ids=["full", "protanopia", "deuteranopia"],
)
def test_the_colours_stay_apart_for_colour_blind_readers(vision):
    colours = np.array([*PALETTE, Mark.HOLE.colour])
    seen = 255 * np.clip((colours / 255) ** 2.2 @ np.transpose(vision), 0, 1) ** (1 / 2.2)
    assert min(np.linalg.norm(a - b) for a, b in combinations(seen, 2)) > 40


def test_jupyter_shows_any_tiling_with_its_hole():
    for tiling in Tiling(8, (1, 1)), Tiling(2**32, (2**32 - 1, 12345)):
        assert (pixels(tiling._repr_png_()) == 0).any()


def test_what_cannot_be_drawn_is_refused_and_leaves_no_file(folder):
    huge = Tiling(2**32, (0, 0))
    with pytest.raises(InputError, match=r"save a \.png, or choose a `window=`"):
        Tiling(1024, (0, 0)).picture().save("board.svg")
    with pytest.raises(InputError, match="past the limit"):
        huge.picture().save("board.png")
    with pytest.raises(InputError, match="numbers do not fit"):
        huge.picture(cell=20, numbers=True)
    with pytest.raises(InputError, match="no cells"):
        huge.picture((slice(5, 5), slice(None)))
    with pytest.raises(InputError, match=r"\.png, \.svg"):
        Tiling(2, (0, 0)).picture().save("board.jpg")
    assert list(folder.iterdir()) == []


def test_saving_replaces_a_file_only_when_told(folder):
    drawing = Tiling(4, (0, 0)).picture()
    (folder / "a.png").write_text("mine")
    with pytest.raises(OutputExistsError):
        drawing.save("a.png")
    drawing.save("a.png", overwrite=True)
    assert (folder / "a.png").read_bytes() == drawing.png()
