from puzzlecore._core.arguments import Array

class Splitter:
    keys: dict[str, int]
    finished: bool
    def __init__(
        self, text: str, separators: bytes, padding: bytes, quotes: bool, numbers: bool
    ) -> None: ...
    def read(self, cells: Array, counts: Array, extents: Array) -> int: ...
