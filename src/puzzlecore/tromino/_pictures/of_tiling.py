"""Turn the options of `Tiling.picture` into what is to be painted."""

from collections.abc import Sequence
from typing import Literal, NamedTuple, Protocol, TypeAlias, cast

from numpy.typing import ArrayLike

from puzzlecore._core import slicing
from puzzlecore._core.arguments import Array, integer
from puzzlecore._core.slicing import Ranges, Window
from puzzlecore._draw.colours import Colour
from puzzlecore._draw.palettes import Palette, checked_palette
from puzzlecore._grids.footprints import Footprint
from puzzlecore._grids.pictures import of_tiling, recolouring, scene
from puzzlecore._grids.pictures.overview import MAX_AVERAGED, TILES_SHOWN_FROM, Overview
from puzzlecore._grids.pictures.scene import Scene
from puzzlecore._grids.pictures.style import PALETTE, Style
from puzzlecore._io.files import PathLike
from puzzlecore.errors import InputError
from puzzlecore.tromino._pictures import levels
from puzzlecore.tromino._pictures.colouring import LEGEND, Colouring, style_of

ColourBy: TypeAlias = Literal["neighbours", "orientation", "level"] | ArrayLike


class Tiled(of_tiling.Tiled, Protocol):
    @property
    def _colouring(self) -> Colouring: ...
    @property
    def _footprints(self) -> tuple[Footprint, Footprint | None]: ...


class Options(NamedTuple):
    """Those of `Tiling.picture`."""

    window: Window | None
    cell: int | None
    numbers: bool
    upto: int | None
    ring: bool | None
    colour_by: ColourBy
    palette: Palette | None
    max_side: int | None
    upto_level: int | None


def is_default(colour_by: ColourBy) -> bool:
    return isinstance(colour_by, str) and colour_by == "neighbours"


def view_of(tiling: Tiled, options: Options) -> Scene | Overview:
    window, cell, numbers, upto, ring, colour_by, palette, max_side, level = options
    ranges = slicing.resolve_solid(window, tiling.shape, "draw")
    colours = None if palette is None else checked_palette(palette)
    if max_side is not None:
        if cell is not None:
            raise InputError("`cell=` and `max_side=` each set the size of the picture: give one")
        max_side = integer(max_side, "max_side", 1)
        digits = len(str(tiling.tile_count)) if numbers else None
        cell = scene.fitting_cell(ranges, max_side, digits)
        ring = cell < scene.OUTLINED_FROM if ring is None else ring
        if cell < TILES_SHOWN_FROM:
            if numbers or upto is not None or level is not None:
                raise InputError(
                    f"at `max_side={max_side}` single tiles do not show, so they cannot be "
                    "numbered or laid in steps: raise it, or choose a `window=`"
                )
            fill = _fill(tiling, ranges, colour_by, colours)
            return Overview(
                ranges, max_side, *tiling._footprints, fill, tiling.hole if ring else None
            )
    style = _style(tiling, colour_by, colours)
    tiles = of_tiling.scene_of(tiling, style, ranges, cell, numbers, upto, ring)
    if level is None:
        return tiles
    return levels.upto_level(tiles, _classic_side(tiling), integer(level, "upto_level", 0))


def _fill(
    tiling: Tiled, ranges: Ranges, colour_by: ColourBy, palette: Sequence[Colour] | None
) -> Colour | Scene:
    if is_default(colour_by):
        return (palette or PALETTE)[0]
    style = _style(tiling, colour_by, palette)
    if slicing.size_of(ranges) > MAX_AVERAGED:
        raise InputError(
            "with `colour_by=` an overview reads every cell, and so holds as many as 16384x16384 "
            "at most: choose a `window=`, or leave it out"
        )
    return Scene(ranges, 1, tiling._shown_codes, style)


def _style(tiling: Tiled, colour_by: ColourBy, palette: Sequence[Colour] | None) -> Style:
    if not isinstance(colour_by, str):
        values = recolouring.checked_values(colour_by, tiling.tile_count)
        return recolouring.by_values(LEGEND, tiling.ids, values, palette)
    if colour_by == "neighbours":
        if palette is None:
            return style_of(tiling._colouring)
        is_classic = tiling._colouring == "classic"
        colours = _first(3 if is_classic else 8, palette, "keep this board's neighbours apart")
        usual = style_of("classic" if is_classic else "any")
        return recolouring.recoloured(LEGEND, colours, usual.colour_cells)
    if colour_by == "orientation":
        colours = _first(4, palette or PALETTE, "show the orientations")
        return recolouring.recoloured(LEGEND, colours, lambda codes, _: codes >> 2)
    if colour_by == "level":
        side = _classic_side(tiling)
        colours = (palette or PALETTE)[: max(1, levels.last_level(side))]

        def choose(codes: Array, where: Ranges) -> Array:
            chosen: Array = (levels.levels_of(side, codes, where) - 1) % len(colours)
            return chosen

        return recolouring.recoloured(LEGEND, colours, choose)
    raise InputError(
        "`colour_by=` must be neighbours, orientation, level, or an array with a value for each "
        f"tile, not {colour_by!r}"
    )


def _first(count: int, palette: Sequence[Colour], purpose: str) -> Sequence[Colour]:
    if len(palette) < count:
        raise InputError(f"`palette=` needs {count} colours to {purpose}, but has {len(palette)}")
    return palette[:count]


def _classic_side(tiling: Tiled) -> int:
    if tiling._colouring != "classic":
        raise InputError(
            "only divide and conquer has levels: that takes a square whose side is a power of 2, "
            "with one hole, and neither a seed nor a shuffle"
        )
    return tiling.shape[0]


def save_gif(
    tiling: Tiled, options: Options, by_level: bool, path: PathLike, threads: int, overwrite: bool
) -> None:
    """Animate the tiles arriving one by one, or a level at a time."""
    from puzzlecore._grids.pictures import as_gif  # which loads Pillow

    if by_level:
        count = levels.last_level(_classic_side(tiling)) + 1
        stages = [options._replace(upto_level=level) for level in range(count)]
    else:
        stages = [options._replace(upto=upto) for upto in (0, tiling.tile_count)]
    scenes = cast(list[Scene], [view_of(tiling, stage) for stage in stages])  # or it is refused
    if by_level:
        as_gif.save_scenes(scenes, path, threads, overwrite)
    else:
        as_gif.save_steps(scenes[0], scenes[1], tiling.ids, path, threads, overwrite)
