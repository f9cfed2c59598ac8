"""Plan the tiling of a huge rectangle with many holes. `_layouts/holes.pyx` explains the layout.

Only the *patches* round the holes are searched, and each shape of patch only once.
"""

import math
from functools import cache
from itertools import pairwise

import numpy as np

from puzzlecore._core.arguments import Array
from puzzlecore._core.memory import require_memory
from puzzlecore._grids.footprints import Punctured
from puzzlecore._grids.runs import unrolled
from puzzlecore._grids.shapes import Cell, box_shape, grown
from puzzlecore.tromino._layouts.holes import BLOCK, MOTIF_SIDE, SPARE_COLUMNS
from puzzlecore.tromino._search.proofs.windows import Problem, Refuted
from puzzlecore.tromino._search.sparse.strips import Strips, owned_cells
from puzzlecore.tromino._search.sparse.tiler import StoredRuns, Tiler
from puzzlecore.tromino._search.sweep.repair import Stalled
from puzzlecore.tromino._search.sweep.stages import Settings, solve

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
        strips = Strips.round(board, collars)
        try:
            arrays, too_tight = _tile_patches(board, strips, settings)
        except Stalled as stalled:
            Problem(board).try_cut(stalled.cell)
            raise
        if not too_tight.any():
            return arrays | _plain_motifs(board.shape, settings)
        growing = too_tight[strips.patches[strips.of_hole]]
        if collars[growing].min() >= widest:
            row, col = board.holes[growing.argmax()].tolist()
            raise Stalled((row, col))
        collars[growing] = np.minimum(2 * collars[growing], widest)


def _representatives(board: Punctured, strips: Strips, by_patch: Array, firsts: Array) -> Array:
    """Return for each patch the first one that has just the same cells, but for its place."""
    corners = np.stack([strips.blocks.rows, strips.blocks.starts], axis=1)
    origins = corners[by_patch[firsts[:-1]]]
    outlines = np.column_stack([corners - origins[strips.patches], *strips.forms])[by_patch]
    hole_patches = strips.patches[strips.of_hole]
    holes = (board.holes - BLOCK * origins[hole_patches])[np.argsort(hole_patches, kind="stable")]
    hole_firsts = np.concatenate([[0], np.cumsum(np.bincount(hole_patches))])

    def keys(rows: Array, bounds: Array) -> list[bytes]:
        data, ends = rows.tobytes(), (bounds * rows.shape[1] * rows.itemsize).tolist()
        return [data[start:stop] for start, stop in pairwise(ends)]

    first_with: dict[tuple[bytes, bytes], int] = {}
    shapes = zip(keys(outlines, firsts), keys(holes, hole_firsts), strict=True)
    return np.array([first_with.setdefault(shape, i) for i, shape in enumerate(shapes)], np.int64)


def _tile_patches(
    board: Punctured, strips: Strips, settings: Settings
) -> tuple[dict[str, Array], Array]:
    """Return the layout's arrays for strips, which are of use only if no patch is too tight."""
    by_patch = np.argsort(strips.patches, kind="stable")
    firsts = np.concatenate([[0], np.cumsum(np.bincount(strips.patches))])
    representative_of = _representatives(board, strips, by_patch, firsts)
    representatives, classes = np.unique(representative_of, return_inverse=True)

    # Only the strips of representatives are stored. Any other has the place of its twin there.
    stored = by_patch[unrolled(firsts[representatives], firsts[representatives + 1])[1]]
    heights, widths, left, right, top, bottom = strips.forms
    ends = np.cumsum(((heights + 1) * (widths + SPARE_COLUMNS))[stored])
    size = int(ends[-1]) if len(ends) else 0
    require_memory(_BYTES_PER_STORED_CELL * size, "tiling round these holes", "give fewer")
    places = np.zeros(len(by_patch), np.int64)
    places[stored[1:]] = ends[:-1]
    twins = unrolled(firsts[representative_of], firsts[representative_of + 1])[1]
    places[by_patch] = places[by_patch[twins]]

    too_tight = np.zeros(len(representatives), bool)
    refute_by_components = cache(Problem(board).try_components)

    def when_refuted(number: int, proof: Refuted) -> None:
        refute_by_components()
        _refute_near(Problem(board), proof, settings.effort)
        too_tight[number] = True

    tiler = Tiler(size, len(representatives), settings, when_refuted)
    if size:
        runs, strip_of_run = _stored_runs(board, strips, stored, places)
        owners = classes[strips.patches[strip_of_run]]
        tiler.tile(runs, np.searchsorted(owners, np.arange(len(representatives) + 1)))

    cells = heights * widths - left + right - top + bottom  # with the holes
    tiles = np.bincount(strips.patches, cells - np.diff(strips.holes_before)).astype(np.int64) // 3
    arrays = {
        "rows": strips.blocks.rows,
        "starts": strips.blocks.starts,
        "stops": strips.blocks.stops,
        "places": places,
        "holes_before": strips.holes_before,
        "cells_before": np.concatenate([[0], np.cumsum(cells)]),
        "tiles_before_patch": (np.cumsum(tiles) - tiles)[strips.patches],
        "stored_before_patch": tiler.ids_before[classes][strips.patches],
        "patch_codes": tiler.codes,
        "patch_ids": tiler.ids,
    }
    return arrays, too_tight[classes]


def _stored_runs(
    board: Punctured, strips: Strips, stored: Array, places: Array
) -> tuple[StoredRuns, Array]:
    """Return the cells of the `stored` strips, and the strip of each run."""
    flat_cells = cache(lambda *form: owned_cells(*form).reshape(-1))
    owned = np.concatenate(
        [flat_cells(*form) for form in np.column_stack(strips.forms)[stored].tolist()]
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
    return StoredRuns(tops[strip] + rows, lefts[strip] + cols, edges[1::2] - starts, starts), strip


def _refute_near(board: Problem, proof: Refuted, effort: int) -> None:
    """See if what refutes a patch refutes the board, which has more cells round it."""
    window = grown(proof.window, 0, board.shape)
    if proof.focus and max(box_shape(window)) > BLOCK:
        board.try_cut(proof.focus)
    if math.prod(box_shape(window)) <= _LARGEST_PROOF:
        board.try_to_refute(window, proof.focus, _PROOF_CONFLICTS * effort)


def _plain_motifs(shape: Cell, settings: Settings) -> dict[str, Array]:
    """Tile each form of block without holes: by lowest row or not, last column, left and top."""
    motifs = np.zeros((2, 2, 3, 3, MOTIF_SIDE, MOTIF_SIDE), np.uint8)
    for is_lowest, is_last, left, top in np.ndindex(motifs.shape[:4]):
        height, width = BLOCK + is_lowest * (shape[0] % BLOCK), BLOCK + is_last * (shape[1] % BLOCK)
        bottom = (left + top) % 3 if is_last and not is_lowest else 0
        owned = owned_cells(height, width, left, 0 if is_last else left, top, bottom)
        if (is_last or not top) and owned.sum() % 3 == 0:  # no other occurs
            codes = solve(Problem(owned), settings)
            motifs[is_lowest, is_last, left, top, : len(codes), : codes.shape[1]] = codes
    return {"motifs": motifs}
