import ctypes
import os
import shutil
import subprocess
import tempfile
import timeit
from functools import partial
from importlib import metadata
from pathlib import Path

import numpy as np
import psutil
import pytest

from benchmarks import harness
from puzzlecore._native import simd

os.environ["PWNLIB_NOTERM"] = "1"
PACKAGES = (
    "puzzlecore numpy numba zarr dask cubing-algs kociemba magiccube rapidcube pwntools "
    "lyndon-words ortools python-sat scipy xcover"
)


def pytest_addoption(parser):
    parser.addoption("--quick", action="store_true", help="small sizes, to find errors only")
    parser.addoption("--long", action="store_true", help="add the slowest and largest cases")


def pytest_benchmark_update_machine_info(config, machine_info):
    installed = {d.name.lower().replace("_", "-"): d.version for d in metadata.distributions()}
    del machine_info["node"]
    machine_info.update(
        threads=harness.THREADS,
        memory=psutil.virtual_memory().total,
        simd=simd.NAMES[simd.level()],
        compiler=subprocess.check_output([_compiler(), "--version"], text=True).split("\n")[0],
        packages={name: installed.get(name) for name in PACKAGES.split()},
    )


def _compiler():
    return os.environ.get("CC", "cc")


@pytest.fixture(scope="session")
def scaled(pytestconfig):
    """Choose between a full size and the one for quick mode."""
    return lambda full, quick: quick if pytestconfig.getoption("quick") else full


@pytest.fixture
def long(pytestconfig):
    if not (pytestconfig.getoption("long") or pytestconfig.getoption("quick")):
        pytest.skip("needs --long")


@pytest.fixture
def race(benchmark, scaled):
    return partial(harness.race, benchmark, seconds=scaled(0.7, 0.005))


@pytest.fixture
def weigh(benchmark):
    """Record the time and the peak memory of a program, above that of a `baseline` program."""

    def run(case, source, limit, baseline=None):
        peak = benchmark.pedantic(harness.peak_of, (source,), rounds=1)
        peak -= harness.peak_of(baseline) if baseline else 0
        benchmark.extra_info.update(case=case, calls=1, peak=peak, peak_limit=limit)

    return run


@pytest.fixture
def tally(benchmark):
    """Record a mean count, which should be at most `required`, and the time for each counted."""

    def run(case, counts_of, inputs, required, aim, rival):
        counts = benchmark.pedantic(lambda: list(map(counts_of, inputs)), rounds=1)
        facts = {"count": float(np.mean(counts)), "required": required, "aim": aim, "rival": rival}
        benchmark.extra_info.update(case=case, calls=len(inputs), **facts)

    return run


@pytest.fixture
def scratch():
    """A folder that is deleted at once: pytest would keep its gigabytes for three runs."""
    folder = Path(tempfile.mkdtemp(prefix="puzzlecore-"))
    yield folder
    shutil.rmtree(folder)


@pytest.fixture(scope="session")
def compiled(tmp_path_factory):
    """Call a function of baselines.c with arrays and sizes."""
    library = tmp_path_factory.mktemp("baselines") / "baselines.so"
    source = Path(__file__).with_name("baselines.c")
    subprocess.run([_compiler(), "-O3", "-shared", "-fPIC", "-o", library, source], check=True)
    functions = ctypes.CDLL(str(library))

    def call(name, *arguments, result):
        words = (a.ctypes.data if isinstance(a, np.ndarray) else a for a in arguments)
        functions[name](*map(ctypes.c_size_t, words))
        return result

    return call


@pytest.fixture(scope="session")
def r(compiled, scaled):
    """Make a yardstick of R, the time of the C recursion on a 4096² board. It is measured once."""
    side = scaled(4096, 256)

    def recursion():
        compiled("tile", np.empty((side, side), np.uint32), side, 3, 5, result=None)

    seconds = min(timeit.repeat(recursion, number=1, repeat=100))
    return lambda at_most=None: harness.unit("R", seconds, at_most=at_most)
