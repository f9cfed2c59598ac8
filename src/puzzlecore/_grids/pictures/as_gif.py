"""Animate the tiles arriving in the order of their ids."""

from collections.abc import Iterator
from typing import BinaryIO

import numpy as np
from PIL import Image

from puzzlecore._core import progress
from puzzlecore._core.arguments import Array
from puzzlecore._core.slicing import Window
from puzzlecore._grids.pictures.as_png import image_of
from puzzlecore._grids.pictures.of_tiling import Tiled, scene_of
from puzzlecore._grids.pictures.scene import Scene
from puzzlecore._io.files import PathLike, whole_file
from puzzlecore.errors import InputError

MAX_SIDE = 2048  # pixels

_MOST_STEPS = 341  # the trominoes of a 32x32 board; past either limit, several come at a time
_MOST_PIXELS = 1 << 28  # of all the frames together, since Pillow holds them until the end
# In milliseconds. Browsers slow down frames that are shorter than the shortest.
_WHOLE_TIME, _SHORTEST_STEP, _LONGEST_STEP, _FINAL_PAUSE = 20_000, 40, 600, 3000


def save(
    tiling: Tiled,
    path: PathLike,
    window: Window,
    cell: int | None,
    numbers: bool,
    ring: bool | None,
    threads: int,
    overwrite: bool,
) -> None:
    """Take the arguments of `Tiling.save`."""
    empty, full = (scene_of(tiling, window, cell, numbers, upto, ring) for upto in (0, None))
    if max(full.size) > MAX_SIDE:
        raise InputError(
            f"a GIF of {full.size[0]}x{full.size[1]} pixels is past the limit of "
            f"{MAX_SIDE} a side: "
            "choose a `window=`, or smaller cells"
        )
    with whole_file(path, overwrite) as file:
        _paint(empty, full, tiling.ids.read(window), file, threads)


def _paint(empty: Scene, full: Scene, ids: Array, file: BinaryIO, threads: int | None) -> None:
    """Write frames that go from `empty` to `full`. `ids` are those of their window."""
    width, height = full.size
    both = Image.new("RGB", (width, 2 * height))  # one above the other, to share a palette
    both.paste(image_of(empty, threads), (0, 0))
    both.paste(image_of(full, threads), (0, height))
    both = both.quantize(255, Image.Quantize.MEDIANCUT, dither=Image.Dither.NONE)
    before, after = np.split(np.asarray(both), 2)

    in_order = np.unique(ids[ids > 0])
    steps = min(len(in_order), _MOST_STEPS, _MOST_PIXELS // (width * height))
    last_ids = [in_order[(step * len(in_order) - 1) // steps] for step in range(1, steps + 1)]

    def frames() -> Iterator[Image.Image]:
        for last_id in 0, *last_ids:
            is_laid = (ids <= last_id).repeat(full.cell, axis=1).repeat(full.cell, axis=0)
            frame = Image.fromarray(np.where(is_laid, after, before))
            frame.putpalette(both.getpalette() or [])
            yield frame
            advance(1)

    step_time = min(_LONGEST_STEP, max(_SHORTEST_STEP, _WHOLE_TIME // max(1, steps)))
    times = [*[step_time] * steps, _FINAL_PAUSE]
    with progress.task("drawing", steps + 1) as advance:
        rest = frames()
        next(rest).save(
            file,
            "GIF",
            save_all=True,
            append_images=rest,
            duration=times if steps else _FINAL_PAUSE,
            loop=0,
            optimize=False,
        )
