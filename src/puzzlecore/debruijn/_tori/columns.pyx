"""Write a grid whose columns, or else whose rows, are all one cycle, each with its own rotation.

Looking up each cell would cost a load per cell. So a column's next several symbols are loaded at
once, packed in 32 bits, and each row is then a shift and a mask, which the compiler vectorises.
"""

from libc.stdint cimport uint8_t, uint16_t, uint32_t


ctypedef fused symbol_t:
    uint8_t
    uint16_t


cdef enum:
    COLUMNS = 4096  # at a time: their packed symbols stay in L1, and a row of them fills a page


def add_up(const uint16_t[::1] steps, uint32_t first, uint32_t period, uint16_t[::1] out):
    """Write `first` and the running sums after it, modulo the period."""
    cdef Py_ssize_t i
    with nogil:
        for i in range(out.shape[0]):
            out[i] = first
            first += steps[i]
            first = min(first, first - period)  # the difference wraps round if it is not wanted


def fill_columns(
    symbol_t[:, :] out, const uint16_t[::1] shifts, const uint32_t[::1] packed, size_t top, int bits
):
    """Write cycle[top + i + shifts[j]] to each cell (i, j). Rows must be contiguous.

    `packed[p]` holds the symbols from p on, the first in the lowest bits, for two whole turns.
    """
    cdef uint32_t ahead[COLUMNS]
    cdef const uint32_t* rotated
    cdef symbol_t* row
    cdef uint32_t mask = (1 << bits) - 1
    cdef size_t i, j, width, left = 0, period = packed.shape[0] // 2
    cdef int shift, rows_per_load = 32 // bits
    with nogil:
        while left < <size_t>out.shape[1]:
            width = min(<size_t>COLUMNS, out.shape[1] - left)
            for i in range(<size_t>out.shape[0]):
                shift = i % rows_per_load * bits
                if shift == 0:
                    rotated = &packed[(top + i) % period]
                    for j in range(width):
                        ahead[j] = rotated[shifts[left + j]]
                row = &out[i, left]
                for j in range(width):
                    row[j] = ahead[j] >> shift & mask
            left += width


def fill_rows(symbol_t[:, ::1] out, const uint16_t[::1] shifts, const symbol_t[::1] cycle):
    """Write cycle[shifts[i] + j] to each cell (i, j). The cycle comes repeated far enough."""
    cdef Py_ssize_t i, j, width = out.shape[1]
    cdef const symbol_t* rotated
    cdef symbol_t* row
    with nogil:
        for i in range(out.shape[0]):
            row, rotated = &out[i, 0], &cycle[shifts[i]]
            for j in range(width):
                row[j] = rotated[j]
