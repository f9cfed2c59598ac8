from puzzlecore._core.arguments import Array
from puzzlecore._cover.quotas import Quotas
from puzzlecore._cover.resumable import Resumable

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
