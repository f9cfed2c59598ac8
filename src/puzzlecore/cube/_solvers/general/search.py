"""Iterative deepening, for a batch of cubes or for all the solutions of one.

The roots are searched in *branches* of a few milliseconds: many roots together, or one root's
paths that share a prefix. Branches are judged in order, so the paths found do not depend on the
threads or on how deep the table is. Nor does giving up, which goes by the length alone.
"""

from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import closing
from functools import cached_property
from itertools import groupby, islice
from typing import NamedTuple

import numpy as np

from puzzlecore._core import progress
from puzzlecore._core.arguments import Array
from puzzlecore._core.threads import map_ordered
from puzzlecore.cube._solvers.general.labels import VECTOR, Labelling
from puzzlecore.cube._solvers.general.moves import MoveSet
from puzzlecore.cube._solvers.general.pruning import PruningTable
from puzzlecore.cube._solvers.general.reachability import Reachability
from puzzlecore.cube._solvers.general.traversal import MAX_LENGTH
from puzzlecore.cube._solvers.states import Reason, UnsolvedError
from puzzlecore.cube._targets import Target

MAX_ORDER = 16
DEFAULT_MEMORY = 256 << 20
# The lookups of states of one vector that each unit of effort buys: several seconds' worth.
EFFORT_WORK = 2**31

_GROUP_WORK = 300_000  # that could be done in the time that studying the group takes
_ROOT_WORK = 200  # that following a solution down through the table may take
_ROOT_BYTES = 1 << 24  # of the cubes that are labelled at a time
_MOST_PATHS = 1024  # a branch that has this many is divided, and begun again
_WHOLE_BAR = 10**12


class Branch(NamedTuple):
    first: int  # of its roots
    stop: int
    share: float  # of the progress bar
    prefix: tuple[int, ...] = ()


