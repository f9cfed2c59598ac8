cimport cython
from libc.stdint cimport int32_t, uint64_t

from puzzlecore._native.support cimport Buffer, Vector
from puzzlecore.tromino._search.sweep.links cimport Links


cdef enum:
    DISTRICT = 16  # squares a side. A district's cells and their placements fit in any L2 cache.


cdef struct Flood:
    # Some cells of a square, which are in order of their distance from the seeds.
    uint64_t seeds, cells
    int32_t square


cdef struct Queue:
    # Of districts, each with a list of the squares in which cells wait.
    Vector districts
    Py_ssize_t front
    int32_t* first  # for each district
    int32_t* last


@cython.final
cdef class Order:
    cdef Links links
    cdef int32_t cols
    cdef Py_ssize_t across, district_count
    cdef Buffer floods
    cdef Py_ssize_t flood_count
    cdef Vector visit_districts, visit_starts
    cdef Queue queues[2]
    cdef object list_ends
    cdef readonly Py_ssize_t length, surplus
    cdef Py_ssize_t surplus_area, surplus_start, surplus_stop

    cdef int start_from_secondary_cells(self) except -1 nogil
    cdef int start_components(self, int depth, uint64_t seed) except -1 nogil
    cdef int order_component(self, int32_t index, uint64_t root) except -1 nogil
    cdef int finish_component(self) except -1 nogil
    cdef int visit_weakly(self, Py_ssize_t district) except -1 nogil
    cdef int visit(self, Py_ssize_t district) except -1 nogil
    cdef int flood(self, int32_t index) except -1 nogil
    cdef int enqueue_beyond(self, int32_t index, uint64_t cells) except -1 nogil
    cdef int enqueue(self, int32_t index, uint64_t cells) except -1 nogil
    cdef int list_square(self, int kind, int32_t index) except -1 nogil
