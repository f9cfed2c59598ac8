/* Count the colours that the six faces show in the same place: the inner loop of orbits.pyx. */
#ifndef PUZZLECORE_TALLIES_H
#define PUZZLECORE_TALLIES_H

#include "_native/simd.h"

/* A tally is six counters in one word, each wide enough for the 24 places of an orbit. */
enum { TALLY_BITS = 5 };
STATIC_ASSERT(24 < 1 << TALLY_BITS && 6 * TALLY_BITS <= 32);

INLINED void tally_plainly(
    const uint8_t *restrict cells, size_t face_size, size_t count, uint32_t *restrict tallies)
{
    for (size_t i = 0; i < count; i++) {
        uint32_t tally = 0;
        for (size_t face = 0; face < 6; face++) /* the mask keeps any byte a legal shift */
            tally += (uint32_t)1 << (TALLY_BITS * (uint32_t)cells[face * face_size + i] & 31);
        tallies[i] = tally;
    }
}

#ifdef HAVE_X86_SIMD
TARGET_AVX2 static void tally_avx2(
    const uint8_t *cells, size_t face_size, size_t count, uint32_t *tallies)
{
    tally_plainly(cells, face_size, count, tallies);
}
#endif

/* Tally `count` neighbouring cells of the first face, each with that cell of the other five. */
static inline void tally_cells(
    int level, const uint8_t *cells, size_t face_size, size_t count, uint32_t *tallies)
{
    WIDE_OR_PLAIN(level, tally_avx2(cells, face_size, count, tallies),
        tally_plainly(cells, face_size, count, tallies));
}

#endif
