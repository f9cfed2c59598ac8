/* The three loops of windows.pyx over a batch of windows: number, sort, and set their bits. */
#ifndef PUZZLECORE_BATCHES_H
#define PUZZLECORE_BATCHES_H

#include "_native/simd.h"

enum { PREFETCH_SLOTS = 24 }; /* a cache line and a half */

/* Rolling one number on to the next is a chain of multiplications, each waiting for the last.
 * Here the number of a window comes from those of its two halves, so a pass over a batch doubles
 * the length of all its windows, and is plain vector arithmetic. */
INLINED void number_plainly(
    const uint32_t *restrict symbols, size_t count, uint32_t k, size_t n,
    uint32_t *restrict numbers)
{
    size_t length = 1, bit = 1;
    uint32_t scale = k; /* k to the power `length` */
    memcpy(numbers, symbols, count * sizeof(uint32_t));
    while (2 * bit <= n)
        bit *= 2;
    /* The bits of n, from the top, say when a doubling must be followed by one more symbol. */
    for (bit /= 2; bit; bit /= 2) {
        const size_t extra = (n & bit) != 0;
        count -= length + extra;
        if (extra)
            for (size_t i = 0; i < count; i++)
                numbers[i] =
                    (numbers[i] * scale + numbers[i + length]) * k + symbols[i + 2 * length];
        else
            for (size_t i = 0; i < count; i++)
                numbers[i] = numbers[i] * scale + numbers[i + length];
        length = 2 * length + extra;
        scale *= extra ? scale * k : scale;
    }
}

INLINED void sort_one(uint32_t **free_slot, size_t bucket, uint32_t number)
{
    uint32_t *slot = free_slot[bucket];
    *slot = number;
    prefetch(slot + PREFETCH_SLOTS);
    free_slot[bucket] = slot + 1;
}

INLINED void sort_plainly(uint32_t **free_slot, int low_bits, const uint32_t *numbers, size_t count)
{
    UNROLLED
    for (size_t i = 0; i < count; i++)
        sort_one(free_slot, numbers[i] >> low_bits, numbers[i]);
}

INLINED void set_plainly(uint32_t *words, const uint32_t *numbers, size_t count)
{
    UNROLLED
    for (size_t i = 0; i < count; i++)
        words[numbers[i] / 32] |= (uint32_t)1 << numbers[i] % 32;
}

#ifdef HAVE_X86_SIMD /* The last two gain from BMI2's shifts, which come with AVX2. */
TARGET_AVX2 static void number_avx2(
    const uint32_t *symbols, size_t count, uint32_t k, size_t n, uint32_t *numbers)
{
    number_plainly(symbols, count, k, n, numbers);
}

TARGET_AVX2 static void sort_avx2(
    uint32_t **free_slot, int low_bits, const uint32_t *numbers, size_t count)
{
    sort_plainly(free_slot, low_bits, numbers, count);
}

TARGET_AVX2 static void set_avx2(uint32_t *words, const uint32_t *numbers, size_t count)
{
    set_plainly(words, numbers, count);
}
#endif

/* Number the windows among `count` symbols, for k^n <= 2^32. `numbers` has room for `count`. */
static inline void number_windows(
    int level, const uint32_t *symbols, size_t count, uint32_t k, size_t n, uint32_t *numbers)
{
    WIDE_OR_PLAIN(level, number_avx2(symbols, count, k, n, numbers),
        number_plainly(symbols, count, k, n, numbers));
}

/* Put each number into the free slot of the bucket that its high bits name. */
static inline void sort_numbers(
    int level, uint32_t **free_slot, int low_bits, const uint32_t *numbers, size_t count)
{
    WIDE_OR_PLAIN(level, sort_avx2(free_slot, low_bits, numbers, count),
        sort_plainly(free_slot, low_bits, numbers, count));
}

static inline void set_bits(int level, uint32_t *words, const uint32_t *numbers, size_t count)
{
    WIDE_OR_PLAIN(level, set_avx2(words, numbers, count), set_plainly(words, numbers, count));
}

#endif
