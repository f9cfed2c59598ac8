"""The text that an algorithm was read from, kept so that an error can point into it."""

import re
from typing import NamedTuple

from puzzlecore.errors import InputError

# Each of these stands for one plain character, so positions in the text do not move.
_LOOKALIKES = {
    "'": "’‘′´ʼʹ＇",
    "\n": "\u0085\u2028\u2029",
    " ": "\u00a0\u202f\u205f\u3000" + "".join(map(chr, range(0x2000, 0x200B))),
    "-": "–‑−",
    "*": "×",
}
_ZERO_WIDTH = "\u200b\u200c\u200d\u200e\u200f\u2060\ufeff\u00ad"
_SHOWN_BEFORE, _SHOWN_AFTER = 40, 30  # characters of the line round an error
_LONGEST_GLUED = 512  # two moves, whose numbers have 100 digits at most


class NotationError(InputError):
    """Moves cannot be read, or do not fit the cube.

    Attributes
    ----------
    line, column : int
        Where the fault is in the text, from 1.
    """

    __module__ = "puzzlecore.cube.notation"  # its public home, which tracebacks and pickles name

    line: int
    column: int


class Source(NamedTuple):
    """Move text, and the places in it that an error may have to name once N is known."""

    text: str
    starts: list[int]  # where each distinct word is first used
    # Where a word's last digits first run into the next move, as in R2U, or -1. Up to N = 3 they
    # are an amount; on a larger cube they might be the next move's layer.
    glued: int

    def error(self, offset: int, problem: str) -> NotationError:
        """Build an error that shows the line, cut down to fit a screen, with a caret."""
        line, column = self.place(offset)
        lead = self.text[offset - min(column - 1, _SHOWN_BEFORE) : offset]
        rest = re.split("[\r\n]", self.text[offset : offset + _SHOWN_AFTER])[0]
        shown = "".join(c if c.isprintable() else " " for c in lead + rest).rstrip()
        error = NotationError(
            f"line {line}, column {column}: {problem}\n  {shown}\n  {' ' * len(lead)}^"
        )
        error.line, error.column = line, column
        return error

    def place(self, offset: int) -> tuple[int, int]:
        """Return the line and the column of an offset, from 1."""
        before = self.text[:offset].replace("\r\n", "\n").replace("\r", "\n")
        return before.count("\n") + 1, len(before) - before.rfind("\n")

    def stray_character(self, offset: int) -> NotationError:
        character = self.text[offset]
        if character.isprintable() and not character.isspace():
            return self.error(offset, f"{character!r} is not part of move notation")
        name = f"the invisible character U+{ord(character):04X}"
        return self.error(offset, f"{name} is not part of move notation")

    def is_glued_to_a_range(self) -> bool:
        """Whether the text has the like of R2-3r, which no cube can read without a space."""
        return self.glued >= 0 and bool(re.match(r"-\d", self._glued_parts()[2]))

    def ambiguity(self) -> NotationError:
        before, digits, after = self._glued_parts()
        readings = f"{before}{digits} {after} or {before} {digits}{after}"
        if after.startswith("-"):
            readings = f"one before the range, as in {before} {digits}{after}"
        problem = f"{before}{digits}{after} is ambiguous without a space: write {readings}"
        return self.error(self.glued, problem)

    def _glued_parts(self) -> tuple[str, ...]:
        """Split ``R2U`` into what comes before the digits, the digits, and the next move."""
        nearby = as_ascii(self.text[self.glued : self.glued + _LONGEST_GLUED]).decode()
        match = re.match(r"(.+?)((?<=\D)\d+)((?:-\d*)?[A-Za-z]w?|-)", nearby, re.DOTALL)
        return match.groups() if match else (nearby[:1], "", "")


def as_ascii(text: str) -> bytes:
    """Return the text in ASCII, character for character, with ? for what has no plain twin."""
    if not text.isascii():
        if any(character in text for character in _ZERO_WIDTH):
            text = _without_zero_width(text)
        for plain, lookalikes in _LOOKALIKES.items():
            for lookalike in lookalikes:
                text = text.replace(lookalike, plain)
    return text.replace("`", "'").encode("ascii", "replace")


def _without_zero_width(text: str) -> str:
    """Turn characters of no width into spaces, where the moves then mean what they seem to."""
    text = re.sub(f"[{_ZERO_WIDTH}]", "\u200b", text)
    # One that hides between a move and its amount changes places with the amount.
    text = re.sub(r"(?<!\u200b)(\u200b+)([\d'’′]+)(?![\w-])", r"\2\1", text)
    # In R|2U, with | for one, the 2 may belong to either move. A ? there makes it an error.
    text = re.sub(r"(?<=[\w)\]])\u200b(?=\d+[A-Za-z-])", "?", text)
    return text.replace("\u200b", " ")
