import numpy as np
import pytest

from puzzlecore import InputError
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
    assert "row 67" in verify(tampered(140, [("U", 66, 3), ("F", 67, 3)])).reason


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


@pytest.mark.parametrize("n", [130, 131, 520])
def test_a_wrong_centre_anywhere_is_found(simd, n):
    faces = Cube(n).apply(scramble(n, 40, seed=n)).stickers.reshape(6, n, n)
    assert verify(faces, threads=2)
    random = np.random.default_rng(n)
    last = n // 2 - 1, (n - 1) // 2  # the orbit that is checked last
    for row, col in (1, 1), (64, 64), (1, last[1]), *random.integers(1, n // 2 - 1, (9, 2)):
        if (row, col) != last:
            wrong = faces.copy()
            seen = np.rot90(wrong, random.integers(4), axes=(1, 2))  # a view from another side
            face = np.flatnonzero(seen[:, *last] != seen[3, row, col])[0]
            seen[face, *last], seen[3, row, col] = seen[3, row, col], seen[face, *last]
            assert f"row {row + 1}, column {col + 1} " in verify(wrong, threads=2).reason


def in_order(cube, order):
    faces = np.reshape(list(cube.facelets()), (6, -1))
    return "".join("".join(faces["URFDLB".index(face)]) for face in order)


@pytest.mark.parametrize("n", [2, 3, 4])
@pytest.mark.parametrize("order", ["ULFRBD", "UDLRFB", "BLDFUR"])
def test_another_order_of_faces_is_read_or_hinted_at(n, order):
    cube = Cube(n).apply(scramble(n, seed=n))
    text = in_order(cube, order)
    assert Cube.from_facelets(text, faces=order.lower()) == cube
    assert verify(text, faces=order)
    assert f"`faces={order!r}`" in verify(text).hint
    assert f"`faces={order!r}`" in verify(text, faces="RUFDLB").hint


@pytest.mark.parametrize(("scheme", "letters"), [("japanese", "WRGBOY"), ("WRGOYB", "WRGOYB")])
def test_another_scheme_is_read_or_hinted_at(scheme, letters):
    cube = Cube(3).apply(scramble(3, seed=1))
    text = cube.facelets().translate(str.maketrans("URFDLB", letters))
    assert Cube.from_facelets(text, scheme=scheme) == cube
    hinted = verify(text).hint.split("`scheme='")[1].split("'")[0]
    assert verify(text, scheme=hinted)
    assert scheme != "japanese" or hinted == scheme


def test_a_cube_that_is_simply_wrong_gets_no_hint_on_how_to_read_it():
    for words, cycles in cases(3):
        hint = verify(tampered(3, *cycles).apply(scramble(3, seed=2)).facelets()).hint
        assert "`" not in hint, words


@pytest.mark.parametrize(
    "options", [{"faces": "URF"}, {"faces": "UURFDL"}, {"scheme": "WWGYOB"}, {"scheme": "012345"}]
)
def test_bad_faces_and_schemes_are_refused(options):
    with pytest.raises(InputError, match=next(iter(options))):
        verify("WRGYOB", **options)


def test_a_batch_is_called_a_batch():
    with pytest.raises(InputError, match="a batch of 5 cubes of order 3"):
        verify(np.zeros((5, 54), np.uint8))
