import math
import signal
import tempfile

import pytest
from hypothesis import HealthCheck, settings

from puzzlecore import lazy
from puzzlecore._core import memory
from puzzlecore._io import cache
from puzzlecore._native.simd import NAMES, supported
from puzzlecore.cube._solvers.tables import large_tables, table_cache

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.register_profile(
    "fuzz", settings.get_profile("seeded"), derandomize=False, max_examples=20_000
)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--slow", action="store_true", help="add the tests that take many seconds")


def pytest_runtest_setup(item):
    if item.get_closest_marker("slow") and not item.config.getoption("slow"):
        pytest.skip("needs --slow")


@pytest.fixture(scope="session", autouse=True)
def _cache_of_our_own():
    """Keep every test, and every process that one starts, out of the user's cache."""
    with tempfile.TemporaryDirectory() as folder, pytest.MonkeyPatch.context() as patch:
        patch.setenv(cache.VARIABLE, folder)
        yield


@pytest.fixture(scope="session", autouse=True)
def _ctrl_c_is_heard():
    """A shell starts a background job with Ctrl-C ignored, and tests that send it would hang."""
    if signal.getsignal(signal.SIGINT) == signal.SIG_IGN:
        signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(params=NAMES)
def simd(request, monkeypatch):
    """Run the test on each instruction set."""
    if request.param not in supported():
        pytest.skip(f"this processor or build has no {request.param}")
    monkeypatch.setenv("PUZZLECORE_SIMD", request.param)
    return request.param


@pytest.fixture(scope="session")
def large_memory():
    return large_tables.build(threads=2)


@pytest.fixture
def use_tables(monkeypatch, request):
    """Give a function that holds the solver to its "small" or its "large" tables."""

    def use(size):
        held = request.getfixturevalue("large_memory") if size == "large" else None
        tables = table_cache.small() if held is None else table_cache.large(held)
        monkeypatch.setattr(table_cache, "shared", table_cache.TableCache())
        monkeypatch.setattr(table_cache.shared, "tables", lambda *_: (tables, math.inf))

    return use


@pytest.fixture
def as_if_large(monkeypatch):
    """Make small reads take the path of large ones: pieces on threads, and streaming stores."""
    monkeypatch.setattr(lazy, "_PIECE_BYTES", 7000)
    monkeypatch.setattr(memory, "_STREAMING_BYTES", 0)


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """Work in an empty folder."""
    monkeypatch.chdir(tmp_path)
    return tmp_path
