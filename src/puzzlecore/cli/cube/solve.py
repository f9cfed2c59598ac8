"""``puzzlecore cube solve`` and ``puzzlecore cube scramble``."""

import sys
from collections.abc import Iterator
from itertools import groupby
from typing import TYPE_CHECKING, Annotated, Any

import typer

from puzzlecore.cli._console import examples, note, report
from puzzlecore.cli._exits import NO
from puzzlecore.cli._options import Force, Json, Seed, Threads, check_force
from puzzlecore.cli.cube.lists import Entry, read_cubes, read_scrambles, refuse_unreachable
from puzzlecore.cli.cube.options import (
    Faces,
    Lowercase,
    Order,
    Scheme,
    facelet_text,
    moves_text,
    parse_order,
)
from puzzlecore.errors import InputError, PuzzleError, TooLargeError

if TYPE_CHECKING:
    from puzzlecore.cube import Algorithm

app = typer.Typer()

_ALWAYS_MET = 20  # a --max-length for which no cube takes long
_MAX_ORDER = 3000  # that `cube.solve` takes
_MOST_SCRAMBLES = 1_000_000


@app.command(
    epilog=examples(
        "cube solve UUFFUBRRRRFDDBDBFDLLLLUB",
        "cube solve --scramble \"R U R' F' R U R' U' R' F R2 U' R' U'\" --optimal",
        'cube solve -n 2 --scramble "R U2 F"',
        'cube solve -n 200 --scramble "Rw 70U 3F2 99L" --verify -o moves.txt',
    )
)
def solve(
    facelets: Annotated[
        str | None,
        typer.Argument(
            metavar="[FACELETS|FILE]",
            help="Letters, or a file of one cube or of one on each line; - for stdin.",
        ),
    ] = None,
    moves: Annotated[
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
    max_length: Annotated[
        int | None, typer.Option(metavar="L", help="The most moves to accept. For N = 3: 20.")
    ] = None,
    optimal: Annotated[bool, typer.Option("--optimal", help="Prove it the shortest.")] = False,
    effort: Annotated[
        int, typer.Option(metavar="E", help="How long to look for a short solution.")
    ] = 1,
    verify: Annotated[
        bool, typer.Option("--verify", help="Replay the moves, even if N is over 100.")
    ] = False,
    faces: Faces = "URFDLB",
    scheme: Scheme = None,
    lowercase: Lowercase = "wide",
    output: Annotated[
        str, typer.Option("-o", "--output", metavar="FILE", help="A text file for the moves.")
    ] = "-",
    force: Force = False,
    threads: Threads = None,
    as_json: Json = False,
) -> None:
    """Solve a cube of any order, up to 3000.

    It may be held in any way. Each cube gets a line of moves.
    """
    from puzzlecore import cube
    from puzzlecore._io import files

    check_force(force, output)
    if output != "-":
        files.suffix_among(output, (".txt",))
        files.check_output(output, force)  # now, since solving may take long
    entries = _given_cubes(facelets, moves, order, faces, scheme, lowercase)
    if effort > 1:
        _check_effort_has_a_use({entry.cube.n for entry in entries}, max_length, optimal)
    options = {"max_length": max_length, "optimal": optimal, "effort": effort, "threads": threads}
    solutions = []
    try:
        found = _solutions(entries, options, faces, scheme)
        for entry, solution in zip(entries, found, strict=True):
            if verify and not entry.cube.copy().apply(solution).is_solved():
                raise AssertionError("a solution that was found does not solve its cube")
            solutions.append(solution)
            if output == "-" and not as_json:
                sys.stdout.writelines(solution.text_pieces())
                print(flush=True)
    except cube.NoSolutionError as error:
        note(f"no solution: {error}")
        if as_json:
            report({"error": str(error)}, "", as_json)
        raise typer.Exit(NO) from None

    if output != "-":
        files.write_stream(_lines(solutions), output, force, 0)
    if as_json:
        facts = [{"moves": str(moves), "length": len(moves.moves())} for moves in solutions]
        report({"solutions": facts, **({"verified": True} if verify else {})}, "", as_json)
        return
    if len(entries) == 1 and entries[0].cube.is_solved():
        note("the cube is already solved")
    if verify:
        note("replayed: the moves solve " + ("the cube" if len(entries) == 1 else "every cube"))


def _check_effort_has_a_use(orders: set[int], max_length: int | None, optimal: bool) -> None:
    if optimal:
        raise InputError("--optimal searches until it is done: leave out --effort")
    if max(orders) < 3:
        raise InputError("up to N = 2 the solution is always the shortest: leave out --effort")
    if max(orders) == 3 and (max_length is None or max_length >= _ALWAYS_MET):
        raise InputError(
            f"for N = 3, --effort is spent on finding fewer than {_ALWAYS_MET} moves: add a "
            "--max-length below that"
        )


def _lines(solutions: list["Algorithm"]) -> Iterator[bytes]:
    for solution in solutions:
        yield from (piece.encode() for piece in solution.text_pieces())
        yield b"\n"


def _given_cubes(
    facelets: str | None,
    moves: str | None,
    order: str | None,
    faces: str,
    scheme: str | None,
    lowercase: Lowercase,
) -> list[Entry]:
    n = None if order is None else parse_order(order)
    if n is not None and n > _MAX_ORDER:  # now, since making and turning such a cube takes long
        raise TooLargeError(f"cubes can be solved up to order {_MAX_ORDER}, and -n is {n}")
    if facelets is not None and moves is None:
        if lowercase != "wide":
            raise InputError("--lowercase says how to read --scramble, and facelets have no moves")
        entries = read_cubes(facelet_text(facelets), faces, scheme)
        for cube, _, place in entries:
            if n not in (None, cube.n):
                raise InputError(f"{place}these are the stickers of order {cube.n}, not {n}")
        return entries
    if facelets is not None or moves is None:
        raise InputError("give either the cube's facelets, or --scramble and the moves")
    if faces != "URFDLB" or scheme is not None:
        raise InputError("--faces and --scheme say how to read facelets, and --scramble has none")
    return read_scrambles(moves_text(moves), 3 if n is None else n, lowercase)


def _solutions(
    entries: list[Entry], options: dict[str, Any], faces: str, scheme: str | None
) -> Iterator["Algorithm"]:
    """Yield the moves for each cube: all at once if that is quick, or else as they are found."""
    from puzzlecore import cube

    most = options["max_length"]
    may_fail = most is not None and (most < _ALWAYS_MET or any(e.cube.n > 3 for e in entries))
    if not (options["optimal"] or may_fail):
        runs = groupby((entry.cube for entry in entries), key=lambda state: state.n)
        try:
            solved = [cube.solve_many(list(run), **options) for _, run in runs]
        except InputError:
            pass  # the slower way can say on which line the fault is
        else:
            yield from (solution for run in solved for solution in run)
            return
    refuse_unreachable(entries, faces, scheme)
    for entry in entries:
        try:
            yield cube.solve(entry.cube, **options)
        except PuzzleError as error:
            raise type(error)(f"{entry.place}{error}") from None


@app.command(
    epilog=examples(
        "cube scramble 3x3 --random-state --count 5", "cube scramble 5 --length 30 --seed 1"
    )
)
def scramble(
    order: Order,
    length: Annotated[int | None, typer.Option(metavar="L", help="The number of moves.")] = None,
    random_state: Annotated[
        bool, typer.Option("--random-state", help="As in competitions, for N = 2 or 3.")
    ] = False,
    count: Annotated[
        int | None, typer.Option(metavar="C", help="Print this many, one on each line.")
    ] = None,
    seed: Seed = None,
    as_json: Json = False,
) -> None:
    """Print random moves.

    None of them cancels its neighbours. With --random-state, every state is equally likely.
    """
    from puzzlecore import cube
    from puzzlecore._core.arguments import generator, integer

    n, random = parse_order(order), generator(seed)
    how_many = 1 if count is None else integer(count, "--count", 1, _MOST_SCRAMBLES)
    lines = (cube.scramble(n, length, seed=random, uniform=random_state) for _ in range(how_many))
    if as_json:
        report({"moves": next(lines)} if count is None else {"scrambles": list(lines)}, "", as_json)
    else:
        for line in lines:
            print(line)
