"""``puzzlecore tromino verify``: one board, or a whole class's answers."""

import os
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING, Annotated, Any

import typer

from puzzlecore._core.words import with_article
from puzzlecore.cli._console import examples, note, report, verdict_facts, verdict_line
from puzzlecore.cli._exits import BAD_INPUT, BUG, NO, report_bug
from puzzlecore.cli._flags import with_flags
from puzzlecore.cli._options import (
    Force,
    Json,
    Lines,
    Strict,
    Threads,
    check_force,
    parse_lines,
    suffix_of,
)
from puzzlecore.cli.tromino.options import (
    Holes,
    Inside,
    OneBased,
    RegionFile,
    lines_of,
    parse_holes,
    parse_size,
    read_region,
)
from puzzlecore.errors import InputError, PuzzleError, WrongSizeError
from puzzlecore.verdict import Verdict

if TYPE_CHECKING:
    from puzzlecore.tromino import Region

app = typer.Typer()

_LITTER = {"__MACOSX", "Thumbs.db", "desktop.ini"}  # which macOS and Windows hide


@app.command(
    epilog=examples(
        "tromino verify board.txt -o fault.png",
        "tromino verify answers/ --size 8 --hole 3,6 --one-based",
        "tromino verify answer.csv --region shape.txt",
    )
)
def verify(
    files: Annotated[
        list[str],
        typer.Argument(metavar="FILE...", help="Text, .npy, .zarr, a folder, or - for stdin."),
    ],
    size: Annotated[
        str | None, typer.Option("--size", metavar="SIZE", help="The size that it must have.")
    ] = None,
    hole: Annotated[
        list[str] | None,
        typer.Option(metavar="R,C", help="Where a hole must be. Repeat it for more."),
    ] = None,
    holes: Holes = None,
    region: RegionFile = None,
    inside: Inside = None,
    region_lines: Annotated[
        str | None, typer.Option(metavar="A-B", help="As --lines, for --region or --holes.")
    ] = None,
    hole_label: Annotated[
        str | None, typer.Option(metavar="L", help="The label of the hole, and of no tile.")
    ] = None,
    one_based: OneBased = False,
    numbered: Annotated[
        bool, typer.Option("--numbered", help="Demand hole 0 and ids 1, 2, 3... once each.")
    ] = False,
    codes: Annotated[bool, typer.Option("--codes", help="The file holds shape codes.")] = False,
    lines: Lines = None,
    strict: Strict = False,
    output: Annotated[
        str | None,
        typer.Option(
            "-o", "--output", metavar="PICTURE", help=".png or .svg, with the fault marked."
        ),
    ] = None,
    threads: Threads = None,
    force: Force = False,
    as_json: Json = False,
) -> None:
    """Check anybody's boards.

    Several files get a line or a JSON object each, and the exit code of the worst.
    """
    if codes and (numbered or hole_label is not None):
        raise InputError("codes have no ids to be --numbered, and their hole is always 0")
    check_force(force, output)
    are_many = len(files) > 1 or _is_a_folder(files[0])
    if output is not None and are_many:
        raise InputError("-o pictures one board: give one file")
    if output is not None and suffix_of(output) not in (".png", ".svg"):
        raise InputError(f"cannot tell the format of {output}: end it in .png, .svg")
    shape = None if size is None else parse_size(size, "--size")
    span = lines_of(region_lines, region or holes, "--region-lines")
    try:
        wanted = read_region(region, inside, span, bool(hole or holes))
        gaps = parse_holes(hole, holes, span)
    except InputError as error:
        raise InputError(with_flags(str(error)).replace("--lines", "--region-lines")) from None
    if wanted and shape not in (None, wanted.shape):
        raise InputError("--region has a size of its own: leave out --size")
    reading = {"size": shape, "lines": parse_lines(lines), "strict": strict}
    task = _Task(reading, gaps, wanted, hole_label, one_based, numbered, codes, threads)
    if not are_many:
        raise typer.Exit(_check_one(task, files[0], output, force, as_json))
    answers = []
    for path in files:
        if not (found := list(_files_in(path))):
            raise InputError(f"the folder {path} has no files to check")
        answers += found
    raise typer.Exit(max([_check_among_many(task, file, as_json) for file in answers]))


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


@dataclass(frozen=True)
class _Result:
    board: Any  # None if it has the wrong size
    verdict: Verdict
    region: "Region | None" = None

    @property
    def read(self) -> str:
        if self.board is None:
            return "a board of another size"
        rows, cols = self.board.shape
        return f"{with_article(f'{rows}x{cols}')} board ({'; '.join(self.board.notes)})"


@dataclass(frozen=True)
class _Task:
    reading: dict[str, Any]  # the options of `tromino.read`
    holes: Any
    region: "Region | None"
    hole_label: str | None
    one_based: bool
    numbered: bool
    codes: bool
    threads: int | None

    def check(self, file: str) -> _Result:
        from puzzlecore import tromino

        try:
            board = tromino.read(file, **self.reading)
        except WrongSizeError as error:
            return _Result(None, Verdict(False, str(error)))
        region = self.region
        if len(self.holes) > 1:
            region = tromino.Region.rectangle(board.shape, self.holes, one_based=self.one_based)
        options: dict[str, Any] = {
            "hole": tuple(self.holes[0]) if len(self.holes) == 1 else None,
            "region": region,
            "threads": self.threads,
            "one_based": self.one_based,
        }
        if self.codes:
            return _Result(board, tromino.verify_codes(board, **options), region)
        verdict = tromino.verify(
            board, numbered=self.numbered, hole_label=self.hole_label, **options
        )
        return _Result(board, verdict, region)

    def facts(self, file: str, result: _Result) -> dict[str, Any]:
        notes = [] if result.board is None else result.board.notes
        verdict = verdict_facts(result.verdict, int(self.one_based))
        return {"file": file, "read": result.read, "notes": notes, **verdict}


def _check_one(task: _Task, file: str, output: str | None, force: bool, as_json: bool) -> int:
    from puzzlecore import tromino

    result = task.check(file)
    if output is not None and result.board is not None:
        picture = tromino.draw(
            result.board, verdict=result.verdict, codes=task.codes, region=result.region
        )
        picture.save(output, overwrite=force)
    report(task.facts(file, result), f"read {result.read}\n{verdict_line(result.verdict)}", as_json)
    if output is not None and result.board is None:
        note(f"{output} was not written: leave out --size to picture the board as it is")
    if result.verdict.hint:
        note(f"hint: {result.verdict.hint}")
    return 0 if result.verdict else NO


def _check_among_many(task: _Task, file: str, as_json: bool) -> int:
    name = file if file.isprintable() else repr(file)  # so that it stays on its line
    try:
        result = task.check(file)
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
    report(task.facts(file, result), line, as_json)
    sys.stdout.flush()
    return 0 if result.verdict else NO
