"""Knuth's Algorithm X on bit sets, for small regions, with limits on the tiles of each kind.

The *items* are the cells and the limited kinds, and an item's *column* is the set of placements
that have it. Each level of the search has the set of those that are still *alive*, and branches on
the item that is in the fewest. When few are left they are numbered afresh, in a new *matrix*, so
that nearly all of the search works on sets of four words.
"""

cimport cython
from libc.stdint cimport int32_t, int64_t, uint64_t
from libc.stdlib cimport calloc, free
from libc.string cimport memset

import numpy as np

cimport puzzlecore._native.simd as simd
from puzzlecore._cover.backtracking.resumable cimport Resumable
from puzzlecore._native.simd cimport bit_count, lowest_bit
from puzzlecore._native.support cimport hashed


cdef extern from "_cover/backtracking/rarest.h" nogil:
    enum:
        STRIDE
        NO_OPTION
        NO_ITEM

    int rarest(
        int, const uint64_t*, const uint64_t*, size_t, const uint64_t*, const uint64_t*, size_t
    )


cdef enum:
    ITEM_WORDS = 20  # at most
    # A new matrix pays if it makes the sets so many times smaller, at a level with so many options.
    SHRINKAGE = 3
    FEWEST_OPTIONS = 4


cdef struct Matrix:
    uint64_t* columns  # the next matrix may use what follows them, and likewise for the numbers
    int32_t* numbers  # of its placements
    Py_ssize_t words


cdef struct Level:
    Matrix matrix
    uint64_t* alive  # the next level may use what follows it and `untried`
    uint64_t* untried
    bint is_solution
    int64_t spare_cells  # beyond those that the tiles still owed will take
    uint64_t open[ITEM_WORDS]  # the items that are yet to be covered


