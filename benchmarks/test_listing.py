"""Listing tilings, against xcover's dancing cells."""

from collections import deque
from itertools import islice

import numpy as np
import pytest

from benchmarks import masks
from benchmarks.harness import OTHER, Rival, peer
from benchmarks.test_regions import placements
from puzzlecore.tromino import Region


def length(items):
    """Count at the least cost for each item, so that it is the listing that is timed."""
    return deque(enumerate(items, 1), maxlen=1)[0][0]


def xcover(mask, most=None, **options):
    def prepare():
        from xcover import covers

        next(covers([[1]]))  # compiles it
        tiles = placements(mask)
        return lambda: length(islice(covers(tiles), most))

    return peer("xcover", "xcover", prepare, **options)


@pytest.mark.parametrize("name", ["square", "disc"])
def test_every_tiling(race, scaled, name):
    is_square = name == "square"
    side = scaled(9, 6 if is_square else 8)
    region = Region(mask := np.ones((side, side), bool) if is_square else masks.disc(side))
    case = f"List the {region.count():,} tilings of a {side}² {name}"
    race(case, lambda: length(region.tilings()), [xcover(mask, faster=20)], headline=is_square)


def test_distinct(race, scaled):
    region = Region.rectangle(side := scaled(9, 6))
    every = Rival("listing all", OTHER, lambda: length(region.tilings()), bool)
    case = f"List the distinct tilings of a {side}² square"
    race(case, lambda: length(region.tilings(distinct=True)), [every])


def test_stacks(race, scaled):
    region = Region.rectangle(side := scaled(9, 6))
    case = f"List the tilings of a {side}² square as arrays of ids"
    race(case, lambda: sum(map(len, region.tiling_stacks())), [xcover(region.mask())])


def test_first_tilings(race, scaled):
    region, most = Region(masks.disc(side := scaled(120, 20))), scaled(100_000, 1000)
    case = f"List the first {most:,} tilings of a {side}² disc"
    race(case, lambda: length(islice(region.tilings(), most)), [xcover(region.mask(), most)])


def test_distinct_count(race, scaled):
    region = Region.rectangle(side := scaled(18, 6))
    every = Rival("counting all", OTHER, lambda: region.count(threads=1), bool)
    case = f"Count the distinct tilings of a {side}² square"
    race(case, lambda: region.count(distinct=True, threads=1), [every])
