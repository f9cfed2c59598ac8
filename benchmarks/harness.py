"""Time puzzlecore and its rivals in turn, so that a change in the machine's mood hits them all."""

import ctypes
import os
import subprocess
import sys
import sysconfig
import time
import tracemalloc
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from importlib.util import find_spec
from pathlib import Path

import numpy as np
import pytest

from puzzlecore._core.threads import run_all, thread_count

REFERENCE, PEER, COMPILED, LIMIT, OTHER = "reference", "peer", "compiled", "limit", "other"
THREADS = thread_count(None)


@dataclass
class Rival:
    name: str
    role: str
    run: Callable[[], object] | None  # None for a peer that is not installed
    # Whether its result is right. By default it must equal ours; a limit computes nothing.
    check: Callable[[object], bool] | None = None
    share: float = 1  # the part of the work that it is given, if the whole would take too long
    at_most: float | None = None  # the target for our time divided by its time
    faster: float | None = None  # the target for its time divided by ours
    clock: Callable[[object], float] | None = None  # reads its time off its result, if it tells it

    def timed(self, calls=1):
        """Return the last result of some calls, and the time of one."""
        started = time.perf_counter()
        for _ in range(calls):
            result = self.run()
        return result, self.clock(result) if self.clock else (time.perf_counter() - started) / calls


def peer(module, name, prepare, role=PEER, **options):
    """A rival from PyPI. `prepare` imports it and returns the call to time."""
    return Rival(name, role, prepare() if find_spec(module) else None, **options)


def unit(name, seconds, **options):
    """A yardstick whose time is known already."""
    return Rival(name, LIMIT, lambda: seconds, clock=float, **options)


def memset(array, threads=1, **options):
    # Not zeros, which some processors write faster than any real data.
    def run():
        parts = np.array_split(array.reshape(-1), threads)
        run_all(lambda part: ctypes.memset(part.ctypes.data, 0x5A, part.nbytes), parts, threads)

    return Rival("memset", LIMIT, run, **options)


def script(words):
    """Return a call that runs the installed command in a new process."""
    return _process(Path(sysconfig.get_path("scripts"), "puzzlecore"), *words.split())


def import_numpy(**options):
    return Rival("import numpy", LIMIT, _process(sys.executable, "-c", "import numpy"), **options)


def _process(*words):
    return partial(subprocess.run, words, check=True, stdout=subprocess.DEVNULL)


def race(
    benchmark,
    case,
    ours,
    rivals,
    *,
    seconds,
    calls=1,
    rounds=None,
    before=tuple,
    curve=None,
    headline=False,
    given_up=(),
):
    """Check the rivals' results against ours, then time everyone for about `seconds` each.

    pytest-benchmark times ours, in rounds of `calls` calls, and the rivals run between them. Each
    gets as many rounds, or else more time than we take in all. `before` runs, untimed, before each
    contestant. A `curve` is a point for the plots, and a `headline` is a row of the summary. Ours
    may add to `given_up` the inputs that it did not finish, which makes the row a miss.
    """
    entered = [rival for rival in rivals if rival.run]
    times = dict(_checked_first_runs(ours, entered, before))
    spent = {name: first for name, [first] in times.items()}
    # A single round is long enough not to need a trial, and each rival has had its own.
    before()
    trial = _timed(ours, calls) if rounds != 1 else 0
    rounds = rounds or int(np.clip(seconds / trial, 3, 40))
    allowance = max(3 * seconds, (rounds + 2) * trial)

    def run_rivals():
        for rival in entered:
            # A limit is quick but for its first run, which may wait for fresh memory.
            if rival.role == LIMIT or spent[rival.name] < allowance:
                before()
                repeats = calls if min(times[rival.name]) < 0.005 else 1
                _, taken = rival.timed(repeats)
                times[rival.name].append(taken)
                spent[rival.name] += taken * repeats
        before()

    benchmark.pedantic(_timed, (ours, calls), setup=run_rivals, rounds=rounds)
    benchmark.extra_info.update(case=case, calls=calls, curve=curve, headline=headline, rivals=[])
    benchmark.extra_info["given_up"] = len(given_up)
    for rival in rivals:
        facts = {key: getattr(rival, key) for key in ("name", "role", "share", "at_most", "faster")}
        facts["seconds"] = min(times[rival.name]) / rival.share if rival.run else None
        facts["peak"] = _traced_peak(rival.run) if curve and rival.run else None
        benchmark.extra_info["rivals"].append(facts)
    if curve:
        benchmark.extra_info["peak"] = _traced_peak(ours)


def _checked_first_runs(ours, rivals, before):
    compared = [rival for rival in rivals if rival.role != LIMIT and not rival.check]
    expected = np.array(ours()) if compared else None  # a copy: rivals may share our buffer
    for rival in rivals:
        before()
        result, taken = rival.timed()
        yield rival.name, [taken]
        if rival.check or rival in compared:
            is_right = rival.check(result) if rival.check else np.array_equal(result, expected)
            assert is_right, f"{rival.name} gives another result"


def _timed(run, calls):
    started = time.perf_counter()
    for _ in range(calls):
        run()
    return time.perf_counter() - started


def _traced_peak(run):
    tracemalloc.start()
    try:
        run()
        return tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


def peak_of(source):
    """Run a program in a new interpreter, drain its output, and return its peak resident bytes."""
    if not os.path.exists("/proc/self/status"):
        pytest.skip("peak memory is read from Linux's /proc")
    # Not ru_maxrss, which a child inherits from this large process.
    report = (
        "print(open('/proc/self/status').read().split('VmHWM:')[1].split()[0], file=sys.stderr)"
    )
    program = f"import atexit, sys; atexit.register(lambda: {report})\n{source}"
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", program], **pipes) as process:
        buffer = bytearray(1 << 20)
        while process.stdout.raw.readinto(buffer):
            pass
        errors = process.stderr.read().decode()
    assert process.returncode == 0, errors
    return int(errors.split()[-1]) * 1024


def command(words):
    """Return a program for `peak_of` that runs the command line."""
    return f"sys.argv[1:] = {words.split()}; from puzzlecore.cli import main; main()"
