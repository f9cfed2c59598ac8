"""List exact covers by backtracking: cover the first free cell in each way, and go on.

The cells' numbers are the order of the search. A *solution* is a row of placement numbers, in the
order of their first cells, and padded with -1 if tiles differ in size.

A *state* is the set of covered cells. All its completions are found one after another, so the memo
need only say where they lie in the log of recent solutions. When the state comes again they are
copied from there, behind the new beginning. A dead end is a state with nothing to copy.
"""

cimport cython
from libc.stdint cimport int32_t, uint8_t, uint64_t
from libc.stdlib cimport calloc, free
from libc.string cimport memcpy

import numpy as np

from puzzlecore._native.simd cimport lowest_bit


cdef enum:
    MEMO_BITS = 16
    BATCH_BYTES = 64 << 10  # which is all that a solution keeps alive, if a caller keeps one
    LOGGED_BATCHES = 64


cdef struct State:
    # The cells before `cell` are covered, and `window` has a bit for each of the next 64.
    uint64_t window
    int32_t cell
    int32_t depth  # placements laid
    uint64_t start, count  # of its completions, among all the solutions


cdef struct Level:
    State state
    int32_t option, untried  # the option that was tried last, and how many are left


@cython.final
cdef class Backtracker:
    """A search for the solutions, each once, that can be paused and steered."""

    cdef readonly bint is_done
    cdef const int32_t[:, ::1] placements
    cdef const int32_t[::1] options, starts  # the placements by first cell; where each cell's start
    cdef const int32_t[::1] reach  # the last cell of any placement that starts before each cell
    cdef uint64_t[::1] covered
    cdef int32_t[::1] chosen
    cdef int32_t[:, ::1] log  # a ring
    cdef Level* levels
    cdef State* memo  # direct-mapped
    cdef State replay  # the completions that are yet to be copied
    cdef int32_t cell_count, depth
    cdef uint64_t found, batch_size
    cdef bint is_new  # whether the present state is yet to be looked at

    def __cinit__(self, placements, int32_t cell_count):
        in_order = np.sort(placements, axis=1)
        options = np.argsort(in_order[:, 0], kind="stable").astype(np.int32)
        starts = np.searchsorted(in_order[options, 0], np.arange(cell_count + 1))
        reach = np.maximum.accumulate(np.r_[np.int32(0), in_order[options, in_order.shape[1] - 1]])
        self.placements, self.options, self.cell_count = placements, options, cell_count
        self.starts, self.reach = starts.astype(np.int32), reach[starts]

        sizes = 1 + np.count_nonzero(np.diff(in_order), axis=1)
        most_tiles = cell_count // sizes.min(initial=cell_count + 1)
        self.batch_size = 1 + BATCH_BYTES // (4 * most_tiles + 4)
        self.log = np.empty((LOGGED_BATCHES * self.batch_size, most_tiles), np.int32)
        self.chosen = np.full(most_tiles, -1, np.int32)
        self.covered = np.zeros(cell_count // 64 + 2, np.uint64)
        self.levels = <Level*>calloc(most_tiles + 1, sizeof(Level))
        self.memo = <State*>calloc(1 << MEMO_BITS, sizeof(State))
        if self.levels == NULL or self.memo == NULL:
            raise MemoryError
        self.is_new = True

    def __dealloc__(self):
        free(self.levels)
        free(self.memo)

    def next_batch(self, Py_ssize_t steps):
        """Return the solutions that come within so many steps, which may be none."""
        cdef uint64_t start = self.found, stop = start - start % self.batch_size + self.batch_size
        with nogil:
            while steps and self.found < stop and not self.is_done:
                if self.replay.count:
                    self.copy_completions(min(self.replay.count, stop - self.found))
                elif self.is_new:
                    self.look_at_state()
                elif self.depth:
                    self.lift()
                    self.take_next_option()
                else:
                    self.is_done = True
                steps -= 1
        cdef Py_ssize_t row = start % self.log.shape[0]
        return self.log.base[row : row + <Py_ssize_t>(self.found - start)].copy()

    # A caller with a better solver can end a long stretch without solutions.

    def barren_branch(self):
        """Return the fewest placements laid from which no solution has come yet, or None."""
        cdef int32_t depth = self.barren_depth()
        if depth == self.depth or self.replay.count:
            return None
        return self.chosen.base[:depth].copy()

    def abandon(self):
        """Give up the barren branch, which the caller knows to have no solution."""
        self.back_up(self.barren_depth())
        self.is_new = False

    def follow(self, completion):
        """Start the barren branch anew, or the search, with the placements that complete it."""
        cdef int32_t placement
        cdef Level* level
        self.back_up(self.barren_depth())
        firsts = self.placements.base[completion].min(axis=1)
        cdef const int32_t[::1] in_order = completion[firsts.argsort()].astype(np.int32)
        for placement in in_order:
            level = self.open_level(self.state())
            while self.options[level.option] != placement:
                level.option -= 1
            level.untried -= 1
            self.lay(placement)
        self.is_new = True

    cdef int32_t barren_depth(self) noexcept:
        cdef int32_t depth = self.depth
        while depth and self.levels[depth - 1].state.start == self.found:
            depth -= 1
        return depth

    cdef void back_up(self, int32_t depth) noexcept:
        while self.depth > depth:
            self.lift()

    # The steps

    cdef inline void look_at_state(self) noexcept nogil:
        cdef State state = self.state()
        cdef State* known = self.memo_for(state)
        self.is_new = False
        if state.cell == self.cell_count:
            self.log_chosen()
        elif (
            known != NULL
            and known.cell == state.cell
            and known.window == state.window
            and (known.count == 0 or self.found - known.start < <uint64_t>self.log.shape[0])
        ):
            self.replay = known[0]
            known.start, known.depth = self.found, self.depth  # the copies will last longer
        else:
            self.open_level(state)
            self.take_next_option()

    cdef inline void take_next_option(self) noexcept nogil:
        """Lay the level's next placement that fits. If there is none, memoise its state."""
        cdef Level* level = &self.levels[self.depth]
        while level.untried:
            level.untried -= 1
            level.option += 1
            if level.option == self.starts[level.state.cell + 1]:
                level.option = self.starts[level.state.cell]
            if self.fits(self.options[level.option]):
                self.lay(self.options[level.option])
                self.is_new = True
                return
        level.state.count = self.found - level.state.start
        cdef State* known = self.memo_for(level.state)
        if known != NULL:
            known[0] = level.state

    cdef inline void copy_completions(self, uint64_t count) noexcept nogil:
        cdef size_t size = 4 * (self.log.shape[1] - max(self.depth, self.replay.depth))
        cdef uint64_t source
        for source in range(self.replay.start, self.replay.start + count):
            memcpy(self.log_chosen() + self.depth, self.logged(source) + self.replay.depth, size)
        self.replay.start += count
        self.replay.count -= count

    # States

    cdef inline State state(self) noexcept nogil:
        cdef int32_t word = self.levels[self.depth - 1].state.cell // 64 if self.depth else 0
        while not ~self.covered[word]:
            word += 1
        cdef int bit = lowest_bit(~self.covered[word])
        cdef uint64_t window = self.covered[word] >> bit >> 1 | self.covered[word + 1] << 63 - bit
        return State(window, 64 * word + bit, self.depth, self.found, 0)

    cdef inline State* memo_for(self, State state) noexcept nogil:
        """Return a state's place in the memo, if its window shows all that may be covered.

        The first state never comes again, and would be taken for an empty place.
        """
        if state.cell == 0 or self.reach[state.cell] - state.cell > 64:
            return NULL
        cdef uint64_t key = state.window + <uint64_t>state.cell * 0xD1B54A32D192ED03ULL
        return &self.memo[key * 0x9E3779B97F4A7C15ULL >> 64 - MEMO_BITS]

    cdef inline Level* open_level(self, State state) noexcept nogil:
        cdef int32_t first = self.starts[state.cell], stop = self.starts[state.cell + 1]
        self.levels[self.depth] = Level(state, stop - 1, stop - first)
        return &self.levels[self.depth]

    cdef inline bint fits(self, int32_t placement) noexcept nogil:
        cdef uint64_t taken = 0
        cdef Py_ssize_t i
        cdef size_t cell
        for i in range(self.placements.shape[1]):
            cell = self.placements[placement, i]
            taken |= self.covered[cell // 64] >> cell % 64
        return not taken & 1

    cdef inline void lay(self, int32_t placement) noexcept nogil:
        cdef Py_ssize_t i
        cdef size_t cell
        for i in range(self.placements.shape[1]):
            cell = self.placements[placement, i]
            self.covered[cell // 64] |= 1ULL << cell % 64
        self.chosen[self.depth] = placement
        self.depth += 1

    cdef inline void lift(self) noexcept nogil:
        cdef Py_ssize_t i
        cdef size_t cell
        self.depth -= 1
        for i in range(self.placements.shape[1]):
            cell = self.placements[self.chosen[self.depth], i]
            self.covered[cell // 64] &= ~(1ULL << cell % 64)
        self.chosen[self.depth] = -1

    cdef inline int32_t* logged(self, uint64_t number) noexcept nogil:
        return &self.log[number % self.log.shape[0], 0]

    cdef inline int32_t* log_chosen(self) noexcept nogil:
        cdef int32_t* row = self.logged(self.found)
        memcpy(row, &self.chosen[0], 4 * self.log.shape[1])
        self.found += 1
        return row


@cython.final
cdef class Representatives:
    """Pick one of each set of solutions that `symmetries`, a group of permutations, relate.

    It is the least, when each cell in turn is ranked by the first cell of its tile. What `first`
    has at a cell ranks lowest, so that a search which starts from there has picks at once.
    """

    cdef const int32_t[:, ::1] placements, symmetries, inverses  # the identity comes first
    cdef int32_t[::1] owners, favourites  # for each cell, a placement and a first cell

    def __cinit__(self, placements, symmetries, const int32_t[::1] first):
        self.placements, self.symmetries = placements, symmetries
        self.inverses = np.argsort(symmetries, axis=1).astype(np.int32, "C")
        self.owners, self.favourites = np.empty((2, symmetries.shape[1]), np.int32)
        self.take_up(&first[0], first.shape[0])
        cdef Py_ssize_t cell
        for cell in range(self.owners.shape[0]):
            self.favourites[cell] = self.first_cell(0, cell)

    def among(self, const int32_t[:, ::1] batch):
        """Return those of some solutions that are picked."""
        cdef uint8_t[::1] is_picked = np.empty(batch.shape[0], np.uint8)
        cdef Py_ssize_t row, symmetry
        with nogil:
            for row in range(batch.shape[0]):
                self.take_up(&batch[row, 0], batch.shape[1])
                symmetry = 1
                while symmetry < self.symmetries.shape[0] and not self.has_less_image(symmetry):
                    symmetry += 1
                is_picked[row] = symmetry == self.symmetries.shape[0]
        return batch.base[is_picked.base.view(bool)]

    cdef inline void take_up(self, const int32_t* solution, Py_ssize_t length) noexcept nogil:
        cdef Py_ssize_t tile, i
        for tile in range(length):
            if solution[tile] >= 0:
                for i in range(self.placements.shape[1]):
                    self.owners[self.placements[solution[tile], i]] = solution[tile]

    cdef inline int32_t first_cell(self, Py_ssize_t symmetry, Py_ssize_t cell) noexcept nogil:
        """Return the first cell of the tile over `cell`, in an image of the solution taken up."""
        cdef int32_t placement = self.owners[self.inverses[symmetry, cell]], first = cell
        cdef Py_ssize_t i
        for i in range(self.placements.shape[1]):
            first = min(first, self.symmetries[symmetry, self.placements[placement, i]])
        return first

    cdef inline bint has_less_image(self, Py_ssize_t symmetry) noexcept nogil:
        cdef Py_ssize_t cell
        cdef int32_t own, image
        for cell in range(self.owners.shape[0]):
            own, image = self.first_cell(0, cell), self.first_cell(symmetry, cell)
            if own != image:
                return self.favourites[cell] != own and (
                    self.favourites[cell] == image or image < own
                )
        return False


cdef class Listed:
    """A base for objects that stand for one row of a batch. Python makes them twice as slowly."""

    cdef readonly object _batch
    cdef readonly Py_ssize_t _row

    def __init__(self):
        pass


def each_row(kind, batch, Py_ssize_t count):
    """Yield an instance of `kind`, whose first base is `Listed`, for each row of a batch."""
    cdef Listed listed
    cdef Py_ssize_t row
    for row in range(count):
        listed = kind()
        listed._batch, listed._row = batch, row
        yield listed
