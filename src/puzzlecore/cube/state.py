"""One cube of any order."""

from typing import Any

import numpy as np

from puzzlecore._core.arguments import Array, integer
from puzzlecore._core.memory import allocate
from puzzlecore.cube import _stickers
from puzzlecore.cube._engine.faces import Faces
from puzzlecore.cube._engine.steps import Step, plan
from puzzlecore.cube._engine.strips import write_face
from puzzlecore.cube.notation import Algorithm, Lowercase, as_algorithm
from puzzlecore.cube.picture import Picture, View, net_text
from puzzlecore.errors import InputError

__all__ = ["Cube"]

# Each surface of the surface model as (face, quarter turns anticlockwise from the usual net).
_SURFACES = [(0, 3), (3, 1), (4, 2), (1, 0), (2, 0), (5, 0)]


class Cube:
    """A solved cube of order `n`. A turn of one layer takes time in proportion to `n`.

    >>> cube = Cube(3).apply("R U R' U'")
    >>> cube.facelets()
    'UULUUFUUFRRUBRRURRFFDFFUFFFDDRDDDDDDBLLLLLLLLBRRBBBBBB'
    >>> cube.apply("(R U R' U')5").is_solved()
    True
    """

    def __init__(self, n: int) -> None:
        self._allocate(integer(n, "n", 1, _stickers.MAX_ORDER))
        self._faces.memory.reshape(6, -1)[:] = np.arange(6, dtype=np.uint8)[:, None]

    @classmethod
    def from_stickers(cls, stickers: Any) -> "Cube":
        """Make a cube from colours 0..5 in the order of `stickers`. It need not be reachable."""
        faces = _stickers.checked_stickers(stickers, "stickers")
        cube = cls.__new__(cls)
        cube._allocate(faces.shape[1])
        for face in range(6):
            write_face(*cube._faces, face, faces[face])
        return cube

    @classmethod
    def from_facelets(cls, text: str) -> "Cube":
        """Make a cube from the letters URFDLB or WRGYOB. `verify` says whether it is reachable."""
        return cls.from_stickers(_stickers.parse_facelets(text))

    @classmethod
    def from_surfaces(cls, surfaces: Any) -> "Cube":
        """Make a cube from a (6, N, N) array in the surface model of `cube.reference`."""
        if np.ndim(surfaces) != 3:
            raise InputError(f"surfaces must have shape (6, N, N), not {np.shape(surfaces)}")
        given = _stickers.checked_stickers(surfaces, "surfaces")
        face_of = np.array([face for face, _ in _SURFACES], np.uint8)
        faces = np.empty_like(given)
        for surface, (face, quarters) in zip(given, _SURFACES, strict=True):
            faces[face] = np.rot90(face_of[surface], -quarters)
        return cls.from_stickers(faces)

    @property
    def n(self) -> int:
        return self._n

    @property
    def stickers(self) -> Array:
        """A copy of the colours, 0..5: faces U R F D L B, each row by row as in the usual net."""
        self._settle()
        what = f"a copy of the stickers of a cube of order {self._n}"
        stickers = allocate((6 * self._n**2,), np.dtype(np.uint8), what, "use a smaller cube")
        return self._faces.read(stickers)

    def facelets(self) -> str:
        """Return the stickers as the letters URFDLB, which Kociemba-style solvers read."""
        return _stickers.spell_facelets(self.stickers)

    def surfaces(self) -> Array:
        """Return the (6, N, N) array of the surface model of `cube.reference`."""
        surface_of = np.argsort([face for face, _ in _SURFACES]).astype(np.uint8)
        faces = self.stickers.reshape(6, self._n, self._n)
        return np.stack([np.rot90(surface_of[faces[face]], turns) for face, turns in _SURFACES])

    def is_solved(self) -> bool:
        """Whether the cube is the solved one, held in any way."""
        self._settle()
        return tuple(map(self._faces.colour_of, range(6))) in _stickers.rotations()

    def apply(self, moves: str | Algorithm, *, lowercase: Lowercase = "wide") -> "Cube":
        """Turn the cube in place and return it. After an error or Ctrl-C it is unchanged."""
        algorithm = as_algorithm(moves, lowercase)
        steps = plan(algorithm._nodes, algorithm._turns_for(self._n), self._n)
        self._settle()
        for step in steps:
            self._undo.append(step)
            step.perform(self._faces)
        self._undo.clear()
        return self

    def picture(self, view: View = "net", *, cell: int | None = None) -> Picture:
        """Draw the unfolded ``"net"`` or a ``"3d"`` view, with stickers `cell` pixels a side."""
        return Picture(self.stickers.reshape(6, self._n, self._n), view, cell)

    def copy(self) -> "Cube":
        self._settle()
        twin = type(self).__new__(type(self))
        twin._allocate(self._n)
        twin._faces.memory[:], twin._faces.views[:] = self._faces.memory, self._faces.views
        return twin

    __copy__ = copy

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self).from_stickers, (self.stickers,)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Cube):
            return NotImplemented
        return self._n == other._n and np.array_equal(self.stickers, other.stickers)

    def __str__(self) -> str:
        return net_text(self.stickers.reshape(6, self._n, self._n), colour=False)

    def __repr__(self) -> str:
        if self._n <= 4:
            return f"Cube.from_facelets({self.facelets()!r})"
        return f"<Cube of order {self._n}>"

    def _repr_png_(self) -> bytes | None:
        return self.picture().png() if self._n <= 256 else None

    def _allocate(self, n: int) -> None:
        self._n, self._faces = n, Faces.empty(n)
        self._undo: list[Step] = []

    def _settle(self) -> None:
        """Take back an interrupted `apply`. It waits until now so that Ctrl-C is prompt."""
        while self._undo:
            self._undo[-1].revert(self._faces)
            self._undo.pop()
