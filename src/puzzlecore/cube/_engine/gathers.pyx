"""Apply permutation tables to batches of byte states. The shuffles are in gathers.h."""

from libc.stdint cimport uint8_t, uint32_t, uint64_t
from libc.stdlib cimport free, malloc
from libc.string cimport memcpy

import numpy as np

from puzzlecore._native cimport simd
from puzzlecore._native.simd cimport SIMD_AVX2, SIMD_AVX512, SIMD_PORTABLE, static_require
from puzzlecore._native.sink cimport SINK_ROOM, Sink, advance, close_sink, open_sink


cdef extern from "cube/_engine/gathers.h" nogil:
    enum:
        GATHER_OVERRUN
        SMALL_STATE

    ctypedef struct Plan:
        int level
        size_t size, vectors, depth
        const uint32_t* tables
        const uint32_t* windows
        const uint8_t* controls

    void gather_states(const Plan*, const uint8_t*, const uint32_t*, uint8_t*, size_t)
    void gather_chain(int, uint8_t*, const uint8_t*, const uint32_t*, size_t)


# Move indices are read in the caller's own width, as unsigned.
ctypedef fused index_t:
    uint8_t
    uint32_t
    uint64_t


cdef enum:
    NOTHING = 0x80  # as a shuffle control
    # States go through in groups that fit the sink's room. Larger ones get no vector plan:
    # by then, few of the stickers in one vector come from the same window.
    GROUP_BYTES = SINK_ROOM - GATHER_OVERRUN
    MAX_GROUP = 64
    # A vector's bytes, and how many of the state's bytes one shuffle can choose among.
    AVX2_WIDTH = 32
    AVX2_REACH = 16
    AVX512_WIDTH = 64


# A state's last vector is written whole, and a small state fits one group.
static_require(AVX512_WIDTH <= <int>GATHER_OVERRUN)
static_require(<int>SMALL_STATE <= GROUP_BYTES)

CHAIN_BYTES = SMALL_STATE


cdef size_t cover(
    const uint32_t* wanted, size_t count, size_t size, size_t reach, uint32_t* windows
) noexcept:
    """Choose the fewest windows that hold all the wanted stickers, and return their number."""
    cdef size_t i, lowest, covered = 0, depth = 0
    while True:
        lowest = size
        for i in range(count):
            if covered <= wanted[i] < lowest:
                lowest = wanted[i]
        if lowest == size:
            return depth
        windows[depth] = min(lowest, size - reach)
        covered = windows[depth] + reach
        depth += 1


