"""Text that holds one cube, laid out anyhow, or a cube or a scramble on each line."""

from __future__ import annotations

import re
import warnings
from typing import TYPE_CHECKING, NamedTuple

from puzzlecore.cli._console import note
from puzzlecore.cli.cube.options import Lowercase
from puzzlecore.errors import InputError

if TYPE_CHECKING:
    from puzzlecore.cube import Algorithm, Cube

_NUMBERING = re.compile(r"^\s*(\d+[.):]|\(\d+\))\s")  # as timers list their scrambles
_BYTES_PER_ENTRY = 1500  # besides the stickers


class Entry(NamedTuple):
    cube: Cube
    text: str = ""  # that it was read from
    place: str = ""  # what a message about it begins with
    scramble: Algorithm | None = None  # that made it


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

    whole = cube_in(text)
    if "\n" in text.strip() and not (whole and verify(whole)):
        long_lines = (line[0] for line in re.finditer(r"(?m)^.{24,}", text))  # a 2x2x2 or more
        alone = (cube for line in long_lines if (cube := cube_in(line)) and cube.n > 1)
        if any(whole is None or verify(cube) for cube in alone):
            return [_entry(line, f"line {n}: ", faces, scheme) for n, line in _lines(text).items()]
    return [Entry(whole, text) if whole else _entry(text, "", faces, scheme)]


def read_cube(text: str, faces: str, scheme: str | None) -> Cube:
    """Read the only cube, so that a list of small ones never passes for a large one."""
    first, *others = read_cubes(text, faces, scheme)
    if others:
        raise InputError(f"these are {1 + len(others):,} cubes, one on each line: give only one")
    return first.cube


def read_scrambles(text: str, n: int, lowercase: Lowercase) -> list[Entry]:
    """Turn a solved cube by each line."""
    from puzzlecore._core.memory import require_memory
    from puzzlecore.cube import Algorithm, Cube

    lines = _lines(text)
    if not lines:
        raise InputError("--scramble is empty: it has no moves")
    needed = len(lines) * (6 * n * n + _BYTES_PER_ENTRY)
    require_memory(needed, f"a cube for each of {len(lines):,} lines", "give fewer at a time")
    entries = []
    for number, line in lines.items():
        place = f"line {number}: " if len(lines) > 1 else ""
        moves = _NUMBERING.sub(lambda numbering: " " * len(numbering[0]), line)
        # The parser sees one line at a time, so it calls each of them line 1.
        with warnings.catch_warnings(record=True, action="always") as caught:
            try:
                cube = Cube(n).apply(scramble := Algorithm(moves, lowercase=lowercase))
            except InputError as error:
                raise InputError(str(error).replace("line 1,", f"line {number},", 1)) from None
        for warning in caught:
            note(f"warning: {warning.message}".replace("line 1,", f"line {number},", 1))
        entries.append(Entry(cube, place=place, scramble=scramble))
    return entries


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


def _lines(text: str) -> dict[int, str]:
    """Number the lines from 1, and leave out the blank ones. A spreadsheet's have commas."""
    lines = enumerate(text.splitlines(), 1)
    return {number: line for number, line in lines if not re.fullmatch(r"[\s,;]*", line)}
