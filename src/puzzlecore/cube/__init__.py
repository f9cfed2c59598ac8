"""Rubik's cubes of any order, one at a time or by the million."""

from puzzlecore.cube import reference
from puzzlecore.cube.batch import MoveTable, is_solved
from puzzlecore.cube.checks import Repair, diagnose, verify
from puzzlecore.cube.duplicates import unique
from puzzlecore.cube.goal import Goal
from puzzlecore.cube.guides import Guide, guide, hold
from puzzlecore.cube.notation import Algorithm, NotationError
from puzzlecore.cube.permutation import Permutation, PieceCycle, order
from puzzlecore.cube.picture import Picture
from puzzlecore.cube.scrambles import random_state, scramble
from puzzlecore.cube.sheets import Sheet
from puzzlecore.cube.solving import NoSolutionError, solve, solve_many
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
    "diagnose",
    "guide",
    "hold",
    "is_solved",
    "order",
    "random_state",
    "reference",
    "scramble",
    "solve",
    "solve_many",
    "unique",
    "verify",
]

__path__.append(f"{__path__[0]}/../_old_pickles/cube")
