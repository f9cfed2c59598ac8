from collections.abc import Sequence

from puzzlecore._core.arguments import Array
from puzzlecore.tromino._layouts.bricks import Field
from puzzlecore.tromino._layouts.layout import Layout

class RectangleLayout(Layout):
    def __init__(self, fields: Sequence[Field]) -> None: ...
    def cell_of(self, id: int) -> tuple[int, int]: ...
    def fill(self, out: Array, top: int, left: int, streaming: bool) -> None: ...
