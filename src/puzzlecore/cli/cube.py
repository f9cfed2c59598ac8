"""``puzzlecore cube``."""

import os
import re
from typing import Annotated, Literal

import typer

from puzzlecore.cli._console import note, report, report_verdict, use_colour, write_stream
from puzzlecore.cli._options import Force, Json, Seed
from puzzlecore.errors import InputError

app = typer.Typer(help="Turn and check Rubik's cubes of any order.", no_args_is_help=True)

Order = Annotated[int, typer.Argument(metavar="N", help="Layers per side.")]
Moves = Annotated[
    str, typer.Argument(metavar="MOVES", help="Moves in quotes, a file of them, or - for stdin.")
]
Lowercase = Annotated[
    Literal["wide", "slice"], typer.Option(help="Whether r is two layers, or the second alone.")
]

_NET_ORDER = 64  # a larger net is no use on a terminal
_MAX_FACELET_BYTES = 8 << 30


@app.command()
def apply(
    n: Order,
    moves: Moves,
    start: Annotated[
        str | None, typer.Option("--from", metavar="FACELETS", help="Letters, or a file of them.")
    ] = None,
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
    """Turn a cube, solved unless --from says otherwise, and show it."""
    from puzzlecore._io import files
    from puzzlecore.cube import Algorithm, Cube
    from puzzlecore.cube.picture import net_text

    is_picture = False
    if output not in (None, "-"):
        is_picture = files.suffix_among(output or "", (".png", ".svg", ".txt")) != ".txt"
        files.check_output(output or "", force)
    if not is_picture and (view != "net" or cell is not None):
        raise InputError("--view and --cell are for pictures: add -o NAME.png or -o NAME.svg")
    if moves == start == "-":
        raise InputError("standard input can give the moves or the facelets, but not both")
    algorithm = Algorithm(_moves_text(moves), lowercase=lowercase)
    cube = Cube(n) if start is None else Cube.from_facelets(_facelet_text(start))
    if cube.n != n:
        raise InputError(f"--from has the stickers of a cube of order {cube.n}, not {n}")
    cube.apply(algorithm)

    if output is not None and is_picture:
        cube.picture(view, cell=cell).save(output, overwrite=force)
    elif output is not None:
        write_stream([cube.facelets().encode(), b"\n"], output, force)
    if as_json:
        report({"n": n, "facelets": cube.facelets(), "solved": cube.is_solved()}, "", True)
    elif facelets and output != "-":
        print(cube.facelets())
    elif output is None and n <= _NET_ORDER:
        print(net_text(cube.stickers.reshape(6, n, n), use_colour()))
    elif output is None:
        print(f"a cube of order {n}, {'solved' if cube.is_solved() else 'not solved'}")
        note("its net is too large to print: use --facelets, or -o NAME.png")


@app.command()
def order(n: Order, moves: Moves, lowercase: Lowercase = "wide", as_json: Json = False) -> None:
    """Count the repeats that bring every sticker home."""
    from puzzlecore import cube

    result = cube.order(n, _moves_text(moves), lowercase=lowercase)
    report({"order": result}, str(result), as_json)


@app.command()
def scramble(
    n: Order,
    length: Annotated[int | None, typer.Option(metavar="L", help="The number of moves.")] = None,
    seed: Seed = None,
) -> None:
    """Print random moves, none of which cancels its neighbours."""
    from puzzlecore import cube

    print(cube.scramble(n, length, seed=seed))


@app.command()
def verify(
    facelets: Annotated[
        str, typer.Argument(metavar="FACELETS|FILE", help="URFDLB or WRGYOB letters; - for stdin.")
    ],
    as_json: Json = False,
) -> None:
    """Say whether a cube can be solved, or which rule it breaks."""
    from puzzlecore import cube

    state = cube.Cube.from_facelets(_facelet_text(facelets))
    read = f"a {'solved ' * state.is_solved()}cube of order {state.n}"
    report_verdict(cube.verify(state), read, as_json)


def _moves_text(argument: str) -> str:
    from puzzlecore.cube.notation import MAX_CHARACTERS

    # A file that happens to be called R or U2 must not change what those moves mean.
    if re.fullmatch(r"([URFDLBMESurfdlbmesxyzXYZ]w?|[\d'])+", argument):
        if os.path.isfile(argument):
            note(f"reading {argument} as moves; for the file of that name, write ./{argument}")
        return argument
    return _text_or_file(argument, MAX_CHARACTERS, "apply the moves in parts")


def _facelet_text(argument: str) -> str:
    return _text_or_file(argument, _MAX_FACELET_BYTES, "use the Python API")


def _text_or_file(argument: str, limit: int, advice: str) -> str:
    from puzzlecore._io.decoding import read_text

    names_a_file = re.fullmatch(r"[^\s'()\[\]]+\.[a-z]{3,4}|[.~]*/[\w.-][\w./-]*", argument)
    if (
        argument == "-"
        or names_a_file
        or (os.path.exists(argument) and not os.path.isdir(argument))
    ):
        text = read_text(argument, limit, advice)
        if not text.strip():
            note(f"warning: {'standard input' if argument == '-' else argument} is empty")
        return text
    return argument
