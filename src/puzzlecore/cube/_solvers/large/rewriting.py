"""Write the same solution in single layers, or in wide turns. Turns are rows of `Turn`.

A same-axis block turns *bands* of layers, each by some amount. Adding one amount to them all only
rotates the cube. So each block may be given any rotation, if the later turns are renamed to suit.
"""

from typing import NamedTuple

import numpy as np

from puzzlecore._core.arguments import Array
from puzzlecore.cube._geometry import carried
from puzzlecore.cube._solvers.large.turns import packed


class _Bands(NamedTuple):
    """Every layer of every block, in order. All but `axes` have an item for each band."""

    axes: Array
    block: Array
    first: Array
    last: Array
    amount: Array


def fewest_layers(turns: Array, n: int) -> Array:
    """Return packed turns of single layers. In each block, as many as possible stay still."""
    axes, block, first, last, amount = _bands(turns, n)
    layers = np.bincount(4 * block + amount, last - first + 1, 4 * len(axes))
    rotations = layers.reshape(-1, 4).argmax(axis=1)
    turns = np.column_stack([axes[block], first, last, (amount - rotations[block]) % 4])
    axis, first, last, quarters = _without_rotations(turns, block, axes, rotations, n).T
    widths = last - first + 1
    offsets = np.arange(widths.sum()) - (widths.cumsum() - widths).repeat(widths)
    singles: Array = packed(axis, first, quarters).repeat(widths) + packed(0, offsets, 0)
    return singles.astype(np.uint32)


def outer_blocks(turns: Array, n: int) -> Array:
    """Return a face or wide turn for each plane that a block shears. The middle stays still."""
    axes, block, first, last, amount = _bands(turns, n)
    rotations = amount[(first <= n // 2) & (n // 2 <= last)]
    shear = np.diff(amount, prepend=0) * (first > 0)
    near = np.column_stack([axes[block], 0 * first, first - 1, -shear % 4])
    far = np.column_stack([axes[block], first, 0 * first + n - 1, shear % 4])
    turns = np.where(first[:, None] <= n // 2, near, far)
    return _without_rotations(turns, block, axes, rotations, n)


def _bands(turns: Array, n: int) -> _Bands:
    axis, first, last, quarters = turns.T
    starts_block = np.diff(axis, prepend=-1) != 0
    # Numbered through all the blocks, the last plane of one is the first plane of the next.
    offsets, end = n * (starts_block.cumsum() - 1), n * starts_block.sum()
    planes = np.concatenate([offsets + first, offsets + last + 1, np.arange(0, end + 1, n)])
    planes, index = np.unique(planes, return_inverse=True)
    shears = np.bincount(index[: 2 * len(turns)], np.append(quarters, -quarters), len(planes))
    block, first = np.divmod(planes[:-1], n)
    amount = shears.cumsum()[:-1].astype(np.int64) % 4
    return _Bands(axis[starts_block], block, first, first + np.diff(planes) - 1, amount)


def _without_rotations(turns: Array, block: Array, axes: Array, rotations: Array, n: int) -> Array:
    """Rename turns for a cube that is spared each block's rotation, and drop the idle ones."""
    rotating = np.flatnonzero(rotations)
    holds = [tuple(range(6))]  # for each face of the rotated cube, the real face
    for axis, quarters in zip(axes[rotating].tolist(), rotations[rotating].tolist(), strict=True):
        holds.append(tuple(holds[-1][carried(face, axis, -quarters)] for face in range(6)))
    turns, block = turns[turns[:, 3] > 0], block[turns[:, 3] > 0]
    turns[:, 0] = np.array(holds)[np.searchsorted(rotating, block), turns[:, 0]]
    face, first, last, quarters = turns[is_far := turns[:, 0] >= 3].T
    turns[is_far] = np.column_stack([face - 3, n - 1 - last, n - 1 - first, 4 - quarters])
    return turns
