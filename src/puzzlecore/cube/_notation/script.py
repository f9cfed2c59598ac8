"""What an `Algorithm` holds: a tree of moves, whether it came from text or from a solver."""

import re
from collections.abc import Iterator
from typing import Any

import numpy as np

from puzzlecore._core.arguments import Array, first_outside
from puzzlecore._core.memory import require_memory
from puzzlecore._core.words import counted, spell
from puzzlecore.cube._notation import tree
from puzzlecore.cube._notation.moves import MAX_DIGITS, NO_TURN, Move, Turn, WordError, move_for
from puzzlecore.cube._notation.source import Source
from puzzlecore.cube._notation.tree import Group, Node
from puzzlecore.cube._notation.words import X3_OR_MORE
from puzzlecore.errors import InputError

_LIST_BYTES = 9  # for each item of a growing list: a pointer, and an eighth to spare
_PIECE_MOVES = 1 << 16  # that are spelt at a time: under a megabyte of text
# A sum, an inverse or a mirror may put x3 where it could be a repeat. A count of 1 settles that.
_BEFORE_X3 = re.compile(rf"[)\]](?='? {X3_OR_MORE}(?![\d']))|\({X3_OR_MORE}\)(?![\d'])")


class Script:
    """A list of distinct moves, and a tree of tokens that stand for them (see tree.py).

    A None among the moves is a word that turns nothing, such as a bracket.
    """

    def __init__(self, moves: list[Move | None], nodes: list[Node], source: Source | None) -> None:
        self.moves, self.nodes, self.source = moves, nodes, source
        self._latest_turns: tuple[int, Array] | None = None

    @classmethod
    def from_packed(cls, turns: Array, indices: Array, n: int) -> "Script":
        """Make the turns ``turns[indices]`` of a cube of order `n`. Each row is a `Turn`."""
        indices = np.array(indices)  # a copy, so that it stays as it is once checked
        assert first_outside(indices, len(turns)) is None
        moves: list[Move | None] = [move_for(Turn(*turn), n) for turn in turns.tolist()]
        return cls(moves, [tree.run_of(indices)], None)

    @classmethod
    def from_plain(cls, moves: list[Any], nodes: list[Any], source: Any) -> "Script":
        """Undo `as_plain`."""
        return cls(
            [move and Move(*move) for move in moves],
            tree.from_plain(nodes),
            source and Source(*source),
        )

    def as_plain(self) -> tuple[list[Any], list[Any], Any]:
        """Return the script as tuples, lists and arrays. Pickles hold this: only ever add to it."""
        moves = [move and tuple(move) for move in self.moves]
        return moves, tree.as_plain(self.nodes), self.source and tuple(self.source)

    def inverse(self) -> "Script":
        return Script(self.moves, tree.inverted(self.nodes), self.source)

    def then(self, other: "Script") -> "Script":
        """Return this script followed by `other`, with the moves that they share listed once."""
        known = set(self.moves)
        moves = self.moves + [move for move in dict.fromkeys(other.moves) if move not in known]
        numbers = {move: number for number, move in enumerate(moves)}
        after = tree.renumbered(other.nodes, [numbers[move] for move in other.moves])
        source = self._ambiguous_source() or other._ambiguous_source()
        return Script(moves, tree.end_to_end(self.nodes, after), source)

    def mirrored(self, axis: int) -> "Script":
        moves = [move and move.mirrored(axis) for move in self.moves]
        return Script(moves, self.nodes, self._ambiguous_source())

    def move_of(self, token: int) -> Move:
        """Return the move that a token of the tree makes or undoes."""
        move = self.moves[tree.number_of(token)]
        assert move is not None
        return move

    def words(self) -> list[str]:
        """Spell the moves one by one, with every bracket written out."""
        nodes = self.without_closing_count()
        length = tree.length(nodes)
        what = f"a list of {counted(length, 'move')}"
        require_memory(length * _LIST_BYTES, what, "Cube.apply and count take them as they are")
        names = self._names()
        return [names[token] for run in tree.written_out(nodes) for token in run.tolist()]

    def without_closing_count(self) -> list[Node]:
        """Return the nodes but for any solver's count, which a sum or an inverse has anywhere."""
        return [node for node in self.nodes if not self._is_closing_count(node)]

    def turns_for(self, n: int) -> Array:
        """Return the `Turn` of each token on a cube of order `n`, as rows of int32."""
        latest = self._latest_turns
        if latest is None or latest[0] != n:
            self._latest_turns = latest = n, self._work_out_turns(n)
        return latest[1]

    def text_pieces(self) -> Iterator[str]:
        """Yield `str` in pieces. Only a plain run is cut, since that is what a solver returns."""
        if len(self.nodes) != 1 or isinstance(run := self.nodes[0], Group):
            yield self._whole_text()
            return
        names = self._names()
        for start in range(0, len(run), _PIECE_MOVES):
            yield " " * (start > 0) + tree.spelt([run[start : start + _PIECE_MOVES]], names)

    def __str__(self) -> str:
        return "".join(self.text_pieces())

    def _whole_text(self) -> str:
        names, nodes = self._names(), self.without_closing_count()
        text = tree.spelt(nodes, names)
        if any(move and move.layers == "all" and abs(move.amount) > 2 for move in self.moves):
            text = _BEFORE_X3.sub(r"\g<0>1", text)
        # A count reads back as one only if it comes last and is still right. Any other is dropped.
        if self.nodes and self._is_closing_count(self.nodes[-1]):
            count = tree.spelt(self.nodes[-1:], names)
            if count == f"({spell(tree.length(nodes))}f)":
                return f"{text} {count}"
        # An amount marks a real move at the end, such as (2f), as no count.
        return text + "1" if re.search(r"\(\d+f\)$", text[-MAX_DIGITS - 3 :]) else text

    def _names(self) -> list[str]:
        """Spell each token."""
        return tree.by_token(self.moves, lambda move, sign: move.spelt(sign) if move else "")

    def _ambiguous_source(self) -> Source | None:
        """Return what a script made from this one keeps of its text: that R2U needs N <= 3."""
        return self.source._replace(starts=[]) if self.source and self.source.glued >= 0 else None

    def _is_closing_count(self, node: Node) -> bool:
        if not isinstance(node, Group) or len(node.first) != 1 or isinstance(node.first[0], Group):
            return False
        return len(node.first[0]) == 1 and self.move_of(node.first[0][0]).is_closing_count

    def _work_out_turns(self, n: int) -> Array:
        if n > 3 and self.source and self.source.glued >= 0:
            raise self.source.ambiguity()
        turns: list[Turn] = []
        for index, move in enumerate(self.moves):
            try:
                turns.append(move.turn(n) if move else NO_TURN)
            except WordError as error:
                raise self._error_at(index, str(error)) from None
        return np.array(tree.by_token(turns, Turn.repeated), np.int32).reshape(-1, 4)

    def _error_at(self, index: int, problem: str) -> InputError:
        """Point at a move in the text that it was read from or, failing that, in our own."""
        if self.source and self.source.starts:
            return self.source.error(self.source.starts[index], problem)
        text, move = str(self), self.moves[index]
        word = move and re.search(rf"(?<![\w-]){move.name}(?!w)", text)
        return Source(text, [], -1).error(word.start(), problem) if word else InputError(problem)
