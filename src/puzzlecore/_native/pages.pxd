cdef extern from "_native/pages.h" nogil:
    void prefer_huge_pages(void* start, size_t size)
