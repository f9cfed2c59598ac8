"""Reasons for which there is no tiling that a person can check: areas, colourings, a lone cell."""

import math
from collections.abc import Iterable, Iterator

import numpy as np

from puzzlecore._core.arguments import Array
from puzzlecore._core.words import counted
from puzzlecore._grids import refusals
from puzzlecore._grids.footprints import Bitmap
from puzzlecore._grids.runs import Components
from puzzlecore._grids.shapes import Box, box_round, whole_box
from puzzlecore.errors import UntileableError
from puzzlecore.polyomino._problem import Problem, TileSet


def check(problem: Problem, base: int) -> None:
    """Raise `UntileableError` if a rule applies. Messages count rows and columns from `base`."""
    check_area(problem)
    if len(lone := uncoverable_cells(problem)):
        raise of_window(problem, box_round(divmod(int(lone[0]), problem.shape[1])), base)
    components = Components.of_mask(problem.mask)
    if len(wrong := np.flatnonzero(surpluses(components.areas, problem.tiles))):
        found = components.component(wrong[components.areas[wrong].argmin()])
        reason = (
            f"{refusals.part(found, base)} is cut off from the rest, and has "
            f"{counted(found.area, 'cell')}, {_unlike(problem.tiles)}"
        )
        raise refusals.untileable(reason, found.box)
    for reason in _colouring_arguments(problem, base):
        raise refusals.untileable(reason, whole_box(problem.shape))


def of_window(problem: Problem, window: Box, base: int) -> UntileableError:
    reason = refusals.uncoverable(window, problem.shape, base)
    return refusals.untileable(reason + refusals.drawing(Bitmap.of(problem.mask), window), window)


def check_area(problem: Problem) -> None:
    tiles, area = problem.tiles, problem.area
    if area - (most := most_covered(tiles, area)):
        supply = int(tiles.most.clip(max=area) @ tiles.sizes)
        why = f"but the tiles have only {supply}" if supply < area else _unlike(tiles)
        if tiles.has_limits and supply >= area:
            why = f"and no allowed numbers of these tiles add up to that: they reach {most}"
        reason = f"the region has {counted(area, 'cell')}, {why}"
        raise refusals.untileable(reason, whole_box(problem.shape))


