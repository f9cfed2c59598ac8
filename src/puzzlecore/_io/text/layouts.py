"""Tell from the starts of a few rows how a table parts its cells.

A comma, a quote or a bracket is syntax only if the rows all use it so. Otherwise it is a label.
"""

import re
from collections import Counter

from puzzlecore._io.text.prose import LONGEST
from puzzlecore._io.text.sheet import SPACE, Layout

SPACES = Layout("cells separated by spaces", SPACE)
CHARACTERS = Layout("one character per cell", b"")
BARS = Layout("cells separated by bars", b"|")
TABS = Layout("cells separated by tabs", b"\t", b" ")
# In this order, because numbers between semicolons or bars may have decimal commas.
DELIMITED = [
    Layout("cells separated by semicolons", b";"),
    BARS,
    Layout("cells separated by commas", b","),
    TABS,
]

_CELLS_IN_BRACKETS = re.compile(r"(?:\s*\[[^\[\]]+\])++\s*(?:\[[^\]]*)?")  # [ 1][ 2]


def usual_layout(sample: list[str]) -> Layout:
    """Return the layout of the rows. Stray lines and headings are outvoted."""
    for layout in DELIMITED:
        if _is_delimited_by(mark := layout.separators.decode(), sample):
            return layout._replace(quotes=not _are_single(sample, mark))
    if all(map(_CELLS_IN_BRACKETS.fullmatch, sample)):
        return spaces_and(b"[],")
    if 2 * sum(len(row) == 1 < len(row[0]) for row in map(str.split, sample)) >= len(sample):
        return CHARACTERS
    if _are_single(sample, " "):
        return SPACES._replace(quotes=False)
    return spaces_and(b";") if sample[0].rstrip().endswith(";") else SPACES


def spaces_and(marks: bytes) -> Layout:
    return Layout(SPACES.name, SPACE + marks, SPACE + marks)


def is_drawn(sample: list[str]) -> bool:
    """Whether the lines make a rectangle of single characters, of which brackets may be some."""
    is_even = len(sample) > 1 and len({len(line.rstrip()) for line in sample}) == 1
    is_tight = not any(re.search(r"\S \S|\w,\w", line) for line in sample)
    return is_even and (is_tight or _are_single(sample, " "))


def _is_delimited_by(mark: str, sample: list[str]) -> bool:
    """Whether most rows have a mark equally often, and with no more than a cell between two."""
    rows = [line for line in sample if mark in line.strip(" ")]
    if 2 * len(rows) <= len(sample) or not any(mark in row.strip().strip(mark) for row in rows):
        return False
    two_cells = re.compile(rf"(?<!\S)[^\s{mark}] +[^\s{mark}](?!\S)")
    if 2 * sum(bool(two_cells.search(row)) for row in rows) >= len(rows):
        return False
    counts = [Counter(row.rstrip(end).count(mark) for row in rows) for end in ("", f"{mark} ")]
    is_even = 2 * max(max(count.values()) for count in counts) > len(rows)
    return is_even or mark == "\t" or len(rows[-1]) == LONGEST or _are_single(rows, mark)


def _are_single(sample: list[str], mark: str) -> bool:
    return all(len(cell.strip()) <= 1 for line in sample for cell in line.split(mark))
