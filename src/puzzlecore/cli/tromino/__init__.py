"""``puzzlecore tromino``."""

import typer

from puzzlecore.cli.tromino import listing, tile, verify

app = typer.Typer(help="Tile boards with L-trominoes.", no_args_is_help=True)
app.add_typer(tile.app)
app.add_typer(listing.app)
app.add_typer(verify.app)
