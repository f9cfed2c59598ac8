"""Check anybody's board against the definition of a tiling, a piece at a time."""

from dataclasses import replace
from typing import Any

from numpy.typing import ArrayLike

from puzzlecore._core import slicing
from puzzlecore._core.slicing import Window
from puzzlecore._core.threads import thread_count
from puzzlecore._core.words import with_article
from puzzlecore._grids.labels import as_board
from puzzlecore._grids.shapes import Cell, board_name, checked_hole
from puzzlecore._io import any_array
from puzzlecore._io.labels import plain_label
from puzzlecore.errors import InputError, TooLargeError
from puzzlecore.tromino._verifier.hints import hint_for
from puzzlecore.tromino._verifier.judge import Judge
from puzzlecore.tromino._verifier.regions import Outline
from puzzlecore.tromino._verifier.stores import (
    holds_codes,
    place_on_whole,
    recorded_region,
    uncut_part,
)
from puzzlecore.tromino.reading import SavedBoard, board_in
from puzzlecore.tromino.region import Region, RegionTiling, footprint
from puzzlecore.tromino.tiling import Tiling
from puzzlecore.verdict import Verdict

__all__ = ["verify", "verify_codes"]


def verify(
    labels: ArrayLike | Tiling | SavedBoard,
    *,
    hole: Cell | None = None,
    numbered: bool = False,
    window: Window | None = None,
    threads: int | None = None,
    hole_label: int | str | None = None,
    one_based: bool = False,
    region: Region | ArrayLike | None = None,
) -> Verdict:
    """Check that each edge-connected group of equal labels is an L, but for one lone cell at most.

    Parameters
    ----------
    labels : array_like, Tiling or SavedBoard
        Rows of numbers or text, or an array: in memory, mapped, lazy or stored. A whole number is
        the same label in any type. A store of codes is checked as `verify_codes` does.
    hole : (int, int), optional
        Where the lone cell must be.
    numbered : bool
        Whether the hole must be 0, and the tiles 1..tile_count once each.
    window : tuple of slices, optional
        Check only the tiles that touch it. A store that holds a window is checked inside its cuts.
    threads : int, optional
        By default, as many as the process has cores.
    hole_label : int or str, optional
        The label that the hole must have, even if `numbered`, and that no tile may.
    one_based : bool
        Whether `hole` and the messages count from 1. `window` and `Verdict.where` never do.
    region : Region or array_like, optional
        The cells that the tiles must cover, no more and no fewer. The others stand alone or share a
        label: `hole_label`, or by default 0, a negative number, a blank, ``#``, ``X`` or ``*``. A
        tiling of a region, and a store of one, bring their own.

    Returns
    -------
    Verdict
        If invalid, it names the first fault.

    Examples
    --------
    >>> bool(verify([["a", "."], ["a", "a"]]))
    True
    >>> print(verify([[1, 1, 1], [2, 2, 2]]))
    invalid: the tile labelled 1 at row 0, column 0 is a straight line, not an L
    """
    region = _region_of(labels, region, hole)
    board = as_board(labels.ids if isinstance(labels, Tiling) else board_in(labels))
    if holds_codes(board):
        if numbered or hole_label is not None:
            raise InputError("this store holds codes, which have no labels and no numbering")
        return verify_codes(
            board, hole=hole, window=window, threads=threads, one_based=one_based, region=region
        )
    if numbered and (window is not None or uncut_part(board)):
        raise InputError("numbered=True is about the whole board, and this is a window of one")

    judge = _judge(board, hole, window, threads, one_based, region)
    if isinstance(judge, Verdict):
        return judge
    judge = replace(judge, numbered=numbered, hole_label=plain_label(hole_label))
    if numbered and isinstance(judge.hole_label, int) and judge.hole_label > 0:
        raise InputError(
            f"numbered tiles have the ids from 1 up, so the hole cannot be {hole_label}"
        )
    verdict = judge.verdict_on_labels()
    return verdict if verdict else replace(verdict, hint=hint_for(judge, verdict))


def verify_codes(
    codes: ArrayLike | Tiling | SavedBoard,
    *,
    hole: Cell | None = None,
    window: Window | None = None,
    threads: int | None = None,
    one_based: bool = False,
    region: Region | ArrayLike | None = None,
) -> Verdict:
    """Check a board of codes (see `Tiling.codes`): each cell's tile must have its other two.

    Parameters
    ----------
    codes : array_like, Tiling or SavedBoard
        Integers, in any form that `verify` takes.
    hole, window, threads, one_based, region
        As for `verify`.

    Returns
    -------
    Verdict
        If invalid, it names the first fault.

    Examples
    --------
    >>> bool(verify_codes([[0, 1], [2, 3]]))
    True
    """
    region = _region_of(codes, region, hole)
    board = as_board(codes.codes if isinstance(codes, Tiling) else board_in(codes))
    if board.dtype.kind not in "iu":
        if isinstance(codes, SavedBoard):
            raise InputError("codes are whole numbers from 0 to 14, and this file has other labels")
        raise TypeError(f"codes must be integers, not {board.dtype}")
    judge = _judge(board, hole, window, threads, one_based, region)
    return judge if isinstance(judge, Verdict) else judge.verdict_on_codes()


def _region_of(labels: Any, region: Any, hole: Cell | None) -> Any:
    if region is not None and hole is not None:
        raise InputError("a region says where all the holes are: give it or a hole, not both")
    if region is None and hole is None and isinstance(labels, RegionTiling):
        has_gaps = footprint(labels.region).gap_count > 0  # without any, a plain check is faster
        return labels.region if has_gaps else None
    return region


def _judge(
    board: Any,
    hole: Cell | None,
    window: Window | None,
    threads: int | None,
    one_based: bool,
    region: Any,
) -> Judge | Verdict:
    """Return the judge of a board, or the verdict if it has not even the region's size."""
    hole = checked_hole(hole, board.shape, base=int(one_based))
    window = uncut_part(board) if window is None else window
    ranges = slicing.resolve_solid(window, board.shape, "verify")
    if (cells := slicing.size_of(ranges)) > any_array.MAX_VERIFIED:
        raise TooLargeError(
            f"{cells} cells are more than the 2^42 that can be verified: use a window"
        )
    judge = Judge(board, ranges, thread_count(threads), hole, base=int(one_based))
    wanted = footprint(region) if region is not None else None if hole else recorded_region(board)
    if wanted is None:
        return judge
    shape, origin = place_on_whole(board)
    if shape != wanted.shape:
        found, needed = (with_article(board_name(sides)) for sides in (shape, wanted.shape))
        return Verdict(False, f"this is {found} board, but the region lies on {needed} one")
    return replace(judge, outline=Outline(wanted, origin))
