# Order a group's patterns so that few rows change: a travelling salesman's path between bit masks.
#
# The first and last stops are fixed. The others may be put in any order, since `plan_tour` ends by
# giving each a pattern that satisfies it. So a heuristic here can cost moves, but never be wrong.

from libc.stdint cimport int32_t, uint32_t
from libc.string cimport memmove

from puzzlecore.cube._solvers.large.centres.patterns cimport NO_FIT, Constraint, bits_in


cdef enum:
    MAX_STOPS = 1 << 16


# A bin of columns, and the pattern at which they turn.
cdef struct Stop:
    Constraint constraint
    uint32_t pattern
    int32_t first_column


cdef inline void plan_tour(Stop* stops, int count) noexcept nogil:
    cdef int i
    nearest_neighbour(stops, count)
    two_opt(stops, count)
    or_opt(stops, count)
    for i in range(1, count - 1):  # given the order, it is best to change each row late
        stops[i].pattern = nearest_pattern(stops[i].constraint, stops[i - 1].pattern)


cdef inline uint32_t nearest_pattern(Constraint constraint, uint32_t pattern) noexcept nogil:
    return pattern & ~constraint.must_not | constraint.must


cdef inline int32_t choice(int32_t cost, int32_t index) noexcept nogil:
    """Pack a cost above an index, so that one minimum, which vectorises, finds both."""
    return cost * MAX_STOPS | index


cdef inline int32_t index_of(int32_t packed_choice) noexcept nogil:
    return packed_choice & (MAX_STOPS - 1)


cdef inline void nearest_neighbour(Stop* stops, int count) noexcept nogil:
    """Go on each time to the stop that the fewest changes satisfy."""
    cdef int32_t here, i, best
    cdef uint32_t pattern, changes
    for here in range(1, count - 1):
        pattern, best = stops[here - 1].pattern, NO_FIT
        for i in range(here, count - 1):
            changes = pattern ^ nearest_pattern(stops[i].constraint, pattern)
            best = min(best, choice(bits_in(changes), i))
        best = index_of(best)
        stops[here], stops[best] = stops[best], stops[here]
        stops[here].pattern = nearest_pattern(stops[here].constraint, pattern)


cdef inline int32_t gap(const Stop* stops, int one, int other) noexcept nogil:
    return bits_in(stops[one].pattern ^ stops[other].pattern)


cdef inline void two_opt(Stop* stops, int count) noexcept nogil:
    """At each step that changes several rows, make the best reversal that loses nothing."""
    cdef int32_t step, other, first, last, best, saved, most
    for step in range(count - 1):
        if gap(stops, step, step + 1) <= 1:
            continue
        best, most = step, -1
        for other in range(count - 1):
            saved = gap(stops, step, step + 1) + gap(stops, other, other + 1)
            saved -= gap(stops, step, other) + gap(stops, step + 1, other + 1)
            if saved > most and not -1 <= other - step <= 1:
                best, most = other, saved
        first, last = min(step, best) + 1, max(step, best)
        while first < last:
            stops[first], stops[last] = stops[last], stops[first]
            first, last = first + 1, last - 1


cdef inline int32_t detour(Constraint constraint, uint32_t before, uint32_t after) noexcept nogil:
    """Count the rows that would have to change and change back, to stop between two patterns."""
    return bits_in((before ^ nearest_pattern(constraint, before)) & ~(before ^ after))


cdef inline void or_opt(Stop* stops, int count) noexcept nogil:
    """Move each single stop to the step in which it makes the least detour."""
    cdef int32_t here, step, rows, best
    cdef Stop stop
    for here in range(1, count - 1):
        stop = stops[here]
        if not detour(stop.constraint, stops[here - 1].pattern, stops[here + 1].pattern):
            continue
        memmove(stops + here, stops + here + 1, (count - 1 - here) * sizeof(Stop))
        best = NO_FIT
        for step in range(1, count - 1):
            rows = detour(stop.constraint, stops[step - 1].pattern, stops[step].pattern)
            best = min(best, choice(rows, step))
        best = index_of(best)
        memmove(stops + best + 1, stops + best, (count - 1 - best) * sizeof(Stop))
        stop.pattern = nearest_pattern(stop.constraint, stops[best - 1].pattern)
        stops[best] = stop
