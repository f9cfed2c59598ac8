"""Shortest solutions: by IDA* for the 3x3x3, and from a table of all states for the 2x2x2."""
