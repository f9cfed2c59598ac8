from libc.stdint cimport uint64_t

from puzzlecore.tromino._search.board cimport Board


cdef enum:
    SATISFIABLE
    UNSATISFIABLE
    UNKNOWN


cdef int retile_by_cdcl(
    Board board, Py_ssize_t cell, Py_ssize_t radius, Py_ssize_t conflicts, uint64_t seed,
    Py_ssize_t* work,
) except -1 nogil
