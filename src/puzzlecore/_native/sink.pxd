# A sequential writer that lets kernels ignore alignment, caches and the end of the buffer.
#
# A kernel writes up to SINK_ROOM bytes at `cursor`, then calls `advance` with as many of them
# as it means to keep. Nothing ever lands outside the buffer.
#
# While it is safe, the cursor points into the buffer itself. Near the end, and all along when
# streaming, it points into a stage in L1, which is copied out in whole cache lines. Streaming
# stores spare memory the read that precedes an ordinary store.

from libc.stdint cimport uintptr_t
from libc.string cimport memcpy, memmove

from puzzlecore._native.simd cimport CACHE_LINE, SIMD_PORTABLE, stream_fence, stream_lines


cdef enum:
    SINK_ROOM = 2048
    # Small, so that filling the stage overlaps with the previous one's trip to memory.
    SINK_STAGE = 1024
    # The stage lies in one page: a store across two, among streaming ones, costs threefold.
    PAGE = 4096


cdef struct Sink:
    char* cursor
    char* limit  # drain once the cursor gets here
    char* target  # where the stage's first byte belongs; NULL while writing directly
    char* end
    int level
    char* stage
    char pages[2 * PAGE]  # the stage is the whole page that lies among these


cdef inline void open_sink(
    Sink* sink, void* buffer, size_t size, int level, bint streaming
) noexcept nogil:
    sink.stage = sink.pages + -<uintptr_t>&sink.pages[0] % <size_t>PAGE
    sink.cursor = <char*>buffer
    sink.end = sink.cursor + size
    sink.level = level if streaming else SIMD_PORTABLE
    if sink.level == SIMD_PORTABLE and size > SINK_ROOM:
        sink.target = NULL
        sink.limit = sink.end - <size_t>SINK_ROOM
    else:
        begin_staging(sink)


cdef inline void advance(Sink* sink, size_t size) noexcept nogil:
    sink.cursor += size
    if sink.cursor >= sink.limit:
        drain(sink)


cdef inline bint is_full(const Sink* sink) noexcept nogil:
    return sink.target != NULL and sink.cursor - sink.stage >= sink.end - sink.target


cdef inline void close_sink(Sink* sink) noexcept nogil:
    if sink.target != NULL:
        memcpy(sink.target, sink.stage, staged_size(sink))
    stream_fence()


cdef inline void begin_staging(Sink* sink) noexcept nogil:
    sink.target = sink.cursor
    sink.cursor = sink.stage
    sink.limit = sink.cursor + <size_t>SINK_STAGE


cdef inline size_t staged_size(const Sink* sink) noexcept nogil:
    """The staged bytes that the buffer still has room for."""
    return min(sink.cursor - sink.stage, sink.end - sink.target)


cdef inline void drain(Sink* sink) noexcept nogil:
    if sink.target == NULL:
        begin_staging(sink)
        return
    cdef char* stage = sink.stage
    cdef size_t size = staged_size(sink)
    cdef size_t head = min(size, -<uintptr_t>sink.target % <size_t>CACHE_LINE)
    cdef size_t tail = (size - head) % <size_t>CACHE_LINE
    if head:
        memcpy(sink.target, stage, head)
    stream_lines(sink.level, sink.target + head, stage + head, size - head - tail)
    if tail:
        memmove(stage, stage + size - tail, tail)
    sink.target += size - tail
    sink.cursor = stage + tail
