"""Plan the tiling of a huge rectangle with many holes. `_layouts/holes.pyx` explains the layout.

Only the *patches* round the holes are searched, and each shape of patch only once.
"""

import math
from dataclasses import dataclass
from functools import cache
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from puzzlecore._core.arguments import Array
from puzzlecore._core.memory import require_memory
from puzzlecore._grids.footprints import Punctured
from puzzlecore._grids.shapes import Cell, box_shape, grown
from puzzlecore.tromino._layouts.holes import BLOCK, MOTIF_SIDE, NOTCH, SPARE_COLUMNS
from puzzlecore.tromino._search.proofs import Problem, Refuted
from puzzlecore.tromino._search.runs import Runs, unrolled
from puzzlecore.tromino._search.scattered import Stored, Tiler
from puzzlecore.tromino._search.solver import Settings, Stalled, solve

# Blocks round a hole, for each unit of effort. A collar doubles if its patch proves too tight.
_WIDEST_COLLAR = 8
_LARGEST_PROOF = 1 << 26  # cells in a window of the board
_PROOF_CONFLICTS = 100_000
_BYTES_PER_STORED_CELL = 12  # its code and its id, its flag, and its share of the runs


def plan(board: Punctured, settings: Settings) -> dict[str, Array]:
    """Return the arrays of a `HolesLayout`, or raise `Refuted` or `Stalled`.

    Both sides must be at least BLOCK, and the area a multiple of 3.
    """
    collars, widest = np.ones(len(board.holes), np.int64), _WIDEST_COLLAR * settings.effort
    while True:
        strips = _Strips.round(board, collars)
        try:
            arrays, too_tight = _tile_patches(board, strips, settings)
        except Stalled as stalled:
            Problem(board).try_neck(stalled.cell)
            raise
        if not too_tight.any():
            return arrays | _plain_motifs(board.shape, settings)
        growing = too_tight[strips.patches[strips.of_hole]]
        if collars[growing].min() >= widest:
            row, col = board.holes[growing.argmax()].tolist()
            raise Stalled((row, col))
        collars[growing] = np.minimum(2 * collars[growing], widest)


class _Forms(NamedTuple):
    """The size of each strip in cells, and the cells of its four notches."""

    heights: Array
    widths: Array
    left: Array  # given to the block before
    right: Array  # taken from the block after
    top: Array  # given to the block above, from the last column
    bottom: Array  # taken from the block below


