import pytest

from puzzlecore._io.decoding import read_text
from tests.support import saved_as


def decode(data):
    with saved_as(data) as path:
        return read_text(path, 1 << 20, "")


@pytest.mark.parametrize("space", ["", " ", "\t", "\N{NO-BREAK SPACE}", " " * 40])
def test_any_space_may_lie_round_a_fence(space):
    text = f"{space}```text{space}\n0011\n{space}```{space}\n"
    assert decode(text.encode()) == "\n0011\n\n"


def test_every_block_loses_its_fences():
    assert decode(b"```\n00\n```\n```text\n11\n```") == "\n00\n\n\n11\n"


@pytest.mark.parametrize(
    "text", ["```\nabc\n", "```\nabc\n```a\n", "```a\n```\nabc\n", "abc\n```\n```\n"]
)
def test_backticks_that_enclose_no_block_are_data(text):
    assert decode(text.encode()) == text
