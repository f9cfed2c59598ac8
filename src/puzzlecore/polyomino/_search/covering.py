"""Cover as many cells as can be, and prove how many any tiles must leave."""

from dataclasses import replace

import numpy as np

from puzzlecore._core.arguments import Array
from puzzlecore._grids import refusals
from puzzlecore._grids.runs import Components
from puzzlecore._grids.shapes import whole_box
from puzzlecore.errors import UndecidedError, UntileableError
from puzzlecore.polyomino._problem import Problem, TileSet
from puzzlecore.polyomino._search import dominoes, exhaustive, finding, local, rules
from puzzlecore.polyomino._search.finding import Settings

_SHARE = 1 / 4  # of the effort, for each search that a cover makes
_SWEPT_CELLS_PER_STATE = 1 / 64


def cover(problem: Problem, settings: Settings) -> tuple[Array, int]:
    """Return codes, and a number of cells that any tiles within their limits must leave."""
    if dominoes.suit(problem) and not len(problem.limited):
        codes = dominoes.cover(problem)
        return codes, problem.area - int(np.count_nonzero(codes))
    best, least = _Best(problem), _least_left(problem)
    for level in replace(settings, effort=settings.effort * _SHARE).levels():
        if not level.level or problem.area <= _SWEPT_CELLS_PER_STATE * level.states:
            best.offer(_by_sweep(problem, level))
        if best.left > least and (found := finding.frontier_for(problem, level)):
            chosen, totals = found[0].cheapest(np.ones(problem.area), found[1])
            if np.isinf(totals).any():
                raise _no_room(problem)
            if not np.isnan(totals).any():
                return problem.codes(chosen), int(totals.sum())
        if best.left == least:
            break
    else:
        least = _by_holes(problem, best, least, replace(settings, effort=settings.effort * _SHARE))
    if best.codes is not None:
        return best.codes, least
    if least > problem.area:
        raise _no_room(problem)
    advice = refusals.more_effort(int(settings.effort))
    raise UndecidedError(
        f"the search found no way to lay all the tiles that are demanded: {advice}"
    )


class _Best:
    def __init__(self, problem: Problem) -> None:
        self._problem, self.left = problem, problem.area + 1
        self.codes: Array | None = None

    def offer(self, codes: Array) -> None:
        left = self._problem.area - int(np.count_nonzero(codes))
        if left < self.left and finding.is_within_limits(self._problem, codes):
            self.codes, self.left = codes, left


def _least_left(problem: Problem) -> int:
    """Add the cells on which no tile fits, and what the area of each part of the rest leaves."""
    rest = problem.mask.copy()
    rest.flat[rules.uncoverable_cells(problem)] = False
    areas = Components.of_mask(rest).areas
    most = int(areas.sum()) - int(rules.surpluses(areas, problem.tiles).sum())
    if most < problem.tiles.least @ problem.tiles.sizes:
        raise _no_room(problem)
    return problem.area - rules.most_covered(problem.tiles, most)


def _by_sweep(problem: Problem, settings: Settings) -> Array:
    """Sweep, mend the numbers of the tiles as far as can be, and lift those that are too many."""
    tiles, seed = problem.tiles, settings.seed + settings.level
    codes = finding.balanced(
        problem, local.sweep(problem, seed, min(settings.level, 1), True)[0], settings
    )
    if tiles.has_limits:
        firsts, offsets = tiles.first_cells(codes), tiles.offsets(problem.shape[1])
        kinds, owners = (
            tiles.kinds_at(codes).ravel(),
            np.arange(codes.size) - offsets[codes.ravel() - 1],
        )
        for kind in problem.limited.tolist():
            codes.flat[
                (kinds == kind) & np.isin(owners, firsts[kinds[firsts] == kind][tiles.most[kind] :])
            ] = 0
    return codes


def _by_holes(problem: Problem, best: _Best, least: int, settings: Settings) -> int:
    """Tile with so many lone cells too, from the fewest up. Return the bound that this proves."""
    tiles, holes, is_proved = problem.tiles, least, True
    owed = int(tiles.least @ tiles.sizes)
    while (
        holes < best.left
        and holes <= problem.area - owed
        and (not holes or exhaustive.suits(problem))
    ):
        bounds = [*tiles.bounds, (holes, holes)]
        holed = Problem(
            problem.mask, TileSet([*tiles.names, ""], [*tiles.by_kind, [((0, 0),)]], bounds)
        )
        try:
            codes = finding.tile(holed, settings)
        except UntileableError:
            pass
        except UndecidedError:
            is_proved, settings = False, replace(settings, effort=settings.effort / 2)
        else:
            best.offer(np.where(codes > len(tiles.steps), 0, codes))
            break
        if holes == problem.area - owed:
            return problem.area + 1 if is_proved else least
        holes = problem.area - rules.most_covered(tiles, problem.area - holes - 1)
        least = holes if is_proved else least
    return least


def _no_room(problem: Problem) -> UntileableError:
    reason = "the tiles that are demanded do not all fit on the region"
    return refusals.untileable(reason, whole_box(problem.shape))
