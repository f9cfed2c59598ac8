from collections.abc import Sequence

from puzzlecore._arguments import Array
from puzzlecore.tromino._layout import Layout
from puzzlecore.tromino._plan import Region

class RectangleLayout(Layout):
    def __init__(self, regions: Sequence[Region]) -> None: ...
    def cell_of(self, id: int) -> tuple[int, int]: ...
    def fill(self, out: Array, top: int, left: int, streaming: bool) -> None: ...
