/* Move the strips of a layer with vectors, a tile at a time. layers.pxd has the portable twins.
 *
 * A strip crosses each tile in a *segment* of eight cells: a row or a column, either way round. A
 * column takes eight loads and eight stores if it is moved byte by byte. Shuffles lift any segment
 * out of its tile, and put it into another, for the same few instructions: nine with AVX2, and one
 * with AVX-512 VBMI, whose vectors hold a whole tile.
 */
#ifndef PUZZLECORE_STRIPS_H
#define PUZZLECORE_STRIPS_H

#include "_native/intrinsics.h"

enum { TILE = 8 };           /* cells along a side: a tile of stickers is a cache line */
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
    ptrdiff_t steps[4], jumps[4]; /* for each way, to the next cell and to the next tile */
} Spacing;

#ifdef HAVE_X86_SIMD
enum { LANE = 16, NOTHING = 0x80 }; /* the bytes that a shuffle reaches, and its control for none */

/* Shuffle controls for a segment: from each lane of its tile to the segment's cells, and back. */
typedef struct {
    _Alignas(CACHE_LINE) uint8_t take[CACHE_LINE];
    uint8_t put[CACHE_LINE];
    uint8_t places[CACHE_LINE]; /* of the segment's cells in the whole tile */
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
                int place = is_column ? along * TILE + which : which * TILE + along;
                controls->take[place - place % LANE + cell] = place % LANE;
                controls->put[place] = cell;
                controls->places[cell] = place;
            }
            controls_from[way][controls->places[0]] = controls;
        }
}

/* Where a strip has got to. */
typedef struct {
    uint8_t *tile;
    ptrdiff_t jump;
    const Controls *controls;
} Cursor;

INLINED Cursor cursor_of(const Layer *layer, int strip, const Spacing *spacing)
{
    size_t way = layer->ways[strip], place = (uintptr_t)layer->firsts[strip] % CACHE_LINE;
    return (Cursor){layer->firsts[strip] - place, spacing->jumps[way], controls_from[way][place]};
}

INLINED void prefetch_ahead_of(const Cursor at[4], ptrdiff_t tiles_left)
{
    if (tiles_left > PREFETCH_TILES)
        UNROLLED for (int i = 0; i < 4; i++)
            prefetch(at[i].tile + PREFETCH_TILES * at[i].jump);
}

/* A tile, or the controls for one, in two vectors. */
typedef struct {
    __m256i top, bottom;
} Tile;

TARGET_AVX2 INLINED Tile load_tile(const uint8_t *line)
{
    return (Tile){((const __m256i *)line)[0], ((const __m256i *)line)[1]};
}

/* Return the segment, in both lanes. */
TARGET_AVX2 INLINED __m256i take_segment_avx2(Tile tile, Tile take)
{
    __m256i parts = _mm256_or_si256(_mm256_shuffle_epi8(tile.top, take.top),
                                    _mm256_shuffle_epi8(tile.bottom, take.bottom));
    return _mm256_or_si256(parts, _mm256_permute2x128_si256(parts, parts, 1));
}

TARGET_AVX2 INLINED void put_segment_avx2(Cursor *at, Tile tile, Tile put, __m256i cells)
{
    __m256i *halves = (__m256i *)at->tile;
    KEEP_IN_REGISTER(put.top);
    KEEP_IN_REGISTER(put.bottom);
    halves[0] = _mm256_blendv_epi8(_mm256_shuffle_epi8(cells, put.top), tile.top, put.top);
    halves[1] = _mm256_blendv_epi8(_mm256_shuffle_epi8(cells, put.bottom), tile.bottom, put.bottom);
    at->tile += at->jump;
}

TARGET_AVX2 INLINED void cycle_segments_avx2(const Layer *layer, const Spacing *spacing)
{
    const ptrdiff_t tiles = spacing->tiles, half = layer->half;
    Cursor at[4];
    UNROLLED for (int i = 0; i < 4; i++)
        at[i] = cursor_of(layer, i, spacing);
    for (ptrdiff_t tile = 0; tile < tiles; tile++) {
        Tile old[4];
        __m256i segments[4];
        prefetch_ahead_of(at, tiles - tile);
        UNROLLED for (int i = 0; i < 4; i++) {
            old[i] = load_tile(at[i].tile);
            segments[i] = take_segment_avx2(old[i], load_tile(at[i].controls->take));
        }
        UNROLLED for (int i = 0; i < 4; i++) {
            __m256i segment = half ? segments[(i + 2) % 4] : segments[(i + 3) % 4];
            put_segment_avx2(&at[i], old[i], load_tile(at[i].controls->put), segment);
        }
    }
}

TARGET_AVX2 static void cycle_layers_avx2(const Layer *layers, size_t count, const Spacing *spacing)
{
    for (size_t i = 0; i < count; i++)
        cycle_segments_avx2(&layers[i], spacing);
}

TARGET_AVX512 static void cycle_segments_avx512(const Layer *layer, const Spacing *spacing)
{
    const ptrdiff_t tiles = spacing->tiles, half = layer->half;
    Cursor at[4];
    __m512i sources[4];
    uint64_t masks[4];
    UNROLLED for (int i = 0; i < 4; i++) {
        Cursor from = cursor_of(layer, (i + (half ? 2 : 3)) % 4, spacing);
        at[i] = cursor_of(layer, i, spacing);
        __m512i put = _mm512_loadu_si512(at[i].controls->put);
        sources[i] = _mm512_permutexvar_epi8(put, _mm512_loadu_si512(from.controls->places));
        masks[i] = ~_mm512_movepi8_mask(put);
    }
    for (ptrdiff_t tile = 0; tile < tiles; tile++) {
        __m512i old[4];
        prefetch_ahead_of(at, tiles - tile);
        UNROLLED for (int i = 0; i < 4; i++)
            old[i] = _mm512_loadu_si512(at[i].tile);
        UNROLLED for (int i = 0; i < 4; i++) {
            __m512i from = half ? old[(i + 2) % 4] : old[(i + 3) % 4];
            _mm512_storeu_si512(at[i].tile,
                                _mm512_mask_permutexvar_epi8(old[i], masks[i], sources[i], from));
            at[i].tile += at[i].jump;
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
            cycle_segments_avx512(&layers[i], spacing);
        return 1;
    case SIMD_AVX2: cycle_layers_avx2(layers, count, spacing); return 1;
#endif
    default: return 0;
    }
}

#endif
