from libc.stdint cimport uint8_t, uint16_t, uint32_t, uint64_t
from libc.string cimport memcpy

# A board of uint8 holds codes; the wider types hold ids.
ctypedef fused cell_t:
    uint8_t
    uint32_t
    uint64_t


cdef struct Label:
    uint64_t id
    uint8_t code


cdef class Layout:
    cdef Label label_at(self, uint64_t row, uint64_t col) noexcept nogil


cdef inline void put_label(cell_t* cell, Label label) noexcept nogil:
    if cell_t is uint8_t:
        cell[0] = label.code
    else:
        cell[0] = <cell_t>label.id


cdef inline void put_run(
    cell_t* cells, const uint16_t* ids, const uint8_t* codes, size_t count, uint64_t offset
) noexcept nogil:
    """Write a run of a pattern: its codes as they are, or its ids plus `offset`."""
    cdef size_t i
    if cell_t is uint8_t:
        memcpy(cells, codes, count)
    else:
        for i in range(count):
            cells[i] = ids[i] + <cell_t>offset
