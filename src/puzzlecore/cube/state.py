"""One cube of any order."""

from collections.abc import Iterable
from typing import Any, Literal, Self

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from puzzlecore._core.arguments import Array, first_outside, integer, integer_array
from puzzlecore._core.memory import allocate, require_memory
from puzzlecore._core.words import counted
from puzzlecore.cube import _facelets, _stickers
from puzzlecore.cube._engine.single.faces import Faces
from puzzlecore.cube._engine.single.locks import fork_safe_lock, give_way_to_forks
from puzzlecore.cube._engine.single.steps import Step, plan
from puzzlecore.cube._geometry import FACES, ROTATIONS, B, D, F, L, R, U
from puzzlecore.cube._pictures.palettes import palette
from puzzlecore.cube.notation import Algorithm, script_of
from puzzlecore.cube.picture import Picture
from puzzlecore.errors import InputError

__all__ = ["Cube"]

# Each surface of the surface model as (face, quarter turns anticlockwise from the usual net).
_SURFACES = [(U, 3), (D, 1), (L, 2), (R, 0), (F, 0), (B, 0)]
_LARGEST_IN_REPR = 4
_LARGEST_IN_NOTEBOOKS = 256
_BYTES_PER_SOLUTION = 1024  # as an Algorithm, with the arrays that it is made from