@dataclass(frozen=True)
class _Strips:
    """The blocks of all patches, as runs along rows of blocks."""

    blocks: Runs
    patches: Array
    forms: _Forms
    holes_before: Array  # for each, and after the last
    of_hole: Array  # the strip that owns each hole's cell

    @classmethod
    def round(cls, board: Punctured, collars: Array) -> "_Strips":
        down, across = (side // BLOCK for side in board.shape)
        hole_rows, hole_cols = np.minimum(board.holes // BLOCK, (down - 1, across - 1)).T
        blocks = _merged_collars(hole_rows, hole_cols, collars, (down, across))
        keys = blocks.rows * across + blocks.starts

        def strip_at(rows: Array, cols: Array) -> Array:
            after: Array = np.searchsorted(keys, rows * across + cols, "right")
            return after - 1

        counts = np.bincount(strip_at(hole_rows, hole_cols), minlength=len(keys))
        before = np.concatenate([[0], np.cumsum(counts)])
        before_row = before[np.searchsorted(blocks.rows, blocks.rows)]
        is_lowest, is_rightmost = blocks.rows == down - 1, blocks.stops == across
        forms = _Forms(
            heights=BLOCK + np.where(is_lowest, board.shape[0] % BLOCK, 0),
            widths=np.where(is_rightmost, board.shape[1], BLOCK * blocks.stops)
            - BLOCK * blocks.starts,
            left=(before[:-1] - before_row) % 3,
            right=np.where(is_rightmost, 0, (before[1:] - before_row) % 3),
            top=np.where(is_rightmost, before_row % 3, 0),
            bottom=np.where(is_rightmost & ~is_lowest, before[1:] % 3, 0),
        )
        # A hole in a notch of the last column is a cell of the block above.
        into_notch = board.holes[:, 1] - BLOCK * (across - 1) - NOTCH
        notch = before_row[strip_at(hole_rows, hole_cols)] % 3
        is_given_up = (board.holes[:, 0] == BLOCK * hole_rows) & (into_notch >= 0)
        owner_rows = hole_rows - (is_given_up & (into_notch < notch))
        return cls(blocks, blocks.components(), forms, before, strip_at(owner_rows, hole_cols))


def _merged_collars(rows: Array, cols: Array, collars: Array, shape: Cell) -> Runs:
    """Return the blocks that are within its collar of any of some blocks."""
    owners, near_rows = unrolled(
        np.maximum(rows - collars, 0), np.minimum(rows + collars + 1, shape[0])
    )
    pitch = shape[1] + 1
    starts = np.sort(near_rows * pitch + np.maximum(cols - collars, 0)[owners])
    stops = np.sort(near_rows * pitch + np.minimum(cols + collars + 1, shape[1])[owners])
    is_break = starts[1:] > stops[:-1]
    starts = np.concatenate([starts[:1], starts[1:][is_break]])
    stops = np.concatenate([stops[:-1][is_break], stops[-1:]])
    return Runs(starts // pitch, starts % pitch, stops % pitch)


def _owned_cells(height: int, width: int, left: int, right: int, top: int, bottom: int) -> Array:
    """Mask the cells of a strip, which gives some away on its left and top, and takes others."""
    owned = np.zeros((height + 1, width + SPARE_COLUMNS), bool)
    owned[:height, :width] = True
    owned[NOTCH : NOTCH + left, 0] = False
    owned[NOTCH : NOTCH + right, width] = True
    in_last_block = (width // BLOCK - 1) * BLOCK + NOTCH
    owned[0, in_last_block : in_last_block + top] = False
    owned[height, in_last_block : in_last_block + bottom] = True
    return owned


def _models(board: Punctured, strips: _Strips, by_patch: Array, firsts: Array) -> Array:
    """Return for each patch the first one that has just the same cells, but for its place."""
    corners = np.stack([strips.blocks.rows, strips.blocks.starts], axis=1)
    origins = corners[by_patch[firsts[:-1]]]
    outlines = np.column_stack([corners - origins[strips.patches], *strips.forms])[by_patch]
    hole_patches = strips.patches[strips.of_hole]
    holes = (board.holes - BLOCK * origins[hole_patches])[np.argsort(hole_patches, kind="stable")]
    hole_firsts = np.concatenate([[0], np.cumsum(np.bincount(hole_patches))])

    def pieces(rows: Array, cuts: Array) -> list[bytes]:
        data, ends = rows.tobytes(), (cuts * rows.shape[1] * rows.itemsize).tolist()
        return [data[start:stop] for start, stop in pairwise(ends)]

    first_with: dict[tuple[bytes, bytes], int] = {}
    shapes = zip(pieces(outlines, firsts), pieces(holes, hole_firsts), strict=True)
    return np.array([first_with.setdefault(shape, i) for i, shape in enumerate(shapes)], np.int64)


def _tile_patches(
    board: Punctured, strips: _Strips, settings: Settings
) -> tuple[dict[str, Array], Array]:
    """Return the layout's arrays for strips, which are of use only if no patch is too tight."""
    by_patch = np.argsort(strips.patches, kind="stable")
    firsts = np.concatenate([[0], np.cumsum(np.bincount(strips.patches))])
    model_of = _models(board, strips, by_patch, firsts)
    models, model_numbers = np.unique(model_of, return_inverse=True)

    # Only the strips of models are stored. Any other has the place of its twin in its model.
    stored = by_patch[unrolled(firsts[models], firsts[models + 1])[1]]
    heights, widths, left, right, top, bottom = strips.forms
    ends = np.cumsum(((heights + 1) * (widths + SPARE_COLUMNS))[stored])
    size = int(ends[-1]) if len(ends) else 0
    require_memory(_BYTES_PER_STORED_CELL * size, "tiling round these holes", "give fewer")
    places = np.zeros(len(by_patch), np.int64)
    places[stored[1:]] = ends[:-1]
    places[by_patch] = places[by_patch[unrolled(firsts[model_of], firsts[model_of + 1])[1]]]

    too_tight = np.zeros(len(models), bool)
    refute_by_parts = cache(Problem(board).try_parts)

    def when_refuted(model: int, proof: Refuted) -> None:
        refute_by_parts()
        _refute_near(Problem(board), proof, settings.effort)
        too_tight[model] = True

    tiler = Tiler(size, settings, when_refuted)
    if size:
        runs, strip_of_run = _stored_runs(board, strips, stored, places)
        owners = model_numbers[strips.patches[strip_of_run]]
        tiler.tile(runs, np.searchsorted(owners, np.arange(len(models) + 1)))

    cells = heights * widths - left + right - top + bottom  # with the holes
    tiles = np.bincount(strips.patches, cells - np.diff(strips.holes_before)).astype(np.int64) // 3
    stored_before = np.array([tiler.ids_before.get(i, 0) for i in range(len(models))], np.int64)
    arrays = {
        "rows": strips.blocks.rows,
        "starts": strips.blocks.starts,
        "stops": strips.blocks.stops,
        "places": places,
        "holes_before": strips.holes_before,
        "cells_before": np.concatenate([[0], np.cumsum(cells)]),
        "tiles_before_patch": (np.cumsum(tiles) - tiles)[strips.patches],
        "stored_before_patch": stored_before[model_numbers][strips.patches],
        "patch_codes": tiler.codes,
        "patch_ids": tiler.ids,
    }
    return arrays, too_tight[model_numbers]


def _stored_runs(
    board: Punctured, strips: _Strips, stored: Array, places: Array
) -> tuple[Stored, Array]:
    """Return the cells of the `stored` strips, and the strip of each run."""
    owned_cells = cache(lambda *form: _owned_cells(*form).reshape(-1))
    owned = np.concatenate(
        [owned_cells(*form) for form in np.column_stack(strips.forms)[stored].tolist()]
    )
    tops, lefts = BLOCK * strips.blocks.rows, BLOCK * strips.blocks.starts
    pitches = strips.forms.widths + SPARE_COLUMNS

    is_stored = np.isin(strips.of_hole, stored)
    strip, (rows, cols) = strips.of_hole[is_stored], board.holes[is_stored].T
    owned[places[strip] + (rows - tops[strip]) * pitches[strip] + cols - lefts[strip]] = False

    edges = np.flatnonzero(np.diff(owned, prepend=False))  # every row ends in a cell not owned
    starts = edges[::2]
    strip = stored[np.searchsorted(places[stored], starts, "right") - 1]
    rows, cols = np.divmod(starts - places[strip], pitches[strip])
    return Stored(tops[strip] + rows, lefts[strip] + cols, edges[1::2] - starts, starts), strip


def _refute_near(board: Problem, proof: Refuted, effort: int) -> None:
    """See if what refutes a patch refutes the board, which has more cells round it."""
    window = grown(proof.window, 0, board.shape)
    if proof.focus and max(box_shape(window)) > BLOCK:
        board.try_neck(proof.focus)
    if math.prod(box_shape(window)) <= _LARGEST_PROOF:
        board.try_to_refute(window, proof.focus, _PROOF_CONFLICTS * effort)


def _plain_motifs(shape: Cell, settings: Settings) -> dict[str, Array]:
    """Tile each form of block without holes: by lowest row or not, last column, left and top."""
    motifs = np.zeros((2, 2, 3, 3, MOTIF_SIDE, MOTIF_SIDE), np.uint8)
    for is_lowest, is_last, left, top in np.ndindex(motifs.shape[:4]):
        height, width = BLOCK + is_lowest * (shape[0] % BLOCK), BLOCK + is_last * (shape[1] % BLOCK)
        bottom = (left + top) % 3 if is_last and not is_lowest else 0
        owned = _owned_cells(height, width, left, 0 if is_last else left, top, bottom)
        if (is_last or not top) and owned.sum() % 3 == 0:  # no other occurs
            codes = solve(Problem(owned), settings)
            motifs[is_lowest, is_last, left, top, : len(codes), : codes.shape[1]] = codes
    return {"motifs": motifs}
