"""Text that holds one cube, laid out anyhow, or a cube on each line."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING, NamedTuple

from puzzlecore.errors import InputError

if TYPE_CHECKING:
    from puzzlecore.cube import Cube

_COMMENT = re.compile(r"(#|//).*")
_MOVE = re.compile(r"\d*[URFDLBMESxyz]w?[2'’]*")


class Entry(NamedTuple):
    cube: Cube
    text: str = ""  # that it was read from
    place: str = ""  # what a message about it begins with


def read_cubes(text: str, faces: str, scheme: str | None) -> list[Entry]:
    """Read the cubes, which may yet be unreachable.

    The letters of four 3x3x3 cubes are as many as those of one 6x6x6, and a line of a net can be
    as long as a smaller cube. So lines count as cubes if one of them is a reachable one, or if
    they have a cube's length and the whole text has not.
    """
    from puzzlecore.cube import Cube, verify

    def cube_in(part: str) -> Cube | None:
        try:
            return Cube.from_facelets(part, faces=faces, scheme=scheme)
        except InputError:
            return None

    text = _COMMENT.sub("", text)
    _refuse_moves(text)
    lines = {number: line for number, line in enumerate(text.split("\n"), 1) if line.strip()}
    whole = cube_in(text)
    if len(lines) > 1 and not (whole and verify(whole)):
        alone = (cube for line in lines.values() if (cube := cube_in(line)) and cube.n > 1)
        if any(whole is None or verify(cube) for cube in alone):
            return [_entry(line, f"line {n}: ", faces, scheme) for n, line in lines.items()]
    return [_entry(text, "", faces, scheme)]


def refuse_unreachable(entries: list[Entry], faces: str, scheme: str | None) -> None:
    """Name the first cube that breaks a rule, in the colours that it was written in."""
    from puzzlecore.cube import verify

    for entry in entries:
        if entry.text and not (verdict := verify(entry.text, faces=faces, scheme=scheme)):
            hint = f"; {verdict.hint}" if verdict.hint else ""
            raise InputError(f"{entry.place}this cube cannot be solved: {verdict.reason}{hint}")


def _entry(text: str, place: str, faces: str, scheme: str | None) -> Entry:
    from puzzlecore.cube import Cube

    try:
        return Entry(Cube.from_facelets(text, faces=faces, scheme=scheme), text, place)
    except InputError as error:
        raise InputError(f"{place}{error}") from None


def _refuse_moves(text: str) -> None:
    words = text[:1000].split()[:50]
    if all(map(_MOVE.fullmatch, words)) and any(word[-1] in "2'’" for word in words):
        raise InputError("these are moves, not facelets: put --scramble before them")
