"""What an algorithm does to the stickers, as a member of a group."""

from typing import Any, Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from puzzlecore._core.arguments import Array, integer
from puzzlecore._core.memory import require_memory
from puzzlecore._core.words import counted, with_article
from puzzlecore.cube import _piece_names
from puzzlecore.cube._engine.single import tables
from puzzlecore.cube._engine.single.miniature import Miniature
from puzzlecore.cube._stickers import MAX_ORDER
from puzzlecore.cube.notation import Algorithm, script_of
from puzzlecore.errors import InputError

__all__ = ["Permutation", "PieceCycle", "order"]

_NAMING_BYTES = 1000  # for each sticker that moves: its name, and the tuples that it is sorted by


def order(n: int, moves: str | Algorithm, *, lowercase: Literal["wide", "slice"] = "wide") -> int:
    """Count how often some moves must be repeated to bring every sticker home.

    Unlike `Permutation.order`, this needs no table of the whole cube.

    Parameters
    ----------
    n : int
        The order of the cube.
    moves : str or Algorithm
        The moves.
    lowercase : {"wide", "slice"}
        What ``r`` means in text: see `Algorithm`.

    Returns
    -------
    int
        On a large cube, the colours may look solved after fewer repeats.

    Examples
    --------
    >>> order(3, "R U"), order(20_000, "R U")
    (105, 420)
    """
    n, script = integer(n, "n", 1, MAX_ORDER), script_of(moves, lowercase)
    return tables.period(Miniature(script.nodes, script.turns_for(n), n).table())


class PieceCycle(NamedTuple):
    """Pieces that take one another's places. It prints as ``(UFR UBL)+``.

    Attributes
    ----------
    kind : {"corner", "edge", "wing", "centre"}
        What the pieces are.
    pieces : tuple of str
        Their places. The piece in each goes to the next. Each name starts with the face on
        which one and the same sticker lands, so ``(UF RU)`` takes the U sticker of UF to R.
    twist : int
        How a piece has turned when it is back in its place: 0 if not at all; 1, printed as +,
        for a flipped edge or a corner twisted clockwise; -1, printed as -, for anticlockwise.
    """

    kind: Literal["corner", "edge", "wing", "centre"]
    pieces: tuple[str, ...]
    twist: int

    def __str__(self) -> str:
        sign = {0: "", 1: "+", -1: "-"}[self.twist]
        return f"({' '.join(self.pieces)}){sign}"


class Permutation:
    """The effect of some moves on the stickers: ``after = before[table]``.

    ``p * q`` is p, then q, and ``p ** k`` repeats p.

    Parameters
    ----------
    n : int
        The order of the cube.
    moves : str or Algorithm
        The moves; by default none.
    lowercase : {"wide", "slice"}
        What ``r`` means in text: see `Algorithm`.

    Examples
    --------
    >>> right, up = Permutation(3, "R"), Permutation(3, "U")
    >>> right * up == Permutation(3, "R U"), (right * up).order()
    (True, 105)
    """

    def __init__(
        self, n: int, moves: str | Algorithm = "", *, lowercase: Literal["wide", "slice"] = "wide"
    ) -> None:
        n, script = tables.checked_order(n), script_of(moves, lowercase)
        self._adopt(n, tables.table_of(script.nodes, script.turns_for(n), n))

    @property
    def n(self) -> int:
        """The order of the cube."""
        return self._n

    @property
    def table(self) -> NDArray[np.uint32]:
        """For each place, the place whose sticker arrives there. Read-only uint32."""
        return self._table

    def order(self) -> int:
        """Count the repeats that bring every sticker home, even among those of one colour.

        Returns
        -------
        int
        """
        return tables.period(self._table)

    def cycles(self) -> list[tuple[int, ...]]:
        """List the cycles of the stickers that move.

        Returns
        -------
        list of tuple of int
            Places in `Cube.stickers`. The sticker in each goes to the next place of its cycle.

        Examples
        --------
        >>> Permutation(1, "y").cycles()
        [(1, 2, 4, 5)]
        """
        onward, cycles = self._onward(), []
        for start in list(onward):
            if start in onward:
                cycle = [start]
                while (place := onward.pop(cycle[-1])) != start:
                    cycle.append(place)
                cycles.append(tuple(cycle))
        return cycles

    def piece_cycles(self) -> list[PieceCycle]:
        """List the cycles of the pieces that move, twist or flip.

        Places are fixed in space, so a slice or a rotation moves the fixed centres too. On larger
        cubes, lower case names an inner layer: UFr is a wing, and Ufr and U3fr are centres.

        Returns
        -------
        list of PieceCycle
            Corners, then edges, wings and centres.

        Raises
        ------
        TooLargeError
            If the names would not fit in the free memory.

        Examples
        --------
        >>> print(*Permutation(3, "M2 U M U2 M' U M2").piece_cycles())
        (UF UR UL)
        >>> Permutation(3, "[(R' D' R D)2, U]").piece_cycles()[0]
        PieceCycle(kind='corner', pieces=('UFR',), twist=-1)
        """
        moved = self._count_moved()
        what = f"naming the pieces of {counted(moved, 'sticker')}"
        require_memory(moved * _NAMING_BYTES, what, "use a smaller cube")
        return [PieceCycle(*cycle) for cycle in _piece_names.cycles(self._onward(), self._n)]

    def inverse(self) -> "Permutation":
        """Undo the permutation.

        Returns
        -------
        Permutation
        """
        return self._with(tables.inverse(self._table))

    def __mul__(self, other: "Permutation") -> "Permutation":
        if not isinstance(other, Permutation):
            return NotImplemented
        if other._n != self._n:
            raise InputError(f"cannot compose moves of cubes of order {self._n} and {other._n}")
        return self._with(self._table[other._table])

    def __pow__(self, exponent: int) -> "Permutation":
        return self._with(tables.power(self._table, integer(exponent, "the exponent")))

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Permutation):
            return NotImplemented
        return np.array_equal(self._table, other._table)

    def __hash__(self) -> int:
        return hash(self._table.tobytes())

    def __repr__(self) -> str:
        cube = with_article(f"{self._n}x{self._n}x{self._n} cube")
        return f"<Permutation of {cube} that moves {counted(self._count_moved(), 'sticker')}>"

    def __setstate__(self, state: dict[str, Any]) -> None:
        self._adopt(state["_n"], state["_table"])

    def _count_moved(self) -> int:
        return int(np.count_nonzero(self._table != tables.identity(self._n)))

    def _onward(self) -> dict[int, int]:
        """Map the place of each sticker that moves, in order, to the place where it goes."""
        destinations = tables.inverse(self._table)
        moved = np.flatnonzero(destinations != tables.identity(self._n))
        return dict(zip(moved.tolist(), destinations[moved].tolist(), strict=True))

    def _with(self, table: Array) -> "Permutation":
        result = object.__new__(Permutation)
        result._adopt(self._n, table)
        return result

    def _adopt(self, n: int, table: Array) -> None:
        table.flags.writeable = False
        self._n, self._table = n, table.view()
