# The rules by which search.pyx passes over insertions that are seldom any good.
#
# A looser rule takes longer, and a tighter one gives more moves. Neither can make a solution wrong.
# But the search fails unless every state has a way on, so the rules must always let through:
#
# - a three-cycle of the last tier that lowers the distance. That of centres may have to move one
#   that is solved, and that of wings stays within a cycle as cells.pxd names them;
# - a slice turn of the first tier, for a state whose distance is PARITY.

from libc.stdint cimport uint64_t

from puzzlecore.cube._solvers.large.insertion.beam cimport Beam, Score, would_admit
from puzzlecore.cube._solvers.large.insertion.cells cimport DISTANCES, Cells, displaced, moved
from puzzlecore.cube._solvers.large.insertion.library cimport Effect, Library


cdef enum:
    # The distance of a first state whose wings are an odd permutation. Only a slice turn mends
    # that, and it may have to undo some good. So this is beyond any real distance.
    PARITY = DISTANCES
    # An alg that moves more solved pieces than this seldom gains, and the test is quick.
    MOST_SOLVED_MOVED = 1
    # A wing that *strays* to another cycle joins the two. No good three-cycle does that, and a
    # slice turn makes up for it only if two of its four wings stay.
    MOST_STRAYS_OF_THREE = 0
    MOST_STRAYS_OF_FOUR = 2
    # A beam this narrow is in a hurry, and gives a possible dead end only the cheapest tier.
    HURRIED_WIDTH = 1


cdef inline bint may_be_dead_end(Library library, int distance) noexcept nogil:
    """Whether wings are an odd permutation, which no three-cycle can mend."""
    return library.is_wings and distance % 2


cdef inline bint is_worth_trying(
    const Beam* beam, Library library, int tier, Score score
) noexcept nogil:
    """Whether the beam would still admit a good insertion from this tier."""
    if score.distance == PARITY:
        return tier == 0
    if tier and beam.width <= HURRIED_WIDTH and may_be_dead_end(library, score.distance):
        return False
    return would_admit(
        beam, score.length + library.costs[tier], max(0, score.distance - library.gains[tier])
    )


cdef inline uint64_t protected_cells(const Cells* cells, int distance) noexcept nogil:
    return cells.solved if distance != PARITY else 0


cdef inline bint disturbs_too_many(uint64_t moved_cells, uint64_t protected) noexcept nogil:
    cdef uint64_t disturbed = moved_cells & protected
    cdef int _
    for _ in range(MOST_SOLVED_MOVED):
        disturbed &= disturbed - 1
    return disturbed != 0


cdef inline bint joins_cycles(
    const Cells* cells, const Effect* effect, int distance
) noexcept nogil:
    cdef int i, strays = 0
    for i in range(effect.moved):
        strays += moved(cells, effect, i).cycle != displaced(cells, effect, i).cycle
    cdef int most = MOST_STRAYS_OF_THREE if effect.moved == 3 else MOST_STRAYS_OF_FOUR
    return strays > most and distance != PARITY


cdef inline int dominance_step(Library library, int distance) noexcept nogil:
    """A possible dead end must not push out the even distances, so it dominates only odd ones."""
    return 2 if may_be_dead_end(library, distance) else 1
