"""Polyomino tilings in plain Python, by trying everything. The kernels are tested against this."""

from collections import Counter
from collections.abc import Iterator, Sequence

__all__ = ["count", "fewest_left", "tilings"]

_Cell = tuple[int, int]
_Cells = frozenset[_Cell]
_Each = int | tuple[int, int] | None


def tilings(
    mask: Sequence[str],
    tiles: Sequence[Sequence[str]],
    *,
    each: _Each = None,
    rotate: bool = True,
    reflect: bool = True,
) -> list[list[list[int]]]:
    """List the tilings of a small region.

    Parameters
    ----------
    mask : sequence of str
        Rows in which ``#`` is a cell.
    tiles : sequence of sequence of str
        A drawing of each tile. No two may have one shape.
    each : int or (int, int), optional
        The number of each tile, or the least and the most.
    rotate, reflect : bool
        Whether tiles may be turned, and flipped.

    Returns
    -------
    list of list of list of int
        For each tiling, each cell's tile number, and 0 outside.

    Examples
    --------
    >>> tilings(["##", "##"], [["##"]])
    [[[1, 1], [2, 2]], [[1, 2], [1, 2]]]
    """
    boards = []
    for laid in _covers(_cells_of(mask), tiles, each, rotate, reflect, 0):
        ids = {cell: number for number, cells in enumerate(laid, 1) for cell in cells}
        boards.append([[ids.get((r, c), 0) for c in range(len(row))] for r, row in enumerate(mask)])
    return boards


def count(
    mask: Sequence[str],
    tiles: Sequence[Sequence[str]],
    *,
    each: _Each = None,
    rotate: bool = True,
    reflect: bool = True,
) -> int:
    """Count the tilings of a small region.

    Parameters
    ----------
    mask, tiles, each, rotate, reflect
        As for `tilings`.

    Returns
    -------
    int

    Examples
    --------
    >>> count(["####"] * 4, [["##"]])
    36
    """
    return sum(1 for _ in _covers(_cells_of(mask), tiles, each, rotate, reflect, 0))


def fewest_left(
    mask: Sequence[str],
    tiles: Sequence[Sequence[str]],
    *,
    each: _Each = None,
    rotate: bool = True,
    reflect: bool = True,
) -> int | None:
    """Count the cells that a best cover of a small region leaves.

    Parameters
    ----------
    mask, tiles, each, rotate, reflect
        As for `tilings`.

    Returns
    -------
    int or None
        None if the tiles that are demanded do not fit.

    Examples
    --------
    >>> fewest_left(["###"] * 3, [["##"]])
    1
    """
    cells = _cells_of(mask)
    for left in range(len(cells) + 1):
        if next(_covers(cells, tiles, each, rotate, reflect, left), None) is not None:
            return left
    return None


def _covers(
    region: _Cells,
    tiles: Sequence[Sequence[str]],
    each: _Each,
    rotate: bool,
    reflect: bool,
    left: int,
) -> Iterator[list[_Cells]]:
    """Yield the ways to cover all but so many cells, by trying each tile on the first cell."""
    least, most = (
        (0, len(region)) if each is None else (each, each) if isinstance(each, int) else each
    )
    shapes = [_orientations(_cells_of(tile), rotate, reflect) for tile in tiles]

    def ways(cells: _Cells, used: Counter[int], left: int) -> Iterator[list[_Cells]]:
        if not cells:
            if not left and all(used[kind] >= least for kind in range(len(tiles))):
                yield []
            return
        row, col = first = min(cells)
        for kind in (kind for kind in range(len(tiles)) if used[kind] < most):
            for shape in shapes[kind]:
                if (tile := frozenset((row + r, col + c) for r, c in shape)) <= cells:
                    for rest in ways(cells - tile, used + Counter([kind]), left):
                        yield [tile, *rest]
        if left:
            yield from ways(cells - {first}, used, left - 1)

    return ways(region, Counter(), left)


def _orientations(tile: _Cells, rotate: bool, reflect: bool) -> list[tuple[_Cell, ...]]:
    """Give each as the steps from its first cell."""
    found = set()
    for cells in [tile, frozenset((r, -c) for r, c in tile)][: 1 + reflect]:
        for _ in range(4 if rotate else 1):
            row, col = min(cells)
            found.add(tuple(sorted((r - row, c - col) for r, c in cells)))
            cells = frozenset((c, -r) for r, c in cells)
    return sorted(found)


def _cells_of(rows: Sequence[str]) -> _Cells:
    return frozenset(
        (r, c) for r, row in enumerate(rows) for c, mark in enumerate(row) if mark == "#"
    )
