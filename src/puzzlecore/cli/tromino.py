"""``puzzlecore tromino``."""

import re
import time
from typing import TYPE_CHECKING, Annotated, Any

import typer

from puzzlecore.cli._console import (
    NO,
    note,
    report,
    report_verdict,
    use_colour,
    verdict_facts,
    write_stream,
)
from puzzlecore.cli._options import Force, Json, Scheduler, Threads, check_scheduler, parse_number
from puzzlecore.errors import InputError, TooLargeError
from puzzlecore.verdict import Verdict

if TYPE_CHECKING:
    from puzzlecore._core.slicing import Ranges
    from puzzlecore.storage import StoredArray
    from puzzlecore.tromino import Tiling

app = typer.Typer(help="Tile boards with L-trominoes.", no_args_is_help=True)

Size = Annotated[str, typer.Argument(metavar="SIZE", help="1024, 2^20 or 7x10.")]
Hole = Annotated[str | None, typer.Option(metavar="R,C", help="The cell left open, from 0.")]

_GRID_SIDE = 64
_SUFFIXES = (".npy", ".zarr", ".txt", ".csv", ".png", ".svg")


@app.command()
def tile(
    size: Size,
    hole: Hole = None,
    window: Annotated[
        str | None, typer.Option(metavar="R0:R1,C0:C1", help="Only these rows and columns.")
    ] = None,
    codes: Annotated[bool, typer.Option("--codes", help="One-byte shape codes, not ids.")] = False,
    output: Annotated[
        str | None,
        typer.Option(
            "-o", "--output", metavar="FILE", help=f"{' '.join(_SUFFIXES)}, or - for text."
        ),
    ] = None,
    verify: Annotated[bool, typer.Option("--verify", help="Check the result.")] = False,
    cell: Annotated[
        int | None, typer.Option(metavar="PIXELS", help="A pictured cell's side.")
    ] = None,
    numbers: Annotated[bool, typer.Option("--numbers", help="Number a picture's tiles.")] = False,
    threads: Threads = None,
    scheduler: Scheduler = None,
    force: Force = False,
    as_json: Json = False,
) -> None:
    """Tile a board. Up to 64x64 cells print as a grid, more as a summary."""
    from puzzlecore._core import slicing
    from puzzlecore._io import files
    from puzzlecore.tromino import Tiling

    suffix = output if output in (None, "-") else files.suffix_among(output or "", _SUFFIXES)
    check_scheduler(scheduler, suffix)
    if (numbers or cell is not None) and suffix not in (".png", ".svg"):
        raise InputError("--cell and --numbers are for pictures: add -o NAME.png or -o NAME.svg")
    tiling = Tiling(_parse_size(size), _parse_hole(hole))
    ranges = slicing.resolve_solid(_parse_window(window), tiling.shape, "tile")
    slices, shape = slicing.as_slices(ranges), slicing.shape_of(ranges)
    cells = tiling.codes if codes else tiling.ids

    board: Any = None  # the result, if it can be read back
    started = time.perf_counter()
    if output is None:
        try:
            board = cells.read(slices, threads=threads)
        except TooLargeError:
            if not verify:  # which needs only a piece at a time
                raise
    elif suffix in (".npy", ".zarr"):
        from puzzlecore import storage
        from puzzlecore.cli._saving import save

        save(cells, output, slices, threads, scheduler, force)
        board = storage.load(output) if verify else None
    elif suffix in (".png", ".svg"):
        tiling.picture(slices, cell=cell, numbers=numbers, threads=threads).save(
            output, overwrite=force
        )
    else:
        _write_text(tiling, codes, ranges, output, suffix == ".csv", threads, force)
    seconds = time.perf_counter() - started

    verdict = _check(tiling, codes, ranges, board, threads) if verify else None
    if output is None and board is None:  # the cells were computed as they were checked
        seconds = time.perf_counter() - started
    facts, summary = _summarise(tiling, ranges, seconds, output, verdict)
    if output == "-":
        if verdict is not None:
            note(str(verdict))
    elif output is None and max(shape) <= _GRID_SIDE and not as_json:
        from puzzlecore.tromino._formats.writing import small_grid

        print(small_grid(tiling, board, ranges, use_colour()), end="")
        if verdict is not None:
            print(verdict)
    else:
        report(facts, summary, as_json)
    if verdict is not None and not verdict:
        raise typer.Exit(NO)


