"""``puzzlecore debruijn verify``."""

from typing import Annotated, Any

import typer

from puzzlecore._core.words import counted, with_article
from puzzlecore.cli._console import examples, report_verdict
from puzzlecore.cli._options import Json, Lines, Strict, Threads, parse_lines
from puzzlecore.cli.debruijn.alphabets import Letters, Size, Words, given_alphabet
from puzzlecore.cli.debruijn.options import NoStutter, Repeats, parse_block
from puzzlecore.errors import InputError

app = typer.Typer()


@app.command(
    epilog=examples(
        "debruijn verify answer.txt",
        "debruijn verify dna.fa -a ACGT -n 8",
        "debruijn verify answer.txt -n 9 --partial",
        "debruijn verify grid.txt --block 2x2",
    )
)
def verify(
    file: Annotated[str, typer.Argument(metavar="FILE", help="Text, .npy, .zarr, or - for stdin.")],
    n: Annotated[
        int | None, typer.Option("-n", metavar="N", help="Default: by the length.")
    ] = None,
    k: Size = None,
    alphabet: Letters = None,
    words: Words = None,
    partial: Annotated[
        bool, typer.Option("--partial", help="Windows may be missing, but none repeats.")
    ] = False,
    repeats: Repeats = 1,
    no_stutter: NoStutter = False,
    holds: Annotated[
        str | None, typer.Option(metavar="FILE", help="Only look for the words in this file.")
    ] = None,
    block: Annotated[
        str | None, typer.Option(metavar="RxC", help="It is a grid of such blocks; .png too.")
    ] = None,
    linear: Annotated[bool, typer.Option("--linear", "--flat", help="No window wraps.")] = False,
    cyclic: Annotated[bool, typer.Option("--cyclic", help="Windows wrap round the end.")] = False,
    lines: Lines = None,
    strict: Strict = False,
    threads: Threads = None,
    as_json: Json = False,
) -> None:
    """Check anybody's sequence or torus.

    It may be cyclic or linear. Positions count from 0.
    """
    from puzzlecore import debruijn

    if linear and cyclic:
        raise InputError("give --linear or --cyclic, not both")
    symbols, wanted = given_alphabet(k, alphabet, words), None
    shape = None if block is None else parse_block(block)
    if holds is not None:
        wanted = debruijn.read_words(holds, alphabet=symbols)
        n = len(wanted[0]) if n is None else n
    saved = debruijn.read(
        file, alphabet=symbols, n=n, lines=parse_lines(lines), strict=strict, grid=shape is not None
    )
    verdict = debruijn.verify(
        saved,
        n,
        partial=partial,
        repeats=repeats,
        stutter=not no_stutter,
        holds=wanted,
        block=shape,
        linear=linear if linear or cyclic else None,
        threads=threads,
    )
    read = f"{_size_of(saved.symbols)} ({'; '.join(saved.notes)}): {verdict.assumed}"
    report_verdict(verdict, read, as_json, notes=saved.notes)


def _size_of(symbols: Any) -> str:
    if isinstance(symbols, list):
        return with_article(f"{len(symbols)}x{len(symbols[0])} grid")
    if isinstance(symbols, str) or symbols.ndim == 1:
        return counted(len(symbols), "symbol")
    return with_article(f"{symbols.shape[0]}x{symbols.shape[1]} grid")
