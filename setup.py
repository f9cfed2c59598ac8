"""Compile every .pyx under src/. All other packaging is in pyproject.toml."""

import os
import sys
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, setup

SOURCE = Path("src")
PACKAGE = SOURCE / "puzzlecore"

extensions = [
    Extension(
        ".".join(path.relative_to(SOURCE).with_suffix("").parts),
        [path.as_posix()],
        include_dirs=[PACKAGE.as_posix()],
        depends=[header.as_posix() for header in sorted(PACKAGE.rglob("*.h"))],
        # No -march: wider instruction sets are chosen at run time (see _simd.h).
        extra_compile_args=["/O2"] if sys.platform == "win32" else ["-O3", "-g0"],
    )
    for path in sorted(PACKAGE.rglob("*.pyx"))
]

setup(
    ext_modules=cythonize(
        extensions,
        build_dir="build/cython",
        include_path=[SOURCE.as_posix()],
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
    options={"build_ext": {"parallel": os.cpu_count()}},
)
