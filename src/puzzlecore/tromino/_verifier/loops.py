"""The loops of the verifiers. They know what a tromino is, and nothing of how boards are made.

Blocks are flattened, so that a cell's neighbours are shifted views of one array. A loop that
stops at the shortest of its views lets the compiler prove its bounds checks, and vectorise.
"""

import numpy as np

from puzzlecore._core.arguments import Array
from puzzlecore._numba import verifier

# What a cell is. The first three are its number of edge neighbours in its own group.
LONE, END, ELBOW, FAULT = 0, 1, 2, 3


@verifier
def _compare(left: Array, right: Array, equal: Array) -> None:
    for i in range(min(len(left), len(right), len(equal))):
        equal[i] = left[i] == right[i]


@verifier
def _weigh(before: Array, after: Array, weights: Array) -> None:
    """Count a cell's links along one axis. Two in a line weigh more than any L allows."""
    for i in range(min(len(before), len(after), len(weights))):
        weights[i] += before[i] + after[i] + (before[i] & after[i])


@verifier
def _judge(weights: Array, neighbours: Array, linked: Array, marks: Array) -> None:
    for i in range(min(len(weights), len(neighbours), len(linked), len(marks))):
        broken = linked[i] & np.uint8(np.uint8(weights[i] + neighbours[i]) != END + ELBOW)
        marks[i] = max(marks[i], np.uint8(broken * FAULT))


def mark_labels(block: Array) -> Array:
    """Say what each cell is. Cells within two of a cut edge of the block may be misjudged.

    Call two edge neighbours with equal labels linked. The groups are all Ls and lone cells
    exactly when every link joins a cell with one link to a cell with two at a right angle.
    """
    cells, width = block.reshape(-1), block.shape[1]
    weights = np.zeros(cells.size, np.uint8)
    links = {step: np.zeros(cells.size + step, np.uint8) for step in {1, width}}
    for step, linked in links.items():  # linked[i] joins cell i - step to cell i
        _compare(cells, cells[step:], linked[step:])
        if step != width:
            linked[::width] = 0  # a row's first cell does not touch the last of the row above
        _weigh(linked, linked[step:], weights)
    marks = weights.copy()
    for step, linked in links.items():
        _judge(weights, weights[step:], linked[step:], marks)
        _judge(weights[step:], weights, linked[step:], marks[step:])
    return marks.reshape(block.shape)


@verifier
def _find_mates(codes: Array, before: Array, after: Array, bit: int, marks: Array) -> None:
    """Check that the other cell of the 2x2 box along one axis is missing, or in the same tile."""
    flip = np.uint8(bit)
    for i in range(min(len(codes), len(before), len(after), len(marks))):
        code, earlier, later = codes[i], before[i], after[i]
        to_missing = np.uint8(np.uint8(code >> 2) ^ np.uint8(code & 3))
        mate = earlier if np.uint8(code & flip) else later
        alone = (to_missing != flip) & (mate != np.uint8(code ^ flip))
        broken = alone | (to_missing == 0) | (to_missing > 3)
        marks[i] = max(marks[i], np.uint8((code != 0) * (END + broken * (FAULT - END))))


def mark_codes(block: Array) -> Array:
    """Say which codes are the hole, a part of a tile, or a fault. Cut edges may be misjudged."""
    padded = np.pad(block, 1)
    codes, width = padded.reshape(-1), padded.shape[1]
    marks = np.zeros(codes.size, np.uint8)
    for bit, step in (1, 1), (2, width):
        _find_mates(codes[step:], codes, codes[2 * step :], bit, marks[step:])
    return marks.reshape(padded.shape)[1:-1, 1:-1]


@verifier
def elbow_labels(block: Array, marks: Array, top: int, bottom: int, left: int, right: int) -> Array:
    """Return one label per tile whose elbow is in the given part, in reading order."""
    labels = np.empty(block.size // 3 + 2, block.dtype)
    found = np.uint64(0)
    for row in range(top, bottom):
        cells, kinds = block[row, left:right], marks[row, left:right]
        for i in range(min(len(cells), len(kinds))):
            labels[found] = cells[i]  # kept only if the count moves on: there is no branch
            found += np.uint64(kinds[i] == ELBOW)
    return labels[:found]


@verifier
def claim_ids(ids: Array, seen: Array, tile_count: int) -> int:
    """Set a bit per id. Return the index of the first that is taken or out of range, or -1."""
    for i in range(len(ids)):
        index = np.uint64(ids[i]) - np.uint64(1)
        byte, bit = index >> np.uint64(3), np.uint8(1 << (index & np.uint64(7)))
        if index >= np.uint64(tile_count) or seen[byte] & bit:
            return i
        seen[byte] |= bit
    return -1
