"""One short image that shows every possible row of symbols, by sliding behind a window."""

import io
import json
from contextlib import ExitStack
from importlib import resources
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from puzzlecore._core.arguments import integer, spell
from puzzlecore._core.memory import require_memory
from puzzlecore._draw import png
from puzzlecore._io import files
from puzzlecore.debruijn._alphabet import Symbols
from puzzlecore.debruijn.checks import dash_hint, verify
from puzzlecore.debruijn.sequence import DeBruijnSequence
from puzzlecore.errors import InputError, OutputExistsError

if TYPE_CHECKING:
    from PIL.Image import Image

    from puzzlecore.debruijn._sprites.art import Art

__all__ = ["SpriteStrip"]

MAX_ROWS = 65536
TIC_TAC_TOE = "-XO"

_CSS = """\
/* A row of {n} cells. Set --offset to the row's number in offsets.json. */
.sprite-row {{
  --cell: {cell}px;
  --offset: 0;
  width: calc({n} * var(--cell));
  height: var(--cell);
  background-image: url("strip.png");
  background-repeat: repeat-x;
  background-size: calc({cells} * var(--cell)) var(--cell);
  background-position: calc(-1 * var(--offset) * var(--cell)) 0;
}}
"""


class SpriteStrip:
    """A strip of k**n cells that repeats sideways, and holds each row of `n` symbols once.

    `sequence` is a strip of your own, cyclic or linear, in place of the least one.

    >>> strip = SpriteStrip("-XO", 3)
    >>> strip.sequence, strip.offset("XO-")
    ('---X--O-XX-XO-OX-OOXXXOXOOO', 11)
    """

    def __init__(
        self, alphabet: Symbols = TIC_TAC_TOE, n: int = 3, *, sequence: Any = None
    ) -> None:
        least = DeBruijnSequence(alphabet, n)
        self._alphabet, self._n = least._alphabet, least.n
        if least.length > MAX_ROWS:
            raise InputError(
                f"{least.k} symbols with n = {n} make {spell(least.length)} rows, and a strip "
                f"holds {MAX_ROWS} at most: use narrower rows"
            )
        self._indices = least.symbols.read() if sequence is None else self._own(sequence, least)
        cells = np.resize(self._indices, len(self._indices) + self._n - 1).tolist()
        self._offsets = {tuple(cells[i : i + self._n]): i for i in range(len(self._indices))}

    @property
    def sequence(self) -> Any:
        """The symbols of the strip, in its cyclic form."""
        return self._alphabet.spell(self._alphabet.letters[self._indices])

    def offset(self, row: Any) -> int:
        """Return the number of cells by which to slide the strip left so that it shows `row`."""
        indices = self._alphabet.read(row)
        if indices is None or len(indices) != self._n:
            hint = dash_hint(row) if isinstance(row, str) else ""
            problem = f"{row!r} is not a row of {self._n} symbols from {self._alphabet.symbols!r}"
            raise InputError("; ".join(filter(None, (problem, hint))))
        return self._offsets[tuple(indices)]

    def image(
        self, cell: int | None = None, *, art: "Art | None" = None, linear: bool = False
    ) -> "Image":
        """Draw the strip as a Pillow image, with cells `cell` pixels a side (by default 96).

        `art` is a folder with a picture named after each symbol, or a mapping from symbols to
        images or paths. `linear` adds n - 1 cells, for users of the image that cannot repeat it.
        """
        from PIL import Image

        from puzzlecore.debruijn._sprites.art import cells_for

        indices = np.resize(self._indices, len(self._indices) + (self._n - 1) * linear)
        widest = png.MAX_SIDE // len(indices)
        cell = min(96, widest) if cell is None else integer(cell, "cell", 4, min(1024, widest))
        require_memory(4 * cell * cell * len(indices), "this strip", "use smaller cells")
        cells = cells_for(self._names, cell, art)
        strip = Image.new("RGBA", (cell * len(indices), cell))
        for place, index in enumerate(indices.tolist()):
            strip.paste(cells[index], (place * cell, 0))
        return strip

    def save(
        self,
        directory: files.PathLike,
        *,
        cell: int | None = None,
        art: "Art | None" = None,
        linear: bool = False,
        overwrite: bool = False,
    ) -> None:
        """Write strip.png, offsets.json, strip.css and index.html, making the folder if need be.

        For tic-tac-toe the page is a game; otherwise a click changes a cell.
        """
        image, png = self.image(cell, art=art, linear=linear), io.BytesIO()
        image.save(png, "PNG")
        names, joiner = self._names, "," if isinstance(self._alphabet.symbols, int) else ""
        facts = {
            "symbols": names,
            "n": self._n,
            "cell": image.height,
            "cells": image.width // image.height,
            "separator": joiner,
            "offsets": {
                joiner.join(names[i] for i in row): at for row, at in self._offsets.items()
            },
        }
        page = resources.files(__package__).joinpath("_sprites/page.html").read_text("utf-8")
        contents = {
            "strip.png": png.getvalue(),
            "offsets.json": (json.dumps(facts, indent=1) + "\n").encode(),
            "strip.css": _CSS.format(**facts).encode(),
            # Escaped so that no symbol can end the script element that holds it.
            "index.html": page.replace(
                "$STRIP", json.dumps(facts).replace("<", r"\u003c")
            ).encode(),
        }
        _write_together(Path(directory), contents, overwrite)

    @property
    def _names(self) -> list[str]:
        name = str if isinstance(self._alphabet.symbols, int) else chr
        return [name(letter) for letter in self._alphabet.letters.tolist()]

    def _own(self, sequence: Any, least: DeBruijnSequence) -> Any:
        if isinstance(sequence, str) and isinstance(least.alphabet, str):
            sequence = "".join(c for c in sequence if c in least.alphabet or not c.isspace())
        indices = self._alphabet.read(sequence)
        verdict = verify(sequence, least.n, alphabet=least.alphabet)
        if indices is None or not verdict:
            raise InputError(f"this strip does not show every row once: {verdict.reason}")
        return np.array(indices[: least.length])


def _write_together(folder: Path, contents: dict[str, bytes], overwrite: bool) -> None:
    """Write all the files before any of them appears."""
    if folder.exists() and not folder.is_dir():
        raise OutputExistsError(f"{folder} exists and is not a folder: choose another name")
    with files.write_errors(folder), ExitStack() as stack:
        folder.mkdir(parents=True, exist_ok=True)
        for name, data in contents.items():
            file = stack.enter_context(files.whole_file(folder / name, overwrite))
            file.write(data)
            file.flush()
