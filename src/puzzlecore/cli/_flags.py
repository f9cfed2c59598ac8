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
    "each": "--each",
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
    "sweeps": "--shuffle",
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


def blaming_flag(message: str, options: list[str]) -> str:
    """Name the flag in a message about an argument's range, if it is among the `options` given.

    >>> blaming_flag("max_side must be at least 1, not 0", ["tile", "8", "--max-side=0"])
    '--max-side must be at least 1, not 0'
    """
    name, verb, rest = message.partition(" must be at ")
    flag = _FLAGS.get(name, "--" + name.replace("_", "-"))
    is_given = any(option.partition("=")[0] == flag for option in options)
    return flag + verb + rest if is_given else message


def _as_flag(match: re.Match[str]) -> str:
    name, equals, value = match[1].partition("=")
    if match[1] in _PHRASES:
        return _PHRASES[match[1]]
    if not equals or name not in _FLAGS:
        return match[0]
    value = re.sub(r"^\((\d+), (\d+)\)$", r"\1-\2", value)
    value = re.sub(r"^'([\w.]+)'$", r"\1", value)
    return _FLAGS[name] if value in ("", "True") else f"{_FLAGS[name]} {value}"
