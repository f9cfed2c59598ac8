"""Any window of a huge rectangle with many holes.

The board is cut into 6x6 blocks; the lowest row and the last column of them take the remainder.
Holes spoil the count of a block's cells, so blocks hand cells on. Each gives a *notch* of its first
column to its left neighbour: as many cells as there are holes before it in its row of blocks,
modulo 3. Each of the last column also gives a notch of its first row to the block above: as many
as there are holes in the rows of blocks above. Now every block owns a multiple of 3 cells.

The blocks round holes form *patches*, whose tiles a search has found. They are stored as *strips*,
which are runs of blocks along a row. All other blocks are *plain*, and repeat a motif that depends
only on their size and their notches. Their tiles are numbered first, block by block in reading
order, and then come the patches'.
"""

from libc.stdint cimport int64_t, uint8_t, uint32_t, uint64_t
from libc.stdlib cimport free, malloc
from libc.string cimport memcpy

from bisect import bisect_left

import numpy as np

cimport puzzlecore._native.simd as simd
from puzzlecore._native.simd cimport static_require
from puzzlecore._native.sink cimport SINK_ROOM, Sink, advance, close_sink, open_sink
from puzzlecore.tromino._layouts.layout cimport Label, Layout, cell_t, put_label

from puzzlecore.tromino._layouts.searched import ids_of


cdef enum:
    SIDE = 6
    NOTCH_START = 2  # cells from the corner of a block
    # A strip is stored with a row more for the notch that it takes, and a column, and an empty one.
    SPARE = 2
    MOTIF = 2 * SIDE - 1 + SPARE
    RUN = 192  # cells that are written at once

static_require(RUN % SIDE == 0)
static_require(RUN * sizeof(uint64_t) <= <size_t>SINK_ROOM)

BLOCK, NOTCH, SPARE_COLUMNS, MOTIF_SIDE = SIDE, NOTCH_START, SPARE, MOTIF


cdef struct Segment:
    # A strip, or a run of plain blocks, or the plain block that ends a row.
    uint64_t first, stop  # blocks
    uint64_t left, right  # cells, notches aside
    int left_notch, right_notch, top_notch
    const uint8_t* codes
    const uint32_t* ids
    size_t pitch
    uint64_t plain_before  # tiles of plain blocks
    uint64_t id_offset
    uint64_t tiles_per_block  # if its cells repeat; or else 0


cdef inline bint is_in_notch(uint64_t along, int notch) noexcept nogil:
    return along - NOTCH_START < <uint64_t>notch


cdef inline Label label_in(const Segment* segment, size_t y, uint64_t x) noexcept nogil:
    """Take a cell of a segment's first block, or of a strip."""
    cdef size_t at = y * segment.pitch + x
    return Label(segment.ids[at] + segment.id_offset if segment.codes[at] else 0, segment.codes[at])


cdef inline void write_row(
    Sink* sink, const Segment* segment, size_t y, uint64_t left, uint64_t right, cell_t* _
) noexcept nogil:
    """Write the cells that a segment owns in its row `y`, between two columns of the board."""
    cdef size_t indent = is_in_notch(y, segment.left_notch), count, i
    left = max(left, segment.left + indent)
    right = min(right, segment.right + is_in_notch(y, segment.right_notch))
    cdef uint64_t x = left - segment.left, offset = segment.id_offset
    cdef bint repeats = segment.tiles_per_block != 0
    if repeats and left < right:
        offset += (x - indent) // SIDE * segment.tiles_per_block
        x = (x - indent) % SIDE + indent
    cdef const uint8_t* codes
    cdef const uint32_t* ids
    cdef cell_t* out
    while left < right:
        count, out = min(right - left, <uint64_t>RUN), <cell_t*>sink.cursor
        codes, ids = segment.codes + y * segment.pitch + x, segment.ids + y * segment.pitch + x
        if cell_t is uint8_t:
            if count == RUN:  # a constant size is copied without a call
                memcpy(out, codes, RUN)
            else:
                memcpy(out, codes, count)
        elif repeats:
            for i in range(count):
                out[i] = ids[i] + <cell_t>offset
        else:
            for i in range(count):
                out[i] = ids[i] + <cell_t>offset if ids[i] else 0
        advance(sink, count * sizeof(cell_t))
        left += count
        offset += RUN // SIDE * segment.tiles_per_block
        x += 0 if repeats else RUN


