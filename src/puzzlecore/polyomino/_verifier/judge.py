"""Each connected group of equal labels must be one of the tiles, and the groups fill the region."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np

from puzzlecore._core.arguments import Array
from puzzlecore._core.words import counted
from puzzlecore._grids.labels import BLANKS, Labels, as_mark, is_nan
from puzzlecore._grids.shapes import Cell
from puzzlecore.verdict import Verdict


class Rule(NamedTuple):
    name: str
    cells: Sequence[Cell]
    least: int
    most: int


def judge(
    board: Labels, inside: Array, rules: Sequence[Rule], rotate: bool, reflect: bool, base: int
) -> Verdict:
    def fault(index: int, what: str) -> Verdict:
        row, col = cell = divmod(index, inside.shape[1])
        place = f"labelled {board.spelt(cell)} at row {row + base}, column {col + base}"
        return Verdict(False, what.replace("{}", place, 1), cell)

    largest = max(len(rule.cells) for rule in rules)
    is_marked = _marked(board, inside)
    groups = _groups(board.keys, ~is_marked, largest)
    sizes = np.bincount(groups, minlength=len(groups))
    is_wrong = np.where(inside, is_marked, sizes[groups].reshape(inside.shape) > 1)
    if is_wrong.any():
        first = int(is_wrong.argmax())
        why = "is not covered" if inside.flat[first] else "is outside the region, but is covered"
        return fault(first, "the cell {} " + why)

    faults = {}
    kind_of = {
        image: kind
        for kind, rule in enumerate(rules)
        for image in _images(rule.cells, rotate, reflect)
    }
    tally: Counter[int] = Counter()
    for cells, first, count in _shapes(groups, sizes, inside):
        if cells in kind_of:
            tally[kind_of[cells]] += count
        else:
            size = f"over {largest} cells" if len(cells) > largest else counted(len(cells), "cell")
            faults[first] = f"the group {{}} has {size}, and is none of the tiles"
    if faults:
        return fault(min(faults), faults[min(faults)])
    for kind, (name, _, least, most) in enumerate(rules):
        if not least <= tally[kind] <= most:
            bound = (
                least
                if least == most
                else f"at least {least}"
                if tally[kind] < least
                else f"at most {most}"
            )
            return Verdict(
                False, f"the board has {tally[kind]} of the tile {name}, and must have {bound}"
            )
    return Verdict(True)


def _marked(board: Labels, inside: Array) -> Array:
    """Mask the cells that are blank, or have the label of the outside."""
    first_gap = divmod(int(inside.argmin()), inside.shape[1])
    mark: Any = None if inside.all() else as_mark(board.label(first_gap))
    is_marked = np.zeros(inside.shape, bool) if mark is None else board.where(mark)
    for name in board.names:
        if is_nan(name) or (name in BLANKS and board.names.count(name) > 1):
            is_marked |= board.where(name)
    return is_marked


def _groups(keys: Array, may_link: Array, largest: int) -> Array:
    """Give each cell the least index within `largest` links of it.

    A group of at most so many cells then has one index. Any larger has too many with its least.
    """
    groups = np.arange(keys.size).reshape(keys.shape)
    ends: tuple[tuple[Any, Any], ...] = (np.s_[:-1], np.s_[1:]), (np.s_[:, :-1], np.s_[:, 1:])
    links = [(keys[one] == keys[other]) & may_link[one] for one, other in ends]
    for _ in range(largest):
        before = groups.copy()
        for (one, other), is_linked in zip(ends, links, strict=True):
            np.minimum(groups[one], before[other], out=groups[one], where=is_linked)
            np.minimum(groups[other], before[one], out=groups[other], where=is_linked)
        if np.array_equal(groups, before):
            break
    return groups.ravel()


def _shapes(
    groups: Array, sizes: Array, is_covered: Array
) -> Iterator[tuple[frozenset[Cell], int, int]]:
    """Yield each shape, as steps from its first cell; where it first occurs; and how often."""
    cells = np.flatnonzero(is_covered.ravel()[groups])
    cells = cells[np.argsort(groups[cells], kind="stable")]
    for size in np.unique(sizes[groups[cells]]).tolist():
        members = cells[sizes[groups[cells]] == size].reshape(-1, size)
        places = np.stack(np.divmod(members, is_covered.shape[1]), axis=2)
        steps = (places - places[:, :1]).astype(np.int8).reshape(len(members), -1)
        _, firsts, counts = np.unique(
            steps.view(f"V{2 * size}"), return_index=True, return_counts=True
        )
        for first, count in zip(firsts.tolist(), counts.tolist(), strict=True):
            yield (
                frozenset(map(tuple, steps[first].reshape(-1, 2).tolist())),
                int(members[first, 0]),
                count,
            )


def _images(cells: Sequence[Cell], rotate: bool, reflect: bool) -> Iterator[frozenset[Cell]]:
    points = [complex(col, row) for row, col in cells]
    for side in [points, [-point.conjugate() for point in points]][: 1 + reflect]:
        for turn in (1, 1j, -1, -1j) if rotate else (1,):
            moved = sorted((int((point * turn).imag), int((point * turn).real)) for point in side)
            yield frozenset((row - moved[0][0], col - moved[0][1]) for row, col in moved)
