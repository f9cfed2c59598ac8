"""Animate the tiles arriving in the order of their ids, or a series of scenes."""

from collections.abc import Iterator, Sequence
from typing import BinaryIO

import numpy as np
from PIL import Image

from puzzlecore._core import progress
from puzzlecore._core.arguments import Array
from puzzlecore._grids.pictures.as_png import image_of
from puzzlecore._grids.pictures.scene import Scene
from puzzlecore._io.any_array import read_ranges
from puzzlecore._io.files import PathLike, whole_file
from puzzlecore.errors import InputError
from puzzlecore.lazy import LazyArray

MAX_SIDE = 2048  # pixels

_MOST_STEPS = 341  # the trominoes of a 32x32 board; past either limit, several come at a time
_MOST_PIXELS = 1 << 28  # of all the frames together, since Pillow holds them until the end
# In milliseconds. Browsers slow down frames that are shorter than the shortest.
_WHOLE_TIME, _SHORTEST_STEP, _LONGEST_STEP, _FINAL_PAUSE = 20_000, 40, 600, 3000
_SCENE_TIME = 1500


def save_steps(
    empty: Scene, full: Scene, ids: LazyArray, path: PathLike, threads: int, overwrite: bool
) -> None:
    _check_size(full)
    with whole_file(path, overwrite) as file:
        _paint_steps(empty, full, read_ranges(ids, full.ranges), file, threads)


def save_scenes(scenes: Sequence[Scene], path: PathLike, threads: int, overwrite: bool) -> None:
    _check_size(scenes[0])
    with whole_file(path, overwrite) as file:
        frames = (_with_palette(image_of(scene, threads)) for scene in scenes)
        _write(frames, len(scenes) - 1, _SCENE_TIME, file)


def _check_size(scene: Scene) -> None:
    if max(scene.size) > MAX_SIDE:
        raise InputError(
            f"a GIF of {scene.size[0]}x{scene.size[1]} pixels is past the limit of "
            f"{MAX_SIDE} a side: choose a `window=`, or smaller cells"
        )


def _with_palette(image: Image.Image) -> Image.Image:
    return image.quantize(255, Image.Quantize.MEDIANCUT, dither=Image.Dither.NONE)


def _paint_steps(empty: Scene, full: Scene, ids: Array, file: BinaryIO, threads: int) -> None:
    """Write frames that go from `empty` to `full`. `ids` are those of their window."""
    width, height = full.size
    both = Image.new("RGB", (width, 2 * height))  # one above the other, to share a palette
    both.paste(image_of(empty, threads), (0, 0))
    both.paste(image_of(full, threads), (0, height))
    both = _with_palette(both)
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

    step_time = min(_LONGEST_STEP, max(_SHORTEST_STEP, _WHOLE_TIME // max(1, steps)))
    _write(frames(), steps, step_time, file)


def _write(frames: Iterator[Image.Image], steps: int, step_time: int, file: BinaryIO) -> None:
    """Write a first frame, and one for each step."""

    def later_frames() -> Iterator[Image.Image]:
        for frame in frames:
            yield frame
            advance(1)

    with progress.task("drawing", steps) as advance:
        next(frames).save(
            file,
            "GIF",
            save_all=True,
            append_images=later_frames(),
            duration=[*[step_time] * steps, _FINAL_PAUSE] if steps else _FINAL_PAUSE,
            loop=0,
            optimize=False,
        )
