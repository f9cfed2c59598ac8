"""Turn an order of the cells into a tree decomposition, and that into steps for engine.pyx.

Cells are *eliminated* in order, and a placement belongs to the first of its cells. A cell's *bag*
is the later cells that its own placements, or those of its descendants, may cover. Its parent is
the first of those. So the branches of a maze are separate subtrees, which meet at their fork.

A cell has a bit of the state only while it is in a bag, so states fit in a word in any order.
"""

cimport cython
from libc.math cimport INFINITY
from libc.stdint cimport int32_t, uint64_t
from libc.stdlib cimport calloc, free

import numpy as np

from puzzlecore._native.simd cimport lowest_bit
from puzzlecore._native.support cimport Vector, append
from puzzlecore._native.union_find cimport find, unite


cdef enum:
    LARGEST_BAG = 62  # so that a state, with the cell itself, has 63 bits
    NONE = -1


def components_of(Py_ssize_t cell_count, const int32_t[:, ::1] placements):
    """Number from 0 the sets of cells that placements link. Return each cell's number."""
    numbers = np.empty(cell_count, np.int32)
    cdef int32_t[::1] component = numbers, parents = np.arange(cell_count, dtype=np.int32)
    cdef int32_t cell, root, count = 0
    cdef Py_ssize_t placement, i
    with nogil:
        for placement in range(placements.shape[0]):
            for i in range(1, placements.shape[1]):
                unite(&parents[0], placements[placement, 0], placements[placement, i])
        for cell in range(cell_count):
            root = find(&parents[0], cell)
            component[cell] = count if root == cell else component[root]
            count += root == cell
    return numbers


@cython.final
cdef class EliminationTree:
    """The bags that an order gives, by symbolic factorisation.

    `estimates` has for each component about the most states that could be looked at. It is infinite
    if a bag is too large, and the component's tree is then left unfinished.
    """

    cdef const int32_t[:, ::1] placements
    cdef const int32_t[::1] component, order
    cdef int32_t[::1] rank, parent, first_child, next_sibling, first_placement, next_placement
    cdef int32_t[::1] last_bag  # for each cell, the last one to whose bag it was added
    cdef Py_ssize_t[::1] bag_start  # by rank
    cdef Vector bags
    cdef readonly object estimates

    def __init__(self, placements, components, order):
        self.placements, self.component, self.order = placements, components, order
        (
            self.rank, self.parent, self.first_child, self.next_sibling, self.first_placement,
            self.last_bag,
        ) = np.full((6, len(order)), NONE, np.int32)
        self.next_placement = np.empty(len(placements), np.int32)
        self.bag_start = np.zeros(len(order) + 1, np.intp)
        self.estimates = np.zeros(components.max(initial=-1) + 1)
        cdef double[::1] estimates = self.estimates
        cdef int32_t rank, cell
        with nogil:
            for rank in range(self.order.shape[0]):
                self.rank[self.order[rank]] = rank
            self.assign_placements()
            for rank in range(self.order.shape[0]):
                cell = self.order[rank]
                if estimates[self.component[cell]] < INFINITY:
                    estimates[self.component[cell]] += self.eliminate(cell)
                self.bag_start[rank + 1] = self.bags.length

    def __dealloc__(self):
        free(self.bags.items)

    cdef void assign_placements(self) noexcept nogil:
        cdef int32_t placement, first, owner
        cdef Py_ssize_t i
        for placement in reversed(range(self.placements.shape[0])):
            first = self.order.shape[0]
            for i in range(self.placements.shape[1]):
                first = min(first, self.rank[self.placements[placement, i]])
            owner = self.order[first]
            self.next_placement[placement] = self.first_placement[owner]
            self.first_placement[owner] = placement

    cdef inline int add_to_bag(self, int32_t cell, int32_t member) except -1 nogil:
        if self.last_bag[member] != cell:
            self.last_bag[member] = cell
            append(&self.bags, member)
            if self.parent[cell] == NONE or self.rank[member] < self.rank[self.parent[cell]]:
                self.parent[cell] = member
        return 0

    cdef double eliminate(self, int32_t cell) except -1 nogil:
        """Fill a cell's bag, and return an estimate of the work on it."""
        cdef Py_ssize_t start = self.bags.length, i, first, stop
        cdef int32_t child = self.first_child[cell], placement = self.first_placement[cell]
        cdef double work = 0
        self.last_bag[cell] = cell
        while child != NONE:
            first, stop = self.bag_start[self.rank[child]], self.bag_start[self.rank[child] + 1]
            if child != self.first_child[cell]:  # a join tries each pair, and most of them fail
                work += states_of(self.bags.length - start) * states_of(stop - first) / 2
            for i in range(first, stop):
                self.add_to_bag(cell, self.bags.items[i])
            child = self.next_sibling[child]
        while placement != NONE:
            for i in range(self.placements.shape[1]):
                self.add_to_bag(cell, self.placements[placement, i])
            placement = self.next_placement[placement]
        if self.parent[cell] != NONE:
            self.next_sibling[cell] = self.first_child[self.parent[cell]]
            self.first_child[self.parent[cell]] = cell
        return work + states_of(self.bags.length - start)


