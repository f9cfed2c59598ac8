"""The ways in which cubers count moves.

Each metric prices one turn. Most go by its *cuts*: the planes between two layers along which it
shears the cube. A face or wide turn has one, a slice has two, and a rotation has none.
"""

from collections.abc import Callable

import numpy as np

from puzzlecore._core.arguments import Array
from puzzlecore.cube._notation import tree
from puzzlecore.cube._notation.moves import Turn
from puzzlecore.cube._notation.script import Script
from puzzlecore.cube._stickers import MAX_ORDER
from puzzlecore.errors import InputError

# NumPy widens an index before it uses it. This many tokens at a time keep that copy in cache.
_BATCH_TOKENS = 1 << 15
_SAME_ON_ANY_CUBE = "layers", "etm"  # for moves that name their layers


def _cuts(turn: Turn, n: int) -> int:
    return (turn.first > 0) + (turn.last < n - 1) if turn.quarters else 0


PRICES: dict[str, Callable[[Turn, int], int]] = {
    "htm": _cuts,
    "qtm": lambda turn, n: _cuts(turn, n) * (2 if turn.quarters == 2 else 1),
    "stm": lambda turn, n: min(1, _cuts(turn, n)),
    "etm": lambda turn, n: 1,
    "layers": lambda turn, n: turn.last - turn.first + 1 if turn.quarters else 0,
}


def _order_that_will_do(script: Script) -> int:
    """Return 3, or the deepest layer that is named if all moves name theirs, as a solution's do."""
    layers = [move.layers for move in script.moves if move and not move.is_closing_count]
    named = [span[1] for span in layers if isinstance(span, tuple)]
    return min(max([3, *named]), MAX_ORDER) if len(named) == len(layers) else 3


def count(script: Script, metric: str, n: int | None) -> int:
    """Add up the prices of a script's moves on a cube of order `n`, without writing it out."""
    if not isinstance(metric, str):
        raise TypeError(f"metric must be text such as 'htm', not {type(metric).__name__}")
    if (price := PRICES.get(metric.lower())) is None:
        raise InputError(f"metric must be one of {', '.join(PRICES)}, not {metric!r}")
    if n is None:
        n = _order_that_will_do(script) if metric.lower() in _SAME_ON_ANY_CUBE else 3
    forward = script.turns_for(n)[tree.run_of(np.arange(len(script.moves)))]
    of_move = [price(Turn(*turn), n) for turn in forward.tolist()]
    of_token = np.array(tree.by_token(of_move, lambda cost, _: cost), np.int64)

    def price_of(run: Array) -> int:
        starts = range(0, len(run), _BATCH_TOKENS)
        return sum(int(of_token.take(run[at : at + _BATCH_TOKENS]).sum()) for at in starts)

    return tree.total(script.without_closing_count(), price_of)
