"""The tree of commands, and how each kind of failure ends."""

import os
import sys
from typing import Annotated, Any

import typer
from typer.core import TyperGroup

import puzzlecore
from puzzlecore._core import progress, progress_bar
from puzzlecore.cli import compare, cube, cyclic, debruijn, tromino
from puzzlecore.cli._console import BAD_INPUT, INTERRUPTED, NO, note
from puzzlecore.errors import PuzzleError, UntileableError


class _Root(TyperGroup):
    def invoke(self, ctx: Any) -> Any:
        listening = progress.listener.set(progress_bar.show if sys.stderr.isatty() else None)
        try:
            try:
                return super().invoke(ctx)
            finally:
                sys.stdout.flush()  # here, so that a closed pipe or a full disk is caught below
        except BrokenPipeError:
            _discard_output()
            raise typer.Exit(0) from None
        except KeyboardInterrupt:
            note("interrupted")
            raise typer.Exit(INTERRUPTED) from None
        except UntileableError as error:
            note(f"no tiling: {error}")
            raise typer.Exit(NO) from None
        except (PuzzleError, IndexError, ImportError, MemoryError, OSError, UnicodeError) as error:
            note(f"error: {str(error) or 'out of memory'}")
            if isinstance(error, OSError) and not isinstance(error, PuzzleError):
                _discard_output()
            raise typer.Exit(BAD_INPUT) from None
        finally:
            progress.listener.reset(listening)


def _discard_output() -> None:
    """Keep Python from failing once more when it flushes standard output at exit."""
    if sys.stdout is sys.__stdout__:
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)


def _print_version(wanted: bool) -> None:
    if wanted:
        print(f"puzzlecore {puzzlecore.__version__}", flush=True)
        raise typer.Exit


app = typer.Typer(
    cls=_Root,
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,  # move notation is full of square brackets
    context_settings={"help_option_names": ["-h", "--help"]},
)


@app.callback()
def _options(
    version: Annotated[
        bool,
        typer.Option(
            "--version", callback=_print_version, is_eager=True, help="Print the version."
        ),
    ] = False,
) -> None:
    """L-tromino tilings, Rubik's cubes and de Bruijn sequences at memory speed."""


app.add_typer(tromino.app, name="tromino")
app.add_typer(cube.app, name="cube")
app.add_typer(debruijn.app, name="debruijn")
app.command()(cyclic.cyclic)
app.command()(compare.compare)
