"""Count a region's tilings up to its rotations and reflections."""

import math
from functools import cache, partial

from puzzlecore._core.memory import require_memory
from puzzlecore._cover import planning, symmetry
from puzzlecore._grids.footprints import Footprint
from puzzlecore._grids.shapes import box_shape
from puzzlecore.errors import TooLargeError
from puzzlecore.tromino._layouts.tileable import why_untileable
from puzzlecore.tromino._search import answers
from puzzlecore.tromino._search.count.frontier import MAX_WIDTH
from puzzlecore.tromino._search.placements import Placements

_BYTES_PER_BOX_CELL = 10


def count(cells: Footprint, threads: int) -> int:
    if cells.area % 3 or (cells.gap_count <= 1 and why_untileable(cells.shape, cells.first_gap())):
        return 0
    bounds, count_all = cells.bounds(), cache(partial(answers.count, cells, threads))
    rows, cols = shape = box_shape(bounds)
    if min(shape) > MAX_WIDTH and not count_all():  # which refuses sooner than planning would
        return 0
    what, advice = f"counting the distinct tilings of {cells.area} cells", "choose fewer"
    if cells.area > planning.MAX_CELLS:
        raise TooLargeError(f"{what} is past the limit of {planning.MAX_CELLS}: {advice}")
    needed = planning.BYTES_PER_CELL * cells.area + _BYTES_PER_BOX_CELL * math.prod(shape)
    require_memory(needed, what, advice)
    mask = cells[bounds].T if cols > rows else cells[bounds]
    return symmetry.count_distinct(Placements(mask).rows, mask, count_all)
