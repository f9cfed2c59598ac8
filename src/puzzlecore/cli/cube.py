"""``puzzlecore cube``."""

import os
import re
from typing import Annotated, Literal

import typer

from puzzlecore.cli._console import examples, note, report, report_verdict, use_colour
from puzzlecore.cli._options import Force, Json, Seed
from puzzlecore.errors import InputError

app = typer.Typer(help="Turn and check Rubik's cubes of any order.", no_args_is_help=True)

_MOVES_HELP = "Moves in quotes, a file of them, or - for stdin."

Order = Annotated[str, typer.Argument(metavar="N", help="Layers per side: 3, 3x3 or 3x3x3.")]
Lowercase = Annotated[
    Literal["wide", "slice"], typer.Option(help="Whether r is two layers, or the second alone.")
]
Faces = Annotated[str, typer.Option(metavar="ORDER", help="The order of the faces in FACELETS.")]
Scheme = Annotated[
    str | None,
    typer.Option(metavar="COLOURS", help="The letters on U R F D L B, or western or japanese."),
]

_NET_ORDER = 64  # a larger net is no use on a terminal
_MAX_MOVE_BYTES = 64 << 20
_MAX_FACELET_BYTES = 8 << 30


@app.command(
    epilog=examples(
        "cube apply 3 \"R U R' U'\"",
        'cube apply 5 "3Rw U" --view 3d -o cube.png',
        "cube apply 1 --from WRGYOB",
    )
)
def apply(
    order: Order,
    moves: Annotated[str | None, typer.Argument(metavar="[MOVES]", help=_MOVES_HELP)] = None,
    start: Annotated[
        str | None, typer.Option("--from", metavar="FACELETS", help="Letters, or a file of them.")
    ] = None,
    faces: Faces = "URFDLB",
    scheme: Scheme = None,
    facelets: Annotated[bool, typer.Option("--facelets", help="Print letters, not a net.")] = False,
    output: Annotated[
        str | None, typer.Option("-o", "--output", metavar="FILE", help=".png, .svg, .txt or -.")
    ] = None,
    view: Annotated[Literal["net", "3d"], typer.Option(help="The kind of picture.")] = "net",
    cell: Annotated[int | None, typer.Option(metavar="PIXELS", help="A sticker's side.")] = None,
    lowercase: Lowercase = "wide",
    force: Force = False,
    as_json: Json = False,
) -> None:
    """Turn a cube, and show it.

    It starts solved, unless --from says otherwise.
    """
    from puzzlecore._io import files
    from puzzlecore.cube import Algorithm, Cube

    n, is_picture = _parse_order(order), False
    if output is not None and output != "-":
        is_picture = files.suffix_among(output, (".png", ".svg", ".txt")) != ".txt"
        files.check_output(output, force)  # now, since turning may take long
    if not is_picture and (view != "net" or cell is not None):
        raise InputError("--view and --cell are for pictures: add -o NAME.png or -o NAME.svg")
    if moves == start == "-":
        raise InputError("standard input can give the moves or the facelets, but not both")
    if start is None and (faces != "URFDLB" or scheme is not None):
        raise InputError("--faces and --scheme say how to read --from: add that")
    algorithm = Algorithm(_moves_text(moves or ""), lowercase=lowercase)
    if start is None:
        cube = Cube(n)
    else:
        cube = Cube.from_facelets(_facelet_text(start), faces=faces, scheme=scheme)
    if cube.n != n:
        raise InputError(f"--from has the stickers of a cube of order {cube.n}, not {n}")
    cube.apply(algorithm)

    if output is not None and is_picture:
        cube.picture(view, cell=cell).save(output, overwrite=force)
    elif output is not None:
        files.write_stream([cube.facelets().encode(), b"\n"], output, force, 6 * n * n)
    if as_json:
        report({"n": n, "facelets": cube.facelets(), "solved": cube.is_solved()}, "", True)
    elif facelets and output != "-":
        print(cube.facelets())
    elif output is None and n <= _NET_ORDER:
        print(cube.net(colour=use_colour()))
    elif output is None:
        print(f"a cube of order {n}, {'solved' if cube.is_solved() else 'not solved'}")
        note("its net is too large to print: use --facelets, or -o NAME.png")


