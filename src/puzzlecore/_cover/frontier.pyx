"""Dynamic programming over the steps of a tree decomposition.

Once a subtree's cells are dealt with, all that matters is which cells of its bag are covered. That
is a *state*, and a *table* holds those that can be reached, each with a value. A step *joins* the
tables of its cell's children, by pairing states that have no cell in common. Then a state that has
the cell passes on, and one that lacks it branches over the cell's placements.

The value is the least cost of reaching the state, or the number of ways, or its logarithm. Except
when counting, a state keeps one way back: the cheapest, or one drawn in proportion to its number.
"""

cimport cython
from libc.math cimport INFINITY, NAN, exp, fabs, log1p
from libc.stdint cimport int32_t, uint8_t, uint32_t, uint64_t
from libc.stdlib cimport free
from libc.string cimport memset

import numpy as np

from puzzlecore._cover.decomposition cimport Decomposition, Move, Step
from puzzlecore._cover.naturals cimport add_product
from puzzlecore._native.support cimport Buffer, Vector, append, check_signals, hashed, reserve


cdef enum Semiring:
    COST
    NUMBER
    LOG_NUMBER

cdef enum:  # how a run ends
    SOLVED
    NO_COVER
    OVER_BUDGET

cdef enum:
    NONE = -1
    SIGNAL_INTERVAL = 1 << 22  # units of work
    FEWEST_SLOTS = 16


cdef struct Table:
    Buffer states, values
    Py_ssize_t length
    Py_ssize_t first_origin
    Py_ssize_t limbs, pitch  # of numbers: how many limbs are in use, and how many each one has
    Py_ssize_t first_step  # of its subtree


cdef struct Origin:
    # Where a state came from: after a join, two states; otherwise one, and a placement or NONE.
    int32_t state
    int32_t other  # a second state is stored as ``joined(state)``


cdef inline int32_t joined(int32_t state) noexcept nogil:
    return -2 - state  # which is its own inverse


cdef struct Filling:
    # What the inner loops need of the table that is being made, by value so as to be in registers.
    uint64_t* states
    void* values
    Origin* origins
    int32_t* slots  # an open-addressed index of the states
    int shift
    int32_t length


