"""``puzzlecore polyomino``."""

from puzzlecore.cli.polyomino.commands import app as app
