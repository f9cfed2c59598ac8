"""Alphabets and symbols as people type them, and hints for the ways in which that goes wrong."""

import os
import re
import shlex
from typing import TYPE_CHECKING, Annotated, Any

import typer

from puzzlecore._core.memory import require_memory
from puzzlecore.cli._console import note
from puzzlecore.cli.debruijn.slips import likely_meaning
from puzzlecore.errors import InputError

if TYPE_CHECKING:
    from puzzlecore.debruijn import DeBruijnSequence

Size = Annotated[int | None, typer.Option("-k", metavar="K", help="Use the symbols 0 to K-1.")]
Letters = Annotated[
    str | None, typer.Option("-a", "--alphabet", metavar="ALPHABET", help="The letters, in order.")
]
Words = Annotated[
    str | None, typer.Option("--words", metavar="A,B,C", help="A word for each symbol, in order.")
]

_JSON_BYTES_PER_NUMBER = 16  # in a list, in the text, and in that encoded
_USUAL_N = 4  # of pwntools
_LONGEST_WINDOW = 256
_LEAST_TELLING_ALPHABET = 10  # with fewer symbols, a window often fits another n by chance


def given_alphabet(k: int | None, letters: str | None, words: str | None) -> Any:
    """Return the alphabet of -k, -a or --words, or None if there is none."""
    if sum(option is not None for option in (k, letters, words)) > 1:
        raise InputError("give the alphabet in one way: with -k, -a or --words, not both")
    if words is not None:
        return _split_words(words)
    if letters is None:
        return k
    if len(letters) > 2 and letters[0] == letters[-1] in "'\"":  # no alphabet has a symbol twice
        return text_or_bytes(letters[1:-1])
    if advice := likely_meaning(letters):
        if len(set(letters)) == len(letters):
            advice += "; for these very characters, add quotes: -a " + shlex.quote(f'"{letters}"')
        raise InputError(advice)
    return text_or_bytes(letters)


def required_alphabet(k: int | None, letters: str | None, words: str | None) -> Any:
    if (alphabet := given_alphabet(k, letters, words)) is None:
        raise InputError(
            "give the alphabet in one way: its size with -k, its letters with -a, or --words"
        )
    return alphabet


def require_text(alphabet: Any) -> None:
    """Refuse the raw bytes that `text_or_bytes` allows, where symbols come from a text file."""
    if isinstance(alphabet, bytes):
        raise InputError("-a has bytes that are not text, so no file of words can hold them")


def parse_symbols(text: str, alphabet: Any) -> Any:
    """Return some symbols in the type of the alphabet."""
    if isinstance(alphabet, int):
        return _parse_indices(text, alphabet)
    if isinstance(alphabet, list | tuple):
        return [text] if text in alphabet else _split_words(text)
    return os.fsencode(text) if isinstance(alphabet, bytes) else text


def _split_words(text: str) -> list[str]:
    return [word.strip() for word in text.split(",")] if "," in text else text.split()


def _parse_indices(text: str, k: int) -> list[int]:
    """Read ``110`` (for k <= 10), ``1,1,0`` or ``1 1 0``."""
    tokens = re.findall(r"[^\s,;\[\]()]+", text)
    if len(tokens) == 1 and k <= 10:
        tokens = list(tokens[0])
    if not all(re.fullmatch("-?[0-9]{1,18}", token) for token in tokens):
        raise InputError(f"with -k, a window is numbers such as 110 or 12,0,7, not {text!r}")
    return list(map(int, tokens))


def for_json(symbols: Any) -> Any:
    if isinstance(symbols, bytes):
        return symbols.decode("latin-1")
    if isinstance(symbols, str | list):
        return symbols
    require_memory(_JSON_BYTES_PER_NUMBER * symbols.size, "this JSON", "write a file with -o")
    return symbols.tolist()


def text_or_bytes(argument: str) -> str | bytes:
    """Return an argument as text, or as raw bytes if the shell gave some that are not text."""
    try:
        argument.encode()
    except UnicodeEncodeError:
        return os.fsencode(argument)
    return argument


def hint_other_n(sequence: "DeBruijnSequence[Any]", window: Any) -> None:
    """Point out when a long value looks as if it came from a pattern with another n."""
    from puzzlecore.debruijn import DeBruijnSequence

    alphabet: Any = sequence.alphabet
    if not isinstance(alphabet, str | bytes) or sequence.k < _LEAST_TELLING_ALPHABET:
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
