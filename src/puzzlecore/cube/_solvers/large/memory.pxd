from cpython.bytearray cimport PyByteArray_AS_STRING, PyByteArray_FromStringAndSize


cdef inline void* allocate(list owner, size_t size) except NULL:
    """Return memory that is not cleared, and that lasts as long as `owner`."""
    block = PyByteArray_FromStringAndSize(NULL, size)
    owner.append(block)
    return PyByteArray_AS_STRING(block)
