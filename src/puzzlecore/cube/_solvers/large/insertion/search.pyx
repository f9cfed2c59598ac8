"""Solve one target by inserting algs into the solution so far: a beam search.

An alg moves a few of the target's pieces, and can go at any *insertion point* between two same-axis
blocks (blocks.pxd). Other pieces lie under it at each point, and other turns cancel with its ends.
So somewhere it solves several pieces for few moves. A *beam state* is the solution with some
insertions, and its *distance* says how far it leaves the target from solved (cells.pxd).

1. `expand` a state: walk along its insertion points, and try the algs that suit each (algs.py).
2. `try_alg` scores one, and puts it to the beam as a *candidate* (beam.pxd).
3. `run` takes the distances from the largest down, writes out the candidates that are left at each,
   and expands them in turn. The shortest at distance 0 is the answer.

Every insertion must lower the distance: the order of step 3 and the room that is allocated both
rest on that. The rules that only save time are in heuristics.pxd, and the figures in ../tuning.py.
"""

cimport cython
from cpython.exc cimport PyErr_CheckSignals
from libc.stdint cimport int8_t, int32_t, uint8_t, uint32_t, uint64_t
from libc.string cimport memcpy

import numpy as np

cimport puzzlecore.cube._solvers.large.insertion.heuristics as heuristics
from puzzlecore.cube._solvers.large.insertion.beam cimport (
    Beam, BeamState, Candidate, Score, admit, clear, dominate, would_admit
)
from puzzlecore.cube._solvers.large.insertion.blocks cimport (
    FOREIGN, Block, append, block_of, moves_added, project, restore, take_turn, turns_in,
    window_start,
)
from puzzlecore.cube._solvers.large.insertion.cells cimport (
    DISTANCES, ORBIT, Cells, advance, centres_gained, displaced, moved, rewind, wing_distance,
    wing_distance_after,
)
from puzzlecore.cube._solvers.large.insertion.library cimport (
    AFTER_TURN, ANYWHERE, AT_THE_END, BEFORE_TURN, BUCKETS, MAX_ALG_LENGTH, MAX_CELLS,
    Alg, Effect, Library,
)
from puzzlecore.cube._solvers.large.memory cimport allocate


cdef enum:
    MOST_ADDED = DISTANCES * MAX_ALG_LENGTH  # turns, as each insertion lowers the distance


def solve_target(
    turns,
    Library library,
    const int32_t[::1] layers,
    const uint8_t[::1] homes,
    Py_ssize_t window,
    int width,
    int slack,
):
    """Return packed `turns` with insertions that solve a target.

    `homes` are those of the pieces that `turns` leave in its cells. `layers` are the real ones for
    which the miniature's stand, and algs go among the last `window` turns of them.
    """
    cdef int8_t[::1] small_layers = np.full(layers[layers.shape[0] - 1] + 1, FOREIGN, np.int8)
    cdef Py_ssize_t i, start, count
    for i in range(layers.shape[0]):
        small_layers[layers[i]] = i
    start = window_start(turns, small_layers, window)
    cdef const uint32_t[::1] old = turns[start:]

    memory = []
    cdef Block* blocks = <Block*>allocate(memory, (old.shape[0] + 1) * sizeof(Block))
    count = project(old, small_layers, blocks)
    cdef InsertionSearch search = InsertionSearch(library, width, slack, count + MOST_ADDED)
    cdef const BeamState* best = search.run(search.first_state(blocks, count, &homes[0]))

    longer = np.empty(len(turns) + MOST_ADDED, np.uint32)
    longer[:start] = turns[:start]
    count = restore(best.blocks, best.block_count, old, small_layers, layers, longer[start:])
    return longer[: start + count]


