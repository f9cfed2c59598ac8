# Branch on cells rather than on variables: the most active uncovered cell gets its saved phase.
#
# Activity is by move-to-front (VMTF): the required cells form a queue, in the order in which they
# were last bumped. The first phases are the old tiling, which is so disturbed only where need be.

from libc.stdint cimport int32_t

from puzzlecore._native.simd cimport lowest_bit
from puzzlecore._native.support cimport hashed
from puzzlecore.tromino._search.cdcl.literals cimport (
    LAID, NO_REASON, box_of, literal_of, missing_corner,
)
from puzzlecore.tromino._search.cdcl.state cimport Cell, Solver, assign, placement_at


cdef inline void enqueue(Solver* s, int32_t index) noexcept nogil:
    cdef Cell* cell = &s.cells[index]
    s.bumps += 1
    cell.previous, cell.next, cell.activity = s.most_active, 0, s.bumps
    s.cells[s.most_active].next = index
    s.most_active = index
    if not cell.tiles:
        s.next_decision = index


cdef inline void bump_cell(Solver* s, int32_t index) noexcept nogil:
    cdef Cell* cell = &s.cells[index]
    if cell.is_required and index != s.most_active:
        s.cells[cell.previous].next, s.cells[cell.next].previous = cell.next, cell.previous
        enqueue(s, index)


cdef inline void bump(Solver* s, int32_t placement) noexcept nogil:
    cdef int32_t flip, literal = literal_of(placement, LAID)
    for flip in range(1, 4):
        bump_cell(s, box_of(literal) + s.to_cell[missing_corner(literal) ^ flip])


cdef inline void bump_doors(Solver* s) noexcept nogil:
    """Have the doors decided first, so that no room is searched while its area is wrong."""
    cdef int32_t i
    for i in range(s.at_doors_count):
        bump_cell(s, s.at_doors[i])


cdef inline bint decide(Solver* s) noexcept nogil:
    """Lay a tile at a new decision level. Return False if every required cell is covered."""
    while s.next_decision and s.cells[s.next_decision].tiles:
        s.next_decision = s.cells[s.next_decision].previous
    if not s.next_decision:
        return False
    cdef const Cell* cell = &s.cells[s.next_decision]
    cdef unsigned option = cell.saved_phase, start
    if not cell.options >> option & 1:  # take the first one left, going round from a random start
        start = hashed(s.seed + s.bumps + s.next_decision) & 15
        option = lowest_bit((cell.options * 0x10001U) >> start) + start & 15
    s.level_starts[s.level] = s.trail_length
    s.level += 1
    assign(s, literal_of(placement_at(s, s.next_decision, option), LAID), NO_REASON)
    return True
