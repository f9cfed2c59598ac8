"""Walk the tree of canonical sequences: to search it, or to fill the pruning table from it.

The table is a Bloom filter for each distance, of the states that are at most so far from the goal.
A state's four bits lie in one word, so a lookup is one cache miss. Those misses are most of the
time. So the walk is depth first by batches: it hashes a few hundred children and prefetches their
words, then reads the words, and only then makes the few children that pass.
"""

cimport cython
from libc.stdint cimport UINT64_MAX, int16_t, int64_t, uint8_t, uint16_t, uint32_t, uint64_t
from libc.string cimport memcmp, memcpy

from puzzlecore._native.simd cimport level, prefetch

import numpy as np


cdef extern from "cube/_solvers/general/vectors.h" nogil:
    ctypedef struct Shuffles:
        const uint8_t* sources
        const uint8_t* twists
        const uint8_t* moduli
        const uint8_t* keys
        size_t width
        int simd

    void move_state(const Shuffles* s, const uint8_t* state, size_t move, uint8_t* out)
    void hash_children(
        const Shuffles* s, const uint8_t* state, const uint16_t* moves, int count, uint64_t* hashes
    )


cdef enum:
    BATCH = 128  # children, which is enough to keep the memory busy
    LONGEST = 100
    DEAREST = 4  # a half turn of a slice, in quarter turns

MAX_LENGTH = LONGEST


cdef struct Filter:
    uint64_t* words
    uint64_t size  # at most 2^32


cdef struct Node:
    uint32_t parent  # its index in the level above
    uint16_t move
    int16_t togo


