# The tables as the searches read them.

from libc.stdint cimport uint8_t, uint16_t, uint32_t, uint64_t

from puzzlecore._native.simd cimport prefetch
from puzzlecore.cube._solvers.cubies.group cimport (
    AXES, MOVES, PIECES, STICKERS, UD_SYMMETRIES, class_of, symmetry_of
)
from puzzlecore.cube._solvers.cubies.ranks cimport flip_of, twist_of, ud_slice_of


cdef enum:
    NO_MOVE = 18  # what led to the root of a search
    EVERY_MOVE = 0x3FFFF  # a set of moves has a bit for each
    PHASE_2_MOVES = 10
    TWIST_CLASSES = 168
    FLIPS = 2048
    # Phase 1's large table tells no distance beyond this, and the small ones tell less.
    FURTHEST_KNOWN = 10
    # A search expands this many nodes at once, so that their children's cache misses overlap.
    BATCH = 16


cpdef enum:
    MOST_MOVES = 32  # room for any solution
    # What a search returns in place of the length of a solution.
    NO_SOLUTION = -1
    OUT_OF_WORK = -2


cdef struct PruningTable:
    const uint32_t* sym_coordinates  # of the first coordinate, whose class is the row
    const uint16_t* conjugates  # of the second, which is the column
    const uint8_t* entries
    uint32_t width


cdef struct Lookups:
    uint8_t moves[MOVES][STICKERS]
    uint8_t sources[MOVES][PIECES]  # the place from which a move brings each place its piece
    uint32_t successors[MOVES + 1]  # the moves worth trying after each
    uint8_t phase_2_moves[PHASE_2_MOVES]
    uint32_t phase_2_successors[MOVES + 1]  # as indices into phase_2_moves
    uint8_t to_axis[AXES][STICKERS]
    uint8_t from_axis[AXES][STICKERS]
    uint8_t move_on_axis[AXES][MOVES]
    uint8_t move_from_axis[AXES][MOVES]
    uint8_t symmetry_products[UD_SYMMETRIES][UD_SYMMETRIES]
    uint32_t turns_about[AXES]
    uint32_t half_turns
    uint64_t terms[PIECES][STICKERS][AXES + 1]  # see cubies/terms.py
    uint16_t ud_slice_of_places[1 << 12]

    const uint16_t* twist_move
    const uint16_t* flip_move
    const uint16_t* ud_slice_move
    const uint16_t* corners_move
    const uint16_t* edges_move
    const uint16_t* slice_move
    const uint16_t* extra_flips

    PruningTable twist_slice
    PruningTable twist_flip
    PruningTable slice_flip
    PruningTable corners_slice
    PruningTable edges_slice

    bint has_large
    # A twist's class and a UD slice make the row, by way of the symmetries that keep that twist.
    # Few groups of those occur, so these tables stay in cache where one for all pairs would not.
    uint32_t first_rows[TWIST_CLASSES]
    const uint16_t* slice_classes[TWIST_CLASSES]
    const uint8_t* phase_1_entries
    PruningTable corners_edges
    int corners_edges_floor


cdef class Tables:
    cdef Lookups lookups
    cdef object arrays


cdef class CornerTable:
    cdef PruningTable perm_twist
    cdef object arrays


cdef struct BallLookups:
    const uint16_t* partition_of_code
    const uint16_t* move_table
    const uint16_t* rows  # within a class, by the partition and a symmetry
    const uint64_t* words
    size_t rows_per_class
    int radius


cdef class Ball:
    cdef BallLookups lookups
    cdef object arrays


# All that phase 1 sees of a cube.
cdef struct Coset:
    uint16_t twist
    uint16_t flip
    uint16_t ud_slice


# All that a ball sees.
cdef struct View:
    Coset coset
    uint16_t partition


cdef inline void views_of(
    const Lookups* t, const BallLookups* ball, const uint8_t* cubies, View* views
) noexcept nogil:
    """Write the cube's view along each axis. Without a `ball`, the partitions are left out."""
    cdef uint64_t sums[AXES + 1]
    cdef int place, axis
    for axis in range(AXES + 1):
        sums[axis] = 0
    for place in range(PIECES):
        for axis in range(AXES + 1):
            sums[axis] += t.terms[place][cubies[place]][axis]
    for axis in range(AXES):
        views[axis].coset.twist, views[axis].coset.flip = sums[axis], sums[axis] >> 16
        views[axis].coset.ud_slice = t.ud_slice_of_places[<uint16_t>(sums[axis] >> 32)]
        views[axis].partition = ball.partition_of_code[sums[axis] >> 48] if ball else 0


