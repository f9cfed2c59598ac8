from puzzlecore.tromino._search.sweep.ordering import Order

class Sweep:
    first_ready: list[int]
    stuck: list[tuple[int, tuple[int, int]]]
    def __init__(self, order: Order, seed: int, lenient: bool, hasty: bool) -> None: ...
    def advance(self, index: int) -> tuple[int, list[int]]: ...
