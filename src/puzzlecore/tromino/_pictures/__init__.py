"""What `_grids.pictures` must be told of trominoes: their codes, colours and levels."""
