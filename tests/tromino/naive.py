"""Oracles that owe nothing to the package."""

import numpy as np


def groups(board):
    """Return the edge-connected groups of equal labels, by flood fill."""
    board = np.asarray(board).tolist()
    unseen = {(r, c) for r, row in enumerate(board) for c in range(len(row))}
    found = []
    while unseen:
        group = [unseen.pop()]
        for r, c in group:
            for near in (r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1):
                if near in unseen and board[near[0]][near[1]] == board[r][c]:
                    unseen.remove(near)
                    group.append(near)
        found.append(sorted(group))
    return sorted(found)


def is_tiling(board):
    others = [g for g in groups(board) if len(g) != 3 or np.ptp(g, axis=0).tolist() != [1, 1]]
    return others == [] or (len(others) == 1 and len(others[0]) == 1)


def codes_of(board):
    codes = np.zeros(np.shape(board), np.uint8)
    for group in groups(board):
        if len(group) == 3:
            top, left = np.min(group, axis=0)
            corners = [2 * (r - top) + c - left for r, c in group]
            for cell, own in zip(group, corners, strict=True):
                codes[cell] = 4 * (6 - sum(corners)) + own
    return codes


def classic_id(side, hole, cell):
    """Follow the textbook recursion into one cell, in Python integers."""
    first, covering = 1, 0
    while cell != hole:
        side //= 2
        quadrant = (cell[0] // side, cell[1] // side)
        if quadrant == (hole[0] // side, hole[1] // side):
            hole = (hole[0] % side, hole[1] % side)
        else:
            hole, covering = tuple(0 if far else side - 1 for far in quadrant), first
        first += 1 + (2 * quadrant[0] + quadrant[1]) * (side * side - 1) // 3
        cell = (cell[0] % side, cell[1] % side)
    return covering


def can_tile(rows, cols, hole):
    """Search exhaustively: go through the cells in order, keeping each way to cover those ahead."""
    if rows < cols:  # the fewer columns, the fewer ways
        return can_tile(cols, rows, hole and hole[::-1])
    tiles = [[(0, 1), (1, 0)], [(0, 1), (1, 1)], [(1, 0), (1, 1)], [(1, -1), (1, 0)]]
    ways = {0}  # bit i is set if the cell i places on is covered
    for row, col in np.ndindex(rows, cols):
        fitting = [
            sum(1 << down * cols + across for down, across in tile)
            for tile in tiles
            if all(
                row + r < rows and 0 <= col + c < cols and (row + r, col + c) != hole
                for r, c in tile
            )
        ]
        if (row, col) != hole:
            laid = {way | tile for way in ways if not way & 1 for tile in fitting if not way & tile}
            ways = {way for way in ways if way & 1} | laid
        ways = {way >> 1 for way in ways}
    return bool(ways)


def covers_exactly(ids, mask):
    """Whether ids 1, 2, 3... are each an L, and lie on just the cells of the mask."""
    ids = np.asarray(ids)
    if not np.array_equal(ids != 0, mask):
        return False
    cells = np.argwhere(mask)[np.argsort(ids[mask], kind="stable")]
    wanted = np.arange(len(cells)) // 3 + 1
    return (
        len(cells) % 3 == 0
        and np.array_equal(np.sort(ids[mask]), wanted)
        and bool((np.ptp(cells.reshape(-1, 3, 2), axis=1) == 1).all())
    )


def can_cover(mask, window):
    """Whether tiles on the mask can cover all its cells in a window, reaching out as they like."""
    required = np.zeros(mask.shape, bool)
    required[window] = mask[window]
    if required.any(axis=0).sum() > required.any(axis=1).sum():
        mask, required = mask.T, required.T
    inside = set(map(tuple, np.argwhere(mask).tolist()))
    ways = {frozenset()}  # the cells that are covered, of those that may still matter
    for r, c in np.argwhere(required).tolist():
        boxes = [
            {(y, x), (y, x + 1), (y + 1, x), (y + 1, x + 1)} for y in (r - 1, r) for x in (c - 1, c)
        ]
        tiles = [box - {missing} for box in boxes for missing in box - {(r, c)}]
        tiles = [tile for tile in tiles if tile <= inside]
        tiles = [t for t in tiles if not any(cell < (r, c) and required[cell] for cell in t)]
        grown = [way for way in ways if (r, c) in way]
        grown += [way | tile for way in ways for tile in tiles if not way & tile]
        ways = {
            frozenset(c_ for c_ in way if c_ > (r, c) or (not required[c_] and c_[0] >= r - 1))
            for way in grown
        }
    return bool(ways)


def orientations(mask):
    return [np.rot90(side, turns) for side in (mask, mask.T) for turns in range(4)]