def most_covered(tiles: TileSet, area: int) -> int:
    """Return the most cells that allowed numbers of tiles have, up to an area that is enough."""
    owed = int(tiles.least @ tiles.sizes)
    spare, sums = area - owed, 1  # a bit for each sum
    for size in set(tiles.sizes.tolist()):
        copies, step = (
            min(int((tiles.most - tiles.least)[tiles.sizes == size].sum()), spare // size),
            1,
        )
        while copies:
            sums = (sums | sums << size * min(step, copies)) & (2 << spare) - 1
            copies, step = copies - min(step, copies), 2 * step
    return owed + sums.bit_length() - 1


def surpluses(areas: Array, tiles: TileSet) -> Array:
    """Return the cells of each area that no numbers of the tiles make up."""
    sizes = set(tiles.sizes[tiles.kinds].tolist())
    sums = np.zeros(max(sizes) ** 2 + max(sizes), bool)  # past which all multiples of the gcd are
    sums[0] = True
    for size in sizes:
        for start in range(size):
            sums[start::size] = np.logical_or.accumulate(sums[start::size])
    below = np.maximum.accumulate(np.where(sums, np.arange(len(sums)), 0))
    areas = areas.astype(np.int64)
    return np.where(
        areas < len(sums), areas - below.take(areas, mode="clip"), areas % math.gcd(*sizes)
    )


def _unlike(tiles: TileSet) -> str:
    sizes = sorted(set(tiles.sizes[tiles.kinds].tolist()))
    if len(sizes) == 1:
        return f"which is not a multiple of {sizes[0]}"
    return f"which tiles of {_listed(sizes)} cells cannot add up to"


def uncoverable_cells(problem: Problem) -> Array:
    """Return the flat indices of the cells on which no tile fits."""
    tiles, margin = problem.tiles, problem.tiles.reach
    inside = np.pad(problem.mask, margin)
    cells, offsets = np.flatnonzero(inside), tiles.offsets(inside.shape[1])
    for part, shape in enumerate(tiles.shape_of_part.tolist()):
        own = offsets[tiles.first_parts[shape] : tiles.first_parts[shape + 1]] - offsets[part]
        if not len(cells := cells[~inside.take(own[:, None] + cells).all(axis=0)]):
            break
    rows, cols = np.divmod(cells, inside.shape[1])
    lone: Array = (rows - margin) * problem.shape[1] + cols - margin
    return lone


def _colouring_arguments(problem: Problem, base: int) -> Iterator[str]:
    """Colour stripes or diagonals black, and see whether the tiles can cover so many of those."""
    tiles, (rows, cols) = problem.tiles, np.nonzero(problem.mask)
    lines = {"row + column": (1, 1), "row - column": (1, -1), "row": (1, 0), "column": (0, 1)}
    lengths = {
        max(map(max, shape)) + 1 for shape in tiles.shapes if len(shape) == max(map(max, shape)) + 1
    }
    for period in sorted({2, *lengths} - {1}):
        for name, (down, across) in lines.items():
            in_region = np.bincount(
                (down * (rows + base) + across * (cols + base)) % period, minlength=period
            )
            under = np.zeros((len(tiles.shapes), period), int)
            np.add.at(under, (tiles.shape_of_part, tiles.steps @ (down, across) % period), 1)
            for colour, black in enumerate(in_region.tolist()):
                if why := _why_not_covered(problem, under, black):
                    how = f"the cells whose {name} is {colour} modulo {period} black"
                    how = (
                        "the cells like a chessboard"
                        if (period, down, across) == (2, 1, 1)
                        else how
                    )
                    yield (
                        f"colour {how}. The region has {counted(black, 'black cell')} and "
                        f"{problem.area - black} white, but {why}"
                    )


def _why_not_covered(problem: Problem, under: Array, black: int) -> str | None:
    """`under` has, for each shape, the numbers of black cells that it may cover."""
    tiles, area = problem.tiles, problem.area
    sizes = tiles.sizes[tiles.kinds]
    fewest, most = under.min(axis=1), under.max(axis=1)
    if (fewest * area > black * sizes).all() or (most * area < black * sizes).all():
        if len(set(sizes.tolist())) > 1:
            is_greater = fewest[0] * area > black * sizes[0]
            return f"each tile covers a {'greater' if is_greater else 'smaller'} share of black"
        if fewest.min() == most.max():
            return f"each tile covers {fewest[0]} black and {sizes[0] - fewest[0]} white"
    if np.array_equal(tiles.least, tiles.most):
        groups = [
            (int(tiles.least[kind]), under[tiles.kinds == kind])
            for kind in set(tiles.kinds.tolist())
        ]
    elif len(set(sizes.tolist())) == 1:
        groups = [(area // int(sizes[0]), under)]
    else:
        return None
    low, high = (sum(count * int(end(own)) for count, own in groups) for end in (np.min, np.max))
    step = math.gcd(*(int(np.gcd.reduce(own - own.min(), axis=None)) for _, own in groups)) or 1
    if low <= black <= high and (black - low) % step == 0:
        return None
    totals = f"from {low} to {high}" + f" in steps of {step}" * (step > 1) if low < high else low
    why = "however the tiles lie,"
    if len(groups) == 1:
        numbers = _listed(set(under.ravel().tolist()))
        why = f"each of the {groups[0][0]} tiles covers {numbers} black, so"
    return f"{why} the black cells that they cover number {totals}"


def _listed(numbers: Iterable[int]) -> str:
    *others, last = map(str, sorted(numbers))
    return f"{', '.join(others)} or {last}" if others else last
