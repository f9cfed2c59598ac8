import pytest

import puzzlecore
from puzzlecore import tromino
from puzzlecore._core import progress_bar


@pytest.fixture(autouse=True)
def at_once(monkeypatch):
    monkeypatch.setattr(progress_bar, "_QUIET_SECONDS", -1)
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.delenv("FORCE_COLOR", raising=False)


def test_a_bar_shows_on_a_terminal_only_inside_the_block(monkeypatch, capsys):
    monkeypatch.setenv("FORCE_COLOR", "1")  # which Rich takes for a terminal
    with puzzlecore.progress():
        assert tromino.verify(tromino.tile(8, (0, 0)))
    inside = capsys.readouterr()
    assert tromino.verify(tromino.tile(8, (0, 0)))
    assert ("verifying" in inside.err, inside.out, capsys.readouterr().err) == (True, "", "")


def test_a_log_file_gets_no_bar(capsys):
    with puzzlecore.progress():
        assert tromino.verify(tromino.tile(8, (0, 0)))
    assert capsys.readouterr().err == ""
