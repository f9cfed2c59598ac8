"""Cover a cell by retiling the window round it. __init__.py has the plan of the solver."""

from libc.stdint cimport int32_t, int64_t, uint8_t
from libc.stdlib cimport calloc, free

from puzzlecore._native.simd cimport lowest_bit, static_require
from puzzlecore._native.support cimport check_signals
from puzzlecore.tromino._search.board cimport (
    CODE, FREE, REQUIRED, Grid, lay, option_missing, option_of_code, option_own, options_of,
    to_corner, uncover,
)
from puzzlecore.tromino._search.cdcl.analysis cimport learn
from puzzlecore.tromino._search.cdcl.clauses cimport HEADER, Clause, reduce_database
from puzzlecore.tromino._search.cdcl.decisions cimport bump_doors, decide, enqueue
from puzzlecore.tromino._search.cdcl.literals cimport (
    LAID, MOST_RULES, NO_CONFLICT, UNASSIGNED, box_of, missing_corner, value_of,
)
from puzzlecore.tromino._search.cdcl.rooms cimport find_rooms
from puzzlecore.tromino._search.cdcl.rules cimport propagate, propagate_at_least_one
from puzzlecore.tromino._search.cdcl.state cimport (
    Cell, Room, Solver, TileCell, Variable, backjump, placement_at,
)
from puzzlecore.tromino._search.cdcl.tuning cimport (
    MOST_DOOR_OPTIONS, REDUCE_INTERVAL, SMALLEST_ROOM, restart_interval,
)


cdef enum:
    SIGNAL_INTERVAL = 1 << 21  # steps of work
    LARGEST_ARENA = 1 << 27  # words; only days of search come near

