"""L-tromino tilings of boards up to 2**32 a side."""

from puzzlecore.tromino import reference
from puzzlecore.tromino._shapes import is_tileable
from puzzlecore.tromino.checks import verify, verify_codes
from puzzlecore.tromino.picture import Picture
from puzzlecore.tromino.tiling import Tile, Tiling, tile

__all__ = [
    "Picture",
    "Tile",
    "Tiling",
    "is_tileable",
    "reference",
    "tile",
    "verify",
    "verify_codes",
]
