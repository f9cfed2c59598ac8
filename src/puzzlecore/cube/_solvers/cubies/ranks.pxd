# A *coordinate* numbers one aspect of a cube, from 0 for the solved one. Each is the rank of some
# arrangement of the cubies: see group.py.

from libc.stdint cimport uint8_t, uint32_t

from puzzlecore.cube._solvers.cubies.group cimport (
    CORNERS, E_SLICE, PIECES, orientation_of, piece_of
)


cdef inline uint32_t twist_of(const uint8_t* cubies) noexcept nogil:
    """The corners' twists in base 3. That of the first follows from the rest."""
    cdef uint32_t rank = 0
    cdef int place
    for place in range(CORNERS - 1, 0, -1):
        rank = 3 * rank + orientation_of(cubies[place])
    return rank


cdef inline uint32_t flip_of(const uint8_t* cubies) noexcept nogil:
    """The edges' flips in base 2. That of the first follows from the rest."""
    cdef uint32_t rank = 0
    cdef int place
    for place in range(PIECES - 1, CORNERS, -1):
        rank = 2 * rank + (cubies[place] >= PIECES)
    return rank


cdef inline uint32_t ud_slice_of(const uint8_t* cubies) noexcept nogil:
    """Which four places hold the E slice's edges, in the combinatorial number system."""
    cdef uint32_t found[5]
    cdef uint32_t back, a, b, c, d, count = 0
    for back in range(<uint32_t>(PIECES - CORNERS)):
        found[count] = back
        count += piece_of(cubies[PIECES - 1 - back]) >= E_SLICE
    a, b, c, d = found[0], found[1], found[2], found[3]
    return a + b * (b - 1) // 2 + c * (c - 1) * (c - 2) // 6 + d * (d - 1) * (d - 2) * (d - 3) // 24


# The Lehmer code of the corners, of the edges of U and D, or of the E slice, as it is being read.
# Digit i of the rank has weight i!, and counts the larger pieces before place i.
cdef struct Lehmer:
    uint32_t rank
    uint32_t weight
    uint32_t larger  # nibble p % 8 counts the pieces so far that are larger than piece p


cdef inline Lehmer no_pieces() noexcept nogil:
    cdef Lehmer code
    code.rank, code.weight, code.larger = 0, 1, 0
    return code


cdef inline void add_piece(Lehmer* code, int place, uint32_t piece) noexcept nogil:
    cdef uint32_t shift = 4 * (piece % 8)
    code.rank += code.weight * (code.larger >> shift & 15)
    code.larger += 0x11111111U & ((1U << shift) - 1)
    code.weight *= place + 1


cdef inline uint32_t perm_of(const uint8_t* pieces, int count) noexcept nogil:
    cdef Lehmer code = no_pieces()
    cdef int place
    for place in range(count):
        add_piece(&code, place, pieces[place])
    return code.rank
