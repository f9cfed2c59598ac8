# Conflict analysis: learn the clause of the first unique implication point (UIP).

from libc.stdint cimport int32_t

from puzzlecore.tromino._search.cdcl.clauses cimport add_clause
from puzzlecore.tromino._search.cdcl.decisions cimport bump
from puzzlecore.tromino._search.cdcl.literals cimport (
    LEARNT_CLAUSE, NO_REASON, because, literal_of, negation, placement_of,
)
from puzzlecore.tromino._search.cdcl.rules cimport explain
from puzzlecore.tromino._search.cdcl.state cimport Solver, Variable, assign, backjump


cdef inline Variable* variable_of(const Solver* s, int32_t literal) noexcept nogil:
    return &s.variables[placement_of(literal)]


cdef inline int32_t analyze(Solver* s, int32_t conflict) noexcept nogil:
    """Resolve backwards along the trail, until one literal of the current level is left.

    Leave the clause in `learnt`, with that literal first and the others seen. Return its length.
    """
    cdef int32_t count = explain(s, conflict, is_conflict=True), position = s.trail_length
    cdef int32_t i, antecedent, pivot = -1, at_this_level = 0, length = 1
    cdef Variable* variable
    while True:
        for i in range(count):
            antecedent = s.antecedents[i]
            variable = &s.variables[antecedent]
            if variable.is_seen or not variable.level or antecedent == pivot:
                continue
            variable.is_seen = True
            bump(s, antecedent)
            if variable.level == s.level:
                at_this_level += 1
            else:
                s.learnt[length] = negation(literal_of(antecedent, variable.value))
                length += 1
        position -= 1
        while not variable_of(s, s.trail[position]).is_seen:
            position -= 1
        pivot = placement_of(s.trail[position])
        s.variables[pivot].is_seen = False
        at_this_level -= 1
        if not at_this_level:
            s.learnt[0] = negation(s.trail[position])
            return length
        count = explain(s, s.variables[pivot].reason, is_conflict=False)


cdef inline bint is_redundant(Solver* s, int32_t literal) noexcept nogil:
    cdef int32_t i, reason = variable_of(s, literal).reason
    cdef const Variable* antecedent
    for i in range(explain(s, reason, is_conflict=False)):
        antecedent = &s.variables[s.antecedents[i]]
        if antecedent.level and not antecedent.is_seen:
            return False
    return reason != NO_REASON


cdef inline int32_t minimize(Solver* s, int32_t length) noexcept nogil:
    """Drop literals that the others imply in one step. Put one of the backjump level second."""
    cdef int32_t* learnt = s.learnt
    cdef int32_t i, kept = 1
    for i in range(1, length):
        if not is_redundant(s, learnt[i]):
            learnt[kept], learnt[i] = learnt[i], learnt[kept]
            if variable_of(s, learnt[kept]).level > variable_of(s, learnt[1]).level:
                learnt[1], learnt[kept] = learnt[kept], learnt[1]
            kept += 1
    for i in range(1, length):
        variable_of(s, learnt[i]).is_seen = False
    return kept


cdef inline int learn(Solver* s, int32_t conflict) except -1 nogil:
    """Learn a clause, backjump to the level at which it is unit, and assert its literal."""
    cdef int32_t length = minimize(s, analyze(s, conflict)), level = 0, reason = NO_REASON
    if length > 1:
        level = variable_of(s, s.learnt[1]).level
        reason = because(LEARNT_CLAUSE, add_clause(s, s.learnt, length))
    backjump(s, level)
    assign(s, s.learnt[0], reason)
    return 0
