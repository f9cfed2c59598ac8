"""Choose how a region is tiled: by the formulas, by patches round its holes, or whole."""

from __future__ import annotations  # naming np.random in a signature would import it

import math
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from puzzlecore._core.arguments import Array
from puzzlecore._grids.footprints import Bitmap, Footprint, Punctured
from puzzlecore._grids.refusals import untileable
from puzzlecore._grids.shapes import box_shape, whole_box
from puzzlecore.errors import UndecidedError, UntileableError
from puzzlecore.tromino._layouts.holes import BLOCK
from puzzlecore.tromino._layouts.tileable import why_untileable
from puzzlecore.tromino._search.count import choosing, sampling
from puzzlecore.tromino._search.cover import huge, whole
from puzzlecore.tromino._search.proofs import refusals
from puzzlecore.tromino._search.proofs.windows import Problem, Refuted
from puzzlecore.tromino._search.randomising import randomised
from puzzlecore.tromino._search.sparse import patches
from puzzlecore.tromino._search.sweep import stages
from puzzlecore.tromino._search.sweep.repair import Stalled
from puzzlecore.tromino._search.sweep.stages import Settings as Settings

# With fewer cells than this for each hole, patches would make up most of the board anyway.
_CELLS_PER_HOLE = 512
# Up to so many cells, a seed varies the whole of a rectangle; beyond, its motifs and patches.
_LARGEST_VARIED = 1 << 22
# Up to so many, a rectangle is searched whole if its patches settle nothing.
_LARGEST_RETRIED = 1 << 27
_MOST_GIVEN_UP = 100  # cells of a larger one, for each unit of effort; each costs a new plan


class Answer(NamedTuple):
    """A tiling of `cells`, of which any tiles must leave `least_left` out of the region asked for.

    `arrays` is empty for the tiling that the formulas give. It has "codes" for one that is held
    whole, and otherwise what a `HolesLayout` takes.
    """

    cells: Footprint
    arrays: dict[str, Array]
    least_left: int = 0


def tile(cells: Footprint, settings: Settings, base: int = 0) -> Answer:
    """Tile a region, or raise `UntileableError` or `UndecidedError`."""
    if refusal := _refusal_by_rule(cells, base):
        raise refusal
    if cells.gap_count <= 1 and not settings.seed:
        return Answer(cells, {})
    try:
        return Answer(cells, _searched(cells, settings))
    except Refuted as proof:
        raise refusals.of_proof(cells, proof, base) from None
    except Stalled as stalled:
        raise refusals.undecided(stalled.cell, settings.effort, base) from None


def _refusal_by_rule(cells: Footprint, base: int = 0) -> UntileableError | None:
    """Apply what holds at any size without a search: the table of rectangles, and the area."""
    if cells.gap_count <= 1 and (reason := why_untileable(cells.shape, cells.first_gap(), base)):
        return untileable(reason, whole_box(cells.shape))
    return refusals.of_area(cells) if cells.area % 3 else None


def _searched(cells: Footprint, settings: Settings) -> dict[str, Array]:
    if isinstance(cells, Punctured) and _is_worth_patches(cells, settings):
        try:
            return patches.plan(cells, settings)
        except Stalled:
            if math.prod(cells.shape) > _LARGEST_RETRIED:
                raise
    is_narrow = sampling.is_quick(box_shape(cells.bounds()))
    try:
        codes = stages.solve(Problem(cells), replace(settings, effort=0) if is_narrow else settings)
    except Stalled:
        if not is_narrow:
            raise
        # The count decides every narrow region, though it gives no smaller window.
        if (drawn := choosing.sample(cells, np.random.default_rng(settings.seed))) is None:
            raise Refuted(cells.bounds()) from None
        return {"codes": drawn}
    return {"codes": randomised(codes, settings)}


def _is_worth_patches(cells: Punctured, settings: Settings) -> bool:
    small = max(_CELLS_PER_HOLE * cells.gap_count, _LARGEST_VARIED if settings.seed else 0)
    return min(cells.shape) >= BLOCK and math.prod(cells.shape) > small


def cover(cells: Footprint, settings: Settings) -> Answer:
    """Tile as much of a region as can be found."""
    least_left = 0
    try:
        return tile(cells, settings)
    except UntileableError:
        least_left = cells.area % 3 or 3
    except UndecidedError:
        pass
    if isinstance(cells, Punctured) and _is_worth_patches(cells, settings):
        is_huge = math.prod(cells.shape) > _LARGEST_RETRIED
        most_given_up = _MOST_GIVEN_UP * settings.effort if is_huge else 0
        if found := huge.cover(cells, settings, most_given_up):
            answer = Answer(*found[:2], max(least_left, found[2]))
            if is_huge or answer.least_left == cells.area - answer.cells.area:
                return answer
        elif is_huge:
            raise UndecidedError(
                f"this board is too large to cover whole, and has over {most_given_up} obstacles "
                f"to clear one by one: raise the effort from {settings.effort}"
            )
    codes, bound = whole.cover(cells, settings)
    return Answer(Bitmap.of(codes), {"codes": randomised(codes, settings)}, max(least_left, bound))


def count(cells: Footprint, distinct: bool, threads: int) -> int:
    if _refusal_by_rule(cells):
        return 0
    return (choosing.count_distinct if distinct else choosing.count)(cells, threads)


def sample(cells: Footprint, rng: np.random.Generator, base: int) -> Answer:
    if refusal := _refusal_by_rule(cells, base):
        raise refusal
    if (codes := choosing.sample(cells, rng)) is None:
        with suppress(UndecidedError):
            tile(cells, Settings(), base)  # for a reason that a person can check
        raise refusals.of_proof(cells, Refuted(cells.bounds()), base)
    return Answer(cells, {"codes": codes})
