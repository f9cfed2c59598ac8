import json

import pytest

from puzzlecore import InputError, cube
from puzzlecore.cube import Cube

STATE = cube.random_state(3, seed=1)
COLOURED = STATE.facelets().translate(str.maketrans("URFDLB", "WRGYOB"))
FACES = {face: COLOURED[9 * i : 9 * i + 9] for i, face in enumerate("URFDLB")}
WORDS = dict(zip("URFDLB", ["Up", "right face", "FRONT", "bottom", "Left", "back"], strict=True))
LINES = "".join(f"{face}: {FACES[face]}\n" for face in "FBUDLR")


@pytest.mark.parametrize(
    "text",
    [
        LINES,
        LINES.lower().replace("\n", "\r\n"),
        LINES.replace(": ", "=").replace("\n", ", "),
        LINES.replace(": ", "\xa0:\t"),
        "".join(f"{WORDS[f]}:\n{s[:3]}\n{s[3:6]}\n{s[6:]}\n\n" for f, s in sorted(FACES.items())),
        json.dumps({face: list(letters) for face, letters in FACES.items()}, sort_keys=True),
        repr(FACES),
        "/".join(FACES.values()),
    ],
)
def test_faces_may_be_labelled_and_then_come_in_any_order(text):
    assert Cube.from_facelets(text) == STATE


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (LINES.replace("B:", "F:"), "the front face (F) is given twice"),
        (LINES.replace("B:", ""), "there is no B"),
        (LINES.replace("U:", "white:"), "the label 'white' names no face"),
        ("My cube\n" + LINES, "'My cube' comes before"),
        (LINES.replace("D: ", "D: W"), "the bottom face has 10, not 9"),
        (" ".join(FACES.values())[:-1], "the back face has 8, not 9"),
        ("\n".join(map(" ".join, FACES.values()))[1:], "the top face has 8, not 9"),
        ("Q" + COLOURED[1:], "facelet 1 (top face, top left) is 'Q'"),
        (LINES[:5] + "0" + LINES[6:], "facelet 21 (front face, top right) is '0'"),
        (COLOURED[:53] + "U", "facelet 54 (back face, bottom right) is 'U': do not mix"),
        (Cube(3).net().replace("L", "?", 1), "facelet 37 (left face, top left) is '?'"),
        ("WWQ", "facelet 3 is 'Q'"),
    ],
)
def test_a_fault_is_placed_as_in_the_manuals_diagram(text, words):
    with pytest.raises(InputError) as error:
        Cube.from_facelets(text)
    assert words in str(error.value)


def test_labels_leave_no_order_to_choose():
    with pytest.raises(InputError, match="leave out `faces=`"):
        Cube.from_facelets(LINES, faces="ULFRBD")


@pytest.mark.parametrize("gap", ["", " ", ","])
def test_digits_need_a_scheme_and_are_not_taken_for_moves(gap):
    digits = gap.join(COLOURED.translate(str.maketrans("WRGYOB", "012345")))
    assert Cube.from_facelets(digits, scheme="012345") == STATE
    with pytest.raises(InputError, match=r"list the digits .* `scheme='123456'`$"):
        Cube.from_facelets(digits)
