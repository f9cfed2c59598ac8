"""Checks on arrays of stickers."""

import math
from typing import Any

import numpy as np

from puzzlecore._core.arguments import Array, first_outside, integer_array
from puzzlecore._core.words import counted
from puzzlecore.errors import InputError, TooLargeError

MAX_ORDER = 2**30  # layers are int32; memory runs out long before
MAX_SOLVED_ORDER = 3000  # so that any solution is within the limit on move text


def order_for(count: int) -> int:
    """Return the order of the cube that has `count` stickers."""
    n = math.isqrt(count // 6)
    if not _is_a_cubes_count(count):
        near = " and ".join(f"order {m} has {6 * m * m}" for m in (n, n + 1) if m)
        raise InputError(f"no cube has {counted(count, 'sticker')}: {near}")
    return n


def solvable_order(n: int) -> int:
    if n > MAX_SOLVED_ORDER:
        raise TooLargeError(
            f"cubes can be solved up to order {MAX_SOLVED_ORDER}, and this has order {n}"
        )
    return n


def checked_stickers(values: Any, name: str) -> Array:
    """Return one cube's colours, given flat or face by face, as (6, N, N) uint8."""
    array = integer_array(values, name)
    if array.ndim == 2 and _is_a_cubes_count(array.shape[1]):
        raise InputError(
            f"{name} of shape {array.shape} are a batch of {counted(len(array), 'cube')} of order "
            f"{order_for(array.shape[1])}: pass one row at a time"
        )
    n = order_for(array.size)
    if array.shape not in ((array.size,), (6, n * n), (6, n, n)):
        raise InputError(f"{name} must be flat or of shape (6, N, N), not {array.shape}")
    if (bad := first_outside(array, 6)) is not None:
        raise InputError(f"{name} must be from 0 to 5, not {bad}")
    return array.astype(np.uint8, copy=False).reshape(6, n, n)


def _is_a_cubes_count(count: int) -> bool:
    return count > 0 and count == 6 * math.isqrt(count // 6) ** 2
