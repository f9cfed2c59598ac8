"""Begin a solution with the pieces that a small cube has too: corners, and any middle edges."""

from itertools import product

import numpy as np

from puzzlecore._core.arguments import Array
from puzzlecore.cube._geometry import FACES, ROTATIONS, carried, opposite
from puzzlecore.cube._pieces import Colours
from puzzlecore.cube._solvers import driver, states
from puzzlecore.cube._solvers.cubies.group import FACE_TURNS
from puzzlecore.cube._solvers.large.sequences import applied, gathers
from puzzlecore.cube._solvers.large.turns import packed
from puzzlecore.cube._solvers.optimal import pocket
from puzzlecore.cube._verifier.rules import broken_rule

# For each face of the cube as a solver holds it, the real face.
Held = tuple[int, ...]

_AS_IT_IS: Held = tuple(range(6))
_MOSTLY = 0.5  # of the centres or the wings; by chance, a sixth or fewer agree


def skeleton(faces: Array) -> Array:
    """Return packed turns that solve the corners and any middle edges of (6, N, N) colours."""
    n = faces.shape[1]
    # Face turns leave each centre on its face, so the centres show which way is best to finish.
    shares = np.array([_shares_of_colours(face[1:-1, 1:-1]) for face in faces])
    colours = max(sorted(ROTATIONS), key=lambda colours: shares[_AS_IT_IS, colours].mean())
    # The 3x3x3 of the corners and the middles. An even cube has no middles, so neighbours stand in.
    small = faces[:, [0, n // 2, -1]][:, :, [0, n // 2, -1]].copy()
    if n % 2:
        turns: list[int] = []
        if shares[_AS_IT_IS, colours].mean() > _MOSTLY:
            turns, small = _with_fixed_centres(small, colours, n)
        turns += [_face_turn(*move, n) for move in _solution(small)]
    else:
        small[:, 1, 1] = colours
        if _has_paired_wings(faces) and not broken_rule(small, FACES, threads=1):
            turns = [_face_turn(*move, n) for move in _solution(small)]
        else:
            turns = _corners_alone(small[:, ::2, ::2], shares, n)
    return np.array(turns, np.uint32)


def _shares_of_colours(stickers: Array) -> list[float]:
    return [np.count_nonzero(stickers == colour) / stickers.size for colour in range(6)]


def _has_paired_wings(faces: Array) -> bool:
    """Whether an even cube's edges mostly look whole, as if only its faces had been turned."""
    n = faces.shape[1]
    edges = np.concatenate([faces[:, [0, -1], 1:-1], faces[:, 1:-1, [0, -1]].swapaxes(1, 2)])
    others = np.delete(edges, n // 2 - 1, axis=2)
    return bool((others == edges[:, :, [n // 2 - 1]]).mean() > _MOSTLY)


def _with_fixed_centres(small: Array, colours: Colours, n: int) -> tuple[list[int], Array]:
    """Return the fewest turns of middle layers that give a 3x3x3 these centres, and the cube."""
    tried: list[tuple[list[int], Array]] = [([], small)]
    for turns, cube in tried:  # it grows meanwhile: breadth first, and two turns always do
        if tuple(cube[:, 1, 1]) == colours:
            break
        for axis, quarters in product(range(3), (1, 2, 3)):
            after = cube.take(gathers(3)[packed(axis, 1, quarters)]).reshape(cube.shape)
            tried.append(([*turns, packed(axis, n // 2, quarters)], after))
    return turns, cube


def _solution(small: Array) -> list[tuple[int, int]]:
    """Solve a cube of order 2 or 3. Each move is a face and its clockwise quarter turns."""
    n = small.shape[1]
    cubes = states.read(np.ascontiguousarray(small).reshape(1, -1), n)
    if n == 2:
        found = pocket.solve(cubes, driver.ALWAYS_ENOUGH, threads=1)
    else:
        found = driver.solve(cubes, driver.Options(), threads=1)
    moves = [FACE_TURNS[move] for move in found.moves[0, : found.lengths[0]]]
    return [(move.face, move.amount % 4) for move in moves]


def _corners_alone(corners: Array, shares: Array, n: int) -> list[int]:
    """Solve an even cube's corners in the fewest turns, finishing the way that suits its centres.

    To the corners, turning a face is the same as turning the opposite one, but for a rotation.
    """
    moves = _solution(corners)
    ways: dict[Held, list[int]] = {_AS_IT_IS: []}
    for face, quarters in moves:
        longer: dict[Held, list[int]] = {}
        for held, turns in ways.items():
            real = held[face]
            longer[held] = [*turns, _face_turn(real, quarters, n)]
            rotated = tuple(carried(other, real, -quarters) for other in held)
            longer.setdefault(rotated, [*turns, _face_turn(opposite(real), quarters, n)])
        ways = longer
    solution = np.array([_face_turn(*move, 2) for move in moves], np.uint32)
    colours = applied(solution, corners)[:, 0, 0]
    return ways[max(ways, key=lambda held: shares[held, colours].sum())]


def _face_turn(face: int, quarters: int, n: int) -> int:
    turn: int = packed(face, 0, quarters) if face < 3 else packed(face - 3, n - 1, -quarters)
    return turn
