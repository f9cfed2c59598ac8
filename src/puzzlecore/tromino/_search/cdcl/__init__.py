"""Retile a window by conflict-driven clause learning (CDCL), as MiniSat would.

There is a variable for each placement. The constraints are never written out as clauses: each is a
*rule* of rules.pxd, which propagates, and explains itself only when conflict analysis asks.

    solver.pyx     the search loop, and the way from a board and back
    literals.pxd   the packed integers          tuning.pxd     the limits, and when to restart
    state.pxd      the trail: assign, backjump  decisions.pxd  activity and saved phases
    rules.pxd      propagate, explain           analysis.pxd   analyze, minimize, learn
    rooms.pxd      finding rooms and doors      clauses.pxd    learnt clauses, watches, reduction

After a change, rebuild and run tests/tromino/search/test_cdcl.py, which holds both answers to an
exact count. Any change of heuristic gives other tilings, which is allowed between releases.
`python -m benchmarks -k "planted or dense"` shows whether it is a gain.
"""
