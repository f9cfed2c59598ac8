"""One step of the breadth-first fill of a pruning table. See pruning.py."""

from libc.stdint cimport int64_t, uint8_t, uint16_t, uint32_t, uint64_t
from libc.string cimport memset

from puzzlecore._native.simd cimport lowest_bit
from puzzlecore.cube._solvers.cubies.group cimport class_of, symmetry_of


def list_columns(const uint64_t[:, ::1] marks, uint16_t[::1] columns):
    """Write the columns of the set bits of `marks`, row after row."""
    cdef Py_ssize_t row, word, count = 0
    cdef uint64_t bits
    with nogil:
        for row in range(marks.shape[0]):
            for word in range(marks.shape[1]):
                bits = marks[row, word]
                while bits:
                    columns[count] = 64 * word + lowest_bit(bits)
                    count += 1
                    bits &= bits - 1


def mark_neighbours(
    const uint32_t[:, ::1] links,
    const uint16_t[:, ::1] extra_flips,
    const uint16_t[:, ::1] undo_symmetry,
    const uint16_t[:, ::1] undo_move,
    const int64_t[::1] starts,
    const uint16_t[::1] columns,
    uint64_t[:, ::1] marks,
):
    """For some rows, set just the bits of the entries from which a move leads to a listed entry.

    The listed entries of row r of the whole table are ``columns[starts[r]:starts[r + 1]]``.
    """
    cdef Py_ssize_t row, move, i
    cdef uint32_t target, extra, column
    cdef const uint16_t* unmirrored
    cdef const uint16_t* unmoved
    cdef uint64_t* bits
    with nogil:
        for row in range(marks.shape[0]):
            bits = &marks[row, 0]
            memset(bits, 0, marks.shape[1] * sizeof(uint64_t))
            for move in range(links.shape[1]):
                target, extra = class_of(links[row, move]), extra_flips[row, move]
                unmirrored = &undo_symmetry[symmetry_of(links[row, move]), 0]
                unmoved = &undo_move[move, 0]
                for i in range(starts[target], starts[target + 1]):
                    column = unmoved[unmirrored[columns[i] ^ extra]]
                    bits[column // 64] |= <uint64_t>1 << column % 64


def record(
    uint64_t[:, ::1] marks,
    uint64_t[:, ::1] seen,
    uint8_t[:, ::1] entries,
    int entry_bits,
    int change,
    int64_t[::1] counts,
):
    """Keep the marks not yet seen, count them by row, and XOR `change` into their entries."""
    cdef Py_ssize_t row, word, count
    cdef size_t bit
    cdef uint64_t bits
    cdef uint8_t* line
    with nogil:
        for row in range(marks.shape[0]):
            line, count = &entries[row, 0], 0
            for word in range(marks.shape[1]):
                bits = marks[row, word] & ~seen[row, word]
                marks[row, word] = bits
                seen[row, word] |= bits
                while bits:
                    bit = (64 * word + lowest_bit(bits)) * entry_bits
                    line[bit // 8] ^= change << bit % 8
                    count += 1
                    bits &= bits - 1
            counts[row] = count
