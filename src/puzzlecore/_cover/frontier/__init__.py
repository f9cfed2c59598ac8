"""The frontier engine: dynamic programming over a planned order of the cells."""
