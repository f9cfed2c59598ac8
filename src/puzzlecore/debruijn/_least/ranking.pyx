"""Rank and unrank windows, from a window to its position and back, while k^n <= 2^64.

Sums wrap round in uint64, which is exact because every true result fits. big_ranking.py does
the same in Python integers. docs/algorithms-debruijn.md derives the formulas.
"""

from libc.stdint cimport UINT64_MAX, uint16_t, uint32_t, uint64_t


cdef struct Size:  # of B(k, n)
    int n
    uint16_t top  # the largest symbol
    uint64_t length  # k^n, which is 0 when it is 2^64


cdef inline Size size_of(uint32_t k, int n) noexcept nogil:
    cdef uint64_t length = 1
    for _ in range(n):
        length *= k
    return Size(n, k - 1, length)


cdef inline uint64_t end_of(Size size, const uint16_t* word) noexcept nogil:
    """Where the factors up to this prenecklace end: all words, less those wholly above it."""
    cdef uint64_t ways[MAX_N]  # f in the formula
    cdef uint64_t total, above = 0
    cdef int m, j
    ways[0] = 1
    for m in range(1, size.n):
        total = 0
        for j in range(m):
            total += <uint64_t>(size.top - word[j]) * ways[m - 1 - j]
        ways[m] = total
    for j in range(size.n):
        above += <uint64_t>((j + 1) * (size.top - word[j])) * ways[size.n - 1 - j]
    return size.length - above


cdef inline uint64_t start_of(Size size, uint16_t* word, int known, int period) noexcept nogil:
    """Where the factors that begin with a prenecklace start. Extends `word` in place."""
    extend(word, known, period, size.n)
    return end_of(size, word) - (period if size.n % period == 0 else 0)


cdef inline int least_rotation(const uint16_t* doubled, int n) noexcept nogil:
    """The smallest shift that makes a necklace: two candidates race, and the loser skips ahead."""
    cdef int best = 0, rival = 1, matched = 0
    while rival < n and matched < n:
        if doubled[best + matched] == doubled[rival + matched]:
            matched += 1
            continue
        if doubled[best + matched] > doubled[rival + matched]:
            best, rival = rival, max(rival, best + matched)
        else:
            rival += matched
        rival += 1
        matched = 0
    return best


cdef inline uint64_t position_of(Size size, const uint16_t* window) noexcept nogil:
    cdef uint16_t doubled[2 * MAX_N]
    cdef int i, shift, n = size.n, tops = 0, zeros = 0
    if size.top == 0:
        return 0
    for i in range(n):
        doubled[i] = doubled[n + i] = window[i]
    while tops < n and doubled[tops] == size.top:
        tops += 1
    while tops and tops + zeros < n and doubled[tops + zeros] == 0:
        zeros += 1
    if tops + zeros == n:  # the last factor, and round the end
        return size.length - tops

    shift = least_rotation(doubled, n)
    cdef uint16_t* necklace = doubled + shift
    if shift > tops:
        return end_of(size, necklace) - shift
    return start_of(size, necklace, n - shift, period_of(necklace, n - shift)) - shift


def find(uint32_t k, window):
    """Return the position of a sequence of n valid symbols."""
    cdef uint16_t symbols[MAX_N]
    cdef int i, n = len(window)
    for i in range(n):
        symbols[i] = window[i]
    return position_of(size_of(k, n), symbols)


def find_many(uint32_t k, const uint16_t[:, ::1] windows, uint64_t[::1] out):
    cdef Size size = size_of(k, windows.shape[1])
    cdef Py_ssize_t i
    with nogil:
        for i in range(windows.shape[0]):
            out[i] = position_of(size, &windows[i, 0])


def relocate(const uint64_t[:, ::1] ranges, uint64_t[::1] positions):
    """Move positions to where a cut cycle has them, or to 2^64 - 1 if it does not.

    A row of `ranges` is a first position, a size and where that range went. They are sorted.
    """
    cdef Py_ssize_t i, row, half, count
    cdef uint64_t offset
    with nogil:
        for i in range(positions.shape[0]):
            row, count = 0, ranges.shape[0]
            while count > 1:
                half = count // 2
                row += half if ranges[row + half, 0] <= positions[i] else 0
                count -= half
            offset = positions[i] - ranges[row, 0]  # huge if it lies before them all
            positions[i] = ranges[row, 2] + offset if offset < ranges[row, 1] else UINT64_MAX


def seek(uint32_t k, int n, uint64_t position):
    """Return the necklace whose factor covers `position`, and how far into the factor that is."""
    cdef Size size = size_of(k, n)
    cdef uint16_t word[MAX_N]
    cdef uint32_t least, low, high
    cdef uint64_t start, best = 0
    cdef int i, period = 1
    with nogil:
        for i in range(n):
            least = low = word[i - period] if i else 0
            high = size.top
            while low < high:  # the greatest symbol whose factors start by `position`
                word[i] = (low + high + 1) // 2
                start = start_of(size, word, i + 1, i + 1)
                if start <= position:
                    low, best = word[i], start
                else:
                    high = word[i] - 1
            word[i] = low
            if low > least:
                period = i + 1
    return [word[i] for i in range(n)], position - best


cdef api uint64_t debruijn_find(uint32_t k, int n, const uint16_t* window) noexcept nogil:
    """For puzzlecore.jit. Users' cached code links to it: never change the signature."""
    return position_of(size_of(k, n), window)
