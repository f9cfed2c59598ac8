"""Algorithms in SiGN move notation, which contains the WCA's. See docs/cube.md for the forms."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Any, Literal

from puzzlecore._core.arguments import Array, integer
from puzzlecore.cube._engine.single.miniature import with_long_repeats_reduced
from puzzlecore.cube._notation import metrics
from puzzlecore.cube._notation.moves import ROTATION_ABOUT
from puzzlecore.cube._notation.parser import parse
from puzzlecore.cube._notation.script import Script
from puzzlecore.cube._notation.simplifier import simplified
from puzzlecore.cube._notation.source import NotationError
from puzzlecore.cube._stickers import MAX_ORDER
from puzzlecore.errors import InputError

__all__ = ["Algorithm", "NotationError"]

_LONGEST_REMEMBERED = 256  # characters


class Algorithm:
    """Moves that are parsed once, and can then be applied to cubes of any order.

    ``a + b`` is a, then b; either may be text. An algorithm has no `len`, since its length
    depends on how moves are counted: see `count`.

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

    def __init__(self, text: str, *, lowercase: Literal["wide", "slice"] = "wide") -> None:
        self._script = parse(_checked_text(text), _checked_lowercase(lowercase))

    def inverse(self) -> "Algorithm":
        """Undo the moves.

        Returns
        -------
        Algorithm
            The moves backwards, each turned the other way.
        """
        return _holding(self._script.inverse(), type(self))

    def mirror(self, axis: Literal["x", "y", "z"] = "x") -> "Algorithm":
        """Reflect the moves. Brackets stay as they are.

        Parameters
        ----------
        axis : {"x", "y", "z"}
            The mirror swaps R with L, U with D, or F with B.

        Returns
        -------
        Algorithm
            What these moves look like in the mirror, on a cube of any order.

        Examples
        --------
        >>> Algorithm("[R, U] M2 F'").mirror()
        Algorithm("[L', U'] M2 F")
        """
        if not isinstance(axis, str):
            raise TypeError(f'axis must be "x", "y" or "z", not {type(axis).__name__}')
        if axis.lower() not in tuple(ROTATION_ABOUT):
            raise InputError(f'axis must be "x", "y" or "z", not {axis!r}')
        return _holding(self._script.mirrored(ROTATION_ABOUT.index(axis.lower())), type(self))

    def simplify(self, n: int = 3) -> "Algorithm":
        """Write out the brackets, and cancel and merge neighbouring turns about one axis.

        A repeat of more than 10,000 moves is first reduced modulo its order. Nothing else is
        searched for, so shorter moves with the same effect may exist.

        Parameters
        ----------
        n : int
            The order of the cube, which decides what layers a move turns.

        Returns
        -------
        Algorithm
            Moves with the same effect on that cube, and no higher `count` in any metric.

        Raises
        ------
        NotationError
            If a move turns a layer that the cube lacks.
        TooLargeError
            If the moves are too many to write out in the free memory.

        Examples
        --------
        >>> Algorithm("F R L R' L' F U").simplify()
        Algorithm('F2 U')
        >>> Algorithm("Rw R'").simplify(), Algorithm("Rw R'").simplify(4)
        (Algorithm("M'"), Algorithm('2R'))
        """
        n, script = integer(n, "n", 1, MAX_ORDER), self._script
        nodes = with_long_repeats_reduced(script.nodes, script.turns_for(n), n)
        return _holding(simplified(script.moves, nodes, n), type(self))

    def moves(self) -> list[str]:
        """List the moves one by one, with every bracket written out and nothing cancelled.

        Returns
        -------
        list of str
            A solver's closing count, such as ``(20f)``, is not among them.

        Raises
        ------
        TooLargeError
            If the list would not fit in the free memory.

        Examples
        --------
        >>> Algorithm("[R: U2] x").moves()
        ['R', 'U2', "R'", 'x']
        """
        return self._script.words()

    def text_pieces(self) -> Iterator[str]:
        """Spell the moves a piece at a time, so that millions can be written in little memory.

        Returns
        -------
        iterator of str
            Pieces that join up to the algorithm's `str`, as for a file's `writelines`.

        Examples
        --------
        >>> "".join(Algorithm("R U2").text_pieces())
        'R U2'
        """
        return self._script.text_pieces()

    def count(
        self, metric: Literal["htm", "qtm", "stm", "etm", "layers"] = "htm", n: int | None = None
    ) -> int:
        """Count the moves, with nothing cancelled. Repeats are multiplied, not written out.

        Parameters
        ----------
        metric : {"htm", "qtm", "stm", "etm", "layers"}
            In the half-turn metric a face or wide turn is 1, a slice 2 and a rotation 0. The
            quarter-turn metric doubles that for half turns. In the slice-turn metric a slice
            is 1 too, and in the execution-turn metric every move is. "layers" counts each
            layer that turns, so a rotation is `n`.
        n : int, optional
            The order of the cube, which decides what layers a move turns. By default it is 3, but
            "layers" and "etm" need none for moves that all name their layers, as a solution's do.

        Returns
        -------
        int

        Raises
        ------
        NotationError
            If a move turns a layer that the cube lacks.

        Examples
        --------
        >>> moves = Algorithm("Rw U2 M y")
        >>> [moves.count(metric) for metric in ("htm", "qtm", "stm", "etm", "layers")]
        [4, 5, 3, 4, 7]
        """
        order = None if n is None else integer(n, "n", 1, MAX_ORDER)
        return metrics.count(self._script, metric, order)

    def __add__(self, other: "Algorithm | str") -> "Algorithm":
        if not isinstance(other, Algorithm | str):
            return NotImplemented
        return _holding(self._script.then(script_of(other, "wide")), type(self))

    def __radd__(self, other: str) -> "Algorithm":
        if not isinstance(other, str):
            return NotImplemented
        return _holding(script_of(other, "wide").then(self._script), type(self))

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

    def __setstate__(self, state: tuple[Any, ...] | dict[str, Any]) -> None:
        if isinstance(state, dict):
            from puzzlecore import _old_pickles

            state = _old_pickles.algorithm_state(state)
        self._script = Script.from_plain(*state)


