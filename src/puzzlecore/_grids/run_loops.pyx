"""The two loops over runs of cells that NumPy has no call for."""

from libc.stdint cimport int64_t, uint8_t, uint32_t
from libc.string cimport memcpy

import numpy as np

from puzzlecore._native.union_find cimport find, unite

ctypedef fused value_t:
    uint8_t
    uint32_t


def roots(Py_ssize_t count, const int64_t[:] ones, const int64_t[:] others):
    """Join ``ones[i]`` to ``others[i]``. Return for each of `count` members its set's lowest."""
    result = np.arange(count, dtype=np.intp)
    cdef Py_ssize_t[::1] forest = result
    cdef Py_ssize_t i
    with nogil:
        for i in range(ones.shape[0]):
            unite(&forest[0], <Py_ssize_t>ones[i], <Py_ssize_t>others[i])
        for i in range(count):
            forest[i] = find(&forest[0], i)
    return result


def copy_runs(
    const value_t[::1] source,
    const int64_t[:] starts,
    value_t[::1] target,
    const int64_t[:] to,
    const int64_t[:] lengths,
):
    """Copy ``lengths[i]`` values from ``source[starts[i]:]`` to ``target[to[i]:]``."""
    cdef Py_ssize_t i
    with nogil:
        for i in range(lengths.shape[0]):
            memcpy(&target[to[i]], &source[starts[i]], lengths[i] * sizeof(value_t))
