"""The bit masks of one stage of sorting centres, and the switches that each of them needs.

A mask has a bit for each cell in play, set where the cell holds one of the colours being sorted.
A switch is given as a table of those bits: ``after[i] = before[table[i]]``.
"""

cimport cython
from libc.stdint cimport int32_t, uint8_t, uint32_t

import numpy as np


cdef enum:
    BYTES = 3
    MAX_CELLS = 8 * BYTES
    HALF = MAX_CELLS >> 1  # a mask is ranked by its two halves
    NEVER = 255  # as a number of switches


# What a switch makes of each byte of a mask.
cdef struct Shuffle:
    uint32_t of_byte[BYTES][256]


cdef void prepare(Shuffle* shuffle, const uint8_t[::1] table) noexcept nogil:
    cdef uint32_t moved[MAX_CELLS]
    cdef int byte, bit, lower
    for bit in range(MAX_CELLS):
        moved[bit] = 0
    for bit in range(table.shape[0]):
        moved[table[bit]] = 1 << bit
    for byte in range(BYTES):
        shuffle.of_byte[byte][0] = 0
        for bit in range(8):
            for lower in range(1 << bit):
                shuffle.of_byte[byte][(1 << bit) + lower] = (
                    shuffle.of_byte[byte][lower] | moved[8 * byte + bit]
                )


cdef inline uint32_t shuffled(const Shuffle* shuffle, uint32_t mask) noexcept nogil:
    return (
        shuffle.of_byte[0][mask & 255]
        | shuffle.of_byte[1][mask >> 8 & 255]
        | shuffle.of_byte[2][mask >> 16]
    )


@cython.final
cdef class Masks:
    """Every mask of `cells` bits that has as many set as `goal`.

    If the cells are of two orbits, a mask is *possible* only if it also has as many set among the
    bits of `first_orbit`.

    A list of switches is built from its end. A mask is *sortable* if some of the switches, taken
    in order, lead it to the goal. It *needs* the last so many of them to choose from.
    """

    cdef uint32_t[::1] masks  # in ascending order
    cdef uint8_t[::1] needs
    cdef int32_t first_with[1 << HALF]  # the rank of the first mask with this upper half
    cdef int32_t place_of[1 << HALF]  # a lower half's rank among those with as many bits
    cdef object is_possible
    cdef int switches

    def __init__(self, int cells, uint32_t goal, uint32_t first_orbit):
        assert cells <= MAX_CELLS
        lowers = np.arange(1 << min(cells, HALF), dtype=np.uint32)
        with_bits = [lowers[np.bitwise_count(lowers) == count] for count in range(cells + 1)]
        for group in with_bits:
            for place, half in enumerate(group.tolist()):
                self.place_of[half] = place
        parts, total, wanted = [], 0, int(goal).bit_count()
        for upper in range(1 << max(0, cells - HALF)):
            self.first_with[upper] = total
            if (missing := wanted - int(upper).bit_count()) >= 0:
                parts.append(with_bits[missing] | upper << HALF)
                total += len(with_bits[missing])
        self.masks, self.needs = np.concatenate(parts), np.full(total, NEVER, np.uint8)
        self.need(goal)[0] = 0
        in_first = np.bitwise_count(np.asarray(self.masks) & first_orbit)
        self.is_possible = in_first == int(goal & first_orbit).bit_count()

    cdef inline uint8_t* need(self, uint32_t mask) noexcept nogil:
        return &self.needs[self.first_with[mask >> HALF] + self.place_of[mask & (1 << HALF) - 1]]

    def minority(self):
        """Return the possible masks that are sortable so far, or the others if they are fewer."""
        is_sortable = np.asarray(self.needs) != NEVER
        are_few = 2 * np.count_nonzero(is_sortable) < np.count_nonzero(self.is_possible)
        return np.compress((is_sortable == are_few) & self.is_possible, self.masks)

    def escapes(self, const uint32_t[::1] sample, const uint8_t[:, ::1] tables):
        """Count the masks, in a sample of the minority, that each switch carries out of it.

        As many are carried in, so this measures how many more the switch would make sortable.
        """
        counts = np.zeros(tables.shape[0], np.int32)
        cdef int32_t[::1] out = counts
        cdef bint side = self.need(sample[0])[0] == NEVER
        cdef Shuffle shuffle
        cdef Py_ssize_t i, j
        cdef int count
        with nogil:
            for i in range(tables.shape[0]):
                prepare(&shuffle, tables[i])
                count = 0
                for j in range(sample.shape[0]):
                    count += side != (self.need(shuffled(&shuffle, sample[j]))[0] == NEVER)
                out[i] = count
        return counts

    def prepend(self, const uint8_t[::1] table):
        """Put a switch at the front of the list."""
        cdef Shuffle shuffle
        cdef Py_ssize_t i
        cdef uint8_t switches = self.switches + 1, own, switched
        assert switches < NEVER
        with nogil:
            prepare(&shuffle, table)
            for i in range(self.masks.shape[0]):
                own, switched = self.needs[i], self.need(shuffled(&shuffle, self.masks[i]))[0]
                self.needs[i] = min(own, switches if switched < switches else <uint8_t>NEVER)
        self.switches = switches

    def constraints(
        self,
        const uint32_t[:, ::1] masks,
        const uint8_t[:, ::1] takes_part,
        const uint8_t[::1] table,
        int later,
    ):
        """Return which masks must take a switch that `later` others follow, and which must not."""
        constraints = np.empty((2, masks.shape[0], masks.shape[1]), np.uint8)
        cdef uint8_t[:, :, ::1] out = constraints
        cdef Shuffle shuffle
        cdef Py_ssize_t row, col
        cdef uint32_t mask
        cdef bint must, must_not
        with nogil:
            prepare(&shuffle, table)
            for row in range(masks.shape[0]):
                for col in range(masks.shape[1]):
                    mask, must, must_not = masks[row, col], False, True
                    if takes_part[row, col]:
                        must = self.need(mask)[0] > later
                        must_not = self.need(shuffled(&shuffle, mask))[0] > later
                    out[0, row, col], out[1, row, col] = must, must_not
        return constraints[0], constraints[1]


def take_switch(uint32_t[:, ::1] masks, const uint8_t[::1] table, const uint8_t[:, ::1] taken):
    """Change the masks that take a switch."""
    cdef Shuffle shuffle
    cdef Py_ssize_t row, col
    cdef uint32_t mask
    with nogil:
        prepare(&shuffle, table)
        for row in range(masks.shape[0]):
            for col in range(masks.shape[1]):
                mask = masks[row, col]
                masks[row, col] = mask ^ (mask ^ shuffled(&shuffle, mask)) * taken[row, col]
