# Random numbers cheap enough to draw one per step: Doty-Humphrey's generator SFC64.
# Seeded outputs are promised, so neither it nor the order of the draws may change.

from libc.stdint cimport uint32_t, uint64_t


cdef struct Rng:
    uint64_t a, b, c, counter


cdef inline uint64_t draw(Rng* rng) noexcept nogil:
    cdef uint64_t result = rng.a + rng.b + rng.counter
    rng.counter += 1
    rng.a = rng.b ^ (rng.b >> 11)
    rng.b = rng.c + (rng.c << 3)
    rng.c = (rng.c << 24 | rng.c >> 40) + result
    return result


cdef inline uint32_t below(Rng* rng, uint32_t limit) noexcept nogil:
    """A number below `limit`, exactly uniform: the high half of a product (Lemire).

    The 2^32 mod `limit` draws that would favour some results show by their low half.
    """
    cdef uint64_t product = (draw(rng) >> 32) * limit
    while <uint32_t>product < limit and <uint32_t>product < (<uint32_t>0 - limit) % limit:
        product = (draw(rng) >> 32) * limit
    return product >> 32
