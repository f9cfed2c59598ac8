"""``puzzlecore debruijn torus``."""

import re
from typing import TYPE_CHECKING, Annotated, Any

import typer

from puzzlecore.cli._console import examples, report
from puzzlecore.cli._options import (
    Force,
    Json,
    Scheduler,
    Threads,
    check_force,
    check_scheduler,
    parse_window,
    suffix_of,
)
from puzzlecore.cli.debruijn.alphabets import (
    Letters,
    Size,
    Words,
    for_json,
    parse_symbols,
    required_alphabet,
)
from puzzlecore.cli.debruijn.options import parse_block, report_written
from puzzlecore.errors import InputError

if TYPE_CHECKING:
    from puzzlecore.debruijn import Torus

app = typer.Typer()


@app.command(
    epilog=examples(
        "debruijn torus -k 3 --block 2x2",
        "debruijn torus -k 2 --block 3x3 -o torus.png --cell 8",
        "debruijn torus -k 2 --block 3x3 --find 010/111/010",
    )
)
def torus(
    block: Annotated[str, typer.Option(metavar="RxC", help="The rows and columns of a block.")],
    k: Size = None,
    alphabet: Letters = None,
    words: Words = None,
    flat: Annotated[
        bool, typer.Option("--flat", help="Add edges, so that no block wraps.")
    ] = False,
    find: Annotated[
        str | None, typer.Option(metavar="BLOCK", help="Print where it lies. / parts its rows.")
    ] = None,
    window: Annotated[
        str | None, typer.Option(metavar="R0:R1,C0:C1", help="Only these rows and columns.")
    ] = None,
    output: Annotated[
        str,
        typer.Option(
            "-o", "--output", metavar="FILE", help=".txt, .png; .npy or .zarr for indices."
        ),
    ] = "-",
    cell: Annotated[int | None, typer.Option(metavar="PIXELS", help="A cell's side.")] = None,
    verify: Annotated[bool, typer.Option("--verify", help="Check the whole grid.")] = False,
    threads: Threads = None,
    scheduler: Scheduler = None,
    force: Force = False,
    as_json: Json = False,
) -> None:
    """Write a grid that holds every block once, or find a block in it.

    It wraps round both ways, unless it is flat.
    """
    from puzzlecore import debruijn, storage

    check_scheduler(scheduler, output)
    check_force(force, output)
    if cell is not None and suffix_of(output) != ".png":
        raise InputError("--cell is a size in a picture: add -o NAME.png")
    grid = debruijn.Torus(required_alphabet(k, alphabet, words), parse_block(block), flat=flat)
    if find is not None:
        if (output, window, cell, verify, threads) != ("-", None, None, False, None):
            raise InputError(
                "--find writes no grid: leave out -o, --window, --cell, --verify and --threads"
            )
        row, col = grid.find(_parse_rows(find, grid))
        report({"row": row, "col": col}, f"{row},{col}", as_json)
        return
    slices = parse_window(window, grid.shape)
    if verify and slices:
        raise InputError("--verify needs the whole grid: leave out --window")

    facts: dict[str, Any] = {
        "k": grid.k,
        "block": grid.block,
        "shape": grid.shape,
        "output": output,
    }
    if as_json and output == "-":
        facts["cells"] = for_json(grid.cells.read(slices, threads=threads))
        if not isinstance(grid.alphabet, int):
            facts["rows"] = [_spelt(row, grid.alphabet) for row in facts["cells"]]
    else:
        grid.save(
            output, window=slices, cell=cell, threads=threads, client=scheduler, overwrite=force
        )
    verdict = None
    if verify:
        written = storage.load(output) if suffix_of(output) in (".npy", ".zarr") else grid.cells
        verdict = debruijn.verify(
            written, alphabet=grid.k, block=grid.block, linear=flat, threads=threads
        )
    report_written(facts, verdict, as_json)


def _spelt(indices: list[int], alphabet: Any) -> Any:
    symbols = [alphabet[index] for index in indices]
    if isinstance(alphabet, bytes):
        return for_json(bytes(symbols))
    return "".join(symbols) if isinstance(alphabet, str) else symbols


def _parse_rows(text: str, grid: "Torus") -> list[Any]:
    """Read rows between slashes, semicolons or line breaks, or all the cells in one run."""
    alphabet: Any = grid.alphabet
    used = "".join(alphabet) if isinstance(alphabet, str | tuple) else ""
    marks = "/;\n" if isinstance(alphabet, int | tuple) else "/;\n, "
    gaps = "".join(mark for mark in marks if mark not in used)
    parts = re.split(f"[{gaps}]+", text.strip(gaps)) if gaps else [text]
    rows = [parse_symbols(part, alphabet) for part in parts]
    height, width = grid.block
    if isinstance(alphabet, int) and alphabet <= 10 and re.fullmatch(r"\d\d+([, ]+\d\d+)+", text):
        return [parse_symbols(row, alphabet) for row in re.findall(r"\d+", text)]  # 010,111,010
    if len(rows) == 1 and len(rows[0]) == height * width:
        return [rows[0][start : start + width] for start in range(0, height * width, width)]
    return rows
