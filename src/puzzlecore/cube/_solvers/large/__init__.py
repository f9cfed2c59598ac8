"""Solve a cube of order 4 or more. method.py has the steps; docs/algorithms-cube.md, the ideas."""
