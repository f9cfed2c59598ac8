"""What one word of SiGN notation means: first as a move, then as a turn of a given cube."""

import re
from functools import lru_cache
from typing import NamedTuple

from puzzlecore._core.words import with_article
from puzzlecore.cube._geometry import FACES, opposite

MAX_DIGITS = 100

# An optional layer or range of layers, a letter, an optional w, and the amount.
_MOVE = re.compile(r"(?:(\d+)(?:-(\d+))?)?([A-Za-z])(w?)(.*)", re.DOTALL)
_OLD_ROTATION = re.compile(r"\[([urfdlb])(.*)\](.*)")
_AMOUNT = re.compile(r"(\d*)'|'?(\d*)")
# The face whose clockwise turn each slice and rotation follows.
_FOLLOWS = {"M": "L", "E": "D", "S": "F", "X": "R", "Y": "U", "Z": "F"}
ROTATION_ABOUT = "yxz"  # the axes of U, R and F
_SLICE_ACROSS = "EMS"  # the same axes


class WordError(Exception):
    """A word cannot be used. The caller knows where it stands."""

    def __reduce__(self) -> tuple[object, ...]:
        # Dask pickles an error with the one that led to it, and pickles name only public things.
        return Exception, self.args


class StrayCharacterError(WordError):
    """A word is one character that has no part in the notation."""


class Turn(NamedTuple):
    """Layers `first` to `last`, from 0 at face U, R or F, turned clockwise as seen from there."""

    axis: int
    first: int
    last: int
    quarters: int

    @property
    def span(self) -> tuple[int, int, int]:
        return self.axis, self.first, self.last

    def repeated(self, times: int) -> "Turn":
        return Turn(self.axis, self.first, self.last, self.quarters * times % 4)


NO_TURN = Turn(0, 0, 0, 0)


class Move(NamedTuple):
    """A move that does not yet know the size of its cube."""

    name: str  # as written, without the amount
    face: int
    layers: tuple[int, int] | str  # from 1 at the face, or "middle", "inner" or "all"
    amount: int
    # Solvers of the 3x3x3 end with their number of moves, as in (20f). It turns nothing.
    is_closing_count: bool = False

    @property
    def axis(self) -> int:
        return self.face % 3

    def spelt(self, sign: int = 1) -> str:
        return self.name + spell_amount(sign * self.amount)

    def turn(self, n: int) -> Turn:
        if self.is_closing_count:
            if n != 3 and (length := int(self.name[:-1])) <= n:
                raise WordError(
                    f"the closing ({length}f) is ambiguous on {_a_cube(n)}: leave it out if it "
                    f"counts the moves, or write {length}f without brackets for the move"
                )
            return NO_TURN
        first, last = self._layers(n)
        if self.face < 3:
            return Turn(self.face, first - 1, last - 1, self.amount % 4)
        return Turn(self.face - 3, n - last, n - first, -self.amount % 4)

    def turned_by(self, quarters: int) -> "Move":
        """Return the move of the same name whose `Turn` has these `quarters`."""
        amount = (quarters if self.face < 3 else -quarters) % 4
        return self._replace(amount=-1 if amount == 3 else amount)

    def mirrored(self, axis: int) -> "Move":
        """Return the move as seen in a mirror that swaps the two faces on `axis`.

        A mirror reverses every turn as seen from its own face. A half turn is left as it is
        written, since its direction makes no difference.
        """
        amount = self.amount if abs(self.amount) == 2 else -self.amount
        if self.axis != axis:
            return self._replace(amount=amount)
        if isinstance(self.layers, str):
            return self  # the same layers, reversed as seen from the other side: no change
        face = opposite(self.face)
        old, new = FACES[self.face], FACES[face]
        name = self.name.replace(old, new).replace(old.lower(), new.lower())
        return self._replace(name=name, face=face, amount=amount)

    def _layers(self, n: int) -> tuple[int, int]:
        if isinstance(self.layers, tuple):
            if (deepest := self.layers[1]) > n:
                raise WordError(f"{self.spelt()} turns layer {deepest}, but {_a_cube(n)} has {n}")
            return self.layers
        if self.layers == "all":
            return 1, n
        if self.layers == "middle" and n % 2:
            return n // 2 + 1, n // 2 + 1
        if n < 3:
            raise WordError(f"{self.name} turns inner layers, and {_a_cube(n)} has none")
        if self.layers == "middle" and n != 4:
            raise WordError(
                f"{_a_cube(n)} has no middle layer for {self.name}: write {self.name.lower()} for "
                f"all the inner layers, or {n // 2}{FACES[self.face]} for one"
            )
        return 2, n - 1


