"""``puzzlecore cube apply``, ``order`` and ``verify``."""

from typing import Annotated, Literal

import typer

from puzzlecore.cli._console import examples, note, report, report_verdict, use_colour
from puzzlecore.cli._options import Force, Json
from puzzlecore.cli.cube.lists import read_cube
from puzzlecore.cli.cube.options import (
    LARGEST_PRINTED,
    MOVES_HELP,
    Faces,
    Lowercase,
    Order,
    Scheme,
    facelet_text,
    has_face_letters,
    is_picture,
    moves_text,
    parse_order,
)
from puzzlecore.errors import InputError

app = typer.Typer()


@app.command(
    epilog=examples(
        "cube apply 3 \"R U R' U'\"",
        'cube apply 5 "3Rw U" --view 3d -o cube.png',
        "cube apply 3 \"R U2 R' U' R U' R'\" --view top --scheme YOGWRB -o sune.svg",
        "cube apply 1 --from WRGYOB",
    )
)
def apply(
    order: Order,
    moves: Annotated[str | None, typer.Argument(metavar="[MOVES]", help=MOVES_HELP)] = None,
    start: Annotated[
        str | None, typer.Option("--from", metavar="FACELETS", help="Letters, or a file of them.")
    ] = None,
    faces: Faces = "URFDLB",
    scheme: Scheme = None,
    facelets: Annotated[bool, typer.Option("--facelets", help="Print letters, not a net.")] = False,
    by_centres: Annotated[
        bool, typer.Option("--by-centres", help="Print letters, named after the fixed centres.")
    ] = False,
    output: Annotated[
        str | None, typer.Option("-o", "--output", metavar="FILE", help=".png, .svg, .txt or -.")
    ] = None,
    view: Annotated[Literal["net", "3d", "top"], typer.Option(help="The kind of picture.")] = "net",
    cell: Annotated[int | None, typer.Option(metavar="PIXELS", help="A sticker's side.")] = None,
    lowercase: Lowercase = "wide",
    force: Force = False,
    as_json: Json = False,
) -> None:
    """Turn a cube, and show it.

    It starts solved, unless --from says otherwise. --scheme also sets the colours that are drawn.
    """
    from puzzlecore._io import files
    from puzzlecore.cube import Algorithm, Cube

    n, draws = parse_order(order), is_picture(output, force)
    if not draws and (view != "net" or cell is not None):
        raise InputError("--view and --cell are for pictures: add -o NAME.png or -o NAME.svg")
    if moves == start == "-":
        raise InputError("standard input can give the moves or the facelets, but not both")
    if start is None and faces != "URFDLB":
        raise InputError("--faces says how to read --from: add that")
    if moves is None and lowercase != "wide":
        raise InputError("--lowercase says how to read MOVES: add them")
    prints_letters = facelets or by_centres or output == "-"
    prints_a_net = output is None and not (prints_letters or as_json) and n <= LARGEST_PRINTED

    text = None if start is None else facelet_text(start)
    colours = scheme if _can_be_drawn(scheme) else None
    # Face letters need no scheme to be read, so with them it is only for drawing.
    if text is None or (colours is not None and has_face_letters(text)):
        _check_drawn(scheme, draws or (prints_a_net and use_colour()))
        scheme = None
    algorithm = Algorithm(moves_text(moves or ""), lowercase=lowercase)
    cube = Cube(n) if text is None else read_cube(text, faces, scheme)
    if cube.n != n:
        raise InputError(f"--from has the stickers of a cube of order {cube.n}, not {n}")
    cube.apply(algorithm)

    writes_letters = output not in (None, "-") and not draws
    needs_letters = prints_letters or writes_letters or as_json
    letters = cube.facelets(by_centres=by_centres) if needs_letters else ""
    if output is not None and draws:
        cube.picture(view, cell=cell, scheme=colours).save(output, overwrite=force)
    elif output is not None and writes_letters:
        files.write_stream([letters.encode(), b"\n"], output, force, 6 * n * n)
    if as_json:
        report({"n": n, "facelets": letters, "solved": cube.is_solved()}, "", True)
    elif prints_letters:
        print(letters)
    elif prints_a_net:
        print(cube.net(colour=use_colour(), scheme=colours))
    elif output is None:
        print(f"a cube of order {n}, {'solved' if cube.is_solved() else 'not solved'}")
        note("its net is too large to print: use --facelets, or -o NAME.png")


def _check_drawn(scheme: str | None, is_in_colour: bool) -> None:
    """Refuse a scheme that has no letters to read, unless it colours something."""
    if not _can_be_drawn(scheme):
        raise InputError(
            "without --from, --scheme gives the colours to draw: western, japanese, or the "
            f"letters WRGYOB in the order of the colours on U R F D L B, not {scheme!r}"
        )
    if scheme is not None and not is_in_colour:
        raise InputError(
            "--scheme has no colour letters to read, and nothing is drawn in colour: add "
            "-o NAME.png or -o NAME.svg, or leave it out"
        )


def _can_be_drawn(scheme: str | None) -> bool:
    """Whether a scheme's letters are colours that we know, and not, say, digits."""
    from puzzlecore.cube import Cube

    try:
        Cube(1).net(scheme=scheme)
    except InputError:
        return False
    return True


@app.command("order", epilog=examples('cube order 3 "R U"'))
def count_repeats(
    order: Order,
    moves: Annotated[str, typer.Argument(metavar="MOVES", help=MOVES_HELP)],
    lowercase: Lowercase = "wide",
    as_json: Json = False,
) -> None:
    """Count the repeats that undo some moves.

    They are counted until every sticker is home.
    """
    from puzzlecore import cube

    algorithm = cube.Algorithm(moves_text(moves), lowercase=lowercase)
    result = cube.order(parse_order(order), algorithm)
    report({"order": result}, str(result), as_json)


@app.command(
    epilog=examples(
        "cube verify WWWW RRRR GGGG YYYY OOOO BBBB",
        "cube verify WWWWOOOOGGGGRRRRBBBBYYYY --faces ULFRBD",
    )
)
def verify(
    facelets: Annotated[
        list[str],
        typer.Argument(
            metavar="FACELETS...|FILE",
            help="URFDLB or WRGYOB letters, whole or face by face; - for stdin.",
        ),
    ],
    faces: Faces = "URFDLB",
    scheme: Scheme = None,
    as_json: Json = False,
) -> None:
    """Say whether a cube can be solved.

    If not, name the rule that it breaks, and the likeliest slip.
    """
    from puzzlecore import cube

    text = facelet_text(*facelets)
    state = read_cube(text, faces, scheme)
    read = f"a {'solved ' if state.is_solved() else ''}cube of order {state.n}"
    report_verdict(cube.verify(text, faces=faces, scheme=scheme), read, as_json)
