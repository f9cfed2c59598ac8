"""IDA* for the 3x3x3: each iteration finds a solution of one length, or proves that none exists.

A solution also gets through phase 1 along each of the three axes, so each gives a lower bound. Its
last move is one of phase 2 for the axis that it turns, so along that axis it is through a move
early. A node is therefore pruned if one bound exceeds the moves left, or if all three equal them.

Those bounds are all near 0 for a cube that has only a few pieces swapped, as cubers' algorithms
leave it. So a long search also looks up how many moves the corners alone need.
"""

from libc.stdint cimport int8_t, int64_t, uint8_t, uint16_t, uint32_t

from puzzlecore._native.simd cimport lowest_bit
from puzzlecore.cube._solvers.cubies.group cimport AXES, CORNERS, MOVES, PIECES, piece_of
from puzzlecore.cube._solvers.cubies.ranks cimport perm_of
from puzzlecore.cube._solvers.tables.lookups cimport (
    BATCH, MOST_MOVES, NO_MOVE, NO_SOLUTION, OUT_OF_WORK,
    CornerTable, Coset, Lookups, PruningTable, Tables,
    bound_in, conjugate_to_axis, coset_of, force_prefix, look_up_bound, moved, prefetch_bound,
)


cdef enum:
    # With more moves left than this, the axes rule out more than the corners do, and go first.
    CORNERS_FIRST_UP_TO = 7


cdef struct Node:
    const Node* parent
    Coset cosets[AXES]
    uint16_t corner_perm
    uint8_t move
    uint8_t has_slack  # whether some bound is less than the moves left


cdef struct IdaStar:
    const Lookups* tables
    const uint16_t* perm_move  # NULL in a search without the corners' table
    const PruningTable* perm_twist
    const uint8_t* cube
    int length
    uint32_t allowed[MOST_MOVES]  # for each move
    int64_t work_left
    uint8_t* solution


def solve_rows(
    Tables tables,
    const uint8_t[:, ::1] cubes,
    int max_length,
    int64_t allowance,
    uint8_t[:, ::1] solutions,
    int8_t[::1] lengths,
):
    """Solve optimally the cubes that are within a few moves, with an allowance for each.

    The others get NO_SOLUTION or OUT_OF_WORK.
    """
    cdef IdaStar search
    cdef Node root
    cdef Py_ssize_t row
    cdef int length
    search.tables, search.perm_move = &tables.lookups, NULL
    with nogil:
        force_prefix(search.allowed, NULL, 0)
        for row in range(cubes.shape[0]):
            search.cube, search.solution = &cubes[row, 0], &solutions[row, 0]
            root, lengths[row], search.work_left = root_of(&search), NO_SOLUTION, allowance
            for length in range(lower_bound(search.tables, &root), max_length + 1):
                search.length = length
                lengths[row] = descend(&search, &root, 1, length)
                if lengths[row] != NO_SOLUTION:
                    break


def solve_branch(
    Tables tables,
    CornerTable corners,
    const uint8_t[::1] cube,
    int length,
    bytes prefix,
    int64_t allowance,
):
    """Search the sequences of `length` moves that begin with `prefix`.

    Returns the length or the reason why there is none, the moves, and the work done.
    """
    cdef IdaStar search
    cdef Node root
    cdef uint8_t solution[MOST_MOVES]
    search.tables, search.cube, search.length = &tables.lookups, &cube[0], length
    search.perm_move, search.perm_twist = corners.perm_move, &corners.perm_twist
    search.work_left, search.solution = allowance, solution
    force_prefix(search.allowed, prefix, len(prefix))
    with nogil:
        root = root_of(&search)
        length = descend(&search, &root, lower_bound(search.tables, &root) <= length, length)
    return length, solution[:max(0, length)], allowance - search.work_left


cdef Node root_of(const IdaStar* s) noexcept nogil:
    cdef Node root
    cdef uint8_t cubies[PIECES]
    cdef uint8_t corners[CORNERS]
    cdef int axis, place
    root.parent, root.move, root.has_slack = NULL, NO_MOVE, False
    for axis in range(AXES):
        conjugate_to_axis(s.tables, axis, s.cube, cubies)
        root.cosets[axis] = coset_of(cubies)
    for place in range(CORNERS):
        corners[place] = piece_of(s.cube[place])
    root.corner_perm = perm_of(corners, CORNERS)
    return root


