"""Rubik's cubes of any order, one at a time or by the million."""

from importlib import import_module
from typing import TYPE_CHECKING

from puzzlecore.cube import reference
from puzzlecore.cube.batch import MoveTable, is_solved
from puzzlecore.cube.checks import Repair, diagnose, verify
from puzzlecore.cube.duplicates import unique
from puzzlecore.cube.goal import Goal
from puzzlecore.cube.notation import Algorithm, NotationError
from puzzlecore.cube.permutation import Permutation, PieceCycle, order
from puzzlecore.cube.picture import Picture
from puzzlecore.cube.scrambles import random_state, scramble
from puzzlecore.cube.solver import Solver
from puzzlecore.cube.solving import NoSolutionError, prepare, solve, solve_many, undo
from puzzlecore.cube.state import Cube

__all__ = [
    "Algorithm",
    "Cube",
    "Goal",
    "Guide",
    "MoveTable",
    "NoSolutionError",
    "NotationError",
    "Permutation",
    "Picture",
    "PieceCycle",
    "Repair",
    "Sheet",
    "Solver",
    "diagnose",
    "guide",
    "hold",
    "is_solved",
    "order",
    "prepare",
    "random_state",
    "reference",
    "scramble",
    "solve",
    "solve_many",
    "undo",
    "unique",
    "verify",
]

if TYPE_CHECKING:
    from puzzlecore.cube.guides import Guide, guide, hold
    from puzzlecore.cube.sheets import Sheet
else:
    _LOADED_ON_USE = {"Guide": "guides", "guide": "guides", "hold": "guides", "Sheet": "sheets"}

    def __getattr__(name: str) -> object:
        if name not in _LOADED_ON_USE:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(f"{__name__}.{_LOADED_ON_USE[name]}"), name)

    def __dir__() -> list[str]:
        return [*globals(), *_LOADED_ON_USE]


__path__.append(f"{__path__[0]}/../_old_pickles/cube")
