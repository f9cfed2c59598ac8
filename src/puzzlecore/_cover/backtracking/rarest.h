/* The inner loop of algorithm_x.pyx, which wants the processor's own instruction to count bits. */
#ifndef PUZZLECORE_RAREST_H
#define PUZZLECORE_RAREST_H

#include <stddef.h>

#include "_native/simd.h"

enum { STRIDE = 4 }; /* the words of a set of placements are a multiple of this */
enum { NO_OPTION = -1, NO_ITEM = -2 };

INLINED int ones(uint64_t word, int has_popcnt)
{
#ifdef HAVE_X86_SIMD
    if (has_popcnt)
        return __builtin_popcountll(word);
#endif
    return bit_count(word);
}

INLINED uint64_t in_common(const uint64_t *one, const uint64_t *other, size_t words, int has_popcnt)
{
    uint64_t count = 0;
    for (size_t first = 0; first < words; first += STRIDE)
        for (size_t i = first; i < first + STRIDE; i++)
            count += ones(one[i] & other[i], has_popcnt);
    return count;
}

INLINED int scan(const uint64_t *columns, const uint64_t *alive, size_t words, const uint64_t *open,
    const uint64_t *single, size_t item_words, int has_popcnt)
{
    uint64_t best = UINT64_MAX; /* a count, and below it an item */
    for (size_t word = 0; word < item_words; word++) {
        for (uint64_t rest = open[word] & single[word]; rest; rest &= rest - 1) {
            const size_t item = 64 * word + lowest_bit(rest);
            const uint64_t count = in_common(columns + item * words, alive, words, has_popcnt);
            if (!count)
                return NO_OPTION;
            best = (count << 32 | item) < best ? count << 32 | item : best;
        }
        for (uint64_t rest = open[word] & ~single[word]; rest; rest &= rest - 1)
            if (!in_common(columns + (64 * word + lowest_bit(rest)) * words, alive, words, has_popcnt))
                return NO_OPTION;
    }
    return best == UINT64_MAX ? NO_ITEM : (int)(uint32_t)best;
}

#ifdef HAVE_X86_SIMD
TARGET_AVX2 static inline int scan_avx2(const uint64_t *columns, const uint64_t *alive,
    size_t words, const uint64_t *open, const uint64_t *single, size_t item_words)
{
    return words == STRIDE ? scan(columns, alive, STRIDE, open, single, item_words, 1)
                           : scan(columns, alive, words, open, single, item_words, 1);
}
#endif

/* Return the `open` item that is in the fewest placements `alive`, among the `single` ones. */
static inline int rarest(int level, const uint64_t *columns, const uint64_t *alive, size_t words,
    const uint64_t *open, const uint64_t *single, size_t item_words)
{
    return WIDE_OR_PLAIN(level, scan_avx2(columns, alive, words, open, single, item_words),
        scan(columns, alive, words, open, single, item_words, 0));
}

#endif
