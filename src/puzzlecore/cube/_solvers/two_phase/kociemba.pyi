from puzzlecore._core.arguments import Array
from puzzlecore.cube._solvers.tables.lookups import Tables

MAX_DEPTH: int

def most_premoves(depth: int) -> int: ...
def solve_rows(
    tables: Tables,
    cubes: Array,
    max_length: int,
    deepest: int,
    allowance: int,
    solutions: Array,
    lengths: Array,
) -> int: ...
def solve_branch(
    tables: Tables,
    cube: Array,
    max_length: int,
    depth: int,
    premoves: int,
    view: int,
    prefix: bytes,
    allowance: int,
) -> tuple[int, bytes, int]: ...
