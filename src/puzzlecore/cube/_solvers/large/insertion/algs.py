"""The *algs*, short sequences that may be inserted into a solution, for each kind of target.

An alg for centres moves nothing but its target. One for wings may also disturb centres, which are
solved later. Most algs are tried only beside a turn with which they cancel or merge, so they are
put in *buckets* by that turn. They come in *tiers*, the cheapest first, so that the search can pass
over the dear ones for as long as cheap ones do well.
"""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

import numpy as np

from puzzlecore._core.arguments import Array
from puzzlecore.cube._solvers.large import tuning
from puzzlecore.cube._solvers.large.insertion import library
from puzzlecore.cube._solvers.large.sequences import commutators, conjugates, every_choice
from puzzlecore.cube._solvers.large.targets import Kind
from puzzlecore.cube._solvers.large.tuning import Estimate
from puzzlecore.cube._solvers.large.turns import packed, unpacked

# The quarter turns that the end of an alg and its neighbour may add up to.
_CANCELLING, _MERGING = (0,), (1, 2, 3)


class _Tier(NamedTuple):
    algs: Array
    buckets: Array  # of each
    estimate: Estimate


@cache
def library_for(kind: Kind) -> library.Library:
    tiers = list(_wing_tiers(kind) if kind.is_wings else _centre_tiers(kind))
    buckets = np.concatenate([i * library.BUCKETS + tier.buckets for i, tier in enumerate(tiers)])
    order = np.argsort(buckets, kind="stable")
    starts = np.searchsorted(buckets[order], np.arange(len(tiers) * library.BUCKETS + 1))
    return library.Library(
        kind.is_wings,
        kind.turn_tables(),
        np.vstack([_padded(tier.algs) for tier in tiers])[order],
        np.vstack([kind.tables(tier.algs) for tier in tiers])[order],
        starts.astype(np.int32),
        np.array([tier.estimate for tier in tiers], np.int32),
    )


def _wing_tiers(kind: Kind) -> Iterator[_Tier]:
    """A slice turn cycles four wings, and its commutator with the like of R U R' cycles three."""
    faces, slices = kind.turns(0, kind.n - 1), kind.turns(*range(1, kind.n - 1))
    yield _in_bucket(slices[:, None], library.ANYWHERE, tuning.SLICE_TURN)
    set_up = _unmerged(conjugates(*every_choice(faces, slices)))
    yield _in_bucket(set_up, library.ANYWHERE, tuning.SET_UP_SLICE_TURN)

    inner, outer, other = every_choice(slices, faces, faces)
    long = _unmerged(commutators(inner, conjugates(outer, other)))
    long = _cyclic_shifts(long[kind.cells_moved(long) == 3])
    yield _beside(long, np.concatenate([faces, slices]), _CANCELLING, tuning.WING_COMMUTATOR)
    yield _last_resort(kind, long, tuning.ANY_WING_CYCLE)


def _centre_tiers(kind: Kind) -> Iterator[_Tier]:
    """Two slices that cross cycle three centres at each of the two places where they do.

    A face turn round one of the slices can leave them only one such place.
    """
    faces, slices = kind.turns(0, kind.n - 1), kind.turns(*range(1, kind.n - 1))
    short = _unmerged(commutators(*every_choice(slices, slices)))
    short = short[kind.is_pure(short)]
    yield _beside(short, slices, _CANCELLING, tuning.CANCELLING_SLICES)
    yield _beside(short, slices, _MERGING, tuning.MERGING_SLICES)

    one, face, other = every_choice(slices, faces, slices)
    long = _unmerged(commutators(one, conjugates(face, other)))
    long = _cyclic_shifts(long[kind.is_pure(long) & (kind.cells_moved(long) == 3)])
    yield _beside(long, slices, _CANCELLING, tuning.CENTRE_COMMUTATOR)
    yield _last_resort(kind, long, tuning.ANY_CENTRE_CYCLE)


def _last_resort(kind: Kind, algs: Array, estimate: Estimate) -> _Tier:
    """Every three-cycle there is, so that a search cannot get stuck.

    They are found breadth first, by setting up the known ones with one more turn.
    """
    turns, size = kind.turns(*range(kind.n)), len(kind.places)
    sources = kind.turn_tables()[turns]
    cycles = _three_cycles(kind.tables(algs))
    origins, set_ups = np.arange(len(cycles)), np.empty((len(cycles), 0), np.uint8)
    is_known, found = np.zeros(size**3, bool), []
    while len(cycles):
        a, b, c = cycles.astype(np.int32).T
        spellings = [(x * size + y) * size + z for x, y, z in ((a, b, c), (b, c, a), (c, a, b))]
        numbers = np.minimum.reduce(spellings)
        unknown = np.flatnonzero(~is_known[numbers])
        new = unknown[np.unique(numbers[unknown], return_index=True)[1]]
        is_known[numbers[new]] = True
        if len(new):
            found.append(_padded(conjugates(set_ups[new], algs[origins[new]])))

        cycles, origins = sources[:, cycles[new]].reshape(-1, 3), np.tile(origins[new], len(turns))
        set_ups = np.column_stack([turns.repeat(len(new)), np.tile(set_ups[new], (len(turns), 1))])
    return _in_bucket(np.vstack(found), library.AT_THE_END, estimate)


def _three_cycles(tables: Array) -> Array:
    """Return (a, b, c) for each table that carries a to b, b to c and c to a."""
    rows = np.arange(len(tables))
    first = (tables != np.arange(tables.shape[1])).argmax(axis=1)
    third = tables[rows, first]
    return np.stack([first, tables[rows, third], third], axis=1)


def _in_bucket(algs: Array, bucket: int, estimate: Estimate) -> _Tier:
    return _Tier(algs, np.full(len(algs), bucket), estimate)


def _beside(algs: Array, ends: Array, sums: tuple[int, ...], estimate: Estimate) -> _Tier:
    """Make a tier of the algs that begin or end with one of `ends`.

    Each is in the buckets of the turns of that layer with which that end adds up to one of `sums`.
    """
    chosen, buckets = [], []
    for end, first_bucket in (0, library.AFTER_TURN), (-1, library.BEFORE_TURN):
        axis, layer, quarters = unpacked(algs[:, end].astype(np.intp))
        for total in sums:
            fits = np.isin(algs[:, end], ends) & (quarters != total)
            chosen.append(algs[fits])
            buckets.append(first_bucket + packed(axis, layer, total - quarters)[fits])
    return _Tier(np.vstack(chosen), np.concatenate(buckets), estimate)


def _unmerged(algs: Array) -> Array:
    """Keep the algs in which no neighbours share an axis. The rest repeat shorter ones."""
    axes, _, _ = unpacked(algs)
    kept: Array = algs[(axes[:, 1:] != axes[:, :-1]).all(axis=1)]
    return kept


def _cyclic_shifts(algs: Array) -> Array:
    """Begin each alg at each of its turns, which moves as many pieces, but other ones."""
    shifted = np.vstack([np.roll(algs, by, axis=1) for by in range(algs.shape[1])])
    words = np.unique(shifted.view(f"u{shifted.shape[1]}"))
    return words.view(np.uint8).reshape(len(words), -1)


def _padded(algs: Array) -> Array:
    return np.pad(algs, ((0, 0), (0, library.MAX_ALG_LENGTH - algs.shape[1])))
