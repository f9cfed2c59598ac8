"""Find which words, prefixes of words and suffixes of words are equal.

All the words are packed into one stream of bits, so that any substring of a word is hashed
and compared 64 bits at a time. A hash only points the way: equality is always tested.

The tables are far larger than the cache. So each loop takes a batch of substrings, prefetches
all that they will need, and only then works through them.
"""

from libc.stdint cimport int32_t, uint8_t, uint16_t, uint32_t, uint64_t

from puzzlecore._native.simd cimport prefetch

import numpy as np


ctypedef fused symbol_t:
    uint8_t
    uint16_t


cdef enum:
    BATCH = 64
    NONE = -1
    BLOOM_BITS_PER_KEY = 12  # for about one false positive in forty

cdef uint64_t HASH_MULTIPLIER = 0x9E3779B97F4A7C15ULL  # 2^64 over the golden ratio


cdef struct Substrings:  # the same part of each of some words
    const uint64_t* stream
    const int32_t* words
    size_t count
    uint64_t stride, offset, size  # in bits


cdef inline uint64_t start_of(const Substrings* keys, size_t i) noexcept nogil:
    return keys.words[i] * keys.stride + keys.offset


cdef inline uint64_t bits_at(const uint64_t* stream, uint64_t at, uint64_t size) noexcept nogil:
    """Up to 64 of the `size` bits from `at` on."""
    # Shifting in two steps keeps each below 64.
    cdef uint64_t bits = stream[at // 64] >> at % 64 | stream[at // 64 + 1] << 1 << 63 - at % 64
    return bits if size >= 64 else bits & ((<uint64_t>1 << size) - 1)


cdef inline uint64_t hash_of(const Substrings* keys, size_t i) noexcept nogil:
    cdef uint64_t at = start_of(keys, i), done = 0, mixed = 0
    while done < keys.size:
        mixed = (mixed ^ bits_at(keys.stream, at + done, keys.size - done)) * HASH_MULTIPLIER
        mixed ^= mixed >> 32
        done += 64
    return mixed * HASH_MULTIPLIER


cdef inline bint are_equal(
    const Substrings* a, size_t i, const Substrings* b, size_t j
) noexcept nogil:
    cdef uint64_t at_a = start_of(a, i), at_b = start_of(b, j), done = 0, left
    while done < a.size:
        left = a.size - done
        if bits_at(a.stream, at_a + done, left) != bits_at(a.stream, at_b + done, left):
            return False
        done += 64
    return True


cdef inline size_t scaled(uint64_t hash, uint64_t limit) noexcept nogil:
    """A number below `limit`, which is at most 2^32, from the high half of a hash."""
    return (hash >> 32) * limit >> 32


cdef struct Table:  # open addressing, with linear probing; an empty slot is 0
    uint64_t* slots
    size_t size


cdef inline uint64_t entry_for(uint64_t hash, int32_t place) noexcept nogil:
    """The low half of the hash as a tag, and then 1 + the substring's place."""
    return hash << 32 | <uint32_t>(place + 1)


cdef inline bint has_tag_of(uint64_t entry, uint64_t hash) noexcept nogil:
    return entry >> 32 == <uint32_t>hash


cdef inline size_t probe(Table table, size_t slot, uint64_t hash) noexcept nogil:
    """The first slot from this one on that is empty, or may hold a substring with this hash."""
    if slot == table.size:
        slot = 0
    while table.slots[slot] and not has_tag_of(table.slots[slot], hash):
        slot = slot + 1 if slot + 1 < table.size else 0
    return slot


cdef inline int32_t held_in(Table table, size_t slot) noexcept nogil:
    return <int32_t><uint32_t>table.slots[slot] - 1


cdef void look_up(
    Table table, const Substrings* held, const Substrings* wanted, int32_t* found
) noexcept nogil:
    """Find each wanted substring's place among those held. If both are the same, add new ones."""
    cdef uint64_t hashes[BATCH]
    cdef size_t slots[BATCH]
    cdef size_t i, slot, count, done = 0
    cdef int32_t place
    while done < wanted.count:
        count = min(<size_t>BATCH, wanted.count - done)
        for i in range(count):
            hashes[i] = hash_of(wanted, done + i)
            slots[i] = scaled(hashes[i], table.size)
            prefetch(table.slots + slots[i])
        if held != wanted:  # then most are there, and will be compared
            for i in range(count):
                slots[i] = probe(table, slots[i], hashes[i])
                found[done + i] = max(0, held_in(table, slots[i]))
                prefetch(held.words + found[done + i])
            for i in range(count):
                prefetch(held.stream + start_of(held, found[done + i]) // 64)
        for i in range(count):
            slot = probe(table, slots[i], hashes[i])
            place = held_in(table, slot)
            while place != NONE and not are_equal(held, place, wanted, done + i):
                slot = probe(table, slot + 1, hashes[i])
                place = held_in(table, slot)
            if place == NONE and held == wanted:
                place = done + i
                table.slots[slot] = entry_for(hashes[i], place)
            found[done + i] = place
        done += count


def occurring(const symbol_t[::1] symbols):
    """Return whether each value of the symbols' type occurs among them."""
    seen = np.zeros(1 << 8 * sizeof(symbol_t), np.uint8)
    cdef uint8_t[::1] flags = seen
    cdef uint8_t* flag = &flags[0]
    cdef const symbol_t* symbol = &symbols[0]
    cdef Py_ssize_t i, count = symbols.shape[0]
    with nogil:
        for i in range(count):
            flag[symbol[i]] = True
    return seen


def pack(const symbol_t[::1] symbols, const uint16_t[::1] codes, int bits):
    """Return the stream of the symbols' codes. `bits` must divide 64."""
    cdef size_t per_limb = 64 // bits, count = symbols.shape[0], limb, whole = count // per_limb
    stream = np.zeros(whole + 2, np.uint64)  # `bits_at` reads one limb too far
    cdef uint64_t[::1] limbs = stream
    cdef const symbol_t* first = &symbols[0]
    with nogil:
        for limb in range(whole):
            if bits == 2:  # nucleotides are the large inputs, and a constant unrolls the loop
                limbs[limb] = packed(first + limb * 32, 32, &codes[0], 2)
            else:
                limbs[limb] = packed(first + limb * per_limb, per_limb, &codes[0], bits)
        limbs[whole] = packed(first + whole * per_limb, count % per_limb, &codes[0], bits)
    return stream


cdef inline uint64_t packed(
    const symbol_t* symbols, size_t count, const uint16_t* codes, int bits
) noexcept nogil:
    cdef uint64_t limb = 0
    cdef size_t i
    for i in range(count):
        limb |= <uint64_t>codes[symbols[i]] << i * bits
    return limb


cdef class PackedWords:
    """Words of n symbols. A method's arguments are arrays of their numbers, never empty."""

    cdef const uint64_t[::1] stream
    cdef readonly uint64_t n
    cdef uint64_t bits

    def __cinit__(self, stream, n, bits):
        self.stream, self.n, self.bits = stream, n, bits

    cdef Substrings substrings(self, const int32_t[::1] words, uint64_t start, uint64_t length):
        return Substrings(
            &self.stream[0],
            &words[0],
            words.shape[0],
            self.n * self.bits,
            start * self.bits,
            length * self.bits,
        )

    def match(self, starts, ends, uint64_t length):
        """Compare the first `length` symbols of `starts` with the last of `ends`.

        For each of both, return the place of the first of `starts` that equals it, or -1.
        `ends` may be None.
        """
        cdef Substrings held = self.substrings(starts, 0, length), wanted
        cdef uint64_t[::1] slots = np.zeros(2 * held.count, np.uint64)
        cdef Table table = Table(&slots[0], slots.shape[0])
        cdef int32_t[::1] found
        found = of_starts = np.empty(held.count, np.int32)
        with nogil:
            look_up(table, &held, &held, &found[0])
        if ends is None:
            return of_starts, None
        wanted = self.substrings(ends, self.n - length, length)
        found = of_ends = np.empty(wanted.count, np.int32)
        with nogil:
            look_up(table, &held, &wanted, &found[0])
        return of_starts, of_ends

    def prefilter(self, words, uint64_t start, others, uint64_t other_start, uint64_t length):
        """Return the places of the words whose substring may equal that of one of the others.

        Each of the others sets two bits in a Bloom filter, small enough to stay in cache.
        """
        cdef Substrings tried = self.substrings(words, start, length)
        cdef Substrings known = self.substrings(others, other_start, length)
        cdef uint64_t[::1] bloom = np.zeros(known.count * BLOOM_BITS_PER_KEY // 64 + 1, np.uint64)
        cdef uint64_t* cells[BATCH]
        cdef uint64_t masks[BATCH]
        cdef size_t i, batch, kept = 0
        result = np.empty(tried.count, np.int32)
        cdef int32_t[::1] places = result
        with nogil:
            for batch in range((known.count + BATCH - 1) // BATCH):
                for i in range(bloom_bits(known, batch, &bloom[0], bloom.shape[0], cells, masks)):
                    cells[i][0] |= masks[i]
            for batch in range((tried.count + BATCH - 1) // BATCH):
                for i in range(bloom_bits(tried, batch, &bloom[0], bloom.shape[0], cells, masks)):
                    places[kept] = batch * BATCH + i
                    kept += masks[i] & ~cells[i][0] == 0
        return result[:kept]


cdef inline size_t bloom_bits(
    Substrings keys, size_t batch, uint64_t* bloom, size_t size, uint64_t** cells, uint64_t* masks
) noexcept nogil:
    """Find the filter's cell, and the bits in it, for each substring of a batch. Count them."""
    cdef size_t i, count = min(<size_t>BATCH, keys.count - batch * BATCH)
    cdef uint64_t hash
    for i in range(count):
        hash = hash_of(&keys, batch * BATCH + i)
        cells[i] = bloom + scaled(hash, size)
        prefetch(cells[i])
        # Chosen by the twelve bits of the hash just below those that chose the cell.
        masks[i] = <uint64_t>1 << (hash >> 26) % 64 | <uint64_t>1 << (hash >> 20) % 64
    return count
