"""Kernels that can be called from Python and from inside your own ``@numba.njit`` code.

Compiled callers link straight to the Cython functions, by symbols that are registered when this
module is imported. That is what lets them use ``cache=True``, and why the names and signatures
of those symbols must never change.
"""

import math
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from puzzlecore._core.arguments import Array, checked_out, integer, integer_array
from puzzlecore.debruijn._symbols.alphabet import MAX_N, MAX_SIZE
from puzzlecore.errors import InputError, MissingExtraError

try:
    import llvmlite.binding
    import numba
    from numba import types
    from numba.core import cgutils
    from numba.extending import get_cython_function_address, intrinsic, overload, register_jitable
except ImportError as error:
    raise MissingExtraError(
        f"puzzlecore.jit needs Numba, which cannot be imported ({error}): install it. "
        "For an Intel Mac, pip has wheels only of older ones: pip install 'numba<0.63'"
    ) from None

__all__ = ["debruijn_find", "gather", "retile", "tile_id_at"]


def tile_id_at(
    k: int, hole_row: int, hole_col: int, row: int, col: int, one_based: bool = False
) -> int:
    """Find the tile that covers one cell of the 2**k square.

    Parameters
    ----------
    k : int
        From 0 to 32.
    hole_row, hole_col : int
        The hole.
    row, col : int
        The cell.
    one_based : bool
        Whether both count from 1.

    Returns
    -------
    int
        The tile's id, or 0 on the hole. In compiled code it is a uint64.

    Examples
    --------
    >>> tile_id_at(2, 0, 1, 3, 3)
    5
    """
    given = {"k": k, "hole_row": hole_row, "hole_col": hole_col, "row": row, "col": col}
    numbers = (_int64(value, name) for name, value in given.items())
    return int(_call_tile_id_at(*numbers, bool(one_based)))


def retile(codes: Array, row: int, col: int, choice: int, one_based: bool = False) -> int:
    """Take one step of `Tiling.shuffle`: tile the 5x5 window round a cell in another way, in place.

    The tiles that lie wholly in the window are lifted, and a tiling of the same cells is laid.

    Parameters
    ----------
    codes : numpy.ndarray
        Rows of uint8, such as ``tiling.codes[:]``. Whatever is not a whole tile is left alone.
    row, col : int
        The window's centre, which may be any cell of the board.
    choice : int
        Which tiling to lay, from 0, modulo their number. A large random number makes a fair step.
    one_based : bool
        Whether `row` and `col` count from 1.

    Returns
    -------
    int
        The choice that undoes the step.

    Examples
    --------
    >>> codes = np.array([[12, 13, 1], [14, 2, 3]], np.uint8)
    >>> retile(codes, 0, 0, 0), codes.tolist()
    (1, [[4, 8, 9], [6, 7, 11]])
    """
    if not isinstance(codes, np.ndarray) or codes.dtype != np.uint8:
        raise TypeError("codes must be a NumPy array of uint8, such as tiling.codes[:]")
    if codes.ndim != 2:
        raise InputError("codes must be two-dimensional")
    if not codes.flags.writeable:
        raise InputError("codes is read-only: pass a copy")
    number = np.uint64(integer(choice, "choice", 0, 2**64 - 1))
    cell = _int64(row, "row"), _int64(col, "col")
    return int(_call_retile(np.asarray(codes), *cell, number, bool(one_based)))


def gather(state: Array, table: Array, out: Array) -> NDArray[np.uint8]:
    """Set ``out[i] = state[table[i]]``.

    Parameters
    ----------
    state : numpy.ndarray
        One row of uint8.
    table : numpy.ndarray
        One from `cube.Permutation` or `cube.MoveTable` is used as it is; others are converted.
    out : numpy.ndarray
        Like `state`, and may be `state`.

    Returns
    -------
    numpy.ndarray
        `out`.

    Examples
    --------
    >>> state = np.array([7, 8, 9], np.uint8)
    >>> gather(state, np.array([2, 0, 1]), state).tolist()
    [9, 7, 8]
    """
    table = integer_array(table, "table")
    if not isinstance(state, np.ndarray) or state.dtype != np.uint8:
        raise TypeError("state must be a NumPy array of uint8")
    if state.ndim != 1 or table.ndim != 1:
        raise InputError("state and table must be one-dimensional")
    _call_gather(state, _native(table), checked_out(out, state.shape, state.dtype))
    return out


