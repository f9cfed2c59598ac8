# A target's cells at one insertion point, and how far the solution leaves it from solved.
#
# A piece has a *home*, where it belongs, and an *end*, where the solution leaves it. For a wing
# these are cells, and for a centre they are faces. It is solved if they are the same. When an alg
# is inserted, each piece that it moves takes over the end of the piece that it displaces.
#
# The *distance* of centres is the number that are not solved. For wings, see `wing_distance`.

from libc.stdint cimport uint8_t, uint32_t, uint64_t
from libc.string cimport memcpy

from puzzlecore._native.simd cimport lowest_bit
from puzzlecore.cube._solvers.large.insertion.blocks cimport Block, take_turn
from puzzlecore.cube._solvers.large.insertion.library cimport MAX_CELLS, MAX_MOVED, Effect, Library


cdef enum:
    ORBIT = 24
    DISTANCES = MAX_CELLS + 1


cdef struct Cell:
    uint8_t piece  # which is numbered by the cell in which it began
    uint8_t home, end
    uint8_t cycle  # of a wing: see `name_cycles`


cdef struct Cells:
    Cell at[MAX_CELLS + 1]  # the last is the spare one of an `Effect`
    uint64_t solved  # a bit for each cell whose piece is
    uint8_t permutation[ORBIT]  # of wings: by end, the home


cdef inline void rewind(
    Cells* cells, Library library, const uint8_t* homes, const uint8_t* ends
) noexcept nogil:
    """Go to the first insertion point of a solution, given each piece's home and end."""
    cdef uint8_t cycles[ORBIT]
    cdef int i
    cells.solved = 0
    for i in range(library.cells):
        cells.at[i] = Cell(i, homes[i], ends[i], 0)
        cells.solved |= <uint64_t>(homes[i] == ends[i]) << i
    if library.is_wings:
        for i in range(ORBIT):
            cells.permutation[ends[i]] = homes[i]
        name_cycles(cells.permutation, cycles)
        for i in range(ORBIT):
            cells.at[i].cycle = cycles[homes[i]]


cdef inline void advance(Cells* cells, Library library, Block block) noexcept nogil:
    """Go past a block, to the next insertion point."""
    cdef Cell lifted[MAX_MOVED]
    cdef const Effect* effect
    cdef uint64_t solved = cells.solved, arriving
    cdef uint32_t turn
    cdef int i
    while block.amounts:
        turn, arriving = take_turn(&block), 0
        effect = &library.turns[turn]
        for i in range(MAX_MOVED):
            lifted[i] = cells.at[effect.sources[i]]
        for i in range(MAX_MOVED):
            cells.at[effect.destinations[i]] = lifted[i]
            arriving |= <uint64_t>(lifted[i].home == lifted[i].end) << effect.destinations[i]
        solved = solved & ~library.moved_by_turn[turn] | arriving
    cells.solved = solved


cdef inline const Cell* moved(const Cells* cells, const Effect* effect, int i) noexcept nogil:
    return &cells.at[effect.sources[i]]


cdef inline const Cell* displaced(const Cells* cells, const Effect* effect, int i) noexcept nogil:
    return &cells.at[effect.destinations[i]]


cdef inline int centres_gained(const Cells* cells, const Effect* effect) noexcept nogil:
    """Count how many more centres are solved if an alg is inserted here."""
    cdef const Cell* cell
    cdef int i, gain = 0
    for i in range(effect.moved):
        cell = moved(cells, effect, i)
        gain += (cell.home == displaced(cells, effect, i).end) - (cell.home == cell.end)
    return gain


cdef inline int wing_distance_after(const Cells* cells, const Effect* effect) noexcept nogil:
    cdef uint8_t permutation[ORBIT]
    cdef int i
    memcpy(permutation, cells.permutation, ORBIT)
    for i in range(effect.moved):
        permutation[displaced(cells, effect, i).end] = moved(cells, effect, i).home
    return wing_distance(permutation)


cdef inline int wing_distance(const uint8_t* permutation) noexcept nogil:
    """Twice the three-cycles that it takes to sort a permutation, and 1 more if it is odd.

    A cycle of odd length k takes (k - 1) / 2 of them. Cycles of even length take k / 2, in pairs.
    """
    cdef uint32_t unseen = (1 << ORBIT) - 1
    cdef int cell, length, distance = 0, is_odd = 0
    while unseen:
        cell, length = lowest_bit(unseen), 0
        while unseen >> cell & 1:
            unseen ^= 1 << cell
            cell = permutation[cell]
            length += 1
        distance += length & ~1
        is_odd ^= ~length & 1
    return distance + is_odd


cdef inline void name_cycles(const uint8_t* permutation, uint8_t* cycles) noexcept nogil:
    """Name each cell's cycle after its first cell. Those of even length pair up, so share one."""
    cdef uint32_t members, unseen = (1 << ORBIT) - 1
    cdef int first, cell, is_even
    while unseen:
        first = cell = lowest_bit(unseen)
        members, is_even = 0, True
        while not members >> cell & 1:
            members |= 1 << cell
            cell, is_even = permutation[cell], not is_even
        unseen ^= members
        while members:
            cycles[lowest_bit(members)] = ORBIT if is_even else first
            members &= members - 1
