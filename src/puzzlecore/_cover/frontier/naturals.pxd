# Natural numbers of any size, as arrays of 64-bit limbs with the lowest first.

from libc.stdint cimport uint32_t, uint64_t


cdef inline void add_limb(uint64_t* total, uint64_t limb) noexcept nogil:
    """Here and below, `total` must have room for the result."""
    while limb:
        total[0] += limb
        limb, total = total[0] < limb, total + 1


cdef inline void add(uint64_t* total, const uint64_t* number, Py_ssize_t limbs) noexcept nogil:
    cdef uint64_t carry = 0, term
    cdef Py_ssize_t i
    for i in range(limbs):
        term = number[i] + carry
        total[i] += term
        carry = (term < carry) | (total[i] < term)
    add_limb(total + limbs, carry)


cdef inline uint64_t high_product(uint64_t a, uint64_t b) noexcept nogil:
    cdef uint64_t a_low = <uint32_t>a, b_low = <uint32_t>b
    cdef uint64_t one = (a >> 32) * b_low + (a_low * b_low >> 32)
    cdef uint64_t other = a_low * (b >> 32) + <uint32_t>one
    return (a >> 32) * (b >> 32) + (one >> 32) + (other >> 32)


cdef inline void add_product(
    uint64_t* total, const uint64_t* one, Py_ssize_t one_limbs, const uint64_t* other,
    Py_ssize_t other_limbs,
) noexcept nogil:
    cdef uint64_t carry, low
    cdef Py_ssize_t i, j
    for i in range(one_limbs):
        carry = 0
        for j in range(other_limbs):
            low = one[i] * other[j] + carry
            total[i + j] += low
            carry = high_product(one[i], other[j]) + (low < carry) + (total[i + j] < low)
        add_limb(total + i + other_limbs, carry)
