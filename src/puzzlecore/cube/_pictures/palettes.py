"""The colours in which a cube is drawn."""

from puzzlecore._draw.colours import WHITE, Colour
from puzzlecore.cube._facelets import SCHEMES, WESTERN, checked_scheme
from puzzlecore.errors import InputError

PLASTIC: Colour = (24, 24, 24)
GREY: Colour = (110, 110, 110)  # of the numbers on a page
_COLOURS: dict[str, Colour] = {
    "W": WHITE,
    "R": (196, 30, 58),
    "G": (0, 158, 96),
    "Y": (255, 213, 0),
    "O": (255, 120, 0),
    "B": (0, 81, 186),
}


def palette(scheme: str | None) -> list[Colour]:
    """Return the colours of U R F D L B in a scheme."""
    letters = WESTERN if scheme is None else checked_scheme(scheme)
    if set(letters) != set(_COLOURS):
        raise InputError(
            f"a scheme to draw in must be {' or '.join(SCHEMES)}, or the letters {WESTERN} in the "
            f"order of the colours on U R F D L B, not {scheme!r}"
        )
    return [_COLOURS[letter] for letter in letters]
