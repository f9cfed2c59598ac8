"""Tilings as PNG, streamed at any size, and as SVG."""

from copy import deepcopy
from typing import Any, BinaryIO

from puzzlecore._core.slicing import Window
from puzzlecore._draw.drawing import Drawing
from puzzlecore._draw.palettes import Palette
from puzzlecore._grids.pictures import as_png
from puzzlecore._grids.pictures.overview import Overview
from puzzlecore.tromino._pictures.of_tiling import ColourBy, Options, Tiled, view_of

__all__ = ["Picture"]


class Picture(Drawing):
    """A window of a board, ready to be drawn. `Tiling.picture` and `draw` make one.

    Parameters
    ----------
    tiling : Tiling
        What to draw.
    window, cell, numbers, threads, upto, ring, colour_by, palette, max_side, upto_level
        As for `Tiling.picture`.

    Examples
    --------
    >>> from puzzlecore.tromino import Tiling
    >>> Tiling((6, 9)).picture(cell=10).size
    (90, 60)
    """

    def __init__(
        self,
        tiling: Tiled,
        window: Window | None,
        cell: int | None,
        numbers: bool,
        threads: int | None,
        upto: int | None = None,
        ring: bool | None = None,
        colour_by: ColourBy = "neighbours",
        palette: Palette | None = None,
        max_side: int | None = None,
        upto_level: int | None = None,
    ) -> None:
        more = upto, ring, colour_by, palette, max_side, upto_level
        self._scene = view_of(tiling, Options(window, cell, numbers, *more))
        self._subject, self._threads = repr(tiling), threads
        arguments = tiling, window, cell, numbers, threads, *deepcopy(more)
        self._recipe: tuple[Any, ...] = Picture, arguments

    @property
    def size(self) -> tuple[int, int]:
        """The width and the height in pixels."""
        return self._scene.size

    def svg(self) -> str:
        """Draw the picture as an SVG, which holds 512x512 cells at most, or any overview.

        Returns
        -------
        str
            The text of the file.
        """
        if isinstance(self._scene, Overview):
            return self._scene.svg(self._threads)
        from puzzlecore._grids.pictures import as_svg  # slow to load

        return as_svg.paint(self._scene)

    def _write_png(self, file: BinaryIO) -> None:
        if isinstance(self._scene, Overview):
            self._scene.write_png(file, self._threads)
        else:
            as_png.paint(self._scene, file, self._threads)

    def __reduce__(self) -> tuple[Any, ...]:
        return self._recipe

    def __setstate__(self, old: dict[str, Any]) -> None:
        from puzzlecore import _old_pickles  # only those have a state

        _old_pickles.restore_tromino_picture(self, old)

    def __repr__(self) -> str:
        return f"<Picture of {self._subject}: {self.size[0]} x {self.size[1]} pixels>"
