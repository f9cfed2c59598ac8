"""Hand the tables to the searches."""

from libc.stdint cimport uint8_t, uint16_t, uint32_t, uint64_t
from libc.string cimport memcpy

import numpy as np

from puzzlecore.cube._solvers.cubies.group cimport class_of

from puzzlecore.cube._solvers.cubies import group, terms
from puzzlecore.cube._solvers.cubies.partitions import partition


cdef class Tables:
    """The coordinates, the small tables and perhaps the large ones, kept alive for the kernels."""

    def __init__(self, coordinates, small, large=None):
        cdef Lookups* t = &self.lookups
        self.arrays = coordinates, small, large
        describe_moves(t)
        t.twist_move = shorts(coordinates.twist.move_table)
        t.flip_move = shorts(coordinates.flip.move_table)
        t.ud_slice_move = shorts(coordinates.ud_slice.move_table)
        t.corners_move = shorts(coordinates.corners.move_table)
        t.edges_move = shorts(coordinates.edges.move_table)
        t.slice_move = shorts(coordinates.slice_perm.move_table)
        t.extra_flips = shorts(coordinates.extra_flips)
        t.twist_slice = table_of(small.twist_slice)
        t.twist_flip = table_of(small.twist_flip)
        t.slice_flip = table_of(small.slice_flip)
        t.corners_slice = table_of(small.corners_slice)
        t.edges_slice = table_of(small.edges_slice)
        t.has_large = large is not None
        if t.has_large:
            rows = large.sym_coordinates.reshape(TWIST_CLASSES, -1)
            within = (rows - rows[:, :1]).astype(np.uint16)
            self.arrays += (within,)
            alike = {}
            for twist, row in enumerate(within):
                t.first_rows[twist] = class_of(rows[twist, 0])
                t.slice_classes[twist] = shorts(alike.setdefault(row.tobytes(), row)[None])
            t.phase_1_entries = octets(large.phase_1)
            t.corners_edges.sym_coordinates = t.corners_slice.sym_coordinates
            t.corners_edges.conjugates = shorts(coordinates.edges.conjugates)
            t.corners_edges.entries = octets(large.phase_2)
            t.corners_edges.width = 4 * large.phase_2.shape[1]
            t.corners_edges_floor = large.phase_2_floor


cdef class CornerTable:
    """The same for `small_tables.corner_table`."""

    def __init__(self, perm_twist):
        self.arrays, self.perm_twist = perm_twist, table_of(perm_twist)


cdef class Ball:
    """The same for the bytes of a ball of some `balls.Shape`."""

    def __init__(self, shape, memory):
        cdef BallLookups* ball = &self.lookups
        cdef const uint64_t[::1] bits = memory.view(np.uint64)
        corners = partition(shape.values)
        rows = shape.row_of(corners.conjugates)
        self.arrays = corners, rows, memory
        ball.partition_of_code = shorts(corners.of_code[None])
        ball.move_table, ball.rows, ball.words = shorts(corners.move_table), shorts(rows), &bits[0]
        ball.rows_per_class, ball.radius = shape.rows, shape.radius

    @property
    def radius(self):
        return self.lookups.radius


cdef describe_moves(Lookups* t):
    to_axis = group.symmetries()[group.TO_EACH_AXIS]
    move_on_axis = group.move_conjugates()[group.TO_EACH_AXIS]
    t.successors = successors(range(MOVES))
    t.phase_2_successors = successors(group.PHASE_2_MOVES)
    copy(t.phase_2_moves, sizeof(t.phase_2_moves), group.PHASE_2_MOVES)
    copy(t.moves, sizeof(t.moves), group.moves())
    copy(t.sources, sizeof(t.sources), group.moves()[:, :group.PIECES] % group.PIECES)
    copy(t.to_axis, sizeof(t.to_axis), to_axis)
    copy(t.from_axis, sizeof(t.from_axis), group.inverse(to_axis))
    copy(t.move_on_axis, sizeof(t.move_on_axis), move_on_axis)
    copy(t.move_from_axis, sizeof(t.move_from_axis), group.inverse(move_on_axis))
    copy(t.symmetry_products, sizeof(t.symmetry_products), group.symmetry_products())
    t.turns_about = [int((moves // 3 % 3 == 0) @ 2 ** np.arange(MOVES)) for moves in move_on_axis]
    t.half_turns = 0b010_010_010_010_010_010
    copy(t.terms, sizeof(t.terms), terms.terms().view(np.uint8))
    copy(t.ud_slice_of_places, sizeof(t.ud_slice_of_places), terms.ud_slices().view(np.uint8))


cdef copy(void* target, Py_ssize_t size, values):
    cdef bytes source = np.asarray(values, np.uint8).tobytes()
    assert len(source) == size
    memcpy(target, <const char*>source, size)


cdef list successors(moves):
    """Return, after each move and after NO_MOVE, which of `moves` may come next."""
    sets = [0] * MOVES + [2 ** len(moves) - 1]
    for earlier in range(MOVES):
        for index, move in enumerate(moves):
            sets[earlier] |= group.may_follow(move, earlier) << index
    return sets


cdef PruningTable table_of(table) except *:
    return PruningTable(
        words(table.classes.sym_coordinates), shorts(table.conjugates), octets(table.entries),
        2 * table.entries.shape[1],
    )


cdef const uint8_t* octets(const uint8_t[:, ::1] array) except NULL:
    return &array[0, 0]


cdef const uint16_t* shorts(const uint16_t[:, ::1] array) except NULL:
    return &array[0, 0]


cdef const uint32_t* words(const uint32_t[::1] array) except NULL:
    return &array[0]
