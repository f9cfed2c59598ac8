# The solver's state. Whatever `assign` changes in it, `backjump` must change back.
#
# Cells are numbered in reading order, in the window with a border of one cell. So cell 0 is never
# in use, and 0 ends every list.

from libc.stdint cimport int32_t, int64_t, uint8_t, uint16_t, uint64_t

from puzzlecore.tromino._search.cdcl.literals cimport (
    LAID, RULED_OUT, UNASSIGNED, box_of, missing_corner, placement_of, value_of,
)


cdef struct Cell:
    uint16_t options  # those that are not ruled out
    uint16_t initial_options
    uint16_t doors  # those of them that reach out of its room, if that is tracked
    uint8_t is_free, is_required, is_reached
    uint8_t tiles  # laid on it: two only in a conflict
    uint8_t saved_phase  # the option that it had last; 0 if none
    int32_t room, next_at_door
    int32_t previous, next  # in the decision queue
    int64_t activity  # when it was last bumped


cdef struct Room:
    int32_t unassigned  # of its cells' `doors`
    int32_t area_left  # its cells that no door's tile covers
    int32_t first_at_door  # of a list of the cells that have doors


cdef struct Variable:
    uint8_t value
    uint8_t is_seen  # by the conflict analysis under way
    uint8_t is_door  # of a tracked room
    int32_t level, reason
    int32_t watches[2]  # for each of its literals, the first of the clauses that watch it


cdef struct TileCell:
    int32_t to_cell  # from the box
    uint16_t bit  # of `option`
    uint8_t option  # the placement, as this cell sees it


cdef struct Solver:
    int32_t width  # of the window with its border
    int32_t to_placement[16]  # from 4 * cell, for each option
    int32_t to_cell[4]  # from the box, for each corner
    TileCell tile_cells[4][3]  # for each missing corner
    Cell* cells
    Room* rooms  # each at the index of one of its cells
    Variable* variables  # for each placement
    int32_t* reached  # the cells that matter, the nearest first
    int32_t reached_count
    int32_t* at_doors  # those of them that have `doors`, the farthest first
    int32_t at_doors_count

    int32_t* trail  # the true literals, as they were assigned
    int32_t trail_length, propagated
    int32_t* level_starts  # in the trail, for each decision
    int32_t level
    int32_t clash  # in a conflict of AT_MOST_ONE, the other laid placement

    int32_t* arena  # of the learnt clauses
    int32_t arena_end, arena_capacity, reduce_at
    int32_t* learnt  # the literals of the clause being learnt
    int32_t* antecedents  # the placements of the reason last explained: at most 4 for each cell

    int32_t most_active, next_decision  # All cells more active than `next_decision` are covered.
    int64_t bumps, work
    uint64_t seed


cdef inline int32_t placement_at(const Solver* s, int32_t cell, int option) noexcept nogil:
    return 4 * cell + s.to_placement[option]


cdef inline bint is_true(const Solver* s, int32_t literal) noexcept nogil:
    return s.variables[placement_of(literal)].value == value_of(literal)


cdef inline void update_rooms(Solver* s, int32_t door, int change) noexcept nogil:
    """Count a door's literal as assigned, with a `change` of -1, or as unassigned, with 1."""
    cdef const TileCell* own
    cdef const Cell* cell
    for own in s.tile_cells[missing_corner(door)][:3]:
        cell = &s.cells[box_of(door) + own.to_cell]
        if cell.doors & own.bit:
            s.rooms[cell.room].unassigned += change
            s.rooms[cell.room].area_left += change * (value_of(door) == LAID)


cdef inline void assign(Solver* s, int32_t literal, int32_t reason) noexcept nogil:
    """Make an unassigned literal true, and put it on the trail."""
    cdef Variable* variable = &s.variables[placement_of(literal)]
    cdef Cell* box = &s.cells[box_of(literal)]
    cdef const TileCell* own
    variable.value, variable.level, variable.reason = value_of(literal), s.level, reason
    s.trail[s.trail_length] = literal
    s.trail_length += 1
    for own in s.tile_cells[missing_corner(literal)][:3]:
        if value_of(literal) == RULED_OUT:
            box[own.to_cell].options ^= own.bit
        else:
            box[own.to_cell].tiles += 1
            box[own.to_cell].saved_phase = own.option
    if variable.is_door:
        update_rooms(s, literal, -1)


cdef inline void backjump(Solver* s, int32_t level) noexcept nogil:
    """Unassign all that is above a decision level."""
    if level >= s.level:
        return
    cdef int32_t i, literal, index, next_decision = s.next_decision
    cdef int64_t activity = s.cells[next_decision].activity
    cdef const TileCell* own
    cdef Cell* cell
    for i in range(s.level_starts[level], s.trail_length):
        literal = s.trail[i]
        s.variables[placement_of(literal)].value = UNASSIGNED
        for own in s.tile_cells[missing_corner(literal)][:3]:
            index = box_of(literal) + own.to_cell
            cell = &s.cells[index]
            if value_of(literal) == RULED_OUT:
                cell.options ^= own.bit
            else:
                cell.tiles -= 1
                next_decision = index if cell.activity > activity else next_decision
                activity = max(activity, cell.activity)
        if s.variables[placement_of(literal)].is_door:
            update_rooms(s, literal, 1)
    s.level, s.next_decision = level, next_decision
    s.propagated = s.trail_length = s.level_starts[level]
