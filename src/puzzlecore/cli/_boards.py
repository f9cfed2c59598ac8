"""Sizes, cells and windows of boards, as people type them."""

import re
from typing import Annotated

import typer

from puzzlecore.cli._options import parse_number
from puzzlecore.errors import InputError

OneBased = Annotated[
    bool, typer.Option("--one-based", help="Count rows and columns from 1, not 0.")
]


def parse_size(text: str, name: str = "SIZE") -> tuple[int, int]:
    parts = re.split("[xX×]", text, maxsplit=1)
    try:
        sides = [parse_number(part, name) for part in parts]
    except InputError:
        raise InputError(f"{name} must be like 1024, 2^20 or 7x10, not {text!r}") from None
    return sides[0], sides[-1]


def parse_hole(text: str | None) -> tuple[int, int] | None:
    return None if text is None else parse_cell(text, "--hole")


def parse_cell(text: str, name: str) -> tuple[int, int]:
    parts = text.strip("()[] ").split(",")
    if len(parts) != 2:
        raise InputError(f"{name} must be ROW,COL, such as 3,5, not {text!r}")
    row, col = (parse_number(part, f"each part of {name}") for part in parts)
    return row, col


def parse_window(text: str | None, one_based: bool) -> tuple[slice, ...] | None:
    """Read R0:R1,C0:C1 as slices. Counted from 1, a span includes its end."""
    if text is None:
        return None
    spans = [span.split(":") for span in text.split(",")]
    if [len(span) for span in spans] != [2, 2]:
        raise InputError(f"--window must be R0:R1,C0:C1, such as 0:8,16:32, not {text!r}")
    slices = []
    for span in spans:
        start, stop = (
            parse_number(end, "each end of --window") if end.strip() else None for end in span
        )
        if one_based and any(end is not None and end < 1 for end in (start, stop)):
            raise InputError(f"with --one-based, the ends of --window are from 1 up, not {text!r}")
        slices.append(slice(start - 1 if one_based and start else start, stop))
    return tuple(slices)
