"""A page of scrambles, each beside the cube that it should give."""

from collections.abc import Iterable
from itertools import islice
from typing import Any

from puzzlecore._core.arguments import integer
from puzzlecore._core.words import counted
from puzzlecore._draw.page import Figure, Page, Text, paragraph
from puzzlecore.cube._facelets import WESTERN, checked_scheme
from puzzlecore.cube._geometry import F, U
from puzzlecore.cube._pictures import figures
from puzzlecore.cube._pictures.palettes import GREY, palette
from puzzlecore.cube._wording import colour_names
from puzzlecore.cube.guides import moves_to_show
from puzzlecore.cube.notation import Algorithm
from puzzlecore.cube.state import Cube
from puzzlecore.errors import InputError

__all__ = ["Sheet"]

_MAX_SCRAMBLES = 100  # beyond which a printed page cannot be read
_WIDTH, _MARGIN = 760, 12


class Sheet(Page):
    """Numbered scrambles on a page, each with the net of the scrambled cube.

    `save` it as .svg or .png, or let a notebook show it.

    Parameters
    ----------
    n : int
        The order of the cube, 7 at most.
    scrambles : iterable of str or Algorithm
        From 1 to 100 scrambles, of up to 600 moves each.
    scheme : str, optional
        The colours to draw in, as for `Cube.picture`.

    Examples
    --------
    >>> Sheet(3, ["R U F", "L2 D"])
    <Sheet of 2 scrambles for a cube of order 3: 760 x 340 pixels>
    """

    def __init__(
        self, n: int, scrambles: Iterable[str | Algorithm], scheme: str | None = None
    ) -> None:
        n, colours = integer(n, "n", 1), palette(scheme)
        if isinstance(scrambles, str | Algorithm):
            raise TypeError("scrambles must be a list: for one scramble, pass [moves]")
        lines = [" ".join(moves_to_show(one, n)) for one in islice(scrambles, _MAX_SCRAMBLES + 1)]
        if not 1 <= len(lines) <= _MAX_SCRAMBLES:
            raise InputError(f"a sheet holds from 1 to {_MAX_SCRAMBLES} scrambles")
        self._made_of = n, lines, scheme
        self._what = f"{counted(len(lines), 'scramble')} for a cube of order {n}"

        names = colour_names(WESTERN if scheme is None else checked_scheme(scheme))
        title = (
            f"{n}x{n}x{n}: start from a solved cube, with {names[U]} on top and {names[F]} "
            "facing you."
        )
        side, size = max(36, 8 * n), 20 if n <= 4 else 15  # of a face, and of the font
        net_left = _WIDTH - _MARGIN - 4.5 * side
        texts = [paragraph(56 + _MARGIN * 1j, line, size, net_left - 56) for line in lines]
        lowest = max([3.4 * side + _MARGIN, *(text[-1].start.imag for text in texts if text)])
        rows = []
        for number, (line, text) in enumerate(zip(lines, texts, strict=True), 1):
            faces = Cube(n).apply(line).stickers.reshape(6, n, n)
            net = figures.net(faces, colours, complex(net_left, _MARGIN), side)
            label = Text(complex(_MARGIN, _MARGIN + size), f"{number}.", size, GREY)
            rows.append(Figure(_WIDTH, round(lowest) + _MARGIN, [label, *text, *net]))
        super().__init__(Figure(_WIDTH, 48, [Text(complex(_MARGIN, 30), title, 17)]), rows)

    def __reduce__(self) -> tuple[Any, ...]:
        return Sheet, self._made_of

    def __repr__(self) -> str:
        return f"<Sheet of {self._what}: {self.size[0]} x {self.size[1]} pixels>"
