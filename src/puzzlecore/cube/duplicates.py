"""Remove the repeats from a batch of states."""

from typing import Any, Literal, overload

import numpy as np
from numpy.typing import ArrayLike, NDArray

from puzzlecore._core.arguments import flag, integer_array
from puzzlecore._core.memory import allocate, require_memory
from puzzlecore._core.words import counted
from puzzlecore.cube._engine.explore.row_sets import BYTES_PER_ROW, RowSet
from puzzlecore.cube.state import as_batch
from puzzlecore.errors import InputError

__all__ = ["unique"]

_PIECE_BYTES = 4 << 20  # of states: a few milliseconds of work, so that Ctrl-C is prompt


@overload
def unique(states: ArrayLike, *, return_index: Literal[False] = False) -> NDArray[Any]: ...
@overload
def unique(
    states: ArrayLike, *, return_index: Literal[True]
) -> tuple[NDArray[Any], NDArray[np.intp]]: ...
def unique(
    states: ArrayLike, *, return_index: bool = False
) -> NDArray[Any] | tuple[NDArray[Any], NDArray[np.intp]]:
    """Keep the first occurrence of each state, in the order given.

    Rows are compared exactly, so a cube that is held another way is another state.

    Parameters
    ----------
    states : array_like
        Cubes, or rows of stickers with any labels of any integer type.
    return_index : bool
        Whether to say also where each first occurrence is.

    Returns
    -------
    distinct : numpy.ndarray
        A new array, of the type of `states`.
    index : numpy.ndarray
        Only with `return_index`: ascending row numbers, such that ``states[index]`` is `distinct`.

    Examples
    --------
    >>> distinct, index = unique([[5, 4], [0, 1], [5, 4], [2, 3]], return_index=True)
    >>> distinct.tolist(), index.tolist()
    ([[5, 4], [0, 1], [2, 3]], [0, 1, 3])
    """
    rows = integer_array(as_batch(states), "states")
    return_index = flag(return_index, "return_index")
    if rows.ndim != 2 or not rows.shape[1]:
        advice = ": use states.reshape(-1, 6 * n * n)" if rows.ndim > 2 else ""
        raise InputError(f"states must be rows of stickers, not of shape {rows.shape}{advice}")
    what, advice = f"comparing {counted(len(rows), 'state')}", "work in smaller batches"
    index_bytes = np.dtype(np.intp).itemsize * return_index
    require_memory(rows.nbytes + len(rows) * (BYTES_PER_ROW + index_bytes), what, advice)

    # The pages that are left over are never touched, and are given back at the end.
    distinct = allocate(rows.shape, rows.dtype, what, advice)
    index = np.empty(len(rows) if return_index else 0, np.intp)
    seen = RowSet([], distinct.view(np.uint8))
    step = max(1, _PIECE_BYTES // (rows.shape[1] * rows.itemsize))
    for first in range(0, len(rows), step):
        new = seen.add(np.ascontiguousarray(rows[first : first + step]).view(np.uint8))
        assert new is not None
        if return_index:
            index[seen.added - len(new) : seen.added] = first + new
    count = seen.added
    del seen
    distinct.resize((count, rows.shape[1]), refcheck=False)  # nothing else points into it now
    if not return_index:
        return distinct
    index.resize(count, refcheck=False)
    return distinct, index
