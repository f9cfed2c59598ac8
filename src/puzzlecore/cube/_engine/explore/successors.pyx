"""Turn random numbers into walks, in which each move is one that may follow the last."""

from libc.stdint cimport uint32_t, uint64_t


def follow(
    uint32_t[::1] draws,
    const uint32_t[:, ::1] successors,
    const uint32_t[::1] counts,
    uint64_t depth,
    uint64_t made,
    uint32_t last,
):
    """Replace each draw of 32 random bits by a move. The walks lie end to end, `depth` moves each.

    The first ``counts[m]`` of ``successors[m]`` may follow move m, and the last row may begin a
    walk. The first walk has `made` moves already, of which `last` was the last.
    """
    cdef Py_ssize_t i
    with nogil:
        for i in range(draws.shape[0]):
            if made == 0:
                last = successors.shape[0] - 1
            draws[i] = last = successors[last, <uint64_t>draws[i] * counts[last] >> 32]
            made = made + 1 if made + 1 < depth else 0
