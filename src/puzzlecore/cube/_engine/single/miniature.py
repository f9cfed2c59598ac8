"""The smallest cube on which some moves act as they do on a large one.

Layers that the moves never separate stay together, so one layer can stand for such a *bundle*.
"""

from collections.abc import Sequence

import numpy as np

from puzzlecore._core.arguments import Array
from puzzlecore._core.memory import require_memory
from puzzlecore.cube import _pieces
from puzzlecore.cube._engine.single import tables
from puzzlecore.cube._engine.single.faces import Faces
from puzzlecore.cube._engine.single.orbits import permute_orbits
from puzzlecore.cube._notation import tree
from puzzlecore.cube._notation.tree import Group, Node
from puzzlecore.errors import TooLargeError

# A repeat of up to this many moves may be meant move for move, and is quick to write out.
_LONG_REPEAT = 10_000


class Miniature:
    """The miniature, of order `n`, of the cube of order `real_n` under the moves of `nodes`."""

    def __init__(self, nodes: Sequence[Node], turns: Array, real_n: int) -> None:
        self._nodes, self._turns = nodes, turns
        tokens = np.concatenate([np.empty(0, np.uint32), *tree.runs_in(nodes)])
        self._used = np.union1d(tokens, tree.inverses(tokens))
        _, first, last, _ = turns[self._used].T
        # The cube is cut wherever a turn begins or ends, and likewise from the opposite faces.
        bounds = np.concatenate([first, last + 1, [0, real_n // 2]])
        self._cuts = np.union1d(bounds, real_n - bounds)
        self.n = len(self._cuts) - 1

    def table(self) -> Array:
        """Return the table of the moves on the miniature."""
        what, advice = f"a table of the {self.n} layers that these moves tell apart", "use fewer"
        require_memory(tables.working_bytes(self.n), what, advice)
        if self.n > tables.MAX_ORDER:
            raise TooLargeError(f"{what} is past the limit of {tables.MAX_ORDER}: {advice}")
        axis, first, last, quarters = self._turns[self._used].T
        first, last = np.searchsorted(self._cuts, first), np.searchsorted(self._cuts, last + 1) - 1
        small_turns = np.empty_like(self._turns)  # only the used rows are ever read
        small_turns[self._used] = np.stack([axis, first, last, quarters], axis=1)
        return tables.table_of(self._nodes, small_turns, self.n)

    def carry_out(self, table: Array, faces: Faces, done: Array) -> None:
        """Rearrange the real cube as a table of the miniature says, and set ``done[0]``."""
        rearrange(table, self.n, self._cuts, faces, done)


def reduced(group: Group, turns: Array, n: int) -> tuple[Miniature, Array, int]:
    """Return a group's miniature, the table of one repeat, and the fewest repeats that will do."""
    miniature = Miniature([group._replace(repeats=1)], turns, n)
    table = miniature.table()
    period = tables.period(table)
    forward = group.repeats % period
    return miniature, table, min(forward, forward - period, key=abs)


def with_long_repeats_reduced(nodes: Sequence[Node], turns: Array, n: int) -> list[Node]:
    """Give each long group, from the innermost outwards, the fewest repeats that will do."""

    def shortened(group: Group) -> Group:
        group = group._replace(
            first=with_long_repeats_reduced(group.first, turns, n),
            second=with_long_repeats_reduced(group.second, turns, n),
        )
        if abs(group.repeats) > 1 and tree.length([group]) > _LONG_REPEAT:
            return group._replace(repeats=reduced(group, turns, n)[2])
        return group

    return [shortened(node) if isinstance(node, Group) else node for node in nodes]


def rearrange(table: Array, n: int, cuts: Array, faces: Faces, done: Array) -> None:
    """Carry out a table of order `n` on a cube whose bundles of layers lie between `cuts`."""
    orbits = _pieces.orbits(n)
    place_in_orbit = np.empty(len(table), np.uint8)
    place_in_orbit[orbits] = np.arange(24)
    sources = np.ascontiguousarray(place_in_orbit[table[orbits]])
    centres = table[_pieces.fixed_centres(n)] // (n * n)
    half = cuts[: (n + 1) // 2 + 1].astype(np.intp)
    permute_orbits(*faces, half, sources, centres, done)
