"""SiGN move notation, which contains the WCA's. See docs/cube.md for the forms."""

import copy
import re
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Literal, TypeAlias

import numpy as np

from puzzlecore._core.arguments import Array
from puzzlecore.cube._notation import tree
from puzzlecore.cube._notation.moves import Move, Turn, WordError, parse_amount, parse_move
from puzzlecore.cube._notation.scanner import scan
from puzzlecore.cube._notation.tree import Group, Node
from puzzlecore.errors import InputError

__all__ = ["Algorithm", "NotationError"]

Lowercase: TypeAlias = Literal["wide", "slice"]

MAX_CHARACTERS = 2**26
MAX_WORDS = 1_000_000  # distinct ones
MAX_BRACKETS = 1_000_000
MAX_NESTING = 100

# Each stands for one plain character, so positions in the text do not move.
_ZERO_WIDTH = "\u200b\u200c\u200d\u200e\u200f\u2060\ufeff\u00ad"
_PLAIN = {
    "'": "’‘′´ʼʹ＇",
    "\n": "\u0085\u2028\u2029",
    " ": "\u00a0\u202f\u205f\u3000" + "".join(map(chr, range(0x2000, 0x200B))),
    "-": "–‑−",
    "*": "×",
}
_CLOSES = {"(": ")", "[": "]"}


class NotationError(InputError):
    """Moves cannot be read, or do not fit the cube. `line` and `column` count from 1."""

    line: int
    column: int


class Algorithm:
    """Moves that are parsed once, and can then be applied to cubes of any size.

    With ``lowercase="slice"``, ``r`` is the second layer alone, as in older 4x4x4 sheets.

    >>> moves = Algorithm("[R,U]  F’2")
    >>> str(moves), str(moves.inverse())
    ("[R, U] F2'", "F2 [R, U]'")
    """

    def __init__(self, text: str, *, lowercase: Lowercase = "wide") -> None:
        if not isinstance(text, str):
            raise TypeError(f"moves must be text or an Algorithm, not {type(text).__name__}")
        if lowercase not in ("wide", "slice"):
            raise InputError(f'lowercase must be "wide" or "slice", not {lowercase!r}')
        if len(text) > MAX_CHARACTERS:
            raise InputError(
                f"{len(text)} characters of moves are past the limit of {MAX_CHARACTERS}: "
                "apply them in parts"
            )
        self._text = text
        plain = _plain(text)
        tokens, starts = np.empty((2, len(plain)), np.uint32)
        count, self._words, self._glued = scan(plain, tokens, starts, MAX_WORDS)
        if len(self._words) > MAX_WORDS:
            raise InputError(f"these moves have more than {MAX_WORDS} distinct spellings")
        if self._glued >= 0 and re.match(r"-\d", self._glued_parts()[2]):
            raise self._ambiguity()
        self._moves = [self._read(word, start, lowercase) for word, start in self._words]
        self._nodes = self._nest(tokens[:count], starts)
        self._turns: dict[int, Array] = {}

    def inverse(self) -> "Algorithm":
        """Return the algorithm that undoes this one."""
        inverse = copy.copy(self)
        inverse._nodes = tree.inverted(self._nodes)
        return inverse

    def __str__(self) -> str:
        names = [move.spelt(sign) if move else "" for move in self._moves for sign in (1, -1)]
        return tree.spelt(self._nodes, names)

    def __repr__(self) -> str:
        return f"Algorithm({str(self)!r})"

    def __eq__(self, other: object) -> bool:
        return str(self) == str(other) if isinstance(other, Algorithm) else NotImplemented

    def __hash__(self) -> int:
        return hash(str(self))

    def _turns_for(self, n: int) -> Array:
        """Return the `Turn` of each token on a cube of order `n`, as rows of int32."""
        if (known := self._turns.get(n)) is not None:
            return known
        if n > 3 and self._glued >= 0:
            raise self._ambiguity()
        turns: list[Turn] = []
        for move, (_, start) in zip(self._moves, self._words, strict=True):
            try:
                axis, first, last, quarters = move.turn(n) if move else (0, 0, 0, 0)
            except WordError as error:
                raise self._error(start, str(error)) from None
            turns += Turn(axis, first, last, quarters), Turn(axis, first, last, -quarters % 4)
        table = np.array(turns, np.int32).reshape(-1, 4)
        self._turns = {n: table}
        return table

    def _read(self, word: str, start: int, lowercase: str) -> Move | None:
        """Return the move that a word is, or None for a bracket or a separator."""
        try:
            if word[0] in ")]":
                _repeats(word)
            return None if word[0] in "()[],:" else parse_move(word, lowercase)
        except WordError as error:
            raise self._error(start, str(error)) from None

    def _nest(self, tokens: Array, starts: Array) -> list[Node]:
        runs = tokens * np.uint32(2)
        if all(self._moves):
            return [runs]
        marks = np.flatnonzero(np.array([move is None for move in self._moves])[tokens])
        stack, done = [_Open("", 0)], 0
        for index in marks[:MAX_BRACKETS].tolist():
            if index > done:
                stack[-1].nodes.append(runs[done:index])
            done = index + 1
            try:
                _take_mark(stack, self._words[tokens[index]][0], int(starts[index]))
            except WordError as error:
                raise self._error(int(starts[index]), str(error)) from None
        if len(marks) > MAX_BRACKETS:
            raise InputError(f"these moves have more than {MAX_BRACKETS} brackets and separators")
        if len(stack) > 1:
            raise self._error(stack[-1].start, f"this {stack[-1].bracket} is never closed")
        return [*stack[0].nodes, runs[done:]]

    def _glued_parts(self) -> tuple[str, ...]:
        """Split ``R2U`` into what comes before the digits, the digits, and the next move."""
        nearby = _plain(self._text[self._glued : self._glued + 512]).decode()
        match = re.match(r"(.+?)((?<=\D)\d+)((?:-\d*)?[A-Za-z]w?|-)", nearby, re.DOTALL)
        return match.groups() if match else (nearby[:1], "", "")

    def _ambiguity(self) -> NotationError:
        before, digits, after = self._glued_parts()
        readings = f"{before}{digits} {after} or {before} {digits}{after}"
        if after.startswith("-"):
            readings = f"one before the range, as in {before} {digits}{after}"
        problem = f"{before}{digits}{after} is ambiguous without a space: write {readings}"
        return self._error(self._glued, problem)

    def _error(self, offset: int, problem: str) -> NotationError:
        """Build an error that shows the line, cut down to fit a screen, with a caret."""
        before = self._text[:offset].replace("\r\n", "\n").replace("\r", "\n")
        line, column = before.count("\n") + 1, len(before) - before.rfind("\n")
        lead = before[len(before) - min(column - 1, 40) :]
        rest = re.split("[\r\n]", self._text[offset : offset + 30])[0]
        shown = "".join(c if c.isprintable() else " " for c in lead + rest).rstrip()
        error = NotationError(
            f"line {line}, column {column}: {problem}\n  {shown}\n  {' ' * len(lead)}^"
        )
        error.line, error.column = line, column
        return error


