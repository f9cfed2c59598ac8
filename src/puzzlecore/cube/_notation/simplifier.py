"""Cancel and merge moves.

Turns about one axis commute, so an algorithm is a series of *same-axis blocks*. Each block is
shortened and put on a stack. If nothing is left of it, its neighbours meet, and become one block
if they share an axis.

Only this knows names, wide turns and metrics. The solvers' kernels merge their own numbered turns
without the GIL: `append` in two_phase/kociemba.pyx, and large/turns.pyx and insertion/blocks.pxd.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import chain, groupby
from typing import TypeAlias

import numpy as np

from puzzlecore._core.arguments import Array
from puzzlecore._core.memory import require_memory
from puzzlecore._core.words import counted
from puzzlecore.cube._notation import tree
from puzzlecore.cube._notation.metrics import PRICES
from puzzlecore.cube._notation.moves import Move, Turn, usual_move_for
from puzzlecore.cube._notation.script import Script

_Block: TypeAlias = tuple[int, ...]  # the numbers of its moves

_BYTES_PER_MOVE = 100  # at worst, a tuple on the stack and a few wide copies of its number
_REMEMBERED_BLOCKS = 1 << 14  # small cubes have few short blocks, which come again and again


def simplified(moves: list[Move | None], nodes: list[tree.Node], n: int) -> Script:
    """Write out a script whose moves fit a cube of order `n`, and shorten it."""
    length = tree.length(nodes)
    what = f"simplifying {counted(length, 'move')}"
    require_memory(length * _BYTES_PER_MOVE, what, "Cube.apply and count take them as they are")
    simplifier = _Simplifier(n)

    def number(move: Move | None, sign: int) -> int:
        return simplifier.number(move._replace(amount=sign * move.amount)) if move else -1

    of_token = np.array(tree.by_token(moves, number))
    numbers = chain.from_iterable(of_token[run].tolist() for run in tree.written_out(nodes))
    used, indices = np.unique(simplifier.simplified(numbers), return_inverse=True)
    return Script([simplifier.moves[number] for number in used], [tree.run_of(indices)], None)


class _Simplifier:
    """Numbers the moves that it meets or makes, since integers are quick to hash."""

    def __init__(self, n: int) -> None:
        self.moves: list[Move] = []
        self._n = n
        self._turns: list[Turn] = []
        self._numbers: dict[Move, int] = {}

    def number(self, move: Move) -> int:
        if move not in self._numbers:
            self._numbers[move] = len(self.moves)
            self.moves.append(move)
            self._turns.append(move.turn(self._n))
        return self._numbers[move]

    def simplified(self, numbers: Iterable[int]) -> Array:
        turns, shortened = self._turns, lru_cache(_REMEMBERED_BLOCKS)(self._shortened)
        stack: list[_Block] = []
        for axis, members in groupby(numbers, lambda number: turns[number].axis):
            block = tuple(members)
            if stack and turns[stack[-1][0]].axis == axis:
                block = stack.pop() + block
            if block := shortened(block):
                stack.append(block)
        return np.fromiter(chain.from_iterable(stack), np.uint32)

    def _shortened(self, block: _Block) -> _Block:
        """Merge the turns of each span of layers. Use other spans only if that is a gain.

        A span is a turn without its quarters. It keeps the name under which it was first turned.
        """
        first_move: dict[tuple[int, ...], Move] = {}
        quarters: Counter[tuple[int, ...]] = Counter()
        for number in block:
            move, turn = self.moves[number], self._turns[number]
            if turn.quarters:
                span = turn.span
                quarters[span] += turn.quarters
                first_move.setdefault(span, move)
        turns = [Turn._make((*span, total % 4)) for span, total in quarters.items() if total % 4]
        if len(turns) > 1 and self._is_a_gain(fewest := _fewest_turns(turns, self._n), turns):
            turns = fewest
        names = (first_move.get(turn.span) or usual_move_for(turn, self._n) for turn in turns)
        return tuple(
            self.number(move.turned_by(turn.quarters))
            for move, turn in zip(names, turns, strict=True)
        )

    def _is_a_gain(self, new: Sequence[Turn], old: Sequence[Turn]) -> bool:
        """Whether `new` has fewer moves than `old`, and is no longer in any metric."""
        return len(new) < len(old) and all(
            sum(price(turn, self._n) for turn in new) <= sum(price(turn, self._n) for turn in old)
            for price in PRICES.values()
        )


def _fewest_turns(turns: Sequence[Turn], n: int) -> list[Turn]:
    """Return as few turns as can do what these, all about one axis, do.

    Plane p lies just before layer p. Its *shear* is how much further that layer turns than the
    one before it. A turn adds to the shear of the plane where its span starts, and takes as much
    from the plane where it ends. So k planes whose shears add up to 0 (mod 4) take k - 1 turns,
    and the best plan has the most such sets. Closing the smallest sets first gives the most.
    """
    shears = dict[int, int]()
    for turn in turns:
        shears[turn.first] = (shears.get(turn.first, 0) + turn.quarters) % 4
        shears[turn.last + 1] = (shears.get(turn.last + 1, 0) - turn.quarters) % 4

    sets: list[list[int]] = []
    unpaired: dict[int, list[int]] = {1: [], 2: [], 3: []}
    for plane in sorted(filter(shears.get, shears)):
        if partners := unpaired[4 - shears[plane]]:
            sets.append([partners.pop(), plane])
        else:
            unpaired[shears[plane]].append(plane)
    # What is left is at most one half turn, and quarter turns that all go the same way.
    rest = unpaired[1] + unpaired[3]
    if unpaired[2]:
        sets.append(unpaired[2] + rest[:2])
        rest = rest[2:]
    sets += (rest[start : start + 4] for start in range(0, len(rest), 4))

    axis, fewest = turns[0].axis, []
    for planes in sets:
        # Every turn of a set starts or ends at its hub. An outer hub spares each of them a cut.
        hub = min(planes, key=lambda plane: min(plane, n - plane))
        fewest += [Turn(axis, p, hub - 1, shears[p]) for p in planes if p < hub]
        fewest += [Turn(axis, hub, p - 1, 4 - shears[p]) for p in planes if p > hub]
    return sorted(fewest)
