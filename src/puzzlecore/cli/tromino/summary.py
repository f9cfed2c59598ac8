"""What ``tromino tile`` says of a board that it does not print."""

from typing import TYPE_CHECKING, Any

from puzzlecore._core.words import counted
from puzzlecore.cli._console import verdict_facts, verdict_line
from puzzlecore.verdict import Verdict

if TYPE_CHECKING:
    from puzzlecore._core.slicing import Ranges
    from puzzlecore.tromino import RegionTiling


def gap_count(tiling: "RegionTiling") -> int:
    return tiling.shape[0] * tiling.shape[1] - tiling.region.area


def cells_left(tiling: "RegionTiling") -> str:
    left = counted(tiling.cells_left, "cell")
    if tiling.cells_left == tiling.least_left:
        return f"{left}, the fewest possible" if tiling.cells_left else left
    return f"{left}; any tiles must leave at least {tiling.least_left}"


def summarise(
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
    gaps = gap_count(tiling)
    open_cells = f"hole {hole}" if hole else "no hole"
    if gaps > 1:
        open_cells = f"{tiling.region.area:,} cells covered and {gaps:,} not"
    lines = {
        "board": "{}x{}, ".format(*tiling.shape) + open_cells,
        "window": is_window and ",".join(f"{start}:{stop}" for start, stop in spans),
        "tiles": f"{tiling.tile_count:,}",
        "left": partial and cells_left(tiling),
        "time": f"{seconds:.3g} s" if seconds < 100 else f"{seconds:.0f} s",
        "speed": f"{rate:,.0f} cells per second",
        "saved": output,
        "verify": verdict is not None and verdict_line(verdict),
    }
    return facts, "\n".join(f"{name:<8}{value}" for name, value in lines.items() if value)
