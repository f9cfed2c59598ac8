"""The ``puzzlecore`` command. Its modules parse, call the public API and print.

Each command imports its family when it runs, so that none pays for the others' start-up.
"""

import atexit
import gc
import os
import sys

from puzzlecore.cli._exits import BAD_INPUT, BUG, INTERRUPTED, report_bug

__all__ = ["main"]


def main() -> None:
    """Run the command that `sys.argv` gives, and exit with its code."""
    # Nothing here multiplies matrices, and BLAS's idle threads cost time and address space.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Most commands are over in a moment, of which collecting garbage among the objects that
    # imports make, and again at exit, would be a tenth.
    gc.set_threshold(100_000)
    atexit.register(gc.freeze)
    for name in "stdin", "stdout", "stderr":
        if getattr(sys, name) is None:  # closed by the shell, as with >&-
            setattr(sys, name, open(os.devnull, "r+"))  # noqa: SIM115
    try:
        from puzzlecore.cli.app import app

        app(prog_name="puzzlecore")
    except KeyboardInterrupt:
        sys.exit(INTERRUPTED)
    except OSError as error:  # from --help or --version, which run before any command
        print(f"error: {error}", file=sys.stderr, flush=True)
        os._exit(BAD_INPUT)
    except Exception as error:  # from loading the commands themselves
        report_bug(error)
        sys.exit(BUG)
