"""Apply permutation tables to batches of byte states. The shuffles are in gathers.h."""

from cpython.buffer cimport PyBUF_STRIDED_RO, PyBuffer_Release, PyObject_GetBuffer
from libc.stdint cimport int32_t, uint8_t, uint32_t
from libc.stdlib cimport free, malloc
from libc.string cimport memcpy

cimport puzzlecore._native.simd as simd
from puzzlecore._native.simd cimport SIMD_AVX2, SIMD_AVX512, SIMD_PORTABLE, static_require
from puzzlecore._native.sink cimport SINK_ROOM, Sink, advance, close_sink, open_sink

from puzzlecore.cube._engine.batch import plans


cdef extern from "Python.h":
    const bint PY_LITTLE_ENDIAN


cdef extern from "cube/_engine/batch/gathers.h" nogil:
    enum:
        GATHER_OVERRUN
        SMALL_STATE

    ctypedef struct Plan:
        int level
        size_t size, vectors, depth, shuffles
        const uint32_t* tables
        const uint32_t* windows
        const uint8_t* controls
        const uint32_t* targets
        const int32_t* depths

    ctypedef struct Moves:
        const uint8_t* at
        Py_ssize_t stride
        bint are_bytes
        uint32_t limit
        bint are_in_range

    void gather_states(const Plan*, const uint8_t*, Moves*, uint8_t*, size_t)
    void gather_chain(int, uint8_t*, const uint8_t*, const uint32_t*, size_t)


cdef enum:
    # States go through in groups that fit the sink's room. Larger ones get no vector plan:
    # by then, few of the stickers in one vector come from the same window.
    GROUP_BYTES = SINK_ROOM - GATHER_OVERRUN
    # A vector's bytes, and how many of the state's bytes one shuffle can choose among.
    AVX2_WIDTH = 32
    AVX2_REACH = 16
    AVX512_WIDTH = 64


# A state's last vector is written whole, and a small state fits one group.
static_require(AVX512_WIDTH <= <int>GATHER_OVERRUN)
static_require(<int>SMALL_STATE <= GROUP_BYTES)

CHAIN_BYTES = SMALL_STATE


cdef class Gatherer:
    """Some tables of one order of cube, prepared for one instruction set."""

    cdef Plan plan
    cdef uint32_t count  # of the tables
    cdef object arrays  # keeps alive what the plan points into

    def __init__(self, tables, int level):
        cdef const uint32_t[:, ::1] rows = tables
        self.arrays = [tables]
        self.plan.tables, self.count, self.plan.size = &rows[0, 0], rows.shape[0], rows.shape[1]
        self.plan.level = level if AVX2_REACH <= self.plan.size <= GROUP_BYTES else SIMD_PORTABLE
        is_small = self.plan.size <= SMALL_STATE
        if self.plan.level == SIMD_AVX512:
            reach = min(self.plan.size, <size_t>AVX512_WIDTH)
            self.use_shuffles(plans.shuffles(tables, AVX512_WIDTH, reach, is_small))
        elif self.plan.level == SIMD_AVX2 and is_small:
            self.use_shuffles(plans.shuffles(tables, AVX2_WIDTH, AVX2_REACH, is_small))
        elif self.plan.level == SIMD_AVX2:
            self.use_patches(plans.patches(tables, AVX2_WIDTH, AVX2_REACH))

    cdef use_shuffles(self, shuffles):
        cdef const uint32_t[:, :, ::1] windows = shuffles.windows
        cdef const uint8_t[:, :, :, ::1] controls = shuffles.controls
        self.arrays.append(shuffles)
        self.plan.vectors, self.plan.depth = windows.shape[1], windows.shape[2]
        self.plan.windows, self.plan.controls = &windows[0, 0, 0], &controls[0, 0, 0, 0]

    cdef use_patches(self, patches):
        cdef const uint32_t[:, ::1] targets = patches.targets, windows = patches.windows
        cdef const int32_t[::1] depths = patches.depths
        cdef const uint8_t[:, :, ::1] controls = patches.controls
        self.arrays.append(patches)
        self.plan.vectors, self.plan.shuffles = targets.shape[1], windows.shape[1]
        self.plan.targets, self.plan.depths = &targets[0, 0], &depths[0]
        self.plan.windows, self.plan.controls = &windows[0, 0], &controls[0, 0, 0]

    def apply(self, const uint8_t[:, ::1] states, moves, uint8_t[:, ::1] out, bint streaming):
        """Give each state its row of moves, one or more. `out` is `states`, or apart from it.

        `moves` are aligned integers of 1, 4 or 8 bytes. Returns false if one was out of range,
        which leaves `out` meaningless.
        """
        cdef Py_buffer indices
        PyObject_GetBuffer(moves, &indices, PyBUF_STRIDED_RO)
        try:
            return self.apply_indices(states, &indices, out, streaming)
        finally:
            PyBuffer_Release(&indices)

    cdef bint apply_indices(
        self,
        const uint8_t[:, ::1] states,
        const Py_buffer* indices,
        uint8_t[:, ::1] out,
        bint streaming,
    ) except -1:
        cdef size_t size = self.plan.size, count = states.shape[0]
        cdef size_t group = max(<size_t>1, GROUP_BYTES // size)
        cdef size_t room = group * size + GATHER_OVERRUN
        cdef Py_ssize_t first = 0, step, steps = indices.shape[1]
        # Of an index of eight bytes, only the four low ones are read.
        cdef const uint8_t* low_bytes = <const uint8_t*>indices.buf
        if indices.itemsize == 8 and not PY_LITTLE_ENDIAN:
            low_bytes += 4
        cdef bint are_bytes = indices.itemsize == 1
        cdef Moves moves = Moves(low_bytes, indices.strides[0], are_bytes, self.count, True)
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
            while first < states.shape[0]:
                group = min(group, count - first)
                before = &states[first, 0]
                for step in range(steps):
                    moves.at = low_bytes + first * moves.stride + step * indices.strides[1]
                    after = scratch + room * (step & 1)
                    if direct and step == steps - 1:
                        after = <uint8_t*>sink.cursor
                    gather_states(&self.plan, before, &moves, after, group)
                    before = after
                if direct:
                    advance(&sink, group * size)
                else:
                    memcpy(&out[first, 0], before, group * size)
                first += group
            if direct:
                close_sink(&sink)
            free(scratch)
        return moves.are_in_range


def chain(uint8_t[::1] state, const uint8_t[:, ::1] tables, const uint32_t[::1] tokens):
    """Apply ``tables[token]`` for each token to a state; both are padded to CHAIN_BYTES."""
    if tokens.shape[0]:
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
