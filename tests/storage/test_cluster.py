import os
import pickle
import threading
from pathlib import Path

import dask.array
import numpy as np
import pytest
from distributed import Client, LocalCluster
from numpy.testing import assert_array_equal

from puzzlecore import InputError, WriteError, storage, tromino
from puzzlecore.debruijn import DeBruijnSequence
from puzzlecore.storage._zarr import record, writing
from puzzlecore.tromino import Tiling
from tests.support import cli, wait_until

IDS = Tiling((100, 301), (5, 7)).ids


@pytest.fixture(scope="module")
def client():
    options = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "silence_logs": 50}
    with (
        LocalCluster(n_workers=2, threads_per_worker=1, processes=True, **options) as cluster,
        Client(cluster, set_as_default=False) as client,
    ):
        yield client


@pytest.mark.parametrize("chunks", ["auto", 64, (7, -1), {1: 100}, "10 KiB"])
def test_a_dask_array_has_the_same_values(chunks):
    array = storage.to_dask(IDS, chunks)
    assert_array_equal(array.compute(), IDS, strict=True)
    assert_array_equal(array[-3, 50:9:-2].compute(), IDS[-3, 50:9:-2])
    for key in np.s_[[70, 2], 5:9], np.s_[3, None, 5:9]:
        assert_array_equal(array[key].compute(), IDS[:][key], strict=True)


def test_different_arrays_do_not_share_keys():
    first, second = (storage.to_dask(Tiling(8, hole).ids) for hole in [(0, 0), (7, 7)])
    assert (first != second).any().compute()


def test_the_graph_is_bounded_at_any_size():
    ids = Tiling(2**32, (0, 0)).ids
    array = storage.to_dask(ids)
    assert array.npartitions <= 2**16
    assert_array_equal(array[-5:, 7:20].compute(), ids[-5:, 7:20])
    with pytest.raises(InputError, match="more than 65536"):
        storage.to_dask(ids, 1000)
    symbols, window = DeBruijnSequence(2, 100).symbols, slice(2**99, 2**99 + 50)
    assert_array_equal(storage.to_dask(symbols, window=window).compute(), symbols[window])


@pytest.mark.parametrize("chunks", [("auto", "auto"), ["auto", "auto"], {0: "auto", 1: "auto"}])
def test_auto_for_each_axis_is_auto(chunks):
    ids = Tiling(2**22, (0, 0)).ids
    array = storage.to_dask(ids, chunks)
    assert array.npartitions <= 2**16
    assert array.chunks == storage.to_dask(ids).chunks


@pytest.mark.parametrize(
    "chunks",
    [("auto", 64), {0: "auto"}, ("1 MiB", "1 MiB"), "3 MiB", (-1, "1 MiB"), np.array([512, 512])],
)
def test_chunks_are_counted_as_dask_makes_them(monkeypatch, chunks):
    ids = Tiling(2**14, (0, 0)).ids
    count = dask.array.empty(ids.shape, dtype=ids.dtype, chunks=chunks).npartitions
    monkeypatch.setattr(storage.cluster, "MAX_CHUNKS", count)
    assert storage.to_dask(ids, chunks).npartitions == count
    monkeypatch.setattr(storage.cluster, "MAX_CHUNKS", count - 1)
    with pytest.raises(InputError, match=f"makes {count} chunks"):
        storage.to_dask(ids, chunks)


def test_slices_that_share_a_huge_chunk_compute_only_themselves():
    codes = Tiling(2**32, (0, 0)).codes
    array = storage.to_dask(codes)
    assert_array_equal((array[:4, :4] + array[4:8, :4]).compute(), codes[:4, :4] + codes[4:8, :4])


def test_a_comparison_with_a_dask_array_stays_lazy():
    ids = IDS
    assert (ids == storage.to_dask(ids)).all().compute()


def test_workers_compute_from_parameters(client):
    array = storage.to_dask(Tiling(2048, (1, 1)).codes, 512)
    assert len(pickle.dumps(array)) < 20_000
    assert client.compute((array == 0).sum()).result() == 1


@pytest.mark.parametrize("scheme", ["tcp://", ""])
def test_the_command_writes_through_a_scheduler(client, folder, scheme):
    address = client.scheduler.address.replace("tcp://", scheme)
    assert "valid" in cli(f"tromino tile 3000x3001 -o a.zarr --verify --scheduler {address}").stdout
    cli(f"debruijn generate -k 4 -n 12 -o b.zarr --scheduler {address}")
    assert_array_equal(storage.load("b.zarr"), DeBruijnSequence(4, 12).symbols)


@pytest.mark.slow
def test_a_worker_killed_part_way_costs_nothing(client, folder):
    pids = client.run(os.getpid)
    codes, interrupted = Tiling(32768, (3, 5)).codes, []

    def kill_one():
        wait_until(lambda: len(list(Path("a.zarr/c").glob("*/*"))) > 8)
        os.kill(min(pids.values()), 9)
        interrupted.append(not record.read(Path("a.zarr"))["complete"])

    killer = threading.Thread(target=kill_one)
    killer.start()
    storage.save(codes, "a.zarr", client=client)
    killer.join()
    assert interrupted == [True]
    stored = storage.load("a.zarr")
    assert tromino.verify_codes(stored, hole=(3, 5))
    assert np.array_equal(stored[-3000:, :3000], codes[-3000:, :3000])


def test_a_worker_that_cannot_see_the_store_says_so(folder):
    job = writing._Job(IDS, (), folder / "elsewhere.zarr", folder / "elsewhere.zarr/drafts", None)
    with pytest.raises(WriteError, match="all share"):
        job.write_chunks(range(1))


def test_workers_write_the_tiling_of_a_region_without_searching_again(client, folder):
    window = np.s_[: 2**11, : 2**10]
    tiling = tromino.Region.rectangle(2**32, [(0, 0), (9, 9), (1500, 3), (2**31, 5)]).tile()
    tiling.save("a.zarr", window=window, client=client)
    assert_array_equal(storage.load("a.zarr")[:], tiling.ids[window])
    assert tromino.verify(storage.load("a.zarr"))
