"""Read pieces of anybody's array: in memory, mapped from a file, stored in chunks, or lazy."""

from typing import Any

import numpy as np

from puzzlecore._core.arguments import Array
from puzzlecore._core.slicing import Ranges, as_slices
from puzzlecore.lazy import LazyArray

# Verifying more cells than this would take hours.
MAX_VERIFIED = 2**42


def is_array(source: object) -> bool:
    """Whether `source` can be sliced like an array, without reading it whole."""
    return all(hasattr(source, name) for name in ("shape", "dtype", "__getitem__"))


def read_piece(source: Any, window: tuple[slice, ...]) -> Array:
    if isinstance(source, LazyArray):
        return source.read(window, threads=1)  # the caller spreads the pieces over threads
    return np.asarray(source[window])


def read_ranges(source: Any, where: Ranges) -> Array:
    return read_piece(source, as_slices(where))


def stored_content(source: object) -> dict[str, Any]:
    """Return what one of our stores says that it holds; for any other array, nothing."""
    content = getattr(source, "content", None)
    return content if isinstance(content, dict) else {}


def chunk_shape(source: object) -> tuple[int, ...] | None:
    """Return the shape of the chunks in which `source` is stored, if it has any."""
    chunks = getattr(source, "chunks", None)
    if isinstance(chunks, tuple) and all(isinstance(side, int) for side in chunks):
        return chunks
    return None
