"""Find moves that solve a cube."""

from __future__ import annotations

from collections.abc import Callable, Iterable

import numpy as np
from numpy.typing import ArrayLike

from puzzlecore._core.arguments import Array, integer
from puzzlecore._core.threads import thread_count
from puzzlecore._core.words import counted
from puzzlecore.cube import _stickers
from puzzlecore.cube._notation.moves import Move
from puzzlecore.cube._notation.script import Script
from puzzlecore.cube._notation.tree import run_of
from puzzlecore.cube._solvers import driver
from puzzlecore.cube._solvers.cubies.group import FACE_TURNS
from puzzlecore.cube._solvers.driver import Options
from puzzlecore.cube._solvers.optimal import pocket
from puzzlecore.cube._solvers.states import UnreachableError, read, replay
from puzzlecore.cube._solvers.tables.lookups import NO_SOLUTION, OUT_OF_WORK
from puzzlecore.cube.batch import is_solved
from puzzlecore.cube.checks import verify
from puzzlecore.cube.notation import Algorithm, _holding, from_packed
from puzzlecore.cube.state import Cube, naming_the_state, rows_of, stickers_of
from puzzlecore.errors import InputError, UndecidedError

__all__ = ["NoSolutionError", "solve", "solve_many"]


class NoSolutionError(InputError):
    """A search has proved that no solution is as short as `max_length`."""


def solve(
    state: Cube | str | ArrayLike,
    *,
    max_length: int | None = None,
    optimal: bool = False,
    effort: int = 1,
    threads: int | None = None,
) -> Algorithm:
    """Find moves that solve a cube of any order up to 3000, however it is held.

    A 2x2x2 gets a shortest solution. So does a 3x3x3 that is within 7 moves of solved, and any
    other gets at most 20 face turns. A larger cube gets turns of single layers: about 60 for a
    4x4x4, and 3.3 million at order 1000. The same arguments give the same moves, but a later
    release may not.

    Parameters
    ----------
    state : Cube, str or array_like
        A cube, its letters as for `Cube.from_facelets`, or its stickers. It is left unchanged.
    max_length : int, optional
        The most moves to accept, counting a half turn as one. For a 3x3x3, more than 20 is
        quicker, and each move fewer is many times slower.
    optimal : bool
        Whether to prove by search that no solution is shorter, up to order 3. For a 3x3x3, each
        further move takes 13 times as long: 16 take about a second, and a random cube minutes.
    effort : int
        How long to search for fewer than 20 moves before giving up, in units of several seconds'
        work. An `optimal` search never gives up. From order 4, it multiplies the time that is
        spent on making the solution short.
    threads : int, optional
        By default, as many as the process has cores. Only long searches use them.

    Returns
    -------
    Algorithm
        Moves that solve the stickers. Up to order 100 they have been replayed on them.

    Raises
    ------
    InputError
        If turning cannot reach the cube, with the rule that it breaks.
    NoSolutionError
        If every solution is longer than `max_length`.
    UndecidedError
        If the `effort` ran out first.
    TooLargeError
        If the order is past the limit, or the work would not fit in the free memory.

    Examples
    --------
    >>> cube = Cube(3).apply("R U2 F'")
    >>> solve(cube)
    Algorithm("F U2 R'")
    >>> cube.apply("M E x (R U')7").apply(solve(cube)).is_solved()
    True
    """
    options, workers = _checked_options(max_length, optimal, effort), thread_count(threads)
    rows = stickers_of(state)[None]
    try:
        return _solve_rows(rows, options, max_length, workers, prefix=lambda row: "")[0]
    except UnreachableError:
        raise InputError(_why_unreachable(state if isinstance(state, str) else rows[0])) from None