@cython.final
cdef class InsertionSearch:
    cdef Library library
    cdef uint8_t homes[MAX_CELLS]  # by piece
    cdef Cells cells  # at the insertion point in hand
    cdef Beam beam
    cdef BeamState* free_states
    cdef Block* free_blocks
    cdef list memory

    def __init__(self, Library library, int width, int slack, Py_ssize_t most_blocks):
        cdef Py_ssize_t states = width * DISTANCES + 1
        self.library, self.memory = library, []
        self.free_states = <BeamState*>allocate(self.memory, states * sizeof(BeamState))
        self.free_blocks = <Block*>allocate(self.memory, states * most_blocks * sizeof(Block))
        cdef Candidate* room = <Candidate*>allocate(self.memory, states * sizeof(Candidate))
        clear(&self.beam, width, slack, room)

    cdef const BeamState* run(self, const BeamState* first) except NULL:
        cdef const Candidate* candidate
        cdef int distance, i
        self.expand(first)
        for distance in range(DISTANCES - 1, 0, -1):
            if not self.beam.counts[distance]:
                continue
            PyErr_CheckSignals()
            with nogil:
                for i in range(self.beam.counts[distance]):
                    candidate = &self.beam.candidates[distance][i]
                    if candidate.score.length < self.beam.dominated_at[distance]:
                        self.expand(self.written_out(candidate))
        if not self.beam.counts[0]:
            raise AssertionError("no insertion that the heuristics allow lowers the distance")
        return self.written_out(self.beam.candidates[0])

    cdef void expand(self, const BeamState* state) noexcept nogil:
        """Try each tier of algs, the cheapest first, at each point until it is not worth it."""
        cdef int tier, point
        for tier in range(self.library.tiers):
            rewind(&self.cells, self.library, self.homes, state.ends)
            for point in range(state.block_count + 1):
                if not heuristics.is_worth_trying(&self.beam, self.library, tier, state.score):
                    break
                if point:
                    advance(&self.cells, self.library, state.blocks[point - 1])
                self.try_point(state, point, tier * BUCKETS)

    cdef inline void try_point(self, const BeamState* state, int point, int base) noexcept nogil:
        """Try the buckets that suit an insertion point, of the tier whose first is `base`."""
        if point:
            self.try_beside(state, point, base + AFTER_TURN, state.blocks[point - 1])
        if point == 0 or state.blocks[point - 1].amounts:  # or else the cells are as they were
            self.try_bucket(state, point, base + ANYWHERE)
        if point < state.block_count:
            self.try_beside(state, point, base + BEFORE_TURN, state.blocks[point])
        else:
            self.try_bucket(state, point, base + AT_THE_END)

    cdef inline void try_beside(
        self, const BeamState* state, int point, int base, Block block
    ) noexcept nogil:
        """A block's turns commute, so any of them can be the one next to the alg."""
        while block.amounts:
            self.try_bucket(state, point, base + take_turn(&block))

    cdef inline void try_bucket(self, const BeamState* state, int point, int bucket) noexcept nogil:
        cdef const uint64_t* moved_by_alg = self.library.moved_by_alg
        cdef uint64_t protected = heuristics.protected_cells(&self.cells, state.score.distance)
        cdef int i
        for i in range(self.library.bucket_starts[bucket], self.library.bucket_starts[bucket + 1]):
            if not heuristics.disturbs_too_many(moved_by_alg[i], protected):
                self.try_alg(state, point, &self.library.algs[i])

    cdef inline void try_alg(
        self, const BeamState* state, int point, const Alg* alg
    ) noexcept nogil:
        """Score an insertion a part at a time, since nearly all fail at the first."""
        cdef int distance = state.score.distance, length
        if not self.library.is_wings:
            distance -= centres_gained(&self.cells, &alg.effect)
        elif heuristics.joins_cycles(&self.cells, &alg.effect, distance):
            return
        else:
            distance = wing_distance_after(&self.cells, &alg.effect)
        if distance >= state.score.distance:
            return
        length = state.score.length
        length += moves_added(state.blocks, state.block_count, point, alg.turns, alg.length)
        if would_admit(&self.beam, length, distance):
            self.add_candidate(state, point, alg, length, distance)

    cdef void add_candidate(
        self, const BeamState* state, int point, const Alg* alg, int length, int distance
    ) noexcept nogil:
        cdef uint64_t zobrist = state.score.zobrist + zobrist_change(&self.cells, &alg.effect)
        cdef Candidate new = Candidate(state, alg, point, Score(length, distance, zobrist))
        if admit(&self.beam, new):
            dominate(&self.beam, new.score, heuristics.dominance_step(self.library, distance))

    cdef const BeamState* written_out(self, const Candidate* candidate) noexcept nogil:
        """Make the beam state that a candidate stands for."""
        cdef const BeamState* parent = candidate.parent
        cdef const Effect* effect = &candidate.alg.effect
        cdef BeamState* state = self.new_state()
        cdef int i
        state[0] = parent[0]
        state.score = candidate.score
        rewind(&self.cells, self.library, self.homes, parent.ends)
        for i in range(candidate.point):
            advance(&self.cells, self.library, parent.blocks[i])
        for i in range(effect.moved):
            state.ends[moved(&self.cells, effect, i).piece] = displaced(&self.cells, effect, i).end
        state.blocks, state.block_count = self.free_blocks, splice(candidate, self.free_blocks)
        self.free_blocks += state.block_count
        return state

    cdef const BeamState* first_state(
        self, const Block* blocks, Py_ssize_t count, const uint8_t* homes
    ) noexcept nogil:
        """Follow the pieces to the end of the solution, where their `homes` are known."""
        cdef BeamState* state = self.new_state()
        cdef Py_ssize_t i
        cdef int cell, piece
        state.blocks, state.block_count = blocks, count
        state.score = Score(0, 0, 0)
        for cell in range(self.library.cells):
            self.cells.at[cell].piece = cell
        for i in range(count):
            advance(&self.cells, self.library, blocks[i])
            state.score.length += turns_in(blocks[i].amounts)
        for cell in range(self.library.cells):
            piece = self.cells.at[cell].piece
            self.homes[piece] = homes[cell]
            state.ends[piece] = cell if self.library.is_wings else face_of(cell)
            state.score.distance += self.homes[piece] != state.ends[piece]
        if self.library.is_wings:
            state.score.distance = wing_distance(homes)
            if state.score.distance % 2:
                state.score.distance = heuristics.PARITY
        return state

    cdef inline BeamState* new_state(self) noexcept nogil:
        self.free_states += 1
        return self.free_states - 1


