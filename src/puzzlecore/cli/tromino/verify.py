"""``puzzlecore tromino verify``: one board, or a whole class's answers."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Annotated, Any

import typer

from puzzlecore.cli._console import examples, note
from puzzlecore.cli._grading import Files, Result, are_several, grade_many, report_result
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
    RegionLines,
    RequiredSize,
    region_to_verify,
)
from puzzlecore.errors import InputError, WrongSizeError
from puzzlecore.verdict import Verdict

if TYPE_CHECKING:
    from puzzlecore.tromino import Region

app = typer.Typer()


@app.command(
    epilog=examples(
        "tromino verify board.txt -o fault.png",
        "tromino verify answers/ --size 8 --hole 3,6 --one-based",
        "tromino verify answer.csv --region shape.txt",
    )
)
def verify(
    files: Files,
    size: RequiredSize = None,
    hole: Annotated[
        list[str] | None,
        typer.Option(metavar="R,C", help="Where a hole must be. Repeat it for more."),
    ] = None,
    holes: Holes = None,
    region: RegionFile = None,
    inside: Inside = None,
    region_lines: RegionLines = None,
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
    are_many = are_several(files)
    if output is not None and are_many:
        raise InputError("-o pictures one board: give one file")
    if output is not None and suffix_of(output) not in (".png", ".svg"):
        raise InputError(f"cannot tell the format of {output}: end it in .png, .svg")
    shape, wanted, gaps = region_to_verify(size, hole, holes, region, inside, region_lines)
    reading = {"size": shape, "lines": parse_lines(lines), "strict": strict}
    task = _Task(reading, gaps, wanted, hole_label, one_based, numbered, codes, threads)
    if not are_many:
        raise typer.Exit(_check_one(task, files[0], output, force, as_json))
    raise typer.Exit(grade_many(task.check, files, int(one_based), as_json))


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

    def check(self, file: str) -> Result:
        from puzzlecore import tromino

        try:
            board = tromino.read(file, **self.reading)
        except WrongSizeError as error:
            return Result(None, Verdict(False, str(error)))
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
            return Result(board, tromino.verify_codes(board, **options), region)
        verdict = tromino.verify(
            board, numbered=self.numbered, hole_label=self.hole_label, **options
        )
        return Result(board, verdict, region)


def _check_one(task: _Task, file: str, output: str | None, force: bool, as_json: bool) -> int:
    from puzzlecore import tromino

    result = task.check(file)
    if output is not None and result.board is not None:
        picture = tromino.draw(
            result.board, verdict=result.verdict, codes=task.codes, region=result.region
        )
        picture.save(output, overwrite=force)
    code = report_result(file, result, int(task.one_based), as_json)
    if output is not None and result.board is None:
        note(f"{output} was not written: leave out --size to picture the board as it is")
    return code
