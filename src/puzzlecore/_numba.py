"""How the verifiers are compiled."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

from puzzlecore._core.memory import require_memory

try:
    import numba
except OSError:  # which blames a missing library when `ulimit -v` is what stopped it
    require_memory(512 << 20, "loading Numba to verify", "raise the limit")
    raise

Function = TypeVar("Function", bound=Callable[..., Any])


def verifier(function: Function) -> Function:
    """Compile with bounds checks, since verifiers read anybody's data, and without the GIL."""
    try:
        return cast(Function, numba.njit(nogil=True, boundscheck=True, cache=True)(function))
    except RuntimeError:  # no folder for the cache is writable
        return cast(Function, numba.njit(nogil=True, boundscheck=True)(function))
