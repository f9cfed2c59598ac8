"""Choose for each component the order of elimination that promises the least work."""

from collections.abc import Iterator

import numpy as np

from puzzlecore._core.arguments import Array
from puzzlecore._core.memory import fits_in_memory
from puzzlecore._cover.frontier.decomposition import Decomposition, EliminationTree, components_of
from puzzlecore._cover.frontier.orders import Graph

MAX_CELLS = 1 << 24  # so that 32 bits can number the cells of all placements
BYTES_PER_CELL = 1200  # at most, for tiles of three cells; a thin region takes a third of that

_GOOD_ENOUGH = 100  # states for each cell, which cost no more than another order would


def fits(cell_count: int) -> bool:
    return cell_count <= MAX_CELLS and fits_in_memory(BYTES_PER_CELL * cell_count)


def decompose(placements: Array, rows: Array, cols: Array) -> Decomposition:
    """Take the row and the column of each cell. The cells must be in reading order."""
    components = components_of(len(rows), placements)
    best = np.full(components.max(initial=-1) + 1, np.inf)
    ranks = np.arange(len(rows))
    # Large tiles reach few of the states of a straight frontier, and more of a crooked one's.
    handicap = 16.0 ** min(max(0, placements.shape[1] - 3), 3)
    for number, order in enumerate(_orders(placements, rows, cols)):
        tree = EliminationTree(placements, components, order)
        estimates = tree.estimates * (handicap if number >= 2 else 1)
        is_better = estimates < best
        is_best, best = (estimates <= best).all(), np.minimum(best, estimates)
        taken = np.flatnonzero(is_better[components[order]])
        ranks[order[taken]] = taken
        if best.sum() <= _GOOD_ENOUGH * len(rows):
            break
    if not is_best:
        tree = EliminationTree(placements, components, _sorting(ranks))
    return Decomposition(tree)


def _orders(placements: Array, rows: Array, cols: Array) -> Iterator[Array]:
    yield np.arange(len(rows), dtype=np.int32)
    yield _sorting(cols)
    graph = Graph(len(rows), placements)
    yield graph.reverse_cuthill_mckee()
    yield graph.minimum_degree()


def _sorting(keys: Array) -> Array:
    return np.argsort(keys, kind="stable").astype(np.int32)
