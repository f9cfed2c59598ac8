from puzzlecore.tromino._search.sweep.ordering import Order

class Sweep:
    stuck: tuple[int, int] | None
    def __init__(
        self, order: Order, visit: tuple[int, int, int], seed: int, lenient: bool
    ) -> None: ...
    @property
    def cells_left(self) -> int: ...
    def advance(self) -> None: ...
