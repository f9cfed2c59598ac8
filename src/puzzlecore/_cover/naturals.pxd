# Natural numbers of any size, as arrays of 32-bit limbs with the lowest first.

from libc.stdint cimport uint32_t, uint64_t


cdef inline void add_multiple(
    uint32_t* total, const uint32_t* number, Py_ssize_t limbs, uint64_t factor
) noexcept nogil:
    """Add `factor` times a number to `total`, which must have room for the result."""
    cdef uint64_t carry = 0
    cdef Py_ssize_t i = 0
    while i < limbs or carry:
        carry += total[i] + (factor * number[i] if i < limbs else 0)
        total[i], carry = <uint32_t>carry, carry >> 32
        i += 1


cdef inline void add_product(
    uint32_t* total, const uint32_t* one, Py_ssize_t one_limbs, const uint32_t* other,
    Py_ssize_t other_limbs,
) noexcept nogil:
    cdef Py_ssize_t i
    for i in range(other_limbs):
        add_multiple(total + i, one, one_limbs, other[i])
