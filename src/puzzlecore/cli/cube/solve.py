"""``puzzlecore cube solve``."""

from collections.abc import Iterable, Iterator
from typing import Annotated, Literal

import typer

from puzzlecore.cli._console import examples, note, note_what_is_logged, on_a_terminal, report
from puzzlecore.cli._exits import NO
from puzzlecore.cli._options import Force, Json, Threads
from puzzlecore.cli.cube.lists import Entry, read_cubes, read_scrambles
from puzzlecore.cli.cube.options import (
    Faces,
    Lowercase,
    Scheme,
    facelet_text,
    has_face_letters,
    is_picture,
    moves_text,
    parse_order,
)
from puzzlecore.cli.cube.questions import Answer, Question, chosen_goal
from puzzlecore.errors import InputError, TooLargeError

app = typer.Typer()

_STEP_HELP = "Solve only cross, xcross, eo, eocross, first-block, f2l, oll or dr."
_MAX_ORDER = 3000  # that `cube.solve` takes


@app.command(
    epilog=examples(
        "cube solve WWGG WBRR RRGY YBYB GYOO OOWB -o guide.svg",
        "cube solve --scramble \"R U R' F' R U R' U' R' F R2 U' R' U'\" --optimal",
        'cube solve --scramble "F R U R\' D" --step cross',
        'cube solve --scramble "R U R\' U R U2 R\'" --moves "R U" --all --extra 4',
        'cube solve -n 200 --scramble "Rw 70U 3F2 99L" --verify -o moves.txt',
    )
)
def solve(
    facelets: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="[FACELETS...|FILE]",
            help="Letters, whole or face by face, or a file of cubes; - for stdin.",
        ),
    ] = None,
    scrambles: Annotated[
        str | None,
        typer.Option(
            "--scramble",
            metavar="MOVES",
            help="Moves in quotes, or a file with a scramble on each line; - for stdin.",
        ),
    ] = None,
    order: Annotated[
        str | None, typer.Option("-n", metavar="N", help="The order for --scramble. Default: 3.")
    ] = None,
    step: Annotated[str | None, typer.Option(metavar="NAME", help=_STEP_HELP)] = None,
    pieces: Annotated[
        str | None, typer.Option(metavar="NAMES", help='Solve only these, such as "DF DFR".')
    ] = None,
    mask: Annotated[
        str | None,
        typer.Option(metavar="FACELETS", help="Solve only the stickers that are not dots here."),
    ] = None,
    to: Annotated[str | None, typer.Option(metavar="FACELETS", help="Make this pattern.")] = None,
    moves: Annotated[
        str | None,
        typer.Option("--moves", metavar="MOVES", help='The layers that may turn, such as "R U M".'),
    ] = None,
    metric: Annotated[
        Literal["htm", "qtm", "stm"] | None,
        typer.Option(help="How moves count. From N = 4, htm writes wide turns."),
    ] = None,
    every: Annotated[bool, typer.Option("--all", help="List every shortest solution.")] = False,
    extra: Annotated[
        int | None, typer.Option(metavar="N", help="With --all, also those up to N moves longer.")
    ] = None,
    max_length: Annotated[
        int | None, typer.Option(metavar="L", help="The most moves to accept. For N = 3: 20.")
    ] = None,
    optimal: Annotated[bool, typer.Option("--optimal", help="Prove it the shortest.")] = False,
    effort: Annotated[
        int, typer.Option(metavar="E", help="How long to look for a short solution.")
    ] = 1,
    memory: Annotated[
        str | None, typer.Option(metavar="SIZE", help="The most for tables, such as 2GB.")
    ] = None,
    verify: Annotated[
        bool, typer.Option("--verify", help="Replay the moves, even if N is over 100.")
    ] = False,
    faces: Faces = "URFDLB",
    scheme: Scheme = None,
    lowercase: Lowercase = "wide",
    output: Annotated[
        str, typer.Option("-o", "--output", metavar="FILE", help=".txt, or a guide: .svg or .png.")
    ] = "-",
    force: Force = False,
    threads: Threads = None,
    as_json: Json = False,
) -> None:
    """Solve a cube of any order, up to 3000.

    It may be held in any way. Each cube gets a line of moves. With a goal, --moves, or another
    metric than htm, that is a shortest solution.
    """
    from puzzlecore import cube
    from puzzlecore._io import files

    draws = is_picture(output, force)
    if extra is not None and not every:
        raise InputError("--extra says how many solutions to list: add --all")
    if not facelets and (faces != "URFDLB" or (scheme is not None and not draws)):
        raise InputError("--faces and --scheme say how to read facelets, and --scramble has none")
    entries = _given_cubes(facelets, scrambles, order, faces, scheme, lowercase)
    first = entries[0]
    letters = scheme or ("URFDLB" if has_face_letters(first.text) else None)
    if draws:
        if every or len(entries) > 1:
            raise InputError("a guide shows one solution of one cube: for more, use -o NAME.txt")
        cube.guide(first.cube, "", scheme=letters)  # any refusal comes before a long search
    goal = chosen_goal(step, pieces, mask, to, first.cube.n, faces, scheme)
    listing = (extra or 0) if every else None
    question = Question(goal, moves, metric, max_length, optimal, effort, memory, threads, listing)
    if optimal:
        note_what_is_logged()
    question.check({entry.cube.n for entry in entries})
    answers: Iterable[Answer] = question.answers(entries, faces, scheme, verify)
    try:
        if as_json:
            answers = list(answers)
        if draws:
            [answer] = answers
            cube.guide(first.cube, answer.moves, scheme=letters).save(output, overwrite=force)
        elif output != "-":
            files.write_stream((text.encode() for text in _lines(answers, every)), output, force, 0)
        elif not as_json:
            for text in _lines(answers, every):
                print(text, end="", flush=text == "\n")
        if as_json:
            facts = [_facts(answer, every) for answer in answers]
            report({"solutions": facts, **({"verified": True} if verify else {})}, "", as_json)
            return
    except cube.NoSolutionError as error:
        note(f"no solution: {error}")
        if as_json:
            report({"error": str(error)}, "", as_json)
        raise typer.Exit(NO) from None

    if len(entries) == 1 and question.is_met(first.cube):
        note("the cube already meets the goal" if goal else "the cube is already solved")
    elif len(entries) == 1 and output == "-" and on_a_terminal():
        note(cube.hold(first.cube, scheme=letters))
    if verify:
        note("replayed: the moves solve " + ("the cube" if len(entries) == 1 else "every cube"))


