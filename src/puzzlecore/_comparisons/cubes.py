"""Cases for cubes: each is a call of the kernels, and one of the reference."""

import random

import puzzlecore.cube
from puzzlecore._comparisons.cases import Case, Expression, named

cube = named(puzzlecore.cube)

# Name each colour by where it first appears, so that it does not matter how a cube is held.
_pattern = Expression(
    "(lambda text: [text.index(letter) for letter in text])",
    lambda: lambda text: [text.index(letter) for letter in text],
)


def _moves(rng: random.Random, n: int) -> str:
    moves = []
    for _ in range(rng.randint(1, 60)):
        first, last = sorted(rng.randint(1, n) for _ in range(2))
        face = rng.choice("URFDLB")
        forms = (
            face,
            f"{last}{face}",
            f"{last}{face}w",
            f"{first}-{last}{face}w",
            rng.choice("xyz"),
        )
        moves.append(rng.choice(forms) + rng.choice(("", "2", "'")))
    return " ".join(moves)


def _by_reference(n: int, moves: str | Expression) -> Expression:
    return cube.reference.Cube(n).apply(moves).facelets()


def _solution(n: int, moves: str | Expression) -> Expression:
    return named(str)(cube.solve(cube.Cube(n).apply(moves)))


def _strips(rng: random.Random) -> Case:
    # Order 40 is the first whose faces lie in tiles.
    moves = _moves(rng, n := rng.choice((*range(1, 10), 40)))
    return Case(cube.Cube(n).apply(moves).facelets(), _by_reference(n, moves))


def _gathers(rng: random.Random) -> Case:
    moves = _moves(rng, n := rng.randint(1, 9))
    states = cube.MoveTable(n, [moves]).random_walks(1, 1)[0]
    return Case(cube.Cube.from_stickers(states[0]).facelets(), _by_reference(n, moves))


def _face_turns(rng: random.Random, count: int) -> str:
    return " ".join(rng.choice("URFDLB") + rng.choice(("", "2", "'")) for _ in range(count))


def _shortest(rng: random.Random) -> Case:
    n, count = rng.choice(((2, 8), (3, 5)))  # as deep as the reference goes in a moment
    moves = f"{rng.choice('xyz')} {_face_turns(rng, count)}"
    return Case(
        named(len)(_solution(n, moves).split()),
        cube.reference.distance(cube.reference.Cube(n).apply(moves), count),
    )


def _any_goal(rng: random.Random) -> Case:
    """A mask, and a block about each axis. No two commute, so the lists must be the same."""
    n = rng.randint(2, 5)
    blocks = [rng.choice(("{}", "{}w", "2{}")[: 1 if n == 2 else 3]).format(face) for face in "URF"]
    turns = {block + amount: 1 for block in blocks for amount in ("", "2", "'")}
    scramble = " ".join(rng.choices(list(turns), k=4))
    shown = set(rng.sample("URFDLB", rng.randint(1, 4)))
    mask = "".join(face * n * n if face in shown else "." * n * n for face in "URFDLB")
    solver = cube.Solver(n, goal=cube.Goal.mask(mask), moves=" ".join(blocks), metric="stm")
    return Case(
        named(sorted)(named(map)(named(str), solver.solutions(cube.Cube(n).apply(scramble)))),
        cube.reference.solutions(cube.reference.Cube(n).apply(scramble), mask, turns, 4),
    )


def _two_phase(rng: random.Random) -> Case:
    """The reference makes a long scramble and its solution, and must be where it began."""
    moves = _face_turns(rng, 40)
    replayed = cube.reference.Cube(3).apply(moves).apply(_solution(3, moves)).facelets()
    return Case(replayed, _by_reference(3, ""))


def _large(rng: random.Random) -> Case:
    """As `_two_phase`, on a larger cube.

    Order 42 has its centres sorted by another method. The reference would take seconds to replay
    that, so the kernel that `_strips` checks stands in for it.
    """
    n = rng.choice((*range(4, 10), *range(4, 10), 42))
    model = cube.Cube if n == 42 else cube.reference.Cube
    moves = cube.scramble(n, seed=rng.randrange(10**6))
    replayed = model(n).apply(moves).apply(_solution(n, moves)).facelets()
    return Case(_pattern(replayed), _pattern(cube.reference.Cube(n).facelets()))


def _unique(rng: random.Random) -> Case:
    width = rng.randint(1, 20)
    pool = [tuple(rng.choices(range(3), k=width)) for _ in range(rng.randint(1, 40))]
    rows = rng.choices(pool, k=rng.randint(1, 80))
    return Case(cube.unique(rows), named(list)(named(dict).fromkeys(rows)))


def _layers(rng: random.Random) -> Case:
    """A walk's end lies in the layer for its distance, as the reference finds that."""
    seed, table = rng.randrange(10**6), cube.MoveTable(3).run()
    [state], [walk] = table.random_walks(1, 3, seed=seed, backtrack=False)
    moves = " ".join(table.names[move] for move in walk)
    holds = f"(layer == cube.Cube(3).apply({moves!r}).stickers).all(1).any()"
    depth = Expression(
        f"[{holds} for layer in cube.MoveTable(3).layers(3)].index(True)",
        lambda: [(layer == state).all(1).any() for layer in table.layers(3)].index(True),
    )
    return Case(depth, cube.reference.distance(cube.reference.Cube(3).apply(moves), 3))


MAKERS = (_strips, _gathers, _shortest, _any_goal, _two_phase, _large, _unique, _layers)
_MANY_MOVES = named(str)("R U F' D2 L B' ") * 2000
LARGE = Case(cube.Cube(3).apply(_MANY_MOVES).facelets(), _by_reference(3, _MANY_MOVES))
