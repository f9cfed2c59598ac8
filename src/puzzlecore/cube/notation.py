"""Algorithms in SiGN move notation, which contains the WCA's. See docs/cube.md for the forms."""

from functools import lru_cache
from typing import Any, Literal, TypeAlias

from puzzlecore._core.arguments import Array
from puzzlecore.cube._notation.parser import parse
from puzzlecore.cube._notation.script import Script
from puzzlecore.cube._notation.source import NotationError
from puzzlecore.errors import InputError

__all__ = ["Algorithm", "NotationError"]

Lowercase: TypeAlias = Literal["wide", "slice"]

_LONGEST_REMEMBERED = 256  # characters


class Algorithm:
    """Moves that are parsed once, and can then be applied to cubes of any order.

    Parameters
    ----------
    text : str
        The moves.
    lowercase : {"wide", "slice"}
        Whether ``r`` is the two outer layers, or the second alone as in older 4x4x4 sheets.

    Raises
    ------
    NotationError
        If the text cannot be read. Whether the moves fit a cube shows when they are applied.

    Examples
    --------
    >>> moves = Algorithm("[R,U]  F’2")
    >>> str(moves), str(moves.inverse())
    ("[R, U] F2'", "F2 [R, U]'")
    """

    def __init__(self, text: str, *, lowercase: Lowercase = "wide") -> None:
        if not isinstance(text, str):
            raise TypeError(f"moves must be text or an Algorithm, not {type(text).__name__}")
        self._script = parse(text, _checked_lowercase(lowercase))

    def inverse(self) -> "Algorithm":
        """Undo the moves.

        Returns
        -------
        Algorithm
            The moves backwards, each turned the other way.
        """
        return _holding(self._script.inverse(), type(self))

    def __str__(self) -> str:
        return str(self._script)

    def __repr__(self) -> str:
        return f"Algorithm({str(self)!r})"

    def __eq__(self, other: object) -> bool:
        return str(self) == str(other) if isinstance(other, Algorithm) else NotImplemented

    def __hash__(self) -> int:
        return hash(str(self))

    def __getstate__(self) -> tuple[Any, ...]:
        return self._script.as_plain()

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        self._script = Script.from_plain(*state)


def from_packed(turns: Array, indices: Array, n: int) -> Algorithm:
    """Build an algorithm without text, as a solver would: the turns ``turns[indices]``.

    Each row of `turns` is (axis, first layer, last layer, quarters) on a cube of order `n`.

    >>> import numpy as np
    >>> from_packed(np.array([[1, 0, 0, 1], [0, 2, 3, 1]]), np.array([0, 1, 0]), n=4)
    Algorithm("R Dw' R")
    """
    return _holding(Script.from_packed(turns, indices, n), Algorithm)


def script_of(moves: str | Algorithm, lowercase: Lowercase) -> Script:
    """Return what a ``moves`` argument stands for."""
    if isinstance(moves, str) and len(moves) <= _LONGEST_REMEMBERED:
        return _remembered(moves, _checked_lowercase(lowercase))
    _checked_lowercase(lowercase)
    algorithm = moves if isinstance(moves, Algorithm) else Algorithm(moves, lowercase=lowercase)
    return algorithm._script


# Programs apply the same few short moves over and over.
_remembered = lru_cache(maxsize=1024)(parse)


def _holding(script: Script, kind: type[Algorithm]) -> Algorithm:
    algorithm = kind.__new__(kind)
    algorithm._script = script
    return algorithm


def _checked_lowercase(lowercase: Lowercase) -> Lowercase:
    if lowercase not in ("wide", "slice"):
        raise InputError(f'lowercase must be "wide" or "slice", not {lowercase!r}')
    return lowercase
