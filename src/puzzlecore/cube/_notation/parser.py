"""Read the text of an algorithm: find the meaning of each word, and pair up the brackets."""

import re
from dataclasses import dataclass, field

import numpy as np

from puzzlecore._core.arguments import Array
from puzzlecore._core.words import counted
from puzzlecore.cube._notation import tree
from puzzlecore.cube._notation.moves import (
    Move,
    StrayCharacterError,
    WordError,
    parse_amount,
    parse_move,
)
from puzzlecore.cube._notation.script import Script
from puzzlecore.cube._notation.source import Source
from puzzlecore.cube._notation.tree import Group, Node
from puzzlecore.cube._notation.words import Words
from puzzlecore.errors import InputError

MAX_CHARACTERS = 2**28  # enough for a solution of the largest cube that can be solved
MAX_BRACKETS = 1_000_000
MAX_NESTING = 100

_CLOSES = {"(": ")", "[": "]"}
_SEPARATORS = (",", ":")
# As words with spaces between. The letter is the metric, and a star marks a shortest solution.
_CLOSING_COUNT = re.compile(r"\( (?P<length>\d{1,9})(?P<metric>[fhqs]?) (?P<star>\* )?\)")


def parse(text: str, lowercase: str) -> Script:
    if len(text) > MAX_CHARACTERS:
        raise InputError(
            f"{len(text)} characters of moves are past the limit of {MAX_CHARACTERS}: "
            "apply them in parts"
        )
    words = Words(text)
    count = _closing_count(words)
    moves = Words(text[: words.starts[-len(count[0].split())]]) if count else words
    script = _Parser(moves, lowercase).script()
    moves.refuse_ambiguities()
    return _with_closing_count(script, count, words) if count else script


@dataclass
class _OpenBracket:
    """A bracket whose partner has not come yet."""

    bracket: str
    start: int
    operator: str = ""
    before_operator: list[Node] = field(default_factory=list)
    nodes: list[Node] = field(default_factory=list)


class _Parser:
    def __init__(self, words: Words, lowercase: str) -> None:
        self._words, self._source, self._lowercase = words, words.source, lowercase
        self._open = [_OpenBracket("", 0)]  # the first stands for the whole text

    def script(self) -> Script:
        if self._source.is_glued_to_a_range():
            raise self._source.ambiguity()
        moves = list(map(self._move_in, self._words.spellings, self._source.starts))
        run = tree.run_of(self._words.numbers)
        return Script(moves, [run] if all(moves) else self._nested(run, moves), self._source)

    def _move_in(self, word: str, start: int) -> Move | None:
        """Return the move that a word is, or None for a *mark*: a bracket or a separator."""
        try:
            if word[0] in _CLOSES.values():
                _repeats(word)  # for its errors, which then come in the order of the text
                return None
            is_mark = word in _CLOSES or word in _SEPARATORS
            return None if is_mark else parse_move(word, self._lowercase)
        except StrayCharacterError:
            raise self._source.stray_character(start) from None
        except WordError as error:
            raise self._source.error(start, str(error)) from None

    def _nested(self, run: Array, moves: list[Move | None]) -> list[Node]:
        """Cut the run of all tokens at the marks, and group the parts as the marks say."""
        marks = self._words.places_of([move is None for move in moves])
        taken = 0
        for index in marks[:MAX_BRACKETS].tolist():
            if index > taken:
                self._open[-1].nodes.append(run[taken:index])
            taken, start = index + 1, int(self._words.starts[index])
            try:
                self._take_mark(self._words.spelling(index), start)
            except WordError as error:
                raise self._words.error(index, str(error)) from None
        if len(marks) > MAX_BRACKETS:
            raise InputError(f"these moves have more than {MAX_BRACKETS} brackets and separators")
        innermost = self._open[-1]
        if innermost.bracket:
            raise self._source.error(innermost.start, f"this {innermost.bracket} is never closed")
        return [*innermost.nodes, run[taken:]]

    def _take_mark(self, word: str, start: int) -> None:
        top = self._open[-1]
        if word in _CLOSES:
            if len(self._open) > MAX_NESTING:
                raise WordError(f"brackets nest more than {MAX_NESTING} deep, which is the limit")
            self._open.append(_OpenBracket(word, start))
        elif word in _SEPARATORS:
            if top.bracket != "[" or top.operator:
                raise WordError(f"'{word}' belongs once inside square brackets, as in [R{word} U]")
            top.operator, top.before_operator, top.nodes = word, top.nodes, []
        elif word[0] != _CLOSES.get(top.bracket):
            raise WordError(f"this {word[0]} has no opening bracket of its kind")
        elif word[0] == "]" and not top.operator:
            raise WordError("square brackets need a comma or a colon: use ( ) for a plain group")
        else:
            parts = (top.before_operator, top.nodes) if top.operator else (top.nodes, [])
            self._open.pop()
            self._open[-1].nodes.append(Group(top.operator, *parts, _repeats(word)))


