from puzzlecore._core.arguments import Array
from puzzlecore._cover.quotas import Quotas
from puzzlecore._cover.resumable import Resumable

class Search(Resumable):
    def __init__(self, placements: Array, cell_count: int, quotas: Quotas) -> None: ...
    def probe(self, seed: int) -> float: ...
