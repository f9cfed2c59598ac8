"""L-tromino tilings of boards up to 2**32 a side."""

from puzzlecore.tromino import reference
from puzzlecore.tromino._board import is_tileable
from puzzlecore.tromino.tiling import Tile, Tiling, tile

__all__ = ["Tile", "Tiling", "is_tileable", "reference", "tile"]
