"""Tiles, their numbers and their pictures, as people type them."""

import os
import re
from typing import TYPE_CHECKING, Annotated, Any

import typer

from puzzlecore._core.words import counted
from puzzlecore.cli._console import note
from puzzlecore.cli._options import suffix_of
from puzzlecore.errors import InputError

if TYPE_CHECKING:
    from puzzlecore.polyomino import Tile

PICTURES = ".png", ".svg"

Tiles = Annotated[
    str, typer.Option(metavar="NAMES|FILE", help="Such as pentominoes or I3,L3, or their drawings.")
]
Each = Annotated[
    str | None, typer.Option(metavar="N", help="How many of each: 1, 0-2, 3- or I1=2,L3=0-4.")
]
NoRotate = Annotated[bool, typer.Option("--no-rotate", help="Tiles may not be turned.")]
NoReflect = Annotated[bool, typer.Option("--no-reflect", help="Tiles may not be flipped.")]
CellSide = Annotated[int | None, typer.Option(metavar="PIXELS", help="A pictured cell's side.")]
Names = Annotated[bool, typer.Option("--names", help="Write each tile's name in a picture.")]
Palette = Annotated[
    str | None, typer.Option(metavar="COLOURS", help="For the kinds, such as teal,gold,#cc79a7.")
]


def rules_of(tiles: str, each: str | None, no_rotate: bool, no_reflect: bool) -> dict[str, Any]:
    """Return the arguments of a `Puzzle`, but for its region."""
    motions = {"rotate": not no_rotate, "reflect": not no_reflect}
    return {"tiles": _tiles(tiles), "each": _each(each), **motions}


def _tiles(text: str) -> "str | list[Tile]":
    from puzzlecore import polyomino

    if not (text == "-" or re.search(r"[./\\]", text) or os.path.isfile(text)):
        return text
    tiles = polyomino.read_tiles(text)
    note(f"read {counted(len(tiles), 'tile')} of {sum(len(tile.cells) for tile in tiles)} cells")
    return tiles


def _each(text: str | None) -> Any:
    if text is None:
        return None
    if "=" not in text:
        return _number(text)
    pairs = [item.rpartition("=") for item in text.strip(", ").split(",")]
    each = {name.strip(): _number(number) for name, _, number in pairs}
    if len(each) < len(pairs):
        raise InputError("--each names a tile twice")
    return each


def _number(text: str) -> tuple[int, int | None]:
    if not (span := re.fullmatch(r"\s*(\d{1,18})\s*(-\s*(\d{1,18})?)?\s*", text, re.ASCII)):
        raise InputError(f"--each must be like 1, 0-2, 3- or I1=2,L3=0-4, not {text!r}")
    least, dash, most = span.groups()
    return int(least), int(most or least) if most or not dash else None


def looks_of(output: str | None, palette: str | None, **others: Any) -> dict[str, Any]:
    """Return the options of a picture that were given."""
    colours = None if palette is None else [name.strip() for name in palette.split(",")]
    looks = {"palette": colours, **others}
    looks = {
        name: value for name, value in looks.items() if value is not None and value is not False
    }
    if looks and suffix_of(output) not in PICTURES:
        raise InputError(f"--{next(iter(looks))} is for pictures: add -o NAME.png or .svg")
    return looks
