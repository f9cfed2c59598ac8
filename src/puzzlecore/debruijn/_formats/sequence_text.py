"""Find the sequence in a text file. docs/verifying.md states the formats and the policy."""

import re

from puzzlecore._core.arguments import Array
from puzzlecore._core.words import quoted
from puzzlecore._io.text.passage import Passage
from puzzlecore.debruijn._formats import announced, runs, statements
from puzzlecore.debruijn._formats.announced import Found
from puzzlecore.debruijn._formats.pieces import letters_of
from puzzlecore.debruijn._formats.tokens import CHARACTERS, characters_in, symbols_in, words_in
from puzzlecore.debruijn._symbols.alphabet import Symbols
from puzzlecore.debruijn._symbols.lengths import fits, likely_n
from puzzlecore.errors import InputError

_LONGEST_MESSAGE = 200  # characters
_LONGEST_WORD = 15  # of those whose letters all differ
_USUAL_ALPHABETS = [
    set(letters) for letters in ("ACGT", "ACGU", "XO", "-XO", "HT", "LR", "UDLR", "RGB")
]


def parse_sequence(
    passage: Passage, alphabet: Symbols | None = None, n: int | None = None
) -> tuple[str | Array, list[str], int | None]:
    """Return the symbols, notes on how they were read, and n if it is given or stated."""
    letters = letters_of(alphabet)
    if "\u200b" not in (letters or ""):
        passage.text = passage.text.replace("\u200b", "")
    if letters and "\n" in letters:  # then only the last line end can be layout
        passage.text = passage.text.removesuffix("\n")
    found, around = _find(passage, letters, n), passage.remarks

    symbols: str | Array
    if isinstance(alphabet, list | tuple):
        symbols, form = words_in(found.body, alphabet)
    elif found.is_characters:
        symbols, form = characters_in(found.body, " \t\n"), CHARACTERS
    else:
        symbols, form = symbols_in(found.body, letters)
    if len(symbols) == 0:
        raise InputError("the file holds no sequence")
    if alphabet is None and len(found.body) <= _LONGEST_MESSAGE:
        _refuse_a_message(symbols, found, n, bool(around))
    if n is None and around:
        kinds = len(set(symbols))
        n = statements.checked_n(around, len(symbols), kinds)
    name = found.name if found.is_characters else ", ".join(filter(None, (form, found.name)))
    return symbols, [name, *passage.notes()], n


def _find(passage: Passage, letters: str | None, n: int | None) -> Found:
    """Return the part of the text that holds the symbols."""

    def is_syntax(characters: str) -> bool:
        return not set(characters) & set(letters or "")

    if is_syntax(">") and (record := announced.fasta(passage, is_syntax(";"))):
        return record
    if not (is_syntax('{":') and announced.json_object(passage, letters or "")):
        runs.skip_prose(passage, letters or "")
    bare = passage.text.strip()
    found = (
        (is_syntax("xXbB") and announced.constant(bare, n or statements.stated_n(passage.remarks)))
        or (is_syntax("'\"") and announced.string(bare))
        or (is_syntax("[]") and announced.r_vector(bare, passage))
        or (is_syntax("[](){}") and announced.bracketed(bare))
        or (is_syntax(" \t\n,;") and announced.series(passage))
    )
    if found and letters and is_syntax("'\""):
        found = found._replace(body=found.body.replace("'", "").replace('"', ""))
    if is_syntax("\n") and not found:
        runs.refuse_two_blocks(passage)
    return found or Found(passage.text, "")


def _refuse_a_message(symbols: str | Array, found: Found, n: int | None, has_remarks: bool) -> None:
    """Refuse ``None``, ``-1`` or ``#N/A``. Symbols that all differ are a sequence with n = 1."""
    listed = list(symbols) if isinstance(symbols, str) else symbols.tolist()
    length, k, text = len(listed), len(set(listed)), " ".join(found.body.split())
    if n is not None:
        if k == 1 < n and fits(length, k, n):
            raise InputError(
                f"{quoted(text)} has only one symbol: if that is the alphabet, give `alphabet=1`"
            )
        return
    if length == k:
        is_message = has_remarks or not _is_an_alphabet(listed)
    else:  # invalid anyway, but a verdict on its windows would only confuse
        is_words = isinstance(symbols, str) and re.fullmatch(
            r"[a-zA-Z][a-z]+[a-zA-Z ,'.:!-]*|[A-Z]{2,}", text
        )
        is_plain = not (has_remarks or found.name or "\n" in found.body.strip())
        is_message = bool(is_words) and is_plain and k > 1 and likely_n(length, k) == 1
    if is_message:
        raise InputError(
            f"{quoted(text)} looks like a message and not like a sequence: if it is one, give `n=1`"
        )


def _is_an_alphabet(symbols: list[object]) -> bool:
    """Whether these symbols are plainly a whole alphabet, as `generate` writes for n = 1."""
    if len(symbols) > _LONGEST_WORD or set(symbols) in _USUAL_ALPHABETS:
        return True
    if not all(isinstance(symbol, int) or len(str(symbol)) == 1 for symbol in symbols):
        return False
    codes = sorted(symbol if isinstance(symbol, int) else ord(str(symbol)) for symbol in symbols)
    if codes != list(range(codes[0], codes[0] + len(codes))):
        return False
    return (
        len(codes) > 2 or symbols[0] in (0, "0") or (len(codes) == 2 and symbols[0] in ("a", "A"))
    )
