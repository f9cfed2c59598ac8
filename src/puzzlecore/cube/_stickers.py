"""Arrays of stickers, and facelet text."""

import math
import re
from functools import cache
from typing import Any

import numpy as np

from puzzlecore._core.arguments import Array, first_outside, integer_array
from puzzlecore.cube._notation.moves import FACES
from puzzlecore.errors import InputError

MAX_ORDER = 2**30  # layers are int32; memory runs out long before
COLOUR_LETTERS = "WRGYOB"  # white on top and green in front, in the order of FACES
COLOUR_NAMES = ["white", "red", "green", "yellow", "orange", "blue"]

_SPACES = bytes(code for code in range(128) if chr(code).isspace())


def order_for(count: int) -> int:
    """Return the order of the cube that has `count` stickers."""
    n = math.isqrt(count // 6)
    if n == 0 or count != 6 * n * n:
        near = " and ".join(f"order {m} has {6 * m * m}" for m in (n, n + 1) if m)
        raise InputError(f"no cube has {count} stickers: {near}")
    return n


def checked_stickers(values: Any, name: str) -> Array:
    """Return one cube's colours, given in any shape, as (6, N, N) uint8."""
    array = integer_array(values, name)
    n = order_for(array.size)
    if array.shape not in ((array.size,), (6, n * n), (6, n, n)):
        raise InputError(f"{name} must be flat or of shape (6, N, N), not {array.shape}")
    if (bad := first_outside(array, 6)) is not None:
        raise InputError(f"{name} must be from 0 to 5, not {bad}")
    return array.astype(np.uint8, copy=False).reshape(6, n, n)


def parse_facelets(text: str) -> Array:
    """Return (6, N, N) from face or colour letters, in either case, spaced anyhow or as a net."""
    if not isinstance(text, str):
        raise TypeError(f"facelets must be text, not {type(text).__name__}")
    if not text.isascii():
        text = re.sub(r"[^\S\n]|[\ufeff\u200b]", "", text)
    letters = text.encode("ascii", "replace").translate(None, _SPACES).upper()
    faces_only = [letter for letter in "UFDL" if letter.encode() in letters]
    colours_only = [letter for letter in "WGYO" if letter.encode() in letters]
    if strangers := letters.translate(None, (FACES + COLOUR_LETTERS).encode()):
        index = letters.index(strangers[:1])
        raise InputError(
            f"facelet {index} is {''.join(text.split())[index]!r}: "
            f"write faces as {FACES} or colours as {COLOUR_LETTERS}"
        )
    if faces_only and colours_only:
        raise InputError(
            f"the facelets mix face letters ({faces_only[0]}) with colour letters "
            f"({colours_only[0]}): use only {FACES}, or only {COLOUR_LETTERS}"
        )
    n = order_for(len(letters))
    table = bytes.maketrans((COLOUR_LETTERS if colours_only else FACES).encode(), bytes(range(6)))
    stickers = np.frombuffer(letters.translate(table), np.uint8)
    return _from_net(stickers, n) if _is_net(text, n) else stickers.reshape(6, n, n)


def _is_net(text: str, n: int) -> bool:
    """Whether the letters are laid out as a cross, which is how a cube prints."""
    if text.count("\n") < 3 * n - 1:
        return False
    widths = [len("".join(line.split())) for line in text.split("\n") if line.strip()]
    return widths == [n] * n + [4 * n] * n + [n] * n


def _from_net(stickers: Array, n: int) -> Array:
    up, belt, down = np.split(stickers, [n * n, 5 * n * n])
    left, front, right, back = belt.reshape(n, 4, n).swapaxes(0, 1)
    return np.stack([up.reshape(n, n), right, front, down.reshape(n, n), left, back])


def spell_facelets(stickers: Array) -> str:
    return stickers.tobytes().translate(bytes.maketrans(bytes(range(6)), FACES.encode())).decode()


@cache
def rotations() -> frozenset[tuple[int, ...]]:
    """The colours of the faces of a solved cube, in each of the 24 ways to hold it."""
    found = [(0, 1, 2, 3, 4, 5)]
    for up, right, front, down, left, back in found:
        turned = (up, back, right, down, front, left), (front, right, down, back, left, up)
        found += [faces for faces in turned if faces not in found]
    return frozenset(found)
