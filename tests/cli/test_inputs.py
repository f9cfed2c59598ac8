"""Files in the forms that people and other programs save, each with its right outcome."""

import re
from pathlib import Path

import pytest
from typer.testing import CliRunner

from tests.support import app, vectors


def run(case, *more):
    Path("input.txt").write_text(case["text"], "utf-8")
    words = ["input.txt" if word == "FILE" else word for word in case["args"]]
    return CliRunner().invoke(app, [*words, *more], catch_exceptions=False)


@pytest.mark.parametrize("case", vectors("inputs"), ids=lambda case: case["name"])
def test_the_outcome_is_right(folder, case):
    result = run(case)
    assert result.exit_code in case["exit"], result.output
    assert re.search(case.get("says", ""), result.output), result.output
