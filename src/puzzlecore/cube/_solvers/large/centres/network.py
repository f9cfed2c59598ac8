"""Build a sorting network: *switches*, some of which, taken in order, sort any orbit of centres.

A switch is a commutator of a column and a row, as sweeps.pyx makes them, between face turns that
set it up. The network sorts in five *stages*, each of which splits the cells in play between two
sets of colours, and keeps what the earlier ones did.

A face turn round the row keeps a switch out of the mirror orbit. Without it the moves are fewer,
but the two orbits have to be sorted together. So only the last three stages are *mirrored*: the
others would have too many masks.
"""

from functools import cache
from typing import NamedTuple

import numpy as np

from puzzlecore._core.arguments import Array
from puzzlecore.cube import _pieces
from puzzlecore.cube._engine.explore.row_sets import RowSet
from puzzlecore.cube._geometry import B, D, F, L, R, U
from puzzlecore.cube._solvers.large import targets, tuning
from puzzlecore.cube._solvers.large.centres.masks import Masks
from puzzlecore.cube._solvers.large.sequences import commutators, conjugates, every_choice
from puzzlecore.cube._solvers.large.turns import packed, unpacked


class Switch(NamedTuple):
    """[set_up: [column, [face: row]]], in packed turns of a miniature. `face` may turn nothing."""

    set_up: Array
    column: Array
    face: Array
    row: Array
    table: Array  # of the target's cells
    table_of_bits: Array  # of the cells in play


class Stage(NamedTuple):
    is_mirrored: bool
    cells: Array  # for which the bits of a mask stand; from 24, those of the mirror orbit
    colours: tuple[int, ...]  # for which a bit is set
    masks: Masks
    switches: list[Switch]


@cache
def stages() -> list[Stage]:
    return [
        _stage((R, L), (U, D, F, B), is_mirrored=False),
        _stage((U, D), (F, B), is_mirrored=False),
        *(_stage((near,), (far,), is_mirrored=True) for near, far in ((R, L), (U, D), (F, B))),
    ]


def _stage(colours: tuple[int, ...], others: tuple[int, ...], is_mirrored: bool) -> Stage:
    """Find switches that bring `colours` onto their faces, from those and the `others`.

    The list is built from its end, always adding the switch that makes the most masks sortable.
    """
    orbit = np.array([4 * face + place for face in colours + others for place in range(4)])
    cells = np.concatenate([orbit, orbit + 24]) if is_mirrored else orbit
    drawn = _drawn(cells, is_mirrored)
    goal = _mask_of(np.isin(cells % 24 // 4, colours))
    masks = Masks(len(cells), goal, first_orbit=_mask_of(cells < 24))
    switches = []
    while len(minority := masks.minority()):
        best = np.arange(len(drawn.table))
        for size, kept in tuning.SWITCH_ROUNDS:
            sample = minority[:: 1 + len(minority) // size].copy()
            escapes = masks.escapes(sample, drawn.table_of_bits[best])
            best = best[np.argsort(-escapes, kind="stable")[:kept]]
        switches.append(Switch(*(field[best[0]] for field in drawn)))
        masks.prepend(switches[-1].table_of_bits)
    return Stage(is_mirrored, cells, colours, masks, switches[::-1])


def _mask_of(is_set: Array) -> int:
    return sum(1 << bit for bit in np.flatnonzero(is_set).tolist())


def _drawn(cells: Array, is_mirrored: bool) -> Switch:
    """Draw distinct switches that move only these cells, always the same ones. Each is a row."""
    kind = targets.OBLIQUE if is_mirrored else targets.MIDDLE
    turns, sequences = _mirrored_commutators() if is_mirrored else _commutators()
    is_still = kind.tables(sequences) == np.arange(len(kind.places))
    in_play = np.flatnonzero(np.delete(is_still, cells, axis=1).all(axis=1))
    rng = np.random.default_rng(0)
    chosen = rng.choice(in_play, tuning.SWITCHES_DRAWN)

    far, axes = np.divmod(np.unique(cells % 24 // 4), 3)
    set_ups = packed(axes, far * (kind.n - 1), rng.integers(4, size=(len(chosen), len(axes))))
    tables = kind.tables(conjugates(set_ups, sequences[chosen]))
    distinct = RowSet([], np.empty_like(tables)).add(tables)
    bit_of = np.zeros(len(kind.places), np.uint8)
    bit_of[cells] = np.arange(len(cells))
    column, face, row = turns[chosen].T
    fields = set_ups, column, face, row, tables, bit_of.take(tables.take(cells, axis=1))
    return Switch(*(field[distinct] for field in fields))


@cache
def _commutators() -> tuple[Array, Array]:
    """Find each column, face and row whose commutator is the same in every orbit, and only there.

    The orbits of a row run from the diagonal to the middle, so those two are tested. Returns the
    three turns, and the commutator for the middle.
    """
    middle, diagonal = targets.MIDDLE, targets.Kind(5, _pieces.orbits(5)[1, 1])
    slices = middle.turns(1, 3)
    column, face, row = every_choice(slices, middle.turns(0, 4), slices)
    axis, _, quarters = unpacked(column)
    on_diagonal = commutators(column, conjugates(face, row))
    on_middle = commutators(packed(axis, 2, quarters), conjugates(face, row))
    works = diagonal.is_pure(on_diagonal) & middle.is_pure(on_middle)
    works &= (diagonal.tables(on_diagonal) == middle.tables(on_middle)).all(axis=1)
    return np.hstack([column, face, row])[works], on_middle[works]


@cache
def _mirrored_commutators() -> tuple[Array, Array]:
    """The same without a face turn, for a column that is deeper than its row."""
    kind = targets.OBLIQUE
    column, row = every_choice(kind.turns(2, 3), kind.turns(1, 4))
    sequences = commutators(column, row)
    works = kind.is_pure(sequences)
    return np.hstack([column, np.zeros_like(row), row])[works], sequences[works]
