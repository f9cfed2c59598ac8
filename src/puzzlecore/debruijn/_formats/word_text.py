"""Find a list of words of one length in a text file. docs/verifying.md states the formats."""

import json
import re
from collections.abc import Iterator
from itertools import chain, islice
from typing import Any

from puzzlecore._core.words import counted, quoted
from puzzlecore.debruijn._formats.pieces import (
    letters_of,
    refuse_empty_cells,
    shared,
    splitter,
)
from puzzlecore.debruijn._symbols.alphabet import Symbols
from puzzlecore.errors import InputError

_Numbered = tuple[int | None, Any]  # a word, after the number of its line if that is known

_SHORT = 4  # symbols; a string takes 50 bytes, so equal words this short are one object
_WORD_IN_QUOTES = re.compile(r"""\s*(['"])((?:(?!\1).)+)\1[\s,;]*""")


def parse_words(text: str, alphabet: Symbols | None) -> list[Any]:
    """Return strings or, for an alphabet of words, lists of those."""
    letters = letters_of(alphabet) or ""
    text = text if "\u200b" in letters else text.replace("\u200b", "")
    if alphabet is None and (length := _plain_length(text)):
        return text.split() if length > _SHORT else shared(_lines_of(text.strip()))
    words: list[Any] = []
    first_line, known = None, dict[str, str]()
    for line, word in _words_in(text, alphabet, letters):
        if not words:
            first_line = line
        elif len(word) != len(first := words[0]):
            raise InputError(
                f"the words must all have one length, but {_shown(first, first_line)} has "
                f"{counted(len(first), 'symbol')} and {_shown(word, line)} has {len(word)}"
            )
        is_short = isinstance(word, str) and len(word) <= _SHORT
        words.append(known.setdefault(word, word) if is_short else word)
    if not words:
        raise InputError("the file holds no words: put one on each line")
    return words


def _plain_length(text: str) -> int:
    """Return the words' length if each line is just a word, which is the way of large files."""
    length = text.find("\n")
    word = rf"""[^\s,;'"\[>]{{{length}}}"""
    return length if length > 0 and re.fullmatch(rf"{word}(?:\n{word})*+\n*", text) else 0


def _lines_of(text: str) -> Iterator[str]:
    return (line[0] for line in re.finditer("^.*", text, re.MULTILINE))


def _words_in(text: str, alphabet: Symbols | None, letters: str) -> Iterator[_Numbered]:
    if "[" not in letters and (listed := _json_list(text)) is not None:
        for word in listed:
            if isinstance(alphabet, list | tuple):
                yield None, word if isinstance(word, list) else shared(splitter(alphabet)(word))
            else:
                yield None, _joined(word, None) if isinstance(word, list) else word
    elif ">" not in letters and re.match(r"(?:\s*+;.*)*+\s*>.*\n(?:\s*+;.*)*+\s*\w", text):
        yield from _fasta_records(text)
    else:
        yield from _lines(text, alphabet)


def _json_list(text: str) -> list[Any] | None:
    """Read a list of strings, or of lists of symbols, as JSON or Python writes it."""
    if not text.lstrip().startswith("["):
        return None
    for spelling in text, text.replace("'", '"'):
        try:
            words = json.loads(spelling)
        except (ValueError, RecursionError):
            continue
        return [list(map(_text, word)) if isinstance(word, list) else _text(word) for word in words]
    raise InputError(
        "the file starts a list with [, but is not JSON: if [ is a symbol, give `alphabet=`"
    )


def _text(item: Any) -> str:
    if type(item) not in (str, int):
        raise InputError(f"{quoted(json.dumps(item))} in the list is not a word or a symbol")
    return str(item)


def _fasta_records(text: str) -> Iterator[_Numbered]:
    line, offset = 1, 0
    for record in re.finditer(r"^ *>.*((?:\n(?! *>).*)*+)", text, re.MULTILINE):
        line, offset = line + text.count("\n", offset, record.start()), record.start()
        yield line, re.sub(r";.*|\s+", "", record[1])


def _pieces_by_line(text: str, alphabet: Symbols | None) -> Iterator[tuple[int, list[str]]]:
    """Split the lines that hold anything. A word alone in quotes keeps its spaces."""
    split, letters = splitter(alphabet), letters_of(alphabet) or ""
    may_be_quoted, known = not isinstance(alphabet, list | tuple), dict[str, str]()
    for number, line in enumerate(_lines_of(text), 1):
        if may_be_quoted and (word := _WORD_IN_QUOTES.fullmatch(line)) and word[1] not in letters:
            yield number, [word[2]]
        elif pieces := [known.setdefault(p, p) if len(known) < 1 << 16 else p for p in split(line)]:
            if pieces != [line]:  # a bare word has no cells, and large files are of those
                refuse_empty_cells(line, f"line {number}", alphabet)
            yield number, pieces


def _lines(text: str, alphabet: Symbols | None) -> Iterator[_Numbered]:
    rest = _pieces_by_line(text, alphabet)
    lines = list(islice(rest, 2))
    if isinstance(alphabet, list | tuple):
        yield from chain(lines, rest)
    elif len(lines) == 1 and any(len(piece) > 1 for piece in lines[0][1]):
        yield from ((lines[0][0], piece) for piece in lines[0][1])
    elif len(lines) == 1 and len(lines[0][1]) > 1:
        raise InputError(
            f"line {lines[0][0]} may be one word or a word for each character: "
            "put each word on a line of its own, without gaps"
        )
    else:
        yield from _a_word_on_each(chain(lines, rest))


def _a_word_on_each(lines: Iterator[tuple[int, list[str]]]) -> Iterator[_Numbered]:
    """If only some lines have gaps between their symbols, those gaps are probably symbols too."""
    with_gaps = whole = 0
    for number, pieces in lines:
        word = pieces[0] if len(pieces) == 1 else _joined(pieces, number)
        with_gaps = with_gaps or number * (len(pieces) > 1)
        whole = whole or number * (len(pieces) == 1 < len(word))
        if with_gaps and whole:
            raise InputError(
                f"line {with_gaps} has gaps between its symbols and line {whole} has none: take "
                "out any header or, if a space is a symbol, give the alphabet with `alphabet=`"
            )
        yield number, word


def _joined(pieces: list[str], line: int | None) -> str:
    """Return the word of a line that has a symbol in each cell."""
    if any(len(piece) != 1 for piece in pieces):
        raise InputError(
            f"{_shown(pieces, line)} is not one word: keep only a word on each line or, "
            "if its pieces are symbols, list them all with `alphabet=[...]`"
        )
    return "".join(pieces)


def _shown(word: str | list[str], line: int | None) -> str:
    where = "" if line is None else f" on line {line}"
    return quoted(word if isinstance(word, str) else " ".join(word)) + where