@app.command()
def at(
    size: Size,
    cell: Annotated[str, typer.Argument(metavar="ROW,COL")],
    hole: Hole = None,
    as_json: Json = False,
) -> None:
    """Name the tile that covers one cell, on a board of any size."""
    from puzzlecore.tromino import Tiling

    place = _parse_cell(cell, "the cell")
    found = Tiling(_parse_size(size), _parse_hole(hole)).tile_at(*place)
    if found is None:
        report({"id": 0, "cells": [place]}, f"{place} is the hole", as_json)
    else:
        cells = " ".join(map(str, found.cells))
        report(found._asdict(), f"tile {found.id} covers {cells}", as_json)


@app.command("verify")
def verify_file(
    file: Annotated[str, typer.Argument(metavar="FILE", help="Text, .npy, .zarr, or - for stdin.")],
    hole: Annotated[str | None, typer.Option(metavar="R,C", help="Where the hole must be.")] = None,
    numbered: Annotated[
        bool, typer.Option("--numbered", help="Demand hole 0 and ids 1, 2, 3... once each.")
    ] = False,
    codes: Annotated[bool, typer.Option("--codes", help="The file holds shape codes.")] = False,
    threads: Threads = None,
    as_json: Json = False,
) -> None:
    """Check anybody's board. Rows and columns count from 0."""
    from puzzlecore import storage, tromino
    from puzzlecore._io import decoding
    from puzzlecore.storage.files import is_stored
    from puzzlecore.tromino._formats import board_text

    board: Any
    place, window = _parse_hole(hole), None
    if is_stored(file):
        board = storage.load(file)
        notes = [board.content.get("kind", str(board.dtype))]
        codes = codes or notes == ["tromino codes"]
        if window := _uncut_part(board):
            notes.append("a window: the two outermost cells along its cuts are not checked")
    else:
        parsed = board_text.parse_board(
            decoding.read_text(file, board_text.MAX_BYTES, board_text.ADVICE)
        )
        board, notes = parsed.labels, parsed.notes

    if codes and (numbered or board.dtype.kind not in "iu"):
        raise InputError("codes are whole numbers from 0 to 14, and have no ids to be --numbered")
    if codes:
        verdict = tromino.verify_codes(board, hole=place, window=window, threads=threads)
    else:
        verdict = tromino.verify(
            board, hole=place, numbered=numbered, window=window, threads=threads
        )
    may_be_codes = not (verdict or codes) and board.dtype.kind in "iu"
    if may_be_codes and tromino.verify_codes(board, window=(slice(64), slice(64))):
        note("hint: these look like shape codes; check them with --codes")
    report_verdict(
        verdict, f"a {'x'.join(map(str, board.shape))} board ({'; '.join(notes)})", as_json
    )


def _uncut_part(board: "StoredArray") -> tuple[slice, ...] | None:
    """Return the part of a stored window in which no tile is cut, or None for a whole board."""
    from puzzlecore.tromino.checks import HALO

    if not board.content or list(board.shape) == board.content["shape"]:
        return None
    if any(step != 1 for _, _, step in board.content["window"]):
        raise InputError("this store holds cells that were picked with a step, not a board")
    part = tuple(
        slice(HALO if start else 0, -HALO if stop < size else None)
        for (start, stop, _), size in zip(
            board.content["window"], board.content["shape"], strict=True
        )
    )
    if not all(range(size)[span] for size, span in zip(board.shape, part, strict=True)):
        raise InputError("this store holds a window so small that its cuts may cross every tile")
    return part


