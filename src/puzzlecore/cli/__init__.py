"""The ``puzzlecore`` command. Its modules parse, call and print; they are not a Python API.

Each command imports its family when it runs, so that none pays for the others' start-up.
"""

import os
import sys

__all__ = ["main"]


def main() -> None:
    # Nothing here multiplies matrices, and BLAS's idle threads cost time and address space.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    for name in "stdin", "stdout", "stderr":
        if getattr(sys, name) is None:  # closed by the shell, as with >&-
            setattr(sys, name, open(os.devnull, "r+"))  # noqa: SIM115
    try:
        from puzzlecore.cli.app import app

        app(prog_name="puzzlecore")
    except KeyboardInterrupt:
        sys.exit(130)
    except OSError as error:  # from --help or --version, which run before any command
        print(f"error: {error}", file=sys.stderr, flush=True)
        os._exit(2)