cdef class Gatherer:
    """Some tables, prepared for one instruction set."""

    cdef Plan plan
    cdef uint32_t last_move
    cdef object arrays  # keeps alive what the plan points into

    def __init__(self, const uint32_t[:, ::1] tables, int level):
        self.arrays = [tables]
        self.plan.tables, self.plan.size = &tables[0, 0], tables.shape[1]
        self.last_move = tables.shape[0] - 1
        self.plan.level = level if AVX2_REACH <= self.plan.size <= GROUP_BYTES else SIMD_PORTABLE
        if self.plan.level == SIMD_AVX2:
            self.plan_shuffles(tables, AVX2_WIDTH, AVX2_REACH)
        elif self.plan.level == SIMD_AVX512:
            self.plan_shuffles(tables, AVX512_WIDTH, min(<size_t>AVX512_WIDTH, self.plan.size))

    cdef plan_shuffles(self, const uint32_t[:, ::1] tables, size_t width, size_t reach):
        cdef size_t t, v, i, d, wanted, count = tables.shape[0], size = self.plan.size
        cdef size_t vectors = (size + width - 1) // width, depth = 0
        cdef uint32_t[:, :, ::1] windows = np.zeros((count, vectors, width), np.uint32)
        for t in range(count):
            for v in range(vectors):
                # A small state is covered whole, which gives all its moves the same windows.
                i = 0 if size <= SMALL_STATE else v * width
                wanted = size if size <= SMALL_STATE else min(width, size - i)
                d = cover(&tables[t, i], wanted, size, reach, &windows[t, v, 0])
                depth = max(depth, d)
        # Every vector gets the same depth, so that the loop's branches do not depend on the move.
        windows = windows[:, :, :depth].copy()

        cdef uint8_t[:, :, :, ::1] controls = np.full(
            (count, vectors, depth, width), NOTHING, np.uint8
        )
        for t in range(count):
            for i in range(size):
                v, d = i // width, 0
                while tables[t, i] - windows[t, v, d] >= reach:
                    d += 1
                controls[t, v, d, i % width] = tables[t, i] - windows[t, v, d]

        self.arrays += [windows, controls]
        self.plan.vectors, self.plan.depth = vectors, depth
        self.plan.windows, self.plan.controls = &windows[0, 0, 0], &controls[0, 0, 0, 0]

    def apply(
        self,
        const uint8_t[:, ::1] states,
        const index_t[:, :] moves,
        uint8_t[:, ::1] out,
        bint streaming,
    ):
        """Give each state its row of moves, one or more. `out` is `states`, or apart from it.

        Another thread may change `moves` after they were checked, so each is read once, and
        checked again. Returns false if one was out of range, which leaves `out` meaningless.
        """
        cdef size_t size = self.plan.size, count = states.shape[0], steps = moves.shape[1]
        cdef size_t group = max(<size_t>1, min(<size_t>MAX_GROUP, GROUP_BYTES // size))
        cdef size_t room = group * size + GATHER_OVERRUN
        cdef size_t first = 0, step, i
        cdef uint32_t chosen[MAX_GROUP]
        cdef uint32_t move, last_move = self.last_move
        cdef bint in_range = True
        cdef const uint8_t* before
        cdef uint8_t* after
        # Writing straight to the sink would overrun states that have yet to be read.
        cdef bint direct = size <= GROUP_BYTES and &states[0, 0] != &out[0, 0]
        cdef Sink sink
        open_sink(&sink, &out[0, 0], count * size, simd.level(), streaming)
        cdef uint8_t* scratch = <uint8_t*>malloc(2 * room)
        if scratch == NULL:
            raise MemoryError
        with nogil:
            while first < count:
                group = min(group, count - first)
                before = &states[first, 0]
                for step in range(steps):
                    for i in range(group):
                        move = <uint32_t>moves[first + i, step]
                        if move > last_move:
                            move, in_range = 0, False
                        chosen[i] = move
                    after = scratch + room * (step & 1)
                    if direct and step == steps - 1:
                        after = <uint8_t*>sink.cursor
                    gather_states(&self.plan, before, chosen, after, group)
                    before = after
                if direct:
                    advance(&sink, group * size)
                else:
                    memcpy(&out[first, 0], before, group * size)
                first += group
            if direct:
                close_sink(&sink)
            free(scratch)
        return in_range


def chain(uint8_t[::1] state, const uint8_t[:, ::1] tables, const uint32_t[::1] tokens):
    """Apply ``tables[token]`` for each token to a state; both are padded to CHAIN_BYTES."""
    gather_chain(simd.level(), &state[0], &tables[0, 0], &tokens[0], tokens.shape[0])


cdef api bint gather_checked(
    const uint8_t* before, const uint32_t* table, uint8_t* after, size_t size
) noexcept nogil:
    """For puzzlecore.jit. Users' cached code links to it: never change the signature.

    Returns false, with nothing written, if the table points outside the state.
    """
    cdef size_t i
    cdef uint32_t index, highest = 0
    for i in range(size):
        highest = max(highest, table[i])
    if size and highest >= size:
        return False
    for i in range(size):
        index = table[i]
        if index >= size:  # another thread has changed the table since
            return False
        after[i] = before[index]
    return True
