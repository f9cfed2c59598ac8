"""Check that the tiles of a board have the ids 1, 2, 3... once each.

The ids are the caller's, who may be changing them. Each is read once, and its range is checked
on that copy.
"""

from libc.stdint cimport uint8_t, uint32_t, uint64_t

from puzzlecore._native.simd cimport lowest_bit

ctypedef fused id_t:
    uint32_t
    uint64_t


def mark_ids(const id_t[:, :] ids, uint8_t[::1] seen, uint64_t highest):
    """Set ``seen[id]`` to 1 for each id up to `highest`. Each row of `ids` is contiguous.

    Whole bytes are stored and never read, so threads can share `seen` without a lock.
    """
    cdef uint8_t* flags = &seen[0]
    cdef const id_t* cells
    cdef id_t id
    cdef Py_ssize_t row, col, cols = ids.shape[1]
    with nogil:
        for row in range(ids.shape[0]):
            cells = &ids[row, 0]
            for col in range(cols):
                id = cells[col]
                if id <= highest:
                    flags[id] = 1


def claim_ids(
    const id_t[:, :] ids, const uint64_t[:, ::1] elbows, uint64_t[::1] seen, uint64_t highest
):
    """Test and set a bit for the id at each elbow, in reading order.

    Returns the first (row, col) whose id is taken or not from 1 to `highest`, or None.
    """
    cdef Py_ssize_t row, word, col
    cdef uint64_t left, id, bit
    with nogil:
        for row in range(elbows.shape[0]):
            for word in range(elbows.shape[1]):
                left = elbows[row, word]
                while left:
                    col = 64 * word + lowest_bit(left)
                    id = ids[row, col]
                    bit = <uint64_t>1 << (id & 63)
                    if id == 0 or id > highest or seen[id >> 6] & bit:
                        with gil:
                            return row, col
                    seen[id >> 6] |= bit
                    left &= left - 1
    return None
