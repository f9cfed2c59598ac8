# What kernels that search have in common: a growing list, Ctrl-C, and repeatable choices.

from cpython.exc cimport PyErr_CheckSignals
from libc.stdint cimport uint64_t
from libc.stdlib cimport realloc


# Both start as zeros and grow as needed, and their owner frees them.
cdef struct Buffer:
    void* start
    size_t size

cdef struct Vector:
    Py_ssize_t* items
    Py_ssize_t length, capacity


cdef inline void* enlarged(void* start, size_t size) except NULL nogil:
    cdef void* larger = realloc(start, size)
    if larger == NULL:
        with gil:
            raise MemoryError
    return larger


cdef inline int reserve(Buffer* buffer, size_t size) except -1 nogil:
    if size > buffer.size:
        buffer.start = enlarged(buffer.start, size + size // 2)
        buffer.size = size + size // 2
    return 0


cdef inline int append(Vector* numbers, Py_ssize_t number) except -1 nogil:
    cdef Py_ssize_t capacity = 2 * numbers.capacity + 64
    if numbers.length == numbers.capacity:
        numbers.items = <Py_ssize_t*>enlarged(numbers.items, capacity * sizeof(Py_ssize_t))
        numbers.capacity = capacity
    numbers.items[numbers.length] = number
    numbers.length += 1
    return 0


cdef inline int check_signals() except -1 nogil:
    """Raise KeyboardInterrupt if it is due. This takes the GIL, so call it milliseconds apart."""
    with gil:
        return PyErr_CheckSignals()


cdef inline uint64_t hashed(uint64_t number) noexcept nogil:
    """Choices made by this hash, and not by a generator, come out the same on any thread."""
    number = (number ^ number >> 31) * 0x9E3779B97F4A7C15ULL
    number = (number ^ number >> 29) * 0xD6E8FEB86659FD93ULL
    return number ^ number >> 32
