"""One short image that shows every possible row of symbols, by sliding behind a window."""

import io
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, Generic, TypeVar, overload

import numpy as np

from puzzlecore._core.arguments import Array, integer
from puzzlecore._core.memory import require_memory
from puzzlecore._core.words import counted, spell
from puzzlecore._draw import png
from puzzlecore._draw.drawing import MAX_SHOWN_SIDE
from puzzlecore._io.files import PathLike
from puzzlecore.debruijn._alphabet import Indices, Symbols, as_alphabet
from puzzlecore.debruijn._verifier.hints import dash_hint
from puzzlecore.debruijn.checks import verify
from puzzlecore.debruijn.sequence import DeBruijnSequence
from puzzlecore.errors import InputError

if TYPE_CHECKING:
    from PIL.Image import Image

    from puzzlecore.debruijn._sprites.art import Art

__all__ = ["SpriteStrip"]

MAX_ROWS = 65536
TIC_TAC_TOE = "-XO"

_DEFAULT_CELL, _SMALLEST_CELL, _LARGEST_CELL = 96, 4, 1024  # pixels
_SHOWN_CELL = 32  # in a notebook
_LONGEST_IN_REPR = 100  # symbols

Spelt = TypeVar("Spelt", covariant=True)  # what an alphabet spells its symbols as


