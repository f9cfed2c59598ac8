# Phase 2: IDA* with turns of U and D, and half turns. It is compiled into kociemba.pyx.

from libc.stdint cimport int64_t, uint8_t, uint16_t, uint32_t

from puzzlecore._native.simd cimport lowest_bit, prefetch
from puzzlecore.cube._solvers.cubies.group cimport CORNERS, E_SLICE, PIECES
from puzzlecore.cube._solvers.cubies.ranks cimport perm_of
from puzzlecore.cube._solvers.tables.lookups cimport (
    BATCH, NO_MOVE, NO_SOLUTION, PHASE_2_MOVES, Lookups, bound_in, index_in
)


cdef struct Phase2Node:
    const Phase2Node* parent
    uint16_t corners
    uint16_t edges
    uint16_t slice_perm
    uint8_t move
    uint8_t origin  # of a root: a number for the caller to know it by


cdef inline Phase2Node phase_2_root(const uint8_t* pieces, int origin) noexcept nogil:
    cdef Phase2Node node
    node.parent, node.move, node.origin = NULL, NO_MOVE, origin
    node.corners = perm_of(pieces, CORNERS)
    node.edges = perm_of(pieces + CORNERS, E_SLICE - CORNERS)
    node.slice_perm = perm_of(pieces + E_SLICE, PIECES - E_SLICE)
    return node


cdef inline int two_bits(const uint8_t* entries, uint32_t index) noexcept nogil:
    return entries[index // 4] >> index % 4 * 2 & 3


cdef inline int small_bound(const Lookups* t, const Phase2Node* node) noexcept nogil:
    return max(
        bound_in(&t.corners_slice, node.corners, node.slice_perm),
        bound_in(&t.edges_slice, node.edges, node.slice_perm),
    )


cdef inline int prune_phase_2(
    const Lookups* t, Phase2Node* nodes, int count, int limit
) noexcept nogil:
    """Keep, in order, the nodes that might be solved within `limit` moves. Returns how many."""
    cdef uint32_t indices[BATCH * PHASE_2_MOVES]
    cdef int i, kept = 0, above_floor = limit - t.corners_edges_floor
    for i in range(count):
        nodes[kept] = nodes[i]
        kept += small_bound(t, &nodes[i]) <= limit
    if not t.has_large or above_floor >= 3:  # two bits hold no more
        return kept

    count, kept, above_floor = kept, 0, max(0, above_floor)
    for i in range(count):
        indices[i] = index_in(&t.corners_edges, nodes[i].corners, nodes[i].edges)
        prefetch(t.corners_edges.entries + indices[i] // 4)
    for i in range(count):
        nodes[kept] = nodes[i]
        kept += two_bits(t.corners_edges.entries, indices[i]) <= above_floor
    return kept


cdef inline bint descend_phase_2(
    const Lookups* t, const Phase2Node* nodes, int count, int togo, uint8_t* end, int64_t* work_left
) noexcept nogil:
    """Look for the first way to solve one of the pruned `nodes` in exactly `togo` moves.

    If there is one, all the moves from its root are written so that they stop before `end`.
    """
    cdef Phase2Node children[BATCH * PHASE_2_MOVES]
    cdef const Phase2Node* node = nodes
    cdef Phase2Node* child
    cdef uint32_t choices
    cdef size_t choice
    cdef int i, first = 0, size
    if togo == 0:
        while count and node.parent:
            end -= 1
            end[0], node = node.move, node.parent
        return count > 0

    while first < count:
        child = children
        for i in range(first, min(first + BATCH, count)):
            node = &nodes[i]
            choices = t.phase_2_successors[node.move]
            while choices:
                choice = lowest_bit(choices)
                choices &= choices - 1
                child.parent, child.move = node, t.phase_2_moves[choice]
                child.corners = t.corners_move[<size_t>node.corners * PHASE_2_MOVES + choice]
                child.edges = t.edges_move[<size_t>node.edges * PHASE_2_MOVES + choice]
                child.slice_perm = t.slice_move[<size_t>node.slice_perm * PHASE_2_MOVES + choice]
                child += 1
        work_left[0] -= child - children
        size = prune_phase_2(t, children, child - children, togo - 1)
        if descend_phase_2(t, children, size, togo - 1, end, work_left):
            return True
        first += BATCH
    return False


cdef inline int solve_phase_2(
    const Lookups* t, const Phase2Node* root, int limit, uint8_t* moves, int64_t* work_left
) noexcept nogil:
    """Write the shortest phase 2 and return its length, if that is within `limit`."""
    cdef Phase2Node node
    cdef int length
    for length in range(small_bound(t, root), limit + 1):
        node = root[0]
        if not prune_phase_2(t, &node, 1, length):
            continue
        if descend_phase_2(t, &node, 1, length, moves + length, work_left):
            return length
    return NO_SOLUTION
