# Carry the four strips of a layer round. strips.h has the twins that use vectors.

from libc.stdint cimport uint8_t, uint32_t, uint64_t

from puzzlecore._native.simd cimport prefetch


cdef extern from "cube/_engine/single/strips.h" nogil:
    enum:
        TILE
        BLOCK
        PREFETCH_TILES

    ctypedef struct Layer:
        uint8_t* firsts[4]
        unsigned int ways[4]
        bint half

    ctypedef struct Spacing:
        Py_ssize_t tiles
        Py_ssize_t steps[4]
        Py_ssize_t hops[4]
        Py_ssize_t jumps[4]

    void prepare_controls()
    bint cycle_layers_wide(int level, const Layer*, size_t count, const Spacing*)


# Colours, or the numbers from which a permutation's table is read off.
ctypedef fused sticker_t:
    uint8_t
    uint32_t


cdef struct Strip:
    uint8_t* at  # the lowest address among its cells in the tile that is next to move
    Py_ssize_t step, jump


cdef inline Strip strip_of(const Layer* layer, int place, const Spacing* spacing) noexcept nogil:
    cdef Py_ssize_t way = layer.ways[place], step = spacing.steps[way]
    cdef Py_ssize_t to_last = (BLOCK - 1) * step + spacing.hops[way]
    return Strip(layer.firsts[place] + min(to_last, 0), step, spacing.jumps[way])


cdef inline void cycle_cells(
    const sticker_t* kind, const Layer* layer, const Spacing* spacing, Py_ssize_t n
) noexcept nogil:
    """Move strips of faces that lie row by row. `kind` is there only for its type."""
    cdef sticker_t* at[4]
    cdef Py_ssize_t steps[4]
    cdef bint half = layer.half
    cdef int i
    for i in range(4):
        at[i], steps[i] = <sticker_t*>layer.firsts[i], spacing.steps[layer.ways[i]]
    for _ in range(n):
        if half:
            at[0][0], at[1][0], at[2][0], at[3][0] = at[2][0], at[3][0], at[0][0], at[1][0]
        else:
            at[0][0], at[1][0], at[2][0], at[3][0] = at[3][0], at[0][0], at[1][0], at[2][0]
        for i in range(4):
            at[i] += steps[i]


# A *segment* is a strip's eight cells in one tile, held in a word with the first cell lowest.

cdef inline uint64_t backwards(uint64_t segment) noexcept nogil:
    segment = segment >> 32 | segment << 32
    segment = segment >> 16 & 0x0000FFFF0000FFFFULL | (segment & 0x0000FFFF0000FFFFULL) << 16
    return segment >> 8 & 0x00FF00FF00FF00FFULL | (segment & 0x00FF00FF00FF00FFULL) << 8


cdef inline uint64_t take_cells(const uint8_t* cells, int step, int hop) noexcept nogil:
    """With a constant step of 1, the compiler makes one load for each block."""
    cdef uint32_t first = 0, second = 0
    cdef int i
    for i in range(BLOCK):
        first |= <uint32_t>cells[i * step] << 8 * i
        second |= <uint32_t>cells[hop + i * step] << 8 * i
    return <uint64_t>second << 32 | first


cdef inline void put_cells(uint8_t* cells, int step, int hop, uint64_t segment) noexcept nogil:
    cdef int i
    for i in range(TILE):
        cells[i // BLOCK * hop + i % BLOCK * step] = <uint8_t>(segment >> 8 * i)


cdef inline uint64_t take_segment(const Strip* strip) noexcept nogil:
    cdef uint64_t segment
    if -1 <= strip.step <= 1:
        segment = take_cells(strip.at, 1, BLOCK * BLOCK)
    else:
        segment = take_cells(strip.at, BLOCK, BLOCK * TILE)
    return backwards(segment) if strip.step < 0 else segment


cdef inline void put_segment(Strip* strip, uint64_t segment) noexcept nogil:
    """Write a segment, and move the strip on to its next tile."""
    if strip.step < 0:
        segment = backwards(segment)
    if -1 <= strip.step <= 1:
        put_cells(strip.at, 1, BLOCK * BLOCK, segment)
    else:
        put_cells(strip.at, BLOCK, BLOCK * TILE, segment)
    prefetch(strip.at + PREFETCH_TILES * strip.jump)
    strip.at += strip.jump


cdef inline void cycle_segments(const Layer* layer, const Spacing* spacing) noexcept nogil:
    cdef Strip a = strip_of(layer, 0, spacing), b = strip_of(layer, 1, spacing)
    cdef Strip c = strip_of(layer, 2, spacing), d = strip_of(layer, 3, spacing)
    cdef bint half = layer.half
    cdef uint64_t first, second
    for _ in range(spacing.tiles):
        first, second = take_segment(&a), take_segment(&b)
        if half:
            put_segment(&a, take_segment(&c))
            put_segment(&b, take_segment(&d))
            put_segment(&c, first)
            put_segment(&d, second)
        else:
            put_segment(&a, take_segment(&d))
            put_segment(&d, take_segment(&c))
            put_segment(&c, second)
            put_segment(&b, first)


cdef inline void cycle_tiles(
    const Layer* layers, size_t count, const Spacing* spacing, int level
) noexcept nogil:
    """Move strips of faces that lie in tiles, padding and all, for one layer after another."""
    cdef size_t i
    if not cycle_layers_wide(level, layers, count, spacing):
        for i in range(count):
            cycle_segments(&layers[i], spacing)


cdef inline void cycle_odd_tiles(
    const Layer* layer, const Spacing* spacing, int level, const Py_ssize_t* to_middle
) noexcept nogil:
    """Like `cycle_tiles`, for one layer of a cube of odd order.

    A face has its padding just after its middle row and column. A strip that is read backwards
    meets the padding before its middle cell, so that cell is carried by itself. `to_middle` says
    how far it is from the strip's first cell, for each way of reading.
    """
    cdef uint8_t* middles[4]
    cdef uint8_t cells[4]
    cdef int i
    for i in range(4):
        middles[i] = layer.firsts[i] + to_middle[layer.ways[i]]
        cells[i] = middles[i][0]
    cycle_tiles(layer, 1, spacing, level)
    for i in range(4):
        middles[(i + 1 + layer.half) & 3][0] = cells[i]
