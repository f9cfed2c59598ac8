"""--window, which is never cut to fit."""

import pytest

from tests.support import cli

GRIDS = ["tromino tile 9x9", "debruijn torus -k 3 --block 2x2"]  # each of 9 by 9


@pytest.mark.parametrize("command", GRIDS)
@pytest.mark.parametrize("window", ["0:9,0:9", ":,:", "-9:,-9:9"])
def test_a_window_may_reach_the_edges(command, window):
    assert cli(f"{command} --window {window} -o -").stdout == cli(f"{command} -o -").stdout


@pytest.mark.parametrize("command", GRIDS)
@pytest.mark.parametrize(
    ("window", "axis"),
    [("0:10,:", "rows"), (":,3:10", "columns"), ("-10:,:", "rows"), (":,10:", "columns")],
)
def test_a_window_past_an_edge_is_refused(command, window, axis):
    assert f"edge of a grid of 9 {axis}" in cli(f"{command} --window {window}", code=2).stderr


def test_counted_from_1_the_last_row_is_the_size():
    assert len(cli("tromino tile 9 --one-based --window 9:9,1:9 -o -").stdout.split()) == 9
    assert "past the edge" in cli("tromino tile 9 --one-based --window 9:10,1:9", code=2).stderr
