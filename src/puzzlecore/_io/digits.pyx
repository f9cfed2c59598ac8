"""Write arrays of integers as text."""

from cpython.bytes cimport PyBytes_AS_STRING, PyBytes_FromStringAndSize
from libc.stdint cimport uint8_t, uint16_t, uint32_t, uint64_t

ctypedef fused number_t:
    uint8_t
    uint16_t
    uint32_t
    uint64_t


cdef enum:
    MAX_DIGITS = 20  # of a uint64


cdef inline char* put_number(char* text, uint64_t number, int width) noexcept nogil:
    cdef char digits[MAX_DIGITS]
    cdef int i, count = 0
    while count == 0 or number:
        digits[count] = ord("0") + number % 10
        number //= 10
        count += 1
    for i in range(max(width, count) - 1, -1, -1):
        text[0] = digits[i] if i < count else ord(" ")
        text += 1
    return text


def format_rows(const number_t[:, ::1] rows, int width, char separator, char end):
    """Right-align each number to `width`; put `separator` between them and `end` after a row."""
    cdef Py_ssize_t row, col
    cdef number_t largest = <number_t>-1
    cdef Py_ssize_t widest = max(width, len(str(largest)))
    buffer = PyBytes_FromStringAndSize(NULL, rows.shape[0] * rows.shape[1] * (widest + 1))
    cdef char* start = PyBytes_AS_STRING(buffer)
    cdef char* text = start
    with nogil:
        for row in range(rows.shape[0]):
            for col in range(rows.shape[1]):
                text = put_number(text, rows[row, col], width)
                text[0] = separator if col + 1 < rows.shape[1] else end
                text += 1
    return start[:text - start]
