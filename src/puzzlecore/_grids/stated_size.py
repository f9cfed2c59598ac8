"""Check what the text round a board says of its size."""

import re
from collections.abc import Iterator

from puzzlecore._core.words import quoted, with_article
from puzzlecore._grids.shapes import Cell
from puzzlecore._io.text.passage import Remark
from puzzlecore._io.text.prose import LONGEST
from puzzlecore.errors import InputError

_NUMBER = r"((?:2(?:\^|\*\*))?[1-9]\d{0,9})(?![\d^*]|\.\d)"
_SHAPE = re.compile(
    rf"(?<![\w^.*]){_NUMBER} ?(?:rows )?(?:[x×]|by) ?{_NUMBER}|\w\[{_NUMBER}\]\[{_NUMBER}\]",
    re.IGNORECASE,
)
_SIDE = re.compile(
    rf"""\b(?:[nk]"? ?[=:]|(?<!tile )(?:size|side)(?: of(?: the)? \w+)?"?(?: ?[=:]| is)?)"""
    rf" ?{_NUMBER}(?! ?[x×])",
    re.IGNORECASE,
)
_AXIS = re.compile(rf"""\b(rows|height|cols|columns|width)"? ?[=:] ?{_NUMBER}""", re.IGNORECASE)
_ABOUT_A_PIECE = re.compile(r"\b(?:tiles?|hole|missing|pieces?|blocks?)\b|tromino", re.IGNORECASE)


def check_stated_size(remarks: list[Remark], shape: Cell, noun: str, remedy: str) -> None:
    """Refuse a file that gives its table's rows or columns wrongly, or only wrong sizes."""
    wrong, sizes = [], []
    for line, text in remarks:
        for match in _AXIS.finditer(text[:LONGEST]):
            if _value(match[2]) != shape[match[1].lower() not in ("rows", "height")]:
                wrong.append((line, match[0]))
        sizes += [(line, *statement) for statement in _sizes_in(text[:LONGEST], shape)]
    if not any(is_right for _, _, is_right in sizes):
        wrong += [(line, statement) for line, statement, _ in sizes]
    if wrong:
        (line, statement), found = wrong[0], with_article(f"{shape[0]}x{shape[1]} {noun}")
        raise InputError(
            f"line {line} says {quoted(statement)}, but the file holds {found}: correct it, "
            f"or decide with {remedy}"
        )


def _sizes_in(text: str, shape: Cell) -> Iterator[tuple[str, bool]]:
    """Yield each statement of a size, and whether the board has that size."""
    for match in _SHAPE.finditer(text):
        sides = sorted(_value(number) for number in match.groups() if number)
        if sides[-1] > 2 or not _ABOUT_A_PIECE.search(text):
            yield match[0], sides == sorted(shape)
    for match in _SIDE.finditer(text):
        number = _value(match[1])
        # People write n or k for the side of a square, and for its power of two, alike.
        is_the_power = match[0][0] in "nkNK" and shape[0] == shape[1] == 2 ** min(number, 64)
        yield match[0], number in (*shape, shape[0] * shape[1]) or is_the_power


def _value(number: str) -> int:
    base, *power = re.split(r"\^|\*\*", number)
    return int(int(base) ** min(int(power[0]), 64)) if power else int(base)
