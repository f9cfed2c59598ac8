"""``puzzlecore tromino list``."""

from __future__ import annotations

import math
from collections.abc import Iterator
from typing import TYPE_CHECKING, Annotated

import typer

from puzzlecore.cli._console import examples, use_colour
from puzzlecore.cli._listing import Limit, require_room, write_boards
from puzzlecore.cli._options import Force, Json, Lines, check_force
from puzzlecore.cli.tromino.options import (
    Distinct,
    Effort,
    Hole,
    Holes,
    Inside,
    OneBased,
    RegionFile,
    Size,
    region_of,
)

if TYPE_CHECKING:
    from puzzlecore.tromino import Region, RegionTiling

app = typer.Typer()

_STRIP_REACH = 7, 128  # from its middle, in cells: it is counted in milliseconds


@app.command(
    "list",
    epilog=examples(
        "tromino list 4x6",
        "tromino list 6 --distinct -o tilings.npy",
        "tromino list --region shape.txt --limit 100 -o tilings.txt",
    ),
)
def list_tilings(
    size: Size = None,
    hole: Hole = None,
    holes: Holes = None,
    region: RegionFile = None,
    inside: Inside = None,
    lines: Lines = None,
    distinct: Distinct = False,
    limit: Limit = None,
    effort: Effort = 1,
    one_based: OneBased = False,
    output: Annotated[
        str | None, typer.Option("-o", "--output", metavar="FILE", help=".txt .npy, or - for text.")
    ] = None,
    force: Force = False,
    as_json: Json = False,
) -> None:
    """List every tiling, as it is found.

    A blank line parts them. With --json, each is an object on a line.
    """
    from puzzlecore._core.arguments import integer
    from puzzlecore._io import files

    check_force(force, output)
    if limit is not None:
        integer(limit, "--limit", 1)
    path = "-" if output is None else output
    suffix = files.output_suffix(path, (".txt", ".npy"), None)
    wanted = region_of(size, hole, holes, region, inside, lines, one_based)
    first = wanted.tile(effort=effort, one_based=one_based)  # or says why there is none
    width = len(str(first.tile_count))

    if path == "-" and use_colour() and not as_json:
        for number, tiling in enumerate(wanted.tilings(distinct=distinct, effort=effort), 1):
            print("\n" * (number > 1) + tiling.text(colour=True))
            if number == limit:
                break
        return
    if path != "-":
        files.check_output(path, force)
        board_bytes = math.prod(wanted.shape) * (4 if suffix == ".npy" else width + 1)
        counts = (region.count() for region in _part_and_whole(first))
        require_room(path, counts, board_bytes, distinct, limit)
    stacks = wanted.tiling_stacks(distinct=distinct, effort=effort)
    write_boards(stacks, wanted.shape, width, limit, path, force, as_json)


def _part_and_whole(tiling: RegionTiling) -> Iterator[Region]:
    """Yield the cells of the tiles within a strip along the middle of the board, and then all.

    A part has no more tilings, and is counted sooner.
    """
    import numpy as np

    from puzzlecore.tromino import Region

    rows, cols = tiling.shape
    down, across = _STRIP_REACH if rows < cols else _STRIP_REACH[::-1]
    top, left = max(0, rows // 2 - down), max(0, cols // 2 - across)
    ids = tiling.ids[top : top + 2 * down, left : left + 2 * across]
    found, sizes = np.unique(ids[ids > 0], return_counts=True)
    if (part := np.isin(ids, found[sizes == 3])).any():
        yield Region(part)
    yield tiling.region
