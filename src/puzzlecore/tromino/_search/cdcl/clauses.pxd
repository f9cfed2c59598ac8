# The database of learnt clauses, each with two watched literals: its first two.
#
# They lie end to end in an arena of words, from offset 1: a `Clause`, and then its literals. The
# watch lists are linked through the clauses themselves.

from libc.stdint cimport int32_t
from libc.stdlib cimport realloc

from puzzlecore.tromino._search.cdcl.literals cimport placement_of, value_of
from puzzlecore.tromino._search.cdcl.state cimport Solver
from puzzlecore.tromino._search.cdcl.tuning cimport LONGEST_KEPT, REDUCE_INTERVAL


cdef struct Clause:
    int32_t length
    int32_t next_watch[2]  # the next clause in the watch list of each watched literal


cdef enum:
    HEADER = 3  # words in a `Clause`


cdef inline Clause* clause_at(const Solver* s, int32_t offset) noexcept nogil:
    return <Clause*>(s.arena + offset)


cdef inline int32_t* literals_at(const Solver* s, int32_t offset) noexcept nogil:
    return s.arena + offset + HEADER


cdef inline int32_t* watches_of(Solver* s, int32_t literal) noexcept nogil:
    return &s.variables[placement_of(literal)].watches[value_of(literal)]


cdef inline void watch(Solver* s, int32_t offset, int slot) noexcept nogil:
    cdef int32_t* first = watches_of(s, literals_at(s, offset)[slot])
    clause_at(s, offset).next_watch[slot], first[0] = first[0], offset


cdef inline int32_t add_clause(Solver* s, const int32_t* literals, int32_t length) except -1 nogil:
    """Store and watch a clause of two literals or more. Return its offset."""
    cdef int32_t i, offset = s.arena_end
    cdef void* larger
    s.arena_end += HEADER + length
    if s.arena_end > s.arena_capacity:
        s.arena_capacity = 2 * s.arena_end + 1024
        larger = realloc(s.arena, s.arena_capacity * sizeof(int32_t))
        if larger == NULL:
            with gil:
                raise MemoryError
        s.arena = <int32_t*>larger
    clause_at(s, offset).length = length
    for i in range(length):
        literals_at(s, offset)[i] = literals[i]
    watch(s, offset, 0)
    watch(s, offset, 1)
    return offset


cdef inline void reduce_database(Solver* s) noexcept nogil:
    """Drop the older half of the clauses, but for short ones, and compact the arena.

    Clauses move, so this is only for level 0, whose reasons are never explained.
    """
    cdef int32_t offset = 1, end = s.arena_end, length, i
    while offset < end:
        for i in range(2):
            watches_of(s, literals_at(s, offset)[i])[0] = 0
        offset += HEADER + clause_at(s, offset).length
    offset = s.arena_end = 1
    while offset < end:
        length = clause_at(s, offset).length
        if length <= LONGEST_KEPT or 2 * offset > end:
            for i in range(HEADER + length):
                s.arena[s.arena_end + i] = s.arena[offset + i]
            watch(s, s.arena_end, 0)
            watch(s, s.arena_end, 1)
            s.arena_end += HEADER + length
        offset += HEADER + length
    s.reduce_at = s.arena_end + REDUCE_INTERVAL
