"""The command as a real process: signals, pipes, terminals and limits."""

import os
import signal
import subprocess
from contextlib import suppress

import psutil
import pytest

import puzzlecore
from tests.support import COMMAND, linux_only, python, wait_until

pytestmark = linux_only


def start(words, **options):
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, **options}
    return subprocess.Popen([*COMMAND, *words.split()], **options)


def on_terminal(words, until=None, **environment):
    """Return what a terminal shows, interrupting the command once `until` has appeared."""
    ours, theirs = os.openpty()
    environment = {**os.environ, "TERM": "xterm", "NO_COLOR": "", **environment}
    shown = b""
    with start(words, stdout=theirs, stderr=theirs, env=environment) as process:
        os.close(theirs)
        with suppress(OSError), open(ours, "rb", buffering=0) as terminal:
            while data := terminal.read(4096):
                shown += data
                if until and until in shown:
                    process.send_signal(signal.SIGINT)
                    until = None
    return shown.decode()


def test_version():
    assert start("--version").communicate()[0].decode() == f"puzzlecore {puzzlecore.__version__}\n"


@pytest.mark.parametrize(("stop", "code"), [(signal.SIGINT, 130), (signal.SIGKILL, -9)])
@pytest.mark.parametrize("name", ["a.npy", "a.csv", "a.png"])
def test_a_stopped_command_leaves_no_file(folder, name, stop, code):
    size = "2^19" if name == "a.png" else "2^15 --codes"
    with start(f"tromino tile {size} --hole 0,0 -o {name}") as process:
        wait_until(lambda: psutil.Process(process.pid).io_counters().write_chars > 500_000)
        process.send_signal(stop)
        errors = process.communicate()[1]
    assert process.returncode == code
    assert b"Traceback" not in errors
    assert list(folder.iterdir()) == []


@pytest.mark.parametrize(
    "words", ["debruijn generate -k 2 -n 60", "tromino tile 2^30 --hole 0,0 -o -", "cyclic -n 8"]
)
def test_a_closed_pipe_ends_quietly(words):
    with start(words) as process:
        assert len(process.stdout.read(100)) == 100
        process.stdout.close()
        assert process.stderr.read() == b""
    assert process.returncode == 0


@pytest.mark.parametrize(
    ("words", "code"),
    [("tile 4 --hole 0,0 >&-", 0), ("verify - <&-", 2), ("tile 2x3 -o loop.npy", 2)],
)
def test_closed_streams_and_looping_links(folder, words, code):
    os.symlink("loop.npy", "loop.npy")
    done = subprocess.run(
        ["sh", "-c", f'"$@" tromino {words}', "sh", *COMMAND], capture_output=True
    )
    assert done.returncode == code
    assert b"Traceback" not in done.stderr


@pytest.mark.parametrize("words", ["tromino tile 8 --hole 0,0", "--version"])
def test_a_full_disk_behind_standard_output_is_an_error(words):
    with open("/dev/full", "w") as full, start(words, stdout=full) as process:
        assert process.stderr.read().decode() == "error: [Errno 28] No space left on device\n"
    assert process.returncode == 2


@pytest.mark.skipif("asan" in os.environ.get("LD_PRELOAD", ""), reason="ASan reserves terabytes")
def test_ulimit_v_counts_as_a_limit_on_memory():
    command = ["sh", "-c", 'ulimit -v 1500000; exec "$@"', "sh", *COMMAND, "tromino", "tile"]
    done = subprocess.run([*command, "32768", "--hole", "0,0"], capture_output=True, text=True)
    assert done.returncode == 2
    assert "needs 4.0 GiB and 1." in done.stderr


@pytest.mark.parametrize("words", ["tromino tile 4 --hole 0,0", "cube apply 2 R"])
def test_colour_on_a_terminal_unless_refused(words):
    assert "\x1b[" in on_terminal(words)
    assert "\x1b[" not in on_terminal(words, NO_COLOR="1")


def test_a_pattern_ends_in_a_newline_only_on_a_terminal():
    assert on_terminal("cyclic 5") == "aaaab\r\n"
    assert start("cyclic 5").communicate()[0] == b"aaaab"


def test_raw_bytes_pass_through_cyclic():
    done = subprocess.run([*COMMAND, "cyclic", "-n", "2", "-a", b"\xff\xfe"], capture_output=True)
    assert done.stdout == b"\xff\xff\xfe\xfe"


def test_long_work_shows_a_bar_and_stops_on_ctrl_c():
    shown = on_terminal("tromino tile 2^20 --hole 0,0 --codes --verify", until=b"verifying")
    assert "%" in shown
    assert shown.endswith("interrupted\r\n")


def test_garbage_does_not_pile_up_under_a_command():
    source = """
import sys, weakref
from puzzlecore import cli, compare
class Cycle:
    def __init__(self):
        self.itself = self
def run(*arguments, **options):
    alive = weakref.WeakSet()
    for _ in range(40_000):
        alive.add(Cycle())
    print(len(alive))
    sys.exit()
compare.run, sys.argv[1:] = run, ["compare"]
cli.main()
"""
    assert int(python(source)) < 5000
