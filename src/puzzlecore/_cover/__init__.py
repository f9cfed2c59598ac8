"""Exact cover of cells by placements, for tiles of any shape.

Cells are numbered from 0. The *placements* are an int32 array with a row of cells for each, in
which one that is smaller than the others repeats a cell.
"""
