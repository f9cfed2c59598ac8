"""Kociemba's two-phase search, for a short solution of a 3x3x3.

Phase 1 solves twist, flip and UD slice, and phase 2 (phase_2.pxd) the rest in the moves that are
left. A long phase 2 succeeds far more often than a short one, so it pays to have many short ways
through phase 1. They come from six *views* of the cube, which are its three axes, each also
inverted, and from *premoves*, which are made before the scramble and so end the solution.

The *depth* counts premoves and phase 1 together. The answer is the first in the order of depth,
number of premoves, view and moves. Pruning only rules out what would fail, so it never changes it.
"""

from libc.stdint cimport int8_t, int64_t, uint8_t, uint32_t
from libc.string cimport memcpy

from puzzlecore._native.simd cimport lowest_bit, static_require
from puzzlecore.cube._solvers.cubies.group cimport (
    AXES, MOVES, PIECES, STICKERS, face_of, inverse_of, move_of, opposite, piece_of, power_of
)
from puzzlecore.cube._solvers.tables.lookups cimport (
    BATCH, EVERY_MOVE, FURTHEST_KNOWN, MOST_MOVES, NO_MOVE, NO_SOLUTION, OUT_OF_WORK,
    Coset, Lookups, Tables,
    conjugate_to_axis, coset_of, force_prefix, index_of_bound, look_up_bound, moved,
    prefetch_bound,
)
from puzzlecore.cube._solvers.two_phase.phase_2 cimport (
    Phase2Node, phase_2_root, prune_phase_2, solve_phase_2
)


cdef enum:
    FACES = 6
    VIEWS = 2 * AXES
    # A longer phase 2 costs more than further ways through phase 1 do.
    LONGEST_PHASE_2 = 12
    # Premoves leave phase 1 at least this long. Only one cube in 170 has a shorter one.
    SHORTEST_AFTER_PREMOVES = 8
    # From a cube that is through phase 1, no shorter way leaves phase 2's moves and comes back.
    SHORTEST_DETOUR = 5
    CLOCKWISE = 0b001_001_001_001_001_001
    SIDE_QUARTERS = 0b101_101_000_101_101_000  # the moves that phase 2 lacks


cpdef enum:
    MAX_DEPTH = 16


cdef struct Node:
    const Node* parent
    Coset coset
    uint8_t move
    uint8_t root  # an index into TwoPhase.roots


# A view of the cube after some premoves.
cdef struct Root:
    uint8_t cubies[PIECES]
    uint8_t premoves[MAX_DEPTH]  # as they are chosen, which is from the end of the solution
    uint8_t axis
    uint8_t is_inverse


cdef struct TwoPhase:
    const Lookups* tables
    int max_length
    int depth
    int premoves
    uint32_t allowed[MOST_MOVES]  # for each choice: the premoves, and then the moves of phase 1
    uint32_t commuting[AXES]  # with each axis as that of U and D: see `commuting_moves`
    Root views[VIEWS]
    Root roots[BATCH]
    int root_count
    int64_t work_left
    uint8_t* solution


cpdef int most_premoves(int depth) noexcept nogil:
    return max(0, depth - SHORTEST_AFTER_PREMOVES)


def solve_rows(
    Tables tables,
    const uint8_t[:, ::1] cubes,
    int max_length,
    int deepest,
    int64_t allowance,
    uint8_t[:, ::1] solutions,
    int8_t[::1] lengths,
):
    """Search up to depth `deepest` for each cube whose length is NO_SOLUTION so far.

    Each may take `allowance` units of work. Returns the work done.
    """
    cdef TwoPhase search
    cdef Py_ssize_t row
    cdef int64_t work = 0
    with nogil:
        force_prefix(search.allowed, NULL, 0)
        for row in range(cubes.shape[0]):
            if lengths[row] == NO_SOLUTION:
                begin(&search, &tables.lookups, &cubes[row, 0], max_length, allowance)
                search.solution = &solutions[row, 0]
                lengths[row] = deepen(&search, deepest)
                work += allowance - search.work_left
    return work


