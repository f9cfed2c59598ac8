"""The 2x2x2 and 3x3x3 as cubies: their group, their coordinates, and reading them from colours."""