def _lines(answers: Iterable[Answer], are_lists: bool) -> Iterator[str]:
    """Spell a solution on each line, with a blank line between the lists of two cubes."""
    latest = 0
    for answer in answers:
        if are_lists and answer.cube != latest:
            latest = answer.cube
            yield "\n"
        yield from answer.moves.text_pieces()
        yield "\n"


def _facts(answer: Answer, are_lists: bool) -> dict[str, object]:
    facts = {"moves": str(answer.moves), "length": answer.length()}
    return {**facts, "cube": answer.cube} if are_lists else facts


def _given_cubes(
    facelets: list[str] | None,
    moves: str | None,
    order: str | None,
    faces: str,
    scheme: str | None,
    lowercase: Lowercase,
) -> list[Entry]:
    n = None if order is None else parse_order(order)
    if n is not None and n > _MAX_ORDER:  # now, since making and turning such a cube takes long
        raise TooLargeError(f"cubes can be solved up to order {_MAX_ORDER}, and -n is {n}")
    if facelets and moves is None:
        if lowercase != "wide":
            raise InputError("--lowercase says how to read --scramble, and facelets have no moves")
        entries = read_cubes(facelet_text(*facelets), faces, scheme)
        for cube, _, place, _ in entries:
            if n not in (None, cube.n):
                raise InputError(f"{place}these are the stickers of order {cube.n}, not {n}")
        return entries
    if facelets or moves is None:
        raise InputError("give either the cube's facelets, or --scramble and the moves in quotes")
    return read_scrambles(moves_text(moves), 3 if n is None else n, lowercase)
