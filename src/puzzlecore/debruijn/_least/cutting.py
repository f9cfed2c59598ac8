"""Cut the least sequence down to a cycle of any length. docs/algorithms-debruijn.md explains how.

A window's *rank* is its position in the least sequence. The cycle is a *chain*: a list of ranges
of ranks, in which each range begins at the vertex where the one before it ends.

Encoders are built from the result, so no choice made here may ever change.
"""

from itertools import pairwise
from typing import TypeAlias

import numpy as np

from puzzlecore.debruijn._least.cycle import LeastCycle

Chain: TypeAlias = list[range]
_Window: TypeAlias = tuple[int, ...]

_JOINING_SYMBOLS = 3  # the cycles to join lie among the greatest windows, so only so many are tried
_LONGEST_SEARCH = 10_000  # steps to find a join; no length that was tried took a hundred


def cut(least: LeastCycle, length: int) -> Chain:
    """Return a chain of `length` different windows. It must be more than k**(n-1)."""
    windows = _Windows(least)
    _, excess = least.seek(least.length - length)
    start = least.length - length - excess
    chains = _without_loop(_tail(windows, start), _loop(windows, excess))
    while len(chains) > 1:
        chains = _with_shortest_joined(windows, chains)
    first = min(max(part.start, start) for part in chains[0] if part.stop > start)
    chain = _merged(_rotated(chains[0], first))
    _check(windows, chain, length)
    return chain


def size(chain: Chain) -> int:
    return sum(part.stop - part.start for part in chain)  # `len` stops at 2**63 - 1


class _Windows:
    """Turns windows into ranks and back. It remembers both, since a seek costs n lookups."""

    def __init__(self, least: LeastCycle) -> None:
        self.least = least
        self._known: dict[int, _Window] = {}
        self._indices = np.arange(least.k, dtype=np.uint16)

    def rank(self, window: _Window) -> int:
        rank = self.least.find(list(window))
        self._known[rank] = window
        return rank

    def at(self, rank: int) -> _Window:
        rank %= self.least.length
        if rank not in self._known:
            symbols = np.empty(self.least.n, np.uint16)
            self.least.write(symbols, rank, self._indices, streaming=False)
            self._known[rank] = tuple(symbols.tolist())
        return self._known[rank]


def _tail(windows: _Windows, start: int) -> Chain:
    """Return the sequence from a factor's start to its end, closed into a cycle."""
    n, last_whole = windows.least.n, windows.least.length - windows.least.n
    junction = windows.at(last_whole) + windows.at(start)
    wrapping = (windows.rank(junction[i : i + n]) for i in range(1, n))
    return [range(start, last_whole + 1), *(range(rank, rank + 1) for rank in wrapping)]


def _loop(windows: _Windows, length: int) -> list[int]:
    """Return the ranks of a cycle of fewer than n windows, so great that every tail has them."""
    top, n = windows.least.k - 1, windows.least.n
    word = (top,) if length == 1 else (top - 1,) + (top,) * (length - 1)
    return [windows.rank((word * (n + 1))[i : i + n]) for i in range(length)]


def _without_loop(tail: Chain, loop: list[int]) -> list[Chain]:
    """Take a loop's windows out of the tail, and close what is left into cycles."""
    if not loop:
        return [tail]
    # Each window of the loop is followed in the tail by an arc, which runs up to another of them.
    arcs: dict[int, Chain] = {}
    for part in _rotated(tail, loop[0]):
        for rank in sorted(rank for rank in loop if rank in part):
            if arcs:
                next(reversed(arcs.values())).append(range(part.start, rank))
            arcs[rank], part = [], range(rank + 1, part.stop)
        next(reversed(arcs.values())).append(part)
    runs_up_to = dict(pairwise([*arcs, loop[0]]))
    # A window starts where the one before it in the loop ends, and so does that one's arc.
    before = {later: earlier for earlier, later in pairwise([*loop, loop[0]])}

    chains = []
    for rank in loop:
        chain: Chain = []
        while rank in arcs:
            chain += filter(None, arcs.pop(rank))
            rank = before[runs_up_to[rank]]
        chains.append(chain)
    return list(filter(None, chains))


def _with_shortest_joined(windows: _Windows, chains: list[Chain]) -> list[Chain]:
    """Walk the shortest cycle to a vertex that another has too, and join them there."""
    shortest, *others = sorted(chains, key=size)
    ranks = (rank for part in shortest for rank in part)
    for rank, _ in zip(ranks, range(_LONGEST_SEARCH), strict=False):
        vertex = windows.at(rank)[:-1]
        for symbol in range(windows.least.k)[::-1][:_JOINING_SYMBOLS]:
            sibling = windows.rank((*vertex, symbol))
            for other in others:
                if any(sibling in part for part in other):
                    others.remove(other)
                    return [_rotated(shortest, rank) + _rotated(other, sibling), *others]
    raise AssertionError(f"the cycles cut from {windows.least} could not be joined")


def _rotated(chain: Chain, rank: int) -> Chain:
    """Return the same cycle, beginning at one of its windows."""
    for place, part in enumerate(chain):
        if rank in part:
            rest = [*chain[place + 1 :], *chain[:place], range(part.start, rank)]
            return [range(rank, part.stop), *filter(None, rest)]
    raise AssertionError(f"the window of rank {rank} is not in the cycle")


def _merged(chain: Chain) -> Chain:
    merged = chain[:1]
    for part in chain[1:]:
        if merged[-1].stop == part.start:
            merged[-1] = range(merged[-1].start, part.stop)
        else:
            merged.append(part)
    return merged


def _check(windows: _Windows, chain: Chain, length: int) -> None:
    """Prove this one result right, as the method is not proved in general."""
    in_order = sorted(chain, key=lambda part: part.start)
    is_disjoint = all(one.stop <= other.start for one, other in pairwise(in_order))
    # A range ends at the vertex where the least sequence's next window begins.
    is_joined = all(
        windows.at(one.stop)[:-1] == windows.at(other.start)[:-1]
        for one, other in pairwise([*chain, chain[0]])
    )
    if not (is_disjoint and is_joined and size(chain) == length):
        raise AssertionError(f"cutting {windows.least} to {length} gave a faulty cycle")