class SpriteStrip(Generic[Spelt]):
    """A strip of k**n cells that repeats sideways, and holds each row of `n` symbols once.

    Parameters
    ----------
    alphabet : int, str or bytes
        The symbols; by default those of tic-tac-toe.
    n : int
        The cells in a row.
    sequence : optional
        A strip of your own, cyclic or linear, in place of the least one.

    Examples
    --------
    >>> strip = SpriteStrip("-XO", 3)
    >>> strip.sequence, strip.offset("XO-")
    ('---X--O-XX-XO-OX-OOXXXOXOOO', 11)
    """

    @overload
    def __init__(
        self: "SpriteStrip[str]", alphabet: str = ..., n: int = ..., *, sequence: str | None = ...
    ) -> None: ...
    @overload
    def __init__(
        self: "SpriteStrip[bytes]", alphabet: bytes, n: int = ..., *, sequence: bytes | None = ...
    ) -> None: ...
    @overload
    def __init__(
        self: "SpriteStrip[Indices]",
        alphabet: int,
        n: int = ...,
        *,
        sequence: Sequence[int] | Array | None = ...,
    ) -> None: ...
    def __init__(
        self, alphabet: Symbols = TIC_TAC_TOE, n: int = 3, *, sequence: Any = None
    ) -> None:
        self._alphabet = as_alphabet(alphabet)
        least = DeBruijnSequence(self._alphabet.size, n)
        self._n = least.n
        if least.length > MAX_ROWS:
            raise InputError(
                f"{least.k} symbols with n = {n} make {spell(least.length)} rows, and a strip "
                f"holds {MAX_ROWS} at most: use narrower rows"
            )
        self._indices = (
            least.symbols.read() if sequence is None else self._own(sequence)[: least.length]
        )
        cells = np.resize(self._indices, len(self._indices) + self._n - 1).tolist()
        self._offsets = {tuple(cells[i : i + self._n]): i for i in range(len(self._indices))}

    @property
    def sequence(self) -> Spelt:
        """The symbols of the strip, in its cyclic form."""
        symbols: Spelt = self._alphabet.spell(self._alphabet.letters[self._indices])
        return symbols

    def offset(self, row: str | bytes | Sequence[int] | Array) -> int:
        """Say how far to slide the strip so that it shows a row.

        Parameters
        ----------
        row : str, bytes or sequence of int
            n symbols, in the type of the alphabet.

        Returns
        -------
        int
            The number of cells by which to slide it left.
        """
        indices = self._alphabet.read(row)
        if indices is None or len(indices) != self._n:
            hint = dash_hint(row) if isinstance(row, str) else ""
            length = counted(self._n, "symbol")
            problem = f"{row!r} is not a row of {length} from {self._alphabet.symbols!r}"
            raise InputError("; ".join(filter(None, (problem, hint))))
        return self._offsets[tuple(indices)]

    def image(
        self, cell: int | None = None, *, art: "Art | None" = None, linear: bool = False
    ) -> "Image":
        """Draw the strip.

        Parameters
        ----------
        cell : int, optional
            A cell's side in pixels; by default 96.
        art : path-like or mapping, optional
            A folder with a picture named after each symbol, or each symbol's image or path.
        linear : bool
            Whether to add n - 1 cells, for users of the image that cannot repeat it.

        Returns
        -------
        PIL.Image.Image
        """
        from PIL import Image

        from puzzlecore.debruijn._sprites.art import cells_for

        indices = np.resize(self._indices, len(self._indices) + (self._n - 1 if linear else 0))
        widest = png.MAX_SIDE // len(indices)
        if cell is None:
            cell = min(_DEFAULT_CELL, widest)
        cell = integer(cell, "cell", _SMALLEST_CELL, min(_LARGEST_CELL, widest))
        require_memory(4 * cell * cell * len(indices), "this strip", "use smaller cells")
        cells = cells_for(self._names, cell, art)
        strip = Image.new("RGBA", (cell * len(indices), cell))
        for place, index in enumerate(indices.tolist()):
            strip.paste(cells[index], (place * cell, 0))
        return strip

    def save(
        self,
        directory: PathLike,
        *,
        cell: int | None = None,
        art: "Art | None" = None,
        linear: bool = False,
        overwrite: bool = False,
    ) -> None:
        """Write strip.png, offsets.json, strip.css and index.html.

        For tic-tac-toe the page is a game; otherwise a click changes a cell.

        Parameters
        ----------
        directory : str or path-like
            The folder for them, which is made if need be.
        cell, art, linear
            As for `image`.
        overwrite : bool
            Whether to replace files that are there.
        """
        from puzzlecore.debruijn._sprites.site import write_site

        separator = "," if isinstance(self._alphabet.symbols, int) else ""
        image = self.image(cell, art=art, linear=linear)
        write_site(Path(directory), image, self._names, self._offsets, separator, overwrite)

    def __reduce__(self) -> tuple[Any, ...]:
        return partial(SpriteStrip, sequence=self.sequence), (self._alphabet.symbols, self._n)

    def __repr__(self) -> str:
        arguments = f"{self._alphabet.symbols!r}, {self._n}"
        if len(self._indices) > _LONGEST_IN_REPR:
            return f"<SpriteStrip of {len(self._indices)} cells, for rows of {self._n}>"
        sequence = (
            self._indices.tolist() if isinstance(self._alphabet.symbols, int) else self.sequence
        )
        return f"SpriteStrip({arguments}, sequence={sequence!r})"

    def _repr_png_(self) -> bytes | None:
        cell = min(_SHOWN_CELL, MAX_SHOWN_SIDE // len(self._indices))
        if cell < _SMALLEST_CELL:
            return None
        self.image(cell).save(buffer := io.BytesIO(), "PNG")
        return buffer.getvalue()

    @property
    def _names(self) -> list[str]:
        name = str if isinstance(self._alphabet.symbols, int) else chr
        return [name(letter) for letter in self._alphabet.letters.tolist()]

    def _own(self, sequence: Any) -> Array:
        """Return the indices of a user's strip, once it is known to show every row."""
        symbols = self._alphabet.symbols
        if isinstance(sequence, str) and isinstance(symbols, str):
            sequence = "".join(c for c in sequence if c in symbols or not c.isspace())
        indices = self._alphabet.read(sequence)
        verdict = verify(sequence, self._n, alphabet=symbols)
        if indices is None or not verdict:
            raise InputError(f"this strip does not show every row once: {verdict.reason}")
        return np.array(indices)
