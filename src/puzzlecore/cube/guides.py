"""Show a person how to hold a cube, and how to make each move."""

from typing import Any

from numpy.typing import ArrayLike

from puzzlecore._core.arguments import Array
from puzzlecore._core.words import counted, spell
from puzzlecore._draw.colours import Colour
from puzzlecore._draw.page import Figure, Page, Text, paragraph
from puzzlecore.cube import _facelets
from puzzlecore.cube._facelets import WESTERN
from puzzlecore.cube._geometry import FACES, F, R, U
from puzzlecore.cube._notation.moves import parse_move
from puzzlecore.cube._pictures import figures
from puzzlecore.cube._pictures.palettes import GREY, palette
from puzzlecore.cube._wording import colour_names
from puzzlecore.cube.notation import Algorithm
from puzzlecore.cube.state import Cube, stickers_of
from puzzlecore.errors import TooLargeError

__all__ = ["Guide", "guide", "hold"]

# Beyond these, a printed page cannot be read.
_MAX_ORDER = 7
_MAX_MOVES = 600

_PANEL = 140, 170  # pixels
_PANEL_CUBE, _PANEL_SIDE = 16 + 34j, 62
_HOW_TO_READ = (
    "Each picture shows the cube before its move, with the front face on the left. Turn the bright "
    "part along the arrow: by a quarter, or by half if it has two heads."
)


def hold(state: Cube | str | ArrayLike, *, scheme: str | None = None) -> str:
    """Say how to hold a real cube so that it lies as `state` does, and moves mean the same on both.

    Parameters
    ----------
    state, scheme
        As for `guide`.

    Returns
    -------
    str
        A sentence. It goes by the fixed centres, or by a corner if the order is even.

    Examples
    --------
    >>> hold(Cube(3).apply("x"))
    'Hold the cube with the green centre on top and the yellow centre facing you.'
    """
    cube, letters = _read(state, scheme)
    n, faces, names = cube.n, _faces_of(cube), colour_names(letters)
    if n % 2:
        top, front = (names[colour] for colour in faces[[U, F], n // 2, n // 2])
        return f"Hold the cube with the {top} centre on top and the {front} centre facing you."
    top, front, right = (names[c] for c in (faces[U, -1, -1], faces[F, 0, -1], faces[R, 0, 0]))
    return (
        f"Hold the cube so that its top front right corner has {top} on top, {front} facing you "
        f"and {right} on the right."
    )


def guide(
    state: Cube | str | ArrayLike, moves: str | Algorithm, *, scheme: str | None = None
) -> "Guide":
    """Draw how to hold a cube, and then each move as an arrow on the layers that turn.

    Parameters
    ----------
    state : Cube, str or array_like
        A cube of order 7 at most, its letters as for `Cube.from_facelets`, or its stickers.
    moves : str or Algorithm
        Up to 600 moves of any kind. They need not solve the cube.
    scheme : str, optional
        The colours of U R F D L B, in which letters are read and the cube is drawn. Letters other
        than WRGYOB are drawn in the western colours, with a key.

    Returns
    -------
    Guide
        `save` it as .svg or .png, or let a notebook show it.

    Examples
    --------
    >>> guide(Cube(3).apply("R U"), "U' R'")
    <Guide to 2 moves on a cube of order 3: 700 x 422 pixels>
    """
    return Guide(state, moves, scheme)


class Guide(Page):
    """The page that `guide` makes.

    Parameters
    ----------
    state, moves, scheme
        As for `guide`.
    """

    def __init__(
        self, state: Cube | str | ArrayLike, moves: str | Algorithm, scheme: str | None = None
    ) -> None:
        cube, letters = _read(state, scheme)
        words = moves_to_show(moves, cube.n)
        self._made_of = cube.copy(), " ".join(words), letters
        self._what = f"{counted(len(words), 'move')} on a cube of order {cube.n}"

        is_in_colours = set(letters) == set(WESTERN)
        colours = palette(letters if is_in_colours else None)
        notes = _HOW_TO_READ
        if not is_in_colours and letters != FACES:
            drawn = zip(letters, colour_names(WESTERN), strict=True)
            notes += " Key: " + ", ".join(f"{letter} is {name}" for letter, name in drawn) + "."
        heading = _heading(_faces_of(cube), colours, hold(cube, scheme=letters), notes)
        panels = []
        for number, word in enumerate(words, 1):
            panels.append(_step(_faces_of(cube), colours, number, word))
            cube.apply(word)
        panels.append(_result(_faces_of(cube), colours, cube.is_solved()))
        super().__init__(heading, panels)

    def __reduce__(self) -> tuple[Any, ...]:
        return Guide, self._made_of

    def __repr__(self) -> str:
        return f"<Guide to {self._what}: {self.size[0]} x {self.size[1]} pixels>"


def moves_to_show(moves: str | Algorithm, n: int) -> list[str]:
    """Write out any brackets, if a page can show so many moves and so large a cube."""
    if n > _MAX_ORDER:
        raise TooLargeError(f"a page can show a cube of order {_MAX_ORDER} at most, not {n}")
    algorithm = moves if isinstance(moves, Algorithm) else Algorithm(moves)
    if (length := algorithm.count("etm", n)) > _MAX_MOVES:
        raise TooLargeError(f"a page can show {_MAX_MOVES} moves at most, not {spell(length)}")
    return algorithm.moves()


def _read(state: Cube | str | ArrayLike, scheme: str | None) -> tuple[Cube, str]:
    """Return a copy of the cube, and the letters that its owner has for the colours."""
    if isinstance(state, str):
        stickers, letters, _ = _facelets.parse(state, FACES, scheme)
        return Cube.from_stickers(stickers), letters
    letters = WESTERN if scheme is None else _facelets.checked_scheme(scheme)
    return Cube.from_stickers(stickers_of(state)), letters


def _faces_of(cube: Cube) -> Array:
    return cube.stickers.reshape(6, cube.n, cube.n)


def _heading(faces: Array, colours: list[Colour], how_to_hold: str, notes: str) -> Figure:
    return Figure(
        700,
        252,
        [
            *paragraph(16 + 12j, how_to_hold, size=17, width=668),
            *figures.solid(faces, colours, 16 + 72j, side=80),
            *figures.net(faces, colours, 190 + 68j, side=52),
            *paragraph(440 + 72j, notes, size=13, width=250),
        ],
    )


def _step(faces: Array, colours: list[Colour], number: int, word: str) -> Figure:
    cube = figures.turning(faces, colours, _PANEL_CUBE, _PANEL_SIDE, parse_move(word, "wide"))
    name = Text(54 + 26j, word, size=min(24, 120 / len(word)))
    return Figure(*_PANEL, [*cube, Text(16 + 24j, f"{number}.", 14, GREY), name])


def _result(faces: Array, colours: list[Colour], is_solved: bool) -> Figure:
    cube = figures.solid(faces, colours, _PANEL_CUBE, _PANEL_SIDE)
    return Figure(*_PANEL, [*cube, Text(38 + 26j, "Solved" if is_solved else "Result", 20)])
