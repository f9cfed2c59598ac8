"""Find moves that solve a cube, by whichever engine suits the question."""

from __future__ import annotations

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from puzzlecore._core.arguments import Array, byte_count, flag, integer
from puzzlecore._core.threads import thread_count
from puzzlecore.cube import _stickers
from puzzlecore.cube._notation import tree
from puzzlecore.cube._notation.moves import Move
from puzzlecore.cube._notation.script import Script
from puzzlecore.cube._solvers import driver
from puzzlecore.cube._solvers.cubies.group import FACE_TURNS
from puzzlecore.cube._solvers.general.moves import named_blocks
from puzzlecore.cube._solvers.general.search import MAX_ORDER
from puzzlecore.cube._solvers.optimal import pocket
from puzzlecore.cube._solvers.states import (
    NoSolutionError,
    Reason,
    UnsolvedError,
    check_reachable,
    read,
    replay,
)
from puzzlecore.cube._solvers.tables.lookups import MOST_MOVES, NO_SOLUTION
from puzzlecore.cube.goal import Goal, target_of
from puzzlecore.cube.notation import Algorithm, _holding, from_packed, script_of
from puzzlecore.cube.solver import (
    Metric,
    checked_limits,
    checked_metric,
    explaining,
    search_for,
    shortest,
)
from puzzlecore.cube.state import Cube, naming_the_state, rows_of, stickers_of

__all__ = ["NoSolutionError", "prepare", "solve", "solve_many", "undo"]

_ROTATIONS = [f"{up} {y}" for up in ("", "x", "x2", "x'", "z", "z'") for y in ("", "y", "y2", "y'")]

# A program that asks one question again and again keeps its tables.
_latest_search = lru_cache(maxsize=1)(search_for)


class _Request(NamedTuple):
    """The checked arguments of `solve`."""

    goal: Goal | None
    moves: Algorithm | None
    metric: str | None
    memory: int | None
    optimal: bool
    max_length: int | None
    effort: int
    threads: int


def solve(
    state: Cube | str | ArrayLike,
    *,
    goal: Goal | None = None,
    moves: str | Algorithm | None = None,
    metric: Metric | None = None,
    max_length: int | None = None,
    optimal: bool = False,
    effort: int = 1,
    memory: int | str | None = None,
    threads: int | None = None,
) -> Algorithm:
    """Find moves that solve a cube of any order up to 3000, however it is held.

    A 2x2x2 gets a shortest solution. So does a 3x3x3 that is within 10 moves of solved, and any
    other gets at most 20 face turns. A larger cube gets turns of single layers: about 60 for a
    4x4x4, and 3.3 million at order 1000. The same arguments give the same moves, but a later
    release may not.

    With a `goal`, with `moves`, or in "qtm" or "stm", a `Solver` looks for a shortest solution.
    But a 3x3x3 is taken to a whole pattern as it would be solved, in at most 20 face turns.

    Parameters
    ----------
    state : Cube, str or array_like
        A cube, its letters as for `Cube.from_facelets`, or its stickers. It is left unchanged.
    goal : Goal, optional
        By default, the solved cube. Without `moves`, the way to a pattern begins with a rotation
        if its fixed centres are elsewhere.
    moves : str or Algorithm, optional
        The layers that may turn: see `Solver`.
    metric : {"htm", "qtm", "stm"}, optional
        How a length is counted. From order 4, "htm" writes wide turns in place of single layers.
    max_length : int, optional
        The most moves to accept. For a 3x3x3, more than 20 is quicker, and each move fewer is
        many times slower.
    optimal : bool
        Whether to prove by search that no solution is shorter. For a 3x3x3, each further move
        takes 13 times as long: a random cube takes some seconds, and fewer with more `memory`. A
        4x4x4 must be within about 10 moves.
    effort : int
        How long to search before giving up, in units of several seconds' work. Solving a 3x3x3
        in 20 moves, or optimally, never gives up. From order 4, it also multiplies the time that
        is spent on making a solution short.
    memory : int or str, optional
        The most that the pruning tables may take, in bytes or as text such as "2GB". For a 3x3x3
        the default is 512 MB, or what `prepare` was given.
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
        If the `moves` cannot reach the goal, or every solution is longer than `max_length`.
    UndecidedError
        If the `effort` ran out first.
    TooLargeError
        If the order is past the limit, or the free memory or disk will not hold the work.

    Examples
    --------
    >>> cube = Cube(3).apply("R U2 F'")
    >>> solve(cube)
    Algorithm("F U2 R'")
    >>> cube.apply("M E x (R U')7").apply(solve(cube)).is_solved()
    True
    >>> solve(Cube(3).apply("F R U R' D"), goal=Goal.step("cross"))
    Algorithm("D' F'")
    """
    request = _checked(goal, moves, metric, memory, optimal, max_length, effort, threads)
    rows = stickers_of(state)[None]
    with explaining([state] if isinstance(state, str) else rows, lambda row: "", effort):
        return _solve_rows(rows, request)[0]


