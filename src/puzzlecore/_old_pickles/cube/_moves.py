"""Old pickles of algorithms name ``puzzlecore.cube._moves.Move``."""

from collections import namedtuple

Move = namedtuple("Move", "name face layers amount")
