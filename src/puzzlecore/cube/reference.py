"""The surface model, in plain Python: a cube of six surfaces of coloured blocks.

Every turn is derived from the matrix of neighbours alone, and the searches try every sequence.
"""

import re
from collections.abc import Callable
from dataclasses import dataclass
from operator import itemgetter

from puzzlecore.errors import InputError

__all__ = ["Block", "Cube", "Surface", "distance", "solutions"]

TOP, BOTTOM, LEFT, RIGHT, FRONT, BACK = range(6)
COLOURS = ("white", "yellow", "orange", "red", "green", "blue")
LETTERS = "UDLRFB"

# For each surface, seen from outside: what lies above it, below, left, right, in front (itself)
# and behind. The six directions are numbered like the surfaces.
NEIGHBOURS = (
    (2, 3, 4, 5, 0, 1),
    (3, 2, 4, 5, 1, 0),
    (1, 0, 4, 5, 2, 3),
    (0, 1, 4, 5, 3, 2),
    (0, 1, 2, 3, 4, 5),
    (0, 1, 3, 2, 5, 4),
)


@dataclass
class Block:
    """A place on a surface, and the colour that it shows.

    Attributes
    ----------
    colour : str
        One of `COLOURS`.
    x, y : int
        Its column and row.
    surface : int
        The index of its surface.
    """

    colour: str
    x: int
    y: int
    surface: int


class Surface:
    """One side of the cube: ``blocks[y][x]``, and its six `neighbours`.

    Parameters
    ----------
    index : int
        0 to 5 for the top, bottom, left, right, front and back.
    n : int
        The order of the cube.
    """

    def __init__(self, index: int, n: int) -> None:
        self.index, self.n, self.neighbours = index, n, NEIGHBOURS[index]
        self.blocks = [[Block(COLOURS[index], x, y, index) for x in range(n)] for y in range(n)]

    def strip(self, neighbour: int, depth: int) -> list[Block]:
        """Read one row of the surface, held in a given way.

        Parameters
        ----------
        neighbour : int
            The surface that is held above this one.
        depth : int
            The row, from 0 next to `neighbour`.

        Returns
        -------
        list of Block
        """
        side, last = self.neighbours.index(neighbour), self.n - 1
        if side == TOP:
            return [self.blocks[depth][i] for i in range(self.n)]
        if side == RIGHT:
            return [self.blocks[i][last - depth] for i in range(self.n)]
        if side == BOTTOM:
            return [self.blocks[last - depth][last - i] for i in range(self.n)]
        return [self.blocks[last - i][depth] for i in range(self.n)]

    def held(self, neighbour: int) -> list[Block]:
        """Read the whole surface, held in a given way.

        Parameters
        ----------
        neighbour : int
            The surface that is held above this one.

        Returns
        -------
        list of Block
            Row by row.
        """
        return [block for depth in range(self.n) for block in self.strip(neighbour, depth)]

    def ring(self) -> list[int]:
        """List the four surfaces that touch this one.

        Returns
        -------
        list of int
            Clockwise from the one above.
        """
        return [self.neighbours[side] for side in (TOP, RIGHT, BOTTOM, LEFT)]


class Cube:
    """A cube of six `surfaces`, at first solved.

    Parameters
    ----------
    n : int
        The order of the cube.

    Examples
    --------
    >>> Cube(2).apply("R").facelets()
    'UFUFRRRRFDFDDBDBLLLLUBUB'
    """

    def __init__(self, n: int) -> None:
        if n < 1:
            raise InputError(f"n must be at least 1, not {n}")
        self.n = n
        self.surfaces = [Surface(index, n) for index in range(6)]

    def turn(self, surface: int, layer: int = 0, quarters: int = 1) -> "Cube":
        """Turn one layer.

        Parameters
        ----------
        surface : int
            The surface from which the layer is counted and seen.
        layer : int
            From 0 at that surface.
        quarters : int
            The clockwise quarter turns.

        Returns
        -------
        Cube
            This cube.
        """
        if not (0 <= surface < 6 and 0 <= layer < self.n):
            raise InputError(f"a cube of order {self.n} has no layer {layer} of surface {surface}")
        near = self.surfaces[surface]
        far = self.surfaces[near.neighbours[BACK]]
        _cycle([self.surfaces[side].strip(surface, layer) for side in near.ring()], quarters)
        if layer == 0:
            _cycle([near.held(side) for side in near.ring()], quarters)
        if layer == self.n - 1:
            _cycle([far.held(side) for side in far.ring()], -quarters)
        return self

    def apply(self, moves: str) -> "Cube":
        """Make moves.

        Parameters
        ----------
        moves : str
            Moves of the forms ``R``, ``2R'``, ``3Rw2``, ``2-3Rw`` and ``x``, between spaces.

        Returns
        -------
        Cube
            This cube.
        """
        for move in moves.split():
            match = re.fullmatch(r"(?:(\d+)-)?(\d*)([UDLRFBxyz])(w?)(\d*)('?)", move)
            if match is None:
                raise InputError(f"the reference reads only single moves such as 3Rw2, not {move}")
            start, depth, letter, wide, count, prime = match.groups()
            last = int(depth or (2 if wide else 1))
            first = int(start or (1 if wide else last))
            if letter in "xyz":
                letter, first, last = "RUF"["xyz".index(letter)], 1, self.n
            for layer in range(first - 1, last):
                self.turn(LETTERS.index(letter), layer, int(count or 1) * (-1 if prime else 1))
        return self

    def colour_indices(self) -> list[list[list[int]]]:
        """Give the colours in the form that `cube.Cube.from_surfaces` takes.

        Returns
        -------
        list
            By surface, row and column, the index of the surface that has the colour when solved.
        """
        return [
            [[COLOURS.index(block.colour) for block in row] for row in surface.blocks]
            for surface in self.surfaces
        ]

    def facelets(self) -> str:
        """Write the colours as `cube.Cube.facelets` does.

        Returns
        -------
        str
            The letters of the usual net, in the order U R F D L B.
        """
        net = {TOP: BACK, RIGHT: TOP, FRONT: TOP, BOTTOM: FRONT, LEFT: TOP, BACK: TOP}
        blocks = (
            block for index, above in net.items() for block in self.surfaces[index].held(above)
        )
        return "".join(LETTERS[COLOURS.index(block.colour)] for block in blocks)


