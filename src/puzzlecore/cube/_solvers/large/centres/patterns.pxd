# Cover the constraints of many columns with few patterns: first fit, the most constrained first.
#
# Each row of a group is a bit. A *pattern* has the bits of the rows in which a column's orbits take
# the switch. Any way to share patterns will do, so long as no constraint is broken.

from libc.stdint cimport int32_t, uint32_t


cdef enum:
    MAX_GROUP = 32  # rows, which are the bits of a word
    NO_COLUMN = -1
    NO_FIT = 0x7FFFFFFF


# The rows that a pattern has to have, and those that it has to lack. The others are *free*.
cdef struct Constraint:
    uint32_t must, must_not


# Columns in *bins*. Those of a bin are compatible, and so can share a pattern.
cdef struct Bins:
    int count
    Constraint* constraints  # by bin: those of its columns together
    int32_t* first_column  # by bin
    int32_t* next_column  # by column: another of its bin, or NO_COLUMN


cdef inline int32_t bits_in(uint32_t word) noexcept nogil:
    """Count bits in a way that compilers can vectorise."""
    word -= word >> 1 & 0x55555555U
    word = (word & 0x33333333U) + (word >> 2 & 0x33333333U)
    word = (word + (word >> 4)) & 0x0F0F0F0FU
    word += word >> 8
    return (word + (word >> 16)) & 0x3F


cdef inline int free_rows(Constraint constraint) noexcept nogil:
    return bits_in(~(constraint.must | constraint.must_not))


cdef inline void most_constrained_first(
    const Constraint* constraints, const int32_t* columns, int count, int32_t* ordered
) noexcept nogil:
    """Put `columns` in order of their free rows, by a counting sort."""
    cdef int places[MAX_GROUP + 2]
    cdef int i, free
    for free in range(MAX_GROUP + 2):
        places[free] = 0
    for i in range(count):
        places[free_rows(constraints[columns[i]]) + 1] += 1
    for free in range(MAX_GROUP):
        places[free + 1] += places[free]
    for i in range(count):
        free = free_rows(constraints[columns[i]])
        ordered[places[free]] = columns[i]
        places[free] += 1


cdef inline void add_to_bins(Bins* bins, int column, Constraint constraint) noexcept nogil:
    cdef int chosen = first_fit(bins.constraints, bins.count, constraint)
    if chosen == bins.count:
        bins.constraints[chosen] = Constraint(0, 0)
        bins.first_column[chosen] = NO_COLUMN
        bins.count += 1
    bins.constraints[chosen].must |= constraint.must
    bins.constraints[chosen].must_not |= constraint.must_not
    bins.next_column[column] = bins.first_column[chosen]
    bins.first_column[chosen] = column


cdef inline int first_fit(const Constraint* bins, int count, Constraint new) noexcept nogil:
    """Find the first bin with which a constraint is compatible, or return `count`.

    Looking at them all is quicker than stopping early, since the loop then vectorises.
    """
    cdef int32_t i, first = count
    cdef uint32_t clashes
    for i in range(count):
        clashes = new.must & bins[i].must_not | new.must_not & bins[i].must
        first = min(first, i | (NO_FIT if clashes else 0))
    return first