class Cube:
    """A cube of any order, at first solved.

    A turn of one layer takes time in proportion to `n`. Threads may share a cube: each call
    waits for a running `apply`, and so does a fork. NumPy sees a cube as its `stickers`, so
    whatever takes stickers takes a cube, and a list of cubes is a batch.

    Parameters
    ----------
    n : int
        The order: how many layers there are along each axis.

    Examples
    --------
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
    def from_stickers(cls, stickers: ArrayLike) -> Self:
        """Make a cube from numbers. It need not be reachable: `verify` says whether it is.

        Parameters
        ----------
        stickers : array_like
            Colours from 0 to 5, in the order of `Cube.stickers`: flat, or of shape (6, N, N).

        Returns
        -------
        Cube
        """
        faces = _stickers.checked_stickers(stickers, "stickers")
        cube = cls.__new__(cls)
        cube._allocate(faces.shape[1])
        cube._faces.write(faces)
        return cube

    @classmethod
    def from_facelets(cls, text: str, *, faces: str = FACES, scheme: str | None = None) -> Self:
        """Make a cube from letters. It need not be reachable: `verify` says whether it is.

        Parameters
        ----------
        text : str
            A letter for each sticker, in either case, spaced anyhow or laid out as a net. Faces
            that are labelled, as in ``U: WWRGYOBBB``, may come in any order.
        faces : str
            The order in which the text lists the faces. Each face is read as it lies in the net.
        scheme : str, optional
            The letters of the colours of U R F D L B, or "western" or "japanese". By default the
            letters are either those of the faces, or WRGYOB.

        Returns
        -------
        Cube

        Examples
        --------
        >>> Cube.from_facelets("WOGRBY", faces="ULFRBD").facelets()
        'URFDLB'
        """
        return cls.from_stickers(_facelets.parse(text, faces, scheme).stickers)

    @classmethod
    def from_surfaces(cls, surfaces: ArrayLike) -> Self:
        """Make a cube from the surface model of `cube.reference`.

        Parameters
        ----------
        surfaces : array_like
            Of shape (6, N, N), as `reference.Cube.colour_indices` returns it.

        Returns
        -------
        Cube
        """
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
        """The order of the cube."""
        return self._n

    @property
    def stickers(self) -> NDArray[np.uint8]:
        """A copy of the colours, 0..5: faces U R F D L B, each row by row as in the usual net."""
        what = f"a copy of the stickers of a cube of order {self._n}"
        stickers = allocate((6 * self._n**2,), np.dtype(np.uint8), what, "use a smaller cube")
        with self._lock:
            return self._settled_faces().read(stickers)

    def facelets(self, *, by_centres: bool = False) -> str:
        """Write the stickers as letters, in the form that Kociemba-style solvers read.

        Parameters
        ----------
        by_centres : bool
            Whether to name each colour after the face on which its fixed centre is now. Other
            solvers need that once slices, wide turns or rotations have moved the centres.

        Returns
        -------
        str
            One of URFDLB for each of `stickers`.

        Raises
        ------
        InputError
            With `by_centres`, if the order is even or two centres have one colour.

        Examples
        --------
        >>> Cube(3).apply("x R").facelets(by_centres=True) == Cube(3).apply("R").facelets()
        True
        """
        if by_centres:
            return _facelets.spell(_facelets.relabelled_by_centres(self._square_faces()))
        return _facelets.spell(self.stickers)

    def net(self, *, colour: bool = False, scheme: str | None = None) -> str:
        """Write the stickers as letters, laid out as the unfolded cube. This is also `str`.

        Parameters
        ----------
        colour : bool
            Whether to paint them for a terminal.
        scheme : str, optional
            The colours to paint them in: see `picture`.

        Returns
        -------
        str
        """
        colours = palette(scheme)
        return _facelets.net(self._square_faces(), colours if colour else None)

    def surfaces(self) -> NDArray[np.uint8]:
        """Convert the cube to the surface model of `cube.reference`.

        Returns
        -------
        numpy.ndarray
            The colours as indices of surfaces, with shape (6, N, N).
        """
        surface_of = np.argsort([face for face, _ in _SURFACES]).astype(np.uint8)
        faces = self._square_faces()
        return np.stack([np.rot90(surface_of[faces[face]], turns) for face, turns in _SURFACES])

    def is_solved(self) -> bool:
        """Say whether this is the solved cube.

        Returns
        -------
        bool
            True for each of the 24 ways to hold it.
        """
        with self._lock:
            return tuple(map(self._settled_faces().colour_of, range(6))) in ROTATIONS

    def apply(
        self, moves: str | Algorithm, *, lowercase: Literal["wide", "slice"] = "wide"
    ) -> Self:
        """Turn the cube in place. After an error or Ctrl-C it is unchanged.

        Parameters
        ----------
        moves : str or Algorithm
            The moves.
        lowercase : {"wide", "slice"}
            What ``r`` means in text: see `Algorithm`.

        Returns
        -------
        Cube
            This cube, so that calls can be chained.

        Raises
        ------
        NotationError
            If the moves cannot be read, or turn a layer that the cube lacks.
        """
        script = script_of(moves, lowercase)
        steps = plan(script.nodes, script.turns_for(self._n), self._n)
        give_way_to_forks()
        with self._lock:
            faces = self._settled_faces()
            try:
                self._is_turning = True
                for step in steps:
                    self._unfinished.append(step)
                    step.perform(faces)
                self._unfinished.clear()
            finally:
                self._is_turning = False
        return self

    def picture(
        self,
        view: Literal["net", "3d", "top"] = "net",
        *,
        cell: int | None = None,
        scheme: str | None = None,
    ) -> Picture:
        """Draw the cube as it is now.

        Parameters
        ----------
        view : {"net", "3d", "top"}
            Unfolded; seen from above its front right corner; or as a last-layer diagram, which
            has the U face, with F below it, and the top row of each side.
        cell : int, optional
            A sticker's side in pixels.
        scheme : str, optional
            The colours of U R F D L B: the letters WRGYOB in any order, "western" (the default)
            or "japanese".

        Returns
        -------
        Picture
            `save` it as .png or .svg, or let a notebook show it.
        """
        return Picture(self._square_faces(), view, cell, scheme)

    def copy(self) -> Self:
        """Copy the cube.

        Returns
        -------
        Cube
            An equal cube that is turned apart from this one.
        """
        twin = type(self).__new__(type(self))
        twin._allocate(self._n)
        with self._lock:
            faces = self._settled_faces()
            twin._faces.memory[:], twin._faces.views[:] = faces.memory, faces.views
        return twin

    __copy__ = copy

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self).from_stickers, (self.stickers,)

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[Any]:
        if copy is False:
            raise ValueError("a cube's stickers can only be had as a copy")
        return np.asarray(self.stickers, dtype)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Cube):
            return NotImplemented
        return self._n == other._n and np.array_equal(self.stickers, other.stickers)

    def __str__(self) -> str:
        return self.net()

    def __repr__(self) -> str:
        if self._n <= _LARGEST_IN_REPR:
            return f"Cube.from_facelets({self.facelets()!r})"
        return f"<Cube of order {self._n}>"

    def _repr_png_(self) -> bytes | None:
        return self.picture().png() if self._n <= _LARGEST_IN_NOTEBOOKS else None

    def _allocate(self, n: int) -> None:
        self._n, self._faces = n, Faces.empty(n)
        # Reentrant, because a debugger or a signal handler may look at a cube in mid-turn.
        self._lock = fork_safe_lock()
        self._is_turning = False
        self._unfinished: list[Step] = []  # the steps of an `apply` that has not come to its end

    def _square_faces(self) -> NDArray[np.uint8]:
        return self.stickers.reshape(6, self._n, self._n)

    def _settled_faces(self) -> Faces:
        """Return the faces, to a holder of the lock, with any interrupted `apply` taken back.

        Taking it back may be slow, so it waits until the cube is next used: Ctrl-C stays prompt.
        """
        while self._unfinished and not self._is_turning:
            self._unfinished[-1].revert(self._faces)
            self._unfinished.pop()
        return self._faces


def as_batch(states: ArrayLike) -> ArrayLike:
    """Let a cube stand for a batch of one."""
    if isinstance(states, np.ndarray) and states.dtype == object and states.ndim == 1:
        return list(states)  # NumPy does not look into the cubes of such an array
    return [states] if isinstance(states, Cube) else states


def stickers_of(state: Any) -> Array:
    """Return a flat copy of one cube's colours."""
    if isinstance(state, Algorithm):
        raise TypeError("a state must be a cube, not moves: pass Cube(n).apply(moves)")
    if isinstance(state, str):
        state = Cube.from_facelets(state)
    if isinstance(state, Cube):
        _stickers.solvable_order(state.n)  # before the copy, which may be gigabytes
        return state.stickers
    # Copied first, so that no other thread can change them once they are checked.
    return _stickers.checked_stickers(integer_array(state, "state").copy(), "state").reshape(-1)


