"""Backtrack on a bitboard, for a narrow region and tiles that are each laid once at most.

The first free square is covered in each way. A set of shapes is a word, and those that fit there
are the AND of a few: those of unused tiles, and for each byte of the board ahead, those that avoid
its taken squares. A board with a lone free square is dropped. That visits more nodes than
Algorithm X does, but each costs about a tenth as much.
"""

cimport cython
from libc.stdint cimport int32_t, int64_t, uint64_t
from libc.stdlib cimport calloc, free

import numpy as np

from puzzlecore._cover.backtracking.resumable cimport Resumable
from puzzlecore._native.simd cimport lowest_bit


cdef struct Node:
    uint64_t covered  # of the 64 squares from `square` on
    uint64_t unused, untried  # shapes
    int32_t square, depth


@cython.final
cdef class Bitboard(Resumable):
    """Work is the nodes visited.

    `shapes` has each placement's shape, `kinds` each shape's kind, and `squares` each cell's place
    on a grid with rows of `width`, whose last column is empty, so that no shape fits round its
    edge. There are at most 64 shapes, and none spans over 64 squares.
    """

    cdef const int32_t[:, ::1] placements
    cdef const int32_t[::1] squares, shapes
    cdef int32_t[:, ::1] numbers  # of the placement of each shape at each square
    cdef uint64_t[::1] vacant  # for each square, which of the 64 from it on were free at the start
    cdef uint64_t masks[64]  # for each shape, its squares
    cdef uint64_t siblings[64]  # and the shapes of its kind
    cdef uint64_t avoiding[8][256]
    cdef uint64_t placeable, required  # shapes
    cdef int width, window_bytes
    cdef uint64_t must_join  # the squares ahead that are lost if no free square is beside them
    cdef Node node
    cdef Node* stack  # of the nodes above it that have untried shapes
    cdef Py_ssize_t height
    cdef bint is_solution

    def __cinit__(self, placements, shapes, const int32_t[::1] kinds, squares, int width, quotas):
        self.placements, self.shapes, self.squares = placements, shapes, squares
        self.vacant = np.empty(squares.max() + 1, np.uint64)
        self.numbers = np.empty((len(self.vacant), len(kinds)), np.int32)
        self.chosen = np.empty(len(squares) // quotas.sizes.min(), np.int32)
        self.stack = <Node*>calloc(len(self.chosen) + 1, sizeof(Node))
        if self.stack == NULL:
            raise MemoryError
        cdef const int64_t[::1] least = quotas.least
        cdef Py_ssize_t shape, other
        for shape in range(kinds.shape[0]):
            self.required |= <uint64_t>(least[kinds[shape]] > 0) << shape
            for other in range(kinds.shape[0]):
                self.siblings[shape] |= <uint64_t>(kinds[other] == kinds[shape]) << other
        self.width, self.must_join = width, ~0ULL >> width if quotas.sizes.min() > 1 else 0
        self.enter_placements()
        self.tabulate_avoiding()
        self.start(())

    def __dealloc__(self):
        free(self.stack)

    cdef void enter_placements(self) noexcept:
        cdef Py_ssize_t placement, i
        cdef int32_t first, shape
        cdef const int32_t* cells
        for placement in range(self.placements.shape[0]):
            cells, shape = &self.placements[placement, 0], self.shapes[placement]
            first = self.squares[cells[0]]
            for i in range(self.placements.shape[1]):
                first = min(first, self.squares[cells[i]])
            self.numbers[first, shape] = placement
            if not self.masks[shape]:
                self.placeable |= 1ULL << shape
                for i in range(self.placements.shape[1]):
                    self.masks[shape] |= 1ULL << self.squares[cells[i]] - first

    cdef void tabulate_avoiding(self) noexcept:
        cdef uint64_t clear
        cdef uint64_t* table
        cdef int square, shape, bit, lower
        for square in range(64):
            clear, table, bit = 0, self.avoiding[square // 8], 1 << square % 8
            for shape in range(64):
                clear |= (~self.masks[shape] >> square & 1) << shape
            if ~clear:
                self.window_bytes = square // 8 + 1
            table[0] = self.placeable
            for lower in range(bit):
                table[bit + lower] = table[lower] & clear

    def start(self, prefix):
        cdef Py_ssize_t i, square, depth, placement
        self.node = Node(0, ~0ULL, 0, 0, len(prefix))
        self.vacant[:] = 0
        for i in range(self.squares.shape[0]):
            self.vacant[self.squares[i]] = 1
        for depth, placement in enumerate(prefix):  # may lie anywhere, so is cut out of the region
            self.chosen[depth] = placement
            self.node.unused &= ~self.siblings[self.shapes[placement]]
            for i in range(self.placements.shape[1]):
                self.vacant[self.squares[self.placements[placement, i]]] = 0
        for square in reversed(range(self.vacant.shape[0] - 1)):
            self.vacant[square] |= self.vacant[square + 1] << 1
        self.is_solution, self.is_done, self.height = self.move_on(&self.node), False, 0

    def branches(self):
        cdef int i, square = self.node.square
        return [self.numbers[square, i] for i in range(64) if self.node.untried >> i & 1]

    cdef bint find_solution(self) noexcept nogil:
        cdef Node node = self.node
        cdef Node* top = self.stack + self.height
        cdef int64_t work_left = self.work_left
        cdef bint is_solution = self.is_solution
        cdef int shape
        while work_left > 0 and not is_solution:
            if not node.untried:
                if top == self.stack:
                    self.is_done = True
                    break
                top -= 1
                node = top[0]
            shape, node.untried = lowest_bit(node.untried), node.untried & node.untried - 1
            top[0] = node
            top += node.untried != 0
            is_solution = self.lay(&node, shape)
            work_left -= 1
        self.node, self.height, self.work_left = node, top - self.stack, work_left
        self.depth, self.is_solution = node.depth, False
        return is_solution

    cdef inline bint lay(self, Node* node, int shape) noexcept nogil:
        self.chosen[node.depth] = self.numbers[node.square, shape]
        node.depth += 1
        node.covered |= self.masks[shape]
        node.unused &= ~self.siblings[shape]
        return self.move_on(node)

    cdef inline bint move_on(self, Node* node) noexcept nogil:
        """Go to the first free square, and list its shapes. Return whether this is a solution."""
        cdef uint64_t ahead
        cdef int step, i
        while not (ahead := self.vacant[node.square] & ~node.covered):
            node.square, node.covered, node.untried = node.square + 64, 0, 0
            if node.square >= self.vacant.shape[0]:
                return not node.unused & self.required
        step = lowest_bit(ahead)
        node.square, node.covered = node.square + step, node.covered >> step
        ahead = self.vacant[node.square] & ~node.covered
        cdef uint64_t beside = ahead << 1 | ahead >> 1 | ahead << self.width | ahead >> self.width
        cdef uint64_t unless_lone = -<uint64_t>(ahead & ~beside & self.must_join == 0)
        node.untried = node.unused & unless_lone
        for i in range(self.window_bytes):
            node.untried &= self.avoiding[i][~ahead >> 8 * i & 0xFF]
        return False
