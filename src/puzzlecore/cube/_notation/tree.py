"""The structure of an algorithm: runs of moves, and the brackets that combine them.

A *run* is an array of *tokens*. Token 2 * i is the algorithm's i-th distinct move, and token
2 * i + 1 is its inverse; only this module knows that. A *node* is a run or a `Group`.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, NamedTuple, TypeAlias, TypeVar

import numpy as np

from puzzlecore._core.arguments import Array
from puzzlecore.cube._notation.moves import spell_amount

Node: TypeAlias = "Array | Group"
_Item = TypeVar("_Item")
_Value = TypeVar("_Value")

# Long repeats are written out about this many moves at a time, so memory follows the text.
_BATCH_MOVES = 1 << 18
# How often a group's first and second part are made in one repeat, for each operator.
_COPIES = {"": (1, 0), ":": (2, 1), ",": (2, 2)}


class Group(NamedTuple):
    """``(first)``, ``[first, second]`` or ``[first: second]``, repeated `repeats` times."""

    operator: str  # "", "," or ":"
    first: list[Node]
    second: list[Node]
    repeats: int  # negative to invert

    def once(self) -> list[Node]:
        """Return one repeat without its brackets, inverted if `repeats` is negative."""
        nodes = self.first + self.second
        if self.operator:
            nodes += inverted(self.first)
        if self.operator == ",":
            nodes += inverted(self.second)
        return inverted(nodes) if self.repeats < 0 else nodes

    def total(self, first: int, second: int) -> int:
        """Add up some measure over all the repeats, given that of each part."""
        first_copies, second_copies = _COPIES[self.operator]
        return abs(self.repeats) * (first_copies * first + second_copies * second)


def number_of(token: int) -> int:
    return token >> 1


def inverses(tokens: Array) -> Array:
    return tokens ^ 1


def by_token(items: Iterable[_Item], value: Callable[[_Item, int], _Value]) -> list[_Value]:
    """List ``value(item, sign)`` for each token, given an item for each move. -1 is an inverse."""
    return [value(item, sign) for item in items for sign in (1, -1)]


def run_of(move_numbers: Array) -> Array:
    return move_numbers.astype(np.uint32, copy=False) * np.uint32(2)


def inverted(nodes: Sequence[Node]) -> list[Node]:
    return [
        node._replace(repeats=-node.repeats) if isinstance(node, Group) else inverses(node[::-1])
        for node in reversed(nodes)
    ]


def end_to_end(before: Sequence[Node], after: Sequence[Node]) -> list[Node]:
    """Join two trees. Runs that meet become one, so that a sum is as quick to apply."""
    nodes = list(before)
    for node in after:
        if nodes and not isinstance(nodes[-1], Group) and not isinstance(node, Group):
            nodes[-1] = _joined([nodes[-1], node])
        elif isinstance(node, Group) or len(node):
            nodes.append(node)
    return nodes


def renumbered(nodes: Sequence[Node], numbers: list[int]) -> list[Node]:
    """Replace move i by move ``numbers[i]``."""
    tokens = np.array(by_token(numbers, lambda number, sign: 2 * number + (sign < 0)), np.uint32)

    def replaced(part: Sequence[Node]) -> list[Node]:
        return [
            node._replace(first=replaced(node.first), second=replaced(node.second))
            if isinstance(node, Group)
            else tokens[node]
            for node in part
        ]

    return replaced(nodes)


def total(nodes: Sequence[Node], measure: Callable[[Array], int]) -> int:
    """Add up a measure of runs over `nodes`, as if they were written out."""
    return sum(
        node.total(total(node.first, measure), total(node.second, measure))
        if isinstance(node, Group)
        else measure(node)
        for node in nodes
    )


def length(nodes: Sequence[Node]) -> int:
    """Count the moves that `nodes` would be if written out."""
    return total(nodes, len)


def written_out(nodes: Sequence[Node]) -> Iterable[Array]:
    """Give the moves of `nodes` as runs. Short ones are joined, and repeats come in batches."""
    if len(nodes) == 1 and not isinstance(run := nodes[0], Group) and len(run):
        return (run,)
    return _batches(nodes)


def _batches(nodes: Sequence[Node]) -> Iterator[Array]:
    waiting: list[Array] = []
    moves = 0
    for run in _expanded(nodes):
        waiting.append(run)
        moves += len(run)
        if moves >= _BATCH_MOVES:
            yield _joined(waiting)
            waiting, moves = [], 0
    if moves:
        yield _joined(waiting)


def _expanded(nodes: Sequence[Node]) -> Iterator[Array]:
    for node in nodes:
        if not isinstance(node, Group):
            yield node
        elif moves := length([node]):
            repeats = abs(node.repeats)
            per_batch = _BATCH_MOVES // (moves // repeats)
            if per_batch == 0:  # a single repeat is longer than a batch
                for _ in range(repeats):
                    yield from _expanded(node.once())
            else:
                once = _one_repeat(node)
                for done in range(0, repeats, per_batch):
                    yield np.tile(once, min(per_batch, repeats - done))


def _one_repeat(group: Group) -> Array:
    """Write out one repeat of a short group. A part that recurs is expanded only once."""
    first, second = (list(written_out(part)) for part in (group.first, group.second))
    return _joined(Group(group.operator, [*first], [*second], group.repeats).once())


def _joined(runs: Sequence[Any]) -> Array:
    return np.concatenate(runs) if len(runs) > 1 else np.asarray(runs[0])


def runs_in(nodes: Sequence[Node]) -> Iterator[Array]:
    """Yield each run of the tree once, however often it is repeated."""
    for node in nodes:
        if isinstance(node, Group):
            yield from runs_in(node.first + node.second)
        else:
            yield node


def spelt(nodes: Sequence[Node], names: Sequence[str]) -> str:
    """Write `nodes` as notation, given the name of each token."""
    parts: list[str] = []
    for node in nodes:
        if not isinstance(node, Group):
            parts += map(names.__getitem__, node.tolist())
        elif node.operator:
            inside = f"{spelt(node.first, names)}{node.operator} {spelt(node.second, names)}"
            parts.append(f"[{inside}]{spell_amount(node.repeats)}")
        else:
            parts.append(f"({spelt(node.first, names)}){spell_amount(node.repeats)}")
    return " ".join(parts)


def as_plain(nodes: Sequence[Node]) -> list[Any]:
    """Return `nodes` with each group as a plain tuple."""
    return [
        (node.operator, as_plain(node.first), as_plain(node.second), node.repeats)
        if isinstance(node, Group)
        else node
        for node in nodes
    ]


def from_plain(nodes: Sequence[Any]) -> list[Node]:
    """Undo `as_plain`. Runs are copied: kernels index by them, and a pickle's may be shared."""
    return [
        Group(node[0], from_plain(node[1]), from_plain(node[2]), node[3])
        if isinstance(node, tuple)
        else np.array(node, np.uint32)
        for node in nodes
    ]
