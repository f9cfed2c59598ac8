"""``puzzlecore debruijn find`` and ``count``."""

import math
from typing import Annotated

import typer

from puzzlecore.cli._console import examples, note, report
from puzzlecore.cli._exits import NO
from puzzlecore.cli._options import Json
from puzzlecore.cli.debruijn.alphabets import (
    Letters,
    Size,
    Words,
    hint_other_n,
    parse_symbols,
    required_alphabet,
)
from puzzlecore.cli.debruijn.options import Cycle, WindowLength, least_sequence

app = typer.Typer()

_MOST_DIGITS = 4000  # Python refuses to write out integers much longer


@app.command(epilog=examples("debruijn find -k 2 -n 3 110", "debruijn find -a ACGT -n 7 GATTACA"))
def find(
    window: Annotated[
        str, typer.Argument(metavar="WINDOW", help="With -k: 110, or 12,0,7. With --words: A,B.")
    ],
    n: WindowLength,
    k: Size = None,
    alphabet: Letters = None,
    words: Words = None,
    cycle: Cycle = None,
    as_json: Json = False,
) -> None:
    """Print the position of a window, or -1.

    It is found without scanning.
    """
    known = required_alphabet(k, alphabet, words)
    sequence, symbols = least_sequence(known, n, cycle), parse_symbols(window, known)
    position = sequence.find(symbols)
    report({"position": position}, str(position), as_json)
    if cycle is None:
        hint_other_n(sequence, symbols)
    if position < 0:
        known = range(known) if isinstance(known, int) else known
        foreign = [symbol for symbol in symbols if symbol not in known]
        note(f"{foreign[0]!r} is not in the alphabet" if foreign else "the window does not occur")
        raise typer.Exit(NO)


@app.command(epilog=examples("debruijn count -k 2 -n 5"))
def count(
    n: WindowLength,
    k: Size = None,
    alphabet: Letters = None,
    words: Words = None,
    as_json: Json = False,
) -> None:
    """Count the de Bruijn cycles.

    Rotations count as one. Past 4000 digits, only the first few are given.
    """
    from puzzlecore import debruijn

    cycles = debruijn.count(required_alphabet(k, alphabet, words), n)
    exponent, fraction = divmod(magnitude := math.log10(cycles), 1)
    if exponent < _MOST_DIGITS:
        report({"count": cycles, "log10": magnitude}, str(cycles), as_json)
    else:
        rounded = f"about {10**fraction:.4f}e{exponent:.0f}"
        report({"count": None, "log10": magnitude}, rounded, as_json)
