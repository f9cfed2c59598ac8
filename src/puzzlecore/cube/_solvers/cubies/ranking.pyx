"""Tabulate what moves and symmetries do to the coordinates of ranks.pxd."""

from libc.stdint cimport uint8_t, uint16_t, uint32_t

import numpy as np

from puzzlecore.cube._solvers.cubies.group cimport CORNERS, E_SLICE, PIECES, STICKERS, piece_of
from puzzlecore.cube._solvers.cubies.ranks cimport (
    Lehmer, add_piece, flip_of, no_pieces, twist_of, ud_slice_of
)


cpdef enum Aspect:
    TWIST
    FLIP
    UD_SLICE
    CORNER_PERM
    EDGE_PERM
    SLICE_PERM


cdef inline uint32_t perm_of_product(
    const uint8_t* before, const uint8_t* cube, const uint8_t* after, int count
) noexcept nogil:
    cdef Lehmer code = no_pieces()
    cdef int place
    for place in range(count):
        add_piece(&code, place, piece_of(before[cube[after[place]]]))
    return code.rank


cdef inline uint32_t coordinate(
    Aspect aspect, const uint8_t* before, const uint8_t* cube, const uint8_t* after
) noexcept nogil:
    """Return a coordinate of the product of three permutations."""
    cdef uint8_t cubies[PIECES]
    cdef int place
    if aspect == CORNER_PERM:
        return perm_of_product(before, cube, after, CORNERS)
    if aspect == EDGE_PERM:
        return perm_of_product(before, cube, after + CORNERS, E_SLICE - CORNERS)
    if aspect == SLICE_PERM:
        return perm_of_product(before, cube, after + E_SLICE, PIECES - E_SLICE)
    for place in range(PIECES):
        cubies[place] = before[cube[after[place]]]
    if aspect == TWIST:
        return twist_of(cubies)
    return flip_of(cubies) if aspect == FLIP else ud_slice_of(cubies)


cdef inline void multiply(const uint8_t* cube, const uint8_t* after, uint8_t* out) noexcept nogil:
    cdef int place
    for place in range(STICKERS):
        out[place] = cube[after[place]]


def examples(Aspect aspect, const uint8_t[:, ::1] generators, Py_ssize_t size):
    """Return a product of `generators` for each value of a coordinate. They must reach `size`."""
    result = np.empty((size, STICKERS), np.uint8)
    cdef uint8_t[:, ::1] cubes = result
    cdef uint8_t[::1] seen = np.zeros(size, np.uint8)
    cdef uint32_t[::1] queue = np.zeros(size, np.uint32)
    cdef Py_ssize_t g, done = 0, found = 1
    cdef uint32_t old, new
    result[0], seen[0] = np.arange(STICKERS), True
    with nogil:
        while done < found < size:
            old = queue[done]
            done += 1
            for g in range(generators.shape[0]):
                new = coordinate(aspect, &cubes[0, 0], &cubes[old, 0], &generators[g, 0])
                if not seen[new]:
                    seen[new], queue[found] = True, new
                    found += 1
                    multiply(&cubes[old, 0], &generators[g, 0], &cubes[new, 0])
    assert found == size
    return result


def tabulate(
    Aspect aspect,
    const uint8_t[:, ::1] before,
    const uint8_t[:, ::1] cubes,
    const uint8_t[:, ::1] after,
):
    """Return, at [i, j], a coordinate of ``before[j]``, then ``cubes[i]``, then ``after[j]``."""
    result = np.empty((cubes.shape[0], after.shape[0]), np.uint16)
    cdef uint16_t[:, ::1] table = result
    cdef Py_ssize_t i, j
    with nogil:
        for i in range(cubes.shape[0]):
            for j in range(after.shape[0]):
                table[i, j] = coordinate(aspect, &before[j, 0], &cubes[i, 0], &after[j, 0])
    return result
