"""Find the suffix-prefix overlaps of one length between loose ends and loose starts of paths."""

from typing import NamedTuple

import numpy as np

from puzzlecore._core.arguments import Array
from puzzlecore.debruijn._superstrings.substrings import PackedWords
from puzzlecore.debruijn._superstrings.walks import drop_and_append

_WORTH_FILTERING = 4096  # starts; a table of fewer stays in cache anyway


class Side(NamedTuple):
    """The ends, or the starts, that overlap something."""

    places: Array  # among all the loose ones, in ascending order
    nodes: Array  # at which each is
    one_at: Array  # for each node, the place of one that is at it


class Overlaps(NamedTuple):
    """Nodes of one length, numbered from 0, at each of which something both ends and starts."""

    ends: Side
    starts: Side
    pairs: Array  # that each node can make
    spare_ends: Array  # a node for each end that is left over
    spare_starts: Array


def find_overlaps(packed: PackedWords, ends: Array, starts: Array, length: int) -> Overlaps | None:
    """Compare the last `length` symbols of the words `ends` with the first of `starts`."""
    end_places, start_places = _candidates(packed, ends, starts, length)
    if not (len(end_places) and len(start_places)):
        return None
    of_starts, of_ends = packed.match(starts[start_places], ends[end_places], length)
    is_node = np.zeros(len(of_starts) + 1, bool)  # the last place takes the -1 of no match
    is_node[of_ends] = True
    is_node[-1] = False
    if not (count := np.count_nonzero(is_node)):
        return None
    numbers = np.cumsum(is_node, dtype=np.int32) - 1

    def side(places: Array, matches: Array) -> Side:
        has_met = is_node[matches]
        places, nodes, one_at = (
            places[has_met],
            numbers[matches[has_met]],
            np.empty(count, np.int32),
        )
        one_at[nodes] = places
        return Side(places, nodes, one_at)

    def spare(counts: Array) -> Array:
        nodes = np.flatnonzero(counts > pairs)
        return np.repeat(nodes, counts[nodes] - pairs[nodes])

    arriving, leaving = side(end_places, of_ends), side(start_places, of_starts)
    arrivals, departures = np.bincount(arriving.nodes), np.bincount(leaving.nodes)
    pairs = np.minimum(arrivals, departures).astype(np.int64, copy=False)
    return Overlaps(arriving, leaving, pairs, spare(arrivals), spare(departures))


def after(loose: Array, side: Side, nodes: Array) -> Array:
    """Return the `loose` that took no part, and then a copy of one at each of `nodes`."""
    return drop_and_append(loose, side.places, loose[side.one_at[nodes]])


def _candidates(
    packed: PackedWords, ends: Array, starts: Array, length: int
) -> tuple[Array, Array]:
    """Return the places of the ends and starts that may meet. At most lengths, few can."""
    if len(starts) < _WORTH_FILTERING:
        return np.arange(len(ends), dtype=np.int32), np.arange(len(starts), dtype=np.int32)
    offset = packed.n - length
    end_places = packed.prefilter(ends, offset, starts, 0, length)
    if not len(end_places):
        return end_places, end_places
    return end_places, packed.prefilter(starts, 0, ends[end_places], offset, length)
