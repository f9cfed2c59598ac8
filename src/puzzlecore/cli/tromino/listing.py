"""``puzzlecore tromino list``."""

from __future__ import annotations

import json
import math
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import TYPE_CHECKING, Annotated

import typer

from puzzlecore._core.words import counted
from puzzlecore.cli._console import examples, report, use_colour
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
from puzzlecore.errors import TooLargeError

if TYPE_CHECKING:
    from puzzlecore._core.arguments import Array
    from puzzlecore.tromino import Region, RegionTiling

app = typer.Typer()

_MOST_SYMMETRIES = 8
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
    limit: Annotated[int | None, typer.Option(metavar="N", help="Stop after N tilings.")] = None,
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
    stacks = _Limited(wanted.tiling_stacks(distinct=distinct, effort=effort), limit)
    if path == "-":
        files.write_stream(_as_json(stacks) if as_json else _as_text(stacks, width), path, False, 0)
        return

    files.check_output(path, force)
    board_bytes = math.prod(wanted.shape) * (4 if suffix == ".npy" else width + 1)
    _require_disk(path, first, board_bytes, distinct, limit)
    if suffix == ".npy":
        _save_npy(stacks, wanted.shape, path, force)
    else:
        files.write_stream(_as_text(stacks, width), path, force, 0)
    facts = {"shape": wanted.shape, "tilings": stacks.count, "output": path}
    report(facts, f"saved {counted(stacks.count, 'tiling')} to {path}", as_json)


class _Limited:
    """Stacks of boards up to a limit, and the `count` of the boards that have been taken."""

    def __init__(self, stacks: Iterable[Array], limit: int | None) -> None:
        self._stacks, self._limit, self.count = stacks, limit, 0

    def __iter__(self) -> Iterator[Array]:
        for stack in self._stacks:
            kept = stack if self._limit is None else stack[: self._limit - self.count]
            self.count += len(kept)
            yield kept
            if self.count == self._limit:
                return


def _require_disk(
    path: str, tiling: RegionTiling, board_bytes: int, distinct: bool, limit: int | None
) -> None:
    """Refuse a file that will not fit, before it fills the disk."""
    from puzzlecore._io.files import require_disk

    advice = "give a --limit" if limit is None else "give a smaller --limit"
    if limit is not None:
        with suppress(TooLargeError):  # there may be fewer
            require_disk(path, limit * board_bytes)
            return
    for region in _part_and_whole(tiling):  # a part has no more tilings, and is counted sooner
        try:
            least = region.count() // (_MOST_SYMMETRIES if distinct else 1)
        except TooLargeError:
            raise TooLargeError(
                f"this region's tilings cannot be counted, and may well fill the disk: {advice}"
            ) from None
        require_disk(path, min(least, limit or least) * board_bytes, advice)


def _part_and_whole(tiling: RegionTiling) -> Iterator[Region]:
    """Yield the cells of the tiles within a strip along the middle of the board, and then all."""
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


def _as_json(stacks: Iterable[Array]) -> Iterator[bytes]:
    for stack in stacks:
        yield "".join(json.dumps({"board": board}) + "\n" for board in stack.tolist()).encode()


def _as_text(stacks: Iterable[Array], width: int) -> Iterator[bytes]:
    from puzzlecore._io.digits import format_rows

    gap = b""
    for stack in stacks:
        text = format_rows(stack.reshape(-1, stack.shape[2]), width, ord(" "), ord("\n"))
        size = len(text) // len(stack)
        yield gap + b"\n".join(text[start : start + size] for start in range(0, len(text), size))
        gap = b"\n"


def _save_npy(stacks: _Limited, shape: tuple[int, int], path: str, overwrite: bool) -> None:
    import numpy as np

    from puzzlecore._io.files import whole_file

    def write_header() -> None:
        """NumPy pads a header so that its first axis can grow, and it can be written over."""
        header = {"descr": np.dtype(np.uint32).str, "fortran_order": False}
        np.lib.format.write_array_header_1_0(file, header | {"shape": (stacks.count, *shape)})

    with whole_file(path, overwrite) as file:
        write_header()
        file.writelines(stack.data for stack in stacks)
        file.seek(0)
        write_header()
