"""Which rectangles with at most one hole can be tiled, by Ash and Golomb's classification."""

from puzzlecore._core.words import counted
from puzzlecore._grids.shapes import MAX_SIDE, Cell


def why_untileable(shape: Cell, hole: Cell | None, base: int = 0) -> str:
    """Return the obstacle and the nearest way out, or "" if the board can be tiled.

    `hole` counts from 0, and the message from `base`.
    """
    rows, cols = shape
    cells = rows * cols
    thickness, length = (rows, cols) if rows <= cols else (cols, rows)
    spare = cells % 3

    if thickness == 1 and length > 1:
        obstacle = "is one cell wide, and a tile needs two"
    elif spare == 2:
        obstacle = f"has {cells} cells: neither {cells} nor {cells - 1} is a multiple of 3"
    elif thickness == 3 and length % 2:
        obstacle = "is three cells wide, so tiles pair up into 3x2 bricks and need an even length"
    elif spare == 0 and hole:
        return (
            f"{rows}x{cols} has {cells} cells: a hole leaves {cells - 1}, "
            "which is not a multiple of 3; leave the hole out"
        )
    elif spare == 1 and not hole:
        return (
            f"{rows}x{cols} has {counted(cells, 'cell')}, one more than a multiple of 3: "
            f"it needs a hole, such as {base, base}"
        )
    else:
        return _why_hole_is_bad(shape, hole, base) if hole and thickness in (2, 5) else ""
    return f"{rows}x{cols} {obstacle}; try {_nearest_tileable(shape)}"


def _why_hole_is_bad(shape: Cell, hole: Cell, base: int) -> str:
    """Apply the exceptions for boards two and five cells wide."""

    def flipped(cell: Cell) -> Cell:
        """Put the shorter axis first, or put it back."""
        return cell if shape[0] <= shape[1] else (cell[1], cell[0])

    def named(cell: Cell) -> Cell:
        return cell[0] + base, cell[1] + base

    (thickness, length), (across, along) = flipped(shape), flipped(hole)

    if thickness == 2 and along % 3 == 2:
        line = "column" if shape[0] == 2 else "row"
        advice = (
            f"neither side of it can be filled with whole tiles; move it to {line} "
            f"{along + base - 1} or {along + base + 1}"
        )
    elif thickness == length == 5 and (across % 2 or along % 2):
        even = f"{base}, {base + 2} or {base + 4}"
        advice = f"only the nine holes whose row and column are both {even} work"
    elif thickness == 5 < length and across == 2 and along in (1, length - 2):
        advice = (
            f"every hole but {named(flipped((2, 1)))} and {named(flipped((2, length - 2)))} works"
        )
    else:
        return ""
    return f"{shape[0]}x{shape[1]} cannot be tiled around the hole {named(hole)}: {advice}"


def _nearest_tileable(shape: Cell) -> str:
    changes = [(0, 1), (1, 0), (0, -1), (-1, 0), (1, 1), (1, -1), (-1, 1)]
    for rows, cols in ((shape[0] + down, shape[1] + across) for down, across in changes):
        thickness, length = sorted((rows, cols))
        odd_strip = thickness == 3 and length % 2
        if thickness > 1 and length <= MAX_SIDE and rows * cols % 3 != 2 and not odd_strip:
            return f"{rows}x{cols} {'with' if rows * cols % 3 else 'without'} a hole"
    raise AssertionError("one of any two neighbouring lengths suits a board two cells wide")
