"""What several test modules share."""

import json
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

import numpy as np
import pytest
from typer.testing import CliRunner

from puzzlecore.cli.app import app_for

DATA = Path(__file__).parent / "data"
ROOT = Path(__file__).parent.parent
COMMAND = [sys.executable, "-m", "puzzlecore"]

app = app_for()
linux_only = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux")


def vectors(name):
    return [json.loads(line) for line in (DATA / f"{name}.jsonl").read_text("utf-8").splitlines()]


def cli(*arguments, stdin=None, code=0):
    """Run the command in this process, and check its exit code. Any traceback fails the test."""
    words = arguments[0].split() + [str(word) for word in arguments[1:]]
    result = CliRunner().invoke(app, words, input=stdin, catch_exceptions=False)
    assert result.exit_code == code, result.output
    return result


def python(source, **options):
    """Run a program in a new interpreter, and return what it prints."""
    done = subprocess.run(
        [sys.executable, "-c", source], capture_output=True, text=True, timeout=300, **options
    )
    assert done.returncode == 0, done.stderr
    return done.stdout


@contextmanager
def saved_as(content):
    """Give the name of a file that holds some text or bytes."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "a.txt"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        yield path


def wait_until(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.005)


@contextmanager
def guarded(shape, dtype, shift=0):
    """Give an array that starts `shift` items into a buffer; check that its margins survive."""
    size, margin = int(np.prod(shape)), 4096
    buffer = np.full(size + 2 * margin + shift, 0xAB, dtype)
    yield buffer[margin + shift : margin + shift + size].reshape(shape)
    assert (buffer[: margin + shift] == 0xAB).all()
    assert (buffer[margin + shift + size :] == 0xAB).all()