static_require(LARGEST_ARENA <= (1 << 30) // <int>MOST_RULES)  # so that a reason fits in 32 bits
static_require(MOST_DOOR_OPTIONS <= 4 * SMALLEST_ROOM)  # so that doors fit in `antecedents`
static_require(sizeof(Clause) == HEADER * sizeof(int32_t))

# Besides its four variables, a cell has a word in `reached`, `at_doors` and `level_starts`. Each
# variable has one in `trail`, `learnt` and `antecedents`. `allocate` shares them out.
cdef size_t BYTES_PER_CELL = (
    sizeof(Cell) + sizeof(Room) + 4 * sizeof(Variable) + (3 + 4 * 3) * sizeof(int32_t)
)
MAX_CELLS = 1 << 22  # in a window: under a gigabyte, if the search touches them all


cdef inline void restart(Solver* s) noexcept nogil:
    backjump(s, 0)
    bump_doors(s)
    if s.arena_end > s.reduce_at:
        reduce_database(s)


cdef int search(Solver* s, Py_ssize_t conflict_budget) except -1 nogil:
    cdef Py_ssize_t restarts = 0, until_restart = restart_interval(0)
    cdef int64_t next_signal_check = SIGNAL_INTERVAL
    cdef int32_t i, conflict
    for i in range(s.reached_count):
        if propagate_at_least_one(s, s.reached[i]) != NO_CONFLICT:
            return UNSATISFIABLE
    while True:
        conflict = propagate(s)
        if s.work > next_signal_check:
            next_signal_check += SIGNAL_INTERVAL
            check_signals()
        if conflict != NO_CONFLICT:
            if not s.level:
                return UNSATISFIABLE
            if not conflict_budget or s.arena_end > LARGEST_ARENA:
                return UNKNOWN
            conflict_budget -= 1
            until_restart -= 1
            learn(s, conflict)
        elif until_restart <= 0:
            restarts += 1
            until_restart = restart_interval(restarts)
            restart(s)
        elif not decide(s):
            return SATISFIABLE


# From the board to the solver, and back

cdef struct Window:
    Py_ssize_t first  # on the board, the cell that is the top left of the border
    int32_t rows, cols


cdef inline Py_ssize_t on_board(Grid grid, Window window, int32_t index) noexcept nogil:
    return window.first + index // (window.cols + 2) * grid.stride + index % (window.cols + 2)


cdef Solver* allocate(Window window) except NULL nogil:
    cdef size_t size = (window.rows + 2) * (window.cols + 2)
    cdef Solver* s = <Solver*>calloc(1, sizeof(Solver) + size * BYTES_PER_CELL)
    cdef int option, own, missing
    if s == NULL:
        with gil:
            raise MemoryError
    s.cells = <Cell*>(s + 1)
    s.rooms = <Room*>(s.cells + size)
    s.variables = <Variable*>(s.rooms + size)
    s.reached = <int32_t*>(s.variables + 4 * size)
    s.at_doors, s.level_starts = s.reached + size, s.reached + 2 * size
    s.trail = s.reached + 3 * size
    s.learnt, s.antecedents = s.trail + 4 * size, s.trail + 8 * size
    s.width, s.arena_end, s.reduce_at = window.cols + 2, 1, REDUCE_INTERVAL
    for option in range(16):
        own, missing = option_own(option), option_missing(option)
        s.to_cell[own] = to_corner(s.width, own)
        s.to_placement[option] = missing - 4 * s.to_cell[own]
        if own != missing:
            s.tile_cells[missing][(own ^ missing) - 1] = TileCell(
                s.to_cell[own], 1 << option, option
            )
    return s


cdef void lift_tiles(Solver* s, Grid grid, Window window) noexcept nogil:
    """Take as free the window's free cells, and those of the tiles that lie wholly in it."""
    cdef int32_t row, col, top, left
    cdef uint8_t flags, option
    cdef Cell* cell
    for row in range(1, window.rows + 1):
        for col in range(1, window.cols + 1):
            flags = grid.cells[window.first + row * grid.stride + col]
            cell = &s.cells[row * s.width + col]
            cell.saved_phase = option = option_of_code(flags & CODE)
            top, left = row - option_own(option) // 2, col - option_own(option) % 2
            cell.is_free = flags & FREE or (
                flags & CODE and 0 < top < window.rows and 0 < left < window.cols
            )
            cell.is_required = flags & REQUIRED
            cell.initial_options = options_of(grid, window.first + row * grid.stride + col)


cdef void reach_from(Solver* s, int32_t start) noexcept nogil:
    """List the cells that tiles could link to `start`, and find the options that they have."""
    cdef int32_t index, near, box, head = 0
    cdef int32_t others[3]
    cdef unsigned options
    cdef int option, flip
    cdef Cell* cell
    s.reached[0], s.reached_count, s.cells[start].is_reached = start, 1, True
    while head < s.reached_count:
        index = s.reached[head]
        head += 1
        cell = &s.cells[index]
        options = cell.initial_options
        while options:
            option = lowest_bit(options)
            options &= options - 1
            box = index - s.to_cell[option_own(option)]
            for flip in range(1, 4):
                others[flip - 1] = box + s.to_cell[option_missing(option) ^ flip]
            if not (
                s.cells[others[0]].is_free
                and s.cells[others[1]].is_free
                and s.cells[others[2]].is_free
            ):
                continue
            cell.options |= 1 << option
            s.variables[placement_at(s, index, option)].value = UNASSIGNED
            for near in others:
                if not s.cells[near].is_reached:
                    s.cells[near].is_reached, s.reached[s.reached_count] = True, near
                    s.reached_count += 1
        cell.initial_options = cell.options


cdef int solve(
    Solver* s, Grid grid, Window window, int32_t start, Py_ssize_t conflicts
) except -1 nogil:
    cdef int32_t i, literal, required = 0
    lift_tiles(s, grid, window)
    reach_from(s, start)
    for i in reversed(range(s.reached_count)):  # so that decisions spread out from `start`
        if s.cells[s.reached[i]].is_required:
            enqueue(s, s.reached[i])
            required += 1
    if required == s.reached_count and required % 3:  # which no search would notice soon
        return UNSATISFIABLE
    find_rooms(s)
    bump_doors(s)
    cdef int outcome = search(s, conflicts)
    if outcome == SATISFIABLE:
        for i in range(s.reached_count):
            uncover(grid, on_board(grid, window, s.reached[i]))
        for i in range(s.trail_length):
            literal = s.trail[i]
            if value_of(literal) == LAID:
                lay(grid, on_board(grid, window, box_of(literal)), missing_corner(literal))
    return outcome


cdef int retile_by_cdcl(
    Board board, Py_ssize_t cell, Py_ssize_t radius, Py_ssize_t conflicts, uint64_t seed,
    Py_ssize_t* work,
) except -1 nogil:
    """Do as `cover_cell`, and add to `work` about the number of steps that it took."""
    cdef Grid grid = board.grid
    cdef Py_ssize_t row = cell // grid.stride, col = cell % grid.stride
    cdef Py_ssize_t top = max(0, row - radius), left = max(0, col - radius)
    cdef Window window = Window(
        (top - 1) * grid.stride + left - 1,
        min(board.rows, row + radius + 1) - top,
        min(board.cols, col + radius + 1) - left,
    )
    cdef Solver* s = allocate(window)
    s.seed = seed
    try:
        return solve(s, grid, window, (row - top + 1) * s.width + col - left + 1, conflicts)
    finally:
        work[0] += s.work + (window.rows + 2) * (window.cols + 2)
        free(s.arena)
        free(s)


def cover_cell(Board board, cell, Py_ssize_t radius, Py_ssize_t conflicts, uint64_t seed=0):
    """Cover a required cell by retiling within `radius` of it, keeping required cells covered.

    Return True if it is done, False if it is impossible, and None if `conflicts` were too few. Only
    the first changes the board. The window may hold MAX_CELLS at most.
    """
    cdef Py_ssize_t index = cell[0] * board.grid.stride + cell[1], work = 0
    cdef int outcome
    with nogil:
        outcome = retile_by_cdcl(board, index, radius, conflicts, seed, &work)
    return None if outcome == UNKNOWN else outcome == SATISFIABLE
