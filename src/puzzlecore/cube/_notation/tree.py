"""The structure of an algorithm: runs of moves, and the brackets that combine them."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple, TypeAlias

import numpy as np

from puzzlecore._core.arguments import Array
from puzzlecore.cube._notation.moves import spell_amount

# A run is an array of tokens. Token 2 * i is the algorithm's i-th distinct word, and 2 * i + 1
# is its inverse.
Node: TypeAlias = "Array | Group"


class Group(NamedTuple):
    """``(first)``, ``[first, second]`` or ``[first: second]``, repeated `repeats` times."""

    operator: str  # "", "," or ":"
    first: list[Node]
    second: list[Node]
    repeats: int


def inverted(nodes: Sequence[Node]) -> list[Node]:
    return [
        node._replace(repeats=-node.repeats) if isinstance(node, Group) else node[::-1] ^ 1
        for node in reversed(nodes)
    ]


def length(nodes: list[Node]) -> int:
    """Count the moves that `nodes` would be if written out."""
    total = 0
    for node in nodes:
        if isinstance(node, Group):
            first, second = length(node.first), length(node.second)
            copies = {"": (1, 0), ":": (2, 1), ",": (2, 2)}[node.operator]
            total += abs(node.repeats) * (copies[0] * first + copies[1] * second)
        else:
            total += len(node)
    return total


def written_out(nodes: list[Node]) -> Array:
    """Return `nodes` as one run. Check `length` first."""
    runs = [_expand(node) if isinstance(node, Group) else node for node in nodes]
    return runs[0] if len(runs) == 1 else np.concatenate([np.empty(0, np.uint32), *runs])


def _expand(group: Group) -> Array:
    if group.repeats == 0:  # what is inside may be of any length
        return written_out([])
    first, second = written_out(group.first), written_out(group.second)
    undone = {"": [], ":": [first], ",": [second, first]}[group.operator]
    once = written_out([first, second, *inverted(undone)])
    if group.repeats < 0:
        once = written_out(inverted([once]))
    return np.tile(once, abs(group.repeats)) if once.size else once


def runs_in(nodes: list[Node]) -> Iterator[Array]:
    for node in nodes:
        if isinstance(node, Group):
            yield from runs_in(node.first + node.second)
        else:
            yield node


def spelt(nodes: list[Node], names: Sequence[str]) -> str:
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
