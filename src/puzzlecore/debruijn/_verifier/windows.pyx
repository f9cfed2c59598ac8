"""Set a bit for each window of a sequence, read as a number in base k.

This knows what a window is, and nothing of how sequences are made. Symbols must be below k, and
in memory that only the verifier holds, because the bits are found by them.

N windows that set N bits cannot repeat, so the fast way never tests a bit. Its trouble is that
the bits lie all over a bitmap far larger than the cache. So it radix-partitions the numbers into
buckets by their high bits, and sets a bucket's worth at a time, all in a small part of the bitmap.
"""

from cpython.pythread cimport (
    WAIT_LOCK,
    PyThread_acquire_lock,
    PyThread_allocate_lock,
    PyThread_free_lock,
    PyThread_release_lock,
    PyThread_type_lock,
)
from libc.stdint cimport UINT32_MAX, uint8_t, uint16_t, uint32_t, uint64_t

cimport puzzlecore._native.simd as simd
from puzzlecore._native.simd cimport CACHE_LINE, prefetch, static_require

import numpy as np


cdef extern from "debruijn/_verifier/batches.h" nogil:
    void number_windows(int, const uint32_t*, size_t, uint32_t, size_t, uint32_t*)
    void sort_one(uint32_t**, size_t, uint32_t)
    void sort_numbers(int, uint32_t**, int, const uint32_t*, size_t)
    void set_bits(int, uint32_t*, const uint32_t*, size_t)


ctypedef fused symbol_t:
    uint8_t
    uint16_t


cdef enum:
    MAX_N = 256
    MAX_WINDOW_BITS = 42  # the verifier's limit
    LEAST_LOW_BITS = 20  # a bucket's part of the bitmap is then 128 KiB, well inside L2
    MAX_BUCKET_BITS = 10  # with more buckets, the places being filled would not stay in cache
    # Emptying a bucket reads and writes its whole part, so the fuller the better.
    BUCKET_CAPACITY = 1 << 16
    ALL_CAPACITY = 1 << 24
    BATCH = 2048  # windows, which may all go to one full bucket before it is emptied
    # Without this line, buckets that fill at the same rate would all share a few cache sets.
    ODD_LINE = CACHE_LINE // 4
    LOCKS = 64  # bucket i takes lock i % LOCKS, so two threads seldom wait for each other


static_require(MAX_WINDOW_BITS - MAX_BUCKET_BITS <= 32)  # a slot holds all of the low bits

MARKER_BYTES = 4 * (ALL_CAPACITY + (BATCH << MAX_BUCKET_BITS))


