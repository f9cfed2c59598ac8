"""Drop repeated words, and compact the rest into non-branching paths, as assemblers make unitigs.

Words cut from a long text then leave few paths, so there is little left to order.
"""

from typing import NamedTuple

import numpy as np

from puzzlecore._core.arguments import Array
from puzzlecore.debruijn._superstrings import substrings, walks
from puzzlecore.debruijn._superstrings.substrings import PackedWords

# Up to so many words stay paths of their own, so that a cycle of them can be opened anywhere.
_FEW_WORDS = 4096


class Paths(NamedTuple):
    """Runs of words in which each overlaps the next by all but one symbol."""

    packed: PackedWords
    words: Array  # the row at which each distinct word first comes
    word_of_row: Array | slice  # the reverse: an index into `words` for every row
    places: Array  # for each distinct word, its place in its path, and that path
    firsts: Array  # for each path, the row of its first word
    lasts: Array  # and of its last
    sizes: Array  # and the number of its words


def find_paths(rows: Array) -> Paths:
    """Take a C-contiguous array of uint8 or uint16 with a word in each row."""
    packed = _packed(rows)
    words = np.arange(len(rows), dtype=np.int32)
    first_equal, _ = packed.match(words, None, packed.n)
    word_of_row: Array | slice = slice(None)
    if not (is_first := first_equal == words).all():
        words, word_of_row = words[is_first], np.cumsum(is_first)[first_equal] - 1

    places = np.full((len(words), 2), -1, np.int32)
    is_successor = np.zeros(len(words), bool)
    if len(words) > _FEW_WORDS:
        start_nodes, successors = packed.match(words, words, packed.n - 1)
        is_successor = walks.sole_successors(start_nodes, successors)
        places[:, 0] = successors
    firsts = np.flatnonzero(~is_successor).astype(np.int32)
    lasts = _followed(places, firsts, 0)
    cycles = walks.open_cycles(places)
    firsts, lasts = (
        np.append(firsts, cycles),
        np.append(lasts, _followed(places, cycles, len(lasts))),
    )
    sizes = places[lasts, 0] + 1
    return Paths(packed, words, word_of_row, places, words[firsts], words[lasts], sizes)


def _packed(rows: Array) -> PackedWords:
    symbols = rows.reshape(-1)
    occurs = substrings.occurring(symbols)
    codes = (np.cumsum(occurs) - occurs).astype(np.uint16)
    bits = next(bits for bits in (1, 2, 4, 8, 16) if np.count_nonzero(occurs) <= 1 << bits)
    return PackedWords(substrings.pack(symbols, codes, bits), rows.shape[1], bits)


def _followed(places: Array, firsts: Array, base: int) -> Array:
    lasts = np.empty_like(firsts)
    walks.follow_paths(places, firsts, lasts, base)
    return lasts
