# Disjoint sets, as a forest in an array of parents. Each set's root is its lowest member.

from libc.stdint cimport int32_t

ctypedef fused member_t:
    int32_t
    Py_ssize_t


cdef inline member_t find(member_t* parents, member_t member) noexcept nogil:
    """Return a member's root, halving the path on the way."""
    while parents[member] != member:
        parents[member] = parents[parents[member]]
        member = parents[member]
    return member


cdef inline bint unite(member_t* parents, member_t one, member_t other) noexcept nogil:
    """Join the sets of two members. Return whether they were apart."""
    one, other = find(parents, one), find(parents, other)
    parents[max(one, other)] = min(one, other)
    return one != other
