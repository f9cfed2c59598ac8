"""The text round a board: and how to tell it from labels."""

import re
from typing import NamedTuple

from puzzlecore._grids.labels import BLANKS
from puzzlecore._grids.shapes import Cell

LONGEST_REMARK = 2000  # characters of a line that are looked at
DECIDE = "if it is no part of the board, give the board's `size=`"

_WORD = re.compile(r"[^\W\d_]{2}")
_CAPTION = re.compile(
    r"""[^\W\d]\ ?[=:]\ ?[(\[]?-?\d                   # n = 4
    | (?:^\W*|[^\W\d]{3}\ )\d+\ ?[x×]\ ?\d+\W*$       # 4x4, or Board 4x4
    | ^[\d^]+\ ?[x×]\ ?[\d^]+\ [^\W\d]{3}             # 2^2 x 2^2 board
    """,
    re.VERBOSE,
)


class Remark(NamedTuple):
    line: int
    text: str


def is_word(label: str) -> bool:
    return bool(_WORD.search(label)) and label not in BLANKS


def is_caption(line: str) -> bool:
    return len(line) <= LONGEST_REMARK and bool(_CAPTION.search(line))


def is_sentence(line: str) -> bool:
    """Whether a line is a caption, or has two different words with spaces between."""
    return (
        is_caption(line)
        or len({token for token in line[:LONGEST_REMARK].split() if is_word(token)}) > 1
    )


def is_the_size(line: str, shape: Cell) -> bool:
    """Whether a line is just the board's side, or its two sides."""
    numbers = re.findall(r"[^\s,;()]+", line[:LONGEST_REMARK])
    rows, cols = map(str, shape)
    return numbers == [rows, cols] or (numbers == [rows] and rows == cols)


def may_hold_a_row(line: str, width: int) -> bool:
    """Whether a line of text starts like a row that a message cut short, or ends in a whole one."""
    tokens = re.findall(r"[^\s,;|]+", line[:LONGEST_REMARK])
    is_label = [
        token.lstrip("-").isdigit() or (len(token) == 1 and token.isupper()) for token in tokens
    ]
    starts_a_row = len(tokens) > 2 and is_label[0] and is_label[1]
    ends_in_a_row = 3 <= width < len(tokens) and all(is_label[-width:])
    is_a_row_run_together = len(tokens) == 1 and len(tokens[0]) == width >= 2 * len(set(tokens[0]))
    return starts_a_row or ends_in_a_row or (is_a_row_run_together and tokens[0].isalnum())
