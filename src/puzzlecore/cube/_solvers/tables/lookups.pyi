from puzzlecore._core.arguments import Array
from puzzlecore.cube._solvers.cubies.coordinates import Coordinates
from puzzlecore.cube._solvers.tables.balls import Shape
from puzzlecore.cube._solvers.tables.large_tables import LargeTables
from puzzlecore.cube._solvers.tables.small_tables import PruningTable, SmallTables

MOST_MOVES: int
NO_SOLUTION: int
OUT_OF_WORK: int

class Tables:
    def __init__(
        self, coordinates: Coordinates, small: SmallTables, large: LargeTables | None = None
    ) -> None: ...

class Ball:
    radius: int
    def __init__(self, shape: Shape, memory: Array) -> None: ...

class CornerTable:
    def __init__(self, perm_twist: PruningTable) -> None: ...