def as_algorithm(moves: str | Algorithm, lowercase: Lowercase = "wide") -> Algorithm:
    if isinstance(moves, Algorithm):
        return moves
    if isinstance(moves, str) and len(moves) <= 256:
        return _remembered(moves, lowercase)
    return Algorithm(moves, lowercase=lowercase)


@lru_cache(maxsize=1024)
def _remembered(text: str, lowercase: Lowercase) -> Algorithm:
    """Programs apply the same few short moves over and over."""
    return Algorithm(text, lowercase=lowercase)


def _plain(text: str) -> bytes:
    """Return the text in ASCII, character for character."""
    if not text.isascii():
        if any(character in text for character in _ZERO_WIDTH):
            text = re.sub(f"[{_ZERO_WIDTH}]", "\u200b", text)
            # One that is hidden inside a move must not cut off its amount.
            text = re.sub(r"(?<!\u200b)(\u200b+)([\d'’′]+)(?![\w-])", r"\2\1", text)
            # Between a move and digits with a letter, it could be a space or nothing: refuse.
            text = re.sub(r"(?<=[\w)\]])\u200b(?=\d+[A-Za-z-])", "?", text).replace("\u200b", " ")
        for plain, lookalikes in _PLAIN.items():
            for lookalike in lookalikes:
                text = text.replace(lookalike, plain)
    return text.replace("`", "'").encode("ascii", "replace")


@dataclass
class _Open:
    """A bracket whose partner has not come yet."""

    bracket: str
    start: int
    operator: str = ""
    first: list[Node] = field(default_factory=list)
    nodes: list[Node] = field(default_factory=list)


def _take_mark(stack: list[_Open], word: str, start: int) -> None:
    top = stack[-1]
    if word in _CLOSES:
        if len(stack) > MAX_NESTING:
            raise WordError(f"brackets nest more than {MAX_NESTING} deep, which is the limit")
        stack.append(_Open(word, start))
    elif word in (",", ":"):
        if top.bracket != "[" or top.operator:
            raise WordError(f"'{word}' belongs once inside square brackets, as in [R{word} U]")
        top.operator, top.first, top.nodes = word, top.nodes, []
    elif word[0] != _CLOSES.get(top.bracket):
        raise WordError(f"this {word[0]} has no opening bracket of its kind")
    elif word[0] == "]" and not top.operator:
        raise WordError("square brackets need a comma or a colon: use ( ) for a plain group")
    else:
        parts = (top.first, top.nodes) if top.operator else (top.nodes, [])
        stack.pop()
        stack[-1].nodes.append(Group(top.operator, *parts, _repeats(word)))


def _repeats(word: str) -> int:
    """Read the amount of a closing bracket: ``)3'``, or ``) * 3``."""
    bracket, suffix = word[0], word[1:].strip()
    if suffix[:1] in ("x", "X"):
        raise WordError(
            f"{word} is ambiguous: write {bracket}{suffix[1:]} to repeat the group, "
            f"or {bracket} {suffix} with a space to rotate the cube after it"
        )
    if suffix.startswith("*") and not (suffix := suffix[1:].strip())[:1].isdigit():
        raise WordError("a number must follow the times sign")
    return parse_amount(suffix)
