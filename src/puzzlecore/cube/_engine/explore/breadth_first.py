"""Search outward from some states, a whole layer at a time."""

from collections.abc import Callable, Iterator

import numpy as np

from puzzlecore._core import progress
from puzzlecore._core.arguments import Array
from puzzlecore._core.memory import allocate, require_memory
from puzzlecore._core.slicing import divide_up
from puzzlecore.cube._engine.explore.row_sets import BYTES_PER_ROW, RowSet
from puzzlecore.cube._engine.single import tables

_PIECE_BYTES = 1 << 19  # of children, which are looked up while they are still in cache
# A layer that can have no more bytes than this gets room for them all, without an estimate.
_SMALL_LAYER = 32 << 20
# An estimate from this many parents is good to a few percent, unless few children are new.
_SAMPLED_PARENTS, _MARGIN = 1024, 1.15
_SAMPLED_BYTES = 256 << 20  # of their children's parents; huge move tables get a smaller sample
_ADVICE = "search less deep, or with fewer moves"


class BreadthFirstSearch:
    """`expand` makes each move of `gathers` on each of some states."""

    def __init__(self, gathers: Array, expand: Callable[[Array], Array]) -> None:
        self._gathers, self._expand = gathers, expand
        self._moves, self._size = gathers.shape

    def layers(self, start: Array, depth: int) -> Iterator[Array]:
        """Yield distinct states, and then those at each distance up to `depth` that has any."""
        moves = {table.tobytes() for table in self._gathers}
        is_reversible = all(tables.inverse(table).tobytes() in moves for table in self._gathers)
        del moves
        layer, known = start, list[Array]()
        for distance in range(depth + 1):
            if distance:
                layer = self._next_layer(known, distance)
            if not len(layer):
                return
            layer.flags.writeable = False  # the search goes on from it
            # If every move can be undone, none leads further back than the layer before.
            known = [*known[-1:], layer] if is_reversible else [*known, layer]
            yield layer.view()

    def _next_layer(self, known: list[Array], distance: int) -> Array:
        room = most = len(known[-1]) * self._moves
        if most * self._size > _SMALL_LAYER:
            room = min(most, round(_MARGIN * self._estimate(known)) + _SMALL_LAYER // self._size)
        while (layer := self._filled(known, room, distance)) is None:
            room = min(most, 2 * room + 1)
        return layer

    def _filled(self, known: list[Array], room: int, distance: int) -> Array | None:
        """Return the new children of the last known layer, or None if they exceed `room`."""
        what = f"making room for {room:,} states at distance {distance}"
        rows = room + sum(map(len, known))
        require_memory(room * self._size + rows * BYTES_PER_ROW, what, _ADVICE)
        layer = allocate((room, self._size), np.dtype(np.uint8), what, _ADVICE)
        seen, parents = self._set_of(known, layer), known[-1]
        step = max(1, _PIECE_BYTES // self._gathers.size)
        with progress.task(f"searching at distance {distance}", len(parents)) as advance:
            for first in range(0, len(parents), step):
                if seen.add(self._children(parents[first : first + step])) is None:
                    return None
                advance(step)
        count = seen.added
        del seen
        layer.resize((count, self._size), refcheck=False)  # nothing else points into it now
        return layer

    def _estimate(self, known: list[Array]) -> float:
        """Estimate the size of the next layer from a sample of the last.

        A new child with k ways from that layer is met k times in all, so it counts as 1/k.
        """
        parents, seen = known[-1], self._set_of(known, np.empty((0, self._size), np.uint8))
        first_parent = sum(map(len, known[:-1]))
        count = max(1, min(_SAMPLED_PARENTS, _SAMPLED_BYTES // (self._moves * self._gathers.size)))
        children = self._children(parents[:: divide_up(len(parents), count)])
        new = children[seen.find(children) < 0]
        ways = np.zeros(len(new))
        for table in self._gathers:
            ways += seen.find(new.take(tables.inverse(table), axis=1)) >= first_parent
        return float((1 / ways).sum() / len(children) * len(parents) * self._moves)

    def _children(self, parents: Array) -> Array:
        return self._expand(parents).reshape(-1, self._size)

    def _set_of(self, known: list[Array], room: Array) -> RowSet:
        require_memory(sum(map(len, known)) * BYTES_PER_ROW, "indexing the states so far", _ADVICE)
        seen, number, step = RowSet(known, room), 0, max(1, _PIECE_BYTES // self._size)
        for layer in known:
            for first in range(0, len(layer), step):
                seen.index(layer[first : first + step], number + first)
            number += len(layer)
        return seen
