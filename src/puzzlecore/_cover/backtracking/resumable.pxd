from libc.stdint cimport int32_t, int64_t


cdef class Resumable:
    cdef readonly bint is_done
    cdef int32_t[::1] chosen  # as long as the longest solution
    cdef Py_ssize_t depth  # placements chosen
    cdef int64_t work_left

    cdef bint find_solution(self) noexcept nogil
