"""``puzzlecore debruijn``."""

import typer

from puzzlecore.cli.debruijn import find, generate, shortest, sprite, torus, verify

app = typer.Typer(help="Make, search and check de Bruijn sequences.", no_args_is_help=True)
for module in generate, find, shortest, torus, verify, sprite:
    app.add_typer(module.app)
