"""The pruning table: a Bloom filter for each distance from the goal, built as searches pay for it.

The nearest states are found exactly, breadth first. That drops the many duplicates of a partial
goal, and may find all the states there are. Further filters are filled depth first from the last
of those, which takes no memory but their own.
"""

import hashlib
import math

import numpy as np

from puzzlecore._core import progress
from puzzlecore._core.arguments import Array
from puzzlecore._core.memory import allocating
from puzzlecore._io import cache as disk
from puzzlecore.cube._engine.single.locks import fork_safe_lock
from puzzlecore.cube._solvers.general.labels import VECTOR, Labelling
from puzzlecore.cube._solvers.general.moves import MoveSet
from puzzlecore.cube._solvers.general.traversal import MAX_LENGTH, Graph

# *Work* counts lookups. This much takes a few milliseconds for each vector of a state.
_PIECE_WORK = 1 << 20
_CALL_WORK = 10_000  # that could be done in the time that Python takes over a search
# Adding a state costs this many lookups: to a filter, whose memory is new, and to the exact states.
_FILTER_WORK, _EXACT_WORK = 2, 4

# With these many states to a word, a filter passes 0.5% of the others, and 18%.
_ROOMY, _CROWDED = 4, 16
_MOST_WORDS = 1 << 32
_MOST_EXACT = 1 << 19  # states, which is enough for the cross
_EXACT_SHARE = 1 / 8  # of the memory
_EXACT_BYTES = 11  # for each state besides its own: a last move, a distance and two slots

_WORTH_A_FILE = 64 << 20
_FILES = 4  # which all goals share, so that the cache cannot grow without end


