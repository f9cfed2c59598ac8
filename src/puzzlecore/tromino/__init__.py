"""L-tromino tilings of boards up to 2**32 a side, and of any region."""

from puzzlecore.tromino import reference
from puzzlecore.tromino.checks import verify, verify_codes
from puzzlecore.tromino.drawing import draw
from puzzlecore.tromino.picture import Picture
from puzzlecore.tromino.reading import SavedBoard, read, read_holes
from puzzlecore.tromino.region import Region, RegionTiling
from puzzlecore.tromino.tiling import Tile, Tiling, is_tileable, tile

__all__ = [
    "Picture",
    "Region",
    "RegionTiling",
    "SavedBoard",
    "Tile",
    "Tiling",
    "draw",
    "is_tileable",
    "read",
    "read_holes",
    "reference",
    "tile",
    "verify",
    "verify_codes",
]

__path__.append(f"{__path__[0]}/../_old_pickles/tromino")
