"""Options that several commands share, and numbers as people type them."""

import re
from pathlib import Path
from typing import Annotated

import typer

from puzzlecore._core.words import counted
from puzzlecore.errors import InputError

Force = Annotated[bool, typer.Option("--force", help="Replace an existing output.")]
Json = Annotated[bool, typer.Option("--json", help="Print the result as JSON.")]
Threads = Annotated[int | None, typer.Option(metavar="N", help="Default: every usable core.")]
Strict = Annotated[bool, typer.Option("--strict", help="Skip nothing in the file.")]
Lines = Annotated[
    str | None, typer.Option(metavar="A-B", help="Read only these lines of the file, from 1.")
]
Seed = Annotated[int | None, typer.Option(metavar="S", help="Make the random choices repeatable.")]
Scheduler = Annotated[
    str | None, typer.Option(metavar="ADDRESS", help="Let this Dask cluster write the .zarr.")
]

# 1024, 1_024, 2^10 or 2**10. The lengths keep it within what Python will convert and raise.
_NUMBER = re.compile(r"([-+]?)(\d(?:_?\d){0,1300})(?:(?:\^|\*\*)(\d{1,3}))?", re.ASCII)


def parse_number(text: str, name: str) -> int:
    if re.fullmatch("0[xX][0-9a-fA-F]+", text):
        return int(text, 16)
    match = _NUMBER.fullmatch(text.strip())
    if match is None:
        raise InputError(f"{name} must be a whole number such as 1024 or 2^20, not {text!r}")
    sign, base, exponent = match.groups()
    number: int = int(base) ** int(exponent or 1)
    return -number if sign == "-" else number


def parse_lines(text: str | None, name: str = "--lines") -> tuple[int, int] | None:
    """Read A-B, or A alone."""
    if text is None:
        return None
    span = re.fullmatch(r"(\d{1,18})(?: *[-:,] *(\d{1,18}))?", text.strip())
    if span is None:
        raise InputError(f"{name} must be a first and a last line, such as 7-10, not {text!r}")
    return int(span[1]), int(span[2] or span[1])


def parse_window(
    text: str | None, shape: tuple[int, ...], one_based: bool = False
) -> tuple[slice, ...] | None:
    """Read R0:R1,C0:C1 as slices, which must lie within `shape`.

    Counted from 1, a span includes its end. Counted from 0, a negative end is from the far edge.
    """
    if text is None:
        return None
    spans = [span.split(":") for span in text.split(",")]
    if [len(span) for span in spans] != [2, 2]:
        raise InputError(f"--window must be R0:R1,C0:C1, such as 0:8,16:32, not {text!r}")
    slices = []
    for span, size, noun in zip(spans, shape, ("row", "column"), strict=True):
        start, stop = (
            parse_number(end, "each end of --window") if end.strip() else None for end in span
        )
        ends = [end for end in (start, stop) if end is not None]
        if one_based and any(end < 1 for end in ends):
            raise InputError(f"with --one-based, the ends of --window are from 1 up, not {text!r}")
        if any(abs(end) > size for end in ends):
            raise InputError(
                f"--window {text} goes past the edge of a grid of {counted(size, noun)}: "
                "leave an end blank to stop at the edge"
            )
        slices.append(slice(start - 1 if one_based and start else start, stop))
    return tuple(slices)


def suffix_of(output: str | None) -> str:
    return "" if output is None else Path(output).suffix.lower()


def check_force(force: bool, output: str | None) -> None:
    if force and output in (None, "-"):
        raise InputError("--force lets a file be replaced: add -o FILE")


def check_scheduler(scheduler: str | None, output: str | None) -> None:
    if scheduler is not None and suffix_of(output) != ".zarr":
        raise InputError("--scheduler spreads the writing of a store: add -o NAME.zarr")