@app.command("order", epilog=examples('cube order 3 "R U"'))
def count_repeats(
    order: Order,
    moves: Annotated[str, typer.Argument(metavar="MOVES", help=_MOVES_HELP)],
    lowercase: Lowercase = "wide",
    as_json: Json = False,
) -> None:
    """Count the repeats that undo some moves.

    They are counted until every sticker is home.
    """
    from puzzlecore import cube

    algorithm = cube.Algorithm(_moves_text(moves), lowercase=lowercase)
    result = cube.order(_parse_order(order), algorithm)
    report({"order": result}, str(result), as_json)


@app.command(epilog=examples("cube scramble 3x3", "cube scramble 5 --length 30 --seed 1"))
def scramble(
    order: Order,
    length: Annotated[int | None, typer.Option(metavar="L", help="The number of moves.")] = None,
    seed: Seed = None,
    as_json: Json = False,
) -> None:
    """Print random moves.

    None of them cancels its neighbours.
    """
    from puzzlecore import cube

    moves = cube.scramble(_parse_order(order), length, seed=seed)
    report({"moves": moves}, moves, as_json)


@app.command(
    epilog=examples(
        "cube verify WWWWRRRRGGGGYYYYOOOOBBBB",
        "cube verify WWWWOOOOGGGGRRRRBBBBYYYY --faces ULFRBD",
    )
)
def verify(
    facelets: Annotated[
        str, typer.Argument(metavar="FACELETS|FILE", help="URFDLB or WRGYOB letters; - for stdin.")
    ],
    faces: Faces = "URFDLB",
    scheme: Scheme = None,
    as_json: Json = False,
) -> None:
    """Say whether a cube can be solved.

    If not, name the rule that it breaks.
    """
    from puzzlecore import cube

    text = _facelet_text(facelets)
    state = cube.Cube.from_facelets(text, faces=faces, scheme=scheme)
    read = f"a {'solved ' if state.is_solved() else ''}cube of order {state.n}"
    report_verdict(cube.verify(text, faces=faces, scheme=scheme), read, as_json)


def _parse_order(text: str) -> int:
    match = re.fullmatch(r"\s*([-+]?\d(?:_?\d){0,99})(?:[xX×]\1){0,2}\s*", text)
    if match is None:
        raise InputError(f"N must be like 3, 3x3 or 3x3x3, with equal sides, not {text!r}")
    return int(match[1])


def _moves_text(argument: str) -> str:
    # A file that happens to be called R or U2 must not change what those moves mean.
    if re.fullmatch(r"([URFDLBMESurfdlbmesxyzXYZ]w?|[\d'])+", argument):
        if os.path.isfile(argument):
            note(f"reading {argument} as moves; for the file of that name, write ./{argument}")
        return argument
    return _text_or_file(argument, _MAX_MOVE_BYTES, "apply the moves in parts")


def _facelet_text(argument: str) -> str:
    return _text_or_file(argument, _MAX_FACELET_BYTES, "use the Python API")


def _text_or_file(argument: str, limit: int, advice: str) -> str:
    from puzzlecore._io.decoding import read_text

    # A name such as moves.txt or ./moves is taken for a file even if it is missing, to say so.
    looks_like_a_path = re.fullmatch(r"[^\s'()\[\]]+\.[a-z]{3,4}|[.~]*/[\w.-][\w./-]*", argument)
    is_a_file = os.path.exists(argument) and not os.path.isdir(argument)
    if argument == "-" or looks_like_a_path or is_a_file:
        text = read_text(argument, limit, advice)
        if not text.strip():
            note(f"warning: {'standard input' if argument == '-' else argument} is empty")
        return text
    return argument
