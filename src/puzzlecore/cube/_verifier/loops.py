"""The loops of the verifier over the pieces that grow in number with the cube."""

import numpy as np

from puzzlecore._core.arguments import Array
from puzzlecore._numba import verifier


@verifier
def count_colours(faces: Array) -> Array:
    counts = np.zeros(6, np.int64)
    for colour in faces.flat:
        counts[colour] += 1
    return counts


@verifier
def sticker(faces: Array, frame: int, row: int, col: int) -> int:
    """Read face ``frame // 4`` while it is held ``frame % 4`` quarter turns anticlockwise."""
    for _ in range(frame % 4):
        row, col = col, faces.shape[1] - 1 - row
    return int(faces[frame // 4, row, col])


@verifier
def first_bad_wing(faces: Array, across: Array) -> tuple[int, int]:
    """Return the column and frame of a wing that is no real piece or a second copy, or -1s."""
    n = faces.shape[1]
    for col in range(1, n // 2):
        seen = np.zeros((6, 6), np.bool_)
        for frame in range(24):
            own, other = (
                sticker(faces, frame, 0, col),
                sticker(faces, across[frame], 0, n - 1 - col),
            )
            if own % 3 == other % 3 or seen[own, other]:
                return col, frame
            seen[own, other] = True
    return -1, -1


@verifier
def first_bad_centre(faces: Array, top: int, bottom: int) -> tuple[int, int]:
    """Return a centre in these rows whose 24 places lack four of each colour, or -1s."""
    last = faces.shape[1] - 1
    for col in range(1, last // 2 + 1):  # down a few rows, so that all four reads stay in cache
        for row in range(top, bottom):
            tally = 0  # a byte for each colour
            for face in range(6):
                tally += 1 << 8 * faces[face, row, col]
                tally += 1 << 8 * faces[face, col, last - row]
                tally += 1 << 8 * faces[face, last - row, last - col]
                tally += 1 << 8 * faces[face, last - col, row]
            if tally != 0x040404040404:
                return row, col
    return -1, -1