cdef class HolesLayout(Layout):
    """The tiling that `_search/sparse` plans. Pickles hold its arrays under these names."""

    # For each strip, in reading order. The two sums have an entry after the last strip too.
    cdef const int64_t[::1] rows, starts, stops  # in blocks
    cdef const int64_t[::1] places  # of its first cell in `patch_codes` and `patch_ids`
    cdef const int64_t[::1] holes_before, cells_before  # in earlier strips; cells include holes
    cdef const int64_t[::1] tiles_before_patch  # in earlier patches
    cdef const int64_t[::1] stored_before_patch  # where its patch's ids in `patch_ids` start from
    cdef const uint8_t[::1] patch_codes
    cdef const uint32_t[::1] patch_ids
    # By whether it is in the lowest row, in the last column, and by its left and top notch.
    # Those that repeat are written out for long enough that a run may begin anywhere in a block.
    cdef uint8_t codes[2][2][3][3][MOTIF][RUN + SIDE + 1]
    cdef uint32_t ids[2][2][3][3][MOTIF][RUN + SIDE + 1]
    cdef uint64_t height, width, down, across, plain_tiles
    cdef object index

    def __init__(self, shape, arrays):
        self.height, self.width = shape
        self.down, self.across = self.height // SIDE, self.width // SIDE
        self.rows, self.starts, self.stops = arrays["rows"], arrays["starts"], arrays["stops"]
        self.places, self.patch_codes = arrays["places"], arrays["patch_codes"]
        self.holes_before, self.cells_before = arrays["holes_before"], arrays["cells_before"]
        self.tiles_before_patch, self.patch_ids = arrays["tiles_before_patch"], arrays["patch_ids"]
        self.stored_before_patch = arrays["stored_before_patch"]
        self.plain_tiles = (shape[0] * shape[1] - int(arrays["cells_before"][len(self.rows)])) // 3
        for lowest, last, left, top in np.ndindex(2, 2, 3, 3):
            self.load_motif(arrays["motifs"][lowest, last, left, top], lowest, last, left, top)

    cdef load_motif(self, motif, int is_lowest, int is_last, int left, int top):
        cdef const uint8_t[:, ::1] codes = motif
        cdef const uint32_t[:, ::1] ids = ids_of(motif)
        cdef int y, x, blocks, tiles = np.count_nonzero(motif) // 3
        for y in range(MOTIF):
            for x in range(MOTIF if is_last else RUN + SIDE + 1):
                blocks = 0 if is_last or not x else (x - is_in_notch(y, left)) // SIDE
                self.codes[is_lowest][is_last][left][top][y][x] = codes[y, x - SIDE * blocks]
                self.ids[is_lowest][is_last][left][top][y][x] = (
                    ids[y, x - SIDE * blocks] + blocks * tiles
                )

    cdef inline size_t strips_before(self, uint64_t row, uint64_t block) noexcept nogil:
        """Count the strips that end before a block, in reading order."""
        cdef size_t low = 0, high = self.rows.shape[0], middle
        while low < high:
            middle = (low + high) // 2
            if self.rows[middle] < <int64_t>row or (
                self.rows[middle] == <int64_t>row and self.stops[middle] <= <int64_t>block
            ):
                low = middle + 1
            else:
                high = middle
        return low

    cdef Segment segment_at(self, uint64_t row, uint64_t block) noexcept nogil:
        """Return the strip that holds a block, or else the plain blocks from that one on."""
        cdef size_t strip = self.strips_before(row, block), in_row = strip
        if strip and self.rows[strip - 1] == <int64_t>row:
            in_row = self.strips_before(row, 0)
        cdef bint has_next = strip < <size_t>self.rows.shape[0] and self.rows[strip] == <int64_t>row
        cdef bint is_strip = has_next and self.starts[strip] <= <int64_t>block
        cdef bint is_lowest = row == self.down - 1, is_last = block == self.across - 1
        cdef uint64_t height = self.height - SIDE * row if is_lowest else SIDE
        cdef int64_t holes_above = self.holes_before[in_row]
        cdef int top
        cdef Segment found
        found.top_notch = holes_above % 3
        found.left_notch = (self.holes_before[strip] - holes_above) % 3
        found.right_notch = (self.holes_before[strip + is_strip] - holes_above) % 3
        found.tiles_per_block = 0 if is_strip or is_last else SIDE // 3 * height
        found.first = self.starts[strip] if is_strip else block
        found.stop = (
            self.stops[strip] if is_strip
            else self.starts[strip] if has_next
            else self.across if is_last
            else self.across - 1
        )
        found.left, found.right = SIDE * found.first, SIDE * found.stop
        if found.stop == self.across:
            found.right, found.right_notch = self.width, 0
        # Earlier blocks own their SIDE * (...) cells and two notches. Those of strips are left out.
        # The terms are divided by 3 apart, since the cells of a board may not fit in 64 bits.
        found.plain_before = SIDE // 3 * (row * self.width + found.first * height) - (
            self.cells_before[strip] - found.top_notch - found.left_notch
        ) // 3

        if is_strip:
            found.codes = &self.patch_codes[self.places[strip]]
            found.ids = &self.patch_ids[self.places[strip]]
            found.pitch = found.right - found.left + SPARE
            found.id_offset = (
                self.plain_tiles + self.tiles_before_patch[strip] - self.stored_before_patch[strip]
            )
        else:
            top = found.top_notch if is_last else 0
            found.codes = &self.codes[is_lowest][is_last][found.left_notch][top][0][0]
            found.ids = &self.ids[is_lowest][is_last][found.left_notch][top][0][0]
            found.pitch, found.id_offset = RUN + SIDE + 1, found.plain_before
        return found

    cdef Label label_at(self, uint64_t row, uint64_t col) noexcept nogil:
        cdef uint64_t block_row = min(row // SIDE, self.down - 1), y = row - SIDE * block_row
        cdef uint64_t block = min(col // SIDE, self.across - 1)
        cdef Segment owner = self.segment_at(block_row, block)
        if block == self.across - 1 and y == 0 and is_in_notch(col - SIDE * block, owner.top_notch):
            owner, y = self.segment_at(block_row - 1, block), SIDE
        elif col == owner.left and is_in_notch(y, owner.left_notch):
            owner = self.segment_at(block_row, block - 1)
        return label_in(&owner, y, col - owner.left)

    def fill(self, cell_t[:, ::1] out, uint64_t top, uint64_t left, bint streaming):
        """Write the window whose first cell is (top, left)."""
        cdef uint64_t row = top, bottom = top + out.shape[0], right = left + out.shape[1]
        cdef uint64_t block_row, block, band_bottom, col, y
        # The window's first column may be a notch, and so belong to the block before.
        cdef uint64_t first_block = min((left - 1) // SIDE, self.across - 1) if left else 0
        cdef size_t i, count
        # Each segment has a block or more, and the window may end in the middle of two.
        cdef Segment* segments = <Segment*>malloc((out.shape[1] // SIDE + 3) * sizeof(Segment))
        cdef Sink sink
        if segments == NULL:
            raise MemoryError
        cdef size_t size = out.shape[0] * out.shape[1] * sizeof(cell_t)
        open_sink(&sink, &out[0, 0], size, simd.level(), streaming)
        with nogil:
            while row < bottom:
                block_row, count = min(row // SIDE, self.down - 1), 0
                block = first_block
                while block < self.across and SIDE * block < right:
                    segments[count] = self.segment_at(block_row, block)
                    block = segments[count].stop
                    count += 1
                band_bottom = bottom if block_row == self.down - 1 else SIDE * (block_row + 1)
                while row < min(band_bottom, bottom):
                    y = row - SIDE * block_row
                    for i in range(count):
                        write_row(&sink, &segments[i], y, left, right, <cell_t*>NULL)
                    row += 1
            close_sink(&sink)
            free(segments)

            # That left out the notches that blocks of the last column give upwards.
            for i in range(2):
                col = SIDE * (self.across - 1) + NOTCH_START + i
                row = (top + SIDE - 1) // SIDE * SIDE
                while left <= col < right and row < bottom:
                    put_label(&out[row - top, col - left], self.label_at(row, col))
                    row += SIDE

    def cell_of(self, uint64_t id):
        """Return one of the cells of a tile."""
        if id > self.plain_tiles:
            return self.cell_in_patch(id - self.plain_tiles)
        cdef uint64_t low = 0, high = self.down * self.across - 1, middle
        cdef int y, x
        while low < high:  # find the last block with fewer plain tiles before it than `id`
            middle = (low + high + 1) // 2
            if self.segment_at(middle // self.across, middle % self.across).plain_before < id:
                low = middle
            else:
                high = middle - 1
        cdef Segment found = self.segment_at(low // self.across, low % self.across)
        for y in range(MOTIF):
            for x in range(MOTIF):
                if label_in(&found, y, x).id == id:
                    return SIDE * (low // self.across) + y, found.left + x

    cdef tuple cell_in_patch(self, int64_t number):
        """Take a tile's number among those of all patches."""
        if self.index is None:
            place_of = np.zeros(np.max(self.patch_ids) + 1, np.int64)
            place_of[np.asarray(self.patch_ids)] = np.arange(len(self.patch_ids))
            self.index = place_of, np.lexsort((self.places, self.tiles_before_patch))
        place_of, by_patch = self.index

        def patch_and_place(size_t strip):
            return self.tiles_before_patch[strip], self.places[strip]

        def last_strip_before(wanted):
            return by_patch[bisect_left(by_patch, wanted, key=patch_and_place) - 1]

        cdef size_t strip = last_strip_before((number, 0))  # any strip of the patch will do
        before = self.tiles_before_patch[strip]
        cdef int64_t place = place_of[number - before + self.stored_before_patch[strip]]
        strip = last_strip_before((before, place + 1))
        cdef Segment found = self.segment_at(self.rows[strip], self.starts[strip])
        y, x = divmod(place - self.places[strip], <int64_t>found.pitch)
        return SIDE * self.rows[strip] + y, found.left + x
