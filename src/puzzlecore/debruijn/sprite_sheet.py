"""One small image that shows every possible block of symbols, such as every board of a game."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from numpy.lib.stride_tricks import sliding_window_view

from puzzlecore._core.arguments import Array
from puzzlecore._io.files import PathLike
from puzzlecore.debruijn._sprites.atlas import Atlas, check_count
from puzzlecore.debruijn._symbols.alphabet import Indices, Symbols, as_alphabet
from puzzlecore.debruijn._symbols.blocks import block_shape, read_block
from puzzlecore.debruijn.sprite import TIC_TAC_TOE
from puzzlecore.debruijn.torus import Torus

if TYPE_CHECKING:
    from PIL.Image import Image

    from puzzlecore.debruijn._sprites.art import Art

__all__ = ["SpriteSheet"]


class SpriteSheet:
    """A nearly square sheet of cells in which every block of a size lies whole.

    It is a flat `Torus`, folded, so some blocks occur twice.

    Parameters
    ----------
    alphabet : int, str, bytes or list of str
        The symbols; by default those of tic-tac-toe.
    block : tuple of int
        The rows and the columns of a block. There may be at most 65,536 different blocks.

    Examples
    --------
    >>> sheet = SpriteSheet("-XO", (3, 3))
    >>> sheet.layout().shape, sheet.offset(["X-O", "-X-", "O-X"])
    ((145, 148), (51, 74))
    """

    def __init__(self, alphabet: Symbols = TIC_TAC_TOE, block: tuple[int, int] = (3, 3)) -> None:
        self._alphabet, self._block = as_alphabet(alphabet), block_shape(block)
        k, size = self._alphabet.size, self._block[0] * self._block[1]
        check_count(k**size, "block", "use smaller blocks or fewer symbols")
        cells = Torus(k, self._block, flat=True).cells.read()
        views = sliding_window_view(cells, self._block)
        listed = views.reshape(-1, size).tolist()
        places = {tuple(view): divmod(i, views.shape[1]) for i, view in enumerate(listed)}
        self._atlas = Atlas(cells, self._block, places).folded()

    def layout(self) -> Indices:
        """Give the cells of the image.

        Returns
        -------
        numpy.ndarray
            The index of each cell's symbol, by row and column.
        """
        return self._atlas.cells.copy()

    def offset(self, block: Sequence[Any] | Array) -> tuple[int, int]:
        """Say where the sheet shows a block.

        Parameters
        ----------
        block : sequence of rows, or numpy.ndarray
            As for `Torus.find`.

        Returns
        -------
        tuple of int
            The cells by which to slide the sheet up, and left.
        """
        rows = read_block(block, self._alphabet, self._block)
        return self._atlas.places[tuple(index for row in rows for index in row)]

    def image(self, cell: int | None = None, *, art: "Art | None" = None) -> "Image":
        """Draw the sheet.

        Parameters
        ----------
        cell, art
            As for `SpriteStrip.image`.

        Returns
        -------
        PIL.Image.Image
        """
        from puzzlecore.debruijn._sprites import picture

        cells = self._atlas.cells
        return picture.draw(cells, self._alphabet.names, picture.cell_side(cells, cell), art)

    def save(
        self,
        directory: PathLike,
        *,
        cell: int | None = None,
        art: "Art | None" = None,
        overwrite: bool = False,
    ) -> None:
        """Write sheet.HASH.png, offsets.json, sheet.css and index.html.

        Parameters
        ----------
        directory, cell, art, overwrite
            As for `SpriteStrip.save`.
        """
        from puzzlecore.debruijn._sprites import picture, site

        site.write_site(
            Path(directory),
            self._atlas,
            self._alphabet,
            cell=picture.cell_side(self._atlas.cells, cell),
            art=art,
            is_sheet=True,
            has_pairs=True,
            overwrite=overwrite,
        )

    def __reduce__(self) -> tuple[Any, ...]:
        return SpriteSheet, (self._alphabet.symbols, self._block)

    def __repr__(self) -> str:
        return f"SpriteSheet({self._alphabet.symbols!r}, {self._block})"

    def _repr_png_(self) -> bytes | None:
        from puzzlecore.debruijn._sprites import picture

        return picture.for_notebook(self._atlas.cells, self._alphabet.names)
