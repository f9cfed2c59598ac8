"""Colours, faces and stickers, in the words of a person who holds the cube."""

from puzzlecore.cube._geometry import FACES

FACE_NAMES = ("top", "right", "front", "bottom", "left", "back")
COLOUR_NAMES = {"W": "white", "R": "red", "G": "green", "Y": "yellow", "O": "orange", "B": "blue"}


def colour_names(letters: str) -> list[str]:
    """Name the colours 0 to 5, for somebody who wrote them with these letters.

    >>> [colour_names(letters)[0] for letters in ("YOGWRB", "URFDLB", "123456")]
    ['yellow', 'white (U)', '1']
    """
    if letters == FACES:
        return [f"{name} ({face})" for name, face in zip(COLOUR_NAMES.values(), FACES, strict=True)]
    if set(letters) == set(COLOUR_NAMES):
        return [COLOUR_NAMES[letter] for letter in letters]
    return list(letters)  # among which a B need not be blue


def face_name(place: int, n: int) -> str:
    return FACE_NAMES[place // n**2]


def spot(place: int, n: int) -> str:
    """Say where on its face a sticker lies.

    >>> spot(20, 3), spot(22, 3), spot(22, 4)
    ('top right', 'centre', 'row 2, column 3')
    """
    row, col = divmod(place % n**2, n)
    if n > 3:
        return f"row {row + 1}, column {col + 1}"
    if 2 * row == 2 * col == n - 1:
        return "centre"
    rows, cols = ("top", "middle", "bottom"), ("left", "middle", "right")
    return f"{rows[2 * row // (n - 1)]} {cols[2 * col // (n - 1)]}"


def numbered(place: int, n: int) -> str:
    """Give a sticker the number that it has in the manual's diagram, and say where that is.

    >>> numbered(20, 3)
    '21 (front face, top right)'
    """
    return f"{place + 1} ({face_name(place, n)} face, {spot(place, n)})"
