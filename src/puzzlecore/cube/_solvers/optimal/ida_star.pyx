"""IDA* for the 3x3x3: each iteration finds a solution of one length, or proves that none exists.

A solution takes the cube through phase 1 along each of the three axes, and backwards it does the
same for the inverse. So a node has six *views*, and each gives a lower bound. A bound is *tight* if
it equals the moves left. The move at the far end of the solution must then lower it, which rules
out those that its table cannot see, such as the turns about its axis. A node is extended at
whichever end has fewer choices, as in Rokicki's nxopt, and is pruned if one has none.

Which solution that finds first depends on the tables. So a search that finds one runs again, from
the front alone, for the first in the order of the moves.

The six bounds are all near 0 for a cube that has only a few pieces swapped, as cubers' algorithms
leave it. So a long search also looks up how many moves the corners alone need.
"""

from libc.stdint cimport int8_t, int64_t, uint8_t, uint32_t, uint64_t
from libc.stdlib cimport free, malloc
from libc.string cimport memcpy

from puzzlecore._native.simd cimport bit_count, lowest_bit, prefetch
from puzzlecore.cube._solvers.cubies.group cimport (
    AXES, CORNERS, MOVES, PIECES, inverse_of, invert, piece_of
)
from puzzlecore.cube._solvers.cubies.ranks cimport perm_of
from puzzlecore.cube._solvers.tables.lookups cimport (
    BATCH, FURTHEST_KNOWN, MOST_MOVES, NO_MOVE, NO_SOLUTION, OUT_OF_WORK,
    Ball, BallLookups, CornerTable, Lookups, PruningTable, Tables, View,
    bound_in, force_prefix, index_in_ball, index_of_bound, is_in_ball, look_up_bound, moved,
    prefetch_bound, views_of,
)


cdef enum:
    CHILDREN = BATCH * MOVES


# The ends of a solution.
cdef enum:
    NEAR  # where a node is extended
    FAR


cdef struct Node:
    const Node* parent
    uint32_t choices[2]  # the moves that are left to try, at each end
    uint8_t lasts[2]  # the latest move at each end
    View views[2][AXES]
    uint8_t cubies[PIECES]  # as the far end sees them


# The children of a batch of nodes, and those of them that have not been pruned, in order.
cdef struct Level:
    Node nodes[CHILDREN]
    Node* live[CHILDREN]
    int count
    int togo


cdef struct IdaStar:
    const Lookups* tables
    const BallLookups* ball  # or NULL
    const PruningTable* corners  # or NULL
    Level* levels  # by the moves to go: too large for a thread's stack
    int length
    uint32_t allowed[MOST_MOVES]  # for each move
    int from_the_front  # how many moves are made before the other end may be chosen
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
    cdef Py_ssize_t row
    search.tables, search.ball, search.corners = &tables.lookups, NULL, NULL
    search.levels = new_levels(max_length)
    with nogil:
        force_prefix(search.allowed, NULL, 0)
        for row in range(cubes.shape[0]):
            search.solution, search.work_left = &solutions[row, 0], allowance
            lengths[row] = deepen(&search, &cubes[row, 0], 0, max_length, 0)
        free(search.levels)


def solve_branch(
    Tables tables,
    Ball ball,
    CornerTable corners,
    const uint8_t[::1] cube,
    int length,
    bytes prefix,
    int64_t allowance,
):
    """Search the sequences of `length` moves that begin with `prefix`. `ball` may be None.

    Returns the length or the reason why there is none, the moves, and the work done.
    """
    cdef IdaStar search
    cdef uint8_t solution[MOST_MOVES]
    cdef int forced = len(prefix)
    search.tables, search.ball = &tables.lookups, NULL
    if ball is not None and tables.lookups.has_large:  # whose rows it refines
        search.ball = &ball.lookups
    search.corners, search.work_left, search.solution = &corners.perm_twist, allowance, solution
    force_prefix(search.allowed, prefix, forced)
    search.levels = new_levels(length)
    with nogil:
        length = deepen(&search, &cube[0], length, length, forced)
        free(search.levels)
    return length, solution[:max(0, length)], allowance - search.work_left


