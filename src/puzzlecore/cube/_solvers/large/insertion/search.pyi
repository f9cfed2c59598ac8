from puzzlecore._core.arguments import Array
from puzzlecore.cube._solvers.large.insertion.library import Library

def solve_target(
    turns: Array, library: Library, layers: Array, homes: Array, window: int, width: int, slack: int
) -> Array: ...
