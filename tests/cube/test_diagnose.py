import re

import numpy as np
import pytest

from puzzlecore import InputError, TooLargeError, cube
from puzzlecore.cube import Cube, diagnose, verify
from tests.cube.test_checks import in_order, tampered

NAMES = ["top", "right", "front", "bottom", "left", "back"]
COLOURS = ["white", "red", "green", "yellow", "orange", "blue"]
URF = [("U", -1, -1), ("R", 0, 0), ("F", 0, -1)]  # clockwise


def typed(faces):
    return "".join("WRGYOB"[colour] for colour in np.ravel(faces))


def trials(n, count):
    """Yield random cubes, held in any way, each with a copy to spoil and a generator."""
    rng = np.random.default_rng(n)
    for _ in range(count):
        state = cube.random_state(n, seed=rng).apply("x{} y{}".format(*rng.integers(4, size=2)))
        faces = state.stickers.reshape(6, n, n)
        yield typed(faces), faces, rng


def the_repair(faces, true, among=None):
    repairs = diagnose(typed(faces))
    assert all(verify(repair.facelets) for repair in repairs)
    [repair] = [repair for repair in repairs[:among] if repair.facelets == true]
    return repair.description


@pytest.mark.parametrize("n", range(1, 8))
def test_a_wrong_sticker_is_found_and_named(n):
    for true, faces, rng in trials(n, 60):
        place = int(rng.integers(faces.size))
        right = faces.flat[place]
        faces.flat[place] = wrong = (right + rng.integers(1, 6)) % 6
        words = the_repair(faces, true, among=1 if n <= 3 else 5)
        assert words.startswith(f"on the {NAMES[place // n**2]} face, ")
        assert words.endswith(f"{COLOURS[right]}, not {COLOURS[wrong]} (sticker {place + 1})")
        assert re.search(rf"(sticker|or) {place + 1}\b", verify(typed(faces)).hint)


@pytest.mark.parametrize("n", [2, 3, 4, 5])
def test_no_repair_of_one_sticker_is_missed(n):
    for _, faces, rng in trials(n, 4):
        faces.flat[rng.integers(faces.size)] += 1
        text = typed(faces % 6)
        [scarce] = [letter for letter in "WRGYOB" if text.count(letter) < n * n]
        changed = (text[:place] + scarce + text[place + 1 :] for place in range(len(text)))
        assert {repair.facelets for repair in diagnose(text)} == set(filter(verify, changed))


@pytest.mark.parametrize(
    ("n", "place", "words"),
    [
        (2, 2, "top face, the bottom left sticker"),
        (3, 20, "front face, the top right sticker"),
        (3, 39, "left face, the middle left sticker"),
        (3, 49, "back face, the centre sticker"),
        (4, 19, "right face, the sticker in row 1, column 4"),
    ],
)
def test_places_have_a_persons_names(n, place, words):
    stickers = Cube(n).stickers
    stickers[place] = 3
    assert words in diagnose(stickers)[0].description


@pytest.mark.parametrize("n", range(2, 8))
def test_two_swapped_stickers_are_found(n):
    for true, faces, rng in trials(n, 25):
        pair = np.sort(rng.choice(faces.size, 2, replace=False))
        faces.flat[pair] = faces.flat[pair[::-1]]
        if not verify(faces):
            words = the_repair(faces, true)
            numbers = [int(number) - 1 for number in re.findall(r"(\d+) \(", words)]
            # A swap within a piece flips it, and on a 2x2x2 one across a face mirrors that.
            assert numbers == pair.tolist() or re.search("flip|exchange|mirrored", words)


@pytest.mark.parametrize("n", range(2, 8))
@pytest.mark.parametrize(
    ("misread", "words"),
    [
        (lambda face: face[::-1, ::-1], "upside down"),
        (lambda face: face[::-1].T, "sideways (turned clockwise)"),
        (lambda face: face.T[::-1], "sideways (turned anticlockwise)"),
        (lambda face: face[:, ::-1], "mirrored, from right to left"),
        (lambda face: face[::-1], "mirrored, from bottom to top"),
        (lambda face: face.T, "mirrored, column by column"),
    ],
)
def test_a_misread_face_is_found(n, misread, words):
    for face, (true, faces, _) in enumerate(trials(n, 6)):
        faces[face] = misread(faces[face].copy())
        if typed(faces) != true:
            description = the_repair(faces, true, among=3)
            assert description.startswith(f"the {NAMES[face]} face was probably read")
            assert words in description or n == 2  # whose faces often have a symmetry


@pytest.mark.parametrize("n", [2, 3, 4, 7])
def test_slips_of_two_faces(n):
    [(true, faces, _)] = trials(n, 1)
    exchanged = faces[[0, 4, 2, 3, 1, 5]]
    assert the_repair(exchanged, true, 1) == "the right and left faces are probably exchanged"
    assert "`faces='ULFDRB'`" in verify(typed(exchanged)).hint
    faces[[0, 3]] = faces[[0, 3], ::-1, ::-1]
    assert re.match("the top face .* upside down, and the bottom up", the_repair(faces, true, 1))


@pytest.mark.parametrize(
    ("n", "cycles", "words"),
    [
        (2, [URF], "twist the top front right corner anticlockwise"),
        (4, [URF[::-1]], "twist the top front right corner clockwise"),
        (3, [[("D", 2, 1), ("B", 2, 1)]], "flip the bottom back edge"),
        (5, [[("F", 0, 2), ("R", 0, 2)]], "exchange the top right and top front edges"),
    ],
)
def test_a_piece_that_was_moved_by_force(n, cycles, words):
    forced = tampered(n, *cycles)
    assert words in the_repair(forced, typed(Cube(n)), among=1)
    assert words.split()[0] in verify(forced.apply(cube.scramble(n, seed=1))).hint


def test_a_repair_is_written_as_the_cube_was():
    state = cube.random_state(3, seed=1)
    true = in_order(state, "ULFRBD").translate(str.maketrans("URFDLB", "123456"))
    [repair] = diagnose(true[:9] + "6" + true[10:], faces="ulfrbd", scheme="123456")
    assert repair.facelets == true
    assert repair.description.endswith(f"probably {true[9]}, not 6 (sticker 37)")


def test_there_may_be_nothing_to_say():
    assert diagnose(cube.random_state(4, seed=1)) == diagnose("W" * 54) == []
    large = tampered(21, URF)
    assert (verify(large).valid, verify(large).hint) == (False, "")
    with pytest.raises(TooLargeError, match="up to order 20"):
        diagnose(large)


@pytest.mark.parametrize("form", [str, Cube.from_facelets])
def test_solve_names_the_slip_and_does_not_repair_it(form):
    with pytest.raises(InputError, match="front face, the top right sticker is probably green"):
        cube.solve(form("WWWW RRRR GYGG YYYY OOOO BBBB"))
