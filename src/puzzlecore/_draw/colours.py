"""One colour, as a page and a terminal write it."""

from typing import TypeAlias

Colour: TypeAlias = tuple[int, int, int]

BLACK: Colour = (0, 0, 0)
WHITE: Colour = (255, 255, 255)


def css(colour: Colour) -> str:
    return f"#{bytes(colour).hex()}"


def ink_on(background: Colour) -> Colour:
    """Return whichever of black and white is easier to read on `background`."""
    red, green, blue = background
    return BLACK if 0.299 * red + 0.587 * green + 0.114 * blue > 105 else WHITE


def painted(text: str, background: Colour) -> str:
    """Colour text for a terminal, from the 256 colours that nearly all of them have."""
    return f"\x1b[38;5;{_xterm(ink_on(background))};48;5;{_xterm(background)}m{text}\x1b[0m"


def _xterm(colour: Colour) -> int:
    red, green, blue = (0 if value < 48 else max(1, (value - 35) // 40) for value in colour)
    return 16 + 36 * red + 6 * green + blue
