/* Which vector instructions this processor has, and operations on the bits of a word.
 *
 * Wide code is compiled per function and chosen at run time, so one binary runs on any x86-64.
 * Other processors and compilers get the portable twins alone, as does -DPUZZLECORE_PORTABLE.
 */
#ifndef PUZZLECORE_SIMD_H
#define PUZZLECORE_SIMD_H

#include <stddef.h>
#include <stdint.h>
#include <string.h>

enum { SIMD_PORTABLE, SIMD_AVX2, SIMD_AVX512 };
enum { CACHE_LINE = 64 };

/* Stop the build unless a constant condition holds. The compiler's message quotes it. */
#define STATIC_ASSERT(condition) _Static_assert(condition, #condition)
/* The same as a statement, which is the form that Cython can write. */
#define static_require(condition) do { STATIC_ASSERT(condition); } while (0)

/* A plain loop that is compiled again, for wider vectors, in each function that calls it. */
#ifdef __GNUC__
#define INLINED __attribute__((always_inline)) static inline
#define UNROLLED _Pragma("GCC unroll 8")
#else
#define INLINED static inline
#define UNROLLED
#endif

#if defined(__x86_64__) && defined(__GNUC__) && !defined(PUZZLECORE_PORTABLE)
#define HAVE_X86_SIMD
#define TARGET_AVX2 __attribute__((target("avx2,bmi2")))
#define TARGET_AVX512 __attribute__((target("avx512f,avx512bw,avx512vbmi,bmi2")))

static inline int simd_supported(void)
{
    if (!__builtin_cpu_supports("avx2") || !__builtin_cpu_supports("bmi2"))
        return SIMD_PORTABLE;
    if (__builtin_cpu_supports("avx512vbmi") && __builtin_cpu_supports("avx512bw"))
        return SIMD_AVX512;
    return SIMD_AVX2;
}

/* Make one of two calls: to a loop that was compiled for AVX2, or to its plain twin. */
#define WIDE_OR_PLAIN(level, wide, plain) ((level) >= SIMD_AVX2 ? (wide) : (plain))
#else
static inline int simd_supported(void) { return SIMD_PORTABLE; }
#define WIDE_OR_PLAIN(level, wide, plain) (plain)
#endif

/* Ask for a cache line ahead of its use. The address need not be valid. */
static inline void prefetch(const void *address)
{
#ifdef __GNUC__
    __builtin_prefetch(address);
    __asm__ volatile(""); /* or GCC drops the calls to a function that does nothing but prefetch */
#endif
}

/* The index of the lowest set bit of a word that is not zero. */
static inline int lowest_bit(uint64_t word)
{
#ifdef __GNUC__
    return __builtin_ctzll(word);
#else
    int index = 0;
    while (!(word >> index & 1))
        index++;
    return index;
#endif
}

/* The number of set bits. Without -mpopcnt, the compiler's own is a call and is slower. */
static inline int bit_count(uint64_t word)
{
    word -= word >> 1 & 0x5555555555555555;
    word = (word & 0x3333333333333333) + (word >> 2 & 0x3333333333333333);
    return (int)(((word + (word >> 4)) & 0x0F0F0F0F0F0F0F0F) * 0x0101010101010101 >> 56);
}

/* Swap the bytes of a word unless the lowest comes first in memory, as it nearly always does. */
#if defined(__BYTE_ORDER__) && __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__
#define LOWEST_BYTE_FIRST(word) __builtin_bswap64(word)
#else
#define LOWEST_BYTE_FIRST(word) (word)
#endif

/* Eight bytes at any address, the first of them lowest. */
static inline uint64_t load_word(const uint8_t *bytes)
{
    uint64_t word;
    memcpy(&word, bytes, sizeof word);
    return LOWEST_BYTE_FIRST(word);
}

static inline void store_word(uint8_t *bytes, uint64_t word)
{
    word = LOWEST_BYTE_FIRST(word);
    memcpy(bytes, &word, sizeof word);
}

#endif
