"""An exact set of rows of bytes: a hash table that points into the arrays that hold them.

Rows are numbered through those arrays in turn. A slot of the table holds 1 more than a row's
number. Its spare bits are a *tag* from the row's hash, so that few unequal rows are ever fetched.
"""

cimport cython
from libc.stdint cimport int64_t, uint8_t, uint32_t, uint64_t
from libc.string cimport memcmp, memcpy

import numpy as np

from puzzlecore._native.simd cimport prefetch

from puzzlecore.errors import TooLargeError


cdef enum:
    SLOTS_PER_ROW = 3  # so that most rows find an empty slot at once, as the processor guesses
    # The time goes to cache misses. So a row's slot is prefetched this many rows before it is used,
    # and the row to which that points, half as many.
    AHEAD = 32


BYTES_PER_ROW = SLOTS_PER_ROW * sizeof(uint32_t)
TOO_MANY_ROWS = 0x1_0000_0000  # to be numbered in a slot

# 2^64 over the golden ratio. Multiplying by it spreads each bit over all the higher ones.
cdef uint64_t SPREADER = 0x9E3779B97F4A7C15ULL


cdef inline uint64_t mixed(uint64_t bits) noexcept nogil:
    bits *= SPREADER
    return bits ^ bits >> 32


cdef inline uint64_t hash_of(const uint8_t* row, size_t size) noexcept nogil:
    cdef uint64_t word = 0, bits = 0
    cdef size_t at = 0
    if size < sizeof(word):
        for at in range(size):
            bits = bits << 8 | row[at]
        return mixed(mixed(bits))
    while at + sizeof(word) < size:
        memcpy(&word, row + at, sizeof(word))
        bits = mixed(bits ^ word)
        at += sizeof(word)
    memcpy(&word, row + size - sizeof(word), sizeof(word))  # it overlaps the word before
    return mixed(mixed(bits ^ word))


cdef struct Table:
    uint32_t* slots  # 0 if empty
    uint64_t length
    uint32_t number_bits
    size_t size  # of a row
    # For each array, its address and the number of its first row. The last is being filled.
    const size_t* starts
    const int64_t* firsts
    Py_ssize_t last


cdef inline int64_t number_in(const Table* table, uint32_t slot) noexcept nogil:
    return <int64_t>(slot & table.number_bits) - 1


cdef inline const uint8_t* row_in(const Table* table, uint32_t slot) noexcept nogil:
    cdef int64_t number = number_in(table, slot)
    cdef Py_ssize_t array = table.last
    while number < table.firsts[array]:
        array -= 1
    return <const uint8_t*>table.starts[array] + (number - table.firsts[array]) * table.size


cdef inline uint32_t* home_of(const Table* table, uint64_t hashed) noexcept nogil:
    """Scale the upper half of a hash to the table. The lower half gives the tag."""
    return table.slots + ((hashed >> 32) * table.length >> 32)


cdef inline bint has_tag(const Table* table, uint32_t slot, uint64_t hashed) noexcept nogil:
    return (slot ^ <uint32_t>hashed) <= table.number_bits


cdef inline uint32_t slot_for(const Table* table, uint64_t hashed, int64_t number) noexcept nogil:
    return <uint32_t>hashed & ~table.number_bits | number + 1


cdef inline uint32_t* find_slot(
    const Table* table, const uint8_t* row, uint64_t hashed
) noexcept nogil:
    """Return the slot that points to an equal row, or else the empty one in which it belongs."""
    cdef uint32_t* slot = home_of(table, hashed)
    while slot[0] and not (
        has_tag(table, slot[0], hashed) and memcmp(row, row_in(table, slot[0]), table.size) == 0
    ):
        slot = slot + 1 if slot + 1 < table.slots + table.length else table.slots
    return slot


