import io
from collections import Counter
from xml.etree import ElementTree

import pytest
from PIL import Image

from puzzlecore import InputError
from puzzlecore.cube import Cube, scramble

COLOURS = {
    (255, 255, 255): "U",
    (196, 30, 58): "R",
    (0, 158, 96): "F",
    (255, 213, 0): "D",
    (255, 120, 0): "L",
    (0, 81, 186): "B",
}


def drawn(cube, view):
    return Image.open(io.BytesIO(cube.picture(view, cell=40).png())).convert("RGB")


def test_the_net_as_text():
    assert str(Cube(2).apply("R")).split("\n") == [
        "     U F",
        "     U F",
        "L L  F D  R R  U B",
        "L L  F D  R R  U B",
        "     D B",
        "     D B",
    ]


def test_the_net_shows_every_sticker_in_its_place():
    cube = Cube(3).apply(scramble(3, seed=1))
    image = drawn(cube, "net")
    letters = [
        COLOURS[image.getpixel((25 + 125 * x + 40 * col, 25 + 125 * y + 40 * row))]
        for x, y in [(1, 0), (2, 1), (1, 1), (1, 2), (0, 1), (3, 1)]
        for row in range(3)
        for col in range(3)
    ]
    assert "".join(letters) == cube.facelets()


@pytest.mark.parametrize("seed", range(4))
def test_the_3d_view_shows_the_corners_of_three_faces(seed):
    cube = Cube(3).apply(scramble(3, seed=seed))
    image = drawn(cube, "3d")
    x, y = image.width // 2, image.height // 2
    nearest = {8: (x, y - 20), 9: (x + 17, y + 10), 20: (x - 17, y + 10)}
    leftmost = {6: (x - 69, y - 60), 18: (x - 87, y - 30), 15: (x + 17, y + 90)}
    for index, point in (nearest | leftmost).items():
        assert COLOURS[image.getpixel(point)] == cube.facelets()[index]


@pytest.mark.parametrize(("view", "shown"), [("net", 96), ("3d", 48)])
def test_svg_has_a_square_for_each_sticker(view, shown):
    cube = Cube(4).apply(scramble(4, seed=2))
    counts = Counter()
    for path in ElementTree.fromstring(cube.picture(view).svg()).iter(
        "{http://www.w3.org/2000/svg}path"
    ):
        counts[COLOURS[tuple(bytes.fromhex(path.get("fill")[1:]))]] += path.get("d").count("M")
    assert counts == Counter(cube.facelets()[:shown])


def test_pictures_past_their_limits_are_refused():
    with pytest.raises(InputError, match=r"save a \.png"):
        Cube(201).picture().svg()
    with pytest.raises(InputError, match="net"):
        Cube(3).picture("side")


def test_a_picture_says_what_it_is():
    assert repr(Cube(2).picture(cell=12)) == "<Picture of a cube of order 2 (net): 106 x 80 pixels>"
