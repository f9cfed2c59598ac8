from puzzlecore.tromino._search.sweep.links import Links

class Order:
    length: int
    surplus: int
    def __init__(self, links: Links, has_secondary: bool, seed: int = 0) -> None: ...
    def smallest_with_surplus(self) -> tuple[int, int, int, int]: ...
