"""Sequences as text: reading what people save, and writing a stream."""

import re
from collections.abc import Iterator
from typing import Any

import numpy as np

from puzzlecore._core.arguments import Array
from puzzlecore._core.memory import require_memory
from puzzlecore._core.slicing import Ranges
from puzzlecore._io.bands import encode_bands
from puzzlecore._io.decoding import whole_number
from puzzlecore._io.digits import format_rows
from puzzlecore.debruijn.sequence import DeBruijnSequence, Stretch
from puzzlecore.errors import InputError

MAX_BYTES = 2 << 30
ADVICE = "save the sequence as .npy or .zarr"

_BAND_SYMBOLS = 1 << 22
_PRINT_OUT = re.compile(
    r"(?:array\()?[\[(]([^\[\]()]*)[\])](?:,\s*(?:dtype|shape)=.*)?\)?", re.DOTALL
)


def text_bands(
    sequence: DeBruijnSequence, start: int, length: int, threads: int | None
) -> Iterator[Any]:
    """Yield UTF-8: the alphabet's letters, digits for k <= 10, or else numbers between spaces."""
    if isinstance(sequence.alphabet, int) and sequence.k <= 10:
        sequence = DeBruijnSequence("0123456789"[: sequence.k], sequence.n)
    alphabet = sequence._alphabet
    is_plain = isinstance(alphabet.symbols, bytes) or str(alphabet.symbols).isascii()

    def encode(letters: Array, where: Ranges) -> Any:
        if isinstance(alphabet.symbols, int):
            text = format_rows(letters[None], 1, ord(" "), ord(" "))
            return text[:-1] if where[0].stop == length else text
        return letters.data if is_plain else alphabet.spell(letters).encode()

    stretch = Stretch(sequence, start, length, alphabet.letters)
    return encode_bands(stretch, (range(length),), encode, _BAND_SYMBOLS, threads)


def parse_sequence(text: str, alphabet: str | None = None) -> tuple[str | Array, str]:
    """Return the symbols in `text`, and a note on how they were told apart."""
    require_memory(4 * len(text), "reading this sequence", ADVICE)
    text = text.replace("\u200b", "") if "\u200b" not in (alphabet or "") else text
    if (alphabet is None or alphabet.isdigit()) and (start := _end_of_title(text)):
        symbols, form = parse_sequence(text[start:], alphabet)
        return symbols, f"{form}; the words above them skipped"
    printed = None if set("[]()") & set(alphabet or "") else _PRINT_OUT.fullmatch(text.strip())
    if printed and re.search(r"[\s,]", printed[1]):
        text = printed[1]
    if alphabet is not None:
        for layout in set(" \t\n,;\u00a0" + "'\"" * bool(printed)) - set(alphabet):
            text = text.replace(layout, "")
        return text, "one character each"

    if " ... " in text or " ..., " in text:
        raise InputError(f"the text has '...' where NumPy left symbols out: {ADVICE}")
    separators = sum(map(text.count, " \t\n,;"))
    require_memory(80 * separators, "reading this sequence", ADVICE)
    tokens = text.replace(",", " ").replace(";", " ").split()
    if not tokens:
        raise InputError("the file holds no sequence")
    distinct = set(tokens)
    if all(len(token) > 2 and token[0] == token[-1] and token[0] in "'\"" for token in distinct):
        tokens = [token[1:-1] for token in tokens]
        distinct = set(tokens)

    if max(map(len, distinct)) > 1 and len(tokens) > 1:
        numbers = {token: whole_number(token) for token in distinct}
        values = {n for n in numbers.values() if n is not None and abs(n) < 2**63}
        # A leading zero marks a group of digits, such as 0010.
        numeric = all(n in values and not re.match(r"0\d", token) for token, n in numbers.items())
        # Any pieces that all differ would pass for a sequence with n = 1.
        listed = len(distinct) < len(tokens) and bool(re.search(r"[,;][ \t]*\S", text))
        # Wrapped lines and groups of characters are seldom alike; symbols recur, or count up.
        recurring = 1 < len(distinct) ** 2 <= len(tokens) + 1
        if numeric and (listed or recurring or max(values) <= len(values)):
            return np.array([numbers[token] for token in tokens]), "separate numbers"
        if not numeric and (listed or recurring) and not _is_wrapped(tokens):
            return np.array(tokens, object), "separate words"
    return "".join(tokens), "one character each"


def _end_of_title(text: str) -> int:
    """Skip lines of words that stand above nothing but digits: their letters are no symbols."""
    end = 0
    for line in text[:2000].split("\n")[:-1]:
        tokens = re.findall(r"[^\s,;]+", line)
        words = [token for token in tokens if re.search(r"[^\W\d]{3}", token)]
        if tokens and 4 * len(words) < len(tokens) and not re.search(r"[^\W\d] ?[=(:]", line):
            break
        end += len(line) + 1
    return end if end and re.compile(r"[\s,;]*\d[\d\s,;]*").fullmatch(text, end) else 0


def _is_wrapped(tokens: list[str]) -> bool:
    """Whether these look like groups of characters: equally long, and spelt with few letters."""
    same_width = len({len(token) for token in tokens[:-1]}) == 1
    return same_width and len(set("".join(set(tokens)))) < len(set(tokens))


def parse_window(text: str, k: int) -> list[int]:
    """Read indices as ``110`` (for k <= 10), ``1,1,0`` or ``1 1 0``."""
    tokens = re.findall(r"[^\s,;\[\]()]+", text)
    if len(tokens) == 1 and k <= 10:
        tokens = list(tokens[0])
    if not all(re.fullmatch("-?[0-9]{1,18}", token) for token in tokens):
        raise InputError(f"with -k, a window is numbers such as 110 or 12,0,7, not {text!r}")
    return list(map(int, tokens))
