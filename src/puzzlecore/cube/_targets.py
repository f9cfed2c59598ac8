"""What a goal asks of a cube: for each sticker, the colours that it may show."""

from typing import NamedTuple

import numpy as np

from puzzlecore._core.arguments import Array
from puzzlecore.cube import _piece_names, _pieces
from puzzlecore.cube._geometry import ROTATIONS, B, D, F, L, R, U
from puzzlecore.cube._stickers import order_for

ANY_COLOUR = 0b111111
HOLDS = np.array(sorted(ROTATIONS), np.uint8)  # as recolourings; the first changes nothing

_CROSS = "DF DR DB DL"
_F2L = f"{_CROSS} FR FL BR BL DFR DFL DBR DBL"
# The pieces that each step puts home. Some steps also orient others: see `of_step`.
STEPS = {
    "cross": _CROSS,
    "xcross": f"{_CROSS} FR DFR",
    "eo": "",
    "eocross": _CROSS,
    "first-block": "DL FL BL DFL DBL",
    "f2l": _F2L,
    "oll": _F2L,
    "dr": "",
}


class Target(NamedTuple):
    allowed: Array  # uint8: for each sticker, a bit for each colour
    any_hold: bool  # whether the colours may be renamed, as by holding a solved cube another way

    @property
    def n(self) -> int:
        return order_for(len(self.allowed))

    @property
    def holds(self) -> Array:
        return HOLDS if self.any_hold else HOLDS[:1]

    @property
    def pattern(self) -> Array | None:
        """The colours of the only state that will do, if there is just one."""
        if self.any_hold or (self.allowed & self.allowed - 1).any():
            return None
        return np.log2(self.allowed).astype(np.uint8)

    def is_met(self, rows: Array) -> Array:
        """Say for each row of colours whether it is as the target asks."""
        fits = self.allowed >> self.holds[:, rows] & 1
        return np.asarray(fits.all(axis=-1).any(axis=0))


def solved(n: int) -> Target:
    return Target(np.repeat(1 << np.arange(6, dtype=np.uint8), n * n), any_hold=True)


def of_pieces(names: list[str], n: int) -> Target:
    """Ask for pieces at home. The fixed centres, if there are any, say where that is."""
    shown = np.zeros(6 * n * n, bool)
    shown[_piece_names.places_of(names, n)] = True
    if n % 2:
        shown[_pieces.fixed_centres(n)] = True
    return masked(solved(n).allowed, shown)


def masked(allowed: Array, shown: Array) -> Target:
    n = order_for(len(shown))
    any_hold = shown[_pieces.fixed_centres(n)].all() if n % 2 else shown.all()
    return Target(np.where(shown, allowed, ANY_COLOUR).astype(np.uint8), bool(any_hold))


def of_step(name: str) -> Target:
    target = of_pieces(STEPS[name].split(), 3)
    allowed, edges = target.allowed, _pieces.edges(3)
    if name in ("eo", "eocross"):
        allowed[edges] &= np.array([_any_of(U, D, F, B), _any_of(F, B, R, L)], np.uint8)
    elif name == "oll":
        allowed.reshape(6, 9)[U] = _any_of(U)
    elif name == "dr":
        allowed.reshape(6, 9)[[U, D]] &= _any_of(U, D)
        allowed[edges[8:, 0]] = _any_of(F, B)  # the E slice
    return target


def _any_of(*colours: int) -> int:
    return sum(1 << colour for colour in colours)
