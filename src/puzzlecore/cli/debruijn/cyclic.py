"""``puzzlecore cyclic``, with the flags of ``pwn cyclic``."""

import os
import re
import sys
from string import ascii_lowercase
from typing import Annotated, Any, Literal

import typer

from puzzlecore._core.words import counted, spell
from puzzlecore.cli._console import examples, note, report
from puzzlecore.cli._exits import NO
from puzzlecore.cli._options import Json, parse_number
from puzzlecore.cli.debruijn.alphabets import hint_other_n, text_or_bytes
from puzzlecore.cli.debruijn.slips import likely_meaning
from puzzlecore.errors import InputError

EXAMPLES = examples("cyclic 200", "cyclic -l 0x6161616c", "cyclic -n 8 -l faaaaaaa")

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
    as_json: Json = False,
) -> None:
    """Print a pattern, or find an offset in it.

    No N symbols in a row occur twice in the pattern. The flags are those of pwn cyclic.
    """
    from puzzlecore.debruijn import DeBruijnSequence

    endian = _endian(context or [])
    letters: Any = ascii_lowercase.encode() if alphabet is None else text_or_bytes(alphabet)
    if alphabet is not None and (advice := likely_meaning(alphabet)):
        note(f"hint: {advice}")
    sequence = DeBruijnSequence(letters, n)
    if (
        lookup is not None
        and re.fullmatch(r"[\w./~-]+\.[a-z]{2,4}", lookup)
        and "." not in (alphabet or "")
    ):
        note(f"hint: -o looks up an offset, as in pwntools; to write a file, end with > {lookup}")
    if lookup is None and context:
        raise InputError("-c is the byte order of a value to look up: add -l, or leave it out")
    if lookup is None:
        _print_pattern(sequence, count, as_json)
    elif count is None:
        _look_up(sequence, lookup, endian, as_json)
    else:
        raise InputError("give a COUNT to print or a value to look up, not both")


def _print_pattern(sequence: Any, count: str | None, as_json: bool) -> None:
    length = sequence.length if count is None else parse_number(count, "COUNT")
    if length > sequence.length:
        raise InputError(
            f"the pattern has {counted(sequence.length, 'symbol')}, not {spell(length)}: "
            "use a larger n or alphabet"
        )
    if as_json:
        pattern = sequence.window(0, length)
        report(
            {"pattern": pattern if isinstance(pattern, str) else pattern.decode("latin-1")},
            "",
            True,
        )
    else:  # in a pipe, a newline would join the payload
        sequence.save("-", length=length, newline=sys.stdout.isatty())


def _look_up(sequence: Any, lookup: str, endian: Endian, as_json: bool) -> None:
    from puzzlecore.debruijn import cyclic_find

    letters, n = sequence.alphabet, sequence.n
    window, number = _parse_value(lookup, letters, n, endian)
    if len(window) < n:
        raise InputError(f"{lookup} is {counted(len(window), 'symbol')}, and a lookup needs {n}")
    offset = first_symbols_offset = cyclic_find(window, letters, n)
    if number is not None and number >= 0 and _is_bytewise(letters):
        offset = cyclic_find(number, letters, n, endian=endian)
    report({"offset": offset}, str(offset), as_json)
    hint_other_n(sequence, window)
    if offset != first_symbols_offset >= 0:
        note(
            f"hint: a big-endian number is cut into words of {n} bytes from its low end; "
            f"its first bytes, {window[:n]!r}, are at {first_symbols_offset}"
        )
    elif offset < 0:
        is_known = all(symbol in letters for symbol in window[:n])
        note(f"{window[:n]!r} is not {'in the pattern' if is_known else 'all in the alphabet'}")
    if offset < 0:
        raise typer.Exit(NO)


def _is_bytewise(letters: str | bytes) -> bool:
    """Whether each symbol is one byte, so that a window is n bytes of a number."""
    return isinstance(letters, bytes) or letters.isascii()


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


def _parse_value(value: str, letters: Any, n: int, endian: Endian) -> tuple[Any, int | None]:
    """Return a value as symbols, and as a number too if that is how they were got.

    Exactly n letters of the alphabet are those letters. Anything else is a number if it can be.
    """
    text = value if isinstance(letters, str) else os.fsencode(value)
    try:
        number = int(value, 0)
    except ValueError:
        return text, None
    size = max((number.bit_length() + 7) // 8, n if number < 0 else 1)
    packed: Any = (number % 256**size).to_bytes(size, endian)
    if isinstance(letters, str):
        as_utf8 = packed.decode("utf-8", "surrogateescape")
        packed = as_utf8 if as_utf8[:1] in letters else packed.decode("latin-1")

    is_all_letters = all(symbol in letters for symbol in text)
    packs_to_letters = len(packed) >= n and all(symbol in letters for symbol in packed[:n])
    if is_all_letters and (len(text) == n or not packs_to_letters):
        return text, None
    return packed, number
