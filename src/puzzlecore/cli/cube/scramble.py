"""``puzzlecore cube scramble``."""

from itertools import tee
from typing import Annotated

import typer

from puzzlecore.cli._console import examples, report
from puzzlecore.cli._options import Force, Json, Seed
from puzzlecore.cli.cube.options import Order, Scheme, is_picture, parse_order
from puzzlecore.errors import InputError

app = typer.Typer()

_MOST_SCRAMBLES = 1_000_000
_MOST_ON_A_SHEET = 100  # that `cube.Sheet` takes


@app.command(
    epilog=examples(
        "cube scramble 3x3 --random-state --count 5 -o sheet.svg",
        "cube scramble 3 --keep f2l",
        "cube scramble 5 --length 30 --seed 1",
    )
)
def scramble(
    order: Order,
    length: Annotated[int | None, typer.Option(metavar="L", help="The number of moves.")] = None,
    random_state: Annotated[
        bool, typer.Option("--random-state", help="As in competitions, up to N = 7.")
    ] = False,
    keep: Annotated[
        str | None,
        typer.Option(metavar="STEP", help="A random state with this step done, such as f2l."),
    ] = None,
    count: Annotated[
        int | None, typer.Option(metavar="C", help="Print this many, one on each line.")
    ] = None,
    seed: Seed = None,
    output: Annotated[
        str, typer.Option("-o", "--output", metavar="FILE", help=".txt, or a sheet: .svg or .png.")
    ] = "-",
    scheme: Scheme = None,
    force: Force = False,
    as_json: Json = False,
) -> None:
    """Print random moves.

    None of them cancels its neighbours. With --random-state, every state is equally likely.
    """
    from puzzlecore import cube
    from puzzlecore._core.arguments import generator, integer
    from puzzlecore._io import files

    n, random, is_sheet = parse_order(order), generator(seed), is_picture(output, force)
    if scheme is not None and not is_sheet:
        raise InputError("--scheme gives the colours of a sheet: add -o NAME.svg or -o NAME.png")
    most = _MOST_ON_A_SHEET if is_sheet else _MOST_SCRAMBLES
    how_many = 1 if count is None else integer(count, "--count", 1, most)
    goal = None if keep is None else cube.Goal.step(keep)
    made = (
        cube.scramble(n, length, seed=random, uniform=random_state, goal=goal)
        for _ in range(how_many)
    )
    lines, again = tee(made) if as_json else (made, made)
    if is_sheet:
        cube.Sheet(n, lines, scheme).save(output, overwrite=force)
    elif output != "-":
        files.write_stream((f"{line}\n".encode() for line in lines), output, force, 0)
    elif not as_json:
        for line in lines:
            print(line)
    if as_json:
        report({"moves": next(again)} if count is None else {"scrambles": list(again)}, "", as_json)
