"""Decide from the rules alone whether turning can reach a cube, and find the slip if not."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from puzzlecore._core.threads import thread_count
from puzzlecore.cube import _facelets
from puzzlecore.cube._geometry import FACES
from puzzlecore.cube._stickers import checked_stickers
from puzzlecore.cube._verifier import hints
from puzzlecore.cube._verifier.rules import broken_rule
from puzzlecore.cube.state import Cube
from puzzlecore.errors import InputError, TooLargeError
from puzzlecore.verdict import Verdict

__all__ = ["Repair", "diagnose", "verify"]


class Repair(NamedTuple):
    """A slip that may have been made, and the cube without it.

    Attributes
    ----------
    description : str
        What went wrong, in words for the person who holds the cube.
    facelets : str
        A cube that can be solved, in the letters and the order of faces that were given.
    """

    description: str
    facelets: str


def verify(
    facelets: str | Cube | ArrayLike,
    *,
    faces: str = FACES,
    scheme: str | None = None,
    threads: int | None = None,
) -> Verdict:
    """Say whether a cube, held in any way, can be solved.

    Parameters
    ----------
    facelets : str, Cube or array_like
        Letters as for `Cube.from_facelets`, a cube, or its stickers.
    faces, scheme : str, optional
        How to read letters: see `Cube.from_facelets`.
    threads : int, optional
        By default, as many as the process has cores.

    Returns
    -------
    Verdict
        If the cube cannot be solved, the rule that it breaks. The hint has the likeliest slip
        that `diagnose` finds, and any other `faces` or `scheme` that would make the letters valid.

    Examples
    --------
    >>> bool(verify(Cube(4).apply("Rw U x").facelets()))
    True
    >>> print(verify("W" * 54))
    invalid: wrong colour count: 54 stickers are white (U), not 9
    """
    workers, read = thread_count(threads), _read(facelets, faces, scheme)
    if not (reason := broken_rule(read.stickers, read.letters, workers)):
        return Verdict(True)
    from puzzlecore.cube._verifier import slips  # which a valid cube need not wait for

    advice = [slips.hint_for(read.stickers, read.letters)]
    if isinstance(facelets, str):
        advice.append(hints.hint_for(read, faces) or _facelets.hint_if_moves(facelets))
    return Verdict(False, reason, hint="; or ".join(filter(None, advice)))


def diagnose(
    facelets: str | Cube | ArrayLike, *, faces: str = FACES, scheme: str | None = None
) -> list[Repair]:
    """Find the slips that would explain why a cube, of order 20 at most, cannot be solved.

    It looks for a wrong sticker, two swapped stickers, a mirrored face, one or two faces read
    sideways or upside down, two exchanged faces, and pieces that were twisted, flipped or
    exchanged on the cube itself.

    Parameters
    ----------
    facelets, faces, scheme
        As for `verify`.

    Returns
    -------
    list of Repair
        The likeliest first. It is empty if the cube is valid, or if no one slip explains it.

    Examples
    --------
    >>> [repair] = diagnose("WWWW RRRR GYGG YYYY OOOO BBBB")
    >>> repair.description
    'on the front face, the top right sticker is probably green, not yellow (sticker 10)'
    >>> repair.facelets
    'WWWWRRRRGGGGYYYYOOOOBBBB'
    """
    from puzzlecore.cube._verifier import slips

    stickers, letters, _ = _read(facelets, faces, scheme)
    if (n := stickers.shape[1]) > slips.MAX_ORDER:
        raise TooLargeError(f"slips can be found up to order {slips.MAX_ORDER}, not {n}")
    if not broken_rule(stickers, letters, threads=1):
        return []
    listed = [FACES.index(face) for face in faces.upper()]
    return [
        Repair(slip.description, _facelets.spell(slip.repaired.reshape(6, -1)[listed], letters))
        for slip in slips.find(stickers, letters)
    ]


def _read(facelets: str | Cube | ArrayLike, faces: str, scheme: str | None) -> _facelets.Facelets:
    if isinstance(facelets, str):
        read = _facelets.parse(facelets, faces, scheme)
    elif faces != FACES or scheme is not None:
        raise InputError("faces and scheme say how to read letters, and these are stickers")
    else:
        read = _facelets.Facelets(checked_stickers(facelets, "stickers"), FACES, names_faces=True)
    return read._replace(stickers=np.ascontiguousarray(read.stickers))
