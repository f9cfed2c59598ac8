"""``puzzlecore tromino tile``, ``at`` and ``count``."""

import time
from typing import TYPE_CHECKING, Annotated, Any

import typer

from puzzlecore.cli._console import examples, note, report, use_colour, verdict_line
from puzzlecore.cli._exits import NO
from puzzlecore.cli._options import (
    Force,
    Json,
    Lines,
    Scheduler,
    Seed,
    Threads,
    check_force,
    check_scheduler,
    parse_window,
    suffix_of,
)
from puzzlecore.cli.tromino.options import (
    Distinct,
    Effort,
    Hole,
    Holes,
    Inside,
    OneBased,
    RegionFile,
    Size,
    parse_cell,
    region_of,
)
from puzzlecore.cli.tromino.summary import cells_left, gap_count, summarise
from puzzlecore.errors import InputError, UntileableError
from puzzlecore.verdict import Verdict

if TYPE_CHECKING:
    from puzzlecore.tromino import RegionTiling

app = typer.Typer()

_GRID_SIDE = 64
_JSON_BYTES_PER_CELL = 80  # as a Python integer in a list, and then as text
_PICTURES = (".png", ".svg", ".gif")


@app.command(
    epilog=examples(
        "tromino tile 8 --hole 2,5",
        "tromino tile 100x301 --hole 7,7 -o board.png",
        "tromino tile 8 --hole 3,6 --one-based --steps -o steps.gif",
        "tromino tile 16 --hole 3,6 --steps --by-level --colour-by level -o levels.gif",
        "tromino tile 96 --shuffle 64 --seed 1 --colour-by orientation -o random.png",
        "tromino tile 2^32x3000 --hole 0,0 --hole 5,7 --hole 9,2 --window 0:12,0:12",
        "tromino tile --region logo.png --partial -o tiled.png",
    )
)
def tile(
    size: Size = None,
    hole: Hole = None,
    holes: Holes = None,
    region: RegionFile = None,
    inside: Inside = None,
    lines: Lines = None,
    seed: Seed = None,
    shuffle: Annotated[
        int | None, typer.Option(metavar="SWEEPS", help="Make the tiling random. 64 is plenty.")
    ] = None,
    partial: Annotated[
        bool, typer.Option("--partial", help="If there is no tiling, cover as much as can be.")
    ] = False,
    effort: Effort = 1,
    window: Annotated[
        str | None, typer.Option(metavar="R0:R1,C0:C1", help="Only these rows and columns.")
    ] = None,
    one_based: OneBased = False,
    codes: Annotated[bool, typer.Option("--codes", help="One-byte shape codes, not ids.")] = False,
    output: Annotated[
        str | None,
        typer.Option(
            "-o",
            "--output",
            metavar="FILE",
            help=".npy .zarr .txt .csv .png .svg .gif, or - for text.",
        ),
    ] = None,
    verify: Annotated[bool, typer.Option("--verify", help="Check the result.")] = False,
    cell: Annotated[
        int | None, typer.Option(metavar="PIXELS", help="A pictured cell's side.")
    ] = None,
    numbers: Annotated[bool, typer.Option("--numbers", help="Number a picture's tiles.")] = False,
    ring: Annotated[
        bool | None, typer.Option("--ring/--no-ring", help="Ring the hole. Default: if it is tiny.")
    ] = None,
    colour_by: Annotated[
        str | None,
        typer.Option(
            metavar="WHAT", help="neighbours, orientation, level, or a .npy of a value per tile."
        ),
    ] = None,
    palette: Annotated[
        str | None, typer.Option(metavar="COLOURS", help="Such as teal,gold,#cc79a7,navy.")
    ] = None,
    max_side: Annotated[
        int | None,
        typer.Option(metavar="PIXELS", help="Fit the picture, as an overview if need be."),
    ] = None,
    steps: Annotated[
        bool, typer.Option("--steps", help="Lay the tiles one by one, in a .gif.")
    ] = False,
    by_level: Annotated[
        bool, typer.Option("--by-level", help="Make each step a level of divide and conquer.")
    ] = False,
    threads: Threads = None,
    scheduler: Scheduler = None,
    force: Force = False,
    as_json: Json = False,
) -> None:
    """Tile a board, or any region.

    Up to 64x64 cells print as a grid, and more as a summary.
    """
    from puzzlecore import storage
    from puzzlecore._core import slicing
    from puzzlecore._core.memory import require_memory

    check_scheduler(scheduler, output)
    check_force(force, output)
    suffix = suffix_of(output)
    if (steps or by_level) and suffix != ".gif":
        raise InputError(
            f"{'--steps' if steps else '--by-level'} makes an animation: add -o NAME.gif"
        )
    looks = _looks(cell, numbers, ring, colour_by, palette, max_side)
    if looks and suffix not in _PICTURES:
        flag = next(iter(looks)).replace("_", "-")
        raise InputError(f"--{flag} is for pictures: add -o NAME.png, .svg or .gif")
    if codes and suffix in _PICTURES:
        raise InputError("a picture shows tiles, not --codes: save those as .npy or .txt")
    wanted = region_of(size, hole, holes, region, inside, lines, one_based)
    ranges = slicing.resolve_solid(
        parse_window(window, wanted.shape, one_based), wanted.shape, "tile"
    )
    slices, is_whole = slicing.as_slices(ranges), slicing.shape_of(ranges) == wanted.shape

    if is_json_board := as_json and output == "-":
        needed = _JSON_BYTES_PER_CELL * slicing.size_of(ranges)
        require_memory(needed, "this board as JSON", "leave out --json, or save it")
        output = None

    is_small = max(slicing.shape_of(ranges)) <= _GRID_SIDE
    is_printed = is_json_board or (output is None and is_small)

    board: Any = None  # the result, if it can be read back
    started = time.perf_counter()
    if partial:
        tiling = wanted.cover(seed=seed, effort=effort, threads=threads)
    else:
        try:
            tiling = wanted.tile(seed=seed, effort=effort, threads=threads, one_based=one_based)
        except UntileableError as error:
            if region is not None:
                error.add_note("hint: --partial covers as much of it as can be")
            raise
    if shuffle is not None:
        tiling = tiling.shuffle(shuffle, seed=seed, threads=threads)
    if output is not None:
        tiling.save(
            output,
            window=slices,
            codes=codes,
            by_level=by_level,
            threads=threads,
            client=scheduler,
            overwrite=force,
            **looks,
        )
        board = storage.load(output) if verify and suffix in (".npy", ".zarr") else None
    elif is_printed or not verify:  # which needs only a piece at a time
        board = (tiling.codes if codes else tiling.ids).read(slices, threads=threads)
    seconds = time.perf_counter() - started

    verdict = None
    if verify:  # a window needs the cells round it, so it is checked in the tiling itself
        checked = board if is_whole and board is not None else tiling
        verdict = _check(checked, tiling, None if is_whole else slices, codes, threads)
    if output is None and board is None:  # the cells were computed as they were checked
        seconds = time.perf_counter() - started

    facts, summary = summarise(tiling, ranges, seconds, output, verdict, int(one_based), partial)
    if is_printed:
        facts["board"] = board.tolist()
    if "board" in facts and not as_json:
        summary = tiling.text(slices, codes=codes, colour=use_colour())
        summary += "" if verdict is None else f"\n{verdict_line(verdict)}"
    if output != "-":
        report(facts, summary, as_json)
    elif verdict is not None:
        note(verdict_line(verdict))
    if partial and (output == "-" or "board" in facts):  # there was no summary to say it
        note(f"left {cells_left(tiling)}")
    if verdict is not None and not verdict:
        raise typer.Exit(NO)


