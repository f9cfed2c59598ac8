"""The exceptions that puzzlecore raises, besides ``TypeError`` and ``IndexError``."""

__all__ = [
    "InputError",
    "OutputExistsError",
    "PuzzleError",
    "TooLargeError",
    "UntileableError",
    "WriteError",
]


class PuzzleError(Exception):
    """The base of every error of this package."""


class InputError(PuzzleError, ValueError):
    """An argument or a file has the right type but cannot be used."""


class UntileableError(InputError):
    """No tiling of this board exists."""


class OutputExistsError(InputError, FileExistsError):
    """Something already stands at the output path, and was left untouched."""


class TooLargeError(PuzzleError, MemoryError):
    """The result would not fit in memory or on disk. Raised before anything is allocated."""


class WriteError(PuzzleError, OSError):
    """Writing failed. Whatever stood at the path before is intact."""
