"""The rotations and reflections that take a set of cells to itself, wherever it lies."""

import numpy as np

from puzzlecore._core.arguments import Array


def symmetries(mask: Array) -> Array:
    """Return a row for each symmetry, which has each cell's image. The identity is the first.

    Cells are numbered in reading order. On a line of cells, two symmetries may have equal rows.

    >>> symmetries(np.array([[0, 1, 1], [0, 1, 0]], bool)).tolist()
    [[0, 1, 2], [0, 2, 1]]
    """
    numbers = np.full(mask.shape, -1, np.int32)
    numbers[mask] = np.arange(np.count_nonzero(mask))
    if mask.any():
        rows, cols = np.flatnonzero(mask.any(axis=1)), np.flatnonzero(mask.any(axis=0))
        numbers = numbers[rows[0] : rows[-1] + 1, cols[0] : cols[-1] + 1]
    inside = numbers >= 0
    images = (np.rot90(side, turns) for side in (numbers, numbers.T) for turns in range(4))
    return np.stack([image[inside] for image in images if np.array_equal(image >= 0, inside)])