def solve_many(
    states: ArrayLike | Iterable[Cube | str | ArrayLike],
    *,
    max_length: int | None = None,
    optimal: bool = False,
    effort: int = 1,
    threads: int | None = None,
) -> list[Algorithm]:
    """Solve many cubes of one order, on threads. Each gets the moves that `solve` gives it.

    Parameters
    ----------
    states : array_like or iterable
        Rows of 6 N^2 colours, or a list, array or generator of anything that `solve` takes.
    max_length, optimal, effort
        As for `solve`, for each cube.
    threads : int, optional
        By default, as many as the process has cores.

    Returns
    -------
    list of Algorithm

    Raises
    ------
    InputError, NoSolutionError, UndecidedError
        As `solve` does, naming the first such state. All are checked before any is solved.

    Examples
    --------
    >>> solve_many([Cube(2).apply("R"), Cube(2).apply("F2 U")])
    [Algorithm("R'"), Algorithm("U' F2")]
    """
    options, workers = _checked_options(max_length, optimal, effort), thread_count(threads)
    rows = rows_of(states)
    if not len(rows):
        return []
    try:
        return _solve_rows(rows, options, max_length, workers, prefix=naming_the_state)
    except UnreachableError as error:
        [row] = error.args
        raise InputError(naming_the_state(row) + _why_unreachable(rows[row])) from None


def _solve_rows(
    rows: Array,
    options: Options,
    max_length: int | None,
    threads: int,
    prefix: Callable[[int], str],
) -> list[Algorithm]:
    """Hand checked colours to the solver for their order. `prefix` names a row in a message.

    `max_length` is as the caller gave it, since a large cube has no limit by default.
    """
    n = _stickers.solvable_order(_stickers.order_for(rows.shape[1]))
    if n == 1:
        if not (solved := np.asarray(is_solved(rows))).all():
            raise UnreachableError(int(solved.argmin()))
        return [Algorithm("") for _ in rows]
    if n <= 3:
        return _search(rows, n, options, threads, prefix)
    if options.optimal:
        raise InputError(f"the shortest solution can be found only up to order 3, not {n}")
    # Imported late, so that its kernels do not slow the first solve of a small cube.
    from puzzlecore.cube._solvers.large import method, sequences

    solutions = []
    for row, turns in enumerate(method.solve_rows(rows, n, options.effort, threads)):
        if max_length is not None and len(turns) > options.max_length:
            raise _failure(OUT_OF_WORK, options, prefix(row))
        solutions.append(from_packed(*sequences.numbered(turns, n), n))
    return solutions


def _search(
    rows: Array, n: int, options: Options, threads: int, prefix: Callable[[int], str]
) -> list[Algorithm]:
    cubes = read(rows, n)
    if n == 2:
        solutions = pocket.solve(cubes, options.max_length, threads)
    else:
        solutions = driver.solve(cubes, options, threads)
    lengths = solutions.lengths.tolist()
    for row, length in enumerate(lengths):
        if length < 0:
            raise _failure(length, options, prefix(row))
    replay(rows, n, solutions)
    # They share one list of moves. Naming the moves for each would be a tenth of the whole time.
    face_turns: list[Move | None] = [*FACE_TURNS]
    return [
        _holding(Script(face_turns, [run_of(moves[:length])], None), Algorithm)
        for moves, length in zip(solutions.moves, lengths, strict=True)
    ]


def _checked_options(max_length: int | None, optimal: bool, effort: int) -> Options:
    if not isinstance(optimal, bool | np.bool_):
        raise TypeError(f"optimal must be True or False, not {type(optimal).__name__}")
    most = driver.ALWAYS_ENOUGH if max_length is None else integer(max_length, "max_length", 0)
    return Options(most, bool(optimal), integer(effort, "effort", 1))


def _why_unreachable(state: str | Array) -> str:
    verdict = verify(state)
    assert not verdict
    hint = f"; {verdict.hint}" if verdict.hint else ""
    return f"this cube cannot be solved: {verdict.reason}{hint}"


def _failure(reason: int, options: Options, prefix: str) -> Exception:
    most = counted(options.max_length, "move")
    if reason == NO_SOLUTION:
        return NoSolutionError(f"{prefix}this cube needs more than {most}")
    return UndecidedError(
        f"{prefix}no solution within {most} was found, nor ruled out: allow more moves, or raise "
        f"`effort=` from {options.effort}"
    )
