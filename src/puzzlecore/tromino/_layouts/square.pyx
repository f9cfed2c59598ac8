"""The classic tiling of a 2^k square: any window of it, at the speed of a fill.

Every aligned square has one *gap*, a cell that its own tiles leave open: the hole, or else a
corner that belongs to a larger square's centre tile. So all blocks of one size are one of four
corner patterns plus a constant, but for the block with the hole.
"""

from libc.stdint cimport uint8_t, uint16_t, uint64_t
from libc.stdlib cimport free, malloc

cimport puzzlecore._native.simd as simd
from puzzlecore._native.simd cimport static_require
from puzzlecore._native.sink cimport SINK_ROOM, Sink, advance, close_sink, open_sink
from puzzlecore.tromino._layouts.layout cimport Label, Layout, cell_t, put_label, put_run


cdef enum:
    MAX_LEVEL = 32
    # A block's row is two cache lines even in codes, which hides the cost of finding the block.
    # A band reads one row of each pattern at a time, so the patterns need not fit in L1.
    BLOCK_LEVEL = 7
    BLOCK_SIDE = 1 << BLOCK_LEVEL


static_require(BLOCK_SIDE * sizeof(uint64_t) <= <size_t>SINK_ROOM)  # a block's row is one write
static_require(BLOCK_SIDE * BLOCK_SIDE < 3 << 16)  # a pattern's ids fit in uint16


cdef struct Square:
    uint64_t top, left
    int level  # the side is 2**level
    uint64_t id  # of the centre tile; the square's other tiles follow it
    uint64_t gap_row, gap_col
    Label gap


cdef struct Pattern:
    uint16_t ids[BLOCK_SIDE][BLOCK_SIDE]  # relative to the centre tile's
    uint8_t codes[BLOCK_SIDE][BLOCK_SIDE]


cdef struct Block:
    Square square
    const Pattern* pattern
    size_t first, count  # its columns that lie in the window


cdef Pattern corner_patterns[BLOCK_LEVEL + 1][4]


# The recursion, one step at a time. Quadrants are 0 TL, 1 TR, 2 BL, 3 BR.

cdef inline Square whole_board(int level, uint64_t hole_row, uint64_t hole_col) noexcept nogil:
    return Square(0, 0, level, 1, hole_row, hole_col, Label(0, 0))


cdef inline uint64_t side_of(int level) noexcept nogil:
    return <uint64_t>1 << level


cdef inline uint64_t tiles_per_quadrant(const Square* square) noexcept nogil:
    return (side_of(2 * square.level - 2) - 1) // 3


cdef inline int quadrant_of(const Square* square, uint64_t row, uint64_t col) noexcept nogil:
    cdef int bit = square.level - 1
    return 2 * (row >> bit & 1) + (col >> bit & 1)


cdef inline int gap_quadrant(const Square* square) noexcept nogil:
    return quadrant_of(square, square.gap_row, square.gap_col)


cdef inline Square quadrant(const Square* square, int which) noexcept nogil:
    cdef Square part = square[0]
    cdef uint64_t half = side_of(square.level - 1)
    cdef int missing = gap_quadrant(square)
    part.level -= 1
    part.top += half * (which >> 1)
    part.left += half * (which & 1)
    part.id += 1 + which * tiles_per_quadrant(square)
    if which != missing:
        part.gap_row = square.top + half - 1 + (which >> 1)
        part.gap_col = square.left + half - 1 + (which & 1)
        part.gap = Label(square.id, 4 * missing + which)
    return part


cdef inline Label descend(Square square, uint64_t row, uint64_t col) noexcept nogil:
    while row != square.gap_row or col != square.gap_col:
        square = quadrant(&square, quadrant_of(&square, row, col))
    return square.gap


# Patterns

cdef inline const Pattern* corner_pattern(const Square* square) noexcept nogil:
    return &corner_patterns[square.level][gap_quadrant(square) if square.level else 0]


cdef void stamp(Pattern* pattern, const Square* part) noexcept nogil:
    """Copy a square whose gap is at a corner into the pattern of a larger one."""
    cdef const Pattern* source = corner_pattern(part)
    cdef size_t row, col, side = side_of(part.level)
    for row in range(side):
        for col in range(side):
            pattern.ids[part.top + row][part.left + col] = source.ids[row][col] + part.id
            pattern.codes[part.top + row][part.left + col] = source.codes[row][col]
    pattern.ids[part.gap_row][part.gap_col] = part.gap.id
    pattern.codes[part.gap_row][part.gap_col] = part.gap.code


cdef void draw(Pattern* pattern, int level, uint64_t gap_row, uint64_t gap_col) noexcept nogil:
    """Draw a square from smaller corner patterns, three at each level."""
    cdef Square part, square = whole_board(level, gap_row, gap_col)
    cdef int which
    square.id = 0
    pattern.ids[gap_row][gap_col] = pattern.codes[gap_row][gap_col] = 0
    while square.level:
        for which in range(4):
            if which != gap_quadrant(&square):
                part = quadrant(&square, which)
                stamp(pattern, &part)
        square = quadrant(&square, gap_quadrant(&square))


