/* after = before[table] for byte states, as vector shuffles, with portable twins.
 *
 * A shuffle reaches only so far: 16 bytes with AVX2, 64 with AVX-512 VBMI. So each vector of the
 * result is the OR of `depth` shuffles, each of its own window of the state. A table's plan lists
 * the windows and the shuffle controls; a control byte with its top bit set takes nothing.
 *
 * With AVX2 that is many shuffles for a larger cube, most of whose stickers stay where they are.
 * So there a vector starts as a copy, and is *patched* by only as many shuffles as its moved
 * stickers need. Each table lists its vectors deepest first, and all are padded to the same
 * depths, so that no branch depends on the move.
 */
#ifndef PUZZLECORE_GATHER_H
#define PUZZLECORE_GATHER_H

#include "_native/intrinsics.h"

typedef struct {
    int level;
    size_t size;             /* stickers in a state */
    size_t vectors;          /* in a state */
    size_t depth;            /* shuffles for each vector, unless patched */
    const uint32_t *tables;  /* [table][size] */
    const uint32_t *windows; /* [table][vectors][depth]: offsets into the state */
    const uint8_t *controls; /* a vector for each window */
    /* If patched, `windows` is [table][shuffles], and: */
    size_t shuffles;         /* for a state: the sum of the depths */
    const uint32_t *targets; /* [table][vectors]: offsets into the state */
    const int32_t *depths;   /* [vectors], descending, and then -1 */
} Plan;

/* The caller's indices, one for each state. Another thread may change them after they were checked,
 * so each is read once, and checked again. */
typedef struct {
    const uint8_t *at;
    ptrdiff_t stride;
    int are_bytes; /* or else uint32_t */
    uint32_t limit; /* the number of tables */
    int are_in_range;
} Moves;

enum { PREFETCH_MOVES = 128 };

INLINED size_t next_move(Moves *moves)
{
    uint32_t move = moves->are_bytes ? *moves->at : *(const uint32_t *)moves->at;
    prefetch((const void *)((uintptr_t)moves->at + PREFETCH_MOVES * moves->stride));
    moves->at += moves->stride;
    if (move < moves->limit)
        return move;
    moves->are_in_range = 0;
    return 0;
}

/* A gather of `count` states may write this far past the last one. */
enum { GATHER_OVERRUN = 64 };
/* What one AVX-512 register holds, or two of AVX2: a cube of order 3 or less. */
enum { SMALL_STATE = 64 };

static inline void gather_one(
    const uint8_t *before, const uint32_t *table, uint8_t *after, size_t size)
{
    size_t i = 0;
    for (; i + 6 <= size; i += 6) /* unrolled by what divides the size of every cube */
        for (size_t j = 0; j < 6; j++)
            after[i + j] = before[table[i + j]];
    for (; i < size; i++)
        after[i] = before[table[i]];
}

#ifdef HAVE_X86_SIMD
/* States are read in short bursts between the sink's writes. The processor does not recognise
 * those as a stream, so it is told what to fetch. */
enum { PREFETCH_DISTANCE = 2048 };

TARGET_AVX2 static inline void prefetch_ahead(const uint8_t *state, size_t size)
{
    for (size_t i = 0; i < size; i += CACHE_LINE)
        prefetch((const void *)((uintptr_t)state + PREFETCH_DISTANCE + i));
}

TARGET_AVX2 static inline __m256i load_window(const uint8_t *at)
{
    return _mm256_broadcastsi128_si256(_mm_loadu_si128((const __m128i *)at));
}

TARGET_AVX2 static inline __m256i take(__m256i result, __m256i window, const __m256i *control)
{
    return _mm256_or_si256(result, _mm256_shuffle_epi8(window, _mm256_loadu_si256(control)));
}

