"""L-tromino and polyomino tilings, Rubik's cubes and de Bruijn sequences at memory speed.

Import a family to use it: ``from puzzlecore import tromino, polyomino, cube, debruijn``.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from puzzlecore._core.progress_bar import progress
from puzzlecore.errors import (
    InputError,
    MissingExtraError,
    OutOfRangeError,
    OutputExistsError,
    PuzzleError,
    TooLargeError,
    UndecidedError,
    UntileableError,
    WriteError,
    WrongSizeError,
)
from puzzlecore.verdict import Verdict

if TYPE_CHECKING:
    from puzzlecore.lazy import LazyArray

__all__ = [
    "InputError",
    "LazyArray",
    "MissingExtraError",
    "OutOfRangeError",
    "OutputExistsError",
    "PuzzleError",
    "TooLargeError",
    "UndecidedError",
    "UntileableError",
    "Verdict",
    "WriteError",
    "WrongSizeError",
    "progress",
]


def __getattr__(name: str) -> Any:
    # Loaded on first use, so that the command line is running before NumPy is imported.
    if name == "LazyArray":
        return import_module("puzzlecore.lazy").LazyArray
    if name in {"compare", "cube", "debruijn", "jit", "polyomino", "storage", "tromino"}:
        return import_module(f"puzzlecore.{name}")
    if name == "__version__":
        return import_module("importlib.metadata").version("puzzlecore")
    raise AttributeError(f"module 'puzzlecore' has no attribute {name!r}")
