"""Many cubes at once: a state is a row of 6 N^2 bytes, and a move is a gather."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import partial
from typing import Any, Literal, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from puzzlecore._core.arguments import (
    Array,
    checked_out,
    first_outside,
    flag,
    generator,
    integer,
    integer_array,
)
from puzzlecore._core.memory import allocate, require_memory, worth_streaming
from puzzlecore._core.threads import run_all, thread_count
from puzzlecore._native import simd
from puzzlecore.cube import _stickers
from puzzlecore.cube._engine.batch.gathers import Gatherer
from puzzlecore.cube._engine.explore import walks
from puzzlecore.cube._engine.explore.breadth_first import BreadthFirstSearch
from puzzlecore.cube._engine.single import tables
from puzzlecore.cube._geometry import FACES, ROTATIONS
from puzzlecore.cube._notation.moves import Turn, move_for
from puzzlecore.cube.duplicates import unique
from puzzlecore.cube.notation import Algorithm, script_of
from puzzlecore.cube.permutation import Permutation
from puzzlecore.cube.state import Cube, as_batch
from puzzlecore.errors import InputError, OutOfRangeError

__all__ = ["MoveTable", "is_solved"]

_UINT8 = np.dtype(np.uint8)
_PIECE_BYTES = 8 << 20  # of stickers moved
_CACHED_BYTES = 1 << 19  # of states that are copied and then read again
_AMOUNTS = ("", "2", "'")
_SMALLER = "work in smaller batches"


class MoveTable:
    """A numbered set of moves, to be applied to whole batches of cubes.

    Stickers may carry any uint8 labels, not only colours.

    Parameters
    ----------
    n : int
        The order of the cubes.
    moves : list of str or Algorithm, optional
        By default the 18 turns of the outer faces, U U2 U' R R2 R' F ... B'. Those never turn an
        inner layer, so from order 4 on they reach only some states: see `all_layers`.
    lowercase : {"wide", "slice"}
        What ``r`` means in text: see `Algorithm`.

    Examples
    --------
    >>> moves = MoveTable(3)
    >>> states, walks = moves.random_walks(1000, 20, seed=1)
    >>> undo = walks // 3 * 3 + 2 - walks % 3
    >>> bool(is_solved(moves.apply(states, undo[:, ::-1])).all())
    True
    """

    def __init__(
        self,
        n: int,
        moves: Iterable[str | Algorithm] | None = None,
        *,
        lowercase: Literal["wide", "slice"] = "wide",
    ) -> None:
        self._n: int
        self._names: tuple[str, ...]
        n = tables.checked_order(n)
        if isinstance(moves, str | Algorithm):
            raise TypeError('moves must be a list of algorithms, such as ["R", "U R\'"]')
        if moves is None:
            moves = [face + amount for face in FACES for amount in _AMOUNTS]
        moves = list(moves)
        if not moves:
            raise InputError("a move table needs at least one move")
        shape, dtype = (len(moves), 6 * n * n), np.dtype(np.uint32)
        gathers = allocate(shape, dtype, "this move table", "list fewer moves")
        for table, move in zip(gathers, moves, strict=True):
            table[:] = Permutation(n, move, lowercase=lowercase).table
        names = spellings = tuple(map(str, moves))
        if lowercase == "slice":  # for the repr, which must mean the same without the option
            spellings = tuple(str(script_of(move, lowercase)) for move in moves)
        self.__setstate__((n, names, gathers, spellings))

    @classmethod
    def all_layers(cls, n: int) -> Self:
        """Make a table that turns each single layer of each axis by each amount: 9 n moves.

        Parameters
        ----------
        n : int
            The order of the cubes.

        Returns
        -------
        MoveTable
            Moves 3 i, 3 i + 1 and 3 i + 2 turn one layer clockwise, by half and anticlockwise.

        Examples
        --------
        >>> MoveTable.all_layers(4).names[:12:3]
        ('U', '2U', '2D', 'D')
        """
        n = tables.checked_order(n)
        layers = (Turn(axis, layer, layer, 1) for axis in range(3) for layer in range(n))
        return cls(n, [move_for(turn, n).name + amount for turn in layers for amount in _AMOUNTS])

    @property
    def n(self) -> int:
        """The order of the cubes."""
        return self._n

    @property
    def names(self) -> tuple[str, ...]:
        """Each move, as it was given."""
        return self._names

    @property
    def tables(self) -> NDArray[np.uint32]:
        """One gather table per move: read-only uint32 of shape (len(names), 6 N^2)."""
        return self._tables

    def apply(
        self,
        states: ArrayLike,
        moves: ArrayLike,
        *,
        out: NDArray[np.uint8] | None = None,
        threads: int | None = None,
    ) -> NDArray[np.uint8]:
        """Turn each state of a batch. Nothing is written if an argument is wrong.

        Parameters
        ----------
        states : array_like or Cube
            B rows of 6 N^2 stickers, as uint8, or B cubes. One cube is a batch of one.
        moves : array_like
            Indices into `names`: one for all states, B of them, or (B, L) to be made in sequence.
        out : numpy.ndarray, optional
            Where to write the result. It may be `states`.
        threads : int, optional
            By default, as many as the process has cores.

        Returns
        -------
        numpy.ndarray
            `out`, or else a new array, of shape (B, 6 N^2).
        """
        states, workers = self._checked_states(states), thread_count(threads)
        indices = self._checked_moves(moves, len(states))
        if out is None:
            streaming = False
            out = allocate(states.shape, _UINT8, f"a batch of {len(states)} states", _SMALLER)
        else:
            streaming = worth_streaming(checked_out(out, states.shape, _UINT8))
            in_place = out.ctypes.data == states.ctypes.data
            if np.may_share_memory(out, states) and not in_place:
                states = states.copy()
            if np.may_share_memory(out, indices):
                indices = indices.copy()
        if indices.size:
            self._gather(states, indices, out, workers, streaming)
        else:
            out[:] = states
        return out

    def expand(
        self, states: ArrayLike, *, out: NDArray[np.uint8] | None = None, threads: int | None = None
    ) -> NDArray[np.uint8]:
        """Make every move on every state.

        Parameters
        ----------
        states : array_like or Cube
            B rows of 6 N^2 stickers, as uint8, or B cubes. One cube is a batch of one.
        out : numpy.ndarray, optional
            Where to write the result. Reusing one is quicker than filling a new array.
        threads : int, optional
            By default, as many as the process has cores.

        Returns
        -------
        numpy.ndarray
            `out`, or else a new array, of shape (B, len(names), 6 N^2).
        """
        states, count = self._checked_states(states), len(self._names)
        shape = (len(states), count, states.shape[1])
        if out is None:
            streaming = False
            out = allocate(shape, _UINT8, f"expanding {len(states)} states", _SMALLER)
        else:
            streaming = worth_streaming(checked_out(out, shape, _UINT8))
            if np.may_share_memory(out, states):
                states = states.copy()
        step = max(1, _CACHED_BYTES // self._tables.size)
        indices = np.tile(np.arange(count, dtype=np.uint32), step).reshape(-1, 1)
        gatherer = self._gatherer()

        def expand_piece(start: int) -> None:
            copies = np.repeat(states[start : start + step], count, axis=0)
            children = out[start : start + step].reshape(copies.shape)
            gatherer.apply(copies, indices[: len(copies)], children, streaming)

        run_all(expand_piece, range(0, len(states), step), thread_count(threads))
        return out

    def layers(
        self, depth: int, start: Cube | ArrayLike | None = None
    ) -> Iterator[NDArray[np.uint8]]:
        """Search breadth first, and yield the states at each distance from 0 to `depth`.

        Each layer is found only when it is asked for. A distance counts this table's moves, and a
        cube that is held another way is another state.

        Parameters
        ----------
        depth : int
            The greatest distance. The layers end sooner if no states are left.
        start : Cube or array_like, optional
            One or more cubes, or rows of stickers with any labels. By default the solved cube.

        Returns
        -------
        iterator of numpy.ndarray
            Read-only rows of 6 N^2 stickers. Each state appears once, in one layer.

        Raises
        ------
        TooLargeError
            In place of a layer that would not fit in the free memory.

        Examples
        --------
        >>> [len(layer) for layer in MoveTable(3).layers(3)]
        [1, 18, 243, 3240]
        """
        depth = integer(depth, "depth", 0)
        rows = self._checked_start(Cube(self._n) if start is None else start)
        search = BreadthFirstSearch(self._tables, partial(self.expand, threads=1))
        return search.layers(unique(rows), depth)

    def random_walks(
        self,
        count: int,
        depth: int,
        *,
        seed: int | np.random.Generator | None = None,
        backtrack: bool = True,
        trajectory: bool = False,
        threads: int | None = None,
    ) -> tuple[NDArray[np.uint8], NDArray[np.uint8 | np.uint32]]:
        """Make uniformly random moves on solved cubes.

        Parameters
        ----------
        count : int
            The number of cubes.
        depth : int
            The number of moves on each.
        seed : int or numpy.random.Generator, optional
            The same integer gives the same walks.
        backtrack : bool
            Whether a move may undo the one before it, or merge with it into another of `names`.
        trajectory : bool
            Whether to return every state along the way, and not only the last.
        threads : int, optional
            By default, as many as the process has cores.

        Returns
        -------
        states : numpy.ndarray
            Of shape (count, 6 N^2). Trajectories have shape (count, depth + 1, 6 N^2), and
            ``states[:, t]`` is where the first t moves lead.
        moves : numpy.ndarray
            The (count, depth) indices that led to them: uint8, or uint32 for over 256 `names`.

        Raises
        ------
        InputError
            Without `backtrack`, if there is a move that no other may follow.
        """
        count, depth = integer(count, "count", 0), integer(depth, "depth", 0)
        backtrack, trajectory = flag(backtrack, "backtrack"), flag(trajectory, "trajectory")
        dtype = np.dtype(np.uint8 if len(self._names) <= 256 else np.uint32)
        size, what = self._tables.shape[1], f"{count} walks of {depth} moves"
        kept, workers = depth + 1 if trajectory else 1, thread_count(threads)
        require_memory(count * (kept * size + depth * dtype.itemsize), what, _SMALLER)
        random, moves = generator(seed), allocate((count, depth), dtype, what, _SMALLER)
        if backtrack or depth < 2:
            walks.draw_freely(moves, len(self._names), random)
        else:
            walks.draw_onward(moves, self._may_follow(), random)

        shape = (count, kept, size) if trajectory else (count, size)
        states = allocate(shape, _UINT8, what, _SMALLER)
        states.reshape(count, kept, size)[:, 0] = np.arange(6, dtype=np.uint8).repeat(size // 6)
        if trajectory:
            walks.trace(self._gatherer(), moves, states, workers)
        else:
            self.apply(states, moves, out=states, threads=workers)
        return states, moves

    def __len__(self) -> int:
        return len(self._names)

    def __repr__(self) -> str:
        return f"MoveTable({self._n}, {list(self._spellings)})"

    def __getstate__(self) -> tuple[Any, ...]:
        return self._n, self._names, self._tables, self._spellings

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        if len(state) == 3:
            from puzzlecore import _old_pickles

            state = _old_pickles.move_table_state(*state)
        self._n, self._names, gathers, self._spellings = state
        if not gathers.flags.owndata:  # kernels index by it, so it must not be a pickle's buffer
            gathers = gathers.copy()
        gathers.flags.writeable = False
        self._tables: Array = gathers.view()  # which cannot be made writable again
        self._gatherers: dict[int, Gatherer] = {}
        self._onward_pairs: Array | None = None

    def _may_follow(self) -> Array:
        """Say which moves may follow each one in a walk that does not backtrack."""
        if self._onward_pairs is None:
            self._onward_pairs = walks.onward_pairs(self._tables)
        for move in np.flatnonzero(~self._onward_pairs.any(axis=1)):
            raise InputError(
                f"every move undoes {self._names[move]!r} or merges with it, so a walk must "
                "backtrack: list more moves, or leave out backtrack=False"
            )
        return self._onward_pairs

    def _gatherer(self) -> Gatherer:
        level = simd.level()
        if level not in self._gatherers:
            self._gatherers[level] = Gatherer(self._tables, level)
        return self._gatherers[level]

    def _gather(
        self, states: Array, indices: Array, out: Array, workers: int, streaming: bool
    ) -> None:
        gatherer = self._gatherer()

        def gather(piece: tuple[Array, Array, Array]) -> None:
            if not gatherer.apply(*piece, streaming):
                raise OutOfRangeError("another thread put a bad index into moves during the call")

        moves_per_piece = max(1, _PIECE_BYTES // states.shape[1])
        # Very long sequences go a stretch at a time, so that every piece is short.
        for first in range(0, indices.shape[1], moves_per_piece):
            stretch = indices[:, first : first + moves_per_piece]
            step = max(1, moves_per_piece // stretch.shape[1])
            rows = (slice(start, start + step) for start in range(0, len(out), step))
            pieces = ((states[part], stretch[part], out[part]) for part in rows)
            run_all(gather, pieces, workers)
            states = out

    def _checked_states(self, states: Any, name: str = "states") -> Array:
        if isinstance(states, Cube) and states.n != self._n:
            raise InputError(f"{name} has order {states.n}, and the moves are for {self._n}")
        states = as_batch(states)
        array, size = integer_array(states, name), self._tables.shape[1]
        if array.ndim != 2 or array.shape[1] != size:
            raise InputError(
                f"{name} must have shape (B, {size}) for cubes of order {self._n}, "
                f"not {array.shape}" + ("; use states[None] for one" if array.ndim == 1 else "")
            )
        if array.dtype != np.uint8 and isinstance(states, np.ndarray):
            raise InputError(f"{name} must be uint8, not {array.dtype}: convert them with astype")
        if array.dtype != np.uint8 and (bad := first_outside(array, 256)) is not None:
            raise InputError(f"a sticker's label must be from 0 to 255, not {bad}")
        return np.ascontiguousarray(array, np.uint8)

    def _checked_start(self, start: Any) -> Array:
        if isinstance(start, str | Algorithm):
            raise TypeError("start must be a cube or stickers: pass Cube(n).apply(moves)")
        if not isinstance(start, Cube) and integer_array(as_batch(start), "start").ndim == 1:
            start = start[None] if isinstance(start, np.ndarray) else [start]
        return self._checked_states(start, "start")

    def _checked_moves(self, moves: Any, count: int) -> Array:
        """Return the indices with shape (B, L), in a type that the kernel reads."""
        indices = integer_array(moves, "moves", OutOfRangeError)
        if indices.ndim > 2 or (indices.ndim and len(indices) != count):
            raise InputError(
                f"moves must be one index, or have shape ({count},) or ({count}, L), "
                f"not {indices.shape}"
            )
        if (bad := first_outside(indices, len(self._names))) is not None:
            raise OutOfRangeError(
                f"there is no move {bad}: indices run from 0 to {len(self._names) - 1}"
            )
        kernel_reads_them = (
            indices.itemsize != 2 and indices.dtype.isnative and indices.flags.aligned
        )
        if not kernel_reads_them:
            indices = indices.astype(np.uint32)
        return indices if indices.ndim == 2 else np.broadcast_to(indices, (count,))[:, None]


def is_solved(states: ArrayLike) -> NDArray[np.bool_] | np.bool_:
    """Say for each state whether it is the solved cube, held in any way.

    Parameters
    ----------
    states : array_like or Cube
        One or more cubes, or rows of 6 N^2 colours.

    Returns
    -------
    numpy.ndarray or numpy.bool_
        An answer for each row, or a single one for a single state.

    Examples
    --------
    >>> is_solved([[0, 1, 2, 3, 4, 5], [0, 0, 0, 0, 0, 0]]).tolist()
    [True, False]
    """
    if isinstance(states, Cube):
        return np.bool_(states.is_solved())
    array = integer_array(as_batch(states), "states")
    if array.ndim == 0:
        raise InputError("states must be rows of stickers, not one number")
    area = _stickers.order_for(array.shape[-1]) ** 2
    rows = array.reshape(-1, 6 * area)
    solved = np.zeros(len(rows), bool)
    rotations = np.array(sorted(ROTATIONS), np.uint8)
    step = max(1, 2 * _CACHED_BYTES // (6 * area))
    for start in range(0, len(rows), step):
        piece = rows[start : start + step]
        # Nearly every unsolved cube differs between the ends of one of two faces.
        ends = (piece[:, 0] == piece[:, area - 1]) & (piece[:, area] == piece[:, 2 * area - 1])
        likely = np.flatnonzero(ends)
        faces = piece[likely].reshape(-1, 6, area)
        plain = (faces == faces[:, :, :1]).all(axis=(1, 2))
        held = (faces[plain, None, :, 0] == rotations).all(axis=2).any(axis=1)
        solved[start + likely[plain]] = held
    return solved.reshape(array.shape[:-1])[()]
