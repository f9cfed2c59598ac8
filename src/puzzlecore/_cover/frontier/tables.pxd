# Tables of states, and the hash table in which the next one is collected.
#
# The hash is linear, and a move adds a constant to a state. A table is kept in the order of its
# hashes. So each move fills the slots from left to right, which suits the caches.

from libc.stdint cimport int32_t, uint64_t

from puzzlecore._native.support cimport Buffer


cdef enum:
    PROBES = 64  # after which the hash table counts as full. So many slots follow its end.


cdef struct Origin:
    # Where a state came from: after a join, two states; otherwise one, and a placement or -1.
    int32_t state
    int32_t other  # a second state is stored as ``joined(state)``


cdef union Word:
    # An entry is a state, and then either the limbs of a number, or a value and its origin.
    uint64_t bits
    double value
    Origin origin


cdef struct Table:
    Buffer entries
    Py_ssize_t length, pitch  # in entries, and in words for each
    Py_ssize_t limbs  # of numbers, that are in use
    uint64_t top_limbs  # all ORed together
    Py_ssize_t first_origin
    Py_ssize_t first_step  # of its subtree


cdef struct Slots:
    Word* entries  # each has its state plus 1, and an empty one is all zeros
    uint64_t count
    Py_ssize_t pitch


cdef inline int32_t joined(int32_t state) noexcept nogil:
    return -2 - state  # which is its own inverse


cdef inline Word* entry_of(const Table* table, Py_ssize_t index) noexcept nogil:
    return <Word*>table.entries.start + index * table.pitch


cdef inline Word* home_of(Slots slots, uint64_t state) noexcept nogil:
    return slots.entries + ((state * 0x9E3779B97F4A7C15ULL >> 32) * slots.count >> 32) * slots.pitch


cdef inline Word* slot_for(Slots slots, uint64_t state) noexcept nogil:
    """Return a state's entry, or the empty one that it should take, or NULL."""
    cdef Word* entry = home_of(slots, state)
    for _ in range(PROBES):
        if not min(entry.bits, entry.bits ^ state + 1):  # one branch for both cases
            return entry
        entry += slots.pitch
    return NULL


cdef inline void drain(Slots slots, Table* table) noexcept nogil:
    """Move the entries to a table, which must have room for one more than the slots."""
    cdef Word* entry = slots.entries
    cdef Word* end = entry + (slots.count + PROBES) * slots.pitch
    cdef Word* to = <Word*>table.entries.start
    cdef Py_ssize_t i, step
    while entry != end:
        step = slots.pitch if entry.bits else 0
        to.bits = entry.bits - 1
        for i in range(1, slots.pitch):
            to[i] = entry[i]
        entry, to = entry + slots.pitch, to + step
    table.pitch, table.length = slots.pitch, (to - <Word*>table.entries.start) // slots.pitch
