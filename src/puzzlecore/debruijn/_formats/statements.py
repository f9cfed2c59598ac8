"""Check what the text round a sequence says of its alphabet, its windows and its length."""

import re
from collections.abc import Iterator

from puzzlecore._core.words import counted, quoted
from puzzlecore._io.text.passage import Remark
from puzzlecore.debruijn._symbols.alphabet import MAX_N
from puzzlecore.debruijn._symbols.lengths import fits, likely_n
from puzzlecore.errors import InputError

_K_AND_N = re.compile(r"\b(?:B|(?i:de_?bruijn\w*)) ?\( ?(\d{1,5}) ?, ?(\d{1,3}) ?\)")
_N = re.compile(r"(?:\bn ?[=:]|\border ?[=:]?) ?(\d{1,3})\b", re.IGNORECASE)
_K = re.compile(r"\bk ?[=:] ?(\d{1,5})\b", re.IGNORECASE)
_ALPHABET = re.compile(
    r"""\balphabet ?[=:] ?([\[{][^\]}]*[\]}]|['"]?\w+['"]?(?=$|[;.]|, \D))""", re.IGNORECASE
)
_LENGTH = re.compile(r"(?:\blen(?:gth)? ?[=:]? ?|\w\[)(\d[\d,]{0,20})\b", re.IGNORECASE)


def is_one(line: str) -> bool:
    """Whether a line ends by stating one of these, so that what follows its label is no run."""
    line = line.rstrip(" .;")
    found = (match for form in (_N, _K, _ALPHABET, _LENGTH) for match in form.finditer(line))
    return any(match.end() == len(line) and not re.match(r"0\d", match[1]) for match in found) or (
        bool(re.fullmatch(r"(?i)\s*(?:\w+ )*alphabet ?[=:][^=:]*", line))
    )


def stated_n(remarks: list[Remark]) -> int | None:
    """Return the window length that the remarks give, if they give one."""
    for remark in remarks:
        if match := _K_AND_N.search(remark.text) or _N.search(remark.text):
            n = int(match.groups()[-1])
            return n if 1 <= n <= MAX_N else None
    return None


def checked_n(remarks: list[Remark], length: int, k: int) -> int | None:
    """Return the n to check `length` of `k` symbols with, or refuse a file that says otherwise."""
    stated = stated_n(remarks)
    fitting = [n for n in (stated, likely_n(length, k)) if n is not None and fits(length, k, n)]
    if not fitting:  # so it is invalid whatever is stated, and the verdict will say more
        return stated
    n = fitting[0]
    letters_swapped = any(int(m[1]) == n for remark in remarks for m in _K.finditer(remark.text))
    for line, text in remarks:
        for false in _false_statements(text, length, k, n, letters_swapped):
            raise InputError(
                f"line {line} says {quoted(false)}, but {counted(length, 'symbol')} of {k} kinds "
                f"would be B({k},{n}): correct the file, or decide with `n=`"
            )
    return n if stated else None


def _false_statements(
    text: str, length: int, k: int, n: int, letters_swapped: bool
) -> Iterator[str]:
    """Some writers use k for the length of a window, and then perhaps n for the alphabet."""
    checks = [
        *((m, m.groups() == (str(k), str(n))) for m in _K_AND_N.finditer(text)),
        *((m, int(m[1]) == n or (letters_swapped and int(m[1]) == k)) for m in _N.finditer(text)),
        *((m, int(m[1]) in (k, n)) for m in _K.finditer(text)),
        *((m, _may_have_size(m[1], k)) for m in _ALPHABET.finditer(text)),
        *((m, int(m[1].replace(",", "")) in (length, k**n, n)) for m in _LENGTH.finditer(text)),
    ]
    return (match[0] for match, is_true in checks if not is_true)


def _may_have_size(alphabet: str, k: int) -> bool:
    """Judge an alphabet that is listed, spelt out, or a number. A name such as DNA may be any."""
    items = re.findall(r"\w+", alphabet)
    if len(items) != 1:
        return len(items) == k or ".." in alphabet or "-" in alphabet
    is_spelt_out = list(items[0]) == sorted(set(items[0]))
    return len(items[0]) == k or items[0] == str(k) or not is_spelt_out
