"""Make moves one after another, in such a way that they can be interrupted and taken back."""

from array import array
from collections.abc import Sequence

from puzzlecore._core.arguments import Array
from puzzlecore.cube._engine.single.faces import Faces
from puzzlecore.cube._engine.single.strips import run_turns
from puzzlecore.cube._notation import tree
from puzzlecore.cube._notation.tree import Node


class Run:
    """The moves of `nodes`, of which the first `skipped` count as made already."""

    def __init__(self, nodes: Sequence[Node], turns: Array, skipped: int = 0) -> None:
        self._nodes, self._turns = nodes, turns
        # The kernel itself counts the moves, so no interrupt can come between one and its record.
        self._made = array("q", [skipped])
        self._undoing: Run | None = None

    def perform(self, faces: Faces) -> None:
        """Make the moves that are left."""
        start = 0
        for tokens in tree.written_out(self._nodes):
            while self._made[0] < start + len(tokens):
                run_turns(*faces, self._turns, tokens, start, self._made)
            start += len(tokens)

    def revert(self, faces: Faces) -> None:
        """Take back the moves that were made. If this is interrupted, call it again."""
        if self._undoing is None:
            never_made = tree.length(self._nodes) - self._made[0]
            self._undoing = Run(tree.inverted(self._nodes), self._turns, skipped=never_made)
        self._undoing.perform(faces)
