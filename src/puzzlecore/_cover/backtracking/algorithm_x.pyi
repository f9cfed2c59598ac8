from puzzlecore._core.arguments import Array
from puzzlecore._cover.backtracking.resumable import Resumable
from puzzlecore._cover.quotas import Quotas

class Search(Resumable):
    def __init__(self, placements: Array, cell_count: int, quotas: Quotas) -> None: ...
    def probe(self, seed: int) -> float: ...
