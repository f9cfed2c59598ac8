"""Apply the transfer matrix of a narrow board, one box at a time: a broken-profile recurrence.

With w columns, only w + 1 cells along the *frontier* are covered by some partial tilings and not
by others. A *state* has a bit for each, set if it is covered or outside the region, and `counts`
has an entry for each state. Before the box in column c, bits 0..c are the lower row's cells up to
the box, and the higher bits are the upper row's from the box on.

A row takes w *steps*: one for each box, and one that moves the frontier down. `inside` must have an
empty row after the region's last.
"""

from libc.math cimport frexp, ldexp
from libc.stdint cimport uint8_t, uint64_t

cimport puzzlecore._native.simd as simd


cdef extern from "tromino/_search/count/boxes.h" nogil:
    void count_box(int, uint64_t*, size_t, size_t, bint, uint64_t)
    void weigh_box(int, double*, size_t, size_t, bint)


ctypedef fused number_t:
    uint64_t
    double

# A weight that is not zero is kept above this, so that weights never count too few.
FLOOR = 2.0**-900
cdef double LEAST = FLOOR
cdef double RESCALED_FROM = 2.0**64


cdef inline void next_row(number_t* counts, size_t size, bint is_inside) noexcept nogil:
    """Keep the states in which the upper row is finished, and add the first cell of a new one."""
    cdef size_t state, half = size // 2
    cdef number_t kept
    for state in range(half):
        kept = counts[half + state]
        counts[2 * state] = kept if is_inside else 0
        counts[2 * state + 1] = 0 if is_inside else kept


cdef inline int rescale(double* counts, size_t size) noexcept nogil:
    """Divide large weights by a power of two, and return its exponent."""
    cdef size_t state
    cdef bint is_large = False
    cdef double largest = 0, factor
    cdef int exponent
    for state in range(size):
        is_large |= counts[state] >= RESCALED_FROM
    if not is_large:
        return 0
    for state in range(size):
        largest = max(largest, counts[state])
    frexp(largest, &exponent)
    factor = ldexp(1, -exponent)
    for state in range(size):
        counts[state] = max(counts[state] * factor, LEAST) if counts[state] else 0
    return exponent


def count_steps(
    uint64_t[::1] counts, const uint8_t[:, ::1] inside, size_t first, size_t stop, uint64_t modulus
):
    """Take some steps, modulo a number below 2**63."""
    cdef size_t step, row, col, width = inside.shape[1], size = counts.shape[0]
    cdef int level = simd.level()
    with nogil:
        for step in range(first, stop):
            row, col = step // width, step % width
            if col == width - 1:
                next_row(&counts[0], size, inside[row + 2, 0])
            else:
                count_box(level, &counts[0], size, 1 << col, inside[row + 1, col + 1], modulus)


def weigh_steps(double[::1] counts, const uint8_t[:, ::1] inside, size_t first, size_t stop):
    """Take some steps in floating point. Return the bits by which `counts` has been scaled down."""
    cdef size_t step, row, col, width = inside.shape[1], size = counts.shape[0], bits = 0
    cdef int level = simd.level()
    with nogil:
        for step in range(first, stop):
            row, col = step // width, step % width
            if col == width - 1:
                next_row(&counts[0], size, inside[row + 2, 0])
                bits += rescale(&counts[0], size)
            else:
                weigh_box(level, &counts[0], size, 1 << col, inside[row + 1, col + 1])
    return bits