def debruijn_find(k: int, window: Array) -> int:
    """Find a window in B(k, n), for k**n <= 2**64.

    Parameters
    ----------
    k : int
        The symbols are 0..k-1.
    window : numpy.ndarray
        n symbols.

    Returns
    -------
    int
        Its position. In compiled code it is a uint64.

    Examples
    --------
    >>> debruijn_find(2, np.array([1, 1, 0]))
    6
    """
    symbols = integer_array(window, "window")
    if symbols.ndim != 1:
        raise InputError("window must be one-dimensional")
    return int(_call_debruijn_find(_int64(k, "k"), _native(symbols)))


def _int64(value: int, name: str) -> int:
    """Clamp to an int64. A value that needs it is out of range either way, with the same error."""
    return max(-1, min(integer(value, name), 2**63 - 1))


def _native(array: Array) -> Array:
    return array.astype(array.dtype.newbyteorder("="), copy=False)


def _link(module: str, name: str, signature: Any) -> Any:
    symbol = f"puzzlecore_{name}"
    llvmlite.binding.add_symbol(symbol, get_cython_function_address(f"puzzlecore.{module}", name))
    return types.ExternalFunction(symbol, signature)


_u8, _u16, _u32 = (types.CPointer(kind) for kind in (types.uint8, types.uint16, types.uint32))
_kernel_tile_id_at = _link(
    "tromino._layouts.square", "tile_id_at", types.uint64(types.intc, *[types.uint64] * 4)
)
_kernel_retile = _link("tromino._shuffle.windows", "retile_window", types.int64(_u8, types.uint64))
_kernel_gather = _link(
    "cube._engine.batch.gathers", "gather_checked", types.intc(_u8, _u32, _u8, types.uintp)
)
_kernel_find = _link(
    "debruijn._least.ranking", "debruijn_find", types.uint64(types.uint32, types.intc, _u16)
)


def _is_row(kind: Any, dtype: Any = None) -> bool:
    if not (isinstance(kind, types.Array) and kind.ndim == 1):
        return False
    return bool(kind.dtype == dtype if dtype else isinstance(kind.dtype, types.Integer))


