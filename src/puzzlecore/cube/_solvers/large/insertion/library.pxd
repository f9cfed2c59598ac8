# What turns and algs do to one kind of target, laid out for search.pyx.

cimport cython
from libc.stdint cimport int32_t, uint8_t, uint64_t

from puzzlecore.cube._solvers.large.insertion.blocks cimport MAX_LAYERS


cdef enum:
    MAX_CELLS = 48  # of a target: two orbits
    MAX_MOVED = 8  # cells of a target, by one turn or one alg
    TURNS = MAX_LAYERS << 4  # more than any packed turn of a miniature


cpdef enum:
    MAX_ALG_LENGTH = 14  # a commutator of 8, in 3 turns of set-up
    # The algs of a tier are in *buckets*, by where they are tried.
    AFTER_TURN = 0  # plus the packed turn
    BEFORE_TURN = TURNS  # the same
    ANYWHERE = 2 * TURNS
    AT_THE_END = ANYWHERE + 1
    BUCKETS = AT_THE_END + 1


# The piece in cell ``sources[i]`` goes to ``destinations[i]``. Unused entries name a spare cell.
cdef struct Effect:
    uint8_t moved
    uint8_t sources[MAX_MOVED]
    uint8_t destinations[MAX_MOVED]


cdef struct Alg:
    Effect effect
    uint8_t length
    uint8_t turns[MAX_ALG_LENGTH]


@cython.final
cdef class Library:
    cdef bint is_wings
    cdef int cells, tiers
    cdef Effect turns[TURNS]
    cdef uint64_t moved_by_turn[TURNS]  # a bit for each cell
    cdef Alg* algs
    cdef uint64_t* moved_by_alg  # apart from `algs`, since most are rejected by this alone
    cdef const int32_t[::1] bucket_starts  # bucket b of tier t is number ``t * BUCKETS + b``
    cdef const int32_t[::1] costs, gains  # by tier: see `tuning.Estimate`
    cdef list memory
