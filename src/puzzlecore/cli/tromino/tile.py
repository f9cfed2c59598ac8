"""``puzzlecore tromino tile``, ``at`` and ``count``."""

import time
from typing import TYPE_CHECKING, Annotated, Any

import typer

from puzzlecore._core.words import counted
from puzzlecore.cli._console import examples, note, report, use_colour, verdict_facts, verdict_line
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
    Hole,
    Holes,
    Inside,
    OneBased,
    RegionFile,
    Size,
    parse_cell,
    region_of,
)
from puzzlecore.errors import InputError, TooLargeError, UntileableError
from puzzlecore.verdict import Verdict

if TYPE_CHECKING:
    from puzzlecore._core.slicing import Ranges
    from puzzlecore.tromino import RegionTiling

app = typer.Typer()

Effort = Annotated[int, typer.Option(metavar="E", help="Search E times as long before giving up.")]

_GRID_SIDE = 64
_JSON_BYTES_PER_CELL = 80  # as a Python integer in a list, and then as text
_PICTURES = (".png", ".svg", ".gif")


@app.command(
    epilog=examples(
        "tromino tile 8 --hole 2,5",
        "tromino tile 100x301 --hole 7,7 -o board.png",
        "tromino tile 8 --hole 3,6 --one-based --steps -o steps.gif",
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
    steps: Annotated[
        bool, typer.Option("--steps", help="Lay the tiles one by one, in a .gif.")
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
    if steps and suffix != ".gif":
        raise InputError("--steps makes an animation: add -o NAME.gif")
    if (numbers or cell is not None or ring is not None) and suffix not in _PICTURES:
        raise InputError(
            "--cell, --numbers and --ring are for pictures: add -o NAME.png, .svg or .gif"
        )
    if codes and suffix in _PICTURES:
        raise InputError("a picture shows tiles, not --codes: save those as .npy or .txt")
    if partial and seed is not None:
        raise InputError("--partial takes no --seed")
    wanted = region_of(size, hole, holes, region, inside, lines, one_based)
    ranges = slicing.resolve_solid(
        parse_window(window, wanted.shape, one_based), wanted.shape, "tile"
    )
    slices, is_whole = slicing.as_slices(ranges), slicing.shape_of(ranges) == wanted.shape

    if is_json_board := as_json and output == "-":
        needed = _JSON_BYTES_PER_CELL * slicing.size_of(ranges)
        require_memory(needed, "this board as JSON", "leave out --json, or save it")
        output = None

    board: Any = None  # the result, if it can be read back
    started = time.perf_counter()
    if partial:
        tiling = wanted.cover(effort=effort, threads=threads)
    else:
        try:
            tiling = wanted.tile(seed=seed, effort=effort, threads=threads, one_based=one_based)
        except UntileableError as error:
            if region is not None:
                error.add_note("hint: --partial covers as much of it as can be")
            raise
    if output is not None:
        tiling.save(
            output,
            window=slices,
            codes=codes,
            cell=cell,
            numbers=numbers,
            ring=ring,
            threads=threads,
            client=scheduler,
            overwrite=force,
        )
        board = storage.load(output) if verify and suffix in (".npy", ".zarr") else None
    else:
        try:
            board = (tiling.codes if codes else tiling.ids).read(slices, threads=threads)
        except TooLargeError:
            if not verify:  # which needs only a piece at a time
                raise
    seconds = time.perf_counter() - started

    verdict = None
    if verify:  # a window needs the cells round it, so it is checked in the tiling itself
        checked = board if is_whole and board is not None else tiling
        verdict = _check(checked, tiling, None if is_whole else slices, codes, threads)
    if output is None and board is None:  # the cells were computed as they were checked
        seconds = time.perf_counter() - started

    facts, summary = _summarise(tiling, ranges, seconds, output, verdict, int(one_based), partial)
    if is_json_board or (output is None and max(slicing.shape_of(ranges)) <= _GRID_SIDE):
        facts["board"] = board.tolist()
    if "board" in facts and not as_json:
        summary = tiling.text(slices, codes=codes, colour=use_colour())
        summary += "" if verdict is None else f"\n{verdict_line(verdict)}"
    if output != "-":
        report(facts, summary, as_json)
    elif verdict is not None:
        note(verdict_line(verdict))
    if partial and (output == "-" or "board" in facts):  # there was no summary to say it
        note(f"left {_cells_left(tiling)}")
    if verdict is not None and not verdict:
        raise typer.Exit(NO)


@app.command(epilog=examples("tromino at 2^32 1000000,7 --hole 0,0"))
def at(
    size: Annotated[str, typer.Argument(metavar="SIZE", help="1024, 2^20 or 7x10.")],
    cell: Annotated[str, typer.Argument(metavar="ROW,COL")],
    hole: Hole = None,
    holes: Holes = None,
    lines: Lines = None,
    effort: Effort = 1,
    one_based: OneBased = False,
    as_json: Json = False,
) -> None:
    """Name the tile that covers one cell.

    The board may be of any size.
    """
    place = parse_cell(cell, "the cell")
    region = region_of(size, hole, holes, None, None, lines, one_based)
    tiling = region.tile(effort=effort, one_based=one_based)
    found = tiling.tile_at(*place, one_based=one_based)
    if found is None:
        article = "the" if tiling.hole else "a"
        report({"id": 0, "cells": [place]}, f"{place} is {article} hole", as_json)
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
    threads: Threads = None,
    as_json: Json = False,
) -> None:
    """Count the tilings exactly.

    The shorter side may be 24 at most.
    """
    from decimal import Decimal

    tilings = region_of(size, hole, holes, region, inside, lines, one_based).count(threads=threads)
    digits = str(Decimal(tilings))  # Python refuses to print an int of over 4,300 digits
    report({"count": digits}, digits, as_json)


def _check(
    board: Any,
    tiling: "RegionTiling",
    window: tuple[slice, ...] | None,
    codes: bool,
    threads: int | None,
) -> Verdict:
    from puzzlecore import tromino

    options: dict[str, Any] = {"window": window, "threads": threads}
    options |= {"region": tiling.region} if _gap_count(tiling) > 1 else {"hole": tiling.hole}
    if codes:
        return tromino.verify_codes(board, **options)
    return tromino.verify(board, numbered=window is None, **options)


def _gap_count(tiling: "RegionTiling") -> int:
    return tiling.shape[0] * tiling.shape[1] - tiling.region.area


def _cells_left(tiling: "RegionTiling") -> str:
    left = counted(tiling.cells_left, "cell")
    if tiling.cells_left == tiling.least_left:
        return f"{left}, the fewest possible" if tiling.cells_left else left
    return f"{left}; any tiles must leave at least {tiling.least_left}"


def _summarise(
    tiling: "RegionTiling",
    ranges: "Ranges",
    seconds: float,
    output: str | None,
    verdict: Verdict | None,
    base: int,
    partial: bool,
) -> tuple[dict[str, Any], str]:
    rows, cols = ranges
    rate = len(rows) * len(cols) / seconds
    hole = tiling.hole and (tiling.hole[0] + base, tiling.hole[1] + base)
    spans = [[axis.start + base, axis.stop] for axis in ranges]
    facts = {
        "shape": tiling.shape,
        "hole": hole,
        "tile_count": tiling.tile_count,
        **({"cells_left": tiling.cells_left, "least_left": tiling.least_left} if partial else {}),
        "window": spans,
        "seconds": seconds,
        "cells_per_second": rate,
        "output": output,
        **({} if verdict is None else verdict_facts(verdict, base)),
    }
    is_window = (len(rows), len(cols)) != tiling.shape
    gaps = _gap_count(tiling)
    open_cells = f"hole {hole}" if hole else "no hole"
    if gaps > 1:
        open_cells = f"{tiling.region.area:,} cells covered and {gaps:,} not"
    lines = {
        "board": "{}x{}, ".format(*tiling.shape) + open_cells,
        "window": is_window and ",".join(f"{start}:{stop}" for start, stop in spans),
        "tiles": f"{tiling.tile_count:,}",
        "left": partial and _cells_left(tiling),
        "time": f"{seconds:.3g} s" if seconds < 100 else f"{seconds:.0f} s",
        "speed": f"{rate:,.0f} cells per second",
        "saved": output,
        "verify": verdict is not None and verdict_line(verdict),
    }
    return facts, "\n".join(f"{name:<8}{value}" for name, value in lines.items() if value)
