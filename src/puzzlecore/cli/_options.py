"""Options that several commands share, and numbers as people type them."""

import re
from pathlib import Path
from typing import Annotated

import typer

from puzzlecore.errors import InputError

Force = Annotated[bool, typer.Option("--force", help="Replace an existing output.")]
Json = Annotated[bool, typer.Option("--json", help="Print the result as JSON.")]
Threads = Annotated[int | None, typer.Option(metavar="N", help="Default: every usable core.")]
Strict = Annotated[bool, typer.Option("--strict", help="Skip nothing in the file.")]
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


def suffix_of(output: str | None) -> str:
    return "" if output is None else Path(output).suffix.lower()


def check_scheduler(scheduler: str | None, output: str | None) -> None:
    if scheduler is not None and suffix_of(output) != ".zarr":
        raise InputError("--scheduler spreads the writing of a store: add -o NAME.zarr")
