from puzzlecore._core.arguments import Array

MAX_LENGTH: int

class Graph:
    def __init__(
        self,
        goal: Array,
        sources: Array,
        twists: Array,
        moduli: Array,
        keys: Array,
        costs: Array,
        follows: Array,
    ) -> None: ...
    def add_layer(
        self, states: Array, lasts: Array, distances: Array, slots: Array, size: int, depth: int
    ) -> int: ...
    def fill(self, words: Array, states: Array, lasts: Array, togos: Array) -> None: ...
    def search(
        self,
        filters: list[Array],
        roots: Array,
        prefix: tuple[int, ...],
        length: int,
        most_each: int,
    ) -> tuple[Array, Array, int]: ...
