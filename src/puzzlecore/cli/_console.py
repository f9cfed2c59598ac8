"""Printing results, as text or as JSON."""

import json
import os
import sys
from typing import Any

import typer

from puzzlecore.cli._exits import NO
from puzzlecore.cli._flags import with_flags
from puzzlecore.verdict import Verdict


def note(message: str) -> None:
    print(with_flags(message), file=sys.stderr)


def note_what_is_logged() -> None:
    """Word the library's advice for the command line. Logging's last resort then prints it."""
    import logging

    logging.getLogger("puzzlecore").addFilter(_reworded)


def _reworded(record: Any) -> bool:
    record.msg = with_flags(record.msg)
    return True


def on_a_terminal() -> bool:
    return sys.stdout.isatty()


def use_colour() -> bool:
    return on_a_terminal() and not os.environ.get("NO_COLOR") and os.getenv("TERM") != "dumb"


def report(facts: dict[str, Any], text: str, as_json: bool) -> None:
    print(json.dumps(facts) if as_json else text)


def report_verdict(verdict: Verdict, read: str, as_json: bool, **more_facts: Any) -> None:
    """Print what was read and the verdict, and exit with 1 if that is a no."""
    facts = {"read": read, **verdict_facts(verdict), **more_facts}
    report(facts, f"read {read}\n{verdict_line(verdict)}", as_json)
    if verdict.hint:
        note(f"hint: {verdict.hint}")
    if not verdict:
        raise typer.Exit(NO)


def verdict_line(verdict: Verdict) -> str:
    return "valid" if verdict else f"invalid: {with_flags(verdict.reason)}"


def verdict_facts(verdict: Verdict, base: int = 0) -> dict[str, Any]:
    where = verdict.where and [index + base for index in verdict.where]
    hint = {"hint": with_flags(verdict.hint)} if verdict.hint else {}
    return {"valid": verdict.valid, "reason": with_flags(verdict.reason), "where": where, **hint}


def examples(*commands: str) -> str:
    """Return an epilogue for a command's help. The \\b keeps its lines from being joined."""
    return "\b\nExamples:\n" + "\n".join(f"  puzzlecore {command}" for command in commands)
