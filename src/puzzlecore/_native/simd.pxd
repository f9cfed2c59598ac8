cdef extern from "_native/simd.h" nogil:
    enum:
        SIMD_PORTABLE
        SIMD_AVX2
        SIMD_AVX512
        CACHE_LINE

    int simd_supported()
    void stream_lines(int level, char* target, const char* source, size_t size)
    void stream_fence()
    void prefetch(const void* address)


cpdef int level() except -1
