"""The instruction set that kernels use: the processor's best, capped by PUZZLECORE_SIMD."""

from libc.stdlib cimport getenv

from puzzlecore.errors import InputError

NAMES = ("portable", "avx2", "avx512")


def supported():
    """Return the names of the levels that this processor can run, narrowest first."""
    return NAMES[:simd_supported() + 1]


cpdef int level() except -1:
    """Return the level in force, as an index into NAMES."""
    cdef const char* cap = getenv("PUZZLECORE_SIMD")
    if cap == NULL or cap[0] == 0:
        return simd_supported()
    name = cap.decode("utf-8", "replace").strip().lower()
    if name not in NAMES:
        raise InputError(f"PUZZLECORE_SIMD is {name!r}: set it to portable, avx2 or avx512")
    return min(simd_supported(), <int>NAMES.index(name))
