import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from puzzlecore.cube import Permutation
from puzzlecore.cube._solvers.large.sequences import applied
from puzzlecore.cube._solvers.large.turns import merge, packed, unpacked


def spelt(turns):
    parts = zip(*(part.tolist() for part in unpacked(np.array(turns, np.uint32))), strict=True)
    return " ".join(f"{layer + 1}{'URF'[axis]}{quarters}" for axis, layer, quarters in parts)


def plainly_merged(turns):
    blocks = []
    for axis, layer, quarters in turns:
        if not blocks or blocks[-1][0] != axis:
            blocks.append((axis, {}))
        amounts = blocks[-1][1]
        amounts[layer] = (amounts.get(layer, 0) + quarters) % 4
        if not any(amounts.values()):
            blocks.pop()
    return [(axis, *turn) for axis, amounts in blocks for turn in amounts.items() if turn[1]]


@given(st.lists(st.tuples(st.integers(0, 1), st.integers(0, 2), st.integers(0, 3)), max_size=40))
def test_merging_leaves_the_same_permutation_in_the_fewest_turns(turns):
    merged = np.array([packed(*turn) for turn in turns], np.uint32)
    wanted = Permutation(4, spelt(merged))
    merged = merged[: merge(merged, 4)]
    assert Permutation(4, spelt(merged)) == wanted
    assert sorted(merged) == sorted(packed(*turn) for turn in plainly_merged(turns))


@given(st.lists(st.tuples(st.integers(0, 2), st.integers(0, 5), st.integers(0, 3)), max_size=20))
def test_packed_turns_move_stickers_as_their_names_do(turns):
    turns = np.array([packed(*turn) for turn in turns], np.uint32)
    places = np.arange(216, dtype=np.uint8).reshape(6, 6, 6)
    assert (applied(turns, places).reshape(-1) == Permutation(6, spelt(turns)).table).all()
