"""The same tilings in plain Python: slow, short, and the oracle of the tests."""

import itertools
from collections.abc import Iterator
from functools import cache
from itertools import product

from puzzlecore.errors import InputError, UntileableError

__all__ = ["count", "fewest_left", "shuffle", "tile", "tile_region", "tilings", "verify"]

_Cell = tuple[int, int]
_Board = list[list[int]]


def tile(
    size: int | tuple[int, int], hole: _Cell | None = None, *, one_based: bool = False
) -> _Board:
    """Tile a board as `tromino.tile` does.

    Parameters
    ----------
    size : int or (int, int)
        The side, or the rows and the columns.
    hole : (int, int), optional
        The cell to leave open.
    one_based : bool
        Whether `hole` counts from 1.

    Returns
    -------
    list of list of int
        Each cell's tile number; the hole is 0.

    Examples
    --------
    >>> tile(4, (0, 1))
    [[2, 0, 3, 3], [2, 2, 1, 3], [4, 1, 1, 5], [4, 4, 5, 5]]
    """
    rows, cols = size if isinstance(size, tuple | list) else (size, size)
    if rows < 1 or cols < 1:
        raise InputError(f"a board's sides must be at least 1, not {rows}x{cols}")
    cell = None if hole is None else (hole[0] - int(one_based), hole[1] - int(one_based))
    if cell is not None and not (0 <= cell[0] < rows and 0 <= cell[1] < cols):
        raise InputError(f"hole {hole} is off the {rows}x{cols} board")
    if cell is not None and rows == cols and rows.bit_count() == 1:
        return _tile_square(rows, cell)
    if (board := _tile_rectangle(rows, cols, cell)) is None:
        raise UntileableError(f"{rows}x{cols} with hole {hole} cannot be tiled")
    return board


def tile_region(mask: list[list[bool]]) -> _Board:
    """Tile any small region by backtracking. `Region.tile` may well find another tiling.

    Parameters
    ----------
    mask : list of list of bool
        True on the region's cells.

    Returns
    -------
    list of list of int
        Each cell's tile number, and 0 outside.

    Examples
    --------
    >>> tile_region([[True, False], [True, True]])
    [[1, 0], [1, 1]]
    """
    tiles = _search(_cells_of(mask), set())
    if tiles is None:
        raise UntileableError("the region cannot be tiled")
    return _numbered(tiles, len(mask), len(mask[0]))


def count(mask: list[list[bool]]) -> int:
    """Count the tilings of a small region, by trying each tile that covers its first cell.

    Parameters
    ----------
    mask : list of list of bool
        True on the region's cells.

    Returns
    -------
    int

    Examples
    --------
    >>> count([[True] * 3] * 2)
    2
    """

    @cache
    def ways(cells: frozenset[_Cell]) -> int:
        return sum(ways(cells - covered) for covered in _first_tiles(cells)) if cells else 1

    return ways(_cells_of(mask))


def fewest_left(mask: list[list[bool]]) -> int:
    """Count the cells that a best cover of a small region leaves, by trying everything.

    Parameters
    ----------
    mask : list of list of bool
        True on the region's cells.

    Returns
    -------
    int

    Examples
    --------
    >>> fewest_left([[True] * 3] * 3)
    3
    """

    @cache
    def left(cells: frozenset[_Cell]) -> int:
        if not cells:
            return 0
        with_a_tile = [left(cells - covered) for covered in _first_tiles(cells)]
        return min([1 + left(cells - {min(cells)}), *with_a_tile])

    return left(_cells_of(mask))


def tilings(mask: list[list[bool]], *, distinct: bool = False) -> list[_Board]:
    """List the tilings of a small region. `Region.tilings` has another order, and other picks.

    Parameters
    ----------
    mask : list of list of bool
        True on the region's cells.
    distinct : bool
        Whether to keep only one of those that are rotations or reflections of each other.

    Returns
    -------
    list of list of list of int
        For each tiling, each cell's tile number, and 0 outside.

    Examples
    --------
    >>> tilings([[True] * 3] * 2)
    [[[1, 1, 2], [1, 2, 2]], [[1, 2, 2], [1, 1, 2]]]
    """

    def ways(cells: frozenset[_Cell]) -> Iterator[list[set[_Cell]]]:
        if not cells:
            yield []
            return
        for covered in _first_tiles(cells):
            for rest in ways(cells - covered):
                yield [covered, *rest]

    found = list(ways(_cells_of(mask)))
    if distinct:
        found = list({min(_images(tiles)): tiles for tiles in found}.values())
    return [_numbered(tiles, len(mask), len(mask[0])) for tiles in found]


