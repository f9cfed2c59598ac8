/* Move the strips of a layer with vectors, a tile at a time. layers.pxd has the portable twin.
 *
 * A tile is four *blocks* of 4x4 cells, each of which lies row by row in 16 bytes. A strip crosses
 * two of them, along a row or a column and either way round. One shuffle carries its cells from any
 * block into any other, or with AVX-512 VBMI, whose vectors hold a whole tile, from tile to tile.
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

/* Shuffle controls for the eight cells that a strip has in a tile. */
typedef struct {
    _Alignas(CACHE_LINE) uint8_t put[CACHE_LINE]; /* for each place in the tile, its cell */
    uint8_t places[CACHE_LINE];                   /* for each cell, its place */
} Controls;

static Controls all_controls[4][TILE];
static const Controls *controls_from[4][CACHE_LINE]; /* by way, and the first cell's place */

static void prepare_controls(void)
{
    memset(all_controls, NOTHING, sizeof all_controls);
    for (int way = 0; way < 4; way++)
        for (int which = 0; which < TILE; which++) {
            Controls *controls = &all_controls[way][which];
            for (int cell = 0; cell < TILE; cell++) {
                int along = way == UPWARD || way == LEFTWARD ? TILE - 1 - cell : cell;
                int is_column = way == UPWARD || way == DOWNWARD;
                int row = is_column ? along : which, col = is_column ? which : along;
                int block = row / BLOCK * 2 + col / BLOCK;
                int place = block * LANE + row % BLOCK * BLOCK + col % BLOCK;
                controls->put[place] = cell;
                controls->places[cell] = place;
            }
            controls_from[way][controls->places[0]] = controls;
        }
}

INLINED const Controls *controls_of(const Layer *layer, int strip)
{
    return controls_from[layer->ways[strip]][(uintptr_t)layer->firsts[strip] % CACHE_LINE];
}

/* Return the start of the block, or of the tile, in which a strip begins. */
INLINED uint8_t *start_of(const Layer *layer, int strip, size_t size)
{
    return layer->firsts[strip] - (uintptr_t)layer->firsts[strip] % size;
}

INLINED void prefetch_ahead_of(uint8_t *const at[4], const ptrdiff_t jumps[4], ptrdiff_t tiles_left)
{
    if (tiles_left > PREFETCH_TILES)
        UNROLLED for (int i = 0; i < 4; i++)
            prefetch(at[i] + PREFETCH_TILES * jumps[i]);
}

/* Strip i gets the cells of strip i + `back`, which is a constant wherever this is inlined. */
TARGET_AVX2 INLINED void cycle_blocks_avx2(const Layer *layer, const Spacing *spacing, int back)
{
    uint8_t *at[4];
    ptrdiff_t hops[4], jumps[4];
    __m128i sources[4];
    UNROLLED for (int i = 0; i < 4; i++) {
        at[i] = start_of(layer, i, LANE);
        hops[i] = spacing->hops[layer->ways[i]], jumps[i] = spacing->jumps[layer->ways[i]];
        __m128i put = *(const __m128i *)(controls_of(layer, i)->put + (uintptr_t)at[i] % CACHE_LINE);
        __m128i places = *(const __m128i *)controls_of(layer, (i + back) % 4)->places;
        sources[i] = _mm_shuffle_epi8(places, put) | (put & _mm_set1_epi8((char)NOTHING));
    }
    for (ptrdiff_t left = spacing->tiles; left; left--) {
        prefetch_ahead_of(at, jumps, left);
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

TARGET_AVX2 static void cycle_layers_avx2(const Layer *layers, size_t count, const Spacing *spacing)
{
    for (size_t i = 0; i < count; i++)
        if (layers[i].half)
            cycle_blocks_avx2(&layers[i], spacing, 2);
        else
            cycle_blocks_avx2(&layers[i], spacing, 3);
}

TARGET_AVX512 static void cycle_tiles_avx512(const Layer *layer, const Spacing *spacing)
{
    const int half = layer->half;
    uint8_t *at[4];
    ptrdiff_t jumps[4];
    __m512i sources[4];
    uint64_t masks[4];
    UNROLLED for (int i = 0; i < 4; i++) {
        at[i] = start_of(layer, i, CACHE_LINE), jumps[i] = spacing->jumps[layer->ways[i]];
        __m512i put = _mm512_loadu_si512(controls_of(layer, i)->put);
        __m512i places = _mm512_loadu_si512(controls_of(layer, (i + 3 - half) % 4)->places);
        sources[i] = _mm512_permutexvar_epi8(put, places);
        masks[i] = ~_mm512_movepi8_mask(put);
    }
    for (ptrdiff_t left = spacing->tiles; left; left--) {
        __m512i old[4];
        prefetch_ahead_of(at, jumps, left);
        UNROLLED for (int i = 0; i < 4; i++)
            old[i] = _mm512_loadu_si512(at[i]);
        UNROLLED for (int i = 0; i < 4; i++) {
            __m512i from = half ? old[(i + 2) % 4] : old[(i + 3) % 4];
            _mm512_storeu_si512(at[i],
                                _mm512_mask_permutexvar_epi8(old[i], masks[i], sources[i], from));
            at[i] += jumps[i];
        }
    }
}
#else
static inline void prepare_controls(void) {}
#endif

/* Cycle the strips of each layer with vectors, and return true, if this level has them. */
static inline int cycle_layers_wide(
    int level, const Layer *layers, size_t count, const Spacing *spacing)
{
    switch (level) {
#ifdef HAVE_X86_SIMD
    case SIMD_AVX512:
        for (size_t i = 0; i < count; i++)
            cycle_tiles_avx512(&layers[i], spacing);
        return 1;
    case SIMD_AVX2: cycle_layers_avx2(layers, count, spacing); return 1;
#endif
    default: return 0;
    }
}

#endif
