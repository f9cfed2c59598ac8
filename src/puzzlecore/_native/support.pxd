# What kernels that search have in common: a growing list, Ctrl-C, and repeatable choices.

from cpython.exc cimport PyErr_CheckSignals
from libc.stdint cimport uint64_t
from libc.stdlib cimport realloc


cdef struct Vector:
    # It starts as zeros, grows as needed, and its owner frees `items`.
    Py_ssize_t* items
    Py_ssize_t length, capacity


cdef inline int append(Vector* numbers, Py_ssize_t number) except -1 nogil:
    cdef void* larger
    if numbers.length == numbers.capacity:
        larger = realloc(numbers.items, (2 * numbers.capacity + 64) * sizeof(Py_ssize_t))
        if larger == NULL:
            with gil:
                raise MemoryError
        numbers.items, numbers.capacity = <Py_ssize_t*>larger, 2 * numbers.capacity + 64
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