@cython.final
cdef class Frontier:
    """Runs the components of a decomposition, in about `memory` bytes at most.

    A *budget* is the work after which a component is given up: a unit for each state looked at.
    """

    cdef Decomposition plan
    cdef double memory
    cdef Semiring semiring
    cdef Buffer stack, slots, origins
    cdef Py_ssize_t depth, deepest, origin_count
    cdef uint64_t draws
    cdef double work_limit, next_signal_check
    cdef readonly double work
    cdef Py_ssize_t obstacle_start, obstacle_stop  # steps

    def __init__(self, Decomposition plan, double memory):
        self.plan, self.memory = plan, memory

    def __dealloc__(self):
        for depth in range(self.deepest):
            free(self.table(depth).states.start)
            free(self.table(depth).values.start)
        free(self.stack.start)
        free(self.slots.start)
        free(self.origins.start)

    def cheapest(self, const double[::1] costs, const double[::1] budgets):
        """Lay placements so that the `costs` of the cells left open add up to the least.

        Return the placements, and the total of each component: infinite if it has no cover, and NaN
        if it was given up.
        """
        self.semiring = COST
        return self.choose(costs, budgets)

    def sample(self, uint64_t seed, const double[::1] budgets):
        """Do as `cheapest`, but draw exact covers uniformly. Totals are logarithms of counts."""
        self.semiring, self.draws = LOG_NUMBER, seed
        return self.choose(np.full(len(self.plan.components), INFINITY), budgets)

    def count(self, Py_ssize_t component, double budget):
        """Return the number of a component's exact covers, or None if it was given up."""
        cdef int outcome
        if self.plan.estimates[component] == INFINITY:
            return None
        self.semiring = NUMBER
        with nogil:
            outcome = self.run(component, NULL, budget)
        if outcome != SOLVED:
            return 0 if outcome == NO_COVER else None
        cdef Table* table = self.table(0)
        limbs = np.asarray(<uint32_t[:table.limbs]>table.values.start)
        return int.from_bytes(limbs.astype("<u4").tobytes(), "little")

    def obstacle(self):
        """Return cells of the last component without a cover, which cannot all be covered."""
        return [self.plan.steps[i].cell for i in range(self.obstacle_start, self.obstacle_stop)]

    cdef tuple choose(self, const double[::1] costs, const double[::1] budgets):
        totals, chosen = np.full(len(budgets), NAN), np.zeros(self.plan.placement_count + 1, bool)
        cdef const double[::1] estimates = self.plan.estimates
        cdef double[::1] total = totals
        cdef uint8_t[::1] is_chosen = chosen.view(np.uint8)
        cdef Py_ssize_t component
        cdef int outcome
        with nogil:
            for component in range(budgets.shape[0]):
                if budgets[component] and estimates[component] < INFINITY:
                    outcome = self.run(component, &costs[0], budgets[component])
                    if outcome == SOLVED:
                        total[component] = (<double*>self.table(0).values.start)[0]
                        self.trace_back(&is_chosen[0])
                    elif outcome == NO_COVER:
                        total[component] = INFINITY
        return np.flatnonzero(chosen), totals

    cdef inline Table* table(self, Py_ssize_t depth) noexcept nogil:
        return <Table*>self.stack.start + depth

    cdef int run(self, Py_ssize_t component, const double* costs, double budget) except -1 nogil:
        cdef Py_ssize_t index, _child
        cdef Step* step
        self.depth, self.origin_count, self.work_limit = 0, 1, self.work + budget
        for index in range(self.plan.first_steps[component], self.plan.first_steps[component + 1]):
            step = &self.plan.steps[index]
            if not step.children:
                self.push_leaf(index)
            for _child in range(1, step.children):
                if not self.join(step):
                    return OVER_BUDGET
            if not self.eliminate(step, INFINITY if costs == NULL else costs[step.cell]):
                return OVER_BUDGET
            if not self.table(self.depth - 1).length:
                self.obstacle_start = self.table(self.depth - 1).first_step
                self.obstacle_stop = index + 1
                return NO_COVER
        return SOLVED

    cdef int push_leaf(self, Py_ssize_t step) except -1 nogil:
        """Push the table in which nothing is covered. There is always a spare one above the top."""
        self.depth += 1
        reserve(&self.stack, (self.depth + 1) * sizeof(Table))
        while self.deepest <= self.depth:
            memset(self.table(self.deepest), 0, sizeof(Table))
            self.deepest += 1
        cdef Table* table = self.table(self.depth - 1)
        reserve(&table.states, sizeof(uint64_t))
        reserve(&table.values, sizeof(double))
        table.length = table.limbs = table.pitch = 1
        table.first_origin, table.first_step = 0, step
        (<uint64_t*>table.states.start)[0] = 0
        (<double*>table.values.start)[0] = 0
        if self.semiring == NUMBER:
            (<uint32_t*>table.values.start)[0] = 1
        return 0

    cdef bint eliminate(self, const Step* step, double cost) except -1 nogil:
        """Take a step on the top table. Leaving its cell open has a `cost`."""
        cdef Table* table = self.table(self.depth - 1)
        cdef const Move* moves = self.plan.moves + step.first_move
        cdef int32_t move, move_count = step[1].first_move - step.first_move, i
        cdef uint64_t state, bit = 1ULL << step.bit
        cdef Filling out
        if not self.begin(&out, table.length, move_count + 1, step.width, table.limbs):
            return False
        for i in range(table.length):
            state = (<uint64_t*>table.states.start)[i]
            if state & bit:
                self.reach(&out, state ^ bit, table, i, NULL, NONE, 0)
                continue
            for move in range(move_count):
                if not state & moves[move].bits:
                    self.reach(
                        &out, state ^ moves[move].bits ^ bit, table, i, NULL,
                        moves[move].placement, 0,
                    )
            if cost < INFINITY:
                self.reach(&out, state, table, i, NULL, NONE, cost)
        return self.finish(out.length, 1)

    cdef bint join(self, const Step* step) except -1 nogil:
        cdef Table* one = self.table(self.depth - 2)
        cdef Table* other = self.table(self.depth - 1)
        cdef const uint64_t* others = <uint64_t*>other.states.start
        cdef uint64_t state
        cdef int32_t i, j
        cdef Filling out
        self.work += <double>one.length * other.length / 4
        if not self.begin(
            &out, one.length, other.length, step.width + 1, one.limbs + other.limbs
        ):
            return False
        for i in range(one.length):
            state = (<uint64_t*>one.states.start)[i]
            for j in range(other.length):
                if not state & others[j]:
                    self.reach(&out, state | others[j], one, i, other, j, 0)
            if i * <Py_ssize_t>other.length % SIGNAL_INTERVAL < other.length and i:
                check_signals()
        return self.finish(out.length, 2)

    cdef bint begin(
        self, Filling* out, Py_ssize_t sources, Py_ssize_t branches, int width, Py_ssize_t limbs
    ) except -1 nogil:
        """Make room for a new table, and return whether the budget and the memory allow it."""
        cdef Table* table = self.table(self.depth)
        cdef size_t most = min(sources * branches, <Py_ssize_t>1 << min(width, 62))
        cdef size_t slots = FEWEST_SLOTS, origins = 0, value_size = sizeof(double)
        out.shift, out.length = 60, 0
        while slots < 2 * most:
            slots, out.shift = 2 * slots, out.shift - 1
        if self.semiring == NUMBER:  # a spare limb takes the sum of under 2**32 terms
            table.pitch, value_size = limbs + 1, (limbs + 1) * sizeof(uint32_t)
        else:
            origins = self.origin_count + most
        self.work += sources
        if self.work > self.work_limit or max(origins, most) >> 31:
            return False
        if 2 * most * (sizeof(uint64_t) + value_size) + 4 * slots + 8 * origins > self.memory:
            return False
        self.next_signal_check -= sources * limbs
        if self.next_signal_check < 0:
            self.next_signal_check = SIGNAL_INTERVAL
            check_signals()
        reserve(&table.states, most * sizeof(uint64_t))
        reserve(&table.values, most * value_size)
        reserve(&self.origins, origins * sizeof(Origin))
        reserve(&self.slots, slots * sizeof(int32_t))
        memset(self.slots.start, 0xFF, slots * sizeof(int32_t))  # NONE in each
        out.states, out.values = <uint64_t*>table.states.start, table.values.start
        out.origins = <Origin*>self.origins.start + self.origin_count
        out.slots = <int32_t*>self.slots.start
        return True

    cdef inline void reach(
        self, Filling* out, uint64_t state, const Table* source, int32_t i, const Table* partner,
        int32_t other, double cost,
    ) noexcept nogil:
        """Record a way to a state: from entry i, and the partner's entry or placement `other`."""
        cdef uint64_t slot = state * 0x9E3779B97F4A7C15ULL >> out.shift
        while out.slots[slot] != NONE and out.states[out.slots[slot]] != state:
            slot = slot + 1 & ~0ULL >> out.shift
        cdef bint is_new = out.slots[slot] == NONE
        if is_new:
            out.slots[slot], out.states[out.length] = out.length, state
            out.length += 1
        cdef int32_t at = out.slots[slot]
        if self.semiring == NUMBER:
            add_ways(self.table(self.depth), at, is_new, source, i, partner, other)
            return

        cdef double* best = <double*>out.values + at
        cdef double value = (<double*>source.values.start)[i] + cost
        if partner != NULL:
            value += (<double*>partner.values.start)[other]
            other = joined(partner.first_origin + other)
        if is_new:
            best[0] = value
        elif self.semiring == COST:
            if value >= best[0]:
                return
            best[0] = value
        elif not self.draw(best, value):
            return
        out.origins[at] = Origin(source.first_origin + i, other)

    cdef bint draw(self, double* total, double more) noexcept nogil:
        """Add to a total, both as logarithms. Return true as often as `more` is a share of it."""
        total[0] = max(total[0], more) + log1p(exp(-fabs(total[0] - more)))
        self.draws += 0x9E3779B97F4A7C15ULL
        return (hashed(self.draws) >> 11) / <double>(1ULL << 53) < exp(more - total[0])

    cdef bint finish(self, Py_ssize_t length, Py_ssize_t replaced) noexcept nogil:
        """Put the new table in the place of those that it was made from."""
        cdef Table* made = self.table(self.depth)
        cdef Table* lowest = self.table(self.depth - replaced)
        made.length, made.first_step, made.limbs = length, lowest.first_step, 1
        if self.semiring == NUMBER:
            made.limbs = limbs_in_use(made)
        else:
            made.first_origin = self.origin_count
            self.origin_count += length
        lowest[0], made[0] = made[0], lowest[0]
        self.depth -= replaced - 1
        return True

    cdef int trace_back(self, uint8_t* is_chosen) except -1 nogil:
        """Follow the origins from the last state to the leaves, whose state is number 0."""
        cdef Vector pending = Vector(NULL, 0, 0)
        cdef Origin origin = Origin(self.table(0).first_origin, NONE)
        try:
            while origin.state or pending.length:
                if not origin.state:
                    pending.length -= 1
                    origin.state = pending.items[pending.length]
                origin = (<Origin*>self.origins.start)[origin.state]
                if origin.other >= 0:
                    is_chosen[origin.other] = True
                elif origin.other != NONE:
                    append(&pending, joined(origin.other))
        finally:
            free(pending.items)
        return 0


cdef inline uint32_t* number_at(const Table* table, Py_ssize_t index) noexcept nogil:
    return <uint32_t*>table.values.start + index * table.pitch


cdef inline void add_ways(
    Table* table, int32_t at, bint is_new, const Table* source, int32_t i, const Table* partner,
    int32_t j,
) noexcept nogil:
    cdef uint32_t one = 1
    if is_new:
        memset(number_at(table, at), 0, table.pitch * sizeof(uint32_t))
    add_product(
        number_at(table, at), number_at(source, i), source.limbs,
        &one if partner == NULL else number_at(partner, j), 1 if partner == NULL else partner.limbs,
    )


cdef Py_ssize_t limbs_in_use(const Table* table) noexcept nogil:
    cdef Py_ssize_t limb, i
    for limb in reversed(range(1, table.pitch)):
        for i in range(table.length):
            if number_at(table, i)[limb]:
                return limb + 1
    return 1
