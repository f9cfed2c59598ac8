"""Facelets that are typed face by face, each after its name: ``U: WWR...`` or ``front = ...``."""

import re

from puzzlecore._core.words import quoted
from puzzlecore.cube._geometry import FACES, D, U
from puzzlecore.cube._wording import FACE_NAMES
from puzzlecore.errors import InputError

_LABEL = re.compile(r"""\b(\w+)(?: face)?["']? *[:=]""", re.IGNORECASE)
_FACE_OF = {name: face for names in (FACES.lower(), FACE_NAMES) for face, name in enumerate(names)}
_FACE_OF |= {"up": U, "down": D}


def split(text: str) -> list[str]:
    """Return the text before the first label, and then that of each of FACES if there are any."""
    if ":" not in text and "=" not in text:  # much quicker than the pattern, on a large cube
        return [text]
    before, *rest = _LABEL.split(text)
    parts: dict[int, str] = {}
    for label, part in zip(rest[::2], rest[1::2], strict=True):
        face = _FACE_OF.get(label.lower())
        if face is None:
            raise InputError(
                f"the label {quoted(label)} names no face: use {' '.join(FACES)}, or "
                + ", ".join(FACE_NAMES)
            )
        if face in parts:
            raise InputError(f"the {FACE_NAMES[face]} face ({FACES[face]}) is given twice")
        parts[face] = part
    if parts and (missing := [FACES[face] for face in range(6) if face not in parts]):
        raise InputError(f"label all six faces or none: there is no {' or '.join(missing)}")
    return [before, *(parts[face] for face in sorted(parts))]
