"""``puzzlecore debruijn generate``."""

import random
from typing import TYPE_CHECKING, Annotated, Any

import typer

from puzzlecore._core.words import spell
from puzzlecore.cli._console import examples
from puzzlecore.cli._options import (
    Force,
    Json,
    Scheduler,
    Seed,
    Threads,
    check_force,
    check_scheduler,
    parse_number,
    suffix_of,
)
from puzzlecore.cli.debruijn.alphabets import Letters, Size, Words, for_json, required_alphabet
from puzzlecore.cli.debruijn.options import (
    Cycle,
    NoStutter,
    Output,
    Repeats,
    WindowLength,
    check_output,
    is_fasta,
    least_sequence,
    report_written,
)
from puzzlecore.errors import InputError

if TYPE_CHECKING:
    from puzzlecore.debruijn import DeBruijnSequence

app = typer.Typer()

_SEED_BITS = 53  # of a seed that we choose: as many as any reader of JSON keeps


@app.command(
    epilog=examples(
        "debruijn generate -k 2 -n 4",
        "debruijn generate -a ACGT -n 8 -o probe.fa --verify",
        "debruijn generate --words face,house,car -n 2 --random --seed 1",
        "debruijn generate -k 2 -n 9 --cycle 360",
    )
)
def generate(
    n: WindowLength,
    k: Size = None,
    alphabet: Letters = None,
    words: Words = None,
    cycle: Cycle = None,
    is_random: Annotated[bool, typer.Option("--random", help="Any, all equally likely.")] = False,
    seed: Seed = None,
    repeats: Repeats = 1,
    no_stutter: NoStutter = False,
    start: Annotated[str, typer.Option(metavar="P", help="The first position.")] = "0",
    length: Annotated[
        str | None, typer.Option(metavar="L", help="Default: up to the end. More wraps round.")
    ] = None,
    linear: Annotated[bool, typer.Option("--linear", help="Append the first N-1 symbols.")] = False,
    output: Output = "-",
    verify: Annotated[bool, typer.Option("--verify", help="Check the whole sequence.")] = False,
    threads: Threads = None,
    scheduler: Scheduler = None,
    force: Force = False,
    as_json: Json = False,
) -> None:
    """Write the least de Bruijn sequence, or a random one.

    Any stretch of the least can be had without what comes before.
    """
    from puzzlecore import debruijn, storage

    check_scheduler(scheduler, output)
    check_force(force, output)
    linear = linear or (is_fasta(output) and length is None)  # no reader of FASTA wraps round
    symbols = required_alphabet(k, alphabet, words)
    sequence = least_sequence(symbols, n, cycle)
    facts: dict[str, Any] = {"k": sequence.k, "n": n}
    kind: dict[str, Any]
    is_inline = as_json and output == "-"
    if is_random or seed is not None:
        if (cycle, start, length, scheduler) != (None, "0", None, None):
            raise InputError(
                "a random sequence is made whole: "
                "leave out --cycle, --start, --length and --scheduler"
            )
        check_output(output, force)
        if threads is not None and is_inline and not verify:
            raise InputError("a random sequence is made on one thread: leave out --threads")
        seed = random.getrandbits(_SEED_BITS) if seed is None else seed
        kind = {"repeats": repeats, "stutter": not no_stutter, "linear": linear}
        # For a file, indices will do, and take less memory than letters or words.
        made: Any = debruijn.sample(symbols if is_inline else sequence.k, n, seed=seed, **kind)
        facts |= {"seed": seed, "start": 0, "length": len(made), "output": output}
        if is_inline:
            facts["sequence"] = for_json(made)
        else:
            title = f"random de Bruijn sequence, windows of {n}, seed {seed}"
            fasta: dict[str, Any] = {"title": title, "wrap": 0} if is_fasta(output) else {}
            debruijn.write(
                made, output, alphabet=symbols, threads=threads, overwrite=force, **fasta
            )
    else:
        if repeats != 1 or no_stutter:
            raise InputError("--repeats and --no-stutter are for random sequences: add --random")
        first, count = _stretch(sequence, start, length, linear)
        if verify and count not in (sequence.length, sequence.length + n - 1):
            raise InputError("--verify needs the whole sequence: leave out --start and --length")
        facts |= {"start": first, "length": count, "output": output}
        first %= sequence.length  # the linear form's last symbols are the first again
        kind = {"partial": cycle is not None, "linear": count > sequence.length}
        made = sequence.stretch(first, count)
        if is_inline:
            facts["sequence"] = for_json(sequence.window(first, count, threads=threads))
        else:
            sequence.save(
                output,
                start=first,
                length=count,
                threads=threads,
                client=scheduler,
                overwrite=force,
            )

    verdict = None
    if verify:
        written = storage.load(output) if suffix_of(output) in (".npy", ".zarr") else made
        verdict = debruijn.verify(written, n, alphabet=symbols, threads=threads, **kind)
    report_written(facts, verdict, as_json)


def _stretch(
    sequence: "DeBruijnSequence[Any]", start: str, length: str | None, linear: bool
) -> tuple[int, int]:
    total = sequence.length + (sequence.n - 1 if linear else 0)
    first = parse_number(start, "--start")
    if not 0 <= first < total:
        raise InputError(f"--start must be from 0 to {spell(total - 1)}, not {spell(first)}")
    count = total - first if length is None else parse_number(length, "--length")
    most = total - first if linear else total  # only a cycle can be read round its end
    if not 0 <= count <= most:
        raise InputError(f"--length must be from 0 to {spell(most)}, not {spell(count)}")
    return first, count
