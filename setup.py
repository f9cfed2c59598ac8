"""Compile every .pyx under src/. All other packaging is in pyproject.toml."""

import os
import sys
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, setup

SOURCE = Path("src")
PACKAGE = SOURCE / "puzzlecore"
# Cython's code for memory views is most of a small kernel. Here it is compiled once for them all.
SHARED_MODULE = "puzzlecore._native.cython_runtime"
WORKERS = min(os.cpu_count() or 1, 32)  # Windows refuses a pool of over 61 processes

# No -march: wider instruction sets are chosen at run time (see _native/simd.h).
# Optimising is most of the build, so a module gets no more of it than its loops can use:
# -O1 if it only sets things up, -O2 if it waits on memory as it follows links, or else -O3.
SETTING_UP = {"blank_text", "cython_runtime", "layout", "library", "lookups", "simd"}
FOLLOWING_LINKS = {"run_loops", "successors", "tours", "turns", "walks"}


def flags_for(module: str) -> list[str]:
    level = 1 if module in SETTING_UP else 2 if module in FOLLOWING_LINKS else 3
    if sys.platform == "win32":
        return [f"/O{min(level, 2)}", "/std:c11"]
    return [f"-O{level}", "-g0"]


# Cython's shortcuts for Python objects take long to compile, and no kernel's loop touches one.
SHORTCUTS = "USE_PYLONG_INTERNALS USE_PYLIST_INTERNALS UNPACK_METHODS FAST_THREAD_STATE"
NO_SHORTCUTS = [(f"CYTHON_{shortcut}", "0") for shortcut in SHORTCUTS.split()]

runtime = Extension(
    SHARED_MODULE,
    ["cython_runtime.c"],
    define_macros=NO_SHORTCUTS,
    extra_compile_args=flags_for("cython_runtime"),
)
kernels = [
    Extension(
        ".".join(path.relative_to(SOURCE).with_suffix("").parts),
        [path.as_posix()],
        include_dirs=[PACKAGE.as_posix()],
        depends=[header.as_posix() for header in sorted(PACKAGE.rglob("*.h"))],
        define_macros=NO_SHORTCUTS,
        extra_compile_args=flags_for(path.stem),
    )
    # The longest first, so that no core is left waiting at the end.
    for path in sorted(PACKAGE.rglob("*.pyx"), key=lambda path: (-path.stat().st_size, path))
]

if __name__ == "__main__":  # not in the processes that translate side by side
    setup(
        ext_modules=cythonize(
            [runtime, *kernels],
            nthreads=WORKERS,
            build_dir="build/cython",
            include_path=[SOURCE.as_posix()],
            shared_utility_qualified_name=SHARED_MODULE,
            # Python validates every size and index before a kernel sees it.
            compiler_directives={
                "language_level": 3,
                "auto_pickle": False,
                "boundscheck": False,
                "cdivision": True,
                "initializedcheck": False,
                "wraparound": False,
            },
        ),
        options={"build_ext": {"parallel": WORKERS}},
    )
