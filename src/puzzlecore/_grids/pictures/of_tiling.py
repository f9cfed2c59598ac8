"""The scene of one of our own tilings, or of its first few tiles."""

from collections.abc import Callable
from typing import Protocol

from puzzlecore._core.arguments import Array, integer
from puzzlecore._core.slicing import Ranges
from puzzlecore._draw.colours import BLACK
from puzzlecore._grids.pictures import scene
from puzzlecore._grids.pictures.scene import Ring, Scene
from puzzlecore._grids.pictures.style import Mark, Style
from puzzlecore._grids.shapes import Cell
from puzzlecore._io.any_array import read_ranges
from puzzlecore.errors import InputError
from puzzlecore.lazy import LazyArray


class Tiled(Protocol):
    """What pictures need of a tiling."""

    @property
    def shape(self) -> Cell: ...
    @property
    def hole(self) -> Cell | None: ...
    @property
    def tile_count(self) -> int: ...
    @property
    def ids(self) -> LazyArray: ...
    def _shown_codes(self, where: Ranges) -> Array: ...


def scene_of(
    tiling: Tiled,
    style: Style,
    ranges: Ranges,
    cell: int | None,
    numbers: bool,
    upto: int | None,
    ring: bool | None,
) -> Scene:
    """Take the arguments of `Tiling.picture`."""
    last_id = None if upto is None else integer(upto, "upto", 0)
    digits = len(str(tiling.tile_count))
    if cell is None:
        cell = scene.default_cell(ranges, digits if numbers else None)
        ring = cell < scene.OUTLINED_FROM if ring is None else ring
    cell = integer(cell, "cell", 1, scene.MAX_CELL)
    if numbers and scene.font_size(cell, digits) < scene.SMALLEST_FONT:
        sides = range(cell, scene.MAX_CELL)
        least = next(side for side in sides if scene.font_size(side, digits) >= scene.SMALLEST_FONT)
        raise InputError(f"numbers do not fit cells of {cell} pixels: use {least} or more")

    def read_codes(where: Ranges) -> Array:
        codes = tiling._shown_codes(where)
        if last_id is not None:
            codes[read_ranges(tiling.ids, where) > last_id] = style.code_of(Mark.UNLAID)
        return codes

    def read_labels(where: Ranges) -> Callable[[Cell], str]:
        ids = read_ranges(tiling.ids, where)
        return lambda place: str(ids[place])

    return Scene(
        ranges,
        cell,
        read_codes,
        style,
        read_labels if numbers else None,
        digits,
        Ring(tiling.hole, BLACK) if ring and tiling.hole else None,
    )
