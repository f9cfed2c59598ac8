from puzzlecore.tromino._search.board import Board

class Links:
    rows: int
    cols: int
    def __init__(self, board: Board) -> None: ...
    def find(self, top: int, bottom: int) -> None: ...