def _repeats(word: str) -> int:
    """Read the amount of a closing bracket: ``)3'``, or ``) * 3``."""
    bracket, suffix = word[0], word[1:].strip()
    if suffix.startswith(("x", "X")):
        raise WordError(
            f"{word} is ambiguous: write {bracket}{suffix[1:]} to repeat the group, "
            f"or {bracket} {suffix} with a space to rotate the cube after it"
        )
    if suffix.startswith("*"):
        suffix = suffix[1:].strip()
        if not suffix[:1].isdigit():
            raise WordError("a number must follow the times sign")
    return parse_amount(suffix)


def _closing_count(words: Words) -> re.Match[str] | None:
    """Find the length with which a solver ends its answer, as in ``U3 R3 (2f)``."""
    if len(words.numbers) < 3 or words.spelling(-1) != ")":
        return None
    size = 4 if len(words.numbers) > 3 and words.spelling(-2) == "*" else 3
    return _CLOSING_COUNT.fullmatch(" ".join(map(words.spelling, range(-size, 0))))


def _with_closing_count(script: Script, count: re.Match[str], words: Words) -> Script:
    """Check a count that could be something else, and keep one that some cubes could turn."""
    first, length = -len(count[0].split()), int(count["length"])
    written, moves = count[0].replace(" ", ""), tree.length(script.nodes)
    mismatch = f"the closing {written} follows {counted(moves, 'move')}"
    if not count["metric"] and moves and words.spelling(first - 1) in _CLOSES.values():
        if length in (moves, _axial_length(script)):
            return script
        advice = f"leave it out, or write {words.spelling(first - 1)}{length} for a repeat"
        raise words.error(first, f"{mismatch}, so it is ambiguous: {advice}")
    if count["metric"] != "f":
        return script
    could_be_a_move = length > 0 and not count["star"]
    if length != moves:
        advice = f"leave it out, or write {length}f without brackets for the move"
        raise words.error(first, mismatch + could_be_a_move * f", so it is ambiguous: {advice}")
    if not could_be_a_move:
        return script
    move = parse_move(f"{length}f", "wide")._replace(is_closing_count=True)
    group = Group("", [tree.run_of(np.array([len(script.moves)]))], [], 1)
    assert script.source is not None
    starts = [*script.source.starts, int(words.starts[first])]
    source = Source(words.source.text, starts, script.source.glued)
    return Script([*script.moves, move], [*script.nodes, group], source)


def _axial_length(script: Script) -> int:
    """Count as the solvers for robots do, which bracket moves about one axis as one: ``(R L')``."""

    def is_axial(group: Group) -> bool:
        moves = (script.move_of(token) for run in tree.runs_in([group]) for token in run.tolist())
        return len({move.axis for move in moves}) == 1

    return sum(
        1 if isinstance(node, Group) and is_axial(node) else tree.length([node])
        for node in script.nodes
    )