cdef void draw_corner_patterns() noexcept:
    cdef int level, corner
    cdef uint64_t far
    for level in range(1, BLOCK_LEVEL + 1):
        far = side_of(level) - 1
        for corner in range(4):
            draw(&corner_patterns[level][corner], level, far * (corner >> 1), far * (corner & 1))


draw_corner_patterns()


# Windows, a band of blocks at a time

cdef size_t find_band(
    Square board, uint64_t row, uint64_t left, uint64_t right, Block* band, Pattern* hole_pattern
) noexcept nogil:
    """List the blocks that `row` crosses between two columns, left to right, and count them."""
    cdef Square stack[MAX_LEVEL + 1]
    cdef Square square
    cdef Block* block = band
    cdef uint64_t middle
    cdef int west, depth = 1
    stack[0] = board
    while depth:
        depth -= 1
        square = stack[depth]
        while square.level > BLOCK_LEVEL:
            west = quadrant_of(&square, row, 0)
            middle = square.left + side_of(square.level - 1)
            if left < middle < right:
                stack[depth] = quadrant(&square, west + 1)
                depth += 1
            square = quadrant(&square, west + (left >= middle))

        block.square = square
        block.first = max(left, square.left) - square.left
        block.count = min(right - square.left, side_of(square.level)) - block.first
        if square.gap.id:
            block.pattern = corner_pattern(&square)
        else:
            draw(
                hole_pattern,
                square.level,
                square.gap_row - square.top,
                square.gap_col - square.left,
            )
            block.pattern = hole_pattern
        block += 1
    return block - band


cdef inline void put_block_row(cell_t* cells, const Block* block, uint64_t row) noexcept nogil:
    cdef size_t line = row - block.square.top
    cdef const uint16_t* ids = &block.pattern.ids[line][block.first]
    cdef const uint8_t* codes = &block.pattern.codes[line][block.first]
    cdef uint64_t gap
    if block.count == BLOCK_SIDE:  # the same call, with a count that the compiler can unroll
        put_run(cells, ids, codes, BLOCK_SIDE, block.square.id)
    else:
        put_run(cells, ids, codes, block.count, block.square.id)
    if row == block.square.gap_row:
        gap = block.square.gap_col - block.square.left - block.first
        if gap < block.count:
            put_label(cells + gap, block.square.gap)


cdef class SquareLayout(Layout):
    """The tiling of the square of side 2**level around one hole."""

    cdef Square board

    def __init__(self, int level, uint64_t hole_row, uint64_t hole_col):
        self.board = whole_board(level, hole_row, hole_col)

    cdef Label label_at(self, uint64_t row, uint64_t col) noexcept nogil:
        return descend(self.board, row, col)

    def cell_of(self, uint64_t id):
        """Return one of the cells of a tile."""
        cdef Square square = self.board
        while square.id != id:
            square = quadrant(&square, (id - square.id - 1) // tiles_per_quadrant(&square))
        square = quadrant(&square, 3 - gap_quadrant(&square))
        return square.gap_row, square.gap_col

    def fill(self, cell_t[:, ::1] out, uint64_t top, uint64_t left, bint streaming):
        """Write the window whose first cell is (top, left)."""
        cdef uint64_t row, bottom = top + out.shape[0], right = left + out.shape[1]
        cdef size_t i, blocks = 0
        cdef Sink sink
        cdef size_t size = out.shape[0] * out.shape[1] * sizeof(cell_t)
        open_sink(&sink, &out[0, 0], size, simd.level(), streaming)
        cdef Block* band = <Block*>malloc((out.shape[1] // BLOCK_SIDE + 2) * sizeof(Block))
        cdef Pattern* hole_pattern = <Pattern*>malloc(sizeof(Pattern))
        try:
            if band == NULL or hole_pattern == NULL:
                raise MemoryError
            with nogil:
                for row in range(top, bottom):
                    if row == top or row % BLOCK_SIDE == 0:
                        blocks = find_band(self.board, row, left, right, band, hole_pattern)
                    for i in range(blocks):
                        put_block_row(<cell_t*>sink.cursor, &band[i], row)
                        advance(&sink, band[i].count * sizeof(cell_t))
                close_sink(&sink)
        finally:
            free(band)
            free(hole_pattern)


cdef api uint64_t tile_id_at(
    int level, uint64_t hole_row, uint64_t hole_col, uint64_t row, uint64_t col
) noexcept nogil:
    """For puzzlecore.jit. Users' cached code links to it: never change the signature."""
    return descend(whole_board(level, hole_row, hole_col), row, col).id
