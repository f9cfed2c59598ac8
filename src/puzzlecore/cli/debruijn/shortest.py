"""``puzzlecore debruijn shortest``."""

from typing import Annotated, Any

import typer

from puzzlecore._core.words import counted
from puzzlecore.cli._console import examples, note
from puzzlecore.cli._options import Force, Json, check_force
from puzzlecore.cli.debruijn.alphabets import Letters, Words, given_alphabet, require_text
from puzzlecore.cli.debruijn.options import (
    Output,
    check_output,
    is_fasta,
    report_written,
)
from puzzlecore.errors import InputError

app = typer.Typer()


@app.command(
    epilog=examples(
        "debruijn shortest words.txt", "debruijn shortest words.txt --cyclic -o probe.fa"
    )
)
def shortest(
    file: Annotated[str, typer.Argument(metavar="FILE", help="A word on each line; - for stdin.")],
    cyclic: Annotated[bool, typer.Option("--cyclic", help="Words may wrap round the end.")] = False,
    alphabet: Letters = None,
    words: Words = None,
    output: Output = "-",
    verify: Annotated[bool, typer.Option("--verify", help="Look for every word in it.")] = False,
    force: Force = False,
    as_json: Json = False,
) -> None:
    """Write a shortest string that holds some words.

    They must have one length. It says whether the result is proved to be the shortest.
    """
    from puzzlecore import debruijn

    check_force(force, output)
    check_output(output, force)
    symbols = given_alphabet(None, alphabet, words)
    require_text(symbols)
    listed: Any = debruijn.read_words(file, alphabet=symbols)
    found: debruijn.Superstring[Any] = debruijn.shortest(listed, cyclic=cyclic)
    if symbols is not None and (foreign := set(found.sequence) - set(symbols)):
        raise InputError(f"the words have {min(foreign)!r}, which is not in the alphabet")
    length, repeated = len(found.sequence), found.repeated
    held = counted(len(listed) - repeated, "word")
    facts = {
        "words": len(listed) - repeated,
        "repeated": repeated,
        "length": length,
        "lower_bound": found.lower_bound,
        "optimal": found.optimal,
        "cyclic": cyclic,
        "output": output,
    }
    if as_json and output == "-":
        offsets = found.offsets.items()
        facts["sequence"] = found.sequence
        facts["offsets"] = {",".join(word) if words else word: at for word, at in offsets}
    else:
        title = f"{held} of {found.n}, {f'from a cycle of {length}' if cyclic else 'linear'}"
        fasta: dict[str, Any] = {"title": title} if is_fasta(output) else {}
        debruijn.write(found, output, alphabet=symbols, overwrite=force, **fasta)
    if not as_json:
        if repeated:
            note(f"dropped {counted(repeated, 'repeated word')}")
        proof = "optimal" if found.optimal else f"the lower bound is {found.lower_bound}"
        note(f"{held} in {counted(length, 'symbol')}: {proof}")
    report_written(facts, debruijn.verify(found, holds=listed) if verify else None, as_json)
