"""``puzzlecore polyomino tile``, ``count``, ``list`` and ``verify``."""

import math
from itertools import islice
from typing import Annotated, Any

import typer

from puzzlecore._core.words import counted
from puzzlecore.cli._console import examples, note, report, use_colour, verdict_facts, verdict_line
from puzzlecore.cli._exits import NO
from puzzlecore.cli._grading import Files, Result, are_several, grade_many, report_result
from puzzlecore.cli._listing import Limit, report_saved, require_room, write_boards
from puzzlecore.cli._options import (
    Force,
    Json,
    Lines,
    Seed,
    Strict,
    Threads,
    check_force,
    parse_lines,
)
from puzzlecore.cli.polyomino.options import (
    PICTURES,
    CellSide,
    Each,
    Names,
    NoReflect,
    NoRotate,
    Palette,
    Tiles,
    looks_of,
    rules_of,
)
from puzzlecore.cli.tromino.options import (
    Distinct,
    Effort,
    Hole,
    Holes,
    Inside,
    OneBased,
    RegionFile,
    RegionLines,
    RequiredSize,
    Size,
    region_of,
    region_to_verify,
)
from puzzlecore.errors import InputError, UntileableError, WrongSizeError
from puzzlecore.verdict import Verdict

app = typer.Typer(help="Tile boards with any polyominoes.", no_args_is_help=True)

_GRID_SIDE = 64


def _output(suffixes: str) -> Any:
    return typer.Option("-o", "--output", metavar="FILE", help=f"{suffixes}, or - for text.")


@app.command(
    epilog=examples(
        "polyomino tile 6x10 --tiles pentominoes --each 1 --names -o box.png",
        "polyomino tile 8 --hole 0,0 --hole 7,6 --tiles dominoes",
        "polyomino tile --region logo.png --tiles I3,L3 --partial -o tiled.png",
    )
)
def tile(
    tiles: Tiles,
    size: Size = None,
    each: Each = None,
    no_rotate: NoRotate = False,
    no_reflect: NoReflect = False,
    hole: Hole = None,
    holes: Holes = None,
    region: RegionFile = None,
    inside: Inside = None,
    lines: Lines = None,
    seed: Seed = None,
    uniform: Annotated[
        bool, typer.Option("--uniform", help="Draw a tiling exactly at random.")
    ] = False,
    shuffle: Annotated[
        int | None, typer.Option(metavar="SWEEPS", help="Make the tiling random. 64 is plenty.")
    ] = None,
    partial: Annotated[
        bool, typer.Option("--partial", help="If there is no tiling, cover as much as can be.")
    ] = False,
    effort: Effort = 1,
    one_based: OneBased = False,
    output: Annotated[str | None, _output(".npy .txt .csv .png .svg")] = None,
    verify: Annotated[bool, typer.Option("--verify", help="Check the result.")] = False,
    cell: CellSide = None,
    names: Names = False,
    palette: Palette = None,
    threads: Threads = None,
    force: Force = False,
    as_json: Json = False,
) -> None:
    """Tile a board, or any region.

    Up to 64x64 cells print as a grid, and more as a summary.
    """
    from puzzlecore import polyomino
    from puzzlecore._io import files

    check_force(force, output)
    looks = looks_of(output, palette, cell=cell, names=names)
    if output not in (None, "-"):  # before a long search
        files.suffix_among(output, (".npy", ".txt", ".csv", *PICTURES))
        files.check_output(output, force)
    if uniform and (partial or effort != 1):
        raise InputError("--uniform counts the whole tilings: leave out --partial and --effort")
    if (uniform or partial) and threads is not None:
        raise InputError("--uniform and --partial use one thread: leave out --threads")
    rules = rules_of(tiles, each, no_rotate, no_reflect)
    puzzle = polyomino.Puzzle(
        region_of(size, hole, holes, region, inside, lines, one_based), **rules
    )
    if partial:
        tiling = puzzle.cover(seed=seed, effort=effort)
    elif uniform:
        tiling = puzzle.sample(seed=seed, one_based=one_based)
    else:
        tiling = puzzle.tile(seed=seed, effort=effort, threads=threads, one_based=one_based)
    if shuffle is not None:
        tiling = tiling.shuffle(shuffle, seed=seed)

    facts: dict[str, Any] = {"shape": tiling.shape, "tiles": tiling.tile_count, "output": output}
    summary = "laid {} on {}x{}".format(counted(tiling.tile_count, "tile"), *tiling.shape)
    if output == "-" or (output is None and max(tiling.shape) <= _GRID_SIDE):
        summary = tiling.text(colour=use_colour())
        if as_json:
            facts |= {
                "board": tiling.ids.tolist(),
                "kinds": tiling.kinds.tolist(),
                "names": tiling.names,
            }
    elif output is not None:
        tiling.save(output, overwrite=force, **looks)
        summary += f", and saved {output}"
    remarks, verdict = [], Verdict(True)
    if partial:
        facts |= {"cells_left": tiling.cells_left, "least_left": tiling.least_left}
        bound = (
            "no cover leaves fewer"
            if tiling.cells_left == tiling.least_left
            else f"any cover leaves at least {tiling.least_left}"
        )
        remarks.append(f"left {counted(tiling.cells_left, 'cell')}; {bound}")
    if verify:
        if tiling.tile_count:  # a cover is judged on the cells that it claims
            judge = polyomino.Puzzle(tiling.ids > 0, **rules) if partial else puzzle
            verdict = judge.verify(tiling, one_based=one_based)
        facts |= verdict_facts(verdict, int(one_based))
        remarks.append(verdict_line(verdict))
    report(facts, summary, as_json)
    if remarks and not as_json:
        note("\n".join(remarks))
    if not verdict:
        raise typer.Exit(NO)