/* A small state has the same windows for every move. Inlined, so that `size` is a constant. */
TARGET_AVX2 INLINED void gather_small_avx2(
    Plan plan, const uint8_t *before, Moves *restrict moves, uint8_t *after, size_t count,
    size_t size)
{
    const size_t vectors = (size + 31) / 32, depth = (size + 15) / 16;
    for (size_t s = 0; s < count; s++, before += size, after += size) {
        const size_t move = next_move(moves);
        const __m256i *control = (const __m256i *)plan.controls + move * vectors * depth;
        __m256i windows[SMALL_STATE / 16];
        prefetch_ahead(before, size);
        for (size_t d = 0; d < depth; d++)
            windows[d] = load_window(before + (d + 1 < depth ? 16 * d : size - 16));
        for (size_t v = 0; v < vectors; v++) {
            __m256i result = _mm256_setzero_si256();
            for (size_t d = 0; d < depth; d++)
                result = take(result, windows[d], control++);
            _mm256_storeu_si256((__m256i *)after + v, result);
        }
    }
}

/* What is left of one table's plan. */
typedef struct {
    const uint32_t *target, *window;
    const __m256i *control;
} Patches;

TARGET_AVX2 INLINED void patch_vector(
    Patches *next, const uint8_t *before, uint8_t *after, int depth)
{
    const size_t target = *next->target++;
    __m256i result = _mm256_loadu_si256((const __m256i *)(before + target));
    for (int d = 0; d < depth; d++) {
        __m256i control = _mm256_loadu_si256(next->control++);
        KEEP_IN_REGISTER(control);
        __m256i moved = _mm256_shuffle_epi8(load_window(before + *next->window++), control);
        result = _mm256_blendv_epi8(moved, result, control);
    }
    _mm256_storeu_si256((__m256i *)(after + target), result);
}

enum { SHALLOW = 6 }; /* up to this depth, each has its own unrolled loop */

TARGET_AVX2 static inline void gather_patched_avx2(
    Plan plan, const uint8_t *before, Moves *restrict moves, uint8_t *after, size_t count)
{
    for (size_t s = 0; s < count; s++, before += plan.size, after += plan.size) {
        const size_t move = next_move(moves);
        Patches next = {plan.targets + move * plan.vectors, plan.windows + move * plan.shuffles,
                        (const __m256i *)plan.controls + move * plan.shuffles};
        const int32_t *depth = plan.depths;
        prefetch_ahead(before, plan.size);
        for (; *depth > SHALLOW; depth++)
            patch_vector(&next, before, after, *depth);
        UNROLLED for (int constant = SHALLOW; constant >= 0; constant--)
            for (; *depth == constant; depth++)
                patch_vector(&next, before, after, constant);
    }
}

TARGET_AVX2 static inline void gather_avx2(
    Plan plan, const uint8_t *before, Moves *restrict moves, uint8_t *after, size_t count)
{
    if (plan.size > SMALL_STATE)
        gather_patched_avx2(plan, before, moves, after, count);
    else if (plan.size == 54) /* a 3x3x3 */
        gather_small_avx2(plan, before, moves, after, count, 54);
    else /* a 2x2x2: the only smaller cube is below a shuffle's reach, and gets no plan */
        gather_small_avx2(plan, before, moves, after, count, 24);
}

/* A small state is its own one window, and takes one shuffle. */
TARGET_AVX512 INLINED void gather_small_avx512(
    Plan plan, const uint8_t *before, Moves *restrict moves, uint8_t *after, size_t count)
{
    const __mmask64 in_state = ~0ULL >> (SMALL_STATE - plan.size);
    for (size_t s = 0; s < count; s++, before += plan.size, after += plan.size) {
        __m512i control = _mm512_loadu_si512(plan.controls + 64 * next_move(moves));
        __m512i state = _mm512_maskz_loadu_epi8(in_state, before);
        prefetch_ahead(before, SMALL_STATE);
        _mm512_storeu_si512(after, _mm512_permutexvar_epi8(control, state));
    }
}

TARGET_AVX512 INLINED void gather_large_avx512(
    Plan plan, const uint8_t *before, Moves *restrict moves, uint8_t *after, size_t count)
{
    const size_t shuffles = plan.vectors * plan.depth;
    for (size_t s = 0; s < count; s++, before += plan.size, after += plan.size) {
        const size_t move = next_move(moves);
        const uint32_t *window = plan.windows + move * shuffles;
        const uint8_t *controls = plan.controls + move * shuffles * 64;
        prefetch_ahead(before, plan.size);
        for (uint8_t *vector = after; vector < after + plan.size; vector += 64) {
            __m512i result = _mm512_setzero_si512();
            for (const uint32_t *end = window + plan.depth; window < end; controls += 64) {
                __m512i source = _mm512_loadu_si512(before + *window++);
                __m512i control = _mm512_loadu_si512(controls);
                __mmask64 taken = ~_mm512_movepi8_mask(control);
                result = _mm512_mask_permutexvar_epi8(result, taken, control, source);
            }
            _mm512_storeu_si512(vector, result);
        }
    }
}

