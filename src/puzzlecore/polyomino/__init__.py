"""Tilings by any polyominoes: find, list, count, draw and check them."""

from puzzlecore.polyomino import reference
from puzzlecore.polyomino.puzzle import Puzzle
from puzzlecore.polyomino.tiles import Tile, read_tiles
from puzzlecore.polyomino.tiling import Picture, Tiling

__all__ = ["Picture", "Puzzle", "Tile", "Tiling", "read_tiles", "reference"]
