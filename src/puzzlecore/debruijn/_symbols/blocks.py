"""Blocks, the windows of a grid, as users give them."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from puzzlecore._core.arguments import integer
from puzzlecore._core.words import counted
from puzzlecore.debruijn._symbols.alphabet import MAX_N, Alphabet, as_alphabet
from puzzlecore.errors import InputError

TORUS_KIND = "de Bruijn torus"  # in a store's recipe


def block_shape(block: Any) -> tuple[int, int]:
    if isinstance(block, str | bytes) or not isinstance(block, Sequence) or len(block) != 2:
        raise TypeError(f"block must be a pair (rows, cols), not {block!r}")
    rows, cols = block
    return integer(rows, "a block's rows", 1, MAX_N), integer(cols, "a block's columns", 1, MAX_N)


def read_block(block: Any, alphabet: Alphabet, shape: tuple[int, int]) -> list[list[int]]:
    """Return the indices in each row of a block that must have this shape."""
    if isinstance(block, str | bytes) or not isinstance(block, Sequence | np.ndarray):
        raise TypeError(f"a block is a list of rows, not {type(block).__name__}")
    if isinstance(block, np.ndarray) and block.dtype.kind in "iub":
        alphabet = as_alphabet(alphabet.size)
        block = block.astype(np.uint8) if block.dtype.kind == "b" else block
    rows = []
    for row in block:
        if (indices := alphabet.read(row)) is None:
            shown = row.tolist() if isinstance(row, np.ndarray) else row
            raise InputError(f"the row {shown!r} has a symbol that is not in the alphabet")
        rows.append(indices)
    if [len(row) for row in rows] != [shape[1]] * shape[0]:
        widths = " or ".join(map(str, sorted({len(row) for row in rows}) or [0]))
        raise InputError(
            f"a block has {counted(shape[0], 'row')} of {counted(shape[1], 'symbol')}, "
            f"not {len(rows)} of {widths}"
        )
    return rows
