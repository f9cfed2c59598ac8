"""What ``puzzlecore cube solve`` asks of each cube, and the calls that answer it."""

from __future__ import annotations

import math
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cache, partial
from itertools import groupby
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

from puzzlecore.cli.cube.lists import Entry, read_cube, refuse_unreachable
from puzzlecore.cli.cube.options import facelet_text
from puzzlecore.errors import InputError, TooLargeError, UndecidedError

if TYPE_CHECKING:
    from puzzlecore.cube import Algorithm, Cube, Goal, Solver

_ALWAYS_MET = 20  # a --max-length for which no 3x3x3 takes long
_FACE_TURNS = re.compile(r"(?:[URFDLB][2']? )*+")
_FACE_AGAIN = re.compile(
    "|".join(rf"{a}[2' {b}]*{a}" for a, b in zip("URFDLB", "DLBURF", strict=True))
)


class Answer(NamedTuple):
    cube: int  # its index in the list
    moves: Algorithm
    length: Callable[[], int]


def chosen_goal(
    step: str | None,
    pieces: str | None,
    mask: str | None,
    to: str | None,
    n: int,
    faces: str,
    scheme: str | None,
) -> Goal | None:
    from puzzlecore.cube import Goal

    if sum(option is not None for option in (step, pieces, mask, to)) > 1:
        raise InputError("give only one goal: --step, --pieces, --mask or --to")
    if step is not None:
        return Goal.step(step)
    if pieces is not None:
        return Goal.pieces(pieces, n)
    if mask is not None:
        return Goal.mask(facelet_text(mask))
    return None if to is None else Goal.pattern(read_cube(facelet_text(to), faces, scheme))


class Question(NamedTuple):
    """The arguments of `cube.solve`, and `extra` if every solution is wanted."""

    goal: Goal | None
    moves: str | None
    metric: Literal["htm", "qtm", "stm"] | None
    max_length: int | None
    optimal: bool
    effort: int
    memory: str | None
    threads: int | None
    extra: int | None

    def check(self, orders: set[int]) -> None:
        """Refuse an --effort that would have no use."""
        if self.effort <= 1 or not self._is_plain() or max(orders) > 3:
            return
        if self.optimal:
            raise InputError("--optimal searches until it is done: leave out --effort")
        if max(orders) < 3:
            raise InputError("up to N = 2 the solution is always the shortest: leave out --effort")
        if self.max_length is None or self.max_length >= _ALWAYS_MET:
            raise InputError(
                f"for N = 3, --effort is spent on finding fewer than {_ALWAYS_MET} moves: add a "
                "--max-length below that"
            )

    def is_met(self, state: Cube) -> bool:
        return self.goal.is_met(state) if self.goal else state.is_solved()

    def answers(
        self, entries: list[Entry], faces: str, scheme: str | None, verify: bool
    ) -> Iterator[Answer]:
        """Yield the solutions: all at once if that is quick, or else as they are found."""
        from puzzlecore import cube

        together, solver = self._all_at_once(entries), cache(self._solver)
        if together is None:
            refuse_unreachable(entries, faces, scheme)
        for index, entry in enumerate(entries):
            try:
                if self.extra is not None:
                    found = self._listed(solver(entry.cube.n), entry.cube, self.extra)
                else:
                    found = iter([self._best(entry, together[index] if together else None)])
                for moves in found:
                    if verify and not self.is_met(entry.cube.copy().apply(moves)):
                        raise AssertionError("a solution that was found does not solve its cube")
                    yield Answer(index, moves, partial(self._length, moves, entry.cube.n))
            except (cube.NoSolutionError, UndecidedError, TooLargeError) as error:
                raise type(error)(f"{entry.place}{error}") from None

    def _all_at_once(self, entries: list[Entry]) -> list[Algorithm] | None:
        from puzzlecore import cube

        most = self.max_length
        may_fail = most is not None and (most < _ALWAYS_MET or any(e.cube.n > 3 for e in entries))
        if self.extra is not None or len(entries) == 1 or self.optimal or may_fail:
            return None
        # After a failure, the slower way can say on which line it is.
        with suppress(InputError, UndecidedError):
            runs = groupby((entry.cube for entry in entries), key=lambda state: state.n)
            return [moves for _, run in runs for moves in cube.solve_many(run, **self._options())]
        return None

    def _best(self, entry: Entry, solution: Algorithm | None) -> Algorithm:
        """Solve a cube unless that is done, and undo its scramble instead if that is shorter."""
        from puzzlecore import cube

        n, options, undone = entry.cube.n, self._options(), math.inf
        if entry.scramble and n > 2 and self._is_plain() and not self.optimal:
            with suppress(TooLargeError):
                undone = self._simplified_length(entry.scramble, n)
        if self.max_length is not None and undone <= self.max_length:
            options["max_length"] = None  # which is met already
        solution = solution or cube.solve(entry.cube, **options)
        if entry.scramble and undone < math.inf and undone < len(solution.moves()):
            return cube.undo(entry.scramble, n, wide=self.metric == "htm")
        return solution

    def _simplified_length(self, scramble: Algorithm, n: int) -> int:
        text = f"{scramble} "
        if _FACE_TURNS.fullmatch(text) and not _FACE_AGAIN.search(text):
            return text.count(" ")  # as for most scrambles: simplifying takes longer than solving
        return self._length(scramble.inverse().simplify(n), n)

    def _listed(self, solver: Solver, state: Cube, extra: int) -> Iterator[Algorithm]:
        limits = self._options("max_length", "effort", "threads")
        solutions = solver.solutions(state, extra=extra, **limits)
        yield next(solutions, None) or solver.solve(state, **limits)  # which says why there is none
        yield from solutions

    def _solver(self, n: int) -> Solver:
        from puzzlecore.cube import Solver

        return Solver(n, metric=self.metric or "htm", **self._options("goal", "moves", "memory"))

    def _options(self, *names: str) -> dict[str, Any]:
        return {name: getattr(self, name) for name in names or self._fields[:-1]}

    def _is_plain(self) -> bool:
        """Whether the special solvers answer, whose solutions need not be the shortest."""
        is_general = self.goal or self.moves is not None or self.metric in ("qtm", "stm")
        return not is_general and self.extra is None

    def _length(self, moves: Algorithm, n: int) -> int:
        return moves.count(self.metric or ("layers" if n > 3 and self._is_plain() else "htm"), n)
