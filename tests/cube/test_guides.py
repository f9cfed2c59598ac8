"""Guides and sheets, read back from their drawings alone."""

import io
import pickle
import re
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image

from puzzlecore import InputError, TooLargeError, cube
from puzzlecore._draw.page import Figure, Page, Text
from puzzlecore.cube import Cube, reference

INKS = ["#ffffff", "#c41e3a", "#009e60", "#ffd500", "#ff7800", "#0051ba"]
FADED = ["#ffffff", "#e7a5b0", "#99d8bf", "#ffee99", "#ffc999", "#99b9e3"]
PLASTIC = "#181818"
# Where the axes through U, R and F point, in an isometric view from above their corner.
AXES = np.array([-1j, 0.866 + 0.5j, -0.866 + 0.5j])


def figures(page):
    """List each figure's texts, and its polygons with their colours in the order of drawing."""
    found = []
    for group in ElementTree.fromstring(page.svg()).findall("{*}g"):
        polygons = [
            (path.get("fill"), np.array(outline.split(), float).view(complex))
            for path in group.findall("{*}path[@fill]")
            for outline in re.findall("M([^z]*)z", path.get("d"))
        ]
        found.append(([text.text for text in group.findall("{*}text")], polygons))
    return found


def in_space(n):
    """Return the middles of the stickers of U, R and F, on a cube from 0 to 1 along each axis."""
    down, across = (np.indices((n, n)).reshape(2, -1) + 0.5) / n
    outside = np.ones(n * n)
    faces = (outside, across, down), (1 - down, outside, 1 - across), (1 - down, across, outside)
    return np.concatenate([np.transpose(face) for face in faces])


def are_round(point, polygons):
    return abs(np.angle((np.roll(polygons, 1, axis=1) - point) / (polygons - point)).sum(1)) > 1


def look_at(polygons, n):
    """Return the colours in view, which of them are bright, and a way to project onto the page."""
    backs = np.concatenate([points for fill, points in polygons if fill in (PLASTIC, "#a3a3a3")])
    side = np.ptp(backs.imag) / 2
    middle = complex(backs.real.min() + 0.866 * side, backs.imag.min() + side)
    inks, quads = map(np.array, zip(*(p for p in polygons if len(p[1]) == 4), strict=True))
    colours, bright = [], []
    for point in middle + side * in_space(n) @ AXES:
        fills = inks[are_round(point, quads)]
        bright.append(fills[-2] == PLASTIC)
        colours.append((INKS if bright[-1] else FADED).index(fills[-1]))
    return colours, np.array(bright), lambda points: middle + side * points @ AXES


