"""``puzzlecore debruijn``."""

import os
import re
import sys
from typing import TYPE_CHECKING, Annotated, Any

import typer

from puzzlecore._core.words import counted, spell
from puzzlecore.cli._alphabets import hint_other_n, parse_alphabet
from puzzlecore.cli._console import (
    examples,
    note,
    report,
    report_verdict,
    verdict_facts,
    verdict_line,
)
from puzzlecore.cli._exits import NO
from puzzlecore.cli._options import (
    Force,
    Json,
    Scheduler,
    Strict,
    Threads,
    check_scheduler,
    parse_number,
    suffix_of,
)
from puzzlecore.errors import InputError

if TYPE_CHECKING:
    from puzzlecore.debruijn import DeBruijnSequence

app = typer.Typer(help="Make, search and check de Bruijn sequences.", no_args_is_help=True)

Size = Annotated[int | None, typer.Option("-k", metavar="K", help="Use the symbols 0 to K-1.")]
Letters = Annotated[
    str | None, typer.Option("-a", "--alphabet", metavar="ALPHABET", help="The letters, in order.")
]
WindowLength = Annotated[int, typer.Option("-n", metavar="N", help="The length of a window.")]


@app.command(
    epilog=examples(
        "debruijn generate -k 2 -n 4", "debruijn generate -a ACGT -n 8 -o dna.txt --verify"
    )
)
def generate(
    n: WindowLength,
    k: Size = None,
    alphabet: Letters = None,
    start: Annotated[str, typer.Option(metavar="P", help="The first position.")] = "0",
    length: Annotated[
        str | None, typer.Option(metavar="L", help="Default: up to the end. More wraps round.")
    ] = None,
    linear: Annotated[bool, typer.Option("--linear", help="Append the first N-1 symbols.")] = False,
    output: Annotated[
        str,
        typer.Option("-o", "--output", metavar="FILE", help=".txt; .npy or .zarr for indices."),
    ] = "-",
    verify: Annotated[bool, typer.Option("--verify", help="Check the whole sequence.")] = False,
    threads: Threads = None,
    scheduler: Scheduler = None,
    force: Force = False,
    as_json: Json = False,
) -> None:
    """Stream the least de Bruijn sequence.

    Any stretch of it can be had without what comes before.
    """
    from puzzlecore import debruijn, storage

    check_scheduler(scheduler, output)
    sequence = _sequence(k, alphabet, n)
    first, count = _stretch(sequence, start, length, linear)
    if verify and count not in (sequence.length, sequence.length + n - 1):
        raise InputError("--verify needs the whole sequence: leave out --start and --length")
    facts: dict[str, Any] = {
        "k": sequence.k,
        "n": n,
        "start": first,
        "length": count,
        "output": output,
    }
    first %= sequence.length  # the linear form's last symbols are the first again

    if as_json and output == "-":
        facts["sequence"] = _as_json(sequence.window(first, count))
    else:
        sequence.save(
            output, start=first, length=count, threads=threads, client=scheduler, overwrite=force
        )
    verdict = None
    if verify:
        is_stored = suffix_of(output) in (".npy", ".zarr")
        written = storage.load(output) if is_stored else sequence.stretch(first, count)
        verdict = debruijn.verify(written, n, alphabet=sequence.k, threads=threads)
        facts |= verdict_facts(verdict)
    if as_json:
        report(facts, "", as_json)
    elif verdict is not None:
        print(verdict_line(verdict), file=sys.stderr if output == "-" else sys.stdout)
    if verdict is not None and not verdict:
        raise typer.Exit(NO)


@app.command(epilog=examples("debruijn find -k 2 -n 3 110", "debruijn find -a ACGT -n 7 GATTACA"))
def find(
    window: Annotated[str, typer.Argument(metavar="WINDOW", help="With -k: 110, or 12,0,7.")],
    n: WindowLength,
    k: Size = None,
    alphabet: Letters = None,
    as_json: Json = False,
) -> None:
    """Print the position of a window, or -1.

    It is found without scanning.
    """
    sequence = _sequence(k, alphabet, n)
    symbols: Any = window
    if alphabet is None:
        symbols = _parse_indices(window, sequence.k)
    elif isinstance(sequence.alphabet, bytes):
        symbols = os.fsencode(window)
    position = sequence.find(symbols)
    report({"position": position}, str(position), as_json)
    hint_other_n(sequence, symbols)
    if position < 0:
        known: Any = sequence.alphabet if alphabet else range(sequence.k)
        foreign = [symbol for symbol in symbols if symbol not in known]
        note(f"{foreign[0]!r} is not in the alphabet" if foreign else "the window does not occur")
        raise typer.Exit(NO)


