# The beam: for each distance, the shortest few candidates.
#
# A candidate is also *dominated*, and dropped, if it is `slack` moves longer than a nearer one.

from libc.stdint cimport uint8_t, uint64_t

from puzzlecore.cube._solvers.large.insertion.blocks cimport Block
from puzzlecore.cube._solvers.large.insertion.cells cimport DISTANCES
from puzzlecore.cube._solvers.large.insertion.library cimport MAX_CELLS, Alg


cdef enum:
    UNLIMITED = 1 << 30


cdef struct Score:
    int length, distance
    uint64_t zobrist  # a hash of the pieces' ends. Of two with the same, the shorter is kept.


# The solution with some insertions.
cdef struct BeamState:
    const Block* blocks
    Py_ssize_t block_count
    Score score
    uint8_t ends[MAX_CELLS]  # by piece


# A beam state that is not written out yet, and may never be: `alg` before block `point`.
cdef struct Candidate:
    const BeamState* parent
    const Alg* alg
    int point
    Score score


cdef struct Beam:
    int width, slack
    Candidate* candidates[DISTANCES]  # room for `width` of each distance, the shortest first
    int counts[DISTANCES]
    int limits[DISTANCES]  # the length that a new candidate has to be under
    int dominated_at[DISTANCES]  # the length from which one that was kept is no longer expanded


cdef inline void clear(Beam* beam, int width, int slack, Candidate* room) noexcept nogil:
    cdef int distance
    beam.width, beam.slack = width, slack
    for distance in range(DISTANCES):
        beam.candidates[distance], beam.counts[distance] = room + distance * width, 0
        beam.limits[distance] = beam.dominated_at[distance] = UNLIMITED


cdef inline bint would_admit(const Beam* beam, int length, int distance) noexcept nogil:
    return length < beam.limits[distance]


cdef inline bint admit(Beam* beam, Candidate new) noexcept nogil:
    """Keep one that `would_admit` passed, in place of its duplicate or else of the longest.

    Returns false if its duplicate is as short.
    """
    cdef int distance = new.score.distance, place = 0, count = beam.counts[distance]
    cdef Candidate* kept = beam.candidates[distance]
    while place < count and kept[place].score.zobrist != new.score.zobrist:
        place += 1
    if place < count and kept[place].score.length <= new.score.length:
        return False
    if place == beam.width:
        place -= 1
    elif place == count:
        beam.counts[distance] += 1
    while place and kept[place - 1].score.length > new.score.length:
        kept[place] = kept[place - 1]
        place -= 1
    kept[place] = new

    if distance == 0:  # only the best solution matters
        beam.limits[0] = new.score.length
    elif beam.counts[distance] == beam.width:
        beam.limits[distance] = min(beam.limits[distance], kept[beam.width - 1].score.length)
    return True


cdef inline void dominate(Beam* beam, Score score, int step) noexcept nogil:
    """Rule out what is much longer than `score`, at every `step`-th distance beyond it."""
    cdef int distance = score.distance + step
    while distance < DISTANCES:
        beam.dominated_at[distance] = min(beam.dominated_at[distance], score.length + beam.slack)
        beam.limits[distance] = min(beam.limits[distance], beam.dominated_at[distance])
        distance += step
