import signal
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from itertools import count, islice

import pytest
from numpy.testing import assert_array_equal

from puzzlecore import tromino
from puzzlecore._core.interrupts import uninterrupted
from puzzlecore._core.threads import map_ordered, run_all, run_graph
from tests.support import linux_only, python, wait_until


@pytest.mark.parametrize("threads", [1, 4])
def test_a_graph_runs_each_piece_after_the_one_that_gave_it(threads):
    done = []

    def work(node):
        assert node == 1 or node // 2 in done
        done.append(node)
        return [child for child in (2 * node, 2 * node + 1) if child < 500]

    run_graph(work, [1], threads)
    assert sorted(done) == list(range(1, 500))
    with pytest.raises(ZeroDivisionError):
        run_graph(lambda node: [node - 1 + 0 // node], [50], threads)


def consume(work, pieces, threads):
    list(map_ordered(work, pieces, threads))


@pytest.mark.parametrize("runner", [run_all, consume])
@pytest.mark.parametrize("error", [KeyboardInterrupt, OSError])
def test_a_failure_stops_endless_work_and_leaves_no_thread(runner, error):
    def work(piece):
        if piece == 20:
            raise error

    with pytest.raises(error):
        runner(work, count(), 3)
    assert not [t for t in threading.enumerate() if t.name.startswith("puzzlecore")]


def test_work_goes_on_when_no_thread_can_start(monkeypatch):
    def refuse(self):
        raise RuntimeError("can't start new thread")

    monkeypatch.setattr(threading.Thread, "start", refuse)
    done = []
    run_all(done.append, range(9), 4)
    assert done == list(map_ordered(abs, range(9), 4)) == list(range(9))


def test_results_come_in_order_and_only_a_few_ahead():
    begun = []

    def work(piece):
        begun.append(piece)
        time.sleep(piece % 3 / 1000)
        return -piece

    for place, result in enumerate(map_ordered(work, range(50), 3)):
        assert result == -place
        assert max(begun) <= place + 3
    assert sorted(begun) == list(range(50))


def test_helpers_come_back_after_a_slow_consumer():
    pair = threading.Barrier(2, timeout=60)
    results = map_ordered(lambda piece: piece < 10 or pair.wait() >= 0, range(20), 2)
    assert all(islice(results, 4))
    wait_until(lambda: "puzzlecore" not in [thread.name for thread in threading.enumerate()])
    assert list(results) == [True] * 16


def test_an_abandoned_generator_does_not_hold_up_the_exit():
    source = """
from puzzlecore._core.threads import map_ordered
results = map_ordered(abs, range(99), 2)
print(next(results), next(results))
"""
    assert python(source) == "0 1\n"


def test_calls_from_several_threads(as_if_large):
    holes = [(i, 2 * i) for i in range(16)]
    with ThreadPoolExecutor(8) as pool:
        boards = list(pool.map(lambda hole: tromino.tile(128, hole, threads=2), holes))
    for hole, board in zip(holes, boards, strict=True):
        assert_array_equal(board, tromino.reference.tile(128, hole))


@linux_only
def test_calls_after_fork():
    source = """
import os
from puzzlecore import tromino
def check():
    return tromino.verify(tromino.tile(4096, (1, 2), threads=2), numbered=True, threads=2)
assert check()
if (child := os.fork()) == 0:
    os._exit(0 if check() else 1)
print(os.waitpid(child, 0)[1])
"""
    assert python(source) == "0\n"


@linux_only
@pytest.mark.parametrize("presses", [1, 3])
def test_ctrl_c_waits_for_the_thread_that_is_still_writing(presses):
    source = f"""
import signal, threading, time
from puzzlecore._core.threads import run_all
helper_began, written = threading.Event(), []
def work(piece):
    if threading.current_thread() is threading.main_thread():
        return helper_began.wait()
    helper_began.set()
    for _ in range({presses}):
        time.sleep(0.05)  # by when the caller has nothing left to do but wait
        signal.pthread_kill(threading.main_thread().ident, signal.SIGINT)
    time.sleep(0.1)
    written.append(piece)
try:
    run_all(work, range(2), 2)
except KeyboardInterrupt:
    print(len(written))
"""
    assert python(source) == "1\n"


def test_an_uninterrupted_block_ends_before_ctrl_c_is_raised():
    steps = []

    def block():
        with uninterrupted():
            signal.raise_signal(signal.SIGINT)
            steps.append("finished")

    with pytest.raises(KeyboardInterrupt):
        block()
    assert steps == ["finished"]
    assert signal.getsignal(signal.SIGINT) is signal.default_int_handler
