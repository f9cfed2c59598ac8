"""Picture anybody's board, with its fault marked."""

from functools import partial
from typing import Any

from numpy.typing import ArrayLike

from puzzlecore._core.slicing import Window
from puzzlecore._core.words import with_article
from puzzlecore._grids.labels import as_board
from puzzlecore._grids.pictures.of_labels import scene_of
from puzzlecore._grids.shapes import board_name
from puzzlecore.tromino._pictures.colouring import style_of
from puzzlecore.tromino._pictures.of_labels import read_codes
from puzzlecore.tromino._verifier.regions import Outline
from puzzlecore.tromino._verifier.stores import holds_codes, place_on_whole, recorded_region
from puzzlecore.tromino.checks import verify, verify_codes
from puzzlecore.tromino.picture import Picture
from puzzlecore.tromino.reading import SavedBoard, board_in
from puzzlecore.tromino.region import Region, RegionTiling, footprint
from puzzlecore.tromino.tiling import Tiling
from puzzlecore.verdict import Verdict

__all__ = ["draw"]


def draw(
    labels: ArrayLike | Tiling | SavedBoard,
    *,
    window: Window | None = None,
    cell: int | None = None,
    verdict: Verdict | None = None,
    codes: bool = False,
    region: Region | ArrayLike | None = None,
) -> Picture:
    """Draw a board, valid or not.

    Whole tiles are coloured. Other cells are framed in red, and the first fault has a red ring.

    Parameters
    ----------
    labels : array_like, Tiling or SavedBoard
        In any form that `verify` takes. Up to 64x64 of them are written on the picture.
    window : tuple of slices, optional
        By default the whole board or, if it is invalid and over 64 a side, a part round the fault.
    cell : int, optional
        A cell's side in pixels.
    verdict : Verdict, optional
        The one to mark, if `verify` was given further demands. By default it is given none.
    codes : bool
        Whether the board holds codes, as for `verify_codes`.
    region : Region or array_like, optional
        As for `verify`. Cells outside it that no tile covers are left blank.

    Returns
    -------
    Picture
        `save` it as .png or .svg, or let a notebook show it.

    Examples
    --------
    >>> draw(["AAB", "ACB"])
    <Picture of a 2x3 board, invalid: 96 x 64 pixels>
    """
    if verdict is None:
        verdict = verify_codes(labels, region=region) if codes else verify(labels, region=region)
    return _BoardPicture(labels, window, cell, verdict, codes, region)


class _BoardPicture(Picture):
    def __init__(
        self,
        labels: Any,
        window: Window | None,
        cell: int | None,
        verdict: Verdict,
        codes: bool,
        region: Any,
    ) -> None:
        if region is None and isinstance(labels, RegionTiling):
            region = labels.region
        if isinstance(labels, Tiling):
            labels = labels.codes if codes else labels.ids
        board = as_board(board_in(labels))
        cells = recorded_region(board) if region is None else footprint(region)
        shape, origin = place_on_whole(board)
        outline = Outline(cells, origin) if cells and cells.shape == shape else None
        is_codes = codes or holds_codes(board)
        read = partial(read_codes, board, is_codes, outline)
        style = style_of("shape" if outline else "any")
        self._scene = scene_of(board, read, style, verdict, window, cell, labelled=not is_codes)
        name = with_article(board_name(board.shape))
        self._subject, self._threads = f"{name} board, {'valid' if verdict else 'invalid'}", None
        self._recipe = (
            partial(draw, window=window, cell=cell, verdict=verdict, codes=codes, region=region),
            (labels,),
        )
