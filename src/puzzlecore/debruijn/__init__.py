"""De Bruijn sequences from Lyndon words, and the sprite strips that they shorten."""

import sys

from puzzlecore import _old_pickles
from puzzlecore.debruijn import reference
from puzzlecore.debruijn.checks import verify
from puzzlecore.debruijn.pattern import cyclic, cyclic_find
from puzzlecore.debruijn.reading import SavedSequence, read
from puzzlecore.debruijn.sequence import DeBruijnSequence, generate, lyndon_words
from puzzlecore.debruijn.sprite import SpriteStrip

__all__ = [
    "DeBruijnSequence",
    "SavedSequence",
    "SpriteStrip",
    "cyclic",
    "cyclic_find",
    "generate",
    "lyndon_words",
    "read",
    "reference",
    "verify",
]

_old_pickles.admit_for_debruijn(sys.modules[__name__])