def distance(cube: Cube, limit: int) -> int | None:
    """Count the fewest face turns that solve a cube, by searching outward from both ends.

    Parameters
    ----------
    cube : Cube
        Of order 2 or 3, held in any way.
    limit : int
        The most turns to try. A 3x3x3 takes seconds at 8, and far too long beyond 10.

    Returns
    -------
    int or None
        None if more than `limit` are needed.

    Examples
    --------
    >>> distance(Cube(2).apply("R L' U"), limit=5), distance(Cube(3).apply("R L' U"), limit=5)
    (1, 3)
    """
    if cube.n not in (2, 3):
        raise InputError(f"the reference solves cubes of order 2 and 3, not {cube.n}")
    # On a 2x2x2, turning a face is the same as turning its opposite and holding it another way.
    faces = "URF" if cube.n == 2 else LETTERS
    turns = [_rearranging(cube.n, f"{face}{q}") for face in faces for q in (1, 2, 3)]
    holds = [f"{tilt} y{q}" for tilt in ("", "x", "x2", "x'", "z", "z'") for q in range(4)]
    near, far = {_colours(cube)}, {_colours(Cube(cube.n).apply(hold)) for hold in holds}
    for count in range(limit + 1):
        if count:
            near, far = sorted((near, far), key=len)
            near = {turn(state) for state in near for turn in turns}
        if not near.isdisjoint(far):
            return count
    return None


def solutions(cube: Cube, mask: str, moves: dict[str, int], limit: int) -> list[str]:
    """List the cheapest ways to give a cube the colours of a mask, by trying every sequence.

    Parameters
    ----------
    cube : Cube
        It is left unchanged.
    mask : str
        Letters as from `Cube.facelets`, with "." for each sticker that does not matter.
    moves : dict
        Each move that may be made, with its cost, which is at least 1.
    limit : int
        The highest cost to try.

    Returns
    -------
    list of str
        Sorted. Moves that commute come in every order.

    Examples
    --------
    >>> solutions(Cube(2).apply("R U"), Cube(2).facelets(), {"R'": 1, "U'": 1, "F": 1}, limit=3)
    ["U' R'"]
    """
    turns = {move: _rearranging(cube.n, move) for move in moves}
    layers = [{_colours(cube): [""]}]  # for each cost, the states and the ways to them
    shown = Cube(cube.n)
    found: list[str] = []
    for cost in range(limit + 1):
        for state, ways in layers[cost].items():
            for block, colour in zip(_blocks(shown), state, strict=True):
                block.colour = colour
            if re.fullmatch(mask, shown.facelets()):
                found += [way.strip() for way in ways]
        if found or cost == limit:
            break
        layers.append({})
        for move, price in moves.items():
            for state, ways in layers[-1 - price].items() if price <= cost + 1 else ():
                layers[-1].setdefault(turns[move](state), []).extend(f"{w} {move}" for w in ways)
    return sorted(found)


def _blocks(cube: Cube) -> list[Block]:
    return [block for surface in cube.surfaces for row in surface.blocks for block in row]


def _colours(cube: Cube) -> tuple[str, ...]:
    return tuple(block.colour for block in _blocks(cube))


def _rearranging(n: int, move: str) -> Callable[[tuple[str, ...]], tuple[str, ...]]:
    """Return what a turn does to `_colours`, as seen on a cube whose blocks bear numbers."""
    numbered = Cube(n)
    for number, block in enumerate(_blocks(numbered)):
        block.colour = str(number)
    return itemgetter(*map(int, _colours(numbered.apply(move))))


def _cycle(groups: list[list[Block]], steps: int) -> None:
    """Pass the colours of each of four lists of blocks on to the list `steps` later."""
    colours = [[block.colour for block in group] for group in groups]
    for index, group in enumerate(groups):
        for block, colour in zip(group, colours[(index - steps) % 4], strict=True):
            block.colour = colour
