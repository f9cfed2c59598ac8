"""Solve one target by insertions. Begin with search.pyx.

    search.pyx      the beam search              heuristics.pxd  the rules that only save time
    beam.pxd        candidates, and dominance    ../tuning.py    the widths and the estimates
    blocks.pxd      the solution, and cancelling algs.py         the algs to insert, in tiers
    cells.pxd       the pieces, and the distance library.pyx     those algs, laid out for the search

After a change, rebuild and run tests/cube/solvers/large/test_insertion.py, which holds whatever the
heuristics. `python -m benchmarks -k large_cubes` shows what it does to the moves and the time.
"""