cdef Level* new_levels(int length) except NULL:
    cdef Level* levels = <Level*>malloc((length + 1) * sizeof(Level))
    if levels == NULL:
        raise MemoryError
    return levels


cdef int deepen(IdaStar* s, const uint8_t* cube, int least, int most, int forced) noexcept nogil:
    """Return the length of the first solution that has from `least` to `most` moves."""
    cdef Node root
    cdef Node* nodes = &root
    cdef int axis, length, found
    root.parent, root.lasts[NEAR], root.lasts[FAR] = NULL, NO_MOVE, NO_MOVE
    root.choices[NEAR] = root.choices[FAR] = s.tables.successors[<int>NO_MOVE]
    views_of(s.tables, s.ball, cube, root.views[NEAR])
    invert(cube, root.cubies)
    for axis in range(AXES):
        least = max(
            least, look_up_bound(s.tables, index_of_bound(s.tables, root.views[NEAR][axis].coset))
        )
    for length in range(least, most + 1):
        s.length, s.from_the_front = length, forced
        found = descend(s, &nodes, 1, length)
        if found >= 0:
            s.from_the_front = length
            found = descend(s, &nodes, 1, length)
        if found != NO_SOLUTION:
            return found
    return NO_SOLUTION


cdef int descend(IdaStar* s, Node** nodes, int count, int togo) noexcept nogil:
    """Return the first solution that is exactly `togo` moves on from one of `nodes`."""
    cdef Level* children = &s.levels[togo]
    cdef int size, length = NO_SOLUTION
    children.togo = togo - 1
    while count and length == NO_SOLUTION:
        if s.work_left < 0:
            return OUT_OF_WORK
        size = min(count, <int>BATCH) if togo else 1
        if togo:
            expand(s, nodes, size, children)
            prune(s, children)
            length = descend(s, children.live, children.count, togo - 1)
        else:
            length = write_if_solved(s, nodes[0])
        nodes += size
        count -= size
    return length


cdef inline void expand(const IdaStar* s, Node** nodes, int count, Level* level) noexcept nogil:
    """Begin the children of `nodes`. The rest of each is worked out only if it lasts."""
    cdef Node* child = level.nodes
    cdef uint32_t choices, allowed = s.allowed[s.length - 1 - level.togo]
    cdef int i, move, size = 0
    for i in range(count):
        choices = nodes[i].choices[NEAR] & allowed
        while choices:
            move = lowest_bit(choices)
            choices &= choices - 1
            child.parent = nodes[i]
            child.lasts[NEAR], child.lasts[FAR] = move, nodes[i].lasts[FAR]
            child.choices[NEAR] = s.tables.successors[move]
            child.choices[FAR] = s.tables.successors[nodes[i].lasts[FAR]]
            level.live[size] = child
            size += 1
            child += 1
    level.count = size


cdef inline void prune(IdaStar* s, Level* level) noexcept nogil:
    """Finish the nodes that might be solved in time, and turn each to its better end."""
    cdef bint by_ball = s.ball != NULL and 0 <= level.togo - s.ball.radius <= 1
    cdef Node* node
    cdef int i, axis
    for axis in range(AXES):
        move_views(s, level, axis)
        prune_by_view(s, level, NEAR, axis, by_ball)
    for i in range(level.count):
        see_from_far_end(s, level.live[i])
    for axis in range(AXES):
        prune_by_view(s, level, FAR, axis, by_ball)
    if by_ball and level.togo == s.ball.radius:
        for axis in range(AXES):
            prune_by_view(s, level, NEAR, axis, False)
            prune_by_view(s, level, FAR, axis, False)
    prune_by_corners(s, level)
    if level.togo and s.length - level.togo >= s.from_the_front:
        for i in range(level.count):
            node = level.live[i]
            if bit_count(node.choices[FAR]) < bit_count(node.choices[NEAR]):
                turn_round(node)


