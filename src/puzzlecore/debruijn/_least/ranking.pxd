from libc.stdint cimport uint16_t


cdef enum:
    MAX_N = 256


cdef inline void extend(uint16_t* word, int known, int period, int n) noexcept nogil:
    """Continue the first `known` symbols to length n, repeating with this period."""
    cdef int i
    for i in range(known, n):
        word[i] = word[i - period]


cdef inline int period_of(const uint16_t* word, int length) noexcept nogil:
    """The length of a prenecklace's longest Lyndon prefix."""
    cdef int i, period = 1
    for i in range(1, length):
        if word[i] > word[i - period]:
            period = i + 1
    return period