def solve_branch(
    Tables tables,
    const uint8_t[::1] cube,
    int max_length,
    int depth,
    int premoves,
    int view,
    bytes prefix,
    int64_t allowance,
):
    """Search the part of one depth whose first choices are `prefix`.

    Returns the length or the reason why there is none, the moves, and the work done.
    """
    cdef TwoPhase search
    cdef uint8_t solution[MOST_MOVES]
    cdef int length
    force_prefix(search.allowed, prefix, len(prefix))
    with nogil:
        begin(&search, &tables.lookups, &cube[0], max_length, allowance)
        search.depth, search.premoves, search.solution = depth, premoves, solution
        length = try_views(&search, view, view + 1)
    return length, solution[:max(0, length)], allowance - search.work_left


cdef void begin(
    TwoPhase* s, const Lookups* tables, const uint8_t* cube, int max_length, int64_t allowance
) noexcept nogil:
    cdef uint8_t inverse[STICKERS]
    cdef int place, axis, view
    static_require(MAX_DEPTH + LONGEST_PHASE_2 <= MOST_MOVES)
    s.tables, s.max_length, s.work_left, s.root_count = tables, max_length, allowance, 0
    for place in range(STICKERS):
        inverse[cube[place]] = place
    for axis in range(AXES):
        s.commuting[axis] = commuting_moves(tables, cube, axis)
        conjugate_to_axis(tables, axis, cube, s.views[2 * axis].cubies)
        conjugate_to_axis(tables, axis, inverse, s.views[2 * axis + 1].cubies)
    for view in range(VIEWS):
        s.views[view].axis, s.views[view].is_inverse = view // 2, view % 2


cdef uint32_t commuting_moves(const Lookups* t, const uint8_t* cube, int ud_axis) noexcept nogil:
    """Return the turns about each axis both of whose faces commute with the cube."""
    cdef uint32_t moves = 0
    cdef int near, far
    for near in range(AXES):
        far = opposite(near)
        if commute(cube, t.moves[t.move_from_axis[ud_axis][move_of(near, 1)]]):
            if commute(cube, t.moves[t.move_from_axis[ud_axis][move_of(far, 1)]]):
                moves |= turns_of(near) | turns_of(far)
    return moves


cdef inline uint32_t turns_of(int face) noexcept nogil:
    return 0b111U << move_of(face, 1)


cdef inline bint commute(const uint8_t* first, const uint8_t* second) noexcept nogil:
    cdef int place
    for place in range(PIECES):
        if first[second[place]] != second[first[place]]:
            return False
    return True


cdef int deepen(TwoPhase* s, int deepest) noexcept nogil:
    cdef int depth, premoves, length
    for depth in range(deepest + 1):
        for premoves in range(most_premoves(depth) + 1):
            s.depth, s.premoves = depth, premoves
            length = try_views(s, 0, VIEWS)
            if length != NO_SOLUTION:
                return length
    return NO_SOLUTION


cdef int try_views(TwoPhase* s, int first, int stop) noexcept nogil:
    cdef uint32_t needless, allowed = s.allowed[0]
    cdef int view, length
    for view in range(first, stop):
        # A move that commutes with the cube can be carried from one end of a solution to the other.
        # If that takes it out of the premoves, or into phase 2, the solution has been tried.
        needless = s.commuting[s.views[view].axis] & (EVERY_MOVE if s.premoves else ~SIDE_QUARTERS)
        s.allowed[0] = allowed & ~needless
        length = add_premoves(s, &s.views[view], 0, NO_MOVE)
        if length == NO_SOLUTION and s.commuting[0]:  # the next view's first choices will differ
            length = try_roots(s)
        s.allowed[0] = allowed
        if length != NO_SOLUTION:
            return length
    return try_roots(s)


cdef inline uint32_t last_choices(int previous) noexcept nogil:
    """Return the moves that may border on phase 2: those that it could not make itself.

    In R2 L it could make the R2, since the two commute.
    """
    if previous != NO_MOVE and power_of(previous) == 2:
        return SIDE_QUARTERS & ~turns_of(opposite(face_of(previous)))
    return SIDE_QUARTERS


