"""The ids or the codes of a tiling, as a lazy array, and the cells of its tiles."""

from collections.abc import Callable
from typing import Any, Protocol

import numpy as np

from puzzlecore._core.arguments import Array
from puzzlecore._core.slicing import Ranges
from puzzlecore._core.words import with_article
from puzzlecore._grids.shapes import Cell, board_name
from puzzlecore.lazy import LazyArray

_CORNERS = np.array([(0, 0), (0, 1), (1, 0), (1, 1)], np.int64)
# By a cell's code, the steps from it to the three cells of its tile.
_STEPS = np.array([np.delete(_CORNERS, code // 4, 0) - _CORNERS[code % 4] for code in range(16)])


class AnyLayout(Protocol):
    """What each kernel in `_layouts` offers."""

    def locate(self, row: int, col: int) -> tuple[int, int]: ...
    def cell_of(self, id: int) -> Cell: ...
    def fill(self, out: Array, top: int, left: int, streaming: bool) -> None: ...
    def sample(self, out: Array, top: int, left: int, row_step: int, col_step: int) -> None: ...


class Shaped(Protocol):
    @property
    def shape(self) -> Cell: ...


class Cells(LazyArray):
    """The attribute `name` of a tiling. The kernels tell ids from codes by the dtype."""

    def __init__(
        self,
        tiling: Shaped,
        name: str,
        dtype: np.dtype[Any],
        layout: AnyLayout,
        recipe_of: Callable[[str], dict[str, Any]],
    ) -> None:
        self._tiling, self._name, self._layout, self._recipe_of = tiling, name, layout, recipe_of
        self.shape, self.dtype = tiling.shape, dtype

    def __str__(self) -> str:
        return f"{with_article(board_name(self._tiling.shape))} board of {self._name}"

    def __reduce__(self) -> tuple[Any, ...]:
        return getattr, (self._tiling, self._name)

    def __setstate__(self, old: dict[str, Any]) -> None:
        from puzzlecore import _old_pickles  # only those have a state

        _old_pickles.restore_cells(self, old)

    def _recipe(self) -> dict[str, Any]:
        return self._recipe_of(self._name)

    def _fill(self, out: Array, origin: list[int], streaming: bool) -> None:
        self._layout.fill(out, origin[0], origin[1], streaming)

    def _sample(self, out: Array, ranges: Ranges) -> None:
        # The step of an axis with one index is never taken, and may be too large for C.
        steps = (axis.step if len(axis) > 1 else 0 for axis in ranges)
        self._layout.sample(out, ranges[0].start, ranges[1].start, *steps)


def cells_of_tiles(ids: Array, codes: Array, origin: Cell) -> Array:
    """List the cells of each tile that touches a window, whose first cell is at `origin`."""
    # A tile begins in the window, at the top left of its box or beside it, or crosses an edge.
    may_be_first = (codes & 3 == 0) | (codes == 1)
    may_be_first[0] = may_be_first[:, 0] = may_be_first[:, -1] = True
    places = np.flatnonzero(may_be_first & (codes != 0))
    places = places[np.unique(ids.take(places), return_index=True)[1]]
    found, (rows, cols) = codes.take(places), np.divmod(places, codes.shape[1])
    cells: Array = (_STEPS + origin).take(found, axis=0)
    for cell in range(3):
        cells[:, cell, 0] += rows
        cells[:, cell, 1] += cols
    return cells
