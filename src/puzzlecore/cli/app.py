"""The tree of commands, and how each kind of failure ends."""

import json
import os
import sys
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from importlib import import_module
from typing import Annotated, Any, NoReturn

import typer
from typer.core import TyperGroup

import puzzlecore
from puzzlecore.cli._console import examples, note
from puzzlecore.cli._exits import BAD_INPUT, BUG, INTERRUPTED, NO, UNDECIDED, report_bug
from puzzlecore.cli._flags import blaming_flag, with_flags
from puzzlecore.errors import PuzzleError, UndecidedError, UntileableError

_FAMILIES = "tromino", "polyomino", "cube", "debruijn"
_LONE_COMMANDS = {"cyclic": "debruijn.cyclic", "compare": "compare"}  # and their modules


class _Root(TyperGroup):
    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        # Looked for here, so that an error in the other arguments can be reported as JSON too.
        ctx.meta["options"] = args[: args.index("--") if "--" in args else None]
        return super().parse_args(ctx, args)

    def invoke(self, ctx: Any) -> Any:
        bars = puzzlecore.progress() if sys.stderr.isatty() else nullcontext()
        with _failures_reported(ctx.meta["options"]), _plain_warnings(), bars:
            try:
                return super().invoke(ctx)
            finally:
                sys.stdout.flush()  # here, so that a closed pipe or a full disk is caught


@contextmanager
def _failures_reported(options: list[str]) -> Iterator[None]:
    def tell_json(message: str, **facts: Any) -> None:
        if "--json" in options:
            print(json.dumps({"error": with_flags(message), **facts}), flush=True)

    def fail(code: int, prefix: str, message: str, *hints: str, **facts: Any) -> NoReturn:
        note("\n".join([prefix + message, *hints]))
        tell_json(message, **facts)
        raise typer.Exit(code) from None

    try:
        yield
    except (typer.Exit, typer.Abort):
        raise
    except BrokenPipeError:
        _discard_output()
        raise typer.Exit(0) from None
    except KeyboardInterrupt:
        fail(INTERRUPTED, "", "interrupted")
    except UntileableError as error:
        window = error.window and [[span.start, span.stop] for span in error.window]
        facts = {"window": window} if window else {}
        fail(NO, "no tiling: ", str(error), *getattr(error, "__notes__", ()), **facts)
    except UndecidedError as error:
        fail(UNDECIDED, "undecided: ", str(error))
    except (PuzzleError, MemoryError, UnicodeEncodeError) as error:  # the last, from printing
        fail(BAD_INPUT, "error: ", blaming_flag(str(error), options) or "out of memory")
    except OSError as error:
        _discard_output()
        fail(BAD_INPUT, "error: ", str(error))
    except Exception as error:
        if hasattr(error, "format_message"):  # bad usage, which Typer goes on to print
            tell_json(error.format_message())
            raise
        tell_json(report_bug(error))
        raise typer.Exit(BUG) from None


@contextmanager
def _plain_warnings() -> Iterator[None]:
    """Show a warning as its words alone, without a place in our code."""
    with warnings.catch_warnings():
        warnings.filterwarnings("always", category=UserWarning, module="puzzlecore")
        warnings.showwarning = lambda message, *_, **__: note(f"warning: {message}")
        yield


def _discard_output() -> None:
    """Keep Python from failing once more when it flushes standard output at exit."""
    if sys.stdout is sys.__stdout__:
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)


def _print_version(wanted: bool) -> None:
    if wanted:
        print(f"puzzlecore {puzzlecore.__version__}", flush=True)
        raise typer.Exit


def _options(
    version: Annotated[
        bool,
        typer.Option(
            "--version", callback=_print_version, is_eager=True, help="Print the version."
        ),
    ] = False,
) -> None:
    """L-tromino and polyomino tilings, Rubik's cubes and de Bruijn sequences at memory speed."""


def app_for(first_word: str = "") -> typer.Typer:
    """Build the tree, or to start sooner only the branch that the first word names."""
    app = typer.Typer(
        cls=_Root,
        callback=_options,
        add_completion=False,
        no_args_is_help=True,
        pretty_exceptions_enable=False,
        rich_markup_mode=None,  # move notation is full of square brackets
        context_settings={"help_option_names": ["-h", "--help"]},
        epilog=examples(
            "tromino tile 8 --hole 2,5", "cube apply 3 \"R U R' U'\"", "debruijn generate -k 2 -n 4"
        ),
    )
    names = [*_FAMILIES, *_LONE_COMMANDS]
    for name in [first_word] if first_word in names else names:
        module = import_module(f"puzzlecore.cli.{_LONE_COMMANDS.get(name, name)}")
        if name in _FAMILIES:
            app.add_typer(module.app, name=name)
        else:
            app.command(epilog=module.EXAMPLES)(getattr(module, name))
    return app
