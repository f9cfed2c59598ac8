"""Goals other than the solved cube."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike

from puzzlecore._core.arguments import Array, integer
from puzzlecore.cube import _facelets, _targets
from puzzlecore.cube._geometry import FACES
from puzzlecore.cube._stickers import order_for
from puzzlecore.cube._targets import HOLDS, STEPS, Target
from puzzlecore.cube.checks import verify
from puzzlecore.cube.state import Cube, stickers_of
from puzzlecore.errors import InputError

__all__ = ["Goal"]

_MAX_NAMED_ORDER = 100  # naming every piece takes a second there


class Goal:
    """The states at which a search may stop. Make one by `step`, `pieces`, `mask` or `pattern`.

    Examples
    --------
    >>> cross = Goal.step("cross")
    >>> cross.is_met(Cube(3).apply("R U R'")), cross.is_met(Cube(3).apply("R"))
    (True, False)
    """

    _target: Target
    _call: str  # that made it

    def __init__(self) -> None:
        raise TypeError("make a goal with Goal.step, Goal.pieces, Goal.mask or Goal.pattern")

    @classmethod
    def step(cls, name: str) -> Self:
        """Ask for a step of a method for the 3x3x3, on D as the cube is held.

        Parameters
        ----------
        name : {"cross", "xcross", "eo", "eocross", "first-block", "f2l", "oll", "dr"}
            The x-cross has the FR pair, and the first block is on L. Edges are oriented if they
            need no quarter turn of F or B, and "dr" leaves a cube for U, D and half turns.

        Returns
        -------
        Goal
        """
        if not isinstance(name, str):
            raise TypeError(f"a step must be text such as 'cross', not {type(name).__name__}")
        for step in STEPS:
            if step.replace("-", "") == name.lower().replace("-", ""):
                return cls._of(_targets.of_step(step), f"step({step!r})")
        raise InputError(f"there is no step {name!r}: the steps are {', '.join(STEPS)}")

    @classmethod
    def pieces(cls, names: str | Iterable[str], n: int = 3) -> Self:
        """Ask for some pieces at home and oriented. The others do not matter.

        Parameters
        ----------
        names : str or iterable of str
            Such as "DF DFR", or the wing "UFr" and the centre "Ufr" of a larger cube. On an odd
            cube, the fixed centres say where home is.
        n : int
            The order of the cube.

        Returns
        -------
        Goal
        """
        n = integer(n, "n", 2, _MAX_NAMED_ORDER)
        words = (
            list(names) if isinstance(names, Iterable) and not isinstance(names, str) else [names]
        )
        if not all(isinstance(word, str) for word in words):
            raise TypeError(f"pieces must be named in text such as 'DF DR', not {names!r}")
        if not (words := " ".join(words).replace(",", " ").split()):
            raise InputError("no piece is named: write them like 'DF DR DFR'")
        return cls._of(_targets.of_pieces(words, n), f"pieces({' '.join(words)!r}, n={n})")

    @classmethod
    def mask(cls, facelets: str) -> Self:
        """Ask for some stickers to have the colours that they have on the solved cube.

        Parameters
        ----------
        facelets : str
            A solved cube as for `Cube.from_facelets`, with "." for each sticker that does not
            matter. If all six fixed centres are shown, the colours go by the cube's own centres.

        Returns
        -------
        Goal
        """
        if not isinstance(facelets, str):
            raise TypeError(f"a mask must be text, not {type(facelets).__name__}")
        try:  # R and B are letters of faces and of colours alike
            first, second = (_facelets.parse(facelets.replace(".", c), FACES, None) for c in "RB")
        except InputError as error:
            raise InputError(f"the mask cannot be read, with . for a blank: {error}") from None
        colours, shown = first.stickers.ravel(), (first.stickers == second.stickers).ravel()
        _check_is_of_a_solved_cube(colours, shown, first.letters)
        text = "".join(np.where(shown, np.array(list(FACES))[colours], "."))
        return cls._of(_targets.masked(1 << colours, shown), f"mask({text!r})")

    @classmethod
    def pattern(cls, state: Cube | str | ArrayLike) -> Self:
        """Ask for exactly one state, held as it is.

        Parameters
        ----------
        state : Cube, str or array_like
            A cube that turning can reach, its letters or its stickers.

        Returns
        -------
        Goal
        """
        colours = stickers_of(state)
        if not (verdict := verify(colours)):
            raise InputError(f"turning cannot reach this pattern: {verdict.reason}")
        call = f"pattern({_facelets.spell(colours)!r})"
        return cls._of(Target(1 << colours, any_hold=False), call)

    @property
    def n(self) -> int:
        """The order of the cubes that the goal is for."""
        return self._target.n

    def is_met(self, state: Cube | str | ArrayLike) -> bool:
        """Say whether a cube is as the goal asks.

        Parameters
        ----------
        state : Cube, str or array_like
            A cube of the goal's order, its letters or its stickers.

        Returns
        -------
        bool
        """
        colours = stickers_of(state)
        return bool(target_of(self, order_for(len(colours))).is_met(colours))

    def __eq__(self, other: object) -> bool:
        return self._key() == other._key() if isinstance(other, Goal) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._key())

    def __repr__(self) -> str:
        return f"Goal.{self._call}"

    def __getstate__(self) -> tuple[Any, ...]:
        return *self._target, self._call

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        allowed, any_hold, self._call = state
        self._target = Target(allowed, any_hold)

    def _key(self) -> tuple[bytes, bool]:
        return self._target.allowed.tobytes(), self._target.any_hold

    @classmethod
    def _of(cls, target: Target, call: str) -> Self:
        goal = cls.__new__(cls)
        goal._target, goal._call = target, call
        return goal


def target_of(goal: Goal | None, n: int) -> Target:
    """Return what a ``goal`` argument asks of a cube of order `n`."""
    if goal is None:
        return _targets.solved(n)
    if not isinstance(goal, Goal):
        raise TypeError(f"goal must be a Goal, such as Goal.step('cross'), not {goal!r}")
    if goal.n != n:
        raise InputError(f"the goal is for a cube of order {goal.n}, and this has order {n}")
    return goal._target


def _check_is_of_a_solved_cube(colours: Array, shown: Array, letters: str) -> None:
    area = len(colours) // 6
    solved = np.repeat(HOLDS, area, axis=1)
    wrong = (solved != colours) & shown
    hold = wrong.sum(axis=1).argmin()
    if wrong[hold].any():
        place = wrong[hold].argmax()
        raise InputError(
            f"the mask has impossible colours: sticker {place % area + 1} of face "
            f"{FACES[place // area]} is {letters[colours[place]]}, where a solved cube has "
            f"{letters[solved[hold, place]]}"
        )
