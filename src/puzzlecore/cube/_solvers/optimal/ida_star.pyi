from puzzlecore._core.arguments import Array
from puzzlecore.cube._solvers.tables.lookups import Ball, CornerTable, Tables

def solve_rows(
    tables: Tables, cubes: Array, max_length: int, allowance: int, solutions: Array, lengths: Array
) -> None: ...
def solve_branch(
    tables: Tables,
    ball: Ball | None,
    corners: CornerTable,
    cube: Array,
    length: int,
    prefix: bytes,
    allowance: int,
) -> tuple[int, bytes, int]: ...
