"""Fill the open country of a board with bricks, and leave the rest to the sweep.

The board is cut into 6x6 blocks, which a fixed motif of bricks fills. A block is left *open* if it
has a gap or a pruned placement, or lies beside a *rough* one, which has more wrong with it than a
single gap. The cells of an open patch need not be a multiple of 3, so corridors of open blocks,
an approximate Steiner tree, join all the patches that bricks would otherwise part.
"""

from libc.stdint cimport uint8_t
from libc.string cimport memcpy

import numpy as np

from puzzlecore._native.support cimport check_signals
from puzzlecore._native.union_find cimport unite
from puzzlecore.tromino._search.board cimport (
    BRICKS, FREE, OPEN, REQUIRED, ROUGH, BLOCK, SECONDARY, Board, Grid, opposite, to_neighbour,
)


cdef enum:
    SIGNAL_INTERVAL = 1 << 18  # blocks between two looks at Ctrl-C

cdef uint8_t MOTIF[2][BLOCK]  # two wide bricks, side by side
MOTIF[0][:] = [12, 13, 1, 12, 13, 1]
MOTIF[1][:] = [14, 2, 3, 14, 2, 3]


def classify(Board board, Py_ssize_t first, Py_ssize_t stop):
    """Find the kind of each block in some rows of blocks, as far as its own gaps decide it."""
    cdef uint8_t[:, ::1] kinds = board.blocks
    cdef Grid grid = board.grid
    cdef Py_ssize_t row, y, x, block, width = BLOCK * (kinds.shape[1] - 2)
    cdef uint8_t[:, ::1] tallies = np.empty((2, width), np.uint8)
    # For each column of a row of blocks: whether it has a cell, and how many that need a tile.
    cdef uint8_t* present = &tallies[0, 0]
    cdef uint8_t* needed = &tallies[1, 0]
    cdef const uint8_t* cells
    cdef int any_present, gaps
    with nogil:
        for row in range(first, stop):
            for x in range(width):
                present[x] = needed[x] = 0
            for y in range(BLOCK * row, BLOCK * row + BLOCK):
                cells = grid.cells + y * grid.stride
                for x in range(width):
                    present[x] |= cells[x]
                    needed[x] += cells[x] & (FREE | SECONDARY) == FREE
            for block in range(width // BLOCK):
                any_present, gaps = 0, BLOCK * BLOCK
                for x in range(BLOCK * block, BLOCK * block + BLOCK):
                    any_present |= present[x]
                    gaps -= needed[x]
                if any_present and kinds[row + 1, block + 1] != ROUGH:
                    kinds[row + 1, block + 1] = ROUGH if gaps > 1 else OPEN if gaps else BRICKS


def open_corridors(Board board):
    """Open the neighbours of rough blocks, and then the corridors."""
    cdef uint8_t* kinds = &board.blocks[0, 0]
    cdef Py_ssize_t width = board.blocks.shape[1], count = board.blocks.shape[0] * width
    cdef Py_ssize_t[:, ::1] scratch = np.empty((2, count), np.intp)
    cdef uint8_t[:, ::1] marks = np.zeros((2, count), np.uint8)
    with nogil:
        open_beside_rough(kinds, width, count, &marks[0, 0])
        connect(Blocks(kinds, &marks[1, 0], &scratch[0, 0], width), count, &scratch[1, 0])


cdef void open_beside_rough(
    uint8_t* kinds, Py_ssize_t width, Py_ssize_t count, uint8_t* beside
) noexcept nogil:
    """Dilate along the rows, and then down the columns. Both loops are vectorised."""
    cdef Py_ssize_t i
    for i in range(1, count - 1):
        beside[i] = (kinds[i - 1] == ROUGH) | (kinds[i] == ROUGH) | (kinds[i + 1] == ROUGH)
    for i in range(width, count - width):
        kinds[i] = (
            OPEN if (kinds[i] == BRICKS) & (beside[i - width] | beside[i] | beside[i + width])
            else kinds[i]
        )


cdef struct Blocks:
    # Each pointer is to a value for every block.
    uint8_t* kinds
    uint8_t* ways_back  # 0 until a block of bricks is reached, and then 1 more than a direction
    Py_ssize_t* parents  # of disjoint sets
    Py_ssize_t width


cdef int connect(Blocks blocks, Py_ssize_t count, Py_ssize_t* queue) except -1 nogil:
    """Search breadth first from all open patches. Where two meet, open both paths."""
    cdef Py_ssize_t* parents = blocks.parents
    cdef Py_ssize_t block, near, head = 0, tail = 0, patches = 0
    cdef int direction
    for block in range(count):
        if blocks.kinds[block] == OPEN:
            patches += add_to_patch(blocks, block)
            queue[tail] = block
            tail += touches_bricks(blocks, block)
    while head < tail and patches > 1:
        block = queue[head]
        head += 1
        if head % SIGNAL_INTERVAL == 0:
            check_signals()
        for direction in range(4):
            near = block + to_neighbour(blocks.width, direction)
            if blocks.kinds[near] < OPEN:
                continue
            if blocks.kinds[near] == BRICKS and not blocks.ways_back[near]:
                blocks.ways_back[near] = 1 + opposite(direction)
                parents[near], queue[tail] = parents[block], near
                tail += 1
            elif parents[near] != parents[block] and unite(parents, block, near):
                patches -= 1
                open_path(blocks, block)
                open_path(blocks, near)
    return 0


cdef inline int add_to_patch(Blocks blocks, Py_ssize_t block) noexcept nogil:
    """Join an open block to those before it. Return the change in the number of patches."""
    cdef Py_ssize_t above = block - blocks.width
    cdef bint is_first = blocks.kinds[block - 1] != OPEN
    blocks.parents[block] = block if is_first else blocks.parents[block - 1]
    if blocks.kinds[above] == OPEN and (is_first or blocks.kinds[above - 1] != OPEN):
        return is_first - unite(blocks.parents, above, block)
    return is_first


cdef inline bint touches_bricks(Blocks blocks, Py_ssize_t block) noexcept nogil:
    cdef int direction, found = False
    for direction in range(4):
        found |= blocks.kinds[block + to_neighbour(blocks.width, direction)] == BRICKS
    return found


cdef inline void open_path(Blocks blocks, Py_ssize_t block) noexcept nogil:
    while blocks.kinds[block] == BRICKS:
        blocks.kinds[block] = OPEN
        block += to_neighbour(blocks.width, blocks.ways_back[block] - 1)


def lay(Board board, Py_ssize_t first, Py_ssize_t stop):
    """Lay the bricks of some rows of blocks."""
    cdef const uint8_t[:, ::1] kinds = board.blocks
    cdef Grid grid = board.grid
    cdef Py_ssize_t row, block, y, x, laid = 0
    cdef uint8_t* cells
    cdef uint8_t lines[2][BLOCK]
    for y in range(2):
        for x in range(BLOCK):
            lines[y][x] = MOTIF[y][x] | REQUIRED
    with nogil:
        for row in range(first, stop):
            for block in range(kinds.shape[1] - 2):
                if kinds[row + 1, block + 1] == BRICKS:
                    cells = grid.cells + BLOCK * (row * grid.stride + block)
                    for y in range(BLOCK):
                        memcpy(cells + y * grid.stride, lines[y % 2], BLOCK)
                    laid += BLOCK * BLOCK
    board.open_cells -= laid
