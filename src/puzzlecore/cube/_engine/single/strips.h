/* Move the strips of a layer with vectors, a tile at a time. layers.pxd has the portable twin.
 *
 * A tile is four *blocks* of 4x4 cells, each of which lies row by row in 16 bytes. A strip crosses
 * two of them, along a row or a column and either way round. One shuffle carries its cells from any
 * block into any other. An AVX-512 vector holds a whole tile, but moving those is no faster.
 */
#ifndef PUZZLECORE_STRIPS_H
#define PUZZLECORE_STRIPS_H

#include "_native/intrinsics.h"

enum { TILE = 8 };           /* cells along a side: a tile of stickers is a cache line */
enum { BLOCK = 4 };          /* and a block is as much as a shuffle reaches */
enum { PREFETCH_TILES = 8 }; /* about as long as memory takes to answer */
STATIC_ASSERT(TILE * TILE == CACHE_LINE);

/* Which way a strip runs in memory. It is a row of a face, and this is the spin of that face. */
enum { RIGHTWARD, UPWARD, LEFTWARD, DOWNWARD };

/* Four strips, each of which is to be carried to the next or, in a half turn, to the one after. */
typedef struct {
    uint8_t *firsts[4]; /* cells; the cube's memory starts on a cache line */
    unsigned ways[4];
    int half;
} Layer;

/* What all the strips of a cube share. */
typedef struct {
    ptrdiff_t tiles;
    ptrdiff_t steps[4], hops[4], jumps[4]; /* for each way: to the next cell, block and tile */
} Spacing;

#ifdef HAVE_X86_SIMD
enum { LANE = BLOCK * BLOCK, NOTHING = 0x80 }; /* a control byte that takes nothing */
enum { ROWS = 4 * BLOCK };                     /* of a block, in all four of its spins */

/* By target and source: the shuffle that carries one row's cells to another's. */
static _Alignas(CACHE_LINE) uint8_t controls[ROWS][ROWS][LANE];

/* Number a row by its first cell. That is at an edge, so the XOR of its coordinates is unique. */
static inline size_t row_number(size_t way, size_t first)
{
    return BLOCK * way + (first ^ first / BLOCK) % BLOCK;
}

/* Return the place in a block of a cell of one of its rows, when the block is spun. */
static int place_of(int way, int row, int cell)
{
    const int along = way == UPWARD || way == LEFTWARD ? BLOCK - 1 - cell : cell;
    return way == UPWARD || way == DOWNWARD ? BLOCK * along + row : BLOCK * row + along;
}

static void prepare_controls(void)
{
    uint8_t places[ROWS][BLOCK];
    for (int way = 0; way < 4; way++)
        for (int row = 0; row < BLOCK; row++)
            for (int cell = 0; cell < BLOCK; cell++)
                places[row_number(way, place_of(way, row, 0))][cell] = place_of(way, row, cell);
    memset(controls, NOTHING, sizeof controls);
    for (int to = 0; to < ROWS; to++)
        for (int from = 0; from < ROWS; from++)
            for (int cell = 0; cell < BLOCK; cell++)
                controls[to][from][places[to][cell]] = places[from][cell];
}

/* Strip i gets the cells of strip i + `back`. That and `is_long` are constants once inlined. */
TARGET_AVX2 INLINED void cycle_blocks_avx2(
    const Layer *layer, const Spacing *spacing, int back, int is_long)
{
    uint8_t *at[4];
    ptrdiff_t hops[4], jumps[4];
    size_t rows[4];
    __m128i sources[4];
    UNROLLED for (int i = 0; i < 4; i++) {
        const uintptr_t first = (uintptr_t)layer->firsts[i], way = layer->ways[i];
        at[i] = layer->firsts[i] - first % LANE, rows[i] = row_number(way, first);
        hops[i] = spacing->hops[way], jumps[i] = spacing->jumps[way];
    }
    UNROLLED for (int i = 0; i < 4; i++)
        sources[i] = *(const __m128i *)controls[rows[i]][rows[(i + back) % 4]];
    for (ptrdiff_t left = spacing->tiles; left; left--) {
        if (is_long && left > PREFETCH_TILES)
            UNROLLED for (int i = 0; i < 4; i++)
                prefetch(at[i] + PREFETCH_TILES * jumps[i]);
        UNROLLED for (int second = 0; second < 2; second++) {
            __m128i old[4];
            UNROLLED for (int i = 0; i < 4; i++)
                old[i] = *(__m128i *)(at[i] + second * hops[i]);
            UNROLLED for (int i = 0; i < 4; i++) {
                __m128i moved = _mm_shuffle_epi8(old[(i + back) % 4], sources[i]);
                *(__m128i *)(at[i] + second * hops[i]) = _mm_blendv_epi8(moved, old[i], sources[i]);
            }
        }
        UNROLLED for (int i = 0; i < 4; i++)
            at[i] += jumps[i];
    }
}

TARGET_AVX2 static int cycle_layers_avx2(const Layer *layers, size_t count, const Spacing *spacing)
{
    for (size_t i = 0; i < count; i++)
        if (spacing->tiles > PREFETCH_TILES)
            layers[i].half ? cycle_blocks_avx2(&layers[i], spacing, 2, 1)
                           : cycle_blocks_avx2(&layers[i], spacing, 3, 1);
        else
            layers[i].half ? cycle_blocks_avx2(&layers[i], spacing, 2, 0)
                           : cycle_blocks_avx2(&layers[i], spacing, 3, 0);
    return 1;
}
#else
static inline void prepare_controls(void) {}
#endif

/* Cycle the strips of each layer with vectors, and return true, if this level has them. */
static inline int cycle_layers_wide(
    int level, const Layer *layers, size_t count, const Spacing *spacing)
{
    return WIDE_OR_PLAIN(level, cycle_layers_avx2(layers, count, spacing), 0);
}

#endif
