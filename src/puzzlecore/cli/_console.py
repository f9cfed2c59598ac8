"""Printing, and exit codes."""

import json
import os
import sys
from collections.abc import Iterable
from typing import Any

import typer

from puzzlecore.verdict import Verdict

NO, BAD_INPUT, INTERRUPTED = 1, 2, 130


def note(message: str) -> None:
    print(message, file=sys.stderr)


def use_colour() -> bool:
    return sys.stdout.isatty() and not os.environ.get("NO_COLOR") and os.getenv("TERM") != "dumb"


def report(facts: dict[str, Any], text: str, as_json: bool) -> None:
    print(json.dumps(facts) if as_json else text)


def report_verdict(verdict: Verdict, read: str, as_json: bool) -> None:
    """Print what was read and the verdict, and exit with 1 if that is a no."""
    report({"read": read, **verdict_facts(verdict)}, f"read {read}\n{verdict}", as_json)
    if not verdict:
        raise typer.Exit(NO)


def verdict_facts(verdict: Verdict) -> dict[str, Any]:
    return {"valid": verdict.valid, "reason": verdict.reason, "where": verdict.where}


def write_stream(pieces: Iterable[Any], output: str, force: bool) -> None:
    """Write bytes to a file, whole or not at all, or to standard output for "-"."""
    from puzzlecore._io.files import whole_file

    if output == "-":
        sys.stdout.flush()
        sys.stdout.buffer.writelines(pieces)
    else:
        with whole_file(output, force) as file:
            file.writelines(pieces)
