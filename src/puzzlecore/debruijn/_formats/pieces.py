"""Split a line into the pieces between its spaces, commas and semicolons."""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache

from puzzlecore.debruijn._symbols.alphabet import Symbols
from puzzlecore.errors import InputError

SEPARATORS = " \t\n,;\u00a0"
EMPTY_CELL = (
    "an empty cell: write a blank as a symbol, such as -, "
    "or if it is a space, give the alphabet with `alphabet=`"
)

_QUOTES = "'\""
_QUOTED = re.compile(r"""(['"])(.*?)\1""")
_EMPTY_CELL = re.compile(r"(?:^|[,;]) *[,;] *[^\s,;]")
# Tabs also indent and align, so they count only before a cell of one character.
_EMPTY_CELL_BY_TABS = re.compile(r"(?:^|\t) *\t *\S *(?:\t|$)")


def letters_of(alphabet: Symbols | None) -> str | None:
    """Return the characters with which an alphabet's symbols are written, if it says."""
    if alphabet is None or isinstance(alphabet, int):
        return None
    return alphabet.decode("latin-1") if isinstance(alphabet, bytes) else "".join(alphabet)


def splitter(alphabet: Symbols | None) -> Callable[[str], Iterator[str]]:
    """Return a function that yields the pieces of a text, less any quotes round them.

    A separator or a quote that belongs to a symbol of the alphabet is kept.
    """
    if isinstance(alphabet, list | tuple):
        return _splitter(SEPARATORS + _QUOTES, tuple(alphabet))
    letters = letters_of(alphabet) or ""
    return _splitter("".join(gap for gap in SEPARATORS + _QUOTES if gap not in letters), ())


def refuse_empty_cells(line: str, name: str, alphabet: Symbols | None) -> None:
    """Leaving one out would shift the symbols after it. Those that end a line are only layout."""
    letters = letters_of(alphabet) or ""
    by_commas = "," not in letters and ";" not in letters and _EMPTY_CELL.search(line)
    by_tabs = "\t" not in letters and _EMPTY_CELL_BY_TABS.search(line)
    quoted = [text for quote, text in _QUOTED.findall(line) if quote not in letters]
    if by_commas or by_tabs or not all(any(splitter(alphabet)(text)) for text in quoted):
        raise InputError(f"{name} has {EMPTY_CELL}")


def shared(words: Iterable[str]) -> list[str]:
    """List some words. Short ones must repeat, and a string takes 50 bytes, so those are shared."""
    first: dict[str, str] = {}
    return [first.setdefault(word, word) if len(first) < 1 << 16 else word for word in words]


@lru_cache(maxsize=16)
def _splitter(gaps: str, words: tuple[str, ...]) -> Callable[[str], Iterator[str]]:
    inside = f"[^{re.escape(gaps)}]" if gaps else r"[\s\S]"
    phrases = sorted((word for word in words if set(word) & set(gaps)), key=len, reverse=True)
    patterns = [f"{re.escape(phrase)}(?!{inside})" for phrase in phrases]
    piece = re.compile("|".join([*patterns, f"{inside}+"]))
    return lambda text: (match[0] for match in piece.finditer(text))
