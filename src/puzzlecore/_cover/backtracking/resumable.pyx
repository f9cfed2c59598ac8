"""How a backtracking search is driven: a piece at a time, for threads, progress and Ctrl-C."""

from libc.stdint cimport int32_t, int64_t

import numpy as np


cdef class Resumable:
    """A search that pauses when its *work* is spent. A solution is a row of placement numbers."""

    def start(self, prefix):
        """Search anew, below some placements that fit together."""
        raise NotImplementedError

    def branches(self):
        """Just after `start`, return the placements that the search would try first."""
        raise NotImplementedError

    cdef bint find_solution(self) noexcept nogil:
        """Go on until `chosen` is a solution, no work is left, or the search `is_done`."""

    def count(self, int64_t work):
        """Go on for so much work, and count the solutions."""
        cdef int64_t count = 0
        self.work_left = work
        with nogil:
            while self.find_solution():
                count += 1
        return count

    def next_batch(self, int64_t work, Py_ssize_t most):
        """Go on for so much work, or to so many solutions, and return them padded with -1."""
        cdef int32_t[:, ::1] batch = np.empty((most, len(self.chosen)), np.int32)
        cdef Py_ssize_t count = 0, i
        self.work_left = work
        with nogil:
            while count < most and self.find_solution():
                for i in range(self.chosen.shape[0]):
                    batch[count, i] = self.chosen[i] if i < self.depth else -1
                count += 1
        return batch.base[:count]
