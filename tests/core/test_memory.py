from puzzlecore._core.memory import _cgroup_headrooms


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


def test_memory_high_is_a_limit_and_reclaimable_slab_is_free(tmp_path):
    files = {
        "proc/self/cgroup": "0::/\n",
        "sys/fs/cgroup/memory.max": "max\n",
        "sys/fs/cgroup/memory.high": "1000\n",
        "sys/fs/cgroup/memory.current": "900\n",
        "sys/fs/cgroup/memory.stat": "slab_reclaimable 250\nslab_unreclaimable 70\n",
    }
    lay_out(tmp_path, files)
    assert list(_cgroup_headrooms(tmp_path)) == [350]


def test_a_version_1_container_obeys_the_limit_of_a_group_that_it_cannot_see(tmp_path):
    files = {
        "proc/self/cgroup": "4:memory:/\n",
        "sys/fs/cgroup/memory/memory.limit_in_bytes": "9223372036854771712\n",
        "sys/fs/cgroup/memory/memory.usage_in_bytes": "300\n",
        "sys/fs/cgroup/memory/memory.stat": "hierarchical_memory_limit 1000\n",
    }
    lay_out(tmp_path, files)
    assert list(_cgroup_headrooms(tmp_path)) == [700]
