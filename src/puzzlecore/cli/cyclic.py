"""``puzzlecore cyclic``, with the flags of ``pwn cyclic``."""

import os
import sys
from itertools import chain
from typing import TYPE_CHECKING, Annotated, Any, Literal

import typer

from puzzlecore.cli._console import NO, note, write_stream
from puzzlecore.cli._options import parse_number
from puzzlecore.errors import InputError

if TYPE_CHECKING:
    from puzzlecore.debruijn import DeBruijnSequence

Endian = Literal["little", "big"]

_BIG = {"big", "be", "eb"}
_LITTLE = {"little", "le", "el"}
# Each architecture's default byte order, as pwntools has it.
_BIG_MACHINES = {"ia64", "m68k", "powerpc", "powerpc64", "ppc", "ppc64", "s390", "sparc", "sparc64"}
_LITTLE_MACHINES = {
    *("aarch64", "alpha", "amd64", "arm", "arm64", "avr", "cris", "i386", "i686", "loongarch64"),
    *("mips", "mips64", "msp430", "riscv32", "riscv64", "thumb", "vax", "x86", "x86-64", "x86_64"),
}
_IGNORED = {
    *("16", "32", "64", "none"),
    *("android", "baremetal", "cgc", "darwin", "freebsd", "linux", "windows"),
}


def cyclic(
    count: Annotated[str | None, typer.Argument(metavar="[COUNT]", help="Default: all.")] = None,
    alphabet: Annotated[
        str | None, typer.Option("-a", "--alphabet", metavar="ALPHABET", help="Default: a to z.")
    ] = None,
    n: Annotated[int, typer.Option("-n", "--length", metavar="N", help="A window's length.")] = 4,
    context: Annotated[
        list[str] | None,
        typer.Option("-c", "--context", metavar="CONTEXT", help="big, little or an architecture."),
    ] = None,
    lookup: Annotated[
        str | None,
        typer.Option("-l", "-o", "--lookup", "--offset", metavar="VALUE", help="Text or a number."),
    ] = None,
) -> None:
    """Print a pattern in which no N symbols in a row repeat, or find an offset in it."""
    from puzzlecore.debruijn import cyclic_find, pattern
    from puzzlecore.debruijn._formats.sequence_text import text_bands

    endian = _endian(context or [])
    sequence, _ = pattern.pattern_of(None if alphabet is None else as_typed(alphabet), n)
    if lookup is None:
        length = pattern.checked_count(
            sequence, None if count is None else parse_number(count, "COUNT")
        )
        ending = [b"\n"] * sys.stdout.isatty()  # in a pipe, a newline would join the payload
        write_stream(chain(text_bands(sequence, 0, length, None), ending), "-", False)
        return
    if count is not None:
        raise InputError("give a COUNT to print or a value to look up, not both")

    letters: Any = sequence.alphabet
    window = _window(lookup, letters, n, endian)
    if len(window) < n:
        raise InputError(f"{lookup} is {len(window)} symbols, and a lookup needs {n}")
    offset = cyclic_find(window, letters, n)
    print(offset)
    hint_other_order(sequence, window)
    if offset < 0:
        known = all(symbol in letters for symbol in window[:n])
        note(
            f"{window[:n]!r} "
            + ("is not in the pattern" if known else "is not all in the alphabet")
        )
        raise typer.Exit(NO)


def as_typed(argument: str) -> str | bytes:
    """Return an argument as text, or as raw bytes if the shell gave some that are not text."""
    try:
        argument.encode()
    except UnicodeEncodeError:
        return os.fsencode(argument)
    return argument


def hint_other_order(sequence: "DeBruijnSequence", window: Any) -> None:
    """Point out when a value looks as if it came from a pattern with another n."""
    from puzzlecore.debruijn import DeBruijnSequence

    if isinstance(sequence.alphabet, int) or sequence.k < 10 or not 4 < len(window) <= 256:
        return
    if sequence.n > 4:
        # Few windows of a large alphabet lie in the shorter sequence by chance.
        other = 4
    elif sequence.find(window) < 0:
        other = len(window)
    else:
        return
    if (offset := DeBruijnSequence(sequence.alphabet, other).find(window)) >= 0:
        note(f"hint: if the pattern was made with n = {other}, the offset is {offset}")


def _endian(contexts: list[str]) -> Endian:
    machine: Endian = "little"
    stated: Endian | None = None
    for name in (part.lower() for context in contexts for part in context.split("/")):
        if name in _BIG | _LITTLE:
            stated = "big" if name in _BIG else "little"
        elif name in _BIG_MACHINES | _LITTLE_MACHINES:
            machine = "big" if name in _BIG_MACHINES else "little"
        elif name not in _IGNORED:
            raise InputError(f"-c takes big, little or an architecture such as amd64, not {name!r}")
    return stated or machine


def _window(value: str, alphabet: str | bytes, n: int, endian: Endian) -> Any:
    """Read a value as symbols if it is exactly a window of them, else as a number if it can be."""
    from puzzlecore.debruijn.pattern import in_terms_of

    text: Any = value if isinstance(alphabet, str) else os.fsencode(value)
    spelt = all(symbol in alphabet for symbol in text)
    try:
        number = int(value, 0)
    except ValueError:
        return text
    size = max((number.bit_length() + 7) // 8, n if number < 0 else 1)
    packed = in_terms_of((number % 256**size).to_bytes(size, endian), alphabet)
    plausible = len(packed) >= n and all(symbol in alphabet for symbol in packed[:n])
    return text if spelt and (len(text) == n or not plausible) else packed
