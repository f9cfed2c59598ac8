"""The frontier engine, on placements of any shape, against plain recursion."""

import math
from collections import Counter
from functools import cache

import numpy as np
import pytest

from puzzlecore._cover.frontier.decomposition import Decomposition, EliminationTree, components_of
from puzzlecore._cover.frontier.engine import Frontier
from puzzlecore._cover.frontier.orders import Graph
from puzzlecore._cover.frontier.planning import decompose

MEMORY = 1 << 28


def random_problem(rng):
    """Placements of one to four cells that lie near each other on a ring."""
    size = int(rng.integers(1, 25))
    rows = (rng.integers(size, size=(2 * size, 1)) + rng.integers(5, size=(2 * size, 4))) % size
    rows[:, 2:] = np.where(rng.random((len(rows), 2)) < 0.5, rows[:, 2:], rows[:, :1])
    return size, np.ascontiguousarray(rows, np.int32)


def plans(size, placements, rng):
    graph, components = Graph(size, placements), components_of(size, placements)
    shuffled = rng.permutation(size).astype(np.int32)
    for order in shuffled, graph.reverse_cuthill_mckee(), graph.minimum_degree():
        assert sorted(order) == list(range(size))
        yield Decomposition(EliminationTree(placements, components, order))


def by_recursion(size, placements, costs):
    """Return the number of exact covers, and the least cost of the cells that a cover leaves."""
    tiles = [frozenset(row) for row in placements.tolist()]

    @cache
    def solve(cells):
        if not cells:
            return 1, 0
        first = min(cells)
        rests = [solve(cells - tile) for tile in tiles if first in tile and tile <= cells]
        left_open = costs[first] + solve(cells - {first})[1]
        return sum(count for count, _ in rests), min([left_open, *(cost for _, cost in rests)])

    return solve(frozenset(range(size)))


def test_counts_and_cheapest_covers_in_any_order():
    rng, counts = np.random.default_rng(0), []
    for _ in range(200):
        size, placements = random_problem(rng)
        costs = rng.choice([0, 1, 2, np.inf], size)
        count, cost = by_recursion(size, placements, costs)
        counts.append(count)
        for plan in plans(size, placements, rng):
            frontier, everything = Frontier(plan, MEMORY), range(len(plan.estimates))
            assert math.prod(frontier.count(number, np.inf) for number in everything) == count
            chosen, totals = frontier.cheapest(costs, np.full(len(everything), np.inf))
            assert totals.sum() == cost
            if cost < np.inf:
                covered = [cell for row in placements[chosen].tolist() for cell in set(row)]
                assert len(covered) == len(set(covered))
                assert np.delete(costs, covered).sum() == cost
    assert 20 < np.count_nonzero(counts) < 180


def dominoes(rows, cols):
    cells = np.arange(rows * cols, dtype=np.int32).reshape(rows, cols)
    pairs = (cells[:-1], cells[1:]), (cells[:, :-1], cells[:, 1:])
    placements = np.concatenate([np.stack(pair, axis=2).reshape(-1, 2) for pair in pairs])
    return decompose(placements, *np.divmod(cells.ravel(), cols))


def test_counts_outgrow_a_word():
    ways, before = 1, 1
    for _ in range(999):
        ways, before = ways + before, ways
    assert Frontier(dominoes(2, 1000), MEMORY).count(0, np.inf) == ways  # a Fibonacci number
    assert Frontier(dominoes(8, 8), MEMORY).count(0, np.inf) == 12_988_816


def test_samples_are_uniform():
    frontier, budgets = Frontier(dominoes(4, 4), MEMORY), np.full(1, np.inf)
    seen = Counter(frontier.sample(seed, budgets)[0].tobytes() for seed in range(3600))
    assert len(seen) == 36
    assert sum((times - 100) ** 2 / 100 for times in seen.values()) < 70
    assert frontier.sample(0, budgets)[1] == pytest.approx([math.log(36)])


@pytest.mark.parametrize(("memory", "budget"), [(MEMORY, 1000), (1000, np.inf)])
def test_a_component_is_given_up_past_its_budget_or_its_memory(memory, budget):
    frontier = Frontier(dominoes(10, 10), memory)
    assert frontier.count(0, budget) is None
    chosen, totals = frontier.cheapest(np.ones(100), np.full(1, float(budget)))
    assert len(chosen) == 0
    assert np.isnan(totals).all()


def test_a_bag_too_large_for_a_word_is_never_run():
    plan = dominoes(200, 200)
    assert plan.estimates.tolist() == [np.inf]
    assert Frontier(plan, MEMORY).count(0, np.inf) is None