def move_shown(polygons, n):
    """Do as a person would: turn the bright layers so that the arrow's tail follows its head."""
    _, bright, project = look_at(polygons, n)
    stickers, arrow = in_space(n), polygons[-1][1]
    tail, tip = (arrow[0] + arrow[-1]) / 2, arrow[len(arrow) // 2]
    ends = [np.argmin(abs(project(stickers) - end)) for end in (tail, tip)]
    assert bright[ends].all()
    normals = np.eye(3)[np.floor_divide(ends, n * n)]
    spin = np.cross(*normals)  # U, R and F run clockwise, so these axes are left-handed
    axis = int(abs(spin).argmax())
    layers = np.minimum(n - 1, (n * (1 - stickers[:, axis])).astype(int))
    turning = np.unique(layers[bright])
    assert (bright == np.isin(layers, turning)).all()
    amount = "2" if len(arrow) > 9 else "" if spin[axis] > 0 else "'"
    return " ".join(f"{layer + 1}{'URF'[axis]}{amount}" for layer in turning)


@pytest.mark.parametrize(
    ("n", "moves"),
    [
        (1, "x y' z2"),
        (2, "R U' F2 L D' B"),
        (3, "U R F D L B U' R' F' D' L' B' U2 L2 B2' M E' S2 x y' z r R3"),
        (4, "2F 2B' Rw2 2-3Dw 3Lw'"),
        (7, "3Bw 4R' 2D2 L"),
    ],
)
def test_following_the_arrows_makes_the_moves(n, moves):
    state = Cube(n).apply(start := cube.scramble(n, 12, seed=n))
    _, *steps, (_, result) = figures(cube.guide(state, moves))
    followed, told = reference.Cube(n).apply(start), state.copy()
    for number, ((texts, polygons), move) in enumerate(zip(steps, moves.split(), strict=True), 1):
        assert texts == [f"{number}.", move]
        assert look_at(polygons, n)[0] == told.stickers[: 3 * n * n].tolist()
        assert followed.apply(move_shown(polygons, n)).facelets() == told.apply(move).facelets()
    assert look_at(result, n)[0] == told.stickers[: 3 * n * n].tolist()


def test_a_guide_says_how_to_hold_the_cube_and_whether_it_ends_solved():
    state = Cube(3).apply("z2 R")
    heading, _, (last, _) = figures(cube.guide(state, "R'"))
    assert "yellow centre on top and the green centre facing you" in " ".join(heading[0])
    assert (last, figures(cube.guide(state, ""))[-1][0]) == (["Solved"], ["Result"])
    assert state == Cube(3).apply("z2 R")


@pytest.mark.parametrize(
    ("state", "scheme", "words"),
    [
        (Cube(3).apply("x2"), "japanese", "blue centre on top and the yellow centre"),
        (Cube(4).apply("R"), None, "green on top, yellow facing you and red on the right"),
        ("URFDLB", None, "white (U) centre on top"),
        ("YOGWRB", None, "yellow centre on top"),
        ("453126", "123456", "4 centre on top and the 3 centre"),
    ],
)
def test_the_hold_is_in_the_owners_colours(state, scheme, words):
    assert words in cube.hold(state, scheme=scheme)


def test_a_guide_is_drawn_in_its_scheme_or_with_a_key():
    _, (_, polygons) = figures(cube.guide(Cube(1), "", scheme="YOGWRB"))
    assert look_at(polygons, 1)[0] == [3, 4, 2]
    assert "2 is red" in " ".join(figures(cube.guide("123456", "", scheme="123456"))[0][0])


def test_the_png_shows_what_the_svg_does():
    page = cube.guide(cube.random_state(3, seed=1), "R")
    image = Image.open(io.BytesIO(page._repr_png_()))
    assert image.size == page.size
    corner = complex(*map(int, re.findall(r"translate\((\d+) (\d+)", page.svg())[-1]))
    colours, _, project = look_at(figures(page)[-1][1], 3)
    for colour, point in zip(colours, corner + project(in_space(3)), strict=True):
        assert "#" + bytes(image.getpixel((int(point.real), int(point.imag)))).hex() == INKS[colour]


@pytest.mark.parametrize("length", [0, 20, 21, 60, 600])
def test_a_guide_has_the_shape_of_a_sheet_of_paper(length):
    width, height = cube.guide(Cube(1), f"(x){length}").size
    assert 0.5 < height / width < 10 / 7.5  # US Letter, within margins of half an inch


def test_a_sheet_has_each_scramble_and_its_net():
    scrambles = [cube.scramble(4, seed=seed) for seed in range(3)]
    heading, *rows = figures(cube.Sheet(4, iter(scrambles), "YOGWRB"))
    assert "yellow on top and green facing you" in heading[0][0]
    inks = dict(zip((INKS[colour] for colour in (3, 4, 2, 0, 1, 5)), "URFDLB", strict=True))
    for number, (moves, (texts, polygons)) in enumerate(zip(scrambles, rows, strict=True), 1):
        assert " ".join(texts) == f"{number}. {moves}"
        stickers = sorted((p[0].imag, p[0].real, inks[ink]) for ink, p in polygons if ink in inks)
        assert [letter for *_, letter in stickers] == Cube(4).apply(moves).net().split()


def test_pages_survive_pickling():
    for page in cube.guide("YOGWRB", "x"), cube.Sheet(2, ["R"], "japanese"):
        assert pickle.loads(pickle.dumps(page)).svg() == page.svg()


def test_text_stays_text():
    figure = Figure(99, 99, [Text(9j, "<a>&amp;", 9)])
    assert figures(Page(figure, [figure]))[1][0] == ["<a>&amp;"]


@pytest.mark.parametrize(
    ("call", "error", "words"),
    [
        (lambda: cube.guide(Cube(8), "R"), TooLargeError, "order 7 at most"),
        (lambda: cube.guide(Cube(3), "(R U)1000000000000"), TooLargeError, "600 moves at most"),
        (lambda: cube.guide(Cube(2), "3R"), cube.NotationError, "layer 3"),
        (lambda: cube.guide("R U", Cube(3)), InputError, "look like moves"),
        (lambda: cube.Sheet(8, ["R"]), TooLargeError, "order 7 at most"),
        (lambda: cube.Sheet(3, []), InputError, "from 1 to 100"),
        (lambda: cube.Sheet(3, iter(str, None)), InputError, "from 1 to 100"),
        (lambda: cube.Sheet(3, "R U"), TypeError, "a list"),
    ],
)
def test_refusals(call, error, words):
    with pytest.raises(error, match=words):
        call()