def solve_many(
    states: ArrayLike | Iterable[Cube | str | ArrayLike],
    *,
    goal: Goal | None = None,
    moves: str | Algorithm | None = None,
    metric: Metric | None = None,
    max_length: int | None = None,
    optimal: bool = False,
    effort: int = 1,
    memory: int | str | None = None,
    threads: int | None = None,
) -> list[Algorithm]:
    """Solve many cubes of one order, on threads. Each gets the moves that `solve` gives it.

    Parameters
    ----------
    states : array_like or iterable
        Rows of 6 N^2 colours, or a list, array or generator of anything that `solve` takes.
    goal, moves, metric, max_length, optimal, effort, memory
        As for `solve`, for each cube.
    threads : int, optional
        By default, as many as the process has cores.

    Returns
    -------
    list of Algorithm

    Raises
    ------
    InputError, NoSolutionError, UndecidedError
        As `solve` does, naming the state. All are checked before any is solved.

    Examples
    --------
    >>> solve_many([Cube(2).apply("R"), Cube(2).apply("F2 U")])
    [Algorithm("R'"), Algorithm("U' F2")]
    """
    request = _checked(goal, moves, metric, memory, optimal, max_length, effort, threads)
    rows = rows_of(states)
    with explaining(rows, naming_the_state, effort):
        return _solve_rows(rows, request) if len(rows) else []


def prepare(*, memory: int | str | None = None, threads: int | None = None) -> None:
    """Build or load the tables for solving the 3x3x3 now, so that no later call waits for them.

    By default it takes a few seconds, or less if they are in the cache. It changes no solution.

    Parameters
    ----------
    memory : int or str, optional
        As for `solve`, where it becomes the default for these tables. Only optimal searches use
        more than 98 MB.
    threads : int, optional
        By default, as many as the process has cores.
    """
    room = None if memory is None else byte_count(memory, "memory")
    driver.prepare(room, thread_count(threads))
    # Half turns take a cube to the general engine too, which makes its table as it searches.
    solve(Cube(3).apply("R2 U2 F2 D2 L2 F2 U2 R2 B2 D2 R2 F2 U2"), threads=threads)


def undo(scramble: str | Algorithm, n: int = 3, *, wide: bool = False) -> Algorithm:
    """Write the inverse of a scramble as `solve` writes a solution, without any search.

    Parameters
    ----------
    scramble : str or Algorithm
        Any moves.
    n : int
        The order of the cube.
    wide : bool
        Whether to write wide turns from order 4, as `solve` does in "htm", or single layers.

    Returns
    -------
    Algorithm
        Moves without rotations that solve the scrambled cube. They count no more than the
        simplified inverse does: in "htm" if `wide` or up to order 3, and otherwise in "layers".

    Examples
    --------
    >>> undo("M U y R R"), undo("Rw U", 4), undo("Rw U", 4, wide=True)
    (Algorithm("R2 U' F' B"), Algorithm("U' R' 2R'"), Algorithm("U' Rw'"))
    """
    from puzzlecore.cube._solvers.large import rewriting, sequences

    n = _stickers.solvable_order(integer(n, "n", 1))
    script = script_of(_algorithm(scramble).inverse().simplify(n), "wide")
    turns = script.turns_for(n)[np.concatenate([[], *tree.runs_in(script.nodes)]).astype(np.intp)]
    if flag(wide, "wide") or n <= 3:
        moves = _in_outer_blocks(turns, n)
    else:
        moves = from_packed(*sequences.numbered(rewriting.fewest_layers(turns, n), n), n)
    if not Cube(n).apply(scramble).apply(moves).is_solved():
        raise AssertionError("a solution that was found does not solve its cube")
    return moves


def _checked(
    goal: Goal | None,
    moves: str | Algorithm | None,
    metric: str | None,
    memory: int | str | None,
    optimal: bool,
    max_length: int | None,
    effort: int,
    threads: int | None,
) -> _Request:
    return _Request(
        goal,
        None if moves is None else _algorithm(moves),
        None if metric is None else checked_metric(metric),
        None if memory is None else byte_count(memory, "memory"),
        flag(optimal, "optimal"),
        *checked_limits(max_length, effort, threads),
    )


def _algorithm(moves: str | Algorithm) -> Algorithm:
    return _holding(script_of(moves, "wide"), Algorithm)


def _solve_rows(rows: Array, request: _Request) -> list[Algorithm]:
    """Hand checked colours to the engine for their order and for the request."""
    n = _stickers.solvable_order(_stickers.order_for(rows.shape[1]))
    pattern = None if request.goal is None else target_of(request.goal, n).pattern
    if pattern is not None and request.moves is None and n % 2:
        return _to_pattern(rows, n, pattern, request)
    if request.goal or request.moves or (n > 1 and request.metric in ("qtm", "stm")):
        return _by_general_engine(rows, n, request)
    if n == 1:
        check_reachable(rows, n, request.threads)
        return [Algorithm("") for _ in rows]
    return _solve_small(rows, n, request) if n <= 3 else _solve_large(rows, n, request)


