"""What the pictures of every family can do."""

import io
from abc import ABC, abstractmethod
from typing import BinaryIO

from puzzlecore._io.files import PathLike, suffix_among, whole_file

SUFFIXES = (".png", ".svg")


class Drawing(ABC):
    """A picture that is drawn when it is saved or shown. Jupyter displays it."""

    def save(self, path: PathLike, *, overwrite: bool = False) -> None:
        """Write a .png or .svg file, whole or not at all."""
        is_png = suffix_among(path, SUFFIXES) == ".png"
        with whole_file(path, overwrite) as file:
            if is_png:
                self._write_png(file)
            else:
                file.write(self.svg().encode())

    def png(self) -> bytes:
        """Return the contents of the PNG file."""
        buffer = io.BytesIO()
        self._write_png(buffer)
        return buffer.getvalue()

    @abstractmethod
    def svg(self) -> str:
        """Return the text of the SVG file."""

    @abstractmethod
    def _write_png(self, file: BinaryIO) -> None: ...

    def _repr_png_(self) -> bytes | None:
        return self.png()
