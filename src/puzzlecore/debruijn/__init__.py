"""De Bruijn sequences, least, random, cut or in two dimensions, and sprites made of them."""

from puzzlecore.debruijn import reference
from puzzlecore.debruijn.checks import verify
from puzzlecore.debruijn.pattern import cyclic, cyclic_find
from puzzlecore.debruijn.reading import SavedSequence, read, read_words
from puzzlecore.debruijn.sampling import count, sample
from puzzlecore.debruijn.sequence import DeBruijnSequence, generate, lyndon_words
from puzzlecore.debruijn.sprite import SpriteStrip
from puzzlecore.debruijn.sprite_sheet import SpriteSheet
from puzzlecore.debruijn.superstring import Superstring, shortest
from puzzlecore.debruijn.torus import Torus
from puzzlecore.debruijn.writing import write

__all__ = [
    "DeBruijnSequence",
    "SavedSequence",
    "SpriteSheet",
    "SpriteStrip",
    "Superstring",
    "Torus",
    "count",
    "cyclic",
    "cyclic_find",
    "generate",
    "lyndon_words",
    "read",
    "read_words",
    "reference",
    "sample",
    "shortest",
    "verify",
    "write",
]

__path__.append(f"{__path__[0]}/../_old_pickles/debruijn")
