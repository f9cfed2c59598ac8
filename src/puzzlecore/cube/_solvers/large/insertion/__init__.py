"""Solve one target by insertions. Begin with search.pyx."""
