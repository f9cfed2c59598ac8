# A turn of one layer is packed in an integer, as ``layer << 4 | axis << 2 | quarters``.
# The three mean what they do in `Turn` of _notation/moves.py.

from libc.stdint cimport uint32_t


cdef inline uint32_t turn_of(int axis, int layer, int quarters) noexcept nogil:
    return layer << 4 | axis << 2 | quarters & 3


cdef inline int axis_of(uint32_t turn) noexcept nogil:
    return turn >> 2 & 3


cdef inline int layer_of(uint32_t turn) noexcept nogil:
    return turn >> 4


cdef inline int quarters_of(uint32_t turn) noexcept nogil:
    return turn & 3


cdef inline uint32_t inverse_of(uint32_t turn) noexcept nogil:
    return turn_of(axis_of(turn), layer_of(turn), -quarters_of(turn))
