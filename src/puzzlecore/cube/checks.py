"""Decide whether turning can reach a cube, from the rules alone."""

import numpy as np
from numpy.typing import ArrayLike

from puzzlecore._core.threads import thread_count
from puzzlecore.cube import _facelets
from puzzlecore.cube._geometry import FACES
from puzzlecore.cube._stickers import checked_stickers
from puzzlecore.cube._verifier.hints import hint_for
from puzzlecore.cube._verifier.rules import broken_rule
from puzzlecore.cube.state import Cube
from puzzlecore.errors import InputError
from puzzlecore.verdict import Verdict

__all__ = ["verify"]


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
        If the cube cannot be solved, the rule that it breaks. There is a hint if the letters
        would make a valid cube with other `faces` or another `scheme`.

    Examples
    --------
    >>> bool(verify(Cube(4).apply("Rw U x").facelets()))
    True
    >>> print(verify("W" * 54))
    invalid: wrong colour count: 54 stickers are white (U), not 9
    """
    workers = thread_count(threads)
    if isinstance(facelets, str):
        read = _facelets.parse(facelets, faces, scheme)
        reason = broken_rule(np.ascontiguousarray(read.stickers), read.letters, workers)
        hint = reason and (hint_for(read, faces) or _facelets.hint_if_moves(facelets))
        return Verdict(not reason, reason, hint=hint)
    if faces != FACES or scheme is not None:
        raise InputError("faces and scheme say how to read letters, and these are stickers")
    stickers = np.ascontiguousarray(checked_stickers(facelets, "stickers"))
    reason = broken_rule(stickers, FACES, workers)
    return Verdict(not reason, reason)
