import os
import shutil

import numpy as np
import pytest

from puzzlecore._io import cache
from tests.support import linux_only, python

TABLE = np.random.default_rng(0).integers(256, size=10_000, dtype=np.uint8)


@pytest.fixture
def path(tmp_path, monkeypatch):
    monkeypatch.setenv(cache.VARIABLE, str(tmp_path / "new" / "folder"))
    cache.store("table", "recipe", TABLE)
    return tmp_path / "new" / "folder" / "table"


def load():
    return cache.load("table", "recipe", len(TABLE))


def test_a_table_comes_back_read_only(path):
    assert np.array_equal(load(), TABLE)
    assert not load().flags.writeable
    assert list(path.parent.iterdir()) == [path]


def rewrite(change):
    return lambda path: path.write_bytes(change(path.read_bytes()))


def replace(make):
    return lambda path: (path.unlink(), make(path))


DAMAGE = {
    "deleted": lambda path: path.unlink(),
    "folder deleted": lambda path: shutil.rmtree(path.parent),
    "emptied": rewrite(lambda data: b""),
    "half written": rewrite(lambda data: data[:5000]),
    "a byte short": rewrite(lambda data: data[:-1]),
    "a byte long": rewrite(lambda data: data + b"\n"),
    "zeroed": rewrite(lambda data: bytes(len(data))),
    "first bit": rewrite(lambda data: bytes([data[0] ^ 1]) + data[1:]),
    "last bit": rewrite(lambda data: data[:-1] + bytes([data[-1] ^ 128])),
    "blocks swapped": rewrite(lambda data: data[4096:8192] + data[:4096] + data[8192:]),
    "stale": lambda path: cache.store("table", "an older recipe", TABLE),
    "dangling link": replace(lambda path: path.symlink_to("nowhere")),
    "looping link": replace(lambda path: path.symlink_to(path)),
    "pipe": replace(lambda path: os.mkfifo(path)),
}


@linux_only
@pytest.mark.parametrize("name", DAMAGE)
def test_damage_is_noticed_and_mended(path, name):
    DAMAGE[name](path)
    assert load() is None
    cache.store("table", "recipe", TABLE)
    assert np.array_equal(load(), TABLE)


@pytest.fixture
def as_if_huge(monkeypatch):
    monkeypatch.setattr(cache, "_HUGE", 0)


def test_a_huge_file_is_read_in_full_only_after_it_changes(as_if_huge, path, monkeypatch):
    passes, pieces = [], cache._pieces
    monkeypatch.setattr(cache, "_pieces", lambda *given: passes.append(1) or pieces(*given))
    assert np.array_equal(load(), TABLE)
    assert not passes
    path.write_bytes(path.read_bytes())  # as copying the folder would
    for _ in range(2):
        assert np.array_equal(load(), TABLE)
    assert len(passes) == 1


def test_damage_between_the_samples_is_noticed_too(as_if_huge, path):
    table = np.zeros(10**6, np.uint8)
    cache.store("table", "recipe", table)
    with open(path, "r+b") as file:
        file.write(b"x")
    assert cache.load("table", "recipe", len(table)) is None


def test_any_other_file_is_always_read_in_full(path):
    table = np.zeros(10**6, np.uint8)
    cache.store("table", "recipe", table)
    before = path.stat()
    with open(path, "r+b") as file:
        file.write(b"x")
    os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert cache.load("table", "recipe", len(table)) is None


def test_samples_show_wide_damage_that_keeps_the_time(as_if_huge, path):
    before = path.stat()
    path.write_bytes(bytes(5000) + path.read_bytes()[5000:])
    os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert load() is None


def test_a_folder_in_the_way_is_left_alone(path):
    path.unlink()
    path.mkdir()
    cache.store("table", "recipe", TABLE)
    assert load() is None
    assert list(path.parent.iterdir()) == [path]


@linux_only
def test_a_full_disk_leaves_the_old_table(path):
    python(
        "import resource, numpy; from puzzlecore._io import cache\n"
        "resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000))\n"
        "cache.store('table', 'recipe', numpy.zeros(10_000, 'u1'))"
    )
    assert np.array_equal(load(), TABLE)
    assert list(path.parent.iterdir()) == [path]


@linux_only
def test_replacing_a_file_does_not_disturb_its_readers(path):
    mapped = load()
    cache.store("table", "recipe", TABLE[:10])
    assert np.array_equal(mapped, TABLE)


def test_only_abandoned_drafts_are_removed(path):
    old, recent = (path.with_name(f".puzzlecore-{tag}.partial") for tag in "12")
    old.touch()
    recent.touch()
    os.utime(old, (0, 0))
    cache.store("table", "recipe", TABLE)
    assert set(path.parent.iterdir()) == {path, recent}


@linux_only
def test_the_usual_folder(monkeypatch, tmp_path):
    monkeypatch.setenv(cache.VARIABLE, "")
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    assert cache.folder() == tmp_path / "puzzlecore"
