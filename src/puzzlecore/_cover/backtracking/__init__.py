"""Depth-first searches, which branch on the first free cell or on the most constrained."""
