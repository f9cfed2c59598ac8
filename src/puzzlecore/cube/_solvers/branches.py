"""Run a long search of one cube in branches, for the sake of threads, progress and Ctrl-C.

A branch is all the sequences that begin with one *prefix*. Branches are judged in the order in
which the kernel would reach them, so the answer does not depend on how the search was divided.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from functools import partial
from typing import NamedTuple

import numpy as np

from puzzlecore._core import progress
from puzzlecore._core.arguments import Array
from puzzlecore._core.threads import map_ordered
from puzzlecore.cube._solvers.cubies import group
from puzzlecore.cube._solvers.cubies.group import MOVES, UD_SYMMETRIES
from puzzlecore.cube._solvers.optimal import ida_star
from puzzlecore.cube._solvers.tables.lookups import OUT_OF_WORK, Ball, CornerTable, Tables
from puzzlecore.cube._solvers.tables.small_tables import corner_table
from puzzlecore.cube._solvers.two_phase import kociemba

# With these many choices left, a branch of a typical cube takes a few milliseconds.
_TWO_PHASE_CHOICES, _OPTIMAL_CHOICES, _CHOICES_BEYOND_BALL = 12, 14, 5
# A branch this much shallower takes only microseconds, and repays no thread and no symmetry.
_SLIGHT = 3
# A branch that needs more work than this, some tens of milliseconds, is divided and begun again.
_BRANCH_WORK = 1 << 23
_ANY_WORK = 1 << 62
_WHOLE_BAR = 10**12


class OutOfWorkError(Exception):
    pass


class Branch(NamedTuple):
    # Given a prefix and an allowance: a length or a reason, the moves, and the work done.
    kernel: Callable[[bytes, int], tuple[int, bytes, int]]
    choices: int  # that are left after the prefix
    symmetries: list[int]  # those that change neither the cube nor the prefix
    share: float  # of the progress bar
    premoves: int = 0
    prefix: bytes = b""

    def divided(self) -> list[Branch]:
        """Add each move to the prefix, unless a symmetry makes it the same as an earlier one."""
        conjugates = group.move_conjugates()[self.symmetries]
        is_free = len(self.prefix) in (0, self.premoves)
        moves = [
            move
            for move in np.flatnonzero(conjugates.min(axis=0) == np.arange(MOVES)).tolist()
            if is_free or group.may_follow(move, self.prefix[-1])
        ]
        return [
            self._replace(
                choices=self.choices - 1,
                symmetries=np.compress(conjugates[:, move] == move, self.symmetries).tolist(),
                share=self.share / len(moves),
                prefix=self.prefix + bytes([move]),
            )
            for move in moves
        ]

    def run(self) -> tuple[Branch, int, bytes, int]:
        return self, *self.kernel(self.prefix, _BRANCH_WORK if self.choices else _ANY_WORK)


class BranchedSearch:
    """The searches of one cube, which raise `OutOfWorkError` once their `work` exceeds `budget`."""

    def __init__(self, cube: Array, tables: Tables, budget: float, threads: int) -> None:
        self.work = 0
        self._cube, self._tables, self._budget, self._threads = cube, tables, budget, threads
        self._views = _distinct_views(cube)

    def two_phase(self, max_length: int, depth: int, label: str) -> bytes | None:
        """Return the first solution within `max_length` that has this depth: see kociemba.pyx."""
        search = partial(kociemba.solve_branch, self._tables, self._cube, max_length, depth)
        counts = range(kociemba.most_premoves(depth) + 1)
        share = 1 / (len(counts) * len(self._views))
        trunks = [
            Branch(partial(search, premoves, view), depth, symmetries, share, premoves)
            for premoves in counts
            for view, symmetries in self._views.items()
        ]
        return self._first_in(trunks, _TWO_PHASE_CHOICES, label)

    def optimal(self, length: int, label: str, ball: Ball | None = None) -> bytes | None:
        """Return the first solution of exactly `length` moves. None proves that there is none."""
        corners = CornerTable(corner_table())
        search = partial(ida_star.solve_branch, self._tables, ball, corners, self._cube, length)
        trunk = Branch(search, length, _symmetries_of(self._cube, group.conjugates(self._cube)), 1)
        most_choices = ball.radius + _CHOICES_BEYOND_BALL if ball else _OPTIMAL_CHOICES
        return self._first_in([trunk], most_choices, label)

    def _first_in(self, trunks: list[Branch], most_choices: int, label: str) -> bytes | None:
        threads = self._threads if trunks[0].choices >= most_choices else 1
        with progress.task(label, _WHOLE_BAR) as advance:
            return self._judge(_split_up(trunks, most_choices), threads, advance)

    def _judge(
        self, branches: Iterable[Branch], threads: int, advance: progress.Advance
    ) -> bytes | None:
        with closing(map_ordered(Branch.run, branches, threads)) as outcomes:
            for branch, length, moves, work in outcomes:
                self.work += work
                if length >= 0:
                    return moves
                if self.work > self._budget:
                    raise OutOfWorkError
                if length != OUT_OF_WORK:
                    advance(round(branch.share * _WHOLE_BAR))
                elif (found := self._judge(branch.divided(), threads, advance)) is not None:
                    return found
        return None


def _split_up(branches: list[Branch], most_choices: int) -> Iterator[Branch]:
    """Divide the branches that are too deep, and those of which symmetry will save a part."""
    for branch in branches:
        is_symmetric = len(branch.symmetries) > 1
        if branch.choices > most_choices - _SLIGHT * is_symmetric:
            yield from _split_up(branch.divided(), most_choices)
        else:
            yield branch


def _distinct_views(cube: Array) -> dict[int, list[int]]:
    """Map each view that no symmetry makes of an earlier one to the symmetries that it has."""
    views, seen = {}, set[bytes]()
    either_way = group.conjugates(cube), group.conjugates(group.inverse(cube))
    for view, seen_as in enumerate(way[axis] for axis in group.TO_EACH_AXIS for way in either_way):
        if seen_as.tobytes() not in seen:
            conjugates = group.conjugates(seen_as)[:UD_SYMMETRIES]
            seen.update(conjugate.tobytes() for conjugate in conjugates)
            views[view] = _symmetries_of(seen_as, conjugates)
    return views


def _symmetries_of(cube: Array, conjugates: Array) -> list[int]:
    symmetries: list[int] = np.flatnonzero((conjugates == cube).all(axis=1)).tolist()
    return symmetries
