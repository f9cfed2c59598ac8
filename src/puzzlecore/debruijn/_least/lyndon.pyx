"""Write the least de Bruijn sequence: each necklace's Lyndon factor, in order (the FKM algorithm).

The textbook loop steps from word to word, and loses its time to mispredicted branches. Here it
steps only over a word's *stem*, all but its last few symbols. The *endings* that make Lyndon
words of a stem are a tail of one sorted list, which depends only on the word's first few symbols
and so changes rarely. That list is kept as whole words with blank stems, and writing it out is
a copy with the stem ORed in.
"""

from libc.math cimport pow
from libc.stdint cimport uint8_t, uint16_t, uint32_t
from libc.stdlib cimport calloc, free
from libc.string cimport memcpy, memset

cimport puzzlecore._native.simd as simd
from puzzlecore._native.simd cimport static_require
from puzzlecore._native.sink cimport SINK_ROOM, Sink, advance, close_sink, is_full, open_sink
from puzzlecore.debruijn._least.ranking cimport MAX_N, extend, period_of


cdef extern from "debruijn/_least/merge.h" nogil:
    enum: LANE

    void merge(int, char*, const char*, size_t, const char*, size_t)


# What is written for a symbol: its index, a byte, or a code point.
ctypedef fused letter_t:
    uint8_t
    uint16_t
    uint32_t


cdef enum:
    BURST = 1024  # bytes between two visits to the sink
    MAX_ENDING = 16  # symbols
    LIST_BYTES = 32768  # the list of endings stays in L1 or close to it
    # Building a list costs about as much as writing it out this often. A list serves the stems
    # that share their first `length` symbols, and there are at most k^(n - 2 * length) of those.
    MIN_REUSE = 100
    LAST_RESORT_BYTES = 1048576  # for endings of one symbol, without which there is no list
    # A list is not worth building for an output of fewer symbols than this per possible ending.
    MIN_OUTPUT_FOR_ANY_LIST = 4
    MIN_OUTPUT_FOR_A_LONGER_LIST = 64


static_require(MAX_N * sizeof(uint32_t) <= <size_t>BURST)  # the longest word is one burst
static_require(BURST + <int>LANE <= <int>SINK_ROOM)  # `merge` writes whole lanes
static_require(LIST_BYTES <= 1 << MAX_ENDING)  # so that no ending is longer, even for k = 2


cdef struct Endings:
    int length, level
    size_t count, word_bytes
    size_t stride, burst  # the whole words that fit in a lane (one at least) and in a BURST
    char* words  # `count` words, blank but for their endings
    uint32_t* first_above  # for an ending read as a number, the first listed one that is greater


cdef int ending_length(size_t k, int n, size_t word_bytes, size_t wanted) noexcept nogil:
    """Choose the longest endings whose list is small, and is used much more than it is rebuilt."""
    cdef int length = 1
    cdef size_t possible = k
    if n < 2 or k < 2:  # there is no room for a stem, or nothing to choose
        return 0
    if k * MIN_OUTPUT_FOR_ANY_LIST > wanted or k * word_bytes > LAST_RESORT_BYTES:
        return 0
    while (
        possible * k * word_bytes <= LIST_BYTES
        and possible * k * MIN_OUTPUT_FOR_A_LONGER_LIST <= wanted
        and pow(k, n - 2 * (length + 1)) >= MIN_REUSE
    ):
        length += 1
        possible *= k
    return length


cdef inline size_t number_of(const uint16_t* ending, int length, size_t k) noexcept nogil:
    cdef size_t number = 0
    cdef int i
    for i in range(length):
        number = number * k + ending[i]
    return number


cdef void list_endings(
    Endings* endings, const uint16_t* head, int n, size_t k, const letter_t* letters
) noexcept nogil:
    """List the endings each of whose suffixes is greater than the start of the word, `head`.

    The loop visits, in order, the endings with no suffix smaller than the start of the word. To
    reach the next, it raises the last symbol that can be raised, and fills the rest from `head`.
    Such a rest only equals the start of the word, so an ending is listed if it has none.
    Every visited ending gets an entry in `first_above`, and no other is ever looked up.
    """
    cdef uint16_t ending[MAX_ENDING]
    cdef int i, raised = -1, length = endings.length
    cdef letter_t* blank = <letter_t*>endings.words + n - length
    cdef size_t count = 0
    while True:
        for i in range(raised + 1, length):
            ending[i] = head[i - raised - 1]
        if raised == length - 1:
            for i in range(length):
                blank[count * n + i] = letters[ending[i]]
            count += 1
        endings.first_above[number_of(ending, length, k)] = count
        raised = last_below(ending, length, k - 1)
        if raised < 0:
            endings.count = count
            return
        ending[raised] += 1


