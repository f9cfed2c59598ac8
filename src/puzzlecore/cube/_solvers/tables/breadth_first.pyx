"""One step of the breadth-first fill of a pruning table. See pruning.py."""

from libc.stdint cimport uint8_t, uint16_t, uint32_t, uint64_t

import numpy as np

from puzzlecore._native.simd cimport bit_count, lowest_bit
from puzzlecore.cube._solvers.cubies.group cimport class_of, symmetry_of


def list_columns(const uint64_t[:, ::1] marks, uint16_t[::1] counts):
    """Return the columns of the set bits of `marks`, row after row, and count those of each row."""
    cdef Py_ssize_t row, word, count, total = 0
    cdef uint64_t bits
    with nogil:
        for row in range(marks.shape[0]):
            bits = count = 0
            for word in range(marks.shape[1]):
                bits |= marks[row, word]
            for word in range(marks.shape[1] if bits else 0):
                count += bit_count(marks[row, word])
            counts[row] = count
            total += count
    result = np.empty(total, np.uint16)
    cdef uint16_t[::1] columns = result
    with nogil:
        count = 0
        for row in range(marks.shape[0]):
            for word in range(marks.shape[1] if counts[row] else 0):
                bits = marks[row, word]
                while bits:
                    columns[count] = 64 * word + lowest_bit(bits)
                    count += 1
                    bits &= bits - 1
    return result


def mark_neighbours(
    const uint32_t[:, ::1] links,
    const uint16_t[:, ::1] extra_flips,
    const uint16_t[:, :, ::1] next_values,
    const uint16_t[:, ::1] undo_symmetry,
    const uint16_t[:, ::1] undo_move,
    const uint32_t[::1] starts,
    const uint16_t[::1] columns,
    uint64_t[:, :, ::1] marks,
):
    """For some classes, set the bits of the entries from which a move leads to a listed entry.

    Each class has a listed row for each value of a partition, which a move and then a symmetry
    take to `next_values`. If `marks` has fewer rows for a class, neighbouring values share one.
    """
    cdef uint32_t values = next_values.shape[2], rows = marks.shape[1]
    cdef uint32_t value, extra, column, i
    cdef Py_ssize_t own, move, symmetry
    cdef const uint32_t* firsts
    cdef const uint32_t* span
    cdef const uint16_t* unmirrored
    cdef const uint16_t* unmoved
    cdef uint64_t* bits
    with nogil:
        for own in range(marks.shape[0]):
            for move in range(links.shape[1]):
                firsts = &starts[class_of(links[own, move]) * values]
                symmetry, extra = symmetry_of(links[own, move]), extra_flips[own, move]
                unmirrored, unmoved = &undo_symmetry[symmetry, 0], &undo_move[move, 0]
                for value in range(values if firsts[0] < firsts[values] else 0):
                    span = firsts + next_values[move, symmetry, value]
                    bits = &marks[own, value * rows // values, 0]
                    for i in range(span[0], span[1]):
                        column = unmoved[unmirrored[columns[i] ^ extra]]
                        bits[column // 64] |= <uint64_t>1 << column % 64


def record(
    uint64_t[:, ::1] marks,
    uint64_t[:, ::1] seen,
    uint8_t[:, ::1] entries,
    int entry_bits,
    int change,
):
    """Keep the marks not yet seen, and XOR `change` into their entries."""
    cdef Py_ssize_t row, word
    cdef size_t bit
    cdef uint64_t bits
    cdef uint8_t* line
    with nogil:
        for row in range(marks.shape[0]):
            line = &entries[row, 0]
            for word in range(marks.shape[1]):
                bits = marks[row, word] & ~seen[row, word]
                marks[row, word] = bits
                seen[row, word] |= bits
                while bits:
                    bit = (64 * word + lowest_bit(bits)) * entry_bits
                    line[bit // 8] ^= change << bit % 8
                    bits &= bits - 1
