"""The sorting network and its sweeps, each against a plain oracle."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from puzzlecore.cube._solvers.large.centres import network
from puzzlecore.cube._solvers.large.centres.masks import take_switch
from puzzlecore.cube._solvers.large.centres.sweeps import LARGEST_BAND, Sweep
from puzzlecore.cube._solvers.large.turns import packed, unpacked


@pytest.mark.parametrize("number", range(5))
@pytest.mark.parametrize("is_eager", [True, False])
def test_a_stage_sorts_every_mask_however_free_choices_are_made(number, is_eager):
    stage = network.stages()[number]
    goal = sum(1 << bit for bit, cell in enumerate(stage.cells) if cell % 24 // 4 in stage.colours)
    masks = np.arange(1 << len(stage.cells), dtype=np.uint32)
    for orbit in (0xFF, 0xFF00) if stage.is_mirrored else (0xFFFFFF,):
        masks = masks[np.bitwise_count(masks & orbit) == (goal & orbit).bit_count()]
    assert len(masks) == [735_471, 12_870, 70 * 70, 70 * 70, 70 * 70][number]
    masks, everyone = masks[None], np.ones((1, len(masks)), bool)
    for done, switch in enumerate(stage.switches, 1):
        later = len(stage.switches) - done
        must, must_not = stage.masks.constraints(masks, everyone, switch.table_of_bits, later)
        assert not (must & must_not).any()
        take_switch(masks, switch.table_of_bits, 1 - must_not if is_eager else must)
    assert (masks == goal).all()


@given(
    rows=st.integers(1, LARGEST_BAND),
    columns=st.integers(1, 90),
    share=st.sampled_from([0.02, 0.3, 0.5]),
    seed=st.integers(0, 99),
)
def test_a_band_switches_the_orbits_that_it_must_and_says_which(rows, columns, share, seed):
    draws = np.random.default_rng(seed).random((rows, columns))
    draws[:, 0] = 0  # so that every row takes part
    must, must_not = (draws < share).view(np.uint8), (draws > 1 - share).view(np.uint8)
    row_turns, column_turns = (
        packed(axis, np.arange(count, dtype=np.uint32), 1)
        for axis, count in ((0, rows), (1, columns))
    )
    sweep = Sweep(must, must_not, packed(2, 0, 1), row_turns, column_turns)

    face, turned, cycled = 0, np.zeros(rows, int), np.zeros((rows, columns), int)
    for axis, layer, quarters in zip(*unpacked(sweep.band(0, rows)), strict=True):
        way = 1 if quarters == 1 else -1
        if axis == 2:
            face += way
        elif axis == 0:
            assert face == 1
            turned[layer] += way
        else:
            assert face == 0
            cycled[:, layer] -= way * turned
    assert face == 0
    assert not turned.any()
    assert (cycled == sweep.taken).all()
    assert (must <= cycled).all()
    assert (cycled <= 1 - must_not).all()
