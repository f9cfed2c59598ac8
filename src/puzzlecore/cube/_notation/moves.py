"""What one word of SiGN notation means: first as a move, then as a turn of a given cube."""

import re
from functools import lru_cache
from typing import NamedTuple

MAX_DIGITS = 100

_MOVE = re.compile(r"(?:(\d+)(?:-(\d+))?)?([A-Za-z])(w?)(.*)", re.DOTALL)
_AMOUNT = re.compile(r"(\d*)'|'?(\d*)")
FACES = "URFDLB"  # the first three name the axes; the others lie opposite them
_FOLLOWS = {"M": "L", "E": "D", "S": "F", "X": "R", "Y": "U", "Z": "F"}


class WordError(Exception):
    """A word cannot be used. The caller knows where it stands."""


class Turn(NamedTuple):
    """Layers `first` to `last`, from 0 at face U, R or F, turned clockwise as seen from there."""

    axis: int
    first: int
    last: int
    quarters: int


class Move(NamedTuple):
    """A move that does not yet know the size of its cube."""

    name: str  # as written, without the amount
    face: int
    layers: tuple[int, int] | str  # from 1 at the face, or "middle", "inner" or "all"
    amount: int

    def spelt(self, sign: int = 1) -> str:
        return self.name + spell_amount(sign * self.amount)

    def turn(self, n: int) -> Turn:
        first, last = self._layers(n)
        if self.face < 3:
            return Turn(self.face, first - 1, last - 1, self.amount % 4)
        return Turn(self.face - 3, n - last, n - first, -self.amount % 4)

    def _layers(self, n: int) -> tuple[int, int]:
        cube = f"a {n}x{n}x{n} cube"
        if isinstance(self.layers, tuple):
            if self.layers[1] > n:
                raise WordError(f"{self.spelt()} turns layer {self.layers[1]}, but {cube} has {n}")
            return self.layers
        if self.layers == "all":
            return 1, n
        if self.layers == "middle" and n % 2:
            return n // 2 + 1, n // 2 + 1
        if n < 3:
            raise WordError(f"{self.name} turns inner layers, and {cube} has none")
        if self.layers == "middle" and n != 4:
            raise WordError(
                f"{cube} has no middle layer for {self.name}: write {self.name.lower()} for all "
                f"the inner layers, or {n // 2}{FACES[self.face]} for one"
            )
        return 2, n - 1


@lru_cache(maxsize=4096)
def parse_move(word: str, lowercase: str) -> Move:
    match = _MOVE.fullmatch(word)
    if match is None:
        raise WordError(_why_no_move(word))
    low, high, letter, wide, suffix = match.groups()
    name, upper = word.removesuffix(suffix), letter.upper()

    if upper in _FOLLOWS:
        if name != letter:
            raise WordError(f"{name} is not a move: {letter} takes no layer number and no w")
        layers = "all" if upper in "XYZ" else "middle" if letter == upper else "inner"
        return Move(name, FACES.index(_FOLLOWS[upper]), layers, parse_amount(suffix))
    if upper not in FACES or (wide and letter != upper):
        raise WordError(f"{name} is not a move: the letters are U R F D L B, M E S and x y z")

    if high:
        first, last = _number(low), _number(high)
    elif wide or (letter != upper and lowercase == "wide"):
        first, last = 1, _number(low or "2")
    else:
        first = last = _number(low or ("1" if letter == upper else "2"))
    if not first or not last:
        raise WordError(f"{name} names layer 0, but layers count from 1")
    if first > last:
        raise WordError(f"the range of {name} is reversed: write {last}-{first}{letter}{wide}")
    if letter != upper and lowercase == "slice" and not high:
        name = f"{first}{upper}"  # so that it reads back the same without the option
    return Move(name, FACES.index(upper), (first, last), parse_amount(suffix))


def parse_amount(suffix: str) -> int:
    """Read what follows a move or a group: ``2``, ``'``, ``2'`` or ``'2``."""
    match = _AMOUNT.fullmatch(suffix)
    if match is None:
        raise WordError(f"{suffix} is not an amount: write one number and at most one prime")
    count = _number(match[1] or match[2] or "1")
    return -count if "'" in suffix else count


def spell_amount(amount: int) -> str:
    return ("" if abs(amount) == 1 else str(abs(amount))) + "'" * (amount < 0)


def _number(digits: str) -> int:
    if len(digits) > MAX_DIGITS:
        raise WordError(f"this number has {len(digits)} digits, and the limit is {MAX_DIGITS}")
    return int(digits)


def _why_no_move(word: str) -> str:
    if word.startswith("/*"):
        return "this comment is never closed with */"
    if re.search("[A-Za-z]", word):
        return f"{word} is not a move: a range of layers is written like 2-3Rw"
    if word[0] in "0123456789'":
        return f"{word} belongs to no move: write it directly after its letter or bracket"
    return "this character, which may be invisible, is not part of move notation"
