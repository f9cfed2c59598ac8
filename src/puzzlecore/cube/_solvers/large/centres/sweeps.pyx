"""Make one switch in many orbits of centres at once, with few moves for each.

An orbit lies where two slices cross, its *row* and its *column*, and a switch is their commutator.
Let each column turn once and later turn back, while rows turn and turn back as they please. An
orbit then *takes* the switch exactly if its row is unturned at the first moment and turned at the
second. If the row is the same at both, nothing happens, and the reverse must never occur. So the
rows can choose which of a column's orbits take it. They go in *bands* of two groups:

                    as the column turns         as it turns back
    first group     turned, unless it takes     turned
    second group    unturned                    turned only if it takes

Two moves of a column thus serve a whole band. The rows of a group that take are a *pattern*, and
`band` does this for each group in turn:

1. `read_constraints`: for each column, the rows that must take the switch and those that must not.
2. `share_patterns`: let columns share a pattern where their constraints allow (patterns.pxd).
3. `plan_tour`: order the patterns so that few rows change from each to the next (tours.pxd).
4. `write_tour`: turn the rows to each pattern, and turn its columns there.

Steps 2 and 3 only save moves. sorting.py chooses the size of a band, by figures in ../tuning.py.
"""

cimport cython
from libc.stdint cimport int32_t, uint8_t, uint32_t
from libc.string cimport memset

import numpy as np

from puzzlecore._native.simd cimport lowest_bit
from puzzlecore.cube._solvers.large.centres.patterns cimport (
    MAX_GROUP, NO_COLUMN, Bins, Constraint, add_to_bins, most_constrained_first
)
from puzzlecore.cube._solvers.large.centres.tours cimport MAX_STOPS, Stop, plan_tour
from puzzlecore.cube._solvers.large.memory cimport allocate
from puzzlecore.cube._solvers.large.turns cimport inverse_of, quarters_of

LARGEST_BAND = 2 * MAX_GROUP


cdef struct Group:
    const int32_t* rows  # by bit of a pattern
    int size
    Constraint* constraints  # by column
    bint is_first


cdef inline uint32_t turned_rows(Group group, uint32_t pattern) noexcept nogil:
    """Return the rows that are turned at a pattern. This is its own inverse."""
    return pattern ^ ((1ULL << group.size) - 1 if group.is_first else 0)


