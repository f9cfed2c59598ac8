"""Old pickles of algorithms name ``puzzlecore.cube._tree.Group``."""

from collections import namedtuple

Group = namedtuple("Group", "operator first second repeats")