def verify(board: _Board, mask: list[list[bool]] | None = None) -> bool:
    """Say whether each group of equal labels is an L, but for one lone cell at most, by flood fill.

    Parameters
    ----------
    board : list of list of int
        Each cell's label.
    mask : list of list of bool, optional
        If given, the Ls must cover just its true cells, and all others must be 0.

    Returns
    -------
    bool

    Examples
    --------
    >>> verify([[1, 1], [1, 0]]), verify([[1, 1, 1]])
    (True, False)
    """
    unseen = {(r, c) for r, row in enumerate(board) for c in range(len(row))}
    if mask is not None:
        if {(r, c) for r, c in unseen if board[r][c]} != _cells_of(mask):
            return False
        unseen &= _cells_of(mask)
    lone_cells = 0
    while unseen:
        group = [unseen.pop()]
        for r, c in group:
            for row, col in (r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1):
                if (row, col) in unseen and board[row][col] == board[r][c]:
                    unseen.remove((row, col))
                    group.append((row, col))
        rows, cols = zip(*group, strict=True)
        if len(group) == 1:
            lone_cells += 1
        elif (len(group), len(set(rows)), len(set(cols))) != (3, 2, 2):
            return False
    return lone_cells <= (mask is None)


def _cells_of(mask: list[list[bool]]) -> frozenset[_Cell]:
    return frozenset((r, c) for r, row in enumerate(mask) for c, inside in enumerate(row) if inside)


def _tile_square(side: int, hole: _Cell) -> _Board:
    """Lay one tile over the three quadrants without the hole. Now each quadrant has a hole."""
    board = [[0] * side for _ in range(side)]
    ids = itertools.count(1)

    def fill(top: int, left: int, side: int, hole_row: int, hole_col: int) -> None:
        if side == 1:
            return
        id, half = next(ids), side // 2
        for down, across in (0, 0), (0, 1), (1, 0), (1, 1):
            row, col = top + down * half, left + across * half
            if row <= hole_row < row + half and col <= hole_col < col + half:
                fill(row, col, half, hole_row, hole_col)
            else:
                centre_row, centre_col = top + half - 1 + down, left + half - 1 + across
                board[centre_row][centre_col] = id
                fill(row, col, half, centre_row, centre_col)

    fill(0, 0, side, *hole)
    return board


def _tile_rectangle(rows: int, cols: int, hole: _Cell | None) -> _Board | None:
    """Search for a tiling of a small core around the hole, and lay bricks everywhere else."""
    hole_row, hole_col = hole or (0, 0)
    for core_rows, core_cols in product(_spans(rows, hole_row), _spans(cols, hole_col)):
        cells = frozenset(product(core_rows, core_cols)) - {(hole_row, hole_col) if hole else None}
        tiles = _search(cells, set()) if len(cells) % 3 == 0 else None
        if tiles is not None:
            break
    else:
        return None

    tiles += _bricks(range(core_rows.start), range(cols))
    tiles += _bricks(core_rows, range(core_cols.start), beside_core=True)
    tiles += _bricks(core_rows, range(core_cols.stop, cols), beside_core=True)
    tiles += _bricks(range(core_rows.stop, rows), range(cols))
    return _numbered(tiles, rows, cols)


def _numbered(tiles: list[set[_Cell]], rows: int, cols: int) -> _Board:
    board = [[0] * cols for _ in range(rows)]
    for id, covered in enumerate(tiles, 1):
        for row, col in covered:
            board[row][col] = id
    return board


