"""The set of the ids that have been seen on a board.

It has a bit for each id, in *pages*. A page takes memory only while it has some of its ids but not
all. So a board on which near ids lie near each other needs few pages at a time, and no board needs
more than a bit for each tile.

The ids are the caller's, who may be changing them. Each is read once, and its range is checked
on that copy.
"""

cimport cython
from libc.stdint cimport uint8_t, uint32_t, uint64_t
from libc.stdlib cimport calloc, free
from libc.string cimport memset

from puzzlecore._native.simd cimport bit_count, load_word, lowest_bit, prefetch

ctypedef fused id_t:
    uint32_t
    uint64_t


cdef enum:
    PAGE_WORDS = 1024
    PAGE_IDS = 64 * PAGE_WORDS
    LINES = 512  # of a cache, which then fits in L1
    STRIP = 512  # columns that are read before the next, so that their ids stay in the cache
    BATCH = 1024  # words that are added for each taking of the lock


cdef struct Page:
    uint64_t count
    uint64_t words[PAGE_WORDS]


cdef struct Word:
    uint64_t index, bits  # for the ids from 64 * index on


cdef struct Cache:
    # A byte can be set without being read, which is several times as fast as setting a bit. So ids
    # first go to this direct-mapped cache, in which a line has the bytes for one word of the set.
    uint64_t tags[LINES]
    uint8_t flags[64 * LINES]
    uint64_t highest
    size_t evicted_count
    Word evicted[BATCH]


cdef Page full_page  # stands for each page that has all its ids
memset(full_page.words, 0xFF, sizeof(full_page.words))


cdef inline uint64_t take_bits(uint8_t* flags) noexcept nogil:
    """Pack 64 flags into a word, and clear them."""
    cdef uint64_t bits = 0
    cdef int first
    for first in range(0, 64, 8):
        bits |= load_word(flags + first) * 0x0102040810204080ULL >> 56 << first
    memset(flags, 0, 64)
    return bits


@cython.final
cdef class IdSet:
    """A set of ids from 1 to `highest`. Adding raises `MemoryError` past `most_bytes`."""

    cdef readonly uint64_t size
    cdef Page** pages
    cdef size_t page_count, spare_pages
    cdef bint is_out_of_memory
    cdef cython.pymutex lock

    def __cinit__(self, uint64_t highest, size_t most_bytes):
        self.spare_pages = most_bytes // sizeof(full_page.words) + 1
        self.pages = <Page**>calloc(highest // PAGE_IDS + 1, sizeof(Page*))
        if self.pages == NULL:
            raise MemoryError
        self.page_count = highest // PAGE_IDS + 1

    def __dealloc__(self):
        cdef size_t i
        for i in range(self.page_count):
            if self.pages[i] != &full_page:
                free(self.pages[i])
        free(self.pages)

    def add(self, const id_t[:, :] ids, uint64_t highest):
        """Add the ids of every second row that are from 1 to `highest`. Threads may share.

        Each row is contiguous. This is slower than memory, so it has time to fetch all the rows
        into the cache for whoever reads them next.
        """
        cdef Py_ssize_t row, line, left = 0, right, cols = ids.shape[1]
        cdef Cache* cache = <Cache*>calloc(1, sizeof(Cache))
        if cache == NULL:
            raise MemoryError
        cache.highest = min(highest, self.page_count * PAGE_IDS - 1)
        with nogil:
            while left < cols:
                right = min(left + STRIP, cols)
                for row in range(0, ids.shape[0], 2):
                    flag_all(self, cache, &ids[row, left], right - left, ids.strides[0])
                left = right
            for line in range(LINES):
                self.evict(cache, line)
            self.write_back(cache)
            free(cache)
        if self.is_out_of_memory:
            raise MemoryError

    def claim(self, const id_t[:, :] ids, const uint64_t[:, ::1] elbows, uint64_t highest):
        """Add the id at each elbow, in reading order, on one thread.

        Returns the first (row, col) whose id is taken or not from 1 to `highest`, or None.
        """
        cdef Py_ssize_t row, word, col
        cdef uint64_t left, id
        highest = min(highest, self.page_count * PAGE_IDS - 1)
        with nogil:
            for row in range(elbows.shape[0]):
                for word in range(elbows.shape[1]):
                    left = elbows[row, word]
                    while left:
                        col = 64 * word + lowest_bit(left)
                        id = ids[row, col]
                        if not (0 < id <= highest and self.insert(Word(id // 64, 1ULL << id % 64))):
                            with gil:
                                if self.is_out_of_memory:
                                    raise MemoryError
                                return row, col
                        left &= left - 1
        return None

    cdef void evict(self, Cache* cache, size_t line) noexcept nogil:
        cdef Word word = Word(cache.tags[line], take_bits(cache.flags + 64 * line))
        if word.index == 0:
            word.bits &= ~1ULL
        if word.index == cache.highest // 64:
            word.bits &= ~0ULL >> 63 - cache.highest % 64
        if word.bits and word.index <= cache.highest // 64:
            cache.evicted[cache.evicted_count] = word
            cache.evicted_count += 1
            if cache.evicted_count == BATCH:
                self.write_back(cache)

    cdef void write_back(self, Cache* cache) noexcept nogil:
        cdef size_t i
        with self.lock:
            for i in range(cache.evicted_count):
                self.insert(cache.evicted[i])
        cache.evicted_count = 0

    cdef inline bint insert(self, Word word) noexcept nogil:
        """Add the ids of a word, and return whether any was new."""
        cdef Page** place = &self.pages[word.index // PAGE_WORDS]
        if place[0] == NULL and self.spare_pages:
            place[0] = <Page*>calloc(1, sizeof(Page))
            self.spare_pages -= 1
        cdef Page* page = place[0]
        if page == NULL:
            self.is_out_of_memory = True
            return False
        cdef int new = bit_count(word.bits & ~page.words[word.index % PAGE_WORDS])
        if new:
            page.words[word.index % PAGE_WORDS] |= word.bits
            page.count += new
            self.size += new
            if page.count == PAGE_IDS:
                free(page)
                place[0] = &full_page
                self.spare_pages += 1
        return new != 0


cdef inline void flag(IdSet seen, Cache* cache, id_t id) noexcept nogil:
    cdef size_t line = id // 64 % LINES
    if cython.unlikely(cache.tags[line] != id // 64):
        seen.evict(cache, line)
        cache.tags[line] = id // 64
    cache.flags[id % (64 * LINES)] = 1


cdef void flag_all(
    IdSet seen, Cache* cache, const id_t* ids, size_t count, Py_ssize_t row_bytes
) noexcept nogil:
    cdef size_t i
    while count >= 8:
        prefetch(<const char*>ids + row_bytes)
        prefetch(<const char*>ids + 2 * row_bytes)
        for i in range(8):  # which the compiler unrolls
            flag(seen, cache, <id_t>ids[i])
        ids, count = ids + 8, count - 8
    for i in range(count):
        flag(seen, cache, <id_t>ids[i])
