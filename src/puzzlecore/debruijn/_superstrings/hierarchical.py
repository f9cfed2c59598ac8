"""Order the paths by the greedy hierarchical algorithm (Golovnev et al.), to overlap them most.

Each path is an arc with a loose start and a loose end. For each length of overlap, from the longest
down, those that agree in so many symbols are tied to one *node*. What a node cannot pair goes on
as a new loose arc. A component that would be left with none is *reopened*: it gets one of each
kind, so that it can still be joined to the rest. An Euler tour of the arcs gives the order.
docs/algorithms-debruijn.md has examples.
"""

from __future__ import annotations  # naming np.random in a signature would import it

from typing import NamedTuple

import numpy as np

from puzzlecore._core import progress
from puzzlecore._core.arguments import Array
from puzzlecore.debruijn._superstrings import walks
from puzzlecore.debruijn._superstrings.overlaps import Overlaps, Side, after, find_overlaps
from puzzlecore.debruijn._superstrings.paths import Paths

# Where a component is reopened matters, so a result above the bound is tried again at random.
_MOST_RETRIES = 200
_RETRY_BUDGET = 1 << 21  # loose ends looked at, which is about a tenth of a second
_COST_OF_A_LENGTH = 1000  # the Python for one length of overlap, in the same unit


class Order(NamedTuple):
    paths: Array  # in the order of the text
    added: Array  # the symbols that the first word of each adds to it
    length: int  # of the text


