"""``puzzlecore cube alg``."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import groupby
from typing import Annotated, Final, Literal

import typer

from puzzlecore.cli._console import examples, note, report
from puzzlecore.cli._options import Json
from puzzlecore.cli.cube.options import (
    LARGEST_PRINTED,
    MOVES_HELP,
    Lowercase,
    moves_text,
    parse_order,
)
from puzzlecore.errors import InputError

app = typer.Typer()

_METRICS: Final = ("htm", "qtm", "stm", "etm", "layers")


@app.command(
    epilog=examples(
        "cube alg \"R U R' U R U2 R'\" --mirror",
        'cube alg "[R: [R, U]]" --simplify --invert',
        'cube alg "[2R, U R U\']" -n 4',
    )
)
def alg(
    moves: Annotated[str, typer.Argument(metavar="MOVES", help=MOVES_HELP)],
    order: Annotated[str, typer.Option("-n", metavar="N", help="Layers per side.")] = "3",
    simplify: Annotated[bool, typer.Option("--simplify", help="Cancel and merge moves.")] = False,
    invert: Annotated[bool, typer.Option("--invert", help="Undo the moves.")] = False,
    mirror: Annotated[bool, typer.Option("--mirror", help="Swap right and left.")] = False,
    axis: Annotated[
        Literal["x", "y", "z"] | None,
        typer.Option(help="Let --mirror swap R and L, U and D, or F and B."),
    ] = None,
    expand: Annotated[bool, typer.Option("--expand", help="Write out the brackets.")] = False,
    lowercase: Lowercase = "wide",
    as_json: Json = False,
) -> None:
    """Rewrite moves, and say what they do.

    The first line is the moves. Their counts, order and cycles of pieces follow.
    """
    from puzzlecore import cube

    if axis is not None and not mirror:
        raise InputError("--axis says which way --mirror reflects: add that")
    n, algorithm = parse_order(order), cube.Algorithm(moves_text(moves), lowercase=lowercase)
    period = cube.order(n, algorithm)  # no rewriting changes it, and errors point into MOVES
    if mirror:
        algorithm = algorithm.mirror(axis or "x")
    if invert:
        algorithm = algorithm.inverse()
    if simplify:
        algorithm = algorithm.simplify(n)

    text = " ".join(algorithm.moves()) if expand else str(algorithm)
    counts = {metric: algorithm.count(metric, n) for metric in _METRICS}
    cycles = cube.Permutation(n, algorithm).piece_cycles() if n <= LARGEST_PRINTED else None
    facts = {"moves": text, "n": n, "counts": counts, "order": period}
    facts["cycles"] = cycles and [cycle._asdict() for cycle in cycles]
    with _any_number_of_digits():
        lengths = ", ".join(f"{metric} {count}" for metric, count in counts.items())
        lines = [text, f"length: {lengths}", f"order: {period}"]
        for kind, alike in groupby(cycles or (), lambda cycle: cycle.kind):
            lines.append(f"{kind}s: {' '.join(map(str, alike))}")
        report(facts, "\n".join(lines), as_json)
    if cycles is None:
        note(f"cycles are printed up to N = {LARGEST_PRINTED}: use Permutation.piece_cycles")


@contextmanager
def _any_number_of_digits() -> Iterator[None]:
    """Lift Python's limit of 4,300 digits. Nested repeats multiply up to about 10,000."""
    limit = sys.get_int_max_str_digits()
    sys.set_int_max_str_digits(0)
    try:
        yield
    finally:
        sys.set_int_max_str_digits(limit)
