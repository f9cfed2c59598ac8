"""Tile a region that fits in memory: greedily, cell by cell, with local search for repairs."""