@app.command(
    "verify", epilog=examples("debruijn verify answer.txt", "debruijn verify dna.fa -a ACGT -n 8")
)
def verify_file(
    file: Annotated[str, typer.Argument(metavar="FILE", help="Text, .npy, .zarr, or - for stdin.")],
    n: Annotated[
        int | None, typer.Option("-n", metavar="N", help="Default: by the length.")
    ] = None,
    k: Size = None,
    alphabet: Letters = None,
    strict: Strict = False,
    threads: Threads = None,
    as_json: Json = False,
) -> None:
    """Check anybody's sequence.

    It may be cyclic or linear. Positions count from 0.
    """
    from puzzlecore import debruijn

    if k is not None and alphabet is not None:
        raise InputError("give the alphabet with -k or with -a, not both")
    symbols = k if alphabet is None else parse_alphabet(alphabet)
    saved = debruijn.read(file, alphabet=symbols, n=n, strict=strict)
    verdict = debruijn.verify(saved, threads=threads)
    read = f"{counted(len(saved.symbols), 'symbol')} ({'; '.join(saved.notes)}): {verdict.assumed}"
    report_verdict(verdict, read, as_json, notes=saved.notes)


@app.command(epilog=examples("debruijn sprite -o tictactoe", "debruijn sprite -o bits -a 01 -n 4"))
def sprite(
    output: Annotated[str, typer.Option("-o", "--output", metavar="DIR", help="Where to write.")],
    alphabet: Letters = None,
    n: Annotated[int, typer.Option("-n", metavar="N", help="The cells in a row.")] = 3,
    art: Annotated[
        str | None, typer.Option(metavar="DIR", help="Pictures named X.png, blank.png, U+003C.png.")
    ] = None,
    sequence: Annotated[str | None, typer.Option(metavar="TEXT", help="Your own strip.")] = None,
    cell: Annotated[int | None, typer.Option(metavar="PIXELS", help="A cell's side.")] = None,
    linear: Annotated[bool, typer.Option("--linear", help="A strip that need not wrap.")] = False,
    force: Force = False,
    as_json: Json = False,
) -> None:
    """Write one image that shows every row.

    With it come offsets, CSS and a page. The default is tic-tac-toe.
    """
    from puzzlecore.debruijn import SpriteStrip

    letters: Any = "-XO" if alphabet is None else parse_alphabet(alphabet)
    strip = SpriteStrip(letters, n, sequence=sequence)
    strip.save(output, cell=cell, art=art, linear=linear, overwrite=force)
    rows = len(strip.sequence)
    cells, page = rows + (n - 1 if linear else 0), os.path.join(output, "index.html")
    summary = f"{cells} cells show all {rows} rows, which apart would take {rows * n}"
    if rows == 1:
        summary = f"there is only one row, of {counted(n, 'cell')}"
    report({"cells": cells, "rows": rows, "page": page}, f"{summary}\nopen {page}", as_json)


def _sequence(k: int | None, alphabet: str | None, n: int) -> "DeBruijnSequence[Any]":
    from puzzlecore.debruijn import DeBruijnSequence

    if (k is None) == (alphabet is None):
        raise InputError("give the alphabet in one way: its size with -k, or its letters with -a")
    symbols: Any = k if alphabet is None else parse_alphabet(alphabet)
    return DeBruijnSequence(symbols, n)


def _stretch(
    sequence: "DeBruijnSequence[Any]", start: str, length: str | None, linear: bool
) -> tuple[int, int]:
    total = sequence.length + (sequence.n - 1 if linear else 0)
    first = parse_number(start, "--start")
    if not 0 <= first < total:
        raise InputError(f"--start must be from 0 to {spell(total - 1)}, not {spell(first)}")
    count = total - first if length is None else parse_number(length, "--length")
    most = total - first if linear else total  # only a cycle can be read round its end
    if not 0 <= count <= most:
        raise InputError(f"--length must be from 0 to {spell(most)}, not {spell(count)}")
    return first, count


def _parse_indices(text: str, k: int) -> list[int]:
    """Read ``110`` (for k <= 10), ``1,1,0`` or ``1 1 0``."""
    tokens = re.findall(r"[^\s,;\[\]()]+", text)
    if len(tokens) == 1 and k <= 10:
        tokens = list(tokens[0])
    if not all(re.fullmatch("-?[0-9]{1,18}", token) for token in tokens):
        raise InputError(f"with -k, a window is numbers such as 110 or 12,0,7, not {text!r}")
    return list(map(int, tokens))


def _as_json(symbols: Any) -> Any:
    if isinstance(symbols, bytes):
        return symbols.decode("latin-1")
    return symbols if isinstance(symbols, str) else symbols.tolist()