class Search:
    """The shortest paths to one target. A path is an array of the numbers of `moves`."""

    def __init__(self, target: Target, moves: MoveSet, memory: int) -> None:
        self.target, self.moves = target, moves
        self._labelling = Labelling(target, moves.gathers)
        self._table = PruningTable(self._labelling, moves, memory)
        # From this length a search is dear enough to ask first whether it can end.
        self._doubtful = min(2 * self._depth_within(_GROUP_WORK) + 2, MAX_LENGTH)

    def shortest(
        self, rows: Array, max_length: int | None, effort: int, threads: int
    ) -> tuple[Array, Array]:
        """Return the length and the first shortest path of each cube, or raise `UnsolvedError`."""
        lengths = np.zeros(len(rows), np.int64)
        found: list[tuple[Array, Array]] = []
        step = max(1, _ROOT_BYTES // (self._labelling.most_roots * self._labelling.width))
        for first in range(0, len(rows), step):
            part = np.arange(first, min(first + step, len(rows)))
            roots, owners = self._labelling.roots(rows[part])
            _require_roots(part, part[owners])
            outcomes = self._deepen(roots, part[owners], 0, max_length, effort, threads)
            for length, solved, paths in outcomes:
                lengths[solved] = length
                found.append((solved, paths))
        every_path = np.full((len(rows), lengths.max(initial=0)), self.moves.none, np.uint16)
        for solved, paths in found:
            every_path[solved, : paths.shape[1]] = paths
        return lengths, every_path

    def paths(
        self, row: Array, lengths: Iterable[int], threads: int, all_of_them: bool = True
    ) -> Iterator[Array]:
        """Yield every path of each length, even those that meet the target on the way.

        Without `all_of_them`, only the first of each branch comes.
        """
        roots, _ = self._labelling.roots(row[None])
        most = _MOST_PATHS if all_of_them else 1
        for length in lengths:
            self._table.prepare(length, len(roots))
            label = f"listing the solutions of {length} moves"
            for _, paths in self._run(roots, length, most, threads, label):
                yield from paths

    def replay(self, rows: Array, paths: Array) -> None:
        """Make sure that the paths take the stickers to the target."""
        for moves in paths.T:
            rows = np.take_along_axis(rows, self.moves.gathers[moves], axis=1)
        if not self.target.is_met(rows).all():
            raise AssertionError("a solution that was found does not solve its cube")

    def meets_early(self, row: Array, path: Array) -> bool:
        """Whether a prefix of a path will do, in any order of the moves that commute."""
        passed, moves = [row], path[path != self.moves.none].tolist()
        for _, block in groupby(moves, lambda move: self.moves.turns[move, 0]):
            subsets = [passed.pop()]
            for move in block:
                subsets += [state[self.moves.gathers[move]] for state in subsets]
            passed += subsets
        return bool(self.target.is_met(np.array(passed))[:-1].any())

    def _deepen(
        self,
        roots: Array,
        owners: Array,
        start: int,
        max_length: int | None,
        effort: int,
        threads: int,
    ) -> Iterator[tuple[int, Array, Array]]:
        """Yield each length at which some cubes are solved, with their rows and their paths."""
        reach = self._reach(effort)
        last = reach if max_length is None else min(max_length, reach)
        for length in range(start, last + 1):
            if length == min(self._doubtful, reach):
                allowed = np.array([self._reachability.allows(root) for root in roots])
                _require_roots(owners, owners[allowed])
                roots, owners = roots[allowed], owners[allowed]
            self._table.prepare(length, len(roots))
            if owners[0] != owners[-1] and self._table.work_for(length) > self._table.piece_work:
                # One at a time from here, so that a cube that is out of reach soon ends the call.
                for own in np.split(np.arange(len(owners)), np.flatnonzero(np.diff(owners)) + 1):
                    yield from self._deepen(
                        roots[own], owners[own], length, max_length, effort, threads
                    )
                return
            label = f"{length - 1} moves are too few; trying {length}"
            with closing(self._run(roots, length, 1, threads, label)) as outcomes:
                found = list(islice(outcomes, 1 if owners[0] == owners[-1] else None))
            if found:
                which, paths = map(np.concatenate, zip(*found, strict=True))
                solved, firsts = np.unique(owners[which], return_index=True)
                yield length, solved, paths[firsts]
                unsolved = ~np.isin(owners, solved)
                roots, owners = roots[unsolved], owners[unsolved]
                if not len(owners):
                    return
        if last == max_length:
            raise UnsolvedError(int(owners[0]), Reason.TOO_FAR, last)
        is_proved = self._table.has_all_within(last)
        raise UnsolvedError(int(owners[0]), Reason.NO_WAY if is_proved else Reason.GAVE_UP, last)

    def _run(
        self, roots: Array, length: int, most: int, threads: int, label: str
    ) -> Generator[tuple[Array, Array], None, None]:
        """Yield roots and their paths of this length, in order: all, or each branch's first."""
        table, filters = self._table, self._table.filters[: length + 1]
        work = table.work_for(length) + _ROOT_WORK
        step = max(1, int(table.piece_work / work)) if most == 1 else 1

        def divided(branch: Branch) -> Iterator[Branch]:
            """Add each move to the prefix, and more while the branch would take too long."""
            togo = length - int(self.moves.costs[list(branch.prefix)].sum())
            last = (self.moves.none, *branch.prefix)[-1]
            moves = np.flatnonzero(self.moves.follows[last] & (self.moves.costs <= togo)).tolist()
            for move in moves:
                part = branch._replace(
                    share=branch.share / len(moves), prefix=(*branch.prefix, move)
                )
                beyond = togo - int(self.moves.costs[move]) - len(filters) + 1
                is_long = self.moves.sequences(beyond)[move] > table.piece_work
                yield from divided(part) if is_long else [part]

        def search(branch: Branch) -> tuple[Branch, Array, Array, int]:
            own = roots[branch.first : branch.stop]
            return branch, *table.graph.search(filters, own, branch.prefix, length, most)

        def judge(
            branches: Iterable[Branch], advance: Callable[[int], None]
        ) -> Iterator[tuple[Array, Array]]:
            with closing(map_ordered(search, branches, threads)) as outcomes:
                for branch, which, ends, spent in outcomes:
                    table.spend(spent)
                    if len(ends) == most > 1:
                        yield from judge(divided(branch), advance)
                        continue
                    advance(round(branch.share * _WHOLE_BAR))
                    if len(ends):
                        paths = np.full((len(ends), length), self.moves.none, np.uint16)
                        paths[:, : len(branch.prefix)] = branch.prefix
                        paths[:, len(branch.prefix) : len(branch.prefix) + ends.shape[1]] = ends
                        yield which + branch.first, paths

        firsts = range(0, len(roots), step)
        branches: Iterable[Branch] = (Branch(at, at + step, 1 / len(firsts)) for at in firsts)
        if table.work_for(length) > table.piece_work:
            branches = (part for trunk in branches for part in divided(trunk))
        with progress.task(label, _WHOLE_BAR) as advance:
            yield from judge(branches, advance)

    def _reach(self, effort: int) -> int:
        """Return the greatest length that the effort pays for, in a table and in a search."""
        work = min(effort, 2**40) * EFFORT_WORK * VECTOR / self._labelling.width
        searched = self._depth_within(work / self._labelling.most_roots)
        return min(self._table.depth_for(work) + searched, MAX_LENGTH)

    def _depth_within(self, work: float) -> int:
        return next(
            (d for d in range(MAX_LENGTH) if self.moves.sequences(d + 1)[-1] > work), MAX_LENGTH
        )

    @cached_property
    def _reachability(self) -> Reachability:
        return Reachability(self._labelling)


def _require_roots(rows: Array, owners: Array) -> None:
    if len(rootless := rows[~np.isin(rows, owners)]):
        raise UnsolvedError(int(rootless[0]), Reason.NO_WAY, 0)
