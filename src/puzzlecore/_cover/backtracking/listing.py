"""List exact covers by backtracking, from one that is known.

Backtracking alone can spend for ever under one bad choice. So whenever it goes long without a
cover, a better solver is asked about the cells that were left by that choice. It either refutes
them, or gives a cover to go on from.
"""

from collections.abc import Callable, Iterator

import numpy as np

from puzzlecore._core.arguments import Array
from puzzlecore._cover.backtracking.first_cell import Backtracker, Representatives
from puzzlecore.errors import UntileableError

# Steps without a cover before help is asked for. They take about as long as the help does.
_PATIENCE, _PATIENCE_PER_CELL = 1 << 16, 4


def batches(
    placements: Array,
    mask: Array,
    known: Array,
    group: Array | None,
    complete: Callable[[Array], Array],
) -> Iterator[Array]:
    """Yield arrays with a row of placements for each cover, or for one of each orbit of a `group`.

    `complete` returns the placements that finish some that are laid, or raises `UntileableError`.
    """
    order = _towards_the_last_cell(mask)
    numbers = order.argsort().astype(np.int32)
    rows, picks = numbers[placements], None
    search = Backtracker(rows, len(order))
    search.follow(known)
    if group is not None and len(group) > 1:
        picks = Representatives(rows, np.ascontiguousarray(numbers[group[:, order]]), known)

    while not search.is_done:
        if len(chosen := search.next_batch(_PATIENCE + _PATIENCE_PER_CELL * len(order))):
            if len(chosen := picks.among(chosen) if picks else chosen):
                yield chosen
        elif (laid := search.barren_branch()) is not None:
            try:
                search.follow(complete(laid))
            except UntileableError:
                search.abandon()


def _towards_the_last_cell(mask: Array) -> Array:
    """Order the cells so that the last of them, which change most, always form a compact patch."""
    rows, cols = np.nonzero(mask)
    distances = np.abs(rows - rows[-1:]) + np.abs(cols - cols[-1:])
    return np.lexsort((cols, -distances))