def rows_of(states: Any) -> Array:
    """Return a copy of many cubes' colours, as rows."""
    if isinstance(states, str | Cube | Algorithm):
        raise TypeError("states must be a list of cubes, or rows of stickers: for one, use solve")
    if hasattr(states, "__array__") or isinstance(states, memoryview):
        states = np.asarray(states)
        if states.ndim == 1 and states.dtype.kind in "OTU":  # objects, or either type of text
            states = _listed_rows(states.tolist())
    elif isinstance(states, Iterable):
        states = _listed_rows(list(states))
    array = integer_array(states, "states")
    if array.shape == (0,):
        return array
    if array.ndim != 2:
        raise InputError(f"states must have shape (B, 6 N^2), not {array.shape}")
    needed = array.nbytes + len(array) * _BYTES_PER_SOLUTION
    require_memory(needed, f"solving {counted(len(array), 'cube')}", "work in smaller batches")
    array = array.copy()
    if (bad := first_outside(array, 6)) is not None:
        raise InputError(f"states must hold colours from 0 to 5, not {bad}")
    return array.astype(np.uint8, copy=False)


def _listed_rows(states: list[Any]) -> list[Any]:
    """Return the stickers of each of some cubes, which must be of one order."""
    if all(isinstance(state, int | np.integer) for state in states):
        return states  # no cubes, or the stickers of one: the caller goes by the shape
    rows = [_listed_stickers(state, row) for row, state in enumerate(states)]
    for row, stickers in enumerate(rows):
        if len(stickers) != len(rows[0]):
            first, other = _stickers.order_for(len(rows[0])), _stickers.order_for(len(stickers))
            raise InputError(
                f"the cubes are of mixed orders: state 0 has order {first}, and state {row} has "
                f"order {other}; solve each order in a call of its own"
            )
    return rows


def _listed_stickers(state: Any, row: int) -> Array:
    try:
        return stickers_of(state)
    except InputError as error:
        raise InputError(f"{naming_the_state(row)}{error}") from None


def naming_the_state(row: int) -> str:
    return f"state {row}: "
