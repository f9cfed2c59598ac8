"""What the pictures of every family can do."""

import io
from abc import ABC, abstractmethod
from typing import BinaryIO

from puzzlecore._io.files import PathLike, suffix_among, whole_file

SUFFIXES = (".png", ".svg")
MAX_SHOWN_SIDE = 4096  # pixels; a notebook holds its pictures, so larger ones show as their repr


class Drawing(ABC):
    """A picture that is drawn when it is saved or shown. Jupyter displays it."""

    @property
    @abstractmethod
    def size(self) -> tuple[int, int]:
        """The width and the height in pixels."""

    def save(self, path: PathLike, *, overwrite: bool = False) -> None:
        """Write the picture to a file, whole or not at all.

        Parameters
        ----------
        path : str or path-like
            Its suffix, .png or .svg, picks the format.
        overwrite : bool
            Whether to replace a file that is there.
        """
        is_png = suffix_among(path, SUFFIXES) == ".png"
        with whole_file(path, overwrite) as file:
            if is_png:
                self._write_png(file)
            else:
                file.write(self.svg().encode())

    def png(self) -> bytes:
        """Draw the picture as a PNG.

        Returns
        -------
        bytes
            The contents of the file.
        """
        buffer = io.BytesIO()
        self._write_png(buffer)
        return buffer.getvalue()

    @abstractmethod
    def svg(self) -> str:
        """Draw the picture as an SVG.

        Returns
        -------
        str
            The text of the file.
        """

    @abstractmethod
    def _write_png(self, file: BinaryIO) -> None: ...

    def _repr_png_(self) -> bytes | None:
        return self.png() if max(self.size) <= MAX_SHOWN_SIDE else None
