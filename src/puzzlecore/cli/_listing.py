"""Write a list of tilings as it is found, for either family of tiles."""

from __future__ import annotations

import json
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import TYPE_CHECKING, Annotated

import typer

from puzzlecore._core.words import counted
from puzzlecore.cli._console import report
from puzzlecore.cli._options import suffix_of
from puzzlecore.errors import TooLargeError

if TYPE_CHECKING:
    from puzzlecore._core.arguments import Array

Limit = Annotated[int | None, typer.Option(metavar="N", help="Stop after N tilings.")]

_MOST_SYMMETRIES = 8


def write_boards(
    stacks: Iterable[Array],
    shape: tuple[int, int],
    width: int,
    limit: int | None,
    path: str,
    force: bool,
    as_json: bool,
) -> None:
    """Take arrays of boards of ids, which have `width` digits at most."""
    from puzzlecore._io.files import write_stream

    taken = _Limited(stacks, limit)
    if path == "-":
        write_stream(_as_json(taken) if as_json else _as_text(taken, width), path, False, 0)
        return
    if suffix_of(path) == ".npy":
        _save_npy(taken, shape, path, force)
    else:
        write_stream(_as_text(taken, width), path, force, 0)
    report_saved(taken.count, shape, path, as_json)


def report_saved(count: int, shape: tuple[int, int], path: str, as_json: bool) -> None:
    facts = {"shape": shape, "tilings": count, "output": path}
    report(facts, f"saved {counted(count, 'tiling')} to {path}", as_json)


def require_room(
    path: str, counts: Iterator[int], board_bytes: int, distinct: bool, limit: int | None
) -> None:
    """Refuse a file that will not fit, before it fills the disk. `counts` are lower bounds."""
    from puzzlecore._io.files import require_disk

    advice = "give a --limit" if limit is None else "give a smaller --limit"
    if limit is not None:
        with suppress(TooLargeError):  # there may be fewer
            require_disk(path, limit * board_bytes)
            return
    while True:
        try:
            least = next(counts) // (_MOST_SYMMETRIES if distinct else 1)
        except StopIteration:
            return
        except TooLargeError:
            raise TooLargeError(
                f"this region's tilings cannot be counted, and may well fill the disk: {advice}"
            ) from None
        require_disk(path, min(least, limit or least) * board_bytes, advice)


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