@app.command(
    epilog=examples(
        "polyomino count 8 --tiles dominoes",
        "polyomino count 6x10 --tiles pentominoes --each 1 --distinct",
    )
)
def count(
    tiles: Tiles,
    size: Size = None,
    each: Each = None,
    no_rotate: NoRotate = False,
    no_reflect: NoReflect = False,
    hole: Hole = None,
    holes: Holes = None,
    region: RegionFile = None,
    inside: Inside = None,
    lines: Lines = None,
    one_based: OneBased = False,
    distinct: Distinct = False,
    threads: Threads = None,
    as_json: Json = False,
) -> None:
    """Count the tilings exactly."""
    from decimal import Decimal

    from puzzlecore import polyomino

    wanted = region_of(size, hole, holes, region, inside, lines, one_based)
    puzzle = polyomino.Puzzle(wanted, **rules_of(tiles, each, no_rotate, no_reflect))
    digits = str(Decimal(puzzle.count(distinct=distinct, threads=threads)))  # of any length
    report({"count": digits}, digits, as_json)


@app.command(
    "list",
    epilog=examples(
        "polyomino list 3x20 --tiles pentominoes --each 1 --distinct",
        "polyomino list 4 --tiles tetrominoes --distinct -o sheet.png",
    ),
)
def list_tilings(
    tiles: Tiles,
    size: Size = None,
    each: Each = None,
    no_rotate: NoRotate = False,
    no_reflect: NoReflect = False,
    hole: Hole = None,
    holes: Holes = None,
    region: RegionFile = None,
    inside: Inside = None,
    lines: Lines = None,
    distinct: Distinct = False,
    limit: Limit = None,
    effort: Effort = 1,
    one_based: OneBased = False,
    output: Annotated[str | None, _output(".txt .npy, a sheet as .png .svg")] = None,
    columns: Annotated[int | None, typer.Option(metavar="N", help="Boards across a sheet.")] = None,
    cell: CellSide = None,
    names: Names = False,
    palette: Palette = None,
    force: Force = False,
    as_json: Json = False,
) -> None:
    """List every tiling, as it is found.

    A blank line parts them. With --json, each is an object on a line.
    """
    from puzzlecore import polyomino
    from puzzlecore._core.arguments import integer
    from puzzlecore._io import files

    check_force(force, output)
    looks = looks_of(output, palette, columns=columns, cell=cell, names=names)
    limit, path = limit if limit is None else integer(limit, "--limit", 1), output or "-"
    suffix = files.output_suffix(path, (".txt", ".npy", *PICTURES), None)
    if path != "-":
        files.check_output(path, force)
    wanted = region_of(size, hole, holes, region, inside, lines, one_based)
    puzzle = polyomino.Puzzle(wanted, **rules_of(tiles, each, no_rotate, no_reflect))
    puzzle.tile(effort=effort, one_based=one_based)  # or say why there is none
    tilings = islice(puzzle.tilings(distinct=distinct, effort=effort), limit)

    if suffix in PICTURES:
        picture = polyomino.Picture(tilings, **looks)
        picture.save(path, overwrite=force)
        report_saved(len(picture.tilings), puzzle.shape, path, as_json)
    elif path == "-" and use_colour() and not as_json:
        for number, tiling in enumerate(tilings):
            print("\n" * (number > 0) + tiling.text(colour=True))
    else:
        width = len(str(puzzle.area // min(len(tile.cells) for tile in puzzle.tiles)))
        if path != "-":
            board_bytes = math.prod(puzzle.shape) * (4 if suffix == ".npy" else width + 1)
            require_room(path, (puzzle.count() for _ in [0]), board_bytes, distinct, limit)
        boards = (tiling.ids[None] for tiling in tilings)
        write_boards(boards, puzzle.shape, width, None, path, force, as_json)


@app.command(
    epilog=examples(
        "polyomino verify answer.csv --region shape.txt --tiles trominoes",
        "polyomino verify answers/ --size 8 --hole 2,5 --tiles L3 --each 21",
    )
)
def verify(
    files: Files,
    tiles: Tiles,
    each: Each = None,
    no_rotate: NoRotate = False,
    no_reflect: NoReflect = False,
    size: RequiredSize = None,
    hole: Hole = None,
    holes: Holes = None,
    region: RegionFile = None,
    inside: Inside = None,
    region_lines: RegionLines = None,
    one_based: OneBased = False,
    lines: Lines = None,
    strict: Strict = False,
    as_json: Json = False,
) -> None:
    """Check anybody's boards.

    Several files get a line or a JSON object each, and the exit code of the worst.
    """
    from puzzlecore import polyomino, tromino

    shape, wanted, gaps = region_to_verify(size, hole, holes, region, inside, region_lines)
    rules, span = rules_of(tiles, each, no_rotate, no_reflect), parse_lines(lines)
    polyomino.Puzzle(1, rules["tiles"])  # so that a bad tile is not each file's error

    def check(file: str) -> Result:
        try:
            board = tromino.read(file, size=shape, lines=span, strict=strict)
        except WrongSizeError as error:
            return Result(None, Verdict(False, str(error)))
        cells = wanted or tromino.Region.rectangle(board.shape, gaps, one_based=one_based)
        try:
            puzzle = polyomino.Puzzle(cells, **rules)
        except UntileableError as error:
            return Result(board, Verdict(False, str(error)))
        return Result(board, puzzle.verify(board, one_based=one_based))

    if are_several(files):
        raise typer.Exit(grade_many(check, files, int(one_based), as_json))
    raise typer.Exit(report_result(files[0], check(files[0]), int(one_based), as_json))
