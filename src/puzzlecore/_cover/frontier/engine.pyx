"""Dynamic programming over the steps of a tree decomposition.

Once a subtree's cells are dealt with, all that matters is which cells of its bag are covered. That
is a *state*, and a *table* holds those that can be reached, each with a value. A step *joins* the
tables of its cell's children, by pairing states that have no cell in common. Then a state that has
the cell passes on, and one that lacks it branches over the cell's placements.

The value is the least cost of reaching the state, or the number of ways, or its logarithm. Except
when counting, a state keeps one way back: the cheapest, or one drawn in proportion to its number.

If the numbers of some tiles are limited, a state counts those too, and all components run as one.
"""

cimport cython
from libc.math cimport INFINITY, NAN, exp, fabs, log1p
from libc.stdint cimport int32_t, uint8_t, uint64_t
from libc.stdlib cimport free
from libc.string cimport memset

import numpy as np

from puzzlecore._cover.frontier.decomposition cimport Decomposition, Move, Step
from puzzlecore._cover.frontier.naturals cimport add, add_product
from puzzlecore._cover.frontier.tables cimport (
    PROBES, Origin, Slots, Table, Word, drain, entry_of, home_of, joined, slot_for,
)
from puzzlecore._native.simd cimport prefetch
from puzzlecore._native.support cimport Buffer, Vector, append, check_signals, hashed, reserve


cdef enum Semiring:
    COST
    NUMBER
    LOG_NUMBER

cdef enum Operation:
    ELIMINATE
    JOIN
    CLOSE  # keep the states that have enough of each limited tile, and merge them

cdef enum:  # how a run ends
    SOLVED
    NO_COVER
    OVER_BUDGET

cdef enum:
    NONE = -1
    SIGNAL_INTERVAL = 1 << 21  # units of work
    CACHED_WORDS = 1 << 16
    BLOCK = 256  # entries that take each move in turn


