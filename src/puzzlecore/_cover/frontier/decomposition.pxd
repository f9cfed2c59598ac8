cimport cython
from libc.stdint cimport int32_t, uint64_t


cdef struct Step:
    # The elimination of one cell. Its moves run up to the next step's `first_move`.
    int32_t cell, children, first_move
    unsigned char bit  # the cell's, in a state
    unsigned char width  # the bits that a state may have afterwards


cdef struct Move:
    uint64_t bits  # of the placement's cells
    int32_t placement


@cython.final
cdef class Decomposition:
    cdef Step* steps  # in postorder, one component after another
    cdef Move* moves
    cdef int32_t[::1] first_steps  # of each component, and after the last
    cdef readonly Py_ssize_t placement_count
    cdef readonly int state_bits  # that any step uses
    cdef readonly object components, estimates