@app.command(
    epilog=examples("tromino at 2^32 1000000,7 --hole 0,0", "tromino at 1,1 --region shape.txt")
)
def at(
    size: Size = None,
    cell: Annotated[str | None, typer.Argument(metavar="ROW,COL")] = None,
    hole: Hole = None,
    holes: Holes = None,
    region: RegionFile = None,
    inside: Inside = None,
    lines: Lines = None,
    effort: Effort = 1,
    one_based: OneBased = False,
    as_json: Json = False,
) -> None:
    """Name the tile that covers one cell.

    The board may be of any size.
    """
    if cell is None and region is not None:  # the one argument is the cell
        size, cell = None, size
    if cell is None:
        raise InputError("give a SIZE or a --region, and then the cell as ROW,COL")
    place = parse_cell(cell, "the cell")
    wanted = region_of(size, hole, holes, region, inside, lines, one_based)
    tiling = wanted.tile(effort=effort, one_based=one_based)
    found = tiling.tile_at(*place, one_based=one_based)
    if found is None:
        gap = "outside the region" if region else "the hole" if tiling.hole else "a hole"
        report({"id": 0, "cells": [place]}, f"{place} is {gap}", as_json)
    else:
        cells = " ".join(map(str, found.cells))
        report(found._asdict(), f"tile {found.id} covers {cells}", as_json)


@app.command(
    epilog=examples(
        "tromino count 6", "tromino count 8 --hole 0,0", "tromino count --region shape.txt"
    )
)
def count(
    size: Size = None,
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
    """Count the tilings exactly.

    The region may be 24 cells wide at most.
    """
    from decimal import Decimal

    wanted = region_of(size, hole, holes, region, inside, lines, one_based)
    tilings = wanted.count(distinct=distinct, threads=threads)
    digits = str(Decimal(tilings))  # Python refuses to print an int of over 4,300 digits
    report({"count": digits}, digits, as_json)


def _looks(
    cell: int | None,
    numbers: bool,
    ring: bool | None,
    colour_by: str | None,
    palette: str | None,
    max_side: int | None,
) -> dict[str, Any]:
    """Return the options of a picture that were given, as `Tiling.save` takes them."""
    from puzzlecore import storage

    is_file = suffix_of(colour_by) == ".npy"
    looks = {
        "cell": cell,
        "numbers": numbers or None,
        "ring": ring,
        "colour_by": storage.load(colour_by) if colour_by and is_file else colour_by,
        "palette": None if palette is None else [name.strip() for name in palette.split(",")],
        "max_side": max_side,
    }
    return {name: value for name, value in looks.items() if value is not None}


def _check(
    board: Any,
    tiling: "RegionTiling",
    window: tuple[slice, ...] | None,
    codes: bool,
    threads: int | None,
) -> Verdict:
    from puzzlecore import tromino

    options: dict[str, Any] = {"window": window, "threads": threads}
    options |= {"region": tiling.region} if gap_count(tiling) > 1 else {"hole": tiling.hole}
    if codes:
        return tromino.verify_codes(board, **options)
    return tromino.verify(board, numbered=window is None, **options)