@cython.final
cdef class Search(Resumable):
    """Placements are tried in the order given. Work is about the words of sets looked at."""

    cdef Py_ssize_t item_count, item_words, floor
    cdef uint64_t single[ITEM_WORDS]  # the items that can be covered only once
    cdef const int32_t[:, ::1] placements
    cdef const int32_t[::1] kinds
    cdef const int64_t[::1] sizes, least, most, items  # for each kind
    cdef int64_t[::1] used
    cdef int32_t[::1] numbers
    cdef uint64_t[::1] columns, sets
    cdef uint64_t[:, ::1] cells  # of each placement, as a set of items
    cdef Level* levels
    cdef int simd_level

    def __cinit__(self, placements, Py_ssize_t cell_count, quotas):
        self.placements, self.simd_level = placements, simd.level()
        self.kinds, self.sizes, self.least, self.most, limited = quotas
        items = np.full(len(self.sizes), NO_ITEM, np.int64)
        items[limited] = cell_count + np.arange(len(limited))
        self.items, self.used = items, np.zeros_like(items)
        self.item_count = cell_count + len(limited)
        self.item_words = (self.item_count + 63) // 64
        assert self.item_words <= ITEM_WORDS
        self.chosen = np.empty(cell_count // quotas.sizes.min(), np.int32)

        cdef Py_ssize_t words = words_for(len(placements)), i, cell
        self.cells = np.zeros((len(placements), self.item_words), np.uint64)
        for i in range(self.placements.shape[0]):
            for cell in range(self.placements.shape[1]):
                insert(&self.cells[i, 0], self.placements[i, cell])
        self.columns = np.empty(2 * words * self.item_count, np.uint64)
        self.sets = np.zeros((2 * len(self.chosen) + 5) * words, np.uint64)
        self.numbers = np.arange(2 * 64 * words, dtype=np.int32)
        self.levels = <Level*>calloc(len(self.chosen) + 1, sizeof(Level))
        if self.levels == NULL:
            raise MemoryError
        cdef Level* root = self.levels
        root.matrix, root.alive = Matrix(&self.columns[0], &self.numbers[0], words), &self.sets[0]
        self.fill(root, len(placements))
        root.spare_cells = cell_count - quotas.least @ quotas.sizes
        for i in range(cell_count):
            insert(root.open, i)
            insert(self.single, i)
        for i in limited:
            if self.least[i]:
                insert(root.open, self.items[i])
            if self.most[i] == 1:
                insert(self.single, self.items[i])
        self.start(())

    def __dealloc__(self):
        free(self.levels)

    def start(self, prefix):
        cdef Py_ssize_t place
        while self.depth:
            self.lift()
        self.branch(self.levels)
        for placement in prefix:
            place = 0
            while self.levels[self.depth].matrix.numbers[place] != placement:
                place += 1
            self.lay(place)
        self.floor, self.is_done = self.depth, False

    def branches(self):
        cdef Level* level = &self.levels[self.depth]
        untried = np.asarray(<uint64_t[:level.matrix.words]>level.untried).astype("<u8")
        places = np.flatnonzero(np.unpackbits(untried.view(np.uint8), bitorder="little"))
        return [level.matrix.numbers[place] for place in places]

    def probe(self, uint64_t seed):
        """Follow one path at random, and return Knuth's estimate of the whole search's work."""
        cdef double nodes = 1, work = 0
        cdef Py_ssize_t count, place = 0
        cdef Level* level = self.levels
        self.start(())
        while count := size_of(level.untried, level.matrix.words):
            for _ in range(hashed(seed * 1021 + self.depth) % count + 1):
                place = take_first(level.untried, level.matrix.words)
            self.work_left = 0
            self.lay(place)
            nodes, level = nodes * count, level + 1
            work -= nodes * self.work_left
        return work

    cdef bint find_solution(self) noexcept nogil:
        cdef Level* level
        cdef Py_ssize_t place
        while self.work_left > 0 and not self.is_done:
            level = &self.levels[self.depth]
            if level.is_solution:
                level.is_solution = False
                return True
            if (place := take_first(level.untried, level.matrix.words)) >= 0:
                self.lay(place)
            elif self.depth > self.floor:
                self.lift()
            else:
                self.is_done = True
        return False

    cdef inline void lay(self, Py_ssize_t place) noexcept nogil:
        """Lay a placement of the deepest level's matrix, and make the level below."""
        cdef Level* level = &self.levels[self.depth]
        cdef Level* below = level + 1
        cdef int32_t placement = level.matrix.numbers[place], kind = self.kinds[placement]
        cdef Py_ssize_t words = level.matrix.words, item = self.items[kind], i
        self.chosen[self.depth] = placement
        self.used[kind] += 1
        self.depth += 1

        below.matrix, below.alive = level.matrix, level.untried + words
        for i in range(self.item_words):
            below.open[i] = level.open[i] & ~self.cells[placement, i]
        if item != NO_ITEM and self.used[kind] == self.least[kind]:
            remove(below.open, item)
        if item == NO_ITEM or self.used[kind] < self.most[kind]:
            item = self.placements[placement, 0]
        rule_out(level, below.alive, &self.placements[placement, 0], self.placements.shape[1], item)
        below.spare_cells = level.spare_cells
        if self.used[kind] > self.least[kind]:
            below.spare_cells -= self.sizes[kind]
        self.work_left -= words * self.item_words
        self.branch(below)

    cdef inline void lift(self) noexcept nogil:
        self.depth -= 1
        self.used[self.kinds[self.chosen[self.depth]]] -= 1

    cdef inline void branch(self, Level* level) noexcept nogil:
        """Choose the placements to try at a level."""
        cdef int item = NO_OPTION if level.spare_cells < 0 else rarest(
            self.simd_level, level.matrix.columns, level.alive, level.matrix.words, level.open,
            self.single, self.item_words,
        )
        level.is_solution = item == NO_ITEM
        self.list_options(level, item)
        if item >= 0 and level.matrix.words > STRIDE and level != self.levels:
            if self.is_worth_renumbering(level):
                self.renumber(level)
                self.list_options(level, item)

    cdef inline void list_options(self, Level* level, Py_ssize_t item) noexcept nogil:
        cdef Py_ssize_t words = level.matrix.words, i
        cdef const uint64_t* column = level.matrix.columns + max(item, 0) * words
        cdef uint64_t* alive = level.alive
        level.untried = alive + words
        for i in range(words):
            alive[words + i] = column[i] & alive[i] & -<uint64_t>(item >= 0)

    cdef inline bint is_worth_renumbering(self, const Level* level) noexcept nogil:
        cdef Py_ssize_t words = level.matrix.words
        if size_of(level.untried, words) < FEWEST_OPTIONS:
            return False
        return SHRINKAGE * words_for(size_of(level.alive, words)) <= words

    cdef void renumber(self, Level* level) noexcept nogil:
        cdef Matrix old = level.matrix
        cdef int32_t* numbers = old.numbers + 64 * old.words
        cdef Py_ssize_t count = 0, word
        cdef uint64_t rest
        for word in range(old.words):
            rest = level.alive[word]
            while rest:
                numbers[count] = old.numbers[64 * word + lowest_bit(rest)]
                rest, count = rest & rest - 1, count + 1
        level.matrix = Matrix(old.columns + self.item_count * old.words, numbers, words_for(count))
        self.fill(level, count)

    cdef void fill(self, Level* level, Py_ssize_t count) noexcept nogil:
        """Make the columns of a new matrix of so many placements, all of which are alive."""
        cdef Matrix matrix = level.matrix
        cdef Py_ssize_t place, i, item, width = self.placements.shape[1]
        cdef const int32_t* cells = &self.placements[0, 0]
        cdef uint64_t* word
        cdef uint64_t bit
        memset(matrix.columns, 0, self.item_count * matrix.words * sizeof(uint64_t))
        for place in range(count):
            word, bit = matrix.columns + (place >> 6), 1ULL << (place & 63)
            for i in range(width):
                word[cells[matrix.numbers[place] * width + i] * matrix.words] |= bit
            if (item := self.items[self.kinds[matrix.numbers[place]]]) != NO_ITEM:
                word[item * matrix.words] |= bit
        for i in range(matrix.words):
            level.alive[i] = ~0ULL if 64 * i + 64 <= count else (1ULL << max(0, count - 64 * i)) - 1


cdef inline void rule_out(
    const Level* level, uint64_t* alive, const int32_t* cells, Py_ssize_t count, Py_ssize_t item
) noexcept nogil:
    """Find the placements of a level that have none of some cells, nor one more item."""
    cdef const uint64_t* columns = level.matrix.columns
    cdef Py_ssize_t words = level.matrix.words, first = 0, cell, i
    cdef uint64_t dead[STRIDE]
    while first < words:
        for i in range(STRIDE):
            dead[i] = columns[item * words + first + i]
        for cell in range(count):
            for i in range(STRIDE):
                dead[i] |= columns[cells[cell] * words + first + i]
        for i in range(STRIDE):
            alive[first + i] = level.alive[first + i] & ~dead[i]
        first += STRIDE


cdef inline Py_ssize_t words_for(Py_ssize_t count) noexcept nogil:
    return (max(count - 1, 0) // (64 * STRIDE) + 1) * STRIDE


cdef inline void insert(uint64_t* members, size_t member) noexcept nogil:
    members[member // 64] |= 1ULL << member % 64


cdef inline void remove(uint64_t* members, size_t member) noexcept nogil:
    members[member // 64] &= ~(1ULL << member % 64)


cdef inline Py_ssize_t size_of(const uint64_t* members, Py_ssize_t words) noexcept nogil:
    cdef Py_ssize_t size = 0, i
    for i in range(words):
        size += bit_count(members[i])
    return size


cdef inline Py_ssize_t take_first(uint64_t* members, Py_ssize_t words) noexcept nogil:
    cdef Py_ssize_t i, member
    for i in range(words):
        if members[i]:
            member = 64 * i + lowest_bit(members[i])
            members[i] &= members[i] - 1
            return member
    return -1