def from_packed(turns: Array, indices: Array, n: int) -> Algorithm:
    """Build an algorithm without text, as a solver would: the turns ``turns[indices]``.

    Each row of `turns` is (axis, first layer, last layer, quarters) on a cube of order `n`.

    >>> import numpy as np
    >>> from_packed(np.array([[1, 0, 0, 1], [0, 2, 3, 1]]), np.array([0, 1, 0]), n=4)
    Algorithm("R Dw' R")
    """
    return _holding(Script.from_packed(turns, indices, n), Algorithm)


def script_of(moves: str | Algorithm, lowercase: str) -> Script:
    """Return what a ``moves`` argument stands for."""
    if isinstance(moves, str) and len(moves) <= _LONGEST_REMEMBERED:
        return _remembered(moves, _checked_lowercase(lowercase))
    _checked_lowercase(lowercase)
    return moves._script if isinstance(moves, Algorithm) else parse(_checked_text(moves), lowercase)


# Programs apply the same few short moves over and over.
_remembered = lru_cache(maxsize=1024)(parse)


def _holding(script: Script, kind: type[Algorithm]) -> Algorithm:
    algorithm = kind.__new__(kind)
    algorithm._script = script
    return algorithm


def _checked_text(text: str) -> str:
    if not isinstance(text, str):
        raise TypeError(f"moves must be text or an Algorithm, not {type(text).__name__}")
    return text


def _checked_lowercase(lowercase: str) -> str:
    if lowercase not in ("wide", "slice"):
        raise InputError(f'lowercase must be "wide" or "slice", not {lowercase!r}')
    return lowercase
