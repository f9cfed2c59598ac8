"""The ``puzzlecore`` command. Its modules parse, call the public API and print.

Each command imports its family when it runs, so that none pays for the others' start-up.
"""

import atexit
import gc
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager

from puzzlecore.cli._exits import BAD_INPUT, BUG, INTERRUPTED, report_bug

__all__ = ["main"]


def main() -> None:
    """Run the command that `sys.argv` gives, and exit with its code."""
    # Nothing here multiplies matrices, and BLAS's idle threads cost time and address space.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    for name in "stdin", "stdout", "stderr":
        if getattr(sys, name) is None:  # closed by the shell, as with >&-
            setattr(sys, name, open(os.devnull, "r+"))  # noqa: SIM115
    try:
        with _nothing_collected():
            from puzzlecore.cli.app import app_for

            app = app_for(*sys.argv[1:2])
        app(prog_name="puzzlecore")
    except KeyboardInterrupt:
        sys.exit(INTERRUPTED)
    except OSError as error:  # from --help or --version, which run before any command
        print(f"error: {error}", file=sys.stderr, flush=True)
        os._exit(BAD_INPUT)
    except Exception as error:  # from loading the commands themselves
        report_bug(error)
        sys.exit(BUG)


@contextmanager
def _nothing_collected() -> Iterator[None]:
    """Keep the garbage collector off what the block makes, and off everything at exit.

    Most commands are over in a moment, of which those searches would be a tenth. The command's own
    work is collected as usual, since one small cycle may hold a large array.
    """
    gc.disable()
    yield
    gc.freeze()
    gc.enable()
    atexit.register(gc.freeze)
