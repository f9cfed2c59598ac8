"""``puzzlecore compare``."""

from typing import Annotated

import typer

from puzzlecore.cli._console import examples, report
from puzzlecore.cli._exits import NO
from puzzlecore.cli._options import Json

EXAMPLES = examples("compare", "compare cube --cases 50 --seed 1")

_SHOWN = 5  # mismatches of each family


def compare(
    family: Annotated[
        str | None,
        typer.Argument(metavar="[tromino|polyomino|cube|debruijn]", help="Default: all."),
    ] = None,
    cases: Annotated[int, typer.Option(metavar="N", help="Cases per family.")] = 200,
    seed: Annotated[int, typer.Option(metavar="S", help="Chooses the cases.")] = 0,
    as_json: Json = False,
) -> None:
    """Check the kernels against the references, and time both."""
    from dataclasses import asdict

    from puzzlecore.compare import FAMILIES, run

    results = [run(name, cases, seed=seed) for name in (FAMILIES if family is None else [family])]
    row = "{:<9} {:>6} {:>11} {:>10} {:>11} {:>9}  {}".format
    lines = [row("family", "cases", "mismatches", "kernel", "reference", "speed-up", "timed on")]
    for result in results:
        times = (f"{1000 * s:.2f} ms" for s in (result.kernel_seconds, result.reference_seconds))
        counts = result.family, result.cases, len(result.mismatches)
        lines.append(row(*counts, *times, f"{result.speed_up:,.0f}x", result.timed))
    for result in results:
        for kernel, reference in result.mismatches[:_SHOWN]:
            lines += [f"\nafter `from puzzlecore import {result.family}`, these differ:"]
            lines += [f"  {kernel}", f"  {reference}"]
    facts = {result.family: {**asdict(result), "speed_up": result.speed_up} for result in results}
    report(facts, "\n".join(lines), as_json)
    if any(result.mismatches for result in results):
        raise typer.Exit(NO)
