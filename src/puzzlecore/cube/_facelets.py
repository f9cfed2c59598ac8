"""A cube as text: a letter for each sticker, in one line or laid out as a net."""

import re
from typing import NamedTuple

import numpy as np

from puzzlecore._core.arguments import Array
from puzzlecore._core.words import quoted
from puzzlecore._draw.colours import Colour, painted
from puzzlecore.cube import _face_labels
from puzzlecore.cube._geometry import FACES, NET
from puzzlecore.cube._stickers import order_for
from puzzlecore.cube._wording import FACE_NAMES, numbered
from puzzlecore.errors import InputError

# A colour scheme is the letters of the colours on U R F D L B.
WESTERN = "WRGYOB"
SCHEMES = {"western": WESTERN, "japanese": "WRGBOY"}

# What programs print between stickers: spaces, brackets, quotes, commas and ruled lines.
_LAYOUT = bytes(code for code in range(128) if chr(code).isspace()) + b"[](){}'\",;|/+-"
_WIDE_LAYOUT = re.compile(r"[^\S\n]|[\ufeff\u200b\u2500-\u257f]")

_MOVE = re.compile(r"\d*[URFDLBMESurfdlbxyz]w?\d*['’]?|\d+")  # or a count of repeats
_FEWEST_STICKERS = 24  # of a cube that is worth typing in
_GLANCE = 100  # characters, which are enough to tell moves from facelets


class Facelets(NamedTuple):
    """What was read from text, and how."""

    stickers: Array  # (6, N, N), in the order of FACES
    letters: str  # for the colours 0 to 5: FACES, or a colour scheme
    names_faces: bool  # whether the text shows which face is which, as a net or by labels


def parse(text: str, faces: str, scheme: str | None) -> Facelets:
    """Read face or colour letters, in either case, spaced anyhow, labelled or as a net."""
    if not isinstance(text, str):
        raise TypeError(f"facelets must be text, not {type(text).__name__}")
    order = _checked_faces(faces)
    if "'" in text[:_GLANCE] and (hint := hint_if_moves(text)):  # a prime would pass for a quote
        raise InputError(f"a facelet has no prime; {hint}")
    try:
        return _parse(text, order, scheme)
    except InputError as error:
        if scheme is None and (hint := hint_if_moves(text)):
            raise InputError(f"{error}; {hint}") from None
        raise


def hint_if_moves(text: str) -> str:
    """Say what to do with text that is no cube, if it seems to be a scramble."""
    words = re.sub(r"[()\[\],:]", " ", text[:_GLANCE]).split()
    moves = _MOVE.findall(" ".join(words))
    if all(map(str.isdigit, moves)) or "".join(moves) != "".join(words):
        return ""
    # Any one of these signs may be seen in mistyped facelets, but hardly two.
    has_amounts = any(not move.isalpha() for move in moves)
    are_few, stand_apart = len(moves) < _FEWEST_STICKERS, len(moves) == len(words)
    if sum((has_amounts, are_few, stand_apart)) < 2:
        return ""
    return "these look like moves, which go to `Cube(n).apply(moves)`"


def _parse(text: str, order: str, scheme: str | None) -> Facelets:
    if not text.isascii():
        text = _WIDE_LAYOUT.sub("", text)
    before, *labelled = _face_labels.split(text)
    if labelled:
        if _without_layout(before):
            raise InputError(f"{quoted(before.strip())} comes before the label of any face")
        if uneven := _uneven_face(labelled, FACES):
            raise InputError(f"the faces differ in size: {uneven}")
        text = "".join(labelled)
    spelt = _without_layout(text).upper()
    letters = _letters_used(spelt) if scheme is None else checked_scheme(scheme)
    strangers = spelt.translate(None, letters.encode())
    try:
        n = order_for(len(spelt))
    except InputError as error:
        if strangers:  # the better thing to report
            index = spelt.index(strangers[:1])
            raise _no_facelet(f"{index + 1}", _letter(text, index), scheme and letters) from None
        uneven = _uneven_face(text.split(), order) or _uneven_face(text.splitlines(), order)
        raise InputError(f"{error}; {uneven}" if uneven else str(error)) from None

    is_net = not labelled and _is_net(text, n)
    if order != FACES and (is_net or labelled):
        what = "a net shows" if is_net else "the labels show"
        raise InputError(f"{what} where each face is: leave out `faces=`")

    def arranged(listed: Array) -> Array:
        return _from_net(listed, n) if is_net else reordered(listed.reshape(6, n, n), order)

    if strangers:
        place = int(arranged(np.frombuffer(spelt, np.uint8) == strangers[0]).argmax())
        letter = _letter(text, spelt.index(strangers[:1]))
        raise _no_facelet(numbered(place, n), letter, scheme and letters)
    colours = spelt.translate(bytes.maketrans(letters.encode(), bytes(range(6))))
    return Facelets(arranged(np.frombuffer(colours, np.uint8)), letters, is_net or bool(labelled))


def reordered(listed: Array, order: str) -> Array:
    """Take six faces that are listed in `order`, and return them in the order of FACES."""
    return listed if order == FACES else listed[[order.index(face) for face in FACES]]


