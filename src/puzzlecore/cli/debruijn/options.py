"""What the de Bruijn commands share, besides alphabets."""

import sys
from typing import TYPE_CHECKING, Annotated, Any

import typer

from puzzlecore._io import files
from puzzlecore.cli._console import report, verdict_facts, verdict_line
from puzzlecore.cli._exits import NO
from puzzlecore.cli._options import parse_number, suffix_of
from puzzlecore.errors import InputError
from puzzlecore.verdict import Verdict

if TYPE_CHECKING:
    from puzzlecore.debruijn import DeBruijnSequence

WindowLength = Annotated[int, typer.Option("-n", metavar="N", help="The length of a window.")]
Cycle = Annotated[str | None, typer.Option(metavar="L", help="Cut the cycle to this length.")]
Repeats = Annotated[int, typer.Option(metavar="M", help="Each window occurs M times.")]
Output = Annotated[
    str,
    typer.Option("-o", "--output", metavar="FILE", help=".txt, .fa; .npy or .zarr for indices."),
]
NoStutter = Annotated[bool, typer.Option("--no-stutter", help="No symbol follows itself.")]


def least_sequence(alphabet: Any, n: int, cycle: str | None) -> "DeBruijnSequence[Any]":
    from puzzlecore.debruijn import DeBruijnSequence

    length = None if cycle is None else parse_number(cycle, "--cycle")
    return DeBruijnSequence(alphabet, n, length=length)


def is_fasta(output: str) -> bool:
    return suffix_of(output) in (".fa", ".fasta")


def check_output(output: str, force: bool) -> None:
    """Refuse a sequence's path now, rather than after the work of making it."""
    if files.output_suffix(output, (".txt", ".fa", ".fasta", ".npy", ".zarr"), None) == ".zarr":
        files.check_folder(output)
    elif output != "-":
        files.check_output(output, force)


def parse_block(text: str) -> tuple[int, int]:
    rows, times, cols = text.lower().replace("×", "x").partition("x")
    if not (times and all(side.strip().isdecimal() for side in (rows, cols))):
        raise InputError(f"--block must be ROWSxCOLS, such as 3x3, not {text!r}")
    return parse_number(rows, "--block"), parse_number(cols, "--block")


def report_written(facts: dict[str, Any], verdict: Verdict | None, as_json: bool) -> None:
    """End a command that has written to ``facts["output"]``, and may have verified that."""
    if as_json:
        report(facts if verdict is None else facts | verdict_facts(verdict), "", as_json)
    elif verdict is not None:
        print(verdict_line(verdict), file=sys.stderr if facts["output"] == "-" else sys.stdout)
    if verdict is not None and not verdict:
        raise typer.Exit(NO)
