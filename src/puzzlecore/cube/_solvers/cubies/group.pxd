# The numbering of stickers and moves that group.py describes.

from libc.stdint cimport uint8_t, uint32_t


cdef enum:
    CORNERS = 8
    E_SLICE = 16  # the first of its four edges
    PIECES = 20
    STICKERS = 48
    AXES = 3
    MOVES = 18
    UD_SYMMETRIES = 16


cdef inline int piece_of(uint8_t sticker) noexcept nogil:
    return sticker % PIECES


cdef inline int orientation_of(uint8_t sticker) noexcept nogil:
    return sticker // PIECES


cdef inline int face_of(int move) noexcept nogil:
    return move // 3


cdef inline int power_of(int move) noexcept nogil:
    """The clockwise quarter turns, from 1 to 3."""
    return move % 3 + 1


cdef inline int move_of(int face, int power) noexcept nogil:
    return 3 * face + power - 1


cdef inline int inverse_of(int move) noexcept nogil:
    return move_of(face_of(move), 4 - power_of(move))


cdef inline void invert(const uint8_t* cubies, uint8_t* inverse) noexcept nogil:
    cdef int place, turn
    for place in range(PIECES):
        turn = orientation_of(cubies[place])
        if place < CORNERS:
            turn = 2 * turn % 3
        inverse[piece_of(cubies[place])] = PIECES * turn + place


cdef inline int opposite(int face) noexcept nogil:
    return (face + 3) % 6


# A *sym-coordinate* packs a value's class and the symmetry that takes it to the representative.
cdef inline uint32_t class_of(uint32_t sym_coordinate) noexcept nogil:
    return sym_coordinate // UD_SYMMETRIES


cdef inline uint32_t symmetry_of(uint32_t sym_coordinate) noexcept nogil:
    return sym_coordinate % UD_SYMMETRIES
