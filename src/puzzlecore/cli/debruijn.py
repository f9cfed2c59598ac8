"""``puzzlecore debruijn``."""

import os
import sys
from itertools import chain
from typing import TYPE_CHECKING, Annotated, Any

import typer

from puzzlecore.cli._console import NO, note, report, report_verdict, write_stream
from puzzlecore.cli._options import Force, Json, Scheduler, Threads, check_scheduler, parse_number
from puzzlecore.errors import InputError

if TYPE_CHECKING:
    from puzzlecore.debruijn import DeBruijnSequence

app = typer.Typer(help="Generate, search and check de Bruijn sequences.", no_args_is_help=True)

Size = Annotated[int | None, typer.Option("-k", metavar="K", help="Use the symbols 0 to K-1.")]
Letters = Annotated[
    str | None, typer.Option("-a", "--alphabet", metavar="ALPHABET", help="The letters, in order.")
]
Order = Annotated[int, typer.Option("-n", metavar="N", help="The length of a window.")]


@app.command()
def generate(
    n: Order,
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
) -> None:
    """Stream the least de Bruijn sequence, or any stretch of it."""
    from puzzlecore import debruijn, storage
    from puzzlecore._io import files
    from puzzlecore.cli._saving import save
    from puzzlecore.debruijn._formats.sequence_text import text_bands
    from puzzlecore.debruijn.sequence import Stretch

    suffix = None if output == "-" else files.suffix_among(output, (".txt", ".npy", ".zarr"))
    check_scheduler(scheduler, suffix)
    sequence = _sequence(k, alphabet, n)
    first, count = _stretch(sequence, start, length, linear)
    if verify and count not in (sequence.length, sequence.length + n - 1):
        raise InputError("--verify needs the whole sequence: leave out --start and --length")

    result: Any = Stretch(sequence, first, count)
    if suffix in (".npy", ".zarr"):
        save(result, output, slice(None), threads, scheduler, force)
        result = storage.load(output) if verify else None
    else:
        if suffix:
            files.check_output(output, force)
            files.require_disk(output, count, "choose a --length")
        write_stream(chain(text_bands(sequence, first, count, threads), [b"\n"]), output, force)
    if verify:
        verdict = debruijn.verify(result, n, alphabet=sequence.k)
        print(verdict, file=sys.stdout if suffix else sys.stderr)
        if not verdict:
            raise typer.Exit(NO)


@app.command()
def find(
    window: Annotated[str, typer.Argument(metavar="WINDOW", help="With -k: 110, or 12,0,7.")],
    n: Order,
    k: Size = None,
    alphabet: Letters = None,
    as_json: Json = False,
) -> None:
    """Print the position of a window, or -1, without scanning."""
    from puzzlecore.cli.cyclic import hint_other_order
    from puzzlecore.debruijn._formats.sequence_text import parse_window

    sequence = _sequence(k, alphabet, n)
    symbols: Any = window
    if alphabet is None:
        symbols = parse_window(window, sequence.k)
    elif isinstance(sequence.alphabet, bytes):
        symbols = os.fsencode(window)
    position = sequence.find(symbols)
    report({"position": position}, str(position), as_json)
    hint_other_order(sequence, symbols)
    if position < 0:
        known: Any = sequence.alphabet if alphabet else range(sequence.k)
        foreign = [symbol for symbol in symbols if symbol not in known]
        note(f"{foreign[0]!r} is not in the alphabet" if foreign else "the window does not occur")
        raise typer.Exit(NO)


@app.command("verify")
def verify_file(
    file: Annotated[str, typer.Argument(metavar="FILE", help="Text, .npy, .zarr, or - for stdin.")],
    n: Annotated[
        int | None, typer.Option("-n", metavar="N", help="Default: by the length.")
    ] = None,
    k: Size = None,
    alphabet: Letters = None,
    as_json: Json = False,
) -> None:
    """Check anybody's sequence, cyclic or linear. Positions count from 0."""
    from puzzlecore import storage
    from puzzlecore._io import decoding
    from puzzlecore.debruijn._formats import sequence_text
    from puzzlecore.debruijn.checks import Candidate
    from puzzlecore.storage.files import is_stored

    if k is not None and alphabet is not None:
        raise InputError("give the alphabet with -k or with -a, not both")
    values: Any
    if is_stored(file):
        values = storage.load(file)
        form = str(values.dtype)
        n = values.content.get("n") if n is None else n
        k = values.content.get("k") if k is None else k
    else:
        text = decoding.read_text(file, sequence_text.MAX_BYTES, sequence_text.ADVICE)
        values, form = sequence_text.parse_sequence(text, alphabet)
    candidate = Candidate(values, n, k if alphabet is None else alphabet)
    shape = f"k = {candidate.k}, n = {candidate.n}, {'linear' if candidate.linear else 'cyclic'}"
    report_verdict(candidate.verdict(), f"{candidate.length} symbols ({form}): {shape}", as_json)


@app.command()
def sprite(
    output: Annotated[str, typer.Option("-o", "--output", metavar="DIR")],
    alphabet: Letters = None,
    n: Annotated[int, typer.Option("-n", metavar="N", help="The cells in a row.")] = 3,
    art: Annotated[
        str | None, typer.Option(metavar="DIR", help="Pictures named X.png, blank.png, U+003C.png.")
    ] = None,
    sequence: Annotated[str | None, typer.Option(metavar="TEXT", help="Your own strip.")] = None,
    cell: Annotated[int | None, typer.Option(metavar="PIXELS", help="A cell's side.")] = None,
    linear: Annotated[bool, typer.Option("--linear", help="A strip that need not wrap.")] = False,
    force: Force = False,
) -> None:
    """Write one strip that shows every row, with offsets, CSS and a page. Default: tic-tac-toe."""
    from puzzlecore.debruijn.sprite import TIC_TAC_TOE, SpriteStrip

    strip = SpriteStrip(TIC_TAC_TOE if alphabet is None else alphabet, n, sequence=sequence)
    strip.save(output, cell=cell, art=art, linear=linear, overwrite=force)
    rows = len(strip.sequence)
    print(
        f"{rows + (n - 1) * linear} cells show all {rows} rows, which apart would take {rows * n}"
    )
    print(f"open {os.path.join(output, 'index.html')}")


def _sequence(k: int | None, alphabet: str | None, n: int) -> "DeBruijnSequence":
    from puzzlecore.cli.cyclic import as_typed
    from puzzlecore.debruijn import DeBruijnSequence

    if k is not None and alphabet is None:
        return DeBruijnSequence(k, n)
    if k is None and alphabet is not None:
        return DeBruijnSequence(as_typed(alphabet), n)
    raise InputError("give the alphabet in one way: its size with -k, or its letters with -a")


def _stretch(
    sequence: "DeBruijnSequence", start: str, length: str | None, linear: bool
) -> tuple[int, int]:
    from puzzlecore._core.arguments import spell

    total = sequence.length + (sequence.n - 1) * linear
    first = parse_number(start, "--start")
    if not 0 <= first < total:
        raise InputError(f"--start must be from 0 to {spell(total - 1)}, not {spell(first)}")
    count = total - first if length is None else parse_number(length, "--length")
    if not 0 <= count <= (most := total - first if linear else total):
        raise InputError(f"--length must be from 0 to {spell(most)}, not {spell(count)}")
    return first, count