def _by_general_engine(rows: Array, n: int, request: _Request) -> list[Algorithm]:
    search = _latest_search(n, request.goal, request.moves, request.metric or "htm", request.memory)
    return shortest(search, rows, request.max_length, request.effort, request.threads)


def _solve_small(rows: Array, n: int, request: _Request) -> list[Algorithm]:
    cubes = read(rows, n)
    most = driver.ALWAYS_ENOUGH if request.max_length is None else request.max_length
    if n == 2:
        solutions = pocket.solve(cubes, most, request.threads)
    else:
        options = driver.Options(most, request.optimal, request.effort, request.memory)
        solutions = driver.solve(cubes, options, request.threads)
    lengths = solutions.lengths.tolist()
    for row, length in enumerate(lengths):
        if length < 0:
            reason = Reason.TOO_FAR if length == NO_SOLUTION else Reason.NOT_FOUND
            raise UnsolvedError(row, reason, most)
    replay(rows, n, solutions)
    # They share one list of moves. Naming the moves for each would be a tenth of the whole time.
    face_turns: list[Move | None] = [*FACE_TURNS]
    return [
        _holding(Script(face_turns, [tree.run_of(moves[:length])], None), Algorithm)
        for moves, length in zip(solutions.moves, lengths, strict=True)
    ]


def _solve_large(rows: Array, n: int, request: _Request) -> list[Algorithm]:
    # Imported late, so that its kernels do not slow the first solve of a small cube.
    from puzzlecore.cube._solvers.large import method, sequences

    if request.optimal:
        return _shortest_large(rows, n, request)
    solutions, most = [], request.max_length
    for row, packed in enumerate(method.solve_rows(rows, n, request.effort, request.threads)):
        turns, order = sequences.numbered(packed, n)
        moves = (
            _in_outer_blocks(turns[order], n) if request.metric else from_packed(turns, order, n)
        )
        if most is not None and moves.count("htm" if request.metric else "layers", n) > most:
            if n > MAX_ORDER:
                raise UnsolvedError(row, Reason.NOT_FOUND, most)
            try:
                [moves] = _shortest_large(rows[row : row + 1], n, request)
            except UnsolvedError as error:
                reason = Reason.TOO_FAR if error.reason is Reason.TOO_FAR else Reason.NOT_FOUND
                raise UnsolvedError(row, reason, most) from None
        solutions.append(moves)
    return solutions


def _shortest_large(rows: Array, n: int, request: _Request) -> list[Algorithm]:
    if request.metric is None:  # each single layer is then one move
        layers = named_blocks([(layer, layer) for layer in range(n)], n)
        moves = Algorithm(" ".join(layer.name for layer in layers))
        request = request._replace(moves=moves, metric="stm")
    return _by_general_engine(rows, n, request)


def _in_outer_blocks(turns: Array, n: int) -> Algorithm:
    from puzzlecore.cube._solvers.large.rewriting import outer_blocks

    shape = 3, n, n, 4
    codes = np.ravel_multi_index(tuple(outer_blocks(turns, n).T), shape)
    codes, order = np.unique(codes, return_inverse=True)
    return from_packed(np.column_stack(np.unravel_index(codes, shape)), order, n)


def _to_pattern(rows: Array, n: int, pattern: Array, request: _Request) -> list[Algorithm]:
    """Hold each odd cube so that its fixed centres are the pattern's, and go on from there."""
    check_reachable(rows, n, request.threads)
    centres = slice(n * n // 2, None, n * n)
    rotations = {Cube(1).apply(text).stickers.tobytes(): Algorithm(text) for text in _ROTATIONS}
    firsts = [rotations[bytes(row[centres].argsort()[pattern[centres]].tolist())] for row in rows]
    cubes = [Cube.from_stickers(row).apply(first) for row, first in zip(rows, firsts, strict=True)]
    if n == 1:
        return firsts
    if n > 3 or request.metric in ("qtm", "stm"):
        rests = _by_general_engine(np.array(cubes), n, request)
    else:
        # Any solutions of the two, however long, give the cube that has their difference.
        quickly = request._replace(max_length=MOST_MOVES, optimal=False)
        back, *ways = _solve_small(np.array([pattern, *cubes]), n, quickly)
        differences = [Cube(n).apply(back + way.inverse()) for way in ways]
        rests = _solve_small(np.array(differences), n, request)
        for cube, rest in zip(cubes, rests, strict=True):
            if not np.array_equal(cube.apply(rest), pattern):
                raise AssertionError("a solution that was found does not solve its cube")
    return [first + rest for first, rest in zip(firsts, rests, strict=True)]