def _a_cube(n: int) -> str:
    return with_article(f"{n}x{n}x{n} cube")


@lru_cache(maxsize=4096)
def move_for(turn: Turn, n: int) -> Move:
    """Name a turn of a cube of order `n`, from the face that is nearer to its layers.

    >>> [move_for(Turn(1, first, last, 1), 5).spelt() for first, last in [(0, 1), (3, 3), (0, 4)]]
    ['Rw', "2L'", 'x']
    """
    face, first, last, quarters = turn.axis, turn.first + 1, turn.last + 1, turn.quarters
    if first - 1 > n - last:
        face, first, last, quarters = face + 3, n + 1 - last, n + 1 - first, -quarters % 4
    amount = -1 if quarters == 3 else quarters
    if (first, last) == (1, n):
        return Move(ROTATION_ABOUT[face], face, "all", amount)
    letter = FACES[face]
    if first == last:
        name = letter if first == 1 else f"{first}{letter}"
    elif first == 1:
        name = f"{letter}w" if last == 2 else f"{last}{letter}w"
    else:
        name = f"{first}-{last}{letter}w"
    return Move(name, face, (first, last), amount)


def usual_move_for(turn: Turn, n: int) -> Move:
    """Like `move_for`, but with M, E and S for the slices of a 3x3x3."""
    if (n, turn.first, turn.last) == (3, 1, 1):
        return parse_move(_SLICE_ACROSS[turn.axis], "wide").turned_by(turn.quarters)
    return move_for(turn, n)


@lru_cache(maxsize=4096)
def parse_move(word: str, lowercase: str) -> Move:
    if old := _OLD_ROTATION.fullmatch(word):
        return _old_rotation(*old.groups())
    match = _MOVE.fullmatch(word)
    if match is None:
        raise _why_no_move(word)
    low, high, letter, wide, suffix = match.groups()
    name, upper = word.removesuffix(suffix), letter.upper()
    is_lower = letter != upper

    if upper in _FOLLOWS:
        if name != letter:
            raise WordError(f"{name} is not a move: {letter} takes no layer number and no w")
        layers = "all" if upper in "XYZ" else "inner" if is_lower else "middle"
        return Move(name, FACES.index(_FOLLOWS[upper]), layers, parse_amount(suffix))
    if upper not in FACES or (wide and is_lower):
        raise WordError(f"{name} is not a move: the letters are U R F D L B, M E S and x y z")

    if high:
        first, last = _number(low), _number(high)
    elif wide or (is_lower and lowercase == "wide"):
        first, last = 1, _number(low or "2")
    else:
        first = last = _number(low or ("2" if is_lower else "1"))
    if not first or not last:
        raise WordError(f"{name} names layer 0, but layers count from 1")
    if first > last:
        raise WordError(f"the range of {name} is reversed: write {last}-{first}{letter}{wide}")
    if is_lower and lowercase == "slice" and not high:
        name = f"{first}{upper}"  # so that it reads back the same without the option
    return Move(name, FACES.index(upper), (first, last), parse_amount(suffix))


def _old_rotation(letter: str, inside: str, outside: str) -> Move:
    """Read ``[r]``, the old way to write x: the whole cube follows the face that is named."""
    is_far_face, axis = divmod(FACES.index(letter.upper()), 3)
    amount = parse_amount(inside) * parse_amount(outside)
    return Move(ROTATION_ABOUT[axis], axis, "all", -amount if is_far_face else amount)


def parse_amount(suffix: str) -> int:
    """Read what follows a move or a group: ``2``, ``'``, ``2'`` or ``'2``."""
    match = _AMOUNT.fullmatch(suffix)
    if match is None:
        raise WordError(f"{suffix} is not an amount: write one number and at most one prime")
    count = _number(match[1] or match[2] or "1")
    return -count if "'" in suffix else count


def spell_amount(amount: int) -> str:
    count = "" if abs(amount) == 1 else str(abs(amount))
    return count + "'" if amount < 0 else count


def _number(digits: str) -> int:
    if len(digits) > MAX_DIGITS:
        raise WordError(f"this number has {len(digits)} digits, and the limit is {MAX_DIGITS}")
    return int(digits)


def _why_no_move(word: str) -> WordError:
    if word.startswith("/*"):
        return WordError("this comment is never closed with */")
    if re.search("[A-Za-z]", word):
        return WordError(f"{word} is not a move: a range of layers is written like 2-3Rw")
    if word[0] in "0123456789'":
        return WordError(
            f"{word} belongs to no move: write it directly after its letter or bracket"
        )
    return StrayCharacterError()
