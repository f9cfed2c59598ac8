"""The rules that turns cannot break. docs/algorithms-cube.md lists them."""

from collections.abc import Sequence
from contextlib import closing
from functools import partial

import numpy as np

from puzzlecore._core.arguments import Array
from puzzlecore._core.threads import map_ordered
from puzzlecore.cube import _pieces
from puzzlecore.cube._facelets import WESTERN
from puzzlecore.cube._geometry import FACES, ROTATIONS, across, face_of
from puzzlecore.cube._verifier import orbits
from puzzlecore.cube._wording import colour_names, spot

_COUNTED_STICKERS = 1 << 18  # at a time: they stay in cache for all six colours
_THREADED_FROM = 512  # below this order, starting threads takes longer than the whole check


class _BrokenRuleError(Exception):
    pass


def broken_rule(faces: Array, scheme: str, threads: int) -> str:
    """Return the first rule that C-contiguous (6, N, N) colours break, or "" if there is none."""
    cube = _Cube(faces, scheme)
    try:
        cube.check_large_pieces()
        cube.check_wings()
        cube.check_centres(threads)
    except _BrokenRuleError as broken:
        # Real pieces have the right colours between them, so only a bad cube needs counting.
        return cube.wrong_count() or str(broken)
    return ""


class _Cube:
    def __init__(self, faces: Array, scheme: str) -> None:
        self._faces, self._stickers, self._n = faces, faces.reshape(-1), faces.shape[1]
        self._names = colour_names(WESTERN if scheme == FACES else scheme)

    def wrong_count(self) -> str:
        counts = np.zeros(6, np.int64)
        for start in range(0, len(self._stickers), _COUNTED_STICKERS):
            counts += orbits.count_colours(self._stickers[start : start + _COUNTED_STICKERS])
        for count, name, face in zip(counts.tolist(), self._names, FACES, strict=True):
            if count != self._n**2:
                stickers = "1 sticker is" if count == 1 else f"{count} stickers are"
                return f"wrong colour count: {stickers} {name} ({face}), not {self._n**2}"
        return ""

    def check_large_pieces(self) -> None:
        """Check what a cube of order 3 or less has too: fixed centres, corners and middle edges."""
        n = self._n
        centres = self._stickers[_pieces.fixed_centres(n)].tolist()
        if n % 2 and tuple(centres) not in ROTATIONS:
            raise _BrokenRuleError(
                f"wrong centres: no way of holding the cube puts {self._spelt(centres)} "
                "on U R F D L B"
            )
        if n == 1:
            return

        corner_homes, twists = self._identify("corner", _pieces.corners(n))
        if twist := sum(twists) % 3:
            way = "clockwise" if twist == 1 else "anticlockwise"
            raise _BrokenRuleError(
                f"twisted corner: the corners' twists add up to a third of a turn {way}"
            )
        if n % 2 == 0:
            return

        edge_homes, flips = self._identify("edge", _pieces.edges(n))
        if sum(flips) % 2:
            raise _BrokenRuleError(
                "flipped edge: an odd number of the twelve middle edges are flipped"
            )
        if sum(map(_pieces.is_odd, (corner_homes, edge_homes, centres))) % 2:
            raise _BrokenRuleError("parity: two pieces are swapped, and turns cannot swap only two")

    def check_wings(self) -> None:
        if self._n < 4:
            return
        colours = np.ascontiguousarray(self._stickers[_pieces.wings(self._n)])
        if bad := orbits.first_bad_wing(colours):
            orbit, frame = bad
            edge = FACES[face_of(frame)] + FACES[face_of(across(frame))]
            raise _BrokenRuleError(
                f"flipped or wrong wing: the piece {orbit + 1} from the corner on edge {edge} "
                "is no real wing, or shows the same as another"
            )

    def check_centres(self, threads: int) -> None:
        tops = range(1, self._n // 2, orbits.BAND_ROWS)
        check_band = partial(orbits.first_bad_centre, self._faces)
        threads = threads if self._n >= _THREADED_FROM else 1
        with closing(map_ordered(check_band, tops, threads)) as results:
            for row, col in filter(None, results):
                raise _BrokenRuleError(
                    f"wrong centres: the 24 places that {spot(row * self._n + col, self._n)} of a "
                    "face can reach do not hold four of each colour"
                )

    def _identify(self, kind: str, places: Array) -> tuple[list[int], list[int]]:
        """Return where each corner or edge belongs, and how far it is twisted or flipped."""
        known = _pieces.identities(kind)
        homes: list[int] = []
        orientations: list[int] = []
        for faces, shown in zip(_pieces.homes(kind), self._stickers[places].tolist(), strict=True):
            colours = tuple(shown)
            name = f"the {kind} at {''.join(FACES[face] for face in faces)}"
            if colours not in known:
                problem = "a mirror image" if colours[::-1] in known else "which no piece is"
                raise _BrokenRuleError(
                    f"impossible {kind}: {name} is {self._spelt(colours)}, {problem}"
                )
            home, orientation = known[colours]
            if home in homes:
                raise _BrokenRuleError(
                    f"repeated {kind}: {name} is a second {self._spelt(colours)}"
                )
            homes.append(home)
            orientations.append(orientation)
        return homes, orientations

    def _spelt(self, colours: Sequence[int]) -> str:
        return "-".join(self._names[colour] for colour in colours)
