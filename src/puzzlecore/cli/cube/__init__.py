"""``puzzlecore cube``."""

import typer

from puzzlecore.cli.cube import alg, scramble, solve, states

app = typer.Typer(help="Turn and check Rubik's cubes of any order.", no_args_is_help=True)
app.add_typer(states.app)
app.add_typer(alg.app)
app.add_typer(solve.app)
app.add_typer(scramble.app)
