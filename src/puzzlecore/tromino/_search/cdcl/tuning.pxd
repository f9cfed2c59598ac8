# Any positive values give right answers, if they pass the `static_require`s of solver.pyx.

cdef enum:
    RESTART_UNIT = 32  # conflicts, for each unit of Luby's sequence
    REDUCE_INTERVAL = 1 << 16  # words of new learnt clauses between two reductions of the database
    LONGEST_KEPT = 8  # literals in a clause that no reduction drops
    # A room is tracked only if clauses alone would be slow to see that its area is wrong, and if it
    # has so few doors that the clause which says so is of use.
    SMALLEST_ROOM = 32  # cells
    MOST_DOOR_OPTIONS = 128


cdef inline Py_ssize_t restart_interval(Py_ssize_t restarts) noexcept nogil:
    """The conflicts to allow after so many restarts, by Luby's sequence 1 1 2 1 1 2 4..."""
    cdef Py_ssize_t term = restarts + 1, run = 1  # a run is two shorter ones, then a power of 2
    while run < term:
        run = 2 * run + 1
    while run != term:
        run //= 2
        if term > run:
            term -= run
    return RESTART_UNIT * (run + 1) // 2