def _spans(length: int, at: int) -> list[range]:
    """Where the core may lie on one axis: over `at`, with a multiple of 6 on either side."""
    size = length if length < 6 else 6 + length % 6
    start = min(at // 6 * 6, length - size)
    return [range(s, s + size) for s in (start, start - 6) if 0 <= s <= at < s + size]


def _first_tiles(cells: frozenset[_Cell]) -> list[set[_Cell]]:
    """List the tiles that lie on `cells` and cover the first of them."""
    r, c = min(cells)
    tiles = [
        {(r, c), (r, c + 1), (r + 1, c)},
        {(r, c), (r, c + 1), (r + 1, c + 1)},
        {(r, c), (r + 1, c), (r + 1, c + 1)},
        {(r, c), (r + 1, c - 1), (r + 1, c)},
    ]
    return [covered for covered in tiles if covered <= cells]


def _images(tiles: list[set[_Cell]]) -> Iterator[tuple[tuple[_Cell, ...], ...]]:
    """Turn and flip some tiles in all eight ways, each time moved into the top left corner."""
    for down, across, is_transposed in product((1, -1), (1, -1), (False, True)):
        moved = [[(down * r, across * c) for r, c in covered] for covered in tiles]
        if is_transposed:
            moved = [[(c, r) for r, c in covered] for covered in moved]
        top = min((r for covered in moved for r, _ in covered), default=0)
        left = min((c for covered in moved for _, c in covered), default=0)
        yield tuple(sorted(tuple(sorted((r - top, c - left) for r, c in tile)) for tile in moved))


def _search(cells: frozenset[_Cell], dead_ends: set[frozenset[_Cell]]) -> list[set[_Cell]] | None:
    """Try each tile that covers the first cell, then tile the rest."""
    if not cells:
        return []
    if cells not in dead_ends:
        for covered in _first_tiles(cells):
            if (rest := _search(cells - covered, dead_ends)) is not None:
                return [covered, *rest]
        dead_ends.add(cells)
    return None


def _bricks(rows: range, cols: range, beside_core: bool = False) -> list[set[_Cell]]:
    """Fill a strip with bricks of two tiles; the last three lines of an odd side lie crosswise."""
    if beside_core:
        even = len(rows) - 3 * (len(rows) % 2)
        fields = [(rows[:even], cols, 2, 3), (rows[even:], cols, 3, 2)]
    else:
        even = len(cols) - 3 * (len(cols) % 2)
        fields = [(rows, cols[:even], 3, 2), (rows, cols[even:], 2, 3)]

    tiles = []
    for field_rows, field_cols, height, width in fields:
        for r, c in product(field_rows[::height], field_cols[::width]):
            first = {(r, c), (r, c + 1), (r + 1, c)}
            tiles += [first, set(product(range(r, r + height), range(c, c + width))) - first]
    return tiles


def shuffle(codes: _Board, sweeps: int, key: int) -> _Board:
    """Shuffle as `Tiling.shuffle` does on a board of up to 65,536 cells.

    Parameters
    ----------
    codes : list of list of int
        Each cell's code.
    sweeps : int
        How often the 5x5 window round each cell is retiled.
    key : int
        What `Tiling.shuffle` makes of its seed: ``np.random.default_rng(seed).integers(2**63)``.

    Returns
    -------
    list of list of int
        The new codes.

    Examples
    --------
    >>> shuffle([[12, 13, 1], [14, 2, 3]], 1, 4)
    [[4, 8, 9], [6, 7, 11]]
    """
    codes, rows, cols = [list(row) for row in codes], len(codes), len(codes[0])
    for sweep, turn in product(range(sweeps), range(25)):
        top, left = 2 * turn % 5, (turn + turn // 5) % 5
        for row, col in product(range(top, rows, 5), range(left, cols, 5)):
            downs = range(max(0, row - 2), min(rows - 1, row + 2))
            acrosses = range(max(0, col - 2), min(cols - 1, col + 2))
            tiles = (_coded(*place) for place in product(downs, acrosses, range(4)))
            laid = [tile for tile in tiles if all(codes[r][c] == tile[r, c] for r, c in tile)]
            ways = _coded_tilings(frozenset().union(*laid))
            number = _splitmix(key, (sweep * (rows + 3) + row) * (cols + 3) + col) >> 32
            for (r, c), code in ways[number * len(ways) >> 32].items():
                codes[r][c] = code
    return codes


def _coded(top: int, left: int, missing: int) -> dict[_Cell, int]:
    """Give the code of each cell of the tile in a 2x2 box."""
    corners = (own for own in range(4) if own != missing)
    return {(top + own // 2, left + own % 2): 4 * missing + own for own in corners}


def _coded_tilings(cells: frozenset[_Cell]) -> list[dict[_Cell, int]]:
    if not cells:
        return [{}]
    row, col = min(cells)
    tiles = [_coded(row, col - (missing == 0), missing) for missing in range(4)]
    fitting = [tile for tile in tiles if tile.keys() <= cells]
    return [tile | rest for tile in fitting for rest in _coded_tilings(cells.difference(tile))]


def _splitmix(key: int, counter: int) -> int:
    bits = (key + counter * 0x9E3779B97F4A7C15) % 2**64
    bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9 % 2**64
    return (bits ^ bits >> 27) * 0x94D049BB133111EB % 2**64
