/* Move and hash states. A state is whole vectors of 32 bytes, laid out as labels.py says, and no
 * move takes a byte out of its vector. Both twins give the same hash, since tables are stored. */
#ifndef PUZZLECORE_VECTORS_H
#define PUZZLECORE_VECTORS_H

#include "_native/intrinsics.h"

enum { VECTOR = 32 };

typedef struct {
    const uint8_t *sources, *twists; /* for each move and byte: whence it comes, and what it gains */
    const uint8_t *moduli, *keys;    /* for each byte: where its twist wraps, and a random number */
    size_t width;
    int simd;
} Shuffles;

/* The hash is NH, from UMAC: a sum of products of 32-bit halves. This spreads it over a word. */
static inline uint64_t finish_hash(uint64_t sum)
{
    return (sum ^ sum >> 32) * 0x9E3779B97F4A7C15;
}

static inline void move_vector(const Shuffles *s, const uint8_t *state, size_t move, size_t at,
                               uint8_t *out)
{
    const uint8_t *sources = s->sources + move * s->width, *twists = s->twists + move * s->width;
    for (size_t i = at; i < at + VECTOR; i++) {
        uint8_t piece = state[at + sources[i]], twisted = piece ? piece + twists[i] : 0;
        out[i - at] = twisted >= s->moduli[i] ? twisted - s->moduli[i] : twisted;
    }
}

static inline void move_plain(const Shuffles *s, const uint8_t *state, size_t move, uint8_t *out)
{
    for (size_t at = 0; at < s->width; at += VECTOR)
        move_vector(s, state, move, at, out + at);
}

static inline void hash_plain(const Shuffles *s, const uint8_t *state, const uint16_t *moves,
                              int count, uint64_t *hashes)
{
    for (int child = 0; child < count; child++) {
        uint64_t sum = 0;
        for (size_t at = 0; at < s->width; at += VECTOR) {
            uint8_t moved[VECTOR];
            move_vector(s, state, moves[child], at, moved);
            for (size_t i = 0; i < VECTOR; i += 8) {
                uint64_t word = load_word(moved + i) ^ load_word(s->keys + at + i);
                sum += (word >> 32) * (uint32_t)word;
            }
        }
        hashes[child] = finish_hash(sum);
    }
}

#ifdef HAVE_X86_SIMD
#define LOAD(bytes) _mm256_loadu_si256((const __m256i *)(bytes))
#define LOAD_TWICE(bytes) _mm256_broadcastsi128_si256(_mm_loadu_si128((const __m128i *)(bytes)))

/* A shuffle stays within 16 bytes, so each half is shuffled, and bit 4 of the source chooses. */
TARGET_AVX2 INLINED __m256i moved_avx2(Shuffles s, const uint8_t *state, size_t move, size_t at)
{
    __m256i sources = LOAD(s.sources + move * s.width + at);
    __m256i pieces = _mm256_blendv_epi8(_mm256_shuffle_epi8(LOAD_TWICE(state + at), sources),
                                        _mm256_shuffle_epi8(LOAD_TWICE(state + at + 16), sources),
                                        _mm256_slli_epi16(sources, 3));
    __m256i twists = _mm256_sign_epi8(LOAD(s.twists + move * s.width + at), pieces);
    __m256i twisted = _mm256_add_epi8(pieces, twists);
    return _mm256_min_epu8(twisted, _mm256_sub_epi8(twisted, LOAD(s.moduli + at)));
}

TARGET_AVX2 static void move_avx2(const Shuffles *s, const uint8_t *state, size_t move,
                                  uint8_t *out)
{
    for (size_t at = 0; at < s->width; at += VECTOR)
        _mm256_storeu_si256((__m256i *)(out + at), moved_avx2(*s, state, move, at));
}

TARGET_AVX2 INLINED void hash_of_width(Shuffles s, size_t width, const uint8_t *state,
                                       const uint16_t *moves, int count, uint64_t *restrict hashes)
{
    s.width = width;
    for (int child = 0; child < count; child++) {
        __m256i sums = _mm256_setzero_si256();
        for (size_t at = 0; at < width; at += VECTOR) {
            __m256i words = _mm256_xor_si256(moved_avx2(s, state, moves[child], at),
                                             LOAD(s.keys + at));
            sums = _mm256_add_epi64(sums, _mm256_mul_epu32(words, _mm256_srli_epi64(words, 32)));
        }
        __m128i two = _mm_add_epi64(_mm256_castsi256_si128(sums), _mm256_extracti128_si256(sums, 1));
        hashes[child] = finish_hash(_mm_cvtsi128_si64(_mm_add_epi64(two, _mm_srli_si128(two, 8))));
    }
}

/* With a constant width of one vector, as for a 3x3x3, the parent stays in registers. */
TARGET_AVX2 static void hash_avx2(const Shuffles *s, const uint8_t *state, const uint16_t *moves,
                                  int count, uint64_t *hashes)
{
    if (s->width == VECTOR)
        hash_of_width(*s, VECTOR, state, moves, count, hashes);
    else
        hash_of_width(*s, s->width, state, moves, count, hashes);
}
#endif

static inline void move_state(const Shuffles *s, const uint8_t *state, size_t move, uint8_t *out)
{
    WIDE_OR_PLAIN(s->simd, move_avx2, move_plain)(s, state, move, out);
}

/* Hash the states to which some moves lead, without storing them. */
static inline void hash_children(const Shuffles *s, const uint8_t *state, const uint16_t *moves,
                                 int count, uint64_t *hashes)
{
    WIDE_OR_PLAIN(s->simd, hash_avx2, hash_plain)(s, state, moves, count, hashes);
}

#endif
