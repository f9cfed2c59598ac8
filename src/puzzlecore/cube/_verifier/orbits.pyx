"""Check the pieces that grow in number with the cube: its wings and centres, orbit by orbit."""

from libc.stdint cimport uint8_t, uint32_t, uint64_t

cimport puzzlecore._native.simd as simd


cdef extern from "cube/_verifier/tallies.h" nogil:
    enum: TALLY_BITS

    void tally_cells(int, const uint8_t*, size_t, size_t, uint32_t*)


cdef enum:
    # Centres are checked in squares of this side. Four squares of tallies stay near the L1 cache.
    SIDE = 64


BAND_ROWS = SIDE


def count_colours(const uint8_t[::1] stickers):
    """Return how many stickers there are of each colour from 0 to 5."""
    cdef uint64_t counts[6]
    cdef uint8_t colour
    cdef Py_ssize_t i
    with nogil:
        for colour in range(6):
            counts[colour] = 0
            for i in range(stickers.shape[0]):
                counts[colour] += stickers[i] == colour
    return counts


def first_bad_wing(const uint8_t[:, :, ::1] wings):
    """Take colours by orbit, frame and sticker. Return the first bad (orbit, frame), or None.

    A wing is bad if it has one colour twice or two opposite ones, or repeats one of its orbit.
    """
    cdef Py_ssize_t orbit, frame
    cdef uint8_t own, other
    cdef uint64_t seen, bit
    for orbit in range(wings.shape[0]):
        seen = 0
        for frame in range(24):
            own, other = wings[orbit, frame, 0], wings[orbit, frame, 1]
            bit = <uint64_t>1 << (8 * (own % 8) + other % 8)
            if own % 3 == other % 3 or seen & bit:
                return orbit, frame
            seen |= bit
    return None


cdef struct Square:
    uint32_t tallies[SIDE][SIDE]


cdef void tally_square(
    Square* square,
    const uint8_t* faces,
    size_t n,
    size_t top,
    size_t rows,
    size_t left,
    size_t cols,
    int level,
) noexcept nogil:
    cdef size_t row
    for row in range(rows):
        tally_cells(level, faces + (top + row) * n + left, n * n, cols, square.tallies[row])


def first_bad_centre(const uint8_t[:, :, ::1] faces, size_t top):
    """Check a band of BAND_ROWS rows of the top left quarter of a face, column by column.

    Returns the first (row, col) whose orbit does not hold four of each colour, or None.
    """
    cdef size_t n = faces.shape[1], rows = min(<size_t>SIDE, n // 2 - top)
    cdef size_t left = 1, cols, row, col, found_row = 0, found_col = 0
    cdef const uint8_t* cells = &faces[0, 0, 0]
    cdef int colour, level = simd.level()
    cdef uint32_t tally, four_of_each = 0
    cdef Square spun[4]  # a square of the quarter, and where each quarter turn takes it
    for colour in range(6):
        four_of_each += 4 << TALLY_BITS * colour

    with nogil:
        while left < (n + 1) // 2 and not found_col:
            cols = min(<size_t>SIDE, (n + 1) // 2 - left)
            tally_square(&spun[0], cells, n, top, rows, left, cols, level)
            tally_square(&spun[1], cells, n, left, cols, n - top - rows, rows, level)
            tally_square(&spun[2], cells, n, n - top - rows, rows, n - left - cols, cols, level)
            tally_square(&spun[3], cells, n, n - left - cols, cols, top, rows, level)
            for col in range(cols):
                for row in range(rows):
                    tally = (
                        spun[0].tallies[row][col]
                        + spun[1].tallies[col][rows - 1 - row]
                        + spun[2].tallies[rows - 1 - row][cols - 1 - col]
                        + spun[3].tallies[cols - 1 - col][row]
                    )
                    if tally != four_of_each and not found_col:
                        found_row, found_col = top + row, left + col
            left += cols
    return (found_row, found_col) if found_col else None