cdef inline int last_below(const uint16_t* word, int length, uint16_t top) noexcept nogil:
    """The last place that can still be raised, or -1."""
    length -= 1
    while length >= 0 and word[length] == top:
        length -= 1
    return length


cdef inline void write_words(
    Sink* sink, const Endings* endings, size_t first, const void* stems
) noexcept nogil:
    """Write the listed words from the `first` on, with their stems filled in."""
    cdef const char* words = endings.words + first * endings.word_bytes
    cdef size_t part, size = (endings.count - first) * endings.word_bytes
    while size:
        part = min(size, endings.burst)
        merge(endings.level, sink.cursor, words, part, <const char*>stems, endings.stride)
        advance(sink, part)
        words += part
        size -= part


cdef void write_factors(
    Sink* sink, Endings* endings, uint16_t* word, int n, int skip, size_t k, const letter_t* letters
) noexcept nogil:
    cdef int i, raised = 0, period = period_of(word, n), stem = n - endings.length
    cdef size_t number, copy, copies = endings.stride // endings.word_bytes
    cdef letter_t letter
    cdef letter_t stems[MAX_N + LANE]  # as many blank-ended copies as fill a lane
    memset(stems, 0, sizeof(stems))

    while raised >= 0 and not is_full(sink):
        # The word is the stem continued periodically, or at first the necklace to start from.
        if n % period == 0:
            for i in range(skip, period):
                (<letter_t*>sink.cursor)[i - skip] = letters[word[i]]
            advance(sink, (period - skip) * sizeof(letter_t))
            skip = 0

        if endings.length:
            if raised < endings.length:
                list_endings(endings, word, n, k, letters)
            for i in range(raised, stem):
                letter = letters[word[i]]
                for copy in range(copies):
                    stems[copy * n + i] = letter
            number = number_of(word + stem, endings.length, k)
            write_words(sink, endings, endings.first_above[number], stems)

        raised = last_below(word, stem, k - 1)
        if raised >= 0:
            word[raised] += 1
            period = raised + 1
            extend(word, period, period, n)


def generate(letter_t[::1] out, const letter_t[::1] letters, necklace, int skip, bint streaming):
    """Fill `out` from `skip` symbols into a necklace's factor. It must not reach past the end."""
    cdef uint16_t word[MAX_N]
    cdef int i, n = len(necklace)
    cdef size_t k = letters.shape[0], word_bytes = n * sizeof(letter_t), possible = 1
    cdef Endings endings
    cdef Sink sink
    endings.level, endings.count, endings.word_bytes = simd.level(), 0, word_bytes
    endings.stride = max(word_bytes, LANE // word_bytes * word_bytes)
    endings.burst = BURST // endings.stride * endings.stride
    for i in range(n):
        word[i] = necklace[i]
    open_sink(&sink, &out[0], out.shape[0] * sizeof(letter_t), endings.level, streaming)
    endings.length = ending_length(k, n, word_bytes, out.shape[0])
    for _ in range(endings.length):
        possible *= k
    endings.words = <char*>calloc(possible * word_bytes + 2 * LANE, 1)
    endings.first_above = <uint32_t*>calloc(possible, sizeof(uint32_t))
    try:
        if endings.words == NULL or endings.first_above == NULL:
            raise MemoryError
        with nogil:
            write_factors(&sink, &endings, word, n, skip, k, &letters[0])
            close_sink(&sink)
    finally:
        free(endings.words)
        free(endings.first_above)


def next_lyndon_words(uint16_t[::1] word, uint16_t top, uint16_t[:, ::1] out):
    """Step the prenecklace `word` on, listing the Lyndon words passed; return their count."""
    cdef int raised, n = word.shape[0]
    cdef Py_ssize_t count = 0
    with nogil:
        while count < out.shape[0]:
            raised = last_below(&word[0], n, top)
            if raised < 0:
                break
            word[raised] += 1
            extend(&word[0], raised + 1, raised + 1, n)
            if raised == n - 1:
                memcpy(&out[count, 0], &word[0], n * sizeof(uint16_t))
                count += 1
    return count
