"""Clusters that lose a part while they save: each test has one of its own."""

import json
import os
import signal
import subprocess
import sys
import threading
from pathlib import Path
from types import SimpleNamespace

import pytest
from distributed import Client

from puzzlecore import PuzzleError, storage, tromino
from puzzlecore.storage import _scheduler
from puzzlecore.tromino import Tiling
from tests.support import COMMAND, cli, wait_until

LONG_SAVE = "tromino tile 131072 --hole 0,0 --codes -o a.zarr --scheduler"


@pytest.fixture
def cluster(folder):
    """Give a scheduler on this machine, and a way to start processes that end with the test."""
    processes = []

    def start(*command, **options):
        options = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL} | options
        processes.append(subprocess.Popen(command, **options))
        return processes[-1]

    def dask(program, *arguments, **options):
        local = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
        module = f"distributed.cli.dask_{program}"
        return start(sys.executable, "-m", module, *arguments, *local, **options)

    def worker(**options):
        process = dask("worker", address, "--no-nanny", "--nthreads", "1", **options)
        with Client(address, set_as_default=False) as client:
            client.wait_for_workers(1, timeout=120)
        return process

    def long_save():
        process = start(*COMMAND, *LONG_SAVE.split(), address, stderr=subprocess.PIPE, text=True)
        wait_until(has_chunks)
        return process

    file = folder / "scheduler.json"
    scheduler = dask("scheduler", "--port", "0", "--scheduler-file", file)
    try:
        wait_until(lambda: file.exists() and file.read_text().endswith("}"))
        address = json.loads(file.read_text())["address"]
        yield SimpleNamespace(
            scheduler=scheduler, address=address, worker=worker, long_save=long_save
        )
    finally:
        for process in processes:
            process.kill()
            process.communicate()


def has_chunks():
    return any(Path("a.zarr/c").glob("*/*"))


def test_losing_the_last_worker_is_an_error(cluster, monkeypatch):
    worker = cluster.worker()
    monkeypatch.setattr(_scheduler, "_WORKER_WAIT_SECONDS", 1)
    killer = threading.Thread(target=lambda: (wait_until(has_chunks), worker.kill()))
    killer.start()
    with pytest.raises(PuzzleError, match="no workers for 1 s"):
        storage.save(Tiling(131072, (0, 0)).codes, "a.zarr", client=cluster.address)
    killer.join()


def test_a_worker_without_puzzlecore_is_an_error(cluster, folder):
    (folder / "hidden").mkdir()
    (folder / "hidden/puzzlecore.py").write_text("raise ModuleNotFoundError('no puzzlecore')")
    cluster.worker(env=os.environ | {"PYTHONPATH": str(folder / "hidden")})
    with pytest.raises(PuzzleError, match="a worker cannot import"):
        storage.save(Tiling(64, (0, 0)).codes, "a.zarr", client=cluster.address)


def test_a_killed_scheduler_gives_one_line(cluster):
    cluster.worker()
    save = cluster.long_save()
    cluster.scheduler.kill()
    (line,) = save.communicate(timeout=120)[1].splitlines()
    assert (save.returncode, "the scheduler was lost" in line) == (2, True)


def test_a_worker_that_outlives_its_save_cannot_damage_the_next(cluster):
    worker = cluster.worker()
    save = cluster.long_save()
    worker.send_signal(signal.SIGSTOP)
    save.send_signal(signal.SIGINT)
    assert "Traceback" not in save.communicate(timeout=120)[1]
    cli("tromino tile 8192 --hole 0,8191 --codes -o a.zarr --force")
    files = sorted(Path("a.zarr").rglob("*"))
    worker.send_signal(signal.SIGCONT)
    with Client(cluster.address, set_as_default=False) as client:
        client.submit(int).result(timeout=120)  # which waits for the worker's one thread
    assert sorted(Path("a.zarr").rglob("*")) == files
    assert tromino.verify_codes(storage.load("a.zarr"), hole=(0, 8191))
