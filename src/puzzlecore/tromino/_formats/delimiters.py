"""Tell from a sample of its lines how a plain text file parts its cells."""

import re

from puzzlecore.tromino._formats.captions import LONGEST_REMARK, is_sentence
from puzzlecore.tromino._formats.sheet import Format

SPACES = Format("cells separated by spaces", b" \t\v\f[];", merge=True)  # also reads [ 1][ 2]
CHARACTERS = Format("one character per cell", b"")
BARS = Format("cells separated by bars", b"|")
# In this order, because numbers between semicolons or bars may have decimal commas.
_DELIMITED = [
    Format("cells separated by semicolons", b";"),
    BARS,
    Format("cells separated by commas", b","),
    Format("cells separated by tabs", b"\t"),
]

_SAMPLED_LINES = 200  # at each end
_RULE_CHARACTERS = re.compile(r"[-=+|:\s\u2500-\u257f]*")
_RULE_STROKE = re.compile(r"--|==|[\u2500-\u257f]")


def sample_lines(text: str) -> list[str]:
    """Return the starts of the first and the last lines."""
    start, stop = 0, len(text)
    lines: list[str] = []
    while len(lines) < _SAMPLED_LINES and start < stop:
        end = text.find("\n", start)
        end = stop if end < 0 else end
        lines.append(text[start : min(end, start + LONGEST_REMARK)])
        start = end + 1
    last_lines: list[str] = []
    while len(last_lines) < _SAMPLED_LINES and start < stop:
        begin = max(start, text.rfind("\n", start, stop) + 1)
        last_lines.append(text[begin : min(stop, begin + LONGEST_REMARK)])
        stop = begin - 1
    return lines + last_lines[::-1]


def may_be_in_a_rule(text: str) -> bool:
    return bool(_RULE_CHARACTERS.fullmatch(text))


def is_rule(line: str) -> bool:
    """Whether a line is like ``+---+---+``. A row of blanks, such as ``- - -``, is not."""
    return may_be_in_a_rule(line) and bool(_RULE_STROKE.search(line))


def choose(sample: list[str]) -> Format:
    lines = [line for line in sample if line.strip(' \t,;"') and not is_rule(line)]
    plain_lines = [line for line in lines if not is_sentence(line)]
    if len(plain_lines) >= 2:  # titles and logs say nothing of the board's format
        lines = plain_lines
    for format in _DELIMITED:
        if _is_delimited_by(format.separators.decode(), lines):
            return format
    tokens = [re.findall(r"[^\s\[\]]+", line) for line in lines]
    unbroken = sum(len(cells) == 1 and len(cells[0]) > 1 for cells in tokens)
    return CHARACTERS if len(lines) > 1 and unbroken >= len(lines) / 2 else SPACES


def _is_delimited_by(delimiter: str, lines: list[str]) -> bool:
    using = sum(delimiter in line.strip(" ") for line in lines)
    stands_between_cells = any(delimiter in line.strip().strip(delimiter) for line in lines)
    is_in_most = using > len(lines) / 2
    is_in_all_but_a_heading = using >= 2 and len(lines) - using <= 2
    return stands_between_cells and (is_in_most or is_in_all_but_a_heading)