cdef int add_premoves(TwoPhase* s, const Root* root, int chosen, int previous) noexcept nogil:
    """Collect the roots that further premoves give, and search each full batch of them."""
    cdef Root longer = root[0]
    cdef uint32_t choices = s.tables.successors[previous] & s.allowed[chosen]
    cdef int move, place, length
    if chosen == s.premoves:
        s.roots[s.root_count] = longer
        s.root_count += 1
        return try_roots(s) if s.root_count == BATCH else NO_SOLUTION
    if chosen == s.premoves - 1:
        # R and R' differ by a move of phase 2, so they share phase 1. `try_phase_2` tries both.
        choices &= last_choices(previous) & CLOCKWISE
    while choices:
        move = lowest_bit(choices)
        choices &= choices - 1
        longer.premoves[chosen] = move
        for place in range(PIECES):
            longer.cubies[place] = s.tables.moves[move][root.cubies[place]]
        length = add_premoves(s, &longer, chosen + 1, move)
        if length != NO_SOLUTION:
            return length
    return NO_SOLUTION


cdef int try_roots(TwoPhase* s) noexcept nogil:
    cdef Node nodes[BATCH]
    cdef int i, count = s.root_count, togo = s.depth - s.premoves
    for i in range(count):
        nodes[i].parent, nodes[i].move, nodes[i].root = NULL, NO_MOVE, i
        nodes[i].coset = coset_of(s.roots[i].cubies)
    s.root_count = 0
    return descend(s, nodes, prune(s, nodes, count, togo), togo)


cdef inline int prune(TwoPhase* s, Node* nodes, int count, int limit) noexcept nogil:
    """Keep, in order, the nodes that might get through phase 1 within `limit` moves."""
    cdef uint32_t indices[BATCH * MOVES]
    cdef const Lookups* t = s.tables
    cdef int i, kept = 0
    if limit >= FURTHEST_KNOWN:
        return count
    s.work_left -= count
    for i in range(count):
        indices[i] = index_of_bound(t, nodes[i].coset)
    for i in range(count):
        prefetch_bound(t, indices[i])
    for i in range(count):
        nodes[kept] = nodes[i]
        kept += look_up_bound(t, indices[i]) <= limit
    return kept


cdef int descend(TwoPhase* s, const Node* nodes, int count, int togo) noexcept nogil:
    """Follow every way through phase 1 in exactly `togo` moves from the pruned `nodes`."""
    cdef Node children[BATCH * MOVES]
    cdef int size, length = NO_SOLUTION
    while count and length == NO_SOLUTION:
        if s.work_left < 0:
            return OUT_OF_WORK
        size = min(count, <int>BATCH)
        if togo:
            length = descend(s, children, expand(s, nodes, size, togo, children), togo - 1)
        else:
            length = try_phase_2(s, nodes, size)
        nodes += size
        count -= size
    return length


cdef int expand(TwoPhase* s, const Node* nodes, int count, int togo, Node* children) noexcept nogil:
    """Write the children of `nodes` that are within ``togo - 1`` moves, and return how many.

    The three turns of a face are a move apart from each other. So one is tried first, and if that
    is two moves too far, the other two need no look.
    """
    cdef Node turned[BATCH * FACES]
    cdef const Lookups* t = s.tables
    cdef const Node* node
    cdef const Coset* coset
    cdef uint32_t choices, allowed = s.allowed[s.depth - togo]
    cdef uint32_t faces = (allowed | allowed >> 1 | allowed >> 2) & CLOCKWISE
    cdef int i, move, size = 0
    for i in range(count):
        node, coset = &nodes[i], &nodes[i].coset
        if togo < SHORTEST_DETOUR and not (coset.twist | coset.flip | coset.ud_slice):
            continue
        choices = t.successors[node.move] & faces
        if togo == 1:
            choices &= last_choices(node.move)
        while choices:
            make_child(t, node, lowest_bit(choices), &turned[size])
            choices &= choices - 1
            size += 1

    count, size = prune(s, turned, size, togo), 0
    if togo == 1:
        allowed &= SIDE_QUARTERS
    for i in range(count):
        for move in range(turned[i].move, turned[i].move + 3):
            make_child(t, turned[i].parent, move, &children[size])
            size += allowed >> move & 1
    return prune(s, children, size, togo - 1)


