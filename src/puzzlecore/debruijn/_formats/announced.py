"""The formats of a sequence that announce themselves. Each gives None for any other text."""

import json
import re
from typing import NamedTuple

from puzzlecore._io.text.passage import Passage, Remark
from puzzlecore.debruijn._formats import runs, statements
from puzzlecore.debruijn._formats.tokens import ADVICE
from puzzlecore.debruijn._symbols.lengths import fits, likely_n
from puzzlecore.errors import InputError

_FASTA_HEADER = re.compile(r"(?:\s*+;.*)*+\s*+(>.*)(?=\n(?:\s*+;.*)*+\s*+[\w*-])")
_CONSTANT = re.compile(r"0(?:[xX]([\da-fA-F][\da-fA-F_']*)|[bB]([01][01_']*))[uUlL]{0,3};?")
_STRING = re.compile(r"""[bB]?(?:'([^'\\]+)'|"([^"\\]+)");?""")
_LIST = re.compile(
    r"(?:(?:np\.)?array\()?[\[({]([^\[\](){}]*)[\])}](?:,\s*(?:dtype|shape)=[^\[\]]*)?\)?;?"
)
_NUMPY_SCALAR = re.compile(r"np\.\w+\(([^()]*)\)")
_INDEXED_LINE = re.compile(
    r"""[ \t]*"?(\d+)"?(?:[ \t]*[,;][ \t]*|[ \t]+)([^\s,;]+)[ \t]*(?:\n|\Z)"""
)
_SERIES_HEADER = re.compile(r"""(?:"")?[,;\t][^\s,;]+\n|[ \t]+[^\s,;]+\n""")


class Found(NamedTuple):
    body: str  # the symbols, perhaps with separators
    name: str  # of the format, for the notes
    is_characters: bool = False  # whether each character is known to be a symbol


def fasta(passage: Passage, has_comments: bool) -> Found | None:
    """A line that starts with ``>``, and then lines of letters. A ``;`` starts a comment."""
    header = _FASTA_HEADER.match(passage.text)
    if header is None:
        return None
    passage.remarks.append(Remark(passage.line_at(header.start(1)), header[1]))
    if (second := passage.text.find("\n>", header.end())) >= 0:
        first, line = passage.line_at(header.start(1)), passage.line_at(second + 1)
        raise passage.refusal(f"line {line} starts a second FASTA record", (first, line - 1))
    body = passage.text[header.end() :]
    return Found(re.sub(";.*", "", body) if has_comments else body, "FASTA", is_characters=True)


def constant(text: str, n: int | None) -> Found | None:
    """One number such as ``0x077CB531``, whose bits are the sequence."""
    match = _CONSTANT.fullmatch(text)
    if match is None:
        return None
    hexadecimal, binary = (re.sub("[_']", "", digits or "") for digits in match.groups())
    bits = binary or f"{int(hexadecimal, 16):0{4 * len(hexadecimal)}b}"
    # A number may have lost its leading zeros. Those that fill up the next power of two are put
    # back, but never more than a sequence can start with.
    as_it_stands = n or likely_n(len(bits), 2)
    if not fits(len(bits), 2, as_it_stands) or "0" * as_it_stands not in bits:
        n = n or (len(bits) - 1).bit_length()
        if 0 < 2**n - len(bits) <= n:
            return Found(bits.zfill(2**n), f"the bits of a number, padded to {2**n}", True)
    return Found(bits, "the bits of a number", is_characters=True)


def string(text: str) -> Found | None:
    """A literal such as ``b'aabb'``."""
    match = _STRING.fullmatch(text)
    return match and Found(match[1] or match[2], "in quotes")


def bracketed(text: str) -> Found | None:
    """A list as Python, NumPy, JSON or C write it."""
    if text[:1] not in "[({an":
        return None
    if text.startswith("[[") and text.endswith("]]"):  # a matrix of one row
        text = text[1:-1]
    match = _LIST.fullmatch(_NUMPY_SCALAR.sub(r"\1", text))
    if match is None or not re.search(r"""[\s,;'"]""", match[1]):  # [ab] may be four symbols
        return None
    return Found(match[1], "in brackets")


def r_vector(text: str, passage: Passage) -> Found | None:
    """What R prints: each line starts with the number of its first symbol, such as ``[1]``."""
    if not text.startswith("[1] "):
        return None
    passage.skip_part("R's positions")
    return Found(re.sub(r"(?m)^ *\[\d+\] ", "", text), "as R prints it")


def json_object(passage: Passage, letters: str) -> bool:
    """Keep just the symbols of an object such as ``{"n": 2, "sequence": "0011"}``, if it is one."""
    if not re.match(r'\s*\{\s*"[^"]*"\s*:', passage.text):
        return False
    try:
        fields = json.loads(passage.text)
    except (ValueError, RecursionError):
        return False
    lines = [f"{key}: {json.dumps(value, ensure_ascii=False)}" for key, value in fields.items()]
    wanted = [
        line
        for line, value in zip(lines, fields.values(), strict=True)
        if isinstance(value, str | list) or statements.is_one(line)
    ]
    inner = Passage("\n".join(wanted), passage.noun)
    try:
        runs.skip_prose(inner, letters)
    except InputError:
        raise InputError("the JSON object does not hold just one sequence") from None
    passage.skip_part("other parts of a JSON object")
    passage.text = inner.text
    passage.remarks += [Remark(passage.first_line, remark.text) for remark in inner.remarks]
    return True


def series(passage: Passage) -> Found | None:
    """A data frame of one column: on each line, its number from 0 or 1, and then a symbol."""
    text = passage.text.lstrip("\n")
    header = _SERIES_HEADER.match(text)
    position, first = header.end() if header else 0, None
    values: list[str] = []
    while line := _INDEXED_LINE.match(text, position):
        first = int(line[1]) if first is None else first
        if first > 1 or line[1] != str(first + len(values)):
            break
        values.append(line[2])
        position = line.end()
    rest = text[position:].lstrip()
    if len(values) >= 3 and rest.startswith(".."):
        raise InputError(f"the text has '..' where symbols were left out: {ADVICE}")
    if rest or len(values) < (2 if header else 3):  # two lines of 0,0 and 1,1 are a plain list
        return None
    if header:
        passage.skip_line(passage.line_at(len(passage.text) - len(text)), "a column's name")
    passage.skip_part("row numbers")
    return Found(", ".join(values), "a data frame")
