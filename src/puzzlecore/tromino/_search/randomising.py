"""Make what a seeded search has found fair, or close to it."""

import numpy as np

from puzzlecore._core.arguments import Array
from puzzlecore._grids.footprints import Bitmap
from puzzlecore.tromino._search import thin
from puzzlecore.tromino._search.sweep.stages import Settings
from puzzlecore.tromino._shuffle.sweeps import shuffled

_SWEEPS = 64
_LARGEST_SHUFFLED = 1 << 20  # cells of the board, which take a second
_LARGEST_SAMPLED = 1 << 16  # cells of the region
_STATES, _STATES_PER_CELL = 1 << 20, 1 << 9  # that sampling may take


def randomised(codes: Array, settings: Settings) -> Array:
    """Shuffle, and draw thin components afresh: there steps often cannot reach every tiling."""
    if not settings.seed or codes.size > _LARGEST_SHUFFLED:
        return codes
    codes = shuffled(codes, _SWEEPS, settings.seed, settings.threads)
    cells = Bitmap.of(codes)
    most = _STATES + _STATES_PER_CELL * cells.area
    if cells.area <= _LARGEST_SAMPLED and (found := thin.planned(cells, most)):
        estimates = found.plan.estimates
        order = estimates.argsort(kind="stable")
        is_cheap = np.empty(len(order), bool)
        is_cheap[order] = np.cumsum(estimates[order]) <= most
        drawn, _ = found.sample(settings.seed, is_cheap, thin.MEMORY)
        np.copyto(codes, drawn, where=drawn != 0)
    return codes
