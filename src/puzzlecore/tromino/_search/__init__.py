"""Tile a region, prove that it has no tiling, or count its tilings. answers.py picks the method."""