@cython.final
cdef class Graph:
    """The goal, the moves, and which may follow which. The last move is none: it starts a path."""

    cdef Shuffles shuffles
    cdef const uint8_t[::1] goal, costs
    cdef const uint16_t[:, ::1] successors
    cdef const uint16_t[::1] degrees
    cdef uint16_t no_move
    cdef object arrays

    def __init__(
        self,
        goal,
        const uint8_t[:, ::1] sources,
        const uint8_t[:, ::1] twists,
        const uint8_t[::1] moduli,
        const uint8_t[::1] keys,
        costs,
        follows,
    ):
        self.arrays = sources, twists, moduli, keys
        self.shuffles = Shuffles(
            &sources[0, 0], &twists[0, 0], &moduli[0], &keys[0], len(goal), level()
        )
        self.goal, self.costs, self.no_move = goal, costs, len(costs) - 1
        self.successors = np.argsort(~follows, axis=1, kind="stable").astype(np.uint16)
        self.degrees = follows.sum(axis=1, dtype=np.uint16)

    cdef inline uint64_t hash_of(self, const uint8_t* state) noexcept nogil:
        cdef uint64_t hashed
        hash_children(&self.shuffles, state, &self.no_move, 1, &hashed)
        return hashed

    def add_layer(
        self,
        uint8_t[:, ::1] states,
        uint16_t[::1] lasts,
        uint8_t[::1] distances,
        uint32_t[::1] slots,
        Py_ssize_t size,
        int depth,
    ):
        """Append the states at `depth` to the `size` nearer ones. Return their number, or -1.

        `slots` is a hash table of indices, of which 0 is empty: the goal is compared apart. A
        state that is reached by two last moves gets none, so that it may go on by any.
        """
        cdef uint64_t[::1] hashes = np.empty(self.no_move, np.uint64)
        cdef size_t width = self.shuffles.width, slot, slot_count = slots.shape[0]
        cdef Py_ssize_t parent, known, end = size
        cdef const uint16_t* moves
        cdef int i, degree, dearest = np.max(self.costs)
        with nogil:
            for parent in range(size):
                if distances[parent] + dearest < depth:
                    continue
                moves, degree = &self.successors[lasts[parent], 0], self.degrees[lasts[parent]]
                hash_children(&self.shuffles, &states[parent, 0], moves, degree, &hashes[0])
                for i in range(degree):
                    prefetch(&slots[scaled(hashes[i], slot_count)])
                for i in range(degree):
                    if distances[parent] + self.costs[moves[i]] != depth:
                        continue
                    if end == states.shape[0]:
                        with gil:
                            return -1
                    move_state(&self.shuffles, &states[parent, 0], moves[i], &states[end, 0])
                    slot = scaled(hashes[i], slot_count)
                    while slots[slot] and memcmp(&states[slots[slot], 0], &states[end, 0], width):
                        slot = (slot + 1) % slot_count
                    known = slots[slot]
                    if known >= size and lasts[known] != moves[i]:
                        lasts[known] = self.no_move
                    elif not known and memcmp(&self.goal[0], &states[end, 0], width):
                        slots[slot], lasts[end], distances[end] = end, moves[i], depth
                        end += 1
        return end - size

    def fill(
        self,
        uint64_t[::1] words,
        const uint8_t[:, ::1] states,
        const uint16_t[::1] lasts,
        const uint8_t[::1] togos,
    ):
        """Add to a filter some states, and all that lie within their `togos` of them."""
        cdef Walk walk = Walk(self, np.max(togos))
        cdef Filter filter = Filter(&words[0], words.shape[0])
        cdef Py_ssize_t row
        cdef uint64_t hashed
        cdef int togo, count = 0
        walk.is_filling = True
        with nogil:
            for togo in range(LONGEST + 1):
                walk.filters[togo] = filter
            for row in range(states.shape[0]):
                hashed = self.hash_of(&states[row, 0])
                word_of(filter, hashed)[0] |= bits_of(hashed)
                if togos[row]:
                    memcpy(walk.state(0, count), &states[row, 0], self.shuffles.width)
                    walk.nodes[count] = Node(0, lasts[row], togos[row])
                    count += 1
                if count == BATCH or row == states.shape[0] - 1:
                    walk.descend(0, count)
                    count = 0

    def search(
        self,
        list filters,
        const uint8_t[:, ::1] roots,
        tuple prefix,
        int length,
        Py_ssize_t most_each,
    ):
        """Find the first paths from each root that begin with `prefix` and cost `length`.

        Returns their roots, their moves after the prefix, padded with no move, and the work done.
        """
        cdef int move, togo = length - sum([self.costs[move] for move in prefix])
        cdef Walk walk = Walk(self, togo)
        cdef const uint16_t[::1] start = np.array((self.no_move, *prefix), np.uint16)
        cdef const uint64_t[::1] words
        cdef Py_ssize_t row, i, before
        cdef uint64_t hashed
        for i, words in enumerate(filters):
            walk.filters[i] = Filter(<uint64_t*>&words[0], words.shape[0])
        paths = np.empty((len(roots) * most_each, togo), np.uint16)
        owners = np.empty(len(paths), np.intp)
        cdef Py_ssize_t[::1] owner_of = owners
        walk.paths = paths
        with nogil:
            for row in range(roots.shape[0]):
                memcpy(walk.state(0, 0), &roots[row, 0], self.shuffles.width)
                for i in range(1, start.shape[0]):
                    move_state(&self.shuffles, walk.state(0, 0), start[i], walk.state(0, 1))
                    memcpy(walk.state(0, 0), walk.state(0, 1), self.shuffles.width)
                hashed = self.hash_of(walk.state(0, 0))
                if holds(word_of(walk.filters[togo], hashed), hashed):
                    before, walk.most = walk.found, walk.found + most_each
                    walk.nodes[0] = Node(0, start[start.shape[0] - 1], togo)
                    walk.descend(0, 1)
                    for i in range(before, walk.found):
                        owner_of[i] = row
        return owners[:walk.found], paths[:walk.found], walk.work


