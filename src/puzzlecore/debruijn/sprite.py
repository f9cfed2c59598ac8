"""One short image that shows every possible row of symbols, by sliding behind a window."""

from collections.abc import Iterable, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, Generic, TypeVar, overload

import numpy as np

from puzzlecore._core.arguments import Array, integer
from puzzlecore._core.words import counted
from puzzlecore._io.files import PathLike
from puzzlecore.debruijn._sprites.atlas import Atlas, check_count
from puzzlecore.debruijn._symbols.alphabet import MAX_N, Indices, Symbols, Words, as_alphabet
from puzzlecore.debruijn._verifier.hints import dash_hint
from puzzlecore.debruijn.checks import verify
from puzzlecore.debruijn.sequence import generate
from puzzlecore.debruijn.superstring import shortest
from puzzlecore.errors import InputError

if TYPE_CHECKING:
    from PIL.Image import Image

    from puzzlecore.debruijn._sprites.art import Art

__all__ = ["SpriteStrip"]

TIC_TAC_TOE = "-XO"

_LONGEST_IN_REPR = 100  # symbols

Spelt = TypeVar("Spelt", covariant=True)  # what an alphabet spells its symbols as


class SpriteStrip(Generic[Spelt]):
    """A strip of cells that repeats sideways, and holds each row of `n` symbols.

    Parameters
    ----------
    alphabet : int, str, bytes or list of str
        The symbols; by default those of tic-tac-toe.
    n : int
        The cells in a row.
    sequence : optional
        A strip of your own, cyclic or linear, in place of the least one.
    rows : iterable, optional
        Only these rows need be shown, each in the type of the alphabet. The strip is then the
        shortest that `shortest` finds. With or without them, there may be 65,536 rows at most.

    Examples
    --------
    >>> strip = SpriteStrip("-XO", 3)
    >>> strip.sequence, strip.offset("XO-")
    ('---X--O-XX-XO-OX-OOXXXOXOOO', 11)
    >>> SpriteStrip("-XO", 3, rows=["XO-", "--X", "-XO"]).sequence
    '--XO'
    """

    @overload
    def __init__(
        self: "SpriteStrip[str]",
        alphabet: str = ...,
        n: int = ...,
        *,
        sequence: str | None = ...,
        rows: Iterable[str] | None = ...,
    ) -> None: ...
    @overload
    def __init__(
        self: "SpriteStrip[bytes]",
        alphabet: bytes,
        n: int = ...,
        *,
        sequence: bytes | None = ...,
        rows: Iterable[bytes] | None = ...,
    ) -> None: ...
    @overload
    def __init__(
        self: "SpriteStrip[Indices]",
        alphabet: int,
        n: int = ...,
        *,
        sequence: Sequence[int] | Array | None = ...,
        rows: Iterable[Sequence[int] | Array] | None = ...,
    ) -> None: ...
    @overload
    def __init__(
        self: "SpriteStrip[list[str]]",
        alphabet: Words,
        n: int = ...,
        *,
        sequence: Words | None = ...,
        rows: Iterable[Words] | None = ...,
    ) -> None: ...
    def __init__(
        self,
        alphabet: Symbols = TIC_TAC_TOE,
        n: int = 3,
        *,
        sequence: Any = None,
        rows: Iterable[Any] | None = None,
    ) -> None:
        self._alphabet, self._n = as_alphabet(alphabet), integer(n, "n", 1, MAX_N)
        self._rows = None if rows is None else self._listed(rows)
        if self._rows is None:
            check_count(self._alphabet.size**self._n, "row", "use narrower rows, or list some")
        if sequence is not None:
            self._indices = self._own(sequence)
        elif self._rows is None:
            self._indices = generate(self._alphabet.size, self._n)
        else:
            self._indices = _shortest_strip(self._rows).astype(self._alphabet.indices.dtype)
        cells = np.resize(self._indices, len(self._indices) + self._n - 1).tolist()
        firsts: dict[tuple[int, ...], int] = {}
        for offset in range(len(self._indices)):
            firsts.setdefault(tuple(cells[offset : offset + self._n]), offset)
        self._offsets = firsts if self._rows is None else {row: firsts[row] for row in self._rows}

    @property
    def sequence(self) -> Spelt:
        """The symbols of the strip, in its cyclic form."""
        symbols: Spelt = self._alphabet.spell_indices(self._indices.copy())
        return symbols

    def offset(self, row: str | bytes | Words | Sequence[int] | Array) -> int:
        """Say how far to slide the strip so that it shows a row.

        Parameters
        ----------
        row : str, bytes, list of str or sequence of int
            n symbols, in the type of the alphabet.

        Returns
        -------
        int
            The number of cells by which to slide it left, if it is not folded.
        """
        if (indices := self._read_row(row)) not in self._offsets:
            raise InputError(f"{row!r} is not one of the rows that this strip was made for")
        return self._offsets[indices]

    def layout(self, *, linear: bool = False, fold: bool = False) -> Indices:
        """Give the cells of the image.

        Parameters
        ----------
        linear, fold
            As for `image`.

        Returns
        -------
        numpy.ndarray
            The index of each cell's symbol, by row and column.
        """
        return self._atlas(linear, fold).cells

    def image(
        self,
        cell: int | None = None,
        *,
        art: "Art | None" = None,
        linear: bool = False,
        fold: bool = False,
    ) -> "Image":
        """Draw the strip.

        Parameters
        ----------
        cell : int, optional
            A cell's side in pixels. By default 96, or down to 4 to keep the image within 8192
            pixels a side. A longer image gives a warning.
        art : path-like or mapping, optional
            A folder with a picture named after each symbol, or each symbol's image or path.
        linear : bool
            Whether to add up to n - 1 cells, for users of the image that cannot repeat it.
        fold : bool
            Whether to break it into overlapping lines, so that the image is nearly square.

        Returns
        -------
        PIL.Image.Image
        """
        from puzzlecore.debruijn._sprites import picture

        cells = self.layout(linear=linear, fold=fold)
        return picture.draw(cells, self._alphabet.names, picture.cell_side(cells, cell), art)

    def save(
        self,
        directory: PathLike,
        *,
        cell: int | None = None,
        art: "Art | None" = None,
        linear: bool = False,
        fold: bool = False,
        overwrite: bool = False,
    ) -> None:
        """Write strip.HASH.png, offsets.json, strip.css and index.html.

        For tic-tac-toe the page is a game; otherwise a click changes the row.

        Parameters
        ----------
        directory : str or path-like
            The folder for them, which is made if need be.
        cell, art, linear, fold
            As for `image`. The offsets of a folded strip are pairs: a row and a column.
        overwrite : bool
            Whether to replace files that are there, and remove an earlier save's image and CSS.
        """
        from puzzlecore.debruijn._sprites import picture, site

        atlas = self._atlas(linear, fold)
        site.write_site(
            Path(directory),
            atlas,
            self._alphabet,
            cell=picture.cell_side(atlas.cells, cell),
            art=art,
            is_sheet=False,
            has_pairs=fold,
            is_listed=self._rows is not None,
            overwrite=overwrite,
        )

    def __reduce__(self) -> tuple[Any, ...]:
        return partial(SpriteStrip, **self._options()), (self._alphabet.symbols, self._n)

    def __setstate__(self, old: dict[str, Any]) -> None:
        from puzzlecore import _old_pickles  # only those have a state

        _old_pickles.restore_strip(self, old)

    def __repr__(self) -> str:
        if len(self._indices) > _LONGEST_IN_REPR:
            return f"<SpriteStrip of {len(self._indices)} cells, for rows of {self._n}>"
        options = "".join(f", {name}={value!r}" for name, value in self._options().items())
        return f"SpriteStrip({self._alphabet.symbols!r}, {self._n}{options})"

    def _repr_png_(self) -> bytes | None:
        from puzzlecore.debruijn._sprites import picture

        return picture.for_notebook(self.layout(), self._alphabet.names)

    def _options(self) -> dict[str, Any]:
        """Return the keyword arguments that make this very strip, as plain Python."""

        def spelt(indices: Any) -> Any:
            symbols = self._alphabet.spell_indices(np.array(indices))
            return symbols.tolist() if isinstance(symbols, np.ndarray) else symbols

        rows = {} if self._rows is None else {"rows": list(map(spelt, self._rows))}
        return {"sequence": spelt(self._indices), **rows}

    def _atlas(self, linear: bool, fold: bool) -> Atlas:
        length = max(self._offsets.values()) + self._n if linear or fold else len(self._indices)
        places = {row: (0, offset) for row, offset in self._offsets.items()}
        atlas = Atlas(np.resize(self._indices, (1, length)), (1, self._n), places)
        return atlas.folded() if fold else atlas

    def _read_row(self, row: Any) -> tuple[int, ...]:
        indices = self._alphabet.read(row)
        if indices is None or len(indices) != self._n:
            hint = dash_hint(row) if isinstance(row, str) else ""
            length = counted(self._n, "symbol")
            problem = f"{row!r} is not a row of {length} from {self._alphabet.symbols!r}"
            raise InputError("; ".join(filter(None, (problem, hint))))
        return tuple(indices)

    def _listed(self, rows: Iterable[Any]) -> list[tuple[int, ...]]:
        if isinstance(rows, str | bytes):
            raise TypeError(f"rows must be a list of rows, not {type(rows).__name__}")
        listed = list(dict.fromkeys(map(self._read_row, rows)))
        if not listed:
            raise InputError("there are no rows: give at least one")
        check_count(len(listed), "row", "list fewer")
        return listed

    def _own(self, sequence: Any) -> Array:
        """Return the indices of a user's strip, once it is known to show every row."""
        symbols, k = self._alphabet.symbols, self._alphabet.size
        if isinstance(sequence, str) and isinstance(symbols, str):
            sequence = "".join(c for c in sequence if c in symbols or not c.isspace())
        indices = self._alphabet.read(sequence)
        if self._rows is None:
            verdict = verify(sequence, self._n, alphabet=symbols)
        else:
            rows = [self._alphabet.spell_indices(np.array(row)) for row in self._rows]
            verdict = verify(sequence, alphabet=symbols, holds=rows, linear=False)
        if indices is None or not verdict:
            wanted = "every row once" if self._rows is None else "all the rows"
            raise InputError(f"this strip does not show {wanted}: {verdict.reason}")
        cycle = indices[: k**self._n] if self._rows is None else indices
        return np.array(cycle, self._alphabet.indices.dtype)


def _shortest_strip(rows: list[tuple[int, ...]]) -> Array:
    """Return a shortest cycle, turned to begin where its rows overlap least.

    Its linear form then needs the fewest further cells.
    """
    found = shortest(np.array(rows, np.uint16), cyclic=True)
    starts = np.sort(found.positions)
    gaps = np.diff(starts, prepend=starts[-1] - len(found.sequence))
    return np.roll(found.sequence, -starts[gaps.argmax()])
