"""Alphabets as people type them, and hints for the ways in which that goes wrong."""

import os
import re
from typing import TYPE_CHECKING, Any

from puzzlecore.cli._console import note

if TYPE_CHECKING:
    from puzzlecore.debruijn import DeBruijnSequence

_USUAL_N = 4  # of pwntools
_LONGEST_WINDOW = 256
_LEAST_TELLING_ALPHABET = 10  # with fewer symbols, a window often fits another n by chance


def parse_alphabet(argument: str) -> str | bytes:
    """Return an argument as text, or as raw bytes if the shell gave some that are not text."""
    if re.fullmatch(r"\w+(, ?\w+)+", argument):
        letters = re.sub("[, ]", "", argument)
        note(f"hint: each character of -a is a symbol, the comma too; you may want -a {letters}")
    elif ranges := re.fullmatch(r"(?:[a-z]-[a-z]|[A-Z]-[A-Z]|[0-9]-[0-9])+", argument):
        ends = re.findall("(.)-(.)", ranges[0])
        letters = "".join(
            chr(code) for low, high in ends for code in range(ord(low), ord(high) + 1)
        )
        if letters:
            note(f"hint: each character of -a is a symbol, the dash too; you may want -a {letters}")
    try:
        argument.encode()
    except UnicodeEncodeError:
        return os.fsencode(argument)
    return argument


def hint_other_n(sequence: "DeBruijnSequence[Any]", window: Any) -> None:
    """Point out when a long value looks as if it came from a pattern with another n."""
    from puzzlecore.debruijn import DeBruijnSequence

    alphabet: Any = sequence.alphabet
    if isinstance(alphabet, int) or sequence.k < _LEAST_TELLING_ALPHABET:
        return
    if not _USUAL_N < len(window) <= _LONGEST_WINDOW:
        return
    if sequence.n > _USUAL_N:
        other = _USUAL_N
    elif sequence.find(window) < 0:
        other = len(window)
    else:
        return
    if (offset := DeBruijnSequence(alphabet, other).find(window)) >= 0:
        note(f"hint: if the pattern was made with n = {other}, the offset is {offset}")
