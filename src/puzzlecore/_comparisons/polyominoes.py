"""Cases for polyominoes: each is a call of the kernels, and one of the reference."""

import random
from typing import Any

import puzzlecore.polyomino
from puzzlecore._comparisons.cases import Case, Expression, named

polyomino = named(puzzlecore.polyomino)

_SETS = "I2", "I3 L3", "I2 L3", "L4 O4", "tetrominoes", "I2 T4 P5"


def _puzzle(rng: random.Random, each: Any) -> tuple[Expression, tuple[Any, ...], dict[str, Any]]:
    """Return a small puzzle, and the arguments with which the reference takes it."""
    rows, cols, names = rng.randint(2, 4), rng.randint(3, 5), rng.choice(_SETS)
    mask = ["#" + "".join(rng.choices("#.", (9, 1), k=cols - 1)) for _ in range(rows)]
    options = {
        "each": each,
        "rotate": rng.random() < 0.8,
        "reflect": rng.random() < 0.7,
    }
    drawings = [tile.drawing for tile in puzzlecore.polyomino.Puzzle(1, names).tiles]
    return polyomino.Puzzle(mask, names, **options), (mask, drawings), options


def _count(rng: random.Random) -> Case:
    puzzle, arguments, options = _puzzle(rng, None)
    return Case(puzzle.count(), polyomino.reference.count(*arguments, **options))


def _jigsaw(rng: random.Random) -> Case:
    """Any four of eight pentominoes, on a rectangle."""
    tiles = rng.sample(puzzlecore.polyomino.Puzzle(1, "pentominoes").tiles, 8)
    mask, names = rng.choice((["#####"] * 4, ["#" * 10] * 2)), [tile.name for tile in tiles]
    drawings = [tile.drawing for tile in tiles]
    return Case(
        named(len)(named(list)(polyomino.Puzzle(mask, names, each=(0, 1)).tilings())),
        polyomino.reference.count(mask, drawings, each=(0, 1)),
    )


def _cover(rng: random.Random) -> Case:
    puzzle, arguments, options = _puzzle(rng, rng.choice((None, (0, 2))))
    return Case(puzzle.cover().cells_left, polyomino.reference.fewest_left(*arguments, **options))


MAKERS = (_count, _jigsaw, _cover)
_ROWS = named(list)(["#" * 6]) * 4
_DRAWINGS = [tile.drawing for tile in puzzlecore.polyomino.Puzzle(1, "tetrominoes").tiles]
LARGE = Case(
    polyomino.Puzzle(_ROWS, "tetrominoes").count(), polyomino.reference.count(_ROWS, _DRAWINGS)
)
