"""Old pickles of this public function name ``puzzlecore.tromino._board.is_tileable``."""

from puzzlecore.tromino import is_tileable as is_tileable
