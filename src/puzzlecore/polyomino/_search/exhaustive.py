"""Backtrack in small regions: a first tiling, all of them, or their number."""

from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from puzzlecore._core import progress
from puzzlecore._core.arguments import Array
from puzzlecore._core.threads import run_graph
from puzzlecore._cover.backtracking.algorithm_x import Search
from puzzlecore._cover.backtracking.first_cell import Representatives
from puzzlecore._cover.backtracking.resumable import Resumable
from puzzlecore.polyomino._problem import Problem
from puzzlecore.polyomino._search.bitboard import Bitboard

MAX_CELLS = 1024
MAX_KINDS = 224  # whose numbers are limited. With the cells, they fill the engine's sets.

_PIECE_WORK = 1 << 21  # between two looks at Ctrl-C
_BATCH = 1024  # tilings
_PROBES = 24
_TASKS = 256  # for threads, and for a progress bar
# A bitboard is several times as fast as Algorithm X on a region that fills this much of its box.
# It draws level on a blob, and loses where there are arms. It comes late to a flaw at the far end,
# which costs little only if the tiles are few.
_LEAST_FILL, _FEW_KINDS = 0.75, 13
_WORD = 64


def suits(problem: Problem) -> bool:
    return problem.area <= MAX_CELLS and len(problem.limited) <= MAX_KINDS


def _search(problem: Problem) -> Search:
    return Search(problem.placements, problem.area, problem.quotas)


def _fastest_search(problem: Problem) -> Resumable:
    tiles, placements = problem.tiles, problem.placements
    is_small_jigsaw = tiles.most.max() == 1 and len(tiles.sizes) <= _FEW_KINDS
    if is_small_jigsaw and len(tiles.shapes) <= _WORD and len(placements):
        squares, height, width = problem.upright_box
        if problem.area >= _LEAST_FILL * height * (width - 1) and tiles.reach * (width + 1) < _WORD:
            shapes = problem.placed_shapes
            return Bitboard(placements, shapes, tiles.kinds, squares, width, problem.quotas)
    return _search(problem)


def first(problem: Problem, rng: np.random.Generator, work: int, is_fair: bool) -> Array | bool:
    """Return the placements of a tiling, or else whether there may be one.

    Unless the order `is_fair`, awkward tiles come first, which leaves the pliant ones to finish.
    """
    tiles, quotas = problem.tiles, problem.quotas
    pliancy = np.array([len(own) + 3 * _links(own[0]) for own in tiles.by_kind]) * (not is_fair)
    order = np.argsort(pliancy[quotas.kinds] + rng.random(len(quotas.kinds)) * 3)
    quotas = quotas._replace(kinds=quotas.kinds[order])
    search = Search(problem.placements[order], problem.area, quotas)
    for done in range(0, work, _PIECE_WORK):
        if len(found := search.next_batch(min(_PIECE_WORK, work - done), 1)):
            chosen: Array = order[found[found >= 0]]
            return chosen
        if search.is_done:
            return False
    return True


def _links(shape: tuple[tuple[int, int], ...]) -> int:
    """Count the edges inside a shape, beyond those that it needs to hang together."""
    beside = (cell for row, col in shape for cell in ((row + 1, col), (row, col + 1)))
    return sum(cell in shape for cell in beside) + 1 - len(shape)


def batches(problem: Problem, distinct: bool) -> Iterator[Array]:
    search, picks = _fastest_search(problem), None
    for prefix, motions in _up_to_symmetry(problem):
        search.start(prefix)
        while not search.is_done:
            if len(found := search.next_batch(_PIECE_WORK, _BATCH)):
                chosen = np.concatenate([found, *(motion[found] for motion in motions)])
                if distinct:
                    picks = picks or Representatives(problem.placements, problem.group, chosen[0])
                yield picks.among(chosen) if picks else chosen


def estimated_work(problem: Problem) -> float:
    search = _search(problem)
    return sum(map(search.probe, range(_PROBES))) / _PROBES


@dataclass
class _Task:
    """The tilings that have some placements. Each stands for `weight` of them."""

    prefix: tuple[int, ...]
    weight: int
    count: int = 0


_Job = tuple[_Task, Resumable]


def count(problem: Problem, threads: int) -> int:
    tasks = deque(_Task(prefix, 1 + len(motions)) for prefix, motions in _up_to_symmetry(problem))
    search = _fastest_search(problem)
    for _ in range(_TASKS):
        if len(tasks) < _TASKS:
            search.start((task := tasks.popleft()).prefix)
            below = [_Task((*task.prefix, branch), task.weight) for branch in search.branches()]
            tasks += below or [task]

    def take_task(search: Resumable) -> list[_Job]:
        try:
            task = waiting.pop()
        except IndexError:
            return []
        search.start(task.prefix)
        return [(task, search)]

    def go_on(job: _Job) -> list[_Job]:
        task, search = job
        task.count += search.count(_PIECE_WORK)
        if not search.is_done:
            return [job]
        advance(1)
        return take_task(search)

    waiting = list(tasks)
    searches = [search, *(_fastest_search(problem) for _ in range(min(threads, len(tasks)) - 1))]
    with progress.task("counting", len(tasks)) as advance:
        run_graph(go_on, [job for search in searches for job in take_task(search)], threads)
    return sum(task.weight * task.count for task in tasks)


def _up_to_symmetry(problem: Problem) -> list[tuple[tuple[int, ...], Array]]:
    """Hold a tile that is laid just once to one of each set of symmetric places.

    Return each such place, and permutations of the placements that take it to the others.
    """
    quotas = problem.quotas
    places = np.bincount(quotas.kinds, minlength=len(quotas.least))
    once = np.flatnonzero((quotas.least == 1) & (quotas.most == 1) & (places > 0))
    if not len(once) or len(problem.group) == 1:
        return [((), np.empty(0))]
    own = np.flatnonzero(quotas.kinds == once[places[once].argmin()])
    motions = _on_placements(problem)
    motions = motions[np.isin(motions[:, own[0]], own)]  # a flip may make it another kind
    return [
        ((place,), motions[np.unique(motions[:, place], return_index=True)[1][1:]])
        for place in own[motions[:, own].min(axis=0) == own].tolist()
    ]


def _on_placements(problem: Problem) -> Array:
    """Return what each symmetry makes of each placement, and of -1."""
    placements = problem.placements
    is_padding = np.diff(placements, prepend=-1) == 0
    images = np.sort(np.where(is_padding, -1, problem.group[:, placements]))
    ranked = np.lexsort(images.transpose(2, 0, 1))
    motions = np.full((len(images), len(placements) + 1), -1, np.int32)
    np.put_along_axis(motions, ranked, ranked[:1], axis=1)
    return motions