@cython.final
cdef class Frontier:
    """Runs the components of a decomposition, in about `memory` bytes at most.

    A *budget* is the work after which a component is given up: a unit for each state looked at.
    `advance` is told now and then how many more cells are done.
    """

    cdef Decomposition plan
    cdef double memory
    cdef object advance
    cdef readonly object estimates  # of each run
    cdef const int32_t[::1] first_steps
    cdef const uint64_t[::1] tally_steps
    cdef uint64_t guards, past_most, at_least
    cdef int tally_bits

    cdef Semiring semiring
    cdef Buffer stack, slots, origins
    cdef Py_ssize_t depth, deepest, origin_count, unreported
    cdef uint64_t draws
    cdef double work_limit, until_signal_check
    cdef readonly double work
    cdef Py_ssize_t obstacle_start, obstacle_stop  # steps

    def __init__(self, Decomposition plan, double memory, tallies=None, advance=None):
        self.plan, self.memory, self.advance = plan, memory, advance
        self.first_steps, self.estimates = plan.first_steps, plan.estimates
        if tallies is not None:
            self.tally_steps, self.guards, self.past_most, self.at_least, self.tally_bits = tallies
            self.first_steps = np.array([0, len(plan.components)], np.int32)
            self.estimates = plan.estimates.sum(keepdims=True)

    def __dealloc__(self):
        for depth in range(self.deepest):
            free(self.table(depth).entries.start)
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
        if self.estimates[component] == INFINITY:
            return None
        self.semiring = NUMBER
        with nogil:
            outcome = self.run(component, NULL, budget)
        if outcome != SOLVED:
            return 0 if outcome == NO_COVER else None
        limbs = np.asarray(<uint64_t[:self.table(0).limbs]>&entry_of(self.table(0), 0)[1].bits)
        return int.from_bytes(limbs.astype("<u8").tobytes(), "little")

    def obstacle(self):
        """Return cells of the last component without a cover, which cannot all be covered."""
        return [self.plan.steps[i].cell for i in range(self.obstacle_start, self.obstacle_stop)]

    cdef tuple choose(self, const double[::1] costs, const double[::1] budgets):
        totals, chosen = np.full(len(budgets), NAN), np.zeros(self.plan.placement_count + 1, bool)
        cdef const double[::1] estimates = self.estimates
        cdef double[::1] total = totals
        cdef uint8_t[::1] is_chosen = chosen.view(np.uint8)
        cdef Py_ssize_t component
        cdef int outcome
        with nogil:
            for component in range(budgets.shape[0]):
                if budgets[component] and estimates[component] < INFINITY:
                    outcome = self.run(component, &costs[0], budgets[component])
                    if outcome == SOLVED:
                        total[component] = entry_of(self.table(0), 0)[1].value
                        self.trace_back(&is_chosen[0])
                    elif outcome == NO_COVER:
                        total[component] = INFINITY
        return np.flatnonzero(chosen), totals

    cdef inline Table* table(self, Py_ssize_t depth) noexcept nogil:
        return <Table*>self.stack.start + depth

    cdef int run(self, Py_ssize_t component, const double* costs, double budget) except -1 nogil:
        cdef Py_ssize_t index, _child, last = self.first_steps[component + 1] - 1
        cdef Step* step
        self.depth, self.origin_count, self.work_limit = 0, 1, self.work + budget
        for index in range(self.first_steps[component], last + 1):
            step = &self.plan.steps[index]
            if not step.children:
                self.push_leaf(index)
            for _child in range(1, step.children):
                if not self.apply(JOIN, step, 0):
                    return OVER_BUDGET
            if not self.apply(ELIMINATE, step, INFINITY if costs == NULL else costs[step.cell]):
                return OVER_BUDGET
            if not step.width and self.depth > 1 and not self.apply(JOIN, step, 0):  # components
                return OVER_BUDGET
            if index == last and self.guards and not self.apply(CLOSE, step, 0):
                return OVER_BUDGET
            self.unreported += 1
            if not self.table(self.depth - 1).length:
                self.obstacle_start = self.table(self.depth - 1).first_step
                self.obstacle_stop = index + 1
                return NO_COVER
        return SOLVED

    cdef int push_leaf(self, Py_ssize_t step) except -1 nogil:
        """Push the table in which nothing is covered."""
        self.depth += 1
        if self.deepest < self.depth:
            reserve(&self.stack, self.depth * sizeof(Table))
            memset(self.table(self.deepest), 0, sizeof(Table))
            self.deepest += 1
        cdef Table* table = self.table(self.depth - 1)
        reserve(&table.entries, 2 * sizeof(Word))
        table[0] = Table(table.entries, 1, 2, 1, 1, 0, step)
        entry_of(table, 0)[0].bits, entry_of(table, 0)[1].bits = 0, self.semiring == NUMBER
        return 0

    cdef bint apply(self, Operation operation, const Step* step, double cost) except -1 nogil:
        """Replace the top table, or the top two. Return whether budget and memory allow that."""
        cdef Table* top = self.table(self.depth - 1)
        cdef Table* result = top - (operation == JOIN)
        cdef double work = top.length, branches = step[1].first_move - step.first_move + 1
        # A sum has a term for each branch at most, or in closing for each entry.
        cdef double terms = top.length if operation == CLOSE else branches
        cdef Py_ssize_t limbs = top.limbs + ((top.top_limbs + 1.0) * terms >= 2.0**63)
        if operation == JOIN:
            branches, limbs = result.length, top.limbs + result.limbs + 1
            work += work * result.length / 4
        cdef int bits = min(step.width + (operation == JOIN) + self.tally_bits, 62)
        cdef double most = min(top.length * branches, 1ULL << bits)
        # The last table's length is a good guess, where the bound is far above it.
        cdef double longest = max(top.length, result.length)
        cdef double count = 1.5 * most if most <= 4 * longest + 16 else 2.25 * longest + 16
        cdef Slots slots = Slots(NULL, 0, 1 + (limbs if self.semiring == NUMBER else 2))
        self.work += work
        while True:
            if self.work > self.work_limit or not self.make_room(&slots, count):
                return False
            self.heed(count * slots.pitch)
            if (
                self.eliminate(slots, top, step, cost) if operation == ELIMINATE
                else self.join(slots, result, top) if operation == JOIN
                else self.close(slots, top)
            ):
                break
            count *= 2
        self.depth -= operation == JOIN
        return self.collect(slots, result)

    cdef bint make_room(self, Slots* slots, double count) except -1 nogil:
        cdef double size = (count + PROBES + 1) * slots.pitch * sizeof(Word)
        if 3 * size + self.origin_count * sizeof(Origin) > self.memory:
            return False
        if self.origin_count + count + PROBES >= 1ULL << 31:
            return False
        reserve(&self.slots, <size_t>size)
        slots.entries, slots.count = <Word*>self.slots.start, <uint64_t>count
        memset(slots.entries, 0, (slots.count + PROBES) * slots.pitch * sizeof(Word))
        return True

    cdef inline int heed(self, double work) except -1 nogil:
        self.until_signal_check -= work
        if self.until_signal_check < 0:
            self.until_signal_check = SIGNAL_INTERVAL
            check_signals()
            with gil:
                if self.advance is not None:
                    self.advance(self.unreported)
            self.unreported = 0
        return 0

    # The operations, each of which returns whether the slots were enough.

    cdef bint eliminate(
        self, Slots slots, const Table* table, const Step* step, double cost
    ) except -1 nogil:
        """Deal with a cell. Leaving it open has a `cost`."""
        cdef int32_t having[BLOCK]
        cdef int32_t lacking[BLOCK]
        cdef int32_t fitting[BLOCK]
        cdef uint64_t states[BLOCK]  # of those lacking
        cdef int32_t first = 0, i, haves, lacks, fits, index
        cdef uint64_t state, tally, bit = 1ULL << step.bit
        cdef uint64_t guards = self.guards, past_most = self.past_most
        cdef Move move
        while first < table.length:
            haves = lacks = 0
            for i in range(first, min(first + BLOCK, table.length)):
                having[haves] = lacking[lacks] = i
                states[lacks] = entry_of(table, i).bits
                state = states[lacks] >> step.bit & 1
                haves, lacks = haves + state, lacks + 1 - state
            if not self.carry(slots, table, having, haves, -bit, NONE, 0):
                return False
            for index in range(step.first_move, step[1].first_move):
                move, fits = self.plan.moves[index], 0
                tally = self.tally_steps[move.placement] if guards else 0
                for i in range(lacks):
                    state, fitting[fits] = states[i], lacking[i]
                    fits += not (state & move.bits | state + tally + past_most & guards)
                if not self.carry(
                    slots, table, fitting, fits, move.bits - bit + tally, move.placement, 0
                ):
                    return False
            if cost < INFINITY and not self.carry(slots, table, lacking, lacks, 0, NONE, cost):
                return False
            first += BLOCK
            if first % SIGNAL_INTERVAL == 0:
                check_signals()
        return True

    cdef bint close(self, Slots slots, const Table* table) noexcept nogil:
        cdef int32_t i
        cdef uint64_t state
        for i in range(table.length):
            state = entry_of(table, i).bits
            if state + self.at_least & self.guards == self.guards:
                self.carry(slots, table, &i, 1, -state, NONE, 0)
        return True

    cdef inline bint carry(
        self, Slots slots, const Table* table, const int32_t* indices, int32_t count,
        uint64_t change, int32_t placement, double cost,
    ) noexcept nogil:
        """Add a `change` to the states of some entries, and record the ways to the new ones."""
        cdef Table source = table[0]
        cdef const Word* entry
        cdef Word* slot
        cdef int32_t i
        cdef bint is_counting = self.semiring == NUMBER
        if slots.count * slots.pitch > CACHED_WORDS:
            for i in indices[:count]:
                prefetch(home_of(slots, entry_of(&source, i).bits + change))
        for i in indices[:count]:
            entry = entry_of(&source, i)
            if (slot := slot_for(slots, entry.bits + change)) == NULL:
                return False
            if is_counting:
                add(&slot[1].bits, &entry[1].bits, source.limbs)
            else:
                self.offer(slot, entry[1].value + cost, Origin(source.first_origin + i, placement))
            slot.bits = entry.bits + change + 1
        return True

    cdef bint join(self, Slots slots, const Table* one, const Table* other) except -1 nogil:
        cdef uint64_t state, cells = (1ULL << self.plan.state_bits) - 1
        cdef const Word* first
        cdef const Word* second
        cdef Word* slot
        cdef int32_t i, j
        for i in range(one.length):
            first = entry_of(one, i)
            for j in range(other.length):
                second = entry_of(other, j)
                state = first.bits + second.bits
                if first.bits & second.bits & cells or state + self.past_most & self.guards:
                    continue
                if (slot := slot_for(slots, state)) == NULL:
                    return False
                if self.semiring == NUMBER:
                    add_product(
                        &slot[1].bits, &first[1].bits, one.limbs, &second[1].bits, other.limbs
                    )
                else:
                    self.offer(
                        slot, first[1].value + second[1].value,
                        Origin(one.first_origin + i, joined(other.first_origin + j)),
                    )
                slot.bits = state + 1
            self.heed(other.length * one.limbs * other.limbs)
        return True

    cdef inline void offer(self, Word* slot, double value, Origin origin) noexcept nogil:
        cdef double old = slot[1].value
        if slot.bits and self.semiring == LOG_NUMBER:
            slot[1].value = max(old, value) + log1p(exp(-fabs(old - value)))
            self.draws += 0x9E3779B97F4A7C15ULL
            if (hashed(self.draws) >> 11) / <double>(1ULL << 53) < exp(value - slot[1].value):
                slot[2].origin = origin
        elif not slot.bits or value < old:
            slot[1].value, slot[2].origin = value, origin

    cdef bint collect(self, Slots slots, Table* table) except -1 nogil:
        cdef Py_ssize_t i
        cdef uint64_t top_limbs = 0
        reserve(&table.entries, (slots.count + PROBES + 1) * slots.pitch * sizeof(Word))
        drain(slots, table)
        if self.semiring == NUMBER:
            table.limbs = table.pitch
            while not top_limbs and table.limbs > 1:
                table.limbs -= 1
                for i in range(table.length):
                    top_limbs |= entry_of(table, i)[table.limbs].bits
            table.top_limbs = top_limbs
            return True
        table.first_origin = self.origin_count
        self.origin_count += table.length
        reserve(&self.origins, self.origin_count * sizeof(Origin))
        for i in range(table.length):
            (<Origin*>self.origins.start)[table.first_origin + i] = entry_of(table, i)[2].origin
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