def _stack_room(kind: Any, size: int) -> Any:
    """Make a function that gives room on its caller's stack: the heap costs more than a kernel."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return cgutils.alloca_once(builder, context.get_data_type(kind), size=size)

    def define(typing_context: Any) -> tuple[Any, Callable[..., Any]]:
        return types.CPointer(kind)(), generate

    return intrinsic(define)


_stack_codes, _stack_symbols = _stack_room(types.uint8, 25), _stack_room(types.uint16, MAX_N)

_OFF_BOARD = "is off the board: rows and columns run from 0 to 2**k - 1 (one_based: 1 to 2**k)"
_OFF_BOARD_HOLE, _OFF_BOARD_CELL = f"the hole {_OFF_BOARD}", f"the cell {_OFF_BOARD}"

# Numba calls each overload with the types of the arguments, and reports None as a typing error.


@overload(tile_id_at)
def _compile_tile_id_at(
    k: Any, hole_row: Any, hole_col: Any, row: Any, col: Any, one_based: Any = False
) -> Any:
    def checked(
        k: Any, hole_row: Any, hole_col: Any, row: Any, col: Any, one_based: Any = False
    ) -> Any:
        if not 0 <= k <= 32:
            raise InputError("k must be from 0 to 32")
        base = np.uint64(1 if one_based else 0)
        hole = np.uint64(hole_row) - base, np.uint64(hole_col) - base
        cell = np.uint64(row) - base, np.uint64(col) - base
        if (hole[0] | hole[1]) >> np.uint64(k):
            raise InputError(_OFF_BOARD_HOLE)
        if (cell[0] | cell[1]) >> np.uint64(k):
            raise IndexError(_OFF_BOARD_CELL)
        return _kernel_tile_id_at(k, hole[0], hole[1], cell[0], cell[1])

    arguments = k, hole_row, hole_col, row, col
    return checked if all(isinstance(kind, types.Integer) for kind in arguments) else None


@overload(retile)
def _compile_retile(codes: Any, row: Any, col: Any, choice: Any, one_based: Any = False) -> Any:
    def checked(codes: Any, row: Any, col: Any, choice: Any, one_based: Any = False) -> Any:
        (rows, cols), base = codes.shape, 1 if one_based else 0
        if not (base <= row < rows + base and base <= col < cols + base):
            raise IndexError("the cell is off the board")
        if choice < 0:
            raise InputError("choice must be at least 0")
        top, left, window = types.int64(row) - base - 2, types.int64(col) - base - 2, _stack_codes()
        downs = range(max(0, -top), min(5, rows - top))
        acrosses = range(max(0, -left), min(5, cols - left))
        for i in range(25):
            window[i] = 0
        for down in downs:
            for across in acrosses:
                window[5 * down + across] = codes[top + down, left + across]
        undo = _kernel_retile(window, choice)
        for down in downs:
            for across in acrosses:
                codes[top + down, left + across] = window[5 * down + across]
        return undo

    is_board = isinstance(codes, types.Array) and (codes.ndim, codes.dtype) == (2, types.uint8)
    are_numbers = all(isinstance(kind, types.Integer) for kind in (row, col, choice))
    return checked if is_board and codes.mutable and are_numbers else None


@overload(gather)
def _compile_gather(state: Any, table: Any, out: Any) -> Any:
    if not (_is_row(state, types.uint8) and _is_row(table) and _is_row(out, types.uint8)):
        return None
    if not out.mutable:
        return None

    def direct(state: Any, table: Any, out: Any) -> Any:
        if not len(state) == len(table) == len(out):
            raise InputError("state, table and out must have the same length")
        if _overlap(table, out):
            raise InputError("out must not share memory with the table")
        before = state.copy() if _overlap(state, out) else state
        if not _kernel_gather(before.ctypes, table.ctypes, out.ctypes, len(out)):
            raise IndexError("the table points outside the state")
        return out

    def converting(state: Any, table: Any, out: Any) -> Any:
        if len(table) and (table.min() < 0 or table.max() >= len(state)):
            raise IndexError("the table points outside the state")
        if len(out) != len(state):
            raise InputError("state, table and out must have the same length")
        out[:] = gather(state.copy(), table.astype(np.uint32), np.empty(len(out), np.uint8))
        return out

    contiguous = state.layout == table.layout == out.layout == "C"
    return direct if contiguous and table.dtype == types.uint32 else converting


@register_jitable
def _overlap(first: Any, second: Any) -> Any:
    distance = np.int64(second.ctypes.data) - np.int64(first.ctypes.data)
    return -second.nbytes < distance < first.nbytes


@overload(debruijn_find)
def _compile_debruijn_find(k: Any, window: Any) -> Any:
    def checked(k: Any, window: Any) -> Any:
        if not (1 <= k <= MAX_SIZE and 1 <= len(window) <= MAX_N):
            raise InputError("k must be from 1 to 65536, and the window from 1 to 256 symbols long")
        # The margin covers rounding. It is too small to let in any k**n above 2**64.
        if len(window) * math.log2(k) > 64 + 1e-9:
            raise InputError("k**n must be at most 2**64: use DeBruijnSequence.find beyond")
        symbols = _stack_symbols()
        for i, symbol in enumerate(window):
            if not 0 <= symbol < k:
                raise InputError("a symbol of the window is not from 0 to k - 1")
            symbols[i] = symbol
        return _kernel_find(k, len(window), symbols)

    return checked if isinstance(k, types.Integer) and _is_row(window) else None


# Calls from Python take the same compiled path, so there is one set of checks.
_compiled: Callable[[Callable[..., Any]], Callable[..., Any]] = numba.njit


@_compiled
def _call_tile_id_at(
    k: int, hole_row: int, hole_col: int, row: int, col: int, one_based: bool
) -> int:
    return tile_id_at(k, hole_row, hole_col, row, col, one_based)


@_compiled
def _call_retile(codes: Array, row: int, col: int, choice: int, one_based: bool) -> int:
    return retile(codes, row, col, choice, one_based)


@_compiled
def _call_gather(state: Array, table: Array, out: Array) -> None:
    gather(state, table, out)


@_compiled
def _call_debruijn_find(k: int, window: Array) -> int:
    return debruijn_find(k, window)
