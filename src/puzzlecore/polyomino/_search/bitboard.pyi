from puzzlecore._core.arguments import Array
from puzzlecore._cover.backtracking.resumable import Resumable
from puzzlecore._cover.quotas import Quotas

class Bitboard(Resumable):
    def __init__(
        self,
        placements: Array,
        shapes: Array,
        kinds: Array,
        squares: Array,
        width: int,
        quotas: Quotas,
    ) -> None: ...
