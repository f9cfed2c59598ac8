# Unit propagation, and the explanation of what it has done.
#
# A rule has a name in literals.pxd, a `propagate_` function that `propagate` calls, and a branch of
# `explain`. The function assigns what the rule implies, and returns a conflict or NO_CONFLICT. The
# branch lists the placements whose values forced that. They must all be assigned, and before the
# implied literal, which may be listed too. A conflict must have one at the current level.
#
# An explanation that lists too many only weakens the learnt clause. One that lists too few makes it
# false, and the solver then refutes regions that have tilings.

from libc.stdint cimport int32_t

from puzzlecore._native.simd cimport lowest_bit
from puzzlecore.tromino._search.cdcl.clauses cimport (
    Clause, clause_at, literals_at, watch, watches_of,
)
from puzzlecore.tromino._search.cdcl.literals cimport (
    AT_LEAST_ONE, AT_MOST_ONE, LAID, LEARNT_CLAUSE, NO_CONFLICT, ROOM_AREA, RULED_OUT, UNASSIGNED,
    because, box_of, literal_of, missing_corner, negation, placement_of, rule_of, subject_of,
    value_of,
)
from puzzlecore.tromino._search.cdcl.state cimport (
    Cell, Solver, TileCell, assign, is_true, placement_at,
)


cdef inline int32_t propagate_at_most_one(Solver* s, int32_t cell, int32_t laid) noexcept nogil:
    """A laid placement rules out the other options of each of its cells."""
    cdef unsigned options = s.cells[cell].options
    cdef int32_t other
    while options:
        other = placement_at(s, cell, lowest_bit(options))
        options &= options - 1
        if s.variables[other].value == UNASSIGNED:
            assign(s, literal_of(other, RULED_OUT), because(AT_MOST_ONE, laid))
        elif other != laid:
            s.clash = other
            return because(AT_MOST_ONE, laid)
    return NO_CONFLICT


cdef inline int32_t propagate_at_least_one(Solver* s, int32_t index) noexcept nogil:
    """A required cell takes its last option."""
    cdef const Cell* cell = &s.cells[index]
    if cell.options & cell.options - 1 or cell.tiles or not cell.is_required:
        return NO_CONFLICT
    if not cell.options:
        return because(AT_LEAST_ONE, index)
    cdef int32_t placement = placement_at(s, index, lowest_bit(cell.options))
    assign(s, literal_of(placement, LAID), because(AT_LEAST_ONE, index))
    return NO_CONFLICT


cdef inline int32_t propagate_room_area(const Solver* s, int32_t room) noexcept nogil:
    """Once a room's doors are all assigned, the area that they leave must divide by 3."""
    if s.rooms[room].unassigned or s.rooms[room].area_left % 3 == 0:
        return NO_CONFLICT
    return because(ROOM_AREA, room)


cdef inline int32_t propagate_clauses(Solver* s, int32_t falsified) noexcept nogil:
    """Each clause that watched a literal now false finds a new watch, or is unit or in conflict."""
    cdef int32_t* link = watches_of(s, falsified)
    cdef Clause* clause
    cdef int32_t* literals
    cdef int32_t offset, other, i
    cdef int slot
    while link[0]:
        offset = link[0]
        clause, literals = clause_at(s, offset), literals_at(s, offset)
        slot = literals[1] == falsified
        other = literals[1 - slot]
        s.work += 1
        if not is_true(s, other):
            i = 2
            while i < clause.length and is_true(s, negation(literals[i])):
                i += 1
            if i < clause.length:
                literals[slot], literals[i] = literals[i], falsified
                link[0] = clause.next_watch[slot]
                watch(s, offset, slot)
                continue
            if is_true(s, negation(other)):
                return because(LEARNT_CLAUSE, offset)
            assign(s, other, because(LEARNT_CLAUSE, offset))
        link = &clause.next_watch[slot]
    return NO_CONFLICT


cdef inline int32_t propagate(Solver* s) noexcept nogil:
    """Apply the rules to each new literal on the trail. Return the first conflict."""
    cdef int32_t literal, cell, conflict
    cdef const TileCell* own
    while s.propagated < s.trail_length:
        literal = s.trail[s.propagated]
        s.propagated += 1
        s.work += 1
        for own in s.tile_cells[missing_corner(literal)][:3]:
            cell = box_of(literal) + own.to_cell
            if value_of(literal) == LAID:
                conflict = propagate_at_most_one(s, cell, placement_of(literal))
            else:
                conflict = propagate_at_least_one(s, cell)
            if conflict == NO_CONFLICT and s.cells[cell].doors:
                conflict = propagate_room_area(s, s.cells[cell].room)
            if conflict != NO_CONFLICT:
                return conflict
        conflict = propagate_clauses(s, negation(literal))
        if conflict != NO_CONFLICT:
            return conflict
    return NO_CONFLICT


cdef inline int32_t list_options(
    Solver* s, int32_t count, int32_t cell, unsigned options
) noexcept nogil:
    while options:
        s.antecedents[count] = placement_at(s, cell, lowest_bit(options))
        options &= options - 1
        count += 1
    return count


cdef inline int32_t explain(Solver* s, int32_t reason, bint is_conflict) noexcept nogil:
    """Put the placements behind a reason into `antecedents`, and count them."""
    cdef int32_t rule = rule_of(reason), subject = subject_of(reason), count = 0, cell
    if rule == AT_MOST_ONE:
        s.antecedents[0], count = subject, 1
        if is_conflict:
            s.antecedents[1], count = s.clash, 2
    elif rule == AT_LEAST_ONE:
        count = list_options(s, 0, subject, s.cells[subject].initial_options)
    elif rule == LEARNT_CLAUSE:
        while count < clause_at(s, subject).length:
            s.antecedents[count] = placement_of(literals_at(s, subject)[count])
            count += 1
    elif rule == ROOM_AREA:
        cell = s.rooms[subject].first_at_door
        while cell:
            count = list_options(s, count, cell, s.cells[cell].doors)
            cell = s.cells[cell].next_at_door
    return count
