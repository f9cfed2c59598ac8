"""Kociemba's two-phase algorithm, for a short solution of a 3x3x3."""
