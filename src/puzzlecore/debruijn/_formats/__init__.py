"""Sequences as text: reading what people save, and writing it."""