@cython.final
cdef class Sweep:
    """One switch, of which `rows`, `columns` and the `face` round each row are the packed turns.

    `must` and `must_not` say, by row and column, which orbits have to take it and which to leave
    it. A row or a column is *active* if one of its orbits must. No other is turned.
    """

    cdef readonly object active_rows
    cdef readonly object taken  # by row and column, as in the latest band that held the row
    cdef const uint8_t[:, ::1] must, must_not
    cdef const uint32_t[::1] rows, columns
    cdef uint32_t face
    # The rest is room for the band in hand.
    cdef Constraint* constraints  # of the first group's columns, and then of the second's
    cdef int32_t[::1] active_columns, ordered_columns
    cdef int active_count
    cdef Bins bins
    cdef Stop* stops
    cdef uint32_t* patterns  # by column: the one at which it turned
    cdef uint32_t[::1] turns
    cdef Py_ssize_t written
    cdef list memory

    def __init__(self, must, must_not, uint32_t face, rows, columns):
        cdef size_t count = len(columns), stops = count + 2  # at worst, no columns share
        assert stops <= MAX_STOPS and must.shape == must_not.shape == (len(rows), count)
        self.must, self.must_not, self.taken = must, must_not, np.zeros_like(must)
        self.face, self.rows, self.columns, self.memory = face, rows, columns, []
        self.active_rows = np.flatnonzero(must.any(axis=1)).astype(np.int32)
        self.active_columns, self.ordered_columns = np.empty((2, count), np.int32)
        self.constraints = <Constraint*>allocate(self.memory, 2 * count * sizeof(Constraint))
        self.bins.constraints = <Constraint*>allocate(self.memory, count * sizeof(Constraint))
        self.bins.first_column = <int32_t*>allocate(self.memory, count * sizeof(int32_t))
        self.bins.next_column = <int32_t*>allocate(self.memory, count * sizeof(int32_t))
        self.stops = <Stop*>allocate(self.memory, stops * sizeof(Stop))
        self.patterns = <uint32_t*>allocate(self.memory, count * sizeof(uint32_t))
        # For each stop of each group: a column, two face turns, and at worst every row.
        self.turns = np.empty(2 * stops * (3 + MAX_GROUP), np.uint32)

    def band(self, int start, int stop):
        """Return the turns for ``active_rows[start:stop]``."""
        cdef const int32_t[::1] rows = self.active_rows
        cdef uint8_t[:, ::1] taken = self.taken
        assert 0 <= start < stop <= min(rows.shape[0], start + 2 * MAX_GROUP)
        cdef int middle = (start + stop) // 2, count = self.columns.shape[0]
        cdef Group first = Group(&rows[start], middle - start, self.constraints, True)
        cdef Group second = Group(&rows[middle], stop - middle, self.constraints + count, False)
        with nogil:
            self.written = 0
            self.read_constraints(first)
            self.read_constraints(second)
            self.find_active_columns(first, second)
            self.sweep(first, taken)  # which leaves all its rows turned
            self.sweep(second, taken)
            self.write_rows(first, turned_rows(first, 0), 0)
        return np.array(self.turns[: self.written])

    cdef void sweep(self, Group group, uint8_t[:, ::1] taken) noexcept nogil:
        self.share_patterns(group)
        cdef int count = self.list_stops(group)
        plan_tour(self.stops, count)
        self.write_tour(group, count)
        self.record_taken(group, taken)

    cdef void read_constraints(self, Group group) noexcept nogil:
        cdef Py_ssize_t column, count = self.columns.shape[0]
        cdef const uint8_t* must
        cdef const uint8_t* must_not
        cdef int bit
        memset(group.constraints, 0, count * sizeof(Constraint))
        for bit in range(group.size):
            must, must_not = &self.must[group.rows[bit], 0], &self.must_not[group.rows[bit], 0]
            for column in range(count):
                group.constraints[column].must |= <uint32_t>must[column] << bit
                group.constraints[column].must_not |= <uint32_t>must_not[column] << bit

    cdef void find_active_columns(self, Group first, Group second) noexcept nogil:
        """Both groups turn the same columns, since the second turns back what the first turned."""
        cdef int column, count = 0
        for column in range(self.columns.shape[0]):
            self.active_columns[count] = column
            count += (first.constraints[column].must | second.constraints[column].must) != 0
        self.active_count = count

    cdef void share_patterns(self, Group group) noexcept nogil:
        cdef int32_t* columns = &self.ordered_columns[0]
        cdef int i, count = self.active_count
        most_constrained_first(group.constraints, &self.active_columns[0], count, columns)
        self.bins.count = 0
        for i in range(count):
            add_to_bins(&self.bins, columns[i], group.constraints[columns[i]])

    cdef int list_stops(self, Group group) noexcept nogil:
        """List the bins, between a start with no row turned and an end at which no row takes."""
        cdef int i
        self.stops[0] = Stop(Constraint(0, 0), turned_rows(group, 0), NO_COLUMN)
        for i in range(self.bins.count):
            self.stops[1 + i] = Stop(self.bins.constraints[i], 0, self.bins.first_column[i])
        self.stops[1 + self.bins.count] = Stop(Constraint(0, 0), 0, NO_COLUMN)
        return self.bins.count + 2

    cdef void write_tour(self, Group group, int count) noexcept nogil:
        cdef uint32_t turn, pattern, turned = 0
        cdef int i, column
        memset(self.patterns, 0, self.columns.shape[0] * sizeof(uint32_t))
        for i in range(1, count):
            pattern, column = self.stops[i].pattern, self.stops[i].first_column
            self.write_rows(group, turned, turned_rows(group, pattern))
            turned = turned_rows(group, pattern)
            while column != NO_COLUMN:
                turn = self.columns[column]
                self.write(turn if group.is_first else inverse_of(turn))
                self.patterns[column] = pattern
                column = self.bins.next_column[column]

    cdef void record_taken(self, Group group, uint8_t[:, ::1] taken) noexcept nogil:
        cdef const uint32_t* patterns = self.patterns
        cdef Py_ssize_t column, count = self.columns.shape[0]
        cdef uint8_t* row
        cdef int bit
        for bit in range(group.size):
            row = &taken[group.rows[bit], 0]
            for column in range(count):
                row[column] = patterns[column] >> bit & 1

    cdef void write_rows(self, Group group, uint32_t before, uint32_t after) noexcept nogil:
        """Go from one set of turned rows to another, all inside one face turn."""
        cdef uint32_t turn, changed = before ^ after
        cdef int bit
        if not changed:
            return
        self.write(self.face)
        while changed:
            bit = lowest_bit(changed)
            turn = self.rows[group.rows[bit]]
            self.write(turn if after >> bit & 1 else inverse_of(turn))
            changed &= changed - 1
        self.write(inverse_of(self.face))

    cdef inline void write(self, uint32_t turn) noexcept nogil:
        """Add a turn, unless it is of no quarters, as the face of a mirrored switch is."""
        self.turns[self.written] = turn
        self.written += quarters_of(turn) != 0
