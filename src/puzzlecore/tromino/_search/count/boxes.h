/* One box's step of transfer.pyx, which is nearly all the work of counting.
 *
 * A box holds one tile or none, and sees three neighbouring bits of a state: its bottom left cell
 * (1), its top left (2) and its top right (4). No later box reaches the top left cell, so that must
 * end up covered, and its bit goes to the bottom right cell. The eight states that differ only in
 * those bits lie `gap` apart, and are updated together, in place.
 */
#ifndef PUZZLECORE_BOXES_H
#define PUZZLECORE_BOXES_H

#include "_native/simd.h"

/* A weight is the bits of a double, so that one loop serves both kinds of number. */
INLINED uint64_t sum_of(uint64_t a, uint64_t b, uint64_t modulus, int are_weights)
{
    if (are_weights) {
        double x, y;
        memcpy(&x, &a, sizeof x), memcpy(&y, &b, sizeof y);
        x += y;
        memcpy(&a, &x, sizeof x);
        return a;
    }
    const int64_t excess = (int64_t)(a + b - modulus);
    return excess < 0 ? a + b : (uint64_t)excess;
}

INLINED void step_groups(
    uint64_t *restrict v0, uint64_t *restrict v1, uint64_t *restrict v2, uint64_t *restrict v3,
    uint64_t *restrict v4, uint64_t *restrict v5, uint64_t *restrict v6, uint64_t *restrict v7,
    size_t count, int is_inside, uint64_t modulus, int are_weights)
{
    if (is_inside) {
        for (size_t i = 0; i < count; i++) {
            const uint64_t empty = v0[i], but_for_bottom_right = v7[i];
            const uint64_t one_covered =
                sum_of(sum_of(v1[i], v2[i], modulus, are_weights), v4[i], modulus, are_weights);
            v0[i] = v2[i], v1[i] = v3[i], v4[i] = v6[i]; /* no tile */
            v5[i] = sum_of(but_for_bottom_right, empty, modulus, are_weights);
            v3[i] = v6[i] = empty;
            v7[i] = one_covered;
            v2[i] = 0;
        }
    } else { /* the bottom right cell counts as covered, and only the tile that misses it fits */
        for (size_t i = 0; i < count; i++) {
            v7[i] = sum_of(v7[i], v0[i], modulus, are_weights);
            v0[i] = v1[i] = v4[i] = v5[i] = 0;
        }
    }
}

INLINED void step_with_gap(
    uint64_t *counts, size_t size, size_t gap, int is_inside, uint64_t modulus, int are_weights)
{
    for (uint64_t *v = counts; v < counts + size; v += 8 * gap)
        step_groups(v, v + gap, v + 2 * gap, v + 3 * gap, v + 4 * gap, v + 5 * gap, v + 6 * gap,
            v + 7 * gap, gap, is_inside, modulus, are_weights);
}

INLINED void step_plainly(
    uint64_t *counts, size_t size, size_t gap, int is_inside, uint64_t modulus, int are_weights)
{
    switch (gap) { /* so that the shortest inner loops are unrolled */
    case 1: step_with_gap(counts, size, 1, is_inside, modulus, are_weights); break;
    case 2: step_with_gap(counts, size, 2, is_inside, modulus, are_weights); break;
    case 4: step_with_gap(counts, size, 4, is_inside, modulus, are_weights); break;
    default: step_with_gap(counts, size, gap, is_inside, modulus, are_weights);
    }
}

#ifdef HAVE_X86_SIMD
TARGET_AVX2 static inline void count_box_avx2(
    uint64_t *counts, size_t size, size_t gap, int is_inside, uint64_t modulus)
{
    step_plainly(counts, size, gap, is_inside, modulus, 0);
}

TARGET_AVX2 static inline void weigh_box_avx2(
    uint64_t *counts, size_t size, size_t gap, int is_inside)
{
    step_plainly(counts, size, gap, is_inside, 0, 1);
}
#endif

static inline void count_box(
    int level, uint64_t *counts, size_t size, size_t gap, int is_inside, uint64_t modulus)
{
    WIDE_OR_PLAIN(level, count_box_avx2(counts, size, gap, is_inside, modulus),
        step_plainly(counts, size, gap, is_inside, modulus, 0));
}

static inline void weigh_box(int level, double *counts, size_t size, size_t gap, int is_inside)
{
    WIDE_OR_PLAIN(level, weigh_box_avx2((uint64_t *)counts, size, gap, is_inside),
        step_plainly((uint64_t *)counts, size, gap, is_inside, 0, 1));
}

#endif