cdef inline bint is_set(const uint32_t* words, uint64_t number) noexcept nogil:
    return words[number // 32] >> number % 32 & 1


cdef inline uint64_t first_window(const symbol_t* symbols, uint64_t k, size_t n) noexcept nogil:
    cdef uint64_t number = 0
    cdef size_t i
    for i in range(n):
        number = number * k + symbols[i]
    return number


cdef class Bitmap:
    """A bit for each of the k**n windows, at first all clear."""

    cdef uint64_t k, window_count
    cdef size_t n
    cdef uint32_t[::1] words
    cdef PyThread_type_lock locks[LOCKS]

    def __cinit__(self, k, n):
        cdef int i
        self.k, self.n, self.window_count = k, n, k**n
        self.words = np.zeros(self.window_count // 32 + 1, np.uint32)
        for i in range(LOCKS):
            self.locks[i] = PyThread_allocate_lock()
            if self.locks[i] == NULL:
                raise MemoryError

    def __dealloc__(self):
        cdef int i
        for i in range(LOCKS):
            if self.locks[i] != NULL:
                PyThread_free_lock(self.locks[i])

    def first_repeat(self, const symbol_t[::1] symbols):
        """Test and set the windows' bits in order. Return where a repeat first starts, or None."""
        cdef uint32_t* words = &self.words[0]
        cdef size_t start, n = self.n, count = symbols.shape[0] - n + 1, found = count
        cdef uint64_t number = first_window(&symbols[0], self.k, n - 1)
        cdef uint64_t leading_place = self.window_count // self.k
        with nogil:
            for start in range(count):
                number = number * self.k + symbols[start + n - 1]
                if is_set(words, number):
                    found = start
                    break
                words[number // 32] |= <uint32_t>1 << number % 32
                number -= leading_place * symbols[start]
        return found if found < count else None

    def first_clear(self):
        """Return the number of the first window whose bit is clear, or None."""
        cdef uint64_t number = 0
        cdef const uint32_t* words = &self.words[0]
        with nogil:  # the bit after the last window's is clear, so both loops end
            while words[number // 32] == UINT32_MAX:
                number += 32
            while is_set(words, number):
                number += 1
        return number if number < self.window_count else None


cdef class Marker:
    """One thread's buckets for a bitmap. Call `flush` after the last `mark`.

    Windows are numbered in 32 bits unless they need more, or `wide` is set.
    """

    cdef Bitmap bitmap
    cdef bint wide
    cdef int level, low_bits
    cdef size_t buckets, capacity, stride
    cdef uint32_t[::1] slots  # the low 32 bits of numbers; bucket i begins at i * stride
    cdef uint32_t* free_slot[1 << MAX_BUCKET_BITS]

    def __cinit__(self, Bitmap bitmap, bint wide=False):
        cdef size_t bucket
        bits = int(bitmap.window_count - 1).bit_length()
        self.bitmap, self.wide = bitmap, wide or bits > 32
        self.level = simd.level()
        self.low_bits = max(<int>LEAST_LOW_BITS, bits - MAX_BUCKET_BITS)
        self.buckets = ((bitmap.window_count - 1) >> self.low_bits) + 1
        self.capacity = min(<size_t>BUCKET_CAPACITY, ALL_CAPACITY // self.buckets)
        self.stride = self.capacity + BATCH + ODD_LINE
        self.slots = np.empty(self.buckets * self.stride, np.uint32)
        for bucket in range(self.buckets):
            self.free_slot[bucket] = &self.slots[bucket * self.stride]

    def mark(self, const symbol_t[::1] symbols):
        """Take in every window of at least n symbols."""
        cdef uint64_t k = self.bitmap.k, leading_place = self.bitmap.window_count // k, number
        cdef size_t i, count, n = self.bitmap.n, left = symbols.shape[0] - n + 1
        cdef const symbol_t* batch = &symbols[0]
        cdef uint32_t widened[BATCH + MAX_N]
        cdef uint32_t numbers[BATCH + MAX_N]
        with nogil:
            while left:
                count = min(left, <size_t>BATCH)
                if self.wide:
                    number = first_window(batch, k, n - 1)
                    for i in range(count):
                        number = number * k + batch[i + n - 1]
                        sort_one(self.free_slot, number >> self.low_bits, <uint32_t>number)
                        number -= leading_place * batch[i]
                else:
                    for i in range(count + n - 1):
                        widened[i] = batch[i]
                    number_windows(self.level, widened, count + n - 1, k, n, numbers)
                    sort_numbers(self.level, self.free_slot, self.low_bits, numbers, count)
                self.empty_buckets(self.capacity)
                batch += count
                left -= count

    def flush(self):
        """Set the bits of all that is still in the buckets."""
        with nogil:
            self.empty_buckets(1)

    cdef void empty_buckets(self, size_t least) noexcept nogil:
        """Empty each bucket that holds at least so many numbers."""
        cdef size_t bucket
        cdef uint32_t* first_slot = &self.slots[0]
        for bucket in range(self.buckets):
            if <size_t>(self.free_slot[bucket] - first_slot) >= least:
                self.mark_bitmap(bucket, first_slot, self.free_slot[bucket] - first_slot)
                self.free_slot[bucket] = first_slot
            first_slot += self.stride

    cdef void mark_bitmap(
        self, size_t bucket, const uint32_t* numbers, size_t count
    ) noexcept nogil:
        cdef uint64_t lowest = <uint64_t>bucket << self.low_bits
        cdef const char* part = <const char*>&self.bitmap.words[lowest // 32]
        # A slot holds only the low 32 bits of a window's number. The bucket gives the rest.
        cdef uint32_t* words = &self.bitmap.words[(lowest >> 32 << 32) // 32]
        cdef size_t i, lines = (<uint64_t>1 << self.low_bits) // (8 * CACHE_LINE)
        cdef PyThread_type_lock lock = self.bitmap.locks[bucket % LOCKS]
        PyThread_acquire_lock(lock, WAIT_LOCK)
        for i in range(lines if count >= lines else 0):  # in order, which memory delivers fastest
            prefetch(part + i * CACHE_LINE)
        set_bits(self.level, words, numbers, count)
        PyThread_release_lock(lock)
