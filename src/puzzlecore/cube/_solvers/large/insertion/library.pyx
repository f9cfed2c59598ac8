"""Lay out the algs that algs.py lists, as library.pxd describes."""

cimport cython
from libc.stdint cimport uint8_t, uint64_t

from puzzlecore.cube._solvers.large.memory cimport allocate
from puzzlecore.cube._solvers.large.turns cimport quarters_of


cdef Effect effect_of(const uint8_t[::1] table) except *:
    cdef Effect effect
    cdef int i
    effect.moved = 0
    for i in range(MAX_MOVED):
        effect.sources[i] = effect.destinations[i] = MAX_CELLS
    for i in range(table.shape[0]):
        if table[i] != i:
            assert effect.moved < MAX_MOVED
            effect.sources[effect.moved], effect.destinations[effect.moved] = table[i], i
            effect.moved += 1
    return effect


cdef uint64_t cells_of(Effect effect) noexcept:
    cdef uint64_t cells = 0
    cdef int i
    for i in range(effect.moved):
        cells |= 1ULL << effect.sources[i]
    return cells


@cython.final
cdef class Library:
    """`algs` are padded rows of packed turns, in order of bucket, and `tables` are of their cells.

    `turn_tables` is indexed by packed turns. `estimates` has a row for each tier.
    """

    def __init__(
        self,
        bint is_wings,
        const uint8_t[:, ::1] turn_tables,
        const uint8_t[:, ::1] algs,
        const uint8_t[:, ::1] tables,
        bucket_starts,
        estimates,
    ):
        cdef Py_ssize_t i, j
        cdef Alg* alg
        assert turn_tables.shape[0] <= TURNS and algs.shape[1] == MAX_ALG_LENGTH
        self.is_wings, self.cells, self.tiers = is_wings, tables.shape[1], len(estimates)
        self.bucket_starts, self.memory = bucket_starts, []
        self.costs, self.gains = estimates.T.copy()
        for i in range(turn_tables.shape[0]):
            self.turns[i] = effect_of(turn_tables[i])
            self.moved_by_turn[i] = cells_of(self.turns[i])
        self.algs = <Alg*>allocate(self.memory, algs.shape[0] * sizeof(Alg))
        self.moved_by_alg = <uint64_t*>allocate(self.memory, algs.shape[0] * sizeof(uint64_t))
        for i in range(algs.shape[0]):
            alg = &self.algs[i]
            alg.effect, alg.length = effect_of(tables[i]), 0
            self.moved_by_alg[i] = cells_of(alg.effect)
            for j in range(MAX_ALG_LENGTH):
                if quarters_of(algs[i, j]):
                    alg.turns[alg.length] = algs[i, j]
                    alg.length += 1