cdef inline int face_of(int cell) noexcept nogil:
    return cell % ORBIT // 4


cdef inline Py_ssize_t splice(const Candidate* candidate, Block* blocks) noexcept nogil:
    """Write a candidate's blocks, with whatever cancels taken out. Returns how many."""
    cdef const BeamState* parent = candidate.parent
    cdef Py_ssize_t i, count = candidate.point
    memcpy(blocks, parent.blocks, count * sizeof(Block))
    for i in range(candidate.alg.length):
        count = append(blocks, count, block_of(candidate.alg.turns[i]))
    for i in range(candidate.point, parent.block_count):
        count = append(blocks, count, parent.blocks[i])
    return count


cdef inline uint64_t zobrist_change(const Cells* cells, const Effect* effect) noexcept nogil:
    cdef uint64_t change = 0
    cdef int i, piece
    for i in range(effect.moved):
        piece = moved(cells, effect, i).piece
        change += zobrist_key(piece, displaced(cells, effect, i).end)
        change -= zobrist_key(piece, moved(cells, effect, i).end)
    return change


cdef inline uint64_t zobrist_key(int piece, int end) noexcept nogil:
    """Scatter a pair over 64 bits, so that sums of different pairs differ."""
    cdef uint64_t bits = (piece * MAX_CELLS + end + 1) * 0x9E3779B97F4A7C15ULL
    return (bits ^ bits >> 32) * bits
