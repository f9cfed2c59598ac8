from puzzlecore._core.arguments import Array

LARGEST_BAND: int

class Sweep:
    active_rows: Array
    taken: Array
    def __init__(
        self, must: Array, must_not: Array, face: int, rows: Array, columns: Array
    ) -> None: ...
    def band(self, start: int, stop: int) -> Array: ...