def best_order(paths: Paths, cyclic: bool) -> tuple[Order, int]:
    """Return the best order found, and a length that no order can beat."""
    graph = _Graph(paths, cyclic, rng=None)
    best, bound = graph.order(), graph.lower_bound()
    cost = paths.packed.n * (len(paths.sizes) + _COST_OF_A_LENGTH)
    for seed in range(min(_MOST_RETRIES, _RETRY_BUDGET // cost)):
        if best.length == bound:
            break
        order = _Graph(paths, cyclic, np.random.default_rng(seed)).order()
        best = order if order.length < best.length else best
    return best, bound


class _Loose:
    """The loose ends, or the loose starts, and the nodes to which others have been tied."""

    def __init__(self, words: Array) -> None:
        self.words = words  # that spell them
        self.arcs = self.paths = np.arange(len(words), dtype=np.int32)  # to find components by
        self._tied: list[tuple[Array, Array]] = []

    def tie(self, arcs: Array, nodes: Array) -> None:
        self._tied.append((arcs, nodes))

    def renew(self, side: Side, nodes: Array, new_arcs: Array) -> None:
        """Drop those that have met, and add arcs that go on from some of the nodes."""
        self.words, self.paths = after(self.words, side, nodes), after(self.paths, side, nodes)
        self.arcs = walks.drop_and_append(self.arcs, side.places, new_arcs)

    def nodes_by_arc(self, arc_count: int) -> Array:
        result = np.empty(arc_count, np.int32)
        for arcs, nodes in self._tied:
            result[arcs] = nodes
        return result


class _Graph:
    """The graph of one attempt. The first arcs are the paths."""

    def __init__(self, paths: Paths, cyclic: bool, rng: np.random.Generator | None) -> None:
        self._paths, self._cyclic, self._rng, self._n = paths, cyclic, rng, paths.packed.n
        self._ends, self._starts = _Loose(paths.lasts), _Loose(paths.firsts)
        self._components = walks.Components(len(paths.sizes))
        self._arc_count, self._node_count = len(paths.sizes), 0
        self._node_lengths: list[Array] = []
        self._loose_after: list[int] = []  # each length, from n - 1 down
        # The length at which a component was first reopened, and the loose words without that.
        self._first_reopening: tuple[int, Array, Array] | None = None
        with progress.task("overlapping", self._n) as advance:
            for length in reversed(range(self._n)):
                if not len(self._starts.words):
                    break
                if overlaps := find_overlaps(
                    paths.packed, self._ends.words, self._starts.words, length
                ):
                    self._tie(overlaps, length)
                self._loose_after.append(len(self._starts.words))
                advance(1)

    def order(self) -> Order:
        tails = self._starts.nodes_by_arc(self._arc_count)
        heads = self._ends.nodes_by_arc(self._arc_count)
        # The last node of a linear text is the empty one, from which it must start.
        tour = walks.euler_tour(tails, heads, self._node_count, self._node_count - 1)
        lengths, is_path = np.concatenate(self._node_lengths), tour < len(self._paths.sizes)
        # An arc to a longer node writes the difference, and a path first fills up its first word.
        reached = np.where(is_path, self._n, lengths[heads[tour]])
        written = np.cumsum(np.maximum(0, reached - lengths[tails[tour]]), dtype=np.int64)
        at_paths = written[is_path]
        added = np.minimum(self._n, np.diff(at_paths, prepend=at_paths[-1] - written[-1]))
        length = len(self._paths.words) + int(added.sum()) - len(added)
        return Order(tour[is_path], added, length)

    def lower_bound(self) -> int:
        """Return the greater of two bounds. Each start that stays loose costs a symbol a length."""
        words, fewest = len(self._paths.words), 0 if self._cyclic else 1
        # No text beats the greedy cycle cover, which is what was built until the first reopening.
        loose = self._loose_after
        if self._first_reopening:
            length, ends, starts = self._first_reopening
            loose = [*loose[: self._n - 1 - length], len(starts)]
            for shorter in range(length - 1, 0, -1):
                if len(starts) and (
                    overlaps := find_overlaps(self._paths.packed, ends, starts, shorter)
                ):
                    ends = after(ends, overlaps.ends, overlaps.spare_ends)
                    starts = after(starts, overlaps.starts, overlaps.spare_starts)
                loose.append(len(starts))
        by_cycle_cover = words + sum(max(fewest, count) for count in loose[: self._n - 1])
        # Nor can any do with fewer runs of fully overlapping words than the first length left.
        by_runs = words + self._loose_after[0] + fewest * max(0, self._n - 2)
        return max(by_cycle_cover, by_runs)

    def _tie(self, overlaps: Overlaps, length: int) -> None:
        ends, starts, first_node = self._ends, self._starts, self._node_count
        reopened = self._join_components(overlaps)
        if length == 0 or (self._cyclic and self._components.count == 1):
            reopened = reopened[:0]  # nothing is left to join
        if len(reopened) and not self._first_reopening:
            self._first_reopening = (
                length,
                after(ends.words, overlaps.ends, overlaps.spare_ends),
                after(starts.words, overlaps.starts, overlaps.spare_starts),
            )
        for loose, opposite, side, spare in (
            (ends, starts, overlaps.ends, overlaps.spare_ends),
            (starts, ends, overlaps.starts, overlaps.spare_starts),
        ):
            nodes = np.concatenate([spare, reopened])
            new_arcs = np.arange(self._arc_count, self._arc_count + len(nodes), dtype=np.int32)
            self._arc_count += len(nodes)
            loose.tie(loose.arcs[side.places], first_node + side.nodes)
            opposite.tie(new_arcs, first_node + nodes)
            loose.renew(side, nodes, new_arcs)
        self._node_lengths.append(np.full(len(overlaps.pairs), length, np.int16))
        self._node_count += len(overlaps.pairs)

    def _join_components(self, overlaps: Overlaps) -> Array:
        """Join what meets at each node. Return a node of each component with no loose end left."""
        at_node = self._starts.paths[overlaps.starts.one_at]
        for loose, side in (self._ends, overlaps.ends), (self._starts, overlaps.starts):
            self._components.join(loose.paths[side.places], at_node[side.nodes])
        if self._rng is None:
            return self._components.tie(at_node, overlaps.pairs)
        nodes = self._rng.permutation(len(at_node))
        return nodes[self._components.tie(at_node[nodes], overlaps.pairs[nodes])]
