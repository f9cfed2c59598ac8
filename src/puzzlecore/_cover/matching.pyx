"""Dominoes are a matching between the black cells and the white ones. Find a maximum one.

Karp and Sipser's rule matches nearly all. The rest is push-relabel: a black cell without a mate
takes the neighbour that is nearest to a white one without, and that one's mate goes on in its turn.
"""

cimport cython
from libc.stdint cimport int32_t, uint8_t, uint64_t

import numpy as np

from puzzlecore._native.simd cimport load_word, store_word
from puzzlecore._native.support cimport check_signals


cdef enum:
    # A cell's byte. Below these, it is the direction of its mate, and 3 less that is the way back.
    FREE = 4
    OUTSIDE = 5

    FAR = 1 << 30
    CELLS_PER_PUSH = 8  # of the region, for each push between two global relabellings


cdef inline bint is_run(const uint8_t* cells, uint64_t byte) noexcept nogil:
    return load_word(cells) == byte * 0x0101010101010101ULL


@cython.final
cdef class Matching:
    """A maximum matching of a mask's cells. Rows have an odd length, so black cells are even."""

    cdef object padded
    cdef uint8_t[::1] cells
    cdef int32_t[::1] distances, queue  # the first is for white cells, by half their index
    cdef Py_ssize_t steps[4]
    cdef Py_ssize_t cols

    def __init__(self, mask):
        rows, self.cols = mask.shape
        self.padded = np.full((rows + 2, max(self.cols + 2 | 1, 9)), OUTSIDE, np.uint8)
        self.padded[1 : rows + 1, 1 : self.cols + 1] -= mask
        self.cells = self.padded.reshape(-1)
        self.steps = [-self.padded.shape[1], -1, 1, self.padded.shape[1]]
        self.distances = np.empty(self.padded.size // 2 + 1, np.int32)
        self.queue = np.empty(self.padded.size + 1, np.int32)
        with nogil:
            self.match_greedily()
        free = np.flatnonzero(self.padded == FREE).astype(np.int32)
        cdef int32_t[::1] blacks = free[free % 2 == 0], whites = free[free % 2 == 1]
        cdef Py_ssize_t active = len(blacks), pushes = np.count_nonzero(mask) // CELLS_PER_PUSH
        with nogil:
            while active:
                check_signals()
                self.relabel(whites)
                active = self.push(&blacks[0], active, pushes)

    def coded(self, bytes codes):
        """Give each cell one of four codes: for a mate above, left, right or below. Or else 0."""
        board = self.padded.tobytes().translate(codes.ljust(256, b"\0"))
        rows = np.frombuffer(board, np.uint8).reshape(self.padded.shape)
        return rows[1 : len(rows) - 1, 1 : self.cols + 1]

    def hall_violator(self, Py_ssize_t row, Py_ssize_t col):
        """Return the cells that alternating paths reach from one without a mate, in its colour.

        They are one more than their neighbours, or else the matching could be larger.
        """
        cdef uint8_t[::1] is_reached = np.zeros(len(self.cells), np.uint8)
        cdef Py_ssize_t head = 0, tail = 1, step, near
        self.queue[0] = (row + 1) * self.steps[3] + col + 1
        while head < tail:
            for step in self.steps:
                near = self.queue[head] + step
                if self.cells[near] < FREE and not is_reached[near]:
                    is_reached[near], self.queue[tail] = True, near + self.steps[self.cells[near]]
                    tail += 1
            head += 1
        return np.stack(np.divmod(self.queue.base[:tail], self.steps[3]), axis=1) - 1

    cdef void match_greedily(self) noexcept nogil:
        """Match a cell with one free neighbour while there is one, and else the first free cell."""
        cdef uint8_t* cells = &self.cells[0]
        cdef Py_ssize_t cell = 0, pending = 0, below = self.steps[3], stop = len(self.cells) - below
        while cell < stop:
            if is_run(cells + cell, OUTSIDE):
                cell += 7
            elif is_run(cells + cell, FREE) and cells[cell - 1] == FREE:
                cell += 6  # all but the last have two free neighbours
            elif cells[cell] == FREE and self.degree(cell) == 1:
                self.queue[pending] = cell
                pending += 1
            cell += 1
        cell = 0
        while cell < stop:
            while pending:
                pending = self.match(self.queue[pending - 1], pending - 1)
            if is_run(cells + cell, OUTSIDE):
                cell += 8
            elif (  # four dominoes at once, where they can force nothing
                is_run(cells + cell, FREE)
                and is_run(cells + cell + below - 1, FREE)
                and is_run(cells + cell + below + 1, FREE)
            ):
                store_word(cells + cell, 0x0102010201020102ULL)
                cell += 8
            else:
                pending = self.match(cell, 0)
                cell += 1

    cdef inline int degree(self, Py_ssize_t cell) noexcept nogil:
        cdef Py_ssize_t step, count = 0
        for step in self.steps:
            count += self.cells[cell + step] == FREE
        return count

    cdef inline Py_ssize_t match(self, Py_ssize_t cell, Py_ssize_t pending) noexcept nogil:
        """Match a cell if that can be done, and add the cells that this forces to the `pending`."""
        cdef uint8_t* cells = &self.cells[0]
        cdef Py_ssize_t direction = 0, mate
        if cells[cell] != FREE:
            return pending
        while cells[cell + self.steps[direction]] != FREE:
            direction += 1
            if direction == 4:
                return pending
        mate = cell + self.steps[direction]
        cells[cell], cells[mate] = direction, 3 - direction
        return self.add_forced(mate, self.add_forced(cell, pending))

    cdef inline Py_ssize_t add_forced(self, Py_ssize_t cell, Py_ssize_t pending) noexcept nogil:
        cdef Py_ssize_t step
        for step in self.steps:
            if self.cells[cell + step] == FREE and self.degree(cell + step) == 1:
                self.queue[pending] = cell + step
                pending += 1
        return pending

    cdef void relabel(self, const int32_t[::1] whites) noexcept nogil:
        """Find how far each white cell is from a free one, along alternating paths."""
        cdef const uint8_t* cells = &self.cells[0]
        cdef int32_t* distances = &self.distances[0]
        cdef int32_t* queue = &self.queue[0]
        cdef Py_ssize_t head = 0, tail = 0, i, step, white, black, mate
        for i in range(self.distances.shape[0]):
            distances[i] = FAR
        for i in range(whites.shape[0]):
            if cells[whites[i]] == FREE:
                distances[whites[i] >> 1], queue[tail] = 0, whites[i]
                tail += 1
        while head < tail:
            white = queue[head]
            head += 1
            for step in self.steps:
                black = white + step
                if cells[black] < FREE:
                    mate = black + self.steps[cells[black]]
                    if distances[mate >> 1] == FAR:
                        distances[mate >> 1], queue[tail] = distances[white >> 1] + 1, mate
                        tail += 1

    cdef Py_ssize_t push(
        self, int32_t* blacks, Py_ssize_t active, Py_ssize_t pushes
    ) noexcept nogil:
        """Move each free black cell on in turn. Return how many may yet find a free white one."""
        cdef uint8_t* cells = &self.cells[0]
        cdef int32_t* distances = &self.distances[0]
        cdef Py_ssize_t i, kept, black, white, direction, best
        cdef int32_t nearest, second, distance
        while active and pushes >= 0:
            kept, pushes = 0, pushes - active
            for i in range(active):
                black, best, nearest, second = blacks[i], 0, FAR, FAR
                for direction in range(4):
                    distance = distances[black + self.steps[direction] >> 1]
                    best = direction if distance < nearest else best
                    nearest, second = min(nearest, distance), min(second, max(nearest, distance))
                if nearest == FAR:
                    continue
                white = black + self.steps[best]
                if cells[white] != FREE:
                    blacks[kept] = white + self.steps[cells[white]]
                    cells[blacks[kept]] = FREE
                    kept += 1
                cells[black], cells[white] = best, 3 - best
                distances[white >> 1] = min(second + 1, <int32_t>FAR)
            active = kept
        return active
