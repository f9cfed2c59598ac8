"""Report the verdicts on one board, or on a whole class's answers, for either family of tiles."""

import os
import sys
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING, Annotated, Any

import typer

from puzzlecore._core.words import with_article
from puzzlecore.cli._console import note, report, verdict_facts, verdict_line
from puzzlecore.cli._exits import BAD_INPUT, BUG, NO, report_bug
from puzzlecore.cli._flags import with_flags
from puzzlecore.cli._options import suffix_of
from puzzlecore.errors import InputError, PuzzleError
from puzzlecore.verdict import Verdict

if TYPE_CHECKING:
    from puzzlecore.tromino import Region

Files = Annotated[
    list[str],
    typer.Argument(metavar="FILE...", help="Text, .npy, .zarr, a folder, or - for stdin."),
]

_LITTER = {"__MACOSX", "Thumbs.db", "desktop.ini"}  # which macOS and Windows hide


@dataclass(frozen=True)
class Result:
    board: Any  # None if it has the wrong size
    verdict: Verdict
    region: "Region | None" = None

    @property
    def read(self) -> str:
        if self.board is None:
            return "a board of another size"
        rows, cols = self.board.shape
        return f"{with_article(f'{rows}x{cols}')} board ({'; '.join(self.board.notes)})"

    def facts(self, file: str, base: int) -> dict[str, Any]:
        notes = [] if self.board is None else self.board.notes
        return {
            "file": file,
            "read": self.read,
            "notes": notes,
            **verdict_facts(self.verdict, base),
        }


def are_several(files: list[str]) -> bool:
    return len(files) > 1 or _is_a_folder(files[0])


def report_result(file: str, result: Result, base: int, as_json: bool) -> int:
    """Print a verdict, and return the exit code."""
    report(result.facts(file, base), f"read {result.read}\n{verdict_line(result.verdict)}", as_json)
    if result.verdict.hint:
        note(f"hint: {result.verdict.hint}")
    return 0 if result.verdict else NO


def grade_many(check: Callable[[str], Result], files: list[str], base: int, as_json: bool) -> int:
    """Print a line for each file, and return the exit code of the worst."""
    answers = []
    for path in files:
        if not (found := list(_files_in(path))):
            raise InputError(f"the folder {path} has no files to check")
        answers += found
    return max([_check_among_many(check, file, base, as_json) for file in answers])


def _check_among_many(check: Callable[[str], Result], file: str, base: int, as_json: bool) -> int:
    name = file if file.isprintable() else repr(file)  # so that it stays on its line
    try:
        result = check(file)
    except (PuzzleError, MemoryError) as error:
        problem = with_flags(str(error)) or "out of memory"
        report({"file": file, "error": problem}, f"{name}: error: {problem}", as_json)
        return BAD_INPUT
    except Exception as error:  # which must not cost the other files their verdicts
        problem = report_bug(error)
        report({"file": file, "error": problem}, f"{name}: error: {problem}", as_json)
        return BUG
    hint = f"; hint: {with_flags(result.verdict.hint)}" if result.verdict.hint else ""
    line = f"{name}: {verdict_line(result.verdict)}{hint}; read {result.read}"
    report(result.facts(file, base), line, as_json)
    sys.stdout.flush()
    return 0 if result.verdict else NO


def _is_a_folder(path: str) -> bool:
    """Whether it is a directory, but no Zarr store."""
    if path == "-" or not os.path.isdir(path) or suffix_of(path) == ".zarr":
        return False
    return not any(os.path.exists(os.path.join(path, name)) for name in ("zarr.json", ".zarray"))


def _files_in(path: str, above: tuple[str, ...] = ()) -> Iterator[str]:
    """Yield a file, or those at any depth of a folder that are not hidden, by name."""
    if not _is_a_folder(path):
        yield path
    elif (real := os.path.realpath(path)) not in above:  # a link may lead back up
        for name in sorted(os.listdir(path)):
            if not name.startswith(".") and name not in _LITTER:
                yield from _files_in(os.path.join(path, name), (*above, real))