@cython.final
cdef class Walk:
    """One thread's way down the tree: a batch of nodes, and their states, on each level."""

    cdef Graph graph
    cdef Filter all_filters[DEAREST + LONGEST + 1]
    cdef Filter* filters  # by the moves to go, which a dear move may take below 0
    cdef uint64_t nothing, everything
    cdef size_t room  # on each level
    cdef Node* nodes
    cdef uint8_t* states
    cdef uint64_t* hashes
    cdef uint64_t** words
    cdef object memory
    cdef bint is_filling
    cdef uint16_t[:, ::1] paths
    cdef Py_ssize_t found, most
    cdef int64_t work

    def __init__(self, Graph graph, size_t depth):
        cdef int togo
        self.graph, self.room, self.everything = graph, BATCH + graph.no_move, UINT64_MAX
        self.filters = &self.all_filters[<int>DEAREST]
        for togo in range(-DEAREST, 0):
            self.filters[togo] = Filter(&self.nothing, 1)
        for togo in range(LONGEST + 1):
            self.filters[togo] = Filter(&self.everything, 1)
        cdef size_t nodes = (depth + 1) * self.room
        cdef uint64_t[::1] memory = np.empty(
            2 * self.room + nodes * (sizeof(Node) + graph.shuffles.width) // 8, np.uint64
        )
        self.memory, self.hashes, self.words = memory, &memory[0], <uint64_t**>&memory[self.room]
        self.nodes = <Node*>&memory[2 * self.room]
        self.states = <uint8_t*>(self.nodes + nodes)

    cdef inline uint8_t* state(self, size_t depth, size_t index) noexcept nogil:
        return self.states + (depth * self.room + index) * self.graph.shuffles.width

    cdef bint descend(self, int depth, int count) noexcept nogil:
        """Walk on from the nodes of a level, in order. Returns whether enough paths are found."""
        cdef const Node* nodes = self.nodes + depth * self.room
        cdef int size, i = 0
        while i < count:
            if nodes[i].togo == 0:
                if self.record_if_goal(depth, i):
                    return True
                i += 1
                continue
            size = 0
            while i < count and nodes[i].togo and size < BATCH:
                size += self.prefetch_children(depth, i, size)
                i += 1
            self.work += size
            if self.descend(depth + 1, self.keep_children(depth + 1, size)):
                return True
        return False

    cdef inline int prefetch_children(self, int depth, int parent, int at) noexcept nogil:
        """List a node's children from index `at` of the next level, and count them."""
        cdef Node node = self.nodes[depth * self.room + parent]
        cdef Node* children = self.nodes + (depth + 1) * self.room + at
        cdef const uint16_t* moves = &self.graph.successors[node.move, 0]
        cdef const uint8_t* costs = &self.graph.costs[0]
        cdef const Filter* filters = self.filters
        cdef uint64_t* hashes = self.hashes + at
        cdef uint64_t** words = self.words + at
        cdef int i, togo, degree = self.graph.degrees[node.move]
        hash_children(&self.graph.shuffles, self.state(depth, parent), moves, degree, hashes)
        for i in range(degree):
            togo = node.togo - costs[moves[i]]
            words[i] = word_of(filters[togo], hashes[i])
            prefetch(words[i])
            children[i] = Node(parent, moves[i], togo)
        return degree

    cdef inline int keep_children(self, int depth, int size) noexcept nogil:
        """Test or set the bits of the listed nodes. Make the states of those that go on."""
        cdef Node* nodes = self.nodes + depth * self.room
        cdef const uint64_t* hashes = self.hashes
        cdef uint64_t** words = self.words
        cdef int i, kept = 0
        if self.is_filling:
            for i in range(size):
                words[i][0] |= bits_of(hashes[i])
                if nodes[i].togo > 0:
                    nodes[kept] = nodes[i]
                    kept += 1
        else:
            for i in range(size):
                if holds(words[i], hashes[i]):
                    nodes[kept] = nodes[i]
                    kept += 1
        for i in range(kept):
            move_state(
                &self.graph.shuffles,
                self.state(depth - 1, nodes[i].parent),
                nodes[i].move,
                self.state(depth, i),
            )
        return kept

    cdef bint record_if_goal(self, int depth, int index) noexcept nogil:
        cdef Node node
        cdef int i
        if memcmp(self.state(depth, index), &self.graph.goal[0], self.graph.shuffles.width):
            return False
        for i in range(depth, self.paths.shape[1]):
            self.paths[self.found, i] = self.graph.no_move
        for i in reversed(range(depth)):
            node = self.nodes[(i + 1) * self.room + index]
            self.paths[self.found, i], index = node.move, node.parent
        self.found += 1
        return self.found == self.most


cdef inline uint64_t scaled(uint64_t hashed, uint64_t size) noexcept nogil:
    return (hashed >> 32) * size >> 32


cdef inline uint64_t* word_of(Filter filter, uint64_t hashed) noexcept nogil:
    return filter.words + scaled(hashed, filter.size)


cdef inline uint64_t bits_of(uint64_t hashed) noexcept nogil:
    return (
        1ULL << (hashed >> 8 & 63) | 1ULL << (hashed >> 14 & 63)
        | 1ULL << (hashed >> 20 & 63) | 1ULL << (hashed >> 26 & 63)
    )


cdef inline bint holds(const uint64_t* word, uint64_t hashed) noexcept nogil:
    return not bits_of(hashed) & ~word[0]
