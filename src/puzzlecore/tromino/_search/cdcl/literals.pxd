# A placement is 4 * box + missing corner. A literal is 2 * placement + the value that it asserts.
# A reason, for an assignment or for a conflict, is MOST_RULES * subject + rule.

from libc.stdint cimport int32_t


cdef enum:
    LAID = 0
    RULED_OUT = 1
    UNASSIGNED = 2

    # The rules, and the subject of each.
    NO_REASON = 0  # of a decision, or of a learnt unit clause
    AT_MOST_ONE = 1  # the laid placement
    AT_LEAST_ONE = 2  # the cell
    LEARNT_CLAUSE = 3  # its offset in the arena
    ROOM_AREA = 4  # the room
    MOST_RULES = 8
    NO_CONFLICT = -1


cdef inline int32_t literal_of(int32_t placement, int value) noexcept nogil:
    return 2 * placement + value

cdef inline int32_t negation(int32_t literal) noexcept nogil:
    return literal ^ 1

cdef inline int value_of(int32_t literal) noexcept nogil:
    return literal & 1

cdef inline int32_t placement_of(int32_t literal) noexcept nogil:
    return literal >> 1

cdef inline int missing_corner(int32_t literal) noexcept nogil:
    return literal >> 1 & 3

cdef inline int32_t box_of(int32_t literal) noexcept nogil:
    return literal >> 3


cdef inline int32_t because(int rule, int32_t subject) noexcept nogil:
    return MOST_RULES * subject + rule

cdef inline int rule_of(int32_t reason) noexcept nogil:
    return <unsigned>reason % MOST_RULES

cdef inline int32_t subject_of(int32_t reason) noexcept nogil:
    return <unsigned>reason // MOST_RULES
