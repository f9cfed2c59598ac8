"""Turn the arguments that the library's messages name into the command's flags.

The library puts an argument in backticks: "replace it with `overwrite=True`".
"""

import re

_FLAGS = {
    "alphabet": "-a",
    "block": "--block",
    "by_centres": "--by-centres",
    "by_level": "--by-level",
    "cell": "--cell",
    "colour_by": "--colour-by",
    "effort": "--effort",
    "faces": "--faces",
    "flat": "--flat",
    "fold": "--fold",
    "hole_label": "--hole-label",
    "inside": "--inside",
    "linear": "--linear",
    "lines": "--lines",
    "max_side": "--max-side",
    "memory": "--memory",
    "n": "-n",
    "overwrite": "--force",
    "palette": "--palette",
    "partial": "--partial",
    "region": "--region",
    "repeats": "--repeats",
    "scheme": "--scheme",
    "size": "--size",
    "strict": "--strict",
    "window": "--window",
}
# What the command says in another way than by a flag with the same value.
_PHRASES = {
    "alphabet=1": "-k 1",
    "alphabet=[...]": "--words",
    "Cube(n).apply(moves)": "cube solve --scramble",
    "lines=(a, b)": "--lines A-B",
    "Region.from_cells": "Python's Region.from_cells",
    "stutter=False": "--no-stutter",
    "tile(seed=...)": "tile --seed",
    "verify_codes": "--codes",
}


def with_flags(message: str) -> str:
    """Rewrite a message for the command line. Any other backticks are left as they are.

    >>> with_flags("give `overwrite=True`, `lines=(7, 10)`, `faces='ULFRBD'` or `size=`, not `x=1`")
    'give --force, --lines 7-10, --faces ULFRBD or --size, not `x=1`'
    """
    return re.sub(r"`([^`\n]+)`", _as_flag, message)


def _as_flag(match: re.Match[str]) -> str:
    name, equals, value = match[1].partition("=")
    if match[1] in _PHRASES:
        return _PHRASES[match[1]]
    if not equals or name not in _FLAGS:
        return match[0]
    value = re.sub(r"^\((\d+), (\d+)\)$", r"\1-\2", value)
    value = re.sub(r"^'([\w.]+)'$", r"\1", value)
    return _FLAGS[name] if value in ("", "True") else f"{_FLAGS[name]} {value}"