cdef inline Coset coset_of(const uint8_t* cubies) noexcept nogil:
    return Coset(twist_of(cubies), flip_of(cubies), ud_slice_of(cubies))


cdef inline Coset moved(const Lookups* t, Coset coset, size_t move) noexcept nogil:
    coset.twist = t.twist_move[<size_t>coset.twist * MOVES + move]
    coset.flip = t.flip_move[<size_t>coset.flip * MOVES + move]
    coset.ud_slice = t.ud_slice_move[<size_t>coset.ud_slice * MOVES + move]
    return coset


cdef inline uint32_t nibble(const uint8_t* entries, uint32_t index) noexcept nogil:
    return entries[index // 2] >> index % 2 * 4 & 15


cdef inline uint32_t index_in(const PruningTable* t, size_t first, size_t second) noexcept nogil:
    cdef uint32_t row = t.sym_coordinates[first]
    return class_of(row) * t.width + t.conjugates[second * UD_SYMMETRIES + symmetry_of(row)]


cdef inline uint32_t bound_in(const PruningTable* t, size_t first, size_t second) noexcept nogil:
    return nibble(t.entries, index_in(t, first, second))


cdef inline uint32_t phase_1_entry(const Lookups* t, Coset coset, size_t* symmetry) noexcept nogil:
    """Conjugate by the `symmetry` that takes twist and UD slice to their representative."""
    cdef size_t slices = <size_t>coset.ud_slice * UD_SYMMETRIES
    cdef size_t flips = <size_t>coset.flip * UD_SYMMETRIES
    cdef uint32_t twist = t.twist_slice.sym_coordinates[coset.twist]
    cdef uint32_t ud_slice = t.twist_slice.conjugates[slices + symmetry_of(twist)]
    cdef uint32_t row = t.slice_classes[class_of(twist)][ud_slice]
    cdef size_t sym = t.symmetry_products[symmetry_of(twist)][symmetry_of(row)]
    cdef uint32_t flip = t.twist_flip.conjugates[flips + sym] ^ t.extra_flips[slices + sym]
    symmetry[0] = sym
    return (t.first_rows[class_of(twist)] + class_of(row)) * FLIPS + flip


cdef inline uint32_t index_of_bound(const Lookups* t, Coset coset) noexcept nogil:
    """Find where `look_up_bound` has a lower bound on phase 1.

    The small tables stay in cache, so with them the index is the bound itself.
    """
    cdef size_t symmetry
    if t.has_large:
        return phase_1_entry(t, coset, &symmetry)
    return max(
        bound_in(&t.twist_slice, coset.twist, coset.ud_slice),
        bound_in(&t.twist_flip, coset.twist, coset.flip),
        bound_in(&t.slice_flip, coset.ud_slice, coset.flip),
    )


cdef inline void prefetch_bound(const Lookups* t, uint32_t index) noexcept nogil:
    if t.has_large:
        prefetch(t.phase_1_entries + index // 2)


cdef inline int look_up_bound(const Lookups* t, uint32_t index) noexcept nogil:
    return nibble(t.phase_1_entries, index) if t.has_large else index


cdef inline uint64_t index_in_ball(
    const Lookups* t, const BallLookups* ball, View view
) noexcept nogil:
    cdef size_t symmetry
    cdef uint32_t entry = phase_1_entry(t, view.coset, &symmetry)
    cdef uint64_t row = ball.rows[<size_t>view.partition * UD_SYMMETRIES + symmetry]
    return (entry // FLIPS * ball.rows_per_class + row) * FLIPS + entry % FLIPS


cdef inline bint is_in_ball(const BallLookups* ball, uint64_t index) noexcept nogil:
    return ball.words[index // 64] >> index % 64 & 1


cdef inline void conjugate_to_axis(
    const Lookups* t, int axis, const uint8_t* cube, uint8_t* cubies
) noexcept nogil:
    """Write the cubies of the cube, conjugated so that `axis` is that of U and D."""
    cdef int place
    for place in range(PIECES):
        cubies[place] = t.from_axis[axis][cube[t.to_axis[axis][place]]]


cdef inline void force_prefix(uint32_t* allowed, const uint8_t* prefix, int count) noexcept nogil:
    """Allow only the moves of `prefix` as a search's first choices, and any move later."""
    cdef int i
    for i in range(MOST_MOVES):
        allowed[i] = 1 << prefix[i] if i < count else EVERY_MOVE