cdef inline void make_child(
    const Lookups* t, const Node* node, int move, Node* child
) noexcept nogil:
    child.parent, child.move, child.root = node, move, node.root
    child.coset = moved(t, node.coset, move)


cdef int try_phase_2(TwoPhase* s, const Node* nodes, int count) noexcept nogil:
    """Give phase 2 to each of `nodes`, which are through phase 1."""
    cdef Phase2Node starts[2 * BATCH]
    cdef uint8_t pieces[PIECES]
    cdef uint8_t moves[LONGEST_PHASE_2]
    cdef const Lookups* t = s.tables
    cdef const uint8_t* half_turn
    cdef int i, place, length, leaf, other_way, size = 0
    cdef int limit = min(s.max_length - s.depth, <int>LONGEST_PHASE_2)
    for i in range(count):
        find_pieces(s, &nodes[i], pieces)
        starts[size] = phase_2_root(pieces, i)
        size += 1
        if s.premoves:  # the same again, with the premove next to phase 2 turned the other way
            half_turn = t.sources[s.roots[nodes[i].root].premoves[s.premoves - 1] + 1]
            for place in range(PIECES):
                pieces[place] = half_turn[pieces[place]]
            starts[size] = phase_2_root(pieces, BATCH + i)
            size += 1

    s.work_left -= size
    for i in range(prune_phase_2(t, starts, size, limit)):
        length = solve_phase_2(t, &starts[i], limit, moves, &s.work_left)
        if length != NO_SOLUTION:
            leaf, other_way = starts[i].origin % BATCH, starts[i].origin >= BATCH
            return write(s, &nodes[leaf], moves, length, other_way)
    return NO_SOLUTION


cdef inline void find_pieces(const TwoPhase* s, const Node* node, uint8_t* pieces) noexcept nogil:
    """Write the piece at each place, by following the places back to the root."""
    cdef const uint8_t* sources[MAX_DEPTH]
    cdef const Root* root = &s.roots[node.root]
    cdef size_t i, place, first, second, count = 0
    while node.parent:
        sources[count] = s.tables.sources[node.move]
        node = node.parent
        count += 1
    for place in range(0, <size_t>PIECES, 2):  # two at a time, which halves the loops' overhead
        first, second = place, place + 1
        for i in range(count):
            first, second = sources[i][first], sources[i][second]
        pieces[place] = piece_of(root.cubies[first])
        pieces[place + 1] = piece_of(root.cubies[second])


cdef int write(
    TwoPhase* s, const Node* node, const uint8_t* phase_2, int count, bint other_way
) noexcept nogil:
    """Join phase 1, phase 2 and the premoves into a solution of the cube as it was given."""
    cdef uint8_t moves[MOST_MOVES]
    cdef const Root* root = &s.roots[node.root]
    cdef int i, move, phase_1 = s.depth - s.premoves, total = s.depth + count, length = 0
    for i in reversed(range(phase_1)):
        moves[i], node = node.move, node.parent
    memcpy(moves + phase_1, phase_2, count)
    for i in range(s.premoves):
        moves[total - 1 - i] = root.premoves[i]
    if other_way:
        moves[phase_1 + count] += 2

    for i in range(total):
        move = moves[total - 1 - i if root.is_inverse else i]
        if root.is_inverse:
            move = inverse_of(move)
        length = append(s.solution, length, s.tables.move_from_axis[root.axis][move])
    return length


cdef int append(uint8_t* moves, int length, int move) noexcept nogil:
    """Add a move, merged with an earlier turn of its face if it can be. Returns the new length.

    Turns meet where the phases and the premoves join. They are merged here, without the GIL, since
    the length that is left is the search's result.
    """
    cdef int quarters, face = face_of(move), at = length - 1
    if at > 0 and face_of(moves[at]) == opposite(face):
        at -= 1
    if at < 0 or face_of(moves[at]) != face:
        moves[length] = move
        return length + 1
    quarters = (power_of(moves[at]) + power_of(move)) % 4
    if quarters:
        moves[at] = move_of(face, quarters)
        return length
    moves[at] = moves[length - 1]
    return length - 1
