"""Many cubes at once: a state is a row of 6 N^2 bytes, and a move is a gather."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

import numpy as np

from puzzlecore._core.arguments import (
    Array,
    checked_out,
    first_outside,
    generator,
    integer,
    integer_array,
)
from puzzlecore._core.memory import allocate, require_memory, worth_streaming
from puzzlecore._core.threads import run_all, thread_count
from puzzlecore._native import simd
from puzzlecore.cube import _stickers
from puzzlecore.cube._engine import tables
from puzzlecore.cube._engine.gathers import Gatherer
from puzzlecore.cube._notation.moves import FACES
from puzzlecore.cube.notation import Algorithm, Lowercase
from puzzlecore.cube.permutation import Permutation
from puzzlecore.errors import InputError

__all__ = ["MoveTable", "is_solved"]

_UINT8 = np.dtype(np.uint8)
_PIECE_BYTES = 8 << 20  # of stickers moved
_SMALLER = "work in smaller batches"


class MoveTable:
    """A numbered set of moves for cubes of order `n`, to be applied to whole batches.

    The default is U U2 U' R R2 R' F ... B'; any list of algorithms will do. Stickers may carry
    any uint8 labels, not only colours.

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
        lowercase: Lowercase = "wide",
    ) -> None:
        self._n = n = tables.checked_order(n)
        if isinstance(moves, str | Algorithm):
            raise TypeError('moves must be a list of algorithms, such as ["R", "U R\'"]')
        if moves is None:
            moves = [face + amount for face in FACES for amount in ("", "2", "'")]
        moves = list(moves)
        if not moves:
            raise InputError("a move table needs at least one move")
        shape, dtype = (len(moves), 6 * n * n), np.dtype(np.uint32)
        gathers = allocate(shape, dtype, "this move table", "list fewer moves")
        for table, move in zip(gathers, moves, strict=True):
            table[:] = Permutation(n, move, lowercase=lowercase).table
        self.__setstate__((n, tuple(map(str, moves)), gathers))

    @property
    def n(self) -> int:
        return self._n

    @property
    def names(self) -> tuple[str, ...]:
        return self._names

    @property
    def tables(self) -> Array:
        """One gather table per move: read-only uint32 of shape (len(names), 6 N^2)."""
        return self._tables

    def apply(
        self, states: Any, moves: Any, *, out: Array | None = None, threads: int | None = None
    ) -> Array:
        """Turn (B, 6 N^2) states by one move index, by (B,) of them, or by (B, L) in sequence.

        `out` may be `states`. Nothing is written if an argument is wrong.
        """
        states, workers = self._checked_states(states), thread_count(threads)
        indices = self._checked_moves(moves, len(states))
        if out is None:
            streaming = False
            out = allocate(states.shape, _UINT8, f"a batch of {len(states)} states", _SMALLER)
        else:
            streaming = worth_streaming(checked_out(out, states.shape, _UINT8))
            if np.may_share_memory(out, states) and out.ctypes.data != states.ctypes.data:
                states = states.copy()
            if np.may_share_memory(out, indices):
                indices = indices.copy()
        if indices.size:
            self._gather(states, indices, out, workers, streaming)
        else:
            out[:] = states
        return out

    def expand(self, states: Any, *, threads: int | None = None) -> Array:
        """Return every move of every state, with shape (B, len(names), 6 N^2)."""
        states, count = self._checked_states(states), len(self._names)
        shape = (len(states), count, states.shape[1])
        out = allocate(shape, _UINT8, f"expanding {len(states)} states", _SMALLER)
        step = max(1, (_PIECE_BYTES >> 4) // self._tables.size)  # the copies stay in cache
        indices = np.tile(np.arange(count, dtype=np.uint32), step).reshape(-1, 1)
        gatherer = self._gatherer()

        def expand_piece(start: int) -> None:
            copies = np.repeat(states[start : start + step], count, axis=0)
            children = out[start : start + step].reshape(copies.shape)
            gatherer.apply(copies, indices[: len(copies)], children, False)

        run_all(expand_piece, range(0, len(states), step), thread_count(threads))
        return out

    def random_walks(
        self,
        count: int,
        depth: int,
        *,
        seed: int | np.random.Generator | None = None,
        threads: int | None = None,
    ) -> tuple[Array, Array]:
        """Make `depth` uniformly random moves on each of `count` solved cubes.

        Returns the (count, 6 N^2) states and the (count, depth) move indices that led to them.
        """
        count, depth = integer(count, "count", 0), integer(depth, "depth", 0)
        dtype = np.dtype(np.uint8 if len(self._names) <= 256 else np.uint32)
        size, what = self._tables.shape[1], f"{count} walks of {depth} moves"
        require_memory(count * (size + depth * dtype.itemsize), what, _SMALLER)
        random, moves = generator(seed), allocate((count, depth), dtype, what, _SMALLER)
        for start in range(0, moves.size, _PIECE_BYTES):  # in pieces, for Ctrl-C's sake
            piece = moves.reshape(-1)[start : start + _PIECE_BYTES]
            piece[:] = random.integers(len(self._names), size=len(piece), dtype=dtype)
        states = allocate((count, size), _UINT8, what, _SMALLER)
        states[:] = np.arange(6, dtype=np.uint8).repeat(size // 6)
        return self.apply(states, moves, out=states, threads=threads), moves

    def __len__(self) -> int:
        return len(self._names)

    def __repr__(self) -> str:
        return f"MoveTable({self._n}, {list(self._names)})"

    def __getstate__(self) -> tuple[int, tuple[str, ...], Array]:
        return self._n, self._names, self._tables

    def __setstate__(self, state: tuple[int, tuple[str, ...], Array]) -> None:
        self._n, self._names, gathers = state
        gathers.flags.writeable = False
        self._tables = gathers.view()
        self._gatherers: dict[int, Gatherer] = {}

    def _gatherer(self) -> Gatherer:
        level = simd.level()
        if level not in self._gatherers:
            self._gatherers[level] = Gatherer(self._tables, level)
        return self._gatherers[level]

    def _gather(
        self, states: Array, indices: Array, out: Array, workers: int, streaming: bool
    ) -> None:
        gatherer = self._gatherer()
        moves_per_piece = max(1, _PIECE_BYTES // states.shape[1])
        # Very long sequences go a stretch at a time, so that every piece is short.
        for first in range(0, indices.shape[1], moves_per_piece):
            stretch = indices[:, first : first + moves_per_piece]
            step = max(1, moves_per_piece // stretch.shape[1])
            rows = (slice(start, start + step) for start in range(0, len(out), step))
            pieces = ((states[part], stretch[part], out[part]) for part in rows)
            run_all(lambda piece: gatherer.apply(*piece, streaming), pieces, workers)
            states = out

    def _checked_states(self, states: Any) -> Array:
        array, size = integer_array(states, "states"), self._tables.shape[1]
        if array.ndim != 2 or array.shape[1] != size:
            raise InputError(
                f"states must have shape (B, {size}) for cubes of order {self._n}, "
                f"not {array.shape}" + ("; use states[None] for one" if array.ndim == 1 else "")
            )
        if array.dtype != np.uint8 and isinstance(states, np.ndarray):
            raise InputError(f"states must be uint8, not {array.dtype}: convert them with astype")
        if array.dtype != np.uint8 and (bad := first_outside(array, 256)) is not None:
            raise InputError(f"a sticker's label must be from 0 to 255, not {bad}")
        return np.ascontiguousarray(array, np.uint8)

    def _checked_moves(self, moves: Any, count: int) -> Array:
        """Return the indices with shape (B, L), in a type that the kernel reads."""
        indices = integer_array(moves, "moves", IndexError)
        if indices.ndim > 2 or (indices.ndim and len(indices) != count):
            raise InputError(
                f"moves must be one index, or have shape ({count},) or ({count}, L), "
                f"not {indices.shape}"
            )
        if (bad := first_outside(indices, len(self._names))) is not None:
            raise IndexError(
                f"there is no move {bad}: indices run from 0 to {len(self._names) - 1}"
            )
        if indices.itemsize == 2 or not (indices.dtype.isnative and indices.flags.aligned):
            indices = indices.astype(np.uint32)
        indices = indices.view(f"u{indices.itemsize}")
        return indices if indices.ndim == 2 else np.broadcast_to(indices, (count,))[:, None]


def is_solved(states: Any) -> Any:
    """Say for each state, a row of 6 N^2 colours, whether it is the solved cube held in any way.

    >>> is_solved([[0, 1, 2, 3, 4, 5], [0, 0, 0, 0, 0, 0]]).tolist()
    [True, False]
    """
    array = integer_array(states, "states")
    if array.ndim == 0:
        raise InputError("states must be rows of stickers, not one number")
    area = _stickers.order_for(array.shape[-1]) ** 2
    rows = array.reshape(-1, 6 * area)
    solved = np.zeros(len(rows), bool)
    rotations = np.array(sorted(_stickers.rotations()), np.uint8)
    step = max(1, (1 << 20) // (6 * area))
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
