cimport cython
from libc.stdint cimport uint16_t

from puzzlecore._native.support cimport Vector
from puzzlecore.tromino._search.board cimport Board


cdef enum:
    # Cells a side. Both planes of a district and its part of the order fit in any L2 cache.
    DISTRICT = 128


cdef struct Queue:
    # Of districts, each with the cells that wait there. Those are linked in `Order.waiting`.
    Vector districts
    Py_ssize_t front
    Py_ssize_t* first_entry  # for each district; 0 if it is not in the queue
    Py_ssize_t* last_entry


@cython.final
cdef class Order:
    cdef Board board
    cdef Py_ssize_t across, district_count
    cdef uint16_t* spots  # the cells in order, each as row * DISTRICT + column within its district
    cdef uint16_t* weakly_linked
    cdef readonly Py_ssize_t length
    cdef Vector visit_districts, visit_starts
    cdef Vector waiting  # pairs: a spot, and the index of the next entry
    cdef Queue strong, weak
    cdef object arrays
    cdef readonly Py_ssize_t surplus
    cdef Py_ssize_t surplus_start, surplus_length

    cdef Py_ssize_t first_cell(self, Py_ssize_t district) noexcept nogil
    cdef int enqueue(self, Queue* queue, Py_ssize_t district, int spot) except -1 nogil
    cdef int begin_visit(self, Py_ssize_t district) except -1 nogil
    cdef int expand(self, Py_ssize_t district, Py_ssize_t head) except -1 nogil
    cdef int cross_borders(
        self, Py_ssize_t district, int spot, Py_ssize_t cell, int links
    ) except -1 nogil
    cdef int visit_next(self, Queue* queue) except -1 nogil
    cdef int finish_component(self) except -1 nogil
    cdef int start_from(self, Py_ssize_t district, bint secondary) except -1 nogil


cdef inline Py_ssize_t to_spot(Py_ssize_t stride, size_t spot) noexcept nogil:
    """How far a cell is from the first of its district."""
    return spot // DISTRICT * stride + spot % DISTRICT
