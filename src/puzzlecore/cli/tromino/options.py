"""Sizes, cells, regions and windows of boards, as people type them."""

import re
from typing import TYPE_CHECKING, Annotated

import typer

from puzzlecore._core.words import counted
from puzzlecore.cli._console import note
from puzzlecore.cli._flags import with_flags
from puzzlecore.cli._options import parse_lines, parse_number
from puzzlecore.errors import InputError

if TYPE_CHECKING:
    from puzzlecore._core.arguments import Array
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
Inside = Annotated[
    str | None,
    typer.Option(metavar="MARK", help="A cell's mark in --region; in a picture, dark or light."),
]
RequiredSize = Annotated[
    str | None, typer.Option("--size", metavar="SIZE", help="The size that it must have.")
]
RegionLines = Annotated[
    str | None, typer.Option(metavar="A-B", help="As --lines, for --region or --holes.")
]
Effort = Annotated[int, typer.Option(metavar="E", help="Search E times as long before giving up.")]
Distinct = Annotated[
    bool, typer.Option("--distinct", help="Take a tiling's rotations and reflections as one.")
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


def parse_holes(
    texts: list[str] | None, file: str | None, lines: tuple[int, int] | None
) -> "list[tuple[int, int]] | Array":
    """Return the holes of every --hole, and of --holes."""
    holes = [parse_cell(text, "--hole") for text in texts or ()]
    if file is None:
        return holes
    from puzzlecore import tromino

    listed = tromino.read_holes(file, lines=lines)
    note(f"read {counted(len(listed), 'hole')}")
    return [*holes, *map(tuple, listed.tolist())] if holes else listed


def read_region(
    file: str | None, inside: str | None, lines: tuple[int, int] | None, has_holes: bool
) -> "Region | None":
    """Read --region, if it is given, and say how it was understood."""
    from puzzlecore import tromino

    if file is None:
        if inside is not None:
            raise InputError("--inside names the mark of a mask's cells: add --region FILE")
        return None
    if has_holes:
        raise InputError("--region says where all the holes are: leave out --hole and --holes")
    region = tromino.Region.read(file, inside=inside, lines=lines)
    (rows, cols), how = region.shape, "; ".join(region.notes)
    note(f"read a region of {counted(region.area, 'cell')} on {rows}x{cols} ({how})")
    return region


def lines_of(text: str | None, file: str | None, flag: str) -> tuple[int, int] | None:
    """Read the flag that chooses lines of the `file` of --region or --holes."""
    if text is not None and file is None:
        raise InputError(f"{flag} chooses lines of a file: add --region FILE or --holes FILE")
    return parse_lines(text, flag)


def region_of(
    size: str | None,
    hole: list[str] | None,
    holes: str | None,
    file: str | None,
    inside: str | None,
    lines: str | None,
    one_based: bool,
) -> "Region":
    """Make the region of SIZE and its holes, or of --region."""
    from puzzlecore import tromino

    if file is not None and size is not None:
        raise InputError("--region has a size of its own: leave out SIZE")
    span = lines_of(lines, file or holes, "--lines")
    if region := read_region(file, inside, span, bool(hole or holes)):
        return region
    if size is None:
        raise InputError("give a SIZE, such as 8 or 7x10, or a --region")
    shape = parse_size(size)
    return tromino.Region.rectangle(shape, parse_holes(hole, holes, span), one_based=one_based)


def region_to_verify(
    size: str | None,
    hole: list[str] | None,
    holes: str | None,
    file: str | None,
    inside: str | None,
    lines: str | None,
) -> "tuple[tuple[int, int] | None, Region | None, list[tuple[int, int]] | Array]":
    """Return what an answer must have: its size, its region and its holes, where they are given."""
    shape = None if size is None else parse_size(size, "--size")
    span = lines_of(lines, file or holes, "--region-lines")
    try:
        region = read_region(file, inside, span, bool(hole or holes))
        gaps = parse_holes(hole, holes, span)
    except InputError as error:
        raise InputError(with_flags(str(error)).replace("--lines", "--region-lines")) from None
    if region and shape not in (None, region.shape):
        raise InputError("--region has a size of its own: leave out --size")
    return shape, region, gaps


def parse_cell(text: str, name: str) -> tuple[int, int]:
    parts = text.strip("()[] ").split(",")
    if len(parts) != 2:
        raise InputError(f"{name} must be ROW,COL, such as 3,5, not {text!r}")
    row, col = (parse_number(part, f"each part of {name}") for part in parts)
    return row, col
