import re
from itertools import permutations

import numpy as np
import pytest

from puzzlecore import InputError, TooLargeError, cube
from puzzlecore.cube import Cube, Goal, _pieces, _random_states, scrambles


def sample(n, count, goal=None):
    rng = np.random.default_rng(n)
    return np.array([cube.random_state(n, seed=rng, goal=goal).stickers for _ in range(count)])


def fits(counts, shares):
    """Pearson's test. By Wilson and Hilferty, the cube root of chi-squared is nearly normal."""
    expected = np.sum(counts) * np.divide(shares, np.sum(shares))
    freedom = len(counts) - 1
    root = (np.sum((counts - expected) ** 2 / expected) / freedom) ** (1 / 3)
    return (root - 1 + 2 / (9 * freedom)) / np.sqrt(2 / (9 * freedom)) < 4.5


def is_uniform(colours, kinds):
    """Whether the rows are spread evenly over so many kinds."""
    _, counts = np.unique(colours, axis=0, return_counts=True)
    return len(counts) == kinds and fits(counts, np.ones(kinds))


@pytest.mark.parametrize("n", [*range(1, 13), 33, 100])
def test_they_are_reachable_and_seeded(n):
    assert all(cube.verify(row) for row in sample(n, 20))
    assert cube.random_state(n, seed=1) == cube.random_state(n, seed=1)
    assert (cube.random_state(n, seed=1) == cube.random_state(n, seed=2)) == (n == 1)


@pytest.mark.parametrize("n", [3, 4, 5])
def test_every_place_shows_every_piece_equally_often(n):
    rows = sample(n, 1500)
    places = [*_pieces.corners(n), *_pieces.wings(n).reshape(-1, 2)]
    places += list(_pieces.edges(n)) if n % 2 else []
    assert all(is_uniform(rows[:, piece], 24) for piece in places)
    centres = _pieces.orbits(n)[1:, 1:].reshape(-1, 1)
    assert all(is_uniform(rows[:, centre], 6) for centre in centres)


def test_both_parities_come_up_and_corners_are_independent_of_edges():
    rows, corners = sample(3, 3000), _pieces.identities("corner")
    orders = [[corners[tuple(c)].home for c in row] for row in rows[:, _pieces.corners(3)].tolist()]
    assert is_uniform([_pieces.is_odd(order) for order in orders], 2)
    assert is_uniform(rows[:, [_pieces.corners(3)[7, 0], _pieces.edges(3)[0, 0]]], 36)


def test_pocket_cubes_lie_at_the_published_distances():
    shares = [62_360, 227_536, 870_072, 1_887_748, 623_800 + 2644]  # up to 6, 7, 8, 9, and more
    lengths = [len(str(moves).split()) for moves in cube.solve_many(sample(2, 4000))]
    assert fits(np.bincount(np.clip(lengths, 6, 10) - 6), shares)
    walked, _ = cube.MoveTable(2).random_walks(4000, 14, seed=1)
    lengths = [len(str(moves).split()) for moves in cube.solve_many(walked)]
    assert not fits(np.bincount(np.clip(lengths, 6, 10) - 6), shares)


def test_every_band_of_centres_is_shuffled(monkeypatch):
    monkeypatch.setattr(_random_states, "_BAND_ORBITS", 10)
    rows = sample(12, 40)
    assert all(cube.verify(row) for row in rows)
    assert (rows != rows[0]).any(axis=0).all()


def top_and_centres(state):
    letters = state.facelets()
    return "".join(c if i < 9 or i % 9 == 4 else "." for i, c in enumerate(letters))


@pytest.mark.parametrize(
    "goal",
    [
        *map(Goal.step, ["cross", "xcross", "eo", "eocross", "first-block", "f2l", "oll", "dr"]),
        Goal.pieces("DFR DBL", n=2),
        Goal.pieces("UFr Ufr DFR", n=4),
        Goal.pieces("UF UFr Uf", n=5),
        Goal.mask("U" * 16 + "." * 80),
        Goal.mask(top_and_centres(Cube(3).apply("x y"))),
    ],
    ids=repr,
)
def test_states_meet_their_goal_and_vary(goal):
    rows = sample(goal.n, 12, goal)
    assert all(goal.is_met(row) and cube.verify(row) for row in rows)
    assert len(cube.unique(rows)) > 9
    assert goal.n % 2 == 0 or (rows[:, _pieces.fixed_centres(goal.n)] == range(6)).all()


