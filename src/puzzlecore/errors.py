"""The exceptions that puzzlecore raises, besides ``TypeError``."""

__all__ = [
    "InputError",
    "MissingExtraError",
    "OutOfRangeError",
    "OutputExistsError",
    "PuzzleError",
    "TooLargeError",
    "UndecidedError",
    "UntileableError",
    "WriteError",
    "WrongSizeError",
]


class PuzzleError(Exception):
    """The base of every error of this package."""

    def __reduce__(self) -> tuple[object, ...]:
        # What Python does anyway. Unless a class says so itself, Dask pickles its exceptions in a
        # way of its own, which cannot load those that have two built-in bases.
        return type(self), self.args, vars(self)

    @property
    def __context__(self) -> BaseException | None:
        # Once Dask is imported, a pickle takes in the context too. What `from None` hid is private.
        return None if self.__suppress_context__ else super().__context__

    @__context__.setter
    def __context__(self, context: BaseException | None) -> None:
        vars(BaseException)["__context__"].__set__(self, context)


class InputError(PuzzleError, ValueError):
    """An argument or a file has the right type but cannot be used."""


class UntileableError(InputError):
    """No tiling of this board exists.

    Attributes
    ----------
    window : (slice, slice) or None
        From a `Region`, the rows and columns round the obstacle. Its cells in there cannot all be
        covered, even by tiles that reach out of the window.
    """

    window: tuple[slice, slice] | None = None


class WrongSizeError(InputError):
    """A file plainly holds a board, but not one of the size that was asked for."""


class OutputExistsError(InputError, FileExistsError):
    """Something already stands at the output path, and was left untouched."""


class UndecidedError(PuzzleError):
    """A search used up its effort. There may be an answer, or there may be none."""


class OutOfRangeError(PuzzleError, IndexError):
    """A cell, a position, a tile or a move was asked for that does not exist."""


class TooLargeError(PuzzleError, MemoryError):
    """The result would not fit in memory or on disk. Raised before anything is allocated."""


class WriteError(PuzzleError, OSError):
    """Writing failed. Whatever stood at the path before is intact."""


class MissingExtraError(PuzzleError, ImportError):
    """The call needs Zarr or Dask, which come with the ``distributed`` extra."""
