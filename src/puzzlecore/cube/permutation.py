"""What an algorithm does to the stickers, as a member of a group."""

from typing import Any

import numpy as np

from puzzlecore._core.arguments import Array, integer
from puzzlecore.cube._engine import tables
from puzzlecore.cube._stickers import MAX_ORDER
from puzzlecore.cube.notation import Algorithm, Lowercase, as_algorithm
from puzzlecore.errors import InputError

__all__ = ["Permutation", "order"]


def order(n: int, moves: str | Algorithm, *, lowercase: Lowercase = "wide") -> int:
    """Return how often `moves` must be repeated to bring every sticker home, on any cube.

    >>> order(3, "R U"), order(20_000, "R U")
    (105, 420)
    """
    n, algorithm = integer(n, "n", 1, MAX_ORDER), as_algorithm(moves, lowercase)
    miniature = tables.Miniature(algorithm._nodes, algorithm._turns_for(n), n)
    return tables.order(miniature.table)


class Permutation:
    """The effect of some moves on a cube of order `n`: ``after = before[table]``.

    ``p * q`` is p, then q, and ``p ** k`` repeats p.

    >>> right, up = Permutation(3, "R"), Permutation(3, "U")
    >>> right * up == Permutation(3, "R U"), (right * up).order()
    (True, 105)
    """

    def __init__(
        self, n: int, moves: str | Algorithm = "", *, lowercase: Lowercase = "wide"
    ) -> None:
        n, algorithm = tables.checked_order(n), as_algorithm(moves, lowercase)
        self._adopt(n, tables.table_of(algorithm._nodes, algorithm._turns_for(n), n))

    @property
    def n(self) -> int:
        return self._n

    @property
    def table(self) -> Array:
        """For each place, the place whose sticker arrives there. Read-only uint32."""
        return self._table

    def order(self) -> int:
        """Return the least power that brings every sticker home, even among those of one colour."""
        return tables.order(self._table)

    def cycles(self) -> list[tuple[int, ...]]:
        """Return the cycles of the stickers that move: each goes to the next place in its cycle.

        >>> Permutation(1, "y").cycles()
        [(1, 2, 4, 5)]
        """
        destinations = tables.inverse(self._table)
        moved = np.flatnonzero(destinations != tables.identity(self._n))
        onward = dict(zip(moved.tolist(), destinations[moved].tolist(), strict=True))
        cycles = []
        for start in moved.tolist():
            if start in onward:
                cycle = [start]
                while (place := onward.pop(cycle[-1])) != start:
                    cycle.append(place)
                cycles.append(tuple(cycle))
        return cycles

    def inverse(self) -> "Permutation":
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
        moved = np.count_nonzero(self._table != tables.identity(self._n))
        return f"<Permutation of a {self._n}x{self._n}x{self._n} cube that moves {moved} stickers>"

    def __setstate__(self, state: dict[str, Any]) -> None:
        self._adopt(state["_n"], state["_table"])

    def _with(self, table: Array) -> "Permutation":
        result = object.__new__(Permutation)
        result._adopt(self._n, table)
        return result

    def _adopt(self, n: int, table: Array) -> None:
        table.flags.writeable = False
        self._n, self._table = n, table.view()
