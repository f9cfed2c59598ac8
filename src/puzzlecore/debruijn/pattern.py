"""`cyclic` and `cyclic_find`, with the arguments and results of their namesakes in pwntools."""

from collections.abc import Sequence
from typing import Any, Literal, SupportsIndex, TypeVar, overload

import numpy as np

from puzzlecore._core.arguments import integer
from puzzlecore._core.memory import require_memory
from puzzlecore._core.words import spell
from puzzlecore.debruijn._symbols.alphabet import check_distinct
from puzzlecore.debruijn.sequence import DeBruijnSequence
from puzzlecore.errors import InputError

__all__ = ["cyclic", "cyclic_find"]

LOWERCASE = b"abcdefghijklmnopqrstuvwxyz"
DEFAULT_N = 4

Item = TypeVar("Item")

_BYTES_PER_ITEM = 17  # while a list of items is made: its index, and a pointer in two lists


@overload
def cyclic(
    length: int | None = ..., alphabet: bytes | None = ..., n: int | None = ...
) -> bytes: ...
@overload
def cyclic(length: int | None = ..., alphabet: str = ..., n: int | None = ...) -> str: ...
@overload
def cyclic(
    length: int | None = ..., alphabet: Sequence[Item] = ..., n: int | None = ...
) -> list[Item]: ...
def cyclic(
    length: int | None = None, alphabet: Sequence[Any] | None = None, n: int | None = None
) -> bytes | str | list[Any]:
    """Make a pattern in which no `n` symbols in a row occur twice.

    Parameters
    ----------
    length : int, optional
        How many symbols; by default, all that there are.
    alphabet : sequence, optional
        By default the bytes a to z.
    n : int, optional
        By default 4.

    Returns
    -------
    bytes, str or list
        A `str` or `bytes` for an alphabet of that type, and otherwise a list of its items.

    Examples
    --------
    >>> cyclic(20)
    b'aaaabaaacaaadaaaeaaa'
    """
    sequence, items = _pattern_of(alphabet, n)
    count = _checked_count(sequence, length)
    if items is None:
        text: bytes | str = sequence.window(0, count)
        return text
    require_memory(
        _BYTES_PER_ITEM * count, f"a list of {spell(count)} items", "use a bytes alphabet"
    )
    return [items[index] for index in sequence.window(0, count).tolist()]


def cyclic_find(
    subseq: Sequence[Any] | SupportsIndex,
    alphabet: Sequence[Any] | None = None,
    n: int | None = None,
    *,
    endian: Literal["little", "big"] = "little",
) -> int:
    """Find the offset of a value in the pattern that `cyclic` makes.

    Parameters
    ----------
    subseq : bytes, str, sequence or int
        Its first `n` symbols are looked up. An integer stands for its bytes in memory.
    alphabet, n : optional
        As they were for `cyclic`.
    endian : {"little", "big"}
        The order of an integer's bytes.

    Returns
    -------
    int
        The offset, or -1. The pattern does not wrap round.

    Examples
    --------
    >>> cyclic_find(b"baaa"), cyclic_find(0x6161616C), cyclic_find("zaaa")
    (4, 44, -1)
    """
    if endian not in ("little", "big"):
        raise InputError(f'endian must be "little" or "big", not {endian!r}')
    sequence, items = _pattern_of(alphabet, n)
    if not hasattr(subseq, "__len__"):
        subseq = _packed(integer(subseq, "subseq"), sequence.n, endian)
    window = _in_terms_of(subseq, sequence.alphabet if items is None else items)
    if window is None:
        return -1
    window = window[: sequence.n]
    position = sequence.find(window)
    return position if position + len(window) <= sequence.length else -1


def _pattern_of(alphabet: Any, n: int | None) -> tuple[DeBruijnSequence[Any], list[Any] | None]:
    """Return the sequence, and the items that it indexes unless the alphabet is text."""
    alphabet, n = LOWERCASE if alphabet is None else alphabet, DEFAULT_N if n is None else n
    if isinstance(alphabet, str | bytes):
        return DeBruijnSequence(alphabet, n), None
    if not isinstance(alphabet, Sequence | np.ndarray):
        raise TypeError(f"the alphabet must be a sequence, not {type(alphabet).__name__}")
    sequence = DeBruijnSequence(len(alphabet), n)
    check_distinct(items := list(alphabet))
    return sequence, items


def _checked_count(sequence: DeBruijnSequence[Any], length: int | None) -> int:
    count = sequence.length if length is None else integer(length, "length", 0)
    if count > sequence.length:
        raise InputError(
            f"{sequence.k} symbols with n = {sequence.n} make a pattern of "
            f"{spell(sequence.length)}, not {spell(count)}: use a larger n or alphabet"
        )
    return count


def _packed(value: int, size: int, endian: Literal["little", "big"]) -> bytes:
    """Of a value too wide for `size` bytes, keep the word that comes first in memory.

    Words are counted from the low end, as pwntools does, so a big-endian one may be short.
    """
    if value < -(256**size) // 2:
        raise InputError(f"{spell(value)} does not fit in {size} bytes")
    while endian == "big" and value >= 256**size:
        value >>= 8 * size
    return int(value % 256**size).to_bytes(size, endian)


def _in_terms_of(subseq: Any, alphabet: Any) -> Any:
    """Convert between text, bytes and items. Numbers that are not bytes give None."""
    if isinstance(alphabet, list):
        index_of = {item: index for index, item in enumerate(alphabet)}
        kind = next(iter(index_of))
        if isinstance(subseq, str) and not isinstance(kind, str):
            subseq = _in_terms_of(subseq, b"")
        elif isinstance(subseq, bytes | bytearray) and isinstance(kind, str):
            subseq = _in_terms_of(subseq, "".join(map(str, alphabet)))
        return [index_of.get(item, -1) for item in subseq]
    if isinstance(subseq, list | tuple) and all(isinstance(item, str) for item in subseq):
        subseq = "".join(subseq)
    if isinstance(subseq, str):
        if isinstance(alphabet, str):
            return subseq
        return subseq.encode("latin-1" if max(subseq, default="") <= "\xff" else "utf-8", "replace")
    try:
        data = bytes(list(subseq))
    except ValueError:
        return None
    if isinstance(alphabet, bytes):
        return data
    text = data.decode("utf-8", "surrogateescape")
    return text if text[:1] in alphabet else data.decode("latin-1")