@pytest.mark.parametrize("n", range(1, 7))
def test_a_pattern_leaves_no_choice(n):
    state = cube.random_state(n, seed=n).apply("x")
    assert cube.random_state(n, goal=Goal.pattern(state)) == state


def test_every_permutation_of_the_last_layer_is_equally_likely():
    assert is_uniform(sample(3, 2500, Goal.step("oll")), 24 * 24 // 2)


def test_places_that_compete_for_pieces_get_them_fairly():
    """Two corners must show U, and a third R. Choosing evenly at each place would be unfair."""
    goal = Goal.mask("UU.. ..R. .... .... .... ....")
    corners = _pieces.corners(2)
    places = corners[np.isin(corners, [0, 1, 6]).any(axis=1)].ravel()
    # Any two of the four corners with U, of which two have R too, and then any R that is left.
    kinds = sum(4 - (first < 2) - (second < 2) for first, second in permutations(range(4), 2))
    assert is_uniform(sample(2, 2500, goal)[:, places], kinds)


def renamed(state):
    """Number the colours as they first appear, which no way of colouring a solved cube changes."""
    letters = state.facelets()
    return [letters.index(letter) for letter in letters]


@pytest.mark.parametrize("n", range(1, 8))
def test_a_uniform_scramble_leads_to_the_seeds_state_in_wca_notation(n):
    for seed in range(20 if n < 4 else 2):
        moves, state = cube.scramble(n, seed=seed, uniform=True), cube.random_state(n, seed=seed)
        assert renamed(Cube(n).apply(moves)) == renamed(state)
        assert n % 2 == 0 or Cube(n).apply(moves) == state
        wide = "" if n < 4 else "|[URFDLB]w" if n < 6 else "|3?[URFDLB]w"
        assert all(re.fullmatch(f"([URFDLB]{wide})[2']?", move) for move in moves.split())


def test_a_pocket_scramble_has_11_moves_however_near_its_state():
    near = (Cube(2).apply(moves) for moves in ("R U F R", "R2 U2 F2 R2 U", "U F U' R U F2"))
    scrambled = [cube.scramble(2, goal=Goal.pattern(state)) for state in near]
    for moves in scrambled + [cube.scramble(2, seed=seed, uniform=True) for seed in range(200)]:
        assert re.fullmatch(r"(?:([URF])[2']? (?!\1)){11}", f"{moves} ")


@pytest.mark.parametrize(("n", "easy", "fair"), [(2, "R U F", "R U F R"), (3, "R2", "R U")])
def test_easy_states_are_left_out(monkeypatch, n, easy, fair):
    drawn = iter([Cube(n), Cube(n).apply(easy), Cube(n).apply(fair)])
    monkeypatch.setattr(scrambles, "random_state", lambda n, seed, goal: next(drawn))
    assert Cube(n).apply(cube.scramble(n, uniform=True)) == Cube(n).apply(fair)


@pytest.mark.parametrize(
    ("call", "error", "words"),
    [
        (lambda: cube.random_state(0), InputError, "at least 1"),
        (lambda: cube.random_state(10**8), TooLargeError, "smaller cube"),
        (lambda: cube.scramble(8, uniform=True), InputError, "up to order 7"),
        (lambda: cube.scramble(3, goal=Goal.pattern(Cube(3))), InputError, "nothing to scramble"),
        (lambda: cube.random_state(4, goal=Goal.step("f2l")), InputError, "order 3"),
        (lambda: cube.random_state(3, goal="f2l"), TypeError, "Goal.step"),
        (lambda: cube.scramble(3, 20, uniform=True), InputError, "no length"),
    ],
)
def test_refusals(call, error, words):
    with pytest.raises(error, match=words):
        call()