def spell(stickers: Array, letters: str = FACES) -> str:
    return stickers.tobytes().translate(bytes.maketrans(bytes(range(6)), letters.encode())).decode()


def relabelled_by_centres(faces: Array) -> Array:
    """Give each of (6, N, N) stickers the number of the face whose fixed centre has its colour."""
    n = faces.shape[1]
    if n % 2 == 0:
        raise InputError(f"a cube of order {n} has no fixed centres: leave out `by_centres=`")
    centres = faces[:, n // 2, n // 2]
    if len(set(centres.tolist())) < 6:
        raise InputError(f"the centres must have six different colours, not {spell(centres)}")
    return np.argsort(centres).astype(np.uint8)[faces]


def net(faces: Array, palette: list[Colour] | None) -> str:
    """Lay out (6, N, N) stickers as the usual net, in colour if there is a `palette`."""
    if palette is None:
        marks, between_stickers, between_faces, sticker_width = list(FACES), " ", "  ", 2
    else:
        marks = [painted(f" {face} ", colour) for face, colour in zip(FACES, palette, strict=True)]
        between_stickers, between_faces, sticker_width = "", " ", 3
    lines = []
    for column, band in NET:
        indent = " " * column * (faces.shape[1] * sticker_width + 1)
        for row in faces[list(band)].swapaxes(0, 1).tolist():
            parts = (between_stickers.join(map(marks.__getitem__, part)) for part in row)
            lines.append(indent + between_faces.join(parts))
    return "\n".join(lines)


def _checked_faces(faces: str) -> str:
    if not isinstance(faces, str):
        raise TypeError(f"faces must be text such as 'ULFRBD', not {type(faces).__name__}")
    if sorted(faces.upper()) != sorted(FACES):
        raise InputError(f"faces must be the six letters {FACES} in some order, not {faces!r}")
    return faces.upper()


def checked_scheme(scheme: str) -> str:
    if not isinstance(scheme, str):
        raise TypeError(f"scheme must be text such as {WESTERN!r}, not {type(scheme).__name__}")
    letters = SCHEMES.get(scheme.lower(), scheme.upper())
    if not (len(letters) == len(set(letters)) == 6 and letters.isascii() and letters.isalnum()):
        raise InputError(
            f"scheme must be {' or '.join(SCHEMES)}, or six different letters or digits for the "
            f"colours of U R F D L B, such as {WESTERN}, not {scheme!r}"
        )
    return letters


def _without_layout(text: str) -> bytes:
    return text.encode("ascii", "replace").translate(None, _LAYOUT)


def _letters_used(spelt: bytes) -> str:
    """Tell face letters from colour letters, by those that are not both, as R and B are."""
    of_faces, of_colours = b"UFDL", b"WGYO"
    if not any(letter in spelt for letter in of_colours):  # far quicker than counting
        return FACES
    if not any(letter in spelt for letter in of_faces):
        return WESTERN
    mostly_faces = sum(map(spelt.count, of_faces)) > sum(map(spelt.count, of_colours))
    return FACES if mostly_faces else WESTERN  # so that the strays get the blame


def _letter(text: str, index: int) -> str:
    return text.translate(dict.fromkeys(_LAYOUT))[index]


def _no_facelet(which: str, letter: str, scheme: str | None) -> InputError:
    if scheme:
        advice = f", which is not in the scheme {scheme}"
    elif letter.upper() in FACES + WESTERN:
        advice = (
            f": do not mix the face letters {FACES} with the colour letters {WESTERN}, and put a "
            "colon after a face's label"
        )
    elif letter.isdigit():
        advice = (
            f": write colours as {WESTERN}, or list the digits for the colours of U R F D L B, "
            "as in `scheme='123456'`"
        )
    else:
        advice = (
            f": write faces as {FACES} or colours as {WESTERN}, or name other colours with "
            "`scheme=`"
        )
    return InputError(f"facelet {which} is {letter!r}{advice}")


def _uneven_face(parts: list[str], order: str) -> str:
    """If the parts of a text are six faces, name one that has not as many letters as most."""
    sizes = [len(_without_layout(part)) for part in parts]
    if len(sizes) != 6 or len(set(sizes)) == 1:
        return ""
    usual = max(sizes, key=sizes.count)
    face, size = next(pair for pair in zip(order, sizes, strict=True) if pair[1] != usual)
    return f"the {FACE_NAMES[FACES.index(face)]} face has {size}, not {usual}"


def _is_net(text: str, n: int) -> bool:
    """Whether the letters are laid out as a cross, which is how a cube prints."""
    if text.count("\n") < 3 * n - 1:
        return False
    widths = filter(None, (len(_without_layout(line)) for line in text.split("\n")))
    return list(widths) == [len(band) * n for _, band in NET for _ in range(n)]


def _from_net(stickers: Array, n: int) -> Array:
    faces = np.empty((6, n, n), np.uint8)
    for _, band in NET:
        lines, stickers = np.split(stickers, [len(band) * n * n])
        faces[list(band)] = lines.reshape(n, len(band), n).swapaxes(0, 1)
    return faces
