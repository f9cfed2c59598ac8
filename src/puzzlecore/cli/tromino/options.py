"""Sizes, cells, regions and windows of boards, as people type them."""

import re
from typing import TYPE_CHECKING, Annotated, Any

import typer

from puzzlecore._core.words import counted
from puzzlecore.cli._console import note
from puzzlecore.cli._options import parse_number
from puzzlecore.errors import InputError

if TYPE_CHECKING:
    from puzzlecore.tromino import Region

Size = Annotated[str | None, typer.Argument(metavar="[SIZE]", help="1024, 2^20 or 7x10.")]
Hole = Annotated[
    list[str] | None, typer.Option(metavar="R,C", help="A cell left open. Repeat it for more.")
]
Holes = Annotated[
    str | None, typer.Option(metavar="FILE", help="Cells left open: a row and a column to a line.")
]
RegionFile = Annotated[
    str | None,
    typer.Option(
        "--region",
        metavar="FILE",
        help="Any shape: text with # for a cell, .npy, or a dark picture.",
    ),
]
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


def parse_holes(texts: list[str] | None, file: str | None) -> list[Any]:
    """Return the holes of every --hole, and of --holes."""
    holes: list[Any] = [parse_cell(text, "--hole") for text in texts or ()]
    if file is not None:
        from puzzlecore import tromino

        listed = tromino.read_holes(file).tolist()
        note(f"read {counted(len(listed), 'hole')}")
        holes += map(tuple, listed)
    return holes


def read_region(file: str, has_holes: bool) -> "Region":
    """Read --region, and say how it was understood."""
    from puzzlecore import tromino

    if has_holes:
        raise InputError("--region says where all the holes are: leave out --hole and --holes")
    region = tromino.Region.read(file)
    (rows, cols), how = region.shape, "; ".join(region.notes)
    note(f"read a region of {counted(region.area, 'cell')} on {rows}x{cols} ({how})")
    return region


def region_of(
    size: str | None, hole: list[str] | None, holes: str | None, file: str | None, one_based: bool
) -> "Region":
    """Make the region of SIZE and its holes, or of --region."""
    from puzzlecore import tromino

    if file is not None:
        if size is not None:
            raise InputError("--region has a size of its own: leave out SIZE")
        return read_region(file, bool(hole or holes))
    if size is None:
        raise InputError("give a SIZE, such as 8 or 7x10, or a --region")
    return tromino.Region.rectangle(parse_size(size), parse_holes(hole, holes), one_based=one_based)


def parse_cell(text: str, name: str) -> tuple[int, int]:
    parts = text.strip("()[] ").split(",")
    if len(parts) != 2:
        raise InputError(f"{name} must be ROW,COL, such as 3,5, not {text!r}")
    row, col = (parse_number(part, f"each part of {name}") for part in parts)
    return row, col