cdef inline double states_of(Py_ssize_t cells) noexcept nogil:
    return <double>(1ULL << cells) if cells <= LARGEST_BAG else INFINITY


@cython.final
cdef class Decomposition:
    """The steps of a tree. Only a component whose estimate is finite may be run."""

    def __init__(self, EliminationTree tree):
        self.components, self.estimates = np.asarray(tree.component), tree.estimates
        cdef Py_ssize_t cell_count = tree.order.shape[0]
        self.placement_count = tree.placements.shape[0]
        self.steps = <Step*>calloc(cell_count + 1, sizeof(Step))
        self.moves = <Move*>calloc(self.placement_count + 1, sizeof(Move))
        if self.steps == NULL or self.moves == NULL:
            raise MemoryError
        self.first_steps = np.cumsum(np.bincount(self.components + 1), dtype=np.int32)
        cdef int32_t[:, ::1] scratch = np.ones((3, cell_count + 1), np.int32)
        cdef double[::1] estimates = self.estimates
        with nogil:
            lay_out_steps(self, tree, estimates, &scratch[0, 0], &scratch[1, 0], &scratch[2, 0])
            list_moves(self, tree, estimates, &scratch[2, 0])

    def __dealloc__(self):
        free(self.steps)
        free(self.moves)


cdef void lay_out_steps(
    Decomposition plan, EliminationTree tree, const double[::1] estimates, int32_t* sizes,
    int32_t* ends, int32_t* bits,
) noexcept nogil:
    """From the roots down, put each cell after its subtree, and give it a bit that its bag lacks.

    Any two cells of a bag are also in the bag of the first of them, so their bits differ.
    """
    cdef int32_t rank, cell, parent
    cdef Py_ssize_t i
    cdef uint64_t taken
    cdef Step* step
    for rank in range(tree.order.shape[0]):
        cell = tree.order[rank]
        if tree.parent[cell] != NONE:
            sizes[tree.parent[cell]] += sizes[cell]
    for rank in reversed(range(tree.order.shape[0])):
        cell = tree.order[rank]
        parent, taken = tree.parent[cell], 0
        if estimates[tree.component[cell]] == INFINITY:
            continue
        if parent == NONE:
            ends[cell] = plan.first_steps[tree.component[cell] + 1] - 1
        else:
            ends[cell] = ends[parent] - 1
            ends[parent] -= sizes[cell]
        for i in range(tree.bag_start[rank], tree.bag_start[rank + 1]):
            taken |= 1ULL << bits[tree.bags.items[i]]
        step = &plan.steps[ends[cell]]
        step.cell, step.width = cell, tree.bag_start[rank + 1] - tree.bag_start[rank]
        step.bit = bits[cell] = lowest_bit(~taken)
        plan.state_bits = max(plan.state_bits, step.bit + 1)


cdef void list_moves(
    Decomposition plan, EliminationTree tree, const double[::1] estimates, const int32_t* bits
) noexcept nogil:
    cdef int32_t component, index, child, placement, count = 0
    cdef Py_ssize_t i
    cdef Step* step
    for component in range(estimates.shape[0]):
        if estimates[component] == INFINITY:
            continue
        for index in range(plan.first_steps[component], plan.first_steps[component + 1]):
            step = &plan.steps[index]
            child, placement = tree.first_child[step.cell], tree.first_placement[step.cell]
            while child != NONE:
                step.children += 1
                child = tree.next_sibling[child]
            step.first_move = count
            while placement != NONE:
                plan.moves[count].placement = placement
                for i in range(tree.placements.shape[1]):
                    plan.moves[count].bits |= 1ULL << bits[tree.placements[placement, i]]
                count += 1
                placement = tree.next_placement[placement]
            step[1].first_move = count
