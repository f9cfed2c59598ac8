"""De Bruijn sequences from Lyndon words, and the sprite strips that they shorten."""

from puzzlecore.debruijn import reference
from puzzlecore.debruijn.checks import verify
from puzzlecore.debruijn.pattern import cyclic, cyclic_find
from puzzlecore.debruijn.sequence import DeBruijnSequence, generate, lyndon_words
from puzzlecore.debruijn.sprite import SpriteStrip

__all__ = [
    "DeBruijnSequence",
    "SpriteStrip",
    "cyclic",
    "cyclic_find",
    "generate",
    "lyndon_words",
    "reference",
    "verify",
]
