"""One colour, as a page and a terminal write it."""

from functools import cache
from typing import TypeAlias

Colour: TypeAlias = tuple[int, int, int]

BLACK: Colour = (0, 0, 0)
WHITE: Colour = (255, 255, 255)

_DARK_UP_TO = 105
# A terminal's colours 16 to 231 are every mix of these levels of red, green and blue.
_XTERM_LEVELS = (0, 95, 135, 175, 215, 255)


def css(colour: Colour) -> str:
    return f"#{bytes(colour).hex()}"


def ink_on(background: Colour) -> Colour:
    """Return whichever of black and white is easier to read on `background`."""
    red, green, blue = background
    brightness = 0.299 * red + 0.587 * green + 0.114 * blue  # the luma of ITU-R BT.601
    return BLACK if brightness > _DARK_UP_TO else WHITE


def painted(text: str, background: Colour) -> str:
    """Colour text for a terminal, from the 256 colours that nearly all of them have."""
    return f"\x1b[38;5;{_xterm(ink_on(background))};48;5;{_xterm(background)}m{text}\x1b[0m"


@cache
def _xterm(colour: Colour) -> int:
    def nearest(value: int) -> int:
        return min(range(6), key=lambda level: abs(_XTERM_LEVELS[level] - value))

    red, green, blue = map(nearest, colour)
    return 16 + 36 * red + 6 * green + blue
