import numpy as np
import pytest

from puzzlecore.cube import Cube, Permutation, scramble, verify


def tampered(n, *cycles):
    """Move stickers, each named by its face, row and column, round cycles on a solved cube."""
    faces = Cube(n).stickers.reshape(6, n, n)
    for cycle in cycles:
        places = tuple(np.array([("URFDLB".index(f), r, c) for f, r, c in cycle]).T)
        faces[places] = np.roll(faces[places], 1)
    return Cube.from_stickers(faces)


def cases(n):
    middle = n // 2
    urf = [("U", -1, -1), ("R", 0, 0), ("F", 0, -1)]
    ufl = [("U", -1, 0), ("F", 0, 0), ("L", 0, -1)]
    uf, ur = [("U", -1, middle), ("F", 0, middle)], [("U", middle, -1), ("R", 0, middle)]
    yield "twisted corner", [urf]
    yield "mirror image", [urf[:2]]
    yield "impossible corner", [[urf[0], ("D", 0, 0)]]
    yield ("parity" if n % 2 else ""), list(zip(urf, ufl, strict=True))
    yield "", [urf, ufl[::-1]]
    if n % 2:
        yield "flipped edge", [uf]
        yield "", [uf, ur]
        yield "parity", list(zip(uf, ur, strict=True))
        yield "", [*zip(uf, ur, strict=True), *zip(urf, ufl, strict=True)]
        yield "repeated edge", [[uf[1], ("R", -1, middle)]]
        yield "wrong centres", [[("U", middle, middle), ("D", middle, middle)]]
        yield "parity", [[(face, middle, middle) for face in "FRBL"]]
    if n > 3:
        yield "wing", [[("U", -1, 1), ("F", 0, 1)]]
        yield "", [[("U", -1, 1), ("F", 0, 1)], [("U", -1, -2), ("F", 0, -2)]]
        yield "", [[("U", 1, 1), ("F", 1, -2)]]
    if n > 4:
        yield "wrong centres", [[("U", 1, 1), ("F", 1, 2)]]
    if n > 5:
        yield "wrong centres", [[("U", 1, 2), ("F", 2, 1)]]  # mirror-image orbits


@pytest.mark.parametrize("n", [*range(1, 10), 140, 141])
def test_scrambles_are_valid_from_any_side(n):
    for seed in range(8 if n < 10 else 1):
        cube = Cube(n).apply(scramble(n, seed=seed))
        for rotation in "", "x", "y", "z'":
            assert verify(cube.apply(rotation))


@pytest.mark.parametrize("n", range(2, 9))
def test_each_kind_of_tampering_is_named_after_any_scramble(n):
    for words, cycles in cases(n):
        for moves in "", scramble(n, seed=n) + " x y":
            verdict = verify(tampered(n, *cycles).apply(moves).facelets())
            assert verdict.valid == (not words), (cycles, verdict)
            assert words in verdict.reason


def test_a_wrong_centre_deep_in_a_large_cube():
    assert "row 66" in verify(tampered(140, [("U", 66, 3), ("F", 67, 3)])).reason


@pytest.mark.parametrize("n", [1, 2, 3, 4])
def test_wrong_colour_counts(n):
    assert "wrong colour count" in verify("W" * 6 * n * n).reason


def test_a_twelfth_of_all_reassemblies_is_valid():
    """Corners and edges are shuffled apart, each by turns, then one of each may be turned."""
    edges = np.isin(np.arange(54) % 9, [1, 3, 5, 7])
    valid = 0
    for twist, flip, swap in np.ndindex(3, 2, 2):
        corners = [("U", 2, 2), ("R", 0, 0), ("F", 0, 2)]
        start = tampered(3, *[corners] * twist, *[[("U", 2, 1), ("F", 0, 1)]] * flip).stickers
        first, second = Permutation(3, "R U F D"), Permutation(3, "L B" + " U" * swap)
        valid += verify(np.where(edges, start[first.table], start[second.table])).valid
    assert valid == 1