cdef int lower_bound(const Lookups* t, const Node* node) noexcept nogil:
    cdef int axis, bound = 0
    for axis in range(AXES):
        bound = max(bound, look_up_bound(t, prefetch_bound(t, node.cosets[axis])))
    return bound


cdef int descend(IdaStar* s, const Node* nodes, int count, int togo) noexcept nogil:
    """Return the first solution that is exactly `togo` moves on from one of `nodes`."""
    cdef Node children[BATCH * MOVES]
    cdef int size, length = NO_SOLUTION
    while count and length == NO_SOLUTION:
        if s.work_left < 0:
            return OUT_OF_WORK
        size = min(count, <int>BATCH) if togo else 1
        if togo:
            length = descend(s, children, expand(s, nodes, size, togo, children), togo - 1)
        else:
            length = write_if_solved(s, nodes)
        nodes += size
        count -= size
    return length


cdef int expand(IdaStar* s, const Node* nodes, int count, int togo, Node* children) noexcept nogil:
    """Write the children of `nodes` that might be solved in ``togo - 1`` moves, and count them."""
    cdef uint32_t choices
    cdef int i, axis, size = 0, limit = togo - 1
    for i in range(count):
        choices = s.tables.successors[nodes[i].move] & s.allowed[s.length - togo]
        while choices:
            children[size].parent, children[size].move = &nodes[i], lowest_bit(choices)
            children[size].has_slack = togo == 1  # with no move left, none is the last
            choices &= choices - 1
            size += 1
    if limit <= CORNERS_FIRST_UP_TO:
        size = prune_by_corners(s, children, size, limit)
    for axis in range(AXES):
        size = prune_along(s, children, size, axis, limit)
    if limit > CORNERS_FIRST_UP_TO:
        size = prune_by_corners(s, children, size, limit)
    return size


cdef inline int prune_by_corners(IdaStar* s, Node* nodes, int count, int limit) noexcept nogil:
    """Work out the permutation of the nodes' corners, and keep those that pass, in order."""
    cdef uint32_t bounds[BATCH * MOVES]
    cdef const Node* parent
    cdef size_t move, twist
    cdef int i, kept = 0
    if not s.perm_move:
        return count
    s.work_left -= count
    for i in range(count):
        parent, move = nodes[i].parent, nodes[i].move
        nodes[i].corner_perm = s.perm_move[<size_t>parent.corner_perm * MOVES + move]
        twist = moved(s.tables, parent.cosets[0], move).twist
        bounds[i] = bound_in(s.perm_twist, nodes[i].corner_perm, twist)
    for i in range(count):
        nodes[kept] = nodes[i]
        kept += <int>bounds[i] <= limit
    return kept


cdef inline int prune_along(IdaStar* s, Node* nodes, int count, int axis, int limit) noexcept nogil:
    """Work out the nodes' cosets along one axis, and keep those that pass, in order."""
    cdef uint32_t indices[BATCH * MOVES]
    cdef const Lookups* t = s.tables
    cdef Coset coset
    cdef int i, bound, kept = 0
    cdef bint has_slack
    s.work_left -= count
    for i in range(count):
        coset = moved(t, nodes[i].parent.cosets[axis], t.move_on_axis[axis][nodes[i].move])
        nodes[i].cosets[axis], indices[i] = coset, prefetch_bound(t, coset)
    for i in range(count):
        bound = look_up_bound(t, indices[i])
        has_slack = nodes[i].has_slack | (bound < limit)
        nodes[kept] = nodes[i]
        nodes[kept].has_slack = has_slack
        kept += (bound <= limit) & (has_slack | (axis < AXES - 1))
    return kept


cdef int write_if_solved(IdaStar* s, const Node* node) noexcept nogil:
    """Judge a node that is through phase 1 along every axis, by whether each piece is home."""
    cdef int i, place, source
    for i in reversed(range(s.length)):
        s.solution[i], node = node.move, node.parent
    for place in range(PIECES):
        source = place
        for i in reversed(range(s.length)):
            source = s.tables.moves[s.solution[i]][source]
        if s.cube[source] != place:
            return NO_SOLUTION
    return s.length
