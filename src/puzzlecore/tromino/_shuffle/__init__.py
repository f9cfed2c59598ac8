"""Random tilings by a Markov chain: heat-bath steps on 5x5 windows.

A *step* lifts the tiles that lie wholly in a window, and lays a tiling of the same cells, chosen
uniformly. So it keeps the uniform distribution. A *sweep* steps the window round each cell once.
`windows` is the kernel, and `sweeps.shuffled` spreads it over threads.
"""
