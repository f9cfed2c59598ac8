"""The solvers and their tables. docs/algorithms-cube.md explains the methods.

`states.read` turns the stickers of 2x2x2 or 3x3x3 cubes into cubies, for `optimal.pocket.solve`
and `driver.solve`. `large.method.solve_rows` takes the stickers of any larger cube, and
`general.search` those of a cube with any goal.
"""
