"""Orders of elimination that follow a shape. Two cells are adjacent if a placement has both."""

cimport cython
from libc.stdint cimport int32_t
from libc.stdlib cimport free

import numpy as np

from puzzlecore._native.support cimport Vector, append


cdef enum:
    LARGEST_DEGREE = 62  # as in a bag
    NONE = -1


@cython.final
cdef class Graph:
    cdef Py_ssize_t size
    cdef Py_ssize_t[::1] starts  # of each cell's neighbours, and after the last
    cdef Vector neighbours

    def __init__(self, Py_ssize_t cell_count, const int32_t[:, ::1] placements):
        self.size, self.starts = cell_count, np.zeros(cell_count + 1, np.intp)
        # An entry is a cell of a placement. Those of one cell are linked.
        cdef Py_ssize_t width = placements.shape[1], entries = placements.shape[0] * width
        cdef int32_t[::1] first_entry = np.full(cell_count, NONE, np.int32)
        cdef int32_t[::1] next_entry = np.empty(entries, np.int32)
        cdef int32_t[::1] seen_from = np.full(cell_count, NONE, np.int32)
        cdef const int32_t* cells = &placements[0, 0]
        cdef int32_t cell, entry, other
        with nogil:
            for entry in reversed(range(entries)):
                next_entry[entry], first_entry[cells[entry]] = first_entry[cells[entry]], entry
            for cell in range(cell_count):
                seen_from[cell], entry = cell, first_entry[cell]
                while entry != NONE:
                    for other in (cells + entry - entry % <int32_t>width)[:width]:
                        if seen_from[other] != cell:
                            seen_from[other] = cell
                            append(&self.neighbours, other)
                    entry = next_entry[entry]
                self.starts[cell + 1] = self.neighbours.length

    def __dealloc__(self):
        free(self.neighbours.items)

    def reverse_cuthill_mckee(self):
        """Go breadth first from a far end of each component, and take that order backwards."""
        order = np.empty(self.size, np.int32)
        cdef int32_t[::1] queue = order, passes = np.zeros(self.size, np.int32)
        cdef Py_ssize_t cell, done = 0, area
        with nogil:
            for cell in range(self.size):
                if not passes[cell]:
                    area = self.breadth_first(cell, &queue[done], &passes[0])
                    done += self.breadth_first(queue[done + area - 1], &queue[done], &passes[0])
        return order[::-1].copy()

    cdef Py_ssize_t breadth_first(
        self, int32_t start, int32_t* queue, int32_t* passes
    ) noexcept nogil:
        """List a component, and count it. `passes` counts how often each cell has been listed."""
        cdef Py_ssize_t head = 0, tail = 1, i
        cdef int32_t near
        queue[0] = start
        passes[start] += 1
        while head < tail:
            for i in range(self.starts[queue[head]], self.starts[queue[head] + 1]):
                near = self.neighbours.items[i]
                if passes[near] != passes[start]:
                    passes[near], queue[tail] = passes[start], near
                    tail += 1
            head += 1
        return tail

    def minimum_degree(self):
        """Eliminate a cell with the fewest neighbours, which then become adjacent, and repeat.

        This shrinks each corridor to its two ends, so it suits a maze with loops.
        """
        order = np.empty(self.size, np.int32)
        cdef int32_t[::1] cells = order
        cdef Filled filled = Filled(self)
        cdef Py_ssize_t rank
        with nogil:
            for rank in range(self.size):
                cells[rank] = filled.eliminate_next()
        return order


@cython.final
cdef class Filled:
    """A graph as elimination leaves it. Edges past LARGEST_DEGREE are lost, to no great harm."""

    cdef int32_t[:, ::1] neighbours
    cdef int32_t[::1] degrees
    cdef Py_ssize_t[::1] marks
    cdef Py_ssize_t mark
    cdef Vector queues[LARGEST_DEGREE + 1]  # by degree, with the cells that have had it
    cdef Py_ssize_t fronts[LARGEST_DEGREE + 1]

    def __init__(self, Graph graph):
        self.neighbours = np.empty((graph.size, LARGEST_DEGREE), np.int32)
        self.degrees = np.minimum(np.diff(graph.starts), LARGEST_DEGREE).astype(np.int32)
        self.marks = np.zeros(graph.size, np.intp)
        cdef Py_ssize_t cell, i
        for cell in range(graph.size):
            for i in range(self.degrees[cell]):
                self.neighbours[cell, i] = graph.neighbours.items[graph.starts[cell] + i]
            append(&self.queues[self.degrees[cell]], cell)

    def __dealloc__(self):
        for degree in range(LARGEST_DEGREE + 1):
            free(self.queues[degree].items)

    cdef int32_t eliminate_next(self) except -1 nogil:
        cdef int32_t cell = NONE, degree = 0, near
        while cell == NONE or self.degrees[cell] != degree:
            while self.fronts[degree] == self.queues[degree].length:
                degree += 1
            cell = self.queues[degree].items[self.fronts[degree]]
            self.fronts[degree] += 1
        self.degrees[cell] = NONE
        for near in (&self.neighbours[cell, 0])[:degree]:
            if self.degrees[near] != NONE:
                self.merge(near, &self.neighbours[cell, 0], degree)
        return cell

    cdef int merge(self, int32_t cell, const int32_t* others, int32_t count) except -1 nogil:
        """Give a cell some more neighbours, and drop those that are eliminated."""
        cdef int32_t* own = &self.neighbours[cell, 0]
        cdef int32_t i, near, degree = 0, before = self.degrees[cell]
        self.mark += 1
        self.marks[cell] = self.mark
        for i in range(before + count):
            near = own[i] if i < before else others[i - before]
            if self.marks[near] != self.mark and self.degrees[near] != NONE:
                if degree < LARGEST_DEGREE:
                    self.marks[near], own[degree] = self.mark, near
                    degree += 1
        self.degrees[cell] = degree
        return append(&self.queues[degree], cell) if degree != before else 0