TARGET_AVX512 static inline void gather_avx512(
    Plan plan, const uint8_t *before, Moves *restrict moves, uint8_t *after, size_t count)
{
    Moves held = *moves; /* in registers: GCC fears that each store of stickers changes *moves */
    if (plan.size > SMALL_STATE)
        gather_large_avx512(plan, before, &held, after, count);
    else
        gather_small_avx512(plan, before, &held, after, count);
    *moves = held;
}

/* Pick 32 bytes from 64. Bits 4 and 5 of an index choose among the four quarters. */
TARGET_AVX2 static inline __m256i pick_avx2(const uint8_t *bytes, __m256i index)
{
    __m256i picks[4];
    UNROLLED for (int i = 0; i < 4; i++)
        picks[i] = _mm256_shuffle_epi8(load_window(bytes + 16 * i), index);
    __m256i bit4 = _mm256_slli_epi16(index, 3), bit5 = _mm256_slli_epi16(index, 2);
    return _mm256_blendv_epi8(_mm256_blendv_epi8(picks[0], picks[1], bit4),
                              _mm256_blendv_epi8(picks[2], picks[3], bit4), bit5);
}

/* Trace each place back through the moves, from the last, to where its sticker started. The
 * registers then hold indices, which unlike stickers never have to cross from lane to lane. */
TARGET_AVX2 static inline void chain_avx2(
    uint8_t *state, const uint8_t *tables, const uint32_t *tokens, size_t count)
{
    const __m256i *last = (const __m256i *)(tables + 64 * (size_t)tokens[count - 1]);
    __m256i low = _mm256_loadu_si256(last), high = _mm256_loadu_si256(last + 1);
    for (size_t i = count - 1; i-- > 0;) {
        const uint8_t *table = tables + 64 * (size_t)tokens[i];
        low = pick_avx2(table, low);
        high = pick_avx2(table, high);
    }
    low = pick_avx2(state, low);
    high = pick_avx2(state, high);
    _mm256_storeu_si256((__m256i *)state, low);
    _mm256_storeu_si256((__m256i *)state + 1, high);
}

TARGET_AVX512 static inline void chain_avx512(
    uint8_t *state, const uint8_t *tables, const uint32_t *tokens, size_t count)
{
    __m512i held = _mm512_loadu_si512(state);
    for (size_t i = 0; i < count; i++)
        held = _mm512_permutexvar_epi8(_mm512_loadu_si512(tables + 64 * (size_t)tokens[i]), held);
    _mm512_storeu_si512(state, held);
}
#endif

/* Give each of `count` states its own move. `before` and `after` must not overlap. */
static inline void gather_states(
    const Plan *plan, const uint8_t *before, Moves *restrict moves, uint8_t *after, size_t count)
{
    const size_t size = plan->size;
    switch (plan->level) {
#ifdef HAVE_X86_SIMD
    case SIMD_AVX512: gather_avx512(*plan, before, moves, after, count); break;
    case SIMD_AVX2: gather_avx2(*plan, before, moves, after, count); break;
#endif
    default:
        for (size_t s = 0; s < count; s++, before += size, after += size)
            gather_one(before, plan->tables + next_move(moves) * size, after, size);
    }
}

/* Apply one or more 64-byte tables to a 64-byte state, all in registers. */
static inline void gather_chain(
    int level, uint8_t *state, const uint8_t *tables, const uint32_t *tokens, size_t count)
{
    switch (level) {
#ifdef HAVE_X86_SIMD
    case SIMD_AVX512: chain_avx512(state, tables, tokens, count); break;
    case SIMD_AVX2: chain_avx2(state, tables, tokens, count); break;
#endif
    default:
        for (size_t i = 0; i < count; i++) {
            uint8_t before[64];
            memcpy(before, state, 64);
            for (size_t j = 0; j < 64; j++)
                state[j] = before[tables[64 * (size_t)tokens[i] + j]];
        }
    }
}

#endif
