"""Checks on arguments that every family applies in the same way."""

from __future__ import annotations  # naming np.random in a signature would import it

import operator
import re
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from puzzlecore._core.words import spell
from puzzlecore.errors import InputError

Array: TypeAlias = NDArray[Any]

_BOOLS = (bool, np.bool_)


def integer(value: Any, name: str, least: int | None = None, most: int | None = None) -> int:
    """Return `value` as a Python integer. NumPy integers count; floats and bools do not."""
    try:
        if isinstance(value, _BOOLS):
            raise TypeError
        number = operator.index(value)
    except TypeError:
        raise TypeError(f"{name} must be an integer, not {type(value).__name__}") from None
    if least is not None and number < least:
        raise InputError(f"{name} must be at least {least}, not {spell(number)}")
    if most is not None and number > most:
        raise InputError(f"{name} must be at most {most}, not {spell(number)}")
    return number


def byte_count(value: Any, name: str) -> int:
    """Return a size that is given in bytes, or as text.

    >>> byte_count("1.5 GB", "memory"), byte_count("2MiB", "memory"), byte_count("64k", "memory")
    (1500000000, 2097152, 64000)
    """
    if not isinstance(value, str):
        return integer(value, name, 0)
    match = re.fullmatch(r"(\d{1,30}(?:\.\d+)?) ?(?:([KMGT])(I?))?B?", value.strip().upper())
    # A small number with no unit, such as 512 or 2.6, is never meant as bytes.
    if match is None or (match[0] == match[1] and 0 < float(match[1]) < 10**5):
        raise InputError(f"{name} must be a size such as 500MB or 2GiB, not {value!r}")
    power = " KMGT".index(match[2] or " ")
    return int(float(match[1]) * (1024 if match[3] else 1000) ** power)


def flag(value: Any, name: str) -> bool:
    """Return `value` as a Python bool. Nothing else counts, since "no" would be true."""
    if not isinstance(value, _BOOLS):
        raise TypeError(f"{name} must be True or False, not {type(value).__name__}")
    return bool(value)


def integer_array(values: Any, name: str, too_large: type[Exception] = InputError) -> Array:
    """Return `values` as an array of some integer dtype, without copying one that already is.

    `too_large` is what to raise for an integer that no dtype holds.
    """
    try:
        array = np.asarray(values)
    except ValueError:
        raise InputError(f"the rows of {name} must all have the same length") from None
    if array.dtype.kind in "iu":
        return array
    if array.size == 0:
        return array.astype(np.uint8)
    if array.dtype.kind == "O" and all(type(value) is int for value in array.flat):
        if all(abs(value) < 2**63 for value in array.flat):
            return array.astype(np.int64)
        raise too_large(f"{name} holds {spell(max(array.flat, key=abs))}, far out of range")
    raise TypeError(f"{name} must hold integers, not {array.dtype}")


def first_outside(values: Array, limit: int) -> int | None:
    """Return the first of `values` that is not in ``range(limit)``, if there is one."""
    if values.size == 0:
        return None
    # Read as unsigned, negative numbers are large, so one pass settles the usual case.
    highest = int(values.view(values.dtype.str.replace("i", "u")).max())
    if highest < min(limit, np.iinfo(values.dtype).max + 1):
        return None
    values = values.copy()  # another thread may be changing them
    outside = values[(values < 0) | (values >= limit)]
    return int(outside[0]) if outside.size else None


def checked_out(out: object, shape: tuple[int, ...], dtype: np.dtype[Any]) -> Array:
    """Return `out` if a kernel can write a result of this shape and dtype straight into it."""
    if not isinstance(out, np.ndarray):
        raise TypeError(f"out must be a NumPy array, not {type(out).__name__}")
    if out.shape != shape:
        raise InputError(f"out has shape {out.shape}, but the result has shape {shape}")
    if out.dtype != dtype:
        raise InputError(f"out has dtype {out.dtype}, but the result has dtype {dtype}")
    if not out.flags.writeable:
        raise InputError("out is read-only: pass a writable array")
    if not (out.flags.c_contiguous and out.flags.aligned):
        raise InputError("out must be C-contiguous and aligned: make it with np.empty")
    return out


def generator(seed: int | np.random.Generator | None) -> np.random.Generator:
    """Return the random generator that a ``seed=`` argument stands for."""
    if seed is None or isinstance(seed, np.random.Generator):
        return np.random.default_rng(seed)
    return np.random.default_rng(integer(seed, "seed", 0))