class PruningTable:
    """Threads may share it. `filters` is only ever replaced, by a longer list."""

    def __init__(self, labelling: Labelling, moves: MoveSet, memory: int) -> None:
        keys = np.frombuffer(hashlib.shake_128().digest(labelling.width), np.uint8)
        arrays = labelling.goal, labelling.sources, labelling.twists, labelling.moduli, keys
        self.graph = Graph(*arrays, moves.costs, moves.follows)
        self._recipe = hashlib.sha256(b"".join(map(bytes, (*arrays, moves.costs)))).hexdigest()
        self._moves, self._dearest = moves, int(moves.costs.max())
        self.piece_work = _PIECE_WORK * VECTOR // labelling.width
        self._lock, self._spent = fork_safe_lock(), 0.0

        each = labelling.width + _EXACT_BYTES
        room = max(1, min(_MOST_EXACT, int(memory * _EXACT_SHARE) // each))
        self._states = np.empty((room, labelling.width), np.uint8)
        self._lasts, self._distances = np.empty(room, np.uint16), np.empty(room, np.uint8)
        self._slots: Array | None = np.zeros(2 * room, np.uint32)  # None once no layer will fit
        self._states[0], self._lasts[0], self._distances[0] = labelling.goal, moves.none, 0
        self._within = [1]  # how many states are exactly known, up to each distance

        self._words = max(1, (memory - room * each) // 8)
        self.filters: list[Array] = []
        self._add_filter(1)

    def depth_for(self, work: float) -> int:
        """Return a depth that the memory and this work are sure to allow, whatever the goal."""
        words = self._words
        for depth in range(MAX_LENGTH + 1):
            states = self._moves.sequences(depth)[-1]
            if states > work or not (size := _size_for(states, words)):
                return max(0, depth - 1)
            words -= size
        return MAX_LENGTH

    def work_for(self, length: int) -> float:
        """Estimate the search of one root for paths of this length."""
        return float(self._moves.sequences(length - len(self.filters) + 1)[-1])

    def spend(self, work: int) -> None:
        self._spent += work

    def prepare(self, length: int, roots: int) -> None:
        """Deepen the table while that costs less than the searches so far and those to come."""
        with self._lock:
            while (depth := len(self.filters)) <= length:
                if self._is_exhausted(depth):  # so the last filter serves for any distance
                    self.filters = self.filters + self.filters[-1:] * (MAX_LENGTH + 1 - depth)
                    return
                work = self._work_to_fill(depth)
                price = work * (_EXACT_WORK if self._has_room() else _FILTER_WORK)
                if price > self._spent + _CALL_WORK + roots * self.work_for(length):
                    return
                if len(self._within) == depth:
                    self._add_layer()
                states = self._within[depth] if depth < len(self._within) else work
                left = self._words - sum(map(len, self.filters))
                if not (size := _size_for(min(states, self._moves.sequences(depth)[-1]), left)):
                    return
                self._add_filter(size)
                self._spent = 0

    def has_all_within(self, length: int) -> bool:
        """Whether every state that can reach the goal is known to do so in `length` moves."""
        with self._lock:
            while self._has_room() and not self._is_exhausted(len(self._within)):
                self._add_layer()
            furthest = self._within.index(self._within[-1])
            return self._is_exhausted(len(self._within)) and furthest <= length

    def _is_exhausted(self, depth: int) -> bool:
        """Whether the layers before `depth` end with a gap that no move can cross."""
        last = self._within[max(0, depth - self._dearest - 1) : depth]
        return len(last) > self._dearest and last[0] == last[-1]

    def _has_room(self) -> bool:
        """Whether the next exact layer will fit, if it grows as the last did."""
        before, now = [1, *self._within][-2:]
        fits = now * now // before < len(self._states) and len(self._within) <= MAX_LENGTH
        return fits and self._slots is not None

    def _add_layer(self) -> None:
        has_room, slots, self._slots = self._has_room(), self._slots, None  # in case of Ctrl-C
        if has_room and slots is not None:
            size, arrays = self._within[-1], (self._states, self._lasts, self._distances, slots)
            if (added := self.graph.add_layer(*arrays, size, len(self._within))) >= 0:
                self._within.append(size + added)
                self._slots = slots

    def _frontier(self) -> int:
        """Return the first exact state from which a move may lead beyond them all."""
        return [0, *self._within][max(0, len(self._within) - self._dearest)]

    def _work_to_fill(self, depth: int) -> float:
        work, ends = float(self._within[-1]), [0, *self._within]
        for distance in range(max(0, len(self._within) - self._dearest), len(self._within)):
            # A sample of the layer will do, as this is asked before every search.
            lasts = self._lasts[ends[distance] : ends[distance + 1]]
            if len(sample := lasts[:: 1 + len(lasts) // 256]):
                work += len(lasts) * (self._moves.sequences(depth - distance)[sample].mean() - 1)
        return work

    def _add_filter(self, size: int) -> None:
        depth = len(self.filters)
        recipe = f"{self._recipe} within {depth}"
        name = f"cube-search-{hashlib.sha256(recipe.encode()).digest()[0] % _FILES}.bin"
        is_large = 8 * size >= _WORTH_A_FILE
        table = disk.load(name, recipe, 8 * size) if is_large else None
        if table is None:
            with allocating(8 * size, f"a pruning table of depth {depth}", "lower `memory=`"):
                table = np.full(8 * size, 0, np.uint8)  # np.zeros may not ask for huge pages
            self._fill(table.view(np.uint64), depth)
            if is_large:
                disk.store(name, recipe, table)
        self.filters = [*self.filters, table.view(np.uint64)]

    def _fill(self, words: Array, depth: int) -> None:
        count = self._within[min(depth, len(self._within) - 1)]
        togos = depth - self._distances[:count]
        togos[: count if depth < len(self._within) else self._frontier()] = 0
        step = math.ceil(self.piece_work / self._moves.sequences(int(togos.max()))[-1])
        with progress.task(f"building a table of depth {depth}", count) as advance:
            for first in range(0, count, step):
                rows = slice(first, min(first + step, count))
                self.graph.fill(words, self._states[rows], self._lasts[rows], togos[rows])
                advance(rows.stop - first)


def _size_for(states: float, words_left: int) -> int:
    """Return the words of a filter for so many states, or 0 if there is too little room."""
    size = min(math.ceil(states / _ROOMY), words_left, _MOST_WORDS)
    return size if size * _CROWDED >= states else 0
