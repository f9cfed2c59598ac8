"""Orders, moves and facelets, as people type them or keep them in files."""

import os
import re
from typing import Annotated, Literal

import typer

from puzzlecore.cli._console import note
from puzzlecore.cli._options import check_force
from puzzlecore.errors import InputError

MOVES_HELP = "Moves in quotes, a file of them, or - for stdin."
LARGEST_PRINTED = 64  # the net or the cycles of a cube of higher order are no use on a terminal

Order = Annotated[str, typer.Argument(metavar="N", help="Layers per side: 3, 3x3 or 3x3x3.")]
Lowercase = Annotated[
    Literal["wide", "slice"], typer.Option(help="Whether r is two layers, or the second alone.")
]
Faces = Annotated[str, typer.Option(metavar="ORDER", help="The order of the faces in FACELETS.")]
Scheme = Annotated[
    str | None,
    typer.Option(metavar="COLOURS", help="The letters on U R F D L B, or western or japanese."),
]

_MAX_MOVE_BYTES = 256 << 20
_MAX_FACELET_BYTES = 8 << 30
# Directly after a move, # is more likely a slip for 3.
_COMMENT = re.compile(r"//[^\r\n]*|/\*.*?\*/|(?<![\w'’])#[^\r\n]*", re.DOTALL)
_FACE_LABEL = re.compile(r"""\b\w+(?: face)?["']?\s*[:=]""", re.IGNORECASE)
_QUOTED_CELL = re.compile(r'(?<![^,;\n])"([^"\n]*)"(?![^,;\n])')  # of a spreadsheet


def parse_order(text: str) -> int:
    match = re.fullmatch(r"\s*([-+]?\d(?:_?\d){0,99})(?:[xX×]\1){0,2}\s*", text)
    if match is None:
        raise InputError(f"N must be like 3, 3x3 or 3x3x3, with equal sides, not {text!r}")
    return int(match[1])


def is_picture(output: str | None, force: bool) -> bool:
    """Tell a picture from text. Refuse an output that cannot be written, before any long work."""
    from puzzlecore._io import files

    check_force(force, output)
    if output is None or output == "-":
        return False
    suffix = files.suffix_among(output, (".txt", ".svg", ".png"))
    files.check_output(output, force)
    return suffix != ".txt"


def moves_text(argument: str) -> str:
    """Return the moves that an argument is or names, without comments."""
    # A file that happens to be called R or U2 must not change what those moves mean.
    if re.fullmatch(r"([URFDLBMESurfdlbmesxyzXYZ]w?|[\d'])+", argument):
        if os.path.isfile(argument):
            note(f"reading {argument} as moves; for the file of that name, write ./{argument}")
        return argument
    if not _names_a_file(argument):
        return _without_comments(argument)
    text = _read(argument, _MAX_MOVE_BYTES, "apply the moves in parts")
    # One empty line is what `cube solve` writes for a solved cube.
    if text == "\n":
        return text
    if '"' in text:
        text = _QUOTED_CELL.sub(r" \1 ", text)
    return _unless_empty(_without_comments(text).replace(";", " "), argument, "moves")


def facelet_text(argument: str, *more: str) -> str:
    """Return the letters that an argument is or names, without comments. Several are its lines."""
    if more:
        if path := next(filter(_looks_like_a_path, (argument, *more)), None):
            raise InputError(f"{path} must be the only argument: several are read as letters")
        return _without_comments("\n".join((argument, *more)))
    if not _names_a_file(argument):
        return _without_comments(argument)
    text = _read(argument, _MAX_FACELET_BYTES, "use the Python API")
    return _unless_empty(_without_comments(text), argument, "facelets")


def has_face_letters(facelets: str) -> bool:
    """Whether stickers are named after faces and not after colours, whatever labels they have."""
    unlabelled = _FACE_LABEL.sub("", facelets) if ":" in facelets or "=" in facelets else facelets
    return bool(re.search("[UFDLufdl]", unlabelled))


def _names_a_file(argument: str) -> bool:
    is_a_file = os.path.exists(argument) and not os.path.isdir(argument)
    return is_a_file or _looks_like_a_path(argument)


def _looks_like_a_path(argument: str) -> bool:
    """A name such as moves.txt or ./moves is taken for a file even if it is missing, to say so."""
    return bool(re.fullmatch(r"-|[^\s'()\[\]]+\.[a-z]{3,4}|[.~]*/[\w.-][\w./-]*", argument))


def _read(path: str, limit: int, advice: str) -> str:
    from puzzlecore._io.decoding import read_text

    return read_text(path, limit, advice)


def _without_comments(text: str) -> str:
    """Blank the comments, so that the rest keeps its lines and columns."""
    if "/" not in text and "#" not in text:
        return text
    return _COMMENT.sub(lambda comment: re.sub(r"[^\r\n]", " ", comment[0]), text)


def _unless_empty(text: str, path: str, contents: str) -> str:
    if not text or text.isspace():
        raise InputError(
            f"{'standard input' if path == '-' else path} is empty: it has no {contents}"
        )
    return text
