import os
import shutil
from functools import partial

import pytest

from puzzlecore._core import cgroups, threads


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
    assert cgroups.memory_headrooms(tmp_path) == [400]


def test_a_version_1_container_sees_its_cgroup_as_the_root(tmp_path):
    files = {
        "proc/self/cgroup": "5:cpu:/docker/1\n4:memory:/docker/1\n",
        "sys/fs/cgroup/memory/memory.limit_in_bytes": "1000\n",
        "sys/fs/cgroup/memory/memory.usage_in_bytes": "300\n",
        "sys/fs/cgroup/memory/memory.stat": "total_inactive_file 50\n",
    }
    lay_out(tmp_path, files)
    assert cgroups.memory_headrooms(tmp_path) == [750]


def test_no_cgroups_is_no_limit(tmp_path):
    assert cgroups.memory_headrooms(tmp_path) == []


def test_memory_high_is_a_limit_and_reclaimable_slab_is_free(tmp_path):
    files = {
        "proc/self/cgroup": "0::/\n",
        "sys/fs/cgroup/memory.max": "max\n",
        "sys/fs/cgroup/memory.high": "1000\n",
        "sys/fs/cgroup/memory.current": "900\n",
        "sys/fs/cgroup/memory.stat": "slab_reclaimable 250\nslab_unreclaimable 70\n",
    }
    lay_out(tmp_path, files)
    assert cgroups.memory_headrooms(tmp_path) == [350]


def test_a_version_1_container_obeys_the_limit_of_a_group_that_it_cannot_see(tmp_path):
    files = {
        "proc/self/cgroup": "4:memory:/\n",
        "sys/fs/cgroup/memory/memory.limit_in_bytes": "9223372036854771712\n",
        "sys/fs/cgroup/memory/memory.usage_in_bytes": "300\n",
        "sys/fs/cgroup/memory/memory.stat": "hierarchical_memory_limit 1000\n",
    }
    lay_out(tmp_path, files)
    assert cgroups.memory_headrooms(tmp_path) == [700]


V1 = "3:cpuset:/other\n2:cpu,cpuacct:/pod/job\n"
V2 = "0::/pod/job\n"


def quota_v1(group, quota):
    return {f"cpu/{group}/cpu.cfs_quota_us": quota, f"cpu/{group}/cpu.cfs_period_us": "100000\n"}


@pytest.mark.parametrize(
    ("membership", "files", "expected"),
    [
        (V2, {"pod/job/cpu.max": "250000 100000\n"}, 3),
        (V2, {"pod/job/cpu.max": "max 100000\n", "pod/cpu.max": "10000 100000\n"}, 1),
        (V2, {"pod/job/cpu.max": "800000 100000\n", "pod/cpu.max": "100000 50000\n"}, 2),
        (V2, {"pod/job/cpu.max": "9000000 100000\n"}, 64),
        (V2, {"pod/job/cpu.max": "max 100000\n"}, 64),
        (V1, quota_v1("pod/job", "-1\n") | quota_v1("pod", "400000\n"), 4),
        (V1, quota_v1(".", "150000\n"), 2),  # a container sees its own group as the root
        (V1, quota_v1("pod/job", "-1\n") | quota_v1("other", "100000\n"), 64),
    ],
)
def test_a_cpu_quota_caps_the_default_threads(tmp_path, monkeypatch, membership, files, expected):
    lay_out(tmp_path, {"proc/self/cgroup": membership})
    lay_out(tmp_path / "sys/fs/cgroup", files)
    monkeypatch.setattr(os, "sched_getaffinity", lambda _: range(64), raising=False)
    monkeypatch.setattr(cgroups, "cpu_quotas", partial(cgroups.cpu_quotas, tmp_path))
    threads._quota.cache_clear()
    try:
        assert (threads.thread_count(None), threads.thread_count(100)) == (expected, 100)
        shutil.rmtree(tmp_path / "sys")  # which is read only once
        assert threads.thread_count(None) == expected
    finally:
        threads._quota.cache_clear()
