# Find the rooms, for the rule ROOM_AREA.
#
# Clauses cannot count, so alone they would try every way to fill a chamber whose area is wrong. A
# *room* is a component of the strong links, and its *doors* are the placements that reach out.

from libc.stdint cimport int32_t

from puzzlecore._native.simd cimport bit_count, lowest_bit
from puzzlecore.tromino._search.board cimport (
    STRONG, option_missing, option_own, options_towards, to_neighbour,
)
from puzzlecore.tromino._search.cdcl.state cimport Cell, Room, Solver, placement_at
from puzzlecore.tromino._search.cdcl.tuning cimport MOST_DOOR_OPTIONS, SMALLEST_ROOM


cdef inline int32_t label_room(Solver* s, int32_t first, int32_t* members) noexcept nogil:
    """List breadth first the cells of the room that `first` names, and count them."""
    cdef int32_t index, near, head = 0, area = 1
    cdef int direction
    members[0] = s.cells[first].room = first
    while head < area:
        index = members[head]
        head += 1
        for direction in range(4):
            near = index + to_neighbour(s.width, direction)
            if (
                not s.cells[near].room
                and bit_count(s.cells[index].initial_options & options_towards(direction)) >= STRONG
            ):
                s.cells[near].room, members[area] = first, near
                area += 1
    return area


cdef inline unsigned door_options(const Solver* s, int32_t index) noexcept nogil:
    cdef unsigned options = s.cells[index].initial_options, doors = 0
    cdef int option, flip
    cdef int32_t box
    while options:
        option = lowest_bit(options)
        options &= options - 1
        box = index - s.to_cell[option_own(option)]
        for flip in range(1, 4):
            if s.cells[box + s.to_cell[option_missing(option) ^ flip]].room != s.cells[index].room:
                doors |= 1 << option
    return doors


cdef inline void track_room(Solver* s, int32_t first) noexcept nogil:
    """Find the room of a cell, and keep count of its area if it is worth it and wholly required."""
    cdef int32_t* members = s.antecedents  # which is idle until the search begins
    cdef int32_t i, area = label_room(s, first, members), doors = 0
    cdef Room* room = &s.rooms[first]
    cdef Cell* cell
    if area < SMALLEST_ROOM:
        return
    for i in range(area):
        if not s.cells[members[i]].is_required:
            return
    for i in range(area):
        doors += bit_count(door_options(s, members[i]))
        if doors > MOST_DOOR_OPTIONS:
            return
    room.unassigned, room.area_left = doors, area
    for i in range(area):
        cell = &s.cells[members[i]]
        cell.doors = door_options(s, members[i])
        if cell.doors:
            cell.next_at_door, room.first_at_door = room.first_at_door, members[i]


cdef inline void find_rooms(Solver* s) noexcept nogil:
    cdef int32_t i, index
    cdef unsigned doors
    for i in range(s.reached_count):
        if not s.cells[s.reached[i]].room:
            track_room(s, s.reached[i])
    for i in reversed(range(s.reached_count)):
        index = s.reached[i]
        doors = s.cells[index].doors
        s.at_doors[s.at_doors_count] = index
        s.at_doors_count += doors != 0
        while doors:
            s.variables[placement_at(s, index, lowest_bit(doors))].is_door = True
            doors &= doors - 1
