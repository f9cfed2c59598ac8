import os

import pytest

from puzzlecore._core.memory import _cgroup_headrooms
from puzzlecore._io import files


def lay_out(root, files):
    for name, text in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(text)


def test_a_limit_on_a_parent_cgroup_counts_but_file_cache_does_not(tmp_path):
    files = {
        "proc/self/cgroup": "0::/pod/job\n",
        "sys/fs/cgroup/pod/job/memory.max": "max\n",
        "sys/fs/cgroup/pod/memory.max": "1000\n",
        "sys/fs/cgroup/pod/memory.current": "900\n",
        "sys/fs/cgroup/pod/memory.stat": "anon 600\nactive_file 100\ninactive_file 200\n",
    }
    lay_out(tmp_path, files)
    assert list(_cgroup_headrooms(tmp_path)) == [400]


def test_a_version_1_container_sees_its_cgroup_as_the_root(tmp_path):
    files = {
        "proc/self/cgroup": "5:cpu:/docker/1\n4:memory:/docker/1\n",
        "sys/fs/cgroup/memory/memory.limit_in_bytes": "1000\n",
        "sys/fs/cgroup/memory/memory.usage_in_bytes": "300\n",
        "sys/fs/cgroup/memory/memory.stat": "total_inactive_file 50\n",
    }
    lay_out(tmp_path, files)
    assert list(_cgroup_headrooms(tmp_path)) == [750]


def test_no_cgroups_is_no_limit(tmp_path):
    assert list(_cgroup_headrooms(tmp_path)) == []


def test_files_are_whole_where_the_system_has_no_nameless_ones(folder, monkeypatch):
    monkeypatch.setattr(files, "_open_nameless", lambda folder: None)
    with files.whole_file("a", False) as file:
        file.write(b"old")
    with pytest.raises(KeyboardInterrupt), files.whole_file("a", True):
        raise KeyboardInterrupt
    assert (os.listdir(), (folder / "a").read_text()) == (["a"], "old")
