"""When two labels of different types are the same label."""

from typing import Any

import numpy as np

from puzzlecore._io.decoding import whole_number


def plain_label(value: Any, text_may_be_a_number: bool = True) -> Any:
    """Return a whole number, however it is given, as an int, and bytes as text.

    >>> [plain_label(value) for value in (True, 7.0, "07", b"7", b"A", 7.5)]
    [1, 7, 7, 7, 'A', 7.5]
    """
    if isinstance(value, np.generic):
        value = value.item()
    if isinstance(value, bytes):
        value = value.decode("latin-1")
    if isinstance(value, str):
        number = whole_number(value) if text_may_be_a_number else None
        return value if number is None else number
    if isinstance(value, int) or (isinstance(value, float) and value.is_integer()):
        return int(value)
    return value