def _write_text(
    tiling: "Tiling",
    codes: bool,
    ranges: "Ranges",
    output: str,
    commas: bool,
    threads: int | None,
    force: bool,
) -> None:
    from puzzlecore._core import slicing
    from puzzlecore._io import files
    from puzzlecore.tromino._formats.writing import text_bands

    width = 1 if commas else 2 if codes else len(str(tiling.tile_count))
    if output != "-":
        files.check_output(output, force)
        files.require_disk(output, slicing.size_of(ranges) * (width + 1))
    cells = tiling.codes if codes else tiling.ids
    write_stream(text_bands(cells, ranges, width, "," if commas else " ", threads), output, force)


def _check(
    tiling: "Tiling", codes: bool, ranges: "Ranges", board: Any, threads: int | None
) -> Verdict:
    """Verify the result itself if it is a whole board; a window needs the cells around it."""
    from puzzlecore import tromino
    from puzzlecore._core import slicing

    whole = slicing.shape_of(ranges) == tiling.shape
    window = None if whole else slicing.as_slices(ranges)
    if board is None or not whole:
        board = tiling.codes if codes else tiling.ids
    if codes:
        return tromino.verify_codes(board, hole=tiling.hole, window=window, threads=threads)
    return tromino.verify(board, hole=tiling.hole, numbered=whole, window=window, threads=threads)


def _summarise(
    tiling: "Tiling", ranges: "Ranges", seconds: float, output: str | None, verdict: Verdict | None
) -> tuple[dict[str, Any], str]:
    rows, cols = ranges
    rate = len(rows) * len(cols) / seconds
    facts = {
        "shape": tiling.shape,
        "hole": tiling.hole,
        "tile_count": tiling.tile_count,
        "window": [[axis.start, axis.stop] for axis in ranges],
        "seconds": seconds,
        "cells_per_second": rate,
        "output": output,
        **({} if verdict is None else verdict_facts(verdict)),
    }
    is_window = (len(rows), len(cols)) != tiling.shape
    lines = {
        "board": "{}x{}, ".format(*tiling.shape)
        + (f"hole {tiling.hole}" if tiling.hole else "no hole"),
        "window": is_window and f"{rows.start}:{rows.stop},{cols.start}:{cols.stop}",
        "tiles": f"{tiling.tile_count:,}",
        "time": f"{seconds:.3g} s" if seconds < 100 else f"{seconds:.0f} s",
        "speed": f"{rate:,.0f} cells per second",
        "saved": output,
        "verify": verdict is not None and str(verdict),
    }
    return facts, "\n".join(f"{name:<8}{value}" for name, value in lines.items() if value)


def _parse_size(text: str) -> tuple[int, int]:
    parts = re.split("[xX×]", text, maxsplit=1)
    sides = [parse_number(part, "SIZE", "like 1024, 2^20 or 7x10") for part in parts]
    return sides[0], sides[-1]


def _parse_hole(text: str | None) -> tuple[int, int] | None:
    return None if text is None else _parse_cell(text, "--hole")


def _parse_cell(text: str, name: str) -> tuple[int, int]:
    parts = text.strip("()[] ").split(",")
    if len(parts) != 2:
        raise InputError(f"{name} must be ROW,COL, such as 3,5, not {text!r}")
    row, col = (parse_number(part, f"each part of {name}") for part in parts)
    return row, col


def _parse_window(text: str | None) -> tuple[slice, ...] | None:
    if text is None:
        return None
    spans = [span.split(":") for span in text.split(",")]
    if [len(span) for span in spans] != [2, 2]:
        raise InputError(f"--window must be R0:R1,C0:C1, such as 0:8,16:32, not {text!r}")
    return tuple(
        slice(*(parse_number(end, "each end of --window") if end.strip() else None for end in span))
        for span in spans
    )