cdef inline void move_views(const IdaStar* s, Level* level, int axis) noexcept nogil:
    cdef const Lookups* t = s.tables
    cdef Node* node
    cdef View view
    cdef size_t move
    cdef int i
    for i in range(level.count):
        node = level.live[i]
        view, move = node.parent.views[NEAR][axis], t.move_on_axis[axis][node.lasts[NEAR]]
        view.coset = moved(t, view.coset, move)
        if s.ball:
            view.partition = s.ball.move_table[<size_t>view.partition * MOVES + move]
        node.views[NEAR][axis] = view


cdef inline void see_from_far_end(const IdaStar* s, Node* node) noexcept nogil:
    """A move at one end renames the pieces as the other end sees them, so no move table helps."""
    cdef const uint8_t* renamed = s.tables.moves[inverse_of(node.lasts[NEAR])]
    cdef const uint8_t* before = &node.parent.cubies[0]
    cdef int place
    for place in range(PIECES):
        node.cubies[place] = renamed[before[place]]
    views_of(s.tables, s.ball, node.cubies, node.views[FAR])


cdef inline void prune_by_view(
    IdaStar* s, Level* level, int end, int axis, bint by_ball
) noexcept nogil:
    """Look up one bound of each node, in the ball or else in phase 1's table."""
    cdef uint64_t indices[CHILDREN]
    cdef const Lookups* t = s.tables
    cdef uint32_t unseen = t.turns_about[axis] | (0 if by_ball else t.half_turns)
    cdef Node* node
    cdef View view
    cdef int i, bound, kept = 0, togo = level.togo
    if togo > FURTHEST_KNOWN and not by_ball:
        return
    s.work_left -= level.count
    for i in range(level.count):
        view = level.live[i].views[end][axis]
        indices[i] = index_in_ball(t, s.ball, view) if by_ball else index_of_bound(t, view.coset)
    for i in range(level.count):  # apart, since a short loop has more misses in flight
        if by_ball:
            prefetch(s.ball.words + indices[i] // 64)
        else:
            prefetch_bound(t, indices[i])
    for i in range(level.count):
        node = level.live[kept] = level.live[i]
        if by_ball:
            bound = (1 - is_in_ball(s.ball, indices[i])) * (s.ball.radius + 1)
        else:
            bound = look_up_bound(t, indices[i])
        node.choices[1 - end] &= ~(unseen * (bound == togo))
        kept += (bound <= togo) & ((node.choices[1 - end] != 0) | (togo == 0))
    level.count = kept


cdef inline void prune_by_corners(IdaStar* s, Level* level) noexcept nogil:
    cdef uint32_t bounds[CHILDREN]
    cdef uint8_t corners[CORNERS]
    cdef Node* node
    cdef int i, place, kept = 0
    if not s.corners or level.togo >= FURTHEST_KNOWN:
        return
    s.work_left -= level.count
    for i in range(level.count):
        node = level.live[i]
        for place in range(CORNERS):
            corners[place] = piece_of(node.cubies[place])
        bounds[i] = bound_in(s.corners, perm_of(corners, CORNERS), node.views[FAR][0].coset.twist)
    for i in range(level.count):
        level.live[kept] = level.live[i]
        kept += <int>bounds[i] <= level.togo
    level.count = kept


cdef inline void turn_round(Node* node) noexcept nogil:
    """Swap a node's ends, which inverts its cube."""
    cdef uint8_t cubies[PIECES]
    cdef View* near = node.views[NEAR]
    cdef View* far = node.views[FAR]
    cdef int axis
    node.choices[NEAR], node.choices[FAR] = node.choices[FAR], node.choices[NEAR]
    node.lasts[NEAR], node.lasts[FAR] = node.lasts[FAR], node.lasts[NEAR]
    for axis in range(AXES):
        near[axis], far[axis] = far[axis], near[axis]
    memcpy(cubies, node.cubies, PIECES)
    invert(cubies, node.cubies)


cdef int write_if_solved(IdaStar* s, const Node* node) noexcept nogil:
    """Judge a node with no moves left. Its moves are right only if none above it was turned."""
    cdef int i
    for i in range(PIECES):
        if node.cubies[i] != i:
            return NO_SOLUTION
    for i in reversed(range(s.length)):
        s.solution[i], node = node.lasts[NEAR], node.parent
    return s.length