cdef inline uint64_t next_hash(
    const Table* table, const uint8_t* rows, size_t count, size_t i, uint64_t* coming
) noexcept nogil:
    """Return the hash of row i, and look ahead. `coming` is a ring of AHEAD hashes."""
    cdef uint64_t hashed, soon
    cdef uint32_t slot
    cdef size_t row
    if i == 0:
        for row in range(<size_t>AHEAD):
            coming[row] = hash_of(rows + row * table.size, table.size) if row < count else 0
            prefetch(home_of(table, coming[row]))
    hashed, soon = coming[i % AHEAD], coming[(i + AHEAD // 2) % AHEAD]
    if i + AHEAD < count:
        coming[i % AHEAD] = hash_of(rows + (i + AHEAD) * table.size, table.size)
        prefetch(home_of(table, coming[i % AHEAD]))
    slot = home_of(table, soon)[0]
    if has_tag(table, slot, soon) and slot:
        prefetch(row_in(table, slot))
        prefetch(row_in(table, slot) + table.size - 1)
    return hashed


@cython.final
cdef class RowSet:
    """The rows of the arrays in `known`, which are all distinct, and any that are added to `room`.

    Call `index` on all the known rows before anything else.
    """

    cdef Table table
    cdef list arrays  # keeps alive what the table points into
    cdef Py_ssize_t capacity
    cdef readonly Py_ssize_t added

    def __init__(self, list known, room):
        arrays, (self.capacity, size) = [*known, room], room.shape
        assert all(a.flags.c_contiguous and (a.shape[1], a.itemsize) == (size, 1) for a in arrays)
        rows = sum(map(len, arrays))
        if rows >= TOO_MANY_ROWS:
            raise TooLargeError(f"{rows:,} states are too many to compare: the limit is 2^32 - 1")
        cdef size_t[::1] starts = np.array([array.ctypes.data for array in arrays], np.uintp)
        cdef int64_t[::1] firsts = np.cumsum([0, *map(len, known)], dtype=np.int64)
        cdef uint32_t[::1] slots = np.zeros(min(rows * SLOTS_PER_ROW + 1, TOO_MANY_ROWS), np.uint32)
        self.arrays = [arrays, starts, firsts, slots]
        number_bits = (<uint64_t>1 << <int>rows.bit_length()) - 1
        self.table = Table(
            &slots[0], slots.shape[0], number_bits, size, &starts[0], &firsts[0], len(known)
        )

    def index(self, const uint8_t[:, ::1] rows, int64_t number):
        """Enter some of the known rows, of which the first has this number."""
        cdef Table table = self.table
        cdef uint64_t coming[AHEAD]
        cdef uint64_t hashed
        cdef Py_ssize_t i
        assert 0 <= number <= table.firsts[table.last] - rows.shape[0]
        with nogil:
            for i in range(rows.shape[0]):
                hashed = next_hash(&table, &rows[0, 0], rows.shape[0], i, coming)
                find_slot(&table, &rows[i, 0], hashed)[0] = slot_for(&table, hashed, number + i)

    def find(self, const uint8_t[:, ::1] rows):
        """Return the number of each row, or -1 if it is not in the set."""
        numbers = np.empty(rows.shape[0], np.int64)
        cdef int64_t[::1] out = numbers
        cdef Table table = self.table
        cdef uint64_t coming[AHEAD]
        cdef uint64_t hashed
        cdef Py_ssize_t i
        with nogil:
            for i in range(rows.shape[0]):
                hashed = next_hash(&table, &rows[0, 0], rows.shape[0], i, coming)
                out[i] = number_in(&table, find_slot(&table, &rows[i, 0], hashed)[0])
        return numbers

    def add(self, const uint8_t[:, ::1] rows):
        """Copy the new rows into the room. Return their indices, or None if it runs out."""
        indices = np.empty(rows.shape[0], np.intp)
        cdef Py_ssize_t[::1] out = indices
        cdef Table table = self.table
        cdef uint8_t* free = <uint8_t*>table.starts[table.last] + self.added * table.size
        cdef int64_t number = table.firsts[table.last] + self.added
        cdef Py_ssize_t i, count = 0, room = self.capacity - self.added
        cdef bint fits = True
        cdef uint64_t coming[AHEAD]
        cdef uint64_t hashed
        cdef uint32_t* slot
        with nogil:
            for i in range(rows.shape[0]):
                hashed = next_hash(&table, &rows[0, 0], rows.shape[0], i, coming)
                slot = find_slot(&table, &rows[i, 0], hashed)
                if slot[0]:
                    continue
                if count == room:
                    fits = False
                    break
                memcpy(free + count * table.size, &rows[i, 0], table.size)
                slot[0], out[count] = slot_for(&table, hashed, number + count), i
                count += 1
        self.added += count
        return indices[:count] if fits else None
