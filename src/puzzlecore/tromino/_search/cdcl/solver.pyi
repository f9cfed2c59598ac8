from puzzlecore.tromino._search.board import Board

MAX_CELLS: int

def cover_cell(
    board: Board, cell: tuple[int, int], radius: int, conflicts: int, seed: int = 0
) -> bool | None: ...
