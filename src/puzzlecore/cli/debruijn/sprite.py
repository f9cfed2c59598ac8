"""``puzzlecore debruijn sprite``."""

import os
from typing import Annotated, Any

import typer

from puzzlecore._core.words import counted
from puzzlecore.cli._console import examples, report
from puzzlecore.cli._options import Force, Json
from puzzlecore.cli.debruijn.alphabets import (
    Letters,
    Words,
    given_alphabet,
    parse_symbols,
    require_text,
)
from puzzlecore.cli.debruijn.options import parse_block
from puzzlecore.errors import InputError

app = typer.Typer()


@app.command(
    epilog=examples(
        "debruijn sprite -o tictactoe",
        "debruijn sprite -o boards --block 3x3 --cell 24",
        "debruijn sprite -o digits -a 0123456789 -n 4 --fold --cell 24",
    )
)
def sprite(
    context: typer.Context,
    output: Annotated[str, typer.Option("-o", "--output", metavar="DIR", help="Where to write.")],
    alphabet: Letters = None,
    words: Words = None,
    n: Annotated[int, typer.Option("-n", metavar="N", help="The cells in a row.")] = 3,
    rows: Annotated[
        str | None, typer.Option(metavar="FILE", help="Only these rows, one on each line.")
    ] = None,
    block: Annotated[
        str | None, typer.Option(metavar="RxC", help="A sheet of all such blocks, not a strip.")
    ] = None,
    art: Annotated[
        str | None, typer.Option(metavar="DIR", help="Pictures named X.png, blank.png, U+003C.png.")
    ] = None,
    sequence: Annotated[str | None, typer.Option(metavar="TEXT", help="Your own strip.")] = None,
    cell: Annotated[int | None, typer.Option(metavar="PIXELS", help="A cell's side.")] = None,
    linear: Annotated[bool, typer.Option("--linear", help="A strip that need not wrap.")] = False,
    fold: Annotated[bool, typer.Option("--fold", help="Break the strip into lines.")] = False,
    force: Force = False,
    as_json: Json = False,
) -> None:
    """Write one image that shows every row, or every block.

    With it come offsets, CSS and a page. The default is tic-tac-toe.
    """
    from puzzlecore import debruijn

    given = given_alphabet(None, alphabet, words)
    symbols: Any = "-XO" if given is None else given
    has_n = (source := context.get_parameter_source("n")) is not None and source.name != "DEFAULT"
    if block is not None:
        if has_n or rows is not None or sequence is not None or linear or fold:
            raise InputError(
                "--block makes a folded sheet of all blocks, none of which wraps: "
                "leave out -n, --rows, --sequence, --linear and --fold"
            )
        height, width = parse_block(block)
        sheet = debruijn.SpriteSheet(symbols, (height, width))
        sheet.save(output, cell=cell, art=art, overwrite=force)
        noun, size, shape = "block", height * width, sheet.layout().shape
        views = len(symbols) ** size
    else:
        listed: Any = None
        if rows is not None:  # which tell what was left at its default
            require_text(given)
            listed = debruijn.read_words(rows, alphabet=given)
            if not has_n:
                n = len(listed[0])
            if given is None and not (used := set("".join(listed))) <= set(symbols):
                symbols = "".join(sorted(used))
        own = None if sequence is None else parse_symbols(sequence, symbols)
        strip = debruijn.SpriteStrip(symbols, n, sequence=own, rows=listed)
        strip.save(output, cell=cell, art=art, linear=linear, fold=fold, overwrite=force)
        noun, size, shape = "row", n, strip.layout(linear=linear, fold=fold).shape
        views = len(symbols) ** n if listed is None else len(set(map(tuple, listed)))

    cells, page = shape[0] * shape[1], os.path.join(output, "index.html")
    extent = f"{shape[0]}x{shape[1]} cells" if shape[0] > 1 else f"{cells} cells"
    summary = f"{extent} show all {views} {noun}s, which apart would take {views * size}"
    if views == 1:
        summary = f"there is only one {noun}, of {counted(size, 'cell')}"
    facts = {"cells": cells, "shape": shape, f"{noun}s": views, "page": page}
    report(facts, f"{summary}\nopen {page}", as_json)
