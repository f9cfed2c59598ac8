"""Shortest solutions to any goal, with any moves, in any metric."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any, Literal, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from puzzlecore._core.arguments import Array, byte_count, integer
from puzzlecore._core.memory import require_memory
from puzzlecore._core.threads import thread_count
from puzzlecore._core.words import counted
from puzzlecore.cube._notation import tree
from puzzlecore.cube._solvers.general.moves import MoveSet, default_moves
from puzzlecore.cube._solvers.general.search import DEFAULT_MEMORY, MAX_ORDER, Search
from puzzlecore.cube._solvers.general.traversal import MAX_LENGTH
from puzzlecore.cube._solvers.states import (
    NoSolutionError,
    Reason,
    UnreachableError,
    UnsolvedError,
    check_reachable,
)
from puzzlecore.cube._stickers import order_for
from puzzlecore.cube.checks import verify
from puzzlecore.cube.goal import Goal, target_of
from puzzlecore.cube.notation import Algorithm, _holding, script_of
from puzzlecore.cube.state import Cube, naming_the_state, rows_of, stickers_of
from puzzlecore.errors import InputError, TooLargeError, UndecidedError

__all__ = ["Solver"]

Metric: TypeAlias = Literal["htm", "qtm", "stm"]


class Solver:
    """Find shortest solutions. It builds its tables as the searches pay for them, and keeps them.

    Threads may share a solver.

    Parameters
    ----------
    n : int
        The order of the cubes, from 2 to 16.
    goal : Goal, optional
        By default the solved cube, held in any way.
    moves : str or Algorithm, optional
        The layers that may turn, such as "R U Fw M". "R2" allows only half turns. By default, the
        faces and the wide turns of up to half the cube, and in "stm" the slices too.
    metric : {"htm", "qtm", "stm"}
        How a length is counted: see `Algorithm.count`.
    memory : int or str, optional
        The most that the tables may take, in bytes or as text such as "2GB". The default is
        256 MiB. More lets a search go deeper, and never changes a length.

    Examples
    --------
    >>> cross = Solver(goal=Goal.step("cross"))
    >>> cross.solve(Cube(3).apply("F R U R' D"))
    Algorithm("D' F'")
    >>> Solver(moves="R U", metric="qtm").distances([Cube(3).apply("R2 U'"), Cube(3)]).tolist()
    [3, 0]
    """

    def __init__(
        self,
        n: int = 3,
        *,
        goal: Goal | None = None,
        moves: str | Algorithm | None = None,
        metric: Metric = "htm",
        memory: int | str | None = None,
    ) -> None:
        self._n = integer(n, "n", 1)
        self._options: dict[str, Any] = {
            "goal": goal,
            "moves": moves,
            "metric": metric,
            "memory": memory,
        }
        self._search = search_for(self._n, goal, moves, checked_metric(metric), memory)

    def solve(
        self,
        state: Cube | str | ArrayLike,
        *,
        max_length: int | None = None,
        effort: int = 1,
        threads: int | None = None,
    ) -> Algorithm:
        """Find a shortest solution.

        Parameters
        ----------
        state : Cube, str or array_like
            A cube, its letters as for `Cube.from_facelets`, or its stickers. It is left unchanged.
        max_length : int, optional
            The most moves to accept.
        effort : int
            How long to search before giving up, in units of about ten seconds on one core.
        threads : int, optional
            By default, as many as the process has cores. Only long searches use them.

        Returns
        -------
        Algorithm
            The first of `solutions`. It has been replayed on the stickers.

        Raises
        ------
        NoSolutionError
            If the moves provably cannot reach the goal, or not within `max_length`.
        UndecidedError
            If the `effort` ran out first.
        """
        limits = checked_limits(max_length, effort, threads)
        rows = self._of_this_order(stickers_of(state)[None])
        with explaining([state], lambda row: "", effort):
            return shortest(self._search, rows, *limits)[0]

    def solutions(
        self,
        state: Cube | str | ArrayLike,
        *,
        extra: int = 0,
        max_length: int | None = None,
        effort: int = 1,
        threads: int | None = None,
    ) -> Iterator[Algorithm]:
        """List the shortest solutions, and then longer ones, as they are found.

        Solutions that differ only in the order of neighbouring moves that commute are one
        solution, and none meets the goal before its end.

        Parameters
        ----------
        state : Cube, str or array_like
            As for `solve`.
        extra : int
            How many moves longer than the shortest a solution may be.
        max_length : int, optional
            The most moves to accept. If that is too few, there are no solutions to list.
        effort, threads
            As for `solve`. The effort limits only the search for the first solution.

        Returns
        -------
        iterator of Algorithm

        Raises
        ------
        NoSolutionError, UndecidedError
            If the moves cannot reach the goal, or the `effort` ran out.

        Examples
        --------
        >>> [str(moves) for moves in Solver(moves="R2 U2").solutions(Cube(3).apply("(R2 U2)3"))]
        ['R2 U2 R2 U2 R2 U2', 'U2 R2 U2 R2 U2 R2']
        """
        most, effort, workers = checked_limits(max_length, effort, threads)
        extra, rows = integer(extra, "extra", 0), self._of_this_order(stickers_of(state)[None])
        with explaining([state], lambda row: "", effort):
            check_reachable(rows, self._n, workers)
            try:
                [least], _ = self._search.shortest(rows, most, effort, workers)
            except UnsolvedError as error:
                if error.reason is Reason.TOO_FAR:
                    return iter([])
                raise
        last = min(int(least) + extra, MAX_LENGTH, MAX_LENGTH if most is None else most)
        return self._listed(rows, range(least, last + 1 if least else 1), workers)

    def distances(
        self,
        states: ArrayLike | Iterable[Cube | str | ArrayLike],
        *,
        effort: int = 1,
        threads: int | None = None,
    ) -> NDArray[np.int64]:
        """Find the length of the shortest solution of each of many cubes, on threads.

        Parameters
        ----------
        states : array_like or iterable
            Rows of 6 N^2 colours, or a list, array or generator of anything that `solve` takes.
        effort, threads
            As for `solve`, for each cube.

        Returns
        -------
        numpy.ndarray

        Raises
        ------
        NoSolutionError, UndecidedError
            As `solve` does, naming the state.
        """
        _, effort, workers = checked_limits(None, effort, threads)
        if not len(rows := rows_of(states)):
            return np.empty(0, np.int64)
        with explaining(rows, naming_the_state, effort):
            check_reachable(self._of_this_order(rows), self._n, workers)
            return self._search.shortest(rows, None, effort, workers)[0]

    def __repr__(self) -> str:
        given = (f", {key}={value!r}" for key, value in self._options.items() if value is not None)
        return f"Solver({self._n}{''.join(given)})"

    def __reduce__(self) -> tuple[Any, ...]:
        return partial(type(self), self._n, **self._options), ()  # without the tables

    def _of_this_order(self, rows: Array) -> Array:
        if (n := order_for(rows.shape[1])) != self._n:
            raise InputError(f"the solver is for cubes of order {self._n}, and this has order {n}")
        return rows

    def _listed(self, rows: Array, lengths: range, threads: int) -> Iterator[Algorithm]:
        for path in self._search.paths(rows[0], lengths, threads):
            if len(path) == lengths.start or not self._search.meets_early(rows[0], path):
                self._search.replay(rows, path[None])
                yield _holding(self._search.moves.script(path), Algorithm)


def search_for(
    n: int, goal: Goal | None, moves: str | Algorithm | None, metric: str, memory: int | str | None
) -> Search:
    """Set up the engine from the arguments of `Solver`."""
    if n == 1:
        raise InputError("a cube of order 1 has no layer to turn")
    if n > MAX_ORDER:
        raise TooLargeError(f"shortest solutions are found only up to order {MAX_ORDER}, not {n}")
    target = target_of(goal, n)
    if moves is None:
        named = default_moves(n, metric, target.any_hold)
    else:
        script = script_of(moves, "wide")
        script.turns_for(n)  # which points at any move that the cube lacks
        tokens = dict.fromkeys(
            token for run in tree.runs_in(script.nodes) for token in run.tolist()
        )
        named = [script.move_of(token) for token in tokens]
    room = DEFAULT_MEMORY
    if memory is not None:
        require_memory(room := byte_count(memory, "memory"), "a table so large", "lower `memory=`")
    return Search(target, MoveSet(named, n, metric), room)


def shortest(
    search: Search, rows: Array, max_length: int | None, effort: int, threads: int
) -> list[Algorithm]:
    """Return a shortest solution for each row of colours, replayed."""
    check_reachable(rows, search.target.n, threads)
    _, paths = search.shortest(rows, max_length, effort, threads)
    search.replay(rows, paths)
    return [_holding(search.moves.script(path), Algorithm) for path in paths]


def checked_metric(metric: str) -> str:
    if not isinstance(metric, str):
        raise TypeError(f"metric must be text such as 'htm', not {type(metric).__name__}")
    if metric.lower() not in ("htm", "qtm", "stm"):
        raise InputError(f"metric must be htm, qtm or stm, not {metric!r}")
    return metric.lower()


def checked_limits(
    max_length: int | None, effort: int, threads: int | None
) -> tuple[int | None, int, int]:
    most = None if max_length is None else integer(max_length, "max_length", 0)
    return most, integer(effort, "effort", 1), thread_count(threads)


@contextmanager
def explaining(states: Any, prefix: Callable[[int], str], effort: int) -> Iterator[None]:
    """Put an engine's failure on one of `states` in a user's words. `prefix` names its row."""
    try:
        yield
    except UnreachableError as error:
        [row] = error.args
        raise InputError(prefix(row) + _why_unreachable(states[row])) from None
    except UnsolvedError as error:
        place, most = prefix(error.row), counted(error.length, "move")
        if error.reason is Reason.NO_WAY:
            raise NoSolutionError(f"{place}these moves cannot take this cube to the goal") from None
        if error.reason is Reason.TOO_FAR:
            raise NoSolutionError(f"{place}this cube needs more than {most}") from None
        more = f"raise `effort=` from {effort}"
        if error.reason is Reason.NOT_FOUND:
            why = f"no solution within {most} was found, nor ruled out: allow more moves, or {more}"
        else:
            why = f"this cube needs more than {most}, which is as far as the search goes: {more}"
            why += ", and allow the tables more `memory=`"
        raise UndecidedError(place + why) from None


def _why_unreachable(state: Cube | str | ArrayLike) -> str:
    verdict = verify(state)
    assert not verdict
    hint = f"; {verdict.hint}" if verdict.hint else ""
    return f"this cube cannot be solved: {verdict.reason}{hint}"
