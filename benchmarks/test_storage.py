"""The cases that write gigabytes. They run with --long, and delete what they write."""

import os
import shutil
from functools import partial

import numpy as np
import pytest

from benchmarks.harness import LIMIT, OTHER, Rival, command
from puzzlecore import storage, tromino
from puzzlecore.tromino import Tiling

pytestmark = pytest.mark.usefixtures("long")

HOLE = (3, 5)


def test_npy(race, scaled, scratch):
    ids, path = Tiling(side := scaled(32768, 1024), HOLE).ids, scratch / "board.npy"
    ready = np.full(1 << 22, 0x5A, np.uint8)

    def write_ready_bytes():
        with open(path, "wb") as file:
            file.writelines([ready.data] * (ids.nbytes // ready.nbytes))

    def clear():
        path.unlink(missing_ok=True)
        os.sync()

    rival = Rival("a ready buffer", LIMIT, write_ready_bytes, at_most=1.3)
    ours = partial(storage.save, ids, path)
    race(f"{side}² ids to .npy", ours, [rival], before=clear, rounds=4, seconds=scaled(10, 0.01))


def test_npy_memory(weigh, scaled, scratch):
    side = scaled(32768, 1024)
    words = f"tromino tile {side} --hole 3,5 -o {scratch}/board.npy --verify"
    weigh(f"{side}² ids to .npy, then verified", command(words), 400e6)


def saving(side, path, verify=False, **options):
    def run():
        storage.save(Tiling(side, HOLE).codes, path, **options)
        assert not verify or tromino.verify_codes(storage.load(path), hole=HOLE)
        return path

    return run


def test_zarr(race, scaled, scratch):
    side, path = scaled(131072, 2048), scratch / "board.zarr"
    smaller = saving(side // 4, path, verify=True)
    rival = Rival("a sixteenth, per cell", OTHER, smaller, os.path.isdir, 1 / 16, at_most=1.3)
    race(
        f"{side}² codes to Zarr, then verified",
        saving(side, path, verify=True),
        [rival],
        before=lambda: shutil.rmtree(path, ignore_errors=True),
        rounds=1,
        seconds=scaled(10, 0.01),
    )


def test_zarr_memory(weigh, scaled, scratch):
    side = scaled(131072, 2048)
    words = f"tromino tile {side} --hole 3,5 --codes -o {scratch}/board.zarr --verify"
    weigh(f"{side}² codes to Zarr, then verified", command(words), 600e6)


@pytest.mark.parametrize("workers", [1, 2])
def test_dask(race, scaled, scratch, workers):
    from distributed import Client, LocalCluster

    side, path = scaled(65536, 4096), scratch / "board.zarr"
    corner = np.s_[-2100:, -2100:]

    def check(path):
        return np.array_equal(storage.load(path)[corner], Tiling(side, HOLE).codes[corner])

    options = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "threads_per_worker": 1}
    with LocalCluster(n_workers=workers, **options) as cluster, Client(cluster) as client:
        ours = saving(side, path, client=client)
        assert check(ours())
        race(
            f"{side}² codes to Zarr, {workers} Dask worker{'s' * (workers > 1)}",
            ours,
            [Rival("as many threads", OTHER, saving(side, path, threads=workers), check)],
            before=lambda: shutil.rmtree(path, ignore_errors=True),
            rounds=2,
            seconds=scaled(10, 0.01),
        )
